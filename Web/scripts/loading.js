// Parts of a page that come only when they are wanted: on a tap, or as they scroll into view.
import { requestHTML } from "./api.js";
import { onClick, toast } from "./dom.js";

const AUTOMATIC = "[data-when-seen], [data-extends-list]";
const REPEAT_MS = 15_000;

/** @returns {void} */
export function startLoading() {
  onClick("[data-loads]", async (button) => {
    if (button.inert) return;
    button.inert = true;
    try {
      const html = await requestHTML(button.dataset.loads ?? "");
      if (button.isConnected) (button.closest("[data-reloaded]") ?? button).outerHTML = html;
    } catch (problem) {
      button.inert = false;
      toast(problem);
    }
  });
  pressWhenSeen();
  setInterval(pressAgain, REPEAT_MS);
  document.addEventListener("toggle", pressWhenOpened, true);
  pressWhenOpened();
}

/**
 * Reloads a part that shows something in progress, unless the user is working in it or reading an error there.
 * @returns {void}
 */
function pressAgain() {
  const button = document.querySelector("[data-reloaded]:not(:focus-within, :has(.problem)) [data-repeats]");
  if (button instanceof HTMLElement && !document.hidden) button.click();
}

/** @returns {void} */
function pressWhenOpened() {
  for (const button of document.querySelectorAll("details[open] [data-when-opened]")) {
    if (!(button instanceof HTMLElement) || button.closest("details:not([open])")) continue;
    // Once: after a failure the button stays, for the reader to try again.
    delete button.dataset.whenOpened;
    button.click();
  }
}

/** @returns {void} */
function pressWhenSeen() {
  const root = document.querySelector(".scroller");
  if (!root) return;
  const sight = new IntersectionObserver((entries) => {
    for (const { isIntersecting, target } of entries) {
      if (isIntersecting && target instanceof HTMLElement) target.click();
    }
  }, { root, rootMargin: "600px" });
  const watch = () => root.querySelectorAll(AUTOMATIC).forEach((button) => sight.observe(button));
  if (root.id !== "conversation") new MutationObserver(watch).observe(root, { childList: true, subtree: true });
  watch();
}
