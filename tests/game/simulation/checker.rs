//! Every check, with what the checks remember from step to step.

use earshot::game::Game;

use super::agreements::Agreements;
use super::blocking::Writings;
use super::closeness::{self, Graces};
use super::knowledge::{Companions, Knowledge};
use super::lists::Lists;
use super::locks::Keep;
use super::moving::{self, Journeys};
use super::requests::Requests;
use super::step::{Step, Verdict};
use super::understanding::Understanding;
use super::worlds::Venue;
use super::{forbidden, integrity, keeping, things_seen};

/// The checker's own record of a run.
#[derive(Default)]
pub struct Checker {
    /// Who is waiting on whom, which also tells the players when to answer.
    pub requests: Requests,
    lists: Lists,
    companions: Companions,
    graces: Graces,
    journeys: Journeys,
    keep: Keep,
    knowledge: Knowledge,
    writings: Writings,
    understanding: Understanding,
}

impl Checker {
    pub fn check(&mut self, venue: Venue, game: &Game, step: &Step) -> Verdict {
        self.requests.note(step);
        let agreements = Agreements {
            step,
            requests: &self.requests,
            lists: &self.lists,
            companions: &self.companions,
            world: game.world(),
        };
        self.journeys.note_answers(agreements);
        closeness::check(agreements, &self.graces)?;
        keeping::check(agreements)?;
        moving::check(agreements, &self.journeys)?;
        self.graces.note(agreements);
        self.companions.note(step);
        self.journeys.note_boardings(step);
        self.knowledge.check(step)?;
        self.writings.check(step, &self.lists, &self.requests)?;
        self.lists.note(step);
        integrity::check_the_absent(step)?;
        integrity::check_prose(step)?;
        match venue {
            Venue::House => {
                integrity::check_nothing_is_lost(step)?;
                things_seen::check(game, step)
            }
            Venue::Fair | Venue::Masque => {
                integrity::check_nothing_is_lost(step)?;
                self.understanding.check(game.world(), step)?;
                forbidden::check(step)
            }
            Venue::Keep => {
                integrity::check_nothing_is_lost(step)?;
                self.keep.check(step)
            }
            Venue::Mart => super::purses::check(game.world(), step),
            // Its descriptions speak of things that may since have been taken away, and it has much to eat.
            Venue::Town => Ok(()),
        }
    }
}
