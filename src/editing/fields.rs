//! `edit THING FIELD VALUE`.

use super::edit::EditSubject;
use super::folio::{Folio, answer};
use super::ids::{bare_name, called};
use super::locating::{ENDS, Location, end_key};
use super::manuscript::{PathStep, then};
use super::naming::Viewpoint;
use super::revision::Revision;
use super::showing::{in_brief, role_word, show_entry, show_field};
use super::trail::{ADD, FieldTrail, NONE, REMOVE, UNSET, index_by_number_or_id, map_key};
use super::values::{Scribe, unquoted};
use crate::content::format::{EntryRole, IdTarget, ValueForm};
use crate::content::{CHILDREN, Node};
use crate::english::capitalise;
use crate::grammar::first_word;
use crate::world::definition::{WORLD_KEY, area_of};

/// One edit of one entry's fields.
struct FieldEdit<'f, 'w> {
    folio: &'f mut Folio<'w>,
    subject: &'f EditSubject,
    entry: Location,
    /// What the builder is told that it is called.
    name: String,
    here: &'f str,
}

pub(super) fn edit_field(
    folio: &mut Folio,
    subject: &EditSubject,
    words: &str,
    here: &str,
) -> Result<Revision, String> {
    let entry = folio.locate_subject(subject, area_of(here))?;
    let (name, id) = match subject {
        EditSubject::Keyed(key) if **key == *WORLD_KEY => ("the world".to_owned(), ""),
        EditSubject::Keyed(key) => (called(folio.definition, key), &**key),
        EditSubject::Prototype(id) => (format!("the prototype {id}"), id.as_str()),
    };
    if words.trim().is_empty() {
        let title = match subject {
            EditSubject::Prototype(_) => capitalise(&name),
            EditSubject::Keyed(_) => format!("The {} {id}", role_word(entry.role)),
        };
        return Ok(answer(show_entry(
            folio.area(&entry.area)?,
            &entry,
            title.trim_end(),
        )));
    }
    let mut edit = FieldEdit {
        folio,
        subject,
        entry,
        name,
        here,
    };
    let (first, rest) = first_word(words);
    if edit.entry.role == EntryRole::Area && first.eq_ignore_ascii_case("id") {
        let id = unquoted(rest).to_lowercase();
        let account = edit.folio.rename_area(&edit.entry.area, &id)?;
        return edit.renamed("id", &id, &account);
    }
    let trail = FieldTrail::follow(edit.folio, &edit.entry, words)?;
    let (first, rest) = first_word(trail.rest);
    let is_list = trail.form.item().is_some();
    match first.to_lowercase().as_str() {
        "" => Ok(answer(show_field(&trail))),
        word if rest.is_empty() && UNSET.contains(&word) => edit.unset(&trail),
        NONE if rest.is_empty() => edit.shed(&trail),
        ADD if is_list => edit.add(&trail, rest),
        REMOVE if is_list || matches!(trail.form, ValueForm::Map(..)) => edit.remove(&trail, rest),
        _ => edit.set(&trail),
    }
}

