//! From what a builder types to one value of RON.

use super::ids::{outer_of, prototype_called};
use super::naming::{KeyMap, Viewpoint, called_in_area, entries_called};
use super::showing::takes_in_turn;
use super::writing::quoted;
use crate::content::format::{FormatField, IdTarget, MemberNames, ValueForm, fields_of};
use crate::content::{Node, OTHER_IDS, sole_value};
use crate::english::or_list;
use crate::grammar::{Prep, Words, first_word, quoted_name};
use crate::text::laid_out;
use crate::world::definition::{Definition, Key, area_of};

/// How deep plain words may nest: "not of actor role builder" is four.
const DEEPEST_WORDS: usize = 8;
/// In words.
const LONGEST_PROTOTYPE_NAME: usize = 8;
const MOST_CHOICES_LISTED: usize = 8;

/// Writes values for one entry.
#[derive(Clone, Copy)]
pub(super) struct Scribe<'w> {
    definition: &'w Definition,
    viewpoint: &'w Viewpoint,
    /// The builder's room.
    here: &'w str,
    depth: usize,
}

impl<'w> Scribe<'w> {
    pub fn new(definition: &'w Definition, viewpoint: &'w Viewpoint, here: &'w str) -> Self {
        Self {
            definition,
            viewpoint,
            here,
            depth: 0,
        }
    }

    /// Exactly one value, whatever was typed.
    pub fn write(mut self, form: ValueForm, typed: &str) -> Result<String, String> {
        self.depth += 1;
        if self.depth > DEEPEST_WORDS {
            return Err("That is nested too deep for plain words. Write it with brackets.".into());
        }
        let typed = typed.trim();
        match form {
            ValueForm::Flag => flag(typed)
                .map(|flag| flag.to_string())
                .ok_or("That takes yes or no.".into()),
            ValueForm::Number => {
                number(typed).ok_or("That takes a number, in digits and without a unit.".into())
            }
            ValueForm::Label => Ok(quoted(unquoted(typed))),
            ValueForm::Prose | ValueForm::Template => Ok(quoted(typed)),
            ValueForm::Paragraphs => Ok(quoted(&paragraphs(typed))),
            ValueForm::Letter => match unquoted(typed).parse::<char>() {
                Ok(letter) => Ok(format!("'{}'", letter.escape_debug())),
                Err(_) => Err("That takes one character.".into()),
            },
            ValueForm::Datum if typed.starts_with('[') => one_value(typed),
            ValueForm::Datum => Ok(datum(typed)),
            ValueForm::Id(referent) => Ok(quoted(&self.id(referent, unquoted(typed))?)),
            ValueForm::Choice(names) => choice(names, typed).map(String::from),
            ValueForm::Prox | ValueForm::Call(..) if is_call(typed) => one_value(typed),
            ValueForm::Prox => self.prox(typed),
            ValueForm::Call(names, _) => self.call(form, names, typed),
            ValueForm::Again(inner) => self.write(*inner, typed),
            ValueForm::Either(short, long) => self.either(*short, *long, typed),
            ValueForm::Tuple(_) if typed.starts_with('(') => one_value(typed),
            ValueForm::Tuple(forms) => Ok(format!("({})", self.arguments(forms, typed)?)),
            ValueForm::Map(..) => one_value(typed).and_then(|map| match map.starts_with('{') {
                true => Ok(map),
                false => {
                    Err("That takes a key and a value, or a whole map in curly brackets.".into())
                }
            }),
            ValueForm::Record(fields) => self.members(fields, typed),
            ValueForm::Entry(role) => {
                self.record(fields_of(role).find(|field| field.name == "name"), typed)
            }
            ValueForm::List(_) | ValueForm::Declarations(..) | ValueForm::Prototypes => {
                match form.item() {
                    Some(item) if !typed.starts_with('[') => {
                        Ok(format!("[{}]", self.items(item, typed)?.join(", ")))
                    }
                    _ => one_value(typed),
                }
            }
        }
    }

    /// Short values have commas between them. So may long ones, if they are written with their brackets.
    pub fn items(self, form: ValueForm, typed: &str) -> Result<Vec<String>, String> {
        match form {
            ValueForm::Label | ValueForm::Id(_) | ValueForm::Choice(_) => {
                let items = typed.split(',').filter(|item| !item.trim().is_empty());
                items.map(|item| self.write(form, item)).collect()
            }
            ValueForm::Record(_)
            | ValueForm::Entry(_)
            | ValueForm::Call(..)
            | ValueForm::Tuple(_)
                if is_call(typed) =>
            {
                let list = one_value(&format!("[{typed}]"))?;
                Ok(Node::leading(&list)
                    .items()
                    .map(|item| item.text.to_owned())
                    .collect())
            }
            _ => Ok(vec![self.write(form, typed)?]),
        }
    }

