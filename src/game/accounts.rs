//! What the operator's changes to an account do to its character.

use std::collections::BTreeMap;

use super::Game;
use crate::text::Style;
use crate::verbs::Stage;
use crate::world::session::{AccountChange, Role};
use crate::world::{Record, World, player_key, record_changes};

impl Game {
    /// After an error the character may have been logged out, but no record of theirs is renamed or deleted.
    pub fn change_account(&mut self, name: &str, change: &AccountChange) -> Result<(), String> {
        if !self.atomically(|stage| tell_player(stage, name, change)) {
            return Err("the game failed at it; the server's log says where".into());
        }
        if !change.rewrites_records() {
            return Ok(());
        }
        let records = self.stage.world.records();
        let changes = record_changes(&records, name, change)?;
        self.start_over_with(records, changes)?;
        // Or a `reply` would go to whoever next takes the name.
        let key = Some(player_key(name));
        let players: Vec<_> = self.stage.post.inboxes().map(|(id, _)| id).collect();
        for id in players {
            if let Some(inbox) = self.stage.post.inbox_mut(id)
                && inbox.last_pager == key
            {
                inbox.last_pager = None;
            }
        }
        Ok(())
    }

    /// Builds the world again from its records as they are after the changes.
    fn start_over_with(
        &mut self,
        records: Vec<Record>,
        changes: Vec<Record>,
    ) -> Result<(), String> {
        let mut latest = BTreeMap::new();
        for record in records.into_iter().chain(changes.clone()) {
            latest.insert(record.key.clone(), record);
        }
        let old = &self.stage.world;
        let world = World::new(
            old.definition.clone(),
            old.timers,
            old.limits,
            latest.into_values().collect(),
            old.now,
            old.roll(),
        )?;
        self.stage.start_over(world, self.stage.post.mark());
        self.changes.extend(changes);
        self.stage.world.commit(&mut self.changes);
        Ok(())
    }
}

/// Any change but one of role also logs them out.
fn tell_player(stage: &mut Stage, name: &str, change: &AccountChange) {
    let Some(me) = stage.world.player(name) else {
        return;
    };
    let Some(inbox) = stage.post.inbox_mut(me) else {
        return;
    };
    let farewell = match change {
        AccountChange::Role(role) if *role == inbox.role => return,
        AccountChange::Role(role) => {
            inbox.role = *role;
            let title = match role {
                Role::Player => "a player",
                Role::Builder => "a builder",
                Role::Admin => "an admin",
            };
            let news = format!("The operator has made you {title}.");
            return stage.tell(me, Style::Alert.paint(&news));
        }
        AccountChange::PasswordReset => {
            "The operator has reset your password. Connect again with the new one.".to_owned()
        }
        AccountChange::Kicked(reason) if reason.is_empty() => {
            "The operator has disconnected you.".to_owned()
        }
        AccountChange::Kicked(reason) => format!("The operator has disconnected you: {reason}"),
        AccountChange::Renamed(new) => format!(
            "The operator has changed your name to {new}. Connect again with that and your usual password."
        ),
        AccountChange::Deleted => "The operator has deleted your account.".to_owned(),
    };
    stage.tell(me, Style::Alert.paint(&farewell));
    stage.log_out(me);
}
