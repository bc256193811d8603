// The server changes its binary under the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, PASSWORD, until } from "./game.js";
import { playing } from "./player.js";

test("the page comes back by itself, to its request, its draft and all that was said", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann");
  await bob.run("approach close to ann");
  await ann.button("Accept").waitFor();
  await ann.box.fill(":is half way through");
  game.link.swallow({ up: false, down: true });
  await bob.run(":drums his fingers.");
  game.link.isDown = true;
  await game.upgrade();
  game.link.cut();
  await ann.is("resuming");
  await bob.run(":yawns.");
  game.link.isDown = false;

  await ann.sees("Bob yawns.");
  await ann.hasInBox(":is half way through");
  await ann.button("Accept").click();
  await bob.sees("You get closer to Ann");
  for (const once of ["drums his fingers", "Bob yawns.", "oak ribs still"]) assert.equal(await ann.timesSeen(once), 1, once);

  await ann.box.fill("");
  await ann.run(`say ${PASSWORD}`);
  await ann.sees("ends with your password");
  await bob.run();
  assert.ok(!bob.text().includes(PASSWORD));
});

test("a builder saves the file that was open in the editor", async (t) => {
  const game = await Game.begin(t, { hasFiles: true });
  const ann = await playing(t, game, "Ann");
  game.operate("account", "role", "Ann", "builder");
  await ann.button("Files").waitFor();
  await ann.run("area open shed");
  const sheet = ann.page.getByRole("textbox", { name: "The file's text" });
  await until("a new file", async () => (await sheet.inputValue()).includes("A New Area"));
  const shed = `(name: "The Shed", rooms: [(id: "shed", name: "shed", description: "It is bare.")])\n`;
  await sheet.fill(shed);
  await ann.page.locator("#editor-report").getByText("Not saved yet.").waitFor();

  await game.upgrade();
  await ann.run();
  await ann.button("Save").click();
  await ann.page.locator("#editor-save:disabled").waitFor();
  assert.equal(readFileSync(game.pathOf("shed.ron"), "utf8"), shed);
});
