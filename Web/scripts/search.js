// Searches as the user types, and shows the message that a result leads to.
import { requestHTML } from "./api.js";
import { find, toast } from "./dom.js";
import { afterPause } from "./timing.js";

const TYPING_PAUSE_MS = 150;

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
export function startSearch(form) {
  const results = find("#results", HTMLElement);
  const fields = [...form.querySelectorAll("[name]")].filter((field) => "value" in field);
  const query = () =>
    new URLSearchParams(fields.map((field) => [field.getAttribute("name") ?? "", String(field.value)])).toString();
  const search = async () => {
    const asked = query();
    const html = await requestHTML(`/search/results?${asked}`);
    if (asked !== query()) return;
    results.innerHTML = html;
    history.replaceState(null, "", `?${asked}`);
  };
  form.addEventListener("input", afterPause(TYPING_PAUSE_MS, () => search().catch(toast)));
}

/**
 * Marks the rows of the message that the element names, and brings them into view.
 * @param {HTMLElement} timeline
 * @returns {void}
 */
export function showFound(timeline) {
  const id = CSS.escape(timeline.dataset.found ?? "");
  const rows = [...timeline.querySelectorAll(`[data-key^="${id}."], [data-key]:has(> [data-result="${id}"])`)]
    .filter((row) => !row.querySelector(".thinking"));
  for (const row of rows) {
    row.classList.add("found");
    for (const card of [row.querySelector("details"), row.closest(".folded")]) card?.setAttribute("open", "");
  }
  rows[0]?.scrollIntoView({ block: "start" });
}
