//! Nobody reads the name of someone whom they do not know by it. Who knows whom follows from masks, light, place
//! and introductions.

use std::collections::{BTreeMap, BTreeSet};

use super::acquaintance::Acquaintance;
use super::facts::{Facts, Name, Someone};
use super::step::{BUILDER, Deed, Step, Verdict};

/// The verbs that carry their typist's true name to others, being out of character.
const SIGNED: [&str; 6] = ["page", "reply", "chat", "channel", "visit", "invite"];

fn shows_face(reader: &Someone, person: &Someone) -> bool {
    let is_watched = reader.watches.as_ref() == Some(&person.key);
    !person.is_masked && (!person.is_disguised || is_watched)
}

fn is_in_sight(reader: &Someone, person: &Someone) -> bool {
    person.is_present && !person.is_in_the_dark && reader.surroundings.contains(&person.place.room)
}

fn is_in_lit_room(reader: &Someone, person: &Someone) -> bool {
    !person.is_room_dark && reader.surroundings.contains(&person.place.room)
}

fn has_left_room(step: &Step, name: &Name) -> bool {
    step.before.people[name].place.room != step.after.people[name].place.room
}

/// Whether `reader` could have known `name` by sight at some moment of the step. Between its beginning and its end,
/// someone may have walked out of the dark and only then put on a mask, or left.
fn may_recognise(step: &Step, reader: &Name, name: &Name) -> bool {
    let at = |facts: &'_ Facts, test: fn(&Someone, &Someone) -> bool| {
        let pair = facts.people.get(reader).zip(facts.people.get(name));
        pair.is_some_and(|(reader, person)| test(reader, person))
    };
    let (before, after) = (step.before, step.after);
    // One who comes in with the only lamp, or goes out with it, is seen for a moment by its light.
    let meets = |reader_at: &Facts, person_at: &Facts| {
        let pair = reader_at.people.get(reader).zip(person_at.people.get(name));
        pair.is_some_and(|(reader, person)| is_in_sight(reader, person))
    };
    let is_seen_bare = |facts: &Facts| at(facts, shows_face) && at(facts, is_in_sight);
    let stays_bare = at(before, shows_face) && at(after, shows_face);
    let walks_into_light = step.line_of(name).is_some()
        && at(before, shows_face)
        && (at(after, is_in_sight) || (has_left_room(step, name) && at(before, is_in_lit_room)));
    is_seen_bare(before)
        || is_seen_bare(after)
        || walks_into_light
        || (stays_bare && (meets(before, after) || meets(after, before)))
}

/// Those who stay at someone's side when the light goes, and so are still known to them.
#[derive(Default)]
pub struct Companions(BTreeSet<(Name, Name)>);

impl Companions {
    pub fn note(&mut self, step: &Step) {
        let mut known = BTreeSet::new();
        for (child, parent, _) in step.after.links() {
            for (one, other) in [(child, parent), (parent, child)] {
                let people = &step.after.people;
                if shows_face(&people[one], &people[other]) && self.knows(step, one, other) {
                    known.insert((one.clone(), other.clone()));
                }
            }
        }
        self.0 = known;
    }

    /// By sight or by touch.
    pub fn knows(&self, step: &Step, one: &Name, other: &Name) -> bool {
        may_recognise(step, one, other) || self.0.contains(&(one.clone(), other.clone()))
    }
}

/// The names that each player has come by honestly, and where they may be shown them again.
#[derive(Default)]
pub struct Knowledge {
    acquaintance: Acquaintance,
    /// Reader and name, for `recall` and for what was missed while a link was lost.
    met: BTreeSet<(Name, Name)>,
    /// Reader and name, for the showing of their lists.
    listed: BTreeSet<(Name, Name)>,
    /// Those who have spoken out of character, under their own name.
    correspondents: BTreeSet<Name>,
    /// By reader, those whom they have paged by name or been paged by.
    paged: BTreeMap<Name, BTreeSet<Name>>,
    /// Each storyteller, and whom they have asked by name to meet them.
    invited: BTreeSet<(Name, Name)>,
}

