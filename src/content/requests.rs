//! Reads what a script asks for as an action or a condition, by the same types and rules as a world's files.
//! So whatever is added to either is there for scripts too.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Deserializer;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::decoder::LARGEST_DECIMAL;
use super::faults::{misspelling_of, shortened};
use super::known::Known;
use super::members::{builders_word, rule_of};
use super::node::Node;
use super::reader::Reader;
use super::rules::{EVENT_TEXT, Rule};
use crate::luau::Datum;
use crate::text::readout::Readout;
use crate::text::{outside, template};
use crate::world::definition::{Key, Scripts};

/// Where a fault in a script's request is said to be. Its true place is known to the sandbox.
const NOWHERE: Node = Node { file: 0, text: "" };

/// The one action and condition that a script cannot ask for, since scripts would then call each other through the game.
pub(super) const RUN: &str = "Run";

/// Checks requests against one world.
pub(crate) struct RequestReader(Reader);

/// What a request may refer to.
#[derive(Clone, Copy, Default)]
pub(crate) struct RequestScope<'a> {
    /// What each handle stands for. It is empty where no entity will do.
    pub handles: &'a [Key],
    /// The roles that its templates have besides the usual ones.
    pub roles: &'a [&'a str],
}

/// The type of an argument.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Flag,
    Number,
    Text,
    List,
    Plain,
    Fields(&'static [&'static str]),
    /// The name of an enum, and its variants.
    Choice(&'static str, &'static [&'static str]),
}

/// Why a request cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum BadRequest {
    #[error("expected {}, but got {found}", wanted.described())]
    Mismatch { wanted: Wanted, found: &'static str },
    #[error("{0}")]
    Other(String),
}

impl de::Error for BadRequest {
    fn custom<T: Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }
}

impl Wanted {
    fn described(self) -> String {
        match self {
            Self::Flag => "a boolean".into(),
            Self::Number => "a number".into(),
            Self::Text => "a string".into(),
            Self::List => "a list".into(),
            Self::Plain => "a boolean, a whole number or a string".into(),
            Self::Fields(_) => "a table with names".into(),
            Self::Choice(name, _) => format!("a string that names the {}", builders_word(name)),
        }
    }
}

impl RequestReader {
    pub fn new(scripts: &Scripts) -> Self {
        Self(Reader {
            known: Known::of(scripts),
            ..Reader::default()
        })
    }

    /// An enum is the name of its variant, or a list of that and its arguments.
    pub fn read<T: DeserializeOwned>(
        &self,
        datum: &Datum,
        scope: RequestScope,
    ) -> Result<T, String> {
        self.decode(datum, Rule::Plain, scope)
            .map_err(|fault| fault.to_string())
    }

    pub fn template(&self, datum: &Datum, scope: RequestScope) -> Result<String, String> {
        self.decode(datum, EVENT_TEXT, scope)
            .map_err(|fault| fault.to_string())
    }

    pub(super) fn decode<T: DeserializeOwned>(
        &self,
        datum: &Datum,
        rule: Rule,
        scope: RequestScope,
    ) -> Result<T, BadRequest> {
        T::deserialize(RequestPart {
            reader: &self.0,
            scope,
            datum,
            rule,
        })
    }
}

/// Presents one value of a request to serde.
#[derive(Clone, Copy)]
struct RequestPart<'a> {
    reader: &'a Reader,
    scope: RequestScope<'a>,
    datum: &'a Datum,
    rule: Rule,
}

impl<'a> RequestPart<'a> {
    fn at(self, datum: &'a Datum, rule: Rule) -> Self {
        Self {
            datum,
            rule,
            ..self
        }
    }

    fn mismatch(self, wanted: Wanted) -> BadRequest {
        let found = self.datum.sort();
        BadRequest::Mismatch { wanted, found }
    }

