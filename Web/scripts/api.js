// Calls to the server. A failure is an Error whose message is a sentence for a person.
import { call } from "./credentials.js";

export const UNREACHABLE = "The server cannot be reached. Try again in a moment.";
/** The message for a response that is not from ILS, such as a tunnel's error page. */
export const BROKEN_ON_THE_WAY = "Something between here and ILS is not working.";

/** The server could not be reached, or is restarting. The request may have arrived all the same. */
export class ConnectionError extends Error {}

const PATIENCE_MS = 20_000;
/** The timeout for an upload on a slow connection, or a commit whose hooks run tests. */
const LONG_PATIENCE_MS = 330_000;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function request(address, options = {}) {
  const response = await call(address, { signal: AbortSignal.timeout(PATIENCE_MS), ...options }).catch(() => {
    throw new ConnectionError(UNREACHABLE);
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  const isTemporary = response.status >= 500 && (!failure.reason || response.headers.has("Retry-After"));
  throw new (isTemporary ? ConnectionError : Error)(failure.reason ?? BROKEN_ON_THE_WAY);
}

/**
 * A page, or a part of one.
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<string>}
 */
export async function requestHTML(address, options) {
  return await (await request(address, options)).text();
}

/**
 * Sends a change to the JSON API and returns its data.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [method]
 * @returns {Promise<Record<string, unknown>>}
 */
export async function post(path, body = {}, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  const json = wellFormedJSON(body);
  const isSlow = json.length > 100_000 || path.includes("/commit") || path.startsWith("/sessions?");
  const signal = AbortSignal.timeout(isSlow ? LONG_PATIENCE_MS : PATIENCE_MS);
  const response = await request(`/api/v1${path}`, { method, headers, body: json, signal });
  const reply = await response.json().catch(() => {
    throw new ConnectionError(UNREACHABLE);
  });
  return reply.data;
}

/**
 * @param {Element} element
 * @returns {string} The query that carries a request out on the linked machine that the element is about, if any.
 */
export function onMachineOf(element) {
  const machine = element.closest("[data-machine]")?.getAttribute("data-machine");
  return machine ? `?machine=${machine}` : "";
}

/**
 * A lone surrogate, as left by cutting an emoji in half, is not valid JSON text.
 * @param {object} body
 * @returns {string}
 */
export function wellFormedJSON(body) {
  return JSON.stringify(
    body,
    (_, value) => typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value,
  );
}
