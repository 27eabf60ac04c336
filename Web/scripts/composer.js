// The box that messages are written in. Text leaves it only once the server has stored it.
import { post } from "./api.js";
import { find, onClick, toast } from "./dom.js";

/** Claude Code is kept for minutes, so it need not be asked for at every key. */
const PREPARE_INTERVAL_MS = 60_000;

/**
 * The text in the box, kept across reloads. Its id stays while the text does, so that sending it again after an
 * unclear failure cannot run it twice.
 */
class Draft {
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
 * @param {HTMLElement} form
 * @param {() => void} goToEnd
 * @returns {void}
 */
export function startComposer(form, goToEnd) {
  const session = form.dataset.session ?? "";
  const box = find("textarea", HTMLTextAreaElement, form);
  const button = find("#send", HTMLButtonElement);
  const draft = new Draft(box, `draft:${session}`);
  let isSending = false;

  const refresh = () => {
    button.disabled = isSending || !box.value.trim();
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  };

  const send = async () => {
    if (button.disabled) return;
    const prompt = box.value;
    isSending = true;
    refresh();
    try {
      await post(`/sessions/${session}/messages`, { prompt, messageId: draft.id });
      if (box.value.startsWith(prompt)) draft.replace(box.value.slice(prompt.length));
      toast("");
      goToEnd();
    } catch (problem) {
      toast(problem);
    }
    isSending = false;
    refresh();
  };

  refresh();
  box.addEventListener("input", refresh);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  sendOnEnter(box, send);
  prepareWhileTyping(box, session);
  onClick("[data-stops]", (stop) => {
    takeBack(draft, () => post(`/chat/cancel/${session}`, { everything: stop.dataset.stops === "everything" }));
  });
  onClick("[data-takes-back]", () => takeBack(draft, () => post(`/sessions/${session}/unsent`, {}, "DELETE")));
  onClick("[data-resends]", (retry) => resend(session, retry).catch(toast));
}

/**
 * Only with a real keyboard: on a phone, Enter is the one way to break a line.
 * @param {HTMLTextAreaElement} box
 * @param {() => void} send
 * @returns {void}
 */
function sendOnEnter(box, send) {
  if (matchMedia("(pointer: coarse)").matches) return;
  box.focus();
  box.addEventListener("keydown", (event) => {
    // Safari ends an input method's composition before the Enter that confirms it. Only the key code tells.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    send();
  });
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {string} session
 * @returns {void}
 */
function prepareWhileTyping(box, session) {
  let last = 0;
  box.addEventListener("input", () => {
    if (!box.value || Date.now() - last < PREPARE_INTERVAL_MS) return;
    last = Date.now();
    // If this fails, sending will say why.
    post(`/sessions/${session}/prepare`).catch(() => {});
  });
}

/**
 * Makes a call that drops waiting messages, and puts their text back into the box.
 * @param {Draft} draft
 * @param {() => Promise<Record<string, unknown>>} drop
 * @returns {Promise<void>}
 */
async function takeBack(draft, drop) {
  const shown = [...document.querySelectorAll(".pending .bubble")].map((bubble) => bubble.textContent ?? "");
  const { droppedPrompts } = await drop().catch((problem) => {
    toast(problem);
    // If the answer is lost, the server may still have dropped them. Their text twice is better than not at all.
    return { droppedPrompts: shown };
  });
  if (Array.isArray(droppedPrompts)) draft.putInFront(droppedPrompts);
}

/**
 * @param {string} session
 * @param {HTMLElement} button
 * @returns {Promise<void>}
 */
async function resend(session, button) {
  const prompt = button.closest(".prompt")?.querySelector(".bubble")?.textContent;
  await post(`/sessions/${session}/messages`, { prompt, messageId: button.dataset.resends });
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
