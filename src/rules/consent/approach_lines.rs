//! How the steps towards a person are told. `approach` and `join` tell each one. The steps that another verb
//! implies have one line between them, which gives the other time to move away.

use crate::context::Context;
use crate::grammar::Prep;
use crate::rules::place::settling;
use crate::world::definition::{Band, Kind, Notice, Stance};
use crate::world::event::{Event, FOOTSTEPS, Part, When};
use crate::world::{Goal, Id, Interaction, Posture, Pursuit};

/// Whether the steps are taken only for the sake of something else.
pub(super) fn are_steps_implied(goal: &Goal) -> bool {
    !matches!(
        goal,
        Goal::Join(_) | Goal::Do(Interaction::Approach { stance: None, .. })
    )
}

/// `is_first` is false for a step that follows on from another.
pub(super) fn announce_step(context: &mut Context, me: Id, pursuit: &Pursuit, is_first: bool) {
    let target = pursuit.target;
    let is_seated = context.world.body(me).stance == Stance::Sitting;
    let (notice, template) = match (are_steps_implied(&pursuit.goal), pursuit.nearing) {
        (false, false) => return announce_joining(context, me, target),
        (false, true) => (
            Notice::Normal,
            "{actor} [begin] to approach near to {target}.",
        ),
        (true, _) if !is_first => return,
        (true, false) => (
            Notice::Significant,
            "{actor} [make] {actor.their} way over to {target}.",
        ),
        (true, true) if is_seated => (Notice::Normal, "{actor} [shift] towards {target}."),
        (true, true) => (Notice::Normal, "{actor} [step] towards {target}."),
    };
    context.emit(&Event::act(me, notice, template).aimed_at(target).moving());
}

fn announce_joining(context: &mut Context, me: Id, target: Id) {
    let place = context.world.footing(target).1.parent;
    let (own_line, their_line) = match context.world[place].kind() {
        Kind::Middle | Kind::Edge => (
            "You begin to approach {target}.",
            "{actor} [start] to come this way.",
        ),
        _ => (
            "You begin to approach {place}, where {target} [be] {stance}.",
            "{actor} [begin] to approach {place}.",
        ),
    };
    let own = Event::act(me, Notice::Subtle, "")
        .with("place", place)
        .fill("stance", context.world.body(target).stance.participle())
        .aimed_at(target);
    context.confide(me, &own, own_line);
    // Those at the place see someone coming, but not for whose sake.
    if context.view(target).sees(me) && !context.world.blocked(me, target) {
        context.emit(
            &Event::new(target, Part::seen(Notice::Normal, their_line))
                .with("actor", me)
                .with("place", place)
                .except(me)
                .moving(),
        );
    }
}

/// After an implied step, those at the place who were too far off to see it begin must still see someone come.
pub(super) fn announce_coming_over(context: &mut Context, me: Id, pursuit: &Pursuit) {
    if pursuit.distance > Band::Vicinity {
        let part =
            Part::seen(Notice::Normal, "{actor} [come] over to {target}.").but(When::Target, "");
        let event = Event::new(me, part).with("actor", me);
        context.emit(&event.aimed_at(pursuit.target).except(me).moving());
    }
}

/// Tells that `me` has come near. `was` is the stance that they had before.
pub(super) fn announce_nearness(context: &mut Context, me: Id, pursuit: &Pursuit, was: Stance) {
    let now = context.world.body(me).stance;
    let (template, posture) = match &pursuit.goal {
        Goal::Do(Interaction::Approach { prep, stance: None }) => {
            let ending = if prep.is_intimate() || prep.family() == Prep::Near {
                String::new()
            } else {
                format!(
                    ", and [be] {} {} {{target.them}}",
                    now.participle(),
                    prep.text()
                )
            };
            (
                format!("{{actor}} [have] approached near to {{target}}{ending}."),
                None,
            )
        }
        Goal::Do(Interaction::Approach {
            prep,
            stance: Some(posture),
        }) if !prep.is_intimate() => {
            let verb = settling(now, was);
            (
                format!("{{actor}} {verb} {} {{target}}.", prep.text()),
                Some(posture),
            )
        }
        _ => (String::new(), None),
    };
    let heard = Part::heard(1.0, "")
        .of_timbre(FOOTSTEPS)
        .but(When::Target, "You hear someone come up beside you.");
    let event = Event::by(me, Part::seen(Notice::Normal, template).or(heard));
    context.emit(
        &event
            .aimed_at(pursuit.target)
            .fill("how", posture.map_or("", Posture::how))
            .moving(),
    );
}
