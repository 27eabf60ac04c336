// Starts a session from the composer on Home.
import { onMachineOf, post, request } from "./api.js";
import { find, toast } from "./dom.js";
import { Draft } from "./draft.js";

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
export function start(form) {
  if (!(form instanceof HTMLFormElement)) return;
  const draft = new Draft(find("textarea", HTMLTextAreaElement, form), "draft:home");
  draft.followOtherTabs();
  form.addEventListener("focusin", () => addModels(form).catch(() => {}), { once: true });
  form.addEventListener("focusin", () => form.classList.add("in-use"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.inert = true;
    await begin(form, draft).catch(toast);
    form.inert = false;
  });
}

/**
 * Once the session exists, the text is its draft. If the message is refused, as in a folder that is not trusted yet,
 * the chat has the text and says why.
 * @param {HTMLFormElement} form
 * @param {Draft} draft
 * @returns {Promise<void>}
 */
async function begin(form, draft) {
  const { path, model, permissionMode, worktree } = Object.fromEntries(new FormData(form));
  const options = { model: model || undefined, permissionMode: permissionMode || undefined };
  const machine = onMachineOf(find("[name=path]", HTMLSelectElement, form).selectedOptions[0]);
  const made = await post(`/sessions${machine}`, { path, worktree: worktree === "on", ...options });
  // A linked machine's reply must not lead to another address.
  const id = encodeURIComponent(String(made.id)) + machine.replace("?machine=", "@");
  const own = new Draft(document.createElement("textarea"), `draft:${id}`);
  const prompt = draft.box.value;
  own.box.value = prompt;
  own.markSending();
  if (own.isStored) draft.replace("");
  try {
    await post(`/sessions/${id}/messages`, { prompt, messageId: own.id });
    own.removeSent(prompt);
    draft.replace("");
  } finally {
    location.assign(`/sessions/${id}`);
  }
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<void>}
 */
async function addModels(form) {
  const select = find("[name=model]", HTMLSelectElement, form);
  for (const { id, name } of (await (await request("/api/v1/models")).json()).data.items) {
    const known = [...select.options].find((option) => option.value === id);
    if (known) known.text = name;
    else if (id !== "default") select.add(new Option(name, id));
  }
}
