// The side question, and compacting the conversation.
import { post, requestHTML } from "./api.js";
import { find, onClick, plainText, toast } from "./dom.js";

const ANSWER_PATIENCE_MS = 90_000;

/**
 * @param {string} session
 * @returns {void}
 */
export function startContext(session) {
  onClick("[data-compacts]", (button) => {
    button.closest("dialog")?.close();
    post(`/sessions/${session}/messages`, { prompt: "/compact" }).catch(toast);
  });
  const form = find("#aside form", HTMLFormElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [answer, ask] = [find(".markdown", HTMLElement, form), find(".primary", HTMLButtonElement, form)];
    const body = find("textarea", HTMLTextAreaElement, form).value;
    [answer.textContent, ask.disabled] = ["Thinking…", true];
    try {
      const signal = AbortSignal.timeout(ANSWER_PATIENCE_MS);
      answer.innerHTML = await requestHTML(`/sessions/${session}/aside`, { method: "POST", body, signal });
    } catch (problem) {
      answer.textContent = plainText(problem);
    }
    ask.disabled = false;
  });
}
