// What GMCP adds to the text: a picture of the room, its exits, and buttons for requests.

import { element } from "./transcript.js";

/**
 * @typedef {object} Place
 * @property {number} id
 * @property {string} name
 * @property {"detail" | "exit" | "thing" | "person"} kind
 * @property {string | null} prep
 * @property {number | null} parent
 * @property {boolean} you
 * @property {"whisper" | "say" | "shout" | null} hears
 *
 * @typedef {{name: string, places: Place[]}} Room
 * @typedef {{exits: Record<string, number>}} RoomInfo
 * @typedef {{number: number, from: string, text: string, choices: string[], seconds: number}} Request
 * @typedef {(line: string) => void} Send
 */

const HEARING = { whisper: "hears a whisper", say: "hears you speak", shout: "hears a shout", beyond: "out of earshot" };
/** Buttons move as requests come and go, and a click this soon afterwards may have been meant for another. */
const SETTLING_MS = 500;
let requestsMovedAt = 0;
const DIRECTIONS = new Map(
  Object.entries({
    n: "north",
    ne: "northeast",
    e: "east",
    se: "southeast",
    s: "south",
    sw: "southwest",
    w: "west",
    nw: "northwest",
    u: "up",
    d: "down",
  }),
);

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} press
 */
function button(label, press) {
  const made = element("button", "", label);
  made.addEventListener("click", press);
  return made;
}

/**
 * @param {Place} place
 * @param {Place | undefined} parent
 */
function box(place, parent) {
  const anchor = parent?.kind === "person" ? parent.name : "it";
  const where = parent && place.prep ? [element("small", "", `${place.prep} ${anchor}: `)] : [];
  const made = element("li", place.kind, ...where, element("span", "", place.you ? "You" : place.name));
  if (place.you) {
    made.classList.add("you");
  } else if (place.kind === "person") {
    const hearing = place.hears ?? "beyond";
    made.classList.add(hearing);
    made.append(element("small", "", ` ${HEARING[hearing]}`));
  }
  return made;
}

/**
 * Draws the room's own parts, and of its things only those that someone is placed by.
 * @param {Room} room
 */
export function picture({ places }) {
  /** @type {Set<number | null>} */
  const peopled = new Set();
  for (const place of places.toReversed()) {
    if (place.kind === "person" || peopled.has(place.id)) peopled.add(place.id).add(place.parent);
  }
  const whole = element("ul", "");
  /** @type {Map<number | null, HTMLElement>} */
  const boxes = new Map();
  for (const place of places.filter(({ id, kind }) => kind !== "thing" || peopled.has(id))) {
    const parent = boxes.get(place.parent);
    const made = box(place, places.find(({ id }) => id === place.parent));
    made.classList.toggle("peopled", peopled.has(place.id));
    boxes.set(place.id, made);
    const list = parent && (parent.querySelector(":scope > ul") ?? parent.appendChild(element("ul", "")));
    (list ?? whole).append(made);
  }
  return whole;
}

/**
 * @param {RoomInfo} info
 * @param {Send} send
 */
export function exitButtons({ exits }, send) {
  const directions = Object.keys(exits).map((short) => DIRECTIONS.get(short) ?? short);
  return directions.map((direction) => button(direction, () => send(`go ${direction}`)));
}

/**
 * A request that is still open keeps its buttons, and so keeps the keyboard's focus.
 * @param {HTMLElement} section
 * @param {Request[]} requests
 * @param {Send} send
 */
export function showRequests(section, requests, send) {
  const waiting = new Map(requests.map((request) => [`${request.number}\n${request.text}`, request]));
  for (const shown of section.querySelectorAll("div")) {
    if (waiting.delete(shown.dataset.key ?? "")) continue;
    shown.remove();
    requestsMovedAt = performance.now();
  }
  for (const [key, { number, text, choices, seconds }] of waiting) {
    const buttons = choices.map((verb) =>
      button(verb.charAt(0).toUpperCase() + verb.slice(1), ({ detail: clicks }) => {
        const isAimed = clicks === 0 || performance.now() - requestsMovedAt > SETTLING_MS;
        if (isAimed) send(`${verb} ${number}`);
      }),
    );
    const row = element("div", "request", element("p", "", text), ...buttons, countdown(seconds));
    Object.assign(row, { role: "group", ariaLabel: text }).dataset.key = key;
    section.prepend(row);
    requestsMovedAt = performance.now();
  }
}

/** @param {number} seconds */
function countdown(seconds) {
  const bar = Object.assign(element("progress", ""), { max: Math.max(seconds, 1), value: seconds, ariaHidden: "true" });
  const timer = setInterval(() => {
    bar.value -= 1;
    if (!bar.isConnected) clearInterval(timer);
  }, 1000);
  return bar;
}
