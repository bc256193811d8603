//! Reaching a character who may be away.

use super::whole::Context;
use crate::archive::{Query, Unread};
use crate::world::definition::Key;
use crate::world::{Player, absentee_key};

impl Context {
    /// A character of the cast, found by a typed name or an account and never by sight.
    ///
    /// One who is away is read from the archive, so this must come before the command says or changes anything. They
    /// are then an absent entity, with their profile, body and things, until the command ends and puts them away with
    /// whatever it has changed. Their id means nothing after that.
    pub fn fetch(&mut self, character: &Key) -> Result<Player, Unread> {
        Ok(self.fetch_all(std::slice::from_ref(character))?[0])
    }

    /// As [`Self::fetch`], in one read.
    pub fn fetch_all(&mut self, characters: &[Key]) -> Result<Vec<Player>, Unread> {
        let world = &mut self.world;
        // Or the speed of the answer would tell a hidden player from one who is away.
        let seems_away = |key: &&Key| world.find(key).is_none_or(|id| world.profile(id).hidden);
        let wanted = characters.iter().filter(seems_away);
        let found = self
            .archive
            .read(&Query::keys(wanted.map(|key| absentee_key(key))))?;
        let mut players = Vec::new();
        for key in characters {
            let character = world.cast().get(key).ok_or(Unread::Failed)?.clone();
            if world.find(key).is_none() {
                let archived_as = absentee_key(key);
                match found
                    .records
                    .iter()
                    .find(|record| record.key == archived_as)
                {
                    Some(record) => world.bring_back(key, &record.json)?,
                    // The first release made an account a moment before its character, and could crash between the two.
                    None => world.make_player(key.clone()),
                };
            }
            players.extend(world.player_of(&character));
        }
        Ok(players)
    }
}
