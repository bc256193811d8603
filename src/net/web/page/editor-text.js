// A text box with numbered lines, which wrap and can be marked.

/** The box lies over an unseen copy of its text, with an element for each line, which has the number and the mark. */
export class NumberedText {
  #box;
  #copy;
  /** @type {string[]} */
  #lines = [];

  /**
   * @param {HTMLTextAreaElement} box
   * @param {HTMLElement} copy
   */
  constructor(box, copy) {
    this.#box = box;
    this.#copy = copy;
    box.addEventListener("input", () => this.#follow());
    box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && !box.readOnly) this.#keepIndent(event);
    });
  }

  get text() {
    return this.#box.value;
  }

  set text(text) {
    if (text === this.#box.value && this.#lines.length) return;
    const { selectionStart, selectionEnd } = this.#box;
    this.#box.value = text;
    this.#box.setSelectionRange(selectionStart, selectionEnd);
    this.#follow();
  }

  /** @param {{ line: number, severity: string }[]} marks */
  mark(marks) {
    for (const line of this.#copy.querySelectorAll("[data-mark]")) line.removeAttribute("data-mark");
    for (const { line, severity } of marks) {
      const element = this.#copy.children[line - 1];
      if (element?.getAttribute("data-mark") !== "error") element?.setAttribute("data-mark", severity);
    }
  }

  /**
   * @param {number} line From 1.
   * @param {number} column From 1, in characters.
   */
  goTo(line, column) {
    let at = [...(this.#lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    for (const earlier of this.#lines.slice(0, line - 1)) at += earlier.length + 1;
    this.#box.focus({ preventScroll: true });
    this.#box.setSelectionRange(at, at);
    this.#copy.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  /** Replaces only the lines that differ, since a file may have many thousands. */
  #follow() {
    const old = this.#lines;
    const lines = this.#box.value.split("\n");
    const shortest = Math.min(old.length, lines.length);
    let head = 0;
    while (head < shortest && old[head] === lines[head]) head++;
    let tail = 0;
    while (head + tail < shortest && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;

    const stale = document.createRange();
    stale.setStart(this.#copy, head);
    stale.setEnd(this.#copy, old.length - tail);
    stale.deleteContents();
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) {
      fresh.appendChild(document.createElement("div")).textContent = line;
    }
    stale.insertNode(fresh);
    this.#lines = lines;
  }

  /** @param {KeyboardEvent} event */
  #keepIndent(event) {
    const before = this.#box.value.slice(0, this.#box.selectionStart);
    const indent = /^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))?.[0] ?? "";
    // Nothing else writes into the box so that Ctrl+Z can take it back.
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }
}
