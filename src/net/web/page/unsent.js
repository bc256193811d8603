// Shows the lines that have not arrived, and lets the player send, change or drop those that are held.

import { write } from "./composer.js";
import { announce, button, element, part } from "./dom.js";
import * as outbox from "./outbox.js";

const LABELS = {
  late: "Not sent, since the scene may have moved on",
  unsure: "This may or may not have arrived",
  waiting: "Waiting for the link",
  sent: "Sending",
};
/** A line that arrives sooner than this is never shown here. */
const UNREMARKABLE_MS = 600;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let heldBefore = 0;

/** @param {import("./outbox.js").Parcel} parcel */
function row(parcel) {
  const label = LABELS[parcel.held ?? (parcel.wasSent ? "sent" : "waiting")];
  const made = element("div", "row", element("p", "", element("small", "", `${label}: `), parcel.text));
  /** @param {string} name @param {(text: string) => void} next */
  const offer = (name, next) =>
    made.append(
      button(name, () => {
        outbox.withdraw(parcel);
        next(parcel.text);
      }),
    );
  if (parcel.held) offer("Send now", outbox.post);
  if (parcel.held || !parcel.wasSent) {
    offer("Edit", write);
    offer("Discard", () => announce("Discarded."));
  }
  return made;
}

/** @param {import("./outbox.js").Parcel[]} parcels */
function show(parcels) {
  const overdue = parcels.filter(({ wasSent, held, at }) => held || !wasSent || Date.now() - at >= UNREMARKABLE_MS);
  part("unsent").replaceChildren(...overdue.map(row));
  clearTimeout(timer);
  if (overdue.length < parcels.length) timer = setTimeout(show, UNREMARKABLE_MS, parcels);
  const held = parcels.filter((parcel) => parcel.held).length;
  if (held > heldBefore) announce("A line of yours is held, above the box, for you to send or discard.");
  heldBefore = held;
}

outbox.changed.listen(show);
