//! What builders and the operator are told of a start or a reload.

use std::collections::{BTreeMap, BTreeSet};

use crate::english::{and_list, counted};
use crate::world::definition::IdSort;
use crate::world::{Installed, Loss, LossKind};

const MOST_LINES: usize = 20;
const MOST_NAMES: usize = 4;

pub(super) fn headline(done: &Installed) -> String {
    format!(
        "World reloaded: {} added, {} changed, {} removed and {} rehoused.",
        done.added.len(),
        done.changed.len() + done.scripts,
        done.removed,
        done.rehoused
    )
}

pub(super) fn refusal(diagnostics: &str) -> String {
    let diagnostics: Vec<_> = diagnostics.lines().map(crate::text::clean).collect();
    format!(
        "The world files have faults, so nothing has changed.\n{}",
        crate::text::Style::Verbatim.paint(&diagnostics.join("\n"))
    )
}

pub(super) const UNDONE: &str = "Something went wrong with the reload, so nothing has changed. The operator can see why in the log.";

/// A line for each rename that was guessed, and for each thing whose lack costs players something.
pub(super) fn particulars(done: &Installed) -> Vec<String> {
    let mut lines = Vec::new();
    for (old, new) in &done.inferred {
        let sort = match old.sort {
            IdSort::Prototype => "the prototype ",
            IdSort::Mark => "the mark ",
            IdSort::Signal => "the signal ",
            IdSort::TimedEvent => "the timed event ",
            _ => "",
        };
        lines.push(format!(
            "It looks as if {sort}'{}' is now '{new}', so what was saved has followed it.",
            old.id
        ));
    }
    shorten(&mut lines);

    let mut by_cause: BTreeMap<&str, BTreeMap<LossKind, Vec<&str>>> = BTreeMap::new();
    for Loss {
        kind,
        lacking,
        name,
    } in &done.losses
    {
        by_cause
            .entry(lacking)
            .or_default()
            .entry(*kind)
            .or_default()
            .push(name);
    }
    let mut losses = Vec::new();
    for (lacking, by_kind) in &by_cause {
        let effects: Vec<String> = by_kind
            .iter()
            .map(|(kind, names)| effect(*kind, names))
            .collect();
        losses.push(format!("Without '{lacking}', {}.", and_list(&effects)));
    }
    shorten(&mut losses);
    if !losses.is_empty() {
        losses.push("All this is undone if those ids come back, or if their new entries name them with 'was'.".to_owned());
    }
    lines.extend(losses);
    lines
}

fn shorten(lines: &mut Vec<String>) {
    if lines.len() > MOST_LINES {
        let rest = lines.len() - (MOST_LINES - 1);
        lines.truncate(MOST_LINES - 1);
        lines.push(format!("There are {rest} more like these."));
    }
}

/// The first few, each once.
pub(super) fn some_of<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let distinct: BTreeSet<&str> = names.iter().copied().collect();
    let mut shown: Vec<&str> = distinct.iter().copied().take(MOST_NAMES).collect();
    if distinct.len() > MOST_NAMES {
        shown.push("others");
    }
    shown
}

/// It never says who has a thing or a mark, since builders see into no pockets.
fn effect(kind: LossKind, names: &[&str]) -> String {
    let count = names.len();
    let verb = |one: &'static str, several: &'static str| if count == 1 { one } else { several };
    let named = |noun| format!("{} ({})", counted(count, noun), and_list(&some_of(names)));
    match kind {
        LossKind::PlayerMoved => {
            format!("{} {} moved", counted(count, "player"), verb("is", "are"))
        }
        LossKind::ThingMoved => format!("{} {} moved", named("thing"), verb("is", "are")),
        LossKind::OutOfPlay => format!("{} {} out of play", named("thing"), verb("is", "are")),
        LossKind::Keepsake => format!(
            "{} {} kept but {} nothing",
            named("carried thing"),
            verb("is", "are"),
            verb("does", "do")
        ),
        LossKind::Timer => format!("{} {} stopped", named("timer"), verb("is", "are")),
        LossKind::Mark => format!("{} {} not show", counted(count, "mark"), verb("does", "do")),
    }
}
