//! Habits that no table could hold, since they turn on the name of something or of any command.

use crate::commands::community::is_on_channel;
use crate::commands::verb::Vocabulary;
use crate::context::Context;
use crate::english::capitalise;
use crate::grammar::{Line, Words};
use crate::perception::View;
use crate::resolve;
use crate::world::Id;
use crate::world::definition::Kind;

/// The most words in the name before the comma of "barkeep, hello".
const LONGEST_VOCATIVE: usize = 6;

/// Verbs that may be put before the name of a command that only shows something.
const ASKING_TO_SEE: [&str; 8] = ["look", "l", "examine", "x", "read", "show", "list", "count"];
/// Those commands.
const READOUTS: [&str; 14] = [
    "inventory",
    "exits",
    "time",
    "weather",
    "money",
    "mail",
    "boards",
    "events",
    "sheet",
    "languages",
    "commands",
    "channels",
    "scenes",
    "logs",
];

/// The command for "check my mail" or "list commands".
pub(in crate::commands) fn readout_meant(line: &Line) -> Option<&'static str> {
    if !ASKING_TO_SEE.contains(&line.word()) {
        return None;
    }
    let rest = line.rest.to_lowercase();
    let mut words = rest
        .split(' ')
        .filter(|word| !matches!(*word, "at" | "my" | "the"));
    let (word, None) = (words.next()?, words.next()) else {
        return None;
    };
    READOUTS.into_iter().find(|readout| *readout == word)
}

/// The command for "rent/invite ann", where the switch is a word that the verb's own forms have next, or for "who/all".
pub(in crate::commands) fn without_switch(vocabulary: Vocabulary, line: &Line) -> Option<String> {
    let (name, switch) = line.word().split_once('/')?;
    let verb = vocabulary.find(name)?;
    let only_shows = READOUTS.contains(&verb.names[0]) || name == "who";
    if only_shows && line.rest.is_empty() && matches!(switch, "all" | "list" | "full" | "check") {
        return Some(name.to_owned());
    }
    let forms = verb.usage.lines();
    let mut orders = forms
        .filter_map(|form| form.split(' ').nth(1))
        .flat_map(|choices| choices.split('|'));
    orders
        .any(|order| order == switch)
        .then(|| format!("{name} {switch} {}", line.rest))
}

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
