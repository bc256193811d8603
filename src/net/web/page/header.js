// Who is playing, in the page's head and in its tab, which also counts what has come while it was out of sight.

import { part } from "./dom.js";
import { subscribe } from "./link.js";
import * as session from "./session.js";
import * as transcript from "./transcript.js";

let game = document.title;
let name = "";
let unread = 0;
let isAsked = false;

function retitle() {
  const news = unread > 0 ? `(${unread}${isAsked ? ", a request" : ""}) ` : "";
  document.title = name ? `${news}${name} – ${game}` : game;
}

/** @param {import("./session.js").Login | null} login */
function showName(login) {
  name = login?.character.name ?? "";
  part("character").textContent = name;
  retitle();
}

function noticeReader() {
  if (!document.hidden) unread = 0;
  retitle();
}

transcript.grew.listen(() => {
  if (!document.hidden) return;
  unread += 1;
  retitle();
});

subscribe("Earshot.Page.Welcome", ({ title }) => {
  game = title;
  retitle();
});

subscribe("Earshot.Requests", (requests) => {
  isAsked = requests.length > 0;
  retitle();
});

session.opened.listen(showName);
session.amended.listen(showName);
document.addEventListener("visibilitychange", noticeReader);

part("log-out").addEventListener("click", session.logOut);
part("fold").addEventListener("click", () => {
  part("fold").ariaExpanded = String(part("game").classList.toggle("unfolded"));
});
