// The sheet of a message's actions, including those that go back in the conversation.
import { post, requestHTML } from "./api.js";
import { find, onClick, toast } from "./dom.js";

/**
 * @param {(dropped: Record<string, unknown>) => void} putBack
 * @param {string} session
 * @param {() => void} goToEnd
 * @returns {void}
 */
export function startSheet(putBack, session, goToEnd) {
  const sheet = find("#sheet", HTMLDialogElement);

  /**
   * @param {HTMLElement} button
   * @param {() => Promise<void>} work
   */
  const run = async (button, work) => {
    button.inert = true;
    await work().catch((problem) => {
      sheet.close();
      toast(problem);
    });
    button.inert = false;
  };

  onClick("[data-sheet]", (button) =>
    run(button, async () => {
      sheet.innerHTML = await requestHTML(button.dataset.sheet ?? "");
      button.inert = false;
      if (!sheet.open) sheet.showModal();
    }));

  onClick("[data-goes-back]", (button) => {
    const { goesBack, message, asks, done } = button.dataset;
    if (asks && !confirm(asks)) return;
    run(button, async () => {
      const dropped = await post(`/sessions/${session}/${goesBack}`, { messageId: message });
      sheet.close();
      putBack(dropped);
      if (done) toast(done);
      else goToEnd();
    });
  });
}
