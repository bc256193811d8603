// The form for a new password, which stands in for the `password` command.

import { field, part, partOfKind } from "./dom.js";
import * as link from "./link.js";
import * as session from "./session.js";
import * as transcript from "./transcript.js";

const dialog = partOfKind("password-dialog", HTMLDialogElement);
const form = partOfKind("change-password", HTMLFormElement);
const notice = part("password-notice");
let isWaiting = false;

export function askForNewPassword() {
  notice.textContent = "";
  field(form, "username").value = part("character").textContent ?? "";
  dialog.showModal();
}

/** @param {string} why */
function refuse(why) {
  isWaiting = false;
  notice.textContent = why;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = field(form, "password").value;
  if (isWaiting) return;
  if (chosen !== field(form, "again").value) return refuse("The two new passwords differ.");
  if (!session.isPlaying()) return refuse("The game cannot be reached just now.");
  isWaiting = true;
  link.call({ call: "password", old: field(form, "old").value, new: chosen });
});

part("keep-password").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => form.reset());

link.subscribe("Earshot.Page.Refused", ({ why }) => isWaiting && refuse(why));
link.lost.listen(() => isWaiting && refuse("The link was lost. If you are asked to log in, the new password holds."));
session.ended.listen(() => dialog.close());

// A new password ends every token, and so brings this page another.
link.subscribe("Earshot.Page.Entered", () => {
  if (!isWaiting) return;
  isWaiting = false;
  dialog.close();
  transcript.note("Your password is changed. Any other browser will have to log in again.");
});
