//! Going to a player, asking one to come, and the way back. All of it goes by name, as a page does, and so tells
//! nothing of where anyone is until they agree.

use super::leave::{audit, check_is_staff, remit_to_tell};
use crate::commands::community::player_who_is_on;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::{Context, Remit};
use crate::english::{cardinal, duration, or_list};
use crate::reactions::wake_around;
use crate::resolve::{Outcome, Refusal};
use crate::rules::ways_out::is_locked_away;
use crate::rules::{passage, tasks};
use crate::sessions::{Invitation, Meeting, STORY_AUDIT};
use crate::text::Style;
use crate::world::definition::{Answer, Kind};
use crate::world::{Actor, Id, KnownAs, Millis, Player, WayBack};

pub(in crate::commands) const MEETING: &[Verb] = &[
    Verb {
        names: &["visit"],
        usage: "visit NAME",
        help: "For storytellers. Takes you to the middle of the room that a player is in, where you are seen to arrive. \
               They are asked first if they are masked, a stranger to you, or behind a lock. 'story back' returns you.",
        handler: Handler::Run(visit),
    },
    Verb {
        names: &["invite"],
        usage: "invite NAME",
        help: "For storytellers. Summons a player to this room, if they accept. 'story back' returns them to where they were.",
        handler: Handler::Run(invite),
    },
];

/// The most players whom one storyteller can be waiting for.
const MOST_INVITED: usize = 30;
const WAY_BACK_MS: Millis = 24 * 3_600_000;

fn guest(context: &Context, command: &Command) -> Result<(Remit, Player), Refusal> {
    let me = command.me();
    let remit = remit_to_tell(context, command)?;
    // Anyone can run a scene, and so anyone could pass a lock.
    check_is_staff(&remit, "Fetching or visiting someone")?;
    if command.rest.is_empty() {
        return Err(format!("Whom? Try '{} NAME'.", command.verb).into());
    }
    let player = player_who_is_on(context, me, command.rest)?;
    if player.id() == me {
        return Err("That needs someone other than yourself.".into());
    } else if context.world.person(me).guise().is_some() {
        return Err(
            "That goes under your own name, and would give away who you are. Show your face first."
                .into(),
        );
    }
    Ok((remit, player))
}

fn invite(context: &mut Context, command: &Command) -> Outcome {
    let (remit, player) = guest(context, command)?;
    let room = context.world[context.world[command.me()].node()]
        .key
        .clone();
    ask(context, &remit, command, player, Meeting::Summons(room))
}

fn visit(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (remit, player) = guest(context, command)?;
    let world = &context.world;
    let host = player.id();
    let room = world[host].node();
    // Arriving would unmask a figure, put a name to a stranger, or break in. Among these, a block does not stand out.
    let must_ask = world.blocked(me, host)
        || world.avoids(host, me)
        || world.person(host).guise().is_some()
        || !world.knows_true_name(me, host)
        || (room == world[me].node() && !context.view(me).sees(host))
        || world.host(room).is_some()
        || is_locked_away(context, me, room);
    if must_ask {
        return ask(context, &remit, command, player, Meeting::Visit);
    }
    if room == world[me].node() {
        return Err(format!("{} is in this room.", world.name_of(player)).into());
    }
    let notice = format!(
        "{} has come to you as a storyteller.",
        world.name_of(command.actor)
    );
    audit(context, &remit, command);
    travel(context, command.actor, room)?;
    context.inform(&[host], &Style::Aside.paint(&notice));
    Ok(())
}

/// One that does not reach its player reads, to the teller, as one that gets no answer.
fn ask(
    context: &mut Context,
    remit: &Remit,
    command: &Command,
    player: Player,
    meeting: Meeting,
) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let name = world.name_of(player).to_owned();
    let from = world.name_of(command.actor).to_owned();
    let expires = world.now + world.timers.consent_ms;
    let Some(session) = context.sessions.get_mut(me) else {
        return Ok(());
    };
    let invited = &mut session.story.invited;
    invited.retain(|(_, until)| *until > world.now);
    if let Some((_, until)) = invited
        .iter()
        .find(|(key, _)| *key == world[player.id()].key)
    {
        return Err(format!(
            "You can ask {name} again in {}.",
            duration(until - world.now)
        )
        .into());
    } else if invited.len() >= MOST_INVITED {
        return Err(format!(
            "You can wait for up to {} players at once.",
            cardinal(MOST_INVITED)
        )
        .into());
    }
    invited.push((world[player.id()].key.clone(), expires));

    let (wish, mut question) = match meeting {
        Meeting::Summons(_) => {
            let room = world[world[me].node()].def.name.definite();
            let question = format!(
                "{from} invites you to {room}, for a story. 'story back' would return you here."
            );
            (format!("You invite {name} here"), question)
        }
        Meeting::Visit => (
            format!("You ask whether you may come to {name}"),
            format!("{from} asks to come to where you are, for a story."),
        ),
    };
    if world.person(player.id()).guise().is_some() {
        question += &format!(" If you agree, {from} may guess who is behind your looks.");
    }
    let wait = duration(world.timers.consent_ms);
    if remit.reaches(world, player.id())
        && !world.avoids(player.id(), me)
        && let Some(theirs) = context.sessions.get_mut(player.id())
    {
        let invitations = &mut theirs.story.invitations;
        invitations.retain(|earlier| earlier.expires > world.now && earlier.from != from);
        invitations.push(Invitation {
            from,
            meeting,
            expires,
        });
        let prompt = Style::Alert.paint("Type 'story accept' or 'story deny'.");
        context.relay(
            &[player.id()],
            &format!("{question}\n{prompt}"),
            me,
            KnownAs::Name,
        );
    }
    audit(context, remit, command);
    context.tell(
        me,
        format!("{wish}. If no answer comes in {wait}, it is no."),
    );
    Ok(())
}

