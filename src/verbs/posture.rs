//! Taking a place in the room: stances, poses and `leave`.

use super::refusals::at_most;
use super::resolve::ANY;
use super::{Command, Outcome, Refusal, Stage, Verb, approach, moving};
use crate::english::capitalise;
use crate::grammar::{Prep, Words, prepositional_splits};
use crate::perception::band;
use crate::text::Style;
use crate::world::definition::{Band, Kind, Notice, Stance, Trigger};
use crate::world::event::Event;
use crate::world::{CheckedMove, Goal, Id, Interaction, Prox, Task, Way, World};

const fn stance_verb(names: &'static [&'static str], usage: &'static str) -> Verb {
    let help = "Changes your stance, where you are or at a new place: 'sit at table', 'kneel before altar', 'lean against wall', \
                'stand with ann'. Going to a thing takes no time. Going to a person takes the steps of 'approach'.";
    Verb {
        names,
        usage,
        help,
        run: change_stance,
    }
}

pub const VERBS: &[Verb] = &[
    stance_verb(&["stand"], "stand [PREPOSITION THING]"),
    stance_verb(&["sit"], "sit [PREPOSITION THING]"),
    stance_verb(&["kneel"], "kneel [PREPOSITION THING]"),
    stance_verb(&["lie", "lay"], "lie [PREPOSITION THING]"),
    stance_verb(&["lean"], "lean [PREPOSITION THING]"),
    Verb {
        names: &["pose"],
        usage: "pose [TEXT]",
        help: "Sets what you are seen to be doing until you move: 'pose reading a letter'. Alone, it clears your pose. \
               For a single action, use 'emote'.",
        run: pose,
    },
    Verb {
        names: &["leave"],
        usage: "leave [THING]",
        help: "Moves you one step away: from a person or a table to what it is near, then to the middle of the room, \
               then to its edge, and then out by an exit.",
        run: leave,
    },
    Verb {
        names: &["stop"],
        usage: "stop",
        help: "Ends your approach or your journey, your following, your attention to someone, or your pose.",
        run: stop,
    },
];

const LONGEST_POSE: usize = 120;

const STANCES: [Stance; 5] = [
    Stance::Standing,
    Stance::Sitting,
    Stance::Kneeling,
    Stance::Lying,
    Stance::Leaning,
];

fn change_stance(stage: &mut Stage, &Command { me, verb, rest, .. }: &Command) -> Outcome {
    let stance = STANCES
        .into_iter()
        .find(|stance| stance.verb() == verb)
        .unwrap_or_default();
    let words = Words::new(rest);
    let words = words.list();
    let (["up" | "down" | "back", words @ ..] | words) = &words[..];
    if words.is_empty() {
        return stay_and_change(stage, me, stance);
    }
    let (prep, place) = stage.find_place(me, words)?;
    let def = &stage.world[place].def;
    let prep = prep.unwrap_or(match stance {
        _ if def.kind.is_alive() => Prep::Beside,
        Stance::Leaning => Prep::Against,
        Stance::Sitting | Stance::Lying if def.seats > 0 => Prep::On,
        _ if def.surface => Prep::At,
        _ => Prep::Near,
    });
    let prep = if stance == Stance::Leaning && def.kind.is_alive() && prep.family() == Prep::On {
        Prep::Against
    } else {
        prep
    };
    if !stance.allows(prep) {
        return Err(format!(
            "You cannot {verb} {} anything. Try '{verb} near' or '{verb} before'.",
            prep.text()
        )
        .into());
    }
    match (def.kind.is_alive(), prep.family()) {
        _ if place == me => Err("You are where you are. Name something else.".into()),
        (true, Prep::With) => approach::pursue(stage, me, place, Goal::Join(Some(stance))),
        (true, _) => approach::pursue(
            stage,
            me,
            place,
            Goal::Do(Interaction::Approach {
                prep,
                stance: Some(stance),
            }),
        ),
        (false, Prep::In) if def.exit.is_some() && def.kind == Kind::Thing => {
            moving::set_off(stage, me, Way::Exit(place))
        }
        (false, _) => take_place(stage, me, Prox::new(prep, place), Some(stance)),
    }
}

