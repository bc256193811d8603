//! How an interaction is spoken of.

use super::conditions::is_dropped;
use crate::english::duration;
use crate::grammar::Prep;
use crate::rules::{dice, expression};
use crate::world::definition::{Layer, Placement, Position};
use crate::world::event::{Event, Part};
use crate::world::{Contest, Id, Interaction, Millis, Nearness, Prox, Stake, World};

/// The interaction as an event, with every role and slot that the templates about it use.
pub fn event_of<'a>(
    asker: Id,
    target: Id,
    interaction: &'a Interaction,
    part: Part<'a>,
) -> Event<'a> {
    let mut event = Event::by(asker, part).aimed_at(target).known_to(target);
    for (role, thing) in ["thing", "other"].into_iter().zip(interaction.things()) {
        event = event.with(role, thing);
    }
    match interaction {
        Interaction::Approach {
            prep,
            stance: Some(posture),
        } => event.fill("prep", prep.text()).fill("how", posture.how()),
        Interaction::Approach { prep, .. }
        | Interaction::Put {
            prox: Prox { prep, .. },
            ..
        } => event.fill("prep", prep.text()),
        Interaction::Gesture(gesture) => expression::with_fills(event, gesture),
        Interaction::Contest(contest) => match &contest.stake {
            Stake::Story(reason) => {
                event.personal = true;
                event.fill("reason", dice::reason_note(reason))
            }
            Stake::Pocket => event,
        },
        Interaction::Pay { told, .. } => event.fill("sum", told),
        Interaction::Teach(language) => event.fill("language", &language.name),
        _ => event,
    }
}

/// Whether it neither touches the other nor comes close, so that there is nothing to return.
pub fn asks_yes_or_no(interaction: &Interaction) -> bool {
    interaction.nearness() != Nearness::Linked || matches!(interaction, Interaction::Contest(_))
}

/// The answers that are offered.
pub(super) fn choices(interaction: &Interaction) -> &'static str {
    if asks_yes_or_no(interaction) {
        "Y)es or N)o?"
    } else {
        "D)eny, A)ccept, R)eturn, or C)ounter?"
    }
}

/// Whether it is a ring, a bag or the like, which nobody is helped into or out of as they are a cloak.
pub(super) fn is_an_accessory(world: &World, garment: Id) -> bool {
    let is_accessory = |placement: &Placement| {
        placement.layer == Layer::Accessory && !placement.covers().contains(Position::Back)
    };
    world.exists(garment) && world[garment].def.wear.iter().all(is_accessory)
}

/// Whether a garment is worn over the face, so that its wearer may be known by it.
fn is_a_mask(world: &World, garment: Id) -> bool {
    world.exists(garment)
        && world
            .placement(garment)
            .is_some_and(|placement| placement.covers().contains(Position::Face))
}

/// Where a thing is to be put. Everyone has a bag, so it says whose.
pub(super) fn receptacle(world: &World, prox: Prox) -> &'static str {
    if !world.exists(prox.parent) || world.carrier(prox.parent).is_none() {
        "{other}"
    } else if world.is_worn(prox.parent) {
        "{other} that {target} [be] wearing"
    } else {
        "{other} that {target} [be] carrying"
    }
}

/// What is asked, as it follows "tries to".
fn wish(world: &World, interaction: &Interaction) -> String {
    let wish = match interaction {
        Interaction::Gesture(gesture) => return expression::wish(gesture),
        Interaction::Approach {
            stance: Some(posture),
            ..
        } => return format!("{} {{how}} {{prep}} {{target}}", posture.stance.verb()),
        Interaction::Approach { prep, .. } if prep.family() == Prep::CloseTo => {
            "come close to {target}"
        }
        Interaction::Approach { .. } => "get {prep} {target}",
        Interaction::Follow => "go along with {target}",
        Interaction::Contest(contest) if contest.stake == Stake::Pocket => "pick {target's} pocket",
        Interaction::Contest(_) => "draw {target} into a contest",
        Interaction::Teach(_) => "give {target} a lesson in {language}",
        Interaction::Put { prox, .. } => {
            return format!("put {{a thing}} {{prep}} {}", receptacle(world, *prox));
        }
        Interaction::Take { thing } if is_dropped(world, *thing) => {
            "pick up {thing} from beside {target}"
        }
        Interaction::Take { .. } => "take {thing} from {target}",
        Interaction::Give { .. } => "give {target} {a thing}",
        Interaction::Pay { .. } => "give {target} some money",
        Interaction::Trade { .. } => "give {target} {a thing} in exchange for {other}",
        Interaction::Dress { garment } if is_an_accessory(world, *garment) => {
            "put {a thing} on {target}"
        }
        Interaction::Dress { .. } => "help {target} into {a thing}",
        Interaction::Undress { garment } if is_a_mask(world, *garment) => "unmask {target}",
        Interaction::Undress { .. } => "take {thing} off {target}",
        Interaction::Unseat { .. } => "get {target} up from {thing}",
        Interaction::Drive { .. } => "set off with {target} aboard",
    };
    wish.to_owned()
}

