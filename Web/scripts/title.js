// Keeps the tab's title and the app's badge in step with the page.

/**
 * @param {HTMLElement} bar
 * @returns {void}
 */
export function startTitle(bar) {
  const first = document.title;
  const update = () => {
    const count = Number(bar.querySelector("[data-needs]")?.getAttribute("data-needs") ?? 0);
    const heading = bar.querySelector("[data-region=heading] h1")?.textContent;
    document.title = (count ? `(${count}) ` : "") + (heading ? `${heading} · ILS` : first);
    navigator.setAppBadge?.(count).catch(() => {});
  };
  new MutationObserver(update).observe(bar, { subtree: true, childList: true, characterData: true, attributes: true });
  update();
}
