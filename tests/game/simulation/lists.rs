//! The checker's own copy of each player's consent lists and blocks, made from what they typed.

use std::collections::BTreeMap;

use earshot::world::Millis;

use super::facts::{Facts, Name};
use super::step::Step;

const DAY_MS: Millis = 24 * 60 * 60 * 1000;

/// Whom an entry is about.
#[derive(Debug, Clone, PartialEq)]
enum Subject {
    Everyone,
    Named(Name),
    /// One of these, who was called by a word such as "figure" or "them".
    OneOf(Vec<Name>),
}

/// What an entry answers.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Reply {
    Agree,
    Refuse,
    KeepAway,
}

#[derive(Debug)]
struct Entry {
    subject: Subject,
    verb: Option<String>,
    reply: Reply,
}

#[derive(Debug)]
struct Block {
    owner: Name,
    other: Name,
    is_by_name: bool,
    has_met_figure: bool,
    ends: Option<Millis>,
}

/// Everyone's answers given beforehand. Where a line leaves it unsure who was meant, a welcome is taken to be for any
/// of them, and a refusal for none.
#[derive(Debug, Default)]
pub struct Lists {
    entries: BTreeMap<Name, Vec<Entry>>,
    blocks: Vec<Block>,
}

impl Lists {
    pub fn note(&mut self, step: &Step) {
        if let Some((me, line)) = step.typed() {
            // A figure who has given a name can be called by it, and is then listed as a figure.
            let reply = step.read.get(me).map_or("", String::as_str).to_lowercase();
            let mut lines = reply.lines();
            let confirmation =
                lines.find(|text| text.starts_with("from now on") || text.contains(" is blocked."));
            let as_listed = |word| match (subject(step.before, me, word), confirmation) {
                (Subject::Named(_), Some(text)) if !text.contains(word) => "figure",
                _ => word,
            };
            let subject = |word| subject(step.before, me, as_listed(word));
            match (line.verb(), &line.arguments()[..]) {
                ("consent", [answer, whom]) => self.enter(me, answer, subject(whom), None),
                ("consent", [answer, whom, "for", verb]) => {
                    self.enter(me, answer, subject(whom), Some(verb));
                }
                ("block", [whom]) => {
                    // The name may have been given from behind a disguise, which the reply describes.
                    let is_masked =
                        *whom == "figure" || confirmation.is_some_and(|text| text.contains("mask"));
                    self.block(step.before, me, as_listed(whom), is_masked);
                }
                ("unblock", [whom]) => self.unblock(step.before.now, me, &subject(whom)),
                _ => {}
            }
        }
        let facts = step.after;
        self.blocks
            .retain(|block| block.ends.is_none_or(|end| end > facts.now));
        for block in &mut self.blocks {
            block.has_met_figure |= !figures_around(facts, &block.owner).is_empty();
        }
    }

    fn enter(&mut self, me: &Name, answer: &str, subject: Subject, verb: Option<&str>) {
        let entries = self.entries.entry(me.clone()).or_default();
        let is_unsure = matches!(subject, Subject::OneOf(_));
        let reply = match answer {
            "accept" | "return" => Reply::Agree,
            "deny" | "counter" => Reply::Refuse,
            "avoid" | "shun" => Reply::KeepAway,
            _ if is_unsure => return,
            _ => {
                let is_for_verb = |entry: &Entry| verb.is_none() || entry.verb.as_deref() == verb;
                entries.retain(|entry| entry.subject != subject || !is_for_verb(entry));
                return;
            }
        };
        if is_unsure && reply != Reply::Agree {
            return;
        }
        entries.retain(|entry| entry.subject != subject || entry.verb.as_deref() != verb);
        entries.push(Entry {
            subject,
            verb: verb.map(str::to_owned),
            reply,
        });
    }

