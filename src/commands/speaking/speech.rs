//! Speaking aloud.

use std::sync::Arc;

use super::addressing::{find_listener, nobody_called, read_address};
use super::emotes::in_lines;
use super::language_names::{read_bracketed_language, read_language};
use super::socials::read_social;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::grammar::{before_quote, first_word, unquote};
use crate::resolve::Refusal;
use crate::world::definition::LanguageDef;
use crate::world::{Action, Id, Speech, Voice, World};

pub(in crate::commands) const SPEECH: &[Verb] = &[
    Verb {
        names: &["say"],
        usage: "say [quietly|loudly] [to NAME] [in LANGUAGE] TEXT\nsay [ADVERB] [to NAME] \"TEXT\"\nADVERB say [to NAME] TEXT\n'TEXT",
        help: "Speaks. In a quiet room it is clear in your part of the room, and only a voice across it. Whoever you speak \
               to hears you better than others do. 'quietly' and 'loudly' change how far it carries, and any other adverb \
               only how it sounds.",
        handler: Handler::Read(|context, command| speak(context, command, Voice::Say)),
    },
    Verb {
        names: &["whisper"],
        usage: "whisper [to NAME] TEXT\nwhisper NAME TEXT\nwhisper NAME=TEXT",
        help: "Speaks so that only someone beside you makes out all of it. The rest of your table catches half, unless you \
               whisper quietly.",
        handler: Handler::Read(|context, command| speak(context, command, Voice::Whisper)),
    },
    Verb {
        names: &["shout", "yell"],
        usage: "shout [to NAME] TEXT",
        help: "Speaks for the whole room. Next door catches some of it.",
        handler: Handler::Read(|context, command| speak(context, command, Voice::Shout)),
    },
    Verb {
        names: &["scream"],
        usage: "scream [to NAME] TEXT",
        help: "Is heard clearly next door, unless the door is shut.",
        handler: Handler::Read(|context, command| speak(context, command, Voice::Scream)),
    },
    Verb {
        names: &["ask"],
        usage: "ask NAME about TOPIC\nask NAME TEXT",
        help: "Puts a question to someone, aloud: 'ask barkeep about the wreck', 'ask ann Will you sit?'",
        handler: Handler::Read(ask),
    },
    Verb {
        names: &["sing"],
        usage: "sing [to NAME] [TEXT]",
        help: "Sings, a little louder than you speak. '%r' starts a new line. Without words, it is a social.",
        handler: Handler::Read(sing),
    },
];

/// Whether an adverb may come before this verb.
pub(in crate::commands) fn is_speech(word: &str) -> bool {
    matches!(word, "emote" | "me" | "em" | "pose" | "introduce" | "intro")
        || SPEECH.iter().any(|verb| verb.names.contains(&word))
}

/// What has been typed around some speech to say how it is spoken, and to whom.
struct Directions {
    voice: Voice,
    adverb: Option<String>,
    listener: Option<Id>,
    language: Option<Arc<LanguageDef>>,
}

impl Directions {
    fn of(command: &Command, voice: Voice) -> Self {
        Self {
            voice,
            adverb: command.adverb.map(str::to_owned),
            listener: None,
            language: None,
        }
    }

