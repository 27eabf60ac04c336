// Makes the URLs in a terminal tappable.
import { previewAddress } from "./tasks.js";

const URL_PATTERN = /https?:\/\/[^\s<>"'`]+/g;

/**
 * Wraps each URL that starts in a row in a link.
 * @param {HTMLElement} row
 * @returns {void}
 */
export function markLinks(row) {
  for (const { index = 0, 0: url } of (row.textContent ?? "").matchAll(URL_PATTERN)) {
    const range = new Range();
    const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    let offset = 0;
    for (let node = texts.nextNode(); node && offset < index + url.length; node = texts.nextNode()) {
      const length = node.textContent?.length ?? 0;
      if (offset <= index && index < offset + length) range.setStart(node, index - offset);
      if (index < offset + length) range.setEnd(node, Math.min(length, index + url.length - offset));
      offset += length;
    }
    const link = Object.assign(document.createElement("a"), { href: withoutPunctuation(url) });
    link.append(range.extractContents());
    range.insertNode(link);
  }
}

/**
 * Gives a tapped link its real target. A URL that fills its row goes on in the next.
 * @param {HTMLAnchorElement} link
 * @param {number} columns
 * @returns {void}
 */
export function aimLink(link, columns) {
  let [url, row] = [link.textContent ?? "", /** @type {Element | null} */ (link.closest("div"))];
  let part = url;
  while (part && (row?.textContent?.length ?? 0) >= columns && row?.textContent?.endsWith(part)) {
    row = row.nextElementSibling;
    part = row?.textContent?.match(/^[^\s<>"'`]*/)?.[0] ?? "";
    url += part;
  }
  url = withoutPunctuation(url);
  const preview = previewAddress(url);
  Object.assign(link, preview ? { href: preview } : { href: url, target: "_blank", rel: "noopener noreferrer" });
}

/**
 * @param {string} url
 * @returns {string}
 */
function withoutPunctuation(url) {
  return url.replace(url.includes("(") ? /[.,;:!?]+$/ : /[.,;:!?)]+$/, "");
}
