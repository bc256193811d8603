//! Follows a builder's words from an entry down to one value in it.

use super::folio::Folio;
use super::ids::id_from;
use super::locating::{ENDS, Location, own_role, word_of};
use super::manuscript::PathStep;
use crate::content::format::{EntryRole, FormatField, KIND, ValueForm, fields_of, rank_of};
use crate::content::{MORE_REACTIONS, Node, one_line};
use crate::english::is_slip_for;
use crate::grammar::{first_word, quoted_name};

/// The words for an exit's end in the builder's room, and for its other.
const NEAR_AND_FAR: [&str; 2] = ["near", "far"];
pub(super) const ADD: &str = "add";
pub(super) const REMOVE: &str = "remove";
/// Each takes a field out of its entry.
pub(super) const UNSET: [&str; 2] = ["default", "unset"];
/// This also sheds what a prototype gives.
pub(super) const NONE: &str = "none";

/// The value that some words have led to.
pub(super) struct FieldTrail<'t> {
    /// From the top of the file.
    pub path: Vec<PathStep>,
    /// The words that led there, as they are best typed.
    pub label: String,
    /// The last field on the way.
    pub field: &'static FormatField,
    /// That of the value, which may be an item of that field.
    pub form: ValueForm,
    /// That of the list which the last item on the way is in.
    pub list: Option<ValueForm>,
    /// Its text, if it has any.
    pub value: Option<String>,
    /// The prototype that it comes from, if the entry does not say it.
    pub inherited_from: Option<String>,
    /// The words that are left.
    pub rest: &'t str,
}

/// The fields that a builder can name in an entry.
pub(super) fn fields_at(entry: &Location) -> Vec<&'static FormatField> {
    let is_prototype = matches!(entry.path[..], [PathStep::Field("prototypes"), _]);
    fields_of(entry.role)
        .chain(is_prototype.then_some(&KIND))
        .collect()
}

/// A field as it was typed, with or without a colon after it.
fn spelt(word: &str) -> String {
    match word.trim_end_matches([':', '=']).to_lowercase().as_str() {
        "desc" => "description".into(),
        word => word.replace('-', "_"),
    }
}

/// Whether a word can follow the name of something in `edit`.
pub fn is_field_word(word: &str) -> bool {
    let word = spelt(word);
    NEAR_AND_FAR.contains(&word.as_str()) || word == KIND.name || rank_of(&word).is_some()
}

pub(super) fn no_such_field(fields: &[&FormatField], word: &str) -> String {
    let word = spelt(word);
    match fields.iter().find(|field| is_slip_for(&word, field.name)) {
        Some(meant) => format!("It has no such field. Did you mean '{}'?", meant.name),
        None => "It has no such field. 'edit THING' lists those that it can have.".into(),
    }
}

impl<'t> FieldTrail<'t> {
    /// What is inherited or written short is written out on the way, so that a part of it can be changed.
    pub fn follow(folio: &mut Folio, entry: &Location, words: &'t str) -> Result<Self, String> {
        let mut trail = Self::first(folio, entry, words)?;
        loop {
            let (word, rest) = first_word(trail.rest);
            if word.is_empty() {
                return Ok(trail);
            }
            let (form, value) = trail.in_full();
            let Some((step, field, inner, rest)) = trail.next(form, value.as_deref(), word, rest)
            else {
                if [ADD, REMOVE].contains(&word.to_lowercase().as_str()) && form.item().is_some() {
                    trail.form = form;
                    trail.value = value;
                }
                return Ok(trail);
            };
            trail.value = value;
            trail.write_out(folio, entry)?;
            trail.label.push(' ');
            trail.label.push_str(&match &step {
                PathStep::Field(name) | PathStep::Member(name) => (*name).to_owned(),
                PathStep::Key(key) if key.is_empty() => "\"\"".into(),
                PathStep::Key(key) => key.clone(),
                PathStep::Item(index) => (index + 1).to_string(),
            });
            if matches!(step, PathStep::Item(_)) {
                trail.list = Some(form);
            }
            trail.path.push(step);
            trail.field = field;
            trail.form = inner;
            trail.value = own_text(folio, entry, &trail.path)?;
            trail.rest = rest;
        }
    }

    fn first(folio: &mut Folio, entry: &Location, words: &'t str) -> Result<Self, String> {
        let (word, mut rest) = first_word(words);
        let mut name = spelt(word);
        if entry.role == EntryRole::Exit {
            let near = ENDS[entry.near_end];
            let end = folio.area(&entry.area)?.find(&entry.field(near));
            let is_own = end.is_some_and(|end| end.get(&name).is_some()) && name != "was";
            let has = |role| fields_of(role).any(|field| field.name == name);
            if is_own || (has(EntryRole::End) && !has(EntryRole::Exit)) {
                name = near.into();
                rest = words;
            } else if let Some(side) = NEAR_AND_FAR.iter().position(|side| *side == name) {
                name = ENDS[(entry.near_end + side) % 2].into();
            }
        }
        let is_adding = first_word(rest).0.eq_ignore_ascii_case(ADD);
        if name == "reactions"
            && is_adding
            && own_text(folio, entry, &entry.field("reactions"))?.is_none()
            && folio.inherited(entry, "reactions")?.is_some()
        {
            name = MORE_REACTIONS.into();
        }
        let fields = fields_at(entry);
        let field = fields.iter().find(|field| field.name == name);
        let field = *field.ok_or_else(|| no_such_field(&fields, word))?;
        let path = entry.field(field.name);
        let is_written = folio.area(&entry.area)?.find(&path).is_some();
        let mut trail = Self {
            value: own_text(folio, entry, &path)?,
            path,
            label: field.name.to_owned(),
            field,
            form: field.form,
            list: None,
            inherited_from: None,
            rest: rest.strip_prefix("= ").unwrap_or(rest),
        };
        // Seeking a prototype reads every file, which a plain value has no need of.
        let is_wanted = rest.is_empty() || (has_parts(field.form) && field.name != MORE_REACTIONS);
        if !is_written && is_wanted {
            (trail.inherited_from, trail.value) = folio.inherited(entry, field.name)?.unzip();
        }
        Ok(trail)
    }