impl FieldEdit<'_, '_> {
    /// Which end of an exit the trail goes through.
    fn end_on(&self, trail: &FieldTrail) -> Option<&'static str> {
        match trail.path.get(self.entry.path.len()) {
            Some(PathStep::Field(side))
                if self.entry.role == EntryRole::Exit && ENDS.contains(side) =>
            {
                Some(side)
            }
            _ => None,
        }
    }

    fn viewpoint(&mut self, trail: &FieldTrail) -> Result<Viewpoint, String> {
        let area = &self.entry.area;
        let key = match self.subject {
            EditSubject::Prototype(_) => String::new(),
            EditSubject::Keyed(_) if self.entry.role == EntryRole::Exit => {
                let side = self.end_on(trail).unwrap_or(ENDS[0]);
                let exit = self.folio.area(area)?.find(&self.entry.path);
                exit.and_then(|exit| end_key(area, exit, side))
                    .unwrap_or_default()
            }
            EditSubject::Keyed(key) => key.to_string(),
        };
        Ok(Viewpoint::of(self.folio.definition, area, &key))
    }

    /// The words for a field. An exit's ends are called what the builder would call them.
    fn label(&self, trail: &FieldTrail) -> String {
        match self.end_on(trail) {
            Some(side) if side == ENDS[self.entry.near_end] => {
                trail.label.replacen(side, "near", 1)
            }
            Some(side) => trail.label.replacen(side, "far", 1),
            None => trail.label.clone(),
        }
    }

    fn set(&mut self, trail: &FieldTrail) -> Result<Revision, String> {
        let label = self.label(trail);
        let word = unquoted(trail.rest).to_lowercase();
        if let Some(account) = self.rename(trail, &word)? {
            return self.renamed(&label, &word, &account);
        }
        let viewpoint = self.viewpoint(trail)?;
        let is_name = trail.field.name == "name" && matches!(trail.form, ValueForm::Label);
        let typed = if is_name {
            bare_name(trail.rest)
        } else {
            trail.rest
        };
        let value =
            Scribe::new(self.folio.definition, &viewpoint, self.here).write(trail.form, typed)?;
        if trail.field.name == "room"
            && self.end_on(trail).is_some()
            && trail.value.as_ref() != Some(&value)
        {
            let end = &trail.path[..trail.path.len() - 1];
            self.folio
                .uproot_end(&self.entry.area, end, &viewpoint.key)?;
        }
        let manuscript = self.folio.area(&self.entry.area)?;
        match trail.form {
            ValueForm::Prose
            | ValueForm::Paragraphs
            | ValueForm::Template
            | ValueForm::Call(..) => manuscript.put_prose(&trail.path, &value),
            _ => manuscript.put(&trail.path, &value),
        }
        let summary = format!("set {label} of {}", self.name);
        self.finish(&summary, &format!("now has {label}: {value}"))
    }

    /// If the field is one by which the saved game knows something, changes it and returns what there is to say.
    fn rename(&mut self, trail: &FieldTrail, word: &str) -> Result<Option<String>, String> {
        let entry = &self.entry;
        let owner = &trail.path[..trail.path.len() - 1];
        let account = match (trail.field.name, self.subject, self.end_on(trail)) {
            ("direction", EditSubject::Keyed(_), Some(side)) => {
                self.folio.turn_end(entry, side, word)
            }
            ("id", EditSubject::Keyed(key), _) if owner == entry.path => {
                self.folio.rename_entry(key, entry, word)
            }
            ("id", ..) if owner == entry.path => {
                self.folio
                    .rename_item(&entry.area, owner, Some(IdTarget::Prototype), word)
            }
            ("id", ..) => {
                let referent = match trail.list {
                    Some(ValueForm::Declarations(referent, _)) => Some(referent),
                    Some(ValueForm::Prototypes) => Some(IdTarget::Prototype),
                    Some(ValueForm::List(ValueForm::Record(fields)))
                        if fields.iter().all(|field| field.name != "was") =>
                    {
                        return Ok(None);
                    }
                    _ => None,
                };
                self.folio.rename_item(&entry.area, owner, referent, word)
            }
            _ => return Ok(None),
        };
        account.map(Some)
    }

    fn renamed(&mut self, label: &str, word: &str, account: &str) -> Result<Revision, String> {
        let summary = format!("changed {label} of {} to {word}", self.name);
        let mut revision = self.finish(&summary, &format!("now has {label}: \"{word}\""))?;
        if !account.is_empty() {
            revision.reply = format!("{}\n{}", revision.reply, account.trim_start());
        }
        Ok(revision)
    }

    fn unset(&mut self, trail: &FieldTrail) -> Result<Revision, String> {
        let label = self.label(trail);
        if !self.folio.area(&self.entry.area)?.erase(&trail.path) {
            return Err("That is not set.".into());
        }
        self.finish(
            &format!("took {label} from {}", self.name),
            &format!("no longer says anything of {label}."),
        )
    }

    fn shed(&mut self, trail: &FieldTrail) -> Result<Revision, String> {
        let is_own_field = trail.path.len() == self.entry.path.len() + 1;
        if !is_own_field
            || self
                .folio
                .inherited(&self.entry, trail.field.name)?
                .is_none()
        {
            return self.unset(trail);
        }
        self.folio.area(&self.entry.area)?.put(&trail.path, "None");
        let label = &trail.label;
        self.finish(
            &format!("took {label} from {}", self.name),
            &format!("now does without its prototype's {label}."),
        )
    }

    fn items(&mut self, trail: &FieldTrail, typed: &str) -> Result<Vec<String>, String> {
        let form = trail.form.item().unwrap_or(trail.form);
        if typed.is_empty() {
            return Err("Say what, after 'add' or 'remove'.".into());
        }
        let viewpoint = self.viewpoint(trail)?;
        Scribe::new(self.folio.definition, &viewpoint, self.here).items(form, typed)
    }

    fn add(&mut self, trail: &FieldTrail, typed: &str) -> Result<Revision, String> {
        let mut items = self.items(trail, typed)?;
        trail.write_out(self.folio, &self.entry)?;
        let manuscript = self.folio.area(&self.entry.area)?;
        let is_reaction = matches!(trail.form.item(), Some(ValueForm::Record(fields)) if fields.iter().any(|field| field.name == "then"));
        for item in &mut items {
            // So that a reaction can be begun with its occasion, and given its actions one by one.
            let parts: Vec<_> = Node::leading(item).parts().collect();
            if is_reaction
                && let [(Some(key), occasion)] = parts[..]
                && key.text == "on"
            {
                *item = format!("(on: {}, then: [])", occasion.text);
            }
            let path = manuscript.append(&trail.path, item);
            if matches!(
                trail.form.item(),
                Some(ValueForm::Call(..) | ValueForm::Record(_))
            ) {
                manuscript.wrap_text_at(&path);
            }
        }
        let count = manuscript
            .find(&trail.path)
            .map_or(0, |list| list.items().count());
        let label = self.label(trail);
        let news = match &items[..] {
            [item] => format!("now has {label} {count}: {item}"),
            _ => format!("now has more {label}: {}", items.join(", ")),
        };
        self.finish(&format!("added to {label} of {}", self.name), &news)
    }

    fn remove(&mut self, trail: &FieldTrail, typed: &str) -> Result<Revision, String> {
        let list = Node::leading(trail.value.as_deref().unwrap_or_default());
        let step = match index_by_number_or_id(list, typed) {
            _ if matches!(trail.form, ValueForm::Map(..)) => PathStep::Key(map_key(typed).0),
            Some(index) => PathStep::Item(index),
            None => {
                let wanted = self
                    .items(trail, typed)
                    .unwrap_or_default()
                    .concat()
                    .to_lowercase();
                let index = list
                    .items()
                    .position(|item| item.text.to_lowercase() == wanted);
                PathStep::Item(index.unwrap_or(usize::MAX))
            }
        };
        let label = self.label(trail);
        let removed = step
            .follow(list)
            .ok_or("That is not among them. Leave out 'remove' to see what is.")?;
        trail.write_out(self.folio, &self.entry)?;
        let is_own_field = trail.path.len() == self.entry.path.len() + 1;
        // An empty list is kept where it stands in the way of a prototype's, or where the format needs one.
        let may_go = CHILDREN.contains(&trail.field.name)
            || (is_own_field
                && self
                    .folio
                    .inherited(&self.entry, trail.field.name)?
                    .is_none());
        let manuscript = self.folio.area(&self.entry.area)?;
        let path = then(&trail.path, step);
        if may_go {
            manuscript.erase_item(&path);
        } else {
            manuscript.erase(&path);
        }
        let news = format!("has lost from {label}: {}", removed.text);
        self.finish(&format!("took from {label} of {}", self.name), &news)
    }

    fn finish(&mut self, summary: &str, news: &str) -> Result<Revision, String> {
        let reply = in_brief(&format!("{} {news}", capitalise(&self.name)));
        self.folio.finish(in_brief(summary), reply)
    }
}
