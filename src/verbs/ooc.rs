//! Out of character: pages, remarks to the room, who is on, and what has lately happened.

use super::refusals::{at_most, excerpt};
use super::{Command, Outcome, Refusal, Stage, Verb};
use crate::english::{and_list, capitalise, cardinal, duration};
use crate::grammar::first_word;
use crate::narration::{RECALL_LINES, lines};
use crate::text::{Style, plain};
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::session::Role;
use crate::world::{Id, Letter, Millis, Report, player_key};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["page", "p", "tell"],
        usage: "page NAME TEXT\npage NAME=TEXT",
        help: "Sends a private message, out of character, to a player anywhere. If they are away, it is kept for them.",
        run: page,
    },
    Verb {
        names: &["reply"],
        usage: "reply TEXT",
        help: "Pages whoever paged you last.",
        run: reply,
    },
    Verb {
        names: &["ooc"],
        usage: "ooc TEXT",
        help: "Says something out of character to everyone in the room, however far off.",
        run: ooc,
    },
    Verb {
        names: &["who"],
        usage: "who",
        help: "Lists who is playing, and how long each has been idle. 'set hidden on' leaves you off it.",
        run: who,
    },
    Verb {
        names: &["recall"],
        usage: "recall [NUMBER]",
        help: "Shows again the last twenty things that you perceived, or up to a hundred.",
        run: recall,
    },
    Verb {
        names: &["report"],
        usage: "report TEXT",
        help: "Tells the admins of a problem. They get your words and what 'recall 100' would show you, with the true name of \
               whoever did each thing. Nobody else is told. To stop someone at once, use 'block'.",
        run: report,
    },
];

const MOST_LETTERS: usize = 100;
const MOST_LETTERS_FROM_ONE: usize = 10;
const MOST_LISTED: usize = 200;
const MOST_OPEN_REPORTS: usize = 5;
const LONGEST_COMPLAINT: usize = 2000;
const USUAL_RECALL: usize = 20;
const IDLE_FROM_MS: Millis = 60_000;

/// A player by their true name, wherever they are.
pub(super) fn player_named(stage: &Stage, name: &str) -> Result<Id, Refusal> {
    stage.world.player(name).ok_or_else(|| {
        format!(
            "There is no player called \"{}\". 'who' lists those who are on.",
            excerpt(name)
        )
        .into()
    })
}

/// "Ann: text", or for a text that begins with a colon, "Ann text".
pub(super) fn remark(text: &str) -> String {
    match text
        .strip_prefix(':')
        .filter(|pose| pose.starts_with(|c: char| c.is_lowercase()) && pose.len() > 1)
    {
        Some(pose) => format!(" {}", Style::Authored.paint(pose)),
        None => format!(": {}", Style::Authored.paint(text)),
    }
}

/// ":waves" is a pose in a page too.
fn paged(sender: &str, text: &str) -> String {
    let remark = remark(text);
    remark
        .strip_prefix(": ")
        .map_or_else(|| format!("{sender}{remark}"), str::to_owned)
}

fn page(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let equated = rest
        .split_once('=')
        .filter(|(name, _)| !name.trim().contains(' '));
    let (name, text) = equated.map_or_else(
        || first_word(rest),
        |(name, text)| (name.trim(), text.trim()),
    );
    if text.is_empty() {
        return Err("Page whom, with what? Try 'page ann hello'.".into());
    }
    send_page(
        stage,
        me,
        player_named(stage, name.trim_end_matches([',', ':']))?,
        text,
    )
}

fn reply(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let pager = stage
        .post
        .inbox(me)
        .and_then(|inbox| stage.world.find(inbox.last_pager.as_ref()?));
    let to = pager.ok_or("Nobody has paged you yet. Try 'page NAME TEXT'.")?;
    if rest.is_empty() {
        Err("Reply with what?".into())
    } else {
        send_page(stage, me, to, rest)
    }
}

fn send_page(stage: &mut Stage, me: Id, to: Id, text: &str) -> Outcome {
    stage.check_voice(me)?;
    let (world, name) = (&stage.world, stage.world.true_name(to).to_owned());
    // Any other block must look like none, or paging would tell who is behind a mask.
    if world
        .profile(me)
        .blocks
        .iter()
        .any(|entry| entry.listed.label == name && entry.listed.who == world[to].key)
    {
        return Err(format!("You have blocked {name}. 'unblock' them first.").into());
    }
    let (from, is_on) = (world.true_name(me).to_owned(), stage.post.is_connected(to));
    let letters = &world.profile(to).letters;
    let is_wanted = |letter: &&Letter| {
        world
            .player(&letter.from)
            .is_some_and(|from| !world.blocked(from, to))
    };
    if !is_on
        && (letters.iter().filter(is_wanted).count() >= MOST_LETTERS
            || letters.iter().filter(|letter| letter.from == from).count() >= MOST_LETTERS_FROM_ONE)
    {
        return Err(
            format!("{name} is away, and no more of your pages can be kept for them.").into(),
        );
    }
    let seems_away = !is_on || world.profile(to).hidden;
    let sent = if seems_away {
        format!("You leave a page for {name}:")
    } else {
        format!("You page {name}:")
    };
    let blocked = world.blocked(me, to);
    stage.inform(
        &[me],
        &format!("{} {}", Style::Aside.paint(&sent), paged(&from, text)),
        Some(me),
    );
    match (blocked, is_on) {
        (true, true) => {}
        (false, true) => stage.deliver_page(me, to, "pages you", text),
        // One that is blocked is dropped on delivery, so that until then it counts as any other does.
        (_, false) => {
            let letter = Letter {
                from,
                at: stage.world.now,
                text: text.to_owned(),
            };
            stage.world.profile_mut(to).letters.push(letter);
        }
    }
    Ok(())
}

