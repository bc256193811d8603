//! The arithmetic of an event, for a builder's `explain`.

use std::fmt::Write;

use crate::narration::lines;
use crate::perception::{Reckoning, View, reckonings};
use crate::text::plain;
use crate::world::definition::{Fluency, Sense};
use crate::world::event::Event;
use crate::world::{Id, Role};

const MOST_SUMS: usize = 300;

/// A builder sees every id, but only an admin sees through a mask.
pub fn name_for_staff(view: &View, role: Role, id: Id) -> String {
    let world = view.world();
    if !world.is_player(id) {
        format!("{} ({})", world[id].def.name.text(), world[id].key)
    } else if role == Role::Admin {
        world.true_name(id).to_owned()
    } else if world[id].node() == view.room {
        plain(&view.a(id))
    } else {
        "someone".to_owned()
    }
}

/// One line for each person and each sense. The view is that of the event's source.
pub(super) fn explain(view: &View, role: Role, event: &Event) -> String {
    let sums = reckonings(view.world(), view.cache(), event)
        .into_iter()
        .take(MOST_SUMS);
    lines(sums.map(|(id, sense, sum)| {
        format!(
            "{}, by {sense}: {}",
            name_for_staff(view, role, id),
            arithmetic(&sense, sum)
        )
    }))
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
