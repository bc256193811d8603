//! Who has agreed to what in one step, by verb.

use earshot::world::World;

use super::facts::Name;
use super::knowledge::Companions;
use super::lists::Lists;
use super::requests::Requests;
use super::step::Step;

/// The answers that count in a step.
#[derive(Clone, Copy)]
pub struct Agreements<'a> {
    /// The step.
    pub step: &'a Step<'a>,
    /// Those given in person.
    pub requests: &'a Requests,
    /// Those given beforehand.
    pub lists: &'a Lists,
    /// Whether an answer by name holds in the dark.
    pub companions: &'a Companions,
    /// For what builders have written: creatures' answers, and socials.
    pub world: &'a World,
}

impl Agreements<'_> {
    /// Whether someone is themself doing one of these in this step.
    pub fn does(&self, name: &Name, is_meant: impl Fn(&str) -> bool) -> bool {
        let wishes = self.requests.pursued_by(self.step, name);
        wishes.iter().any(|wish| is_meant(&wish.verb))
    }

    /// Whether `asker` is doing one of these in this step, and `owner` has agreed to that very one.
    pub fn lets(&self, owner: &Name, asker: &Name, is_meant: impl Fn(&str) -> bool) -> bool {
        owner != asker
            && self.does(asker, |verb| {
                is_meant(verb) && self.has_agreed(owner, asker, verb)
            })
    }

    pub fn lets_anyone(&self, owner: &Name, is_meant: impl Fn(&str) -> bool) -> bool {
        let mut people = self.step.before.people.keys();
        people.any(|asker| self.lets(owner, asker, &is_meant))
    }

    fn has_agreed(&self, owner: &Name, asker: &Name, verb: &str) -> bool {
        if !self.step.after.is_player(owner) {
            return self.creature_agrees(owner, verb);
        }
        for (answerer, request) in &self.requests.accepted {
            let mut wishes = request.wishes.iter();
            if answerer == owner && wishes.any(|(name, wish)| name == asker && wish.verb == verb) {
                return true;
            }
        }
        let is_known = self.companions.knows(self.step, owner, asker);
        self.lists.welcomes(owner, asker, verb, is_known)
    }

    fn creature_agrees(&self, key: &str, verb: &str) -> bool {
        let id = self.world.find(key);
        let Some(creature) = id.and_then(|id| self.world[id].def.creature.as_ref()) else {
            return false;
        };
        let answer = creature.consent.get(verb).or(creature.consent.get(""));
        answer.is_some_and(|answer| answer.agrees())
    }
}
