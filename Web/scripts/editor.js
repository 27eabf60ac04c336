// Forms whose text must not get lost, and the editor for settings with its checks and quick settings.
import { request } from "./api.js";
import { find, onClick } from "./dom.js";

/**
 * @typedef {{line: number, column: number}} Place
 * @typedef {{text: string, verdict: string, problem?: Place, isJSON: boolean, model: string, thinks: boolean,
 *   attributes: boolean}} Review
 */

const TYPING_PAUSE_MS = 200;
const draftKey = `draft ${location.pathname}${location.search}`;

/**
 * The page's guarded form, and what it held when it came.
 * @type {{form: HTMLFormElement, saved: string} | undefined}
 */
let guarded;
/** @type {Review | undefined} */
let lastReview;

/** @returns {void} */
export function startEditor() {
  const form = document.querySelector("form[data-guards]");
  if (!(form instanceof HTMLFormElement)) return;
  guard(form);
  if (form.querySelector("#quick-settings")) startReviews(form);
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
 * For when the page is about to go.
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
function keepDraft() {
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
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Storage can be off or full. The form works without it.
  }
}

/**
 * The server checks the text and applies the quick settings, since it has the rules.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function startReviews(form) {
  const editor = find("textarea", HTMLTextAreaElement, form);
  const save = find(":scope > .primary", HTMLButtonElement, form);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;
  let reviews = review(editor, {});
  let unapplied = 0;
  editor.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => reviews = reviews.then(() => review(editor, {})), TYPING_PAUSE_MS);
  });
  // One after the other, since each builds on the text of the last. Saving waits, or it would miss them.
  form.addEventListener("change", async ({ target: control }) => {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement) || !control.dataset.quick) {
      return;
    }
    const setting = { [control.dataset.quick]: "checked" in control ? String(control.checked) : control.value };
    save.disabled = editor.readOnly = ++unapplied > 0;
    await (reviews = reviews.then(() => review(editor, setting, () => unapplied === 1)));
    save.disabled = editor.readOnly = --unapplied > 0;
  });
  onClick("#verdict", ({ dataset }) => dataset.line && moveCaret(editor, Number(dataset.line), Number(dataset.column)));
}

/**
 * @param {HTMLTextAreaElement} editor
 * @param {Record<string, string>} setting
 * @param {() => boolean} [isLast] Whether the controls may follow, with no further setting waiting.
 * @returns {Promise<void>}
 */
async function review(editor, setting, isLast = () => !editor.readOnly) {
  const text = editor.value;
  try {
    const body = new URLSearchParams({ text, ...setting });
    /** @type {Review} */
    const result = await (await request("/settings/draft", { method: "POST", body })).json();
    if (editor.value !== text) return;
    if (Object.keys(setting).length > 0) {
      editor.value = result.text;
      keepDraft();
    }
    showVerdict(result.verdict, result.problem ? "error" : "active", result.problem);
    if (isLast()) showQuickSettings(result);
  } catch (problem) {
    showVerdict(problem instanceof Error ? problem.message : String(problem), "warning");
    // The setting was not applied, so its control must not say that it was.
    if (lastReview && isLast()) showQuickSettings(lastReview);
  }
}

/**
 * @param {string} text
 * @param {string} tone
 * @param {Place} [place]
 * @returns {void}
 */
function showVerdict(text, tone, place) {
  const verdict = find("#verdict", HTMLElement);
  Object.assign(verdict, { textContent: text.replaceAll("`", ""), className: tone });
  Object.assign(verdict.dataset, { line: place?.line ?? "", column: place?.column ?? "" });
}

/**
 * @param {Review} result
 * @returns {void}
 */
function showQuickSettings(result) {
  lastReview = result;
  find("#quick-settings", HTMLFieldSetElement).disabled = !result.isJSON;
  if (!result.isJSON) return;
  const models = find('[data-quick="model"]', HTMLSelectElement);
  if (![...models.options].some((option) => option.value === result.model)) {
    models.add(new Option(result.model, result.model));
  }
  models.value = result.model;
  find('[data-quick="thinks"]', HTMLInputElement).checked = result.thinks;
  find('[data-quick="attributes"]', HTMLInputElement).checked = result.attributes;
}

/**
 * @param {HTMLTextAreaElement} editor
 * @param {number} line
 * @param {number} column Counted in characters as people see them.
 * @returns {void}
 */
function moveCaret(editor, line, column) {
  const lines = editor.value.split("\n");
  const characters = [...new Intl.Segmenter().segment(lines[line - 1] ?? "")];
  const before = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  const offset = before + (characters[column - 1]?.index ?? lines[line - 1]?.length ?? 0);
  editor.setSelectionRange(offset, offset + 1);
  editor.focus();
}
