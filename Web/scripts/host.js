// Keeps pages such as the monitor and the tasks up to date. The server looks only when asked, so a page that is out of
// sight costs nothing.
import { requestHTML } from "./api.js";
import { takeOverRegions } from "./patch.js";
import { sleep } from "./timing.js";

/**
 * @param {HTMLElement} page
 * @returns {Promise<void>}
 */
export async function start(page) {
  const scroller = page.querySelector("[data-region=task-output]")?.closest(".scroller");
  scroller?.scrollTo(0, scroller.scrollHeight);
  while (true) {
    await sleep(Number(page.dataset.host));
    if (document.hidden) continue;
    const isFresh = await refresh(page, scroller).then(() => true, () => false);
    page.classList.toggle("stale", !isFresh);
  }
}

/**
 * @param {HTMLElement} page
 * @param {Element | null} [scroller] It stays at its end, unless the user has scrolled up.
 * @returns {Promise<void>}
 */
async function refresh(page, scroller) {
  const address = new URL(location.href);
  address.searchParams.set("only", "regions");
  const before = hashesIn(page);
  const html = await requestHTML(address.href);
  // Drops a stale poll: a form submission returns newer state itself.
  if (page.querySelector("form[aria-busy]") || hashesIn(page) !== before) return;
  const isAtEnd = scroller && scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  takeOverRegions(html);
  if (isAtEnd) scroller.scrollTo(0, scroller.scrollHeight);
}

/**
 * @param {HTMLElement} page
 * @returns {string}
 */
function hashesIn(page) {
  return [...page.querySelectorAll("[data-hash]")].map((row) => row.getAttribute("data-hash")).join();
}
