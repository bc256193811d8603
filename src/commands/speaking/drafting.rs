//! From a player's own prose to a template.

use super::loudness::{Delivery, Interlude, ProseToken, Quoting, length_of_tag, read_quotations};
use super::mentions::{Fragment, Mentions};
use super::quoted_languages::read_languages;
use crate::english::fold;
use crate::english::{Pronouns, capitalise};
use crate::grammar::{Stretch, stretches};
use crate::perception::View;
use crate::reactions::is_addressable;
use crate::resolve::{self, Refusal};
use crate::text::{Style, plain, signed};
use crate::world::definition::{Fluency, Manner};
use crate::world::{Emote, Framing, Id, Quotation, TagSubject, is_name_letter};

/// Each is reckoned for every listener.
const MOST_QUOTATIONS: usize = 64;
/// Hyphens and apostrophes part a name too.
const MOST_PARTS_IN_A_NAME: usize = 10;
/// Only these follow the name without a space: letters would make another name of it.
const CLINGING: [char; 7] = ['\'', '’', ',', '.', '!', '?', ';'];
/// These say how far an emote is seen, and nothing else.
const UNSPOKEN_ADVERBS: [&str; 3] = ["quietly", "subtly", "loudly"];

/// An emote as far as it has been read: its prose, in one run before each quotation and one after the last.
struct EmoteDraft {
    runs: Vec<Vec<Fragment>>,
    quotes: Vec<String>,
}

/// Reads text whose codes have been laid out.
pub(in crate::commands) fn draft_emote(
    view: &View,
    text: &str,
    adverb: Option<&str>,
) -> Result<Emote, Refusal> {
    let mut mentions = Mentions::new(view);
    let EmoteDraft { mut runs, quotes } = split(view, text, &mut mentions)?;
    let adverbs = &view.world().library().adverbs;
    let manner = adverb
        .and_then(|adverb| adverbs.get(adverb).copied())
        .unwrap_or_default();
    let interludes: Vec<Interlude> = runs.iter().map(|run| interlude(view, run)).collect();
    let ordinary = Delivery::ordinary((manner == Manner::Subtler).then_some("quietly"));
    let Quoting {
        quotations: mut quotes,
        raised_voice,
    } = read_quotations(quotes, &interludes, ordinary);
    read_languages(view, &mut quotes, &interludes)?;
    take_tags(&mut quotes, &mut runs, &interludes);

    let shown_adverb = adverb.filter(|adverb| !UNSPOKEN_ADVERBS.contains(adverb));
    let mut template = opening(view, &mut runs[0], &interludes[0], shown_adverb);
    let mut cast = Vec::new();
    template += &woven(Some(view.me), &mut runs, &mut quotes, &mut cast);
    let unquoted_end = text.trim_end_matches(['"', '”']);
    if unquoted_end.ends_with(|c: char| c.is_alphanumeric() || c == '@') {
        template.push('.');
    }
    template.push(Style::Plain.mark());
    Ok(Emote {
        template,
        cast,
        quotes,
        manner,
        unknown_names: mentions.unknown,
        has_own_pronoun: has_own_pronoun(view, &interludes),
        raised_voice,
    })
}

/// What becomes of the words in double quotes in a narration.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::commands) enum QuotedSpeech {
    /// They are part of the prose.
    Read,
    /// They travel as sound.
    Heard,
}

/// As [`draft_emote`], for prose that has no author in it. Those whom it names join `cast`.
pub(in crate::commands) fn draft_narration(
    view: &View,
    text: &str,
    speech: QuotedSpeech,
    mut cast: Vec<Id>,
) -> Result<Emote, Refusal> {
    let mut mentions = Mentions::new(view);
    let EmoteDraft { mut runs, quotes } = match speech {
        QuotedSpeech::Heard => split(view, text, &mut mentions)?,
        QuotedSpeech::Read => EmoteDraft {
            runs: vec![mentions.split(text)?],
            quotes: Vec::new(),
        },
    };
    let mut interludes: Vec<Interlude> = runs.iter().map(|run| interlude(view, run)).collect();
    for token in interludes.iter_mut().flat_map(|prose| &mut prose.tokens) {
        if *token == ProseToken::Author {
            *token = ProseToken::Listener(view.me);
        }
    }
    let mut quotes = read_quotations(quotes, &interludes, Delivery::ordinary(None)).quotations;
    read_languages(view, &mut quotes, &interludes)?;
    // The voice is not the teller's own.
    for tongue in quotes.iter_mut().filter_map(|quote| quote.tongue.as_mut()) {
        tongue.skill = Fluency::FULL;
    }
    take_tags(&mut quotes, &mut runs, &interludes);
    Ok(Emote {
        template: woven(None, &mut runs, &mut quotes, &mut cast),
        cast,
        quotes,
        manner: Manner::Plain,
        unknown_names: mentions.unknown,
        has_own_pronoun: false,
        raised_voice: None,
    })
}

