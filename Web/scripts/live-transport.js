// Carries a tab's live connection. A streamed POST passes every proxy, but a browser allows only six connections to a
// server, and the last of them would block all other requests. So only a few tabs stream, and the rest use WebSockets.
import { call, openSocket } from "./credentials.js";

const STREAMING_TABS = 3;
const HANDSHAKE_MS = 5000;

/**
 * Each message is a list of patches as JSON, or empty if it is only a sign of life. They end with the connection.
 * @param {string} greeting
 * @param {AbortSignal} ended Must be aborted when the caller is done.
 * @returns {AsyncGenerator<string>}
 */
export async function* messages(greeting, ended) {
  if (!await mayStream(ended)) {
    let hasWorked = false;
    for await (const message of fromSocket(greeting, ended)) {
      hasWorked = true;
      yield message;
    }
    // A browser does not say why a handshake failed. A stream finds out, or gets through a proxy without WebSockets.
    if (hasWorked) return;
  }
  yield* fromStream(greeting, ended);
}

/**
 * Takes one of the places that the tabs share, until the connection ends. Over plain HTTP there are no locks.
 * @param {AbortSignal} ended
 * @returns {Promise<boolean>}
 */
async function mayStream(ended) {
  const end = new Promise((resolve) => ended.addEventListener("abort", resolve));
  for (let place = 0; navigator.locks && place < STREAMING_TABS; place++) {
    const isTaken = await new Promise((resolve) => {
      navigator.locks.request(`stream-${place}`, { ifAvailable: true }, (lock) => {
        resolve(lock !== null);
        return lock && end;
      }).catch(() => resolve(false));
    });
    if (isTaken) return true;
  }
  return false;
}

/**
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<string>}
 */
async function* fromStream(body, signal) {
  const response = await call("/live", { method: "POST", body, signal });
  // The device was revoked or the session deleted. The page that the server now gives says so.
  if ([401, 404].includes(response.status) && (await response.json()).error) location.reload();
  if (!response.ok || !response.body) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let open = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = decoder.decode(chunk.value, { stream: true }).split("\n");
    lines[0] = open + lines[0];
    open = lines.pop() ?? "";
    for (const line of lines) yield line.startsWith("data: ") ? line.slice(6) : "";
  }
}

/**
 * @param {string} greeting
 * @param {AbortSignal} ended
 * @returns {AsyncGenerator<string>}
 */
async function* fromSocket(greeting, ended) {
  if (ended.aborted) return;
  const socket = openSocket("/live");
  /** @type {string[]} */
  const unread = [];
  let isOver = false;
  let wake = () => {};
  // Closing waits for the other side, which a dead connection never answers.
  const end = () => {
    isOver = true;
    socket.close();
    wake();
  };
  const timer = setTimeout(end, HANDSHAKE_MS);
  ended.addEventListener("abort", end);
  socket.onclose = end;
  socket.onopen = () => {
    clearTimeout(timer);
    socket.send(greeting);
  };
  socket.onmessage = ({ data }) => {
    unread.push(data);
    wake();
  };
  while (!isOver || unread.length) {
    if (unread.length) yield* unread.splice(0);
    else await new Promise((resolve) => wake = () => resolve(undefined));
  }
}
