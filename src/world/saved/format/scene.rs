//! Scenes as they are written.

use serde::{Deserialize, Serialize};

use crate::logs::LogHead;
use crate::world::definition::Key;
use crate::world::{Attendance, Millis, Scene, SceneTally};

/// A [`Scene`] as it is written, without its tally.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedScene {
    log: LogHead,
    room: Key,
    is_private: bool,
    attendance: Vec<SavedAttendance>,
    invited: Vec<Key>,
}

/// An [`Attendance`] as it is written.
#[derive(Serialize, Deserialize)]
enum SavedAttendance {
    Playing,
    Away(Millis, Option<String>),
    Left,
    Removed,
}

/// A [`SceneTally`] as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedSceneTally {
    entries: u64,
    bytes: u64,
    bystanders_bytes: u64,
    last_played: Millis,
    is_full: bool,
}

impl From<&Scene> for SavedScene {
    fn from(live: &Scene) -> Self {
        let attendance = live.attendance.iter().map(|one| match one {
            Attendance::Playing => SavedAttendance::Playing,
            Attendance::Away { since, guise } => SavedAttendance::Away(*since, guise.clone()),
            Attendance::Left => SavedAttendance::Left,
            Attendance::Removed => SavedAttendance::Removed,
        });
        Self {
            log: live.log.clone(),
            room: live.room.clone(),
            is_private: live.is_private,
            attendance: attendance.collect(),
            invited: live.invited.clone(),
        }
    }
}

impl From<SavedScene> for Scene {
    fn from(saved: SavedScene) -> Self {
        let attendance = saved.attendance.into_iter().map(|one| match one {
            SavedAttendance::Playing => Attendance::Playing,
            SavedAttendance::Away(since, guise) => Attendance::Away { since, guise },
            SavedAttendance::Left => Attendance::Left,
            SavedAttendance::Removed => Attendance::Removed,
        });
        Self {
            log: saved.log,
            room: saved.room,
            is_private: saved.is_private,
            attendance: attendance.collect(),
            invited: saved.invited,
            tally: SceneTally::default(),
        }
    }
}

impl From<SceneTally> for SavedSceneTally {
    fn from(live: SceneTally) -> Self {
        Self {
            entries: live.entries,
            bytes: live.bytes,
            bystanders_bytes: live.bystanders_bytes,
            last_played: live.last_played,
            is_full: live.is_full,
        }
    }
}

impl From<SavedSceneTally> for SceneTally {
    fn from(saved: SavedSceneTally) -> Self {
        Self {
            entries: saved.entries,
            bytes: saved.bytes,
            bystanders_bytes: saved.bystanders_bytes,
            last_played: saved.last_played,
            is_full: saved.is_full,
        }
    }
}
