//! The checker's own record of what players have asked of each other. The `Earshot.Requests` feed says that someone
//! has been asked, and the asker's typed lines say what for.

use std::collections::{BTreeMap, BTreeSet};

use earshot::world::Millis;
use serde_json::Value;

use super::facts::Name;
use super::step::{Deed, PLAYERS, Step, Stop};

/// No walk across a room to someone takes longer.
const LONGEST_APPROACH_MS: Millis = 20_000;

/// Something that a player set out to do.
#[derive(Debug, Clone)]
pub struct Wish {
    /// As a consent list would have it.
    pub verb: String,
    /// When they typed it.
    pub at: Millis,
}

/// One entry of a player's feed.
#[derive(Debug, Clone)]
pub struct Request {
    /// The asker, as the feed has them.
    from: String,
    /// What the feed says is asked.
    text: String,
    /// Who it may be, and what they may be asking for. There is more than one only if a player could not tell either.
    pub wishes: Vec<(Name, Wish)>,
}

/// All that is wished and asked.
#[derive(Debug, Default)]
pub struct Requests {
    wishes: BTreeMap<Name, Vec<Wish>>,
    /// Those that a storyteller has given to some creature.
    voiced: Vec<Wish>,
    /// By who is asked.
    waiting: BTreeMap<Name, Vec<Request>>,
    /// Those made in the latest step, with who was asked.
    pub made: Vec<(Name, Request)>,
    /// Those that were agreed to in the latest step, with who agreed.
    pub accepted: Vec<(Name, Request)>,
}

impl Requests {
    pub fn note(&mut self, step: &Step) {
        self.made.clear();
        self.accepted.clear();
        for wishes in self.wishes.values_mut().chain([&mut self.voiced]) {
            wishes.retain(|wish| step.after.now <= wish.at + LONGEST_APPROACH_MS);
        }
        match step.deed {
            Deed::Type(name, line) => {
                let wishes = line.wishes().into_iter().map(|verb| Wish {
                    verb: verb.to_owned(),
                    at: step.after.now,
                });
                self.wishes.entry(name.clone()).or_default().extend(wishes);
                if let Some(verb) = line.voiced_verb() {
                    self.voiced.push(Wish {
                        verb: verb.to_owned(),
                        at: step.after.now,
                    });
                }
            }
            Deed::Connect(name) | Deed::Disconnect(name) => _ = self.waiting.remove(name),
            Deed::Restart(_, Stop::Killed) => self.waiting.clear(),
            Deed::Wait | Deed::Restart(_, Stop::Orderly) | Deed::Reload(_) => {}
        }
        // An answer may set the asker going again, so the typist's feed is read first.
        let mut readers: Vec<&Name> = step.read.keys().collect();
        readers.sort_by_key(|name| step.line_of(name).is_none());
        for reader in readers {
            if let Some(feed) = latest_feed(&step.read[reader]) {
                self.read_feed(step, reader, feed);
            }
        }
    }

    fn read_feed(&mut self, step: &Step, reader: &Name, feed: Vec<Request>) {
        let mut old = self.waiting.remove(reader).unwrap_or_default();
        let (mut kept, mut changed) = (Vec::new(), Vec::new());
        for entry in feed {
            let is_same = |known: &Request| known.from == entry.from && known.text == entry.text;
            // Of two that read alike, either may be the one that has gone.
            let alike = old.iter().filter(|known| is_same(known));
            let wishes: Vec<_> = alike.flat_map(|known| known.wishes.clone()).collect();
            match old.iter().position(is_same) {
                Some(at) => {
                    old.remove(at);
                    for twin in old.iter_mut().filter(|known| is_same(known)) {
                        twin.wishes.clone_from(&wishes);
                    }
                    kept.push(Request { wishes, ..entry });
                }
                None => changed.push(entry),
            }
        }
        if step.line_of(reader).is_some_and(|line| line.agrees()) {
            let accepted = old.iter().map(|request| (reader.clone(), request.clone()));
            self.accepted.extend(accepted);
        }
        for mut entry in changed {
            // An old request reads differently once its asker has put on a mask, or the lamp has gone out.
            let earlier = old.iter().flat_map(|request| request.wishes.clone());
            entry.wishes = earlier.collect();
            let is_new = entry.wishes.is_empty();
            for asker in step.after.people.keys().filter(|name| *name != reader) {
                let wishes = self.pursued_by(step, asker).into_iter();
                entry
                    .wishes
                    .extend(wishes.map(|wish| (asker.clone(), wish)));
            }
            narrow(&mut entry);
            if is_new {
                self.made.push((reader.clone(), entry.clone()));
            }
            kept.push(entry);
        }
        self.waiting.insert(reader.clone(), kept);
    }

    /// What someone may be carrying out in this step: the line that they typed, a walk that has just ended, or what
    /// has just been agreed to.
    pub fn pursued_by(&self, step: &Step, name: &Name) -> Vec<Wish> {
        let now = step.after.now;
        let wish = |verb: &str| Wish {
            verb: verb.to_owned(),
            at: now,
        };
        let mut wishes = Vec::new();
        if !step.after.is_player(name) {
            wishes.push(wish("give"));
            wishes.extend(self.voiced.iter().cloned());
        } else if let Some(line) = step.line_of(name) {
            return line.wishes().into_iter().map(wish).collect();
        } else if matches!(step.deed, Deed::Wait) {
            return self.wishes.get(name).cloned().unwrap_or_default();
        }
        for (_, request) in &self.accepted {
            for (_, asked) in request.wishes.iter().filter(|(asker, _)| asker == name) {
                wishes.push(asked.clone());
                // Whoever has been let move a seat goes on to do so.
                if asked.verb == "move" {
                    wishes.extend(["get", "put", "wear"].map(wish));
                }
            }
        }
        wishes
    }

    pub fn is_asked(&self, name: &str) -> bool {
        self.waiting
            .get(name)
            .is_some_and(|requests| !requests.is_empty())
    }
}

/// Leaves only the wishes that fit what the feed says.
fn narrow(request: &mut Request) {
    let Request { from, text, wishes } = request;
    if PLAYERS.contains(&from.as_str()) {
        wishes.retain(|(asker, _)| **asker == **from);
    }
    let words: BTreeSet<&str> = text.split(' ').collect();
    if let Some(act) = ["daub", "enfold"].iter().find(|act| words.contains(*act)) {
        wishes.retain(|(_, wish)| wish.verb == *act);
    }
}

fn latest_feed(sent: &str) -> Option<Vec<Request>> {
    let mut lines = sent.lines().rev();
    let json = lines.find_map(|line| line.strip_prefix("Earshot.Requests "))?;
    let entries: Vec<Value> = serde_json::from_str(json).unwrap();
    let request = |entry: &Value| Request {
        from: entry["from"].as_str().unwrap().to_owned(),
        text: entry["text"].as_str().unwrap().to_owned(),
        wishes: Vec::new(),
    };
    Some(entries.iter().map(request).collect())
}
