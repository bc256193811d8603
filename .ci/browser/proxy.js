// A poor link between a browser and the test's own server. It is slow, it stalls as TCP does when a packet is lost, and
// it can be made to swallow what goes either way or to break.

import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const DELAY_MS = 40;
/** Every so many pieces, one is lost and comes late. */
const LOSS_EVERY = 7;
const RETRANSMIT_MS = 200;

/** @typedef {{up: boolean, down: boolean}} Swallowing */

export class PoorLink {
  /** @type {Set<{ends: net.Socket[], swallows: Swallowing}>} */
  #links = new Set();
  #pieces = 0;
  #listener;
  /** While this holds, new connections are refused. */
  isDown = false;
  address = "";

  /** @param {() => number} port The server's, which a restart changes. */
  constructor(port) {
    this.#listener = net.createServer({ noDelay: true, allowHalfOpen: true }, (browser) => {
      if (this.isDown) return void browser.destroy();
      const server = net.connect({ host: "127.0.0.1", port: port(), noDelay: true, allowHalfOpen: true });
      const swallows = { up: false, down: false };
      this.#links.add({ ends: [browser, server], swallows });
      this.#carry(browser, server, () => swallows.up);
      this.#carry(server, browser, () => swallows.down);
    });
  }

  async open() {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${/** @type {net.AddressInfo} */ (this.#listener.address()).port}/`;
    return this;
  }

  /**
   * The connections that there are now go dead, and neither end is told.
   * @param {Swallowing} ways
   */
  swallow(ways) {
    for (const { swallows } of this.#links) Object.assign(swallows, ways);
  }

  /** Breaks every connection, with whatever was on its way. */
  cut() {
    for (const { ends } of this.#links) for (const end of ends) end.destroy();
    this.#links.clear();
  }

  close() {
    this.cut();
    this.#listener.close();
  }

  /**
   * @param {net.Socket} from
   * @param {net.Socket} to
   * @param {() => boolean} isSwallowed
   */
  #carry(from, to, isSwallowed) {
    let queue = Promise.resolve();
    /** @param {() => unknown} deliver */
    const later = (deliver) => {
      if (isSwallowed()) return;
      this.#pieces += 1;
      const arrival = sleep(DELAY_MS + (this.#pieces % LOSS_EVERY === 0 ? RETRANSMIT_MS : 0));
      queue = queue.then(() => arrival).then(() => void deliver());
    };
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("end", () => later(() => to.end()));
    from.on("error", () => later(() => to.destroy()));
  }
}
