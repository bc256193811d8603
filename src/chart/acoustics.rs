//! Who would hear whom in a room, found by standing two players at each pair of its places.

use crate::grammar::Prep;
use crate::perception::{Carry, PerceptionCache, reckonings};
use crate::world::definition::Kind;
use crate::world::event::{Event, Part};
use crate::world::{AccountId, Actor, CharacterName, Consent, Id, Prox, World};

/// The work and the table both grow as the square of this.
pub const MOST_PLACES: usize = 100;

const PERCENT_PER_DECIBEL: i32 = 5;

/// The quietest speech of which any word is made out, and the percentage of its words.
pub type Hearing = Option<(Carry, i32)>;

/// Who would hear whom in one room.
pub struct Acoustics {
    /// Places that hear, and are heard, just alike are together.
    pub zones: Vec<Vec<Prox>>,
    /// By the speaker's zone and then the listener's.
    pub hearing: Vec<Vec<Hearing>>,
    /// How many places were past the limit.
    pub left_out: usize,
}

/// `contents` are what is in the room, in the order in which its places are to be listed.
pub fn survey(world: &mut World, contents: &[Id]) -> Acoustics {
    let pair = ["Speaker", "Listener"].map(|name| {
        let id = world.add_character(AccountId(0), CharacterName::new(name));
        world.set_present(id, true);
        world
            .sign_in(&world[id].key)
            .expect("they have just been made")
    });
    let mut places: Vec<Prox> = contents
        .iter()
        .filter_map(|&id| place_at(world, pair[0], id))
        .collect();
    let left_out = places.len().saturating_sub(MOST_PLACES);
    places.truncate(MOST_PLACES);

    let cache = PerceptionCache::default();
    let mut row = |from: Prox| {
        places
            .iter()
            .map(|&to| listen(world, &cache, pair, [from, to]))
            .collect()
    };
    let all: Vec<Vec<Hearing>> = places.iter().map(|&from| row(from)).collect();

    let mut firsts = Vec::new();
    let mut zones = Vec::<Vec<Prox>>::new();
    for (at, &place) in places.iter().enumerate() {
        let is_alike =
            |&first: &usize| all[first] == all[at] && all.iter().all(|row| row[first] == row[at]);
        match firsts.iter().position(is_alike) {
            Some(zone) => zones[zone].push(place),
            None => {
                firsts.push(at);
                zones.push(vec![place]);
            }
        }
    }
    let hearing = firsts
        .iter()
        .map(|&from| firsts.iter().map(|&to| all[from][to]).collect())
        .collect();
    Acoustics {
        zones,
        hearing,
        left_out,
    }
}

/// Where someone would be who went to a detail, a seat or a table. Other things are not places.
fn place_at(world: &World, player: Actor, id: Id) -> Option<Prox> {
    let def = &world[id].def;
    let shelters = def.sound_in != 1.0 || def.sound_out != 1.0;
    let preps: &[Prep] = match def.kind {
        Kind::Edge if world[id].children().is_empty() => return None,
        kind if kind.is_detail() => &[Prep::At, Prep::Near, Prep::In, Prep::On],
        Kind::Thing if shelters => &[Prep::In, Prep::On, Prep::Under, Prep::At, Prep::Near],
        Kind::Thing if def.seats > 0 => &[Prep::On, Prep::In, Prep::At, Prep::Near],
        Kind::Thing if def.fixed && def.surface => &[Prep::At, Prep::Near],
        _ => return None,
    };
    preps
        .iter()
        .find_map(|&prep| {
            world
                .check_move(player.id(), Prox::new(prep, id), Consent::of(player))
                .ok()
        })
        .map(|link| link.prox())
}

/// This asks the router and not `View::earshot`, which knows nothing of overheard words, or of the dark.
fn listen(
    world: &mut World,
    cache: &PerceptionCache,
    [speaker, listener]: [Actor; 2],
    [from, to]: [Prox; 2],
) -> Hearing {
    // The listener may have the only seat of the speaker's place.
    for (player, place) in [
        (listener, Prox::near(to.parent)),
        (speaker, from),
        (listener, to),
    ] {
        let consent = Consent::of(player);
        let exact = world.check_move(player.id(), place, consent);
        if let Ok(checked) = exact.or_else(|_| world.check_move_toward(player.id(), place, consent))
        {
            world.make_move(checked);
        }
    }
    let [speaker, listener] = [speaker.id(), listener.id()];
    world.take_shifts();
    Carry::ALL.into_iter().find_map(|carry| {
        let event = Event::new(speaker, Part::heard(carry.sons(), ""));
        let observers = reckonings(world, cache, &event, usize::MAX);
        let (_, sums) = observers.iter().find(|(id, _)| *id == listener)?;
        let (_, sum) = sums.first()?;
        let sum = sum.filter(|sum| sum.margin() > 0)?;
        Some((
            carry,
            if sum.is_clear() {
                100
            } else {
                sum.margin() * PERCENT_PER_DECIBEL
            },
        ))
    })
}
