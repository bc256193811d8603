// The client's half of telnet, as far as this server speaks it.

const [EOR, SE, GA, SB, WILL, WONT, DO, DONT, IAC] = [239, 240, 249, 250, 251, 252, 253, 254, 255];
const [ECHO, TERMINAL_TYPE, GMCP] = [1, 24, 201];

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} text
 * @property {() => void} prompt The text since the last line end was a question.
 * @property {(hidden: boolean) => void} hide
 * @property {(name: string, data: unknown) => void} data
 */

export class Telnet {
  #socket;
  #listener;
  #decoder = new TextDecoder();
  /** The start of a command whose end has not come yet. */
  #unread = new Uint8Array();

  /**
   * @param {WebSocket} socket
   * @param {Listener} listener
   */
  constructor(socket, listener) {
    this.#socket = socket;
    this.#listener = listener;
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", (event) => this.#receive(new Uint8Array(event.data)));
  }

  /** @param {string} line */
  sendLine(line) {
    this.#send([...new TextEncoder().encode(`${line}\r\n`)]);
  }

  /** @param {number[]} bytes */
  #send(bytes) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(new Uint8Array(bytes));
  }

  /**
   * @param {number} option
   * @param {string} payload
   */
  #subnegotiate(option, payload) {
    this.#send([IAC, SB, option, ...new TextEncoder().encode(payload), IAC, SE]);
  }

  /** @param {Uint8Array} more */
  #receive(more) {
    let bytes = new Uint8Array(this.#unread.length + more.length);
    bytes.set(this.#unread);
    bytes.set(more, this.#unread.length);
    while (bytes.length > 0) {
      const used = bytes[0] === IAC ? this.#command(bytes) : this.#text(bytes);
      if (used === 0) break;
      bytes = bytes.subarray(used);
    }
    this.#unread = bytes;
  }

  /** @param {Uint8Array} bytes */
  #text(bytes) {
    const end = bytes.includes(IAC) ? bytes.indexOf(IAC) : bytes.length;
    this.#listener.text(this.#decoder.decode(bytes.subarray(0, end), { stream: true }));
    return end;
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {number} How many were used: none, if the command is not all there.
   */
  #command(bytes) {
    const [, verb, option] = bytes;
    if (verb === undefined) return 0;
    if (verb < SB) {
      if (verb === GA || verb === EOR) this.#listener.prompt();
      return 2;
    }
    if (option === undefined) return 0;
    if (verb !== SB) {
      this.#negotiate(verb, option);
      return 3;
    }
    // Payloads here are UTF-8, in which the byte IAC never occurs.
    const end = bytes.indexOf(IAC, 3);
    if (end < 0 || end + 2 > bytes.length) return 0;
    if (option === TERMINAL_TYPE) this.#subnegotiate(option, "\0ANSI");
    if (option === GMCP) {
      const [, name = "", json] = /^(\S+) ?(.*)$/s.exec(new TextDecoder().decode(bytes.subarray(3, end))) ?? [];
      this.#listener.data(name, json ? JSON.parse(json) : null);
    }
    return end + 2;
  }

  /**
   * @param {number} verb
   * @param {number} option
   */
  #negotiate(verb, option) {
    if (option === ECHO) {
      this.#listener.hide(verb === WILL);
    } else if (verb === DO) {
      this.#send([IAC, option === TERMINAL_TYPE ? WILL : WONT, option]);
    } else if (verb === WILL) {
      this.#send([IAC, option === GMCP ? DO : DONT, option]);
      if (option === GMCP) this.#subnegotiate(GMCP, 'Core.Supports.Set ["Room 1", "Earshot 1"]');
    }
  }
}
