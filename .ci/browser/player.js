// A player in Chromium, who reaches the game over its poor link. With SCREENSHOTS set to a folder, pictures are left there.

import assert from "node:assert/strict";
import { after } from "node:test";
import { PASSWORD, PATIENCE_MS, until } from "./game.js";
import { launch } from "./launch.js";

/** @import { BrowserContext, BrowserContextOptions } from "playwright-core" */

export const DESKTOP = { viewport: { width: 1200, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true, deviceScaleFactor: 2 };

const chromium = await launch();
after(() => chromium.close());

/**
 * A browser with storage of its own. The test fails if a page has a fault, or fetches from anywhere else.
 * @param {import("node:test").TestContext} test
 * @param {import("./game.js").Game} game
 * @param {BrowserContextOptions} device
 */
export async function browser(test, game, device = DESKTOP) {
  const context = await chromium.newContext({ ...device, baseURL: game.link.address });
  context.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack ?? ""));
  context.on("request", (request) => request.url().startsWith(game.link.address) || faults.push(`fetched ${request.url()}`));
  context.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("WebSocket connection")) faults.push(message.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** @param {BrowserContext} context */
export async function tab(context) {
  const page = await context.newPage();
  await page.goto("/");
  const box = page.getByRole("textbox", { name: "Pose or command" });
  const lines = page.getByRole("log").locator("p:not(.typed)");
  let runs = 0;
  const player = {
    page,
    box,
    lines,
    /** @param {string} name */
    button: (name) => page.getByRole("button", { name, exact: true }),
    /** @param {"playing" | "resuming" | "elsewhere" | "out"} state */
    is: (state) => page.locator(`#game[data-state=${state}]`).waitFor({ state: "attached" }),
    /** @param {string | RegExp} text */
    sees: (text) => lines.filter({ hasText: text }).first().waitFor(),
    /** @param {string} text */
    timesSeen: (text) => lines.filter({ hasText: text }).count(),
    /** @param {string} text */
    hasInBox: async (text) => assert.equal(await box.inputValue(), text),
    hasFocusInBox: () => until("the focus", () => box.evaluate((element) => element === document.activeElement)),
    /** Wherever the focus is. @param {string} line */
    async type(line) {
      await page.keyboard.insertText(line);
      await page.keyboard.press("Enter");
    },
    /** Waits for the answers. @param {string[]} commands */
    async run(...commands) {
      runs += 1;
      await box.focus();
      for (const line of [...commands, `think mark ${runs}.`]) await player.type(line);
      await player.sees(`mark ${runs}.`);
    },
    /** @param {string} name */
    async logIn(name, password = PASSWORD) {
      await page.getByLabel("Name", { exact: true }).fill(name);
      await page.getByLabel("Password", { exact: true }).fill(password);
      await page.keyboard.press("Enter");
    },
    /** The page with its forms, its address and its storage. */
    everything: () =>
      page.evaluate(() => {
        const values = [...document.querySelectorAll("input"), ...document.querySelectorAll("textarea")].map(({ value }) => value);
        return JSON.stringify([document.documentElement.outerHTML, values, location.href, localStorage, sessionStorage]);
      }),
    /** @param {string} name */
    async photograph(name) {
      for (const colorScheme of process.env.SCREENSHOTS ? /** @type {const} */ (["light", "dark"]) : []) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}.png` });
      }
    },
  };
  return player;
}

/**
 * Someone who has made a character by telnet, and now plays them in a browser.
 * @param {import("node:test").TestContext} test
 * @param {import("./game.js").Game} game
 * @param {string} name
 * @param {BrowserContextOptions} device
 */
export async function playing(test, game, name, device = DESKTOP) {
  await game.telnet(name);
  const player = await tab(await browser(test, game, device));
  await player.logIn(name);
  await player.sees("oak ribs still");
  return player;
}
