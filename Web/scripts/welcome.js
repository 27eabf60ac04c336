// Leads a newly paired browser to a test alert that it has shown.
import { post, requestHTML } from "./api.js";
import { find, plainText } from "./dom.js";
import { isInAppleTab, offerHomeScreen } from "./home-screen.js";
import { obstacle, turnOn } from "./push.js";

const PATIENCE_MS = 20_000;
/** Well within the ten minutes for which a pairing code works. */
const CODE_RENEWAL_MS = 240_000;

/**
 * @param {HTMLElement} root
 * @returns {void}
 */
export function start(root) {
  const note = find("[role=status]", HTMLElement, root);
  /** @type {(text: string, tone?: string) => void} */
  const say = (text, tone = "warning") => {
    Object.assign(note, { textContent: text, hidden: !text, className: `banner ${tone}` });
  };
  if (isSecureContext && isInAppleTab()) return keepCodeFresh(say);
  if (obstacle()) return say(obstacle());

  // The worker says so once it has shown the alert and told the server.
  new BroadcastChannel("alerts").onmessage = () => location.reload();
  const button = find("#turn-on", HTMLButtonElement, root);
  /** @param {string} text */
  const fail = (text) => {
    say(text);
    Object.assign(button, { disabled: false, textContent: "Try again" });
  };
  button.hidden = false;
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      await turnOn();
      say("Waiting for the test alert…", "neutral");
      const problem = await sendTest();
      setTimeout(fail, PATIENCE_MS, problem ?? "The test alert has not arrived. Check that this device is online.");
      if (problem) say(problem);
    } catch (problem) {
      fail(obstacle() || plainText(problem));
    }
  });
}

/** @returns {Promise<string | undefined>} A service's refusal, which may concern another device. */
async function sendTest() {
  const outcomes = /** @type {{channel: string, problem?: string}[]} */ ((await post("/alerts/test")).items);
  const refused = outcomes.find(({ problem }) => problem);
  return refused && `${refused.channel}: ${refused.problem}`;
}

/**
 * @param {(text: string) => void} say
 * @returns {void}
 */
function keepCodeFresh(say) {
  const renew = () => {
    if (document.hidden) return;
    requestHTML("/welcome/code", { method: "POST" }).then(offerHomeScreen, (problem) => say(plainText(problem)));
  };
  setInterval(renew, CODE_RENEWAL_MS);
  document.addEventListener("visibilitychange", renew);
  renew();
}
