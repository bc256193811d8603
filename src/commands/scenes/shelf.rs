//! A player's logs: listing them, giving one up, and downloading one.

use super::checks::{kept_log, leading_number, reader, write_all};
use crate::commands::ago::ago;
use crate::context::Context;
use crate::english::{capitalise, counted};
use crate::logs::{self, LogHead, MemberNumber, Verdict};
use crate::narration::lines;
use crate::resolve::Outcome;
use crate::rules::scenes::called;
use crate::sessions::ServerRequest;
use crate::text::Style;
use crate::world::Id;

const LOGS_ON_A_PAGE: usize = 20;

fn state_of(log: &LogHead, member: MemberNumber) -> &'static str {
    match log.members[member].verdict {
        _ if log.ended.is_none() => "; still being played",
        _ if log.is_shared() => "; published",
        _ if log.is_barred => "; taken down by the staff",
        Verdict::Unasked => "",
        Verdict::Asked => "; you are asked to share it",
        Verdict::Agreed => "; you have agreed to share it",
        Verdict::Refused => "; you have refused to share it",
    }
}

pub(super) fn list(context: &mut Context, me: Id, typed: &str) -> Outcome {
    let key = &context.world[me].key;
    let kept = logs::holdings(&reader(context), key)?;
    if kept.is_empty() {
        return Err("You have no logs. 'scene start' begins one.".into());
    }
    let pages = kept.len().div_ceil(LOGS_ON_A_PAGE);
    let page = leading_number(typed).0.unwrap_or(1).clamp(1, pages as u64) as usize;
    let newest_first = kept.iter().rev().map(|(number, _)| *number);
    let numbers: Vec<u64> = newest_first
        .skip((page - 1) * LOGS_ON_A_PAGE)
        .take(LOGS_ON_A_PAGE)
        .collect();
    let mut text = vec![format!("You keep {}:", counted(kept.len(), "log"))];
    for log in logs::heads(&reader(context), &numbers)?.iter().rev() {
        if let Some(member) = log.keeper(key) {
            let name = capitalise(&called(&context.world, me, log));
            let when = ago(context, log.started);
            text.push(format!(
                "  {name}, in {}, begun {when}{}",
                log.place,
                state_of(log, member)
            ));
        }
    }
    if page < pages {
        text.push(Style::Aside.paint(&format!("'scene logs {}' shows older ones.", page + 1)));
    }
    context.tell(me, lines(text));
    Ok(())
}

pub(super) fn discard(context: &mut Context, me: Id, typed: &str) -> Outcome {
    let (Some(number), confirmation) = leading_number(typed) else {
        return Err("Give the number of the log, as in 'scene discard 12'.".into());
    };
    let (mut log, member) = kept_log(context, me, Some(number))?;
    if log.ended.is_none() {
        return Err("A log can be given up once its scene has ended.".into());
    } else if !confirmation.eq_ignore_ascii_case("yes") {
        let name = called(&context.world, me, &log);
        return Err(format!(
            "That would give up your log of {name} for good. The other members keep theirs, and you keep your say in \
             publishing it. If nobody else keeps it, any page goes too. To go on, 'scene discard {number} yes'."
        )
        .into());
    }
    let mut freed = logs::bytes_freed(&reader(context))?;
    write_all(context, logs::give_up(&mut log, member, &mut freed));
    context.tell(me, format!("You give up your log of scene {number}."));
    Ok(())
}

/// The server makes the link, since the game has no luck that could not be foretold.
pub(super) fn download(context: &mut Context, me: Id, typed: &str) -> Outcome {
    let (log, _) = kept_log(context, me, leading_number(typed).0)?;
    if context.site.is_none() {
        return Err(
            "This game has no web site to download from. 'scene log' shows a log here.".into(),
        );
    }
    if let Some(session) = context
        .sessions
        .get(me)
        .and_then(|session| session.connection())
    {
        context.server_requests.push(ServerRequest::LinkToLog {
            session,
            character: context.world[me].key.clone(),
            log: log.number,
        });
    }
    Ok(())
}
