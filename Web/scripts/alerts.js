// The switch that turns on Web Push in this browser, or the reason why push is unavailable.
import { post } from "./api.js";
import { find, plainText } from "./dom.js";
import { current, obstacle, turnOff, turnOn } from "./push.js";

/**
 * @param {HTMLElement} root
 * @returns {Promise<void>}
 */
export async function start(root) {
  const toggle = find("[role=switch]", HTMLButtonElement, root);
  const note = find("[data-obstacle]", HTMLElement, root);
  /** @param {string} text */
  const explain = (text) => Object.assign(note, { textContent: text, hidden: !text });
  if (obstacle()) return void explain(obstacle());

  const subscription = await current().catch(() => null);
  const isOn = root.dataset.alerts === "subscribed" && subscription !== null;
  // Not every browser tells the worker when it has changed a subscription.
  if (isOn) post("/alerts/push", subscription.toJSON(), "PUT").catch(() => {});
  toggle.setAttribute("aria-checked", String(isOn));
  toggle.disabled = false;
  toggle.addEventListener("click", async () => {
    toggle.disabled = true;
    try {
      await (isOn ? turnOff() : turnOn());
      location.reload();
    } catch (problem) {
      explain(obstacle() || plainText(problem));
      toggle.disabled = false;
    }
  });
}
