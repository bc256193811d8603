// Where the page starts. Each module here finds its own part of the page, and listens for what concerns it.
/* oxlint-disable import/no-unassigned-import */

import "./audience.js";
import "./completion.js";
import "./composer.js";
import "./door.js";
import "./editor.js";
import "./exits.js";
import "./focus.js";
import "./header.js";
import "./help.js";
import "./link-state.js";
import "./password.js";
import "./picture.js";
import "./prose.js";
import "./requests.js";
import "./scrollback.js";
import "./unsent.js";
import { start } from "./session.js";

start();
