// The chat page: scrolling, and the parts that it is made of.
import { post } from "./api.js";
import { startComposer } from "./composer.js";
import { startContext } from "./context.js";
import { find, onClick } from "./dom.js";

/** Within this distance of the end, the reader counts as being there. */
const NEAR_END_PX = 48;
const PANE_FROM_PX = 1100;
const CARDS = ".tool, .thinking, .folded";

/**
 * @param {HTMLElement} composer
 * @returns {void}
 */
export function startChat(composer) {
  startComposer(composer, followEnd(find("#conversation", HTMLElement)));
  onClick("[data-expands-all]", expandAll);
  startReviewLinks(composer.dataset.session ?? "");
  startContext(composer.dataset.session ?? "");
}

/**
 * On a wide screen the changes open beside the chat. A review counts as seen once the user is back in the chat, so that
 * it stays the same while they switch between its tabs.
 * @param {string} session
 * @returns {void}
 */
function startReviewLinks(session) {
  const markSeen = () => {
    const seenMark = localStorage.getItem(`seen:${session}`);
    localStorage.removeItem(`seen:${session}`);
    if (seenMark) post(`/sessions/${session}/changes/seen`, { seenMark }, "PUT").catch(() => {});
  };
  addEventListener("pageshow", markSeen);
  document.addEventListener("reviewed", markSeen);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a[data-reviews]") : null;
    if (!(link instanceof HTMLAnchorElement) || innerWidth < PANE_FROM_PX || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const closer = link.closest(".bar") && document.querySelector("[data-closes-pane]");
    if (closer instanceof HTMLElement) return closer.click();
    import("./review.js").then(({ openPane }) => openPane(link.href), () => location.assign(link.href));
  });
}

/**
 * Keeps the end in view as it grows, but only while the reader is there.
 * @param {HTMLElement} scroller
 * @returns {() => void} Goes to the end.
 */
function followEnd(scroller) {
  const jump = find("#jump", HTMLElement);
  const isInPast = scroller.querySelector(".later") !== null;
  let isFollowing = !keepPlace(scroller) && !isInPast;
  jump.hidden = isFollowing;
  let [lastTop, lastHeight] = [0, 0];

  const goToEnd = () => {
    if (isInPast) return location.assign(location.pathname);
    isFollowing = true;
    jump.hidden = true;
    scroller.scrollTop = scroller.scrollHeight;
    // The scroll event comes a frame later, when the end may have moved on.
    lastTop = scroller.scrollTop;
  };

  const notePlace = () => {
    const isNearEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
    // Growing or shrinking content also moves the scroll position, and neither means that the user scrolled away.
    const hasScrolledUp = scroller.scrollTop < lastTop && scroller.scrollHeight >= lastHeight;
    isFollowing = !isInPast && (isNearEnd || (isFollowing && !hasScrolledUp));
    [lastTop, lastHeight] = [scroller.scrollTop, scroller.scrollHeight];
    jump.hidden = isFollowing;
  };

  scroller.addEventListener("scroll", notePlace);
  // An expanded card grows downwards. Auto-scrolling would move its start off the screen.
  onClick("#conversation summary", () => {
    isFollowing = false;
    requestAnimationFrame(notePlace);
  });
  const [opened, cards] = [new WeakSet(), scroller.getElementsByTagName("form")];
  const isWaiting = () => cards.length > 0;
  const growth = new ResizeObserver(() => {
    if (!isFollowing) return;
    // A card that does not fit is read from its start.
    const card = isWaiting() ? scroller.querySelector(".approval") : null;
    if (!card || card.clientHeight < scroller.clientHeight || opened.has(card)) return goToEnd();
    opened.add(card);
    [isFollowing, jump.hidden] = [false, false];
    card.scrollIntoView({ block: "start" });
  });
  for (const element of [scroller, ...scroller.children]) growth.observe(element);
  jump.addEventListener("click", goToEnd);
  return goToEnd;
}

/**
 * "Show earlier" and "Show later" load the page anew. The link carries the row beside it, which then stays in view.
 * @param {HTMLElement} scroller
 * @returns {boolean} Whether this page was reached that way, or from a search.
 */
function keepPlace(scroller) {
  const rows = () => [...scroller.querySelectorAll("[data-key]")];
  onClick(".earlier", (link) => Object.assign(link, { hash: rows()[0]?.getAttribute("data-key") ?? "" }));
  onClick(".later", (link) => Object.assign(link, { hash: rows().at(-1)?.getAttribute("data-key") ?? "" }));
  const row = rows().find((each) => `#${each.getAttribute("data-key")}` === location.hash);
  row?.scrollIntoView({ block: "center" });
  history.replaceState(null, "", location.pathname);
  return row !== undefined || scroller.querySelector(".found") !== null;
}

const arrivingCards = new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node instanceof Element) setCardsOpen(node, true);
  }
});

/**
 * @param {Element} part
 * @param {boolean} isOpen
 * @returns {void}
 */
function setCardsOpen(part, isOpen) {
  for (const card of part.matches(CARDS) ? [part] : part.querySelectorAll(CARDS)) card.toggleAttribute("open", isOpen);
}

/**
 * @param {HTMLElement} button
 * @returns {void}
 */
function expandAll(button) {
  const isOpening = button.toggleAttribute("data-has-expanded");
  const conversation = find("#conversation", HTMLElement);
  setCardsOpen(conversation, isOpening);
  if (isOpening) arrivingCards.observe(conversation, { childList: true, subtree: true });
  else arrivingCards.disconnect();
  button.textContent = isOpening ? "Collapse all steps" : "Expand all steps";
}
