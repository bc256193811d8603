//! The one router: it finds everyone who perceives an event, and sorts them by what they get.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use smallvec::SmallVec;

use super::blocks::Blockade;
use super::cache::{Group, PerceptionCache};
use super::comprehension::shared_fluency;
use super::naming::{Namer, Naming};
use super::percept::Percept;
use super::reach::rooms_reached;
use super::reckoning::{Arrival, Reckoning};
use super::sight::Eye;
use super::spot::Spot;
use crate::world::definition::{Fluency, Sense};
use crate::world::event::{Event, Part};
use crate::world::{Id, World};

/// All who have one percept.
#[derive(Default)]
pub struct Audience {
    /// Those who are to read of it.
    pub players: Vec<Id>,
    /// Creatures, and things that react to what they perceive.
    pub others: Vec<Id>,
}

/// The players who may get something other than the rest of their group.
enum Singled {
    /// Someone in the event is disguised, and each onlooker has their own luck; or a block may hide a thing's name.
    Everyone,
    Only(SmallVec<[Id; 4]>),
}

impl Singled {
    fn by(world: &World, event: &Event) -> Self {
        let mut singled = SmallVec::new();
        let mut add = |id: Id| {
            if !singled.contains(&id) && world.is_player(id) && world[id].is_present() {
                singled.push(id);
            }
        };
        for &id in event
            .except
            .iter()
            .chain(&event.touching)
            .chain(&event.knowing)
        {
            add(id);
        }
        world.awaiting(event.source).for_each(&mut add);
        if event.quotes.divide_listeners() {
            let named = event.quotes.named();
            named.filter(|&id| world.exists(id)).for_each(&mut add);
        }
        for id in event.involved() {
            // Whoever is in the event, or is the parent of what is, stands at another distance than their group.
            add(id);
            let holders = [world[id].parent(), world.keeper(id), world.carrier(id)];
            holders.into_iter().flatten().for_each(&mut add);
            let Some(person) = world[id].person() else {
                if world.may_withhold_name(id) {
                    return Self::Everyone;
                }
                continue;
            };
            if person.guise().is_some_and(|guise| guise.disguise.is_some()) {
                return Self::Everyone;
            }
            // Those who have blocks of their own are particular already.
            world.blocked_by(id).into_iter().for_each(&mut add);
        }
        singled.sort_unstable();
        Self::Only(singled)
    }

    /// Those of them who are among a group's plain members.
    fn among(&self, world: &World, group: &Group) -> SmallVec<[Id; 4]> {
        let is_member =
            |id: &Id| world[*id].parent() == group.vantage.spot.parent && group.plain.contains(id);
        match self {
            Self::Everyone => SmallVec::from_slice(&group.plain),
            Self::Only(singled) => singled.iter().copied().filter(is_member).collect(),
        }
    }
}

/// Where the audience of a percept is, which is added if it is new.
fn place_of<'e>(audiences: &mut Vec<(Percept<'e>, Audience)>, percept: Cow<Percept<'e>>) -> usize {
    let found = audiences.iter().position(|(known, _)| *known == *percept);
    found.unwrap_or_else(|| {
        audiences.push((percept.into_owned(), Audience::default()));
        audiences.len() - 1
    })
}

fn audience_of<'a, 'e>(
    audiences: &'a mut Vec<(Percept<'e>, Audience)>,
    percept: Percept<'e>,
) -> &'a mut Audience {
    let at = place_of(audiences, Cow::Owned(percept));
    &mut audiences[at].1
}

/// Sorts listeners by their skill for each stretch of an event's speech.
fn by_fluency(
    world: &World,
    event: &Event,
    listeners: Vec<Id>,
) -> BTreeMap<SmallVec<[Fluency; 8]>, Vec<Id>> {
    let mut sorted: BTreeMap<_, Vec<Id>> = BTreeMap::new();
    for id in listeners {
        let quotes = event.quotes.iter();
        let skills = quotes.map(|quote| shared_fluency(world, id, quote));
        sorted.entry(skills.collect()).or_default().push(id);
    }
    sorted
}

/// How many sets of names for one cast are told apart without comparing percepts.
const NAMINGS_REMEMBERED: usize = 8;

/// Adds players who all perceive the same. If they may have different names for its cast, they wait in `unnamed`.
fn add_alike<'e>(
    world: &World,
    audiences: &mut Vec<(Percept<'e>, Audience)>,
    unnamed: &mut Vec<(Percept<'e>, Audience)>,
    mut percept: Percept<'e>,
    members: Vec<Id>,
) {
    let mut list = audiences;
    let mut cast = percept.cast.iter();
    if cast.any(|one| one.recognition.turns_on_acquaintance(world, one.id)) {
        list = unnamed;
        for one in &mut percept.cast {
            one.naming = Naming::Usual;
        }
    }
    let players = &mut audience_of(list, percept).players;
    if players.is_empty() {
        *players = members;
    } else {
        players.extend(members);
    }
}

/// Sorts players who perceive the same by the names that they have for its cast. Nothing is reckoned again. They are
/// groups' plain members, so none of them is in the event or has blocked anyone.
fn add_by_names<'e>(
    world: &World,
    cache: &PerceptionCache,
    audiences: &mut Vec<(Percept<'e>, Audience)>,
    mut percept: Percept<'e>,
    members: Vec<Id>,
) {
    let cast = percept.cast.iter();
    let namers: SmallVec<[Namer; 4]> = cast
        .map(|one| Namer::new(world, cache, one.id, one.recognition))
        .collect();
    // A few sets of names serve most readers, and for those no percepts are compared.
    let mut met: SmallVec<[(SmallVec<[Naming; 4]>, usize); NAMINGS_REMEMBERED]> = SmallVec::new();
    let mut names: SmallVec<[Naming; 4]> = SmallVec::new();
    for me in members {
        names.clear();
        for namer in &namers {
            names.push(namer.naming(me));
        }
        let at = match met.iter().find(|(earlier, _)| earlier[..] == names[..]) {
            Some(&(_, at)) => at,
            None => {
                for (one, naming) in percept.cast.iter_mut().zip(&names) {
                    one.naming = naming.clone();
                }
                let at = place_of(audiences, Cow::Borrowed(&percept));
                if met.len() < NAMINGS_REMEMBERED {
                    met.push((names.clone(), at));
                }
                at
            }
        };
        audiences[at].1.players.push(me);
    }
}

/// Each distinct percept, with those who have it.
pub fn route<'e>(
    world: &World,
    cache: &PerceptionCache,
    event: &'e Event<'e>,
) -> Vec<(Percept<'e>, Audience)> {
    route_through(world, cache, event, |_| {})
}

