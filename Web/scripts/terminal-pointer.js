// Clicks, the wheel and a dragging finger, for programs that do their own scrolling. A dragging mouse always selects.
import { aimLink } from "./terminal-links.js";

/** A program scrolls a few lines for each turn of the wheel. */
const LINES_PER_TURN = 2;
const MOST_TURNS_AT_ONCE = 10;

/**
 * @param {import("./terminal-view.js").View} view
 * @param {import("./terminal-link.js").Link} link
 * @param {import("./terminal-keyboard.js").Keyboard} keyboard
 * @returns {void}
 */
export function startPointer(view, link, keyboard) {
  const { element } = view;
  let [isTouch, fingerY, pixelsOwed] = [false, 0, 0];

  /**
   * @param {Event} event
   * @param {number} pixels
   * @param {{clientX: number, clientY: number}} point
   */
  const scroll = (event, pixels, point) => {
    const { wantsMouse, isFullScreen, ending } = view.screen ?? {};
    if (!wantsMouse && !isFullScreen || ending) return;
    if (event.cancelable) event.preventDefault();
    const step = view.cell.height * (wantsMouse ? LINES_PER_TURN : 1);
    pixelsOwed += pixels;
    const turns = Math.trunc(pixelsOwed / step);
    pixelsOwed -= turns * step;
    for (let turn = 0; turn < Math.min(Math.abs(turns), MOST_TURNS_AT_ONCE); turn++) {
      // A pager that has not asked for the mouse understands the arrows.
      if (wantsMouse) link.send({ type: "mouse", action: turns < 0 ? "wheelUp" : "wheelDown", ...view.cellAt(point) });
      else link.send({ type: "key", key: turns < 0 ? "ArrowUp" : "ArrowDown" });
    }
  };

  element.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) scroll(event, event.deltaY * (event.deltaMode === 0 ? 1 : view.cell.height), event);
  }, { passive: false });
  // Touch events stay with the row that was touched, and are lost once that is repainted. Pointer events are not.
  element.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType !== "mouse";
    [fingerY, pixelsOwed] = [event.clientY, 0];
    if (isTouch && element.classList.contains("scrolls-itself")) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" || !event.isPrimary || !event.buttons || view.hasSelection) return;
    scroll(event, fingerY - event.clientY, event);
    fingerY = event.clientY;
  });
  // A tap must not take the focus away, which would close the phone's keyboard.
  element.addEventListener("mousedown", (event) => isTouch && event.preventDefault());
  element.addEventListener("click", (event) => {
    const anchor = document.elementFromPoint(event.clientX, event.clientY)?.closest("a");
    if (anchor && element.contains(anchor) && !view.hasSelection) {
      aimLink(anchor, view.screen?.cols ?? Infinity);
      // A captured pointer's click does not reach the link.
      event.preventDefault();
      return anchor.target ? void open(anchor.href, "_blank", "noopener,noreferrer") : location.assign(anchor.href);
    }
    if (view.hasSelection && !isTouch) return;
    if (view.hasSelection) getSelection()?.removeAllRanges();
    else if (view.screen?.wantsMouse) link.send({ type: "mouse", action: "click", ...view.cellAt(event) });
    keyboard.focus();
  });
}
