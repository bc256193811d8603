// Logs in and poses in the machine's own Firefox, or the one that FIREFOX names, over WebDriver BiDi.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { Game, PASSWORD, PATIENCE_MS } from "./game.js";

test("Firefox logs in, poses, and resumes after a reload", async (t) => {
  const game = await Game.begin(t);
  await game.telnet("Ann");
  const bob = await game.telnet("Bob");
  const executablePath = process.env.FIREFOX ?? execSync("command -v firefox-esr").toString().trim();
  const firefox = await launch({ browser: "firefox", executablePath, timeout: 2 * PATIENCE_MS });
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault));
  const sees = (/** @type {string} */ words) =>
    page.waitForSelector(`::-p-xpath(//*[@role="log"]//p[contains(., "${words}")])`);

  await page.setViewport({ width: 1200, height: 720 });
  await page.goto(game.link.address);
  await page.type("#name", "Ann");
  await page.type("#password", `${PASSWORD}\n`);
  await sees("oak ribs still");
  await page.waitForSelector("#picture .say");
  await page.keyboard.type(":waves to bo");
  await page.keyboard.press("Tab");
  await page.keyboard.down("Shift");
  await page.keyboard.press("Enter");
  await page.keyboard.up("Shift");
  await page.keyboard.type("She sits.\n");
  await bob.sees("Ann waves to Bob (Ann) She sits.");

  await page.keyboard.type(":goes on");
  await page.reload();
  await sees("(Ann) She sits.");
  await page.waitForSelector("#game[data-state=playing]");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox.png` });
  await page.keyboard.press("Enter");
  await bob.sees("Ann goes on");
  assert.deepEqual(faults, []);
});
