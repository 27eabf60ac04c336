// Paints a terminal's screen, and its scrollback when that is looked at.
//
// The picture stands still while text is selected or the scrollback is in sight, and catches up afterwards.
import { request } from "./api.js";
import { find, toast } from "./dom.js";
import { AS_TEXT, makeRow } from "./terminal-rows.js";
import { afterPause } from "./timing.js";

/** @typedef {import("./terminal-rows.js").Screen} Screen */

const SIZE_KEY = "terminal-text-size";
/** How much scrollback is fetched at first, and then if that is not enough. */
const STEPS = [300, 5000];
const RESIZE_PAUSE_MS = 80;

export class View {
  element = find("#terminal-view", HTMLElement);
  cell = { width: 8, height: 16 };
  /** @type {Screen | undefined} The latest, with all its rows. */
  screen;
  #scrollback = find("#scrollback", HTMLElement);
  #grid = find("#grid", HTMLElement);
  #rows = find("#rows", HTMLElement);
  #cursor = find("#cursor", HTMLElement);
  #toEnd = find("#to-end", HTMLElement);
  /** @type {Set<number>} */
  #staleRows = new Set();
  #stepsFetched = 0;
  #isFetching = false;
  #textSize = Number(localStorage.getItem(SIZE_KEY)) || (innerWidth < 600 ? 12 : 14);
  #address;
  #resized;

