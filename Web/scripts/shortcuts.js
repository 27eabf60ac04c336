// Keyboard shortcuts. A plain key acts on the element that names it, unless something is being typed.

/** With Ctrl or ⌘, these work while typing too. */
const CHORDS = new Map([["k", '[data-suggests=""]'], [".", "[data-stops]"]]);

/** @returns {void} */
export function startShortcuts() {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.isComposing || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const field = event.target instanceof HTMLElement && event.target.matches("input, textarea, select")
      ? event.target
      : null;
    if (event.key === "Escape") return field?.blur();
    const selector = event.ctrlKey || event.metaKey
      ? CHORDS.get(event.key)
      : !field && `[data-shortcut="${CSS.escape(event.key)}"]`;
    const element = selector && document.querySelector(selector);
    if (!(element instanceof HTMLElement)) return;
    event.preventDefault();
    if (element instanceof HTMLTextAreaElement) element.focus();
    else element.click();
  });
}
