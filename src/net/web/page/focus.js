// Keeps the keyboard in the box, unless the player has taken it somewhere else.

import { box } from "./composer.js";
import { part } from "./dom.js";
import * as transcript from "./transcript.js";

const game = part("game");
const PAGES = new Map([
  ["PageUp", -1],
  ["PageDown", 1],
]);

/** On a phone this would raise a keyboard over what the player is looking at. */
function goBack() {
  if (!matchMedia("(pointer: coarse)").matches) box.focus();
}

/** @param {EventTarget | null} target */
const takesText = (target) => target instanceof Element && target.closest("input, textarea, select, dialog") !== null;

function isAdrift() {
  const { activeElement, body } = document;
  return !game.hidden && (activeElement === null || activeElement === body || activeElement.closest("[hidden]") !== null);
}

// A press by the keyboard counts no clicks, and leaves the focus where it is.
game.addEventListener("click", ({ detail: clicks, target }) => {
  const isSelecting = getSelection()?.isCollapsed === false && !(target instanceof HTMLButtonElement);
  if (clicks > 0 && !isSelecting && !takesText(target) && !takesText(document.activeElement)) goBack();
});

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (game.hidden || ctrlKey || metaKey || altKey || (takesText(target) && target !== box)) return;
  const pages = PAGES.get(key);
  if (pages) {
    event.preventDefault();
    transcript.scroll(pages);
  } else if (key.length === 1 && key !== " ") {
    box.focus();
  }
});

// A dialog would give it back to the button that opened it.
document.addEventListener("close", goBack, { capture: true });

// Whatever had the focus may go: a request that lapses, someone who leaves the room.
new MutationObserver(() => isAdrift() && getSelection()?.isCollapsed !== false && goBack()).observe(game, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden"],
});
