//! Going from one room to another.

use super::resolve::ANY;
use super::{Command, Outcome, Refusal, Stage, Verb, approach, country, posture};
use crate::english::or_list;
use crate::grammar::{Direction, Prep, Words, heading};
use crate::world::definition::{Notice, Stance, Trigger};
use crate::world::event::{Event, Part};
use crate::world::{Id, Millis, Prox, Task, Timer, Way, World};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["go", "walk"],
        usage: "go DIRECTION\nDIRECTION",
        help: "Takes an exit, or walks across open country. The direction alone will do, and so will n, se, u and the like.",
        run: go,
    },
    Verb {
        names: &["enter", "board"],
        usage: "enter THING",
        help: "Gets into something that has room inside, such as a wardrobe or a carriage. 'out' gets you out again.",
        run: enter,
    },
    Verb {
        names: &["hide"],
        usage: "hide in|under|behind THING",
        help: "Takes you into something, under it or behind it. Whether you are out of sight depends on the thing.",
        run: hide,
    },
    Verb {
        names: &["exit"],
        usage: "exit",
        help: "Gets out of what you are in, as 'out' does. To leave the game, use 'quit'.",
        run: |stage, command| go_direction(stage, command.me, "out"),
    },
    Verb {
        names: &["home"],
        usage: "home",
        help: "If you are lost or stranded, takes you back to where everyone starts. It takes half a minute, and any move of yours ends it.",
        run: |stage, command| {
            stage.begin_task(command.me, Task::Home, WAY_HOME_MS);
            stage.tell(
                command.me,
                "You begin to make your way back. It will take half a minute, unless you 'stop'.",
            );
            Ok(())
        },
    },
];

const WAY_HOME_MS: Millis = 30_000;

/// How long it takes to set off under the heaviest load.
const LONGEST_TRUDGE_MS: f32 = 4000.0;

/// Footsteps are just heard across a quiet room.
const FOOTSTEPS_SONS: f32 = 4.0;

fn is_exit(world: &World, id: Id) -> bool {
    world[id].def.exit.is_some()
}

fn go(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let (words, whole) = (Words::new(rest), rest.to_lowercase());
    match &words.list()[..] {
        _ if is_direction(stage, me, &whole) => go_direction(stage, me, &whole),
        [] => Err(format!("Go which way? {}", ways_from(stage, me)).into()),
        ["to", direction] | [direction] if is_direction(stage, me, direction) => {
            go_direction(stage, me, direction)
        }
        ["to", name @ ..] => {
            let place = stage.find(me, name, ANY)?;
            approach::approach_target(stage, me, place, None)
        }
        ["through" | "into" | "in", name @ ..] | name => match stage.find(me, name, &is_exit) {
            Ok(id) => go_into(stage, me, id),
            Err(miss) => Err(if miss.choices.is_empty() {
                no_way(stage, me)
            } else {
                miss
            }),
        },
    }
}

fn enter(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    if rest.is_empty() {
        return go_direction(stage, me, "in");
    }
    let id = stage.find(me, &Words::new(rest).list(), &is_exit)?;
    go_into(stage, me, id)
}

fn hide(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    if rest.is_empty() {
        return Err("Hide where? Try 'hide in', 'hide under' or 'hide behind' something.".into());
    }
    match stage.find_place(me, &Words::new(rest).list())? {
        (Some(prep), id) if prep.family() != Prep::In => {
            super::approach::approach_target(stage, me, id, Some(prep))
        }
        (_, id) => go_into(stage, me, id),
    }
}

fn go_into(stage: &mut Stage, me: Id, id: Id) -> Outcome {
    match &stage.world[id] {
        entity if entity.def.exit.is_some() => set_off(stage, me, Way::Exit(id)),
        entity if entity.is_alive() => stage.refuse(me, id, "Try 'approach' to go to {it}."),
        _ => posture::take_place(stage, me, Prox::new(Prep::In, id), None),
    }
}

fn direction_of(world: &World, exit: Id) -> &str {
    world[exit]
        .def
        .exit
        .as_ref()
        .map_or("", |exit| &exit.direction)
}

/// The exit of a room that goes that way.
pub(super) fn exit_toward(world: &World, room: Id, word: &str) -> Option<Id> {
    let toward = |word: &str| {
        world
            .room(room)
            .exits
            .iter()
            .copied()
            .find(|&id| !word.is_empty() && direction_of(world, id) == word)
    };
    toward(word).or_else(|| toward(Direction::parse(word)?.name))
}

