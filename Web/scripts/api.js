// Calls to the server. A failure is an Error whose message is a sentence for a person.

const PATIENCE_MS = 20_000;
/** For an upload on a slow line, or a commit whose hooks run tests. */
const LONG_PATIENCE_MS = 330_000;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function request(address, options = {}) {
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS), ...options }).catch(() => {
    throw new Error("The server cannot be reached. Try again in a moment.");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.reason ?? "Something between here and ILS is not working.");
}

/**
 * Posts to the JSON API and returns its data.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [method]
 * @returns {Promise<Record<string, unknown>>}
 */
export async function post(path, body = {}, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  // Half an emoji, as a careless cut leaves it, is not valid JSON text.
  const json = JSON.stringify(
    body,
    (_, value) => typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value,
  );
  const isSlow = json.length > 100_000 || path.endsWith("/commit");
  const signal = AbortSignal.timeout(isSlow ? LONG_PATIENCE_MS : PATIENCE_MS);
  const response = await request(`/api/v1${path}`, { method, headers, body: json, signal });
  return (await response.json()).data;
}
