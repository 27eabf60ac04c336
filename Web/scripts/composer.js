// The box that messages are written in. Text leaves it only once the server has stored it.
import { post } from "./api.js";
import { Attachments } from "./attachments.js";
import { find, onClick, toast } from "./dom.js";
import { Draft } from "./draft.js";
import { startSheet } from "./sheet.js";
import { startSuggestions } from "./suggestions.js";

/** Claude Code is kept for minutes, so it need not be asked for at every key. */
const PREPARE_INTERVAL_MS = 60_000;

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
  const attachments = new Attachments(form, `attached:${session}`, () => draft.replace(box.value));
  let isSending = false;

  const refresh = () => {
    button.disabled = isSending || attachments.isLoading || !(box.value.trim() || attachments.files.length);
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  };

  const send = async () => {
    if (button.disabled) return;
    const [prompt, files] = [box.value, attachments.files];
    isSending = true;
    refresh();
    try {
      await post(`/sessions/${session}/messages`, { prompt, messageId: draft.id, attachments: files });
      attachments.remove(files);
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
  // On Back, the browser fills the box as it was left.
  addEventListener("pageshow", () => setTimeout(() => draft.catchUp()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  // First, so that Enter picks a suggestion before it would send.
  startSuggestions(draft, session);
  sendOnEnter(box, send);
  startSheet(draft, session, goToEnd);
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
  // The server has the message, attachments and all, and goes by its id.
  const prompt = button.closest(".prompt")?.querySelector(".bubble")?.textContent || "(attachments)";
  await post(`/sessions/${session}/messages`, { prompt, messageId: button.dataset.resends });
}
