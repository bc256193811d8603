//! The terms in which the world format is defined.

use serde::de::value::Error;
use serde::de::{Error as _, Visitor};
use serde::{Deserialize, Deserializer};

/// What an entry describes, which decides the fields that it may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum EntryRole {
    World,
    Area,
    Room,
    Field,
    /// An authored cell of a field.
    Place,
    Inside,
    Detail,
    Thing,
    Creature,
    Exit,
    End,
}

/// What a prototype is a model for.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename = "Kind")]
pub(crate) enum PrototypeKind {
    Thing,
    Creature,
    Detail,
    Room,
    Exit,
}

impl PrototypeKind {
    pub fn role(self) -> EntryRole {
        match self {
            Self::Thing => EntryRole::Thing,
            Self::Creature => EntryRole::Creature,
            Self::Detail => EntryRole::Detail,
            Self::Room => EntryRole::Room,
            Self::Exit => EntryRole::Exit,
        }
    }
}

/// One field of an entry or of a record.
pub(crate) struct FormatField {
    /// As it is written.
    pub name: &'static str,
    /// What its value is like.
    pub form: ValueForm,
    /// What holds when it is left out. Empty if nothing does.
    pub default: &'static str,
    /// What it is for.
    pub help: &'static str,
}

/// What an id is the id of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum IdTarget {
    /// A room or a field.
    Site,
    /// Whatever a reaction can name.
    Entity,
    /// A prototype, or else an entity.
    Model,
    /// Something in the same room, as a `place` names it.
    Neighbour,
    Prototype,
    Sense,
    Effect,
    Material,
    Mark,
    Stat,
    Language,
    TimedEvent,
    Terrain,
}

/// Gives the names of an enum's variants, or of a struct's fields.
pub(crate) type MemberNames = fn() -> &'static [&'static str];

/// How a value is written.
#[derive(Clone, Copy)]
pub(crate) enum ValueForm {
    Flag,
    Number,
    /// A name, a word or an id that refers to nothing.
    Label,
    /// A sentence or more on one line.
    Prose,
    Paragraphs,
    /// Prose in which brackets have a meaning.
    Template,
    Id(IdTarget),
    Letter,
    /// A value of state: a flag, a whole number or a word.
    Datum,
    /// One of some words without quotes.
    Choice(MemberNames),
    /// A preposition with an id.
    Prox,
    Tuple(&'static [ValueForm]),
    List(&'static ValueForm),
    /// A list of records whose ids others refer to.
    Declarations(IdTarget, &'static [FormatField]),
    Map(&'static ValueForm, &'static ValueForm),
    Record(&'static [FormatField]),
    Entry(EntryRole),
    /// A list of entries, each of the role that its `kind` gives.
    Prototypes,
    /// A short form, or else a record or a list.
    Either(&'static ValueForm, &'static ValueForm),
    /// A form that holds itself, as a condition may hold a condition.
    Again(&'static ValueForm),
    /// One of some words, with the arguments of each that takes any.
    Call(MemberNames, &'static [(&'static str, &'static [ValueForm])]),
}

impl ValueForm {
    /// The form of each item, if it is a list.
    pub fn item(self) -> Option<Self> {
        match self {
            Self::List(item) => Some(*item),
            Self::Declarations(_, fields) => Some(Self::Record(fields)),
            Self::Prototypes => Some(Self::Entry(EntryRole::Thing)),
            _ => None,
        }
    }

    /// The forms of what a word of a call takes.
    pub fn arguments_of(self, word: &str) -> &'static [Self] {
        let Self::Call(_, words) = self else {
            return &[];
        };
        let listed = words.iter().find(|(listed, _)| *listed == word);
        listed.map_or(&[], |(_, arguments)| arguments)
    }
}

/// Asks serde, so that no list of a type's members is kept by hand.
pub(super) fn members<T: for<'a> Deserialize<'a>>() -> &'static [&'static str] {
    let mut names: &[&str] = &[];
    drop(T::deserialize(MemberProbe(&mut names)));
    names
}

/// Notes the names that a type asks for, and gives it no value.
struct MemberProbe<'n>(&'n mut &'static [&'static str]);

impl<'a> Deserializer<'a> for MemberProbe<'_> {
    type Error = Error;

    serde::forward_to_deserialize_any! { <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("only names are wanted"))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_struct(name, variants, visitor)
    }
}
