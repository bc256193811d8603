//! Whom speech is addressed to. What looks like a name but finds nobody is refused, and never spoken.

use crate::context::Context;
use crate::english::fold;
use crate::grammar::{Words, before_quote, first_word, is_filler, quoted_name, unquote};
use crate::perception::View;
use crate::reactions::is_addressable;
use crate::resolve::{self, ANY, Fit, Outcome, Refusal, excerpt};
use crate::text::plain;
use crate::world::{Id, KnownAs, NameMiss, STRANGER, Voice, is_name_letter};

/// The most words in the name of someone spoken to.
const LONGEST_NAME: usize = 8;
/// Shorter words are too often one slip from a name.
const SHORTEST_MISSPELLING: usize = 4;

/// Some speech, with whoever its first words named.
pub(super) struct Addressed<'t> {
    /// Who they named.
    pub(super) listener: Id,
    /// The rest.
    pub(super) words: &'t str,
}

/// `None` if the speech does not begin with a listener. If it `is_private`, any name after "to" must find someone.
pub(super) fn read_address<'t>(
    context: &Context,
    me: Id,
    voice: Voice,
    is_private: bool,
    text: &'t str,
) -> Result<Option<Addressed<'t>>, Refusal> {
    let (first, after) = first_word(text);
    let marked = match text.strip_prefix('@') {
        Some(name) if name.starts_with(char::is_alphabetic) => Some(name),
        _ if first.eq_ignore_ascii_case("to") && !after.is_empty() => {
            Some(after.trim_start_matches('@'))
        }
        _ => None,
    };
    if let Some(name) = marked {
        let view = context.view(me);
        let found = find_listener(&view, voice, name)?;
        let is_meant_as_a_name = is_private || is_set_off(name) || name_in_quotes(name).is_some();
        if found.is_none() && (is_meant_as_a_name || seems_a_name(&view, name)) {
            return Err(nobody_called(name));
        }
        return Ok(found);
    } else if voice != Voice::Whisper && !first.contains('=') {
        return Ok(None);
    }
    let view = context.view(me);
    match leading_name(&view, text, &listeners(&view)) {
        Ok(Some(found)) if is_plainly_named(&view, text, &found) => {
            only_one(&view, found).map(Some)
        }
        Err(question) if is_set_off(text) || seems_a_name(&view, text) => Err(question),
        _ if seems_a_name(&view, text) || (voice == Voice::Whisper && is_set_off(text)) => {
            Err(nobody_called(text))
        }
        _ => Ok(None),
    }
}

/// Whoever the text begins by naming, here or, for anything but a whisper, within sight.
pub(super) fn find_listener<'t>(
    view: &View,
    voice: Voice,
    text: &'t str,
) -> Result<Option<Addressed<'t>>, Refusal> {
    let mut found = leading_name(view, text, &listeners(view))?;
    if found.is_none() && voice != Voice::Whisper {
        found = leading_name(view, text, &resolve::people_beyond(view))?;
    }
    found.map(|found| only_one(view, found)).transpose()
}

/// It reads the same whether they are masked, unseen or elsewhere.
pub(super) fn nobody_called(text: &str) -> Refusal {
    let name = text
        .split([' ', '=', ',', ':', '"'])
        .find(|word| !is_filler(word) && !word.is_empty());
    format!(
        "You see nobody here called \"{}\", so you keep it to yourself. If that is part of what you say, put it all in quotes.",
        excerpt(name.unwrap_or(text))
    )
    .into()
}

/// The others in the room, and the things there that listen.
fn listeners(view: &View) -> Vec<Id> {
    let world = view.world();
    let room = world.room(view.room);
    let things = room
        .notable
        .iter()
        .filter(|&&id| !world[id].is_alive() && is_addressable(world, id));
    room.people
        .iter()
        .chain(things)
        .copied()
        .filter(|&id| id != view.me)
        .collect()
}

/// Whether the first word is set off as a name is: by an equals sign, or by quotes around all the rest.
fn is_set_off(text: &str) -> bool {
    let lead = match before_quote(text) {
        Some((lead, quoted)) if unquote(quoted) != quoted => lead,
        _ => text.split_once('=').map_or("", |(lead, _)| lead),
    };
    Words::new(lead).list().len() == 1 && !text.starts_with(['"', '“'])
}

/// Whether text begins with the name of any character, a slip for that of one in sight, or a word for a stranger.
fn seems_a_name(view: &View, text: &str) -> bool {
    let world = view.world();
    if let Some((name, _)) = name_in_quotes(text) {
        return world.is_name_to(view.me, name);
    }
    let start = Words::new(text.split(['=', ':', '"', ',']).next().unwrap_or_default());
    let Some(&word) = start.list().first() else {
        return false;
    };
    let is_a_slip_for = |id: Id| {
        world.is_player(id) && resolve::appearance(view, id).is_none() && {
            fold(&plain(&view.the(id))).split(' ').any(|name| {
                name.len().abs_diff(word.len()) <= 1
                    && name.chars().next() == word.chars().next()
                    && strsim::osa_distance(name, word) == 1
            })
        }
    };
    word == "figure"
        || (word == STRANGER && world.has_strangers())
        || world.is_name_to(view.me, word)
        || (word.len() >= SHORTEST_MISSPELLING && view.people().any(is_a_slip_for))
}

