// The box that poses are written in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "./game.js";
import { PHONE, playing } from "./player.js";

test("the box grows, and paragraphs arrive as paragraphs", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann");
  const { keyboard } = ann.page;
  const height = () => ann.box.evaluate((box) => box.clientHeight);
  const empty = await height();
  assert.equal(await ann.box.getAttribute("spellcheck"), "true");
  await keyboard.type(":is sure, 100%");
  await keyboard.press("Shift+Enter");
  await ann.page.context().grantPermissions(["clipboard-write"]);
  await ann.page.evaluate(() => navigator.clipboard.writeText("She sits.\r\n\r\nShe stands."));
  await keyboard.press("Control+V");
  assert.ok((await height()) > 2.5 * empty);
  await keyboard.press("Enter");
  await bob.sees("Ann is sure, 100% (Ann) She sits. (Ann) She stands.");
  assert.equal(await height(), empty);

  const epic = `:${"word ".repeat(4000)}`;
  await ann.type(epic);
  await ann.page.getByText("This is too long to send at once").waitFor();
  await ann.hasInBox(epic);
});

test("no key loses a draft", async (t) => {
  const ann = await playing(t, await Game.begin(t), "Ann");
  const { keyboard } = ann.page;
  await ann.run();
  await keyboard.type(":begins");
  await keyboard.press("ArrowUp");
  await ann.hasInBox("think mark 1.");
  await keyboard.press("ArrowDown");
  await ann.hasInBox(":begins");

  // It comes back after a recalled line is changed, reloaded and sent, and after a command in between.
  await keyboard.press("ArrowUp");
  await keyboard.type(" Again.");
  await ann.page.reload();
  await ann.hasInBox("think mark 1. Again.");
  await ann.box.press("Enter");
  await ann.sees("Again.");
  await ann.hasInBox(":begins");
  await keyboard.press("Escape");
  await ann.button("1 draft set aside").waitFor();
  await ann.type("look");
  await ann.hasInBox(":begins");

  // Within a longer one, Up only moves the caret.
  await keyboard.press("Shift+Enter");
  await keyboard.type("and goes on");
  await keyboard.press("ArrowUp");
  await ann.hasInBox(":begins\nand goes on");
});

test("Tab completes only the names that are perceived, and the sign says who would get the line", async (t) => {
  const game = await Game.begin(t);
  const bertram = await game.telnet("Bertram");
  await (await game.telnet("Beatrice")).run("north");
  const ann = await playing(t, game, "Ann");
  const { keyboard } = ann.page;
  await bertram.run("sit at round table");
  await ann.run("sit at round table");
  await keyboard.type(":nods to ber");
  await keyboard.press("Tab");
  await ann.hasInBox(":nods to @Bertram");
  await keyboard.type(" and @beat");
  await keyboard.press("Tab");
  await ann.hasInBox(":nods to @Bertram and @beat");
  assert.equal(await ann.page.evaluate(() => document.activeElement?.id), "send");

  await ann.box.fill("whisper to Ber");
  await keyboard.press("Tab");
  await keyboard.type(" Not here.");
  await ann.hasInBox("whisper to Bertram Not here.");
  await ann.page.locator("#audience", { hasText: "Bertram" }).waitFor();
  await bertram.run("north");
  await ann.page.locator("#audience", { hasNotText: "Bertram" }).waitFor({ state: "attached" });
});

test("prose without its mark is noticed, and is not lost for beginning like a login", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann");
  const story = "Crate after crate comes off the cart, and she counts every one of them aloud, twice over.";
  await ann.type(story);
  await ann.sees("That begins as a login does.");
  await ann.page.reload();
  await ann.hasInBox(story);
  await ann.is("playing");
  await ann.photograph("prose");
  await ann.button("Pose it").click();
  await ann.page.keyboard.press("Enter");
  await bob.sees(`(Ann) ${story}`);

  await ann.box.fill("Is anybody there?");
  await ann.button("Say it").click();
  await ann.page.keyboard.press("Enter");
  await bob.sees('Ann asks, "Is anybody there?"');

  await ann.box.fill('"Sit," she says.');
  await ann.page.locator("#prose", { hasText: "All of this would be spoken." }).waitFor();
  await ann.box.fill("Say hello to Bob");
  await ann.page.locator("#audience", { hasText: "Bob" }).waitFor();
  await ann.page.locator("#prose").waitFor({ state: "hidden" });
});

test("a phone can bring back a line that was refused", async (t) => {
  const ann = await playing(t, await Game.begin(t), "Ann", PHONE);
  await ann.run("she looks about");
  await ann.button("Bring back an earlier line").tap();
  await ann.button("Bring back an earlier line").tap();
  await ann.hasInBox("she looks about");
  await ann.page.keyboard.type(".");
  await ann.button("New line").tap();
  await ann.hasInBox("she looks about.\n");
});
