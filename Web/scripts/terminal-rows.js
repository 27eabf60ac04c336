// Makes elements of a terminal's rows. Colours are set as properties, which the content policy allows.
import { markLinks } from "./terminal-links.js";

/**
 * @typedef {object} Style
 * @property {number} start
 * @property {number} length
 * @property {string} [foreground]
 * @property {string} [background]
 * @property {string[]} [attributes]
 * @property {number} [width]
 * @property {boolean} [joined]
 */

/**
 * @typedef {object} Screen
 * @property {number} cols
 * @property {number} rows
 * @property {string[]} lines
 * @property {Style[][]} styles
 * @property {{col: number, row: number, visible: boolean}} cursor
 * @property {number} scrollback
 * @property {boolean} isFullScreen
 * @property {boolean} wantsMouse
 * @property {{reason: string, exitStatus?: number}} [ending]
 */

/** Keeps a sign of one column, such as Claude Code's ⏺, from being drawn as an emoji that covers its neighbour. */
export const AS_TEXT = "\uFE0E";

/**
 * @param {string} line
 * @param {Style[]} styles
 * @returns {HTMLElement}
 */
export function makeRow(line, styles) {
  const row = document.createElement("div");
  const characters = Array.from(line);
  let done = 0;
  for (const style of styles) {
    if (style.start > done) row.append(characters.slice(done, style.start).join(""));
    done = style.start + style.length;
    row.append(makeStretch(characters.slice(style.start, done), style));
  }
  // Without the break, a copy would leave out the empty lines.
  row.append(line ? characters.slice(done).join("") : document.createElement("br"));
  if (line.includes("://")) markLinks(row);
  return row;
}

/**
 * @param {string[]} characters
 * @param {Style} style
 * @returns {HTMLElement}
 */
function makeStretch(characters, { foreground, background, attributes = [], width, joined }) {
  const stretch = document.createElement("span");
  stretch.className = attributes.map((name) => `is-${name}`).join(" ");
  if (foreground) stretch.style.setProperty("--ink", colour(foreground));
  if (background) stretch.style.setProperty("--paper", colour(background));
  if (width === undefined) {
    stretch.textContent = characters.join("");
    return stretch;
  }
  // These may come from another font, so each gets a box of the grid's size.
  stretch.style.setProperty("--columns", String(width));
  for (const text of joined ? [characters.join("")] : characters) {
    const isSign = width === 1 && !joined && /\p{Emoji}/u.test(text);
    stretch.append(Object.assign(document.createElement("span"), { textContent: isSign ? text + AS_TEXT : text }));
  }
  return stretch;
}

/**
 * xterm's palette is 16 named colours, a cube of 216, and 24 greys.
 * @param {string} name
 * @returns {string}
 */
function colour(name) {
  if (name.startsWith("#")) return name;
  const number = Number(name);
  if (number < 16) return `var(--ansi-${number})`;
  const levels = [36, 6, 1].map((step) => {
    const level = Math.floor((number - 16) / step) % 6;
    return number >= 232 ? 8 + (number - 232) * 10 : level && 55 + level * 40;
  });
  return `rgb(${levels.join(" ")})`;
}
