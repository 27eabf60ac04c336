// Stops tasks, and leads the links in replies to a preview or a file.
import { onMachineOf, post } from "./api.js";
import { onClick, toast } from "./dom.js";

/** @returns {void} */
export function startTasks() {
  onClick("[data-stops-task]", async (button) => {
    button.toggleAttribute("disabled", true);
    await post(`${button.dataset.stopsTask}/stop`).catch(toast);
    button.toggleAttribute("disabled", false);
  });
  // A link in a reply must not take the place of the chat, unless it is to the user's app.
  onClick(".markdown a", (link, event) => {
    const href = fileAddress(link.getAttribute("href") ?? "") ?? previewAddress(link.getAttribute("href") ?? "");
    if (href && (location.pathname.includes("@") || onMachineOf(link))) {
      event.preventDefault();
      toast(new Error("Files and previews open only in ILS on the session’s own machine."));
    } else if (href) link.setAttribute("href", href);
    else if (!link.matches("[href^='/']")) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  });
}

/**
 * @param {string} link
 * @returns {string | undefined} The file's page, if `ReplyMarkdown` on the server made the link of a path.
 */
function fileAddress(link) {
  const path = link.match(/^https:\/\/file\.invalid\/(.*)/)?.[1];
  const folder = document.querySelector("#composer")?.getAttribute("data-folder") ?? "";
  return path && `/host/file?${new URLSearchParams({ path: path.startsWith("/") ? path : `${folder}/${path}` })}`;
}

/**
 * @param {string} link
 * @returns {string | undefined} The page that shows it, if it is to a port on the server's loopback.
 */
export function previewAddress(link) {
  const match = link.match(/^http:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::(\d+))?([/?#].*)?$/i);
  if (!match) return;
  const session = document.querySelector("[data-session]")?.getAttribute("data-session") ?? "";
  const path = (match[2] ?? "").replace(/^\/?/, "/");
  return `/preview?${new URLSearchParams({ session, port: match[1] ?? "80", path })}`;
}
