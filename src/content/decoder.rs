//! Lets any `Deserialize` type be read from a [`Node`], under its [`Rule`] and with a position for each fault.

use std::fmt::Display;

use rustc_hash::FxHashSet;
use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer};

use super::faults::shortened;
use super::members::{builders_word, rule_of};
use super::node::Node;
use super::reader::Reader;
use super::rules::Rule;
use crate::world::definition::Moment;

pub(super) const LARGEST_DECIMAL: f64 = 1e9;

impl Reader {
    /// `None` means that a fault has been reported. `Some` does not mean that there was none.
    pub fn read<'a, T: Deserialize<'a>>(&self, node: Node<'a>, rule: Rule) -> Option<T> {
        // Serde gives up a struct at its first bad field, so it is begun again after that field, for the faults alone.
        let mut skipped = 0;
        loop {
            match T::deserialize(Decoder {
                reader: self,
                node,
                rule,
                skipped,
            }) {
                Ok(value) => return (skipped == 0).then_some(value),
                Err(Stop::AfterFields(count)) if count > skipped => skipped = count,
                Err(Stop::Other(message)) => {
                    self.faults.error(node, message, "change this value");
                    return None;
                }
                Err(Stop::Missing(field)) => {
                    self.missing(node, field);
                    return None;
                }
                Err(_) => return None,
            }
        }
    }
}

/// Why the reading of a value ended early.
#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error("a fault that has been reported")]
    Reported,
    /// A reported fault in a struct, whose fields after so many are still unread.
    #[error("a fault in field {0}")]
    AfterFields(usize),
    #[error("the field `{0}` is missing")]
    Missing(&'static str),
    #[error("{0}")]
    Other(String),
}

impl de::Error for Stop {
    fn custom<T: Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

/// Presents one node to serde.
#[derive(Clone, Copy)]
pub(super) struct Decoder<'r, 'a> {
    /// Where faults go.
    pub reader: &'r Reader,
    /// What is being read.
    pub node: Node<'a>,
    /// What it may be.
    pub rule: Rule,
    /// How many of a struct's fields an earlier attempt has read.
    pub skipped: usize,
}

impl<'r, 'a> Decoder<'r, 'a> {
    fn expected(self, what: &str, help: &str) -> Stop {
        self.reader.expected(self.node, what, help);
        Stop::Reported
    }

    fn at(self, node: Node<'a>, rule: Rule) -> Self {
        Self {
            node,
            rule,
            skipped: 0,
            ..self
        }
    }

    fn read<T: Deserialize<'a>>(self) -> Result<T, Stop> {
        self.reader.read(self.node, self.rule).ok_or(Stop::Reported)
    }

    /// A number within the rule's range, or else within the given one.
    fn number(self, least: f64, most: f64) -> Result<f64, Stop> {
        let number = self.node.number().ok_or_else(|| {
            self.expected("a number", "write it in digits, without quotes or a unit")
        })?;
        let (least, most) = self.rule.range(least, most);
        if (least..=most).contains(&number) {
            return Ok(number);
        }
        let message = format!("`{}` is out of range", shortened(self.node.text));
        self.reader.faults.error(
            self.node,
            message,
            format!("use a number from {least} to {most}"),
        );
        Err(Stop::Reported)
    }

    fn whole_number(self, least: f64, most: f64) -> Result<i128, Stop> {
        let number = self.number(least, most)?;
        if number.fract() != 0.0 {
            return Err(self.expected("a whole number", "leave out the fraction"));
        }
        // A decimal holds only 53 bits, and a seed may use all 64.
        let unsigned = self.node.scalar::<u64>().map(i128::from);
        let exact = unsigned.or_else(|| self.node.scalar::<i64>().map(i128::from));
        Ok(exact.unwrap_or(i128::from(number as i64)))
    }

