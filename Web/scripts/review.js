// The review of a session's changes, on its own page or beside the chat. Its HTML is replaced whole when it is loaded
// again, so whatever the user has typed or chosen is kept in storage or on the server.

import { post, requestHTML } from "./api.js";
import { find, onClick, toast } from "./dom.js";
import { restoreComment, startComments } from "./review-comments.js";
import { restoreCommit, startCommit } from "./review-commit.js";

/** Counts the loads, so that a slow one cannot replace a later one. */
let loads = 0;
let hasStarted = false;

/**
 * @param {HTMLElement} panel
 * @returns {void}
 */
export function start(panel) {
  listen();
  restore(panel);
}

/**
 * @param {string} address A review's page.
 * @returns {Promise<void>}
 */
export async function openPane(address) {
  if (!document.querySelector("#review-pane")) {
    const pane = Object.assign(document.createElement("aside"), { id: "review-pane", ariaLabel: "Changes" });
    pane.innerHTML = '<header class="bar"><h2 class="heading">Changes</h2><a class="button in-bar">Ship</a>' +
      '<button class="button in-bar" data-closes-pane>Close</button></header>' +
      '<div class="scroller"><div class="column"><div id="review"></div></div></div>';
    // A link to another machine does not reach shipping.
    const isLinked = location.pathname.includes("@");
    Object.assign(find("a", HTMLAnchorElement, pane), { href: `${location.pathname}/ship`, hidden: isLinked });
    document.body.append(pane);
  }
  listen();
  await load(address);
}

/**
 * Loads the review again, or another one in its place.
 * @param {string} [address]
 * @returns {Promise<void>}
 */
async function load(address) {
  const [turn, before] = [++loads, document.querySelector("#review")];
  const url = new URL(address ?? before?.getAttribute("data-source") ?? "", location.href);
  const html = await requestHTML(`${url.pathname}/panel${url.search}`).catch(toast);
  if (!html || turn !== loads || !before?.isConnected) return;
  const open = new Set(address ? [] : [...before.querySelectorAll(".changed-file:has(> [open])")].map(pathOf));
  before.outerHTML = html;
  const panel = find("#review", HTMLElement);
  for (const file of panel.querySelectorAll(".changed-file")) {
    if (open.has(pathOf(file))) find("details", HTMLDetailsElement, file).open = true;
  }
  if (address && !panel.closest("#review-pane")) history.replaceState(null, "", panel.dataset.source);
  restore(panel);
}

/**
 * @param {HTMLElement} panel
 * @returns {void}
 */
function restore(panel) {
  const { session, seenMark } = panel.dataset;
  if (seenMark) localStorage.setItem(`seen:${session}`, seenMark);
  restoreComment(panel);
  restoreCommit(panel);
  panel.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  colourNewDiffs();
  new MutationObserver(colourNewDiffs).observe(panel, { childList: true, subtree: true });
}

/** @returns {void} */
function listen() {
  if (hasStarted) return;
  hasStarted = true;
  startComments();
  startCommit(load);
  onClick("[data-reloads-review]", () => load());
  document.addEventListener("undone", () => document.querySelector("#review") && load());
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.matches("#review [name=viewed]")) markViewed(target);
  });
  onClick("[data-closes-pane]", () => {
    document.querySelector("#review-pane")?.remove();
    document.dispatchEvent(new Event("reviewed"));
  });
  // Before the page's own handlers, which would take it for a link that leaves the page.
  document.addEventListener("click", (event) => {
    const tab = event.target instanceof Element ? event.target.closest("#review-pane .tabs a") : null;
    if (!(tab instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    load(tab.href);
  }, true);
  followTurns();
}

/**
 * The pane shows each new turn's changes as they come.
 * @returns {void}
 */
function followTurns() {
  const timeline = document.querySelector("[data-region=timeline]");
  if (!timeline) return;
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    const links = added.map((node) => node instanceof Element && node.querySelector(".turn-changes"));
    const link = links.filter(Boolean).at(-1);
    const source = document.querySelector("#review")?.getAttribute("data-source");
    if (!(link instanceof HTMLAnchorElement) || !source || document.querySelector("#review:focus-within")) return;
    load(source.includes("since=turn") ? link.href : undefined);
  }).observe(timeline, { childList: true });
}

/**
 * @param {HTMLInputElement} box
 * @returns {Promise<void>}
 */
async function markViewed(box) {
  const [file, isViewed] = [box.closest(".changed-file"), box.checked];
  if (!(file instanceof HTMLElement)) return;
  find("details", HTMLDetailsElement, file).open = !isViewed;
  file.scrollIntoView({ block: "nearest" });
  const mark = { path: pathOf(file), version: isViewed ? file.dataset.version : undefined };
  await post(`/sessions/${find("#review", HTMLElement).dataset.session}/changes/viewed`, mark, "PUT").catch(
    (problem) => {
      box.checked = !isViewed;
      toast(problem);
    },
  );
}

/** @returns {void} */
function colourNewDiffs() {
  for (const diff of document.querySelectorAll("[data-diff]:not([data-is-coloured]):has([data-line])")) {
    diff.setAttribute("data-is-coloured", "");
    // Errors are ignored, since the diff is readable without colours.
    colour(diff).catch(() => {});
  }
}

/**
 * @param {Element} diff
 * @returns {Promise<void>}
 */
async function colour(diff) {
  const template = document.createElement("template");
  template.innerHTML = await requestHTML(`${diff.getAttribute("data-diff")}&colours=true`);
  const coloured = [...template.content.children];
  diff.querySelectorAll("[data-line] code").forEach((code, index) => {
    if (code.textContent === coloured[index]?.textContent) code.replaceChildren(...coloured[index].childNodes);
  });
}

/**
 * @param {Element} file
 * @returns {string | null}
 */
function pathOf(file) {
  return file.getAttribute("data-path");
}
