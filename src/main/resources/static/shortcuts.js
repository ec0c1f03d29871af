// Keys that work on every page. A link with data-keys is followed when those are pressed.
import {openOverlay} from "./overlays.js";

const CHORD_MILLISECONDS = 1500;
let chordBegan = -Infinity;

/** Whether the key is meant for the page, rather than for a field, a dialog or the browser. */
export function isShortcut(event) {
  return !event.ctrlKey && !event.metaKey && !event.altKey && !event.defaultPrevented
      && !event.target.closest("input, textarea, select, [contenteditable]") && !document.querySelector("dialog:modal");
}

/** In the inbox the focus goes to the row's button, so that Enter acts on it. */
function focusRow(step) {
  const rows = [...document.querySelectorAll("main :is(.queue > li, .card, .rows > li):has(a, button)")];
  const row = rows[Math.max(0, rows.findIndex(each => each.contains(document.activeElement)) + step)];
  (row?.querySelector(".btn") ?? row?.querySelector("a, button"))?.focus();
}

document.addEventListener("keydown", event => {
  if (event.key === "k" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    return openOverlay("palette");
  }
  if (!isShortcut(event)) return;
  const keys = event.timeStamp - chordBegan < CHORD_MILLISECONDS ? `g ${event.key}` : event.key;
  chordBegan = event.key === "g" ? event.timeStamp : -Infinity;
  const link = document.querySelector(`[data-keys="${CSS.escape(keys)}"]`);
  if (link) link.click();
  else if (keys === "/") openOverlay("palette");
  else if (keys === "?") openOverlay("shortcuts");
  else if (keys === "j" || keys === "k") focusRow(keys === "j" ? 1 : -1);
  else return;
  event.preventDefault();
}, true);
