//! Agreeing to publish a log, and taking it down.

use super::checks::{leading_number, member_log, no_such_log, reader, write_all};
use crate::commands::verb::Command;
use crate::context::Context;
use crate::english::and_list;
use crate::logs::{self, LogHead, MemberNumber, Verdict};
use crate::narration::lines;
use crate::resolve::{Outcome, Refusal};
use crate::rules::expression::check_voice;
use crate::rules::scenes::{ask_to_share, notify};
use crate::text::Style;
use crate::world::{Id, Role};

const TERMS: [&str; 4] = [
    "Anyone could read it on the web, through the eyes of each member in turn. So all that you said or did that any member \
     perceived would be public, whispers included, and so would all that you perceived of them.",
    "Nothing is shown of what those outside the scene did, and where a member's line names one of them it says \"someone\". Names that were \
     typed out or spoken stay as they are.",
    "Each mask or disguise is a witness of its own, and is not tied to its wearer unless a member saw it go on or come off. \
     Readers may still guess, from who comes as another goes.",
    "A member who only passed through is left out, unless they ask to be in. If two members played with a block between them \
     the log is never published, and nobody is told why.",
];

const GUESTS_ARE_LEFT_OUT: &str =
    "Nothing that a guest does or perceives is ever published, so a guest is not asked.";

fn shareable(context: &Context, me: Id, typed: &str) -> Result<(LogHead, MemberNumber), Refusal> {
    let (log, member) = member_log(context, me, leading_number(typed).0)?;
    if log.members[member].is_guest {
        return Err(GUESTS_ARE_LEFT_OUT.into());
    } else if log.ended.is_none() {
        return Err("A log can be published once its scene has ended, when all can see what they are agreeing to.".into());
    } else if log.is_barred {
        return Err("The staff have taken that log down, so it cannot be published.".into());
    } else if log.is_shared() && log.members[member].verdict == Verdict::Agreed {
        return Err(format!(
            "{} 'scene unshare {}' takes it down.",
            published(context, &log),
            log.number
        )
        .into());
    }
    Ok((log, member))
}

fn published(context: &Context, log: &LogHead) -> String {
    let number = log.number.to_string();
    match &context.site {
        Some(site) => format!(
            "The log of scene {number} is published at {}",
            site.log(&number)
        ),
        None => format!(
            "The log of scene {number} is published, though this game has no web site at present."
        ),
    }
}

pub(super) fn show_terms(context: &mut Context, me: Id, typed: &str) -> Outcome {
    let (log, member) = shareable(context, me, typed)?;
    tell_terms(context, me, &log, member);
    Ok(())
}

fn tell_terms(context: &mut Context, me: Id, log: &LogHead, member: MemberNumber) {
    let number = log.number;
    let title = Style::Authored.paint(&log.name());
    let mut text = vec![format!(
        "If every member agrees, the log of scene {number} is published as \"{title}\", in {}.",
        log.place
    )];
    text.extend(
        log.summary
            .iter()
            .map(|summary| format!("Summary: {}", Style::Authored.paint(&summary.text))),
    );
    text.extend(TERMS.map(str::to_owned));
    let own = log
        .personas
        .iter()
        .filter(|persona| persona.seat == member && persona.is_witness);
    let labels: Vec<String> = own
        .map(|persona| Style::Person.paint(&persona.label))
        .collect();
    if !labels.is_empty() {
        text.push(format!("You would appear as {}.", and_list(&labels)));
    }
    let afterwards = if log.has_say(member) {
        "You can take it down later."
    } else {
        "You only passed through, so the others can publish it without you, and your answer is for your own view of it."
    };
    text.push(format!(
        "'scene preview {number}' shows your view of it. Then 'scene agree {number}' or 'scene refuse {number}'. {afterwards}"
    ));
    context.tell(me, lines(text));
    if let Some(session) = context.sessions.get_mut(me) {
        session.scene.terms_read = Some((number, log.revision));
    }
}

