//! A person, from the top layer down, with only what shows.

use super::clothes::EYES;
use super::names::party;
use super::prose::{lines, paragraph};
use crate::english::and_list;
use crate::grammar::Prep;
use crate::perception::{Occasion, Recognition, View};
use crate::text::{Style, laid_out, single_spaced};
use crate::world::Id;
use crate::world::definition::Position::{Face, Head};

impl View<'_> {
    pub(super) fn portrait(&self, id: Id) -> String {
        let world = self.world();
        if !self.sees(id) && id != self.me {
            return "You can feel someone there, but cannot see them.".to_owned();
        }
        let known = self.knows(id);
        let is_themself = matches!(known, Recognition::Me | Recognition::Named);
        let own_words = if is_themself {
            self.own_words(id)
        } else {
            String::new()
        };
        let companions: Vec<Id> = world[id]
            .children()
            .iter()
            .copied()
            .filter(|&child| world[child].is_alive() && self.can_name(child))
            .take(12)
            .collect();
        let them = self.party(id).pronouns.them();
        let around = self.things_at(id).into_iter().filter(|things| {
            !matches!(world[things[0]].family(), Some(Prep::HeldBy | Prep::WornBy))
        });
        let setting = [
            self.who_is_where(&[id], None),
            self.who_is_where(&companions, Some(them)),
        ];
        let setting = paragraph(
            setting
                .into_iter()
                .chain(around.map(|things| self.sentence_of(&things, them, 12, false))),
        );
        let description = if is_themself {
            self.description(id)
        } else {
            String::new()
        };
        let looks = if known == Recognition::Disguised {
            String::new()
        } else {
            self.features(id)
        };
        let body = paragraph([description, looks, self.clothes(id), self.burdens(id)]);
        lines([
            setting,
            own_words,
            body,
            paragraph(self.ongoing(None, Some(id))),
        ])
    }

    /// A player's description of themself. Each paragraph is signed, as the lines of an emote are, so that none
    /// can pass for the game's words or another player's, even to someone who has no colour or is listening.
    fn own_words(&self, id: Id) -> String {
        let description = &self.world().profile(id).description;
        if description.is_empty() || !self.reads_words_of(id) {
            return String::new();
        }
        let author = party(self.identify_author(id)).definite;
        let mut paragraphs = Vec::new();
        for text in laid_out(single_spaced(description).trim()).lines() {
            if !text.is_empty() {
                paragraphs.push(format!("  ({author}) {}", Style::Authored.paint(text)));
            }
        }
        lines(paragraphs)
    }

    /// Hair, eyes and marks, where they are bare.
    fn features(&self, id: Id) -> String {
        let world = self.world();
        let covered = world.covered(id);
        let painted = |text: &String| Style::Authored.paint(&single_spaced(text));
        let mut hair = None;
        let mut eyes = None;
        if self.reads_words_of(id) {
            hair = world.profile(id).hair.as_ref().map(painted);
            eyes = world.profile(id).eyes.as_ref().map(painted);
        }
        if let Some(dye) = world.marks(id).filter_map(|mark| mark.hair.as_ref()).last() {
            hair = Some(painted(dye));
        }
        if covered.contains(Head) {
            hair = None;
        }
        if covered.contains(Face) || covered.is_superset(EYES) {
            eyes = None;
        }
        let template = match (&hair, &eyes) {
            (Some(_), Some(_)) => "{it.their} hair is {hair} and {it.their} eyes are {eyes}.",
            (Some(_), None) => "{it.their} hair is {hair}.",
            (None, Some(_)) => "{it.their} eyes are {eyes}.",
            (None, None) => "",
        };
        let fills = [("hair", hair.as_deref()), ("eyes", eyes.as_deref())];
        let first = self.phrase(
            template,
            &[("it", id)],
            &fills.map(|(slot, text)| (slot, text.unwrap_or_default())),
        );
        let bare = world
            .marks(id)
            .filter(|mark| mark.on.is_empty() || !covered.is_superset(mark.on));
        paragraph(
            [first]
                .into_iter()
                .chain(bare.map(|mark| self.recite(&mark.text, Occasion::new(id, Some(id))))),
        )
    }

    fn burdens(&self, id: Id) -> String {
        let world = self.world();
        let held: Vec<Id> = world.in_hands(id).collect();
        let names = self.clustered(held.iter().copied(), 2);
        let lit = if held.iter().any(|&thing| world[thing].is_lit()) && held.len() == 1 {
            ", burning"
        } else {
            ""
        };
        match &names[..] {
            [] => String::new(),
            [one, other] => self.phrase(
                "In one hand {it.they} [hold] {one}, and in the other {other}.",
                &[("it", id)],
                &[("one", one), ("other", other)],
            ),
            [one] if held.len() == 1 && world.hands_filled_by(held[0]) == 1 => self.phrase(
                "In {it.their} hand {it.they} [hold] {one}{lit}.",
                &[("it", id)],
                &[("one", one), ("lit", lit)],
            ),
            _ => self.phrase(
                "{it.they} [be] holding {what}{lit}.",
                &[("it", id)],
                &[("what", &and_list(&names)), ("lit", lit)],
            ),
        }
    }
}
