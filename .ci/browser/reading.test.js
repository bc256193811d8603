// The scrollback, the picture and the buttons, on a desktop and a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, until } from "./game.js";
import { PHONE, playing } from "./player.js";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

/**
 * Where each row of a line begins.
 * @param {import("playwright-core").Locator} line
 */
const rowStarts = (line) =>
  line.evaluate((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    /** @type {Map<number, number>} */
    const rows = new Map();
    for (const { bottom, left, width } of range.getClientRects()) {
      if (width > 0) rows.set(bottom, Math.min(left, rows.get(bottom) ?? left));
    }
    return [...rows.values()];
  });

test("a player's words stay text, and links are links", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann");
  await bob.run(`say ${MARKUP}`, "page ann=See (https://example.org/a_(b)?c=1), not javascript:alert(1) or https://a@example.org.");
  await ann.sees("javascript:");
  assert.equal(await ann.page.locator("img, b").count(), 0);
  assert.equal(await ann.page.locator(".speech", { hasText: MARKUP }).count(), 1);
  const links = await ann.lines.getByRole("link").evaluateAll((all) => all.map((one) => one.getAttribute("href")));
  assert.deepEqual(links, ["https://example.org/a_(b)?c=1"]);
});

test("the reader's place and the focus stay where they were put", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann");
  const { page } = ann;
  const log = page.getByRole("log");
  const chatter = (/** @type {string} */ word) => bob.run(...Array.from({ length: 40 }, (_, count) => `:${word} ${count}.`));
  await chatter("hums");
  await ann.sees("hums 39");
  const isAtEnd = () => log.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight < 2);
  await until("the end", isAtEnd);
  await page.keyboard.press("PageUp");
  const place = await log.evaluate((it) => it.scrollTop);
  await chatter("taps");
  await ann.button("40 new lines below").waitFor();
  assert.equal(await log.evaluate((it) => it.scrollTop), place);
  await ann.button("40 new lines below").click();
  await until("the end", isAtEnd);
  await ann.hasFocusInBox();

  await log.click();
  await ann.hasFocusInBox();
  await ann.button("Send").click();
  await ann.hasFocusInBox();
  await bob.run("approach close to ann");
  await ann.button("Deny").focus();
  await bob.run("withdraw");
  await ann.hasFocusInBox();

  // A headless browser shows every tab, so the page is told otherwise.
  const hide = (/** @type {boolean} */ hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await hide(true);
  await bob.run(":coughs.", ":coughs again.");
  await ann.sees("coughs again");
  assert.match(await page.title(), /^\(2\) Ann – /);
  assert.equal(await page.locator(".first-unread").textContent(), "Bob coughs.");
  await hide(false);
  assert.match(await page.title(), /^Ann – /);
});

test("the picture can be clicked, and a button answers its own request", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const carol = await game.telnet("Carol");
  const edith = await game.telnet("Edith");
  const ann = await playing(t, game, "Ann");
  const { page } = ann;
  await ann.button("round table").click();
  await bob.sees("Ann goes over to the round table");
  await ann.button("Carol").click();
  await page.getByText("> look at Carol").waitFor();
  await ann.sees(/^Carol is/);

  await bob.run("sit at round table");
  await carol.run("approach back corner");
  await edith.run("sit at long table");
  await page.locator(".person", { hasText: /^Edith|: Edith/ }).getByText("could listen in on speech").waitFor();
  await ann.type("sit at round table");
  await ann.sees("You sit down");
  await bob.run(':sets down two mugs and slides one across. "The cutter sails on the morning tide, with us or without."');
  await edith.run("say Has anyone seen the harbourmaster?");
  await ann.type("whisper to Bob Then we had better be aboard tonight.");
  await ann.sees("aboard tonight");
  await bob.run("approach close to ann");
  await ann.button("Accept").waitFor();
  await ann.box.fill(':turns the mug a slow half circle, and does not drink. She waits until @Carol has looked away, and then whispers, "Who else knows?"');
  await page.locator("#audience", { hasText: "Bob" }).waitFor();
  await ann.photograph("desktop");

  await carol.run("kiss ann");
  await page.getByRole("group", { name: /Carol.*kiss/ }).waitFor();
  await page.getByRole("group", { name: /Bob/ }).getByRole("button", { name: "Accept" }).press("Enter");
  await bob.sees("You get closer to Ann");
  assert.equal(await ann.timesSeen("kisses"), 0);
  await ann.button("bow window").click();
  await page.getByText("> look at bow window").waitFor();
  await ann.button("street door").click();
  await carol.sees("Ann goes out");
});

