//! More people or beasts than can be named, as the eye takes them in.

use std::cmp::Reverse;

use super::prose::paragraph;
use crate::english::{and_list, cardinal, conjugate, with_article};
use crate::perception::{Recognition, View};
use crate::world::definition::Kind;
use crate::world::{Id, World};

const MOST_CROWDS: usize = 12;

/// So many kinds of beast are told apart in one crowd.
const MOST_HERDS: usize = 4;

/// Fewer than this are counted, and have no collective name.
const SMALLEST_HERD: usize = 5;

/// Like creatures in one crowd.
struct Herd {
    one: Id,
    count: usize,
}

/// All who are at one top-level detail.
pub(super) struct Crowd {
    top: Id,
    count: usize,
    creatures: Vec<Id>,
    /// One of its players, to be named if they are the only one.
    player: Option<Id>,
}

impl Crowd {
    pub fn at(top: Id) -> Self {
        Self {
            top,
            count: 0,
            creatures: Vec::new(),
            player: None,
        }
    }

    pub fn add(&mut self, world: &World, id: Id) {
        self.count += 1;
        if world.is_player(id) {
            self.player = Some(id);
        } else {
            self.creatures.push(id);
        }
    }
}

impl View<'_> {
    pub(super) fn crowds(&self, mut crowds: Vec<Crowd>) -> String {
        let world = self.world();
        crowds.sort_by_key(|crowd| (Reverse(crowd.count), &world[crowd.top].key));
        let is_anyone_unnamed = crowds
            .iter()
            .any(|crowd| crowd.count > 1 && self.herds_in(crowd).1 > 0);
        let scattered = crowds.iter().skip(MOST_CROWDS);
        let scattered: usize = scattered.map(|crowd| crowd.count).sum();
        let sentence = match &crowds[..] {
            [] => String::new(),
            [only] => self.lone_crowd(only),
            _ => {
                let mut parts = Vec::new();
                for crowd in crowds.iter().take(MOST_CROWDS) {
                    let names = and_list(&self.make_up(crowd));
                    parts.push(format!("{names} {}", self.place_of_crowd(crowd, "by")));
                }
                if scattered > 0 {
                    parts.push(format!("{} more here and there", roughly(scattered)));
                }
                if is_anyone_unnamed {
                    format!("A crowd fills the place: {}.", and_list(&parts))
                } else {
                    format!("You can see {}.", and_list(&parts))
                }
            }
        };
        let hint = if is_anyone_unnamed {
            "('look people' names them.)"
        } else {
            ""
        };
        paragraph([&sentence, hint])
    }

    /// What the din is the sound of: the beasts that make most of it, if they are seen, or else people.
    pub fn sound_of_crowd(&self) -> String {
        let world = self.world();
        let mut all = Crowd::at(self.room);
        for id in self.people() {
            all.add(world, id);
        }
        match self.herds_in(&all).0.first() {
            Some(herd) if 2 * herd.count > world.room(self.room).people.len() => {
                let name = self.collective(herd);
                format!(
                    "the noise of the {}",
                    name.unwrap_or(world[herd.one].def.name.many())
                )
            }
            _ => "the murmur of the crowd".to_owned(),
        }
    }

    /// Names for the first few who are seen in the distance. If there are more than `most`, there may be many more.
    pub(super) fn glimpse_of(&self, first: &[Id], most: usize) -> Vec<String> {
        if first.len() <= most {
            return self.names_of(first);
        }
        let herd = Herd {
            one: first[0],
            count: first.len(),
        };
        if !first.iter().all(|&id| self.is_of_herd(id, &herd)) {
            let mut names = self.names_of(&first[..most]);
            names.push("others".to_owned());
            return names;
        }
        let word = with_article(self.collective(&herd).unwrap_or("number"));
        vec![format!(
            "{word} of {}",
            self.world()[herd.one].def.name.many()
        )]
    }

    fn lone_crowd(&self, crowd: &Crowd) -> String {
        let place = self.place_of_crowd(crowd, "around");
        let (herds, _) = self.herds_in(crowd);
        let Some(largest) = herds.first() else {
            return format!("There is a crowd of {} {place}.", roughly(crowd.count));
        };
        let be = conjugate("be", self.collective(largest).is_some());
        format!("There {be} {} {place}.", and_list(&self.make_up(crowd)))
    }

    /// "a herd of some sixty bison", and then whoever else is there.
    fn make_up(&self, crowd: &Crowd) -> Vec<String> {
        let world = self.world();
        let (herds, others) = self.herds_in(crowd);
        let mut names = Vec::new();
        for herd in &herds {
            let many = format!(
                "{} {}",
                roughly(herd.count),
                world[herd.one].def.name.many()
            );
            names.push(match self.collective(herd) {
                Some(word) => format!("{} of {many}", with_article(word)),
                None => many,
            });
        }
        let is_other = |id: &&Id| herds.iter().all(|herd| !self.is_of_herd(**id, herd));
        match others {
            0 => {}
            1 => {
                let lone = crowd
                    .creatures
                    .iter()
                    .find(is_other)
                    .or(crowd.player.as_ref());
                names.extend(lone.map(|&id| self.a(id).into_owned()));
            }
            _ if herds.is_empty() => names.push(roughly(others)),
            _ => names.push(format!("{} others", roughly(others))),
        }
        names
    }

    /// The kinds of which there are several, the largest first, and how many of the crowd are of none.
    fn herds_in(&self, crowd: &Crowd) -> (Vec<Herd>, usize) {
        let world = self.world();
        let beasts = crowd
            .creatures
            .iter()
            .copied()
            .filter(|&id| self.is_known_creature(id));
        let mut herds: Vec<Herd> = super::names::clusters(world, beasts)
            .into_iter()
            .filter(|(_, count)| *count > 1)
            .map(|(one, count)| Herd { one, count })
            .collect();
        herds.sort_by_key(|herd| Reverse(herd.count));
        herds.truncate(MOST_HERDS);
        let herded: usize = herds.iter().map(|herd| herd.count).sum();
        (herds, crowd.count - herded)
    }

    pub(super) fn is_known_creature(&self, id: Id) -> bool {
        !self.world().is_player(id) && self.knows(id) == Recognition::Named
    }

    fn is_of_herd(&self, id: Id, herd: &Herd) -> bool {
        let world = self.world();
        self.is_known_creature(id) && world[id].def.name.text() == world[herd.one].def.name.text()
    }

    fn collective(&self, herd: &Herd) -> Option<&str> {
        if herd.count < SMALLEST_HERD {
            return None;
        }
        self.world()[herd.one]
            .def
            .creature
            .as_ref()?
            .collective
            .as_deref()
    }

    /// `prep` is the word for being at a detail.
    fn place_of_crowd(&self, crowd: &Crowd, prep: &str) -> String {
        let prep = match self.world()[crowd.top].kind() {
            Kind::Middle => "in",
            Kind::Edge => "at",
            _ => prep,
        };
        format!("{prep} {}", self.the(crowd.top))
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