fn ooc(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    stage.check_voice(me)?;
    if rest.is_empty() {
        return Err("Say what, out of character? Try 'ooc back in a minute'.".into());
    }
    // It reaches everyone, but names its author only as each of them could.
    let event = Event::act(me, Notice::Subtle, "")
        .with("name", me)
        .fill("text", remark(rest));
    let mut tellings: Vec<(String, Vec<Id>)> = Vec::new();
    let world = &stage.world;
    for &reader in world
        .room(world[me].node())
        .people
        .iter()
        .filter(|&&id| world.is_player(id) && !world.blocked(me, id))
    {
        let text = stage.view(reader).confide(&event, "{name}{text}");
        match tellings.iter_mut().find(|(known, _)| *known == text) {
            Some((_, readers)) => readers.push(reader),
            None => tellings.push((text, vec![reader])),
        }
    }
    for (text, readers) in tellings {
        stage.inform(
            &readers,
            &format!("{} {text}", Style::Aside.paint("(OOC)")),
            Some(me),
        );
    }
    Ok(())
}

fn who(stage: &mut Stage, &Command { me, .. }: &Command) -> Outcome {
    let (world, sees_all) = (&stage.world, stage.role(me) == Role::Admin);
    let shown = stage.post.inboxes().filter(|(id, inbox)| {
        inbox.session().is_some() && (*id == me || sees_all || !world.profile(*id).hidden)
    });
    let mut players: Vec<(&str, Id, Millis)> = shown
        .map(|(id, inbox)| {
            (
                world.true_name(id),
                id,
                world.now.saturating_sub(inbox.last_input),
            )
        })
        .collect();
    let count = players.len();
    if count > MOST_LISTED {
        players.select_nth_unstable(MOST_LISTED);
        players.truncate(MOST_LISTED);
    }
    players.sort_unstable();
    let entry = |&(name, id, idle): &(&str, Id, Millis)| match Style::Person.paint(name) {
        name if world.profile(id).hidden => format!("{name} (hidden)"),
        name if idle >= IDLE_FROM_MS && id != me => format!("{name} (idle {})", duration(idle)),
        name => name,
    };
    let mut names: Vec<String> = players.iter().map(entry).collect();
    names.extend((count > MOST_LISTED).then(|| format!("{} more", cardinal(count - MOST_LISTED))));
    let heading = if count == 1 {
        "one player is on".to_owned()
    } else {
        format!("{} players are on", cardinal(count))
    };
    stage.tell(
        me,
        format!("{}: {}.", capitalise(&heading), and_list(&names)),
    );
    Ok(())
}

fn recall(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let count = if rest.is_empty() {
        Ok(USUAL_RECALL)
    } else {
        rest.parse::<usize>()
    };
    let count =
        count.map_err(|_| format!("Give a number of lines, up to {RECALL_LINES}: 'recall 50'."))?;
    let recalled = stage.post.recall(me);
    let past = &recalled[recalled.len().saturating_sub(count)..];
    let since = past.first().ok_or("There is nothing to recall yet.")?.at;
    let heading = Style::Aside.paint(&format!(
        "Going back {}:",
        duration(stage.world.now.saturating_sub(since).max(1))
    ));
    let text = lines(
        [heading.as_str()]
            .into_iter()
            .chain(past.iter().map(|line| &*line.text)),
    );
    stage.tell(me, text);
    Ok(())
}

fn report(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    if rest.is_empty() {
        return Err("Say what the problem is: 'report someone keeps following me'.".into());
    }
    at_most(LONGEST_COMPLAINT, "A report", rest)?;
    let recalled = stage.post.recall(me);
    let (world, by) = (&stage.world, stage.world.true_name(me).to_owned());
    let reports = world.community.reports();
    if reports
        .values()
        .filter(|report| report.by == by && report.closed_by.is_none())
        .count()
        >= MOST_OPEN_REPORTS
    {
        return Err(format!(
            "You have {} reports waiting already. An admin will get to them.",
            cardinal(MOST_OPEN_REPORTS)
        )
        .into());
    }
    let name = |key: &str| world.find(key).map(|id| world.true_name(id).to_owned());
    let evidence = recalled
        .iter()
        .map(|line| {
            (
                line.at,
                line.by.as_deref().and_then(name),
                plain(&line.text),
            )
        })
        .collect();
    let number = reports.keys().next_back().map_or(1, |last| last + 1);
    let alert = Style::Alert.paint(&format!("{by} has filed a report. See 'reports {number}'."));
    stage.world.file_report(Report {
        number,
        at: stage.world.now,
        by,
        complaint: rest.to_owned(),
        evidence,
        closed_by: None,
    });
    stage.inform(&stage.staff(Role::Admin), &alert, None);
    stage
        .tell(me, "Your report has gone to the admins, with what you have lately seen and heard. Nobody else is told.");
    Ok(())
}

impl Stage {
    pub(super) fn deliver_page(&mut self, from: Id, to: Id, verb: &str, text: &str) {
        let name = self.world.true_name(from).to_owned();
        self.inform(
            &[to],
            &format!(
                "{} {}",
                Style::Aside.paint(&format!("{name} {verb}:")),
                paged(&name, text)
            ),
            Some(from),
        );
        if let Some(inbox) = self.post.inbox_mut(to) {
            inbox.last_pager = Some(player_key(&name));
        }
    }
}
