//! What each of a builder's actions does. One that makes no sense for whoever runs it does nothing.

use super::steps::{Remaining, Work};
use super::timed_events::{EventEnd, start_event, stop_event};
use super::{contexts, moving, values};
use crate::context::{Context, FollowUp, Stimulus};
use crate::narration::{authored_event, spoken_readouts};
use crate::perception::Occasion;
use crate::rules::{self, clothes, languages, things};
use crate::world::definition::{EventDef, Fluency, Instruction, Kind, Lid, Scope, Stance, Value};
use crate::world::{Action, Actor, Id, Speech, Timer, Voice, World, millis};

/// `user` is the player who began it by using a verb on a thing. Nested instructions are added to `next`.
pub(super) fn run(
    context: &mut Context,
    occasion: Occasion,
    user: Option<Actor>,
    instruction: &Instruction,
    next: &mut Vec<Work>,
) {
    let Occasion { this, actor, .. } = occasion;
    let world = &mut context.world;
    match instruction {
        Instruction::Show(def) => show(context, occasion, user, def),
        // It was told when the deed was stopped.
        Instruction::Refuse(_) => {}
        Instruction::Send(sending) => {
            if let Some(player) = actor
                && let Some(place) = occasion.resolve(world, &sending.to)
            {
                rules::passage::send(context, player, place, sending);
            }
        }
        Instruction::Tell(template) => tell(context, occasion, template),
        Instruction::Say(words) => speak(context, occasion, Voice::Say, None, words),
        Instruction::Shout(words) => speak(context, occasion, Voice::Shout, None, words),
        Instruction::SayIn(id, words) => speak(context, occasion, Voice::Say, Some(id), words),
        Instruction::Set(name, value) => values::set(context, occasion, name, value.clone()),
        Instruction::Add(name, amount) => {
            let sum = world[this]
                .number(name)
                .unwrap_or(0)
                .saturating_add(*amount);
            values::set(context, occasion, name, Value::Number(sum));
        }
        Instruction::Start(event) => start_event(context, this, event, actor),
        Instruction::Stop(event) => stop_event(context, this, event, EventEnd::Ordinary),
        Instruction::Signal(name) => context.queue(FollowUp::React {
            this,
            actor,
            stimulus: Stimulus::Signal(name.clone()),
        }),
        Instruction::After(seconds, name) => signal_later(world, occasion, name, *seconds),
        Instruction::Open => things::set_lid(context, this, Lid::Open),
        Instruction::Close if world[this].is_closed() => {}
        Instruction::Unlock if !world[this].is_locked() => {}
        Instruction::Close | Instruction::Unlock => things::set_lid(context, this, Lid::Closed),
        Instruction::Lock => things::set_lid(context, this, Lid::Locked),
        Instruction::Reveal => rules::secrets::reveal(context, this, actor),
        Instruction::Conceal => rules::secrets::conceal(context, this),
        Instruction::Light => things::set_lit(context, this, true),
        Instruction::Extinguish => things::set_lit(context, this, false),
        Instruction::Move(prep, to) => moving::move_this(context, occasion, user, *prep, to),
        Instruction::Go(direction) => moving::go(context, this, direction),
        Instruction::Make(prototype, prep, at) => {
            moving::make(context, occasion, user, prototype, *prep, at)
        }
        Instruction::Offer(prototype) => moving::offer(context, occasion, prototype),
        Instruction::Destroy => things::destroy(context, this),
        Instruction::Consume(words) => moving::consume(context, this, words),
        Instruction::Effect(change) => contexts::change_effect(context, this, change),
        // Nothing can be served to someone who has gone.
        Instruction::Charge(_, nested)
            if has_offer(nested) && moving::actor_at_hand(world, occasion).is_none() => {}
        Instruction::Charge(sum, nested) => {
            if let Some(payer) = occasion.customer(world)
                && rules::trade::charge(context, payer, *sum, nested)
            {
                next.push(Work::Run(Remaining::all(occasion, nested)));
            }
        }
        Instruction::Reward(sum) => {
            if let Some(earner) = occasion.customer(world) {
                rules::trade::reward(context, earner, *sum);
            }
        }
        Instruction::As(name, nested) => {
            if let Some(other) = occasion.as_other(world, name) {
                next.push(Work::Run(Remaining::all(other, nested)));
            }
        }
        Instruction::Each(extent, nested) => {
            for person in contexts::people_within(world, this, extent) {
                next.push(Work::Run(Remaining::all(
                    Occasion {
                        this: person,
                        ..occasion
                    },
                    nested,
                )));
            }
        }
        Instruction::OneOf(nested) if nested.is_empty() => {}
        Instruction::OneOf(nested) => {
            let number = world.roll() as usize % nested.len();
            next.push(Work::Run(Remaining {
                numbers: number..number + 1,
                ..Remaining::all(occasion, nested)
            }));
        }
        // The runner has called it.
        Instruction::Run(_) => {}
        // The rest are done only to people.
        _ if !world[this].is_alive() => {}
        Instruction::Mark(mark) => clothes::set_mark(context, this, mark, true),
        Instruction::Unmark(mark) => clothes::set_mark(context, this, mark, false),
        Instruction::Grant(name) => _ = world.senses_mut(this).traits.insert(name.clone()),
        Instruction::Revoke(name) => _ = world.senses_mut(this).traits.remove(name),
        Instruction::Adjust(stat, amount) => world.adjust_stat(this, stat, *amount),
        Instruction::Teach(id, gain, most) => {
            if let Some(language) = world.library().languages.get(id).cloned() {
                languages::improve(context, this, &language, *gain, *most);
            }
        }
        Instruction::Forget(id) => {
            if let Some(language) = world.library().languages.get(id).cloned() {
                languages::change_fluency(context, this, &language, Fluency::NONE);
            }
        }
        Instruction::Perception(sense, decibels, seconds) => {
            world
                .senses_mut(this)
                .perception
                .insert(sense.clone(), *decibels);
            world.set_timer(this, Timer::SenseReturns(sense.clone()), millis(*seconds));
        }
        Instruction::Stance(stance) => set_stance(world, this, *stance),
        Instruction::Pose(pose) => world.body_mut(this).pose.clone_from(pose),
    }
}

