//! Nothing that a blocked player wrote or aimed arrives. Whatever a player writes has a signature in it.

use std::collections::BTreeSet;

use super::facts::Name;
use super::lists::Lists;
use super::requests::Requests;
use super::step::{Deed, Step, Verdict};
use crate::commands::{SIGNATURE_LENGTH, signature_stem};

/// Verbs that are aimed, and are named in the telling of them.
const AIMED: [&str; 4] = ["throw", "gurn", "daub", "enfold"];

/// The signatures of one author in a text.
pub fn signatures<'t>(text: &'t str, author: &str) -> Vec<&'t str> {
    let stem = signature_stem(author);
    let starts = text.match_indices(&stem).map(|(at, _)| at);
    let words = starts.filter_map(|at| text.get(at..at + SIGNATURE_LENGTH));
    words.collect()
}

/// What was written while no block stood, and so may be recalled after one does.
#[derive(Default)]
pub struct Writings {
    /// Reader and signature.
    allowed: BTreeSet<(Name, String)>,
    /// Those of pages and channels, where everyone has their name and only a block by name may show.
    out_of_character: BTreeSet<String>,
    /// Those of scenes' titles and summaries, which stay after a block is made, or it would tell who wrote them.
    headings: BTreeSet<String>,
}

impl Writings {
    pub fn check(&mut self, step: &Step, lists: &Lists, requests: &Requests) -> Verdict {
        if let Some((author, line)) = step.typed() {
            for word in signatures(&line.0, author) {
                if matches!(line.verb(), "page" | "reply" | "chat" | "channel" | "afk") {
                    self.out_of_character.insert(word.to_owned());
                }
                if matches!(line.words()[..], ["scene", "start" | "summary", ..]) {
                    self.headings.insert(word.to_owned());
                }
                for (reader, _) in step.after.players() {
                    if !lists.are_blocked(reader, author) {
                        self.allowed.insert((reader.clone(), word.to_owned()));
                    }
                }
            }
        }
        for (reader, text) in step.read {
            for (author, _) in step.after.players() {
                self.check_text(step, lists, reader, author, &text.to_lowercase())?;
            }
        }
        for (reader, request) in &requests.made {
            let mut askers = request.wishes.iter().map(|(asker, _)| asker);
            if !request.wishes.is_empty() && askers.all(|asker| lists.are_blocked(reader, asker)) {
                return Err(format!("{reader} was asked something despite a block"));
            }
        }
        Ok(())
    }

    fn check_text(
        &mut self,
        step: &Step,
        lists: &Lists,
        reader: &Name,
        author: &Name,
        text: &str,
    ) -> Verdict {
        let is_blocked = lists.are_blocked(reader, author);
        // The room is shown on connecting, but so is what was missed.
        let repeats = step.repeats_the_past() || matches!(step.deed, Deed::Restart(..));
        // If a block on a figure showed in what is looked up by name, it would tell who the figure is.
        let is_by_name = step
            .line_of(reader)
            .is_some_and(|line| line.verb() == "finger");
        for word in signatures(text, author) {
            let pair = (reader.clone(), word.to_owned());
            let is_stopped = if is_by_name || self.out_of_character.contains(word) {
                lists.are_blocked_by_name(reader, author)
            } else {
                is_blocked
            };
            let may_stay = repeats || self.headings.contains(word);
            if !is_stopped {
                self.allowed.insert(pair);
            } else if !(may_stay && self.allowed.contains(&pair)) {
                return Err(format!(
                    "{reader} read {author}'s \"{word}\" despite a block"
                ));
            }
        }
        if let Some(line) = step.line_of(author)
            && is_blocked
            && AIMED.contains(&line.verb())
            && ["s ", " you"]
                .iter()
                .any(|ending| text.contains(&format!("{}{ending}", line.verb())))
        {
            return Err(format!(
                "{reader} read of {author}'s {} despite a block",
                line.verb()
            ));
        }
        Ok(())
    }
}
