// The list above the composer: files after `@`, and the palette after `/` or from a button.
import { post, requestHTML } from "./api.js";
import { find, onClick, toast } from "./dom.js";
import { sleep } from "./timing.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** A Claude Code that has just started finds no file until it has indexed the folder. */
const FILE_RETRIES_MS = [300, 700, 1500, 3000];

class Suggestions {
  /**
   * @param {Draft} draft
   * @param {string} session
   */
  constructor(draft, session) {
    this.draft = draft;
    this.session = session;
    this.list = find("#suggestions", HTMLElement);
    /** What the list is for, or will be once the server has answered. */
    this.query = "";
  }

  /**
   * @param {string} query
   * @param {number[]} [retries] The pauses after which to ask again while nothing is found.
   * @returns {Promise<void>}
   */
  async open(query, retries = []) {
    this.query = query;
    const html = await requestHTML(`/sessions/${this.session}/suggestions?${query}`);
    if (query !== this.query) return;
    this.list.innerHTML = html;
    this.list.hidden = !html;
    this.list.dataset.query = query;
    this.list.scrollTop = 0;
    this.list.querySelector("button")?.classList.add("chosen");
    if (html || !retries.length) return;
    await sleep(retries[0]);
    if (query === this.query) await this.open(query, retries.slice(1));
  }

  /** @returns {void} */
  close() {
    this.query = "";
    this.list.hidden = true;
  }

  /** @returns {void} */
  followTyping() {
    const { value, selectionStart } = this.draft.box;
    const word = value.slice(Math.max(0, selectionStart - 300), selectionStart).match(/(^\/|(^|\s)@)\S*$/)?.[0];
    if (!word) return this.close();
    const query = new URLSearchParams({ text: word }).toString();
    // Errors are ignored, since sending reports them.
    this.open(query, word.startsWith("/") ? [] : FILE_RETRIES_MS).catch(() => {});
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  handleKey(event) {
    const chosen = this.list.querySelector(".chosen");
    if (this.list.hidden || event.isComposing || event.keyCode === 229 || !(chosen instanceof HTMLElement)) return;
    // A command that is typed out in full is meant to be sent.
    const isComplete = event.key === "Enter" && chosen.dataset.inserts?.trim() === this.draft.box.value;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") this.move(chosen, event.key === "ArrowDown" ? 1 : -1);
    else if (event.key === "Escape") this.close();
    else if (["Enter", "Tab"].includes(event.key) && !event.shiftKey && !isComplete) chosen.click();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /**
   * @param {Element} chosen
   * @param {number} step
   * @returns {void}
   */
  move(chosen, step) {
    /** @type {Element[]} */
    const buttons = [...this.list.querySelectorAll("button")];
    const next = buttons.at((buttons.indexOf(chosen) + step) % buttons.length);
    chosen.classList.remove("chosen");
    next?.classList.add("chosen");
    next?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {HTMLElement} button
   * @returns {void}
   */
  choose({ dataset: { inserts = "", model, mode, effort, fast, length } }) {
    // The list is for older text, and its lengths no longer fit.
    if (this.list.dataset.query !== this.query) return;
    const { box } = this.draft;
    // If a button opened the list, there is no typed text to replace, so a command goes before the draft.
    const end = Number(length) ? box.selectionStart : 0;
    this.close();
    box.setRangeText(inserts, end - Number(length), end, Number(length) || inserts ? "end" : "preserve");
    if (inserts) box.focus();
    box.dispatchEvent(new Event("input"));
    const change = { model, permissionMode: mode, effort, fastMode: fast && fast === "true" };
    if (!inserts) post(`/sessions/${this.session}`, change, "PUT").catch(toast);
  }
}

/**
 * @param {Draft} draft
 * @param {string} session
 * @returns {void}
 */
export function startSuggestions(draft, session) {
  const suggestions = new Suggestions(draft, session);
  draft.box.addEventListener("input", () => suggestions.followTyping());
  draft.box.addEventListener("keydown", (event) => suggestions.handleKey(event));
  // The keyboard stays up.
  suggestions.list.addEventListener("mousedown", (event) => event.preventDefault());
  onClick("#suggestions button", (button) => suggestions.choose(button));
  onClick(".scroller, .bar", () => suggestions.close());
  onClick("[data-suggests]", (button) => {
    const query = `group=${button.dataset.suggests}`;
    if (query === suggestions.query) return suggestions.close();
    if (!matchMedia("(pointer: coarse)").matches) draft.box.focus();
    suggestions.open(query).catch(toast);
  });
}
