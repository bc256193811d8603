//! The scenes that are being played. One that has ended is only a log, in the archive.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Millis;
use super::definition::Key;
use crate::logs::{LogHead, MemberNumber};

/// Some players' story in one room.
#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    /// Its number, its title and its members.
    pub log: LogHead,
    /// Where it is played. A cell of a field may be out of memory while nobody is there.
    pub room: Key,
    /// Only those who are invited may join.
    pub is_private: bool,
    /// One for each of the log's members.
    pub attendance: Vec<Attendance>,
    /// The characters who may join, even if it is private or they were removed.
    pub invited: Vec<Key>,
    /// What changes with every line, and so is saved apart.
    pub tally: SceneTally,
}

/// How one member stands with a scene.
#[derive(Debug, Clone, PartialEq)]
pub enum Attendance {
    Playing,
    /// Out of the room or of the world, and back in the scene as soon as they return in the same guise.
    Away {
        since: Millis,
        guise: Option<String>,
    },
    Left,
    /// They need an invitation to come back.
    Removed,
}

/// How far a scene's log has got.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct SceneTally {
    /// The number of its latest entry.
    pub entries: u64,
    /// The size of them all.
    pub bytes: u64,
    /// How much of that is not its members' doing.
    pub bystanders_bytes: u64,
    /// When a member last did anything.
    pub last_played: Millis,
    /// It takes no more entries.
    pub is_full: bool,
}

/// Every scene that has not ended.
#[derive(Debug, Default, PartialEq)]
pub struct Scenes {
    by_number: BTreeMap<u64, Scene>,
    /// Those who are playing or away. Nobody is in two scenes.
    by_character: FxHashMap<Key, (u64, MemberNumber)>,
    /// Oldest first.
    by_room: FxHashMap<Key, Vec<u64>>,
    /// The number of the newest.
    pub last_number: u64,
    /// The size of all the logs that have ever been kept.
    pub bytes_written: u64,
    /// The logs that each character is to be asked about sharing when they next log in.
    pub(super) questions: BTreeMap<Key, Vec<u64>>,
}

impl Attendance {
    /// Whether they are still in the scene.
    pub fn is_current(&self) -> bool {
        matches!(self, Self::Playing | Self::Away { .. })
    }
}

impl Scene {
    pub fn number(&self) -> u64 {
        self.log.number
    }

    /// Those who are playing or away.
    pub fn current_members(&self) -> impl Iterator<Item = (MemberNumber, &Key)> {
        let members = self.log.members.iter().enumerate();
        members
            .filter(|(number, _)| self.attendance[*number].is_current())
            .filter_map(|(number, member)| Some((number, member.character.as_ref()?)))
    }

    /// Whether anyone is there to keep a log.
    pub fn is_being_played(&self) -> bool {
        self.attendance.contains(&Attendance::Playing)
    }
}

impl Scenes {
    pub fn is_empty(&self) -> bool {
        self.by_number.is_empty()
    }

    pub fn get(&self, number: u64) -> Option<&Scene> {
        self.by_number.get(&number)
    }

    /// Oldest first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Scene> {
        self.by_number.values()
    }

    /// Oldest first.
    pub fn in_room(&self, room: &str) -> impl Iterator<Item = &Scene> + use<'_> {
        let numbers = self.by_room.get(room).into_iter().flatten();
        numbers.map(|number| &self.by_number[number])
    }

    /// The scene in which a character is playing, or from which they are away.
    pub fn of_character(&self, character: &str) -> Option<(&Scene, MemberNumber)> {
        let &(number, member) = self.by_character.get(character)?;
        Some((&self.by_number[&number], member))
    }

    pub(super) fn put(&mut self, scene: Scene) {
        let number = scene.number();
        self.remove(number);
        for (member, character) in scene.current_members() {
            self.by_character
                .insert(character.clone(), (number, member));
        }
        let neighbours = self.by_room.entry(scene.room.clone()).or_default();
        neighbours.push(number);
        neighbours.sort_unstable();
        self.by_number.insert(number, scene);
    }

    pub(super) fn remove(&mut self, number: u64) {
        let Some(scene) = self.by_number.remove(&number) else {
            return;
        };
        for (_, character) in scene.current_members() {
            self.by_character.remove(character);
        }
        if let Some(neighbours) = self.by_room.get_mut(&scene.room) {
            neighbours.retain(|&other| other != number);
            if neighbours.is_empty() {
                self.by_room.remove(&scene.room);
            }
        }
    }

    pub(super) fn set_tally(&mut self, number: u64, tally: SceneTally) {
        if let Some(scene) = self.by_number.get_mut(&number) {
            scene.tally = tally;
        }
    }
}