    /// Takes in the directions that the text begins with, in any order, and returns what follows them.
    fn read<'t>(&mut self, context: &Context, me: Id, text: &'t str) -> Result<&'t str, Refusal> {
        let mut text = self.read_manner(context, me, text)?;
        if self.listener.is_none()
            && let Some(found) = read_address(context, me, self.voice, self.is_private(), text)?
        {
            self.listener = Some(found.listener);
            text = self.read_manner(context, me, found.words)?;
        }
        Ok(text)
    }

    fn is_private(&self) -> bool {
        self.voice == Voice::Whisper || self.adverb.as_deref() == Some("quietly")
    }

    /// Takes in an adverb and a language, in either order.
    fn read_manner<'t>(
        &mut self,
        context: &Context,
        me: Id,
        text: &'t str,
    ) -> Result<&'t str, Refusal> {
        let text = self.read_language(&context.world, text)?;
        let text = self.read_delivery(context, me, text)?;
        self.read_language(&context.world, text)
    }

    fn read_language<'t>(&mut self, world: &World, text: &'t str) -> Result<&'t str, Refusal> {
        if self.language.is_none()
            && let Some((language, rest)) = read_language(world, text)?
        {
            self.language = Some(language.clone());
            return Ok(rest);
        }
        Ok(text)
    }

    fn read_delivery<'t>(
        &mut self,
        context: &Context,
        me: Id,
        text: &'t str,
    ) -> Result<&'t str, Refusal> {
        if let Some((inside, rest)) = text
            .strip_prefix(['(', '['])
            .and_then(|text| text.split_once([')', ']']))
        {
            let is_direction = self.read_aside(context, me, inside)?;
            return Ok(if is_direction {
                rest.trim_start_matches([',', ':', ' '])
            } else {
                text
            });
        }
        match leading_adverb(&context.world, text) {
            Some((adverb, rest)) if self.adverb.is_none() || adverb == "quietly" => {
                self.adverb = Some(adverb);
                Ok(rest)
            }
            _ => Ok(text),
        }
    }

    /// Takes in "quietly", "whispering" or "softly, to Bob". Returns false, and takes in nothing, for other words.
    fn read_aside(&mut self, context: &Context, me: Id, aside: &str) -> Result<bool, Refusal> {
        if let Some((language, "")) = read_language(&context.world, aside)? {
            self.language = Some(language.clone());
            return Ok(true);
        }
        let (first, after) = first_word(aside);
        let first = first.trim_end_matches(',').to_lowercase();
        let adverb = as_adverb(&context.world, &first);
        let is_whisper = first.starts_with("whisper");
        let address = if adverb.is_some() || is_whisper {
            after
        } else {
            aside.trim()
        };
        let voice = if is_whisper {
            Voice::Whisper
        } else {
            self.voice
        };
        if first_word(address).0.eq_ignore_ascii_case("to") {
            let is_private = is_whisper || first == "quietly" || self.is_private();
            match read_address(context, me, voice, is_private, address)? {
                Some(found) if found.words.is_empty() => self.listener = Some(found.listener),
                _ => return Ok(false),
            }
        } else if !address.is_empty() || first.is_empty() {
            return Ok(false);
        }
        self.voice = voice;
        if self.adverb.as_deref() != Some("quietly") && adverb.is_some() {
            self.adverb = adverb;
        }
        Ok(true)
    }

    /// Takes in directions that follow the words, as in `"Run" to bob`, `hello to bob` or `Run (quietly)`, and returns
    /// the words.
    fn read_trailing<'t>(
        &mut self,
        context: &Context,
        me: Id,
        text: &'t str,
    ) -> Result<&'t str, Refusal> {
        let split = if text.starts_with(['"', '“']) {
            text.rsplit_once(['"', '”'])
                .filter(|(words, _)| !words.is_empty())
        } else if self.listener.is_none()
            && let Some(greeting) = split_greeting(context, me, text)
        {
            Some(greeting)
        } else {
            text.strip_suffix(')')
                .and_then(|text| text.rsplit_once('('))
        };
        match split {
            Some((words, aside))
                if self.read_aside(context, me, aside.trim_matches([' ', '(', ')', '.']))? =>
            {
                Ok(words.trim_end())
            }
            _ => Ok(text),
        }
    }

    fn into_action(self, world: &World, command: &Command, typed: &str) -> Reading {
        let verb = command.verb;
        let (language, words) = match read_bracketed_language(world, unquote(typed))? {
            Some((language, rest)) => (Some(language), rest),
            None => (self.language.as_ref(), unquote(typed)),
        };
        let words = in_lines(words)?;
        if words.is_empty() {
            return Err(format!("What do you want to {verb}? Try '{verb} hello'.").into());
        }
        Ok(Action::Say(Speech {
            voice: self.voice,
            adverb: self.adverb,
            listener: self.listener,
            tongue: language.map(|language| world.tongue(command.me(), language, &words)),
            words: words.into_owned(),
        }))
    }
}

