// Joins the page to the socket: the command line, its history, and what to do with each thing that arrives.

import { exitButtons, picture, showRequests } from "./scene.js";
import { Telnet } from "./telnet.js";
import { Transcript } from "./transcript.js";

const MOST_HISTORY = 200;
/** What comes before the password, in a line that has one. */
const BEFORE_PASSWORD = /^\s*((?:connect|create)\s+\S+|password)\s+\S/i;

/** @param {string} id */
function part(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

const input = /** @type {HTMLInputElement} */ (part("command"));
const transcript = new Transcript(part("transcript"));
/** @type {string[]} */
const history = [];
let recalled = 0;
let draft = "";
let question = "";
let telnet = connect();

function connect() {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  showConnected(true);
  socket.addEventListener("close", () => {
    transcript.note("The connection has closed.");
    ask("");
    hide(false);
    showRequests(part("requests"), [], send);
    part("scene").hidden = true;
    showConnected(false);
  });
  return new Telnet(socket, {
    text: (text) => transcript.write(text),
    prompt: () => ask(transcript.takePrompt()),
    hide,
    data,
  });
}

/** @param {boolean} connected */
function showConnected(connected) {
  input.hidden = part("send").hidden = !connected;
  part("reconnect").hidden = connected;
  (connected ? input : part("reconnect")).focus();
}

/** @param {string} prompt */
function ask(prompt) {
  question = prompt;
  part("prompt").ariaLive = prompt ? "polite" : "off";
  part("prompt").textContent = prompt.trim() || "Command";
  part("prompt").classList.toggle("unseen", !prompt);
}

/** @param {boolean} hidden */
function hide(hidden) {
  // Half of a password must not come into view.
  if (input.type === "password" && !hidden) input.value = "";
  input.type = hidden ? "password" : "text";
}

/**
 * @param {string} name
 * @param {unknown} body
 */
function data(name, body) {
  if (name === "Earshot.Room") {
    const room = /** @type {import("./scene.js").Room} */ (body);
    part("room").textContent = room.name.replace(/^./, (first) => first.toUpperCase());
    part("picture").replaceChildren(picture(room));
    part("scene").hidden = false;
  } else if (name === "Room.Info") {
    part("exits").replaceChildren(...exitButtons(/** @type {import("./scene.js").RoomInfo} */ (body), press));
  } else if (name === "Earshot.Requests") {
    showRequests(part("requests"), /** @type {import("./scene.js").Request[]} */ (body), press);
  }
}

/**
 * A button is about to vanish, so the keyboard goes back to the command line, unless that would raise one on screen.
 * @param {string} line
 */
function press(line) {
  if (!question) send(line);
  if (matchMedia("not (pointer: coarse)").matches) input.focus();
}

/** @param {string} line */
function send(line) {
  const shown = input.type === "password" ? "" : BEFORE_PASSWORD.exec(line)?.[1]?.concat(" ");
  transcript.note(`${question || "> "}${shown === undefined ? line : `${shown}(hidden)`}`);
  if (shown === undefined && line && line !== history.at(-1)) history.push(line);
  if (history.length > MOST_HISTORY) history.shift();
  recalled = history.length;
  ask("");
  telnet.sendLine(line);
}

/** @param {number} step */
function recall(step) {
  if (input.type === "password") return;
  if (recalled === history.length) draft = input.value;
  recalled = Math.max(0, Math.min(history.length, recalled + step));
  input.value = history[recalled] ?? draft;
}

const KEYS = new Map([
  ["ArrowUp", () => recall(-1)],
  ["ArrowDown", () => recall(1)],
  ["PageUp", () => transcript.scroll(-1)],
  ["PageDown", () => transcript.scroll(1)],
]);

input.addEventListener("keydown", (event) => {
  const act = KEYS.get(event.key);
  if (!act || event.isComposing) return;
  event.preventDefault();
  act();
});

part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  send(input.value);
  input.value = "";
});

part("reconnect").addEventListener("click", () => {
  telnet = connect();
});

part("fold").toggleAttribute("open", matchMedia("(width >= 52rem)").matches);