/// Nobody is told who has agreed, or how many have yet to.
pub(super) fn agree(context: &mut Context, me: Id, typed: &str) -> Outcome {
    let (mut log, member) = shareable(context, me, typed)?;
    check_voice(context, me)?;
    let terms_read = context
        .sessions
        .get(me)
        .and_then(|session| session.scene.terms_read);
    if terms_read != Some((log.number, log.revision)) {
        context.tell(me, "First, this is what you would be agreeing to.");
        tell_terms(context, me, &log, member);
        return Ok(());
    }
    let was_shared = log.is_shared();
    log.members[member].verdict = Verdict::Agreed;
    if was_shared {
        context.tell(me, format!("You agree. {}", published(context, &log)));
    } else if log.is_shared() {
        let news = published(context, &log);
        tell_members(context, &log, &news);
    } else {
        context.tell(me, "You agree. The other members are asked, now or when they return, and it is published once all have agreed.");
    }
    for seat in 0..log.members.len() {
        let has_say = log.has_say(seat);
        let other = &mut log.members[seat];
        if let (Verdict::Unasked, Some(character)) = (other.verdict, &other.character)
            && has_say
        {
            other.verdict = Verdict::Asked;
            match context.world.find(character) {
                Some(id) if context.sessions.is_connected(id) => {
                    ask_to_share(context, id, &[log.number])
                }
                _ => context.world.keep_log_question(character, log.number),
            }
        }
    }
    write_all(context, logs::put_head(&log));
    Ok(())
}

fn tell_members(context: &mut Context, log: &LogHead, news: &str) {
    for character in log.members.iter().flat_map(|member| &member.character) {
        if let Some(id) = context.world.find(character) {
            notify(context, id, news);
        }
    }
}

/// It takes down a page, and keeps one from going up until this member says otherwise.
pub(super) fn refuse(context: &mut Context, me: Id, typed: &str) -> Outcome {
    let (mut log, member) = member_log(context, me, leading_number(typed).0)?;
    let number = log.number;
    if log.members[member].is_guest {
        return Err(GUESTS_ARE_LEFT_OUT.into());
    } else if log.ended.is_none() {
        return Err(
            "Nothing is published while a scene goes on, nor afterwards unless you agree.".into(),
        );
    }
    let was_shared = log.is_shared();
    log.members[member].verdict = Verdict::Refused;
    write_all(context, logs::put_head(&log));
    if !log.has_say(member) {
        context.tell(me, format!("You only passed through scene {number}, so the others can publish their own part. No page will have your view of it."));
        return Ok(());
    } else if was_shared {
        tell_members(
            context,
            &log,
            &format!("A member has taken down the log of scene {number}."),
        );
    }
    context.tell(me, format!("The log of scene {number} stays unpublished, and you will not be asked again. Nobody is told that it was you."));
    Ok(())
}

/// An admin's taking down of a page, or allowing it again.
pub(super) fn bar(
    context: &mut Context,
    command: &Command,
    typed: &str,
    is_barred: bool,
) -> Outcome {
    let me = command.me();
    if context.sessions.role(me) != Role::Admin {
        return Err("Only an admin can do that. A member can 'scene unshare' their own, and anyone can 'report' a page.".into());
    }
    let number = leading_number(typed)
        .0
        .ok_or("Give the number of the log.")?;
    let log = logs::head(&reader(context), number)?;
    let mut log = log
        .filter(|log| log.ended.is_some())
        .ok_or_else(|| no_such_log(number))?;
    if is_barred && log.is_shared() {
        tell_members(
            context,
            &log,
            &format!("The staff have taken down the log of scene {number}."),
        );
    }
    log.is_barred = is_barred;
    log.revise();
    write_all(context, logs::put_head(&log));
    let (deed, state) = if is_barred {
        ("barred", "cannot be published")
    } else {
        ("unbarred", "can be published if its members agree")
    };
    context.audit(command.actor, format!("{deed} the log of scene {number}"));
    context.tell(me, format!("The log of scene {number} {state}."));
    Ok(())
}
