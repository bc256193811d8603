//! Who knows and speaks which language.

use std::sync::Arc;

use super::lexicon::Lexicon;
use super::speech::Tongue;
use crate::world::definition::{Fluency, LanguageDef};
use crate::world::{Id, World};

impl World {
    pub fn lexicon<'a>(&self, language: &'a LanguageDef) -> Lexicon<'a> {
        let key = self.lexicon_keys.get(&language.id);
        Lexicon::new(
            language,
            *key.expect("a language gets its key when it is installed, and keeps it"),
        )
    }

    /// What play has given them, or else their builder, or else the world.
    pub fn fluency(&self, id: Id, language: &LanguageDef) -> Fluency {
        let entity = &self[id];
        let extra = &entity.def.extra;
        let learnt = entity
            .person()
            .and_then(|person| person.body.languages.skills.get(&language.id));
        match learnt.or_else(|| extra.knows.get(&language.id)) {
            Some(&skill) => skill,
            None if extra.speaks.as_ref() == Some(&language.id) => Fluency::FULL,
            None => language.starting_skill(),
        }
    }

    pub(crate) fn set_fluency(&mut self, id: Id, language: &LanguageDef, skill: Fluency) {
        let skills = &mut self.senses_mut(id).languages.skills;
        skills.insert(language.id.clone(), skill);
    }

    /// Whether play has left their skill in the common language alone, so that it is the same as anyone's.
    pub(super) fn has_usual_common_speech(&self, id: Id) -> bool {
        let skills = &self.body(id).languages.skills;
        let common = self.library().languages.common();
        common.is_none_or(|common| !skills.contains_key(&common.id))
    }

    /// What they speak when they name no language. `None` if the world has none, or has lost the one that they chose.
    pub(crate) fn usual_language(&self, id: Id) -> Option<&Arc<LanguageDef>> {
        let entity = &self[id];
        let chosen = entity
            .person()
            .and_then(|person| person.body.languages.speaking.as_ref());
        let languages = &self.library().languages;
        match chosen.or(entity.def.extra.speaks.as_ref()) {
            Some(chosen) => languages.get(chosen),
            None => languages.common(),
        }
    }

    /// How many more languages a player may choose. One that the world has lost gives its choice back.
    pub(crate) fn language_choices_left(&self, id: Id) -> usize {
        let languages = &self.library().languages;
        let chosen = self.body(id).languages.chosen.iter();
        let spent = chosen.filter(|id| languages.get(id).is_some()).count();
        languages.choices.saturating_sub(spent)
    }

    /// A language as someone would speak these words in it. What a builder has a creature say in a language that it
    /// lacks comes out as it was written.
    pub(crate) fn tongue(&self, speaker: Id, language: &Arc<LanguageDef>, words: &str) -> Tongue {
        let mut skill = self.fluency(speaker, language);
        if skill == Fluency::NONE && !self.is_player(speaker) {
            skill = Fluency::FULL;
        }
        let mut names = Vec::new();
        for (places, character) in self.cast.spoken_of(words) {
            if let Some(player) = self.player_of(character) {
                names.extend(places.map(|at| (at, player.id())));
            }
        }
        Tongue {
            language: language.clone(),
            skill,
            names,
        }
    }
}
