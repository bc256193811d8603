//! Putting an event into words, once for each percept of it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::page_wording::for_page;
use super::storytelling::{Narrator, with_mark};
use super::whole::Context;
use crate::logs::PageText;
use crate::narration::{heard_words, narrate};
use crate::perception::{Catch, route_through};
use crate::world::Id;
use crate::world::event::{Event, Genre};

/// A creature or a thing that perceived an event, and may react to it.
pub struct Witness {
    /// Who or what it is.
    pub id: Id,
    /// Whether it saw who acted.
    pub saw_actor: bool,
    /// What it made out, if it heard anything.
    pub words: Option<String>,
}

/// One wording of an event, with those who get it.
pub(super) struct Version {
    /// As it is shown.
    pub(super) text: String,
    /// Who gets it.
    pub(super) readers: Vec<Id>,
    /// Whether they saw who acted.
    pub(super) saw_actor: bool,
    /// For talk of which no word is made out, what is told of it once it is no longer news.
    pub(super) murmur: Option<&'static str>,
    /// What a shared log would have for it.
    pub(super) page: PageText,
    /// For a member's pose, how much of it they got.
    pub(super) catch: Option<Rc<Catch>>,
}

/// An event in words, not yet sent.
#[derive(Default)]
pub(super) struct Telling {
    /// One for each percept that a player has.
    pub(super) versions: Vec<Version>,
    /// Those who caught only some of the words.
    pub(super) straining: Vec<Id>,
    /// All else that perceived it.
    pub(super) witnesses: Vec<Witness>,
    /// The storyteller behind it.
    pub(super) narrator: Option<Narrator>,
    /// It reaches a room that has a scene, and is no mere movement.
    pub(super) is_for_logs: bool,
    /// What decided which words were caught.
    pub(super) seed: u64,
}

impl Telling {
    pub(super) fn leave_out_readers_of(&mut self, other: &Self) {
        let audiences = || other.versions.iter().map(|version| &version.readers);
        // A crowd mostly has the same readers in both, and then no set of them need be made.
        self.versions
            .retain(|version| audiences().all(|readers| *readers != version.readers));
        if !self.versions.is_empty() {
            let told: FxHashSet<Id> = audiences().flatten().copied().collect();
            for version in &mut self.versions {
                version.readers.retain(|id| !told.contains(id));
            }
        }
    }
}

impl Context {
    pub(super) fn prepare(&mut self, event: &Event) -> Telling {
        let mut telling = Telling::default();
        let world = &self.world;
        if !world.is_in_play(event.source) {
            return telling;
        }
        let seed = world.roll();
        telling.narrator = self.narrator_of(event);
        // A storyteller knows all that they have a creature say, however far off they stand.
        let known_to_teller;
        let event = match &telling.narrator {
            Some(Narrator { teller, .. }) if event.teller.is_none() && event.personal => {
                known_to_teller = event.clone().known_to(*teller);
                &known_to_teller
            }
            _ => event,
        };
        let is_marked = telling.narrator.is_some() || world.is_extra(event.doer());
        let may_be_logged = !world.scenes.is_empty() && event.genre != Genre::Movement;
        let audiences = route_through(world, &self.cache, event, |room| {
            telling.is_for_logs |=
                may_be_logged && world.scenes.in_room(&world[room].key).next().is_some();
        });
        telling.seed = seed;
        let teller = telling.narrator.as_ref().map(|narrator| narrator.teller);
        let doers_scene = world.scene_of(teller.unwrap_or(event.doer()));
        for (percept, mut audience) in audiences {
            if let Some(narrator) = &telling.narrator {
                audience
                    .players
                    .retain(|&id| narrator.lets_read(world, event, id));
            }
            let saw_actor = percept.saw_actor();
            let perceived = percept.of(world, &self.cache, event, seed);
            for &id in &audience.others {
                let words = percept.heard.then(|| heard_words(&perceived));
                telling.witnesses.push(Witness {
                    id,
                    saw_actor,
                    words,
                });
            }
            if audience.players.is_empty() {
                continue;
            }
            if (1..event.word_count()).contains(&percept.words) {
                telling.straining.extend(&audience.players);
            }
            if let Some(name) = event.name_given
                && percept.shows_speaker_and(name.of)
                && perceived.has_last_words(name.words)
            {
                self.unfinished.name_catchers.extend(&audience.players);
            }
            let mark = |text: String| {
                if is_marked {
                    with_mark(event, &text)
                } else {
                    text
                }
            };
            let text = mark(narrate(&perceived));
            let mut page = PageText::LeftOut;
            let mut catch = None;
            if let Some((scene, _)) = doers_scene
                && telling.is_for_logs
            {
                catch = (event.genre == Genre::Pose)
                    .then(|| Rc::new(Catch::of(event, &perceived, saw_actor)));
                page = for_page(world, scene, event, perceived, &text, mark);
            }
            let murmur = if percept.heard {
                "The murmur of talk goes on."
            } else {
                "The talk goes on, out of your hearing."
            };
            telling.versions.push(Version {
                murmur: percept.is_murmur.then_some(murmur),
                text,
                readers: audience.players,
                saw_actor,
                page,
                catch,
            });
        }
        telling
    }
}
