// Reads the site in headless Chromium with scripts off, on a desktop and a phone, light and dark. The `chromium_site`
// test shares a log and runs this. With SCREENSHOTS set to a folder, it leaves pictures there.

import assert from "node:assert/strict";
import { launch } from "./launch.js";

const [address = ""] = process.argv.slice(2);
const PATHS = ["home", "who", "logs", "logs/1", "characters", "characters/ann", "events", "help", "help/start", "help/say"];

const browser = await launch();
/** @type {string[]} */
const faults = [];

for (const width of [1200, 360]) {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    const page = await browser.newPage({ viewport: { width, height: 760 }, colorScheme, javaScriptEnabled: false });
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(`fetched ${request.url()}`));
    /** @param {string} name */
    const photograph = (name, fullPage = false) =>
      process.env.SCREENSHOTS &&
      page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${width}-${colorScheme}.png`, fullPage });

    for (const path of PATHS) {
      await page.goto(address + path);
      assert.equal(await page.locator("img, script").count(), 0, path);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, path);
      await photograph(path.replace("/", "-"), true);
    }

    // A marked whisper stays marked from one witness to the next.
    await page.goto(`${address}logs/1`);
    await page.locator(".line", { hasText: "whisper" }).first().getByRole("link").click();
    const witnesses = page.getByRole("navigation", { name: "Witnesses" });
    await witnesses.getByRole("link", { name: "Bob" }).click();
    await page.locator("#marked .lost").first().waitFor();
    await photograph("fragments");
    await witnesses.getByRole("link", { name: "Cyril" }).click();
    await page.locator("#marked", { hasText: "Nothing of this reached Cyril" }).waitFor();
    await photograph("missed");
  }
}

await browser.close();
assert.deepEqual(faults, []);
