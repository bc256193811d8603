//! The verbs themselves.

use serde_json::json;

use super::naming::any_file;
use super::{history, owners};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::grammar::first_word;
use crate::resolve::{Outcome, Refusal};
use crate::sessions::{EDITOR, Message};
use crate::world::Id;

pub(in crate::commands) const AREAS: &[Verb] = &[
    Verb {
        names: &["area"],
        usage: "area [AREA]\narea history [AREA]\narea diff [NUMBER]\narea owner [AREA] add|remove NAME\narea open [AREA|SCRIPT.luau]",
        help: "Shows an area's rooms and owners, who has edited it and when, or the lines that one edit changed. You edit only what you own: whoever makes an area owns it, and an owner or an admin can share it. 'area open' opens a file in the browser client's editor. A script goes by its whole name, such as cards.luau.",
        handler: Handler::Run(area),
    },
    Verb {
        names: &["areas"],
        usage: "areas [WORD]",
        help: "Lists the world's areas and scripts, with their owners.",
        handler: Handler::Run(owners::list),
    },
    Verb {
        names: &["undo"],
        usage: "undo [NUMBER]",
        help: "Takes back your latest edit of the world's files, and then the one before. With a number from 'area history', it takes back that edit, whoever made it. To redo an edit, undo the undoing by its number.",
        handler: Handler::Run(history::undo),
    },
    Verb {
        names: &["confirm"],
        usage: "confirm",
        help: "Goes ahead with an edit that you have been told may cost players something. It holds for five minutes, or until your next edit.",
        handler: Handler::Run(confirm),
    },
];

fn area(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (word, rest) = first_word(command.rest);
    let text = match &*word.to_lowercase() {
        "owner" | "owners" => return owners::change(context, command, rest),
        "list" => return owners::list(context, &Command { rest, ..*command }),
        "history" | "log" => history::list(context, me, rest)?,
        "diff" => history::diff(context, me, rest)?,
        "open" => open(context, me, rest)?,
        _ => owners::describe(context, me, command.rest)?,
    };
    context.tell(me, text);
    Ok(())
}

fn open(context: &mut Context, me: Id, typed: &str) -> Result<String, Refusal> {
    if !context
        .sessions
        .get(me)
        .is_some_and(|session| session.has_editor())
    {
        let address = context
            .site
            .as_ref()
            .map(|site| format!(", at {}", site.client()));
        let address = address.unwrap_or_default();
        return Err(format!(
            "The editor is part of the browser client{address}. Here, 'edit' changes any field."
        )
        .into());
    }
    let file = any_file(&context.world, me, typed);
    let json = json!({ "open": file }).to_string();
    let package = EDITOR;
    context.sessions.send(me, Message::Data { package, json });
    Ok(format!("You open {file} in the editor."))
}

fn confirm(context: &mut Context, command: &Command) -> Outcome {
    let now = context.world.now;
    let session = context.sessions.get_mut(command.me());
    match session.and_then(|session| session.building.unconfirmed.take()) {
        Some((order, lapses)) if now < lapses => {
            context.request_building(command.actor, order.task, order.accepted);
            Ok(())
        }
        _ => Err("No edit of yours is waiting to be confirmed.".into()),
    }
}
