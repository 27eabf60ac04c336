// The chat page: scrolling, and the parts that it is made of.
import { startApprovals } from "./approvals.js";
import { startComposer } from "./composer.js";
import { find } from "./dom.js";

/** Within this distance of the end, the reader counts as being there. */
const NEAR_END_PX = 48;

/**
 * @param {HTMLElement} composer
 * @returns {void}
 */
export function startChat(composer) {
  startComposer(composer, followEnd(find("#conversation", HTMLElement)));
  startApprovals();
}

/**
 * Keeps the end in view as it grows, but only while the reader is there.
 * @param {HTMLElement} scroller
 * @returns {() => void} Goes to the end.
 */
function followEnd(scroller) {
  const jump = find("#jump", HTMLElement);
  let isFollowing = "atEnd" in scroller.dataset;
  let lastTop = 0;

  const goToEnd = () => {
    isFollowing = true;
    jump.hidden = true;
    scroller.scrollTop = scroller.scrollHeight;
  };

  scroller.addEventListener("scroll", () => {
    const isNearEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
    // Growth alone also moves the end away. Only scrolling up means that the reader left.
    isFollowing = isNearEnd || (isFollowing && scroller.scrollTop >= lastTop);
    lastTop = scroller.scrollTop;
    jump.hidden = isFollowing;
  });
  const growth = new ResizeObserver(() => isFollowing && goToEnd());
  for (const element of [scroller, ...scroller.children]) growth.observe(element);
  jump.addEventListener("click", goToEnd);
  return goToEnd;
}
