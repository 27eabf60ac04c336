// The message composer. Its text is cleared only after the server or the outbox has stored the message.
import { ConnectionError, onMachineOf, post, request, UNREACHABLE } from "./api.js";
import { Attachments } from "./attachments.js";
import { find, isOffline, onClick, toast } from "./dom.js";
import { Draft } from "./draft.js";
import { showOutbox } from "./outbox-view.js";
import * as outbox from "./outbox.js";
import { takeScheduledDraft } from "./schedule.js";
import { startGoingBack } from "./sheet.js";
import { startSuggestions } from "./suggestions.js";
import { sleep } from "./timing.js";

/** A prepared Claude Code process stays alive for minutes, so it need not be requested on every keystroke. */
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
  let sendsOnceTrusted = false;
  let takeBackCount = 0;

  const refresh = () => {
    button.disabled = isSending || attachments.isLoading || !(box.value.trim() || attachments.files.length);
    form.classList.toggle("runs-command", draft.isCommand);
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  };

  /** @param {boolean} [isTrusted] Whether the folder has just been trusted, while its question is still on the page. */
  const send = async (isTrusted = false) => {
    if (button.disabled) return;
    const [prompt, files] = [box.value, attachments.files];
    const trustButton = document.querySelector("[data-trusts]");
    if (trustButton instanceof HTMLElement && !isTrusted) {
      sendsOnceTrusted = true;
      trustButton.textContent = trustButton.dataset.sends ?? "";
      return trustButton.focus();
    }
    isSending = true;
    refresh();
    try {
      const wasTried = draft.sending?.id === draft.id;
      draft.markSending();
      if (!draft.isCommand) {
        await deliver({ id: draft.id, session, prompt, attachments: files, writtenAt: Date.now(), wasTried });
      } else if (files.length) {
        throw new Error(form.dataset.noFiles);
      } else {
        // A command never waits in the outbox, since it would run at a time that nobody chose.
        await post(`/sessions/${session}/shell`, { command: prompt.slice(1), taskId: draft.id });
      }
      attachments.remove(files);
      draft.removeSent(prompt);
      toast("");
      goToEnd();
    } catch (problem) {
      toast(problem);
    }
    isSending = false;
    refresh();
  };

  /** Clears an unacknowledged message from the composer if the server did receive it. */
  const settleLastSend = async () => {
    const { sending } = draft;
    if (!sending || isSending) return;
    const address = `/api/v1/sessions/${session}/receipt?messageId=${sending.id}`;
    if (!await request(address).catch(() => null) || draft.sending !== sending) return;
    if (draft.id === sending.id) attachments.remove(attachments.files);
    draft.removeSent(sending.text);
  };

  /** @param {Record<string, unknown>} dropped */
  const putBack = ({ droppedPrompts, droppedAttachments }) => {
    if (Array.isArray(droppedPrompts)) draft.putInFront(droppedPrompts);
    if (Array.isArray(droppedAttachments)) attachments.set([...droppedAttachments, ...attachments.files]);
  };

  /**
   * Makes a call that drops waiting messages. Their text goes into the box first, in case the answer never comes.
   * @param {() => Promise<Record<string, unknown>>} drop
   * @param {ParentNode} [scope] Holds the messages.
   */
  const takeBack = async (drop, scope = find("[data-region=timeline]", HTMLElement)) => {
    const shown = [...scope.querySelectorAll(".pending .bubble")].map((bubble) => bubble.textContent ?? "");
    const firstId = scope.querySelector(".pending .bubble")?.closest(".pending")?.getAttribute("data-id");
    // The text that is being sent must stay at the start of the box, where its receipt finds it.
    const early = isSending ? [] : shown;
    const isRepeated = draft.removeFromFront(early);
    draft.putInFront(early);
    const number = ++takeBackCount;
    // A later tap can reach the server first, and the box then holds the only copy.
    const undo = () => number === takeBackCount && draft.removeFromFront(early);
    const dropped = await drop().catch((problem) => {
      // A refusal means that nothing was dropped, unless an earlier tap has done that.
      if (!(problem instanceof ConnectionError) && !isRepeated) undo();
      if (problem instanceof ConnectionError && firstId) {
        isStillThere(session, firstId).then((isThere) => isThere && undo());
      }
      toast(problem);
    });
    if (!dropped) return;
    // An answer with nothing may be that of a second tap, so the text then stays.
    if (Array.isArray(dropped.droppedPrompts) && dropped.droppedPrompts.length) draft.removeFromFront(early);
    putBack(dropped);
  };

  refresh();
  draft.followOtherTabs();
  showOutbox(session, putBack);
  box.addEventListener("input", refresh);
  takeScheduledDraft((text) => draft.removeFromFront([text]));
  settleLastSend();
  // On Back, the browser shows the page as it was left.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    draft.catchUp();
    settleLastSend();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  // First, so that Enter picks a suggestion before it would send.
  startSuggestions(draft, session);
  sendOnEnter(box, send);
  startGoingBack(putBack, session, goToEnd);
  prepareWhileTyping(box, session);
  offerToDeny(draft);
  onClick("[data-stops]", () => takeBack(() => post(`/chat/cancel/${session}`)));
  onClick("[data-trusts]", (trust) => {
    const goOn = async () => {
      await (sendsOnceTrusted && !button.disabled ? send(true) : post(`/sessions/${session}/prepare`));
    };
    post("/trusted-folders", { path: trust.dataset.trusts }).then(goOn).catch(toast);
  });
  onClick("[data-takes-back]", () => takeBack(() => post(`/sessions/${session}/unsent`, {}, "DELETE")));
  onClick("[data-resends]", (retry) => resend(session, retry).catch(toast));
  onClick("[data-unqueues]", (control) => {
    const drop = () => post(`/sessions/${session}/unqueue`, { messageId: control.dataset.unqueues });
    if ("edits" in control.dataset) takeBack(drop, control.closest(".prompt") ?? undefined);
    else drop().catch(toast);
  });
  onClick("[data-continues]", (control) => {
    const afterLimit = JSON.parse(control.dataset.continues ?? "null");
    post(`/sessions/${session}/continue`, { afterLimit }).then(goToEnd, toast);
  });
}

