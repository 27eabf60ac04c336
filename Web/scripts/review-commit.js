// The commit box of a review.

import { post } from "./api.js";
import { find, onClick, plainText, toast } from "./dom.js";
import { Draft } from "./draft.js";
import { withStorage } from "./guard.js";

/** @type {Draft | undefined} */
let message;

/**
 * @param {(address: string) => Promise<void>} load Shows another review.
 * @returns {void}
 */
export function startCommit(load) {
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement) || event.target.id !== "commit") return;
    event.preventDefault();
    commit(event.target, load);
  }, true);
  onClick("[data-suggests-message]", suggest);
}

/**
 * Brings back the message, and leaves out again the files that the user had left out.
 * @param {HTMLElement} panel
 * @returns {void}
 */
export function restoreCommit(panel) {
  const box = panel.querySelector("#commit textarea");
  if (!(box instanceof HTMLTextAreaElement)) return;
  message = new Draft(box, `commit:${box.form?.dataset.checkout}`);
  const storageKey = `left-out:${box.form?.dataset.checkout}`;
  const save = () => {
    const leftOut = ticks().filter((tick) => !tick.checked).map((tick) => tick.value);
    withStorage((storage) => storage.setItem(storageKey, JSON.stringify(leftOut)));
  };
  withStorage((storage) => {
    const leftOut = new Set(JSON.parse(storage.getItem(storageKey) ?? "[]"));
    for (const tick of ticks()) if (leftOut.has(tick.value)) tick.checked = false;
  });
  save();
  panel.addEventListener("change", save);
}

/**
 * @param {HTMLFormElement} form
 * @param {(address: string) => Promise<void>} load
 * @returns {Promise<void>}
 */
async function commit(form, load) {
  const panel = find("#review", HTMLElement);
  const [button, failure] = [find(".primary", HTMLElement, form), find("#commit-failure", HTMLElement, form)];
  const paths = ticks().filter((tick) => tick.checked).map((tick) => tick.value);
  [panel.inert, failure.hidden, button.textContent] = [true, true, "Committing…"];
  try {
    const request = { message: message?.box.value, paths, revision: form.dataset.revision };
    const { hash } = await post(`/sessions/${panel.dataset.session}/commit`, request);
    message?.replace("");
    await load(`${panel.dataset.source}&committed=${hash}`);
  } catch (problem) {
    // A hook's output can be long, and must stay until it has been read.
    find("pre", HTMLElement, failure).textContent = problem instanceof Error ? problem.message : plainText(problem);
    failure.hidden = false;
  }
  [panel.inert, button.textContent] = [false, "Commit"];
}

/**
 * The suggestion goes after whatever has been typed.
 * @param {HTMLElement} button
 * @returns {Promise<void>}
 */
async function suggest(button) {
  button.inert = true;
  try {
    const suggestion = await post(`/sessions/${find("#review", HTMLElement).dataset.session}/commit/suggestion`);
    message?.replace([message.box.value.trim(), suggestion.message].filter(Boolean).join("\n\n"));
  } catch (problem) {
    toast(problem);
  }
  button.inert = false;
}

/** @returns {HTMLInputElement[]} */
function ticks() {
  return [...document.querySelectorAll("#review [name=path]")].filter((tick) => tick instanceof HTMLInputElement);
}
