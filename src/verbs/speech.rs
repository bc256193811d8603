//! Speaking aloud.

use super::stage::Witness;
use super::{Command, Outcome, Refusal, Stage, Verb};
use crate::english::duration;
use crate::grammar::{Words, before_quote, first_word, is_filler, unquote};
use crate::perception::record_speech;
use crate::world::definition::{Band, Notice, Sense};
use crate::world::event::{Event, Part, When, decibels};
use crate::world::{Hint, Id};

const fn speech_verb(
    names: &'static [&'static str],
    usage: &'static str,
    help: &'static str,
) -> Verb {
    Verb {
        names,
        usage,
        help,
        run: speak,
    }
}

pub const VERBS: &[Verb] = &[
    speech_verb(
        &["say"],
        "say [to NAME] TEXT\nsay [ADVERB] [to NAME] \"TEXT\"\nADVERB say [to NAME] TEXT\n'TEXT",
        "Speaks. In a quiet room it is clear in your part of the room, and only a voice across it. Whoever you speak to hears \
         you better than others do. 'quietly' and 'loudly' change how far it carries, and any other adverb only how it sounds.",
    ),
    speech_verb(
        &["whisper"],
        "whisper [to NAME] TEXT\nwhisper NAME=TEXT",
        "Speaks so that only someone beside you makes out all of it. The rest of your table catches half, unless you whisper quietly.",
    ),
    speech_verb(
        &["shout", "yell"],
        "shout [to NAME] TEXT",
        "Speaks for the whole room. Next door catches some of it.",
    ),
    speech_verb(
        &["scream"],
        "scream [to NAME] TEXT",
        "Is heard clearly next door, unless the door is shut.",
    ),
];

/// The most words in the name of someone spoken to.
const LONGEST_NAME: usize = 8;

/// Hearing this many decibels below the ordinary is past being shouted at.
const DEAF: i32 = -60;

/// A way of speaking, with how it reads to those who get more or less of it.
pub(super) struct Voice {
    verb: &'static str,
    sons: f32,
    clear: &'static str,
    wordless: &'static str,
    unseen: &'static str,
    unseen_and_wordless: &'static str,
    unheard: &'static str,
}

macro_rules! voice {
    ($verb:literal, $participle:literal, $sons:literal) => {
        Voice {
            verb: $verb,
            sons: $sons,
            clear: concat!("{actor} [", $verb, "] {how} {to} {target}, {words}"),
            wordless: concat!(
                "{actor} [",
                $verb,
                "] something {to} {target}, but you cannot make out the words."
            ),
            unseen: concat!("A voice {direction} ", $verb, "s {how}, {words}"),
            unseen_and_wordless: concat!(
                "You hear a voice",
                $participle,
                " {direction}, but cannot make out the words."
            ),
            unheard: concat!(
                "You see {actor} ",
                $verb,
                " something {to} {target}, but hear none of it."
            ),
        }
    };
}

pub(super) const SAY: Voice = voice!("say", "", 4.0);
pub(super) const SHOUT: Voice = voice!("shout", " shouting", 32.0);
const VOICES: [Voice; 4] = [
    voice!("whisper", " whispering", 0.5),
    SAY,
    SHOUT,
    voice!("scream", " screaming", 64.0),
];

impl Voice {
    pub(super) fn loudness(&self, adverb: Option<&str>) -> i32 {
        let change = match adverb {
            Some("quietly") => -10,
            Some("loudly") => 10,
            _ => 0,
        };
        decibels(self.sons) + change
    }

    /// The sound of the words, for any event that has some.
    pub(super) fn part<'a>(&self, loudness: i32) -> Part<'a> {
        Part::new(Sense::Sound, loudness, self.clear)
            .but(When::Wordless, self.wordless)
            .but(When::Unseen, self.unseen)
            .but(When::UnseenAndWordless, self.unseen_and_wordless)
    }
}

pub(super) fn is_speech(verb: &str) -> bool {
    VERBS.iter().any(|known| known.names.contains(&verb))
}