/// Without a "to", only a name will do, and no pronoun or adjective: "whisper old habits die hard" is for the table.
fn is_plainly_named(view: &View, text: &str, found: &Addressed) -> bool {
    let typed = text[..text.len() - found.words.len()].trim_end();
    let words = Words::new(typed.trim_end_matches(['=', ':', ' ']));
    let words = words.list();
    let def = &view.world()[found.listener].def;
    match resolve::fit(view, found.listener, &words) {
        _ if typed.ends_with('=') || found.words.starts_with(['"', '“']) => true,
        Some(Fit::Exactly) => true,
        Some(_) if resolve::known_as(view, found.listener) == KnownAs::Face => {
            let is_noun =
                |word: &&str| [view.look_of(found.listener).head(), STRANGER].contains(word);
            words
                .iter()
                .any(|word| is_noun(word) || view.world().is_name_to(view.me, word))
        }
        Some(_) => {
            view.world().is_player(found.listener)
                || resolve::appearance(view, found.listener).is_some()
                || words.contains(&def.name.head())
        }
        None => words.len() > 1,
    }
}

/// Refuses "bob and cai ..." and "bob cai=...", whose second name would be spoken to the first.
fn only_one<'t>(view: &View, found: Addressed<'t>) -> Result<Addressed<'t>, Refusal> {
    let (first, rest) = first_word(found.words);
    let second = match first.split_once('=') {
        Some((name, _)) => name,
        None if rest.starts_with('=') => first,
        None if matches!(first, "and" | "&") => {
            rest.split([' ', '=', ',', ':']).next().unwrap_or_default()
        }
        None => "",
    };
    if view.world().is_name_to(view.me, second) {
        return Err("You can speak to one person at a time, so you keep it to yourself. Name nobody, and those beside you will hear.".into());
    }
    Ok(found)
}

/// The name and the speech in `"Mary Ann" hello`. In `"Ann," she said` and `"Ann" to bob` there is only speech.
fn name_in_quotes(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = quoted_name(text)?;
    let rest = rest.trim_start_matches([',', ':', '=', ' ']);
    let is_direction = rest.starts_with('(')
        || (first_word(rest).0.eq_ignore_ascii_case("to") && !text.contains('='));
    let is_a_name = name.ends_with(is_name_letter) && !rest.is_empty() && !is_direction;
    is_a_name.then_some((name, rest))
}

/// Refuses "bob meet me" where both Bob and Bob Meet are, or the second would catch what is meant for the first.
/// `ends` are where shorter names could end.
fn check_no_shorter_name(
    view: &View,
    listener: Id,
    text: &str,
    ends: &[usize],
    listeners: &[Id],
) -> Outcome {
    for &end in ends {
        let words = Words::new(&text[..end]);
        let words = words.list();
        if let Ok(other) = resolve::one(view, &words, listeners, ANY)
            && other != listener
            && view.world().is_player(other)
            && resolve::appearance(view, other).is_none()
            && resolve::fit(view, other, &words) == Some(Fit::Exactly)
        {
            let names = vec![plain(&view.the(other)), plain(&view.the(listener))];
            return Err(NameMiss::Several(names).sentence("").into());
        }
    }
    Ok(())
}

/// The longest name wins, so that all of "the figure in a fox mask" is the name.
fn leading_name<'t>(
    view: &View,
    text: &'t str,
    listeners: &[Id],
) -> Result<Option<Addressed<'t>>, Refusal> {
    if let Some((name, words)) = name_in_quotes(text) {
        return match resolve::one(view, &Words::new(name).list(), listeners, ANY) {
            Ok(listener) => Ok(Some(Addressed { listener, words })),
            Err(question) if question.is_question() => Err(question),
            Err(_) => Ok(None),
        };
    }
    let lead = before_quote(text).map_or(text, |(lead, _)| lead);
    let lead = lead.split('=').next().unwrap_or_default();
    let ends: Vec<usize> = lead
        .match_indices([' ', ',', ':'])
        .map(|(at, _)| at)
        .chain([lead.len()])
        .take(LONGEST_NAME)
        .collect();
    let mut address = Ok(None);
    for (count, &end) in ends.iter().enumerate().rev() {
        let typed = text[..end].trim_end_matches([',', ':', ' ']);
        let words = Words::new(typed);
        let words = words.list();
        let last = typed.rsplit(' ').next().unwrap_or_default().to_lowercase();
        // In "say to ann 2 of those", the number is the start of what is said.
        if words.len() > 1 && last.parse::<usize>().is_ok() {
            continue;
        }
        // "An" is an article, except at the end of Nguyen Van An.
        if is_filler(&last) && view.world().cast().called(typed).is_none() {
            continue;
        }
        match resolve::one(view, &words, listeners, ANY) {
            Ok(listener) if is_only_a_name(view, listener, &words) => {
                let rest = &text[end..];
                let is_marked_off =
                    rest.trim_start().starts_with([',', ':', '=', '"', '“']) || typed.len() < end;
                if !is_marked_off && view.world().is_player(listener) {
                    check_no_shorter_name(view, listener, text, &ends[..count], listeners)?;
                }
                let rest = rest.strip_prefix([',', ':']).unwrap_or(rest);
                let words = rest.trim_start_matches([' ', '=']);
                return Ok(Some(Addressed { listener, words }));
            }
            Err(question) if question.is_question() => address = Err(question),
            _ => {}
        }
    }
    address
}

/// A place after a name is the start of what is said: "say to ann at dawn we ride".
fn is_only_a_name(view: &View, listener: Id, words: &[&str]) -> bool {
    words.len() == 1
        || resolve::fit(view, listener, words).is_some()
        || resolve::fit(view, listener, &words[1..]).is_some()
}
