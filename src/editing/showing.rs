//! What the files say of something, and what its fields are for.

use super::locating::Location;
use super::manuscript::Manuscript;
use super::trail::{FieldTrail, fields_at};
use crate::content::format::{EntryRole, FormatField, IdTarget, ValueForm, every_field, fields_of};
use crate::content::{Node, one_line};
use crate::english::{and_list, cardinal, or_list};
use crate::text::{Style, clean};

/// In characters: a value among others, and one that was asked for.
const LONGEST_AMONG_OTHERS: usize = 240;
const LONGEST_ALONE: usize = 20_000;
const MOST_ITEMS: usize = 200;
const MOST_CHOICES: usize = 8;

/// Text from a file, on one line and with nothing in it that a terminal would act on.
pub(super) fn shown(text: &str, longest: usize) -> String {
    let mut joined = String::new();
    for line in text.lines().map(str::trim) {
        if line.starts_with([')', ']', '}']) {
            joined.truncate(joined.trim_end_matches(',').len());
        } else if !joined.ends_with(['(', '[', '{']) {
            joined.push(' ');
        }
        joined.push_str(line);
    }
    let line = clean(&one_line(&joined)).into_owned();
    match line.char_indices().nth(longest) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

pub(super) fn in_brief(text: &str) -> String {
    shown(text, LONGEST_AMONG_OTHERS)
}

/// Each field that an entry has as it is written, and the names of those that it could have.
pub(super) fn show_entry(manuscript: &Manuscript, entry: &Location, title: &str) -> String {
    let node = manuscript.find(&entry.path);
    let line = node.map(|node| manuscript.line_number(manuscript.span(node).start));
    let line = line
        .map(|line| format!(", line {line}"))
        .unwrap_or_default();
    let heading = Style::Title.paint(&in_brief(title));
    let mut rows = vec![format!("{heading}, in {}{line}:", manuscript.name())];
    let mut others = fields_at(entry);
    for (key, value) in node.into_iter().flat_map(Node::parts) {
        let name = key.map_or("", Node::identifier);
        let index = others.iter().position(|field| field.name == name);
        let form = index.map(|index| others.remove(index).form);
        let ids: Vec<&str> = value
            .items()
            .filter_map(|item| Some(item.get("id")?.text))
            .collect();
        let text = match form {
            Some(ValueForm::List(ValueForm::Entry(_)) | ValueForm::Prototypes)
                if !ids.is_empty() =>
            {
                ids.join(", ").replace('"', "")
            }
            _ => value.text.to_owned(),
        };
        rows.push(format!("  {}: {}", in_brief(name), in_brief(&text)));
    }
    let others: Vec<&str> = others.iter().map(|field| field.name).collect();
    if !others.is_empty() {
        rows.push(Style::Aside.paint(&format!("It can also have {}.", and_list(&others))));
    }
    rows.join("\n")
}

/// What a field is for, and what it holds now.
pub(super) fn show_field(trail: &FieldTrail) -> String {
    let mut rows = vec![explain(&in_brief(&trail.label), trail.field, trail.form)];
    let source = trail.inherited_from.as_ref();
    let source = source
        .map(|id| format!(", from the prototype {}", in_brief(id)))
        .unwrap_or_default();
    match trail.value.as_deref().map(Node::leading) {
        None => rows.push("It is not set.".into()),
        Some(list) if list.bracket() == Some('[') && list.items().next().is_some() => {
            rows.push(format!("Now{source}:"));
            let count = list.items().count();
            for (number, item) in (1..).zip(list.items().take(MOST_ITEMS)) {
                let longest = LONGEST_AMONG_OTHERS.max(LONGEST_ALONE / count);
                rows.push(format!("  {number}. {}", shown(item.text, longest)));
            }
            if count > MOST_ITEMS {
                rows.push(format!("There are {count} in all."));
            }
        }
        Some(value) => rows.push(format!("Now{source}: {}", shown(value.text, LONGEST_ALONE))),
    }
    rows.join("\n")
}

fn explain(label: &str, field: &FormatField, form: ValueForm) -> String {
    let mut text = format!(
        "{}: {} It takes {}.",
        Style::Command.paint(label),
        field.help,
        takes(form)
    );
    if form.item().is_some() {
        text.push_str(" 'add' and 'remove' change the list, and a number picks one from it.");
    }
    if !field.default.is_empty() {
        text.push_str(&format!(
            " Default: {}.",
            field.default.trim_end_matches('.')
        ));
    }
    text
}

/// The forms nest only as the format's own table does.
fn takes(form: ValueForm) -> String {
    let with_fields = |names: Vec<&str>| format!("the fields {}", and_list(&names));
    match form {
        ValueForm::Flag => "yes or no".into(),
        ValueForm::Number => "a number".into(),
        ValueForm::Label => "a word or a few".into(),
        ValueForm::Prose => "text".into(),
        ValueForm::Paragraphs => "text, with %r between paragraphs".into(),
        ValueForm::Template => "a template, such as {actor} [nod]".into(),
        ValueForm::Letter => "one character".into(),
        ValueForm::Datum => "true, false, a whole number or a word".into(),
        ValueForm::Id(referent) => format!("the id of {}", named_by(referent)),
        ValueForm::Choice(names) | ValueForm::Call(names, _) => or_list(names()),
        ValueForm::Prox => "a preposition and something in the room, such as 'on table'".into(),
        ValueForm::Tuple(forms) => takes_in_turn(forms),
        ValueForm::List(ValueForm::Entry(_)) | ValueForm::Prototypes => "a list of entries".into(),
        ValueForm::List(item) => format!("a list, of which each takes {}", takes(*item)),
        ValueForm::Declarations(_, fields) => format!(
            "a list, of which each takes {}",
            takes(ValueForm::Record(fields))
        ),
        ValueForm::Map(key, value) => format!("pairs: {}, and then {}", takes(*key), takes(*value)),
        ValueForm::Record(fields) => with_fields(fields.iter().map(|field| field.name).collect()),
        ValueForm::Entry(role) => with_fields(fields_of(role).map(|field| field.name).collect()),
        ValueForm::Either(short, ValueForm::List(_)) if !matches!(short, ValueForm::Choice(_)) => {
            format!("{}, or a list of them", takes(*short))
        }
        ValueForm::Either(short, long) => format!("{}; or else {}", takes(*short), takes(*long)),
        ValueForm::Again(inner) => takes(*inner),
    }
}

/// What each of several values takes.
pub(super) fn takes_in_turn(forms: &[ValueForm]) -> String {
    let brief = |form: &ValueForm| match *form {
        ValueForm::List(_) | ValueForm::Again(ValueForm::List(_)) => "a list".to_owned(),
        ValueForm::Choice(names) if names().len() > MOST_CHOICES => {
            format!("a word such as {}", names()[0])
        }
        form => takes(form),
    };
    match forms {
        [] => "nothing after it".into(),
        [_, _, ..] if forms.iter().all(|form| matches!(form, ValueForm::Number)) => {
            format!("{} numbers", cardinal(forms.len()))
        }
        _ => forms.iter().map(brief).collect::<Vec<_>>().join("; then "),
    }
}

fn named_by(referent: IdTarget) -> &'static str {
    match referent {
        IdTarget::Site => "a room",
        IdTarget::Entity => "a room or of something in one",
        IdTarget::Model => "a thing or a prototype",
        IdTarget::Neighbour => "something in the room",
        IdTarget::Prototype => "a prototype",
        IdTarget::Sense => "a sense",
        IdTarget::Effect => "an effect",
        IdTarget::Material => "a material",
        IdTarget::Mark => "a mark",
        IdTarget::Stat => "a stat",
        IdTarget::Language => "a language",
        IdTarget::TimedEvent => "a timed event",
        IdTarget::Terrain => "a terrain",
    }
}

