//! What the operator's changes to an account do to its character.

use std::collections::BTreeMap;

use super::engine::Game;
use crate::context::Context;
use crate::rules::presence::log_out;
use crate::text::Style;
use crate::world::{AccountChange, Record, Role, World, record_changes};

impl Game {
    /// After an error the character may have been logged out, but no record of theirs is renamed or deleted.
    pub fn change_account(&mut self, name: &str, change: &AccountChange) -> Result<(), String> {
        if !self.atomically(|context| tell_player(context, name, change)) {
            return Err("the game failed at it; the server's log says where".into());
        }
        if !change.rewrites_records() {
            return Ok(());
        }
        let records = self.context.world.records();
        let changes = record_changes(&records, name, change)?;
        self.start_over_with(records, changes)?;
        // Or a `reply` would go to whoever next takes the name.
        let players: Vec<_> = self.context.sessions.all().map(|(id, _)| id).collect();
        for id in players {
            if let Some(session) = self.context.sessions.get_mut(id) {
                session
                    .last_pager
                    .take_if(|pager| pager.eq_ignore_ascii_case(name));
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
        let old = &self.context.world;
        let world = World::new(
            old.definition.clone(),
            old.timers,
            old.limits,
            latest.into_values().collect(),
            old.now,
            old.roll(),
        )?;
        self.changes.extend(changes);
        self.start_over(world, self.context.sessions.mark());
        Ok(())
    }
}

/// Any change but one of role also logs them out.
fn tell_player(context: &mut Context, name: &str, change: &AccountChange) {
    let Some(me) = context.world.player(name) else {
        return;
    };
    let Some(session) = context.sessions.get_mut(me) else {
        return;
    };
    let farewell = match change {
        AccountChange::Role(role) if *role == session.role => return,
        AccountChange::Role(role) => {
            session.role = *role;
            context.world.person_mut(me).role = *role;
            let title = match role {
                Role::Player => "a player",
                Role::Storyteller => "a storyteller",
                Role::Builder => "a builder",
                Role::Admin => "an admin",
            };
            let news = format!("The operator has made you {title}.");
            return context.tell(me, Style::Alert.paint(&news));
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
    context.tell(me, Style::Alert.paint(&farewell));
    log_out(context, me);
}