    fn number(self, least: f64, most: f64) -> Result<f64, BadRequest> {
        let Datum::Number(number) = *self.datum else {
            return Err(self.mismatch(Wanted::Number));
        };
        let (least, most) = self.rule.range(least, most);
        if !(least..=most).contains(&number) {
            let message = format!("{number} is out of range: use a number from {least} to {most}");
            return Err(BadRequest::Other(message));
        }
        Ok(number)
    }

    fn whole_number(self, least: f64, most: f64) -> Result<f64, BadRequest> {
        let number = self.number(least, most)?;
        if number.fract() != 0.0 {
            return Err(BadRequest::Other(format!("{number} is not a whole number")));
        }
        Ok(number)
    }

    fn tidy(self, text: &str, rule: Rule) -> Result<String, BadRequest> {
        let text = self.reader.tidy(NOWHERE, text, rule);
        match self.reader.faults.take_error() {
            Some(fault) => Err(BadRequest::Other(fault)),
            None => Ok(text),
        }
    }

    fn text(self) -> Result<String, BadRequest> {
        match (self.datum, self.rule) {
            (Datum::Handle(number), Rule::Words) => match self.scope.handles.get(*number) {
                Some(key) => Ok(key.to_string()),
                None => Err(self.mismatch(Wanted::Text)),
            },
            // Such is the key of a character, by which a script could try out names.
            (Datum::Text(text), Rule::Words) if text.trim_start().starts_with('/') => {
                Err(BadRequest::Other("an id cannot begin with `/`".to_owned()))
            }
            (Datum::Text(text), Rule::Template(roles)) => {
                let text = self.tidy(&outside::in_template(text), Rule::Plain)?;
                template::check(&text, &[roles, self.scope.roles].concat())
                    .map_err(BadRequest::Other)?;
                self.check_readouts(&text)?;
                Ok(template::as_authored(text))
            }
            (Datum::Text(text), Rule::Plain) => self.tidy(&outside::in_speech(text), Rule::Plain),
            (Datum::Text(text), rule) => self.tidy(&outside::in_plain_text(text), rule),
            _ => Err(self.mismatch(Wanted::Text)),
        }
    }

    /// State is read by id, so that of a script's own role would be shown as nothing.
    fn check_readouts(self, text: &str) -> Result<(), BadRequest> {
        for Readout { owner, key, .. } in template::readouts(text).filter_map(Readout::parse) {
            if self.scope.roles.contains(&owner) {
                return Err(BadRequest::Other(format!(
                    "`{owner}` is a role and not an id, so read its `{key}` with `get`"
                )));
            }
        }
        Ok(())
    }

    /// One that is left out is nil.
    fn tuple<V: Visitor<'a>>(
        self,
        items: &'a [Datum],
        length: usize,
        visitor: V,
    ) -> Result<V::Value, BadRequest> {
        check_count(items, length)?;
        let item = |index| {
            self.at(
                items.get(index).unwrap_or(&Datum::Nil),
                self.rule.part(index),
            )
        };
        visitor.visit_seq(SeqDeserializer::new((0..length).map(item)))
    }

    fn fields<V: Visitor<'a>>(
        self,
        owner: &str,
        fields: impl Iterator<Item = (&'a str, &'a Datum)>,
        visitor: V,
    ) -> Result<V::Value, BadRequest> {
        let field = |(name, value)| (name, self.at(value, rule_of(owner, name, self.rule)));
        visitor.visit_map(MapDeserializer::new(fields.map(field)))
    }
}

pub(super) fn check_count(items: &[Datum], most: usize) -> Result<(), BadRequest> {
    if items.len() > most {
        let message = format!("it was given {} arguments, and takes {most}", items.len());
        return Err(BadRequest::Other(message));
    }
    Ok(())
}

fn by_name(fields: &BTreeMap<String, Datum>) -> impl Iterator<Item = (&str, &Datum)> {
    fields.iter().map(|(name, value)| (name.as_str(), value))
}

impl<'a> IntoDeserializer<'a, BadRequest> for RequestPart<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
            visitor.visit_i64(self.whole_number(<$type>::MIN as f64, <$type>::MAX as f64)? as i64)
        }
    )*};
}