    fn block(&mut self, facts: &Facts, me: &Name, word: &str, is_masked: bool) {
        let mut in_sight = figures_around(facts, me);
        in_sight.retain(|name| facts.people[*name].is_masked == is_masked);
        let (other, is_by_name) = match (subject(facts, me, word), &in_sight[..]) {
            (Subject::Named(other), _) if other != *me && facts.is_player(&other) => (other, true),
            (_, [only]) if word == "figure" && !facts.people[*only].is_in_the_dark => {
                ((*only).clone(), false)
            }
            _ => return,
        };
        self.blocks.push(Block {
            owner: me.clone(),
            other,
            is_by_name,
            has_met_figure: false,
            ends: None,
        });
    }

    fn unblock(&mut self, now: Millis, me: &Name, subject: &Subject) {
        for block in self.blocks.iter_mut().filter(|block| block.owner == *me) {
            let is_meant = match subject {
                Subject::Named(name) => block.is_by_name && block.other == *name,
                _ => !block.is_by_name,
            };
            if is_meant {
                let wait = if block.has_met_figure { DAY_MS } else { 0 };
                block.ends.get_or_insert(now + wait);
            }
        }
    }

    fn blocks_between(&self, one: &Name, other: &Name) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| {
            let pair = (&block.owner, &block.other);
            pair == (one, other) || pair == (other, one)
        })
    }

    /// Whether either has blocked the other.
    pub fn are_blocked(&self, one: &Name, other: &Name) -> bool {
        self.blocks_between(one, other).next().is_some()
    }

    pub fn are_blocked_by_name(&self, one: &Name, other: &Name) -> bool {
        self.blocks_between(one, other)
            .any(|block| block.is_by_name)
    }

    pub fn has_blocked(&self, owner: &Name, other: &Name) -> bool {
        self.blocks_between(owner, other)
            .any(|block| block.owner == *owner)
    }

    /// The most specific entry wins. A welcome by name holds only for someone who is known by it.
    fn reply(&self, owner: &Name, asker: &Name, verb: &str, is_known: bool) -> Option<Reply> {
        let applies = |entry: &&Entry| {
            let is_for_asker = match &entry.subject {
                Subject::Everyone => true,
                Subject::Named(name) => name == asker && (is_known || entry.reply != Reply::Agree),
                Subject::OneOf(names) => names.contains(asker),
            };
            is_for_asker && entry.verb.as_ref().is_none_or(|own| own == verb)
        };
        let entries = self.entries.get(owner)?.iter().filter(applies);
        let rank = |entry: &&Entry| (entry.subject != Subject::Everyone, entry.verb.is_some());
        entries.max_by_key(rank).map(|entry| entry.reply)
    }

    pub fn welcomes(&self, owner: &Name, asker: &Name, verb: &str, is_known: bool) -> bool {
        !self.has_blocked(owner, asker)
            && self.reply(owner, asker, verb, is_known) == Some(Reply::Agree)
    }

    /// What is tried on a figure must read the same whoever it is, so a figure's block cannot turn anyone away. Nor
    /// need one in a world of strangers.
    pub fn avoids(&self, facts: &Facts, owner: &Name, other: &Name) -> bool {
        if self.has_blocked(owner, other) {
            let owner = &facts.people[owner];
            return !owner.is_masked && !owner.is_disguised && !facts.has_strangers;
        }
        self.reply(owner, other, "approach", true) == Some(Reply::KeepAway)
    }
}

fn subject(facts: &Facts, me: &Name, word: &str) -> Subject {
    if word == "everyone" {
        return Subject::Everyone;
    }
    if let Some((name, _)) = facts
        .players()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
    {
        return Subject::Named(name.clone());
    }
    let room = &facts.people[me].place.room;
    let mut meant = Vec::new();
    for (name, person) in &facts.people {
        let is_nameless =
            facts.has_strangers || !person.is_player || person.is_masked || person.is_disguised;
        if name != me && person.place.room == *room && (is_nameless || word == "them") {
            meant.push(name.clone());
        }
    }
    Subject::OneOf(meant)
}

fn figures_around<'f>(facts: &'f Facts, me: &Name) -> Vec<&'f Name> {
    let own = &facts.people[me];
    let mut figures = Vec::new();
    for (name, person) in facts.players() {
        let is_here = own.is_present && person.is_present && person.place.room == own.place.room;
        if name != me && is_here && (person.is_masked || person.is_disguised) {
            figures.push(name);
        }
    }
    figures
}
