// Plays a scene in headless Chromium, on a desktop and a phone. The `chromium` test starts a server and runs this.
// With SCREENSHOTS set to a folder, it leaves pictures there.

import assert from "node:assert/strict";
import { launch } from "./launch.js";

const [address = ""] = process.argv.slice(2);
const PASSWORD = "correct-horse-9";
const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

const browser = await launch();
/** @type {string[]} */
const faults = [];

/** @param {import("playwright-core").BrowserContextOptions} device */
async function visitor(device) {
  const page = await browser.newPage(device);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(`fetched ${request.url()}`));
  await page.goto(address);
  await page.getByLabel("Name:").waitFor();
  return {
    page,
    /** @param {string} line */
    async type(line) {
      await page.keyboard.type(line);
      await page.keyboard.press("Enter");
    },
    /** @param {string | RegExp} text */
    sees: (text) => page.getByRole("log").locator("p:not(.typed)").filter({ hasText: text }).first().waitFor(),
    /** @param {string} name */
    photograph: (name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` }),
  };
}

const ann = await visitor({ viewport: { width: 1200, height: 720 } });
const bob = await visitor({ viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true });

// The guided path works by keyboard alone, and hides the password.
for (const [question, answer, type] of /** @type {const} */ ([
  ["Name:", "Ann", "text"],
  ["yes or no", "yes", "text"],
  ["Choose a password", PASSWORD, "password"],
  ["password again", PASSWORD, "password"],
  ["Pronouns", "she", "text"],
  ["Hair", "", "text"],
  ["Eye", "", "text"],
])) {
  assert.equal(await ann.page.getByLabel(question).getAttribute("type"), type, question);
  await ann.type(answer);
}
await ann.sees("Low beams");
await bob.type(`create Bob ${PASSWORD}`);
await bob.sees("Low beams");

// A player's words stay text, in colour.
await bob.type(`say ${MARKUP}`);
await ann.sees(MARKUP);
assert.equal(await ann.page.locator("img, b").count(), 0);
assert.equal(await ann.page.locator(".yellow", { hasText: MARKUP }).count(), 1);

// History recalls commands. Neither it nor the scrollback has a password.
await bob.page.keyboard.press("ArrowUp");
await bob.page.keyboard.press("ArrowUp");
assert.equal(await bob.page.getByLabel("Command").inputValue(), `say ${MARKUP}`);
await bob.page.keyboard.press("ArrowDown");
assert.ok(!(await ann.page.content()).includes(PASSWORD) && !(await bob.page.content()).includes(PASSWORD));

// The picture follows people about, and says who would hear.
await ann.type("sit at table");
await bob.type("sit at table");
const table = ann.page.locator("#picture .thing", { hasText: "round table" });
await table.locator(".person", { hasText: /Bob hears/ }).waitFor();

// A request brings buttons, which the keyboard can reach.
await bob.type("approach close to ann");
const request = ann.page.getByRole("group", { name: /Bob/ });
await request.waitFor();
await ann.photograph("desktop");
await ann.page.keyboard.press("Shift+Tab");
await ann.page.keyboard.press("Shift+Tab");
await ann.page.keyboard.press("Shift+Tab");
await ann.page.keyboard.press("Enter");
await bob.sees("You get closer to Ann");
await request.waitFor({ state: "detached" });

// A phone needs no sideways scrolling, and can walk by touch.
await bob.page.locator("summary").tap();
await bob.photograph("phone");
assert.equal(await bob.page.evaluate(() => document.documentElement.scrollWidth), 360);
await bob.page.getByRole("button", { name: "north" }).tap();
await bob.sees("Weeds");

// After quitting, Enter connects again.
await ann.type("quit");
await ann.page.getByRole("button", { name: "Connect again" }).waitFor();
await ann.page.keyboard.press("Enter");
await ann.page.getByLabel("Name:").waitFor();

await browser.close();
assert.deepEqual(faults, []);
