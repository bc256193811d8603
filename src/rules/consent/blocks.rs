//! Changing a player's consent lists and blocks. Only someone whom the player has named as being here is moved or
//! told of it, since anything done to another could show that they are here in a mask.

use super::parting::send_away;
use super::requests::{Ending, end_request};
use crate::context::Context;
use crate::resolve::Outcome;
use crate::world::{BlockEntry, ConsentRule, Id, KnownAs, Listed, Millis, Semblance, Timer};

/// The most entries in a player's lists, and the most blocks.
pub const MOST_ENTRIES: usize = 500;

/// How long a block goes on once it is lifted, if it could have been a test of who a figure was.
const LIFTING_MS: Millis = 24 * 60 * 60 * 1000;

/// `here` is the one whom the rule is about, if they were named as being here.
pub fn add_rule(context: &mut Context, me: Id, rule: ConsentRule, here: Option<Id>) -> Outcome {
    // Like figures, or one figure met twice, must not be told apart by whether an entry is replaced.
    let replaces = |old: &ConsentRule| {
        old.to == rule.to
            && old.verb == rule.verb
            && !rule.to.as_ref().is_some_and(Listed::is_figure)
    };
    let mut rules = context.world.profile(me).consent.clone();
    rules.retain(|old| !replaces(old));
    if rules.len() >= MOST_ENTRIES {
        return Err(format!(
            "Your lists hold {MOST_ENTRIES} entries, which is the most. Use 'consent forget' first."
        )
        .into());
    }
    let keeps_away = rule.answer.keeps_away();
    let is_for_everyone = rule.to.is_none();
    rules.push(rule);
    context.world.profile_mut(me).consent = rules;
    for other in context.world.companions(me).collect::<Vec<_>>() {
        if keeps_away && (is_for_everyone || here == Some(other)) && context.world.avoids(me, other)
        {
            send_away(context, me, other);
        }
    }
    Ok(())
}

/// `here` is the one who is blocked, if they were named as being here.
pub fn add_block(context: &mut Context, me: Id, listed: Listed, here: Option<Id>) {
    if let Some(other) = here {
        end_request(
            context,
            other,
            me,
            Ending {
                to_asker: "{target} [decline].",
                to_target: "",
            },
        );
        end_request(
            context,
            me,
            other,
            Ending {
                to_asker: "",
                to_target: "{actor} [think] better of it.",
            },
        );
        send_away(context, me, other);
    }
    // A block by name on someone whose face is not known would show which stranger they are.
    let face = Semblance::Face(listed.who.clone());
    let is_blind = listed.known_as == KnownAs::Name && !context.world.knows_name_of(me, &face);
    let world = &mut context.world;
    let block = BlockEntry {
        account: world
            .cast()
            .get(&listed.who)
            .map(|character| character.account),
        by: world[me].key.clone(),
        has_met_figure: listed.is_figure(),
        listed,
        since: world.now,
        ends: None,
    };
    world.change_own_standing(me, |standing| {
        let is_repeated =
            |old: &&mut BlockEntry| old.listed == block.listed && !block.listed.is_figure();
        match standing.blocks.iter_mut().find(is_repeated) {
            Some(old) => old.ends = None,
            None => standing.blocks.push(block),
        }
    });
    if is_blind {
        context.world.note_figure_met(me);
    }
    context.world.note_figures_around(me);
    note_voices_heard(context, me);
}

/// A voice that falls silent with a block, and speaks again when it is lifted, is unmasked as a figure would be.
fn note_voices_heard(context: &mut Context, me: Id) {
    let recalled = context.sessions.recall(me);
    let mut authors = recalled.iter().filter_map(|line| line.author.as_ref());
    if authors.any(|author| author.wrote_it && author.was_unseen) {
        context.world.note_figure_met(me);
    }
}

/// Lifts the blocks with these labels. Returns how long it will be until the last of them ends.
pub fn lift_blocks(context: &mut Context, me: Id, labels: &[String]) -> Millis {
    note_voices_heard(context, me);
    let now = context.world.now;
    let mut last_end = now;
    context.world.change_own_standing(me, |standing| {
        for block in &mut standing.blocks {
            if labels.contains(&block.listed.label) {
                let end = *block.ends.get_or_insert(if block.has_met_figure {
                    now + LIFTING_MS
                } else {
                    now
                });
                last_end = last_end.max(end);
            }
        }
    });
    end_lifted_blocks(context, me);
    last_end - now
}

/// Ends the lifted blocks whose time has come, and sets the timer for the next.
pub fn end_lifted_blocks(context: &mut Context, me: Id) {
    let world = &mut context.world;
    let now = world.now;
    let stands = |block: &BlockEntry| block.ends.is_none_or(|end| end > now);
    if !world.standing(me).blocks.iter().all(stands) {
        world.change_own_standing(me, |standing| standing.blocks.retain(stands));
    }
    if let Some(next) = world
        .standing(me)
        .blocks
        .iter()
        .filter_map(|block| block.ends)
        .min()
    {
        world.set_timer(me, Timer::BlockEnds, next - now);
    }
}
