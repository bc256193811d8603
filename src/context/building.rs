//! Asking the server to change the world's files.

use super::methods::Context;
use crate::editing::{BuildOrder, BuildTask, Commission, Edit};
use crate::sessions::ServerRequest;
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
