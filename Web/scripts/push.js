// Subscribes this browser to Web Push, or says why it cannot.
import { post, request } from "./api.js";
import { registerWorker } from "./credentials.js";
import { isInAppleTab } from "./home-screen.js";

/** A timeout, since a browser that cannot reach its push service never reports an error. */
const PATIENCE_MS = 20_000;

/** @returns {string} Empty if nothing is in the way. */
export function obstacle() {
  if (!isSecureContext) {
    return "Browsers allow alerts only over HTTPS, and this is plain HTTP. Choose another way under Settings › " +
      "Remote access, or use ntfy.";
  }
  if (!("PushManager" in globalThis && "Notification" in globalThis && "serviceWorker" in navigator)) {
    return isInAppleTab()
      ? "On an iPhone or iPad, alerts work only from the Home Screen. On Home, Turn on alerts leads you through Add " +
        "to Home Screen."
      : "This browser has no Web Push, or not in a private window. Use another one, or ntfy.";
  }
  return Notification.permission === "denied"
    ? "Notifications are blocked for this site. Allow them in the browser’s or the phone’s settings, then reload."
    : "";
}

/** @returns {Promise<PushSubscription | null>} */
export async function current() {
  const worker = await navigator.serviceWorker.getRegistration();
  return await worker?.pushManager.getSubscription() ?? null;
}

/** @returns {Promise<void>} */
export async function turnOn() {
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
  const { pushManager } = await registerWorker();
  // A subscription that the server does not know has expired, or is bound to another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** @returns {Promise<void>} */
export async function turnOff() {
  await post("/alerts/push", {}, "DELETE");
  await (await current())?.unsubscribe();
}
