// On an iPhone or iPad, an app on the Home Screen shares no storage with Safari, so it must pair for itself.
import { find } from "./dom.js";

/** @returns {boolean} */
export function isInAppleTab() {
  // Only Safari has this property. An iPad calls itself a Mac, but has a touch screen.
  return "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
}

/** @returns {boolean} */
export function isOnAppleHomeScreen() {
  return "standalone" in navigator && navigator.standalone === true;
}

/**
 * Shows the steps, and makes an app that is added from this page start at a pairing link with this code.
 * @param {string} code
 * @returns {void}
 */
export function offerHomeScreen(code) {
  history.replaceState(null, "", `/pair#${code}`);
  // A new element makes the browser read the manifest again, now that the page's address has the code.
  const manifest = find("link[rel=manifest]", HTMLLinkElement);
  const href = new URL("manifest-here.json", manifest.href).href;
  manifest.replaceWith(Object.assign(document.createElement("link"), { rel: "manifest", href }));
  const steps = find("#home-screen", HTMLElement);
  find("[data-code]", HTMLElement, steps).textContent = code;
  steps.hidden = false;
}
