// The box that poses and commands are written in.

import { part, partOfKind } from "./dom.js";
import * as drafts from "./drafts.js";
import * as history from "./history.js";
import * as outbox from "./outbox.js";
import { askForNewPassword } from "./password.js";
import { beginsLikeLogin, isAboutPassword, isLogin } from "./secrets.js";
import * as session from "./session.js";
import { Signal } from "./signal.js";
import * as transcript from "./transcript.js";

const LOGGED_IN = "You are logged in already, so that line was not sent. 'character' lists your characters.";
const LIKE_A_LOGIN = "That begins as a login does. If it holds no password, send it again and it will go.";

/** The line that its writer has been asked to send again. */
let queried = "";

export const box = partOfKind("command", HTMLTextAreaElement);
/** @type {Signal<string>} What is in the box has changed. */
export const changed = new Signal();

/**
 * Puts text in the box, and sets aside what was there.
 * @param {string} text
 */
export function write(text) {
  drafts.begin(text);
  showDraft();
  box.focus();
}

/**
 * Types over part of the box, so that Undo takes it back.
 * @param {string} text
 */
export function insert(text, start = box.selectionStart, end = box.selectionEnd) {
  box.focus();
  box.setSelectionRange(start, end);
  document.execCommand("insertText", false, text);
}

function showDraft() {
  history.stopRecalling();
  show(drafts.current());
}

/** @param {string} text */
function show(text) {
  box.value = text;
  refresh();
}

function refresh() {
  fit();
  const count = drafts.countAside();
  part("set-aside").hidden = count === 0;
  part("set-aside").textContent = count === 1 ? "1 draft set aside" : `${count} drafts set aside`;
  // A phone has no Up key, and room for one button.
  part("earlier").hidden = box.value !== "" && !history.isRecalling();
  part("new-line").hidden = !part("earlier").hidden;
  changed.emit(box.value);
}

/** Grows the box to its text. Its form holds its height meanwhile, or the scrollback would jump. */
function fit() {
  const form = part("composer");
  form.style.minHeight = `${form.offsetHeight}px`;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  form.style.minHeight = "";
}

function send() {
  const text = box.value.trim();
  if (!text || !session.mayKeep() || outbox.bytesTooMany(text) > 0) return;
  if (isAboutPassword(text)) askForNewPassword();
  else if (isLogin(text)) explain(LOGGED_IN);
  else if (beginsLikeLogin(text) && text !== queried) {
    queried = text;
    return explain(LIKE_A_LOGIN);
  } else outbox.post(text);
  queried = "";
  if (!history.isRecalling()) drafts.finish();
  showDraft();
}

/** @param {string} why */
function explain(why) {
  transcript.note(why);
  transcript.follow();
}

/**
 * Up and Down move about a draft of several rows, and go to other lines only from its ends.
 * @param {number} steps
 */
function recall(steps) {
  const isOneRow = box.scrollHeight < 2 * parseFloat(getComputedStyle(box).lineHeight);
  const isAtEdge = box.selectionEnd === (steps > 0 ? 0 : box.value.length);
  const isUntouched = history.isRecalling() && box.selectionStart === box.value.length;
  if (!isOneRow && !isAtEdge && !isUntouched) return false;
  if (steps < 0 && !history.isRecalling()) return false;
  goBack(steps);
  return true;
}

/** @param {number} steps */
function goBack(steps) {
  show(history.goBack(steps) ?? drafts.current());
}

function setAside() {
  if (history.isRecalling()) history.stopRecalling();
  else if (box.value.trim()) drafts.begin("");
  else drafts.finish();
  showDraft();
}

box.addEventListener("input", () => {
  if (history.isRecalling()) drafts.begin(box.value);
  else drafts.set(box.value);
  history.stopRecalling();
  refresh();
});

box.addEventListener("keydown", (event) => {
  if (event.isComposing || event.shiftKey || event.altKey) return;
  if (event.key === "Enter") {
    event.preventDefault();
    send();
  } else if (event.key === "Escape") {
    setAside();
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    if (recall(event.key === "ArrowUp" ? 1 : -1)) event.preventDefault();
  }
});

part("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
  box.focus();
});

// A press on one of the form's buttons must not put a phone's keyboard away.
part("composer").addEventListener("mousedown", (event) => {
  if (event.target instanceof HTMLButtonElement) event.preventDefault();
});

part("earlier").addEventListener("click", () => goBack(1));
part("new-line").addEventListener("click", () => insert("\n"));
part("set-aside").addEventListener("click", () => {
  drafts.turn();
  showDraft();
  box.focus();
});

addEventListener("resize", fit);
drafts.replaced.listen(showDraft);
outbox.taken.listen(history.add);
session.changed.listen((state) => {
  box.readOnly = state === "elsewhere";
  requestAnimationFrame(fit);
});