    fn either(self, short: ValueForm, long: ValueForm, typed: &str) -> Result<String, String> {
        let is_list = matches!(short, ValueForm::Id(_)) && typed.contains(',');
        let is_bracketed = typed.starts_with(['(', '[']) && one_value(typed).is_ok();
        if is_list || is_bracketed {
            return self.write(long, typed);
        }
        match self.write(short, typed) {
            Err(_) if long.item().is_some() => self.write(long, typed),
            written => written,
        }
    }

    /// As [`Self::record`], but the first field's name may come before a value that is no text, and a number after an id.
    fn members(self, fields: &[FormatField], typed: &str) -> Result<String, String> {
        let (word, rest) = first_word(typed);
        match fields {
            [first, ..]
                if word == first.name
                    && matches!(first.form, ValueForm::List(_) | ValueForm::Call(..)) =>
            {
                self.record(Some(first), rest)
            }
            [first, second, ..]
                if matches!(
                    (first.form, second.form),
                    (ValueForm::Id(_), ValueForm::Number)
                ) && !typed.contains(':')
                    && let Some((id, last)) = typed.rsplit_once(' ')
                    && let Some(number) = number(last) =>
            {
                let id = self.write(first.form, id.trim_end_matches(','))?;
                Ok(format!("({}: {id}, {}: {number})", first.name, second.name))
            }
            _ => self.record(fields.first(), typed),
        }
    }

    /// Plain words are the value of its first field.
    fn record(self, first: Option<&FormatField>, typed: &str) -> Result<String, String> {
        let is_name = |word: &str| word.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        let begins_with_field = typed.split_once(':').is_some_and(|(word, _)| is_name(word));
        match first {
            _ if is_call(typed) => one_value(typed),
            _ if begins_with_field => one_value(&format!("({typed})")),
            _ if flag(typed) == Some(true) => Ok("()".into()),
            Some(first) => Ok(format!(
                "({}: {})",
                first.name,
                self.write(first.form, typed)?
            )),
            None => Err("That takes fields in round brackets.".into()),
        }
    }

    fn call(self, form: ValueForm, names: MemberNames, typed: &str) -> Result<String, String> {
        let (word, rest) = first_word(typed);
        let name = choice(names, word)?;
        match form.arguments_of(name) {
            [] if rest.is_empty() => Ok(name.to_owned()),
            [] => Err(format!("{name} takes nothing after it.")),
            [record @ ValueForm::Record(_)] => Ok(format!("{name}{}", self.write(*record, rest)?)),
            forms => Ok(format!("{name}({})", self.arguments(forms, rest)?)),
        }
    }

    /// A word for each but the last, which takes the rest.
    fn arguments(self, forms: &[ValueForm], mut typed: &str) -> Result<String, String> {
        let mut written = Vec::new();
        for (index, form) in forms.iter().enumerate() {
            let is_last = index + 1 == forms.len();
            let (word, rest) = match self
                .end_of_argument(*form, typed)
                .map(|at| typed.split_at(at))
            {
                Some((word, rest)) if !is_last => (word, rest.trim_start_matches([' ', ','])),
                _ => (typed, ""),
            };
            if word.is_empty() {
                return Err(format!("That takes {}.", takes_in_turn(forms)));
            }
            written.push(self.write(*form, word)?);
            typed = rest;
        }
        Ok(written.join(", "))
    }

    /// After its first word, unless more words name a prototype.
    fn end_of_argument(self, form: ValueForm, typed: &str) -> Option<usize> {
        let ends = typed.match_indices([' ', ',']).map(|(at, _)| at);
        let mut ends = ends.take(LONGEST_PROTOTYPE_NAME);
        let first = ends.next()?;
        let is_prototype = |&at: &usize| {
            matches!(form, ValueForm::Id(IdTarget::Prototype))
                && prototype_called(&self.definition.library, &typed[..at]).is_some()
        };
        ends.filter(is_prototype).last().or(Some(first))
    }

