// Applies the server's changes to the page's regions, touching as little as possible, so that selections, open cards
// and half-typed fields survive.

/**
 * @typedef {{key: string, hash: string, keep: number, html: string}} Change
 * @typedef {{region: string, order?: {head: number, tail: number, keys: string[]}, changes: Change[]}} Patch
 */

/**
 * The HTML last received for a fragment, of which the next change may keep the start.
 * @type {WeakMap<Element, string>}
 */
const sources = new WeakMap();

/**
 * What the page shows, for the server to compare.
 * @returns {Record<string, {key: string, hash: string}[]>}
 */
export function contents() {
  const regions = [...document.querySelectorAll("[data-region]")];
  return Object.fromEntries(
    regions.map((region) => [region.getAttribute("data-region"), [...region.children].map(identify)]),
  );
}

/**
 * @param {Patch[]} patches
 * @returns {void}
 */
export function applyPatches(patches) {
  for (const patch of patches) {
    const region = regionNamed(patch.region);
    if (!region) continue;
    const fragments = new Map([...region.children].map((child) => [child.getAttribute("data-key"), child]));
    for (const change of patch.changes) fragments.set(change.key, update(fragments.get(change.key), change));
    if (!patch.order) continue;
    const { head, tail, keys } = patch.order;
    const shown = [...region.children];
    const middle = keys.flatMap((key) => fragments.get(key) ?? []);
    arrange(region, [...shown.slice(0, head), ...middle, ...shown.slice(shown.length - tail)]);
  }
}

/**
 * Updates the page's regions from those of the same names in a refetched page or fragment.
 * @param {string} html
 * @param {string} [selector] Which of its regions.
 * @returns {void}
 */
export function takeOverRegions(html, selector = "[data-region]") {
  const regions = new DOMParser().parseFromString(html, "text/html").querySelectorAll(selector);
  applyPatches([...regions].map(patchTowards));
}

/**
 * @param {Element} fresh
 * @returns {Patch}
 */
function patchTowards(fresh) {
  const region = fresh.getAttribute("data-region") ?? "";
  const shown = [...regionNamed(region)?.children ?? []].map(identify);
  const hashes = new Map(shown.map(({ key, hash }) => [key, hash]));
  const wanted = [...fresh.children].map((fragment) => ({ ...identify(fragment), keep: 0, html: fragment.innerHTML }));
  return {
    region,
    order: { head: 0, tail: 0, keys: wanted.map(({ key }) => key) },
    changes: wanted.filter(({ key, hash }) => hashes.get(key) !== hash),
  };
}

/**
 * @param {string} name
 * @returns {Element | null}
 */
function regionNamed(name) {
  return document.querySelector(`[data-region="${name}"]`);
}

/**
 * @param {Element} fragment
 * @returns {{key: string, hash: string}}
 */
function identify(fragment) {
  return { key: fragment.getAttribute("data-key") ?? "", hash: fragment.getAttribute("data-hash") ?? "" };
}

/**
 * @param {Element | undefined} existing
 * @param {Change} change
 * @returns {Element}
 */
function update(existing, change) {
  const fragment = existing ?? document.createElement("div");
  const source = (sources.get(fragment) ?? "").slice(0, change.keep) + change.html;
  const template = document.createElement("template");
  template.innerHTML = source;
  morphChildren(fragment, template.content);
  sources.set(fragment, source);
  fragment.setAttribute("data-key", change.key);
  fragment.setAttribute("data-hash", change.hash);
  return fragment;
}

/**
 * @param {Element} region
 * @param {Element[]} wanted
 * @returns {void}
 */
function arrange(region, wanted) {
  const kept = new Set(wanted);
  const places = [...region.querySelectorAll(".inbox-entry")].map((card) => ({
    card,
    top: card.getBoundingClientRect().top,
  }));
  for (const child of [...region.children]) if (!kept.has(child)) child.remove();
  let next = region.firstElementChild;
  for (const fragment of wanted) {
    if (fragment === next) next = fragment.nextElementSibling;
    else region.insertBefore(fragment, next);
  }
  // A card that has moved under the finger ignores taps for a moment, like a new one.
  for (
    const { card } of places.filter(({ card, top }) => card.isConnected && card.getBoundingClientRect().top !== top)
  ) {
    for (const button of card.querySelectorAll("button")) button.animate({ pointerEvents: ["none", "none"] }, 400);
  }
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 * @returns {void}
 */
function morphChildren(shown, wanted) {
  const old = [...shown.childNodes];
  const fresh = [...wanted.childNodes];
  fresh.forEach((node, index) => old[index] ? morph(old[index], node) : shown.appendChild(node));
  for (const node of old.slice(fresh.length)) node.remove();
}

/**
 * @param {ChildNode} shown
 * @param {ChildNode} wanted
 * @returns {void}
 */
function morph(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown instanceof Text && wanted instanceof Text) {
    // Replaces only the differing suffix, so that a selection before it survives.
    let same = 0;
    const [old, fresh] = [shown.data, wanted.data];
    while (same < old.length && old[same] === fresh[same]) same++;
    shown.replaceData(same, old.length - same, fresh.slice(same));
  } else if (shown instanceof Element && wanted instanceof Element && shown.tagName === wanted.tagName) {
    copyAttributes(shown, wanted);
    morphChildren(shown, wanted);
  } else {
    shown.replaceWith(wanted);
  }
}

/**
 * Whether a card is open is the reader's choice, and the page counts the seconds itself.
 * @param {Element} shown
 * @param {Element} wanted
 * @returns {void}
 */
function copyAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || name === "data-elapsed" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}
