// The socket, and its heartbeat. Any module can subscribe here to a GMCP package, or send one.

import { MODULES } from "./packages.js";
import { Signal } from "./signal.js";
import { Telnet } from "./telnet.js";

/** @import { Packages } from "./packages.js" */

const BEAT_MS = 1000;
/** After so long a silence the server is asked whether it is there. */
const QUIET_MS = 10_000;
/** And after this long with no answer it is not. */
const PATIENCE_MS = 8000;

/** @type {Signal<void>} The socket has closed or fallen silent, and not by `close`. */
export const lost = new Signal();
/** @type {Signal<string>} What the server says outside GMCP, which is only that the page has fallen behind. */
export const plainText = new Signal();

/** @type {Map<string, Signal<any>>} */
const subscriptions = new Map();
/** @type {{socket: WebSocket, telnet: Telnet, listening: AbortController, isWelcomed: boolean} | null} */
let current = null;
let heardAt = 0;
/** @type {number | null} Since when an answer has been due. */
let askedAt = null;

/**
 * A new package's body gets its type in packages.js.
 * @template {keyof Packages} Name
 * @param {Name} name
 * @param {(body: Packages[Name]) => void} listener
 */
export function subscribe(name, listener) {
  const signal = subscriptions.get(name) ?? new Signal();
  subscriptions.set(name, signal);
  signal.listen(listener);
}

/**
 * Unlike a line from the outbox, it is lost if the link is.
 * @param {string} name
 * @param {unknown} body
 */
export function sendPackage(name, body) {
  current?.telnet.sendData(name, body);
}

/**
 * Asks something of the server's side of the page, all of which is answered.
 * @param {{call: string, [field: string]: unknown}} body
 */
export function call(body) {
  sendPackage("Earshot.Page.Call", body);
  askedAt ??= Date.now();
}

/**
 * @param {number} id
 * @param {string} line
 */
export function sendLine(id, line) {
  call({ call: "line", id });
  current?.telnet.sendLine(line);
}

export const isOpen = () => current !== null;
export const isWelcomed = () => current?.isWelcomed ?? false;

export function open() {
  close();
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  const telnet = new Telnet(socket, { ready: greet, text: hearText, data: hearData });
  const listening = new AbortController();
  const { signal } = listening;
  current = { socket, telnet, listening, isWelcomed: false };
  askedAt = Date.now();
  socket.addEventListener("close", lose, { signal });
  socket.addEventListener("message", ({ data }) => hear(new Uint8Array(data)), { signal });
}

export function close() {
  current?.listening.abort();
  current?.socket.close();
  current = null;
}

function lose() {
  close();
  lost.emit();
}

function greet() {
  sendPackage("Core.Supports.Set", MODULES);
  call({ call: "hello" });
}

/** @param {Uint8Array} bytes */
function hear(bytes) {
  heardAt = Date.now();
  askedAt = null;
  current?.telnet.receive(bytes);
}

/** @param {string} text */
function hearText(text) {
  // Until then it is the dialogue that telnet players get.
  if (isWelcomed() && text.trim()) plainText.emit(text.trim());
}

/**
 * @param {string} name
 * @param {unknown} body
 */
function hearData(name, body) {
  if (current && name === "Earshot.Page.Welcome") current.isWelcomed = true;
  subscriptions.get(name)?.emit(body);
}

function ping() {
  current?.telnet.sendData("Core.Ping");
  askedAt ??= Date.now();
}

// By the date, which goes on while the machine sleeps.
setInterval(() => {
  if (!current) return;
  if (askedAt === null) {
    if (Date.now() - heardAt > QUIET_MS) ping();
  } else if (Date.now() - askedAt > PATIENCE_MS) {
    lose();
  }
}, BEAT_MS);

addEventListener("offline", ping);
document.addEventListener("visibilitychange", ping);
