// Adds this browser's token to whatever it asks of the server. A browser that was given a cookie has no token, and
// nothing is added. `BrowserCredentials` on the server says which gets which, and why.

/** @type {Promise<Response> | undefined} The request for a new cookie that is under way. */
let renewal;

/** @returns {string} Empty if there is none. */
export function token() {
  return localStorage.getItem("token") ?? "";
}

/**
 * `fetch`, as this device.
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function call(address, options = {}) {
  const headers = new Headers(options.headers);
  if (token()) headers.set("Authorization", `Bearer ${token()}`);
  const response = await fetch(address, { ...options, headers });
  const spare = localStorage.getItem("spare");
  if (response.status !== 401 || !spare) return response;
  renewal ??= fetch("/cookies/renew", { method: "POST", body: spare }).finally(() => renewal = undefined);
  return (await renewal).ok ? fetch(address, { ...options, headers }) : response;
}

/**
 * Removes the host's cookies if a previewed page has set so many that ILS could no longer read a request.
 * `CookieRecovery` on the server has more.
 * @returns {Promise<void>}
 */
export async function clearCookiesIfTooMany() {
  if (document.cookie.length < 14_000) return;
  const domains = location.hostname.split(".").map((_, index, parts) => `; Domain=${parts.slice(index).join(".")}`);
  for (const cookie of document.cookie.split("; ")) {
    for (const scope of ["", ...domains].flatMap((domain) => [domain, `${domain}; Secure`])) {
      document.cookie = `${cookie.split("=")[0]}=; Path=/; Max-Age=0${scope}`;
    }
  }
  await fetch("/cookies/clear", { method: "POST" }).catch(() => {});
}

/**
 * @param {string} path
 * @returns {WebSocket}
 */
export function openSocket(path) {
  return new WebSocket(location.origin.replace("http", "ws") + path, token() ? ["ils", token()] : []);
}

/**
 * Call it just before the browser sends the form.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
export function signForm(form) {
  if (!token() || !form.matches("[method=post]")) return;
  form.addEventListener("formdata", ({ formData }) => formData.set("ilsToken", token()), { once: true });
}

/**
 * Registers the service worker, and has the browser send the token with each navigation that it preloads. That saves
 * `sign-in.js` its second request, and is where the worker reads the token.
 * @returns {Promise<ServiceWorkerRegistration>}
 */
export async function registerWorker() {
  await navigator.serviceWorker.register("/worker.js");
  const registration = await navigator.serviceWorker.ready;
  await registration.navigationPreload?.setHeaderValue(token() || "true");
  return registration;
}

/**
 * Pictures and downloads take no header, so they get a signed address.
 * @returns {void}
 */
export function startSigning() {
  if (!token()) return;
  // A picture is signed once it has been refused, which is when it is about to be seen.
  addEventListener("error", ({ target }) => target instanceof HTMLImageElement && signPicture(target), true);
  for (const picture of document.images) if (picture.complete && !picture.naturalWidth) signPicture(picture);
  addEventListener("click", async (event) => {
    const link = event.target instanceof Element ? event.target.closest("a[download][href^='/']") : null;
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    const href = await signed(link.href).catch(() => link.href);
    Object.assign(document.createElement("a"), { href, download: link.download }).click();
  });
}

/**
 * @param {HTMLImageElement} picture
 * @returns {void}
 */
function signPicture(picture) {
  if (!picture.getAttribute("src")?.startsWith("/api/")) return;
  signed(picture.src).then((address) => picture.src = address, () => {});
}

/**
 * @param {string} address
 * @returns {Promise<string>}
 */
async function signed(address) {
  const url = new URL(address);
  const response = await call(`/signature${url.search}`, { method: "POST", body: url.pathname });
  if (!response.ok) throw new Error("The address was not signed.");
  url.searchParams.set("signature", await response.text());
  return url.href;
}