fn take_tags(quotes: &mut [Quotation], runs: &mut [Vec<Fragment>], interludes: &[Interlude]) {
    for (number, quote) in quotes.iter_mut().enumerate() {
        take_tag(
            quote,
            number,
            &mut runs[number + 1],
            &interludes[number + 1],
        );
    }
}

/// The prose as a template, with a slot for each quotation.
fn woven(
    author: Option<Id>,
    runs: &mut [Vec<Fragment>],
    quotes: &mut [Quotation],
    cast: &mut Vec<Id>,
) -> String {
    let mut template = String::new();
    for (number, quote) in quotes.iter_mut().enumerate() {
        if quote.framing == Framing::Alone && fills_its_line(&runs[number], &runs[number + 1]) {
            quote.framing = Framing::Embedded { stop: "" };
        } else if let Some(Fragment::Text(before)) = runs[number].last_mut() {
            join_to_prose(quote, before);
        }
    }
    for (number, run) in runs.iter().enumerate() {
        for fragment in run {
            template.push_str(&written(author, fragment, cast));
        }
        if number < quotes.len() {
            template.push_str(&format!("{{{number}}}"));
        }
    }
    template
}

fn split(view: &View, text: &str, mentions: &mut Mentions) -> Result<EmoteDraft, Refusal> {
    if text.contains("@\"") || text.contains("@“") {
        return Err(
            "In an emote, quotes are speech. Write a name without them, as in '@Mary Ann'.".into(),
        );
    }
    let mut runs = Vec::new();
    let mut quotes = Vec::new();
    let mut run = Vec::new();
    for stretch in stretches(text) {
        match stretch {
            Stretch::Prose(prose) => run.extend(mentions.split(&with_author_marked(view, prose))?),
            Stretch::Quoted(words) if words.trim().is_empty() => {}
            Stretch::Quoted(_) if quotes.len() == MOST_QUOTATIONS => {
                return Err(
                    format!("An emote can have up to {MOST_QUOTATIONS} quotations.").into(),
                );
            }
            Stretch::Quoted(words) => {
                quotes.push(spoken(view, mentions.split(words.trim())?));
                runs.push(std::mem::take(&mut run));
            }
        }
    }
    runs.push(run);
    Ok(EmoteDraft { runs, quotes })
}

/// The author's own name, typed out, is taken for an `@`, so that it does not give away a mask.
fn with_author_marked(view: &View, prose: &str) -> String {
    let joins_on = |c: char| c.is_alphanumeric() || "@~/_".contains(c);
    let mut marked = String::new();
    let mut copied = 0;
    for (at, _) in prose.match_indices(can_begin_a_name) {
        if at >= copied
            && !prose[..at].ends_with(joins_on)
            && let Some(length) = length_of_own_name(view, &prose[at..])
        {
            marked.push_str(&prose[copied..at]);
            marked.push('@');
            copied = at + length;
        }
    }
    marked + &prose[copied..]
}

/// A capital, or a letter of a script that has none.
fn can_begin_a_name(c: char) -> bool {
    c.is_alphabetic() && !c.is_lowercase()
}

/// `None` unless the text begins with the author's name, and no longer one such as "Ann-Marie". The first words of
/// it count too, unless they are all of someone else's. Behind a mask, or among strangers, any word does.
fn length_of_own_name(view: &View, text: &str) -> Option<usize> {
    let world = view.world();
    let own = world.name_matcher(view.me)?;
    let is_secret = world.person(view.me).guise().is_some() || world.has_strangers();
    let ends = text.match_indices(|c: char| !is_name_letter(c));
    let mut longest = None;
    for end in ends
        .map(|(at, _)| at)
        .chain([text.len()])
        .take(MOST_PARTS_IN_A_NAME)
    {
        let typed = fold(&text[..end]);
        let words: Vec<&str> = typed.split(' ').collect();
        let is_part = own.has(&words) && words.last().is_some_and(|last| own.can_end_with(last));
        if own.is(&words)
            || (is_part
                && (is_secret || own.opens_with(&words))
                && world.cast().called(&typed).is_none())
        {
            longest = Some(end);
        }
    }
    let end = longest?;
    let is_anothers = world
        .cast()
        .leading(text)
        .is_ok_and(|(other, _)| other.key != world[view.me].key);
    if is_anothers && !is_secret {
        return None;
    }
    let after = &text[end..];
    let goes_on = after.starts_with(['-', '_', '@', '~', '/']) && !after.starts_with("--");
    (!goes_on).then_some(end)
}