pub(super) fn role_word(role: EntryRole) -> &'static str {
    match role {
        EntryRole::World => "world",
        EntryRole::Area => "area",
        EntryRole::Room => "room",
        EntryRole::Field => "field",
        EntryRole::Place => "cell",
        EntryRole::Inside => "inside",
        EntryRole::Detail => "detail",
        EntryRole::Thing => "thing",
        EntryRole::Creature => "creature",
        EntryRole::Exit => "exit",
        EntryRole::End => "end of an exit",
    }
}

/// Each meaning that a field has: those in entries, or if it has none, those within other fields.
pub fn field_help(name: &str) -> Option<String> {
    let mut meanings = every_field();
    meanings.retain(|(_, _, field)| field.name == name);
    if meanings.iter().any(|(roles, ..)| !roles.is_empty()) {
        meanings.retain(|(roles, ..)| !roles.is_empty());
    }
    let mut rows = Vec::new();
    for (roles, within, field) in meanings {
        let owners: Vec<&str> = roles.iter().copied().map(role_word).collect();
        let label = match within {
            "" => format!("{name} ({})", owners.join(", ")),
            within => format!("{name} (in {within})"),
        };
        let row = explain(&label, field, field.form);
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    rows.extend(call_help(name));
    (!rows.is_empty()).then(|| rows.join("\n"))
}

/// What an occasion, a condition or an action of that name takes.
fn call_help(typed: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for (_, within, field) in every_field() {
        let form = field.form.item().unwrap_or(field.form);
        if within == "reactions"
            && let ValueForm::Call(names, _) = form
            && let Some(name) = names().iter().find(|name| name.eq_ignore_ascii_case(typed))
        {
            let label = Style::Command.paint(&format!("{name} (in {})", field.name));
            let arguments = takes_in_turn(form.arguments_of(name));
            rows.push(format!("{label}: It takes {arguments}."));
        }
    }
    rows
}
