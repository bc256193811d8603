//! Taking a room, and what a tenant can do with it.

use crate::commands::community::check_not_a_guest;
use crate::commands::consent::{labels_named, nominee};
use crate::commands::verb::{Command, Handler, Verb};
use crate::commands::yourself::checked_description;
use crate::context::Context;
use crate::english::{and_list, capitalise, parse_cardinal};
use crate::grammar::{Words, first_word};
use crate::narration::{lines, terms_of};
use crate::resolve::{self, ANY, Outcome, Refusal, noun_fit};
use crate::rules::trade::{self, TenancyEnd, end_tenancy, take_room, time_left};
use crate::world::{Id, KnownAs};

pub(in crate::commands) const RENTING: &[Verb] = &[
    Verb {
        names: &["rent"],
        usage: "rent\nrent ROOM\nrent renew [TIMES]\nrent describe TEXT|nothing\nrent invite|uninvite NAME\nrent eject NAME\nrent end",
        help: "Alone, it shows your own room, and those to be had off this one. The door of yours lets in only you and those \
               whom you invite, and each of them only while they look as they did then: a friend in a mask must be invited \
               as the mask. Guests can take what you leave there, and none of it is tidied away. 'rent eject' tells someone \
               who is inside to go. It moves nobody, but they can touch nothing more and cannot come back. You are warned \
               before your time is up, and then your things are packed for you to 'reclaim'. Nothing is refunded.",
        handler: Handler::Run(rent),
    },
    Verb {
        names: &["reclaim"],
        usage: "reclaim",
        help: "Has all that you left in a room that is no longer yours set down at your feet, wherever you are.",
        handler: Handler::Run(|context, command| trade::reclaim(context, command.actor)),
    },
];

const MOST_GUESTS: usize = 50;

fn rent(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (first, rest) = first_word(command.rest);
    let words = Words::new(rest);
    let words = words.list();
    match &*first.to_lowercase() {
        "" | "list" | "guests" => show(context, me),
        "renew" => {
            let times = match words[..] {
                [] => Some(1),
                [number] => parse_cardinal(number).filter(|&times| times > 0),
                _ => None,
            };
            let times =
                times.ok_or("Try 'rent renew', or 'rent renew 3' to pay three times over.")?;
            take_room(context, command.actor, own_room(context, me)?, times as u64)
        }
        "describe" | "desc" => describe(context, me, rest),
        "invite" | "uninvite" | "eject" | "evict" | "kick" if words.is_empty() => {
            Err(format!("Whom? Try 'rent {} NAME'.", first.to_lowercase()).into())
        }
        "invite" => invite(context, me, &words),
        "uninvite" => uninvite(context, me, &words),
        "eject" | "evict" | "kick" => eject(context, me, &words),
        "end" => {
            let room = own_room(context, me)?;
            if words != ["now"] {
                let name = context.world[room].def.name.definite();
                return Err(format!(
                    "Nothing is refunded. To give up {name}, type 'rent end now'."
                )
                .into());
            }
            end_tenancy(context, room, TenancyEnd::GivenUp);
            Ok(())
        }
        _ => {
            check_not_a_guest(context, command)?;
            let room = room_named(context, me, &command.words().list())?;
            take_room(context, command.actor, room, 1)
        }
    }
}

/// The leased rooms off this one, each with its door.
fn rooms_at_hand(context: &Context, me: Id) -> Vec<(Id, Id)> {
    let world = &context.world;
    let doors = world.ways_known_to(me, world[me].node());
    doors
        .filter_map(|door| Some((world.leased_room_beyond(door)?, door)))
        .collect()
}

fn room_named(context: &Context, me: Id, name: &[&str]) -> Result<Id, Refusal> {
    let world = &context.world;
    let mut rooms = rooms_at_hand(context, me);
    let doors: Vec<Id> = rooms.iter().map(|&(_, door)| door).collect();
    let door = resolve::one(&context.view(me), name, &doors, ANY).ok();
    rooms.retain(|&(room, its_door)| match name {
        ["room"] => world.tenancy(room).is_none(),
        _ => door == Some(its_door) || noun_fit(&world[room].def.name, name).is_some(),
    });
    match rooms[..] {
        [(room, _)] => Ok(room),
        [] => Err("No such room is to be had here. 'rent' shows any that are.".into()),
        _ => Err("That could be more than one room. 'rent' shows their names.".into()),
    }
}

/// The one that they are in or beside, or else their only one.
fn own_room(context: &Context, me: Id) -> Result<Id, Refusal> {
    let world = &context.world;
    let own = world.rooms_of(me);
    let mut beside = rooms_at_hand(context, me);
    beside.retain(|(room, _)| own.contains(room));
    match (world.let_room_around(me), &beside[..], &own[..]) {
        (Some(room), ..) if own.contains(&room) => Ok(room),
        (_, &[(room, _)], _) | (.., &[room]) => Ok(room),
        (.., []) => Err("You have no room. 'rent' shows any that are to be had here.".into()),
        _ => Err("You have more than one room. Go into the one that you mean.".into()),
    }
}

