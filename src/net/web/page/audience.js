// Says, under the box, who would get what is in it.

import * as composer from "./composer.js";
import { part } from "./dom.js";
import { sendPackage, subscribe } from "./link.js";
import { asLine, bytesTooMany } from "./outbox.js";
import { mayHoldPassword } from "./secrets.js";
import * as session from "./session.js";
import { Signal } from "./signal.js";

/** The server is asked no oftener than this. */
const PAUSE_MS = 500;
/** A GMCP message may be shorter than a line, and the server drops one that is too long. */
const MOST_BYTES = 8000;

/** @type {Signal<string>} The sentence under the box, which is empty if nobody would get what is in it. */
export const told = new Signal();

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {string} text */
function say(text, isWarning = false) {
  part("audience").textContent = text;
  part("audience").classList.toggle("warning", isWarning);
  told.emit(text);
}

/** @param {string} line */
const fitsInQuestion = (line) => new TextEncoder().encode(JSON.stringify(line)).length <= MOST_BYTES;

/** The draft as the server would be asked about it, if it can be. */
function question() {
  const text = asLine(composer.box.value);
  return text && fitsInQuestion(text) && session.isPlaying() && !mayHoldPassword(text) ? { text } : null;
}

function ask() {
  timer = undefined;
  const body = question();
  if (body) sendPackage("Earshot.Draft", body);
}

function review() {
  const excess = bytesTooMany(composer.box.value);
  if (excess > 0) say(`This is too long to send at once, by about ${excess} letters.`, true);
  else if (!fitsInQuestion(asLine(composer.box.value))) say("This can be sent, but is too long for a word on who would get it.");
  else if (!question()) say("");
  else timer ??= setTimeout(ask, PAUSE_MS);
}

composer.changed.listen(review);
session.changed.listen(review);
subscribe("Earshot.Room", review);
subscribe("Earshot.Audience", ({ text }) => question() && say(text));
