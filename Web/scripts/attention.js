// Alert handling on a chat page: reports presence, and shows the approval card of a tapped notification.
import { onMachineOf } from "./api.js";
import { call } from "./credentials.js";
import { toast } from "./dom.js";

/** As `Presence.interval` on the server. */
const INTERVAL_MS = 5000;
/** Presence ends after this much inactivity, since an unattended page stays visible indefinitely. */
const UNTOUCHED_LIMIT_MS = 180_000;

/**
 * @param {HTMLElement} composer
 * @returns {void}
 */
export function startAttention(composer) {
  reportPresence(composer.dataset.session ?? "", `/api/v1/alerts/presence${onMachineOf(composer)}`);
  const request = new URLSearchParams(location.search).get("card");
  // Deferred until the chat has scrolled to its end.
  if (request) requestAnimationFrame(() => setTimeout(showCard, 0, request));
}

/**
 * @param {string} session
 * @param {string} address
 * @returns {void}
 */
function reportPresence(session, address) {
  const viewerId = crypto.getRandomValues(new Uint32Array(3)).join("-");
  let touchedAt = Date.now();
  /** @param {string | undefined} sessionId */
  const report = (sessionId) => {
    const body = JSON.stringify({ viewerId, sessionId: sessionId?.split("@")[0] });
    const signal = AbortSignal.timeout(INTERVAL_MS);
    call(address, { method: "POST", body, signal, keepalive: true }).catch(() => {});
  };
  const arriveOrLeave = () => {
    touchedAt = Date.now();
    report(document.hidden ? undefined : session);
    if (!document.hidden) clearAlerts(session).catch(() => {});
  };
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(type, () => touchedAt = Date.now(), { passive: true, capture: true });
  }
  document.addEventListener("visibilitychange", arriveOrLeave);
  setInterval(() => !document.hidden && Date.now() - touchedAt < UNTOUCHED_LIMIT_MS && report(session), INTERVAL_MS);
  if (!document.hidden) arriveOrLeave();
}

/**
 * @param {string} session
 * @returns {Promise<void>}
 */
async function clearAlerts(session) {
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const alert of await worker?.getNotifications() ?? []) if (alert.data?.url?.includes(session)) alert.close();
}

/**
 * @param {string} request
 * @returns {void}
 */
function showCard(request) {
  const card = document.querySelector(`[data-request="${CSS.escape(request)}"]`);
  if (!(card instanceof HTMLElement)) return toast("That request has already been answered.");
  card.tabIndex = -1;
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "start" });
}
