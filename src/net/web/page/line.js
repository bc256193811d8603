// One line of the game's as an element. However it wraps, what follows its first row is indented or keeps its margin,
// so that no player's words can pass for a line of their own.

import { element } from "./dom.js";

/** What every line of a written page begins with. An empty one has no space after it. */
const MARGIN = /^ {2}\|( |$)/;
const DEEPEST_INDENT = 16;
/** It ends before any punctuation that follows it, and takes a bracket only as one of a pair. */
const LINK = /(https?:\/\/(?:[^\s<>"“”()]|\([^\s<>"()]*\))*(?:[^\s<>"“”().,;:!?'’\]]|\([^\s<>"()]*\)))/;

/** @param {string} address */
function link(address) {
  let url;
  try {
    url = new URL(address);
  } catch {
    return address;
  }
  // What comes before an @ is not where it leads.
  if (url.username || url.password) return address;
  return Object.assign(element("a", "", address), { href: url.href, title: url.host, target: "_blank", rel: "noopener noreferrer" });
}

/** @param {[style: string, text: string]} run */
function span([style, text]) {
  return element("span", style, ...text.split(LINK).map((piece, index) => (index % 2 ? link(piece) : piece)));
}

/** @param {import("./packages.js").Line} line */
export function lineElement(line) {
  const [[style, first] = ["", ""], ...rest] = line;
  const text = line.map(([, run]) => run).join("");
  if (line.some(([kind]) => kind === "verbatim")) return element("p", "verbatim", text);
  if (style === "typed") return Object.assign(element("p", "typed", text), { ariaLive: "off" });
  const margin = MARGIN.exec(first);
  const lead = (margin ?? /^ */.exec(first))?.[0] ?? "";
  const made = element("p", "", element("span", "lead", lead), span([style, first.slice(lead.length)]), ...rest.map(span));
  if (margin) made.className = "written";
  else made.style.setProperty("--indent", String(Math.min(lead.length, DEEPEST_INDENT)));
  return made;
}
