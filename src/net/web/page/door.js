// The forms for logging in and for making a character.

import { field, part, partOfKind } from "./dom.js";
import { subscribe } from "./link.js";
import * as session from "./session.js";

const logIn = partOfKind("log-in", HTMLFormElement);
const create = partOfKind("create", HTMLFormElement);
const notice = part("door-notice");
let isWaiting = false;

/** @param {HTMLFormElement} form */
function show(form) {
  logIn.hidden = form !== logIn;
  create.hidden = form !== create;
  notice.textContent = "";
  field(form, "username").focus();
}

/** @param {boolean} waiting */
function wait(waiting) {
  isWaiting = waiting;
  part("door").classList.toggle("waiting", waiting);
}

/** @param {{call: string, [field: string]: unknown}} body */
function apply(body) {
  if (isWaiting) return;
  wait(true);
  notice.textContent = "";
  session.apply(body, partOfKind("remember", HTMLInputElement).checked ? "browser" : "tab");
}

/** @param {HTMLFormElement} form */
const credentials = (form) => ({ name: field(form, "username").value, password: field(form, "password").value });

logIn.addEventListener("submit", (event) => {
  event.preventDefault();
  apply({ call: "log_in", ...credentials(logIn) });
});

create.addEventListener("submit", (event) => {
  event.preventDefault();
  if (field(create, "password").value !== field(create, "again").value) {
    notice.textContent = "The two passwords differ.";
    return field(create, "again").focus();
  }
  const looks = ["pronouns", "hair", "eyes"].map((name) => [name, field(create, name).value]);
  apply({ call: "create", ...credentials(create), ...Object.fromEntries(looks) });
});

part("guest").addEventListener("click", () => apply({ call: "guest" }));
part("to-create").addEventListener("click", () => show(create));
part("to-log-in").addEventListener("click", () => show(logIn));

subscribe("Earshot.Page.Welcome", ({ title, guests }) => {
  part("title").textContent = title;
  part("guest").hidden = !guests;
});

session.refused.listen((why) => {
  wait(false);
  notice.textContent = why;
  // Any of a new character's answers may be at fault, so the keyboard stays where it is.
  if (!create.hidden) return notice.scrollIntoView({ block: "nearest" });
  // Whoever types the password again must not do so in plain view.
  const next = field(logIn, field(logIn, "password").value ? "password" : "username");
  next.focus();
  if (next instanceof HTMLInputElement) next.select();
});

session.changed.listen((state) => {
  part("door").hidden = state !== "out";
  part("game").hidden = state === "out";
  wait(false);
  if (state === "out") return show(logIn);
  // A password manager takes the form's going as the sign that it worked, and has read it by then.
  logIn.reset();
  create.reset();
  partOfKind("remember", HTMLInputElement).checked = false;
});
