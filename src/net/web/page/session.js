// Who is logged in, and getting them back in when the link is lost.

import * as link from "./link.js";
import { Signal } from "./signal.js";
import { load, randomId, save } from "./storage.js";

/**
 * @import { Character } from "./packages.js"
 * @import { Scope } from "./storage.js"
 * @typedef {{token: string, character: Character}} Login
 * @typedef {"out" | "resuming" | "playing" | "elsewhere"} State
 */

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 10_000;
const UNREACHABLE = "The game cannot be reached just now. Try again in a moment.";

/** @type {Signal<State>} */
export const changed = new Signal();
/** @type {Signal<Login | null>} What is kept for this character, or for nobody, is now to be shown. */
export const opened = new Signal();
/** @type {Signal<Login>} The same login goes on as another character, or with another token. */
export const amended = new Signal();
/** @type {Signal<Login>} It is over, and nothing private of it may be left in the browser. */
export const ended = new Signal();
/** @type {Signal<string>} Why the player is not in the game. */
export const refused = new Signal();

/** Carries the token of a login that is over to any other tab that still shows its scrollback. */
const endings = new BroadcastChannel("earshot endings");
const tab = load("tab", "id", randomId());
/** @type {State} */
let state = "out";
/** @type {Login | null} */
let login = null;
/** @type {{body: {call: string}, scope: Scope} | null} A form that has been filled in and not answered. */
let application = null;
/** @type {string | null} The token of a login that was left, until the server can be told to end it. */
let abandoned = null;
/** The number of the last text that the scrollback has. */
let seen = 0;
let lastWords = "";
let isInsisting = false;
let failures = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

export const isPlaying = () => state === "playing";
/** Another tab may be keeping the same things, and then this one must not write over them. */
export const mayKeep = () => state === "playing" || state === "resuming";

/**
 * Whether it is the one login that a new tab would take up.
 * @param {Login} one
 */
export const isRemembered = (one) => load("browser", "login", { token: "" }).token === one.token;

/** @param {number} number */
export function noteSeen(number) {
  seen = number;
}

export function start() {
  save("tab", "id", tab);
  login = load("tab", "login", load("browser", "login", /** @type {Login | null} */ (null)));
  opened.emit(login);
  become(login ? "resuming" : "out");
  link.open();
}

/**
 * @param {{call: string, [field: string]: unknown}} body
 * @param {Scope} scope Where the token is to be kept.
 */
export function apply(body, scope) {
  application = { body, scope };
  if (link.isWelcomed()) knock();
  else if (!link.isOpen()) link.open();
}

export function retryNow() {
  clearTimeout(retry);
  if (state === "resuming" && !link.isOpen()) link.open();
}

/** Takes the character from wherever else they are being played. */
export function insist() {
  isInsisting = true;
  opened.emit(login);
  become("resuming");
  link.open();
}

/** Leaves the login to whichever tab has it. */
export function stepAside() {
  leave("");
}

/** It does not wait for the server, since the link may be dead and the player about to walk away. */
export function logOut() {
  abandoned = login?.token ?? null;
  if (isPlaying()) link.sendLine(randomId(), "quit");
  end("You have logged out.");
}

/** @param {string} why */
function end(why) {
  if (login) {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has only its own origin
    endings.postMessage(login.token);
    ended.emit(login);
    if (isRemembered(login)) save("browser", "login", null);
  }
  leave(why);
}

/** @param {string} why */
function leave(why) {
  save("tab", "login", null);
  login = null;
  isInsisting = false;
  become("out");
  opened.emit(null);
  refused.emit(why);
  link.open();
}

/** @param {State} next */
function become(next) {
  state = next;
  changed.emit(next);
}

function knock() {
  if (abandoned) link.sendPackage("Earshot.Page.Call", { call: "log_out", token: abandoned });
  abandoned = null;
  if (login) link.call({ call: "resume", token: login.token, tab, seen, insist: isInsisting });
  else if (application) link.call({ ...application.body, tab });
}

/** @param {Login} latest */
function keep(latest) {
  if (login ? isRemembered(login) : application?.scope === "browser") save("browser", "login", latest);
  save("tab", "login", latest);
  login = latest;
}

/**
 * @param {Character} character
 * @param {string | null} token
 */
function amend(character, token) {
  if (!login || (!token && character.id === login.character.id && character.name === login.character.name)) return;
  keep({ character, token: token ?? login.token });
  amended.emit(login);
}

/** The waits differ, so that a restarted server is not met by every page at once. */
function retryLater() {
  const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 1.5 ** failures);
  failures += 1;
  clearTimeout(retry);
  retry = setTimeout(retryNow, longest * (0.5 + Math.random() / 2));
}

/** @param {string} why */
function fail(why) {
  if (state === "resuming") {
    link.close();
    retryLater();
  } else if (application) {
    application = null;
    refused.emit(why);
  }
}

link.subscribe("Earshot.Page.Welcome", knock);
link.subscribe("Earshot.Page.Refused", ({ why }) => fail(why));
link.subscribe("Earshot.Page.Taken", ({ character }) => character && amend(character, null));
link.subscribe("Earshot.Page.Ended", ({ why }) => end(why ?? lastWords));

link.subscribe("Earshot.Page.Text", ({ lines }) => {
  lastWords = lines.map((line) => line.map(([, text]) => text).join("")).join(" ");
});

link.subscribe("Earshot.Page.Entered", ({ token, character }) => {
  if (login) {
    amend(character, token);
  } else if (token) {
    keep({ token, character });
    opened.emit(login);
  }
  application = null;
  isInsisting = false;
  failures = 0;
  become("playing");
});

link.subscribe("Earshot.Page.Elsewhere", () => {
  link.close();
  become("elsewhere");
});

link.lost.listen(() => {
  if (state === "playing") become("resuming");
  fail(UNREACHABLE);
});

endings.addEventListener("message", ({ data: token }) => token === login?.token && end("Your login has ended in another tab."));
addEventListener("online", retryNow);
document.addEventListener("visibilitychange", retryNow);
