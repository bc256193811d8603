//! Free emotes: from a player's own prose to a template.

use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::commands::yourself::read_switch;
use crate::context::Context;
use crate::grammar::{Stretch, Words, stretches};
use crate::perception::View;
use crate::resolve::{self, Outcome};
use crate::text::Style;
use crate::world::{Action, Emote, Id};

pub(in crate::commands) const EMOTES: &[Verb] = &[
    Verb {
        names: &["emote", "me", "em"],
        usage: "emote TEXT\n:TEXT\n;TEXT",
        help: "Shows your name and then your own words: ':shakes the rain from her hat'. Punctuation follows your name directly: \";'s hat falls off\". \
               Those nearby see it, and what you put in double quotes is heard as speech. '@ann' or '@second-mug' names someone \
               or something as each reader knows them, '@me' puts your name later in the sentence, and '%r' starts a new line.",
        handler: Handler::Read(emote),
    },
    Verb {
        names: &["scene"],
        usage: "scene [on|off]",
        help: "Plays to the whole room: while it is on, everyone there gets your speech, emotes and socials as if they were at your \
               table. Whispers, and whatever you do quietly, stay private.",
        handler: Handler::Run(scene),
    },
];

const MOST_LINES: usize = 20;
/// Each costs a search of the room.
const MOST_REFERENCES: usize = 16;
/// Only these follow the name without a space: letters would make another name of it.
const CLINGING: [char; 7] = ['\'', '’', ',', '.', '!', '?', ';'];

/// An emote as far as it has been read.
#[derive(Default)]
struct EmoteDraft {
    emote: Emote,
    references: usize,
    names_author: bool,
}

impl EmoteDraft {
    fn add_prose(&mut self, text: &str) {
        let escaped = text.replace('{', "{{").replace('[', "[[");
        for (number, line) in escaped.split("%r").enumerate() {
            // Each new line is signed, so that it cannot pass for anyone else's.
            if number > 0 {
                self.emote.template.push_str("\n  ({name}) ");
            }
            self.emote.template.push(Style::Authored.mark());
            self.emote.template.push_str(line);
        }
    }

    fn add_quote(&mut self, words: &str) {
        if words.trim().is_empty() {
            return self.add_prose("\"\"");
        }
        self.emote
            .template
            .push_str(&format!("{{{}}}", self.emote.quotes.len()));
        self.emote.quotes.push(words.to_owned());
    }

    fn add_prose_with_references(&mut self, view: &View, mut text: &str) {
        while self.references < MOST_REFERENCES
            && let Some((before, after)) = text.split_once('@')
        {
            self.references += 1;
            let is_in_a_name = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
            let name = after
                .split(|c| !is_in_a_name(c))
                .next()
                .unwrap_or_default()
                .trim_end_matches('-');
            let stands_alone = !before.ends_with(char::is_alphanumeric);
            match referred_to(view, name) {
                Some(id) if stands_alone => {
                    self.add_prose(before);
                    text = self.add_reference(view.me, id, &after[name.len()..]);
                }
                _ => {
                    self.add_prose(&text[..=before.len()]);
                    text = after;
                }
            }
        }
        self.add_prose(text);
    }

    /// Returns the text that follows, less any "'s".
    fn add_reference<'t>(&mut self, me: Id, id: Id, following: &'t str) -> &'t str {
        let (possessive, rest) = match following.strip_prefix("'s") {
            Some(rest) if !rest.starts_with(char::is_alphanumeric) => ("'s", rest),
            _ => ("", following),
        };
        if id == me {
            self.names_author = true;
            self.emote
                .template
                .push_str(&format!("{{name{possessive}}}"));
        } else {
            self.emote
                .template
                .push_str(&format!("{{r{}{possessive}}}", self.emote.cast.len()));
            self.emote.cast.push(id);
        }
        rest
    }
}

fn referred_to(view: &View, name: &str) -> Option<Id> {
    let find = |name: &str| resolve::wearer_or_thing(view, &Words::new(name).list()).ok();
    find(name).or_else(|| find(&name.replace('-', " ")))
}

fn emote(context: &Context, command: &Command) -> Reading {
    let text = command.rest.trim();
    if text.is_empty() {
        return Err("What do you want to do? Try 'emote shrugs'.".into());
    } else if text.matches("%r").count() >= MOST_LINES {
        return Err(format!("An emote can have up to {MOST_LINES} lines.").into());
    }
    let view = context.view(command.me());
    let stretches = stretches(text);
    let mut draft = EmoteDraft::default();
    for stretch in &stretches {
        match stretch {
            Stretch::Prose(prose) => draft.add_prose_with_references(&view, prose),
            Stretch::Quoted(words) => draft.add_quote(words),
        }
    }
    let opening = if draft.names_author && begins_with_own_name(text) {
        ""
    } else if draft.names_author {
        "({name}) "
    } else if text.starts_with(CLINGING) {
        "{name}"
    } else {
        "{name} "
    };
    let ends_in_prose = matches!(stretches.last(), Some(Stretch::Prose(_)));
    let stop = if ends_in_prose && text.ends_with(char::is_alphanumeric) {
        "."
    } else {
        ""
    };
    let mut emote = draft.emote;
    emote.template = format!("{opening}{}{stop}{}", emote.template, Style::Plain.mark());
    Ok(Action::Emote(emote))
}

/// Whatever runs straight on from the name, even unseen, would make another name of it.
fn begins_with_own_name(text: &str) -> bool {
    let Some((start, rest)) = text.split_at_checked("@me".len()) else {
        return false;
    };
    start.eq_ignore_ascii_case("@me")
        && (rest.is_empty() || rest.starts_with(' ') || rest.starts_with(CLINGING))
}

fn scene(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let projects = read_switch(command.rest)?.unwrap_or(!context.world.profile(me).projects);
    context.world.profile_mut(me).projects = projects;
    if projects {
        context.tell(me, "You now play to the whole room. Whispers stay private.");
    } else {
        context.tell(me, "You now play only to those around you.");
    }
    Ok(())
}
