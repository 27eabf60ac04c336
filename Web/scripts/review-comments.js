// Comments on the lines of a review. The one being written is kept in this browser, and the others on the server.

import { post, request, requestHTML } from "./api.js";
import { find, onClick, toast } from "./dom.js";
import { randomId } from "./draft.js";

const QUOTE_LIMIT = 2000;

/**
 * @typedef {{id: string, path: string, line: number, endLine?: number, isRemoved?: boolean, quote: string,
 *   text: string}} Comment
 */

/**
 * The line that was tapped first.
 * @type {Element | undefined}
 */
let anchor;

/** @returns {void} */
export function startComments() {
  onClick("#review [data-line]", (line) => getSelection()?.isCollapsed !== false && select(line));
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLElement && target.dataset.line) target.click();
  });
  document.addEventListener("input", ({ target }) => {
    const draft = stored();
    if (draft && target instanceof HTMLTextAreaElement && target.form?.id === "comment") {
      store({ ...draft, text: target.value });
    }
  });
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement) || event.target.id !== "comment") return;
    event.preventDefault();
    whileBusy(event.target, save);
  }, true);
  onClick("[data-cancels-comment]", close);
  onClick("[data-deletes-comment]", (button) => whileBusy(button, () => remove(button.dataset.deletesComment ?? "")));
  onClick("[data-sends-comments]", (button) => whileBusy(button, send));
}

/**
 * Opens the editor again if a comment was being written.
 * @param {HTMLElement} panel
 * @returns {void}
 */
export function restoreComment(panel) {
  const [draft, form] = [stored(), find("#comment", HTMLFormElement, panel)];
  form.hidden = !draft || (!draft.text && !anchor?.isConnected);
  find("textarea", HTMLTextAreaElement, form).value = draft?.text ?? "";
  find("code", HTMLElement, form).textContent = draft
    ? `${draft.path}:${draft.line}${draft.endLine ? `-${draft.endLine}` : ""}${draft.isRemoved ? " (removed)" : ""}`
    : "";
}

/**
 * A first tap chooses a line, and a later one in the same file the range between the two.
 * @param {Element} line
 * @returns {void}
 */
function select(line) {
  const all = [...line.parentElement?.querySelectorAll("[data-line]") ?? []];
  const wasAlone = line === anchor && document.querySelectorAll("[data-line][aria-pressed=true]").length === 1;
  if (wasAlone && !stored()?.text) return close();
  if (!anchor || !all.includes(anchor)) anchor = line;
  const [from, to] = [all.indexOf(anchor), all.indexOf(line)].sort((a, b) => a - b);
  const chosen = all.slice(from, to + 1);
  mark(chosen);
  const present = chosen.filter((each) => !each.matches(".removed"));
  const numbers = (present.length ? present : chosen).map((each) => Number(each.getAttribute("data-line")));
  const quote = chosen.map((each) => signOf(each) + each.querySelector("code")?.textContent).join("\n");
  store({
    id: stored()?.id ?? randomId(),
    path: line.closest("[data-path]")?.getAttribute("data-path") ?? "",
    line: numbers[0],
    endLine: numbers.length > 1 ? numbers.at(-1) : undefined,
    isRemoved: present.length ? undefined : true,
    quote: [...quote].slice(0, QUOTE_LIMIT).join(""),
    text: stored()?.text ?? "",
  });
  restoreComment(find("#review", HTMLElement));
  // On a phone the keyboard would cover the lines that may still be tapped.
  if (matchMedia("(hover: hover)").matches) find("#comment textarea", HTMLElement).focus();
}

/** @returns {Promise<void>} */
async function save() {
  const comment = stored();
  if (!comment) return;
  await post(`${sessionPath()}/comments`, comment);
  const last = [...document.querySelectorAll("[data-line][aria-pressed=true]")].at(-1);
  close();
  await refreshList();
  const saved = document.querySelector(`#comments [data-comment="${comment.id}"]`);
  if (saved) last?.after(saved.cloneNode(true));
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
async function remove(id) {
  await request(`/api/v1${sessionPath()}/comments?commentId=${id}`, { method: "DELETE" });
  document.querySelectorAll(`[data-comment="${id}"]`).forEach((comment) => comment.remove());
  await refreshList();
}

/** @returns {Promise<void>} */
async function send() {
  await post(`${sessionPath()}/comments/send`);
  if (!document.querySelector("#review-pane")) return location.assign(sessionPath());
  document.querySelectorAll("[data-comment]").forEach((comment) => comment.remove());
  document.dispatchEvent(new Event("reviewed"));
  await refreshList();
}

/** @returns {Promise<void>} */
async function refreshList() {
  const html = await requestHTML(`${sessionPath()}/changes/comments`);
  find("#comments", HTMLElement).outerHTML = html;
}

/** @returns {void} */
function close() {
  anchor = undefined;
  mark([]);
  localStorage.removeItem(storageKey());
  restoreComment(find("#review", HTMLElement));
}

/**
 * @param {Element[]} lines
 * @returns {void}
 */
function mark(lines) {
  document.querySelectorAll("[data-line][aria-pressed]").forEach((line) => line.removeAttribute("aria-pressed"));
  for (const line of lines) line.setAttribute("aria-pressed", "true");
}

/**
 * @param {Element} line
 * @returns {string}
 */
function signOf(line) {
  return line.matches(".added") ? "+" : line.matches(".removed") ? "-" : " ";
}

/**
 * @param {HTMLElement} control
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
async function whileBusy(control, work) {
  control.inert = true;
  await work().catch(toast);
  control.inert = false;
}

/** @returns {string} */
function sessionPath() {
  return `/sessions/${document.querySelector("#review")?.getAttribute("data-session")}`;
}

/** @returns {string} */
function storageKey() {
  return `comment:${sessionPath()}`;
}

/** @returns {Comment | null} */
function stored() {
  return JSON.parse(localStorage.getItem(storageKey()) ?? "null");
}

/**
 * @param {Comment} comment
 * @returns {void}
 */
function store(comment) {
  localStorage.setItem(storageKey(), JSON.stringify(comment));
}
