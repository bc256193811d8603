// Notices a pose that has been written as it would be in a story, and offers the mark that the game needs before it.

import { told } from "./audience.js";
import * as composer from "./composer.js";
import { announce, part } from "./dom.js";

/** A capital, and at least three words. */
const SENTENCE = /^\p{Lu}\S*(\s+\S+){2}/u;
/** As in `"Sit," she says`, but not `"Sit" to Bob`. */
const SPEECH_AND_PROSE = /^["“][^"“”]+["”]\s+(?!to\s)\p{L}/u;

const { box } = composer;
let hasAudience = false;

/** @param {string} text */
function adviceOn(text) {
  if (SPEECH_AND_PROSE.test(text)) return "All of this would be spoken.";
  return SENTENCE.test(text) && !hasAudience ? "This would go as a command." : "";
}

function review() {
  const text = box.value.trimStart();
  const advice = adviceOn(text);
  if (advice && part("prose").hidden) announce(`${advice} To pose it, begin with a colon.`);
  part("prose").hidden = !advice;
  part("prose-advice").textContent = advice;
  part("say-it").hidden = !SENTENCE.test(text);
}

/** @param {string} mark */
function beginWith(mark) {
  composer.insert(mark, 0, box.value.search(/\S/));
  box.setSelectionRange(box.value.length, box.value.length);
}

told.listen((sentence) => {
  hasAudience = sentence !== "";
  review();
});
composer.changed.listen(review);
part("pose-it").addEventListener("click", () => beginWith(":"));
part("say-it").addEventListener("click", () => beginWith('"'));
