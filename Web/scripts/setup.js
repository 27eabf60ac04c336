// The pages for skills, MCP servers, plugins and settings. Their forms are sent from here, so that a failure shows up
// in the form with all that was typed. `Outcome.swift` has the server's side.
import { UNREACHABLE } from "./api.js";
import { call } from "./credentials.js";
import { onClick, toast } from "./dom.js";
import { dropDraft, hasUnsavedChanges, mayLeave, startGuard, withStorage } from "./guard.js";
import { refreshResults, startResults } from "./results.js";
import { startSettingsEditor } from "./settings-editor.js";

const SWIPE_PX = 96;
/** A finger that moves further up or down than this is scrolling. */
const SWIPE_DRIFT_PX = 32;

/** @returns {void} */
export function startSetup() {
  startGuard();
  startSettingsEditor();
  startResults();
  // On the window, so that it comes after a `data-confirm` question.
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement) || !("acts" in form.dataset)) return;
    event.preventDefault();
    if (form.getAttribute("aria-busy") !== "true") act(form, event.submitter);
  });
  document.addEventListener("change", ({ target }) => {
    const form = target instanceof Element ? target.closest("form[data-navigates]") : null;
    if (form instanceof HTMLFormElement) mayLeave() ? form.submit() : form.reset();
  });
  document.querySelectorAll("form").forEach((form) => "atOnce" in form.dataset && form.requestSubmit());
  // Back can bring a page whose form was sent, just as it was left.
  addEventListener(
    "pageshow",
    (event) => event.persisted && document.querySelector("[aria-busy]") && location.reload(),
  );
  deleteOnSwipe();
  dismissUndoBar();
}

/**
 * The undo bar survives the reload or redirect after a change, but is dismissed when a link is followed.
 * @returns {void}
 */
function dismissUndoBar() {
  const bar = () => document.querySelector("[data-dismisses]")?.closest("[data-key]");
  withStorage((storage) =>
    bar()?.toggleAttribute("hidden", storage.getItem("dismissed") === bar()?.getAttribute("data-key"))
  );
  onClick("[data-dismisses], a[href]", (control) => {
    const key = bar()?.getAttribute("data-key");
    if (key) withStorage((storage) => storage.setItem("dismissed", key));
    if ("dismisses" in control.dataset) bar()?.setAttribute("hidden", "");
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {Promise<void>}
 */
async function act(form, button) {
  const body = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  document.querySelector(".problem")?.remove();
  setBusy(form, true);
  flip(button);
  const leavingRow = "removes" in form.dataset ? form.closest(".item") : null;
  leavingRow?.setAttribute("hidden", "");
  // No time limit: a clone may take a minute, and the server has limits of its own.
  const response = await call(form.getAttribute("action") ?? "", { method: "POST", body }).catch(() => null);
  const text = await response?.text().catch(() => "") ?? "";
  if (response?.ok) await proceed(form, response, text);
  // By now a row that was removed has left the page.
  leavingRow?.removeAttribute("hidden");
  if (response?.ok) return;
  setBusy(form, false);
  flip(button);
  showProblem(form, response, text);
}

/**
 * @param {HTMLFormElement} form
 * @param {Response} response
 * @param {string} html
 * @returns {Promise<void>}
 */
async function proceed(form, response, html) {
  const address = response.headers.get("Location");
  if ("guards" in form.dataset) dropDraft();
  if (address) return location.assign(address);
  // An undo may have changed the file in an editor.
  const hasStaleEditor = document.querySelector("[name=revision]") && !hasUnsavedChanges();
  if (response.status === 205 || hasStaleEditor) return location.reload();
  if (html) form.outerHTML = html;
  else await refreshResults().catch(toast);
  setBusy(form, false);
}

/**
 * What is typed into an editor while it saves would be lost with the page.
 * @param {HTMLFormElement} form
 * @param {boolean} isBusy
 * @returns {void}
 */
function setBusy(form, isBusy) {
  isBusy ? form.setAttribute("aria-busy", "true") : form.removeAttribute("aria-busy");
  form.inert = isBusy && "guards" in form.dataset;
}

/**
 * A switch moves at once, and back if the server refuses.
 * @param {HTMLElement | null} button
 * @returns {void}
 */
function flip(button) {
  const wasOn = button?.getAttribute("aria-checked");
  if (!button || !wasOn) return;
  button.setAttribute("aria-checked", String(wasOn !== "true"));
  button.setAttribute("value", wasOn);
}

/**
 * @param {HTMLFormElement} form
 * @param {Response | null} response
 * @param {string} text
 * @returns {void}
 */
function showProblem(form, response, text) {
  const problem = Object.assign(document.createElement("div"), { className: "problem" });
  // Only an error fragment from ILS, recognised by its CSP header, is inserted; never a tunnel's error page.
  if (response?.headers.has("Content-Security-Policy") && text.startsWith("<div")) {
    problem.innerHTML = text;
  } else {
    problem.innerHTML = '<p class="banner error" role="alert"></p>';
    problem.children[0].textContent = reasonIn(text);
  }
  const holder = form.querySelector("[data-problem-slot]") ?? form.closest(".item");
  if (holder) holder.append(problem);
  else (form.closest(".banner, .button-row") ?? form).after(problem);
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} text
 * @returns {string}
 */
function reasonIn(text) {
  try {
    return JSON.parse(text).reason.replaceAll("`", "");
  } catch {
    return UNREACHABLE;
  }
}

/**
 * Swiping a row to the left does what its menu's Delete does, question included.
 * @returns {void}
 */
function deleteOnSwipe() {
  /** @type {Touch | undefined} */
  let start;
  document.addEventListener("touchstart", (event) => start = event.touches[0], { passive: true });
  document.addEventListener("touchend", ({ changedTouches: [end], target }) => {
    if (!start || start.clientX - end.clientX < SWIPE_PX || Math.abs(start.clientY - end.clientY) > SWIPE_DRIFT_PX) {
      return;
    }
    const form = target instanceof Element ? target.closest(".item")?.querySelector("form[data-confirm]") : null;
    if (form instanceof HTMLFormElement && (visualViewport?.scale ?? 1) < 1.01) form.requestSubmit();
  });
}
