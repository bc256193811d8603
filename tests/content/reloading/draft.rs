//! A small world of several files, and random edits to it. Its ids are few, so that edits often meet.

use std::collections::BTreeMap;

use fastrand::Rng;

const AREAS: [&str; 6] = ["a", "a-b", "c", "deep/d", "e", "z/c"];
const ROOMS: [&str; 4] = ["r0", "r1", "r2", "r3"];
const THINGS: [&str; 3] = ["bell", "box", "north"];
const DIRECTIONS: [&str; 7] = ["north", "south", "east", "west", "up", "down", "gate"];

/// In these, `@` is a room of any area, `%` is a thing's id and `^` is a direction.
const ROOM_FIELDS: [&str; 9] = [
    r#"description: "Plain.""#,
    r#"description: "Bare.", ambient: 70"#,
    r#"was: "@""#,
    r#"like: "cell""#,
    r#"state: {"lit": true}"#,
    r#"notes: [(text: "It shows {@:count}.")]"#,
    r#"reactions: [(on: Verb("pray"), then: [Send(to: "@")])]"#,
    r#"reactions: [(on: Before("gte"), then: [Refuse("No.")]), (on: Verb("ring"), then: [As("@/%", [Signal("ring")])])]"#,
    r#"descripton: "Slip.""#,
];
const THING_FIELDS: [&str; 20] = [
    r#"name: "stone""#,
    r#"name: "stone", description: "Grey.""#,
    r#"name: "crate", container: (lid: Closed), key: "@/%""#,
    r#"name: "cup", place: Near("%")"#,
    r#"name: "mat", place: Near("^")"#,
    r#"name: "urn", was: "@/%""#,
    r#"like: "gong""#,
    r#"like: "tray""#,
    r#"name: "gong", reactions: [(on: Signal("ring"), then: [Add("count", 1)])]"#,
    r#"name: "gong", reactions: [(on: Signal("ring"), then: [As("@/%", [Signal("ring")])])]"#,
    r#"name: "lever", reactions: [(on: Verb("pull"), then: [As("@/%", [Open])])]"#,
    r#"name: "lever", reactions: [(on: Verb("pull"), when: [Has("grey stone")], then: [Move(In, "@/%")])]"#,
    r#"name: "wand", reactions: [(on: Verb("wave"), then: [Run("magic.spark")])]"#,
    r#"name: "wand", reactions: [(on: Verb("wave"), then: [Run("magic.fizz")])]"#,
    r#"name: "orb", reactions: [(on: Verb("rub"), then: [As("actor", [Grant("wise")])])]"#,
    r#"name: "book", notes: [(text: "It glows.", needs: "wise")], state: {"count": 0}"#,
    r#"name: "wardrobe", inside: (things: [(id: "coat", name: "coat")])"#,
    r#"name: "ingot", material: "mithril""#,
    r#"name: "stone", description: "Cracked.""#,
    r#"name: "mask", wear: [(on: [Face])], disguise: (appearance: "grey monk", quality: 5)"#,
];
const EXIT_FIELDS: [&str; 8] = [
    "",
    "",
    "one_way: true,",
    r#"id: "%","#,
    r#"door: Locked, key: "%","#,
    r#"when: [Trait("wise")],"#,
    r#"reactions: [(on: Verb("kick"), then: [As("%", [Destroy])])],"#,
    r#"like: "hatch","#,
];
const END_FIELDS: [&str; 6] = ["", "", "", "", r#"place: Near("%")"#, r#"was: "^""#];
const AREA_FIELDS: [&str; 14] = [
    r#"name: "Somewhere""#,
    r#"start: "@""#,
    r#"waiting_room: "@""#,
    r#"was: "e""#,
    r#"world: (reactions: [(on: Verb("wish"), then: [As("@/%", [Set("lit", false)])])])"#,
    r#"reactions: [(on: Verb("sing"), when: [Of("@", Is("lit", true))], then: [Tell("La.")])]"#,
    r#"fields: [(id: "moor", name: "moor", cells: (3, 3, 1))]"#,
    r#"fields: [(id: "moor", name: "heath", cells: (2, 2, 1), places: [(cell: (1, 1, 0), creatures: [(id: "bell", name: "hare")])])]"#,
    r#"prototypes: [(id: "gong", name: "gong", reactions: [(on: Signal("ring"), then: [As("box", [Open])])])]"#,
    r#"prototypes: [(id: "gong", name: "brass gong"), (id: "tray", name: "tray", surface: true, things: [(id: "cup", name: "cup")])]"#,
    r#"prototypes: [(id: "cell", kind: Room, ambient: 2), (id: "hatch", kind: Exit, door: Closed)]"#,
    r#"prototypes: [(id: "tray", like: "gong")]"#,
    r#"materials: [(id: "mithril", density: 2.0)]"#,
    r#"senses: [(id: "aura", needs: "wise")]"#,
];
const SCRIPTS: [&str; 5] = [
    "return { spark = function() end }",
    "return { spark = function() return {} end, fizz = function() end }",
    "local count = 1 return { fizz = function() end }",
    "return require(\"lore\")",
    "return {",
];

#[derive(Clone, Default)]
struct DraftRoom {
    fields: String,
    things: BTreeMap<&'static str, String>,
}

#[derive(Clone, Default)]
struct DraftArea {
    /// By name.
    fields: BTreeMap<String, String>,
    rooms: BTreeMap<&'static str, DraftRoom>,
    exits: Vec<String>,
    /// What stands after its last bracket.
    ending: &'static str,
}

/// What a world's files say.
#[derive(Clone)]
pub struct Draft {
    areas: BTreeMap<&'static str, DraftArea>,
    scripts: BTreeMap<&'static str, &'static str>,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Draft {
    pub fn new() -> Self {
        let mut areas = BTreeMap::new();
        for path in &AREAS[..4] {
            areas.insert(*path, DraftArea::with_rooms());
        }
        let first = areas.get_mut("a").unwrap();
        first.fields.insert("start".into(), r#"start: "r0""#.into());
        Self {
            areas,
            scripts: BTreeMap::from([("magic", SCRIPTS[1])]),
        }
    }

    /// The text of each, by its path within the world's folder.
    pub fn files(&self) -> BTreeMap<String, String> {
        let areas = self.areas.iter();
        let scripts = self.scripts.iter();
        areas
            .map(|(path, area)| (format!("{path}.ron"), area.text()))
            .chain(scripts.map(|(name, text)| (format!("{name}.luau"), text.to_string())))
            .collect()
    }

    fn any_area(&self, rng: &mut Rng) -> &'static str {
        let paths: Vec<&str> = self.areas.keys().copied().collect();
        pick(rng, &paths)
    }

    fn any_area_id(&self, rng: &mut Rng) -> &'static str {
        self.any_area(rng).rsplit('/').next().unwrap()
    }

    fn fill(&self, rng: &mut Rng, patterns: &[&str]) -> String {
        let room = format!("{}/{}", self.any_area_id(rng), pick(rng, &ROOMS));
        pick(rng, patterns)
            .replace('@', &room)
            .replace('%', pick(rng, &THINGS))
            .replace('^', pick(rng, &DIRECTIONS))
    }

    fn end(&self, rng: &mut Rng) -> String {
        let room = match rng.u8(..8) {
            0 => format!(
                "\"{}/moor\", cell: ({1}, {1}, 0)",
                self.any_area_id(rng),
                rng.u8(..3)
            ),
            1..4 => self.fill(rng, &["\"@\""]),
            _ => format!("\"{}\"", pick(rng, &ROOMS)),
        };
        let direction = pick(rng, &DIRECTIONS);
        let fields = self.fill(rng, &END_FIELDS);
        format!(r#"(room: {room}, direction: "{direction}", {fields})"#)
    }

    pub fn edit(&mut self, rng: &mut Rng) {
        let mut path = self.any_area(rng);
        let mut area = self.areas[path].clone();
        let room = pick(rng, &ROOMS);
        match rng.u8(..40) {
            0..5 => area.rooms.entry(room).or_default().fields = self.fill(rng, &ROOM_FIELDS),
            5..7 => _ = area.rooms.remove(room),
            7..18 => {
                let things = &mut area.rooms.entry(room).or_default().things;
                things.insert(pick(rng, &THINGS), self.fill(rng, &THING_FIELDS));
            }
            18..20 => area.rooms.entry(room).or_default().things.clear(),
            20..28 => area.exits.push(format!(
                r#"(name: "arch", {} from: {}, to: {})"#,
                self.fill(rng, &EXIT_FIELDS),
                self.end(rng),
                self.end(rng)
            )),
            28 => _ = area.exits.pop(),
            29..33 => {
                let field = self.fill(rng, &AREA_FIELDS);
                let name = field.split(':').next().unwrap();
                area.fields.insert(name.to_owned(), field);
            }
            33 => _ = area.fields.pop_first(),
            34 => area.ending = pick(rng, &["", "// A remark.", ")"]),
            35 => {
                path = pick(rng, &AREAS);
                area = DraftArea::with_rooms();
            }
            36 if self.areas.len() > 2 => {
                self.areas.remove(path);
                return;
            }
            37 => {
                self.areas.remove(path);
                path = pick(rng, &AREAS);
            }
            38 => _ = self.scripts.pop_last(),
            _ => {
                let name = pick(rng, &["magic", "magic", "lore"]);
                self.scripts.insert(name, pick(rng, &SCRIPTS));
            }
        }
        self.areas.insert(path, area);
    }
}

impl DraftArea {
    fn with_rooms() -> Self {
        let room = |bell: &str| DraftRoom {
            fields: String::new(),
            things: BTreeMap::from([
                ("bell", bell.to_owned()),
                ("box", r#"name: "box", container: (lid: Open)"#.to_owned()),
            ]),
        };
        // Only a room in which nothing reacts is used again as it stands.
        let rooms = [THING_FIELDS[8], THING_FIELDS[1], THING_FIELDS[0]].map(room);
        Self {
            rooms: ROOMS.into_iter().zip(rooms).collect(),
            ..Self::default()
        }
    }

    /// Each field, room and exit is on a line of its own.
    fn text(&self) -> String {
        let mut text = "(\n".to_owned();
        for field in self.fields.values() {
            text += &format!("{field},\n");
        }
        text += "rooms: [\n";
        for (id, room) in &self.rooms {
            text += &format!(r#"(id: "{id}", name: "room", things: ["#);
            for (id, fields) in &room.things {
                text += &format!(r#"(id: "{id}", {fields}), "#);
            }
            text += &format!("], {}),\n", room.fields);
        }
        text += "],\nexits: [\n";
        for exit in &self.exits {
            text += &format!("{exit},\n");
        }
        text + "])\n" + self.ending
    }
}
