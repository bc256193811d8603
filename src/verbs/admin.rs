//! Admins' commands. Each is written to the audit log, with true names.

use super::ooc::player_named;
use super::{Command, Outcome, Stage, Verb};
use crate::english::duration;
use crate::grammar::first_word;
use crate::narration::lines;
use crate::text::Style;
use crate::world::session::{ServerRequest, SessionId};
use crate::world::{Id, Millis, Report};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["boot"],
        usage: "boot NAME [REASON]",
        help: "Logs a player out. They can come back, unless you ban them.",
        run: boot,
    },
    Verb {
        names: &["ban"],
        usage: "ban NAME|ADDRESS|RANGE [REASON]",
        help: "Keeps out an account, an address, or a range such as 192.0.2.0/24, and disconnects whoever it matches.",
        run: ban,
    },
    Verb {
        names: &["unban"],
        usage: "unban NAME|ADDRESS|RANGE",
        help: "Lifts a ban.",
        run: ban,
    },
    Verb {
        names: &["bans"],
        usage: "bans",
        help: "Lists the bans.",
        run: ban,
    },
    Verb {
        names: &["whois"],
        usage: "whois NAME",
        help: "Shows the addresses that a player has lately logged in from, and the other accounts that have used each.",
        run: whois,
    },
    Verb {
        names: &["mute"],
        usage: "mute NAME [MINUTES] [REASON]",
        help: "Keeps a player from speaking, emoting, paging and describing themself, for an hour unless you say how long.",
        run: mute,
    },
    Verb {
        names: &["unmute"],
        usage: "unmute NAME",
        help: "Lifts a mute.",
        run: mute,
    },
    Verb {
        names: &["announce"],
        usage: "announce TEXT",
        help: "Tells everyone in the world something, out of character.",
        run: announce,
    },
    Verb {
        names: &["reports"],
        usage: "reports\nreports NUMBER\nreports close NUMBER",
        help: "Lists the open reports, shows one with its evidence under true names, or closes one.",
        run: reports,
    },
    Verb {
        names: &["shutdown"],
        usage: "shutdown now",
        help: "Saves and stops the server.",
        run: shutdown,
    },
];

const USUAL_MUTE_MINUTES: Millis = 60;
const LONGEST_MUTE_MINUTES: Millis = 365 * 24 * 60;
const MOST_LISTED: usize = 50;

fn because(reason: &str) -> String {
    if reason.is_empty() {
        ".".to_owned()
    } else {
        format!(": {}", Style::Authored.paint(reason))
    }
}

fn boot(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let (name, reason) = first_word(rest);
    let player = player_named(stage, name)?;
    let name = stage.world.true_name(player).to_owned();
    if !stage.world[player].is_present() {
        return Err(format!("{name} is not on.").into());
    }
    stage.audit(me, format!("boot {name} {reason}").trim_end().to_owned());
    stage.tell(me, format!("You boot {name}."));
    stage.tell(
        player,
        format!("An admin has disconnected you{}", because(reason)),
    );
    stage.log_out(player);
    Ok(())
}

fn ban(stage: &mut Stage, &Command { me, verb, rest, .. }: &Command) -> Outcome {
    let session: SessionId = stage
        .post
        .inbox(me)
        .and_then(|inbox| inbox.session())
        .ok_or("You are not connected.")?;
    let (admin, (target, reason)) = (stage.world.true_name(me).to_owned(), first_word(rest));
    stage.server_requests.push(match (verb, target.to_owned()) {
        ("bans", _) => ServerRequest::ListBans { session },
        (_, target) if target.is_empty() => {
            return Err(format!("Name an account, an address or a range: '{verb} NAME'.").into());
        }
        ("ban", target) => ServerRequest::Ban {
            session,
            admin,
            target,
            reason: reason.to_owned(),
        },
        (_, target) => ServerRequest::Unban {
            session,
            admin,
            target,
        },
    });
    Ok(())
}

fn whois(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let session = stage.post.inbox(me).and_then(|inbox| inbox.session());
    let (name, _) = first_word(rest);
    if name.is_empty() {
        return Err("Name an account: 'whois NAME'.".into());
    }
    stage.server_requests.push(ServerRequest::Whois {
        session: session.ok_or("You are not connected.")?,
        admin: stage.world.true_name(me).to_owned(),
        name: name.to_owned(),
    });
    Ok(())
}

