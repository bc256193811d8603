//! Builders' commands that change the world. They respect consent as any player's do.

use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::editing::prototype_called;
use crate::english::{and_list, counted};
use crate::reactions::wake_around;
use crate::resolve::{self, Outcome, Refusal, excerpt};
use crate::rules::{passage, things};
use crate::sessions::ServerRequest;
use crate::world::definition::{Kind, Notice, cell_key};
use crate::world::event::Event;
use crate::world::{Consent, Id, Origin, Prox, World};

pub(in crate::commands) const BUILDING: &[Verb] = &[
    Verb {
        names: &["goto"],
        usage: "goto ROOM\ngoto FIELD EAST NORTH",
        help: "Takes you to a room by its id, such as 'cellar' or 'inn/cellar', or to a cell of a field.",
        handler: Handler::Run(goto),
    },
    Verb {
        names: &["spawn"],
        usage: "spawn [PROTOTYPE]",
        help: "Makes a thing or a creature beside you. Alone, it lists the prototypes.",
        handler: Handler::Run(spawn),
    },
    Verb {
        names: &["destroy"],
        usage: "destroy THING",
        help: "Destroys a thing or a creature. 'reset' brings back one that was authored.",
        handler: Handler::Run(destroy),
    },
    Verb {
        names: &["reset"],
        usage: "reset",
        help: "Puts this room's things back as the files have them, apart from those that players have.",
        handler: Handler::Run(reset),
    },
    Verb {
        names: &["reload"],
        usage: "reload",
        help: "Reads the world files again, keeping live state. If they have faults, you see them and nothing changes.",
        handler: Handler::Run(reload),
    },
];

const MOST_LISTED: usize = 300;

fn goto(context: &mut Context, command: &Command) -> Outcome {
    let typed = command.rest.to_lowercase();
    let mut words = typed.split([' ', ',']).filter(|word| !word.is_empty());
    let id = words
        .next()
        .ok_or("Go to which room? Try 'goto AREA/ROOM'.")?;
    let numbers: Vec<i32> = words.filter_map(|word| word.parse().ok()).collect();
    let world = &mut context.world;
    let node = node_with_id(world, command.me(), id)?;
    let room = match (world[node].kind(), &numbers[..]) {
        (Kind::Field, &[east, north]) => {
            let key = cell_key(
                &world[node].key,
                [east, north, world.field(node).ground(east, north).height],
            );
            world
                .find_or_open(&key)
                .ok_or("That cell is outside the field.")?
        }
        (Kind::Field, _) => {
            return Err(format!("That is a field. Give a cell: 'goto {id} 0 0'.").into());
        }
        _ => node,
    };
    context.audit(command.actor, format!("goto {}", context.world[room].key));
    wake_around(context, room);
    passage::appear_in(context, command.actor, room, "[vanish]", "[appear]")
}

/// A room or a field: in this area, or by its whole id, or in any area.
pub(in crate::commands) fn node_with_id(world: &World, me: Id, id: &str) -> Result<Id, Refusal> {
    let is_a_place = |node: &Id| matches!(world[*node].kind(), Kind::Room | Kind::Field);
    let in_area = world
        .enclosing(me, Kind::Area)
        .and_then(|area| world.find(&format!("{}/{id}", world[area].key)));
    if let Some(node) = in_area.or_else(|| world.find(id)).filter(is_a_place) {
        return Ok(node);
    }
    let ending = format!("/{id}");
    let anywhere = world
        .definition
        .blocks
        .keys()
        .find(|key| key.ends_with(&ending))
        .and_then(|key| world.find(key));
    anywhere.ok_or_else(|| {
        format!(
            "There is no room \"{}\". Use its id, as in 'goto AREA/ROOM'.",
            excerpt(id)
        )
        .into()
    })
}

fn spawn(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let typed = command.rest.to_lowercase();
    let prototype = prototype_called(world.library(), &typed).unwrap_or(typed);
    let prototypes = &world.library().prototypes;
    if !prototypes.contains_key(&prototype) {
        let like: Vec<&String> = prototypes
            .keys()
            .filter(|id| id.contains(&prototype))
            .take(MOST_LISTED)
            .collect();
        if like.is_empty() {
            return Err("There is no such prototype. 'spawn' alone lists them.".into());
        }
        return Err(format!("Prototypes: {}.", and_list(&like)).into());
    } else if !world.has_room_to_make() {
        return Err(
            "The world holds as many made things as it can. An admin can 'clear' some away.".into(),
        );
    }
    context.check_may_alter(me, context.world[me].node())?;
    let world = &mut context.world;
    let (_, footing) = world.footing(me);
    let made = world
        .make(
            Origin::Prototype(prototype.clone()),
            Prox::near(footing.parent),
        )
        .ok_or("That cannot be made.")?;
    world.note_mention(me, made);
    context.audit(
        command.actor,
        format!(
            "spawn {prototype} in {}",
            context.world[context.world[me].node()].key
        ),
    );
    context.emit(
        &Event::act(
            me,
            Notice::Normal,
            "{actor} [produce] {a made} from nowhere.",
        )
        .with("made", made),
    );
    Ok(())
}

fn destroy(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let id = resolve::anything(&context.view(me), &command.words().list(), &|world, id| {
        world.can_destroy(id)
    })?;
    if !world.can_destroy(id) {
        return context.refuse(
            me,
            id,
            "{it} cannot be destroyed from here. Only things and creatures can.",
        );
    } else if world
        .keeper(id)
        .is_some_and(|keeper| keeper != me && world.is_player(keeper))
    {
        return context.refuse(
            me,
            id,
            "{it} [be] in a player's keeping. Ask for {it.them} first.",
        );
    } else if world
        .objecting_riders(&world.load(id), Consent::of(command.actor))
        .next()
        .is_some()
    {
        return context.refuse(
            me,
            id,
            "A player is on {it}, or in {it.them}. Ask them to move first.",
        );
    }
    context.check_may_alter(me, id)?;
    context.audit(command.actor, format!("destroy {}", context.world[id].key));
    context
        .emit(&Event::act(me, Notice::Normal, "{actor} [make] {thing} vanish.").with("thing", id));
    things::destroy(context, id);
    Ok(())
}

fn reset(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let room = context.world[me].node();
    context.check_may_alter(me, room)?;
    context.audit(command.actor, format!("reset {}", context.world[room].key));
    let count = context.world.reset(room);
    context.note_climate_change(room);
    wake_around(context, room);
    context
        .emit(&Event::act(me, Notice::Dramatic, "{actor} [set] the place to rights.").except(me));
    if count == 0 {
        context.tell(me, "The room is already as the files have it.");
    } else {
        context.tell(
            me,
            format!(
                "The room is as the files have it again: {} put back.",
                counted(count, "thing")
            ),
        );
    }
    Ok(())
}

fn reload(context: &mut Context, command: &Command) -> Outcome {
    context.audit(command.actor, "reload".to_owned());
    context.server_requests.push(ServerRequest::Reload);
    context.tell(command.me(), "Reading the world files.");
    Ok(())
}