    /// Puts its value in the file, unless that is where it came from.
    pub fn write_out(&self, folio: &mut Folio, entry: &Location) -> Result<(), String> {
        if let Some(value) = &self.value
            && self.value != own_text(folio, entry, &self.path)?
        {
            folio.area(&entry.area)?.put(&self.path, value);
        }
        Ok(())
    }

    /// Its form and its value as they would be if the value had parts: `key: "a"` is `key: ["a"]`.
    fn in_full(&self) -> (ValueForm, Option<String>) {
        let node = self.value.as_deref().map(Node::leading);
        match (self.form, node) {
            (ValueForm::Either(short, long), Some(node)) if node.bracket().is_none() => {
                let value = match (short, long) {
                    (ValueForm::Flag, _) => None,
                    (_, ValueForm::Record(fields)) => {
                        Some(format!("({}: {})", fields[0].name, node.text))
                    }
                    (ValueForm::Choice(_), _) => Some("[]".into()),
                    _ => Some(format!("[{}]", node.text)),
                };
                (*long, value)
            }
            (ValueForm::Either(_, long), _) => (*long, self.value.clone()),
            (call @ ValueForm::Call(..), Some(node)) => match call.arguments_of(node.name()) {
                [record @ ValueForm::Record(_)] => (*record, self.value.clone()),
                _ => (call, self.value.clone()),
            },
            (form, _) => (form, self.value.clone()),
        }
    }

    /// The step that a word takes, the field and the form that it comes to, and the words after it.
    fn next(
        &self,
        form: ValueForm,
        value: Option<&str>,
        word: &str,
        rest: &'t str,
    ) -> Option<(PathStep, &'static FormatField, ValueForm, &'t str)> {
        // `edit bell notes add text: "…", when: […]` gives several fields at once, and is no step.
        let name = word.to_lowercase();
        let is_named = |field: &&FormatField| {
            field.name == name || (name == "desc" && field.name == "description")
        };
        match form {
            ValueForm::Record(fields) => {
                let field = fields.iter().find(is_named)?;
                Some((PathStep::Member(field.name), field, field.form, rest))
            }
            ValueForm::Entry(role) => {
                let field = fields_of(role).find(is_named)?;
                Some((PathStep::Field(field.name), field, field.form, rest))
            }
            ValueForm::Map(_, inner) => {
                let is_keyword =
                    rest.is_empty() && (UNSET.contains(&name.as_str()) || name == NONE);
                if is_keyword || name == REMOVE || word.starts_with('{') {
                    return None;
                }
                let words = if name == ADD { rest } else { self.rest };
                let (key, rest) = map_key(words);
                Some((PathStep::Key(key), self.field, *inner, rest))
            }
            _ => {
                let list = Node::leading(value?);
                let mut inner = form.item()?;
                let index = index_by_number_or_id(list, word)?;
                if matches!(form, ValueForm::Prototypes) {
                    inner = own_role(list.item(index)).map_or(inner, ValueForm::Entry);
                }
                Some((PathStep::Item(index), self.field, inner, rest))
            }
        }
    }
}

/// The key that some words begin with, and the rest of them.
pub(super) fn map_key(words: &str) -> (String, &str) {
    let (key, rest) = quoted_name(words).unwrap_or_else(|| first_word(words));
    let key = one_line(key.trim_end_matches(':')).to_lowercase();
    (key, rest.strip_prefix("= ").unwrap_or(rest))
}

pub(super) fn index_by_number_or_id(list: Node, word: &str) -> Option<usize> {
    if let Ok(number) = word.parse::<usize>() {
        return number
            .checked_sub(1)
            .filter(|index| *index < list.items().count());
    }
    let spellings = [word.to_lowercase(), id_from(word)];
    let is_it = |item| {
        ["id", "verb", "thing"]
            .iter()
            .any(|field| word_of(item, field).is_some_and(|own| spellings.contains(&own)))
    };
    list.items().position(is_it)
}

fn has_parts(form: ValueForm) -> bool {
    use ValueForm::{Either, Entry, Map, Record};
    form.item().is_some() || matches!(form, Either(..) | Entry(_) | Map(..) | Record(_))
}

fn own_text(
    folio: &mut Folio,
    entry: &Location,
    path: &[PathStep],
) -> Result<Option<String>, String> {
    Ok(folio
        .text_at(&entry.area, path)?
        .filter(|text| text != "None"))
}
