// A button for each way out.

import { button, part, redraw } from "./dom.js";
import { subscribe } from "./link.js";
import { press } from "./outbox.js";
import * as session from "./session.js";

const DIRECTIONS = new Map(
  Object.entries({
    n: "north",
    ne: "northeast",
    e: "east",
    se: "southeast",
    s: "south",
    sw: "southwest",
    w: "west",
    nw: "northwest",
    u: "up",
    d: "down",
  }),
);

subscribe("Room.Info", ({ exits }) => {
  const inOrder = new Set([...DIRECTIONS.keys(), ...Object.keys(exits)].filter((short) => short in exits));
  const directions = [...inOrder].map((short) => DIRECTIONS.get(short) ?? short);
  const buttons = directions.map((direction) => button(direction, () => press(`go ${direction}`)));
  redraw(part("exits"), buttons);
});

session.opened.listen(() => part("exits").replaceChildren());
