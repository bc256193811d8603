// Completes names in the box. They come only from the picture, which has only what the character perceives.

import * as composer from "./composer.js";
import { announce, button, part } from "./dom.js";
import { subscribe } from "./link.js";
import * as session from "./session.js";

const MOST_OFFERED = 6;
/** In these a name goes as a mention, so that each reader gets the name that they know. */
const EMOTE = /^\s*([:;]|\/me\s|((quietly|loudly)\s+)?(emote|em|me)\s)/i;
const LAST_WORD = /([@~]?)([\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*|)$/u;

const { box } = composer;
/** @type {import("./packages.js").Place[]} People first. */
let places = [];
/** @type {{start: number, names: string[], index: number, result: string} | null} What Tab is going round. */
let round = null;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** What could stand for the word that ends at the caret. */
function candidates() {
  const before = box.value.slice(0, box.selectionStart);
  const [whole = "", mark = "", word = ""] = LAST_WORD.exec(before.slice(-80)) ?? [];
  const start = before.length - whole.length;
  const isQuoted = (before.match(/["“”]/g)?.length ?? 0) % 2 === 1;
  const wantsMention = mark !== "" || (EMOTE.test(before) && !isQuoted);
  const names = new Set(/** @type {string[]} */ ([]));
  for (const { name, words, mention } of whole && start > 0 ? places : []) {
    const text = wantsMention ? mention : words;
    const starts = [mention?.slice(1) ?? "", ...`${name} ${words}`.split(" ").filter((one) => !/^(an?|the)$/.test(one))];
    if (text && starts.some((one) => folded(one).startsWith(folded(word)))) names.add(text);
  }
  return { start, names: [...names], isMention: mark !== "" };
}

/** With nothing to complete, Tab leaves the box as it does anywhere. */
function complete() {
  if (round?.result === box.value) {
    round.index += 1;
  } else {
    round = { ...candidates(), index: 0, result: "" };
  }
  const name = round.names[round.index];
  if (!name) return false;
  const going = round;
  composer.insert(name, going.start);
  round = { ...going, result: box.value };
  announce(name);
  return true;
}

/** A phone has no Tab, so a mention's names are buttons too. */
function offer() {
  const { start, names, isMention } = candidates();
  const typed = box.value.slice(start, box.selectionStart);
  const offered = isMention ? names.filter((name) => name !== typed).slice(0, MOST_OFFERED) : [];
  part("names").replaceChildren(...offered.map((name) => button(name, () => composer.insert(`${name} `, start))));
}

box.addEventListener("keydown", (event) => {
  if (event.key !== "Tab") round = null;
  else if (!event.shiftKey && complete()) event.preventDefault();
});

composer.changed.listen(offer);
session.opened.listen(() => {
  places = [];
});
subscribe("Earshot.Room", (room) => {
  const others = room.places.filter(({ you }) => !you);
  places = others.toSorted((one, other) => Number(other.kind === "person") - Number(one.kind === "person"));
  round = null;
  offer();
});