impl Knowledge {
    pub fn check(&mut self, step: &Step) -> Verdict {
        self.acquaintance.note_introduction(step)?;
        for (reader, _) in step.after.players() {
            for (name, _) in step.after.players().filter(|(name, _)| *name != reader) {
                let knows_face = self.acquaintance.knows_face(step.after, reader, name);
                let is_known = (knows_face && may_recognise(step, reader, name))
                    || is_told(step, reader, name);
                let lines = step
                    .read
                    .get(reader)
                    .into_iter()
                    .flat_map(|text| text.lines());
                let naming: Vec<&str> = lines.filter(|line| line.contains(&**name)).collect();
                let is_unexplained = |line: &&&str| {
                    !self.acquaintance.explains(step, reader, name, line)
                        && !self.is_answer_to_invitation(step, reader, name, line)
                        && !is_scene_invitation(step, reader, name, line)
                };
                if let Some(line) = naming.iter().find(is_unexplained)
                    && !is_known
                    && !self.is_reminded(step, reader, name)
                {
                    return Err(format!(
                        "{reader} read the name of {name}, whom they do not know: {line}"
                    ));
                }
                if is_known {
                    self.note(step, reader, name, !naming.is_empty());
                } else if !naming.is_empty() {
                    self.met.insert((reader.clone(), name.clone()));
                }
            }
        }
        self.acquaintance.note_forgetting(step);
        Ok(())
    }

    fn note(&mut self, step: &Step, reader: &Name, name: &Name, was_read: bool) {
        let pair = (reader.clone(), name.clone());
        self.met.insert(pair.clone());
        let Some((typist, line)) = step.typed() else {
            return;
        };
        match line.verb() {
            "consent" | "block" | "ignore" if was_read && typist == reader => {
                _ = self.listed.insert(pair)
            }
            "page" | "reply" => _ = self.paged.entry(pair.0).or_default().insert(pair.1),
            "visit" | "invite" if typist == reader && line.names(name) => {
                _ = self.invited.insert(pair)
            }
            "chat" | "channel" => _ = self.correspondents.insert(typist.clone()),
            _ => {}
        }
    }

    /// An invitation goes by name. A plain `deny` may have been meant for something else, so its sender is not told of one.
    fn is_answer_to_invitation(&self, step: &Step, reader: &Name, name: &Name, text: &str) -> bool {
        let Some((typist, line)) = step.typed() else {
            return false;
        };
        let has_invited =
            |teller: &Name, guest: &Name| self.invited.contains(&(teller.clone(), guest.clone()));
        match line.verb() {
            "deny" if typist == reader => {
                has_invited(name, reader) && text == format!("You decline {name}'s invitation.")
            }
            "accept" if typist == name => {
                has_invited(reader, name)
                    && (text == format!("{name} accepts your invitation.")
                        || text == format!("{name} agrees to your coming."))
            }
            _ => false,
        }
    }

    fn is_reminded(&self, step: &Step, reader: &Name, name: &Name) -> bool {
        let pair = (reader.clone(), name.clone());
        if matches!(step.deed, Deed::Connect(who) if who == reader) {
            return self.met.contains(&pair);
        }
        // Those who read a pose are shown their own wording of it again.
        if step.line().is_some_and(|line| line.0 == "scene undo") {
            return self.met.contains(&pair);
        }
        let Some(line) = step.line_of(reader) else {
            return false;
        };
        match (line.verb(), &line.arguments()[..]) {
            _ if line.reads_the_past() => self.met.contains(&pair),
            ("consent" | "block", []) => self.listed.contains(&pair),
            ("reply", _) => self.paged.get(reader).is_some_and(|all| all.contains(name)),
            ("channel", ["history", ..]) => self.correspondents.contains(name),
            _ => false,
        }
    }
}

/// One that is sent by name, to someone who is not seen by it, repeats that name and bears its sender's.
fn is_scene_invitation(step: &Step, reader: &Name, name: &Name, text: &str) -> bool {
    let Some((typist, line)) = step.typed() else {
        return false;
    };
    if !line.0.starts_with("scene invite ") {
        return false;
    }
    if typist == reader {
        let sent = format!("You invite {name}, who is told your name and where the scene is.");
        return line.names(name) && (text == sent || text == format!("{name} is not on."));
    }
    let sender = &step.before.people[typist];
    typist == name
        && line.names(reader)
        && !sender.is_masked
        && !sender.is_disguised
        && text.starts_with(&format!("<Scene> {name} invites you to scene "))
}

/// Whether the step gives the name by design: its reader typed it, or it is out of character.
fn is_told(step: &Step, reader: &Name, name: &Name) -> bool {
    let Some((typist, line)) = step.typed() else {
        return false;
    };
    if typist != reader {
        return typist == name && SIGNED.contains(&line.verb());
    }
    match line.verb() {
        "who" => true,
        // It is a builder's, and tells who did and did not perceive something.
        "explain" => true,
        // A storyteller answers for their narration under their own name.
        "narrator" => &**name == BUILDER,
        "consent" | "block" | "ignore" | "unblock" | "deny" | "page" | "finger" | "sheet"
        | "fluency" | "state" | "trait" | "narrate" | "visit" | "invite" | "rent" | "grant" => {
            line.names(name)
        }
        _ => false,
    }
}