impl<'a> Deserializer<'a> for RequestPart<'a> {
    type Error = BadRequest;

    whole_numbers!(
        deserialize_i8 i8, deserialize_i16 i16, deserialize_i32 i32, deserialize_i64 i64,
        deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64
    );

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>> char bytes byte_buf unit unit_struct tuple_struct map identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
        match self.datum {
            Datum::Flag(flag) => visitor.visit_bool(*flag),
            Datum::Number(_) => self.deserialize_i64(visitor),
            Datum::Text(_) => self.deserialize_string(visitor),
            Datum::List(_) => self.deserialize_seq(visitor),
            _ => Err(self.mismatch(Wanted::Plain)),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
        match self.datum {
            Datum::Flag(flag) => visitor.visit_bool(*flag),
            _ => Err(self.mismatch(Wanted::Flag)),
        }
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
        visitor.visit_f64(self.number(0.0, LARGEST_DECIMAL)?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
        match self.datum {
            Datum::Nil => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, BadRequest> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, BadRequest> {
        let Datum::List(items) = self.datum else {
            return Err(self.mismatch(Wanted::List));
        };
        let items = items.iter().map(|item| self.at(item, self.rule));
        visitor.visit_seq(SeqDeserializer::new(items))
    }

    fn deserialize_tuple<V: Visitor<'a>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, BadRequest> {
        match self.datum {
            Datum::List(items) => self.tuple(items, length, visitor),
            _ => Err(self.mismatch(Wanted::List)),
        }
    }

    /// A string alone stands for the field `text`.
    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        allowed: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, BadRequest> {
        match self.datum {
            Datum::Map(fields) => self.fields(name, by_name(fields), visitor),
            Datum::Text(_) if allowed.contains(&"text") => {
                self.fields(name, [("text", self.datum)].into_iter(), visitor)
            }
            _ => Err(self.mismatch(Wanted::Fields(allowed))),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, BadRequest> {
        let items = match self.datum {
            Datum::List(items) => items,
            alone => std::slice::from_ref(alone),
        };
        let [Datum::Text(variant), arguments @ ..] = items else {
            return Err(self.mismatch(Wanted::Choice(name, variants)));
        };
        if variant == RUN || !variants.contains(&variant.as_str()) {
            let mut message = format!("unknown {} `{}`", builders_word(name), shortened(variant));
            if let Some(meant) = misspelling_of(variant, variants).filter(|meant| *meant != RUN) {
                message += &format!(": did you mean `{meant}`?");
            }
            return Err(BadRequest::Other(message));
        }
        visitor.visit_enum(RequestVariant {
            part: self.at(self.datum, rule_of(name, variant, self.rule)),
            name: variant,
            arguments,
        })
    }
}

/// A variant and its arguments, for serde.
struct RequestVariant<'a> {
    part: RequestPart<'a>,
    name: &'a str,
    arguments: &'a [Datum],
}

impl<'a> RequestVariant<'a> {
    fn only_argument(&self) -> Result<RequestPart<'a>, BadRequest> {
        check_count(self.arguments, 1)?;
        let argument = self.arguments.first().unwrap_or(&Datum::Nil);
        Ok(self.part.at(argument, self.part.rule))
    }
}

impl<'a> de::EnumAccess<'a> for RequestVariant<'a> {
    type Error = BadRequest;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), BadRequest> {
        let name = IntoDeserializer::<BadRequest>::into_deserializer(self.name);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'a> de::VariantAccess<'a> for RequestVariant<'a> {
    type Error = BadRequest;

    fn unit_variant(self) -> Result<(), BadRequest> {
        check_count(self.arguments, 0)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, BadRequest> {
        seed.deserialize(self.only_argument()?)
    }

    fn tuple_variant<V: Visitor<'a>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, BadRequest> {
        self.part.tuple(self.arguments, length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, BadRequest> {
        self.only_argument()?
            .deserialize_struct("", fields, visitor)
    }
}
