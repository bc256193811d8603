//! Using a command that a builder has given to something.

use super::builders::check_climate;
use super::deeds::Deed;
use super::expression::check_voice;
use super::place::handle;
use super::watchers::{VerbMatch, check_before, note_done};
use crate::context::{Context, FollowUp};
use crate::perception::{DeedParties, Occasion};
use crate::resolve::Outcome;
use crate::scripting::{TypedArgument, TypedArguments};
use crate::world::{Actor, Consent, Id};

/// Sets off the first of these reactions whose conditions hold. Each is given by its owner and its number, with the
/// line as its form reads it.
pub fn use_command(
    context: &mut Context,
    actor: Actor,
    verb: &str,
    fitting: Vec<(Id, usize, TypedArguments)>,
) -> Outcome {
    let me = actor.id();
    check_climate(context, me, verb)?;
    let mut refusal = None;
    for (this, reaction, typed) in fitting {
        let world = &context.world;
        let written = &world[this].def.extra.reactions[reaction];
        if !Occasion::new(this, Some(me)).all_hold(world, &context.cache, &written.when) {
            if let (None, Some(otherwise)) = (&refusal, &written.otherwise) {
                refusal = Some(
                    context
                        .view(me)
                        .recite(otherwise, Occasion::new(this, Some(me))),
                );
            }
            continue;
        }
        let has_own_words = typed
            .iter()
            .any(|(_, argument)| matches!(argument, TypedArgument::Text(_)));
        if has_own_words {
            check_voice(context, me)?;
        }
        let room = world[me].node();
        let is_of_node = world[this].kind().is_node();
        let deed = Deed::on(verb, if is_of_node { room } else { this });
        check_before(
            context,
            actor,
            Consent::of(actor),
            deed,
            VerbMatch::OrAnyVerb,
        )?;
        if !is_of_node {
            handle(context, actor, this)?;
        }
        context.note_doer(actor);
        context.unfinished.typed = Some((this, typed));
        context.unfinished.quoted_player = has_own_words.then_some(me);
        context.queue(FollowUp::Instead {
            this,
            actor,
            reaction,
            parties: DeedParties::default(),
        });
        note_done(context, actor, room, &[deed], VerbMatch::OrAnyVerb);
        return Ok(());
    }
    Err(refusal.as_deref().unwrap_or("Nothing happens.").into())
}
