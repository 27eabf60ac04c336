// The service worker: it shows alerts, handles their actions, and serves the offline page. It caches no pages.
/// <reference no-default-lib="true" />
/// <reference lib="es2022" />
/// <reference lib="webworker" />

/**
 * @typedef {object} Alert
 * @property {string} title
 * @property {string} body
 * @property {string} tag
 * @property {string} url
 * @property {string} [requestId]
 * @property {string} [machine] Set if the request is a linked machine's.
 * @property {string[]} decisions
 * @property {string} [continues] The session that a Continue button is for.
 * @property {string} [continuesAt] When it would go on, if not at once.
 * @property {boolean} [isTest]
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));

const OFFLINE_PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Not reachable · ILS</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="dark light">
<meta http-equiv="refresh" content="5">
<main style="max-width: 24em; margin: 30vh auto; padding: 16px; font: 1rem/1.5 system-ui">
<h1>ILS cannot be reached</h1><p>Its machine may be asleep, or this device offline. This page keeps trying, and any waiting messages go out once it answers.</p></main>`;

/** For a request with more cookies than ILS can read, which a previewed page has set. No script can be fetched then. */
const CLEAR_COOKIES = `<script>
if (document.cookie.length > 14000) {
  const domains = location.hostname.split(".").map((_, index, parts) => "; Domain=" + parts.slice(index).join("."));
  for (const cookie of document.cookie.split("; ")) {
    for (const scope of ["", ...domains]) document.cookie = cookie.split("=")[0] + "=; Path=/; Max-Age=0; Secure" + scope;
  }
  IS_REFUSED = true;
}
if (globalThis.IS_REFUSED) fetch("/cookies/clear", { method: "POST" }).then(({ ok }) => ok && location.reload());
</script>`;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("activate", (event) => {
  // Preloading keeps a page from waiting for this worker to start.
  event.waitUntil(Promise.all([worker.clients.claim(), worker.registration.navigationPreload?.enable()]));
});

worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(page(event));
});

worker.addEventListener("push", (event) => event.waitUntil(receive(event.data?.json())));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(event.action ? answer(event.notification.data, event.action) : open(event.notification.data.url));
});

worker.addEventListener("pushsubscriptionchange", (event) => /** @type {ExtendableEvent} */ (event).waitUntil(renew()));

/**
 * @param {FetchEvent} event
 * @returns {Promise<Response>}
 */
async function page(event) {
  const response = await Promise.resolve(event.preloadResponse).then((early) => early ?? fetch(event.request)).catch(
    () => null,
  );
  if (response && response.status !== 431) return response;
  const html = OFFLINE_PAGE + (response ? "<script>IS_REFUSED = true</script>" : "") + CLEAR_COOKIES;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/**
 * @param {Alert} alert
 * @returns {Promise<void>}
 */
async function receive(alert) {
  await show(alert);
  // The count is known once a page is open again.
  if (!alert.isTest) worker.navigator.setAppBadge?.().catch(() => {});
  if (!alert.isTest || !(await call("POST", "/alerts/confirmation", { channel: "push" })).ok) return;
  new BroadcastChannel("alerts").postMessage("confirmed");
}

/**
 * @param {Alert} alert
 * @returns {Promise<void>}
 */
function show(alert) {
  const actions = alert.decisions.map((action) => ({ action, title: action === "allow" ? "Allow" : "Deny" }));
  if (alert.continues) actions.push({ action: "continue", title: continueLabel(alert) });
  const options = {
    body: alert.body,
    tag: alert.tag,
    renotify: true,
    icon: "/assets/any/icon.png",
    data: alert,
    actions,
  };
  return worker.registration.showNotification(alert.title, options);
}

/**
 * @param {Alert} alert
 * @returns {string}
 */
function continueLabel({ continuesAt }) {
  if (!continuesAt) return "Continue";
  const time = new Date(continuesAt);
  const weekday = time.getTime() - Date.now() > 20 * 3_600_000 ? "short" : undefined;
  const clock = time.toLocaleTimeString("en", { weekday, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  return `Continue ${weekday ? "on" : "at"} ${clock}`;
}

/**
 * A tapped notification disappears, so a decision that fails shows a new one.
 * @param {Alert} alert
 * @param {string} decision
 * @returns {Promise<void>}
 */
async function answer(alert, decision) {
  const query = alert.machine ? `?machine=${alert.machine}` : "";
  const calling = decision === "continue"
    ? call("POST", `/sessions/${alert.continues}/continue`, { afterLimit: alert.continuesAt ? true : null })
    : call("POST", `/chat/permission/${encodeURIComponent(alert.requestId ?? "")}${query}`, { decision });
  const response = await calling.catch(() => null);
  if (response?.ok) return;
  const refusal = await response?.json().catch(() => null);
  const body = refusal?.reason ?? "ILS cannot be reached. Tap to try again.";
  await show({ ...alert, title: "Your answer did not count", body, decisions: [], continues: undefined });
}

/**
 * A window that shows something else is left alone: it may have a half-filled form.
 * @param {string} address
 * @returns {Promise<void>}
 */
async function open(address) {
  const target = new URL(address, worker.location.origin);
  const windows = await worker.clients.matchAll({ type: "window" });
  const same = windows.find(({ url }) => url.split(/[?#]/)[0] === target.origin + target.pathname);
  if (!same) return void await worker.clients.openWindow(target);
  await same.focus().catch(() => {});
  await same.navigate(target);
}

/** @returns {Promise<void>} */
async function renew() {
  const { pushManager } = worker.registration;
  const { publicKey } = (await (await call("GET", "/alerts/push")).json()).data;
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey });
  await call("PUT", "/alerts/push", subscription.toJSON());
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Response>}
 */
async function call(method, path, body) {
  // A worker cannot read the page's storage, so `credentials.js` leaves the token here.
  const token = (await worker.registration.navigationPreload?.getState())?.headerValue;
  const headers = new Headers(token?.startsWith("ils_") ? { Authorization: `Bearer ${token}` } : {});
  return await fetch(`/api/v1${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(20_000),
  });
}
