// The Changes page: quoting lines into the session's draft, and committing.
import { post } from "./api.js";
import { find, onClick } from "./dom.js";
import { Draft } from "./draft.js";
import { withStorage } from "./guard.js";

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
export function startReview(form) {
  const { session, project, revision } = form.dataset;
  const message = new Draft(find("textarea", HTMLTextAreaElement, form), `commit:${project}`);
  onClick("[data-quote]", (line) => getSelection()?.isCollapsed !== false && toggleQuote(line, `draft:${session}`));
  form.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLElement && target.dataset.quote) target.click();
  });
  keepLeftOut(form, `left-out:${project}`);
  const button = find(".commit button", HTMLElement, form);
  const failure = find("#commit-failure", HTMLElement, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const paths = [...form.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    [form.inert, failure.hidden, button.textContent] = [true, true, "Committing…"];
    try {
      const commit = { message: message.box.value, paths, revision };
      const { hash } = await post(`/projects/${project}/git/commit`, commit);
      message.replace("");
      location.replace(`?committed=${hash}`);
    } catch (problem) {
      // A hook's output can be long, and must stay until it has been read.
      find("pre", HTMLElement, failure).textContent = problem instanceof Error ? problem.message : String(problem);
      [form.inert, failure.hidden, button.textContent] = [false, false, "Commit"];
      failure.scrollIntoView({ block: "center" });
    }
  });
}

/**
 * A file that the user left out must stay out when the page is loaded again.
 * @param {HTMLElement} form
 * @param {string} storageKey
 * @returns {void}
 */
function keepLeftOut(form, storageKey) {
  const boxes = [...form.querySelectorAll("input")];
  const save = () => {
    const leftOut = boxes.filter((box) => !box.checked).map((box) => box.value);
    withStorage((storage) => storage.setItem(storageKey, JSON.stringify(leftOut)));
  };
  withStorage((storage) => {
    const leftOut = new Set(JSON.parse(storage.getItem(storageKey) ?? "[]"));
    for (const box of boxes) if (leftOut.has(box.value)) box.checked = false;
  });
  save();
  form.addEventListener("change", save);
}

/**
 * @param {HTMLElement} line
 * @param {string} storageKey
 * @returns {void}
 */
function toggleQuote(line, storageKey) {
  // Read afresh, since the chat may be open in another tab.
  const draft = new Draft(document.createElement("textarea"), storageKey);
  const [text, quote] = [draft.box.value, line.dataset.quote ?? ""];
  const isQuoted = line.getAttribute("aria-pressed") !== "true";
  line.setAttribute("aria-pressed", String(isQuoted));
  draft.replace(isQuoted ? text + (/[^\n]$/.test(text) ? "\n" : "") + quote : text.replace(quote, ""));
  const count = document.querySelectorAll("[data-quote][aria-pressed=true]").length;
  const back = find("#back-to-chat", HTMLElement);
  back.textContent = count ? `Chat (${count} quoted)` : "Chat";
  back.classList.toggle("primary", count > 0);
}
