//! Changes of id, each of which writes `was`, so that what was saved follows.

use std::path::Path;

use super::folio::Folio;
use super::ids::{check_id, id_of, outer_of, successor};
use super::locating::{ENDS, Location, direction_of, end_key, word_of};
use super::manuscript::{PathStep, then};
use super::showing::in_brief;
use super::writing::quoted;
use crate::content::Node;
use crate::content::format::{EntryRole, IdTarget};
use crate::grammar::Direction;

impl Folio<'_> {
    /// An entry has one `was`, and the game has already followed the last. Returns what there is to say of that.
    pub fn note_former(
        &mut self,
        area: &str,
        entry: &[PathStep],
        old: &str,
    ) -> Result<String, String> {
        let manuscript = self.area(area)?;
        let earlier = manuscript
            .find(entry)
            .and_then(|entry| word_of(entry, "was"));
        manuscript.put_text(entry, "was", old);
        Ok(match earlier {
            Some(earlier) => format!(
                " It no longer says that it was {}, which matters only to another server that has yet to load that change.",
                in_brief(&earlier)
            ),
            None => String::new(),
        })
    }

    /// Refuses a key that is in use, or that something other than `old` has taken over from.
    pub fn check_free(&self, old: &str, new: &str) -> Result<(), String> {
        if old == new {
            return Err("That is its id already.".into());
        } else if self.definition.authored(new).is_some() {
            return Err(format!("There is a {new} already."));
        }
        match successor(self.definition, new) {
            Some(other) if **other != *old => Err(format!(
                "That was the id of {other}. Take its 'was' out first."
            )),
            _ => Ok(()),
        }
    }

    /// Gives a room, a field or something in one another id.
    pub fn rename_entry(
        &mut self,
        key: &str,
        entry: &Location,
        id: &str,
    ) -> Result<String, String> {
        check_id(id)?;
        if entry.role == EntryRole::Exit {
            return self.rename_exit(entry, id);
        }
        let node = self.area(&entry.area)?.find(&entry.path);
        let old = node
            .and_then(|node| word_of(node, "id"))
            .unwrap_or_default();
        let new = format!("{}{id}", key.strip_suffix(&old).unwrap_or(key));
        self.check_free(key, &new)?;
        let mended = self.follow_moves(&[(key.to_owned(), new)])?;
        self.area(&entry.area)?.put_text(&entry.path, "id", id);
        Ok(mended + &self.note_former(&entry.area, &entry.path, &old)?)
    }

    fn rename_exit(&mut self, exit: &Location, id: &str) -> Result<String, String> {
        let text = self.text_at(&exit.area, &exit.path)?.unwrap_or_default();
        let node = Node::leading(&text);
        let mut moves = Vec::new();
        for old in ENDS
            .iter()
            .filter_map(|side| end_key(&exit.area, node, side))
        {
            let new = format!("{}/{id}", outer_of(&old));
            self.check_free(&old, &new)?;
            moves.push((old, new));
        }
        let mut account = self.follow_moves(&moves)?;
        self.area(&exit.area)?.put_text(&exit.path, "id", id);
        match word_of(node, "id") {
            Some(old) => account += &self.note_former(&exit.area, &exit.path, &old)?,
            None => {
                for side in ENDS {
                    let direction = direction_of(node.field(side)).unwrap_or_default();
                    self.note_former(&exit.area, &exit.field(side), &direction)?;
                }
            }
        }
        Ok(account)
    }

    /// An end of an exit that has no id is known by its direction.
    pub fn turn_end(
        &mut self,
        exit: &Location,
        side: &'static str,
        typed: &str,
    ) -> Result<String, String> {
        let direction = Direction::parse(typed).map_or(typed, |known| known.name);
        let node = self.area(&exit.area)?.find(&exit.path);
        let old = node
            .and_then(|node| end_key(&exit.area, node, side))
            .unwrap_or_default();
        let mut account = String::new();
        if let Some(former) = id_of(&old).strip_prefix(':')
            && former != direction
        {
            let new = format!("{}/:{direction}", outer_of(&old));
            if self.definition.authored(&new).is_some() {
                return Err(format!("Another exit leads {direction} from there."));
            }
            self.free_direction(&new, &old)?;
            account = self.follow_moves(&[(old.clone(), new)])?;
            self.note_former(&exit.area, &exit.field(side), former)?;
        }
        self.area(&exit.area)?
            .put_text(&exit.field(side), "direction", direction);
        Ok(account)
    }

    /// A room has few directions, so an exit that once had one gives up its claim when another than `taker` wants it.
    pub fn free_direction(&mut self, key: &str, taker: &str) -> Result<(), String> {
        if let Some(other) = successor(self.definition, key)
            && **other != *taker
        {
            let exit = self.locate(other)?;
            let was = then(&exit.field(ENDS[exit.near_end]), PathStep::Field("was"));
            self.area(&exit.area)?.erase(&was);
        }
        Ok(())
    }

    /// An area's id is the name of its file.
    pub fn rename_area(&mut self, old: &str, id: &str) -> Result<String, String> {
        check_id(id)?;
        self.check_new_area(id)?;
        self.check_free(old, id)?;
        let mended = self.follow_moves(&[(old.to_owned(), id.to_owned())])?;
        let account = mended + &self.note_former(old, &[], old)?;
        let manuscript = self.remove_file(old)?;
        let path = Path::new(&manuscript.path).with_file_name(format!("{id}.ron"));
        self.add_file(path.display().to_string(), manuscript.written().to_bytes());
        Ok(account)
    }

    /// Gives a prototype, or some other item of a list, another id. `referent` says how others refer to it, if they do.
    pub fn rename_item(
        &mut self,
        area: &str,
        item: &[PathStep],
        referent: Option<IdTarget>,
        id: &str,
    ) -> Result<String, String> {
        check_id(id)?;
        let node = self.area(area)?.find(item);
        let old = node
            .and_then(|node| word_of(node, "id"))
            .unwrap_or_default();
        if old == id {
            return Ok(String::new());
        }
        let mut account = String::new();
        if let Some(referent) = referent {
            let is_local = matches!(referent, IdTarget::TimedEvent | IdTarget::Terrain);
            let owner = is_local.then(|| (area, &item[..item.len() - 2]));
            account = self.follow_declared(referent, [&old, id], owner)?;
        }
        self.area(area)?
            .put(&then(item, PathStep::Field("id")), &quoted(id));
        Ok(account + &self.note_former(area, item, &old)?)
    }
}
