//! Telling the admins of a problem.

use super::dossier::evidence_within;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::cardinal;
use crate::resolve::{Outcome, at_most};
use crate::text::Style;
use crate::world::{Report, Role};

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
fn report(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    if command.rest.is_empty() {
        return Err("Say what the problem is: 'report someone keeps following me'.".into());
    }
    at_most(LONGEST_COMPLAINT, "A report", command.rest)?;
    let by = context.world.name_of(command.actor).to_owned();
    let community = &context.world.community;
    let open = community.open_reports().count();
    let account = context.world.character(command.actor).account;
    let own_names = context.world.cast().names_of(account);
    let own = community
        .open_reports()
        .filter(|report| own_names.contains(&report.by.as_str()))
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
    let evidence = evidence_within(&context.world, &context.sessions.evidence(me), budget);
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
