//! The verbs `scene` and `scenes`, and the words that can follow them.

use super::hosting::Heading;
use super::{correcting, finding, hosting, reading, sharing, shelf, taking_part, turns};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::grammar::first_word;
use crate::resolve::Outcome;
use crate::sessions::Edition;

pub(in crate::commands) const SCENES: &[Verb] = &[
    Verb {
        names: &["scene"],
        usage: "scene\nscene start [private] [TITLE]\nscene join [NUMBER]\nscene leave\nscene on|off\nscene recap|order\n\
                scene redo TEXT\nscene undo\nscene title|summary TEXT\nscene open|private\nscene invite|remove|owner NAME\nscene stop",
        help: "A scene's members play to the whole room, though whispers stay private, and each has a log of what they \
               perceived. 'on' joins or starts one, and 'off' leaves. If you walk out or log out, you are in it again when \
               you come back. 'recap' shows what has reached you since your last pose, and 'order' whose turn it is. 'redo' \
               corrects your last speech or emote, and 'undo' withdraws it. The rest is for whoever runs the scene, who can \
               also 'narrate' to its members. It ends with its last member, or after three days of silence. See also \
               'help logs' and 'help scenes'.",
        handler: Handler::Run(scene),
    },
    Verb {
        names: &["scenes"],
        usage: "scenes\nscenes where",
        help: "Lists the open scenes, or where players are. Both show only those who have 'set findable on', and never \
               anyone who is masked, disguised, hidden or in the dark. A stranger is counted, and not named.",
        handler: Handler::Run(scenes),
    },
    Verb {
        names: &["logs"],
        usage: "logs [PAGE]\nscene log [NUMBER] [end|full]\nscene more\nscene download [NUMBER]\nscene discard NUMBER\n\
                scene share|preview|agree|refuse [NUMBER]\nscene unshare [NUMBER]",
        help: "Lists your scenes' logs. 'log' reads one, and with 'full' shows what was withdrawn too. 'download' gives you \
               a link to it, and 'discard' gives it up. Once a scene has ended, 'share' says what publishing its log would \
               mean. It goes on the web only if every member agrees, and any of them can take it down. One who only passed \
               through is left out instead.",
        handler: Handler::Run(logs),
    },
];

fn scene(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (word, rest) = first_word(command.rest);
    match &*word.to_lowercase() {
        "" | "who" | "info" => turns::status(context, me),
        "start" | "begin" => taking_part::start(context, me, rest),
        "join" => taking_part::join(context, me, rest),
        "on" | "yes" => taking_part::join_or_start(context, me),
        "leave" | "off" | "no" => taking_part::leave(context, me),
        "stop" | "end" => hosting::stop(context, command, rest),
        "title" => hosting::set_heading(context, me, Heading::Title, rest),
        "summary" => hosting::set_heading(context, me, Heading::Summary, rest),
        "open" => hosting::set_privacy(context, me, false),
        "private" => hosting::set_privacy(context, me, true),
        "invite" => hosting::invite(context, command, rest),
        "remove" | "uninvite" | "boot" => hosting::remove(context, me, rest),
        "owner" => hosting::hand_over(context, me, rest),
        "recap" | "repose" => reading::recap(context, me, rest),
        "order" | "turn" => turns::order(context, me),
        "redo" | "replace" | "typo" => correcting::correct(context, command, rest),
        "undo" => correcting::withdraw(context, me),
        "log" => reading::open(context, me, rest, Edition::Fair),
        "preview" => reading::open(context, me, rest, Edition::Page),
        "more" => reading::more(context, me),
        "logs" => shelf::list(context, me, rest),
        "download" => shelf::download(context, me, rest),
        "discard" | "delete" => shelf::discard(context, me, rest),
        "share" => sharing::show_terms(context, me, rest),
        "agree" => sharing::agree(context, me, rest),
        "refuse" | "unshare" => sharing::refuse(context, me, rest),
        "bar" => sharing::bar(context, command, rest, true),
        "unbar" => sharing::bar(context, command, rest, false),
        "list" => finding::list_scenes(context, me),
        _ => Err("'help scene' and 'help logs' show what can follow 'scene'.".into()),
    }
}

fn scenes(context: &mut Context, command: &Command) -> Outcome {
    match &*command.rest.to_lowercase() {
        "where" | "who" => finding::list_players(context, command.me()),
        _ => finding::list_scenes(context, command.me()),
    }
}

fn logs(context: &mut Context, command: &Command) -> Outcome {
    shelf::list(context, command.me(), command.rest)
}
