// The form of a schedule: its next runs, and the chat's draft that "Send later" takes over.
import { requestHTML } from "./api.js";
import { find } from "./dom.js";
import { withStorage } from "./guard.js";

const TIMING_FIELDS = ["zone", "rhythm", "weekday", "time", "date", "cron"];
const TAKEN_DRAFT = "scheduled draft";
/** Read before the chat cleans up its address. */
const followsScheduling = new URLSearchParams(location.search).has("scheduled");

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
export function startSchedule(form) {
  if (!(form instanceof HTMLFormElement)) return;
  const query = () => {
    const fields = new FormData(form);
    return new URLSearchParams(TIMING_FIELDS.map((name) => [name, String(fields.get(name))])).toString();
  };
  find(".timing", HTMLElement, form).addEventListener("input", async () => {
    const asked = query();
    const html = await requestHTML(`/schedules/preview?${asked}`).catch(() => "");
    if (asked === query()) find("#next-runs", HTMLElement).innerHTML = html;
  });

  const [box, session] = [find("[name=prompt]", HTMLTextAreaElement, form), new FormData(form).get("session")];
  if (!session || box.value) return;
  withStorage((storage) => {
    box.value = JSON.parse(localStorage.getItem(`draft:${session}`) ?? "{}").text ?? "";
    storage.setItem(TAKEN_DRAFT, box.value);
  });
}

/**
 * Back in the chat after scheduling, hands over the draft that went into the form.
 * @param {(text: string) => void} remove
 * @returns {void}
 */
export function takeScheduledDraft(remove) {
  if (!followsScheduling) return;
  withStorage((storage) => {
    remove(storage.getItem(TAKEN_DRAFT) ?? "");
    storage.removeItem(TAKEN_DRAFT);
  });
}