fn mute(stage: &mut Stage, &Command { me, verb, rest, .. }: &Command) -> Outcome {
    let (name, rest) = first_word(rest);
    let player = player_named(stage, name)?;
    let (number, after) = first_word(rest);
    let (minutes, reason) = number
        .parse::<Millis>()
        .map_or((USUAL_MUTE_MINUTES, rest), |minutes| {
            (minutes.min(LONGEST_MUTE_MINUTES), after)
        });
    let (name, length) = (
        stage.world.true_name(player).to_owned(),
        if verb == "mute" { minutes * 60_000 } else { 0 },
    );
    stage.world.profile_mut(player).muted_until = if length == 0 {
        0
    } else {
        stage.world.now + length
    };
    let (logged, to_admin, to_player) = match duration(length) {
        _ if length == 0 => (
            format!("unmute {name}"),
            format!("{name} can speak again."),
            "An admin has lifted your mute.".to_owned(),
        ),
        span => (
            format!("mute {name} {minutes} {reason}"),
            format!("You mute {name} for {span}."),
            format!("An admin has muted you for {span}{}", because(reason)),
        ),
    };
    stage.audit(me, logged.trim_end().to_owned());
    stage.tell(me, to_admin);
    stage.inform(&[player], &to_player, None);
    Ok(())
}

fn announce(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    if rest.is_empty() {
        return Err("Announce what?".into());
    }
    stage.audit(me, format!("announce {rest}"));
    let heading = Style::Alert.paint(&format!("Announcement from {}:", stage.world.true_name(me)));
    let everyone: Vec<Id> = stage.post.inboxes().map(|(id, _)| id).collect();
    stage.inform(
        &everyone,
        &format!("{heading} {}", Style::Authored.paint(rest)),
        Some(me),
    );
    Ok(())
}

fn reports(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let (now, all) = (stage.world.now, stage.world.community.reports());
    let heading = |report: &Report| {
        let closed = report
            .closed_by
            .as_ref()
            .map_or_else(String::new, |admin| format!(", closed by {admin}"));
        let ago = duration(now.saturating_sub(report.at).max(1));
        format!(
            "Report {}, from {}, {ago} ago{closed}: {}",
            report.number,
            report.by,
            Style::Authored.paint(&report.complaint)
        )
    };
    let numbered = |number: &str| {
        number
            .parse()
            .ok()
            .and_then(|number: u64| all.get(&number))
            .cloned()
            .ok_or("There is no such report. 'reports' lists them.")
    };
    match first_word(&rest.to_lowercase()) {
        ("", _) => {
            let open = lines(
                all.values()
                    .filter(|report| report.closed_by.is_none())
                    .take(MOST_LISTED)
                    .map(heading),
            );
            stage.tell(
                me,
                if open.is_empty() {
                    "There are no open reports."
                } else {
                    &open
                },
            );
        }
        ("close", number) => {
            let report = Report {
                closed_by: Some(stage.world.true_name(me).to_owned()),
                ..numbered(number)?
            };
            stage.audit(me, format!("close report {}", report.number));
            stage.tell(me, format!("Report {} is closed.", report.number));
            stage.world.file_report(report);
        }
        (number, _) => {
            let report = numbered(number)?;
            let evidence = report.evidence.iter().map(|(at, by, text)| {
                let before = report.at.saturating_sub(*at) / 1000;
                format!(
                    "-{before}s [{}] {}",
                    by.as_deref().unwrap_or("world"),
                    Style::Authored.paint(&text.replace('\n', " / "))
                )
            });
            let text = lines([heading(&report)].into_iter().chain(evidence));
            stage.audit(me, format!("read report {}", report.number));
            stage.tell(me, text);
        }
    }
    Ok(())
}

fn shutdown(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    if !rest.eq_ignore_ascii_case("now") {
        return Err(
            "That stops the server for everyone. If you mean it, type 'shutdown now'.".into(),
        );
    }
    stage.audit(me, "shutdown".to_owned());
    stage.server_requests.push(ServerRequest::Shutdown);
    Ok(())
}
