//! Telling the admins of a problem, with evidence of a bounded size.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::cardinal;
use crate::resolve::{Outcome, at_most};
use crate::sessions::RecalledLine;
use crate::text::{Style, plain};
use crate::world::definition::Key;
use crate::world::{Millis, Report, Role, World};

pub(in crate::commands) const REPORTING: &[Verb] = &[Verb {
    names: &["report"],
    usage: "report TEXT",
    help: "Tells the admins of a problem. They get your words, what 'recall 100' would show you and what others have said \
           in your hearing in the last half hour, with the true name of whoever did each thing. Nobody else is told. \
           To stop someone at once, use 'block'.",
    handler: Handler::Run(report),
}];

const LONGEST_COMPLAINT: usize = 2000;
const MOST_OPEN_FROM_ONE: usize = 5;
/// The bytes of evidence in a report. Once many are open, each gets less, and at the last limit no more are taken
/// from anyone who has one open.
const EVIDENCE_BYTES: usize = 24 << 10;
const MANY_OPEN: usize = 100;
const EVIDENCE_BYTES_AMONG_MANY: usize = 4 << 10;
const MOST_OPEN: usize = 1000;
/// Lines are cut down to this, and then left out, until the evidence fits.
const SHORTEST_CUT: usize = 160;
/// What a line costs beyond its text.
const LINE_OVERHEAD: usize = 32;

fn report(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    if command.rest.is_empty() {
        return Err("Say what the problem is: 'report someone keeps following me'.".into());
    }
    at_most(LONGEST_COMPLAINT, "A report", command.rest)?;
    let by = context.world.name_of(command.actor).to_owned();
    let community = &context.world.community;
    let open = community.open_reports().count();
    let own = community
        .open_reports()
        .filter(|report| report.by == by)
        .count();
    if own >= MOST_OPEN_FROM_ONE || (own > 0 && open >= MOST_OPEN) {
        let waiting = if own == 1 {
            "a report".to_owned()
        } else {
            format!("{} reports", cardinal(own))
        };
        return Err(format!(
            "You have {waiting} waiting already. An admin will get to what you have sent."
        )
        .into());
    }
    let budget = if open < MANY_OPEN {
        EVIDENCE_BYTES
    } else {
        EVIDENCE_BYTES_AMONG_MANY
    };
    let number = community
        .reports()
        .keys()
        .next_back()
        .map_or(1, |last| last + 1);
    let evidence = evidence_within(&context.world, context.sessions.evidence(me), budget);
    let alert = Style::Alert.paint(&format!("{by} has filed a report. See 'reports {number}'."));
    let complaint = command.rest.to_owned();
    context.world.file_report(Report {
        number,
        at: context.world.now,
        by,
        complaint,
        evidence,
        closed_by: None,
    });
    context.inform(&context.sessions.with_role(Role::Admin), &alert);
    context.tell(me, "Your report has gone to the admins, with what you have lately seen and heard. Nobody else is told.");
    Ok(())
}

/// Each author has an equal share of the budget, so that one who floods costs only their own lines.
fn evidence_within(
    world: &World,
    lines: Vec<Rc<RecalledLine>>,
    budget: usize,
) -> Vec<(Millis, Option<String>, String)> {
    let mut by_author: FxHashMap<Option<&Key>, Vec<(usize, String)>> = FxHashMap::default();
    for (number, line) in lines.iter().enumerate() {
        by_author
            .entry(line.author.as_ref().map(|author| &author.key))
            .or_default()
            .push((number, plain(&line.text)));
    }
    let sizes: Vec<usize> = by_author
        .values()
        .map(|texts| {
            texts
                .iter()
                .map(|(_, text)| text.len() + LINE_OVERHEAD)
                .sum()
        })
        .collect();
    let share = fair_share(sizes, budget);
    let mut kept = Vec::new();
    for (author, texts) in by_author {
        let name = author
            .and_then(|key| world.find(key))
            .map(|id| world.true_name(id).to_owned());
        kept.extend(
            shortened(texts, share)
                .into_iter()
                .map(|(number, text)| (number, name.clone(), text)),
        );
    }
    kept.sort_unstable();
    kept.into_iter()
        .map(|(number, name, text)| (lines[number].at, name, text))
        .collect()
}

/// One author's lines within a budget: the longest are cut first, and then those in the middle are left out.
fn shortened(mut texts: Vec<(usize, String)>, budget: usize) -> Vec<(usize, String)> {
    let cost = |text: &str| text.len() + LINE_OVERHEAD;
    let longest = fair_share(texts.iter().map(|(_, text)| cost(text)).collect(), budget)
        .saturating_sub(LINE_OVERHEAD)
        .max(SHORTEST_CUT);
    for (_, text) in &mut texts {
        if text.len() > longest {
            text.truncate(text.floor_char_boundary(longest - 3));
            text.push_str("...");
        }
    }
    let mut total: usize = texts.iter().map(|(_, text)| cost(text)).sum();
    let mut left_out = 0;
    while total > budget && texts.len() > 2 {
        total -= cost(&texts.remove(texts.len() / 2).1);
        left_out += 1;
    }
    if left_out > 0 {
        let before_gap = (texts.len() - 1) / 2;
        texts[before_gap].1.push_str(&format!(
            " ({left_out} more of their lines are left out here.)"
        ));
    }
    texts
}

/// The most that any one claim can have, when each gets all that it asks for up to that much.
fn fair_share(mut claims: Vec<usize>, mut budget: usize) -> usize {
    claims.sort_unstable();
    for (met, &claim) in claims.iter().enumerate() {
        let share = budget / (claims.len() - met);
        if claim > share {
            return share;
        }
        budget -= claim;
    }
    usize::MAX
}