  /**
   * @param {string} address
   * @param {() => void} resized
   */
  constructor(address, resized) {
    this.#address = address;
    this.#resized = resized;
    this.#measure();
    new ResizeObserver(afterPause(RESIZE_PAUSE_MS, resized)).observe(this.element);
    this.element.addEventListener("scroll", () => this.#refresh());
    document.addEventListener("selectionchange", () => this.#refresh());
    this.#toEnd.addEventListener("click", () => this.goToEnd());
    document.addEventListener("copy", (event) => {
      const text = this.hasSelection ? String(getSelection()) : "";
      if (!text.includes(AS_TEXT)) return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text.replaceAll(AS_TEXT, ""));
    });
  }

  /** @returns {{cols: number, rows: number}} The grid that there is room for. */
  get fit() {
    return {
      cols: Math.max(10, Math.min(500, Math.floor(this.element.clientWidth / this.cell.width))),
      rows: Math.max(2, Math.min(200, Math.floor(this.element.clientHeight / this.cell.height))),
    };
  }

  get fits() {
    const { cols, rows } = this.fit;
    return this.screen?.cols === cols && this.screen.rows === rows;
  }

  get text() {
    return (this.screen?.lines ?? []).map((line) => line.trimEnd()).join("\n").trimEnd();
  }

  get hasSelection() {
    const selection = getSelection();
    return selection?.isCollapsed === false && this.element.contains(selection.anchorNode);
  }

  /**
   * @param {{clientX: number, clientY: number}} point
   * @returns {{col: number, row: number}}
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.#grid.getBoundingClientRect();
    const { cols, rows } = this.screen ?? this.fit;
    return {
      col: Math.max(0, Math.min(cols - 1, Math.floor((clientX - left) / this.cell.width))),
      row: Math.max(0, Math.min(rows - 1, Math.floor((clientY - top) / this.cell.height))),
    };
  }

  /**
   * @param {Screen} screen With the lines of the rows that changed.
   * @param {number[]} changed
   */
  update(screen, changed) {
    const lines = this.screen?.lines.slice(0, screen.rows) ?? [];
    const styles = this.screen?.styles.slice(0, screen.rows) ?? [];
    for (const [index, row] of changed.entries()) {
      [lines[row], styles[row]] = [screen.lines[index], screen.styles[index]];
      this.#staleRows.add(row);
    }
    this.screen = { ...screen, lines, styles };
    this.#refresh();
  }

  goToEnd() {
    if (this.hasSelection) getSelection()?.removeAllRanges();
    if (this.#linesBack > 0) this.element.scrollTop = this.#scrollback.offsetHeight;
  }

  /** @param {number} step */
  zoom(step) {
    this.#textSize = Math.max(8, Math.min(28, this.#textSize + step));
    localStorage.setItem(SIZE_KEY, String(this.#textSize));
    this.#measure();
    this.goToEnd();
    this.#resized();
  }

  get #linesBack() {
    const pixels = this.#scrollback.offsetHeight - this.element.scrollTop;
    return pixels < 2 ? 0 : Math.ceil(pixels / this.cell.height);
  }

  #measure() {
    const probe = Object.assign(document.createElement("span"), { textContent: "0".repeat(100) });
    this.element.style.fontSize = `${this.#textSize}px`;
    this.#grid.append(probe);
    this.cell = { width: probe.getBoundingClientRect().width / 100, height: Math.round(this.#textSize * 1.2) };
    probe.remove();
    this.element.style.setProperty("--cell-width", `${this.cell.width}px`);
    this.element.style.setProperty("--cell-height", `${this.cell.height}px`);
  }

  #refresh() {
    const linesBack = this.#linesBack;
    this.#toEnd.hidden = linesBack === 0;
    if (linesBack > 0) this.#fetchScrollback(linesBack);
    else if (this.screen && !this.hasSelection) this.#paint(this.screen);
  }

  /** @param {Screen} screen */
  #paint(screen) {
    const rows = this.#rows.children;
    while (rows.length > screen.rows) rows[screen.rows].remove();
    for (let index = 0; index < screen.rows; index++) {
      if (rows[index] && !this.#staleRows.has(index)) continue;
      const row = makeRow(screen.lines[index], screen.styles[index]);
      if (rows[index]) rows[index].replaceWith(row);
      else this.#rows.append(row);
    }
    this.#staleRows.clear();
    this.#grid.style.setProperty("--cols", String(screen.cols));
    this.#cursor.hidden = !screen.cursor.visible;
    for (const element of [this.#cursor, this.#grid.lastElementChild]) {
      if (!(element instanceof HTMLElement)) continue;
      element.style.left = `${screen.cursor.col * this.cell.width}px`;
      element.style.top = `${screen.cursor.row * this.cell.height}px`;
    }
    this.element.classList.toggle("scrolls-itself", screen.wantsMouse || screen.isFullScreen);
    // A spacer replaces the scrollback, so that native scrolling can reach it.
    this.#scrollback.replaceChildren();
    this.#stepsFetched = 0;
    const offset = this.element.scrollTop - this.#scrollback.offsetHeight;
    this.#scrollback.style.height = `${screen.scrollback * this.cell.height}px`;
    if (this.element.scrollTop !== this.#scrollback.offsetHeight + offset) {
      this.element.scrollTop = this.#scrollback.offsetHeight + Math.max(0, offset);
    }
  }

  /** @param {number} linesBack */
  async #fetchScrollback(linesBack) {
    const step = linesBack < STEPS[0] - 100 ? 0 : 1;
    if (this.#isFetching || step < this.#stepsFetched || this.#stepsFetched > 0 && this.hasSelection) return;
    this.#isFetching = true;
    try {
      const { data } = await (await request(`${this.#address}/screen?scrollback=${STEPS[step]}`)).json();
      if (this.#linesBack > 0) this.#showScrollback(data, step);
    } catch (problem) {
      this.#stepsFetched = step + 1;
      toast(problem);
    }
    this.#isFetching = false;
    this.#refresh();
  }

  /**
   * The screen is replaced too, since it must follow on from the scrollback.
   * @param {Screen} screen
   * @param {number} step
   */
  #showScrollback(screen, step) {
    const rows = screen.lines.map((line, index) => makeRow(line, screen.styles[index]));
    const shown = Array.from(this.#rows.children, (row) => row.textContent);
    const current = rows.splice(-screen.rows);
    // Left alone if it is the same, which keeps a selection that is being dragged upwards.
    if (current.some((row, index) => row.textContent !== shown[index])) {
      this.#rows.replaceChildren(...current);
      for (const index of current.keys()) this.#staleRows.add(index);
    }
    this.#scrollback.replaceChildren(...rows);
    this.#scrollback.style.height = `${screen.scrollback * this.cell.height}px`;
    this.#stepsFetched = rows.length < screen.scrollback ? step + 1 : STEPS.length;
  }
}
