// The client's half of telnet, as far as the page needs it: GMCP, and lines to the server.

const [SE, SB, WILL, WONT, DO, DONT, IAC] = [240, 250, 251, 252, 253, 254, 255];
const GMCP = 201;

/**
 * @typedef {object} Listener
 * @property {() => void} ready GMCP has been agreed.
 * @property {(text: string) => void} text
 * @property {(name: string, body: unknown) => void} data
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
  }

  /** @param {string} line */
  sendLine(line) {
    this.#send([...new TextEncoder().encode(`${line}\r\n`)]);
  }

  /**
   * @param {string} name
   * @param {unknown} [body]
   */
  sendData(name, body) {
    const message = body === undefined ? name : `${name} ${JSON.stringify(body)}`;
    this.#send([IAC, SB, GMCP, ...new TextEncoder().encode(message), IAC, SE]);
  }

  /** @param {Uint8Array} more */
  receive(more) {
    let bytes = new Uint8Array(this.#unread.length + more.length);
    bytes.set(this.#unread);
    bytes.set(more, this.#unread.length);
    while (bytes.length > 0 && this.#socket.readyState === WebSocket.OPEN) {
      const used = bytes[0] === IAC ? this.#command(bytes) : this.#text(bytes);
      if (used === 0) break;
      bytes = bytes.subarray(used);
    }
    this.#unread = bytes;
  }

  /** @param {number[]} bytes */
  #send(bytes) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(new Uint8Array(bytes));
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
    if (verb < SB) return 2;
    if (option === undefined) return 0;
    if (verb !== SB) {
      this.#negotiate(verb, option);
      return 3;
    }
    // Payloads here are UTF-8, in which the byte IAC never occurs.
    const end = bytes.indexOf(IAC, 3);
    if (end < 0 || end + 2 > bytes.length) return 0;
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
    if (verb === DO) {
      this.#send([IAC, WONT, option]);
    } else if (verb === WILL) {
      this.#send([IAC, option === GMCP ? DO : DONT, option]);
      if (option === GMCP) this.#listener.ready();
    }
  }
}
