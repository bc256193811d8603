//! Moves an entry to another place, room or area.

use super::folio::Folio;
use super::ids::{beneath, called, fresh_key, id_of, outer_of};
use super::locating::{ENDS, Location, word_of};
use super::making::{check_has_exits, site_texts, whereabouts};
use super::revision::Revision;
use super::showing::in_brief;
use crate::content::format::EntryRole;
use crate::english::{capitalise, counted};
use crate::grammar::Prep;
use crate::world::definition::{Key, area_of, block_key};

pub(super) fn place(
    folio: &mut Folio,
    key: &Key,
    room: &Key,
    place: Option<&(Prep, Key)>,
) -> Result<Revision, String> {
    let definition = folio.definition;
    let entry = folio.locate(key)?;
    let mut account = String::new();
    match entry.role {
        EntryRole::Exit => move_end(folio, key, &entry, room, place)?,
        EntryRole::Detail | EntryRole::Thing | EntryRole::Creature if outer_of(key) == &**room => {
            folio.put_place(&entry, place)?;
        }
        EntryRole::Detail | EntryRole::Thing | EntryRole::Creature => {
            if beneath(room, key).is_some() {
                return Err("Nothing can be inside itself.".into());
            }
            let movers = with_dependants(folio, key);
            let moved;
            (moved, account) = move_entries(folio, &movers, room)?;
            folio.put_place(&moved, place)?;
            if movers.len() > 1 {
                account = format!(
                    " It takes along {} placed at it.{account}",
                    counted(movers.len() - 1, "thing")
                );
            }
        }
        _ => return Err("Only a detail, a thing, a creature or an exit has a place.".into()),
    }
    let name = called(definition, key);
    let there = whereabouts(definition, room, place);
    let reply = in_brief(&format!("The files now put {name} {there}.")) + &account;
    folio.finish(in_brief(&format!("put {name} {there}")), reply)
}

pub(super) fn transfer(folio: &mut Folio, key: &Key, area: &str) -> Result<Revision, String> {
    if !matches!(folio.locate(key)?.role, EntryRole::Room | EntryRole::Field) {
        return Err("Only a room or a field can move to another area.".into());
    } else if area_of(key) == area {
        return Err("It is in that area already.".into());
    }
    let (_, account) = move_entries(folio, &[key.to_string()], area)?;
    let name = called(folio.definition, key);
    let reply = in_brief(&format!("{} is now in the area {area}.", capitalise(&name))) + &account;
    folio.finish(in_brief(&format!("moved {name} to the area {area}")), reply)
}

fn move_end(
    folio: &mut Folio,
    key: &str,
    exit: &Location,
    room: &str,
    place: Option<&(Prep, Key)>,
) -> Result<(), String> {
    let end = Location {
        path: exit.field(ENDS[exit.near_end]),
        ..exit.clone()
    };
    if outer_of(key) != room {
        check_has_exits(room)?;
        folio.uproot_end(&end.area, &end.path, key)?;
        let (site, cell) = site_texts(&end.area, room);
        let manuscript = folio.area(&end.area)?;
        manuscript.put(&end.field("room"), &site);
        if let Some(cell) = cell {
            manuscript.put(&end.field("cell"), &cell);
        }
    }
    folio.put_place(&end, place)
}

/// A key, and then those of the entries that are placed at it, directly or not, and are not written within one of them.
fn with_dependants(folio: &mut Folio, key: &str) -> Vec<String> {
    let mut movers = vec![key.to_owned()];
    let blocks = &folio.definition.blocks;
    for entry in blocks
        .get(block_key(key))
        .into_iter()
        .flat_map(|block| &block.entries)
    {
        let is_moving = |key: &str| movers.iter().any(|mover| beneath(key, mover).is_some());
        let is_dependant = entry
            .place
            .as_ref()
            .is_some_and(|(_, parent)| is_moving(parent));
        if is_dependant
            && !is_moving(&entry.key)
            && folio.exit_at(&entry.key).is_none()
            && folio.locate(&entry.key).is_ok()
        {
            movers.retain(|mover| mover == key || beneath(mover, &entry.key).is_none());
            movers.push(entry.key.to_string());
        }
    }
    movers
}

/// Cuts entries out, and writes them in another room or area. Returns where the first now is, and what there is to say.
fn move_entries(
    folio: &mut Folio,
    keys: &[String],
    outer: &str,
) -> Result<(Location, String), String> {
    let mut moves: Vec<(String, String)> = Vec::new();
    for key in keys {
        let entry = folio.locate(key)?;
        let node = folio.area(&entry.area)?.find(&entry.path);
        let id = node
            .and_then(|node| word_of(node, "id"))
            .unwrap_or_default();
        let is_claimed = |key: &str| moves.iter().any(|(_, new)| new == key);
        let mut new = format!("{outer}/{id}");
        if is_claimed(&new) || folio.check_free(key, &new).is_err() {
            new = fresh_key(folio.definition, outer, &id, &is_claimed).to_string();
        }
        moves.push((key.clone(), new));
    }
    let mut account = folio.follow_moves(&moves)?;
    for (old, new) in &moves {
        let entry = folio.locate(old)?;
        let text = folio.text_at(&entry.area, &entry.path)?.unwrap_or_default();
        folio.area(&entry.area)?.erase_item(&entry.path);
        let moved = folio.add_entry(outer, entry.role, &text)?;
        folio
            .area(&moved.area)?
            .put_text(&moved.path, "id", id_of(new));
        // `room/id` is read within the area, and anything longer as a whole key.
        let within_area = old
            .strip_prefix(area_of(new))
            .and_then(|rest| rest.strip_prefix('/'));
        let was = within_area.filter(|rest| rest.matches('/').count() == 1);
        let note = folio.note_former(&moved.area, &moved.path, was.unwrap_or(old))?;
        if *old == keys[0] {
            account += &note;
        }
    }
    let first = &moves[0].1;
    if id_of(first) != id_of(&keys[0]) {
        account = format!(" Its id is now {}.{account}", id_of(first));
    }
    Ok((folio.locate(first)?, account))
}