/// A name in speech is a sound like any other: it is what the speaker calls them.
fn spoken(view: &View, fragments: Vec<Fragment>) -> String {
    let mut words = String::new();
    for fragment in fragments {
        match fragment {
            Fragment::Text(text) => words.push_str(&text),
            Fragment::Mention(id) => words.push_str(&plain(&view.author_name(id))),
            Fragment::Object(_) => {}
        }
    }
    // The mark that opens each new paragraph of a long speech.
    let mut paragraphs: Vec<String> = words.split('\n').map(str::to_owned).collect();
    for paragraph in &mut paragraphs[1..] {
        let indent = paragraph.len() - paragraph.trim_start().len();
        if paragraph[indent..].starts_with(['"', '“']) {
            paragraph.remove(indent);
        }
    }
    paragraphs.join("\n")
}

fn interlude(view: &View, run: &[Fragment]) -> Interlude {
    let world = view.world();
    let mut interlude = Interlude::default();
    for fragment in run {
        match *fragment {
            Fragment::Text(ref text) => interlude.add_text(text),
            Fragment::Mention(id) if id == view.me => interlude.tokens.push(ProseToken::Author),
            Fragment::Object(_) => {}
            Fragment::Mention(id) if world[id].is_alive() || is_addressable(world, id) => {
                interlude.tokens.push(ProseToken::Listener(id));
            }
            Fragment::Mention(_) => interlude.tokens.push(ProseToken::Word(String::new())),
        }
    }
    // "Whispers to Bob" needs no mark before the name. Only the last is looked for, as each costs a search.
    let is_a_name = |pair: &[ProseToken]| matches!(pair, [ProseToken::Word(to), ProseToken::Word(name)] if to == "to" && world.is_name_to(view.me, name));
    if let Some(at) = interlude.tokens.windows(2).rposition(is_a_name)
        && let ProseToken::Word(name) = &interlude.tokens[at + 1]
        && let Ok(id) = resolve::other_person(view, &[name])
    {
        interlude.tokens[at + 1] = ProseToken::Listener(id);
    }
    interlude
}

/// What goes before the prose, so that it always begins with its author: as its subject, or else as a signature.
fn opening(
    view: &View,
    run: &mut Vec<Fragment>,
    prose: &Interlude,
    adverb: Option<&str>,
) -> String {
    const SIGNATURE: &str = "({name}) ";
    let me = view.me;
    if let Some(Fragment::Text(text)) = run.first_mut()
        && let Some(first) = text.split(|c: char| !is_name_letter(c)).next()
        && first.starts_with(can_begin_a_name)
        && view.world().is_called(me, first)
    {
        text.drain(..first.len());
        run.insert(0, Fragment::Mention(me));
    }
    let names_author = first_sentence_names(me, run);
    match &mut run[..] {
        // Whatever runs straight on from the name, even unseen, would make another name of it.
        [Fragment::Mention(id), Fragment::Text(next), ..]
            if *id == me && (next.starts_with(' ') || next.starts_with(CLINGING)) =>
        {
            String::new()
        }
        [Fragment::Text(text), ..] if text.starts_with(CLINGING) => "{name}".to_owned(),
        [Fragment::Text(text), ..] => {
            let is_own_sentence = names_author || text.starts_with(char::is_uppercase);
            if is_own_sentence && !begins_with_verb(prose) {
                *text = capitalise(text);
                return SIGNATURE.to_owned();
            }
            match adverb {
                Some(adverb) => format!("{{name}} {adverb} "),
                None => "{name} ".to_owned(),
            }
        }
        _ => SIGNATURE.to_owned(),
    }
}

/// Whether the author could be the subject of the first sentence, somewhere after its start.
fn first_sentence_names(me: Id, run: &[Fragment]) -> bool {
    for (at, fragment) in run.iter().enumerate() {
        match fragment {
            Fragment::Text(text) if text.contains(['.', '!', '?']) => break,
            Fragment::Mention(id) if *id == me => {
                return !matches!(run.get(at + 1), Some(Fragment::Text(next)) if next.starts_with(CLINGING));
            }
            _ => {}
        }
    }
    false
}

/// Whether prose seems to begin with what its author does: "paces", "slowly turned", "cannot".
fn begins_with_verb(prose: &Interlude) -> bool {
    let is_adverb =
        |token: &&ProseToken| matches!(token, ProseToken::Word(word) if word.ends_with("ly"));
    let Some(ProseToken::Word(word)) = prose.tokens.iter().find(|token| !is_adverb(token)) else {
        return false;
    };
    match &**word {
        "as" | "his" | "its" | "this" | "thus" | "across" | "perhaps" | "towards" | "unless" => {
            false
        }
        "can" | "cannot" | "could" | "will" | "would" | "must" | "might" | "had" | "did" => true,
        _ => {
            (word.ends_with('s') || word.ends_with("ed"))
                && prose.tokens.get(1) != Some(&ProseToken::Comma)
        }
    }
}