fn stay_and_change(stage: &mut Stage, me: Id, stance: Stance) -> Outcome {
    let world = &stage.world;
    let (Some(prox), now) = (world[me].prox(), world.body(me).stance) else {
        return Ok(());
    };
    if now == stance {
        return Err(format!("You are already {}.", stance.participle()).into());
    }
    if world[prox.parent].is_alive()
        && prox.prep.is_intimate()
        && stance != Stance::Standing
        && prox.prep.family() != Prep::CloseTo
    {
        return approach::pursue(
            stage,
            me,
            prox.parent,
            Goal::Do(Interaction::Approach {
                prep: prox.prep,
                stance: Some(stance),
            }),
        );
    }
    let is_on_someone =
        world[prox.parent].is_alive() && matches!(prox.prep.family(), Prep::On | Prep::Under);
    let is_seated = world[prox.parent].def.seats > 0 && prox.prep.is_intimate();
    let leaves_seat = stance == Stance::Standing && (is_seated || is_on_someone);
    let template = match stance {
        Stance::Standing if leaves_seat => "{actor} [get] up from {place}.",
        Stance::Standing if now == Stance::Leaning => "{actor} [straighten] up.",
        Stance::Standing => "{actor} [stand] up.",
        Stance::Sitting if now == Stance::Lying => "{actor} [sit] up.",
        Stance::Sitting => "{actor} [sit] down.",
        Stance::Kneeling => "{actor} [kneel].",
        Stance::Lying => "{actor} [lie] down.",
        Stance::Leaning => "{actor} [lean] back.",
    };
    if leaves_seat || !stance.allows(prox.prep) {
        stage.leave_place(me, stance);
        stage.world.settle_at(me, Prox::near(prox.parent));
    }
    stage.world.body_mut(me).stance = stance;
    stage.emit(&Event::act(me, Notice::Normal, template).with("place", prox.parent));
    Ok(())
}

/// How taking a stance at a place is told, to someone who was in another.
pub(super) fn settling(stance: Stance, was: Stance) -> String {
    match stance {
        Stance::Sitting | Stance::Lying if stance != was => {
            format!("{{actor}} [{}] down {{prep}} {{place}}.", stance.verb())
        }
        _ => format!("{{actor}} [{}] {{prep}} {{place}}.", stance.verb()),
    }
}

/// Goes at once to a thing or a detail, in a stance if one was named.
pub(super) fn take_place(stage: &mut Stage, me: Id, prox: Prox, stance: Option<Stance>) -> Outcome {
    let world = &stage.world;
    let prox = match world[prox.parent].prox() {
        Some(theirs)
            if prox.prep.family() == Prep::With && !world[prox.parent].kind().is_detail() =>
        {
            world.inheritance(me, theirs)
        }
        _ if prox.prep.family() == Prep::With => Prox::near(prox.parent),
        _ => prox,
    };
    if world[prox.parent].is_alive() {
        return approach::pursue(stage, me, prox.parent, Goal::Join(stance));
    }
    let link = world
        .check_link(me, prox, &[me])
        .map_err(|unfit| stage.unfit(me, me, prox, unfit))?;
    let (prox, now) = (link.prox(), world.body(me).stance);
    let is_there =
        world[me].parent() == Some(prox.parent) && world[me].family() == Some(prox.prep.family());
    let template = match stance {
        _ if is_there && stance.is_none_or(|stance| stance == now) => {
            return Err(format!(
                "You are already {} {}.",
                now.participle(),
                stage.view(me).place_of(me)
            )
            .into());
        }
        Some(stance) if is_there && stance != Stance::Standing => {
            return stay_and_change(stage, me, stance);
        }
        Some(stance) => settling(stance, now),
        None if matches!(prox.prep, Prep::Near | Prep::At) => {
            "{actor} [go] over to {place}.".to_owned()
        }
        None if prox.prep.family() == Prep::In => "{actor} [move] into {place}.".to_owned(),
        None => "{actor} [take] a place {prep} {place}.".to_owned(),
    };
    stage.walk(me, link, stance.unwrap_or_default(), &template);
    Ok(())
}

fn pose(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let text = rest.trim_end_matches('.');
    if text.is_empty() {
        stage.world.body_mut(me).pose.clear();
        stage.tell(me, "You drop your pose.");
        return Ok(());
    }
    stage.check_voice(me)?;
    at_most(LONGEST_POSE, "A pose", text)?;
    if text.contains(['"', '“', '”', '.', '!', '?', '…']) {
        return Err("A pose is one phrase, such as 'reading a letter'. For sentences and speech, use 'emote'.".into());
    }
    // A pose cannot claim a closeness that nobody has agreed to: "with his arm around Carol".
    let words = Words::new(text);
    let words = [&["posing"], &words.list()[..]].concat();
    let view = stage.view(me);
    let claimed = prepositional_splits(&words).filter(|(_, prep, _)| prep.is_intimate());
    let mut people =
        claimed.filter_map(|(.., after)| view.person(&[after[0].trim_end_matches("'s")]).ok());
    if let Some(other) = people.find(|&other| other != me && !stage.world.are_close(me, other)) {
        return stage.refuse(
            me,
            other,
            "That pose needs you to be close to {it}. Approach {it.them} first.",
        );
    }
    stage.world.body_mut(me).pose = text.to_owned();
    let event = Event::act(me, Notice::Normal, "{actor} [be] now {pose}.")
        .fill("pose", Style::Authored.paint(text));
    stage.emit(&Event {
        personal: true,
        ..event
    });
    Ok(())
}

