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
    box.addEventListener("input", () => this.save());
  }

  /**
   * Takes over what another page has made of it: Changes adds a quoted line, and another tab may have sent it.
   * @returns {void}
   */
  catchUp() {
    const saved = this.load();
    if (saved?.text === this.box.value) this.id = saved.id;
    else if (saved || this.isStored) this.replace(saved?.text ?? "");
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
    this.replace([...prompts, this.box.value].filter(Boolean).join("\n\n"));
  }

  /** @returns {{id: string, text: string, sending?: Sending} | null} */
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
    const draft = { id: this.id, text: this.box.value, sending: this.sending };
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
function randomId() {
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16));
  [digits[12], digits[16]] = ["4", "8"];
  return digits.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