pub(super) fn is_direction(stage: &Stage, me: Id, word: &str) -> bool {
    is_common(word) || exit_toward(&stage.world, stage.world[me].node(), word).is_some()
}

fn is_common(word: &str) -> bool {
    matches!(word, "in" | "out") || Direction::parse(word).is_some()
}

/// The way that a word names from where someone or something is.
pub(super) fn way_toward(world: &World, traveller: Id, word: &str) -> Option<Way> {
    let room = world[traveller].node();
    let across = || {
        Direction::parse(word)
            .filter(|_| world.cell_of(room).is_some())
            .map(|direction| Way::Across(direction.step))
    };
    exit_toward(world, room, word)
        .map(Way::Exit)
        .or_else(across)
}

pub(super) fn go_direction(stage: &mut Stage, me: Id, word: &str) -> Outcome {
    match way_toward(&stage.world, me, word) {
        Some(way) => set_off(stage, me, way),
        None if country::vehicle_of(&stage.world, me).is_some() => country::steer(stage, me, word),
        None => Err(no_way(stage, me)),
    }
}

fn no_way(stage: &Stage, me: Id) -> Refusal {
    format!("You cannot go that way. {}", ways_from(stage, me)).into()
}

fn ways_from(stage: &Stage, me: Id) -> String {
    let (world, room) = (&stage.world, stage.world[me].node());
    let exits = world
        .room(room)
        .exits
        .iter()
        .filter_map(|&id| world[id].def.exit.as_ref());
    let mut ways: Vec<&str> = exits
        .filter(|exit| exit.passable && !exit.direction.is_empty())
        .map(|exit| exit.direction.as_str())
        .collect();
    ways.extend(world.cell_of(room).map(|_| "by any point of the compass"));
    if ways.is_empty() {
        "There is no way out of here.".to_owned()
    } else {
        format!("You can go {}.", or_list(&ways))
    }
}

/// Goes at once, or under a heavy load a little later.
pub(super) fn set_off(stage: &mut Stage, me: Id, way: Way) -> Outcome {
    check_way(stage, me, me, way)?;
    match (stage.world.encumbrance(me) * LONGEST_TRUDGE_MS) as Millis {
        0 => pass(stage, me, way, true),
        delay => {
            stage.begin_task(me, Task::Trudge(way), delay);
            stage.tell(me, "You heave up your load and start to trudge that way.");
        }
    }
    Ok(())
}

/// Refuses, in words for `me`, a way that `traveller` cannot take.
pub(super) fn check_way(stage: &Stage, me: Id, traveller: Id, way: Way) -> Outcome {
    let world = &stage.world;
    let id = match way {
        Way::Exit(id) => id,
        Way::Across(step) => return Ok(country::step_from(world, traveller, step).map(drop)?),
    };
    let here = world.exists(id)
        && world[id].node() == world[traveller].node()
        && world.carrier(id).is_none();
    let Some(far_end) = here.then(|| world.far_end(id)).flatten() else {
        return Err(no_way(stage, me));
    };
    if world[id]
        .def
        .exit
        .as_ref()
        .is_some_and(|exit| !exit.passable)
    {
        stage.refuse(
            me,
            id,
            "There is no getting through {it}, though you can look at {it.them}.",
        )
    } else if world[id].is_closed() {
        stage.refuse(me, id, "{it} [be] closed. Open {it.them} first.")
    } else {
        Ok(country::check_footing(
            world,
            traveller,
            world[far_end].node(),
        )?)
    }
}

/// Takes a person or a vehicle a way that has been checked, with its departure and its arrival.
pub(super) fn pass(stage: &mut Stage, traveller: Id, way: Way, looks_around: bool) {
    let world = &stage.world;
    let (ends, arrival, leaves, comes) = match way {
        Way::Exit(id) => {
            let Some(far_end) = world.far_end(id) else {
                return;
            };
            (
                [Some(id), Some(far_end)],
                far_end,
                leaving_by(world, id),
                coming_by(world, far_end),
            )
        }
        Way::Across(step) => {
            let Ok((field, cell)) = country::step_from(world, traveller, step) else {
                return;
            };
            let (to, from) = (heading(step), heading(step.map(|part| -part)));
            let comes = if to.is_level() {
                format!("[come] from the {}", from.name)
            } else {
                format!("[come] {}", to.name)
            };
            (
                [None; 2],
                stage.world.open_cell(field, cell),
                format!("[go] {}", to.name),
                comes,
            )
        }
    };
    let from = stage.world[traveller].node();
    let followers = if stage.world[traveller].is_alive() {
        stage.followers_of(traveller)
    } else {
        Vec::new()
    };
    stage.depart(traveller, &leaves, ends[0]);
    stage.transport(traveller, Prox::near(arrival));
    if stage.world[traveller].is_alive() {
        stage.world.body_mut(traveller).came_by = ends[1].map(|end| stage.world[end].key.clone());
    }
    stage.arrive(traveller, &comes, ends[1], looks_around);
    stage.bring_along(followers, from, way);
}

