//! Keeps what refers to something true when that changes its key, or goes.

use std::collections::BTreeSet;

use super::folio::Folio;
use super::ids::{beneath, called, id_of, outer_of};
use super::locating::Location;
use super::manuscript::{Manuscript, PathStep, then};
use super::mentions::{IdMention, mentions_in};
use super::naming::{KeyMap, Viewpoint};
use super::showing::in_brief;
use super::writing::quoted;
use crate::content::format::IdTarget;
use crate::english::{and_list, counted};
use crate::grammar::Prep;
use crate::world::definition::{
    Definition, FileName, Key, Kind, MIDDLE, area_of, block_key, parse_cell_key,
};

const MOST_USERS_LISTED: usize = 5;

/// A `place` as it is written, unless it is where things are anyway.
pub(super) fn place_text(definition: &Definition, place: Option<&(Prep, Key)>) -> Option<String> {
    let (prep, parent) = place?;
    let kind = definition.authored(parent).map(|entry| entry.def.kind);
    let is_middle = kind == Some(Kind::Middle) || id_of(parent) == MIDDLE;
    if is_middle || kind.is_some_and(Kind::is_node) {
        return None;
    }
    Some(format!(
        "{prep:?}({})",
        quoted(id_of(parent).trim_start_matches(':'))
    ))
}

/// The id of the room or the field that a key lies in.
fn site_id(key: &str) -> &str {
    let room = block_key(key);
    id_of(parse_cell_key(room).map_or(room, |(field, _)| field))
}

/// Gives the entry that a mention is in another `place`, or none.
fn replace_place(manuscript: &mut Manuscript, mention: &IdMention, place: Option<String>) {
    let old = manuscript.node_at(mention.entry).field("place");
    match place {
        Some(place) => manuscript.splice(manuscript.span(old), &place),
        None => _ = manuscript.erase_from(mention.entry, &PathStep::Field("place")),
    }
}

/// How many references were mended, and which scripts a person must look at.
fn account_of(definition: &Definition, mended: usize, old_id: &str) -> String {
    let mut text = match mended {
        0 => String::new(),
        count => format!(" That mends {} to it.", counted(count, "reference")),
    };
    let scripts = definition.scripts.files.values();
    let naming = scripts
        .filter(|script| memchr::memmem::find(&script.bytecode, old_id.as_bytes()).is_some());
    let paths: Vec<String> = naming
        .map(|script| FileName::of_path(&script.path).to_string())
        .collect();
    if !paths.is_empty() {
        text.push_str(&format!(
            " Scripts are left as they are, so look for the old id in {}.",
            and_list(&paths)
        ));
    }
    text
}

