//! Builds a room's block: the room, all that is written in it, and the insides of enterable things.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::defs::{Defs, Scripted};
use super::entry::{CHILDREN, Entry, EntryRole};
use super::former_ids::FormerId;
use super::guards::{self, WrittenGuards};
use super::items::{Item, WrittenPlace};
use super::node::Node;
use super::placing;
use super::prototypes::Prototypes;
use super::reader::Reader;
use super::rules::Rule;
use super::scripts::{Owner, WrittenScript};
use super::warnings;
use crate::english::Noun;
use crate::world::definition::{Authored, Band, Block, Def, Key, Kind, Library, Material, NodeDef};

/// How deep entries may be written within one another, prototypes' children included.
const DEEPEST_ENTRY: usize = 16;
/// How many children prototypes may bring to one room, and to the world. They multiply where they nest.
const MOST_BROUGHT_TO_A_ROOM: usize = 10_000;
const MOST_BROUGHT: usize = 10_000_000;
const LEAST_VOLUME: f32 = 0.001;

/// Builds blocks. Each area has its own.
pub(super) struct Builder<'r, 'a> {
    /// Where faults go.
    pub reader: &'r Reader,
    /// What `like` can name.
    pub prototypes: &'r Prototypes<'a>,
    /// Makes and shares the definitions.
    pub defs: Defs<'r, 'a>,
    /// All that has reactions or notes, which are checked once the whole world is known.
    pub owners: Vec<Owner<'a>>,
    /// Every `was` that has been met.
    pub former_ids: Vec<FormerId<'a>>,
    /// How many children prototypes have brought to what it has built.
    pub brought: usize,
    brought_to_world: Arc<AtomicUsize>,
    brought_to_room: usize,
}

/// Where in a room's text an entry is.
#[derive(Clone, Copy)]
struct Nesting<'n> {
    room: &'n Key,
    /// The entry that it is written in, if that is not the room.
    parent: Option<&'n str>,
    depth: usize,
    is_brought: bool,
}

impl<'r, 'a> Builder<'r, 'a> {
    pub fn new(
        reader: &'r Reader,
        prototypes: &'r Prototypes<'a>,
        materials: &'r BTreeMap<String, Material>,
    ) -> Self {
        Self {
            reader,
            prototypes,
            defs: Defs::new(reader, materials),
            owners: Vec::new(),
            former_ids: Vec::new(),
            brought: 0,
            brought_to_world: Arc::default(),
            brought_to_room: 0,
        }
    }

    /// One for another area. It remembers no definitions, so that no area depends on which were built before it.
    pub fn fork(&self) -> Self {
        Self {
            brought_to_world: self.brought_to_world.clone(),
            ..Self::new(self.reader, self.prototypes, self.defs.materials)
        }
    }

    /// Counts children that prototypes have brought. Returns how many the world had until now.
    pub fn count_brought(&mut self, count: usize) -> usize {
        self.brought += count;
        self.brought_to_world.fetch_add(count, Ordering::Relaxed)
    }

    /// Whether prototypes have brought too many children to the world.
    pub fn is_overfull(&self) -> bool {
        self.brought_to_world.load(Ordering::Relaxed) > MOST_BROUGHT
    }

    /// Checks what its owners trade in, and gathers their former ids.
    pub fn review_owners(&mut self, library: &Library) {
        for owner in &self.owners {
            self.former_ids.extend(owner.former_ids(self.reader));
            owner.check_trade(self.reader, library);
        }
    }

    /// `home` is the node against whose key the ids in its reactions are resolved.
    pub fn own(
        &mut self,
        key: &Key,
        home: Option<&Key>,
        def: &Arc<Def>,
        script: Option<Arc<WrittenScript<'a>>>,
    ) {
        let owner = |script| Owner {
            key: key.clone(),
            home: home.cloned(),
            def: def.clone(),
            extra: def.extra.clone(),
            is_second_end: def.exit.as_ref().is_some_and(|exit| exit.is_second_end),
            script,
        };
        self.owners.extend(script.map(owner));
    }

    /// A node in which nothing is placed: the world, an area or a field.
    pub fn node(&mut self, key: &Key, (def, script): Scripted<'a, Def>) -> Block {
        let def = self.defs.share(def);
        self.own(key, Some(key), &def, script);
        Block::bare(key.clone(), def)
    }