fn speak(stage: &mut Stage, command: &Command) -> Outcome {
    let Command {
        me,
        verb,
        mut rest,
        mut adverb,
    } = *command;
    let voice = VOICES
        .iter()
        .find(|voice| voice.verb == verb)
        .unwrap_or(&SAY);
    stage.check_voice(me)?;
    // An adverb after the verb counts only before quoted text, so that "say slowly does it" is left alone.
    let library = stage.world.definition.library.clone();
    let (first, after) = first_word(rest);
    if let Some((lead, quoted)) = before_quote(after).filter(|_| adverb.is_none())
        && let Some((known, _)) = library.adverbs.get_key_value(&first.to_lowercase())
        && (lead.is_empty() || first_word(lead).0.eq_ignore_ascii_case("to"))
        && unquote(quoted) != quoted
    {
        (adverb, rest) = (Some(known.as_str()), after);
    }
    let (target, mut words) = addressee(stage, me, verb, rest)?;
    if let Some((lead, quoted)) =
        before_quote(words).filter(|_| target.is_some() && adverb.is_none())
        && let Some((known, _)) = library.adverbs.get_key_value(&lead.to_lowercase())
    {
        (adverb, words) = (Some(known.as_str()), quoted);
    }
    match unquote(words) {
        "" => Err(format!("What do you want to {verb}? Try '{verb} hello'.").into()),
        words => {
            stage.say(me, voice, adverb, target, words);
            Ok(())
        }
    }
}

/// Whom the text is addressed to, and what is left of it.
fn addressee<'t>(
    stage: &mut Stage,
    me: Id,
    verb: &str,
    text: &'t str,
) -> Result<(Option<Id>, &'t str), Refusal> {
    let (first, after) = first_word(text);
    let is_private = verb == "whisper";
    let view = || stage.view(me);
    let equated = is_private
        .then(|| text.split_once('='))
        .flatten()
        .filter(|(name, _)| !name.trim().is_empty() && !name.contains(['"', '“']));
    let mut miss = None;
    let found = if first.eq_ignore_ascii_case("to") && !after.is_empty() {
        let (view, world) = (view(), &stage.world);
        let room = world.room(view.room);
        let listeners =
            room.people.iter().chain(room.notable.iter().filter(|&&id| {
                !world[id].is_alive() && super::reactions::is_addressable(world, id)
            }));
        let listeners: Vec<Id> = listeners.copied().filter(|&id| id != me).collect();
        let lead = before_quote(after).map_or(after, |(lead, _)| lead);
        let ends = lead
            .match_indices([' ', '='])
            .map(|(at, _)| at)
            .chain([lead.len()])
            .take(LONGEST_NAME);
        // The longest name wins, so that all of "the figure in a fox mask" is the name.
        let ends: Vec<usize> = ends.collect();
        let mut among = |listeners: &[Id]| {
            ends.iter().rev().find_map(|&end| {
                let typed = after[..end].trim_end_matches([',', ':']);
                let words = Words::new(typed);
                let last = typed.rsplit(' ').next().unwrap_or_default().to_lowercase();
                let words = Some(words.list()).filter(|words| {
                    !is_filler(&last) && (words.len() < 2 || last.parse::<usize>().is_err())
                })?;
                // A place after a name is the start of what is said: "say to ann at dawn we ride".
                let named = view
                    .one(&words, listeners, super::resolve::ANY)
                    .map_err(|refusal| {
                        miss = Some(refusal)
                            .filter(|own| !own.choices.is_empty())
                            .or(miss.take())
                    });
                let is_name = |id: &Id| {
                    words.len() == 1
                        || view.fit(*id, &words).is_some()
                        || view.fit(*id, &words[1..]).is_some()
                };
                named
                    .ok()
                    .filter(is_name)
                    .map(|id| (id, after[end..].trim_start_matches([' ', '='])))
            })
        };
        among(&listeners).or_else(|| {
            (!is_private)
                .then(|| among(&view.people_beyond()))
                .flatten()
        })
    } else if let Some((name, words)) =
        equated.filter(|(name, _)| name.split_whitespace().count() <= LONGEST_NAME)
    {
        let found = view()
            .person(&Words::new(name).list())
            .ok()
            .filter(|&id| id != me);
        if found.is_none() && name.split_whitespace().count() > 1 {
            return Ok((None, text));
        }
        found.map(|id| (id, words.trim()))
    } else {
        return Ok((None, text));
    };
    match (found, miss) {
        (Some((target, words)), _) => {
            stage.mention(me, target);
            Ok((Some(target), words))
        }
        (None, Some(ambiguous)) => Err(ambiguous),
        // A mistyped name must not turn a private word into a public one.
        (None, None) if is_private => {
            Err("You see nobody here by that name, so you keep it to yourself.".into())
        }
        (None, None) => Ok((None, text)),
    }
}

