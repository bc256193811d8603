// The pane in which builders edit the world's files.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Game, until } from "./game.js";
import { playing } from "./player.js";

const SHED = `(
    name: "The Shed",
    rooms: [
        // Nobody has been here for years.
        (id: "shed", name: "shed", description: "Flowerpots lean in stacks."),
    ],
)
`;

/** @param {import("node:test").TestContext} t */
async function building(t) {
  const game = await Game.begin(t, { hasFiles: true });
  const ann = await playing(t, game, "Ann");
  assert.ok(await ann.button("Files").isHidden());
  game.operate("account", "role", "Ann", "builder");
  await ann.button("Files").waitFor();
  const sheet = ann.page.getByRole("textbox", { name: "The file's text" });
  /** @param {string} words */
  const reads = (words) => ann.page.locator("#editor-report").getByText(words).waitFor();
  await ann.run("area open shed");
  await until("a new file", async () => (await sheet.inputValue()).includes("A New Area"));
  await sheet.fill(SHED);
  await sheet.press("Control+s");
  await ann.page.locator("#editor-save:disabled").waitFor();
  return { game, ann, sheet, reads };
}

test("a fault shows at its line, and what is saved is in force at once", async (t) => {
  const { game, ann, sheet, reads } = await building(t);
  assert.equal(readFileSync(game.pathOf("shed.ron"), "utf8"), SHED);

  await sheet.fill(SHED.replace("description", "descripton"));
  await reads("cannot be saved until");
  assert.match(await ann.page.locator("#editor-copy > [data-mark=error]").innerText(), /descripton/);
  await ann.photograph("editor");
  await ann.button("Line 5").first().click();
  await ann.page.keyboard.press("Control+s");
  assert.equal(readFileSync(game.pathOf("shed.ron"), "utf8"), SHED);

  // What is not saved outlasts a reload.
  await sheet.fill(SHED.replace("stacks", "towers"));
  await ann.page.reload();
  await ann.button("Files").click();
  await until("the draft", async () => (await sheet.inputValue()).includes("towers"));
  await ann.button("Save").click();
  await ann.page.locator("#editor-save:disabled").waitFor();
  await ann.run("goto shed/shed");
  await ann.sees("Flowerpots lean in towers.");
});

test("costs are told first, others' files are only read, and a change on disk is not overwritten", async (t) => {
  const { game, ann, sheet, reads } = await building(t);
  await ann.run("goto shed/shed");
  const hut = `(name: "The Shed", rooms: [(id: "hut", name: "hut", description: "It is bare.")])\n`;
  await sheet.fill(hut);
  await sheet.press("Control+s");
  await reads("would be moved");
  assert.equal(readFileSync(game.pathOf("shed.ron"), "utf8"), SHED);
  await ann.button("Save all the same").click();
  await until("the file", () => readFileSync(game.pathOf("shed.ron"), "utf8") === hut);

  await ann.page.locator("#editor-save:disabled").waitFor();
  const theirs = hut.replace("bare", "dusty");
  writeFileSync(game.pathOf("shed.ron"), theirs);
  await sheet.fill(hut.replace("bare", "swept"));
  await sheet.press("Control+s");
  await reads("changed");
  assert.equal(readFileSync(game.pathOf("shed.ron"), "utf8"), theirs);

  await ann.page.getByLabel("File", { exact: true }).selectOption("inn.ron");
  await reads("you can only read it");
  assert.ok(!(await sheet.isEditable()));

  game.operate("account", "role", "Ann", "player");
  await ann.button("Files").waitFor({ state: "hidden" });
  assert.ok(await sheet.isHidden());
});
