// Lines on their way to the game. Each is kept until the server says that it has been run, so none is lost, and is
// sent again only if the server says that it has not, so none is run twice.

import * as link from "./link.js";
import * as session from "./session.js";
import { Signal } from "./signal.js";
import { load, randomId, save } from "./storage.js";

/**
 * @typedef {object} Parcel
 * @property {number} id
 * @property {string} text As it was written.
 * @property {number} at When.
 * @property {boolean} wasSent It has been put on some socket.
 * @property {"late" | "unsure" | null} held Why the player must say whether to send it.
 */

/** After this long the scene may have moved on. */
const LATE_MS = 120_000;

/** @type {Signal<Parcel[]>} */
export const changed = new Signal();
/** @type {Signal<void>} The player has just sent something, from the box or by a button. */
export const posted = new Signal();
/** @type {Signal<string>} The game has run this, and its answer comes next. */
export const taken = new Signal();

/** @returns {{parcels: Parcel[], lastTaken: number | null}} */
const emptyBox = () => ({ parcels: [], lastTaken: null });

let box = emptyBox();
let key = "";
let mostBytes = Infinity;

/**
 * Written text as the one line that the game takes.
 * @param {string} text
 */
export const asLine = (text) =>
  text
    .trim()
    .replace(/%(?=[\n\t])/g, "% ")
    .replace(/\n {2,}/g, "\n\t")
    .replaceAll("\n", "%r")
    .replaceAll("\t", "%t");

/** @param {string} text */
export const bytesTooMany = (text) => Math.max(0, new TextEncoder().encode(asLine(text)).length - mostBytes);

/** @param {string} text */
export function post(text) {
  /** @type {Parcel} */
  const parcel = { id: randomId(), text, at: Date.now(), wasSent: false, held: null };
  box.parcels.push(parcel);
  if (session.isPlaying()) send(parcel);
  update();
  posted.emit();
}

/**
 * For a button, whose command was meant for the room as it is now, and so does not wait for a lost link.
 * @param {string} line
 */
export function press(line) {
  if (session.isPlaying()) post(line);
}

/** @param {Parcel} parcel */
export function withdraw(parcel) {
  box.parcels = box.parcels.filter(({ id }) => id !== parcel.id);
  update();
}

/** @param {Parcel} parcel */
function send(parcel) {
  parcel.wasSent = true;
  link.sendLine(parcel.id, asLine(parcel.text));
}

function update() {
  if (session.mayKeep()) save("browser", key, box);
  changed.emit(box.parcels);
}

/**
 * Lines are run in order, so the last that was run tells of all.
 * @param {number | null} last
 * @param {boolean} isNewToken Then the server knows nothing of earlier lines.
 */
function settle(last, isNewToken) {
  const count = box.parcels.findIndex(({ id }) => id === last) + 1;
  const isKnown = !isNewToken && (count > 0 || last === box.lastTaken);
  box.parcels = box.parcels.filter((parcel, index) => index >= count || (parcel.held && parcel.id !== last));
  box.lastTaken = last;
  for (const parcel of box.parcels) {
    if (parcel.wasSent && !isKnown) parcel.held ??= "unsure";
    else if (isNewToken || Date.now() - parcel.at > LATE_MS) parcel.held ??= "late";
    if (!parcel.held) send(parcel);
  }
  update();
}

session.opened.listen((login) => {
  key = `outbox ${login?.character.id}`;
  box = load("browser", key, emptyBox());
  changed.emit(box.parcels);
});

session.amended.listen(({ character }) => {
  const earlier = key;
  key = `outbox ${character.id}`;
  if (key === earlier) return;
  // What is on its way goes with the connection, and what is held stays with its writer.
  save("browser", earlier, { ...box, parcels: box.parcels.filter(({ held }) => held) });
  const theirs = load("browser", key, emptyBox()).parcels;
  box.parcels = [...theirs.filter(({ held }) => held), ...box.parcels.filter(({ held }) => !held)];
  update();
});

link.subscribe("Earshot.Page.Welcome", ({ line_bytes }) => {
  mostBytes = line_bytes;
});

link.subscribe("Earshot.Page.Entered", ({ line, token }) => settle(line, token !== null));

link.subscribe("Earshot.Page.Taken", ({ line, private: isPrivate }) => {
  const parcel = box.parcels.find(({ id }) => id === line);
  box.lastTaken = line;
  if (!parcel) return update();
  withdraw(parcel);
  if (!isPrivate) taken.emit(parcel.text);
});
