//! What a scene needs of an event beside its text, and the retelling of a pose that has been corrected.

use std::rc::Rc;

use super::chronicle::Doing;
use super::page_wording::for_page;
use crate::logs::{LogEntry, PageText};
use crate::narration::narrate;
use crate::perception::{Catch, PerceptionCache, route};
use crate::sessions::LastPose;
use crate::world::event::{Event, Genre};
use crate::world::{Id, World};

/// The pose that the command in progress replaces.
pub struct Correction {
    /// As it was last told.
    pub pose: Box<LastPose>,
    /// What each log has for it, by scene and number.
    pub entries: Vec<(u64, u64, LogEntry)>,
}

/// One new wording of a corrected pose.
pub(super) struct Retelling {
    /// Without the mark of a correction.
    pub text: String,
    /// Those for whom it differs from what they had.
    pub readers: Vec<Id>,
    /// Whether they see its author.
    pub saw_actor: bool,
    /// What a page would have.
    pub page: PageText,
}

/// `teller` is the storyteller behind it, if there is one.
pub(super) fn doing_of(event: &Event, teller: Option<Id>) -> Doing {
    let doer = teller.unwrap_or(event.doer());
    match event.genre {
        Genre::Pose => Doing::Pose(doer),
        _ if event.personal => Doing::Expression(doer),
        _ => Doing::Act(doer),
    }
}

/// Tells a pose afresh to those who had the old one, and notes in `pose` what each now has. Also returns the old
/// wordings that still stand.
pub(super) fn retell(
    world: &World,
    cache: &PerceptionCache,
    event: &Event,
    pose: &mut LastPose,
) -> (Vec<Retelling>, Vec<Rc<str>>) {
    let mut retellings = Vec::new();
    let mut unchanged = Vec::new();
    let Some((scene, _)) = world.scene_of(event.source) else {
        return (retellings, unchanged);
    };
    for (percept, audience) in route(world, cache, event) {
        let saw_actor = percept.saw_actor();
        // Those who had one wording are listed together.
        for alike in pose
            .readers
            .chunk_by_mut(|one, next| Rc::ptr_eq(&one.catch, &next.catch))
        {
            let catch: Rc<Catch> = alike[0].catch.clone();
            let fresh = percept.of(world, cache, event, pose.seed);
            let Some(perceived) = catch.limit(event, fresh, saw_actor) else {
                continue;
            };
            let text = narrate(&perceived);
            let mut readers = Vec::new();
            for reader in alike {
                match world.find(&reader.character) {
                    Some(id) if audience.players.contains(&id) && *reader.text == text => {
                        unchanged.push(reader.text.clone());
                    }
                    Some(id) if audience.players.contains(&id) => {
                        reader.text = text.as_str().into();
                        readers.push(id);
                    }
                    _ => {}
                }
            }
            if !readers.is_empty() {
                retellings.push(Retelling {
                    page: for_page(world, scene, event, perceived, &text, |text| text),
                    text,
                    readers,
                    saw_actor,
                });
            }
        }
    }
    (retellings, unchanged)
}
