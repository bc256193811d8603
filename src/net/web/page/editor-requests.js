// What the editor asks of the server. src/server/building/pane.rs answers.

/**
 * @typedef {{ file: string, base: string | null, text: string }} FileDraft
 * @typedef {{ severity: string, file: string, line: number, column: number, message: string, help: string }} Diagnostic
 * @typedef {object} Answer
 * @property {string} [refused]
 * @property {{ name: string, yours: boolean }[]} [files]
 * @property {string} [file]
 * @property {string | null} [text]
 * @property {boolean} [yours]
 * @property {Diagnostic[]} [diagnostics]
 * @property {string[]} [costs]
 * @property {string} [saved]
 */

const TICKET_BYTES = 24;

/** The server's files. It knows this page by a secret that the page has told it over the game's own connection. */
export class WorldFiles {
  ticket = Array.from(crypto.getRandomValues(new Uint8Array(TICKET_BYTES)), (byte) => byte.toString(16).padStart(2, "0")).join("");

  list() {
    return this.#ask({ do: "list" });
  }

  /** @param {string} file */
  open(file) {
    return this.#ask({ do: "open", file });
  }

  /** @param {FileDraft} draft */
  check(draft) {
    return this.#ask({ do: "check", draft });
  }

  /**
   * @param {FileDraft} draft
   * @param {string[]} accepted The costs to players that the builder has agreed to.
   */
  save(draft, accepted) {
    return this.#ask({ do: "save", draft, accepted });
  }

  /**
   * @param {object} request
   * @returns {Promise<Answer>}
   */
  async #ask(request) {
    try {
      const headers = { Authorization: `Bearer ${this.ticket}` };
      const response = await fetch("editor", { method: "POST", headers, body: JSON.stringify(request) });
      if (response.ok) return /** @type {Answer} */ (await response.json());
      const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
      return { refused: isOurs ? await response.text() : `The server answered ${response.status} ${response.statusText}.` };
    } catch {
      return { refused: "The server cannot be reached. What you have written is kept here." };
    }
  }
}
