// The pages for skills, MCP servers, plugins and settings. Their forms are sent from here, so that a failure shows up
// in the form with all that was typed. `Outcome.swift` has the server's side.
import { request } from "./api.js";
import { onClick, toast } from "./dom.js";
import { dropDraft, hasUnsavedChanges, mayLeave, startEditor } from "./editor.js";
import { applyPatches } from "./patch.js";

const RESULTS = '[data-region="results"]';
const SWIPE_PIXELS = 96;

/** Counts the fetches of the list, so that a slow answer cannot replace a newer one. */
let fetches = 0;

/** @returns {void} */
export function startSetup() {
  startEditor();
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
  onClick("[data-shows-pages]", (button) => show({ pages: button.dataset.showsPages ?? "" }));
  document.querySelectorAll("form").forEach((form) => {
    if (form.dataset.searches) searchAsTyped(form);
    if ("atOnce" in form.dataset) form.requestSubmit();
  });
  followChanges();
  deleteOnSwipe();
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
  // No time limit: a clone may take a minute, and the server has limits of its own.
  const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body }).catch(() => null);
  const text = await response?.text().catch(() => "") ?? "";
  if (response?.ok) return await proceed(form, response, text);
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
  else await refresh().catch(toast);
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
  // Our refusals are fragments, and carry our policy. A tunnel's error page must not end up in this one.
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
    return "The server cannot be reached. Try again in a moment.";
  }
}

/**
 * Fetches the page again, and takes over the rows of its list that have changed.
 * @returns {Promise<void>}
 */
async function refresh() {
  const shown = document.querySelector(RESULTS);
  if (!shown) return;
  const turn = ++fetches;
  try {
    const html = await (await request(location.href)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(RESULTS);
    if (turn !== fetches || !fresh) return;
    const hashes = new Map(rowsOf(shown).map((row) => [row.key, row.hash]));
    const rows = rowsOf(fresh);
    const changes = rows.filter((row) => hashes.get(row.key) !== row.hash);
    const order = { head: 0, tail: 0, keys: rows.map((row) => row.key) };
    applyPatches([{ region: "results", order, changes }]);
  } finally {
    if (turn === fetches) shown.removeAttribute("aria-busy");
  }
}

/**
 * @param {Element} region
 * @returns {{key: string, hash: string, keep: number, html: string}[]}
 */
function rowsOf(region) {
  return [...region.children].map((row) => ({
    key: row.getAttribute("data-key") ?? "",
    hash: row.getAttribute("data-hash") ?? "",
    keep: 0,
    html: row.innerHTML,
  }));
}

/**
 * Shows the list for other values in the address, which Back then returns to.
 * @param {Record<string, string>} query
 * @returns {void}
 */
function show(query) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(query)) {
    value ? address.searchParams.set(name, value) : address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
  document.querySelector(RESULTS)?.setAttribute("aria-busy", "true");
  refresh().catch(toast);
}

/**
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function searchAsTyped(form) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;
  const search = () => {
    clearTimeout(pause);
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    show({ ...Object.fromEntries(fields), pages: "" });
  };
  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(search, Number(form.dataset.searches));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
}

/**
 * The live connection changes the page's foot whenever the set-up changes, whoever changed it.
 * @returns {void}
 */
function followChanges() {
  // The shell's banner says so if the server is away.
  const catchUp = () => refresh().catch(() => {});
  const foot = document.querySelector('[data-region="setup-activity"]');
  if (foot) {
    new MutationObserver(catchUp).observe(foot, { childList: true, subtree: true, attributeFilter: ["data-mark"] });
  }
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  // Back can bring a page whose form was sent, just as it was left.
  addEventListener(
    "pageshow",
    (event) => event.persisted && document.querySelector("[aria-busy]") && location.reload(),
  );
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
    if (!start || start.clientX - end.clientX < SWIPE_PIXELS || Math.abs(start.clientY - end.clientY) > 32) return;
    const form = target instanceof Element ? target.closest(".item")?.querySelector("form[data-confirm]") : null;
    if (form instanceof HTMLFormElement && (visualViewport?.scale ?? 1) < 1.01) form.requestSubmit();
  });
}