fn leave(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let room = stage.world[me].node();
    let parent = stage.world[me].parent().unwrap_or(room);
    let named = if rest.is_empty() {
        parent
    } else {
        stage.find(me, &Words::new(rest).list(), &|world, id| {
            world.is_under(me, id)
        })?
    };
    let world = &stage.world;
    // Leaving someone who has come to you is leaving the place where they found you.
    let left = if world[named].is_alive() && world[named].parent() == Some(me) {
        parent
    } else {
        named
    };
    if !world.is_under(me, left) {
        return stage.refuse(
            me,
            left,
            "You are not at {it}. 'where' tells you where you are.",
        );
    }
    let (prox, template) = match (world[left].kind(), world[left].parent()) {
        (_, Some(above)) if above == room && world.host(room).is_some() => {
            return leave_room(stage, me);
        }
        (Kind::Middle, _) => (
            Prox::new(Prep::AtTheEdgeOf, room),
            "{actor} [withdraw] to {place}.",
        ),
        (Kind::Edge, _) | (_, None) => return leave_room(stage, me),
        (_, Some(above)) => (
            Prox::near(above),
            "{actor} [move] away from {left}, towards {place}.",
        ),
    };
    let prox = world
        .check_link(me, prox, &[me])
        .map_or_else(|_| world.inheritance(me, prox), |link| link.prox());
    let link = world
        .check_link(me, prox, &[me])
        .map_err(|unfit| stage.unfit(me, me, prox, unfit))?;
    let event = Event::act(me, Notice::Significant, template)
        .with("left", left)
        .with("place", prox.parent);
    stage.emit_around(&event, |stage| stage.move_to(me, link, Stance::Standing));
    Ok(())
}

/// The `out` exit, or else an open one other than the one that they came by, or else that one.
fn leave_room(stage: &mut Stage, me: Id) -> Outcome {
    let (world, room) = (&stage.world, stage.world[me].node());
    let passable = |id: &Id| {
        world[*id].kind() == Kind::Detail
            && world[*id]
                .def
                .exit
                .as_ref()
                .is_some_and(|exit| exit.passable)
    };
    let exits: Vec<Id> = world
        .room(room)
        .exits
        .iter()
        .copied()
        .filter(passable)
        .collect();
    let came_by = |id: &Id| world.body(me).came_by.as_ref() == Some(&world[*id].key);
    let open: Vec<Id> = exits
        .iter()
        .copied()
        .filter(|&id| !world[id].is_closed())
        .collect();
    let others: Vec<Id> = open.iter().copied().filter(|id| !came_by(id)).collect();
    let out = moving::exit_toward(world, room, "out").filter(|id| open.contains(id));
    let other = others.get(world.roll() as usize % others.len().max(1));
    match out.or(other.or(open.first()).or(exits.first()).copied()) {
        Some(exit) => moving::set_off(stage, me, Way::Exit(exit)),
        None if world.cell_of(room).is_some() => {
            Err("There is open country all around. Choose a direction.".into())
        }
        None => Err("There is no way out of here.".into()),
    }
}

fn stop(stage: &mut Stage, command: &Command) -> Outcome {
    let me = command.me;
    let only_attention = ["listen", "watch"]
        .iter()
        .any(|verb| command.rest.to_lowercase().starts_with(verb));
    match (!only_attention).then(|| stage.end_task(me)).flatten() {
        Some(Task::Approach(_)) => stage.tell(me, "You break off your approach."),
        Some(_) => stage.tell(me, "You stop where you are."),
        None if !only_attention && stage.stop_following(me, None) => {}
        None if stop_attending(stage, me) => {}
        None if only_attention || stage.world.body(me).pose.is_empty() => {
            return Err("You are doing nothing that needs stopping.".into());
        }
        None => {
            return pose(
                stage,
                &Command {
                    rest: "",
                    ..*command
                },
            );
        }
    }
    Ok(())
}

