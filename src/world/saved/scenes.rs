//! Changing scenes, each of which is two records, and asking who is playing in one.

use serde::de::Error;

use super::format::{SavedScene, SavedSceneTally};
use super::keys::SCENE_PREFIX;
use crate::english::Noun;
use crate::logs::MemberNumber;
use crate::world::definition::Key;
use crate::world::{Attendance, Id, Scene, SceneTally, World};

/// The most logs that wait for a character's return. Their list of logs shows any others.
const MOST_QUESTIONS: usize = 20;

fn record_key(kind: &str, name: impl std::fmt::Display) -> Key {
    format!("{SCENE_PREFIX}{kind}/{name}").into()
}

impl World {
    /// A tally is only checked, since its scene may be yet to come.
    pub(super) fn restore_scene_record(&mut self, key: &str, json: &str) -> serde_json::Result<()> {
        let scenes = &mut self.scenes;
        match key[SCENE_PREFIX.len()..].split_once('/') {
            Some(("live", _)) => scenes.put(serde_json::from_str::<SavedScene>(json)?.into()),
            Some(("tally", _)) => _ = serde_json::from_str::<SavedSceneTally>(json)?,
            Some(("asked", character)) => {
                let logs = serde_json::from_str(json)?;
                scenes.questions.insert(character.into(), logs);
            }
            Some(("total", "scenes")) => scenes.last_number = serde_json::from_str(json)?,
            Some(("total", "bytes")) => scenes.bytes_written = serde_json::from_str(json)?,
            _ => return Err(serde_json::Error::custom("no such kind of record")),
        }
        Ok(())
    }

    pub(super) fn restore_scene_tallies(&mut self) {
        let numbers: Vec<u64> = self.scenes.all().map(Scene::number).collect();
        for number in numbers {
            let saved: Option<SavedSceneTally> = self.ledger.get(&record_key("tally", number));
            self.scenes
                .set_tally(number, saved.unwrap_or_default().into());
        }
    }

    pub(crate) fn next_scene_number(&mut self) -> u64 {
        self.scenes.last_number += 1;
        let number = self.scenes.last_number;
        self.ledger
            .stage(record_key("total", "scenes"), Some(&number));
        number
    }

    /// Saves a scene that is new or changed.
    pub(crate) fn put_scene(&mut self, scene: Scene) {
        let number = scene.number();
        self.ledger
            .stage(record_key("live", number), Some(&SavedScene::from(&scene)));
        self.put_scene_tally(number, scene.tally);
        self.scenes.put(scene);
    }

    pub(crate) fn put_scene_tally(&mut self, number: u64, tally: SceneTally) {
        self.ledger.stage(
            record_key("tally", number),
            Some(&SavedSceneTally::from(tally)),
        );
        self.scenes.set_tally(number, tally);
    }

    /// `bytes` is the size of the log that it leaves.
    pub(crate) fn remove_scene(&mut self, number: u64, bytes: u64) {
        self.ledger.stage(record_key("live", number), None::<&()>);
        self.ledger.stage(record_key("tally", number), None::<&()>);
        self.scenes.remove(number);
        self.scenes.bytes_written += bytes;
        self.ledger.stage(
            record_key("total", "bytes"),
            Some(&self.scenes.bytes_written),
        );
    }

    /// Keeps the question of sharing a log until a character next logs in.
    pub(crate) fn keep_log_question(&mut self, character: &Key, log: u64) {
        let logs = self.scenes.questions.entry(character.clone()).or_default();
        if !logs.contains(&log) && logs.len() < MOST_QUESTIONS {
            logs.push(log);
            self.ledger
                .stage(record_key("asked", character), Some(logs));
        }
    }

    pub(crate) fn take_log_questions(&mut self, character: &str) -> Vec<u64> {
        let Some(logs) = self.scenes.questions.remove(character) else {
            return Vec::new();
        };
        self.ledger
            .stage(record_key("asked", character), None::<&()>);
        logs
    }

    /// Drops the questions that wait for characters who have been deleted.
    pub(crate) fn prune_log_questions(&mut self) {
        let mut gone: Vec<Key> = self.scenes.questions.keys().cloned().collect();
        gone.retain(|character| self.cast.get(character).is_none());
        for character in gone {
            self.take_log_questions(&character);
        }
    }

    /// The scene that someone is playing in, here and now.
    pub fn scene_of(&self, id: Id) -> Option<(&Scene, MemberNumber)> {
        if self.scenes.is_empty() || !self.is_player(id) {
            return None;
        }
        let (scene, member) = self.scenes.of_character(&self[id].key)?;
        let is_there = self[id].is_present() && self[self[id].node()].key == scene.room;
        (is_there && scene.attendance[member] == Attendance::Playing).then_some((scene, member))
    }

    /// Someone's place among a scene's members, if they are playing in it.
    pub(crate) fn member_in(&self, scene: &Scene, id: Id) -> Option<MemberNumber> {
        let (own, member) = self.scene_of(id)?;
        (own.number() == scene.number()).then_some(member)
    }

    /// Those who are playing in a scene, in the order in which they first joined.
    pub fn players_in(&self, scene: &Scene) -> Vec<Id> {
        let bodies = scene
            .current_members()
            .filter_map(|(_, character)| self.find(character));
        bodies.filter(|&id| self.scene_of(id).is_some()).collect()
    }

    /// The date, as a log has it.
    pub(crate) fn date_ms(&self) -> u64 {
        self.date().as_millisecond().max(0).cast_unsigned()
    }

    /// How a mask or a disguise makes someone look: "a figure in a fox mask".
    pub(crate) fn outward_look(&self, id: Id) -> Option<&Noun> {
        let guise = self[id].person()?.guise()?;
        let disguise = guise.disguise.as_ref().map(|(look, _)| look);
        guise.figure.as_ref().or(disguise)
    }
}
