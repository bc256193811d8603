//! Free emotes, and thoughts.

use std::borrow::Cow;

use super::drafting::draft_emote;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::first_word;
use crate::resolve::{Outcome, Refusal};
use crate::text::{Style, laid_out, signed};
use crate::world::Action;

pub(in crate::commands) const EMOTES: &[Verb] = &[
    Verb {
        names: &["emote", "me", "em"],
        usage: "emote TEXT\nquietly|loudly emote TEXT\n:TEXT\n;TEXT",
        help: "Shows your name and then your own words: ':shakes the rain from her hat', or \";'s hat falls off\". The whole room \
               sees it unless there is a crowd, and 'quietly' keeps it to your table. What you put in double quotes is heard as \
               speech, as loud as the verb in its sentence, or as quiet as the words before: ':whispers to @ann, \"Now.\"' '@ann', '~ann' or '/ann' names someone \
               or something as each reader knows them, and '@me' or '@' is you. '%r' starts a new line, and '%t' indents it.",
        handler: Handler::Read(read_emote),
    },
    Verb {
        names: &["think"],
        usage: "think TEXT",
        help: "Shows a thought to you and to nobody else. To be seen thinking, 'ponder'.",
        handler: Handler::Run(think),
    },
];

const MOST_LINES: usize = 60;

/// Typed text with its codes laid out, unless that makes too many lines.
pub(in crate::commands) fn in_lines(typed: &str) -> Result<Cow<'_, str>, Refusal> {
    let text = laid_out(typed);
    if memchr::memchr_iter(b'\n', text.as_bytes()).count() >= MOST_LINES {
        return Err(
            format!("That has too many lines. You can write up to {MOST_LINES} at once.").into(),
        );
    }
    Ok(text)
}

pub(in crate::commands) fn read_emote(context: &Context, command: &Command) -> Reading {
    let text = in_lines(command.rest.trim())?;
    if text.trim_matches(['"', ' ']).is_empty() {
        return Err("What do you want to do? Try 'emote shrugs'.".into());
    }
    draft_emote(&context.view(command.me()), &text, command.adverb).map(Action::Emote)
}

/// Whether the words after `pose` say what someone goes on doing, as "reading a letter" does.
pub(in crate::commands) fn is_lasting_pose(text: &str) -> bool {
    let first = first_word(text).0.trim_end_matches('.').to_lowercase();
    text.is_empty() || (first.ends_with("ing") && !first.ends_with("thing") && first != "during")
}

fn think(context: &mut Context, command: &Command) -> Outcome {
    let thought = in_lines(command.rest)?;
    if thought.is_empty() {
        return Err("Think what? Only you will see it. To be seen thinking, 'ponder'.".into());
    }
    let thought = Style::Authored.paint(&signed(&thought, "you", Style::Authored));
    let is_a_topic = matches!(first_word(command.rest).0, "about" | "of" | "that");
    let joint = if is_a_topic { "" } else { " to yourself:" };
    context.inform(&[command.me()], &format!("You think{joint} {thought}"));
    Ok(())
}
