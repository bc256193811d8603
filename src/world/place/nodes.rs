//! Rooms, the nodes around them, and the exits between them.

use crate::world::definition::{Kind, Lid, NodeDef};
use crate::world::{Id, Room, Talker, World};

impl World {
    pub fn room(&self, node: Id) -> &Room {
        self[node]
            .room
            .as_deref()
            .expect("only a room is asked for its contents")
    }

    pub(crate) fn talkers_mut(&mut self, node: Id) -> &mut Vec<Talker> {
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
        let nodes = std::iter::successors(Some(self[id].node()), |&node| {
            Some(self[self.outer(node)?].node())
        });
        nodes.take(self.limits.nesting_depth + 4)
    }

    pub(crate) fn enclosing(&self, id: Id, kind: Kind) -> Option<Id> {
        self.nodes_around(id)
            .find(|&node| self[node].kind() == kind)
    }

    pub(crate) fn occupied_rooms(&self) -> impl Iterator<Item = Id> {
        self.occupied.iter().copied()
    }

    pub(crate) fn occupied_count(&self) -> usize {
        self.occupied.len()
    }

    pub(crate) fn far_reaching(&self) -> impl Iterator<Item = Id> {
        self.far_reaching.iter().copied()
    }

    /// Whether a player is near enough for its repeating reactions to matter.
    pub(crate) fn is_awake(&self, id: Id) -> bool {
        let node = self[id].node();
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
            .filter_map(|&exit| Some(self[self.far_end(exit)?].node()));
        doors.chain(self.cells_within(room, 1).into_iter().map(|(cell, _)| cell))
    }

    /// Opens, closes or locks a container, or a door on both of its sides.
    pub(crate) fn set_lid(&mut self, id: Id, lid: Lid) {
        for side in [Some(id), self.far_end(id)].into_iter().flatten() {
            let state = self.state_mut(side);
            state.lid = Some(lid);
            state.is_bolted = false;
            state.is_locked_by_player = false;
        }
    }

    pub(crate) fn set_context(&mut self, id: Id, effect: &str, state: Option<&str>) {
        let room = self[id].node();
        self.leave_room(id);
        let context = &mut self.state_mut(id).context;
        match state {
            Some(state) => context.insert(effect.to_owned(), state.to_owned()),
            None => context.remove(effect),
        };
        self.enter_room(id, room);
    }

    pub(crate) fn start_room(&self) -> Id {
        self.find(&self.definition.start)
            .expect("a checked world has its start")
    }
}
