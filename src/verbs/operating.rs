//! Doors, lids and lights.

use super::{Command, Outcome, Stage, Verb};
use crate::grammar::{Prep, Words};
use crate::world::definition::{Kind, Lid, Notice};
use crate::world::event::{Event, Part};
use crate::world::{Id, Timer, millis};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["open"],
        usage: "open THING",
        help: "Opens a door or a container.",
        run: |stage, command| swing(stage, command, Lid::Open),
    },
    Verb {
        names: &["close", "shut"],
        usage: "close THING",
        help: "Closes a door or a container. A closed door keeps most sound in.",
        run: |stage, command| swing(stage, command, Lid::Closed),
    },
    Verb {
        names: &["light"],
        usage: "light THING",
        help: "Lights a candle, a lamp or a torch.",
        run: |stage, command| kindle(stage, command, true),
    },
    Verb {
        names: &["extinguish", "douse"],
        usage: "extinguish THING",
        help: "Puts out a light.",
        run: |stage, command| kindle(stage, command, false),
    },
];

/// A door is heard across a quiet room.
const DOOR_SONS: f32 = 4.0;

/// A door, for those who do not notice who moves it.
fn door_moving<'a>(lid: Lid) -> Part<'a> {
    let verb = if lid == Lid::Open { "open" } else { "close" };
    Part::seen(Notice::Dramatic, format!("{{thing}} [{verb}].")).or(Part::heard(
        DOOR_SONS,
        format!("You hear {{thing}} {verb}."),
    ))
}

fn swing(stage: &mut Stage, &Command { me, verb, rest, .. }: &Command, lid: Lid) -> Outcome {
    let words = Words::new(rest);
    let words = words.list();
    let id = stage
        .find(me, &words, &|world, id| {
            world[id].lid().is_some_and(|now| now != lid)
        })
        .or_else(|miss| {
            // Whatever its name, the one door of a room is "the door".
            let exits = &stage.world.room(stage.world[me].node()).exits;
            let doors: Vec<Id> = exits
                .iter()
                .copied()
                .filter(|&id| {
                    stage.world[id].lid().is_some() && stage.world[id].kind() == Kind::Detail
                })
                .collect();
            if let (["door"], [door]) = (&words[..], &doors[..]) {
                Ok(*door)
            } else {
                Err(miss)
            }
        })?;
    let world = &stage.world;
    let shut_in = world
        .children_by(id, Prep::In)
        .find(|&child| world[child].is_alive() && world[child].is_present());
    match (
        world[id].lid(),
        shut_in.filter(|_| lid == Lid::Closed && world[id].def.container.is_some()),
    ) {
        (None, _) => return stage.refuse(me, id, "{it} [don't] open or close."),
        (Some(now), _) if now == lid => {
            return stage.refuse(
                me,
                id,
                if lid == Lid::Open {
                    "{it} [be] already open."
                } else {
                    "{it} [be] already closed."
                },
            );
        }
        (_, Some(person)) => {
            return stage.refuse(me, person, "{it} [be] in it, and must come out first.");
        }
        _ => {}
    }
    stage.handle(me, id)?;
    let mut part = Part::seen(Notice::Normal, format!("{{actor}} [{verb}] {{thing}}."));
    if stage.world[id].def.exit.is_some() {
        part = part.or(door_moving(lid));
    }
    // Whoever is on the other side should see it open, and see it before it has closed.
    if lid == Lid::Open {
        stage.set_lid(id, lid);
    }
    stage.emit(&Event::by(me, part).with("thing", id));
    if lid == Lid::Closed {
        stage.set_lid(id, lid);
    }
    Ok(())
}

fn kindle(stage: &mut Stage, &Command { me, rest, .. }: &Command, lit: bool) -> Outcome {
    let words = Words::new(rest);
    let id = stage.find(me, &words.list(), &|world, id| {
        world[id].can_be_lit() && world[id].is_lit() != lit
    })?;
    let entity = &stage.world[id];
    let refusal = match (entity.can_be_lit(), entity.is_lit()) {
        (false, _) => "{it} [give] no light.",
        (_, true) if lit => "{it} [be] already lit.",
        (_, false) if !lit => "{it} [be] not lit.",
        _ if lit && entity.state().fuel_ms == Some(0) => "{it} [have] burned out.",
        _ => "",
    };
    if !refusal.is_empty() {
        return stage.refuse(me, id, refusal);
    }
    stage.handle(me, id)?;
    // Either way it is done while there is light to see it by.
    if lit {
        stage.set_lit(id, true);
    }
    stage.emit(
        &Event::act(
            me,
            Notice::Normal,
            if lit {
                "{actor} [light] {thing}."
            } else {
                "{actor} [put] out {thing}."
            },
        )
        .with("thing", id),
    );
    stage.set_lit(id, lit);
    Ok(())
}

impl Stage {
    /// Opens or closes something, and tells those on the far side of a door.
    pub(super) fn set_lid(&mut self, id: Id, lid: Lid) {
        if self.world[id].lid().is_none_or(|now| now == lid) {
            return;
        }
        self.world.set_lid(id, lid);
        self.unsettle(id);
        let Some(far_end) = self.world.far_end(id) else {
            return;
        };
        self.unsettle(far_end);
        if [id, far_end].iter().all(|&end| {
            self.world[end].kind() == Kind::Detail
                && self.world.host(self.world[end].node()).is_none()
        }) {
            let mut event = Event::new(far_end, door_moving(lid)).with("thing", far_end);
            event.spared.push(self.world[id].node());
            self.emit(&event);
        }
    }

    pub(super) fn set_lit(&mut self, id: Id, lit: bool) {
        let entity = &self.world[id];
        let fuel = entity
            .state()
            .fuel_ms
            .or(entity.def.extra.burns.map(millis));
        if !entity.can_be_lit() || entity.is_lit() == lit || (lit && fuel == Some(0)) {
            return;
        }
        self.world.state_mut(id).lit = Some(lit);
        if let Some(fuel) = fuel.filter(|_| lit) {
            self.world.set_timer(id, Timer::BurnOut, fuel);
        } else if let Some(due) = self.world.cancel_timer(id, &Timer::BurnOut) {
            self.world.state_mut(id).fuel_ms = Some(due.saturating_sub(self.world.now));
        }
        self.unsettle(id);
    }
}