/// Returns whether they were attending to anything.
pub(super) fn stop_attending(stage: &mut Stage, me: Id) -> bool {
    let attending = stage.world.attention(me).is_some();
    if stage.world.body(me).attention.is_some() {
        stage.world.senses_mut(me).attention = None;
    }
    if attending {
        stage.inform(&[me], "Your attention returns to the room at large.", None);
    }
    attending
}

impl Stage {
    /// A place with its preposition, if it was given one: "under the table".
    pub(super) fn find_place(
        &mut self,
        me: Id,
        words: &[&str],
    ) -> Result<(Option<Prep>, Id), Refusal> {
        let suits =
            |prep: Prep| move |world: &World, id: Id| prep != Prep::At || !world[id].is_alive();
        match Prep::leading(words) {
            Some((prep, length)) if length < words.len() => {
                match self.find(me, &words[length..], &suits(prep)) {
                    Ok(id) => Ok((Some(prep), id)),
                    Err(miss) if miss.choices.is_empty() => self
                        .find(me, words, ANY)
                        .map(|id| (None, id))
                        .map_err(|_| miss),
                    Err(miss) => Err(miss),
                }
            }
            Some((prep, _)) => self.find(me, words, ANY).map(|id| (None, id)).map_err(|_| {
                format!(
                    "{} what? 'look' shows what there is.",
                    capitalise(prep.text())
                )
                .into()
            }),
            None => self
                .find(me, words.strip_prefix(&["to"]).unwrap_or(words), ANY)
                .map(|id| (None, id)),
        }
    }

    /// What follows when someone moves of their own accord: their task and pose end, and they may go back
    /// to those whom they were close to.
    pub(super) fn leave_place(&mut self, me: Id, stance: Stance) {
        self.end_task(me);
        let world = &self.world;
        let links = world
            .companions(me)
            .filter_map(|other| Some((other, world.link_between(me, other)?.1.prep)));
        for (other, prep) in links
            .filter(|(_, prep)| prep.is_intimate())
            .collect::<Vec<_>>()
        {
            self.world.grant_grace(me, other, prep);
        }
        let body = self.world.body_mut(me);
        body.stance = stance;
        body.pose.clear();
    }

    pub(super) fn move_to(&mut self, me: Id, link: CheckedMove, stance: Stance) {
        self.leave_place(me, stance);
        self.world.link(link);
    }

    /// Moves someone within the room, in view of those at both ends. The template has `prep` and `place`.
    pub(super) fn walk(&mut self, me: Id, link: CheckedMove, stance: Stance, template: &str) {
        let Prox { prep, parent } = link.prox();
        let event = Event::act(me, Notice::Significant, template)
            .with("place", parent)
            .fill("prep", prep.text());
        self.emit_around(&event, |stage| stage.move_to(me, link, stance));
        if self.world.is_player(me) {
            self.react_later(parent, me, Trigger::Approach);
        }
    }

    /// Walks someone to within reach of something, if they are not.
    pub(super) fn reach(&mut self, me: Id, id: Id) {
        let world = &self.world;
        if world[id].kind().is_node()
            || world.is_under(id, me)
            || band(world, me, id) <= Band::Nearby
        {
            return;
        }
        let anchor = if world[id].def.fixed {
            id
        } else {
            world.anchor(id).unwrap_or(id)
        };
        // What another has dropped is no place to stand.
        let place = world
            .keeper(anchor)
            .map_or(anchor, |keeper| world.footing(keeper).1.parent);
        let link = world
            .check_link(me, world.inheritance(me, world.beside(place)), &[me])
            .ok();
        if let Some(link) = link.filter(|link| Some(link.prox()) != world[me].prox()) {
            self.walk(me, link, Stance::Standing, "{actor} [go] over to {place}.");
        }
    }

    /// Refuses what someone may not lay a hand on.
    pub(super) fn check_hands_on(&self, me: Id, id: Id) -> Outcome {
        let world = &self.world;
        let off_limits = world.keeper(id).filter(|&keeper| {
            keeper != me && (world.carrier(id).is_some() || !world.are_close(me, keeper))
        });
        match (
            off_limits,
            world
                .enclosure(id)
                .filter(|&shut| !world.is_under(me, shut)),
        ) {
            (Some(keeper), _) => self.refuse(
                me,
                keeper,
                "That is in {it's} keeping. 'get' would ask {it.them} for it.",
            ),
            (_, Some(shut)) => self.refuse(me, shut, "{it} [be] closed. Open {it.them} first."),
            _ => Ok(()),
        }
    }

    /// Brings something within reach, unless it may not be handled.
    pub(super) fn handle(&mut self, me: Id, id: Id) -> Outcome {
        self.check_hands_on(me, id)?;
        self.reach(me, id);
        Ok(())
    }
}
