//! Builders' commands, for seeing the invisible. They respect consent as any player's do, and they see
//! through a mask only for an admin.

use std::fmt::Write;

use super::refusals::excerpt;
use super::resolve::ANY;
use super::{Command, Outcome, Refusal, Stage, Verb};
use crate::english::{and_list, counted, duration};
use crate::grammar::Words;
use crate::narration::lines;
use crate::perception::{Occasion, Reckoning, reckonings};
use crate::world::definition::{Kind, Notice, Sense, cell_key};
use crate::world::event::Event;
use crate::world::session::{Role, ServerRequest};
use crate::world::{Id, Origin, Prox};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["tree"],
        usage: "tree [THING]",
        help: "Shows the prox tree of the room, or of one thing, with every id.",
        run: tree,
    },
    Verb {
        names: &["inspect"],
        usage: "inspect [THING|ID]",
        help: "Shows something's id, numbers, state and timers, or the room's.",
        run: inspect,
    },
    Verb {
        names: &["explain"],
        usage: "explain",
        help: "Gives the arithmetic, in decibels, by which each person did or did not perceive your last act. \
               From 0 it is perceived, and from 20 speech is whole.",
        run: explain,
    },
    Verb {
        names: &["goto"],
        usage: "goto ROOM\ngoto FIELD EAST NORTH",
        help: "Takes you to a room by its id, such as 'cellar' or 'inn/cellar', or to a cell of a field.",
        run: goto,
    },
    Verb {
        names: &["spawn"],
        usage: "spawn [PROTOTYPE]",
        help: "Makes a thing or a creature beside you. Alone, it lists the prototypes.",
        run: spawn,
    },
    Verb {
        names: &["destroy"],
        usage: "destroy THING",
        help: "Destroys a thing or a creature. 'reset' brings back one that was authored.",
        run: destroy,
    },
    Verb {
        names: &["reset"],
        usage: "reset",
        help: "Puts this room's things back as the files have them, apart from those that players have.",
        run: reset,
    },
    Verb {
        names: &["reload"],
        usage: "reload",
        help: "Reads the world files again, keeping live state. If they have faults, you see them and nothing changes.",
        run: |stage, command| {
            stage.audit(command.me, "reload".to_owned());
            stage.server_requests.push(ServerRequest::Reload);
            stage.tell(command.me, "Reading the world files.");
            Ok(())
        },
    },
];

const MOST_LINES: usize = 300;

impl Stage {
    fn name_for_staff(&self, me: Id, id: Id) -> String {
        match &self.world[id] {
            entity if entity.kind() == Kind::Player && self.role(me) < Role::Admin => {
                let view = self.view(me);
                if entity.node() == view.room {
                    crate::text::plain(&view.a(id))
                } else {
                    "someone".to_owned()
                }
            }
            entity if entity.kind() == Kind::Player => self.world.true_name(id).to_owned(),
            entity => format!("{} ({})", self.world.true_name(id), entity.key),
        }
    }

    /// What players carry is as private from a builder as from anyone.
    fn is_open_to_staff(&self, me: Id, id: Id) -> bool {
        let is_private = self.world.is_carried_by_player(id);
        self.world[id].is_present()
            && (!is_private || self.role(me) == Role::Admin || self.view(me).can_name(id))
    }

    pub(super) fn record_explanation(&mut self, event: &Event) {
        let me = event.source;
        let sums = reckonings(&self.world, &self.cache, event)
            .into_iter()
            .take(MOST_LINES);
        let explanation = lines(sums.map(|(id, sense, sum)| {
            format!(
                "{}, by {sense}: {}",
                self.name_for_staff(me, id),
                arithmetic(&sense, sum)
            )
        }));
        if let Some(inbox) = self.post.inbox_mut(me) {
            inbox.explanation = explanation;
        }
    }
}

fn arithmetic(sense: &Sense, sum: Option<Reckoning>) -> String {
    let Some(sum) = sum else {
        return "it does not reach them (darkness, a wall or a lid).".to_owned();
    };
    let band = format!("{:?}", sum.band).to_lowercase();
    let terms = [
        (sum.distance, band.as_str()),
        (sum.boundaries, "exits and shelters"),
        (sum.attention, "attention"),
        (sum.acuity, "keenness"),
        (sum.context, "light and air"),
        (
            -sum.masking,
            if *sense == Sense::Sound {
                "noise"
            } else {
                "masking"
            },
        ),
    ];
    let mut text = sum.strength.to_string();
    for (decibels, cause) in terms.into_iter().filter(|(decibels, _)| *decibels != 0) {
        _ = write!(
            text,
            " {} {} {cause}",
            if decibels < 0 { '-' } else { '+' },
            decibels.abs()
        );
    }
    let verdict = match sum.margin() {
        ..0 => "missed".to_owned(),
        _ if *sense == Sense::Sound && !sum.is_clear() => {
            format!("heard, with {}% of any words", sum.share_of(100))
        }
        _ => "perceived".to_owned(),
    };
    format!("{text} = {}, {verdict}.", sum.margin())
}

