// The terminal page: joins the socket, the view, the keyboard and the menu.
import { copy, find, onClick, toast } from "./dom.js";
import { Keyboard } from "./terminal-keyboard.js";
import { Link } from "./terminal-link.js";
import { startLogin } from "./terminal-login.js";
import { startPointer } from "./terminal-pointer.js";
import { View } from "./terminal-view.js";

/**
 * @param {HTMLElement} root
 * @returns {void}
 */
export function start(root) {
  if (root instanceof HTMLFormElement) return startLogin(root);
  const address = `/api/v1/terminals/${root.dataset.terminal}`;
  const view = new View(address, () => claimSize());
  const link = new Link(address, {
    opened: () => claimSize(),
    changed: (screen, changed) => {
      view.update(screen, changed);
      if (screen.ending) showEnding(screen.ending);
    },
    closed: () => showEnding({ reason: "This terminal has been closed." }),
  });
  const claimSize = () => link.send({ type: "resize", ...view.fit });

  /** @param {import("./terminal-link.js").Command} command */
  const send = (command) => {
    if (root.classList.contains("ended")) return;
    view.goToEnd();
    // The client that typed last sets the terminal's size.
    if (!view.fits) claimSize();
    if (!link.send(command)) toast(new Error("That was not sent, because the terminal is not connected."));
  };
  const keyboard = new Keyboard(send);
  startPointer(view, link, keyboard);
  startMenu(view, keyboard, send);
  find(".tabs [aria-current]", HTMLElement).scrollIntoView({ inline: "center", block: "nearest" });
  keyboard.focus();

  /** @param {{reason: string, exitStatus?: number}} ending */
  function showEnding({ reason, exitStatus }) {
    const banner = find("#terminal-ending", HTMLElement);
    find("p", HTMLElement, banner).textContent = reason;
    banner.hidden = false;
    // A shell that exits leaves its login open.
    if (exitStatus !== undefined) document.querySelector("#reconnect")?.remove();
    root.classList.add("ended");
    document.querySelector(".menu form[data-confirm]")?.removeAttribute("data-confirm");
  }
}

/**
 * @param {View} view
 * @param {Keyboard} keyboard
 * @param {(command: import("./terminal-link.js").Command) => void} send
 * @returns {void}
 */
function startMenu(view, keyboard, send) {
  const dialog = find("#paste", HTMLDialogElement);
  const field = find("textarea", HTMLTextAreaElement, dialog);
  /** @param {string} text */
  const paste = (text) => {
    send({ type: "paste", text });
    keyboard.focus();
  };
  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const actions = {
    "paste": () => navigator.clipboard?.readText?.().then(paste, () => dialog.showModal()) ?? dialog.showModal(),
    "send": () => paste(field.value),
    "copy": (button) => {
      // The menu has closed, and a hidden field cannot be copied from.
      const menu = button.closest("details");
      menu?.setAttribute("open", "");
      copy(view.text, button);
    },
    "back-tab": () => {
      send({ type: "key", key: "Tab", shift: true });
      keyboard.focus();
    },
    "reset": () => send({ type: "reset" }),
    "larger": () => view.zoom(1),
    "smaller": () => view.zoom(-1),
  };
  onClick("[data-terminal-action]", (button) => {
    const name = button.dataset.terminalAction ?? "";
    actions[name](button);
    // On a phone, that would raise the keyboard over what the user wants to see.
    if (["reset", "larger", "smaller"].includes(name) && matchMedia("(pointer: fine)").matches) keyboard.focus();
  });
  dialog.addEventListener("close", () => field.value = "");
}
