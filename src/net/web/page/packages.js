// The body of each GMCP package that the server sends. docs/clients.md says what the fields mean.

/**
 * @typedef {"whisper" | "say" | "shout"} Carry
 *
 * @typedef {object} Place
 * @property {number} id
 * @property {string} name
 * @property {string | null} words
 * @property {string | null} mention
 * @property {"detail" | "exit" | "thing" | "person"} kind
 * @property {boolean} passable
 * @property {string | null} prep
 * @property {number | null} parent
 * @property {boolean} you
 * @property {Carry | null} hears
 * @property {Carry | null} catches
 * @property {Carry | null} could_hear
 * @property {Carry | null} could_catch
 *
 * @typedef {{name: string, places: Place[], unlisted: number, obscured: boolean}} Room
 * @typedef {{number: number, from: string, text: string, choices: string[], seconds: number}} Request
 * @typedef {{id: string, name: string}} Character
 * @typedef {[style: string, text: string][]} Line
 *
 * @typedef {{
 *   "Room.Info": {exits: Record<string, number>},
 *   "Earshot.Room": Room,
 *   "Earshot.Requests": Request[],
 *   "Earshot.Audience": {text: string},
 *   "Earshot.Editor": {open?: string, offered?: boolean},
 *   "Earshot.Page.Welcome": {title: string, guests: boolean, line_bytes: number},
 *   "Earshot.Page.Refused": {why: string},
 *   "Earshot.Page.Entered": {token: string | null, character: Character, line: number | null},
 *   "Earshot.Page.Text": {number: number | null, lines: Line[]},
 *   "Earshot.Page.Taken": {line: number, private: boolean, character: Character | null},
 *   "Earshot.Page.Elsewhere": {},
 *   "Earshot.Page.Ended": {why?: string},
 * }} Packages
 */

/** The modules that the page asks for. */
export const MODULES = ["Room 1", "Earshot 1"];
