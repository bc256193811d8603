// The builder's editor: which file is open, checking it as it is written, and saving it.

import { button, capitalised, element, part, partOfKind } from "./dom.js";
import { WorldFiles } from "./editor-requests.js";
import { NumberedText } from "./editor-text.js";
import { sendPackage, subscribe } from "./link.js";
import * as session from "./session.js";
import { load, save } from "./storage.js";

/** @import { Answer, Diagnostic, FileDraft } from "./editor-requests.js" */

const CHECK_AFTER_MS = 800;
const NEW_AREA = `(
    name: "A New Area",
    rooms: [
        (id: "first", name: "first room", description: "There is nothing here yet."),
    ],
)
`;
const NEW_SCRIPT = "local script = {}\n\nreturn script\n";

class Editor {
  #files = new WorldFiles();
  #box = partOfKind("editor-text", HTMLTextAreaElement);
  #picker = partOfKind("editor-files", HTMLSelectElement);
  #text = new NumberedText(this.#box, part("editor-copy"));
  /** @type {FileDraft | undefined} */
  #draft;
  /** @type {string[]} */
  #costs = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isSaving = false;

  constructor() {
    part("editor-open").addEventListener("click", () => void this.open());
    this.#box.addEventListener("input", () => this.#written());
    this.#picker.addEventListener("change", () => void this.open(this.#picker.value));
    part("editor-new").addEventListener("click", () => {
      const name = prompt("Name the new file: an area such as docks, or a script such as dice.luau.");
      if (name) void this.open(name);
    });
    part("editor-save").addEventListener("click", () => void this.#save([]));
    part("editor-confirm").addEventListener("click", () => void this.#save(this.#costs));
    part("editor-discard").addEventListener("click", () => this.#discard());
    part("editor-close").addEventListener("click", () => {
      part("editor").hidden = true;
      part("command").focus();
    });
    part("editor").addEventListener("keydown", (event) => {
      if (event.key === "Escape") part("editor-close").click();
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      void this.#save([]);
    });
  }

  get ticket() {
    return this.#files.ticket;
  }

  /**
   * What was written and not saved comes back with its file.
   * @param {string} [name] Without one, the file that was open, or else the first that is theirs.
   */
  async open(name) {
    part("editor").hidden = false;
    const { files = [], refused } = await this.#files.list();
    name ??= this.#draft?.file ?? (files.find((file) => file.yours) ?? files[0])?.name;
    const answer = name && !refused ? await this.#files.open(name) : { refused };
    const { file, text = null, yours } = answer;
    if (!file) {
      this.#picker.value = this.#draft?.file ?? "";
      return this.#report(answer);
    }
    if (text === null) files.push({ name: file, yours: true });
    this.#picker.replaceChildren(...files.map((each) => new Option(each.yours ? each.name : `${each.name} (to read)`, each.name)));
    this.#picker.value = file;
    const kept = yours ? keptDraft(file) : undefined;
    this.#draft = kept ?? { file, base: text, text: text ?? (file.endsWith(".luau") ? NEW_SCRIPT : NEW_AREA) };
    this.#box.readOnly = !yours;
    this.#text.text = this.#draft.text;
    this.#text.goTo(1, 1);
    this.#showState();
    this.#report({}, yours ? "" : `You do not own ${file}, so you can only read it.`);
    if (yours) await this.#check();
  }

  /** For when the builder has left the game. */
  shut() {
    clearTimeout(this.#timer);
    part("editor").hidden = part("editor-open").hidden = true;
    this.#draft = undefined;
    this.#text.text = "";
  }

  #written() {
    if (!this.#draft) return;
    this.#draft = { ...this.#draft, text: this.#text.text };
    keep(this.#draft);
    this.#showState();
    part("editor-confirm").hidden = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#check(), CHECK_AFTER_MS);
  }

  #showState() {
    const isUnsaved = this.#draft?.text !== this.#draft?.base;
    part("editor-save").toggleAttribute("disabled", !isUnsaved);
    part("editor-discard").hidden = !isUnsaved;
  }

  async #check() {
    const draft = this.#draft;
    if (!draft) return;
    const answer = await this.#files.check(draft);
    if (draft !== this.#draft || this.#isSaving) return;
    this.#report(answer, draft.text === draft.base ? "" : "Not saved yet. Ctrl+S saves.");
  }

  /** @param {string[]} accepted */
  async #save(accepted) {
    if (!this.#draft || this.#isSaving || this.#draft.text === this.#draft.base) return;
    clearTimeout(this.#timer);
    // A copy, so that a check that is still on its way is stale.
    const sent = (this.#draft = { ...this.#draft });
    this.#isSaving = true;
    const answer = await this.#files.save(sent, accepted);
    this.#isSaving = false;
    const isStillOpen = this.#draft?.file === sent.file;
    if (answer.saved && isStillOpen && this.#draft !== sent) {
      this.#draft = { ...this.#draft, base: sent.text };
      keep(this.#draft);
    } else if (answer.saved) {
      const saved = { file: sent.file, base: answer.text ?? sent.text, text: answer.text ?? sent.text };
      keep(saved);
      if (isStillOpen) this.#draft = saved;
      if (isStillOpen) this.#text.text = saved.text;
    }
    this.#showState();
    this.#report(answer, answer.saved ?? "Not saved.");
  }

  #discard() {
    if (!this.#draft || !confirm(`Throw away your changes to ${this.#draft.file}?`)) return;
    keep({ ...this.#draft, base: this.#draft.text });
    void this.open(this.#draft.file);
  }

  /**
   * @param {Answer} answer
   * @param {string} [state] What to say if the answer is no refusal.
   */
  #report({ refused, diagnostics = [], costs = [] }, state = "") {
    const hasErrors = diagnostics.some((each) => each.severity === "error");
    if (hasErrors) state = "This cannot be saved until its faults are mended.";
    if (costs.length) state = "Not saved yet, since players may lose by this.";
    part("editor-state").textContent = refused ?? state;
    this.#costs = costs;
    part("editor-confirm").hidden = !costs.length;
    this.#text.mark(diagnostics.filter((each) => each.file === this.#draft?.file));
    const costNotes = costs.map((cost) => element("li", "", cost));
    const faultsFirst = diagnostics.toSorted((one, other) => one.severity.localeCompare(other.severity));
    part("editor-notes").replaceChildren(...costNotes, ...faultsFirst.map((each) => this.#note(each)));
  }

  /** @param {Diagnostic} diagnostic */
  #note({ severity, file, line, column, message, help }) {
    const isHere = file === this.#draft?.file;
    const place = button(isHere ? `Line ${line}` : `${file}, line ${line}`, async () => {
      if (!isHere) await this.open(file);
      this.#text.goTo(line, column);
    });
    const advice = capitalised(help).replace(/[^.?]$/, "$&.");
    return element("li", "", place, `${severity === "error" ? "Fault" : "Warning"}: ${message}. ${advice}`);
  }
}

/** @param {FileDraft} draft */
function keep(draft) {
  save("tab", `file ${draft.file}`, draft.text === draft.base ? null : draft);
}

/** @param {string} file */
function keptDraft(file) {
  return load("tab", `file ${file}`, /** @type {FileDraft | undefined} */ (undefined));
}

const editor = new Editor();

// Only a builder's page is answered.
session.changed.listen((state) => {
  if (state === "playing") sendPackage("Earshot.Editor", { ticket: editor.ticket });
  else if (state !== "resuming") editor.shut();
});

subscribe("Earshot.Editor", ({ open, offered }) => {
  if (offered) sendPackage("Earshot.Editor", { ticket: editor.ticket });
  else if (offered === false) editor.shut();
  else part("editor-open").hidden = false;
  if (open) void editor.open(open);
});
