// Page navigation. Adds pull-to-refresh and a loading bar, which an installed web app lacks. Also prevents double
// submission of forms, and keeps links and forms from leading to the browser's error page.
import { request, UNREACHABLE } from "./api.js";
import { registerWorker, signForm } from "./credentials.js";
import { find, isOffline, toast } from "./dom.js";

const PULL_PX = 90;
const PROBE_MS = 4000;
/** No event fires when the user stops a page load, so a busy form is unlocked after this timeout. */
const BUSY_MS = 60_000;

/**
 * The forms that the browser is sending, each with the timer that frees it.
 * @type {Map<HTMLFormElement, ReturnType<typeof setTimeout>>}
 */
const sending = new Map();

/**
 * @param {HTMLElement} main
 * @returns {void}
 */
export function startNavigation(main) {
  // The service worker provides the offline page. Browsers allow one only on HTTPS and localhost.
  registerWorker().catch(() => {});
  document.addEventListener("click", (event) => followedLink(event) && showLoadingUnless(event));
  document.addEventListener("submit", showLoadingUnless);
  addEventListener("pageshow", () => main.classList.remove("loading"));
  const scroller = main.querySelector(".scroller:not(#conversation)");
  // No pull-to-refresh where a reload would lose typed text.
  if (scroller instanceof HTMLElement && !scroller.querySelector("form[data-page], form textarea:not(#review *)")) {
    followPull(scroller, main);
  }

  /** @param {Event} event */
  function showLoadingUnless(event) {
    setTimeout(() => main.classList.toggle("loading", !event.defaultPrevented));
  }
}

/** @returns {void} */
export function guardLeaving() {
  addEventListener("submit", guardForm);
  addEventListener("click", guardLink);
  addEventListener("pageshow", (event) => event.persisted && [...sending.keys()].forEach(free));
}

/**
 * @param {SubmitEvent} event
 * @returns {void}
 */
function guardForm(event) {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (sending.has(form)) return event.preventDefault();
  // A form that submits on every change is never locked, so that its last change is always sent.
  if (form.matches("[method=post]:not([data-submits-on-change])")) {
    form.setAttribute("aria-busy", "true");
    sending.set(form, setTimeout(free, BUSY_MS, form));
  }
  if (!isOffline()) return signForm(form);
  event.preventDefault();
  isReachable().then((answers) => answers ? send(form, event.submitter) : free(form));
}

/**
 * Submits without another `submit` event, which would repeat the form's confirmation.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {void}
 */
function send(form, button) {
  const { name = "", value = "" } = button instanceof HTMLButtonElement ? button : {};
  const choice = Object.assign(document.createElement("input"), { type: "hidden", name, value });
  form.append(choice);
  signForm(form);
  form.submit();
  choice.remove();
}

/**
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function free(form) {
  clearTimeout(sending.get(form));
  sending.delete(form);
  form.removeAttribute("aria-busy");
}

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function guardLink(event) {
  const link = followedLink(event);
  if (!link || event.defaultPrevented || !isOffline() || navigator.serviceWorker?.controller) return;
  if (link.origin !== location.origin || link.getAttribute("href")?.startsWith("#")) return;
  event.preventDefault();
  isReachable().then((answers) => answers && location.assign(link.href));
}

/**
 * @param {MouseEvent} event
 * @returns {HTMLAnchorElement | null} The link, if the click has it take this page's place.
 */
function followedLink({ target, ctrlKey, metaKey, shiftKey }) {
  const link = target instanceof Element ? target.closest("a[href]:not([target], [download])") : null;
  return link instanceof HTMLAnchorElement && !ctrlKey && !metaKey && !shiftKey ? link : null;
}

/**
 * Checks with a new request, since the live connection may not retry for seconds. A failure shows a toast.
 * @returns {Promise<boolean>}
 */
async function isReachable() {
  const answers = await request("/health", { signal: AbortSignal.timeout(PROBE_MS) }).then(() => true, () => false);
  if (answers) return true;
  // An open drawer would cover the toast.
  if (document.body.classList.contains("drawer-open")) find("[data-closes-drawer]", HTMLElement).click();
  toast(new Error(UNREACHABLE));
  return false;
}

/**
 * @param {HTMLElement} scroller
 * @param {HTMLElement} main
 * @returns {void}
 */
function followPull(scroller, main) {
  let [start, distance] = [Infinity, 0];
  /** @param {number} pixels */
  const show = (pixels) => {
    distance = Math.max(0, pixels);
    scroller.style.setProperty("--pull", String(Math.min(1, distance / PULL_PX)));
  };
  scroller.classList.add("pullable");
  scroller.addEventListener(
    "touchstart",
    ({ touches }) => start = scroller.scrollTop <= 0 ? touches[0].clientY : Infinity,
    { passive: true },
  );
  scroller.addEventListener("touchmove", ({ touches }) => show(touches[0].clientY - start), { passive: true });
  scroller.addEventListener("touchcancel", () => show(0));
  scroller.addEventListener("touchend", () => {
    // Offline, a reload would replace the list with the browser's error page.
    const isWanted = distance >= PULL_PX && !isOffline();
    show(0);
    if (!isWanted) return;
    main.classList.add("loading");
    location.reload();
  });
}
