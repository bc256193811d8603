//! Walking together, which the one who leads must agree to.

use super::{Command, Outcome, Stage, Verb, approach, moving};
use crate::grammar::Words;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Goal, Id, Interaction, Way};

pub const VERBS: &[Verb] = &[Verb {
    names: &["follow"],
    usage: "follow NAME",
    help: "Asks to go with someone. If they agree, you take each way that you see them take, until you 'stop', \
           they 'deny' you, or either of you leaves the game.",
    run: follow,
}];

fn follow(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    if rest.is_empty() {
        return Err("Follow whom? Try 'follow NAME'.".into());
    }
    let leader = stage.find_person(me, &Words::new(rest).list())?;
    approach::pursue(stage, me, leader, Goal::Do(Interaction::Follow))
}

impl Stage {
    pub(super) fn start_following(&mut self, follower: Id, leader: Id) {
        self.world.person_mut(follower).following =
            Some((leader, self.world.guise_version(leader)));
        self.emit(
            &Event::act(follower, Notice::Normal, "{actor} [fall] in with {target}.")
                .aimed_at(leader)
                .known_to(leader),
        );
    }

    /// Ends someone's following of `leader`, or of anyone. Returns whether there was any.
    pub(super) fn stop_following(&mut self, follower: Id, leader: Option<Id>) -> bool {
        let stopped = self
            .world
            .person_mut(follower)
            .following
            .take_if(|(own, _)| leader.is_none_or(|leader| leader == *own));
        if stopped.is_some() {
            self.inform(&[follower], "You are no longer following anyone.", None);
        }
        stopped.is_some()
    }

    /// Those who will go after someone who is about to leave. Nobody is followed into a mask, or once they object.
    pub(super) fn followers_of(&self, leader: Id) -> Vec<Id> {
        let world = &self.world;
        let follows = |id: &Id| {
            world.person(*id).following == Some((leader, world.guise_version(leader)))
                && !world.avoids(leader, *id)
                && self.view(*id).sees(leader)
        };
        world
            .room(world[leader].node())
            .people
            .iter()
            .copied()
            .filter(follows)
            .collect()
    }

    pub(super) fn bring_along(&mut self, followers: Vec<Id>, from: Id, way: Way) {
        for follower in followers {
            if !self.world.exists(follower) || self.world[follower].node() != from {
                continue;
            }
            self.inform(&[follower], "You follow.", None);
            if let Err(refusal) = moving::set_off(self, follower, way) {
                self.inform(&[follower], &refusal.text, None);
            }
        }
    }
}
