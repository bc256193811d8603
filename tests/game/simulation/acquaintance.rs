//! The checker's own record of who has been told whose name, from the introductions that were typed and read.

use std::collections::BTreeSet;

use super::facts::{Facts, Name};
use super::step::{Deed, Step, Verdict};

/// The verbs that show their typist a name which they have been told, wherever its bearer is.
const LISTING: [&str; 6] = [
    "acquaintances",
    "remember",
    "forget",
    "consent",
    "block",
    "unblock",
];

/// Each set is of a reader and a true name.
#[derive(Default)]
pub struct Acquaintance {
    /// Heard with its bearer's face in sight, and not forgotten since.
    faces: BTreeSet<(Name, Name)>,
    /// Heard with its bearer in sight, in a disguise.
    disguises: BTreeSet<(Name, Name)>,
    /// Heard with someone in sight in a mask.
    masks: BTreeSet<(Name, Name)>,
    /// Heard in any of those ways, at any time.
    ever: BTreeSet<(Name, Name)>,
    /// Those whose link is lost. They go on hearing, but what they make out is not read at the time.
    unlinked: BTreeSet<Name>,
    /// Spoken in an introduction while the link was lost, and so perhaps among the words that are replayed.
    missed: BTreeSet<(Name, Name)>,
}

/// The line in which a reader made out a name in this step's introduction.
fn spoken<'s>(step: &'s Step, reader: &Name, name: &Name) -> Option<&'s str> {
    step.line().filter(|line| line.verb() == "introduce")?;
    let ending = format!("{name}.\"");
    step.read
        .get(reader)?
        .lines()
        .find(|line| line.ends_with(&ending))
}

impl Acquaintance {
    /// Takes in an introduction, which only someone who has the name can make.
    pub fn note_introduction(&mut self, step: &Step) -> Verdict {
        match step.deed {
            Deed::Disconnect(name) => _ = self.unlinked.insert(name.clone()),
            Deed::Connect(name) => _ = self.unlinked.remove(name),
            _ => {}
        }
        let Some((speaker, _)) = step.typed() else {
            return Ok(());
        };
        let facts = step.before;
        for (reader, _) in facts.players() {
            for (name, _) in facts.players().filter(|(name, _)| *name != reader) {
                let is_unlinked = self.unlinked.contains(reader) && facts.people[reader].is_present;
                let witness = if is_unlinked { speaker } else { reader };
                let Some(line) = spoken(step, witness, name) else {
                    continue;
                };
                if is_unlinked {
                    self.missed.insert((reader.clone(), name.clone()));
                }
                let has_it = self.ever.contains(&(speaker.clone(), name.clone()));
                if facts.has_strangers && speaker != name && !has_it {
                    return Err(format!(
                        "{speaker} gave the name of {name}, which they never had"
                    ));
                }
                let shares_room =
                    facts.people[speaker].place.room == facts.people[reader].place.room;
                if reader != speaker && shares_room && !line.starts_with("A voice") {
                    self.hear(step, speaker, reader, name)?;
                }
            }
        }
        Ok(())
    }

    fn hear(&mut self, step: &Step, speaker: &Name, reader: &Name, name: &Name) -> Verdict {
        let facts = step.before;
        let pair = (reader.clone(), name.clone());
        self.ever.insert(pair.clone());
        if facts
            .players()
            .any(|(_, anyone)| anyone.is_masked && anyone.is_present)
        {
            self.masks.insert(pair.clone());
        }
        let bearer = &facts.people[name];
        if bearer.is_masked || bearer.is_in_the_dark || !bearer.is_present {
            return Ok(());
        }
        if bearer.is_disguised {
            self.disguises.insert(pair.clone());
            if facts.people[reader].watches.as_ref() == Some(&bearer.key) {
                self.faces.insert(pair);
            }
            return Ok(());
        }
        let is_news = self.faces.insert(pair) && facts.has_strangers && speaker == name;
        if self.unlinked.contains(reader) {
            return Ok(());
        }
        let text = &step.read[reader];
        let is_own = text.contains(&format!("\"My name is {name}.\""));
        let is_taken_in = text.contains("You will know") || text.contains("You still think of");
        if is_news
            && is_own
            && !is_taken_in
            && !self.disguises.contains(&(reader.clone(), name.clone()))
        {
            return Err(format!(
                "{reader} made out the name of {name}, and did not learn it"
            ));
        }
        Ok(())
    }

    pub fn note_forgetting(&mut self, step: &Step) {
        if let Deed::Connect(name) = step.deed {
            self.missed.retain(|(reader, _)| reader != name);
        }
        let Some((reader, _)) = step.typed() else {
            return;
        };
        let Some(text) = step.read.get(reader) else {
            return;
        };
        // A disguise may go by the same name as a face, and then either may have been meant.
        self.faces.retain(|pair| {
            let is_forgotten = text.contains(&format!("You put the name of {} out", pair.1));
            pair.0 != *reader || !is_forgotten || self.disguises.contains(pair)
        });
    }

    /// Whether seeing someone's face would give their name.
    pub fn knows_face(&self, facts: &Facts, reader: &Name, name: &Name) -> bool {
        !facts.has_strangers || self.faces.contains(&(reader.clone(), name.clone()))
    }

    /// Whether an introduction accounts for each time that a line has a name, without its bearer's face being seen.
    pub fn explains(&self, step: &Step, reader: &Name, name: &Name, line: &str) -> bool {
        let pair = (reader.clone(), name.clone());
        let is_disguised = [step.before, step.after].iter().any(|facts| {
            facts
                .people
                .get(name)
                .is_some_and(|bearer| bearer.is_disguised)
        });
        let is_listing = step
            .line_of(reader)
            .is_some_and(|own| LISTING.contains(&own.verb()));
        if (is_disguised && self.disguises.contains(&pair))
            || (is_listing && self.ever.contains(&pair))
        {
            return true;
        }
        let mut rest = line;
        let is_replayed = matches!(step.deed, Deed::Connect(who) if who == reader)
            && self.missed.contains(&pair)
            && line.ends_with(&format!("{name}.\""));
        if is_replayed || spoken(step, reader, name) == Some(line) {
            rest = &line[..line.rfind(&**name).unwrap()];
        }
        if self.masks.contains(&pair) {
            return !rest
                .replace(&format!("figure called {name}"), "")
                .replace(&format!("figure-called-{name}"), "")
                .contains(&**name);
        }
        !rest.contains(&**name)
    }
}
