//! Sentences that say who is where, and what a crowd looks like.

use rustc_hash::FxHashMap;

use super::prose::paragraph;
use crate::english::{and_list, capitalise, cardinal};
use crate::grammar::Prep;
use crate::perception::{Recognition, View};
use crate::text::{Style, single_spaced};
use crate::world::Id;
use crate::world::definition::{Band, Kind, Stance};

/// More people than this are a crowd.
const MOST_NAMED: usize = 24;

/// In a crowd, one still knows this many of those nearby.
const MOST_NAMED_IN_CROWD: usize = 12;

const MOST_CROWDS: usize = 12;

/// Those with the same parent, preposition, stance and pose share a sentence.
type Posture<'a> = (Option<Id>, Option<Prep>, Stance, &'a str);

impl View<'_> {
    /// Everyone in `people`, by place and stance. `parent` is what to call their parent, if not by its name.
    pub fn who_is_where(&self, people: &[Id], parent: Option<&str>) -> String {
        let world = self.world();
        let mut groups: Vec<Vec<Id>> = Vec::new();
        let mut index: FxHashMap<Posture, usize> = FxHashMap::default();
        let mut last = None;
        for &id in people {
            let posture = (
                world[id].parent(),
                world[id].family(),
                world.body(id).stance,
                self.pose_of(id),
            );
            // Those who came together mostly stand together.
            let at = match last {
                Some((previous, at)) if previous == posture => at,
                _ => *index.entry(posture).or_insert(groups.len()),
            };
            if at == groups.len() {
                groups.push(Vec::new());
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

    /// Empty if they have none, or a block keeps it from the reader.
    fn pose_of(&self, id: Id) -> &str {
        let pose = &self.world().body(id).pose;
        if pose.is_empty() || self.reads_words_of(id) {
            pose
        } else {
            ""
        }
    }

    /// One sentence for people who share a posture.
    fn where_they_are(&self, group: &[Id], parent: Option<&str>) -> String {
        let world = self.world();
        let first = group[0];
        let plural = group.len() > 1 || self.party(first).plural;
        let verb = if plural { "are" } else { "is" };
        let stance = world.body(first).stance.participle();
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
        let names = and_list(&self.names_of(group));
        capitalise(&[&names, " ", verb, " ", stance, " ", &place, &pose, "."].concat())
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

    /// Like creatures cluster as things do.
    pub fn names_of(&self, people: &[Id]) -> Vec<String> {
        let world = self.world();
        let is_beast = |id: &Id| !world.is_player(*id) && self.knows(*id) == Recognition::Named;
        let mut names: Vec<String> = people
            .iter()
            .filter(|id| !is_beast(id))
            .map(|&id| self.a(id).into_owned())
            .collect();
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
        let mut people: Vec<Id> = [self.me].into_iter().chain(self.people()).collect();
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
        let mut crowds: FxHashMap<Id, (usize, Id)> = FxHashMap::default();
        for &id in &people {
            let (_, top) = place(id);
            let (count, _) = crowds.entry(top).or_insert((0, id));
            *count += 1;
        }
        let mut crowds: Vec<_> = crowds.into_iter().collect();
        crowds.sort_by_key(|(top, (count, _))| (std::cmp::Reverse(*count), &world[*top].key));
        let scattered: usize = crowds
            .iter()
            .skip(MOST_CROWDS)
            .map(|(_, (count, _))| count)
            .sum();
        let mut parts: Vec<String> = crowds
            .iter()
            .take(MOST_CROWDS)
            .map(|&(top, (count, one))| {
                let prep = match world[top].kind() {
                    Kind::Middle => "in",
                    Kind::Edge => "at",
                    _ => "by",
                };
                format!(
                    "{} {prep} {}",
                    if count == 1 {
                        self.a(one).into_owned()
                    } else {
                        roughly(count)
                    },
                    self.the(top)
                )
            })
            .collect();
        parts.extend((scattered > 0).then(|| format!("{} here and there", roughly(scattered))));
        let crowd = match &crowds[..] {
            [] => String::new(),
            [(top, _)] => format!(
                "There is a crowd of {} {}.",
                roughly(people.len()),
                self.place_at(*top)
            ),
            _ => format!("A crowd fills the place: {}.", and_list(&parts)),
        };
        paragraph([
            &self.who_is_where(&named, None),
            &crowd,
            "('look people' names them.)",
        ])
    }

    fn place_at(&self, top: Id) -> String {
        let prep = if self.world()[top].kind() == Kind::Middle {
            "in"
        } else {
            "around"
        };
        format!("{prep} {}", self.the(top))
    }
}

/// A count as the eye takes it in.
fn roughly(count: usize) -> String {
    let rounded = |unit: usize| (count + unit / 2) / unit;
    match count {
        0..=10 => cardinal(count).into_owned(),
        11..=14 => "a dozen or so".to_owned(),
        15..=94 => format!("some {}", cardinal(rounded(10) * 10)),
        95..=149 => "about a hundred".to_owned(),
        150..=949 => format!("some {} hundred", cardinal(rounded(100))),
        950..=1499 => "about a thousand".to_owned(),
        _ => format!("some {} thousand", cardinal(rounded(1000))),
    }
}