test("a phone keeps the box, the exits and the map on its screen, and wrapped lines keep their indent", async (t) => {
  const game = await Game.begin(t);
  const ann = await playing(t, game, "Ann", PHONE);
  const { page } = ann;
  const bob = await game.telnet("Bob");
  const prose = "and so on ".repeat(12);
  await bob.run(`:begins ${prose}%rGoes on ${prose}`);
  await ann.sees("Goes on");
  const [first = 0, ...firstRest] = await rowStarts(ann.lines.filter({ hasText: "Bob begins" }));
  const [second = 0, ...secondRest] = await rowStarts(ann.lines.filter({ hasText: "Goes on" }));
  assert.ok(firstRest.length > 0 && firstRest.every((left) => left > first + 8));
  assert.ok(second > first + 8 && secondRest.length > 0 && secondRest.every((left) => left > second + 8));

  game.operate("account", "role", "Ann", "builder");
  await ann.run("goto letters/office", "get paper", `write on paper: Owed ${prose}%r%rPaid`, "read paper");
  const written = page.locator(".written", { hasText: "Owed" }).last();
  assert.ok((await rowStarts(written)).every((left) => left > first + 8));
  assert.equal(await written.evaluate((line) => getComputedStyle(line).borderLeftStyle), "solid");
  assert.equal(await page.locator(".written").count(), 3);
  await ann.photograph("phone-page");
  await ann.run("goto inn/taproom");
  await ann.button("Taproom").tap();
  await ann.photograph("phone-picture");
  await ann.button("Taproom").tap();

  for (const asker of [bob, await game.telnet("Carol"), await game.telnet("Edith")]) await asker.run("hug ann");
  await ann.button("Accept").nth(2).waitFor();
  await ann.box.fill(":looks from @");
  await ann.button("@Carol").tap();
  await ann.hasInBox(":looks from @Carol ");
  await ann.photograph("phone-requests");
  for (const height of [640, 340]) {
    await page.setViewportSize({ width: 360, height });
    const place = await ann.box.boundingBox();
    assert.ok(place && place.y + place.height <= height);
    assert.deepEqual(await page.evaluate(() => [document.body.scrollWidth, document.documentElement.scrollHeight]), [360, height]);
  }
  await page.setViewportSize(PHONE.viewport);
  await ann.box.fill("");

  await ann.button("north").tap();
  await bob.sees("Ann goes north");
  await ann.run("goto moor 1000 1002");
  await ann.type("map");
  await ann.sees("North is up");
  const rows = await page.locator(".verbatim").all();
  assert.ok(rows.length > 4);
  for (const row of rows) assert.equal((await rowStarts(row)).length, 1);
  await ann.photograph("phone-map");
});

test("a pose that is taller than the screen is shown from its beginning, until a button is pressed", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann", PHONE);
  /** @param {string} words */
  const isInView = (words) =>
    ann.lines.filter({ hasText: words }).evaluate((line) => {
      const { top, left } = line.getBoundingClientRect();
      return line.contains(document.elementFromPoint(left + 2, top + 4));
    });
  await ann.run();
  await bob.run(`:begins a tale ${"and so on ".repeat(120)}`);
  await ann.button("More below").waitFor();
  await bob.run(":stops.");
  await ann.button("1 new line below").waitFor();
  assert.ok(await isInView("begins a tale"));
  await ann.button("up").tap();
  await until("the view to follow", async () => !(await isInView("begins a tale")));
});

test("among like masks each button answers the one who asked, whoever leaves or unmasks", async (t) => {
  const game = await Game.begin(t);
  const ann = await playing(t, game, "Ann");
  /** @param {string} name */
  async function masked(name) {
    const player = await game.telnet(name);
    game.operate("account", "role", name, "builder");
    await player.run("spawn heron_mask", "get heron mask", "wear heron mask");
    return player;
  }
  /** @param {RegExp} request @param {string} name */
  const answer = (request, name) => ann.page.getByRole("group", { name: request }).getByRole("button", { name }).press("Enter");
  const [first, second, third] = [await masked("Bob"), await masked("Carol"), await masked("Edith")];
  await second.run("approach close to ann");
  await ann.sees("The second figure in a heron mask begins to move close");
  await third.run("kiss ann");
  await ann.sees("The third figure in a heron mask moves to kiss");
  await first.run("north");
  await answer(/^The first figure.*close/, "Accept");
  await second.sees("You get closer to Ann");

  await third.run("remove mask");
  await answer(/^Edith.*kiss/, "Deny");
  await second.run("kiss ann");
  await answer(/figure.*kiss/, "Deny");
  await ann.run("look");
  await ann.sees("A figure in a heron mask is standing close to you");
  assert.equal(await ann.timesSeen("kisses"), 0);
});
