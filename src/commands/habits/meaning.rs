//! Habits that no table could hold, since they begin with the name of something.

use crate::commands::community::is_on_channel;
use crate::context::Context;
use crate::english::capitalise;
use crate::grammar::{Line, Words};
use crate::perception::View;
use crate::resolve;
use crate::world::Id;
use crate::world::definition::Kind;

/// The most words in the name before the comma of "barkeep, hello".
const LONGEST_VOCATIVE: usize = 6;

/// The command for "barkeep, hello", for the name of an exit, or for the name of one's channel with a remark after it.
pub(in crate::commands) fn plain_meaning(
    context: &Context,
    me: Id,
    line: &Line,
    text: &str,
) -> Option<String> {
    if !line.rest.is_empty() && is_on_channel(context, me, line.word()) {
        return Some(format!("channel {} {}", line.word(), line.rest));
    }
    let view = context.view(me);
    if let Some((name, said)) = text.split_once(',') {
        let words = Words::new(name);
        let words = words.list();
        let names_someone = words.len() <= LONGEST_VOCATIVE
            && resolve::person(&view, &words).is_ok_and(|id| id != me);
        return names_someone.then(|| format!("say to {name}, {}", capitalise(said.trim())));
    }
    names_an_exit(&view, text).then(|| format!("go {text}"))
}

/// Whether some text is the name of a way out of the room.
pub(in crate::commands) fn names_an_exit(view: &View, text: &str) -> bool {
    let world = view.world();
    let words = Words::new(text);
    let words = words.list();
    world.room(view.room).exits.iter().any(|&id| {
        world[id].kind() == Kind::Detail
            && resolve::fit(view, id, &words).is_some()
            && view.can_name(id)
    })
}

/// Whether some text names a creature or a figure here. It goes only by what the viewer can see.
pub(in crate::commands) fn is_nameless(view: &View, text: &str) -> bool {
    resolve::person(view, &Words::new(text).list()).is_ok_and(|id| {
        id != view.me && (!view.world().is_player(id) || resolve::appearance(view, id).is_some())
    })
}

/// Whether the words after a social aim it at nobody in particular: "wave to everyone", "spin around".
pub(in crate::commands) fn is_for_all(rest: &str) -> bool {
    let words = Words::new(rest);
    let words = words.list();
    let (["to" | "at", name @ ..] | name) = &words[..];
    !rest.contains('"')
        && matches!(
            name,
            ["all" | "everyone" | "everybody" | "around" | "round"]
        )
}
