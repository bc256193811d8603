//! What is written as the game stops, so that a restart costs a scene nothing, and taking it up at the next start.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::Context;
use crate::rules::consent;
use crate::sessions::{KeptRecall, ServerRequest};
use crate::world::{INTERMISSION_KEY, Intermission, RECALL_KEY, Record, STOP_PREFIX};

fn record(key: &str, value: &impl Serialize) -> Record {
    let json = serde_json::to_string(value).expect("it has only string keys");
    Record {
        key: key.into(),
        value: Some(json.into()),
    }
}

/// None if nobody is in the world.
pub(super) fn last_records(context: &mut Context) -> Vec<Record> {
    if context.sessions.all().next().is_none() {
        return Vec::new();
    }
    vec![
        record(INTERMISSION_KEY, &context.world.intermission()),
        record(RECALL_KEY, &KeptRecall::of(&mut context.sessions)),
    ]
}

/// The records that the last stop left.
pub(super) struct StopRecords(Vec<Record>);

impl StopRecords {
    pub(super) fn take_from(saved: &mut Vec<Record>) -> Self {
        Self(
            saved
                .extract_if(.., |record| record.key.starts_with(STOP_PREFIX))
                .collect(),
        )
    }

    /// They are good for one start, so these go in its first commit.
    pub(super) fn removals(&self) -> Vec<Record> {
        let removal = |record: &Record| Record {
            key: record.key.clone(),
            value: None,
        };
        self.0.iter().map(removal).collect()
    }

    pub(super) fn take_up(&self, context: &mut Context) {
        let intermission: Option<Intermission> = self.read(context, INTERMISSION_KEY);
        if let Some(recall) = self.read::<KeptRecall>(context, RECALL_KEY) {
            let delay = intermission
                .as_ref()
                .and_then(|kept| kept.delay(context.world.now));
            recall.restore(&mut context.sessions, &context.world, delay);
        }
        if let Some(intermission) = intermission {
            consent::carry_on(context, intermission);
        }
    }

    /// The game can start without one that it cannot read.
    fn read<T: DeserializeOwned>(&self, context: &mut Context, key: &str) -> Option<T> {
        let record = self.0.iter().find(|record| *record.key == *key)?;
        let read = serde_json::from_str(record.value.as_ref()?).ok();
        if read.is_none() {
            let warning = format!("the saved record {key:?} cannot be read, and has been dropped");
            context.server_requests.push(ServerRequest::Warn(warning));
        }
        read
    }
}
