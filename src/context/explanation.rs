//! The arithmetic of an event, for a builder's `explain`.

use std::borrow::Cow;
use std::fmt::Write;

use crate::narration::lines;
use crate::perception::{Reckoning, View, reckonings};
use crate::sessions::Explanation;
use crate::text::plain;
use crate::world::definition::{Fluency, Sense};
use crate::world::event::Event;
use crate::world::{Id, Role};

const MOST_SUMS: usize = 300;

/// A builder sees every id, but only an admin sees through a mask.
pub fn name_for_staff<'w>(view: &View<'w>, role: Role, id: Id) -> Cow<'w, str> {
    let world = view.world();
    if !world.is_player(id) {
        format!("{} ({})", world[id].def.name.text(), world[id].key).into()
    } else if role == Role::Admin {
        world.true_name(id).into()
    } else if world[id].node() == view.room {
        plain(&view.a(id)).into()
    } else {
        "someone".into()
    }
}

/// The view is that of the event's source.
pub(super) fn explain(view: &View, role: Role, event: &Event) -> Explanation {
    let observers = reckonings(view.world(), view.cache(), event, MOST_SUMS);
    let mut explanation = Explanation::with_capacity(observers.len());
    for (id, sums) in observers {
        explanation.add(&name_for_staff(view, role, id), sums);
    }
    explanation
}

/// One line for each person and each sense.
pub fn explanation_text(explanation: &Explanation) -> String {
    let mut told = Vec::new();
    for (name, sums) in explanation.observers() {
        for (sense, sum) in sums.iter() {
            told.push(format!("{name}, by {sense}: {}", arithmetic(sense, *sum)));
        }
    }
    told.truncate(MOST_SUMS);
    lines(told)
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
        (sum.ear, "ear to the door"),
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
    for (decibels, cause) in terms {
        if decibels != 0 {
            let sign = if decibels < 0 { '-' } else { '+' };
            _ = write!(text, " {sign} {} {cause}", decibels.abs());
        }
    }
    let verdict = if sum.margin() < 0 {
        "missed".to_owned()
    } else if *sense == Sense::Sound && !sum.is_clear() {
        format!("heard, with {}% of any words", sum.share_of(100))
    } else {
        "perceived".to_owned()
    };
    text = format!("{text} = {}, {verdict}.", sum.margin());
    if sum.fluency < Fluency::FULL && sum.clarity() > 0 {
        _ = write!(
            text,
            " For words, {} - {} language (skill {}) = {}, so {}% of the words are understood.",
            sum.clarity(),
            sum.language_loss(),
            sum.fluency,
            sum.clarity() - sum.language_loss(),
            sum.share_of(sum.fluency.percent().into()),
        );
    }
    text
}