fn leaving_by(world: &World, exit: Id) -> String {
    match direction_of(world, exit) {
        "" => "[get] into {exit}".to_owned(),
        "out" if world.host(world[exit].node()).is_some() => "[get] out".to_owned(),
        word if is_common(word) => format!("[go] {word} by {{exit}}"),
        _ => "[leave] by {exit}".to_owned(),
    }
}

fn coming_by(world: &World, exit: Id) -> String {
    match direction_of(world, exit) {
        "" => "[get] out of {exit}".to_owned(),
        "out" if world.host(world[exit].node()).is_some() => "[get] in".to_owned(),
        "up" => "[come] down by {exit}".to_owned(),
        "down" => "[come] up by {exit}".to_owned(),
        word if Direction::parse(word).is_some() => {
            format!("[arrive] from the {word}, by {{exit}}")
        }
        _ => "[arrive] by {exit}".to_owned(),
    }
}

impl Stage {
    /// Puts someone or something in another room, as close to `prox` as they may go.
    pub(super) fn transport(&mut self, traveller: Id, prox: Prox) {
        if self.world.is_player(traveller) || self.world.far_end(traveller).is_some() {
            self.wake_around(self.world[prox.parent].node());
        }
        if self.world[traveller].is_alive() {
            self.leave_place(traveller, Stance::Standing);
        }
        self.world.settle_at(traveller, prox);
    }

    /// Tells a room of a departure or an arrival. Returns the creatures and things that saw it.
    fn announce_passage(
        &mut self,
        traveller: Id,
        seen: String,
        exit: Option<Id>,
        heard: &str,
    ) -> Vec<Id> {
        let mut part = Part::seen(Notice::Dramatic, seen);
        if self.world[traveller].is_alive() {
            part = part.or(Part::heard(FOOTSTEPS_SONS, heard));
        }
        let mut event = Event::new(traveller, part)
            .with("actor", traveller)
            .except(traveller);
        event.cast.extend(exit.map(|exit| ("exit".into(), exit)));
        // Those on the other side are told of the other half of the move.
        let beyond = exit
            .into_iter()
            .chain([traveller])
            .filter_map(|end| self.world.far_end(end));
        event.spared = beyond.map(|end| self.world[end].node()).collect();
        self.emit(&event)
            .into_iter()
            .filter(|witness| witness.saw_actor)
            .map(|witness| witness.id)
            .collect()
    }

    pub(super) fn depart(&mut self, traveller: Id, predicate: &str, exit: Option<Id>) {
        self.announce_passage(
            traveller,
            format!("{{actor}} {predicate}."),
            exit,
            "You hear someone leave.",
        );
    }

    pub(super) fn arrive(
        &mut self,
        traveller: Id,
        predicate: &str,
        exit: Option<Id>,
        looks_around: bool,
    ) {
        let watchers = self.announce_passage(
            traveller,
            format!("{{a actor}} {predicate}."),
            exit,
            "You hear someone arrive.",
        );
        if !self.world.is_player(traveller) {
            return;
        } else if looks_around {
            self.show_room(traveller);
        }
        for watcher in watchers.into_iter().chain([self.world[traveller].node()]) {
            self.react(watcher, Some(traveller), |trigger| {
                *trigger == Trigger::Arrival
            });
        }
    }

    pub(super) fn show_room(&mut self, me: Id) {
        let view = self.view(me);
        let (text, climate) = (
            view.describe_room(self.world.profile(me).brief),
            view.climate().clone(),
        );
        self.tell(me, text);
        if let Some(inbox) = self.post.inbox_mut(me) {
            inbox.climate = climate;
        }
    }

    pub(super) fn begin_task(&mut self, me: Id, task: Task, wait: Millis) {
        self.world.person_mut(me).task = Some(Box::new(task));
        self.world.set_timer(me, Timer::Step, wait);
    }

    pub(super) fn end_task(&mut self, me: Id) -> Option<Task> {
        let task = self.world.person_mut(me).task.take()?;
        self.world.cancel_timer(me, &Timer::Step);
        Some(*task)
    }
}
