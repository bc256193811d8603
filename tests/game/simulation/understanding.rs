//! Nobody reads, by any channel, a word that they could not have understood when it was spoken.
//!
//! Skills are worked out here, from what the fair's builder wrote and what was typed. All that is asked of the game is
//! which words a given skill covers, since that is a secret of each saved game.

use std::collections::{BTreeMap, BTreeSet};

use earshot::world::World;

use super::blocking::signatures;
use super::facts::Name;
use super::line::Line;
use super::step::{BUILDER, Step, Verdict};

/// The fair's second language, and what choosing it, a lesson and the primer give.
const PARLYAREE: &str = "parlyaree";
const CHOSEN: u8 = 60;
const LESSON: u8 = 20;
const PRIMER: u8 = 30;

/// The verbs all of whose words are spoken.
const SPEAKING: [&str; 6] = ["say", "whisper", "shout", "scream", "ask", "sing"];

/// The verbs of a storyteller, whose quotations are in another's voice.
const TELLING: [&str; 3] = ["narrate", "cue", "as"];

/// Whether the typist says that word aloud, as speech or within an emote or a social.
fn is_spoken(line: &Line, word: &str) -> bool {
    let (before, _) = line.0.split_once(word).unwrap();
    let verb = match line.words()[..] {
        ["quietly" | "loudly", verb, ..] => verb,
        _ => line.verb(),
    };
    SPEAKING.contains(&verb) || (before.contains('"') && !TELLING.contains(&verb))
}

/// Who knows how much of the fair's second language, and who could follow what was said in it.
#[derive(Default)]
pub struct Understanding {
    skills: BTreeMap<Name, u8>,
    have_chosen: BTreeSet<Name>,
    /// Those who have made it their usual language.
    speakers: BTreeSet<Name>,
    /// Those who have offered someone a lesson.
    teachers: BTreeSet<Name>,
    /// Each signature that is to be spoken in it, with its speaker and their skill. A social may wait for consent.
    unsaid: BTreeMap<String, (Name, u8)>,
    /// Each signature that was spoken in it, with those who may read that.
    entitled: BTreeMap<String, BTreeSet<Name>>,
}

impl Understanding {
    pub fn check(&mut self, world: &World, step: &Step) -> Verdict {
        if let Some((typist, line)) = step.typed() {
            self.note_speech(typist, line);
            self.note_command(step, typist, line);
        }
        self.note_hearings(world, step);
        self.note_lessons(step);
        for (reader, text) in step.read {
            let text = text.to_lowercase();
            for (author, _) in step.after.players() {
                for word in signatures(&text, author) {
                    if self
                        .entitled
                        .get(word)
                        .is_some_and(|all| !all.contains(reader))
                    {
                        return Err(format!("{reader} read \"{word}\", which they do not know"));
                    }
                }
            }
        }
        Ok(())
    }

    fn skill(&self, name: &Name) -> u8 {
        self.skills.get(name).copied().unwrap_or(0)
    }

    fn note_speech(&mut self, speaker: &Name, line: &Line) {
        let is_foreign =
            line.names(PARLYAREE) || (self.speakers.contains(speaker) && !line.names("english"));
        for word in signatures(&line.0, speaker) {
            if is_foreign && is_spoken(line, word) {
                let skill = self.skill(speaker);
                self.unsaid
                    .insert(word.to_owned(), (speaker.clone(), skill));
            } else {
                // `again` may say in plain words what was first said otherwise.
                self.unsaid.remove(word);
                self.entitled.remove(word);
            }
        }
    }

    /// Who could understand a word is settled when anyone first reads it.
    fn note_hearings(&mut self, world: &World, step: &Step) {
        let lexicon = world.lexicon(world.library().languages.get(PARLYAREE).unwrap());
        for (word, (speaker, spoken_with)) in std::mem::take(&mut self.unsaid) {
            if !step.read.values().any(|text| text.contains(&word)) {
                self.unsaid.insert(word, (speaker, spoken_with));
                continue;
            }
            let mut entitled = self.entitled.remove(&word).unwrap_or_default();
            for (reader, _) in step.after.players() {
                let skill = self.skill(reader).min(spoken_with);
                let knows = skill > 0 && lexicon.render(&word, skill.into()) == word;
                if knows || *reader == speaker {
                    entitled.insert(reader.clone());
                }
            }
            self.entitled.insert(word, entitled);
        }
    }

    fn note_command(&mut self, step: &Step, typist: &Name, line: &Line) {
        let skill = self.skill(typist);
        let was_told = |words| {
            step.read
                .get(typist)
                .is_some_and(|text| text.contains(words))
        };
        match line.words()[..] {
            ["speak", PARLYAREE] if skill > 0 => _ = self.speakers.insert(typist.clone()),
            ["speak", "english"] => _ = self.speakers.remove(typist),
            ["learn", PARLYAREE] if skill < CHOSEN && self.have_chosen.insert(typist.clone()) => {
                self.skills.insert(typist.clone(), CHOSEN);
            }
            ["teach", ..] => _ = self.teachers.insert(typist.clone()),
            ["fluency", name, PARLYAREE, number] if &**typist == BUILDER => {
                let mut players = step.after.players();
                if let Some((name, _)) = players.find(|(own, _)| own.eq_ignore_ascii_case(name)) {
                    self.skills.insert(name.clone(), number.parse().unwrap());
                }
            }
            _ if was_told("You pore over the primer") && !step.repeats_the_past() => {
                self.skills.insert(typist.clone(), skill.max(PRIMER));
            }
            _ if skill == 0 && was_told("can no longer speak") => _ = self.speakers.remove(typist),
            _ => {}
        }
    }

    /// The pupil may not see who teaches them, so the best of the teachers is taken to be the one.
    fn note_lessons(&mut self, step: &Step) {
        let most = self.teachers.iter().map(|name| self.skill(name)).max();
        for (pupil, text) in step.read {
            let has_learnt = text.contains("gives you a lesson") && text.contains("You now know");
            if has_learnt && !step.repeats_the_past() {
                let skill = self.skill(pupil);
                let raised = (skill + LESSON).min(most.unwrap_or(0));
                self.skills.insert(pupil.clone(), skill.max(raised));
            }
        }
    }
}
