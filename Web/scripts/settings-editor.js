// The editor for a settings file, with its checks and its quick settings.
import { request } from "./api.js";
import { find, onClick, plainText } from "./dom.js";
import { keepDraft } from "./guard.js";
import { afterPause } from "./timing.js";

/**
 * @typedef {{line: number, column: number}} Place
 * @typedef {{text: string, verdict: string, problem?: Place, isJSON: boolean, model: string, thinks: boolean,
 *   attributes: boolean}} Review
 */

const TYPING_PAUSE_MS = 200;

/** @type {Review | undefined} */
let lastReview;

/**
 * The server checks the text and applies the quick settings, since it has the rules.
 * @returns {void}
 */
export function startSettingsEditor() {
  const form = document.querySelector("#quick-settings")?.closest("form");
  if (!form) return;
  const editor = find("textarea", HTMLTextAreaElement, form);
  const save = find(".in-reach > .primary", HTMLButtonElement, form);
  let reviews = review(editor, {});
  let unapplied = 0;
  /** @param {number} step */
  const countUnapplied = (step) => {
    unapplied += step;
    save.disabled = editor.readOnly = unapplied > 0;
  };
  editor.addEventListener("input", afterPause(TYPING_PAUSE_MS, () => reviews = reviews.then(() => review(editor, {}))));
  // Applied in sequence, since each setting edits the previous result. Saving waits for all of them.
  form.addEventListener("change", async ({ target: control }) => {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement) || !control.dataset.quick) {
      return;
    }
    const setting = { [control.dataset.quick]: "checked" in control ? String(control.checked) : control.value };
    countUnapplied(1);
    reviews = reviews.then(() => review(editor, setting, () => unapplied === 1));
    await reviews;
    countUnapplied(-1);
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
    const result = await (await request(`/settings/draft${location.search}`, { method: "POST", body })).json();
    if (editor.value !== text) return;
    if (Object.keys(setting).length > 0) {
      editor.value = result.text;
      keepDraft();
    }
    showVerdict(result.verdict, result.problem ? "error" : "active", result.problem);
    if (isLast()) showQuickSettings(result);
  } catch (problem) {
    showVerdict(plainText(problem), "warning");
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
  Object.assign(verdict, { textContent: plainText(text), className: tone });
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
