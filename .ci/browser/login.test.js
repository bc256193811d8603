// The forms, and where a password may never be.

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { Game, PASSWORD } from "./game.js";
import { browser, playing, tab } from "./player.js";

test("a character is made and logged in by keyboard, and no password is left anywhere", async (t) => {
  const ann = await tab(await browser(t, await Game.begin(t)));
  const { page } = ann;
  await ann.button("Look around as a guest").waitFor();
  await ann.photograph("login");
  const hints = () => page.locator("form:visible input").evaluateAll((all) => all.map((one) => one.getAttribute("autocomplete")));
  assert.deepEqual(await hints(), ["username", "current-password"]);
  await ann.button("Make a new character").press("Enter");
  assert.deepEqual((await hints()).slice(0, 3), ["username", "new-password", "new-password"]);
  for (const answer of ["Ann", PASSWORD, "something else", "she", "red"]) {
    await page.keyboard.type(answer);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await page.getByText("The two passwords differ.").waitFor();
  await ann.photograph("create");
  await page.getByLabel("The same again").fill(PASSWORD);
  // A refusal leaves the keyboard at the answer that is being mended.
  await page.getByLabel("Hair colour").fill("red, 2");
  await page.keyboard.press("Enter");
  await page.getByText("A colour is up to three plain words").waitFor();
  await page.keyboard.press("Control+A");
  await ann.type("red");
  await ann.sees("oak ribs still");
  await ann.hasFocusInBox();

  await ann.run(`connect Ann ${PASSWORD}`, `conect Ann ${PASSWORD}`, `kinect Ann ${PASSWORD}`, "look me");
  await ann.sees(/red.hair|hair is red/);
  await ann.type("connect the wire to the pole");
  await ann.sees("send it again");
  await page.keyboard.press("Enter");
  await ann.sees("makes another character");
  await page.reload();
  await ann.is("playing");
  assert.ok(!(await ann.everything()).includes(PASSWORD));

  await ann.button("Log out").click();
  await page.getByText("You have logged out.").waitFor();
  assert.doesNotMatch(await ann.everything(), /oak ribs still|token/);
  await ann.logIn("Ann", "not the password");
  await page.getByText("That password is wrong.").waitFor();
  // What is typed next replaces it, and is as hidden.
  await ann.type(PASSWORD);
  await ann.sees("oak ribs still");
  assert.doesNotMatch(await ann.everything(), new RegExp(`${PASSWORD}|not the password`));
});

test("a new password is asked for in a form, and keeps this page logged in", async (t) => {
  const ann = await playing(t, await Game.begin(t), "Ann");
  const { page } = ann;
  await ann.box.fill(`password ${PASSWORD} battery-staple`);
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(PASSWORD));
  await page.keyboard.press("Enter");
  await page.getByLabel("Your present password").fill("not the password");
  await page.getByLabel("New password").fill("battery-staple");
  await page.getByLabel("The new one again").fill("battery-staple");
  await page.keyboard.press("Enter");
  await page.getByText("That password is wrong.").waitFor();
  await page.getByLabel("Your present password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await ann.sees("Your password is changed.");
  await ann.hasFocusInBox();
  await ann.run();
  assert.doesNotMatch(await ann.everything(), new RegExp(`${PASSWORD}|battery-staple`));
  await page.reload();
  await ann.is("playing");
  await ann.run("look");
});

test("a draft waits for its writer, and nobody else at that browser sees it or the scrollback", async (t) => {
  const game = await Game.begin(t);
  await game.telnet("Bob");
  const seat = await playing(t, game, "Ann");
  await seat.run("whisper The key is under the mat.");
  await seat.box.fill(":confesses everything.");
  await seat.button("Log out").click();
  await seat.is("out");
  await seat.logIn("Bob");
  await seat.sees("oak ribs still");
  await seat.box.press("ArrowUp");
  await seat.hasInBox("");
  assert.doesNotMatch(await seat.page.content(), /under the mat|confesses/);
  await seat.type("quit");
  await seat.is("out");
  await seat.logIn("Ann");
  await seat.sees("oak ribs still");
  await seat.hasInBox(":confesses everything.");
});

test("a guest outlasts a reload, and a kick or a ban is not undone by resuming", async (t) => {
  const game = await Game.begin(t);
  const guest = await tab(await browser(t, game));
  await guest.button("Look around as a guest").click();
  await guest.sees("You are a guest");
  await guest.page.reload();
  await guest.run("look");

  const ann = await playing(t, game, "Ann");
  game.operate("kick", "Ann");
  await ann.page.getByRole("alert").getByText("The operator has disconnected you.").waitFor();
  await ann.logIn("Ann");
  await ann.is("playing");
  game.operate("ban", "Ann");
  await ann.page.getByRole("alert").getByText("You are banned").waitFor();
});

test("Log out does not wait for a dead link, and leaves nothing for the next person", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  await game.telnet("Ann");
  const context = await browser(t, game);
  const ann = await tab(context);
  await ann.page.getByLabel("Stay logged in").check();
  await ann.logIn("Ann");
  await ann.run("whisper The key is under the mat.");
  const forgotten = await tab(context);
  await forgotten.is("elsewhere");
  game.link.swallow({ up: true, down: true });
  await ann.button("Log out").click();
  assert.doesNotMatch(await ann.everything(), /under the mat|token/);
  await forgotten.is("out");
  assert.doesNotMatch(await forgotten.everything(), /oak ribs|under the mat|token/);
  await bob.sees("Ann slips out of sight");
  await (await tab(context)).is("out");
});

test("Help saves the scrollback, and leads to the game's own help", async (t) => {
  const ann = await playing(t, await Game.begin(t), "Ann");
  await ann.run(":writes by the café's lamp.");
  await ann.button("Help").click();
  await ann.photograph("help");
  const saving = ann.page.waitForEvent("download");
  await ann.button("Save the scrollback").click();
  assert.match(await text(await (await saving).createReadStream()), /^Ann writes by the café's lamp\.$/m);
  await ann.button("Help").click();
  await ann.button("More help").click();
  await ann.sees("You have a place in the room");
  await ann.hasFocusInBox();
});
