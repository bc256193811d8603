//! Asking the server to change the world's files.

use super::methods::Context;
use crate::editing::Edit;
use crate::sessions::ServerRequest;
use crate::world::Actor;

impl Context {
    /// The builder is answered once the edit is in force, or refused.
    pub fn request_edit(&mut self, builder: Actor, edit: Edit) {
        let session = self.sessions.get(builder.id());
        if let Some(session) = session.and_then(|session| session.connection()) {
            self.server_requests
                .push(ServerRequest::Build { session, edit });
        }
    }
}
