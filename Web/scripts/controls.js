// Behaviour that any page can ask for with an attribute.
import { copy, find, onClick } from "./dom.js";

/** @returns {void} */
export function startControls() {
  onClick("[data-opens]", (button) => find(`#${button.dataset.opens}`, HTMLDialogElement).showModal());
  onClick("[data-closes-dialog]", (button) => button.closest("dialog")?.close());
  onClick("[data-copies]", (button) => copy(find(`#${button.dataset.copies}`, HTMLElement).textContent ?? "", button));
  onClick("[data-copies-text]", (button) => copy(button.dataset.copiesText ?? "", button));
  onClick("[data-goes-to-previous]", () => history.back());
  document.addEventListener("click", closeOnBackdrop);
  document.querySelectorAll("dialog").forEach((dialog) => "opensAtOnce" in dialog.dataset && dialog.showModal());
  document.addEventListener("submit", confirmFirst);
  document.addEventListener("input", applyChoice);
  document.addEventListener("click", closeMenus);
  document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(event));
  followKeyboard();
  tellTimeZone();
  // A form that came back with an error is the answer to a POST, which Back would offer to repeat.
  const page = document.querySelector("form[data-page]")?.getAttribute("data-page");
  if (typeof page === "string") history.replaceState(null, "", page || location.pathname);
}

/**
 * Tells the server the browser's time zone, so that pages show local days and times.
 * @returns {void}
 */
function tellTimeZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `ils_zone=${timeZone}; Path=/; Max-Age=31536000; SameSite=Lax`;
}

/**
 * @param {SubmitEvent} event
 * @returns {void}
 */
function confirmFirst(event) {
  const form = event.target instanceof HTMLElement ? event.target : undefined;
  const question = event.submitter?.dataset.confirm ?? form?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}

/**
 * @param {Event} event
 * @returns {void}
 */
function closeMenus(event) {
  const isOpening = event.type === "click" && event.target instanceof Element && event.target.closest(".menu summary");
  if (!isOpening) document.querySelector(".menu[open]")?.removeAttribute("open");
}

/**
 * Safari lays its keyboard over the page instead of making the page shorter.
 * @returns {void}
 */
function followKeyboard() {
  const viewport = globalThis.visualViewport;
  viewport?.addEventListener("resize", () => {
    if (viewport.scale > 1.01) return;
    document.body.style.height = `${viewport.height}px`;
    scrollTo(0, 0);
  });
}

/**
 * For fields that act without a button.
 * @param {Event} event
 * @returns {void}
 */
function applyChoice({ target: field }) {
  if (!(field instanceof HTMLInputElement)) return;
  if (field.form && "submitsOnChange" in field.form.dataset) field.form.requestSubmit();
  if (!field.dataset.filters) return;
  const wanted = field.value.trim().toLowerCase();
  for (const item of document.querySelectorAll(field.dataset.filters)) {
    item.toggleAttribute("hidden", !item.textContent?.toLowerCase().includes(wanted));
  }
}

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function closeOnBackdrop({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
}