fn explain(stage: &mut Stage, &Command { me, .. }: &Command) -> Outcome {
    let explanation = stage
        .post
        .inbox(me)
        .map(|inbox| inbox.explanation.clone())
        .filter(|text| !text.is_empty());
    stage.tell(
        me,
        explanation.ok_or(
            "Nobody was within range of your last act. Do something in company, then 'explain'.",
        )?,
    );
    Ok(())
}

/// Something by its name or its id, or with neither, the room.
fn subject(stage: &mut Stage, me: Id, typed: &str) -> Result<Id, Refusal> {
    let room = stage.world[me].node();
    if typed.is_empty() {
        return Ok(room);
    }
    let by_id = Occasion::new(room, Some(me)).resolve(&stage.world, typed);
    let by_id = by_id.filter(|&id| {
        stage.role(me) == Role::Admin
            || !(stage.world.is_player(id) || stage.world.carrier(id).is_some())
    });
    stage
        .find(me, &Words::new(typed).list(), ANY)
        .or_else(|miss| by_id.ok_or(miss))
}

fn tree(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let mut waiting = vec![(subject(stage, me, rest)?, 0)];
    let mut rows = Vec::new();
    while let Some((id, depth)) = waiting.pop().filter(|_| rows.len() < MOST_LINES) {
        let prep = stage.world[id]
            .prox()
            .filter(|_| depth > 0)
            .map_or_else(String::new, |prox| format!("{}: ", prox.prep.text()));
        rows.push(format!(
            "{}{prep}{}",
            "  ".repeat(depth.min(20)),
            stage.name_for_staff(me, id)
        ));
        let children = stage.world[id]
            .children()
            .iter()
            .filter(|&&child| stage.is_open_to_staff(me, child))
            .take(MOST_LINES);
        waiting.extend(
            children
                .map(|&child| (child, depth + 1))
                .collect::<Vec<_>>()
                .into_iter()
                .rev(),
        );
    }
    rows.extend(
        (rows.len() == MOST_LINES)
            .then(|| "That is the most that is shown. Name a thing to see its part.".to_owned()),
    );
    stage.tell(me, lines(rows));
    Ok(())
}

fn inspect(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let id = subject(stage, me, rest)?;
    let (world, entity) = (&stage.world, &stage.world[id]);
    let def = &entity.def;
    let listed = |label: &str, items: Vec<String>| {
        if items.is_empty() {
            String::new()
        } else {
            format!("{label}: {}.", items.join(", "))
        }
    };
    let names = entity
        .state()
        .values
        .keys()
        .chain(def.extra.state.keys())
        .collect::<std::collections::BTreeSet<_>>();
    let is_placed = world[entity.node()].kind() == Kind::Room;
    let observer = if entity.kind() == Kind::Room {
        world.room(id).middle
    } else {
        id
    };
    let states = is_placed
        .then(|| stage.cache.climate_at(world, observer))
        .into_iter()
        .flat_map(|climate| climate.states(world).collect::<Vec<_>>());
    let text = lines([
        format!(
            "{}, {}.",
            stage.name_for_staff(me, id),
            crate::english::with_article(&format!("{:?}", def.kind).to_lowercase())
        ),
        entity.prox().map_or_else(String::new, |prox| {
            format!(
                "Prox: {} {}.",
                prox.prep.text(),
                stage.name_for_staff(me, prox.parent)
            )
        }),
        match &def.node {
            Some(node) => format!(
                "Volume {} cubic metres, {} lumens, din {}, farthest {:?}.",
                node.volume, def.lumens, node.din, node.farthest
            ),
            None => format!(
                "Bulk {} l, mass {} kg with its load, length {} cm, distinctiveness {:.1}.",
                def.bulk,
                world.mass(id),
                def.length,
                def.distinctiveness()
            ),
        },
        format!(
            "Ambient {} sons, sound in {}, sound out {}.",
            def.ambient, def.sound_in, def.sound_out
        ),
        if is_placed {
            format!("Noise there: {} dB.", stage.view(observer).noise())
        } else {
            String::new()
        },
        listed(
            "Context",
            states
                .map(|(effect, state)| format!("{} {}", effect.id, state.id))
                .collect(),
        ),
        listed(
            "State",
            names
                .into_iter()
                .filter_map(|name| Some(format!("{name} = {}", entity.value(name)?)))
                .collect(),
        ),
        listed(
            "In progress",
            entity.running().map(|timed| timed.id.clone()).collect(),
        ),
        listed(
            "Reacts to",
            def.extra
                .reactions
                .iter()
                .map(|reaction| format!("{:?}", reaction.on))
                .collect(),
        ),
        listed(
            "Timers",
            world
                .timers_of(id)
                .iter()
                .filter(|(timer, _)| timer.is_saved())
                .map(|(timer, due)| {
                    format!("{timer:?} in {}", duration(due.saturating_sub(world.now)))
                })
                .collect(),
        ),
    ]);
    stage.tell(me, text);
    Ok(())
}

