// Shows the user's app in a frame. Whatever the app says is only ever text for a message that the user sends.
import { post, requestHTML } from "./api.js";
import { clearCookiesIfTooMany } from "./credentials.js";
import { find, plainText, toast } from "./dom.js";
import { randomId } from "./draft.js";

const REPORT_LIMIT = 4000;

/**
 * @param {HTMLElement} page
 * @returns {Promise<void>}
 */
export async function start(page) {
  const frame = find("iframe", HTMLIFrameElement);
  const opener = find("#preview-open", HTMLElement);
  const port = Number(page.dataset.port);
  const app = { origin: "", path: page.dataset.path ?? "/", report: "" };

  const open = async () => {
    const problem = find("#preview-problem", HTMLElement);
    opener.hidden = true;
    try {
      if ("needsSpare" in page.dataset) {
        localStorage.setItem("spare", await requestHTML("/cookies/spare", { method: "POST" }));
      }
      const preview = await post("/previews", { port, path: app.path });
      app.origin = String(preview.origin);
      // Setting `src` would add a step to the history.
      frame.contentWindow?.location.replace(String(preview.url));
      problem.hidden = true;
      await checkReachable(app.origin);
    } catch (failure) {
      Object.assign(problem, { textContent: plainText(failure), hidden: false });
    }
  };

  const reporter = document.querySelector("#report") && startReporting(page.dataset.session ?? "", {
    facts: () => `Page: http://localhost:${port}${app.path}\n${app.report}`.trim(),
    tell: (request) => frame.contentWindow?.postMessage({ ils: request }, app.origin),
  });
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== app.origin || data?.ils !== "report") return;
    app.path = `/${String(data.path).slice(1, 2000).replace(/[^!-~]/g, "")}`;
    // Nothing may be hidden from the user, and a mention would attach a file.
    app.report = String(data.text).slice(0, REPORT_LIMIT).replace(/[^\P{C}\n]/gu, "").replace(/\n+/g, "\n")
      .replace(/(^|\s)@/g, "$1\\@");
    find("#preview-address", HTMLElement).textContent = `localhost:${port}${app.path}`;
    reporter?.(Number(data.errors) || 0, data.hasPicked === true);
  });
  find("#preview-reload", HTMLElement).addEventListener("click", open);
  setInterval(clearCookiesIfTooMany, 1000);
  opener.addEventListener("click", open);
  // Any page can link here, and must not have a port opened without the user.
  if (document.referrer.startsWith(`${location.origin}/`)) await open();
  else opener.hidden = false;
}

/**
 * A frame does not say that it could not load.
 * @param {string} origin
 * @returns {Promise<void>}
 */
async function checkReachable(origin) {
  await fetch(origin, { mode: "no-cors", credentials: "omit", signal: AbortSignal.timeout(15_000) }).catch(() => {
    throw new Error(`This device cannot reach ${origin}. A firewall, or a forward of ILS’s port alone, is in the way.`);
  });
}

/**
 * @param {string} session
 * @param {{facts: () => string, tell: (request: string) => void}} app
 * @returns {(errors: number, hasPicked: boolean) => void} To call with each report of the app.
 */
function startReporting(session, app) {
  const dialog = find("#report", HTMLDialogElement);
  const [words, facts] = [find("#report-words", HTMLTextAreaElement), find("#report-facts", HTMLTextAreaElement)];
  const [pick, send] = [find("#preview-pick", HTMLElement), find("#report-send", HTMLButtonElement)];
  const label = pick.textContent;
  let [isPicking, messageId] = [false, ""];

  /** @param {boolean} isOn */
  const setPicking = (isOn) => {
    isPicking = isOn;
    pick.setAttribute("aria-pressed", String(isOn));
    app.tell(isOn ? "pick" : "stopPicking");
    pick.textContent = isOn ? pick.dataset.hint ?? "" : label;
  };
  const show = () => {
    setPicking(false);
    [facts.value, messageId] = [app.facts(), randomId()];
    dialog.showModal();
  };

  pick.addEventListener("click", () => setPicking(!isPicking));
  find("#preview-report", HTMLElement).addEventListener("click", show);
  dialog.addEventListener("input", () => messageId = randomId());
  send.addEventListener("click", async () => {
    const prompt = `${words.value.trim()}\n\n${facts.value}`.trim();
    send.disabled = true;
    try {
      await post(`/sessions/${session}/messages`, { prompt, messageId });
      words.value = "";
      app.tell("forget");
      toast("Sent to Claude.");
    } catch (problem) {
      toast(problem);
    }
    send.disabled = false;
    dialog.close();
  });
  return (errors, hasPicked) => {
    const textContent = `${errors} ${errors === 1 ? "error" : "errors"}`;
    Object.assign(find("#preview-errors", HTMLElement), { textContent, hidden: errors === 0 });
    if (isPicking && hasPicked) show();
  };
}
