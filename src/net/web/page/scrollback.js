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
 * @import { Scope } from "./storage.js"
 * @typedef {{character: string, texts: Line[][], seen: number, typed: string[]}} Kept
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

/** @type {Kept} */
const NOTHING = { character: "", texts: [], seen: 0, typed: [] };

/** @param {Login} login */
const scopesOf = (login) => /** @type {Scope[]} */ (session.isRemembered(login) ? ["tab", "browser"] : ["tab"]);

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
  if (!owner || !session.mayKeep()) return;
  for (const scope of scopesOf(owner)) save(scope, "scrollback", { character: owner.character.id, texts, seen, typed });
}

/**
 * Another tab may have gone further than this one.
 * @param {Login} login
 */
function latestKept(login) {
  const all = scopesOf(login).map((scope) => load(scope, "scrollback", NOTHING));
  return all.filter(({ character }) => character === login.character.id).toSorted((one, other) => other.seen - one.seen)[0];
}

session.opened.listen((login) => {
  const kept = (login && latestKept(login)) ?? NOTHING;
  owner = login;
  texts = [...kept.texts];
  seen = kept.seen;
  session.noteSeen(seen);
  history.restore(kept.typed);
  transcript.restore(texts);
});

session.amended.listen((login) => {
  owner = login;
  keep();
});

session.ended.listen((login) => {
  for (const scope of scopesOf(login)) save(scope, "scrollback", null);
});

link.subscribe("Earshot.Page.Text", ({ number, lines }) => {
  seen = number ?? seen;
  session.noteSeen(seen);
  add(lines);
});

link.plainText.listen(transcript.note);
outbox.posted.listen(transcript.follow);
outbox.taken.listen((text) => add([[["typed", `> ${text}`]]]));
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep);
