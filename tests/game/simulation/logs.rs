//! A log holds only lines that its owner was sent while they were a member, and its page names no mask or bystander.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use earshot::archive::Query;
use earshot::logs::{self, LogEntry, LogHead, LogVersion};
use earshot::text::plain;
use earshot::transcript::Table;

use super::facts::Name;
use super::step::{Step, Verdict};

/// What the logs held after the last step.
#[derive(Default)]
pub struct LogWatch {
    entries: BTreeMap<Arc<str>, Arc<str>>,
    /// Who has read that they start or join a scene, with its number, and not since that they have left it.
    members: BTreeSet<(Name, u64)>,
}

fn in_one_line(text: &str) -> String {
    plain(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The numbers of the scenes that are named straight after these words.
fn scenes_after(text: &str, words: &str) -> Vec<u64> {
    let mut numbers = Vec::new();
    for rest in text.split(words).skip(1) {
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next();
        numbers.extend(digits.and_then(|digits| digits.parse::<u64>().ok()));
    }
    numbers
}

impl LogWatch {
    pub fn check(&mut self, table: &Table, step: &Step) -> Verdict {
        let read = |query: &Query| Ok(table.archive.read(query));
        for record in table.archive.records() {
            let Some(place) = record.key.strip_prefix("log/lines/") else {
                continue;
            };
            let earlier = self.entries.insert(record.key.clone(), record.json.clone());
            if earlier.as_ref() == Some(&record.json) {
                continue;
            }
            let earlier: LogEntry = earlier.map_or_else(LogEntry::default, |json| {
                serde_json::from_str(&json).unwrap()
            });
            let number = place.split('/').next().unwrap().parse().unwrap();
            let head = logs::head(&read, number)
                .unwrap()
                .ok_or("a log has lines and no head")?;
            for version in record.value::<LogEntry>().unwrap().versions {
                self.check_version(table, step, &head, &earlier, &version)?;
            }
        }
        for (reader, text) in step.read {
            for words in ["You leave scene ", "You have been removed from scene "] {
                for number in scenes_after(text, words) {
                    self.members.remove(&(reader.clone(), number));
                }
            }
            for words in ["You start scene ", "You join scene "] {
                self.members.extend(
                    scenes_after(text, words)
                        .into_iter()
                        .map(|number| (reader.clone(), number)),
                );
            }
        }
        Ok(())
    }

    fn check_version(
        &self,
        table: &Table,
        step: &Step,
        head: &LogHead,
        earlier: &LogEntry,
        version: &LogVersion,
    ) -> Verdict {
        let text = in_one_line(&version.text);
        for &persona in &version.witnesses {
            let seat = head.personas[persona].seat;
            if earlier
                .sent_to(head, seat)
                .any(|old| old.text == version.text)
            {
                continue;
            }
            let key = head.members[seat].character.as_ref().unwrap();
            let owner: Name = table
                .game
                .world()
                .cast()
                .get(key)
                .unwrap()
                .name
                .text()
                .into();
            let was_sent = match step.read.get(&owner) {
                Some(sent) => in_one_line(sent).contains(&text),
                // One whose link is lost is still there, and is owed the line.
                None => !table.is_seated(&owner) && step.before.people[&owner].is_present,
            };
            if !was_sent {
                return Err(format!(
                    "{owner}'s log has a line that they were not sent: {text}"
                ));
            } else if !self.members.contains(&(owner.clone(), head.number)) {
                return Err(format!(
                    "{owner} is no member, and has a line in a log: {text}"
                ));
            }
            self.check_page(step, head, version)?;
        }
        Ok(())
    }

    fn check_page(&self, step: &Step, head: &LogHead, version: &LogVersion) -> Verdict {
        let page = version.on_page().unwrap_or_default();
        for (name, was, is) in step.players() {
            let is_concealed =
                (was.is_masked || was.is_disguised) && (is.is_masked || is.is_disguised);
            let is_member = self.members.contains(&(name.clone(), head.number));
            // A name that is spoken is a sound like any other.
            let mut prose = page.split('"').step_by(2);
            if (is_concealed || !is_member) && prose.any(|run| run.contains(&**name)) {
                return Err(format!("a page would name {name}: {}", plain(page)));
            }
        }
        Ok(())
    }
}
