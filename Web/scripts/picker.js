// The folder picker: the text field holds the choice, and the list under it shows what is inside.
import { requestHTML } from "./api.js";
import { find, onClick, toast } from "./dom.js";

/**
 * @param {HTMLElement} picker
 * @returns {void}
 */
export function startPicker(picker) {
  const field = find("[name=path]", HTMLInputElement, picker);
  const list = find("#folders", HTMLElement, picker);

  const showInside = async () => {
    const path = field.value;
    const html = await requestHTML(`/folders?path=${encodeURIComponent(path)}`);
    if (path !== field.value) return;
    const hadFocus = list.contains(document.activeElement);
    list.innerHTML = html;
    list.scrollTop = 0;
    if (hadFocus) list.querySelector("button")?.focus();
  };
  // Scrolls to the end of a long path, which is its most informative part.
  const showEnd = () => field.scrollLeft = field.scrollWidth;

  const firstPath = field.value;
  const markChosen = () => {
    // The trust question was about the folder that the page came with.
    if (field.value !== firstPath) field.form?.querySelector(".trust")?.remove();
    for (const chip of picker.querySelectorAll(".chips button")) {
      chip.setAttribute("aria-pressed", String(chip.getAttribute("data-folder") === field.value));
    }
  };

  showEnd();
  markChosen();
  onClick("[data-folder]", (button) => {
    field.value = button.dataset.folder ?? "";
    showEnd();
    markChosen();
    showInside().catch(toast);
  });
  field.addEventListener("input", markChosen);
  // Errors are ignored, since the path may be only partly typed.
  field.addEventListener("input", () => showInside().catch(() => {}));
}
