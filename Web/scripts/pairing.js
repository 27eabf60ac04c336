// Fills in the pairing form, so that one tap is enough.
import { find } from "./dom.js";

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
export function startPairing(form) {
  const takeCode = () => {
    if (!location.hash) return;
    find("[name=code]", HTMLInputElement, form).value = location.hash.slice(1);
    const appLink = find("#open-app", HTMLAnchorElement);
    appLink.href = `ils://pair?address=${encodeURIComponent(location.origin)}${location.hash}`;
    appLink.hidden = !navigator.userAgent.includes("iPhone");
    history.replaceState(null, "", location.pathname);
  };
  takeCode();
  addEventListener("hashchange", takeCode);
  find("[name=deviceName]", HTMLInputElement, form).value ||= deviceName(navigator.userAgent);
}

/**
 * @param {string} agent
 * @returns {string}
 */
function deviceName(agent) {
  // Order matters: each browser's user agent also names the browsers after it in this list.
  const browsers = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
  const browser = Object.entries(browsers).find(([, pattern]) => pattern.test(agent))?.[0] ?? "Browser";
  const system = ["iPhone", "iPad", "Android", "Mac", "Windows", "Linux"].find((name) => agent.includes(name));
  return system ? `${browser} on ${system}` : browser;
}
