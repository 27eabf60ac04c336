// Waits on the certificate's guide until this browser trusts the server, then goes there. It imports nothing, since it
// is the only script that is served over plain HTTP.

const INTERVAL_MS = 1000;

const next = document.querySelector("[data-next]")?.getAttribute("data-next");

// An iPad calls itself a Mac, but has a touch screen.
if ("standalone" in navigator && navigator.maxTouchPoints > 0 && /Macintosh/.test(navigator.userAgent)) {
  if (!location.search) location.replace("?system=iPhone");
}

/** @returns {Promise<unknown>} It fails while the certificate is not trusted. */
function probe() {
  // A request also works after a click through the browser's warning. Only a service worker needs real trust.
  if (location.origin === next && navigator.serviceWorker) return navigator.serviceWorker.register("/worker.js");
  return fetch(`${next}/health`, { mode: "no-cors", cache: "no-store", signal: AbortSignal.timeout(5000) });
}

/** @returns {void} */
function check() {
  probe().then(() => location.replace(`${next}/pair`), () => setTimeout(check, INTERVAL_MS));
}

if (next) check();
