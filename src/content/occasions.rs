//! Checks that what a reaction does and asks can ever come of its occasion.

use super::calendar;
use super::node::Node;
use super::reader::Reader;
use crate::text::template;
use crate::world::definition::{
    ALWAYS_WORK, ANY_VERB, Instruction, Reaction, Sending, TYPED, Trigger,
};

pub(super) fn check_reaction(reader: &Reader, reaction: &Reaction, node: Node) {
    let faults = &reader.faults;
    let on = node.field("on");
    match &reaction.on {
        Trigger::Before(verb) | Trigger::After(verb) if ALWAYS_WORK.contains(&verb.as_str()) => {
            faults.error(
                on.item(0),
                format!("no reaction is asked about `{verb}`"),
                "it is how a player gets away",
            );
        }
        Trigger::Before(_) if reaction.refusal().is_none() => {
            let help =
                "add `Refuse(\"…\")`, or react `After` the deed, or in its place with `Verb`";
            faults.error(node.field("then"), "a `Before` must refuse the deed", help);
        }
        Trigger::Verb(verb) if verb == ANY_VERB => {
            faults.warn(
                on.item(0),
                "only a `Before` or an `After` can be to any verb",
                "name the verb",
            );
        }
        Trigger::At(name) => calendar::check_time_named(reader, name, on.item(0)),
        _ => {}
    }
    if !matches!(reaction.on, Trigger::Verb(_)) {
        for field in ["help", "usage"]
            .into_iter()
            .filter_map(|name| node.get(name))
        {
            faults.error(
                field,
                "only a `Verb` is typed, and has help",
                "take this out",
            );
        }
    }
    let is_before = matches!(reaction.on, Trigger::Before(_));
    if let Some(otherwise) = node.get("otherwise")
        && (is_before || reaction.on.is_scheduled() || matches!(reaction.on, Trigger::After(_)))
    {
        faults.error(
            otherwise,
            "only a `Verb` has an `otherwise`",
            "take this out",
        );
    }
    check_refusals(reader, &reaction.then, node.field("then"), is_before);
}

/// Nesting is no deeper than the brackets of a world file may be.
fn check_refusals(reader: &Reader, actions: &[Instruction], list: Node, mut may_refuse: bool) {
    for (action, node) in actions.iter().zip(list.items()) {
        match action {
            Instruction::Refuse(text) if may_refuse => {
                may_refuse = false;
                if text.is_empty() {
                    reader
                        .faults
                        .error(node, "this refusal says nothing", "tell the player why");
                }
            }
            Instruction::Refuse(_) => {
                let help =
                    "a `Before` has one `Refuse`, directly in its `then`; elsewhere use `Tell`";
                reader.faults.error(node, "this can refuse nothing", help);
            }
            Instruction::As(_, inner) | Instruction::Each(_, inner) => {
                check_refusals(reader, inner, node.item(1), false)
            }
            Instruction::Charge(_, inner) => check_refusals(reader, inner, node.item(1), false),
            Instruction::OneOf(inner) => check_refusals(reader, inner, node.item(0), false),
            _ => {}
        }
    }
}

/// Checks a name that only some occasions give a meaning. A signal passes on the typed words, but not the deed.
pub(super) fn check_role(reader: &Reader, trigger: Option<&Trigger>, role: &str, at: Node) {
    let help = match (role, trigger) {
        (TYPED, Some(Trigger::Verb(_) | Trigger::Signal(_))) => return,
        (TYPED, _) => "words are typed only after a `Verb`",
        ("object" | "target", Some(Trigger::Verb(_) | Trigger::Before(_) | Trigger::After(_))) => {
            return;
        }
        ("object" | "target", _) => "only a `Verb`, a `Before` or an `After` has one",
        _ => return,
    };
    reader
        .faults
        .error(at, format!("`{role}` is nothing here"), help);
}

pub(super) fn check_sending(
    reader: &Reader,
    trigger: Option<&Trigger>,
    sending: &Sending,
    node: Node,
) {
    if trigger.is_some_and(Trigger::is_timed) {
        let help = "a player is moved only by a reaction to their own act";
        reader.faults.error(node, "there is nobody to send", help);
    }
    for (field, predicate) in [("leaves", &sending.leaves), ("arrives", &sending.arrives)] {
        let mistake = match template::check(&format!("{{actor}} {predicate}"), &["actor"]) {
            Err(mistake) => mistake,
            Ok(())
                if predicate.starts_with('{')
                    || predicate.ends_with('.')
                    || !predicate.contains('[') =>
            {
                "this is not what follows someone's name in a sentence".to_owned()
            }
            Ok(()) => continue,
        };
        reader.faults.error(
            node.field(field),
            mistake,
            "write it as in \"[drop] through the floor\"",
        );
    }
}
