//! How loud each quotation in an emote is, and whom it is for, going by the words of its own sentence.

use crate::rules::expression::loudness;
use crate::world::event::ORDINARY_SPEECH;
use crate::world::{Framing, Id, Quotation, TagSubject, Voice};

/// How far into `"Run!" the old man shouts` the verb may come.
const LONGEST_SUBJECT: usize = 4;
const TITLES: [&str; 7] = ["mr", "mrs", "ms", "dr", "st", "capt", "sgt"];

/// The prose of an emote is read as a row of these.
#[derive(Debug, PartialEq)]
pub(super) enum ProseToken {
    /// In lower case.
    Word(String),
    /// Someone or something that can be spoken to.
    Listener(Id),
    /// Whoever wrote it.
    Author,
    Comma,
    /// The end of a sentence.
    Stop,
}

/// The prose before, between or after quotations.
#[derive(Default)]
pub(super) struct Interlude {
    /// All of it, in order.
    pub(super) tokens: Vec<ProseToken>,
    /// Whether it begins with a small letter, and so goes on with the sentence before.
    pub(super) runs_on: bool,
}

impl Interlude {
    pub(super) fn add_text(&mut self, text: &str) {
        if self.tokens.is_empty() {
            self.runs_on = text.trim_start().starts_with(char::is_lowercase);
        }
        for typed in text.split_whitespace() {
            let words = typed
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty());
            self.tokens
                .extend(words.map(|word| ProseToken::Word(word.to_lowercase())));
            let is_title = TITLES
                .iter()
                .any(|title| typed.trim_end_matches('.').eq_ignore_ascii_case(title));
            if typed.ends_with([',', ';', ':']) {
                self.tokens.push(ProseToken::Comma);
            } else if typed.ends_with(['.', '!', '?']) && !typed.ends_with("..") && !is_title {
                self.tokens.push(ProseToken::Stop);
            }
        }
    }

    pub(super) fn has_stop(&self) -> bool {
        self.tokens.contains(&ProseToken::Stop)
    }

    pub(super) fn first_sentence(&self) -> &[ProseToken] {
        self.tokens
            .split(|token| *token == ProseToken::Stop)
            .next()
            .unwrap_or_default()
    }

    pub(super) fn last_sentence(&self) -> &[ProseToken] {
        self.tokens
            .rsplit(|token| *token == ProseToken::Stop)
            .next()
            .unwrap_or_default()
    }
}

/// How a quotation is spoken.
#[derive(Clone, Copy)]
pub(super) struct Delivery {
    voice: Voice,
    loudness: i32,
    listener: Option<Id>,
}

impl Delivery {
    /// Speech with no verb.
    pub(super) fn ordinary(adverb: Option<&str>) -> Self {
        Self {
            voice: Voice::Say,
            loudness: loudness(Voice::Say, adverb),
            listener: None,
        }
    }
}

/// The voice that a word stands for, and any adverb that it implies.
fn verb_of_speaking(word: &str) -> Option<(Voice, Option<&'static str>)> {
    let stems = ["", "s", "ed", "d", "ing"].map(|ending| word.strip_suffix(ending));
    stems.into_iter().flatten().find_map(|stem| match stem {
        "whisper" => Some((Voice::Whisper, None)),
        "murmur" | "mutter" | "mumble" | "mumbl" => Some((Voice::Say, Some("quietly"))),
        "shout" | "yell" | "bellow" => Some((Voice::Shout, None)),
        "scream" => Some((Voice::Scream, None)),
        "say" | "said" | "ask" | "add" | "tell" | "reply" | "replie" => Some((Voice::Say, None)),
        _ => None,
    })
}

fn word_at(tokens: &[ProseToken], at: usize) -> &str {
    match tokens.get(at) {
        Some(ProseToken::Word(word)) => word,
        _ => "",
    }
}

/// Each verb of speaking in some prose: where it is, and how it speaks.
fn verbs(tokens: &[ProseToken], ordinary: Delivery) -> impl Iterator<Item = (usize, Delivery)> {
    (0..tokens.len()).filter_map(move |at| {
        let (voice, implied) = verb_of_speaking(word_at(tokens, at))?;
        let before = word_at(tokens, at.wrapping_sub(1));
        // Whoever flinches at the scream is not screaming.
        if before == "the" && loudness(voice, None) > ORDINARY_SPEECH {
            return None;
        }
        let beside = [before, word_at(tokens, at + 1)];
        let adverb = if beside.contains(&"quietly") {
            Some("quietly")
        } else if voice == Voice::Say && implied.is_none() && beside.contains(&"loudly") {
            Some("loudly")
        } else {
            implied
        };
        let loudness = match (voice, adverb) {
            (Voice::Say, None) => ordinary.loudness,
            _ => loudness(voice, adverb),
        };
        let listener = listener_after(&tokens[at + 1..]);
        Some((
            at,
            Delivery {
                voice,
                loudness,
                listener,
            },
        ))
    })
}

