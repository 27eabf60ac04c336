// Keeps the monitor, remote access and the checklist up to date. The server samples the machine only when asked, so
// a page that is out of sight costs nothing.
import { requestHTML } from "./api.js";
import { takeOverRegions } from "./patch.js";
import { sleep } from "./timing.js";

const INTERVAL_MS = 2000;

/**
 * @param {HTMLElement} page
 * @returns {Promise<void>}
 */
export async function start(page) {
  while (true) {
    await sleep(INTERVAL_MS);
    if (document.hidden) continue;
    const isFresh = await refresh(page).then(() => true, () => false);
    page.classList.toggle("stale", !isFresh);
  }
}

/**
 * @param {HTMLElement} page
 * @returns {Promise<void>}
 */
async function refresh(page) {
  const address = new URL(location.href);
  address.searchParams.set("only", "regions");
  const before = hashesIn(page);
  const html = await requestHTML(address.href);
  // Drops a stale poll: a form submission returns newer state itself.
  if (page.querySelector("form[aria-busy]") || hashesIn(page) !== before) return;
  takeOverRegions(html);
}

/**
 * @param {HTMLElement} page
 * @returns {string}
 */
function hashesIn(page) {
  return [...page.querySelectorAll("[data-hash]")].map((row) => row.getAttribute("data-hash")).join();
}
