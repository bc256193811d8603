//! Sentences that say who is where.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::crowds::Crowd;
use super::prose::paragraph;
use crate::english::{Pronouns, and_list, capitalise};
use crate::grammar::Prep;
use crate::perception::{Recognition, View};
use crate::text::template::{self, Party, Slot};
use crate::text::{Style, single_spaced};
use crate::world::Id;
use crate::world::definition::{Band, Kind, Position, Stance};

/// More people than this are a crowd.
const MOST_NAMED: usize = 24;

/// In a crowd, one still knows this many of those nearby.
const MOST_NAMED_IN_CROWD: usize = 12;

/// Those with the same parent, preposition, stance, pose and expression share a sentence.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Attitude<'a> {
    parent: Option<Id>,
    family: Option<Prep>,
    stance: Stance,
    adverb: Option<&'a str>,
    pose: Option<&'a str>,
    expression: Option<&'a str>,
}

/// Two empty strings are slow to compare on some processors, and most poses are empty.
fn unless_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// What stands for the pose of someone whose link is lost.
const LINK_LOST: &str = "staring into space (link lost)";

/// An expression in a form that can follow a pose: "scowling", but "looking glum".
fn looking(face: &str) -> String {
    if face.ends_with("ing") {
        face.to_owned()
    } else {
        format!("looking {face}")
    }
}

