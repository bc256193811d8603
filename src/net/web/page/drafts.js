// What a character's player has written and not sent. It is a pile: the top is in the box, and the rest are set aside.

import { mayHoldPassword } from "./secrets.js";
import * as session from "./session.js";
import { Signal } from "./signal.js";
import { load, save } from "./storage.js";

/** @type {Signal<void>} They are now another character's, or nobody's. */
export const replaced = new Signal();

let key = "";
let top = "";
/** @type {string[]} */
let aside = [];

export const current = () => top;
export const countAside = () => aside.length;

/** @param {string} text */
export function set(text) {
  top = text;
  keep();
}

/**
 * Begins another, and sets aside the one that there was.
 * @param {string} text
 */
export function begin(text) {
  if (top.trim()) aside.push(top);
  set(text);
}

/** Has done with the top one, so that the one beneath comes back. */
export function finish() {
  set(aside.pop() ?? "");
}

/** Brings back the latest that was set aside, and puts the top one at the bottom. */
export function turn() {
  if (top.trim()) aside.unshift(top);
  finish();
}

function keep() {
  const pile = [...aside, mayHoldPassword(top) ? "" : top].filter((text) => !mayHoldPassword(text));
  if (session.mayKeep()) save("browser", key, pile.some(Boolean) ? pile : null);
}

/** @param {import("./session.js").Login | null} login */
function open(login) {
  key = `drafts ${login?.character.id}`;
  aside = load("browser", key, []);
  top = aside.pop() ?? "";
  replaced.emit();
}

session.opened.listen(open);
session.amended.listen((login) => key === `drafts ${login.character.id}` || open(login));
