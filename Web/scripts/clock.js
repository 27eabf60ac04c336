// Shows how long things have been running.

/** @returns {void} */
export function startClocks() {
  setInterval(tick, 1000);
  tick();
}

/** @returns {void} */
function tick() {
  if (document.hidden) return;
  for (const clock of document.querySelectorAll("[data-since]")) {
    const seconds = Math.max(0, Math.round((Date.now() - Date.parse(clock.getAttribute("data-since") ?? "")) / 1000));
    const elapsed = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
    if (clock.getAttribute("data-elapsed") !== elapsed) clock.setAttribute("data-elapsed", elapsed);
  }
}
