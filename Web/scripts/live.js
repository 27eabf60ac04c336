// The tab's one connection to the server, which keeps the page's regions up to date.
import { BROKEN_ON_THE_WAY, UNREACHABLE } from "./api.js";
import { find, onClick, toast } from "./dom.js";
import { messages } from "./live-transport.js";
import { sendWaiting } from "./outbox.js";
import { applyPatches, contents } from "./patch.js";
import { sleep } from "./timing.js";

/** The server sends a heartbeat every 15 s, so a connection that is silent this long is dead. */
const SILENCE_MS = 35_000;
const RETRY_MS = [500, 1000, 2000, 4000, 8000];
/** A short break is not worth a banner. */
const BANNER_DELAY_MS = 1500;

/** @type {AbortController | undefined} */
let current;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let bannerTimer;

/**
 * @param {HTMLElement} main
 * @returns {void}
 */
export function startLive(main) {
  const view = JSON.parse(main.dataset.live ?? "{}");
  // A phone freezes a hidden page, and its connection dies silently, so the page always reconnects.
  const restart = () => {
    current?.abort();
    current = new AbortController();
    if (!document.hidden) stayConnected(view, current.signal);
  };
  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  addEventListener("pageshow", (event) => event.persisted && restart());
  addEventListener("pagehide", () => current?.abort());
  onClick("[data-reconnects]", restart);
  onClick("[data-extends-list]", (button) => {
    view.list.limit = Number(button.dataset.extendsList);
    // So that Back returns to a list of the same length.
    const address = new URL(location.href);
    address.searchParams.set("limit", view.list.limit);
    history.replaceState(null, "", address);
    restart();
  });
  restart();
}

/**
 * @param {object} view
 * @param {AbortSignal} stopped
 * @returns {Promise<void>}
 */
async function stayConnected(view, stopped) {
  let failures = 0;
  while (!stopped.aborted) {
    await listen(view, stopped, () => {
      failures = 0;
      showConnected(true);
      sendWaiting();
    }).catch(() => {});
    if (stopped.aborted) return;
    showConnected(false);
    await sleep(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }
}

/**
 * Applies patches until the connection ends.
 * @param {object} view
 * @param {AbortSignal} stopped
 * @param {() => void} onOpen
 * @returns {Promise<void>}
 */
async function listen(view, stopped, onOpen) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  stopped.addEventListener("abort", hangUp, { signal: line.signal });
  try {
    let isOpen = false;
    for await (const json of messages(JSON.stringify({ view, contents: contents() }), line.signal)) {
      if (line.signal.aborted) return;
      if (!isOpen) onOpen();
      isOpen = true;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      if (json) applyPatches(JSON.parse(json));
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/**
 * @param {boolean} isConnected
 * @returns {void}
 */
function showConnected(isConnected) {
  const indicator = find("#connection", HTMLElement);
  const banner = find("#offline", HTMLElement);
  indicator.dataset.state = find("#open-drawer", HTMLElement).dataset.state = isConnected ? "connected" : "offline";
  indicator.textContent = isConnected ? "Connected" : "Reconnecting";
  if (isConnected) {
    clearTimeout(bannerTimer);
    bannerTimer = undefined;
    banner.hidden = true;
    if ([UNREACHABLE, BROKEN_ON_THE_WAY].includes(find("#toast", HTMLElement).textContent ?? "")) toast("");
  } else {
    bannerTimer ??= setTimeout(() => banner.hidden = false, BANNER_DELAY_MS);
  }
}
