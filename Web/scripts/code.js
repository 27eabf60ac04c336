// Code blocks: colours for those in view, copying, line numbers, and scrolling the pieces of a long one as one.
import { requestHTML } from "./api.js";
import { copy, onClick } from "./dom.js";

const COLOURABLE = '.code:not(.growing) code[class^="language-"]:not([class="language-"])';
const HIDES_NUMBERS = "hides-line-numbers";
const LOOK_INTERVAL_MS = 250;
/** How many preceding pieces are sent as context, in case a string or a comment began there. */
const CONTEXT_PIECES = 2;

/** @type {Set<Element>} */
const inView = new Set();
/**
 * For each code element, the row version last seen, and whether highlighting was requested for that version.
 * @type {WeakMap<Element, {version: string | null, isAsked: boolean}>}
 */
const looks = new WeakMap();

/**
 * @param {HTMLElement} page
 * @returns {void}
 */
export function startCode(page) {
  const sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) isIntersecting ? inView.add(target) : inView.delete(target);
  });
  /** @param {Node} part */
  const watch = (part) => {
    if (!(part instanceof Element)) return;
    for (const code of part.matches(COLOURABLE) ? [part] : part.querySelectorAll(COLOURABLE)) sight.observe(code);
  };
  watch(page);
  // Only what changed is searched, since the page grows with every reply.
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      type === "childList" ? addedNodes.forEach(watch) : watch(target);
    }
  }).observe(page, { childList: true, subtree: true, attributeFilter: ["class"] });
  setInterval(() => inView.forEach(colourIfSettled), LOOK_INTERVAL_MS);
  onClick("[data-copies-code]", (button) => copy(piecesAround(button).map(textOf).join("\n"), button));
  page.addEventListener("scroll", scrollTogether, true);
  startNumbers();
}

/** @returns {void} */
function startNumbers() {
  onClick("[data-toggles-numbers]", () => showNumbers(document.body.classList.contains(HIDES_NUMBERS)));
  try {
    showNumbers(localStorage.getItem(HIDES_NUMBERS) !== "true");
    onClick("[data-toggles-numbers]", () => {
      localStorage.setItem(HIDES_NUMBERS, String(document.body.classList.contains(HIDES_NUMBERS)));
    });
  } catch {
    // Storage is switched off, so the choice lasts only for this page.
  }
}

/**
 * @param {boolean} isShown
 * @returns {void}
 */
function showNumbers(isShown) {
  document.body.classList.toggle(HIDES_NUMBERS, !isShown);
  document.querySelector("[data-toggles-numbers]")?.replaceChildren(`${isShown ? "Hide" : "Show"} line numbers`);
}

/**
 * Highlights code once it has stopped changing, since a patch would remove the colours. Code inside prose counts as
 * stable only when its row is unchanged between two checks.
 * @param {Element} code
 * @returns {void}
 */
function colourIfSettled(code) {
  const row = code.closest("[data-key]");
  if (isFollowedByGrowingPiece(row)) return;
  const version = row?.getAttribute("data-hash") ?? null;
  const last = looks.get(code);
  const isUnchanged = last ? last.version === version : code.closest(".markdown") === null;
  const look = isUnchanged && last ? last : { version, isAsked: false };
  looks.set(code, look);
  if (!isUnchanged || look.isAsked || isSelected(code)) return;
  look.isAsked = true;
  // Errors are ignored, since the code is readable without colours.
  colour(code).catch(() => {});
}

/**
 * Such a piece is about to scroll out of view. Its highlighted HTML is several times the size of its text, and would
 * hardly be seen.
 * @param {Element | null} row
 * @returns {boolean}
 */
function isFollowedByGrowingPiece(row) {
  return Boolean(row?.nextElementSibling?.querySelector(".code.growing:not(.first)"));
}

/**
 * @param {Element} code
 * @returns {Promise<void>}
 */
async function colour(code) {
  const pieces = piecesAround(code);
  const above = pieces.slice(0, pieces.findIndex((piece) => piece.contains(code))).slice(-CONTEXT_PIECES);
  const before = above.map((piece) => `${textOf(piece)}\n`).join("");
  const body = JSON.stringify({ language: code.className.slice("language-".length), before, text: code.textContent });
  const template = document.createElement("template");
  template.innerHTML = await requestHTML("/colours", { method: "POST", body });
  if (isSelected(code)) looks.delete(code);
  else if (template.content.textContent === code.textContent) code.replaceChildren(template.content);
}

/**
 * @param {Element} code
 * @returns {boolean}
 */
function isSelected(code) {
  const selection = getSelection();
  return selection?.isCollapsed === false && selection.containsNode(code, true);
}

/**
 * All pieces of the block that an element is in.
 * @param {Element} element
 * @returns {Element[]}
 */
function piecesAround(element) {
  const nested = element.closest(".markdown .code");
  if (nested) return [nested];
  let row = element.closest(".code")?.closest("[data-key]");
  while (row && !row.querySelector(".code.first")) row = row.previousElementSibling;
  const pieces = [];
  for (; row; row = row.querySelector(".code.last") ? null : row.nextElementSibling) pieces.push(row);
  return pieces;
}

/**
 * @param {Element} piece
 * @returns {string}
 */
function textOf(piece) {
  return piece.querySelector("code")?.textContent ?? "";
}

/**
 * @param {Event} event
 * @returns {void}
 */
function scrollTogether({ target }) {
  if (!(target instanceof HTMLElement) || !target.matches(".code pre")) return;
  // Ignores the scroll events that synchronising causes in the other pieces, to avoid a feedback loop.
  if ("follows" in target.dataset) {
    delete target.dataset.follows;
    return;
  }
  const row = target.closest("[data-key]");
  const pieces = piecesAround(target);
  for (const neighbour of [row?.previousElementSibling, row?.nextElementSibling]) {
    const other = neighbour && pieces.includes(neighbour) ? neighbour.querySelector("pre") : null;
    if (!other) continue;
    const before = other.scrollLeft;
    other.scrollLeft = target.scrollLeft;
    if (other.scrollLeft !== before) other.dataset.follows = "";
  }
}
