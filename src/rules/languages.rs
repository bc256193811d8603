//! Gaining and losing skill in a language.

use crate::context::Context;
use crate::english::duration;
use crate::narration::knowledge_of;
use crate::world::definition::{Fluency, LanguageDef};
use crate::world::{Id, Millis};

/// How long after a lesson the next can be taken in, from anyone and in any language.
const BETWEEN_LESSONS_MS: Millis = 3_600_000;

/// Sets someone's skill, and tells them if that is a change.
pub fn change_fluency(context: &mut Context, id: Id, language: &LanguageDef, skill: Fluency) {
    if context.world.fluency(id, language) != skill {
        context.world.set_fluency(id, language, skill);
        let news = format!("You now know {}.", knowledge_of(&language.name, skill));
        context.inform(&[id], &news);
    }
}

/// Raises someone's skill by so much, but no higher than `most`. It never lowers it.
pub fn improve(context: &mut Context, id: Id, language: &LanguageDef, by: Fluency, most: Fluency) {
    let skill = context.world.fluency(id, language);
    if skill < most {
        change_fluency(context, id, language, skill.plus(by).min(most));
    }
}

/// What comes of a lesson that was agreed to. Only the pupil is told, so the teacher learns nothing of their skill.
pub(super) fn take_lesson(context: &mut Context, teacher: Id, pupil: Id, language: &LanguageDef) {
    let world = &mut context.world;
    let most = world.fluency(teacher, language);
    let wait = world
        .body(pupil)
        .languages
        .next_lesson
        .saturating_sub(world.now);
    if world.fluency(pupil, language) >= most {
        context.inform(&[pupil], "There is nothing in it that you did not know.");
    } else if wait > 0 {
        let news = format!(
            "Your head is still full of your last lesson, and nothing more will go in for {}.",
            duration(wait)
        );
        context.inform(&[pupil], &news);
    } else {
        world.body_mut(pupil).languages.next_lesson = world.now + BETWEEN_LESSONS_MS;
        improve(context, pupil, language, language.lesson, most);
    }
}
