// On a phone the sidebar is a drawer.
import { find, onClick } from "./dom.js";

/**
 * @param {HTMLElement} sidebar
 * @returns {void}
 */
export function startDrawer(sidebar) {
  const opener = find("#open-drawer", HTMLElement);
  const main = find("main", HTMLElement);

  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    if (isOpen === main.inert) return;
    document.body.classList.toggle("drawer-open", isOpen);
    opener.setAttribute("aria-expanded", String(isOpen));
    main.inert = isOpen;
    (isOpen ? find("a", HTMLElement, sidebar) : opener).focus();
  };

  opener.addEventListener("click", () => setOpen(true));
  onClick("[data-closes-drawer]", () => setOpen(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
  matchMedia("(min-width: 860px)").addEventListener("change", () => setOpen(false));
  addEventListener("pagehide", () => setOpen(false));
}