    fn prox(self, typed: &str) -> Result<String, String> {
        let words = Words::new(typed);
        let words = words.list();
        let (prep, length) =
            Prep::leading(&words).ok_or("That takes a place, such as 'on table'.")?;
        if length == words.len() {
            return Ok(format!("{prep:?}"));
        }
        let id = self.id(IdTarget::Neighbour, &words[length..].join(" "))?;
        Ok(format!("{prep:?}({})", quoted(&id)))
    }

    /// An id as it was typed if that names something, or else the id of what has that name.
    fn id(self, referent: IdTarget, typed: &str) -> Result<String, String> {
        let typed = typed.to_lowercase();
        let keys = KeyMap::unchanged(self.definition);
        if keys.named(referent, &typed, self.viewpoint).is_some() {
            return Ok(typed);
        }
        if referent == IdTarget::Prototype {
            return Ok(prototype_called(&self.definition.library, &typed).unwrap_or(typed));
        }
        let home = self.viewpoint.home();
        let in_area =
            |wants_site| called_in_area(self.definition, area_of(self.here), &typed, wants_site);
        let found = match referent {
            IdTarget::Site if typed == "here" => vec![self.here.into()],
            IdTarget::Site => in_area(true),
            IdTarget::Neighbour => entries_called(self.definition, home, &typed),
            IdTarget::Model if self.definition.library.prototypes.contains_key(&typed) => {
                Vec::new()
            }
            IdTarget::Entity | IdTarget::Model if !OTHER_IDS.contains(&typed.as_str()) => {
                nearest(in_area(false), self.here)
            }
            _ => Vec::new(),
        };
        let mut spellings = Vec::new();
        for key in found.iter().take(MOST_CHOICES_LISTED) {
            spellings.extend(keys.spelling(referent, key, self.viewpoint, 0));
        }
        if spellings.len() > 1 {
            return Err(format!(
                "That could be {}. Give its id.",
                or_list(&spellings)
            ));
        }
        Ok(spellings.pop().unwrap_or(typed))
    }
}

/// Those in the room, if there are any.
fn nearest(mut keys: Vec<Key>, room: &str) -> Vec<Key> {
    if keys.iter().any(|key| outer_of(key) == room) {
        keys.retain(|key| outer_of(key) == room);
    }
    keys
}

/// RON that was typed, if it is one value and no more.
pub(super) fn one_value(typed: &str) -> Result<String, String> {
    match sole_value(typed) {
        Ok(value) if value == typed && !typed.contains(['\n', '\r']) => Ok(value.to_owned()),
        Ok(_) => Err("That must be one value, with nothing before or after it.".into()),
        Err((error, _)) => Err(format!(
            "That is not one value as the files write them. {error}."
        )),
    }
}

/// Whether it begins with a round bracket, or with a name and one.
fn is_call(typed: &str) -> bool {
    typed
        .trim_start_matches(|c: char| c.is_ascii_alphabetic())
        .starts_with('(')
}

pub(super) fn unquoted(typed: &str) -> &str {
    match quoted_name(typed) {
        Some((inner, "")) => inner,
        _ => typed,
    }
}

fn flag(typed: &str) -> Option<bool> {
    match typed.to_lowercase().as_str() {
        "yes" | "true" | "on" => Some(true),
        "no" | "false" | "off" => Some(false),
        _ => None,
    }
}

fn number(typed: &str) -> Option<String> {
    if let Ok(whole) = typed.parse::<i128>() {
        return Some(whole.to_string());
    }
    let decimal: f64 = typed.parse().ok()?;
    decimal.is_finite().then(|| decimal.to_string())
}

fn datum(typed: &str) -> String {
    if typed.parse::<bool>().is_ok() {
        typed.to_owned()
    } else if let Ok(whole) = typed.parse::<i64>() {
        whole.to_string()
    } else {
        quoted(unquoted(typed))
    }
}

/// `%r` begins a new paragraph, as a blank line does in a file.
fn paragraphs(typed: &str) -> String {
    let text = laid_out(typed);
    let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
    lines.join("\n\n")
}

/// The word that was meant, whatever its case and spaces: "in front of" is `InFrontOf`.
pub(super) fn choice(names: MemberNames, typed: &str) -> Result<&'static str, String> {
    let joined = typed.replace([' ', '_', '-'], "");
    let found = names()
        .iter()
        .find(|name| name.eq_ignore_ascii_case(&joined));
    found
        .copied()
        .ok_or_else(|| format!("That takes {}.", or_list(names())))
}
