// The room as boxes within boxes, with who would hear what. A click looks at a person or a window, or goes to a place or by a door.

import { button, capitalised, element, part, redraw } from "./dom.js";
import { subscribe } from "./link.js";
import { press } from "./outbox.js";
import * as session from "./session.js";

/** @import { Carry, Place, Room } from "./packages.js" */

const SPEECH = { whisper: "a whisper", say: "speech", shout: "a shout" };
const SNATCHES = { whisper: "part of a whisper", say: "some speech", shout: "part of a shout" };
const VERBS = { person: "look at", thing: "approach", detail: "approach", exit: "look at" };

/** @param {Carry | null} carry */
const loudness = (carry) => (carry ? Object.keys(SPEECH).indexOf(carry) : Infinity);

/**
 * What someone hears whole, and then the quietest that is not safe from them.
 * @param {Place} place
 */
function hearing({ hears, catches, could_hear, could_catch }) {
  const clauses = hears ? [`hears ${SPEECH[hears]}`] : [];
  if (catches && loudness(catches) < loudness(hears)) clauses.push(`catches ${SNATCHES[catches]}`);
  if (could_hear && loudness(could_hear) < loudness(hears)) clauses.push(`could listen in on ${SPEECH[could_hear]}`);
  if (could_catch && loudness(could_catch) < Math.min(loudness(catches), loudness(could_hear))) {
    clauses.push(`could catch ${SNATCHES[could_catch]}`);
  }
  return clauses.join(", ") || "out of earshot";
}

/** @param {Place} place */
function nameplate({ name, words, kind, passable, you }) {
  const label = you ? "You" : name;
  if (!words) return element("span", "name", label);
  const command = `${passable ? "go" : VERBS[kind]} ${words}`;
  return Object.assign(button(label, () => press(command)), { className: "name", title: command });
}

/**
 * @param {Place} place
 * @param {Place | undefined} parent
 */
function box(place, parent) {
  const made = element("li", place.kind, nameplate(place));
  if (parent && place.prep) {
    const anchor = parent.kind === "person" ? parent.name : "it";
    made.prepend(element("small", "", `${place.prep} ${anchor}: `));
  }
  if (place.you) {
    made.classList.add("you");
  } else if (place.kind === "person") {
    made.classList.add(place.hears ?? "beyond");
    made.append(element("small", "", ` ${hearing(place)}`));
  } else if (place.could_catch) {
    made.append(element("small", "", " (an ear to it could catch speech)"));
  }
  return made;
}

/**
 * The places that someone is at come first, and all the rest are small.
 * @param {Place[]} places
 */
function tree(places) {
  /** @type {Set<number | null>} */
  const peopled = new Set();
  for (const place of places.toReversed()) {
    if (place.kind === "person" || peopled.has(place.id)) peopled.add(place.id).add(place.parent);
  }
  const whole = element("ul", "");
  /** @type {Map<number | null, HTMLElement>} */
  const boxes = new Map();
  for (const place of places) {
    const parent = boxes.get(place.parent);
    const made = box(place, places.find(({ id }) => id === place.parent));
    made.classList.toggle("peopled", peopled.has(place.id));
    boxes.set(place.id, made);
    const list = parent && (parent.querySelector(":scope > ul") ?? parent.appendChild(element("ul", "")));
    (list ?? whole).append(made);
  }
  return whole;
}

/** @param {Room} room */
function draw({ name, places, unlisted, obscured }) {
  part("room").textContent = part("fold").textContent = capitalised(name);
  const notes = [];
  if (unlisted > 0) notes.push(unlisted === 1 ? "One more is in sight." : `${unlisted} more are in sight.`);
  if (obscured) notes.push("You cannot see who else might hear you.");
  redraw(part("picture"), [tree(places), ...notes.map((note) => element("p", "", note))]);
}

subscribe("Earshot.Room", draw);
session.opened.listen(() => draw({ name: "the room", places: [], unlisted: 0, obscured: false }));