/**
 * While a card waits, what is typed can be its answer in place of a message that would wait behind it.
 * @param {Draft} draft
 * @returns {void}
 */
function offerToDeny(draft) {
  const button = find("#deny-and-say", HTMLButtonElement);
  const timeline = find("[data-region=timeline]", HTMLElement);
  const card = () =>
    draft.box.value.trim() && !draft.isCommand
      ? timeline.querySelector(".approval [name=reason]")?.closest("form")
      : null;
  const refresh = () => button.hidden = !card();
  draft.box.addEventListener("input", refresh);
  new MutationObserver(refresh).observe(timeline, { childList: true });
  refresh();
  button.addEventListener("click", () => {
    const [reason, request] = [draft.box.value, encodeURIComponent(card()?.dataset.request ?? "")];
    post(`/chat/permission/${request}${onMachineOf(timeline)}`, { decision: "deny", reason }).then(
      () => draft.removeSent(reason),
      toast,
    );
  });
}

/**
 * Whether a message survived a call that got no answer. It waits for the server to come back.
 * @param {string} session
 * @param {string} id
 * @returns {Promise<boolean>}
 */
async function isStillThere(session, id) {
  while (true) {
    await sleep(1000);
    try {
      const response = await request(`/api/v1/sessions/${session}/messages?around=${id}&limit=1`);
      return (await response.json()).data.items[0]?.id === id;
    } catch (problem) {
      if (!(problem instanceof ConnectionError)) return false;
    }
  }
}

/**
 * Sends a message, or leaves it to the outbox if there is no connection or earlier ones wait there.
 * @param {outbox.Waiting} message
 * @returns {Promise<void>}
 */
async function deliver(message) {
  const { id, session, prompt, attachments } = message;
  const mustWait = isOffline() || (await outbox.waiting()).some((other) => other.session === session && !other.problem);
  try {
    if (!mustWait) return void await post(`/sessions/${session}/messages`, { prompt, messageId: id, attachments });
  } catch (problem) {
    if (!(problem instanceof ConnectionError)) throw problem;
  }
  await outbox.add({ ...message, wasTried: message.wasTried || !mustWait }).catch(() => {
    throw new Error(UNREACHABLE);
  });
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
    // Safari ends an IME composition before the Enter that confirms it. Only the key code identifies that Enter.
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
    // Errors are ignored, since sending reports them.
    post(`/sessions/${session}/prepare`).catch(() => {});
  });
}

/**
 * @param {string} session
 * @param {HTMLElement} button
 * @returns {Promise<void>}
 */
async function resend(session, button) {
  // The server finds the stored message and its attachments by id.
  const prompt = button.closest(".prompt")?.querySelector(".bubble")?.textContent || "(attachments)";
  await post(`/sessions/${session}/messages`, { prompt, messageId: button.dataset.resends });
}
