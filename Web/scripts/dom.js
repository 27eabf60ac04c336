// Small helpers for the page.

/**
 * The element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${selector}`);
}

/**
 * Handles clicks on elements that match, also on those that come later.
 * @param {string} selector
 * @param {(element: HTMLElement) => unknown} handle
 * @returns {void}
 */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (element instanceof HTMLElement) handle(element);
  });
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/**
 * Shows a problem for a few seconds. Nothing, given as empty text, takes it away.
 * @param {unknown} problem
 * @returns {void}
 */
export function toast(problem) {
  const element = find("#toast", HTMLElement);
  element.textContent = problem instanceof Error ? problem.message.replaceAll("`", "") : String(problem);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 8000);
}
