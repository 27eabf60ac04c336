// Sends the decision on an approval card. The card is removed when the server reports it resolved.
import { onMachineOf, post } from "./api.js";
import { onClick, toast } from "./dom.js";

/** @returns {void} */
export function startApprovals() {
  onClick("[data-decision]", async (button) => {
    const card = button.closest("form");
    if (!card) return;
    card.inert = true;
    let isSent = false;
    try {
      const answer = { ...readAnswer(card, button.dataset.decision ?? ""), revision: card.dataset.revision };
      isSent = true;
      await post(`/chat/permission/${encodeURIComponent(card.dataset.request ?? "")}${onMachineOf(card)}`, answer);
      toast("");
    } catch (problem) {
      toast(problem);
      // The card may be about to show another change, which the second tap of a double tap must not approve.
      setTimeout(() => card.inert = false, isSent ? 1000 : 0);
    }
  });
  document.addEventListener("submit", (event) => {
    if (event.target instanceof Element && event.target.matches(".approval")) event.preventDefault();
  });
}

/**
 * @param {HTMLFormElement} card
 * @param {string} decision
 * @returns {object}
 */
function readAnswer(card, decision) {
  if (decision === "deny") return { decision, reason: new FormData(card).get("reason") };
  const questions = [...card.querySelectorAll("fieldset")];
  if (!questions.length) return { decision, mode: card.querySelector("select")?.value };
  return { decision, answers: Object.fromEntries(questions.map((set) => [set.dataset.question, readChoice(set)])) };
}

/**
 * @param {HTMLFieldSetElement} question
 * @returns {string}
 */
function readChoice(question) {
  const inputs = [...question.querySelectorAll("input")];
  const typed = inputs.find((input) => input.type === "text")?.value.trim();
  // Where only one answer is possible, typed words win: a radio button cannot be cleared.
  const ticked = inputs.filter((input) => input.checked && !(typed && input.type === "radio"));
  const choice = [...ticked.map((input) => input.value), typed].filter(Boolean).join(", ");
  if (!choice && !("optional" in question.dataset)) {
    throw new Error(`Choose or type an answer to “${question.querySelector("legend")?.textContent}”.`);
  }
  return choice;
}