impl View<'_> {
    /// Everyone in `people`, by place and stance. `parent` is what to call their parent, if not by its name.
    pub fn who_is_where(&self, people: &[Id], parent: Option<&str>) -> String {
        let world = self.world();
        let mut groups: Vec<Vec<Id>> = Vec::new();
        let mut index: FxHashMap<Attitude, usize> = FxHashMap::default();
        let mut last = None;
        for &id in people {
            let posture = Attitude {
                parent: world[id].parent(),
                family: world[id].family(),
                stance: world.body(id).stance,
                adverb: world.body(id).adverb(),
                pose: unless_empty(self.pose_of(id)),
                expression: unless_empty(self.expression_of(id)),
            };
            // Those who came together mostly stand together.
            let at = match last {
                Some((previous, at)) if previous == posture => at,
                _ => *index.entry(posture).or_insert(groups.len()),
            };
            if at == groups.len() {
                groups.push(Vec::with_capacity(people.len().min(MOST_NAMED)));
            }
            groups[at].push(id);
            last = Some((posture, at));
        }
        paragraph(
            groups
                .iter()
                .map(|group| self.where_they_are(group, parent)),
        )
    }

    /// `who` shows whose link is lost, so a figure or a stranger that looked it would be named by that.
    fn looks_absent(&self, id: Id) -> bool {
        self.world().has_lost_link(id)
            && self.knows(id) == Recognition::Named
            && self.world().knows_true_name(self.me, id)
    }

    /// Empty if they have none, or a block keeps it from the reader.
    fn pose_of(&self, id: Id) -> &str {
        if self.looks_absent(id) {
            return LINK_LOST;
        }
        let pose = &self.world().body(id).pose;
        if pose.is_empty() || self.reads_words_of(id) {
            pose
        } else {
            ""
        }
    }

    /// Empty if they have none, or their own face is not seen.
    fn expression_of(&self, id: Id) -> &str {
        let world = self.world();
        match &world.body(id).face {
            Some(face)
                if matches!(self.knows(id), Recognition::Me | Recognition::Named)
                    && !world.covered(id).contains(Position::Face)
                    && !self.looks_absent(id) =>
            {
                face
            }
            _ => "",
        }
    }

    /// One sentence for people who share a posture.
    fn where_they_are(&self, group: &[Id], parent: Option<&str>) -> String {
        let world = self.world();
        let first = group[0];
        let plural = group.len() > 1 || self.party(first).plural;
        let verb = if plural { "are" } else { "is" };
        let stance = self.posture_of(first);
        let place = match parent {
            Some(parent) => format!("{} {parent}", self.prep_word(first)),
            None => self.seat_of(first),
        };
        let pose = match self.pose_of(first) {
            "" => String::new(),
            pose if world.is_player(first) => {
                format!(", {}", Style::Authored.paint(&single_spaced(pose)))
            }
            pose => format!(", {pose}"),
        };
        let pose = match self.expression_of(first) {
            "" => pose,
            face if pose.is_empty() => format!(", {face}"),
            face => format!("{pose} and {}", looking(face)),
        };
        let names = and_list(&self.names_of(group));
        capitalise(&[&names, " ", verb, " ", &stance, " ", &place, &pose, "."].concat())
    }

    /// A stool says little about where someone is, without the table that it is at.
    fn seat_of(&self, id: Id) -> String {
        let world = self.world();
        let is_at_a_thing = |seat: &Id| {
            world[*seat]
                .parent()
                .is_some_and(|table| world[table].kind() == Kind::Thing && self.can_name(table))
        };
        match world[id]
            .parent()
            .filter(|seat| world[*seat].def.seats > 0 && is_at_a_thing(seat))
        {
            Some(seat) => format!(
                "{} {} {}",
                self.prep_word(id),
                self.a(seat),
                self.place_of(seat)
            ),
            None => self.place_of(id),
        }
    }

    /// A sentence about several people at once, who have been named already. The predicate may name `{exit}`.
    pub fn predicate_of(
        &self,
        names: &str,
        plural: bool,
        predicate: &str,
        exit: Option<Id>,
    ) -> String {
        template::render(&format!("{{all}} {predicate}."), |slot| match slot {
            "all" => Some(Slot::Party(Party {
                identity: 0,
                definite: names.into(),
                indefinite: None,
                pronouns: Pronouns::THEY,
                plural,
                is_reader: false,
            })),
            _ => Some(Slot::Party(self.party(exit?))),
        })
    }

    /// "leaning comfortably".
    pub(super) fn posture_of(&self, id: Id) -> Cow<'static, str> {
        let body = self.world().body(id);
        match body.adverb() {
            Some(adverb) => format!("{} {adverb}", body.stance.participle()).into(),
            None => body.stance.participle().into(),
        }
    }

    /// Like creatures cluster as things do.
    pub fn names_of(&self, people: &[Id]) -> Vec<String> {
        let world = self.world();
        let is_beast = |id: &Id| self.is_known_creature(*id);
        let mut names = Vec::with_capacity(people.len());
        for &id in people.iter().filter(|id| !is_beast(id)) {
            names.push(self.a(id).into_owned());
        }
        if names.len() == people.len() {
            return names;
        }
        names.extend(super::names::clustered(
            world,
            people.iter().copied().filter(is_beast),
            MOST_NAMED,
        ));
        names
    }

    /// The reader and everyone whom they see, in a few lines however many there are.
    pub(super) fn company(&self) -> String {
        let world = self.world();
        let mut people = Vec::with_capacity(world.room(self.room).people.len());
        people.push(self.me);
        people.extend(self.people());
        if people.len() <= MOST_NAMED + 1 {
            return self.who_is_where(&people, None);
        }
        // People who share a parent share a band, and a crowd has few parents.
        let mut places: FxHashMap<Option<Id>, (Band, Id)> = FxHashMap::default();
        let mut place = |id: Id| {
            *places
                .entry(world[id].parent())
                .or_insert_with(|| (self.band(id).max(Band::Nearby), world.top(id)))
        };
        let nearby: Vec<Id> = people[1..]
            .iter()
            .copied()
            .filter(|&id| place(id).0 == Band::Nearby)
            .collect();
        let mut named = if nearby.len() <= MOST_NAMED_IN_CROWD {
            nearby
        } else {
            Vec::new()
        };
        let companions: Vec<Id> = world
            .companions(self.me)
            .filter(|id| !named.contains(id) && self.sees(*id))
            .collect();
        named.extend(companions.into_iter().take(MOST_NAMED_IN_CROWD));
        named.insert(0, self.me);
        people.retain(|id| !named.contains(id));
        let mut crowds: FxHashMap<Id, Crowd> = FxHashMap::default();
        for &id in &people {
            let (_, top) = place(id);
            crowds
                .entry(top)
                .or_insert_with(|| Crowd::at(top))
                .add(world, id);
        }
        paragraph([
            self.who_is_where(&named, None),
            self.crowds(crowds.into_values().collect()),
        ])
    }
}
