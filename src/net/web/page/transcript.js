// The scrollback on the screen. It follows the game until the player scrolls up, and then counts what comes below.

import { element, part } from "./dom.js";
import { lineElement } from "./line.js";
import { Signal } from "./signal.js";

const MOST_TEXTS = 3000;
/** How close to the end, in pixels, still counts as being there. */
const NEAR_THE_END = 8;
/** With less room than this, as over a phone's keyboard, nearly everything would be too tall to show whole. */
const ROOM_TO_READ = 200;

/** @type {Signal<void>} Something has come from the game. */
export const grew = new Signal();

const log = part("transcript");
const below = part("below");
let isFollowing = true;
let linesBelow = 0;
let lastTop = 0;
let scrollIsDue = false;
/** @type {Element | null} The first of the texts that have yet to be scrolled to. */
let firstFresh = null;
/** Whether anything has come since the tab went out of sight. */
let hasUnread = false;

/** @param {import("./packages.js").Line[]} lines */
function textElement(lines) {
  const made = element("div", "", ...lines.map(lineElement));
  // A map is set as large as will fit.
  const widths = [...made.querySelectorAll(".verbatim")].map(({ textContent }) => textContent?.length ?? 0);
  if (widths.length > 0) made.style.setProperty("--columns", String(Math.max(...widths)));
  return made;
}

/** @param {import("./packages.js").Line[]} lines */
export function add(lines) {
  if (!scrollIsDue) noticeScrolling();
  const text = log.appendChild(textElement(lines));
  firstFresh ??= text;
  if (document.hidden && !hasUnread) markUnreadFrom(text);
  // Nothing goes from the top while it may be being read, unless there is far too much.
  while (log.childElementCount > (isFollowing ? MOST_TEXTS : 3 * MOST_TEXTS)) {
    log.firstElementChild?.remove();
    lastTop = 0;
  }
  if (!isFollowing) countBelow(linesBelow + lines.length);
  keepUp();
  grew.emit();
}

/** @param {HTMLElement} first */
function markUnreadFrom(first) {
  hasUnread = true;
  log.querySelector(".first-unread")?.classList.remove("first-unread");
  first.classList.add("first-unread");
}

export const asText = () => [...log.querySelectorAll("p")].map(({ textContent }) => `${textContent}\n`).join("");

/**
 * A line of the page's own, which is not kept.
 * @param {string} text
 */
export function note(text) {
  add([[["aside", text]]]);
}

/**
 * Shows what was kept, without a screen reader reading it all out.
 * @param {import("./packages.js").Line[][]} texts
 */
export function restore(texts) {
  log.ariaLive = "off";
  log.replaceChildren(...texts.map(textElement));
  requestAnimationFrame(() => log.removeAttribute("aria-live"));
  lastTop = 0;
  follow();
}

export function follow() {
  isFollowing = true;
  firstFresh = null;
  lastTop = log.scrollTop;
  countBelow(0);
  keepUp();
}

/** @param {number} pages */
export function scroll(pages) {
  log.scrollBy(0, pages * 0.9 * log.clientHeight);
  noticeScrolling();
}

/** @param {number} count */
function countBelow(count) {
  linesBelow = count;
  below.hidden = isFollowing;
  below.textContent = ["More below", "1 new line below"][count] ?? `${count} new lines below`;
}

function stopFollowing() {
  isFollowing = false;
  countBelow(linesBelow);
}

/** Only a move upwards stops the following, since new lines also leave the end behind. */
function noticeScrolling() {
  const top = log.scrollTop;
  if (log.scrollHeight - top - log.clientHeight < NEAR_THE_END) {
    if (!isFollowing) follow();
  } else if (top < lastTop) {
    stopFollowing();
  }
  lastTop = top;
}

/** The first new text that is taller than the screen. It is shown from its beginning, and waits to be read. */
function tallText() {
  if (log.clientHeight < ROOM_TO_READ) return null;
  for (let text = firstFresh; text instanceof HTMLElement; text = text.nextElementSibling) {
    if (text.offsetHeight > log.clientHeight) return text;
  }
  return null;
}

function keepUp() {
  if (!isFollowing || scrollIsDue) return;
  scrollIsDue = true;
  requestAnimationFrame(() => {
    scrollIsDue = false;
    if (!isFollowing) return;
    const tall = tallText();
    firstFresh = null;
    log.scrollTop = tall?.offsetTop ?? log.scrollHeight;
    if (tall) stopFollowing();
    lastTop = log.scrollTop;
  });
}

log.addEventListener("scroll", noticeScrolling);
below.addEventListener("click", follow);
document.addEventListener("visibilitychange", () => (hasUnread = false));
new ResizeObserver(keepUp).observe(log);
