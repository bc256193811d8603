//! Random players, commands, time, lost links, restarts and reloads, with every invariant checked after every step.
//!
//! `EARSHOT_STEPS` sets the number of steps, and `EARSHOT_SEED` the first seed. A failure names the seed that replays it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use earshot::game::{Game, Role};
use earshot::perception::Recognition;
use earshot::transcript::Table;
use earshot::world::definition::{Answer, Definition, Key, Kind};
use earshot::world::{Id, Origin, Task, World};
use fastrand::Rng;

use crate::{HOUSE, HOUSE_RON, TOWN, commands, compile, edited_house};

const PLAYERS: [(&str, Role); 4] = [
    ("Quilla", Role::Player),
    ("Xerxes", Role::Player),
    ("Zenobia", Role::Player),
    ("Jago", Role::Builder),
];
const STEPS_PER_SEED: u64 = 1000;

/// These use true names by design, or repeat what was perceived earlier.
const OUT_OF_CHARACTER: [&str; 12] = [
    "who", "page", "reply", "chat", "recall", "consent", "block", "unblock", "deny", "explain",
    "connect", "restart",
];

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// The house as its builder might go on to edit it.
fn versions() -> Vec<Arc<Definition>> {
    let without = |ids: &[&str]| {
        let mentions = |line: &&str| ids.iter().any(|id| line.contains(&format!("\"{id}\"")));
        compile(
            &HOUSE_RON
                .lines()
                .filter(|line| !(mentions(line) && line.trim_end().ends_with("),")))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    };
    vec![
        HOUSE.clone(),
        without(&[
            "table", "stool", "plate", "spoon", "bag", "mask1", "coat", "booth", "nook",
        ]),
        edited_house(&[
            ("place: On(\"plate\")", "place: In(\"bag\")"),
            (
                "bulk: 300, fixed: true, surface: true, place: Near(\"corner\")",
                "bulk: 300, forbid: [Under], place: Near(\"stage\")",
            ),
            (
                "\"red waistcoat\", wear: [(layer: Clothing, rank: 1,",
                "\"red waistcoat\", wear: [(layer: Clothing, rank: 0,",
            ),
            ("cells: (100000, 100000, 2)", "cells: (8, 61, 1)"),
            (
                "inside: (name: \"linen press\", description: \"Shelves of sheets.\", door: Open),",
                "",
            ),
        ]),
        edited_house(&[
            ("\"cellar\"", "\"crypt\""),
            ("\"moor\"", "\"heath\""),
            ("id: \"ale\"", "id: \"beer\""),
            ("Offer(\"ale\")", "Offer(\"beer\")"),
        ]),
    ]
}

/// What the checks need to remember of the world before a step.
#[derive(Default)]
struct Before {
    /// Each pair of linked people, child first, and whether they are close.
    links: BTreeMap<(Key, Key), bool>,
    keepers: BTreeMap<Key, Key>,
    /// Who has agreed to whom in some way: by a list, by grace, or by having asked.
    willing: BTreeSet<(Key, Key)>,
    /// Who has a request from whom.
    asked: BTreeSet<(Key, Key)>,
    /// Who is on their way to whom.
    pursuing: BTreeSet<(Key, Key)>,
    things: BTreeSet<Key>,
    /// Who knows whom by name.
    named: BTreeSet<(&'static str, &'static str)>,
}

impl Before {
    fn of(game: &Game) -> Self {
        let world = game.world();
        let key = |id: Id| world[id].key.clone();
        let mut before = Self::default();
        let people: Vec<Id> = world
            .everything()
            .filter(|&id| world[id].is_alive())
            .collect();
        for id in world
            .everything()
            .filter(|&id| world[id].kind() == Kind::Thing)
        {
            before
                .keepers
                .extend(world.keeper(id).map(|keeper| (key(id), key(keeper))));
            before
                .things
                .extend((world[id].state().origin == Origin::Authored).then(|| key(id)));
        }
        for &id in &people {
            let (person, prox) = (world.person(id), world[id].prox().unwrap());
            before.links.extend(
                world[prox.parent]
                    .is_alive()
                    .then(|| ((key(id), key(prox.parent)), prox.prep.is_intimate())),
            );
            before.asked.extend(
                person
                    .requests
                    .iter()
                    .filter(|request| world.exists(request.asker.id()))
                    .map(|request| (key(id), key(request.asker.id()))),
            );
            if let Some(Task::Approach(pursuit)) = person
                .task()
                .filter(|task| matches!(task, Task::Approach(own) if world.exists(own.target)))
            {
                before.pursuing.insert((key(id), key(pursuit.target)));
            }
            let welcomes = |answer: &Answer| matches!(answer, Answer::Accept | Answer::Return);
            let by_list = |other: Id| {
                world[id]
                    .def
                    .creature
                    .as_ref()
                    .is_some_and(|creature| creature.consent.values().any(welcomes))
                    || world.profile(id).consent.iter().any(|entry| {
                        welcomes(&entry.answer)
                            && entry.to.as_ref().is_none_or(|to| to.who == key(other))
                    })
            };
            let by_grace = |other: Id| {
                let set_out = match world.person(other).task() {
                    Some(Task::Approach(pursuit)) => pursuit.began,
                    _ => world.now,
                };
                world
                    .body(other)
                    .graces
                    .iter()
                    .any(|grace| grace.with == key(id) && grace.until > set_out)
            };
            before.willing.extend(
                people
                    .iter()
                    .filter(|&&other| by_list(other) || by_grace(other))
                    .map(|&other| (key(id), key(other))),
            );
        }
        for (reader, id) in PLAYERS
            .iter()
            .filter_map(|(name, _)| Some((*name, world.player(name)?)))
        {
            let view = game.view(id);
            let known = PLAYERS.iter().filter(|(name, _)| {
                world
                    .player(name)
                    .is_some_and(|other| view.knows(other) == Recognition::Named)
            });
            before.named.extend(known.map(|(name, _)| (reader, *name)));
        }
        before
    }

    /// Whether `person` agreed to something with `other` in this step.
    fn agreed(&self, person: &Key, other: &Key, actor: Option<&Key>, line: &str) -> bool {
        let (pair, reverse) = (
            (person.clone(), other.clone()),
            (other.clone(), person.clone()),
        );
        let answered = actor == Some(person)
            && (line.starts_with("accept") || line.starts_with("return"))
            && self.asked.contains(&pair);
        let wanted = self.asked.contains(&reverse) || self.pursuing.contains(&pair);
        let initiates = actor == Some(person)
            && (!self.asked.contains(&pair) || self.willing.contains(&reverse));
        answered || wanted || initiates || self.willing.contains(&pair)
    }
}

fn check_consent(
    world: &World,
    before: &Before,
    after: &Before,
    actor: Option<&Key>,
    line: &str,
) -> Result<(), String> {
    for ((child, parent), &close) in &after.links {
        let was = before.links.get(&(child.clone(), parent.clone())).copied();
        let agreed = |a: &Key, b: &Key| before.agreed(a, b, actor, line);
        if close && was != Some(true) && !(agreed(child, parent) && agreed(parent, child)) {
            return Err(format!("{child} became close to {parent} without consent"));
        }
        let [child_id, parent_id] = [child, parent].map(|key| world.find(key).unwrap());
        if was.is_none()
            && ((world.avoids(parent_id, child_id) && !agreed(parent, child))
                || (world.avoids(child_id, parent_id) && !agreed(child, parent)))
        {
            return Err(format!(
                "{child} came near {parent}, though one avoids the other"
            ));
        }
    }
    let deals = |person: &Key| {
        let is_party = |(a, b): &(Key, Key)| a == person || b == person;
        actor == Some(person)
            || before.willing.iter().any(|(own, _)| own == person)
            || before.pursuing.iter().any(|(own, _)| own == person)
            || (actor.is_some()
                && before
                    .asked
                    .iter()
                    .any(|pair| is_party(pair) && Some(&pair.0) == actor))
    };
    let is_player = |key: &Key| world.find(key).is_some_and(|id| world.is_player(id));
    match after.keepers.iter().find(|(thing, keeper)| {
        before.keepers.get(*thing) != Some(keeper) && is_player(keeper) && !deals(keeper)
    }) {
        Some((thing, keeper)) => Err(format!("{thing} was put on {keeper} without consent")),
        None => Ok(()),
    }
}

fn check_secrecy(
    read: &[(String, String)],
    before: &Before,
    after: &Before,
    line: &str,
) -> Result<(), String> {
    let verb = line.split(' ').next().unwrap_or_default();
    for (reader, text) in read.iter().filter(|_| !OUT_OF_CHARACTER.contains(&verb)) {
        let knew = |name: &str| {
            [before, after].iter().any(|at| {
                at.named
                    .iter()
                    .any(|(who, whom)| who == reader && *whom == name)
            })
        };
        // Within one step, someone may come out of the dark and only then put on a mask.
        let masks = |name: &str| verb == "wear" && text.contains(&format!("{name} puts on"));
        let is_leaked = |name: &str| text.contains(name) && !knew(name) && !masks(name);
        if let Some((name, _)) = PLAYERS
            .iter()
            .find(|(name, _)| name != reader && is_leaked(name))
        {
            return Err(format!(
                "{reader} read the name of {name}, whom they do not know: {text}"
            ));
        } else if text.contains(['{', '}']) && !text.contains("Room") && !text.contains("Requests")
        {
            return Err(format!("{reader} read a template: {text}"));
        }
    }
    Ok(())
}

/// Whether a reader could know of anything by that name: it is in view or in hand, is shown by someone in view, or makes itself heard.
fn may_know(game: &Game, reader: &str, name: &str, is_looking: bool) -> bool {
    let world = game.world();
    let view = game.view(world.player(reader).unwrap());
    let far_side = |id: Id| {
        world
            .far_end(id)
            .is_some_and(|end| world[end].node() == view.room)
    };
    world
        .everything()
        .filter(|&id| world[id].def.name.text().contains(name) && !world[id].kind().is_node())
        .any(|id| {
            let is_shown = !is_looking
                && world
                    .carrier(id)
                    .is_some_and(|carrier| view.sees(carrier) || carrier == view.me);
            let is_own = world.carrier(id) == Some(view.me);
            view.can_name(id)
                || is_shown
                || is_own
                || far_side(id)
                || (world[id].def.exit.is_some() && world[id].node() == view.room)
        })
}

/// Checks the replies to commands that change nothing, for which the world now is the world as it was seen.
fn check_sight(game: &Game, read: &[(String, String)], line: &str) -> Result<(), String> {
    let world = game.world();
    if ![
        "look",
        "where",
        "inventory",
        "earshot",
        "map",
        "say",
        "whisper",
        "emote",
    ]
    .contains(&line.split(' ').next().unwrap_or_default())
    {
        return Ok(());
    }
    let is_looking = !line.starts_with("emote");
    for id in world
        .everything()
        .filter(|&id| world[id].kind() == Kind::Thing && world[id].def.name.adjectives() > 0)
    {
        let name = world[id].def.name.text();
        let is_a_room = || {
            world
                .everything()
                .any(|room| world[room].kind() == Kind::Room && world[room].def.name.text() == name)
        };
        let leaked = |(reader, text): &&(String, String)| {
            text.contains(name) && !may_know(game, reader, name, is_looking) && !is_a_room()
        };
        if let Some((reader, text)) = read.iter().find(leaked) {
            return Err(format!(
                "{reader} read of the {name}, which they cannot perceive: {text}"
            ));
        }
    }
    Ok(())
}

fn simulate(versions: &[Arc<Definition>], seed: u64, steps: u64, compares_every: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut table = Table::new(versions[0].clone(), seed);
    PLAYERS
        .iter()
        .for_each(|(name, role)| table.connect(name, *role, Default::default()));
    table.read();
    let (mut history, mut before) = (Vec::new(), Before::of(&table.game));
    let mut restored: Option<(u64, Game)> = None;
    for step in 0..steps {
        let (name, role) = *rng.choice(&PLAYERS).unwrap();
        let world = table.game.world();
        let (me, mut definition) = (world.player(name).unwrap(), world.definition.clone());
        let mut actor = None;
        let line = match rng.u32(..1000) {
            _ if !table.is_seated(name) && rng.bool() => {
                table.connect(name, role, Default::default());
                rng.bool().then(|| table.want_data(name));
                "connect".to_owned()
            }
            0..150 => {
                // One timer at a time, so that the checks see every state.
                let next = table
                    .game
                    .next_deadline()
                    .map_or(1000, |due| due.saturating_sub(table.now));
                table.wait(next.min(if rng.u8(..10) == 0 { 400_000 } else { 6000 }));
                "wait".to_owned()
            }
            150..154 => {
                table.disconnect(name);
                "disconnect".to_owned()
            }
            draw @ 154..162 => {
                definition = rng.choice(versions).unwrap().clone();
                if draw < 158 {
                    table.reload(definition.clone())
                } else {
                    table.restart_with(definition.clone())
                }
                restored = None;
                format!(
                    "{} with version {:?}",
                    if draw < 158 { "reread" } else { "restart" },
                    versions
                        .iter()
                        .position(|own| Arc::ptr_eq(own, &definition))
                )
            }
            _ => {
                let line = commands::random(world, me, &mut rng);
                actor = Some(world[me].key.clone());
                table.type_line(name, &line);
                line
            }
        };
        let (read, after) = (table.read(), Before::of(&table.game));
        history.push(format!("{name}> {line}"));
        if restored
            .as_ref()
            .is_none_or(|(writes, _)| *writes != table.writes)
        {
            restored =
                (step % compares_every == 0).then(|| (table.writes, table.restored(definition)));
        }
        let world = table.game.world();
        let rewrites = ["reread", "restart", "destroy", "reset"]
            .iter()
            .any(|verb| line.starts_with(verb));
        let lost = before.things.iter().find(|key| {
            !rewrites && versions.len() > 1 && !key.contains("coin") && world.find(key).is_none()
        });
        let fault = table.warnings.pop().or_else(|| world.fault());
        let fault = fault.or_else(|| lost.map(|key| format!("{key} is gone")));
        let fault = fault.or_else(|| {
            Some(format!(
                "not saved as it is: {}",
                world.first_difference(restored.as_ref()?.1.world())?
            ))
        });
        let rewritten = line.starts_with("reread") || line.starts_with("restart");
        let fault = fault.or_else(|| {
            check_consent(world, &before, &after, actor.as_ref(), &line)
                .err()
                .filter(|fault| !(rewritten && fault.contains("put on")))
        });
        // The town's own descriptions speak of things that may since have been taken away.
        let fault = fault.or_else(|| {
            check_sight(&table.game, &read, &line)
                .err()
                .filter(|_| versions.len() > 1)
        });
        if let Some(fault) = fault.or_else(|| check_secrecy(&read, &before, &after, &line).err()) {
            panic!(
                "EARSHOT_SEED={seed}, step {step}: {fault}\nafter:\n{}\n{read:#?}",
                history[history.len().saturating_sub(12)..].join("\n")
            );
        }
        before = after;
    }
}

#[test]
fn no_sequence_of_commands_breaks_an_invariant() {
    let (versions, first) = (versions(), setting("EARSHOT_SEED", 0));
    for seed in first..first + setting("EARSHOT_STEPS", 4000).div_ceil(STEPS_PER_SEED) {
        simulate(&versions, seed, STEPS_PER_SEED, 1);
    }
}

#[test]
fn nor_in_the_shipped_world() {
    for seed in 0..setting("EARSHOT_TOWN_SEEDS", 1) {
        simulate(std::slice::from_ref(&TOWN), seed, STEPS_PER_SEED, 100);
    }
}

#[test]
fn the_simulation_uses_every_verb() {
    let used: BTreeSet<&str> = commands::verbs().collect();
    let unused: Vec<&str> = earshot::game::verb_names(Role::Builder)
        .into_iter()
        .map(|names| names[0])
        .filter(|verb| !used.contains(verb))
        .collect();
    assert_eq!(unused, [""; 0]);
}
