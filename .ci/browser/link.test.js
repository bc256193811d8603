// A link that dies, in each way that it can.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "./game.js";
import { browser, playing, tab } from "./player.js";

/**
 * @param {string} text
 * @param {string} words
 */
const times = (text, words) => text.split(words).length - 1;

for (const [fate, up] of /** @type {const} */ ([["never arrives", true], ["arrives unanswered", false]])) {
  test(`a pose that ${fate} is seen once, and nothing said meanwhile is missed`, async (t) => {
    const game = await Game.begin(t);
    const bob = await game.telnet("Bob");
    const ann = await playing(t, game, "Ann");
    game.link.swallow({ up, down: true });
    await ann.type(":raises her glass.");
    await ann.page.getByText("Sending: :raises her glass.").waitFor();
    await bob.run(":drums his fingers.");
    await ann.sees("drums his fingers");
    await ann.run();
    await bob.run();
    assert.equal(times(bob.text(), "raises her glass"), 1);
    assert.deepEqual([await ann.timesSeen("raises her glass"), await ann.timesSeen("drums his fingers")], [1, 1]);
    assert.equal(await ann.timesSeen("oak ribs still"), 1);
  });
}

test("poses keep their order and come once over a link that keeps breaking", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann");
  const numbers = Array.from({ length: 24 }, (_, number) => String(number));
  for (const number of numbers) {
    await ann.type(`:counts ${number}.`);
    if (Number(number) % 6 === 3) await bob.sees(`counts ${number}.`);
    if (Number(number) % 3 === 0) game.link.cut();
  }
  await ann.run();
  await bob.run();
  for (const text of [bob.text(), (await ann.lines.allTextContents()).join()]) {
    assert.deepEqual(text.match(/(?<=counts )\d+/g), numbers);
  }
});

test("a reload keeps the scrollback, the history, the draft and a request", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann");
  await ann.run("say Before the reload.");
  await bob.run("approach close to ann");
  await ann.button("Accept").waitFor();
  await ann.box.fill(":is half way through");
  await ann.page.reload();
  await ann.button("Accept").press("Enter");
  await bob.sees("You get closer to Ann");
  assert.equal(await ann.timesSeen("Before the reload."), 1);
  await ann.hasInBox(":is half way through");
  await ann.sees("Bob gets closer to you");
  for (let presses = 0; presses < 3; presses += 1) await ann.box.press("ArrowUp");
  await ann.hasInBox("say Before the reload.");
});

for (const signal of /** @type {const} */ (["SIGTERM", "SIGKILL"])) {
  test(`after ${signal} the page comes back by itself, and runs each line once`, async (t) => {
    const game = await Game.begin(t);
    const bob = await game.telnet("Bob");
    const ann = await playing(t, game, "Ann");
    game.link.swallow({ up: false, down: true });
    await ann.type(":bows.");
    await bob.sees("Ann bows.");
    await game.stop(signal);
    game.link.cut();
    await ann.page.getByText("Reconnecting").waitFor();
    await ann.type(":waits.");
    await ann.photograph("reconnecting");
    await game.start();
    const bobAgain = await game.telnet("Bob", "connect");
    game.link.isDown = false;
    await ann.run();
    await bobAgain.run();
    const since = bobAgain.text().split("mark 1.")[1] ?? "";
    assert.deepEqual([times(since, "Ann bows."), times(since, "Ann waits.")], [0, 1]);
    assert.equal(await ann.timesSeen("oak ribs still"), 1);
  });
}

test("after a sleep a silent link is given up, and a stale pose waits for its writer's word", async (t) => {
  const game = await Game.begin(t);
  const bob = await game.telnet("Bob");
  const ann = await playing(t, game, "Ann");
  await ann.page.clock.install();
  await ann.page.reload();
  await ann.run();
  game.link.swallow({ up: true, down: true });
  game.link.isDown = true;
  await ann.page.clock.fastForward("01:00");
  await ann.page.clock.fastForward("01:00");
  await ann.is("resuming");
  await ann.type(":answers at last.");
  await ann.page.clock.fastForward("30:00");
  game.link.isDown = false;
  await ann.button("Send now").waitFor();
  await ann.run();
  await bob.run();
  assert.equal(times(bob.text(), "answers at last"), 0);
  await ann.button("Send now").click();
  await bob.sees("Ann answers at last.");
});

test("two tabs do not fight for a character, nor a page with telnet", async (t) => {
  const game = await Game.begin(t);
  await game.telnet("Ann");
  const context = await browser(t, game);
  const first = await tab(context);
  await first.page.getByLabel("Stay logged in").check();
  await first.logIn("Ann");
  await first.sees("oak ribs still");
  await first.box.fill(":goes on in the other tab");

  const second = await tab(context);
  await second.is("elsewhere");
  await second.photograph("elsewhere");
  await first.is("playing");
  await second.button("Play here").click();
  await first.is("elsewhere");
  await second.sees("oak ribs still");
  await second.hasInBox(":goes on in the other tab");

  game.link.isDown = true;
  game.link.swallow({ up: false, down: true });
  const byTelnet = await game.telnet("Ann", "connect");
  game.link.cut();
  game.link.isDown = false;
  await second.page.getByRole("alert").getByText("Your login has ended.").waitFor();
  await byTelnet.run();
});