/// Takes the subject of a tagged quotation out of the prose that follows it, and marks the place for a "something".
fn take_tag(
    quote: &mut Quotation,
    number: usize,
    following: &mut Vec<Fragment>,
    prose: &Interlude,
) {
    let Framing::Tagged(subject) = quote.framing else {
        return;
    };
    let Some(length) = length_of_tag(&prose.tokens) else {
        return;
    };
    match (subject, &mut following[..]) {
        (TagSubject::Pronoun(pronoun), [Fragment::Text(text), ..])
            if text.starts_with(&format!(" {pronoun} ")) =>
        {
            text.drain(..=pronoun.len());
        }
        (TagSubject::Author, [Fragment::Text(gap), Fragment::Mention(_), ..]) if gap == " " => {
            following.drain(..2);
        }
        _ => {
            quote.framing = Framing::Embedded { stop: "" };
            return;
        }
    }
    insert_after_words(following, length - 1, Fragment::Object(number));
}

/// Puts a fragment straight after so many words, of which a name is one.
fn insert_after_words(run: &mut Vec<Fragment>, mut words: usize, inserted: Fragment) {
    for at in 0..run.len() {
        let mut rest = None;
        if let Fragment::Text(text) = &mut run[at] {
            let mut end = 0;
            while words > 0
                && let Some(gap) = text[end..].find(char::is_alphanumeric)
            {
                let word = &text[end + gap..];
                end += gap
                    + word
                        .find(|c: char| !c.is_alphanumeric())
                        .unwrap_or(word.len());
                words -= 1;
            }
            if words == 0 {
                rest = Some(Fragment::Text(text.split_off(end)));
            }
        } else {
            words -= 1;
        }
        if words == 0 {
            run.splice(at + 1..at + 1, [inserted].into_iter().chain(rest));
            return;
        }
    }
}

/// Whether the quotation between two runs has a line to itself, which would be empty without it.
fn fills_its_line(before: &[Fragment], after: &[Fragment]) -> bool {
    let starts_line = match before.last() {
        Some(Fragment::Text(text)) => text.trim_end_matches(' ').ends_with('\n'),
        last => last.is_none(),
    };
    let ends_line = match after {
        [Fragment::Text(text)] if text.trim().is_empty() => true,
        [Fragment::Text(text), ..] => text.trim_start_matches(' ').starts_with('\n'),
        rest => rest.is_empty(),
    };
    starts_line && ends_line
}

/// Moves the punctuation before a quotation into it, where that must go if the words are lost.
fn join_to_prose(quote: &mut Quotation, before: &mut String) {
    let starts_line = before.trim_end_matches(' ').ends_with('\n');
    match &mut quote.framing {
        Framing::Object { stop, .. } | Framing::Appended { stop, .. } if starts_line => {
            quote.framing = Framing::Embedded { stop };
        }
        Framing::Object { lead, .. } | Framing::Appended { lead, .. } => {
            let leads = [", ", ": ", ",", ":", " "];
            *lead = leads
                .into_iter()
                .find(|lead| before.ends_with(lead))
                .unwrap_or_default();
            before.truncate(before.len() - lead.len());
        }
        Framing::Alone | Framing::Tagged(_) | Framing::Embedded { .. } => {}
    }
}

/// A fragment as part of a template. Whoever it names joins the cast.
fn written(author: Option<Id>, fragment: &Fragment, cast: &mut Vec<Id>) -> String {
    match *fragment {
        Fragment::Text(ref text) => {
            let escaped = text.replace('{', "{{").replace('[', "[[");
            let lines = match author {
                Some(_) => signed(&escaped, "{name}", Style::Authored),
                None => escaped,
            };
            format!("{}{lines}", Style::Authored.mark())
        }
        Fragment::Object(number) => format!("{{{}{number}}}", Framing::OBJECT_SLOT),
        Fragment::Mention(id) if Some(id) == author => "{name}".to_owned(),
        Fragment::Mention(id) => {
            let number = cast
                .iter()
                .position(|&known| known == id)
                .unwrap_or(cast.len());
            if number == cast.len() {
                cast.push(id);
            }
            format!("{{r{number}}}")
        }
    }
}

fn has_own_pronoun(view: &View, interludes: &[Interlude]) -> bool {
    let own = view.world().pronouns(view.me);
    let forms = [own.they(), own.their(), own.themself()];
    let mut tokens = interludes.iter().flat_map(|prose| &prose.tokens);
    ![Pronouns::THEY, Pronouns::IT].contains(&own)
        && tokens
            .any(|token| matches!(token, ProseToken::Word(word) if forms.contains(&word.as_str())))
}
