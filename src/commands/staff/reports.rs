//! Reading and closing players' reports.

use crate::commands::community::character_named;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{counted, duration};
use crate::narration::lines;
use crate::resolve::{Outcome, Refusal};
use crate::text::Style;
use crate::world::{Report, World};

pub(in crate::commands) const REPORTS: &[Verb] = &[Verb {
    names: &["reports"],
    usage: "reports [page NUMBER]\nreports NUMBER\nreports close NUMBER\nreports close from NAME",
    help: "Lists the open reports, shows one with its evidence under true names, or closes one, or all of one player's. \
           The last hundred that were closed can still be read.",
    handler: Handler::Run(reports),
}];

const PER_PAGE: usize = 50;
/// A list shows only the start of each complaint.
const LONGEST_IN_LIST: usize = 200;

fn reports(context: &mut Context, command: &Command) -> Outcome {
    let world = &context.world;
    let text = match &command.words().list()[..] {
        [] => list(world, 1),
        ["page", number] => list(
            world,
            number
                .parse()
                .map_err(|_| "Give the number of a page: 'reports page 2'.")?,
        ),
        ["close", "from", name @ ..] => {
            let name = character_named(world, &name.join(" "))?.name.text();
            let theirs = world
                .community
                .open_reports()
                .filter(|report| report.by == name);
            let numbers: Vec<u64> = theirs.map(|report| report.number).collect();
            if numbers.is_empty() {
                return Err("Nobody of that name has a report open.".into());
            }
            for &number in &numbers {
                close(context, command, number);
            }
            format!("You close {}.", counted(numbers.len(), "report"))
        }
        ["close", "all"] => return Err(
            "Reports are closed one at a time, or one player's at once: 'reports close from NAME'."
                .into(),
        ),
        ["close", number] => {
            let number = numbered(world, number)?.number;
            close(context, command, number);
            format!("Report {number} is closed.")
        }
        [number] => {
            let report = numbered(world, number)?;
            let text = in_full(world, report);
            context.audit(command.actor, format!("read report {}", report.number));
            text
        }
        _ => return Err("Try 'reports', 'reports NUMBER' or 'reports close NUMBER'.".into()),
    };
    context.tell(command.me(), text);
    Ok(())
}

fn numbered<'w>(world: &'w World, number: &str) -> Result<&'w Report, Refusal> {
    let report = number
        .parse()
        .ok()
        .and_then(|number: u64| world.community.reports().get(&number));
    report.ok_or_else(|| "There is no such report. 'reports' lists them.".into())
}

fn close(context: &mut Context, command: &Command, number: u64) {
    let admin = context.world.name_of(command.actor).to_owned();
    context.audit(command.actor, format!("close report {number}"));
    context.world.close_report(number, admin);
}

fn heading(world: &World, report: &Report, complaint: &str) -> String {
    let closed = report
        .closed_by
        .as_ref()
        .map_or(String::new(), |admin| format!(", closed by {admin}"));
    let ago = duration(world.now.saturating_sub(report.at).max(1));
    format!(
        "Report {}, from {}, {ago} ago{closed}: {}",
        report.number,
        report.by,
        Style::Authored.paint(complaint)
    )
}

fn list(world: &World, page: usize) -> String {
    let open: Vec<&Report> = world.community.open_reports().collect();
    if open.is_empty() {
        return "There are no open reports.".to_owned();
    }
    let pages = open.len().div_ceil(PER_PAGE);
    let page = page.clamp(1, pages);
    let mut rows = Vec::new();
    for report in open.iter().skip((page - 1) * PER_PAGE).take(PER_PAGE) {
        let start = &report.complaint[..report.complaint.floor_char_boundary(LONGEST_IN_LIST)];
        let more = if start.len() < report.complaint.len() {
            "..."
        } else {
            ""
        };
        rows.push(heading(world, report, &format!("{start}{more}")));
    }
    if page < pages {
        rows.push(format!(
            "That is page {page} of {pages}. 'reports page {}' shows the next.",
            page + 1
        ));
    }
    lines(rows)
}

fn in_full(world: &World, report: &Report) -> String {
    let mut rows = vec![heading(world, report, &report.complaint)];
    for (at, by, text) in &report.evidence {
        let seconds_before = report.at.saturating_sub(*at) / 1000;
        let text = Style::Authored.paint(&text.replace('\n', " / "));
        rows.push(format!(
            "-{seconds_before}s [{}] {text}",
            by.as_deref().unwrap_or("world")
        ));
    }
    lines(rows)
}
