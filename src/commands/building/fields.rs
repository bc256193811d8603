//! `edit`, and the help of each field.

use super::subjects::{LONGEST_NAME, cuts, find_subject, nothing_called, room_key};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::editing::{Edit, EditSubject, field_help, is_field_word};
use crate::grammar::first_word;
use crate::resolve::{Outcome, Refusal};
use crate::world::{Id, Role};

pub(in crate::commands) const EDITING: &[Verb] = &[Verb {
    names: &["edit"],
    usage: "edit THING\nedit THING FIELD\nedit THING FIELD VALUE|default|none\nedit THING LIST add|remove VALUE",
    help: "Shows what the files say of something, explains one field, or changes it. THING is a name, an id, a direction, \
           'here', 'area', 'world', 'field' or 'prototype ID'. Plain words do for most values: 'edit here description TEXT', \
           'edit north door locked', 'edit box place on table'. Go into a field by naming what is in it: 'edit box container lid \
           closed', 'edit bell reactions 1 then add tell It rings.' An exit's ends are 'near' and 'far'. 'edit THING id WORD' \
           renames, and mends what refers to it. 'help edit FIELD' explains any field, and 'help edit tell' what an action, a condition or an occasion takes.",
    handler: Handler::Run(edit),
}];

fn edit(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let typed = if command.rest.is_empty() {
        "here"
    } else {
        command.rest
    };
    let (subject, words) = divide(context, me, typed)?;
    let edit = Edit::Field {
        subject,
        words: words.to_owned(),
        here: room_key(&context.world, me),
    };
    context.request_edit(command.actor, edit);
    Ok(())
}

/// A name may hold the name of a field, as "iron key" does, so the longest that a field follows is taken.
fn divide<'t>(
    context: &Context,
    me: Id,
    typed: &'t str,
) -> Result<(EditSubject, &'t str), Refusal> {
    let mut readings: Vec<(&str, &str)> = cuts(typed).take(LONGEST_NAME).collect();
    // `edit door door` asks about the door's `door`.
    readings.retain(|(name, _)| {
        let words: Vec<&str> = name.split(' ').collect();
        !words[..words.len() - 1].contains(&words[words.len() - 1])
            || !is_field_word(words[words.len() - 1])
    });
    readings.reverse();
    let (likely, others): (Vec<_>, Vec<_>) = readings
        .into_iter()
        .partition(|(_, rest)| rest.is_empty() || is_field_word(first_word(rest).0));
    for &(name, rest) in likely.iter().chain(&others) {
        if let Some(subject) = find_subject(context, me, name)? {
            return Ok((subject, rest));
        }
    }
    Err(nothing_called(
        likely.last().map_or(typed, |(name, _)| name),
    ))
}

/// What `help edit FIELD` says.
pub(in crate::commands) fn help_on_field(role: Role, topic: &str) -> Option<String> {
    if role < Role::Builder {
        return None;
    }
    field_help(topic.strip_prefix("edit ")?.rsplit(' ').next()?)
}
