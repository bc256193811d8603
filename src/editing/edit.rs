//! What a builder can ask to have changed.

use crate::grammar::Prep;
use crate::world::definition::Key;

/// One edit, with keys in place of typed names.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// Shows or changes a field. The words are a field, any fields within that, and a value.
    Field {
        subject: EditSubject,
        words: String,
        /// The builder's room, in which names are sought first.
        here: Key,
    },
    /// Joins two rooms or cells.
    Dig {
        from: Key,
        direction: String,
        to: Key,
        back: String,
        /// The name of the room that is to be made. Without one, it is there already.
        name: Option<String>,
    },
    Create(NewEntry),
    /// Writes a new file, with one room in it.
    CreateArea {
        name: String,
        room: NewEntry,
    },
    CreatePrototype {
        area: String,
        id: String,
        name: String,
        model: PrototypeModel,
    },
    /// Writes an entry again under another key.
    Copy {
        from: Key,
        to: Key,
        name: Option<String>,
        place: Option<(Prep, Key)>,
    },
    /// Gives a detail, thing, creature or end of an exit another place, in any room.
    Place {
        key: Key,
        room: Key,
        place: Option<(Prep, Key)>,
    },
    /// Puts a room or a field into another area's file.
    Transfer {
        key: Key,
        area: String,
    },
    Delete(EditSubject),
}

/// Something that has fields.
#[derive(Debug, Clone, PartialEq)]
pub enum EditSubject {
    /// The world, an area, a field, a room or cell, or something in one.
    Keyed(Key),
    Prototype(String),
}

/// Something that is yet to be written.
#[derive(Debug, Clone, PartialEq)]
pub struct NewEntry {
    /// Which list it goes in.
    pub kind: NewKind,
    /// Its whole key, which says where it is written.
    pub key: Key,
    /// Without one, it has its prototype's.
    pub name: Option<String>,
    /// Its prototype.
    pub like: Option<String>,
    /// Where it starts, if not in the middle.
    pub place: Option<(Prep, Key)>,
}

/// What can be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NewKind {
    Room,
    Field,
    Detail,
    Thing,
    Creature,
}

/// What a new prototype starts from.
#[derive(Debug, Clone, PartialEq)]
pub enum PrototypeModel {
    Nothing,
    Like(String),
    /// The fields of an entry.
    Entry(Key),
}
