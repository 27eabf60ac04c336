// Colours in an editor. The textarea's own text is transparent, and a copy behind it shows the colours.
import { requestHTML } from "./api.js";
import { afterPause } from "./timing.js";

const TYPING_PAUSE_MS = 300;
/** Past this, laying out the copy would slow down typing. */
const LENGTH_LIMIT = 100_000;

/**
 * @param {HTMLElement} editor
 * @returns {void}
 */
export function start(editor) {
  if (!(editor instanceof HTMLTextAreaElement) || editor.value.length > LENGTH_LIMIT) return;
  const copy = document.createElement("code");
  copy.className = "editor-colours";
  copy.ariaHidden = "true";
  editor.before(copy);
  const align = () => {
    const { offsetTop, offsetLeft, clientTop, clientLeft, clientWidth, clientHeight } = editor;
    const box = { top: offsetTop + clientTop, left: offsetLeft + clientLeft, width: clientWidth, height: clientHeight };
    for (const [name, pixels] of Object.entries(box)) copy.style.setProperty(name, `${pixels}px`);
    copy.scrollTop = editor.scrollTop;
  };
  const colour = async () => {
    const text = editor.value;
    const body = JSON.stringify({ language: editor.dataset.language, before: "", text });
    const template = document.createElement("template");
    // Without colours the text is still shown.
    template.innerHTML = await requestHTML("/colours", { method: "POST", body }).catch(() => "");
    if (text !== editor.value || template.content.textContent !== text) return;
    copy.replaceChildren(template.content, "\n");
    align();
  };
  const colourSoon = afterPause(TYPING_PAUSE_MS, colour);
  editor.addEventListener("input", () => {
    follow(copy, `${editor.value}\n`);
    align();
    colourSoon();
  });
  editor.addEventListener("scroll", align);
  new ResizeObserver(align).observe(editor);
  copy.textContent = `${editor.value}\n`;
  colour();
}

/**
 * Changes only the stretch of the copy that differs, so that the rest keeps its colours.
 * @param {HTMLElement} copy
 * @param {string} text
 * @returns {void}
 */
function follow(copy, text) {
  const old = copy.textContent ?? "";
  const shorter = Math.min(old.length, text.length) - 1;
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (tail <= shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  let added = text.slice(head, text.length - tail);
  const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  for (let offset = 0, node; offset <= old.length - tail && (node = walker.nextNode()) instanceof Text;) {
    const [from, length] = [Math.max(0, head - offset), node.length];
    if (from <= length) {
      node.replaceData(from, old.length - tail - offset - from, added);
      added = "";
    }
    offset += length;
  }
}