fn waiting(context: &Context, me: Id) -> Vec<Invitation> {
    let session = context.sessions.get(me);
    let mut invitations = session.map_or(Vec::new(), |session| session.story.invitations.to_vec());
    invitations.retain(|invitation| invitation.expires > context.world.now);
    invitations
}

/// Takes a plain `accept` or `deny` for an answer. `None` if no invitation waits.
pub(in crate::commands) fn answer_lone_invitation(
    context: &mut Context,
    command: &Command,
    answer: Answer,
) -> Option<Outcome> {
    let is_plain = matches!(answer, Answer::Accept | Answer::Deny);
    if !is_plain || waiting(context, command.me()).is_empty() {
        return None;
    }
    Some(answer_invitation(context, command, command.rest, answer))
}

pub(super) fn answer_invitation(
    context: &mut Context,
    command: &Command,
    name: &str,
    answer: Answer,
) -> Outcome {
    let me = command.me();
    let mut invitations = waiting(context, me);
    invitations.retain(|invitation| name.is_empty() || invitation.from.eq_ignore_ascii_case(name));
    let invitation = match &invitations[..] {
        [] => return Err("No such invitation is waiting for your answer.".into()),
        [only] => only,
        several => {
            let names: Vec<&str> = several.iter().map(|one| one.from.as_str()).collect();
            return Err(format!("Whose invitation do you mean? Add {}.", or_list(&names)).into());
        }
    };
    if let Some(session) = context.sessions.get_mut(me) {
        session
            .story
            .invitations
            .retain(|other| other.from != invitation.from);
    }
    let world = &context.world;
    let teller = world.player(&invitation.from);
    let remit = teller.and_then(|teller| Remit::of(&context.world, &context.sessions, teller));
    let remit = remit.filter(|remit| remit.reaches(world, me));
    let remit = remit.ok_or("That invitation no longer stands.")?;
    if answer.agrees() {
        return meet(context, &remit, command.actor, &invitation.meeting);
    }
    // A plain 'deny' may be meant for whoever has just walked up, who would then learn the name of the one that they stand by.
    if command.verb == "story" {
        let refusal = format!("{} declines your invitation.", world.name_of(command.actor));
        context.inform(&[remit.teller.id()], &refusal);
    }
    context.tell(me, format!("You decline {}'s invitation.", invitation.from));
    Ok(())
}

fn meet(context: &mut Context, remit: &Remit, guest: Actor, meeting: &Meeting) -> Outcome {
    let world = &context.world;
    let teller = remit.teller.id();
    let (traveller, room) = match meeting {
        Meeting::Summons(room) if *room == world[world[teller].node()].key => {
            (guest, world[teller].node())
        }
        Meeting::Visit if context.sessions.is_connected(teller) => {
            (remit.teller, world[guest.id()].node())
        }
        _ => {
            return Err(
                "The storyteller has moved on, and the invitation no longer stands.".into(),
            );
        }
    };
    if world[traveller.id()].node() == room {
        return Err("The two of you are in the same room already.".into());
    }
    let key = world[guest.id()].key.clone();
    let news = match meeting {
        Meeting::Visit => format!("{} agrees to your coming.", world.name_of(guest)),
        _ => format!("{} accepts your invitation.", world.name_of(guest)),
    };
    let action = format!(
        "{STORY_AUDIT}{}: met {}",
        world[room].key,
        world.name_of(remit.teller)
    );
    context.inform(&[teller], &news);
    travel(context, traveller, room)?;
    context.audit(guest, action);
    if let Some(session) = context.sessions.get_mut(teller) {
        session.story.invited.retain(|(invited, _)| *invited != key);
    }
    Ok(())
}

/// The way back leads to where they were before the first of several such journeys.
fn travel(context: &mut Context, traveller: Actor, room: Id) -> Outcome {
    let me = traveller.id();
    let world = &context.world;
    let earlier = world.body(me).way_back.clone();
    let from = world[world[me].node()].key.clone();
    appear(context, traveller, room)?;
    let until = context.world.now + WAY_BACK_MS;
    let way = match earlier {
        Some(way) if way.until > context.world.now => WayBack { until, ..*way },
        _ => WayBack {
            was_locked_in: context
                .world
                .find(&from)
                .is_some_and(|left| is_locked_away(context, me, left)),
            room: from,
            until,
        },
    };
    context.world.body_mut(me).way_back = Some(Box::new(way));
    Ok(())
}

fn appear(context: &mut Context, traveller: Actor, room: Id) -> Outcome {
    tasks::end(context, traveller.id());
    wake_around(context, room);
    passage::appear_in(context, traveller, room, "[slip] away", "[come] into view")?;
    context.world.body_mut(traveller.id()).came_by = None;
    Ok(())
}

pub(super) fn go_back(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &mut context.world;
    let way = world.body(me).way_back.clone();
    let way = way.filter(|way| way.until > world.now);
    let way = way.ok_or("No story has taken you anywhere today. 'home' takes you to the start.")?;
    let room = world.find_or_open(&way.room);
    let room = room.filter(|&room| world[room].kind() == Kind::Room);
    let room =
        room.ok_or("The place that you came from is gone. 'home' takes you to the start.")?;
    if room == world[me].node() {
        context.tell(me, "You are back where you were already.");
    } else if !way.was_locked_in && is_locked_away(context, me, room) {
        return Err("The way to where you were has been barred since you left. 'home' takes you to the start.".into());
    } else {
        appear(context, command.actor, room)?;
        let action = format!("{STORY_AUDIT}{}: back", way.room);
        context.audit(command.actor, action);
    }
    context.world.body_mut(me).way_back = None;
    Ok(())
}
