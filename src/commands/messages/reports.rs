//! The admins' short way to those tickets that are reports.

use super::tickets::{TicketList, close, list, show};
use super::typed::{answer_with, number_in, order_in, without_page};
use crate::commands::community::character_named;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::counted;
use crate::messages::TicketKind;
use crate::resolve::Refusal;
use crate::rules::messages::TicketDesk;

pub(in crate::commands) const REPORTS: &[Verb] = &[Verb {
    names: &["reports"],
    usage: "reports [page NUMBER]\nreports NUMBER\nreports close NUMBER[=TEXT]\nreports close from NAME",
    help: "Lists the open reports, shows one with its evidence under true names, or closes one, or all of one player's. \
           A report is a ticket that only admins and its writer see, so 'ticket reply', 'note', 'assign' and 'reopen' work \
           on it. Its writer is never shown the evidence. The last hundred that were closed can still be read.",
    handler: Handler::Run(|context, command| answer_with(context, command, reports)),
}];

fn reports(context: &mut Context, command: &Command) -> Result<String, Refusal> {
    let (order, rest) = order_in(command.rest);
    let (which, name) = order_in(rest);
    match (&*order, &*which, number_in(without_page(command.rest).0)) {
        ("" | "page", ..) => list(context, command, TicketList::OpenReports),
        ("close", "from", _) => close_all_from(context, command, name),
        ("close", "all", _) => Err(
            "Reports are closed one at a time, or one player's at once: 'reports close from NAME'."
                .into(),
        ),
        ("close", ..) => close(context, command, rest),
        (.., Some(number)) => show(context, command, number),
        _ => Err("Try 'reports', 'reports NUMBER' or 'reports close NUMBER'.".into()),
    }
}

fn close_all_from(context: &mut Context, command: &Command, name: &str) -> Result<String, Refusal> {
    let asker = Some(character_named(&context.world, name)?.key.clone());
    let mut desk = TicketDesk::load(context)?;
    let mut numbers = Vec::new();
    for thread in desk.tickets.threads() {
        let ticket = &thread.detail;
        if ticket.kind == TicketKind::Report
            && ticket.closure.is_none()
            && ticket.asker.key == asker
        {
            numbers.push(thread.number);
        }
    }
    if numbers.is_empty() {
        return Err("Nobody of that name has a report open.".into());
    }
    let admin = context.world.character(command.actor).clone();
    desk.close(context, &numbers, &admin, "")?;
    desk.save(context);
    for number in &numbers {
        context.audit(command.actor, format!("close report {number}"));
    }
    Ok(format!("You close {}.", counted(numbers.len(), "report")))
}
