//! What a player chooses about their character and their screen.

use enumset::EnumSet;

use super::refusals::at_most;
use super::{Command, Outcome, Refusal, Stage, Verb};
use crate::english::{Pronouns, parse_colour};
use crate::grammar::first_word;
use crate::narration::lines;
use crate::text::Style;
use crate::world::Id;
use crate::world::session::Message;

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["describe", "desc"],
        usage: "describe TEXT\ndescribe nothing",
        help: "Sets what others read when they look at you, above your features and clothes. A mask hides it. '%r' starts a new paragraph.",
        run: describe,
    },
    Verb {
        names: &["pronouns"],
        usage: "pronouns he|she|they|it\npronouns ze/zir/zir/zirs/zirself",
        help: "Sets the pronouns that are used of you. For a set of your own, give five words, and add '/plural' if it takes verbs as 'they' does.",
        run: pronouns,
    },
    Verb {
        names: &["set", "settings"],
        usage: "set\nset width NUMBER|auto|off\nset colour|screenreader on|off|auto\nset brief|hidden|hints on|off\nset hair|eyes COLOUR",
        help: "Shows and changes your settings, which are kept. 'auto' follows what your client says of itself. 'brief' leaves out a \
               room's description as you walk in, and 'hidden' leaves you off 'who'. 'screenreader' gives no colour, wrapping or pictures, \
               and marks words that you did not catch with \"(unclear)\".",
        run: set,
    },
    Verb {
        names: &["alias"],
        usage: "alias [WORD [COMMAND]]",
        help: "Makes a word stand for the start of a command: after 'alias w whisper to', 'w ann hello' whispers to Ann. Alone, it lists yours.",
        run: alias,
    },
    Verb {
        names: &["unalias"],
        usage: "unalias WORD",
        help: "Forgets an alias.",
        run: unalias,
    },
];

const LONGEST_DESCRIPTION: usize = 4000;
const MOST_PARAGRAPHS: usize = 20;
const MOST_ALIASES: usize = 100;
const LONGEST_ALIAS: usize = 20;
const LONGEST_EXPANSION: usize = 400;
const WIDTHS: std::ops::RangeInclusive<u16> = 20..=1000;

/// Reads "on" or "off". Nothing gives `unsaid`.
pub(super) fn switch(word: &str, unsaid: bool) -> Result<bool, Refusal> {
    match &*word.to_lowercase() {
        "" => Ok(unsaid),
        "on" | "yes" => Ok(true),
        "off" | "no" => Ok(false),
        _ => Err("That setting is either 'on' or 'off'.".into()),
    }
}

fn describe(stage: &mut Stage, command: &Command) -> Outcome {
    let (me, rest) = (command.me, command.rest);
    let text = ["me=", "me = ", "me as "]
        .iter()
        .find_map(|start| rest.strip_prefix(start))
        .unwrap_or(rest)
        .trim();
    if text.is_empty() {
        return Err(
            "Describe yourself how? Try 'describe A tall woman with ink on her cuffs.' 'look me' shows the result."
                .into(),
        );
    } else if text.matches("%r").count() >= MOST_PARAGRAPHS {
        return Err(format!("A description can have up to {MOST_PARAGRAPHS} paragraphs.").into());
    }
    stage.check_voice(me)?;
    at_most(LONGEST_DESCRIPTION, "A description", text)?;
    stage.world.profile_mut(me).description = if text.eq_ignore_ascii_case("nothing") {
        String::new()
    } else {
        text.to_owned()
    };
    stage.tell(me, "Your description is set. 'look me' shows it.");
    Ok(())
}

fn pronouns(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    if !rest.is_empty() {
        stage.world.profile_mut(me).pronouns = rest.parse::<Pronouns>()?;
    }
    stage.tell(
        me,
        format!("Your pronouns are {}.", stage.world.profile(me).pronouns),
    );
    Ok(())
}

