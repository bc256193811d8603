//! Takes an entry out of the files, with the exits that lead to it.

use super::edit::EditSubject;
use super::folio::Folio;
use super::ids::{beneath, called, id_of};
use super::revision::Revision;
use super::showing::in_brief;
use crate::content::format::EntryRole;
use crate::english::{and_list, capitalise, counted};
use crate::world::definition::{Key, WORLD_KEY, area_of};

const MOST_HEIRS_LISTED: usize = 6;

pub(super) fn delete(folio: &mut Folio, subject: &EditSubject) -> Result<Revision, String> {
    match subject {
        EditSubject::Keyed(key) if **key == *WORLD_KEY => Err("The world must stay.".into()),
        EditSubject::Keyed(key) => delete_entry(folio, key),
        EditSubject::Prototype(id) => {
            let prototype = folio.locate_subject(subject, "")?;
            folio.check_unused(id)?;
            folio.area(&prototype.area)?.erase_item(&prototype.path);
            folio.finish(
                format!("deleted the prototype {id}"),
                format!("The prototype {id} is gone from the files."),
            )
        }
    }
}

fn delete_entry(folio: &mut Folio, key: &Key) -> Result<Revision, String> {
    let definition = folio.definition;
    if beneath(&definition.start, key).is_some() {
        return Err(
            "New characters start there. Give 'edit area start' another room first.".into(),
        );
    }
    let role = folio.locate(key)?.role;
    let mut going = vec![key.to_string()];
    let mut exits = Vec::new();
    let mut contents = 0;
    for entry in definition.blocks.entries_in(area_of(key)) {
        if beneath(&entry.key, key).is_none() {
            continue;
        }
        match folio.exit_at(&entry.key) {
            Some(exit) if beneath(&exit.other_end, key).is_none() => {
                going.push(exit.other_end.to_string());
                exits.push(&entry.key);
            }
            Some(exit) if !exit.is_second_end => exits.push(&entry.key),
            Some(_) => {}
            None => {
                contents += usize::from(
                    entry.key != *key
                        && entry.place.is_some()
                        && !id_of(&entry.key).starts_with(':'),
                )
            }
        }
    }
    let mut heirs = folio.release(&going)?;
    for end in &exits {
        let exit = folio.locate(end)?;
        let is_in_doomed_file = role == EntryRole::Area && exit.area == **key;
        if !is_in_doomed_file {
            folio.area(&exit.area)?.erase_item(&exit.path);
        }
    }
    match role {
        EntryRole::Exit => {}
        EntryRole::Area => drop(folio.remove_file(key)?),
        _ => {
            let entry = folio.locate(key)?;
            folio.area(area_of(key))?.erase_item(&entry.path);
        }
    }
    let name = called(definition, key);
    let mut along = Vec::new();
    if contents > 0 {
        along.push(format!("{} written in it", counted(contents, "thing")));
    }
    if role != EntryRole::Exit && !exits.is_empty() {
        along.push(counted(exits.len(), "exit"));
    }
    let along = if along.is_empty() {
        String::new()
    } else {
        format!(", with {}", and_list(&along))
    };
    let mut reply = in_brief(&format!("The files no longer have {name}{along}."));
    if heirs.len() > MOST_HEIRS_LISTED {
        heirs = vec![counted(heirs.len(), "thing")];
    }
    if !heirs.is_empty() {
        reply += &format!(
            " {} will start where it was.",
            in_brief(&capitalise(&and_list(&heirs)))
        );
    }
    folio.finish(in_brief(&format!("deleted {name}{along}")), reply)
}
