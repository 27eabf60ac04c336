// The switch that turns on Web Push in this browser, or the reason why push is unavailable.
import { post, request } from "./api.js";
import { find, plainText } from "./dom.js";

/** A timeout, since a browser that cannot reach its push service never reports an error. */
const PATIENCE_MS = 20_000;

/**
 * @param {HTMLElement} root
 * @returns {Promise<void>}
 */
export async function start(root) {
  const toggle = find("[role=switch]", HTMLButtonElement, root);
  const note = find("[data-obstacle]", HTMLElement, root);
  /** @param {string} text */
  const explain = (text) => Object.assign(note, { textContent: text, hidden: !text });
  if (obstacle()) return void explain(obstacle());

  const subscription = await current().catch(() => null);
  const isOn = root.dataset.alerts === "subscribed" && subscription !== null;
  // Not every browser tells the worker when it has changed a subscription.
  if (isOn) post("/alerts/push", subscription.toJSON(), "PUT").catch(() => {});
  toggle.setAttribute("aria-checked", String(isOn));
  toggle.disabled = false;
  toggle.addEventListener("click", async () => {
    toggle.disabled = true;
    try {
      await (isOn ? turnOff() : turnOn());
      location.reload();
    } catch (problem) {
      explain(obstacle() || plainText(problem));
      toggle.disabled = false;
    }
  });
}

/** @returns {string} Empty if nothing is in the way. */
function obstacle() {
  if (!isSecureContext) {
    return "Browsers allow alerts only over HTTPS, and this is plain HTTP. Reach ILS through Tailscale, a tunnel or " +
      "TLS, or use ntfy below.";
  }
  if (!("PushManager" in globalThis && "Notification" in globalThis && "serviceWorker" in navigator)) {
    // Only Safari has this property. An iPad calls itself a Mac, but has a touch screen.
    const isInAppleTab = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
    return isInAppleTab
      ? "On an iPhone or iPad, alerts work only from the home screen. Tap Share, then Add to Home Screen, open ILS " +
        "from there and come back to this page."
      : "This browser has no Web Push, or not in a private window. Use another one, or ntfy below.";
  }
  return Notification.permission === "denied"
    ? "Notifications are blocked for this site. Allow them in the browser’s or the phone’s settings, then reload."
    : "";
}

/** @returns {Promise<PushSubscription | null>} */
async function current() {
  const worker = await navigator.serviceWorker.getRegistration();
  return await worker?.pushManager.getSubscription() ?? null;
}

/** @returns {Promise<void>} */
async function turnOn() {
  // First, since Safari asks only in direct answer to a tap.
  if (await Notification.requestPermission() !== "granted") throw new Error("Alerts need your permission to be shown.");
  const { publicKey } = (await (await request("/api/v1/alerts/push")).json()).data;
  /** @type {Promise<never>} */
  const timeout = new Promise((_, fail) => setTimeout(fail, PATIENCE_MS, new Error("No answer came.")));
  const subscription = await Promise.race([subscribe(publicKey), timeout]).catch((problem) => {
    throw new Error(`This browser could not sign up with its push service. ${problem.message}`);
  });
  await post("/alerts/push", subscription.toJSON(), "PUT");
}

/**
 * @param {string} applicationServerKey
 * @returns {Promise<PushSubscription>}
 */
async function subscribe(applicationServerKey) {
  await navigator.serviceWorker.register("/worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // A subscription that the server does not know has expired, or is bound to another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** @returns {Promise<void>} */
async function turnOff() {
  await post("/alerts/push", {}, "DELETE");
  await (await current())?.unsubscribe();
}