/// Whom a verb is aimed at, as in "asks Bob", "whispers softly to Bob" or "murmurs in Bob's ear".
fn listener_after(tokens: &[ProseToken]) -> Option<Id> {
    for (at, token) in tokens.iter().enumerate().take(LONGEST_SUBJECT + 1) {
        match token {
            ProseToken::Listener(id) => {
                let is_aimed =
                    at == 0 || matches!(word_at(tokens, at - 1), "to" | "in" | "into" | "at");
                return is_aimed.then_some(*id);
            }
            ProseToken::Author => {}
            ProseToken::Word(word) if !matches!(&**word, "and" | "then" | "as" | "while") => {}
            _ => break,
        }
    }
    None
}

/// The quotations of an emote, once they have been read.
pub(super) struct Quoting {
    /// In order.
    pub(super) quotations: Vec<Quotation>,
    /// The first that has only a quiet verb in an earlier sentence to go by, and so is louder than that.
    pub(super) raised_voice: Option<usize>,
}

/// Reads each quotation by the prose on either side of it. There is one more interlude than there are quotations.
/// Where a sentence has several verbs the quietest holds, since a mistake the other way could not be taken back.
pub(super) fn read_quotations(
    quotes: Vec<String>,
    interludes: &[Interlude],
    ordinary: Delivery,
) -> Quoting {
    let mut quotations: Vec<Quotation> = Vec::new();
    let mut raised_voice = None;
    let mut carried_over = None;
    for (number, words) in quotes.into_iter().enumerate() {
        let (before, after) = (&interludes[number], &interludes[number + 1]);
        let lead = before.last_sentence();
        let tail = after.first_sentence();
        let tail_leads_on = !after.has_stop() && number + 2 < interludes.len();
        let is_tagged = !words.ends_with('.')
            && !tail_leads_on
            && verbs(tail, ordinary).any(|(at, _)| at <= LONGEST_SUBJECT);
        let goes_on = after.runs_on || is_tagged || !words.ends_with(['.', '!', '?']);

        let last_in_lead = verbs(lead, ordinary).last().map(|(at, _)| at);
        let mut candidates: Vec<(usize, Delivery)> = verbs(lead, ordinary).collect();
        if goes_on && (!tail_leads_on || (candidates.is_empty() && carried_over.is_none())) {
            candidates.extend(verbs(tail, ordinary));
        }
        let quietest = candidates
            .iter()
            .map(|(_, verb)| *verb)
            .min_by_key(|verb| verb.loudness);
        let chosen = quietest
            .or(carried_over)
            .or_else(|| lasting_hush(quotations.last()?, before, ordinary));
        let latest_verb = verbs(&before.tokens, ordinary).last();
        if chosen.is_none()
            && latest_verb.is_some_and(|(_, verb)| verb.loudness < ordinary.loudness)
        {
            raised_voice.get_or_insert(number);
        }
        let mut delivery = chosen.unwrap_or(ordinary);
        if delivery.listener.is_none() {
            delivery.listener = candidates.iter().find_map(|(_, verb)| verb.listener);
        }
        // Speech that anyone may hear is taken to be for whoever its sentence names. A private word never is.
        if delivery.listener.is_none() && delivery.loudness >= ORDINARY_SPEECH {
            let tail = if goes_on { tail } else { &[] };
            let earlier = before.tokens.iter().rev();
            delivery.listener = earlier.chain(tail).find_map(|token| match token {
                ProseToken::Listener(id) => Some(*id),
                _ => None,
            });
        }
        carried_over = (after.tokens.is_empty() || (goes_on && tail_leads_on)).then_some(delivery);

        let stop = stop_after(&words, goes_on);
        let follows_tag = quotations
            .last()
            .is_some_and(|earlier| matches!(earlier.framing, Framing::Tagged(_)))
            && !before.has_stop();
        let follows_stop = match quotations.last() {
            Some(earlier) => before.has_stop() || earlier.words.ends_with(['.', '!', '?']),
            None => true,
        };
        let opens_sentence = lead.is_empty() && follows_stop;
        let ends_clause = !goes_on || tail.is_empty() || word_at(tail, 0) == "and";
        let framing = match last_in_lead {
            _ if follows_tag && ends_clause && lead.last() == Some(&ProseToken::Comma) => {
                Framing::Appended { lead: "", stop }
            }
            Some(at) if !follows_tag && takes_an_object(&lead[at..]) => {
                Framing::Object { lead: "", stop }
            }
            _ if opens_sentence && (!goes_on || after.tokens.is_empty()) => Framing::Alone,
            _ if opens_sentence && let Some(subject) = tag_of(tail) => Framing::Tagged(subject),
            _ if ends_clause && is_a_clause(lead) => Framing::Appended { lead: "", stop },
            _ => Framing::Embedded { stop },
        };
        quotations.push(Quotation {
            words,
            voice: delivery.voice,
            loudness: delivery.loudness,
            listener: delivery.listener,
            framing,
            tongue: None,
            prose_names_language: false,
        });
    }
    Quoting {
        quotations,
        raised_voice,
    }
}