    /// A room or a cell. `base` is what it is before its entry has its say, and `ends` are its ends of exits.
    pub fn room(&mut self, key: &Key, entry: &Entry<'a>, base: Def, ends: Vec<Item<'a>>) -> Block {
        self.brought_to_room = 0;
        let nesting = Nesting {
            room: key,
            parent: None,
            depth: 0,
            is_brought: false,
        };
        Block {
            entries: self.furnish(entry, base, ends, nesting),
        }
    }

    fn furnish(
        &mut self,
        entry: &Entry<'a>,
        base: Def,
        mut items: Vec<Item<'a>>,
        nesting: Nesting,
    ) -> Vec<Authored> {
        let (mut def, script) = self.defs.build(entry, base);
        if let Some(node) = def.node.as_ref().filter(|node| !node.outdoors)
            && entry.role != EntryRole::Inside
            && entry.get("lumens").is_none()
        {
            def.nature_mut().lumens = node.volume * NodeDef::ORDINARY_LIGHT;
        }
        let bare = self.node(nesting.room, (def, script));
        let is_complete = self.gather(entry, nesting, &mut items);
        let is_cell = bare.entries[0]
            .def
            .node
            .as_ref()
            .is_some_and(|node| node.cell.is_some());
        for item in items.iter().filter(|item| item.def.extra.side.is_some()) {
            if !is_cell {
                let help = "only a cell of a field has sides: take `side` out";
                self.reader
                    .faults
                    .error(item.id_at, "this barrier is not in a field", help);
            }
        }
        warnings::of_room(self.reader, entry, &bare.entries[0].def, &items);
        placing::arrange(self.reader, bare, items, is_complete)
    }

    /// Reads a prototype's children for their faults, which would otherwise wait until it is used.
    pub fn check_children(&mut self, entry: &Entry<'a>) {
        let owners = self.owners.len();
        let former_ids = self.former_ids.len();
        self.brought_to_room = 0;
        let nesting = Nesting {
            room: &Key::default(),
            parent: None,
            depth: 0,
            is_brought: false,
        };
        self.gather(entry, nesting, &mut Vec::new());
        self.inside(
            entry,
            &Key::default(),
            &mut Arc::new(Def::new(Kind::Thing, Noun::default())),
            nesting,
        );
        self.owners.truncate(owners);
        self.former_ids.truncate(former_ids);
    }

    /// Adds the entry's children and theirs. False if some may be missing because of a fault.
    fn gather(&mut self, entry: &Entry<'a>, nesting: Nesting, items: &mut Vec<Item<'a>>) -> bool {
        let reader = self.reader;
        let lists = || {
            entry
                .given()
                .filter(|field| CHILDREN.contains(&field.name))
                .enumerate()
        };
        // An entry's own child replaces the prototype's child of the same id.
        let mut last_list = FxHashMap::default();
        if lists().any(|(_, list)| list.is_inherited) {
            for (index, list) in lists() {
                last_list.extend(
                    list.value
                        .items()
                        .filter_map(written_id)
                        .map(|id| (id, index)),
                );
            }
        }
        let mut is_complete = !entry.is_incomplete;
        for (index, list) in lists() {
            let role = match list.name {
                "details" => EntryRole::Detail,
                "things" => EntryRole::Thing,
                _ => EntryRole::Creature,
            };
            let nesting = Nesting {
                is_brought: nesting.is_brought || list.is_inherited,
                ..nesting
            };
            is_complete &= list.value.bracket() == Some('[');
            for node in reader.list(list.value) {
                if list.is_inherited && written_id(node).is_some_and(|id| last_list[&id] != index) {
                    continue;
                }
                if !self.has_room_for(node, nesting) {
                    return false;
                }
                let child = self.prototypes.entry(reader, node, role);
                is_complete &= child.is_some_and(|child| self.add(&child, nesting, items));
            }
        }
        is_complete
    }

    fn has_room_for(&mut self, node: Node, nesting: Nesting) -> bool {
        if nesting.is_brought && self.brought_to_room > MOST_BROUGHT_TO_A_ROOM {
            return false;
        }
        if nesting.depth > DEEPEST_ENTRY {
            let message =
                format!("entries are written more than {DEEPEST_ENTRY} deep here, or in a circle");
            self.reader.faults.error(
                node,
                message,
                "no prototype may bring a child that is like itself",
            );
            self.brought_to_room = MOST_BROUGHT_TO_A_ROOM + 1;
            return false;
        }
        if !nesting.is_brought {
            return true;
        }
        self.brought_to_room += 1;
        let before = self.count_brought(1);
        if self.brought_to_room > MOST_BROUGHT_TO_A_ROOM || before == MOST_BROUGHT {
            let help = format!(
                "they may bring {MOST_BROUGHT_TO_A_ROOM} to a room, and {MOST_BROUGHT} to a world"
            );
            self.reader
                .faults
                .error(node, "prototypes bring too many things", help);
        }
        self.brought_to_room <= MOST_BROUGHT_TO_A_ROOM && before < MOST_BROUGHT
    }