fn show(context: &mut Context, me: Id) -> Outcome {
    let world = &context.world;
    let mut text = Vec::new();
    for room in world.rooms_of(me) {
        let name = capitalise(world[room].def.name.definite());
        let guests: Vec<String> = world
            .guests_of(room)
            .into_iter()
            .map(|guest| guest.label)
            .collect();
        let guests = match &guests[..] {
            [] => "You have invited nobody.".to_owned(),
            _ => format!("You have invited {}.", and_list(&guests)),
        };
        text.push(format!(
            "{name} is yours {}. {guests}",
            time_left(world, room)
        ));
    }
    if !text.is_empty() {
        text.push("After 'rent' you can type invite, uninvite, eject, describe, renew or end. See 'help rent'.".to_owned());
    }
    for (room, _) in rooms_at_hand(context, me) {
        let name = &world[room].def.name;
        let the_room = capitalise(name.definite());
        match (world.tenancy(room), world[room].def.extra.lease) {
            (None, Some(lease)) => text.push(format!(
                "{the_room} is to be had at {}: 'rent {}'.",
                terms_of(world, lease),
                name.text()
            )),
            _ if world.is_tenant(me, room) => {}
            _ => text.push(format!("{the_room} is taken.")),
        }
    }
    if text.is_empty() {
        return Err("You have no room, and there is none to let here. You need none to 'quit': you keep your place and your things.".into());
    }
    context.tell(me, lines(text));
    Ok(())
}

fn describe(context: &mut Context, me: Id, typed: &str) -> Outcome {
    let room = own_room(context, me)?;
    if typed.is_empty() {
        return Err("Describe it how? Try 'rent describe Charts cover every wall.'".into());
    }
    let text = checked_description(context, me, typed)?;
    let now = context.world.now;
    if let Some(tenancy) = context.world.tenancy_mut(room) {
        text.clone_into(&mut tenancy.description);
        tenancy.described_at = now;
    }
    let done = if text.is_empty() {
        "Your room has only its plain description again."
    } else {
        "Your room's description is set. 'look' there shows it."
    };
    context.tell(me, done);
    Ok(())
}

fn invite(context: &mut Context, me: Id, name: &[&str]) -> Outcome {
    let room = own_room(context, me)?;
    let guest = nominee(context, me, name)?.listed;
    if guest.known_as == KnownAs::Unseen {
        return Err("You would have to see them, or give their name.".into());
    }
    let mut guests = context.world.guests_of(room);
    guests.retain(|other| *other != guest);
    if guests.len() >= MOST_GUESTS {
        return Err(format!(
            "You can have up to {MOST_GUESTS} guests. 'rent uninvite NAME' makes room."
        )
        .into());
    }
    context.tell(me, format!("Your door will now let in {}.", guest.label));
    if let Some(tenancy) = context.world.tenancy_mut(room) {
        tenancy.barred.retain(|key| *key != guest.who);
        guests.push(guest);
        tenancy.guests = guests;
    }
    Ok(())
}

/// Nobody is told, since whoever answered might be under a mask.
fn uninvite(context: &mut Context, me: Id, name: &[&str]) -> Outcome {
    let room = own_room(context, me)?;
    let mut guests = context.world.guests_of(room);
    let labels = labels_named(guests.iter(), name);
    if labels.is_empty() {
        return Err("You have invited nobody like that. 'rent' shows your guests.".into());
    }
    guests.retain(|guest| !labels.contains(&guest.label));
    if let Some(tenancy) = context.world.tenancy_mut(room) {
        tenancy.guests = guests;
    }
    context.tell(
        me,
        format!("Your door will no longer let in {}.", and_list(&labels)),
    );
    Ok(())
}

/// Only the entry for how they now look leaves the list, which so tells nothing of who they are.
fn eject(context: &mut Context, me: Id, name: &[&str]) -> Outcome {
    let room = own_room(context, me)?;
    let not_inside =
        "That is for someone who is in your room with you. Otherwise, 'rent uninvite NAME'.";
    if context.world[me].node() != room {
        return Err(not_inside.into());
    }
    let nominee = nominee(context, me, name)?;
    let unwanted = nominee.here.ok_or(not_inside)?;
    let was_welcome = context.world.is_welcome(unwanted, room);
    let mut guests = context.world.guests_of(room);
    guests.retain(|guest| *guest != nominee.listed);
    if let Some(tenancy) = context.world.tenancy_mut(room) {
        tenancy.barred.push(nominee.listed.who);
        // Only a guest needs barring, which bounds the list.
        tenancy
            .barred
            .retain(|key| guests.iter().any(|guest| guest.who == *key));
        tenancy.barred.sort_unstable();
        tenancy.barred.dedup();
        tenancy.guests = guests;
    }
    context.tell_about(me, unwanted, "You withdraw {it's} welcome. {it.they} can touch nothing here now, and cannot come back in.");
    if was_welcome {
        context.inform(
            &[unwanted],
            "You are no longer welcome in this room, and are asked to leave.",
        );
    }
    Ok(())
}
