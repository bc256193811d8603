// Buttons for the requests that wait. Each answers by its request's number, which no other will ever have.

import { button, capitalised, element, part } from "./dom.js";
import { subscribe } from "./link.js";
import { press } from "./outbox.js";
import * as session from "./session.js";

/** Buttons move as requests come and go, and a click this soon afterwards may have been meant for another. */
const SETTLING_MS = 500;

/** What the less plain of the answers do. */
const MEANINGS = new Map([
  ["deny", "Refuse quietly"],
  ["return", "Accept, and do the same"],
  ["counter", "Refuse so that others see"],
]);

const section = part("requests");
/** @type {Map<number, HTMLElement>} */
const rows = new Map();
let movedAt = 0;
/** @type {string | undefined} */
let owner;

/** @param {import("./packages.js").Request} request */
function row({ number, choices, seconds }) {
  const buttons = choices.map((verb) => {
    const made = button(capitalised(verb), ({ detail: clicks }) => {
      if (clicks === 0 || performance.now() - movedAt > SETTLING_MS) press(`${verb} ${number}`);
    });
    return Object.assign(made, { title: MEANINGS.get(verb) ?? "" });
  });
  const timeLeft = element("div", "time-left");
  timeLeft.animate({ scale: ["1 1", "0 1"] }, { duration: seconds * 1000, fill: "forwards", easing: `steps(${seconds || 1})` });
  return Object.assign(element("div", "row", element("p", ""), ...buttons, timeLeft), { role: "group" });
}

/**
 * A request that is still open keeps its buttons, and so the keyboard's focus, although its words may change.
 * @param {import("./packages.js").Request[]} requests
 */
function show(requests) {
  for (const [number, shown] of rows) {
    if (requests.some((request) => request.number === number)) continue;
    shown.remove();
    rows.delete(number);
    movedAt = performance.now();
  }
  for (const request of requests) {
    const shown = rows.get(request.number) ?? row(request);
    if (!shown.isConnected) {
      rows.set(request.number, shown);
      section.prepend(shown);
      movedAt = performance.now();
    }
    shown.ariaLabel = request.text;
    shown.querySelector("p")?.replaceChildren(request.text);
  }
}

/**
 * Another character's requests have numbers of their own.
 * @param {import("./session.js").Login | null} login
 */
function belongTo(login) {
  if (login?.character.id !== owner) show([]);
  owner = login?.character.id;
}

// They move too when a request is reworded, or when the box beneath them or its sign grows.
const watcher = new ResizeObserver(() => rows.size > 1 && (movedAt = performance.now()));
watcher.observe(section);
watcher.observe(part("composer"));

subscribe("Earshot.Requests", show);
session.opened.listen(belongTo);
session.amended.listen(belongTo);
