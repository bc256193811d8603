//! What the server and the operator do to accounts and their characters.

use std::collections::BTreeMap;

use super::building;
use super::engine::Game;
use crate::context::Context;
use crate::rules::characters;
use crate::rules::presence::log_out;
use crate::sessions::{Looks, Session};
use crate::text::Style;
use crate::world::definition::Key;
use crate::world::{
    AccountChange, AccountId, Character, CharacterName, Id, Record, Role, World, absentees_deleted,
    record_changes,
};

const FAILED: &str = "the game failed at it; the server's log says where";

impl Game {
    /// Makes a character, who has yet to enter the world, and returns their key. The name need only be free.
    pub fn add_character(
        &mut self,
        account: AccountId,
        name: CharacterName,
        looks: Looks,
    ) -> Result<Key, String> {
        let world = &self.context.world;
        world.cast().check_free(&name, None, Some(world.now))?;
        let mut key = None;
        let is_made = self.atomically(|context| {
            let id = context.world.add_character(account, name);
            let profile = context.world.profile_mut(id);
            profile.pronouns = looks.pronouns;
            profile.hair = looks.hair;
            profile.eyes = looks.eyes;
            key = Some(context.world[id].key.clone());
        });
        match key {
            Some(key) if is_made => Ok(key),
            _ => Err("The game failed to make that character. Please try again.".into()),
        }
    }

    /// Makes a guest, if there are fewer than `most` and none with that account, and returns their key.
    pub fn add_guest(&mut self, account: AccountId, most: usize) -> Result<Key, String> {
        let world = &self.context.world;
        let sessions = &self.context.sessions;
        let is_guest =
            |(_, session): &(Id, &Session)| world.character(session.player()).account.is_a_guests();
        if let Some(earlier) = world.cast().of_account(account).first() {
            // One who is not in the world hung up before they could come in.
            return match world.find(&earlier.key) {
                Some(_) => Err("There is a guest from your address already. Try again in a few minutes, or make a character.".into()),
                None => Ok(earlier.key.clone()),
            };
        } else if sessions.all().filter(is_guest).count() >= most {
            return Err("There is no room for another guest just now. Try again later, or make a character.".into());
        }
        let mut names = (1..).map(|number| CharacterName::new(&format!("Guest{number}")));
        let name = names.find(|name| world.cast().check_free(name, None, None).is_ok());
        self.add_character(
            account,
            name.expect("the numbers do not run out"),
            Looks::default(),
        )
    }

    /// `name` is the character by which the operator named the account. After an error, nothing is renamed or deleted.
    pub fn change_account(&mut self, name: &str, change: &AccountChange) -> Result<(), String> {
        let cast = self.context.world.cast();
        let character = cast.ordered(name)?.clone();
        match change {
            AccountChange::Renamed(new) => {
                let new = CharacterName::new(new);
                cast.check_free(&new, Some(&character.key), None)?;
                self.change_whole(|context| characters::rename(context, &character, new, None))?;
            }
            // This is tried first, so that nobody is logged out for a deletion that is refused.
            AccountChange::Deleted | AccountChange::CharacterDeleted => {
                record_changes(&self.context.world.records(), name, change)?;
            }
            AccountChange::Role(_) | AccountChange::PasswordReset | AccountChange::Kicked(_) => {}
        }
        self.change_whole(|context| tell_players(context, &character, change))?;
        if matches!(
            change,
            AccountChange::Deleted | AccountChange::CharacterDeleted
        ) {
            let records = self.context.world.records();
            let changes = record_changes(&records, name, change)?;
            self.start_over_with(records, changes)?;
            self.change_whole(characters::update_all_lists)?;
        }
        Ok(())
    }

    fn change_whole(&mut self, work: impl FnOnce(&mut Context)) -> Result<(), String> {
        if self.atomically(work) {
            Ok(())
        } else {
            Err(FAILED.into())
        }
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
        self.traffic.write(absentees_deleted(&changes));
        self.changes.extend(changes);
        self.start_over(world, self.context.sessions.mark());
        Ok(())
    }
}

fn tell_players(context: &mut Context, named: &Character, change: &AccountChange) {
    let is_for_one = matches!(
        change,
        AccountChange::Renamed(_) | AccountChange::CharacterDeleted
    );
    for id in context.world.bodies_of(named.account).collect::<Vec<_>>() {
        if !is_for_one || context.world[id].key == named.key {
            tell_player(context, id, change);
        }
    }
}

/// Any change but one of role or name also logs them out.
fn tell_player(context: &mut Context, me: Id, change: &AccountChange) {
    let Some(session) = context.sessions.get_mut(me) else {
        return;
    };
    let farewell = match change {
        AccountChange::Role(role) if *role == session.role => return,
        AccountChange::Role(role) => {
            session.role = *role;
            context.world.person_mut(me).role = *role;
            building::offer_editor(context, me);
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
        AccountChange::Renamed(new) => {
            let news = format!(
                "The operator has changed your name to {new}. Connect by that name from now on."
            );
            return context.tell(me, Style::Alert.paint(&news));
        }
        AccountChange::CharacterDeleted => "The operator has deleted this character.".to_owned(),
        AccountChange::Deleted => "The operator has deleted your account.".to_owned(),
    };
    context.tell(me, Style::Alert.paint(&farewell));
    log_out(context, me);
}
