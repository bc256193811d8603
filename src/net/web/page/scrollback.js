// Takes the game's text to the screen, and keeps the latest of it, with the history, for as long as the login lasts.

import * as history from "./history.js";
import * as link from "./link.js";
import * as outbox from "./outbox.js";
import * as session from "./session.js";
import { load, save } from "./storage.js";
import * as transcript from "./transcript.js";

/**
 * @import { Line } from "./packages.js"
 * @import { Login } from "./session.js"
 */

const KEPT_TEXTS = 1000;
/** A browser gives a site about five million, and drafts must always have room. */
const KEPT_CHARACTERS = 400_000;
const KEEP_AFTER_MS = 2000;

/** @type {Login | null} */
let owner = null;
/** @type {Line[][]} */
let texts = [];
let seen = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

const keyOf = (/** @type {Login} */ login) => `scrollback ${login.character.id}`;

/** @param {Line[]} lines */
function add(lines) {
  if (!owner) return;
  transcript.add(lines);
  texts.push(lines);
  timer ??= setTimeout(keep, KEEP_AFTER_MS);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} room
 */
function latestThatFit(items, room) {
  let used = 0;
  return items.slice(items.findLastIndex((item) => (used += JSON.stringify(item).length) > room) + 1);
}

function keep() {
  clearTimeout(timer);
  timer = undefined;
  texts = latestThatFit(texts.slice(-KEPT_TEXTS), KEPT_CHARACTERS);
  const typed = latestThatFit(history.all(), KEPT_CHARACTERS / 4);
  if (owner && session.mayKeep()) save(owner.scope, keyOf(owner), { texts, seen, typed });
}

/** @param {Login} login */
const forget = (login) => save(login.scope, keyOf(login), null);

session.opened.listen((login) => {
  const nothing = { texts: /** @type {Line[][]} */ ([]), seen: 0, typed: /** @type {string[]} */ ([]) };
  const kept = login ? load(login.scope, keyOf(login), nothing) : nothing;
  owner = login;
  ({ texts, seen } = kept);
  session.noteSeen(seen);
  history.restore(kept.typed);
  transcript.restore(texts);
});

session.amended.listen((login) => {
  if (owner) forget(owner);
  owner = login;
  keep();
});

session.ended.listen(forget);

link.subscribe("Earshot.Page.Text", ({ number, lines }) => {
  seen = number ?? seen;
  session.noteSeen(seen);
  add(lines);
});

link.plainText.listen(transcript.note);
outbox.taken.listen((text) => add([[["typed", `> ${text}`]]]));
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep);
