// What is being written in a session.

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
    box.value ||= saved?.text ?? "";
    box.addEventListener("input", () => this.save());
  }

  /**
   * Takes over what another page has made of it, as Changes does with a quoted line.
   * @returns {void}
   */
  catchUp() {
    const saved = this.load();
    if (saved && saved.text !== this.box.value) this.replace(saved.text);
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

  /** @returns {{id: string, text: string} | null} */
  load() {
    try {
      return JSON.parse(localStorage.getItem(this.storageKey) ?? "null");
    } catch {
      return null;
    }
  }

  /** @returns {void} */
  save() {
    this.id = randomId();
    try {
      if (this.box.value) localStorage.setItem(this.storageKey, JSON.stringify({ id: this.id, text: this.box.value }));
      else localStorage.removeItem(this.storageKey);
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
