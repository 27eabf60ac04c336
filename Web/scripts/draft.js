// What is being written in a session.

/** @typedef {{id: string, text: string}} Sending A message whose answer has not come. */

/**
 * The text in the box, kept across reloads. Its id stays while the text does, so that sending it again after an
 * unclear failure cannot run it twice.
 */
export class Draft {
  /**
   * @param {HTMLTextAreaElement} box
   * @param {string} storageKey
   */
  constructor(box, storageKey) {
    this.box = box;
    this.storageKey = storageKey;
    const saved = this.load();
    this.id = saved?.id ?? randomId();
    /** @type {Sending | undefined} */
    this.sending = saved?.sending;
    this.isStored = saved !== null;
    box.value ||= saved?.text ?? "";
    this.isCatchingUp = false;
    /** Only a `!` that the user has typed runs a command. One that came with other text starts a message. */
    this.isCommand = saved?.isCommand === true && box.value.startsWith("!");
    box.addEventListener("beforeinput", ({ inputType, data }) => {
      if (box.selectionStart === 0 && (data || inputType.startsWith("insert"))) {
        this.isCommand = /^insert(Composition)?Text$/.test(inputType) && data?.startsWith("!") === true;
      }
    });
    box.addEventListener("input", () => {
      this.isCommand &&= box.value.startsWith("!");
      if (!this.isCatchingUp) this.save();
    });
  }

  /**
   * Reloads the draft, which another tab may have changed or sent.
   * @returns {void}
   */
  catchUp() {
    const saved = this.load();
    if (!saved && !this.isStored) return;
    [this.id, this.isStored] = [saved?.id ?? randomId(), saved !== null];
    // Storing it again could overwrite what the other tab has typed since.
    [this.isCatchingUp, this.isCommand] = [true, saved?.isCommand === true];
    if (this.box.value !== (saved?.text ?? "")) this.replace(saved?.text ?? "");
    this.isCatchingUp = false;
  }

  /**
   * Keeps the box the same in all tabs of the session, so that none overwrites a draft that it never showed.
   * @returns {void}
   */
  followOtherTabs() {
    addEventListener("storage", ({ key }) => key === this.storageKey && this.catchUp());
    // A frozen tab gets no events.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || !this.isStored && this.box.value || this.catchUp(),
    );
  }

  /**
   * Notes that the text is on its way, in case the page is left before the answer comes.
   * @returns {void}
   */
  markSending() {
    this.sending = { id: this.id, text: this.box.value };
    this.store();
  }

  /**
   * Removes a text that the server has accepted, and leaves what was typed after it.
   * @param {string} text
   * @returns {void}
   */
  removeSent(text) {
    this.sending = undefined;
    this.replace(this.box.value.startsWith(text) ? this.box.value.slice(text.length) : this.box.value);
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  replace(text) {
    this.box.value = text;
    this.box.dispatchEvent(new Event("input"));
  }

  /**
   * @param {string[]} prompts
   * @returns {void}
   */
  putInFront(prompts) {
    if (!prompts.length) return;
    this.isCommand = false;
    this.replace([...prompts, this.box.value].filter(Boolean).join("\n\n"));
  }

  /**
   * Takes out what `putInFront` added, unless it has been edited since.
   * @param {string[]} prompts
   * @returns {boolean} Whether it was there.
   */
  removeFromFront(prompts) {
    const front = prompts.filter(Boolean).join("\n\n");
    if (!front || !`${this.box.value}\n\n`.startsWith(`${front}\n\n`)) return false;
    this.replace(this.box.value.slice(front.length + 2));
    return true;
  }

  /** @returns {{id: string, text: string, sending?: Sending, isCommand?: boolean} | null} */
  load() {
    try {
      return JSON.parse(localStorage.getItem(this.storageKey) ?? "null");
    } catch {
      return null;
    }
  }

  /** @returns {void} */
  save() {
    if (this.sending && !this.box.value.startsWith(this.sending.text)) this.sending = undefined;
    this.id = randomId();
    this.store();
  }

  /** @returns {void} */
  store() {
    const draft = { id: this.id, text: this.box.value, sending: this.sending, isCommand: this.isCommand };
    this.isStored = false;
    try {
      if (draft.text || draft.sending) localStorage.setItem(this.storageKey, JSON.stringify(draft));
      else localStorage.removeItem(this.storageKey);
      this.isStored = draft.text !== "";
    } catch {
      // Storage is full or switched off. The text is still in the box.
    }
  }
}

/**
 * A UUID. Browsers offer `crypto.randomUUID` only over HTTPS.
 * @returns {string}
 */
export function randomId() {
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16));
  [digits[12], digits[16]] = ["4", "8"];
  return digits.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
