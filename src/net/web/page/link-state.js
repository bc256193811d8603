// Says when the game is out of reach or is being played elsewhere, and offers what can be done about it.

import { announce, part } from "./dom.js";
import * as session from "./session.js";

const WORDS = {
  out: "",
  playing: "",
  resuming: "Reconnecting… You can go on writing.",
  elsewhere: "This character is being played somewhere else.",
};

session.changed.listen((state) => {
  if (state === "playing" && part("game").dataset.state === "resuming") announce("Connected.");
  part("game").dataset.state = state;
  part("link-state").textContent = WORDS[state];
  part("retry").hidden = state !== "resuming";
  part("insist").hidden = part("another").hidden = state !== "elsewhere";
  part("log-out").hidden = state === "elsewhere";
});

part("retry").addEventListener("click", session.retryNow);
part("insist").addEventListener("click", session.insist);
part("another").addEventListener("click", session.stepAside);