fn has_offer(actions: &[Instruction]) -> bool {
    actions
        .iter()
        .any(|action| matches!(action, Instruction::Offer(_)))
}

fn show(context: &mut Context, occasion: Occasion, user: Option<Actor>, def: &EventDef) {
    let cast = std::mem::take(&mut context.unfinished.cast);
    let world = &context.world;
    let mut event = authored_event(world, occasion, def);
    let (roles, fills) = cast.split(world);
    for (role, id) in roles {
        event = event.with(role, id);
    }
    for (role, text) in fills {
        event = event.fill(role, text);
    }
    event.personal |=
        occasion.actor.is_some() && occasion.actor == context.unfinished.quoted_player;
    event.touching = user
        .map(Actor::id)
        .filter(|&user| occasion.actor == Some(user));
    let kind = world[occasion.this].kind();
    if let Some(actor) = occasion.actor {
        // An area has no place of its own, so what it shows of a deed happens where the doer is.
        let is_placeless = kind.is_node() && kind != Kind::Room && occasion.deed.is_some();
        // A player's words come from the player, so that blocks, mutes and reports hold for them.
        if event.personal || (is_placeless && matches!(def.scope, Scope::Here | Scope::Room)) {
            event.source = actor;
        }
        if event.personal
            && let Err(muted) = rules::expression::check_voice(context, actor)
        {
            return context.tell(actor, muted.text);
        }
    }
    context.emit(&event);
}

fn tell(context: &mut Context, occasion: Occasion, template: &str) {
    let Occasion { this, actor, .. } = occasion;
    let reader = if context.world.is_player(this) {
        Some(this)
    } else {
        actor
    };
    let quoted = context.unfinished.quoted_player;
    if let Some(reader) = reader
        && quoted.is_none_or(|author| !context.world.blocked(author, reader))
    {
        let text = context
            .view(reader)
            .recite_with(template, occasion, &context.unfinished.cast);
        context.inform(&[reader], &text);
    }
}

fn speak(
    context: &mut Context,
    occasion: Occasion,
    voice: Voice,
    language: Option<&str>,
    words: &str,
) {
    let world = &context.world;
    // Nobody puts words in a player's mouth, and a room has none.
    if let Some(speaker) = world.puppet(occasion.this)
        && world[occasion.this].parent().is_some()
    {
        let listener = moving::actor_at_hand(world, occasion);
        let language = language.and_then(|id| world.library().languages.get(id));
        let words = &spoken_readouts(world, occasion, words);
        let speech = Speech {
            voice,
            adverb: None,
            listener,
            words: words.to_owned(),
            tongue: language.map(|language| world.tongue(occasion.this, language, words)),
        };
        _ = rules::perform(context, speaker, Action::Say(speech));
    }
}

fn signal_later(
    world: &mut World,
    Occasion { this, actor, .. }: Occasion,
    name: &str,
    seconds: f32,
) {
    let timer = Timer::Signal(name.to_owned());
    world.state_mut(this).actor = actor.map(|actor| world[actor].key.clone());
    world.set_timer(this, timer.clone(), millis(seconds));
    // A signal that sets itself off again would otherwise go on for ever with nobody there.
    if !world.is_awake(this) {
        world.park(this, &timer);
    }
}

fn set_stance(world: &mut World, person: Id, stance: Stance) {
    if world[person]
        .prox()
        .is_some_and(|prox| stance.allows(prox.prep))
    {
        world.body_mut(person).set_posture(stance);
    }
}
