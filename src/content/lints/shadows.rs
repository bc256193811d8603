//! What never gets its turn: a reaction or a variant behind another, an `otherwise`, and conditions that clash.

use super::findings::{Findings, TextPath};
use super::logic::{always_holds, clashes, has_all_words, implies, leave_no_gap, never_holds};
use super::walk::Clause;
use crate::content::deed_verbs::is_the_games_own;
use crate::content::faults::{Faults, shortened};
use crate::content::node::Node;
use crate::content::scripts::Owner;
use crate::english::contains_phrase;
use crate::grammar::is_same_verb;
use crate::world::definition::*;

/// Conditions and variants are compared in pairs, so only this many of a list are.
const MOST_COMPARED: usize = 32;

/// Verbs that are surely among those for which `"*"` stands.
const DEEDS: [&str; 16] = [
    "get", "drop", "put", "give", "wear", "remove", "throw", "open", "close", "lock", "unlock",
    "go", "enter", "say", "shout", "sit",
];

/// A reaction, and where it is written.
type WrittenReaction<'w> = (&'w Reaction, Node<'w>);

/// Each list is taken by itself, since `more_reactions` are meant to override a prototype's.
pub(super) fn check_reactions(faults: &Faults, calendar: &Almanac, owner: &Owner) {
    let script = &owner.script;
    let nodes = script.reactions.iter().copied();
    let all: Vec<WrittenReaction> = owner.extra.reactions.iter().zip(nodes).collect();
    let list_of = |node: Node| script.lists.iter().position(|list| list.holds(node));
    for list in all.chunk_by(|one, next| list_of(one.1) == list_of(next.1)) {
        for (index, &(reaction, node)) in list.iter().enumerate() {
            if let Trigger::Command(command) = &reaction.on
                && is_the_games_own(command.usage.verb())
            {
                let message = format!(
                    "this is never run, since `{}` is one of the game's own verbs",
                    command.usage.verb()
                );
                let help =
                    "choose another word; or use `Verb`, which can take the place of the game's";
                faults.warn(node.field("on"), message, help);
            } else if let Some(first) = shadow_over(reaction, &list[..index], calendar) {
                let message = format!(
                    "this is never run, since an earlier reaction to `{}` always comes first",
                    shortened(first.field("on").text)
                );
                let help = "only the first that fits is run: move this one up, or join the two, or narrow the other's `when`";
                faults.warn(node.field("on"), message, help);
            } else if let Some((why, help)) = why_never_told(list, index) {
                let message = format!("this is never told, since {why}");
                faults.warn(node.field("otherwise"), message, help);
            }
        }
    }
}

/// The earlier reaction that leaves this one no occasion, alone or with another.
fn shadow_over<'w>(
    reaction: &Reaction,
    earlier: &[WrittenReaction<'w>],
    calendar: &Almanac,
) -> Option<Node<'w>> {
    let mut near_misses: Vec<&Condition> = Vec::new();
    for &(first, node) in earlier {
        if !covers(&first.on, &reaction.on, calendar) {
            continue;
        }
        let given = || reaction.when.iter().take(MOST_COMPARED);
        let mut open = first.when.iter().filter(|condition| {
            !always_holds(condition) && !given().any(|own| implies(own, condition))
        });
        match (open.next(), open.next()) {
            (None, _) => return Some(node),
            (Some(only), None) if near_misses.iter().any(|miss| leave_no_gap(miss, only)) => {
                return Some(node);
            }
            (Some(only), None) if near_misses.len() < MOST_COMPARED => near_misses.push(only),
            _ => {}
        }
    }
    None
}

/// Whether all that sets off the second sets off the first.
fn covers(first: &Trigger, second: &Trigger, calendar: &Almanac) -> bool {
    use Trigger::*;
    match (first, second) {
        (Before(any), Before(verb)) if any == ANY_VERB => {
            verb == ANY_VERB || DEEDS.iter().any(|deed| is_same_verb(deed, verb))
        }
        (Verb(one), Verb(other)) | (Before(one), Before(other)) | (After(one), After(other)) => {
            is_same_verb(one, other)
        }
        (Heard(part), Heard(phrase) | Told(phrase)) | (Told(part), Told(phrase)) => {
            contains_phrase(phrase, part)
        }
        (Command(one), Command(other)) => one.usage == other.usage,
        (Paid(least), Paid(sum)) => sum >= least,
        (Given(fewer), Given(words)) => has_all_words(words, fewer),
        (At(one), At(other)) => calendar.time_named(one) == calendar.time_named(other),
        (Hourly, At(name)) => calendar
            .time_named(name)
            .is_some_and(|time| time.past_the_hour() == 0),
        _ => first == second,
    }
}

fn why_never_told(list: &[WrittenReaction], index: usize) -> Option<(&'static str, &'static str)> {
    let reaction = list[index].0;
    if reaction.otherwise.is_none() || matches!(reaction.on, Trigger::Command(_)) {
        return None;
    }
    let Trigger::Verb(verb) = &reaction.on else {
        let help = "add a second reaction to the same occasion, with no `when`";
        return Some(("only a `Verb` has an `otherwise`", help));
    };
    let is_alike =
        |other: &Reaction| matches!(&other.on, Trigger::Verb(own) if is_same_verb(own, verb));
    let always_runs = |(other, _): &WrittenReaction| is_alike(other) && other.when.is_empty();
    let has_its_own = |(other, _): &WrittenReaction| is_alike(other) && other.otherwise.is_some();
    if list.iter().any(always_runs) {
        let help = "give that a `when`, or take `otherwise` out";
        Some(("a reaction to this verb always runs", help))
    } else if list[..index].iter().any(has_its_own) {
        let help = "keep one, or `Tell` each refusal in a reaction with a `when` of its own";
        Some(("an earlier reaction to this verb has an `otherwise`", help))
    } else {
        None
    }
}

pub(super) fn check<'w>(findings: &mut Findings<'w>, clause: Clause<'w>, at: &TextPath<'_, 'w>) {
    match clause {
        Clause::Conditions(all) => {
            for (index, condition) in all.iter().enumerate().take(MOST_COMPARED) {
                if never_holds(condition) {
                    let help = "a `Chance` is a share between 0 and 1, such as 0.25";
                    findings.warn(&at.item(index), "this never holds", help);
                } else if all[..index].iter().any(|other| clashes(other, condition)) {
                    let message = "this never holds together with an earlier condition";
                    let help = "all of a `when` must hold; for one or the other, write two entries";
                    findings.warn(&at.item(index), message, help);
                }
            }
        }
        Clause::Event(event) => check_variants(findings, &event.variants, &at.field("variants")),
        _ => {}
    }
}

fn check_variants<'w>(findings: &mut Findings<'w>, all: &[Variant], list: &TextPath<'_, 'w>) {
    for (index, variant) in all.iter().enumerate().take(MOST_COMPARED) {
        if variant.within.is_some() && variant.within < variant.beyond {
            let message = "nobody is both so near and so far";
            findings.warn(&list.item(index), message, "swap `within` and `beyond`");
        } else if all[..index].iter().any(|first| is_wider(first, variant)) {
            let message = "nobody reads this, since an earlier variant fits all whom it does";
            findings.warn(&list.item(index), message, "put the narrower one first");
        }
    }
}

fn is_wider(first: &Variant, second: &Variant) -> bool {
    (first.within.is_none() || (second.within.is_some() && second.within <= first.within))
        && first.beyond <= second.beyond
        && (!first.faint || second.faint)
        && (!first.unseen || second.unseen)
        && (first.needs.is_none() || first.needs == second.needs)
}