    fn tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Stop> {
        if self.node.bracket().is_none_or(|bracket| bracket == '{')
            || self.node.items().count() != length
        {
            let help = format!(
                "write it as `{}({})`",
                self.node.name(),
                vec!["…"; length].join(", ")
            );
            return Err(self.expected(&format!("{length} values in round brackets"), &help));
        }
        let items = self
            .node
            .items()
            .enumerate()
            .map(|(index, item)| self.at(item, self.rule.part(index)));
        visitor.visit_seq(Items {
            items,
            are_alike: false,
        })
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
            visitor.$visit(self.whole_number(<$type>::MIN as f64, <$type>::MAX as f64)? as $type)
        }
    )*};
}

impl<'a> Deserializer<'a> for Decoder<'_, 'a> {
    type Error = Stop;

    whole_numbers!(
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64
    );

    serde::forward_to_deserialize_any! { <W: Visitor<'a>> bytes byte_buf unit unit_struct identifier ignored_any }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.node.bracket() {
            Some('[') => self.deserialize_seq(visitor),
            Some(_) => Err(self.expected(
                "one plain value",
                "write true, false, a whole number or a word in quotes",
            )),
            None if self.node.scalar::<bool>().is_some() => self.deserialize_bool(visitor),
            None if !self.node.is_string() && self.node.number().is_some() => {
                self.deserialize_i64(visitor)
            }
            None => self.deserialize_string(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        let help = "write `true` or `false`, in lower case and without quotes";
        visitor.visit_bool(
            self.node
                .scalar()
                .ok_or_else(|| self.expected("true or false", help))?,
        )
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_f64(self.number(0.0, LARGEST_DECIMAL)?)
    }

    fn deserialize_char<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        let letter = self
            .node
            .scalar()
            .or_else(|| self.node.string()?.parse().ok());
        let letter = letter.filter(|letter: &char| !letter.is_control());
        visitor.visit_char(
            letter
                .ok_or_else(|| self.expected("one character", "write it in single quotes: '~'"))?,
        )
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        let text = self
            .node
            .string()
            .ok_or_else(|| self.expected("text", "write it in double quotes"))?;
        visitor.visit_string(self.reader.tidy(self.node, &text, self.rule))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.node.text {
            "None" => visitor.visit_none(),
            _ => visitor.visit_some(Self {
                node: self.node.without_some(),
                ..self
            }),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        if name == Moment::TEXT_OR_ENTRY && self.node.bracket() != Some('(') {
            return self.deserialize_string(visitor);
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        let items = self
            .reader
            .list(self.node)
            .map(|item| self.at(item, self.rule));
        let list = visitor.visit_seq(Items {
            items,
            are_alike: true,
        });
        if self.node.bracket() == Some('[') {
            list
        } else {
            Err(Stop::Reported)
        }
    }

    fn deserialize_tuple<V: Visitor<'a>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.tuple(length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Stop> {
        if self.node.bracket() != Some('{') {
            return Err(self.expected("a map", "write it in curly brackets: `{\"key\": …}`"));
        }
        let mut seen = FxHashSet::default();
        let pairs = self.node.parts().filter_map(|(key, value)| {
            let key = key?;
            if let Some(word) = key.word().filter(|word| !seen.insert(word.clone())) {
                self.reader.duplicate(key, "key", shortened(&word));
            }
            Some((
                self.at(key, self.rule.part(0)),
                self.at(value, self.rule.part(1)),
            ))
        });
        visitor.visit_map(Pairs { pairs, value: None })
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        allowed: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let fields = self
            .reader
            .fields(self.node, &[allowed])
            .ok_or(Stop::Reported)?;
        match visitor.visit_map(Struct {
            decoder: self,
            name,
            fields: &fields,
            read: self.skipped,
        }) {
            Err(Stop::Missing(field)) if fields.iter().any(|(written, _)| *written == field) => {
                Err(Stop::Reported)
            }
            outcome => outcome,
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let variant = self.node.name();
        if variants.contains(&variant) {
            return visitor.visit_enum(Self {
                rule: rule_of(name, variant, self.rule),
                ..self
            });
        }
        let what = builders_word(name);
        let written = if variant.is_empty() {
            self.node.text
        } else {
            variant
        };
        self.reader
            .faults
            .unknown(self.node, &what, written, variants);
        Err(Stop::Reported)
    }
}

/// The items of a list or a tuple, for serde.
struct Items<I> {
    items: I,
    /// Whether the items are of one type, so that those after a bad one can still be checked.
    are_alike: bool,
}

impl<'r, 'a, I: Iterator<Item = Decoder<'r, 'a>>> de::SeqAccess<'a> for Items<I> {
    type Error = Stop;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        self.items
            .next()
            .map(|item| seed.deserialize(item))
            .transpose()
    }