/// "hello" and "to bob". Other speech may well end with "to Bob" and not be meant for him: "say nothing to Bob".
fn split_greeting<'t>(context: &Context, me: Id, text: &'t str) -> Option<(&'t str, &'t str)> {
    #[rustfmt::skip]
    const GREETINGS: [&str; 20] = [
        "hello", "hullo", "hi", "hey", "psst", "greetings", "goodbye", "bye", "farewell", "thanks", "thank you", "sorry",
        "yes", "no", "good day", "good morning", "good afternoon", "good evening", "good night", "goodnight",
    ];
    let (greeting, address) = text.split_at(text.find(" to ")?);
    let bare = greeting.trim_end_matches(['.', '!', ',']);
    let is_greeting = GREETINGS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(bare));
    if !is_greeting {
        return None;
    }
    let name = address[" to ".len()..].trim_end_matches(['.', '!']);
    let is_only_a_name = match find_listener(&context.view(me), Voice::Say, name) {
        Ok(Some(found)) => found.words.is_empty(),
        Ok(None) | Err(_) => context.world.is_name_to(me, name),
    };
    is_only_a_name.then_some((greeting, address))
}

fn speak(context: &Context, command: &Command, voice: Voice) -> Reading {
    let mut directions = Directions::of(command, voice);
    let text = directions.read(context, command.me(), command.rest)?;
    let words = directions.read_trailing(context, command.me(), text)?;
    if voice == Voice::Whisper && is_a_pose(words) {
        return Err(
            "A whisper is only words. To keep a pose to your table, type 'quietly emote TEXT'."
                .into(),
        );
    }
    directions.into_action(&context.world, command, words)
}

/// ":grins", as a MUSH takes it after `whisper bob=`. ":P" and ":)" are faces.
fn is_a_pose(text: &str) -> bool {
    let verb = text.strip_prefix(':').map_or("", |pose| first_word(pose).0);
    verb.len() > 2 && verb.starts_with(char::is_lowercase)
}

fn ask(context: &Context, command: &Command) -> Reading {
    const ADVICE: &str = "Ask whom, and what? Try 'ask ann about the ferry'.";
    let me = command.me();
    let mut directions = Directions::of(command, Voice::Say);
    let text = directions.read_manner(context, me, command.rest)?;
    if text.is_empty() {
        return Err(ADVICE.into());
    }
    let found = find_listener(&context.view(me), Voice::Say, text.trim_start_matches('@'))?;
    let found = found.ok_or_else(|| nobody_called(text))?;
    directions.listener = Some(found.listener);
    let text = directions.read_manner(context, me, found.words)?;
    let (first, topic) = first_word(text);
    let is_reported = matches!(first, "about" | "for" | "if" | "whether" | "to");
    if text.is_empty() || (is_reported && topic.is_empty()) {
        return Err(ADVICE.into());
    }
    let mut words = unquote(text).to_owned();
    if is_reported {
        directions.voice = Voice::Enquire;
        words = format!("{}.", words.trim_end_matches(['.', '?']));
    } else if words.ends_with(char::is_alphanumeric) {
        words.push('?');
    }
    directions.into_action(&context.world, command, &words)
}

/// `sing`, `sing softly` and `sing to ann` have no words, and are the social.
fn sing(context: &Context, command: &Command) -> Reading {
    let world = &context.world;
    let first = first_word(command.rest).0;
    if let Some(social) = world.library().socials.get(command.verb)
        && (first.is_empty()
            || world.is_name_to(command.me(), first)
            || as_adverb(world, first).is_some()
            || social.preps.iter().any(|prep| prep == first))
        && before_quote(command.rest).is_none()
        && let Ok(action) = read_social(context, command, social)
    {
        return Ok(action);
    }
    speak(context, command, Voice::Sing)
}

fn as_adverb(world: &World, word: &str) -> Option<String> {
    let word = word.to_lowercase();
    world.library().adverbs.contains_key(&word).then_some(word)
}

/// `quietly` and `loudly` always count after the verb. Any other adverb counts only before quoted text, so that
/// "say slowly does it" is left alone.
fn leading_adverb<'t>(world: &World, text: &'t str) -> Option<(String, &'t str)> {
    let (first, rest) = text.split_at(
        text.find([' ', ',', ':', '=', '"', '“'])
            .unwrap_or(text.len()),
    );
    let rest = rest.trim_start_matches([' ', ',', ':', '=']);
    if !first.eq_ignore_ascii_case("quietly") && !first.eq_ignore_ascii_case("loudly") {
        let (lead, quoted) = before_quote(rest)?;
        let leads_to_quote = lead.is_empty() || first_word(lead).0.eq_ignore_ascii_case("to");
        if !leads_to_quote || unquote(quoted) == quoted {
            return None;
        }
    }
    Some((as_adverb(world, first)?, rest))
}
