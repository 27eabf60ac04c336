// The list on a set-up page, which is fetched again as the user types, asks for more, or changes something.
// `Results.swift` has the server's side.
import { requestHTML } from "./api.js";
import { onClick, toast } from "./dom.js";
import { takeOverRegions } from "./patch.js";

const RESULTS = '[data-region="results"]';

/** Counts the fetches of the list, so that a slow answer cannot replace a newer one. */
let fetches = 0;

/** @returns {void} */
export function startResults() {
  onClick("[data-shows-pages]", (button) => show({ pages: button.dataset.showsPages ?? "" }));
  document.querySelectorAll("form").forEach((form) => form.dataset.searches && searchAsTyped(form));
  followChanges();
}

/**
 * Fetches the page again, and takes over the rows of its list that have changed.
 * @returns {Promise<void>}
 */
export async function refreshResults() {
  const shown = document.querySelector(RESULTS);
  if (!shown) return;
  const turn = ++fetches;
  try {
    const html = await requestHTML(location.href);
    if (turn === fetches) takeOverRegions(html, RESULTS);
  } finally {
    if (turn === fetches) shown.removeAttribute("aria-busy");
  }
}

/**
 * Shows the list for other values in the address, which Back then returns to.
 * @param {Record<string, string>} query
 * @returns {void}
 */
function show(query) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(query)) {
    value ? address.searchParams.set(name, value) : address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
  document.querySelector(RESULTS)?.setAttribute("aria-busy", "true");
  refreshResults().catch(toast);
}

/**
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function searchAsTyped(form) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;
  const search = () => {
    clearTimeout(pause);
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    show({ ...Object.fromEntries(fields), pages: "" });
  };
  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(search, Number(form.dataset.searches));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
}

/**
 * The live connection updates the page's footer whenever any client changes the configuration.
 * @returns {void}
 */
function followChanges() {
  // Errors are ignored, since the shell's banner reports an unreachable server.
  const catchUp = () => refreshResults().catch(() => {});
  const foot = document.querySelector('[data-region="setup-activity"]');
  if (foot) {
    new MutationObserver(catchUp).observe(foot, { childList: true, subtree: true, attributeFilter: ["data-mark"] });
  }
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}