fn goto(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let rest = rest.to_lowercase();
    let mut words = rest.split([' ', ',']).filter(|word| !word.is_empty());
    let id = words
        .next()
        .ok_or("Go to which room? Try 'goto AREA/ROOM'.")?;
    let numbers: Vec<i32> = words.filter_map(|word| word.parse().ok()).collect();
    let world = &stage.world;
    let area = world
        .enclosing(me, Kind::Area)
        .map(|area| format!("{}/{id}", world[area].key));
    let anywhere = || {
        world
            .definition
            .blocks
            .keys()
            .find(|key| key.rsplit('/').next() == Some(id) && key.contains('/'))
            .and_then(|key| world.find(key))
    };
    let node = area
        .and_then(|key| world.find(&key))
        .or_else(|| world.find(id))
        .filter(|&node| matches!(world[node].kind(), Kind::Room | Kind::Field))
        .or_else(anywhere);
    let node = node.ok_or_else(|| {
        format!(
            "There is no room \"{}\". Use its id, as in 'goto AREA/ROOM'.",
            excerpt(id)
        )
    })?;
    let room = match (world[node].kind(), &numbers[..]) {
        (Kind::Field, &[east, north]) => {
            let key = cell_key(
                &world[node].key,
                [east, north, world.field(node).ground(east, north).height],
            );
            stage
                .world
                .find_or_open(&key)
                .ok_or("That cell is outside the field.")?
        }
        (Kind::Field, _) => {
            return Err(format!("That is a field. Give a cell: 'goto {id} 0 0'.").into());
        }
        _ => node,
    };
    stage.audit(me, format!("goto {}", stage.world[room].key));
    stage.depart(me, "[vanish]", None);
    stage.transport(me, Prox::near(room));
    stage.arrive(me, "[appear]", None, true);
    Ok(())
}

fn spawn(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let (prototype, place) = (rest.to_lowercase(), stage.world.footing(me).1);
    if !stage.world.library().prototypes.contains_key(&prototype) {
        let ids: Vec<&str> = stage
            .world
            .library()
            .prototypes
            .keys()
            .map(String::as_str)
            .filter(|id| id.contains(&prototype))
            .take(MOST_LINES)
            .collect();
        return Err(if ids.is_empty() {
            "There is no such prototype. 'spawn' alone lists them.".to_owned()
        } else {
            format!("Prototypes: {}.", and_list(&ids))
        }
        .into());
    }
    let made = stage
        .world
        .make(
            Origin::Prototype(prototype.clone()),
            Prox::near(place.parent),
        )
        .ok_or("That cannot be made.")?;
    stage.audit(
        me,
        format!(
            "spawn {prototype} in {}",
            stage.world[stage.world[me].node()].key
        ),
    );
    stage.mention(me, made);
    stage.emit(
        &Event::act(
            me,
            Notice::Normal,
            "{actor} [produce] {a made} from nowhere.",
        )
        .with("made", made),
    );
    Ok(())
}

fn destroy(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let id = stage.find(me, &Words::new(rest).list(), &|world, id| {
        world.can_destroy(id)
    })?;
    if !stage.world.can_destroy(id) {
        return stage.refuse(
            me,
            id,
            "{it} cannot be destroyed from here. Only things and creatures can.",
        );
    } else if stage
        .world
        .keeper(id)
        .is_some_and(|keeper| keeper != me && stage.world.is_player(keeper))
    {
        return stage.refuse(
            me,
            id,
            "{it} [be] in a player's keeping. Ask for {it.them} first.",
        );
    }
    stage.audit(me, format!("destroy {}", stage.world[id].key));
    stage.emit(&Event::act(me, Notice::Normal, "{actor} [make] {thing} vanish.").with("thing", id));
    stage.destroy(id);
    Ok(())
}

fn reset(stage: &mut Stage, &Command { me, .. }: &Command) -> Outcome {
    let room = stage.world[me].node();
    stage.audit(me, format!("reset {}", stage.world[room].key));
    let count = stage.world.reset(room);
    stage.unsettle(room);
    stage.wake_around(room);
    stage.emit(&Event::act(me, Notice::Dramatic, "{actor} [set] the place to rights.").except(me));
    let text = match count {
        0 => "The room is already as the files have it.".to_owned(),
        _ => format!(
            "The room is as the files have it again: {} put back.",
            counted(count, "thing")
        ),
    };
    stage.tell(me, text);
    Ok(())
}
