//! Asking the server to change the world's files.

use super::whole::Context;
use crate::editing::{BuildOrder, BuildTask, Commission, Edit};
use crate::sessions::ServerRequest;
use crate::world::definition::{FileName, Kind, area_of};
use crate::world::{Actor, Id, Role};

impl Context {
    /// The builder is answered once the edit is in force, or refused. Their later lines wait for that.
    pub fn request_edit(&mut self, builder: Actor, edit: Edit) {
        if let Some(playing) = self.sessions.get_mut(builder.id()) {
            playing.building.keeping = None;
        }
        self.request_building(builder, BuildTask::Edit(edit), Vec::new());
    }

    /// `accepted` are the costs to players that the builder has agreed to.
    pub fn request_building(&mut self, builder: Actor, task: BuildTask, accepted: Vec<String>) {
        let Some(playing) = self.sessions.get_mut(builder.id()) else {
            return;
        };
        playing.building.unconfirmed = None;
        if let Some(session) = playing.connection() {
            let order = Box::new(BuildOrder { task, accepted });
            self.server_requests
                .push(ServerRequest::Build { session, order });
        }
    }

    /// In play, a builder may change anything but what belongs to another's area. What was made belongs where it is.
    pub fn check_may_alter(&self, builder: Id, id: Id) -> Result<(), String> {
        let world = &self.world;
        let commission = self.commission(builder);
        if commission.as_ref().is_some_and(|own| own.is_admin) {
            return Ok(());
        }
        let area = match (world.enclosing(id, Kind::Area), world.home_key(id)) {
            (None, _) => return Err("Only an admin changes the world as a whole.".to_owned()),
            (_, Some(home)) => area_of(home),
            _ if world.carrier(id) == Some(builder) => return Ok(()),
            (Some(area), None) => &*world[area].key,
        };
        let file = FileName::of_area(area);
        if world.owners_of(&file).is_empty() || commission.is_some_and(|own| own.covers(&file)) {
            return Ok(());
        }
        Err(format!(
            "That is part of the area {area}, which is not yours. Ask {}.",
            world.whom_to_ask(&file)
        ))
    }

    /// A character has the same state and traits in a mask, so another's would tell who is behind one.
    pub fn may_read_state(&self, builder: Id, id: Id) -> bool {
        id == builder || !self.world.is_player(id) || self.sessions.role(builder) == Role::Admin
    }

    /// `None` for anyone who is no builder.
    pub fn commission(&self, id: Id) -> Option<Commission> {
        let role = self.sessions.role(id);
        let account = self.world.character_of(id)?.account;
        (role >= Role::Builder).then(|| Commission {
            account,
            is_admin: role == Role::Admin,
            owned: self.world.files_owned_by(account),
        })
    }
}
