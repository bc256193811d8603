//! An orderly restart changes nothing that anyone is in the middle of, a crash ends it all, and no request comes back.

use std::collections::{BTreeMap, BTreeSet};

use earshot::world::{Id, Millis, World};

use super::facts::Name;
use super::step::{Deed, Step, Stop, Verdict};

/// What one player is in the middle of, in terms that outlast a restart.
#[derive(Debug, Default, PartialEq)]
struct Business {
    /// Each as its number, its asker, its verb and when it expires.
    requests: BTreeSet<(Option<u32>, String, String, Millis)>,
    is_on_the_way: bool,
    /// Only one who looks as they did.
    leader: Option<String>,
}

/// How things stood after the last step.
#[derive(Default)]
pub struct Continuity {
    business: BTreeMap<Name, Business>,
    attention: BTreeMap<Name, Option<String>>,
    /// The highest number that each player has had for a request.
    highest: BTreeMap<Name, u32>,
}

fn business_of(world: &World, id: Id) -> Business {
    let person = world.person(id);
    let mut requests = BTreeSet::new();
    for request in &person.requests {
        let asker = world[request.asker.id()].key.to_string();
        let verb = request.interaction.verb().to_owned();
        requests.insert((request.number, asker, verb, request.expires));
    }
    let leader = person.following.and_then(|own| world.still(own.leader));
    Business {
        requests,
        is_on_the_way: person.task().is_some(),
        leader: leader.map(|id| world[id].key.to_string()),
    }
}

impl Continuity {
    pub fn check(&mut self, world: &World, step: &Step, has_same_files: bool) -> Verdict {
        for (name, _) in step.after.players() {
            let id = world.player(name);
            let now = id.map(|id| business_of(world, id)).unwrap_or_default();
            let before = self.business.remove(name).unwrap_or_default();
            let attended = id.and_then(|id| world.attention(id));
            let attended = attended.map(|other| world[other].key.to_string());
            let attended_before = self
                .attention
                .insert(name.clone(), attended.clone())
                .flatten();
            let is_as_expected = match step.deed {
                Deed::Restart(_, Stop::Killed) => now == Business::default(),
                Deed::Restart(_, Stop::Orderly) if has_same_files => {
                    now == before && attended == attended_before
                }
                Deed::Restart(_, Stop::Orderly) => now.requests.is_subset(&before.requests),
                _ => true,
            };
            if !is_as_expected {
                return Err(format!(
                    "{name} had {before:?} and attended to {attended_before:?}, and now {now:?} and {attended:?}"
                ));
            }
            let highest = self.highest.entry(name.clone()).or_default();
            for number in now
                .requests
                .difference(&before.requests)
                .filter_map(|new| new.0)
            {
                if number <= *highest {
                    return Err(format!("{name} has request {number} again"));
                }
                *highest = number;
            }
            self.business.insert(name.clone(), now);
        }
        Ok(())
    }
}
