//! Rooms, the nodes around them, the exits between them, and the cells of fields.

use std::sync::Arc;

use super::definition::{Block, Cell, FieldDef, Kind, Lid, NodeDef, cell_key, parse_cell_key};
use super::{Id, Millis, World};

/// What a room keeps of its contents, so that perceiving it costs nothing for the things that just lie there.
#[derive(Debug, Default)]
pub struct Room {
    /// Counts the changes in it.
    pub version: u64,
    /// Whether it is the inside of an enterable thing.
    pub is_inside: bool,
    pub middle: Id,
    pub edge: Id,
    /// Those present, in order of arrival.
    pub people: Vec<Id>,
    pub players: usize,
    pub exits: Vec<Id>,
    /// What gives light or sound, reacts, or sets a context.
    pub notable: Vec<Id>,
    pub talkers: Vec<Talker>,
}

/// Someone who has spoken lately.
#[derive(Debug, Clone, Copy)]
pub struct Talker {
    pub id: Id,
    pub at: Millis,
    pub weight: f32,
}

impl World {
    pub fn room(&self, node: Id) -> &Room {
        self[node]
            .room
            .as_deref()
            .expect("only a room is asked for its contents")
    }

    pub fn talkers_mut(&mut self, node: Id) -> &mut Vec<Talker> {
        &mut self.entities[node]
            .room
            .as_deref_mut()
            .expect("people talk only in rooms")
            .talkers
    }

    pub fn node_def(&self, node: Id) -> &NodeDef {
        self[node]
            .def
            .node
            .as_deref()
            .expect("every node has a node definition")
    }

    pub fn outer(&self, node: Id) -> Option<Id> {
        self.find(self[node].def.node.as_ref()?.outer.as_ref()?)
    }

    /// The enterable thing that this room is the inside of.
    pub fn host(&self, room: Id) -> Option<Id> {
        self[room]
            .room
            .as_ref()
            .filter(|room| room.is_inside)
            .and_then(|_| self.outer(room))
    }

    /// The node of `id`, and each node around it out to the world.
    pub fn nodes_around(&self, id: Id) -> impl Iterator<Item = Id> {
        // Bounded, since edited world files could put two enterable things inside each other.
        let nodes = std::iter::successors(Some(self[id].node), |&node| {
            Some(self[self.outer(node)?].node)
        });
        nodes.take(self.limits.nesting_depth + 4)
    }

    pub fn enclosing(&self, id: Id, kind: Kind) -> Option<Id> {
        self.nodes_around(id)
            .find(|&node| self[node].kind() == kind)
    }

    pub fn occupied_rooms(&self) -> impl Iterator<Item = Id> {
        self.occupied.iter().copied()
    }

    pub fn occupied_count(&self) -> usize {
        self.occupied.len()
    }

    pub fn far_reaching(&self) -> impl Iterator<Item = Id> {
        self.far_reaching.iter().copied()
    }

    /// The landmarks of the field that a room is a cell of, with the way to each.
    pub fn landmarks_from(&self, room: Id) -> Vec<(Id, Cell)> {
        if self.cell_of(room).is_none() {
            return Vec::new();
        }
        let mut found: Vec<_> = self
            .landmarks
            .iter()
            .filter_map(|&id| Some((id, self.way(room, self[id].node)?)))
            .collect();
        found.sort_by_key(|(id, way)| (way.iter().map(|part| part.abs()).max(), &self[*id].key));
        found
    }

    /// The steps from one cell to another of the same field.
    pub fn way(&self, from: Id, to: Id) -> Option<Cell> {
        let ((field, from), (other, to)) = (self.cell_of(from)?, self.cell_of(to)?);
        (field == other).then(|| [0, 1, 2].map(|axis| to[axis] - from[axis]))
    }

    /// Whether a player is near enough for its repeating reactions to matter.
    pub fn is_awake(&self, id: Id) -> bool {
        let node = self[id].node;
        if self.far_reaching.contains(&id) || self[node].room.is_none() {
            return !self.occupied.is_empty();
        }
        self.occupied.contains(&node)
            || self
                .neighbours(node)
                .any(|next| self.occupied.contains(&next))
    }

    /// The rooms that border this one, through an exit or across the ground.
    pub fn neighbours(&self, room: Id) -> impl Iterator<Item = Id> {
        let doors = self
            .room(room)
            .exits
            .iter()
            .filter_map(|&exit| Some(self[self.far_end(exit)?].node));
        doors.chain(self.cells_within(room, 1).into_iter().map(|(cell, _)| cell))
    }

    pub fn far_end(&self, exit: Id) -> Option<Id> {
        self.find(&self[exit].def.exit.as_ref()?.other_end)
    }

    /// Opens or closes a container, or a door on both of its sides.
    pub fn set_lid(&mut self, id: Id, lid: Lid) {
        for side in [Some(id), self.far_end(id)].into_iter().flatten() {
            self.state_mut(side).lid = Some(lid);
        }
    }

    pub fn set_context(&mut self, id: Id, effect: &str, state: Option<&str>) {
        let room = self[id].node;
        self.leave_room(id);
        let context = &mut self.state_mut(id).context;
        match state {
            Some(state) => context.insert(effect.to_owned(), state.to_owned()),
            None => context.remove(effect),
        };
        self.enter_room(id, room);
    }

    pub fn start_room(&self) -> Id {
        self.find(&self.definition.start)
            .expect("a checked world has its start")
    }

    pub(super) fn change_room(&mut self, id: Id, room: Id) {
        self.leave_room(id);
        self.enter_room(id, room);
    }