impl Stage {
    /// Refuses someone whom an admin has muted.
    pub(super) fn check_voice(&self, me: Id) -> Outcome {
        match self
            .world
            .profile(me)
            .muted_until
            .checked_sub(self.world.now)
        {
            Some(left @ 1..) => {
                Err(format!("An admin has muted you, for another {}.", duration(left)).into())
            }
            _ => Ok(()),
        }
    }

    /// How far off those in the room count as being from someone's expression, at most.
    pub(super) fn projection(&self, me: Id, loudness: i32) -> Band {
        let projects = self.world.is_player(me) && self.world.profile(me).projects;
        if projects && loudness >= SAY.loudness(None) {
            Band::Nearby
        } else {
            Band::Chamber
        }
    }

    pub(super) fn say(
        &mut self,
        speaker: Id,
        voice: &Voice,
        adverb: Option<&str>,
        target: Option<Id>,
        words: &str,
    ) {
        let loudness = voice.loudness(adverb);
        let mut event = Event::by(
            speaker,
            voice
                .part(loudness)
                .or(Part::seen(Notice::Normal, voice.unheard)),
        );
        event
            .fills
            .extend(adverb.map(|adverb| ("how".into(), adverb.into())));
        if let Some(target) = target {
            event = event.aimed_at(target).fill("to", "to");
        }
        event.quotes = [words].into_iter().collect();
        self.express(event, loudness);
    }

    /// Emits someone's own expression, with all that follows from any words in it.
    pub(super) fn express(&mut self, mut event: Event, loudness: i32) {
        let speaker = event.source;
        (event.personal, event.farthest) = (true, self.projection(speaker, loudness));
        let witnesses = self.emit(&event);
        if let Some(target) = event
            .target
            .filter(|&target| self.world.is_player(speaker) && self.world[target].is_alive())
        {
            self.warn_if_missed(&event, target, loudness);
        }
        if event.quotes.is_empty() {
            return;
        }
        record_speech(&mut self.world, speaker, loudness);
        // A room that listens hears all that is said in it.
        let room = self.world[speaker].node();
        let listens = !self.world[room].def.extra.reactions.is_empty();
        let walls = listens.then(|| Witness {
            id: room,
            saw_actor: true,
            words: Some(event.quotes.join(" ")),
        });
        for Witness { id, words, .. } in witnesses
            .into_iter()
            .chain(walls)
            .filter(|witness| witness.id != speaker)
        {
            if let Some(words) = words {
                self.react_to_speech(id, speaker, &words, event.target == Some(id));
            }
        }
    }

    /// It is reckoned as if there were no block, so that it cannot reveal one.
    fn warn_if_missed(&mut self, event: &Event, target: Id, loudness: i32) {
        let (me, percept) = (event.source, self.view(target).perceive(event));
        let made_out = percept.as_ref().map_or(0, |percept| percept.words);
        if percept.is_none() && event.quotes.is_empty() {
            return self.tell_about(
                me,
                target,
                "{it} [don't] seem to notice. You could 'join' {it.them}, or speak.",
            );
        } else if made_out >= event.word_count() {
            return;
        }
        if self.world.acuity(target, &Sense::Sound) <= DEAF {
            return self.tell_about(
                me,
                target,
                "{it} [give] no sign of hearing anything. Try a gesture.",
            );
        }
        let trouble = if made_out == 0 {
            "{it} [don't] seem to make out a word."
        } else {
            "{it} [seem] to catch only part of that."
        };
        let remedy = match (self.view(me).band(target), loudness) {
            (Band::Adjacent | Band::Nearby, 90..) => "Try somewhere quieter.",
            (Band::Adjacent, _) => "Speak louder, or find somewhere quieter.",
            (Band::Nearby, _) => "Speak louder, or 'approach' {it.them}.",
            _ => "Speak louder, or 'join' {it.them}.",
        };
        self.tell_about(me, target, &format!("{trouble} {remedy}"));
        self.hint(me, Hint::Unheard);
    }
}
