// A form whose text must not get lost: it asks before it is left, and keeps a draft.
import { find, onClick } from "./dom.js";

const draftKey = `draft ${location.pathname}${location.search}`;

/**
 * The page's guarded form, and its initial content.
 * @type {{form: HTMLFormElement, saved: string} | undefined}
 */
let guarded;

/** @returns {void} */
export function startGuard() {
  const form = document.querySelector("form[data-guards]");
  if (form instanceof HTMLFormElement) guard(form);
}

/** @returns {boolean} */
export function hasUnsavedChanges() {
  return guarded !== undefined && contentOf(guarded.form) !== guarded.saved;
}

/**
 * Asks first if there are unsaved changes, and forgets them if the user agrees.
 * @returns {boolean}
 */
export function mayLeave() {
  if (!hasUnsavedChanges()) return true;
  const agrees = confirm(guarded?.form.dataset.guards);
  if (agrees) dropDraft();
  return agrees;
}

/**
 * Call when the page is about to be left.
 * @returns {void}
 */
export function dropDraft() {
  if (guarded) guarded.saved = contentOf(guarded.form);
  withStorage((storage) => storage.removeItem(draftKey));
}

/**
 * A phone discards a tab without asking, and Safari there ignores `beforeunload`. So the tab also keeps a draft.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function guard(form) {
  guarded = { form, saved: contentOf(form) };
  withStorage((storage) => restore(form, JSON.parse(storage.getItem(draftKey) ?? "[]")));
  find("[data-restored]", HTMLElement, form).hidden = !hasUnsavedChanges();
  form.addEventListener("input", keepDraft);
  addEventListener("beforeunload", (event) => hasUnsavedChanges() && event.preventDefault());
  document.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a[href]") && !mayLeave()) event.preventDefault();
  }, { capture: true });
  onClick("[data-discards]", () => {
    dropDraft();
    location.reload();
  });
}

/** @returns {void} */
export function keepDraft() {
  const draft = guarded && hasUnsavedChanges() ? contentOf(guarded.form) : "[]";
  withStorage((storage) => storage.setItem(draftKey, draft));
}

/**
 * The revision comes back too, so that saving an old draft over a newer file is a conflict.
 * @param {HTMLFormElement} form
 * @param {[string, string][]} draft
 * @returns {void}
 */
function restore(form, draft) {
  for (const [name, value] of draft) Object.assign(form.elements.namedItem(name) ?? {}, { value });
}

/**
 * @param {HTMLFormElement} form
 * @returns {string}
 */
function contentOf(form) {
  return JSON.stringify([...new FormData(form)]);
}

/**
 * @param {(storage: Storage) => void} use
 * @returns {void}
 */
export function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Storage can be off or full. The form works without it.
  }
}
