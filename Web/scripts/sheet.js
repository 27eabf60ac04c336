// The page's sheet: a message's actions, including those that go back in the conversation, and undoing files.

import { post, requestHTML } from "./api.js";
import { find, onClick, toast } from "./dom.js";

const UNDO_PATIENCE_MS = 330_000;

/** @returns {void} */
export function startSheet() {
  const sheet = find("#sheet", HTMLDialogElement);
  onClick("[data-sheet]", (button) =>
    run(button, async () => {
      sheet.innerHTML = await requestHTML(button.dataset.sheet ?? "");
      button.inert = false;
      if (!sheet.open) sheet.showModal();
    }));
  sheet.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.undoes) return;
    event.preventDefault();
    const boxes = [...form.querySelectorAll("input")];
    // With the ticks as they came, the server looks again at which files have changed since.
    const isChosen = boxes.some((box) => box.checked !== box.defaultChecked);
    const paths = isChosen ? boxes.filter((box) => box.checked).map((box) => box.value) : undefined;
    run(form, async () => {
      const options = {
        method: "POST",
        body: JSON.stringify({ paths }),
        signal: AbortSignal.timeout(UNDO_PATIENCE_MS),
      };
      sheet.innerHTML = await requestHTML(form.dataset.undoes ?? "", options);
      document.dispatchEvent(new Event("undone"));
    });
  });
}

/**
 * @param {(dropped: Record<string, unknown>) => void} putBack
 * @param {string} session
 * @param {() => void} goToEnd
 * @returns {void}
 */
export function startGoingBack(putBack, session, goToEnd) {
  onClick("[data-goes-back]", (button) => {
    const { goesBack, message, asks } = button.dataset;
    if (asks && !confirm(asks)) return;
    run(button, async () => {
      const dropped = await post(`/sessions/${session}/${goesBack}`, { messageId: message });
      find("#sheet", HTMLDialogElement).close();
      putBack(dropped);
      goToEnd();
    });
  });
}

/**
 * @param {HTMLElement} control
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
async function run(control, work) {
  control.inert = true;
  await work().catch((problem) => {
    find("#sheet", HTMLDialogElement).close();
    toast(problem);
  });
  control.inert = false;
}
