// The scrollback. Text only ever becomes text nodes, and colour codes only ever become the classes below.

const MOST_LINES = 5000;
/** How close to the end, in pixels, still counts as following the game. */
const FOLLOWING = 40;
const ESCAPE = "\u001b";
const CLASSES = new Map([
  ["1", "bold"],
  ["2", "dim"],
  ["32", "green"],
  ["33", "yellow"],
  ["35", "magenta"],
  ["36", "cyan"],
]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} line */
function coloured(line) {
  const [plain = "", ...coded] = line.split(ESCAPE);
  /** @type {string[]} */
  let classes = [];
  const spans = coded.map((piece) => {
    const [, code = "", text = ""] = /^\[(\d*)m(.*)$/s.exec(piece) ?? [];
    const added = CLASSES.get(code);
    classes = added ? [...classes, added] : [];
    return text && element("span", classes.join(" "), text);
  });
  return element("p", "", plain, ...spans);
}

export class Transcript {
  #log;
  #unfinished = "";
  #afterPrompt = false;
  #following = true;
  #scrollIsDue = false;

  /** @param {HTMLElement} log */
  constructor(log) {
    this.#log = log;
    log.addEventListener("scroll", () => {
      if (!this.#scrollIsDue) this.#following = log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOWING;
    });
    new ResizeObserver(() => this.#follow()).observe(log);
  }

  /** @param {string} text */
  write(text) {
    const lines = (this.#unfinished + text).split("\r\n");
    this.#unfinished = lines.pop() ?? "";
    for (const line of lines) {
      // A prompt is shown by the command line, so the line end that may follow it has nothing to end.
      if (line || !this.#afterPrompt) this.#add(coloured(line));
      this.#afterPrompt = false;
    }
  }

  /** Takes the text that has no line end yet. */
  takePrompt() {
    const prompt = this.#unfinished;
    this.#unfinished = "";
    this.#afterPrompt = true;
    return prompt;
  }

  /**
   * A line of the page's own, such as what the player typed.
   * @param {string} text
   */
  note(text) {
    this.#following = true;
    this.#add(element("p", "typed", text));
  }

  /** @param {number} pages */
  scroll(pages) {
    this.#log.scrollBy(0, pages * 0.9 * this.#log.clientHeight);
  }

  /** @param {HTMLElement} line */
  #add(line) {
    this.#log.append(line);
    if (this.#log.childElementCount > MOST_LINES) this.#log.firstElementChild?.remove();
    this.#follow();
  }

  #follow() {
    if (!this.#following || this.#scrollIsDue) return;
    this.#scrollIsDue = true;
    requestAnimationFrame(() => {
      this.#log.scrollTop = this.#log.scrollHeight;
      this.#scrollIsDue = false;
    });
  }
}
