// Small helpers for the page.

/**
 * Finds an element that must exist on the page.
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
 * @param {(element: HTMLElement, event: Event) => unknown} handle
 * @returns {void}
 */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (element instanceof HTMLElement) handle(element, event);
  });
}

/**
 * Strips the backticks that mark code in the server's messages, which only its own HTML renders.
 * @param {unknown} problem An error or a sentence.
 * @returns {string}
 */
export function plainText(problem) {
  return (problem instanceof Error ? problem.message : String(problem)).replaceAll("`", "");
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/**
 * Shows an error or a message for a few seconds. An empty string hides the toast.
 * @param {unknown} problem
 * @returns {void}
 */
export function toast(problem) {
  const element = find("#toast", HTMLElement);
  element.classList.toggle("news", !(problem instanceof Error));
  element.textContent = plainText(problem);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 8000);
}

/**
 * Puts text on the clipboard, and has the button say so. The clipboard API exists only over HTTPS.
 * @param {string} text
 * @param {HTMLElement} button
 * @returns {void}
 */
export function copy(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  // Beside the button, since a field outside an open dialog cannot be selected.
  button.after(field);
  field.select();
  const hasCopied = document.execCommand("copy");
  field.remove();
  button.focus();
  const label = button.dataset.label ??= button.textContent ?? "";
  button.textContent = hasCopied ? "Copied" : "Not copied";
  setTimeout(() => button.textContent = label, 2000);
}

/** @returns {boolean} Whether the page's live connection is broken. */
export function isOffline() {
  return document.querySelector("#connection[data-state=offline]") !== null;
}