/// The request as one clause, which serves for both of the two.
fn putting(world: &World, interaction: &Interaction) -> String {
    let clause = match interaction {
        Interaction::Give { .. } => "[offer] {target} {a thing}",
        Interaction::Pay { .. } => "[offer] {target} {sum}",
        Interaction::Trade { .. } => "[offer] {target} {a thing} in exchange for {other}",
        Interaction::Follow => "[ask] to go along with {target}",
        Interaction::Teach(_) => "[offer] {target} a lesson in {language}",
        Interaction::Unseat { .. } => "[ask] {target} to get up, so that {thing} can be moved",
        Interaction::Drive { .. } => "[ask] whether {target} will ride along in {thing}",
        _ => return format!("{{actor}} [move] to {}", wish(world, interaction)),
    };
    format!("{{actor}} {clause}")
}

/// A contest with its terms, which serves for both of the two.
fn challenging(contest: &Contest) -> String {
    let Contest {
        mine,
        theirs,
        stake,
    } = contest;
    let terms = format!("{{actor's}} {mine} against {{target's}} {theirs}");
    match stake {
        Stake::Story(_) => {
            format!("{{actor}} [challenge] {{target}} to a contest: {terms}. {{reason}}")
        }
        Stake::Pocket => format!(
            "{{actor}} would like to try picking {{target's}} pocket: {terms}, with one thing in it at stake."
        ),
    }
}

fn is_coming_close(interaction: &Interaction) -> bool {
    matches!(interaction, Interaction::Approach { prep, stance: None } if prep.family() == Prep::CloseTo)
}

/// What the one who is asked is told.
pub(super) fn asking(world: &World, interaction: &Interaction) -> String {
    match interaction {
        Interaction::Contest(contest) => challenging(contest),
        _ if is_coming_close(interaction) => "{actor} [begin] to move close to you.".to_owned(),
        // They may be wearing more than one thing over their face.
        Interaction::Undress { .. } => "{actor} [move] to take {thing} off you.".to_owned(),
        _ => format!("{}.", putting(world, interaction)),
    }
}

/// What the one who asks is told.
pub(super) fn waiting(world: &World, interaction: &Interaction) -> String {
    if let Interaction::Contest(contest) = interaction {
        challenging(contest)
    } else if is_coming_close(interaction) {
        "You try to approach close to {target}, and wait for an answer.".to_owned()
    } else if asks_yes_or_no(interaction) {
        format!("{}.", putting(world, interaction))
    } else {
        format!("{}, and wait for an answer.", putting(world, interaction))
    }
}

/// Why the asker cannot ask yet. It says what the request had to do with the target, which they may not have known.
pub(super) fn too_soon(interaction: &Interaction, wait: Millis) -> String {
    let reason = match interaction {
        Interaction::Take { .. } => {
            "{thing} [be] in {target's} keeping, and it is too soon to ask {target.them} again."
        }
        Interaction::Unseat { .. } => {
            "{target} [be] using {thing}, and it is too soon to ask {target.them} again."
        }
        Interaction::Drive { .. } => {
            "{target} [be] aboard, and it is too soon to ask {target.them} again."
        }
        _ => "It is too soon to ask {target} again.",
    };
    let wait = match wait {
        0..=5_000 => "a moment".to_owned(),
        5_001..=15_000 => "a little longer".to_owned(),
        15_001..=30_000 => "half a minute".to_owned(),
        _ => duration(wait),
    };
    format!("{reason} You must wait {wait}.")
}

/// A refusal for all around to see.
pub(super) fn countering(world: &World, interaction: &Interaction) -> String {
    let drawing_back = "{target.they} [draw] back";
    let mut rejection = match interaction {
        Interaction::Gesture(gesture) => {
            gesture.social.countered.as_deref().unwrap_or(drawing_back)
        }
        Interaction::Approach { .. } => drawing_back,
        _ => "{target.they} will have none of it",
    }
    .to_owned();
    // Where both are spoken of, two pronouns might be alike.
    if crate::text::template::roles(&rejection).any(|role| role == "actor") {
        rejection = rejection.replacen("{target.they}", "{target}", 1);
    }
    format!(
        "{{actor}} [try] to {}, but {rejection}.",
        wish(world, interaction)
    )
}