/// How a quotation with no verb is spoken, if the one before it was quiet. It is for the same listener, unless the
/// prose between has turned to another.
fn lasting_hush(earlier: &Quotation, between: &Interlude, ordinary: Delivery) -> Option<Delivery> {
    let names_another = |token: &ProseToken| matches!(token, ProseToken::Listener(id) if Some(*id) != earlier.listener);
    let has_turned = between.tokens.iter().any(names_another);
    (earlier.loudness < ordinary.loudness).then_some(Delivery {
        voice: earlier.voice,
        loudness: earlier.loudness,
        listener: if has_turned { None } else { earlier.listener },
    })
}

/// The subject of the "she says" that follows a quotation, if "something" could follow that in turn.
fn tag_of(tail: &[ProseToken]) -> Option<TagSubject> {
    length_of_tag(tail)?;
    if tail[0] == ProseToken::Author {
        return Some(TagSubject::Author);
    }
    let mut pronouns = ["he", "she", "they"].into_iter();
    pronouns
        .find(|&pronoun| pronoun == word_at(tail, 0))
        .map(TagSubject::Pronoun)
}

/// How many words of "she says softly to Bob, ..." come before the place for a "something".
pub(super) fn length_of_tag(tail: &[ProseToken]) -> Option<usize> {
    const PHRASE_OPENERS: [&str; 12] = [
        "to", "at", "in", "into", "with", "as", "and", "while", "over", "through", "under", "from",
    ];
    verb_of_speaking(word_at(tail, 1))?;
    let clause = tail
        .split(|token| matches!(token, ProseToken::Comma | ProseToken::Stop))
        .next()?;
    if clause.get(2..)?.iter().all(is_plain) {
        Some(clause.len())
    } else {
        PHRASE_OPENERS.contains(&word_at(tail, 2)).then_some(2)
    }
}

/// Whether the words before a quotation seem to have a verb, and end with a comma: "strolls on,".
fn is_a_clause(lead: &[ProseToken]) -> bool {
    let is_a_verb = |token: &ProseToken| matches!(token, ProseToken::Word(word) if word.len() > 3 && (word.ends_with('s') || word.ends_with("ed")));
    lead.last() == Some(&ProseToken::Comma) && lead.iter().any(is_a_verb)
}

/// Whether a word may come between a verb of speaking and its "something".
fn is_plain(token: &ProseToken) -> bool {
    match token {
        ProseToken::Word(word) => {
            matches!(&**word, "to" | "at" | "back" | "him" | "her" | "them") || word.ends_with("ly")
        }
        ProseToken::Listener(_) => true,
        ProseToken::Author | ProseToken::Comma | ProseToken::Stop => false,
    }
}

/// Whether "something" could follow these words, of which the first is a verb of speaking.
fn takes_an_object(clause: &[ProseToken]) -> bool {
    let clause = clause.strip_suffix(&[ProseToken::Comma]).unwrap_or(clause);
    let verb = word_at(clause, 0);
    let is_finite = verb.ends_with(['s', 'd']) || verb.ends_with("ing");
    is_finite && clause[1..].iter().all(is_plain)
}

/// The punctuation that a sentence needs where a quotation with its own has been taken out.
fn stop_after(words: &str, goes_on: bool) -> &'static str {
    match words.chars().next_back() {
        _ if !goes_on => ".",
        Some(last) if last.is_alphanumeric() => "",
        Some(',' | '.' | '!' | '?') => ",",
        _ => "...",
    }
}
