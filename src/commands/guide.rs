//! The steps of making a character. Each names a command to type, so that no line is ever taken for an answer.

use crate::context::Context;
use crate::english::{and_list, or_list};
use crate::sessions::GuideStep;
use crate::text::Style;
use crate::world::definition::SetBy;
use crate::world::{Approval, Id, World};

const STEPS: [GuideStep; 8] = [
    GuideStep::Pronouns,
    GuideStep::Hair,
    GuideStep::Eyes,
    GuideStep::Appearance,
    GuideStep::Description,
    GuideStep::Outfit,
    GuideStep::Language,
    GuideStep::Sheet,
];

/// Shows the first step, from this one on, that has anything to offer in this world.
pub fn guide_from(context: &mut Context, me: Id, first: GuideStep) {
    show_first_of(context, me, |step| step >= first);
}

/// Goes on to the next step, if the player is at this one.
pub(super) fn note_done(context: &mut Context, me: Id, done: GuideStep) {
    if context
        .sessions
        .get(me)
        .is_some_and(|session| session.guide == Some(done))
    {
        show_first_of(context, me, |step| step > done);
    }
}

fn show_first_of(context: &mut Context, me: Id, is_due: impl Fn(GuideStep) -> bool) {
    let mut left = Vec::new();
    for step in STEPS {
        if is_due(step) {
            left.extend(advice(&context.world, me, step).map(|advice| (step, advice)));
        }
    }
    let Some(session) = context.sessions.get_mut(me) else {
        return;
    };
    let was_under_way = session.guide.is_some();
    session.guide = left.first().map(|(step, _)| *step);
    let character = context.world.character(session.player());
    let text = match left.first() {
        Some((_, advice)) if was_under_way => advice.clone(),
        Some((_, advice)) => format!(
            "Say who your character is, in a few steps. You can play meanwhile, and 'next' passes over one.\n{advice}"
        ),
        None if context.world.awaits_approval(character) && character.approval == Approval::NotAsked => {
            "That is all. 'look me' shows the result. When you are happy with it, 'apply' sends it to the staff.".into()
        }
        None => "That is all. 'look me' shows the result, 'profile' writes what other players can look up about you, and \
                 'help start' gets you going."
            .into(),
    };
    context.tell(me, Style::Aside.paint(&text));
}

/// `None` if the step has nothing to offer.
fn advice(world: &World, me: Id, step: GuideStep) -> Option<String> {
    let library = world.library();
    Some(match step {
        GuideStep::Pronouns => "How should others speak of you? Type 'pronouns she', or he, they or it.".into(),
        GuideStep::Hair => "What colour is your hair? Try 'set hair red'.".into(),
        GuideStep::Eyes => "And your eyes? Try 'set eyes grey'.".into(),
        GuideStep::Appearance if world.has_strangers() => format!(
            "Until people know your name, you are {}. To put it your own way, try 'appearance a tall woman with a scar'.",
            world.appearance(me).indefinite()
        ),
        GuideStep::Description => {
            "What do people see when they look at you? Leave out your clothes, and try 'describe A tall woman, who \
             stoops from habit.'"
                .into()
        }
        GuideStep::Outfit if !library.outfits.is_empty() && world.may_choose_outfit(me) => {
            let choices: Vec<String> = library.outfits.keys().map(|id| format!("'outfit {id}'")).collect();
            format!("What do you wear? 'outfit' describes the choices, which are {}.", and_list(&choices))
        }
        GuideStep::Language if world.language_choices_left(me) > 0 => {
            let mut choices = Vec::new();
            for language in &library.languages.all {
                if language.choose > world.fluency(me, language) {
                    choices.push(format!("'learn {}'", language.name));
                }
            }
            if choices.is_empty() {
                return None;
            }
            format!("Did you grow up with another language? If so, type {}. It cannot be taken back.", or_list(&choices))
        }
        GuideStep::Sheet if library.stats.iter().any(|stat| stat.set_by != SetBy::Staff) => {
            "What are you good at? 'sheet' shows your stats, and 'sheet set STAT NUMBER' changes one. Type 'next' when \
             you have done."
                .into()
        }
        GuideStep::Appearance | GuideStep::Outfit | GuideStep::Language | GuideStep::Sheet => return None,
    })
}
