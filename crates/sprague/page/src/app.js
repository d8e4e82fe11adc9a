// Shows the view that the address names.

import { recall } from "./address.js";
import { showFamily } from "./family.js";
import { showGame } from "./game.js";
import { showMap } from "./map.js";
import { showPutnam } from "./putnam.js";

/**
 * A view fills `main`. It must stop all its work when `left` is aborted.
 * @typedef {(main: HTMLElement, left: AbortSignal) => void} View
 */

/** @type {Map<string, View>} */
const VIEWS = new Map([
  ["map", showMap],
  ["game", showGame],
  ["family", showFamily],
  ["putnam", showPutnam],
]);

/**
 * The latest address of each view, so that its link leads back to where it was left.
 * @type {Map<string, HTMLAnchorElement>}
 */
const links = new Map();
for (const link of document.querySelectorAll("nav a")) {
  if (link instanceof HTMLAnchorElement) links.set(link.hash.slice("#view=".length), link);
}

let visit = new AbortController();
let shown = "";

/** @param {HashChangeEvent} [change] */
function show(change) {
  const before = links.get(shown);
  if (change && before) before.hash = new URL(change.oldURL).hash || `view=${shown}`;
  visit.abort();
  visit = new AbortController();
  const asked = recall("view", "map");
  shown = VIEWS.has(asked) ? asked : "map";
  for (const [name, link] of links) link.ariaCurrent = name === shown ? "page" : null;
  document.title = `${links.get(shown)?.textContent} · sprague`;
  const main = document.createElement("main");
  main.className = shown;
  document.querySelector("main")?.replaceWith(main);
  VIEWS.get(shown)?.(main, visit.signal);
}

addEventListener("hashchange", show);
addEventListener("pagehide", () => visit.abort());
addEventListener("pageshow", () => show());
