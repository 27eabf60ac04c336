// The messages in the outbox: a chat's own below its timeline, and all of them above the list of sessions.
import { find, plainText, toast } from "./dom.js";
import { changes, sendingId, sendWaiting, update, waiting } from "./outbox.js";

/**
 * @param {string} [session] Without it, those of all sessions.
 * @param {(dropped: Record<string, unknown>) => void} [putBack]
 * @returns {void}
 */
export function showOutbox(session, putBack) {
  const list = find("#outbox", HTMLElement);
  if (session) list.dataset.session = session;

  /**
   * @param {string} id
   * @param {boolean} edits
   */
  const takeBack = async (id, edits) => {
    const message = await update(id, null);
    if (!message) return toast("It has just been sent.");
    if (edits) putBack?.({ droppedPrompts: [message.prompt], droppedAttachments: message.attachments });
    if (message.wasTried) toast(list.dataset.mayHaveArrived);
  };

  /** @param {import("./outbox.js").Waiting} message */
  const row = ({ id, prompt, attachments, problem }) => {
    const text = [...attachments.map((file) => `[${file.name}]`), prompt].join("\n");
    const state = id === sendingId ? "Sending" : problem ? "Not sent" : list.dataset.waiting ?? "";
    const controls = element("small", "", state);
    if (id !== sendingId) {
      if (problem) controls.append(button("Retry", () => update(id, { problem: undefined }).then(sendWaiting)));
      if (putBack) controls.append(button("Edit", () => takeBack(id, true)));
      controls.append(button("Cancel", () => takeBack(id, false)));
    }
    const bubble = Object.assign(element("p", "bubble", text), { dir: "auto" });
    const refusal = problem ? [element("p", "notice error", plainText(problem))] : [];
    return element("div", "prompt pending", element("div", "said", bubble), ...refusal, controls);
  };

  const draw = async () =>
    list.replaceChildren(...(await waiting()).filter((each) => !session || each.session === session).map(row));
  changes.addEventListener("change", draw);
  addEventListener("pageshow", draw);
  draw();
}

/**
 * @param {string} label
 * @param {() => Promise<void>} act
 * @returns {HTMLElement}
 */
function button(label, act) {
  return Object.assign(element("button", "button", label), { onclick: () => act().catch(toast) });
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