fn set(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let (name, value) = first_word(rest);
    let (name, value) = (name.to_lowercase().replace('-', ""), value.to_lowercase());
    let mut profile = stage.world.profile(me).clone();
    let automatic = || {
        if value == "auto" {
            Ok(None)
        } else {
            switch(&value, true).map(Some)
        }
    };
    match &*name {
        "" => {}
        "width" | "hair" | "eyes" if value.is_empty() => {}
        "width" => {
            let refusal = || {
                format!(
                    "The width is a number from {} to {}, or 'auto' or 'off'.",
                    WIDTHS.start(),
                    WIDTHS.end()
                )
            };
            profile.display.width = match &*value {
                "auto" => None,
                "off" | "0" => Some(0),
                number => Some(
                    number
                        .parse()
                        .ok()
                        .filter(|width| WIDTHS.contains(width))
                        .ok_or_else(refusal)?,
                ),
            };
        }
        "colour" | "color" => profile.display.colour = automatic()?,
        "screenreader" => profile.display.screen_reader = automatic()?,
        "brief" => profile.brief = switch(&value, true)?,
        "hidden" => profile.hidden = switch(&value, true)?,
        "hints" => {
            profile.hints_shown = if switch(&value, true)? {
                EnumSet::empty()
            } else {
                EnumSet::all()
            }
        }
        "hair" => profile.hair = parse_colour(&value, "hair")?,
        "eyes" => profile.eyes = parse_colour(&value, "eyes")?,
        _ => return Err("There is no such setting. 'set' alone lists them.".into()),
    }
    let state = |on: Option<bool>| {
        on.map_or("auto", |on| if on { "on" } else { "off" })
            .to_owned()
    };
    let settings = [
        (
            "width",
            profile.display.width.map_or("auto".to_owned(), |width| {
                if width == 0 {
                    "off".to_owned()
                } else {
                    width.to_string()
                }
            }),
        ),
        ("colour", state(profile.display.colour)),
        ("screenreader", state(profile.display.screen_reader)),
        ("brief", state(Some(profile.brief))),
        ("hidden", state(Some(profile.hidden))),
        ("hints", state(Some(profile.hints_shown != EnumSet::all()))),
        ("hair", profile.hair.clone().unwrap_or("not set".to_owned())),
        ("eyes", profile.eyes.clone().unwrap_or("not set".to_owned())),
    ];
    let shown = settings
        .iter()
        .filter(|(own, _)| name.is_empty() || *own == name.replace("color", "colour"));
    let text = lines(shown.map(|(name, value)| format!("{name}: {value}")));
    if profile != *stage.world.profile(me) {
        stage.post.send(me, Message::Display(profile.display));
        *stage.world.profile_mut(me) = profile;
    }
    stage.tell(me, text);
    Ok(())
}

fn alias(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let (word, expansion) = rest
        .split_once('=')
        .filter(|(word, _)| !word.trim().contains(' '))
        .unwrap_or_else(|| first_word(rest));
    let (word, expansion) = (word.trim().to_lowercase(), expansion.trim());
    let aliases = &stage.world.profile(me).aliases;
    let show = |(word, expansion): (&String, &String)| {
        format!("'{word}' stands for: {}", Style::Authored.paint(expansion))
    };
    if expansion.is_empty() {
        let listed = lines(
            aliases
                .iter()
                .filter(|(own, _)| word.is_empty() || **own == word)
                .map(show),
        );
        stage.tell(
            me,
            if listed.is_empty() {
                "You have no such alias. Try 'alias w whisper to'."
            } else {
                &listed
            },
        );
        return Ok(());
    }
    at_most(LONGEST_ALIAS, "An alias", &word)?;
    at_most(LONGEST_EXPANSION, "What an alias stands for", expansion)?;
    if !word.chars().all(char::is_alphanumeric) || word.is_empty() {
        return Err("An alias is one word of letters and digits.".into());
    } else if matches!(
        &*word,
        "alias" | "unalias" | "quit" | "password" | "a" | "d" | "r" | "c" | "deny"
    ) {
        return Err(format!("'{word}' must always mean what it does. Choose another word.").into());
    } else if aliases.len() >= MOST_ALIASES && !aliases.contains_key(&word) {
        return Err(
            format!("You can have up to {MOST_ALIASES} aliases. Use 'unalias' first.").into(),
        );
    }
    stage.tell(me, show((&word, &expansion.to_owned())));
    stage
        .world
        .profile_mut(me)
        .aliases
        .insert(word, expansion.to_owned());
    Ok(())
}

fn unalias(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    stage
        .world
        .profile_mut(me)
        .aliases
        .remove(&rest.to_lowercase())
        .ok_or("You have no such alias. 'alias' lists yours.")?;
    stage.tell(me, "That alias is forgotten.");
    Ok(())
}

impl Stage {
    pub(super) fn uses_screen_reader(&self, me: Id) -> bool {
        self.world
            .profile(me)
            .display
            .screen_reader
            .unwrap_or_else(|| self.post.inbox(me).is_some_and(|inbox| inbox.screen_reader))
    }
}