    fn next_element<T: Deserialize<'a>>(&mut self) -> Result<Option<T>, Stop> {
        let element = self.items.next().map(Decoder::read).transpose();
        if element.is_err() && self.are_alike {
            for item in self.items.by_ref() {
                drop(item.read::<T>());
            }
        }
        element
    }
}

/// The entries of a map, for serde.
struct Pairs<'r, 'a, I> {
    pairs: I,
    value: Option<Decoder<'r, 'a>>,
}

impl<'r, 'a, I: Iterator<Item = (Decoder<'r, 'a>, Decoder<'r, 'a>)>> de::MapAccess<'a>
    for Pairs<'r, 'a, I>
{
    type Error = Stop;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Stop> {
        let (key, value) = self.pairs.next().unzip();
        self.value = value;
        key.map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Stop> {
        seed.deserialize(
            self.value
                .take()
                .expect("serde asks for a key before its value"),
        )
    }

    fn next_entry<K: Deserialize<'a>, V: Deserialize<'a>>(
        &mut self,
    ) -> Result<Option<(K, V)>, Stop> {
        let mut entries = self
            .pairs
            .by_ref()
            .map(|(key, value)| key.read().ok().zip(value.read().ok()));
        match entries.next() {
            Some(None) => {
                entries.for_each(drop);
                Err(Stop::Reported)
            }
            entry => Ok(entry.flatten()),
        }
    }
}

/// The fields of a struct, for serde.
struct Struct<'f, 'r, 'a> {
    decoder: Decoder<'r, 'a>,
    name: &'static str,
    fields: &'f [(&'static str, Node<'a>)],
    read: usize,
}

impl<'r, 'a> Struct<'_, 'r, 'a> {
    fn take_value(&mut self) -> Decoder<'r, 'a> {
        let (field, node) = self.fields[self.read];
        self.read += 1;
        self.decoder
            .at(node, rule_of(self.name, field, self.decoder.rule))
    }
}

impl<'a> de::MapAccess<'a> for Struct<'_, '_, 'a> {
    type Error = Stop;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Stop> {
        self.fields
            .get(self.read)
            .map(|(field, _)| seed.deserialize(field.into_deserializer()))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Stop> {
        seed.deserialize(self.take_value())
    }

    fn next_value<T: Deserialize<'a>>(&mut self) -> Result<T, Stop> {
        self.take_value()
            .read()
            .map_err(|_| Stop::AfterFields(self.read))
    }
}

impl<'a> de::EnumAccess<'a> for Decoder<'_, 'a> {
    type Error = Stop;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Stop> {
        Ok((
            seed.deserialize(IntoDeserializer::<Stop>::into_deserializer(
                self.node.name(),
            ))?,
            self,
        ))
    }
}

impl<'a> de::VariantAccess<'a> for Decoder<'_, 'a> {
    type Error = Stop;

    fn unit_variant(self) -> Result<(), Stop> {
        match self.node.bracket() {
            None => Ok(()),
            Some(_) => Err(self.expected(
                "one word",
                &format!("write `{}` without brackets", self.node.name()),
            )),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Stop> {
        if self.node.bracket().is_none()
            || self.node.parts().filter(|(key, _)| key.is_none()).count() > 1
        {
            return Err(self.expected(
                "one value in round brackets",
                &format!("write it as `{}(…)`", self.node.name()),
            ));
        }
        if self.node.items().next().is_none() {
            return Err(self.expected("a value between the brackets", "write what it applies to"));
        }
        seed.deserialize(Self {
            node: self.node.payload(),
            ..self
        })
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Stop> {
        self.tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.deserialize_struct("", fields, visitor)
    }
}
