// The form that logs in to another host, and the question about its key.
import { BROKEN_ON_THE_WAY, post, UNREACHABLE } from "./api.js";
import { call } from "./credentials.js";
import { find, plainText } from "./dom.js";

const KEY_FILE_LIMIT = 64_000;
/** @type {Record<string, string>} */
const DIALOGS = { HOST_KEY_UNKNOWN: "#unknown-key", HOST_KEY_CHANGED: "#changed-key" };

/**
 * @param {HTMLFormElement} form
 * @returns {void}
 */
export function startLogin(form) {
  const button = find("#connect", HTMLButtonElement);
  const banner = find("#login-problem", HTMLElement);
  const method = find("[name=authMethod]", HTMLSelectElement);
  const file = find("#key-file", HTMLInputElement);
  /** The fingerprint that was shown, and the one that was trusted. */
  let [shown, trusted] = ["", ""];

  /** @param {string} text */
  const say = (text) => {
    find("p", HTMLElement, banner).textContent = plainText(text);
    banner.hidden = !text;
  };

  const connect = async () => {
    const { data, code, reason, hostKey } = await logIn(form, trusted);
    if (data) return await openTerminal(data.sessionId);
    if (!code || !DIALOGS[code]) throw new Error(reason ?? BROKEN_ON_THE_WAY);
    const dialog = find(DIALOGS[code], HTMLDialogElement);
    find("[data-reason]", HTMLElement, dialog).textContent = reason ?? "";
    find("[data-fingerprint]", HTMLElement, dialog).textContent = shown = hostKey ?? "";
    dialog.showModal();
  };

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    say("");
    Object.assign(button, { disabled: true, textContent: "Connecting…" });
    await connect().catch((problem) => say(problem.message));
    Object.assign(button, { disabled: false, textContent: "Connect" });
  });
  // This script loads after the page, and the form cannot be sent without it.
  button.disabled = false;
  find("#trust", HTMLElement).addEventListener("click", () => {
    trusted = shown;
    form.requestSubmit();
  });
  find(".ssh-address", HTMLElement).addEventListener("input", () => trusted = "");
  method.addEventListener("change", () => {
    for (const part of form.querySelectorAll("[data-method]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-method") !== method.value);
    }
  });
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    if (chosen.size > KEY_FILE_LIMIT) return say("That file is too large to be a private key.");
    find("[name=key]", HTMLTextAreaElement).value = await readText(chosen);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {string} trusted
 * @returns {Promise<{data?: {sessionId: string}, code?: string, reason?: string, hostKey?: string}>}
 */
async function logIn(form, trusted) {
  const { host, port, username, authMethod, password, key, passphrase } = Object.fromEntries(new FormData(form));
  const secrets = authMethod === "password" ? { credential: password } : { credential: key, passphrase };
  const login = { host, port: Number(port || 22), username, authMethod, ...secrets, hostKey: trusted || undefined };
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(login) };
  const response = await call("/api/v1/auth/connect", options).catch(() => {
    throw new Error(UNREACHABLE);
  });
  return await response.json().catch(() => ({}));
}

/**
 * If that fails, the login is ended, since each further try would leave one more open.
 * @param {string} sessionId
 * @returns {Promise<void>}
 */
async function openTerminal(sessionId) {
  try {
    location.replace(`/terminals/${(await post("/terminals", { sshSessionId: sessionId })).id}`);
  } catch (problem) {
    await post("/auth/disconnect", { sessionId }).catch(() => {});
    throw problem;
  }
}

/**
 * Windows may have saved it as UTF-16.
 * @param {File} file
 * @returns {Promise<string>}
 */
async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xFF ? "utf-16le" : bytes[0] === 0xFE ? "utf-16be" : "utf-8").decode(bytes);
}
