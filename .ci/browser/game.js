// A server of the test's own, with the shipped town, and players who come by telnet. EARSHOT names the binary.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { PoorLink } from "./proxy.js";

export const PASSWORD = "correct-horse-9";
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const BINARY = process.env.EARSHOT ?? new URL("../../target/debug/earshot", import.meta.url).pathname;
const CONFIG = `(listen: "127.0.0.1:0", web: (listen: "127.0.0.1:0"), timers: (join_ms: 1, near_ms: 1),
  password_cost: (memory_kib: 8, passes: 1),
  limits: (logins_per_minute: 10000, commands_per_second: 10000, connections_per_address: 1000, guests: 5))`;

/**
 * @param {string} what
 * @param {() => unknown} hasHappened
 */
export async function until(what, hasHappened) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await hasHappened())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(25);
  }
}

export class Game {
  #folder = mkdtempSync(`${tmpdir()}/earshot-`);
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;
  #ports = { http: 0, telnet: 0 };
  #log = "";
  link = new PoorLink(() => this.#ports.http);

  /**
   * @param {import("node:test").TestContext} test It is stopped when this ends.
   * @param {{ hasFiles?: boolean }} options With files, it serves a copy of the town that builders can write.
   */
  static async begin(test, { hasFiles = false } = {}) {
    const game = new Game();
    test.after(async () => {
      game.link.close();
      await game.stop("SIGKILL");
      rmSync(game.#folder, { recursive: true });
    });
    if (hasFiles) game.operate("init", "--town", ".");
    mkdirSync(`${game.#folder}/config`, { recursive: true });
    writeFileSync(`${game.#folder}/config/earshot.ron`, CONFIG);
    await game.start();
    await game.link.open();
    return game;
  }

  async start() {
    const server = spawn(BINARY, { cwd: this.#folder, env: {}, stdio: ["ignore", "ignore", "pipe"] });
    this.#process = server;
    const ports = { http: 0, telnet: 0 };
    this.#log = "";
    createInterface(server.stderr).on("line", (line) => {
      this.#log += `${line}\n`;
      const [, scheme, port] = / on (http|telnet):\/\/127\.0\.0\.1:(\d+)/.exec(line) ?? [];
      if (scheme === "http" || scheme === "telnet") ports[scheme] = Number(port);
    });
    await until("the server to start", () => ports.telnet || server.exitCode !== null);
    if (!ports.telnet) throw new Error(this.#log);
    this.#ports = ports;
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    // Its port may be given to some other program, which the link must not lead to.
    this.link.isDown = true;
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  /** @param {NodeJS.Signals} signal */
  async restart(signal) {
    await this.stop(signal);
    await this.start();
    this.link.isDown = false;
  }

  async upgrade() {
    this.#log = "";
    this.#process?.kill("SIGUSR2");
    await until("the upgrade", () => this.#log.includes("the server is upgraded"));
  }

  /** @param {string} name */
  pathOf(name) {
    return `${this.#folder}/world/${name}`;
  }

  /** @param {string[]} words */
  operate(...words) {
    execFileSync(BINARY, words, { cwd: this.#folder, env: {} });
  }

  /**
   * @param {string} name
   * @param {"create" | "connect"} verb
   */
  async telnet(name, verb = "create") {
    const socket = net.connect(this.#ports.telnet, "127.0.0.1").setEncoding("utf8").on("error", () => {});
    let raw = "";
    let runs = 0;
    socket.on("data", (more) => (raw += more));
    const player = {
      /** All that they have read, with every run of blanks as one space. */
      text: () => raw.replace(/\s+/g, " "),
      /** @param {string} words */
      sees: (words) =>
        until(`"${words}"`, () => player.text().includes(words)).catch((/** @type {Error} */ cause) => {
          throw new Error(`${name} last read: ${player.text().slice(-600)}`, { cause });
        }),
      /** @param {string[]} lines */
      async run(...lines) {
        runs += 1;
        socket.write([...lines, `think mark ${runs}.`, ""].join("\r\n"));
        await player.sees(`mark ${runs}.`);
      },
    };
    await player.run(`${verb} ${name} ${PASSWORD}`);
    return player;
  }
}