    pub(super) fn enter_room(&mut self, id: Id, node: Id) {
        self.entities[id].node = node;
        let entity = &self[id];
        let (kind, is_exit, notable) = (
            entity.kind(),
            entity.def.exit.is_some(),
            entity.is_notable(),
        );
        let matters = (kind != Kind::Thing || is_exit || notable) && !kind.is_node();
        // What an absent player carries is absent too.
        if !matters
            || !entity.is_present()
            || self
                .carrier(id)
                .is_some_and(|carrier| !self[carrier].is_present())
        {
            return;
        }
        let Some(room) = self
            .entities
            .get_mut(node)
            .and_then(|node| node.room.as_deref_mut())
        else {
            return;
        };
        room.version += 1;
        room.exits.extend(is_exit.then_some(id));
        room.notable.extend(notable.then_some(id));
        room.people.extend(kind.is_alive().then_some(id));
        match kind {
            Kind::Middle => room.middle = id,
            Kind::Edge => room.edge = id,
            Kind::Player => {
                room.players += 1;
                self.occupied.insert(node);
            }
            _ => {}
        }
    }

    pub(super) fn leave_room(&mut self, id: Id) {
        let entity = &self[id];
        let (node, kind, is_exit, notable) = (
            entity.node,
            entity.kind(),
            entity.def.exit.is_some(),
            entity.is_notable(),
        );
        let Some(room) = self
            .entities
            .get_mut(node)
            .and_then(|node| node.room.as_deref_mut())
        else {
            return;
        };
        let strike = |list: &mut Vec<Id>| {
            list.iter()
                .rposition(|&listed| listed == id)
                .map(|at| list.remove(at))
        };
        room.version += u64::from(kind != Kind::Thing || is_exit || notable);
        if is_exit {
            strike(&mut room.exits);
        }
        if notable {
            strike(&mut room.notable);
        }
        if kind.is_alive() && strike(&mut room.people).is_some() {
            room.talkers.retain(|talker| talker.id != id);
            room.players -= usize::from(kind == Kind::Player);
            if room.players == 0 {
                self.occupied.remove(&node);
            }
        }
    }

    /// The field that a room is a cell of, and where in it.
    pub fn cell_of(&self, room: Id) -> Option<(Id, Cell)> {
        let cell = self[room].def.node.as_ref()?.cell?;
        Some((self.outer(room)?, cell))
    }

    pub fn field(&self, field: Id) -> &FieldDef {
        self.node_def(field)
            .field
            .as_ref()
            .expect("a cell lies in a field")
    }

    pub fn cell(&self, field: Id, cell: Cell) -> Option<Id> {
        self.cells.get(&(field, cell)).copied()
    }

    pub fn cells_in_memory(&self) -> usize {
        self.cells.len()
    }

    /// The other cells that exist within so many steps of a room, with the way to each.
    pub fn cells_within(&self, room: Id, steps: i32) -> Vec<(Id, Cell)> {
        let Some((field, here)) = self.cell_of(room) else {
            return Vec::new();
        };
        let layers = self.field(field).cells[2];
        let ups = (-steps).max(-here[2])..=steps.min(layers - 1 - here[2]);
        let side = 2.0 * f64::from(steps) + 1.0;
        let mut found: Vec<(Id, Cell)> = if side * side * ups.clone().count() as f64
            > self.cells.len() as f64
        {
            let all = self.cells.iter().filter(|((of, _), _)| *of == field);
            let ways =
                all.map(|((_, cell), id)| (*id, [0, 1, 2].map(|axis| cell[axis] - here[axis])));
            ways.filter(|(_, way)| way.iter().all(|part| part.abs() <= steps))
                .collect()
        } else {
            let flat =
                (-steps..=steps).flat_map(|east| (-steps..=steps).map(move |north| (east, north)));
            let ways = flat.flat_map(|(east, north)| ups.clone().map(move |up| [east, north, up]));
            ways.filter_map(|way| {
                Some((
                    self.cell(field, [0, 1, 2].map(|axis| here[axis] + way[axis]))?,
                    way,
                ))
            })
            .collect()
        };
        found.retain(|(id, _)| *id != room);
        found.sort_by_key(|(_, way)| *way);
        found
    }

    /// The room at a cell, which is made if nothing is there yet.
    pub fn open_cell(&mut self, field: Id, cell: Cell) -> Id {
        if let Some(room) = self.cell(field, cell) {
            return room;
        }
        let field_key = &self[field].key;
        let def = self.field(field).cell_def(field_key, cell);
        let block = Block::bare(cell_key(field_key, cell), Arc::new(def));
        self.raise(&block)
    }

    /// As [`Self::find`], but the key may lie in a cell that has still to be made.
    pub fn find_or_open(&mut self, key: &str) -> Option<Id> {
        self.find(key).or_else(|| {
            let (field, cell) = parse_cell_key(key)?;
            let field = self
                .find(field)
                .filter(|&field| self[field].kind() == Kind::Field)?;
            self.field(field)
                .contains(cell)
                .then(|| self.open_cell(field, cell))?;
            self.find(key)
        })
    }

    /// Lets a cell go if nothing was authored in it and nothing is left there. What it has saved, such
    /// as a fog that has yet to lift, is laid over it again when it is next made.
    pub fn close_cell_if_empty(&mut self, room: Id) {
        let Some(Room { middle, edge, .. }) = self
            .entities
            .get(room)
            .and_then(|room| room.room.as_deref())
        else {
            return;
        };
        let parts = [*middle, *edge, room];
        let empty = self[*middle].children.is_empty() && self[*edge].children.is_empty();
        if empty
            && self.node_def(room).cell.is_some()
            && !self.definition.blocks.contains_key(&self[room].key)
        {
            parts.into_iter().for_each(|id| self.retire(id));
        }
    }
}
