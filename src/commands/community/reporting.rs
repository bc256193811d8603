//! Telling the admins of a problem.

use super::dossier::evidence_within;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::resolve::{Outcome, at_most};
use crate::rules::messages::file_report;

pub(in crate::commands) const REPORTING: &[Verb] = &[Verb {
    names: &["report"],
    usage: "report TEXT",
    help: "Tells the admins of a problem. They get your words, what 'recall 100' would show you and what others have said \
           in your hearing in the last half hour, with the true name of whoever did each thing. Nobody else is told. \
           Their answer is in 'tickets'. To stop someone at once, use 'block'.",
    handler: Handler::Run(report),
}];

const LONGEST_COMPLAINT: usize = 2000;
/// The bytes of evidence in a report. Once many are open, each gets less.
const EVIDENCE_BYTES: usize = 24 << 10;
const MANY_OPEN: usize = 100;
const EVIDENCE_BYTES_AMONG_MANY: usize = 4 << 10;

pub(in crate::commands) fn check_complaint(complaint: &str) -> Outcome {
    if complaint.is_empty() {
        return Err("Say what the problem is: 'report someone keeps following me'.".into());
    }
    at_most(LONGEST_COMPLAINT, "A report", complaint)
}

fn report(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    check_complaint(command.rest)?;
    let asker = context.world.character(command.actor).clone();
    file_report(context, &asker, command.rest, |context, open| {
        let budget = if open < MANY_OPEN {
            EVIDENCE_BYTES
        } else {
            EVIDENCE_BYTES_AMONG_MANY
        };
        evidence_within(&context.world, &context.sessions.evidence(me), budget)
    })?;
    context.tell(me, "Your report has gone to the admins, with what you have lately seen and heard. Nobody else is told.");
    Ok(())
}