/// As [`route`], and calls `on_room` for each room that the event reaches.
pub fn route_through<'e>(
    world: &World,
    cache: &PerceptionCache,
    event: &'e Event<'e>,
    on_room: impl FnMut(Id),
) -> Vec<(Percept<'e>, Audience)> {
    let mut audiences = Vec::new();
    let mut unnamed = Vec::new();
    let singled = Singled::by(world, event);
    let blockade = Blockade::of(world, event);
    let is_divisive = event.quotes.divide_listeners();
    each_group(world, cache, event, on_room, |arrival, group| {
        let vantage = &group.vantage;
        let percept_of = |me: Id| {
            arrival.percept(Eye {
                world,
                cache,
                me,
                vantage,
            })
        };

        let apart = singled.among(world, group);
        for &id in apart.iter().chain(&group.particular) {
            if event.except == Some(id) || blockade.stops(world, id) {
                continue;
            }
            let Some(percept) = percept_of(id) else {
                continue;
            };
            let audience = audience_of(&mut audiences, percept);
            if world.is_player(id) {
                audience.players.push(id);
            } else {
                audience.others.push(id);
            }
        }

        if apart.len() == group.plain.len() {
            return;
        }
        let mut rest = group.plain.clone();
        if !apart.is_empty() {
            rest.retain(|id| !apart.contains(id));
        }
        let mut add = |alike: Vec<Id>| {
            // The first of them perceives for them all.
            if let Some(percept) = percept_of(alike[0]) {
                add_alike(world, &mut audiences, &mut unnamed, percept, alike);
            }
        };
        if is_divisive {
            by_fluency(world, event, rest).into_values().for_each(add);
        } else {
            add(rest);
        }
    });
    for (percept, audience) in unnamed {
        add_by_names(world, cache, &mut audiences, percept, audience.players);
    }
    audiences
}

/// One observer's sum for each part of an event. It is `None` where the sense does not reach them.
pub type Sums = Rc<[(Sense, Option<Reckoning>)]>;

/// Those whom an event might reach, as far as it takes to give `most` sums.
pub fn reckonings(
    world: &World,
    cache: &PerceptionCache,
    event: &Event,
    most: usize,
) -> Vec<(Id, Sums)> {
    let mut sensed = Vec::new();
    let mut unread = vec![&event.part];
    while let Some(part) = unread.pop() {
        if let Some(sense) = &part.sense {
            sensed.push((part, sense));
        }
        unread.extend(part.parts.iter().rev());
    }
    let most_observers = most.div_ceil(sensed.len().max(1));
    let singled = Singled::by(world, event);
    let is_divisive = event.quotes.divide_listeners();
    let mut observers = Vec::new();
    let visit = |arrival: &Arrival, group: &Group| {
        if observers.len() == most_observers {
            return;
        }
        let sums_of = |me: Id| {
            let eye = Eye {
                world,
                cache,
                me,
                vantage: &group.vantage,
            };
            sums_for(arrival, eye, &sensed)
        };
        let apart = singled.among(world, group);
        let mut shared = None;
        for (at, &me) in group.plain.iter().chain(&group.particular).enumerate() {
            if observers.len() == most_observers {
                break;
            } else if me == event.source {
                continue;
            }
            if is_divisive || at >= group.plain.len() || apart.contains(&me) {
                observers.push((me, sums_of(me)));
            } else {
                observers.push((me, shared.get_or_insert_with(|| sums_of(me)).clone()));
            }
        }
    };
    each_group(world, cache, event, |_| {}, visit);
    observers
}

fn sums_for(arrival: &Arrival, eye: Eye, sensed: &[(&Part, &Sense)]) -> Sums {
    let sum_for = |&(part, sense): &(&Part, &Sense)| {
        let mut sum = arrival.reckon(eye, part, sense);
        if part.is_speech
            && let Some(sum) = &mut sum
        {
            let quotes = arrival.event.quotes.iter();
            let skills = quotes.map(|quote| shared_fluency(eye.world, eye.me, quote));
            sum.fluency = skills.min().unwrap_or(Fluency::FULL);
        }
        (sense.clone(), sum)
    };
    sensed.iter().map(sum_for).collect()
}

fn each_group<'e>(
    world: &World,
    cache: &PerceptionCache,
    event: &'e Event<'e>,
    mut on_room: impl FnMut(Id),
    mut visit: impl FnMut(&Arrival<'_, 'e>, &Group),
) {
    let source = Spot::of(world, event.source);
    for reached in rooms_reached(world, cache, event, &source) {
        on_room(reached.room);
        let scene = cache.of(world, reached.room);
        let arrival = Arrival {
            event,
            source: &source,
            passage: &reached.passage,
            trails: &reached.trails,
            din: scene.din(world),
        };
        for group in &scene.company(world).groups {
            visit(&arrival, group);
        }
    }
}
