// Fills in the pairing form, so that one tap is enough.
import { call, token } from "./credentials.js";
import { find } from "./dom.js";
import { isInAppleTab, isOnAppleHomeScreen, offerHomeScreen } from "./home-screen.js";
import { sleep } from "./timing.js";

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
export function startPairing(form) {
  if (!(form instanceof HTMLFormElement)) return;
  find("[name=deviceName]", HTMLInputElement, form).value ||= deviceName(navigator.userAgent);
  const pin = new URLSearchParams(location.search).get("pin");
  const takeCode = async () => {
    const code = location.hash.slice(1);
    if (code) fill(form, code, pin);
    // The server cannot tell that a browser with a token is already paired.
    if (token() && await call("/api/v1/devices").then(({ ok }) => ok, () => false)) return location.replace("/");
    const trusts = await isTrusted();
    document.querySelector("#untrusted")?.toggleAttribute("hidden", trusts);
    document.querySelector("#trusted")?.toggleAttribute("hidden", !trusts || code !== "");
    const needsHomeScreen = code !== "" && trusts && isSecureContext && isInAppleTab();
    find("#pair", HTMLElement).classList.toggle("primary", trusts && !needsHomeScreen);
    if (needsHomeScreen) offerHomeScreen(code);
    if (code && trusts && isOnAppleHomeScreen()) form.requestSubmit();
  };
  takeCode();
  addEventListener("hashchange", takeCode);
  // Another tab has paired this browser.
  addEventListener("storage", ({ key }) => key === "token" && location.reload());
}

/**
 * @param {HTMLFormElement} form
 * @param {string} code
 * @param {string | null} pin
 * @returns {void}
 */
function fill(form, code, pin) {
  find("[name=code]", HTMLInputElement, form).value = code;
  const appLink = find("#open-app", HTMLAnchorElement);
  appLink.href = `ils://pair?${new URLSearchParams({ address: location.origin, ...pin && { pin } })}#${code}`;
  appLink.hidden = !navigator.userAgent.includes("iPhone");
  history.replaceState(null, "", location.pathname);
}

/**
 * After a click through the warning about a certificate, a browser shows the page but refuses its service worker.
 * @returns {Promise<boolean>}
 */
async function isTrusted() {
  if (!document.querySelector("#untrusted") || !navigator.serviceWorker) return true;
  const verdict = navigator.serviceWorker.register("/worker.js").then(() => true, () => false);
  // WebKit can leave a registration unanswered.
  return await Promise.race([verdict, sleep(3000).then(() => true)]);
}

/**
 * @param {string} agent
 * @returns {string}
 */
function deviceName(agent) {
  if (isOnAppleHomeScreen()) return `Home Screen on ${agent.includes("iPhone") ? "iPhone" : "iPad"}`;
  // Order matters: each browser's user agent also names the browsers after it in this list.
  const browsers = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
  const browser = Object.entries(browsers).find(([, pattern]) => pattern.test(agent))?.[0] ?? "Browser";
  const system = ["iPhone", "iPad", "Android", "Mac", "Windows", "Linux"].find((name) => agent.includes(name));
  return system ? `${browser} on ${system}` : browser;
}
