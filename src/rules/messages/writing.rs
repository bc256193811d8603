//! What writing any kind of message takes: a share of the day's limit, a place in a thread, and word to its readers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::reading::MessageReader;
use crate::context::Context;
use crate::english::duration;
use crate::messages::{Missive, Posting, Thread, keys, load, write_missive};
use crate::resolve::{Outcome, Refusal};
use crate::text::Style;
use crate::world::definition::Key;
use crate::world::{Millis, World};

const DAY_MS: Millis = 24 * 60 * 60 * 1000;
const MOST_REPLIES: usize = 100;

/// Something that an account can do only so often in a day. Staff have no such limits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quota {
    Letters,
    Posts,
    Events,
    Tickets,
}

/// What an account has done since its day began, which it did with the first of them.
#[derive(Default, Serialize, Deserialize)]
struct DailyTally {
    ends: Millis,
    counts: BTreeMap<Quota, usize>,
}

/// Counts one more use, or refuses it.
pub fn spend(context: &mut Context, writer: &MessageReader, quota: Quota) -> Outcome {
    if writer.is_staff() {
        return Ok(());
    }
    let (most, what) = match quota {
        Quota::Letters => (100, "letters and invitations"),
        Quota::Posts => (50, "posts and replies"),
        Quota::Events => (20, "new and changed events"),
        Quota::Tickets => (50, "tickets and replies to them"),
    };
    let key = keys::tally(writer.character.account);
    let now = context.world.now;
    let mut tally: DailyTally = load(&context.archive, &key)?;
    if tally.ends <= now {
        tally.ends = now + DAY_MS;
        tally.counts.clear();
    }
    let count = tally.counts.entry(quota).or_default();
    if *count >= most {
        let wait = duration(tally.ends - now);
        return Err(format!(
            "You have reached the day's limit of {most} {what}. Try again in {wait}."
        )
        .into());
    }
    *count += 1;
    context.archive.put(key, &tally);
    Ok(())
}

/// If the work fails, nothing that it has written to the archive is saved, and nobody is alerted.
pub fn all_or_nothing<T, E>(
    context: &mut Context,
    work: impl FnOnce(&mut Context) -> Result<T, E>,
) -> Result<T, E> {
    let writes = context.archive.mark();
    let alerts = context.unfinished.alerts.len();
    let result = work(context);
    if result.is_err() {
        context.archive.rewind(writes);
        context.unfinished.alerts.truncate(alerts);
    }
    result
}

/// One that is dated now, and goes with its writer.
pub fn new_missive(world: &World, by: Option<&Key>, title: &str, text: &str) -> Missive {
    Missive {
        by: by.cloned(),
        date: world.date(),
        title: title.to_owned(),
        text: text.to_owned(),
        ..Missive::default()
    }
}

pub fn add_reply<'t, T>(
    context: &mut Context,
    thread: &'t mut Thread<T>,
    reply: &Missive,
) -> Result<&'t mut Posting, Refusal> {
    if thread.replies.len() >= MOST_REPLIES {
        return Err(format!(
            "That has {MOST_REPLIES} replies, and can take no more. Begin another."
        )
        .into());
    }
    let posting = write_missive(&mut context.archive, reply, context.world.now)?;
    Ok(thread.replies.push_mut(posting))
}

/// Once the command has ended, tells some news to each player in the world for whom `news` gives any. A title, which
/// is a player's own text, comes after it.
pub fn alert(
    context: &mut Context,
    title: &str,
    news: impl Fn(&World, &MessageReader) -> Option<String>,
) {
    for (id, session) in context.sessions.all() {
        if let Some(news) = news(&context.world, &MessageReader::of(context, session.actor())) {
            let line = match title {
                "" => Style::Aside.paint(&format!("{news}.")),
                _ => Style::Aside.paint(&format!("{news}: ")) + &Style::Authored.paint(title),
            };
            context.unfinished.alerts.push((id, line));
        }
    }
}
