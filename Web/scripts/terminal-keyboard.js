// Turns what is typed into commands: from a hardware keyboard, a phone's, an input method, and the extra keys.
import { find } from "./dom.js";

/** @typedef {import("./terminal-link.js").Command} Command */

const NAMED_KEY = /^(Escape|Tab|Enter|Backspace|Arrow\w+|Home|End|Insert|Delete|PageUp|PageDown|F[1-9]|F1[0-2])$/;
/** A phone's keyboard reports Backspace only while there is something to delete. */
const FILLER = "\u200B";
const PADDING = FILLER.repeat(40);
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 60;
/** On Apple devices, Option types characters such as the at sign. */
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** On Android, every word is an IME composition, but a program must get its letters one by one. */
const IS_ANDROID = navigator.userAgent.includes("Android");

export class Keyboard {
  #field = find("#keyboard", HTMLTextAreaElement);
  /** The field's text as far as it has been sent. */
  #sent = "";
  /** The sticky keys that are down. */
  #held = { ctrl: false, alt: false };
  #send;

  /** @param {(command: Command) => void} send */
  constructor(send) {
    this.#send = send;
    const [field, view] = [this.#field, find("#terminal-view", HTMLElement)];
    view.addEventListener("keydown", (event) => this.#keyDown(event));
    view.addEventListener("paste", (event) => {
      event.preventDefault();
      send({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
    });
    field.addEventListener("input", (event) => {
      if (IS_ANDROID || !(event instanceof InputEvent && event.isComposing)) this.#sendEdit();
    });
    field.addEventListener("compositionstart", () => field.classList.toggle("composing", !IS_ANDROID));
    field.addEventListener("compositionend", () => {
      field.classList.remove("composing");
      this.#sendEdit();
      if (!IS_ANDROID) this.#clear();
    });
    field.addEventListener("focus", () => this.#clear());
    this.#startExtraKeys(find("#extra-keys", HTMLElement));
    this.#hold({ ctrl: false, alt: false });
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    // Safari ends a composition before the key that ended it. Only key code 229 identifies that key.
    if (event.isComposing || event.keyCode === 229 || event.metaKey) return;
    const { key, ctrlKey: ctrl, altKey: alt, shiftKey: shift } = event;
    if (ctrl && key === "F6") return find(".tabs [aria-current]", HTMLElement).focus();
    if (event.target !== this.#field && key === "Tab") return;
    // On a non-Latin layout, use the physical key, so that Ctrl-C still works.
    const letter = /^[ -~]$/.test(key) ? key : event.code.match(/^Key(.)$/)?.[1].toLowerCase();
    if (ctrl && letter?.toLowerCase() === "c" && (shift || getSelection()?.toString())) {
      event.preventDefault();
      document.execCommand("copy");
      return this.focus();
    }
    if (["Shift", "Control", "Alt", "Meta"].includes(key)) return;
    this.focus();
    if (shift && (key === "Insert" || ctrl && letter?.toLowerCase() === "v")) return;
    const isChord = (ctrl || alt && !IS_APPLE) && !event.getModifierState("AltGraph");
    if (NAMED_KEY.test(key)) this.#press({ type: "key", key, ctrl, alt, shift });
    else if (isChord && letter) this.#press({ type: "input", text: letter, ctrl, alt });
    else return;
    event.preventDefault();
  }

  /** Keyboards correct, dictate and compose by editing the field, so what counts is how it changed. */
  #sendEdit() {
    const [before, after] = [Array.from(this.#sent), Array.from(this.#field.value)];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    const added = after.slice(same).filter((character) => character !== FILLER);
    const removed = before.length - after.length + added.length;
    const text = "\x7F".repeat(Math.max(0, removed)) + added.join("").replaceAll("\n", "\r");
    this.#sent = this.#field.value;
    if (!text) return;
    if (this.#held.ctrl || this.#held.alt || text.includes("\r") || !this.#sent) this.#press({ type: "input", text });
    else this.#send({ type: "input", text });
  }

  /**
   * Sends it with the sticky keys. After it, the field no longer mirrors the line.
   * @param {Command} command
   */
  #press(command) {
    this.#send({ ...command, ctrl: command.ctrl || this.#held.ctrl, alt: command.alt || this.#held.alt });
    this.#hold({ ctrl: false, alt: false });
    this.#clear();
  }

  #clear() {
    this.#field.value = this.#sent = PADDING;
    if (document.activeElement === this.#field) this.#field.setSelectionRange(PADDING.length, PADDING.length);
  }

  /** @param {{ctrl: boolean, alt: boolean}} held */
  #hold(held) {
    this.#held = held;
    for (const [name, isDown] of Object.entries(held)) {
      find(`[data-holds=${name}]`, HTMLElement).setAttribute("aria-pressed", String(isDown));
    }
  }

  /** @param {HTMLElement} keys */
  #startExtraKeys(keys) {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    let hasRepeated = false;
    /** @param {string} key */
    const repeat = (key) => {
      hasRepeated = true;
      this.#press({ type: "key", key });
      timer = setTimeout(() => repeat(key), REPEAT_EVERY_MS);
    };
    // The field keeps the focus, and the phone its keyboard.
    keys.addEventListener("mousedown", (event) => event.preventDefault());
    keys.addEventListener("pointerdown", ({ target }) => {
      const key = target instanceof HTMLElement ? target.dataset.presses : undefined;
      clearTimeout(timer);
      hasRepeated = false;
      if (key?.startsWith("Arrow")) timer = setTimeout(() => repeat(key), REPEAT_AFTER_MS);
    });
    for (const end of ["pointerup", "pointercancel", "pointerout"]) {
      keys.addEventListener(end, () => clearTimeout(timer));
    }
    keys.addEventListener("click", ({ target, detail }) => {
      if (!(target instanceof HTMLElement) || hasRepeated && detail > 0) return;
      const { presses, types, holds } = target.dataset;
      if (presses) this.#press({ type: "key", key: presses });
      if (types) this.#press({ type: "input", text: types });
      if (holds !== "ctrl" && holds !== "alt") return;
      this.#hold({ ...this.#held, [holds]: !this.#held[holds] });
      this.focus();
    });
  }
}
