// The page's own help, for someone who has never played a game of this kind, and what else belongs in no command.

import { element, part, partOfKind } from "./dom.js";
import { press } from "./outbox.js";
import { askForNewPassword } from "./password.js";
import * as session from "./session.js";
import * as transcript from "./transcript.js";

const dialog = partOfKind("help-dialog", HTMLDialogElement);

function saveScrollback() {
  const href = URL.createObjectURL(new Blob([transcript.asText()], { type: "text/plain;charset=utf-8" }));
  const today = new Date().toISOString().slice(0, 10);
  Object.assign(element("a", ""), { href, download: `${part("character").textContent} ${today}.txt` }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {string} id
 * @param {() => void} act
 */
function closeAnd(id, act) {
  part(id).addEventListener("click", () => {
    dialog.close();
    act();
  });
}

part("help").addEventListener("click", () => dialog.showModal());
closeAnd("help-close", () => {});
closeAnd("help-more", () => press("help start"));
closeAnd("help-save", saveScrollback);
closeAnd("help-password", askForNewPassword);
session.ended.listen(() => dialog.close());