impl Folio<'_> {
    /// The areas that could name any of these keys, or something within one.
    fn areas_naming<'k>(
        &self,
        keys: impl Iterator<Item = &'k str>,
    ) -> Result<BTreeSet<String>, String> {
        let mut areas = BTreeSet::new();
        for key in keys {
            let area = area_of(key);
            if self.files.outline(area).is_some() {
                areas.insert(area.to_owned());
            }
            // Any file can name an area itself without a slash.
            let mut others =
                self.areas_where(|outline| key == area || outline.may_reach_into(area));
            others.retain(|other| !areas.contains(other));
            // An exit without an id is named by any word for its direction, but only in a file that names its room.
            let is_unnamed = id_of(key).starts_with(':');
            let word = if is_unnamed { site_id(key) } else { id_of(key) };
            areas.extend(self.areas_among(others, word)?);
        }
        Ok(areas)
    }

    /// Has every id go on naming what it did, once some keys have changed. It is done before the entries themselves
    /// are changed. Returns what there is to say of it.
    pub fn follow_moves(&mut self, moves: &[(String, String)]) -> Result<String, String> {
        let definition = self.definition;
        let before = KeyMap::unchanged(definition);
        let after = KeyMap { definition, moves };
        let mut mended = 0;
        let keys = moves
            .iter()
            .flat_map(|(old, new)| [old.as_str(), new.as_str()]);
        for area in self.areas_naming(keys)? {
            let manuscript = self.area(&area)?;
            for mention in mentions_in(manuscript, &area) {
                let IdMention {
                    referent,
                    written,
                    viewpoint,
                    ..
                } = &mention;
                let Some(old) = before.named(*referent, written, viewpoint) else {
                    continue;
                };
                let target = after.after(&old);
                let from = after.viewpoint_after(viewpoint);
                if after.named(*referent, written, &from).as_ref() == Some(&target) {
                    continue;
                }
                match after.spelling(*referent, &target, &from, written.matches('/').count()) {
                    None if *referent == IdTarget::Neighbour => {
                        replace_place(manuscript, &mention, None)
                    }
                    spelling => {
                        mention.rewrite(manuscript, &spelling.unwrap_or(target));
                        mended += 1;
                    }
                }
            }
        }
        Ok(account_of(definition, mended, id_of(&moves[0].0)))
    }

    /// The same for an id that is declared: in all the files, or only within the value at a path in one.
    pub fn follow_declared(
        &mut self,
        referent: IdTarget,
        [old, new]: [&str; 2],
        within: Option<(&str, &[PathStep])>,
    ) -> Result<String, String> {
        let areas = match within {
            Some((area, _)) => vec![area.to_owned()],
            None => self.areas_with(old)?,
        };
        let mut mended = 0;
        for area in areas {
            let manuscript = self.area(&area)?;
            let scope = within.and_then(|(_, path)| manuscript.find(path));
            let scope = manuscript.span(scope.unwrap_or(manuscript.root()));
            for mention in mentions_in(manuscript, &area) {
                let is_in_scope = within.is_none() || mention.entry == scope.start;
                if is_in_scope && names_declared(&mention, referent, old) {
                    mention.rewrite(manuscript, new);
                    mended += 1;
                }
            }
        }
        Ok(account_of(self.definition, mended, old))
    }

    /// Readies the files for some keys to go. What is placed at one takes its place, and is returned. Anything else
    /// that names one is a reason to refuse.
    pub fn release(&mut self, going: &[String]) -> Result<Vec<String>, String> {
        let definition = self.definition;
        let keys = KeyMap::unchanged(definition);
        let is_going = |key: &str| going.iter().any(|outer| beneath(key, outer).is_some());
        let mut heirs = Vec::new();
        let mut users = Vec::new();
        for area in self.areas_naming(going.iter().map(String::as_str))? {
            let manuscript = self.area(&area)?;
            for mention in mentions_in(manuscript, &area) {
                let owner = &mention.viewpoint.key;
                let target = keys.named(mention.referent, &mention.written, &mention.viewpoint);
                let Some(target) = target.filter(|target| is_going(target) && !is_going(owner))
                else {
                    continue;
                };
                if mention.referent != IdTarget::Neighbour {
                    users.push(user_of(definition, manuscript, &mention));
                    continue;
                }
                let mut place = definition
                    .authored(&target)
                    .and_then(|entry| entry.place.as_ref());
                while let Some((_, parent)) = place.filter(|(_, parent)| is_going(parent)) {
                    place = definition
                        .authored(parent)
                        .and_then(|entry| entry.place.as_ref());
                }
                // What fitted in one hand or on one seat may not, once it is several things.
                let place = place.map(|(prep, parent)| match definition.authored(parent) {
                    Some(entry) if entry.def.kind.is_alive() || entry.def.seats > 0 => {
                        (Prep::Near, parent.clone())
                    }
                    _ => (*prep, parent.clone()),
                });
                let place = place.filter(|(_, parent)| {
                    outer_of(parent) == outer_of(owner) && **parent != **owner
                });
                replace_place(manuscript, &mention, place_text(definition, place.as_ref()));
                heirs.insert(0, called(definition, owner));
            }
        }
        refuse_for(users)?;
        Ok(heirs)
    }

    /// A copy of a room has no exits, so what was placed at one is in its middle.
    pub fn unplace_at_exits(&mut self, original: &str, copy: &Location) -> Result<(), String> {
        let keys = KeyMap::unchanged(self.definition);
        let from = Viewpoint::of(self.definition, area_of(original), original);
        let manuscript = self.area(&copy.area)?;
        let span = manuscript
            .find(&copy.path)
            .map(|room| manuscript.span(room))
            .unwrap_or_default();
        for mention in mentions_in(manuscript, &copy.area) {
            if mention.referent == IdTarget::Neighbour
                && span.contains(&mention.entry)
                && let Some(target) = keys.named(IdTarget::Neighbour, &mention.written, &from)
                && self.exit_at(&target).is_some()
            {
                replace_place(self.area(&copy.area)?, &mention, None);
            }
        }
        Ok(())
    }

    /// Readies an end of an exit to leave its room: nothing there is placed at it, nor it at anything there.
    pub fn uproot_end(&mut self, area: &str, end: &[PathStep], key: &str) -> Result<(), String> {
        let keys = KeyMap::unchanged(self.definition);
        for area in self.areas_naming([key].into_iter())? {
            let manuscript = self.area(&area)?;
            for mention in mentions_in(manuscript, &area) {
                let target = keys.named(mention.referent, &mention.written, &mention.viewpoint);
                if mention.referent == IdTarget::Neighbour && target.as_deref() == Some(key) {
                    replace_place(manuscript, &mention, None);
                }
            }
        }
        for field in ["place", "was", "cell"] {
            self.area(area)?.erase(&then(end, PathStep::Field(field)));
        }
        Ok(())
    }

    pub fn check_unused(&mut self, prototype: &str) -> Result<(), String> {
        let definition = self.definition;
        let mut users = Vec::new();
        for area in self.areas_with(prototype)? {
            let manuscript = self.area(&area)?;
            for mention in mentions_in(manuscript, &area) {
                if names_declared(&mention, IdTarget::Prototype, prototype) {
                    users.push(user_of(definition, manuscript, &mention));
                }
            }
        }
        refuse_for(users)
    }
}

fn names_declared(mention: &IdMention, referent: IdTarget, id: &str) -> bool {
    let is_model = referent == IdTarget::Prototype && mention.referent == IdTarget::Model;
    (mention.referent == referent || is_model) && mention.written == id
}

fn user_of(definition: &Definition, manuscript: &Manuscript, mention: &IdMention) -> String {
    let Viewpoint { key, .. } = &*mention.viewpoint;
    let user = if key.is_empty() {
        "a prototype".into()
    } else {
        called(definition, key)
    };
    let line = manuscript.line_number(mention.span.start);
    in_brief(&format!("{user} (line {line} of {})", manuscript.name()))
}

fn refuse_for(mut users: Vec<String>) -> Result<(), String> {
    users.reverse();
    users.dedup();
    if users.len() > MOST_USERS_LISTED {
        let others = users.split_off(MOST_USERS_LISTED - 1).len();
        users.push(counted(others, "other"));
    }
    match users.is_empty() {
        true => Ok(()),
        false => Err(format!(
            "It is still named by {}. Change that first.",
            and_list(&users)
        )),
    }
}