    fn add(&mut self, entry: &Entry<'a>, nesting: Nesting, items: &mut Vec<Item<'a>>) -> bool {
        let reader = self.reader;
        entry.require(reader, "name");
        let (mut def, script) = self.defs.shared(entry);
        let place = WrittenPlace::read(reader, entry.get("place"), nesting.parent.is_some());
        let own_id: Option<String> = entry.required(reader, "id", Rule::Id);
        let has_id = own_id.is_some();
        // One without an id is still placed, for the faults that this may show.
        let own_id = own_id.unwrap_or_else(|| format!(":{}", items.len()));
        let own_length = own_id.len();
        let id = match nesting.parent {
            Some(parent) => format!("{parent}.{own_id}"),
            None => own_id,
        };
        let key: Key = [nesting.room, "/", &id].concat().into();
        let siblings = &key[..key.len() - own_length];
        self.former_ids
            .extend(FormerId::of_item(reader, entry, &key, siblings));
        let deeper = Nesting {
            parent: Some(&id),
            depth: nesting.depth + 1,
            ..nesting
        };
        let inside = self.inside(entry, &key, &mut def, deeper);
        guards::check_lock(reader, entry, &def);
        self.own(&key, Some(nesting.room), &def, script);
        items.push(Item {
            key,
            def,
            id_at: entry.at("id"),
            place,
            written_in: nesting.parent.map(String::from),
            inside,
            is_incomplete: entry.is_incomplete,
        });
        self.gather(entry, deeper, items) && has_id
    }

    /// Makes `def` enterable if its entry has an inside, and returns all that is in there.
    fn inside(
        &mut self,
        entry: &Entry<'a>,
        key: &Key,
        def: &mut Arc<Def>,
        nesting: Nesting,
    ) -> Vec<Authored> {
        let Some(field) = entry.given().find(|field| field.name == "inside") else {
            return Vec::new();
        };
        let nesting = Nesting {
            is_brought: nesting.is_brought || field.is_inherited,
            ..nesting
        };
        let Some(inside) = self
            .prototypes
            .entry(self.reader, field.value, EntryRole::Inside)
        else {
            return Vec::new();
        };
        let room: Key = format!("{key}/inside").into();
        let way_out: Key = format!("{room}/:out").into();
        let mut outward = self.defs.exit(&inside, &def.extra, "out", key.clone());
        outward.is_second_end = true;
        outward.has_bolt = guards::read_bolt(self.reader, &inside, outward.door.is_some());
        // Conditions hold only for getting in, so that nobody is carried off in what they cannot leave.
        let mut inward = self.defs.exit(&inside, &def.extra, "", way_out.clone());
        let mut written = WrittenGuards::default();
        inward.admission = written.read_admission(self.reader, &inside);
        Arc::make_mut(def).exit = Some(inward);
        self.own(
            key,
            Some(nesting.room),
            def,
            WrittenScript::of_guards(written),
        );

        let name: Option<String> = inside.value(self.reader, "way_out", Rule::Name);
        let name = name.as_deref().unwrap_or(if outward.door.is_some() {
            "door"
        } else {
            "way out"
        });
        let end = Def {
            exit: Some(outward),
            ..Def::new(Kind::Detail, Noun::new(name))
        };
        let node = NodeDef {
            farthest: Band::Nearby,
            volume: (def.bulk / 1000.0).max(LEAST_VOLUME),
            ..NodeDef::within(Some(key.clone()))
        };
        let base = Def::of_node(Kind::Room, def.name.clone(), node);
        let ends = vec![Item::top_level(way_out, Arc::new(end), inside.node)];
        self.furnish(
            &inside,
            base,
            ends,
            Nesting {
                room: &room,
                parent: None,
                ..nesting
            },
        )
    }
}

fn written_id(node: Node) -> Option<String> {
    node.get("id")?.word()
}
