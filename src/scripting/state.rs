//! Entities' state, as scripts read and write it.

use std::collections::BTreeMap;

use super::handles::Handles;
use crate::luau::Datum;
use crate::text::{clean, outside, single_spaced};
use crate::world::definition::Value;
use crate::world::{Id, World};

/// The most that a script may leave in one entity's state, by [`size_of`].
const MOST_BYTES: usize = 32 << 10;

/// What every value counts for, besides its text.
const BYTES_PER_VALUE: usize = 8;

const LONGEST_KEY: usize = 200;

/// Luau's numbers hold every whole number up to this.
const LARGEST_NUMBER: f64 = 9e15;

/// What one call has set, which it reads back before the world has it. `None` is a key that it has cleared.
#[derive(Default)]
pub(super) struct PendingState(BTreeMap<(Id, String), Option<Value>>);

impl PendingState {
    pub fn get<'a>(&'a self, world: &'a World, id: Id, key: &str) -> Option<&'a Value> {
        match self.0.get(&(id, key.to_owned())) {
            Some(Some(value)) => Some(value),
            Some(None) => world[id].def.extra.state.get(key),
            None => world[id].value(key),
        }
    }

    /// Returns the size of the entity's state.
    pub fn set(
        &mut self,
        world: &World,
        id: Id,
        key: &str,
        value: Option<Value>,
    ) -> Result<usize, String> {
        let mut values: BTreeMap<&str, Option<&Value>> = BTreeMap::new();
        for (key, value) in &world[id].state().values {
            values.insert(key, Some(value));
        }
        let pending = self.0.range((id, String::new())..);
        for ((_, key), value) in pending.take_while(|((owner, _), _)| *owner == id) {
            values.insert(key, value.as_ref());
        }
        values.insert(key, value.as_ref());
        let mut size = 0;
        for (key, value) in values {
            size += value.map_or(0, |value| key.len() + size_of(value));
        }
        if size > MOST_BYTES && value.is_some() {
            return Err(format!(
                "one entity's state holds at most {MOST_BYTES} bytes"
            ));
        }
        self.0.insert((id, key.to_owned()), value);
        Ok(size)
    }
}

/// About as many bytes as it takes to save. Values are nested no deeper than a script's tables may be.
pub(super) fn size_of(value: &Value) -> usize {
    BYTES_PER_VALUE
        + match value {
            Value::Flag(_) | Value::Number(_) => 0,
            Value::Word(text) => text.len(),
            // Its true length would tell a script the length of a name.
            Value::Entity(_) => 4 * BYTES_PER_VALUE,
            Value::List(items) => items.iter().map(size_of).sum(),
            Value::Map(fields) => fields
                .iter()
                .map(|(name, value)| name.len() + size_of(value))
                .sum(),
        }
}

/// In lower case, as reactions have it.
pub(super) fn key_of(datum: &Datum) -> Result<String, String> {
    match datum {
        Datum::Text(key) if key.len() <= LONGEST_KEY => Ok(kept(key).to_lowercase()),
        Datum::Text(_) => Err(format!("a key has at most {LONGEST_KEY} bytes")),
        other => Err(format!("expected a string, but got {}", other.sort())),
    }
}

/// On one line, and with nothing that could act on a terminal.
fn kept(text: &str) -> String {
    let text = outside::in_plain_text(text).replace('\n', " ");
    single_spaced(&clean(&text)).into_owned()
}

pub(super) fn value_of(datum: &Datum, handles: &Handles) -> Result<Value, String> {
    Ok(match datum {
        Datum::Nil => return Err("nil cannot be kept in a table".to_owned()),
        Datum::Flag(flag) => Value::Flag(*flag),
        Datum::Number(number) => Value::Number(whole(*number)?),
        Datum::Text(text) => Value::Word(kept(text)),
        Datum::Handle(number) => Value::entity(handles.keys()[*number].clone()),
        Datum::List(items) => {
            let items = items.iter().map(|item| value_of(item, handles));
            Value::List(items.collect::<Result<_, _>>()?)
        }
        Datum::Map(fields) => {
            let mut map = BTreeMap::new();
            for (name, value) in fields {
                let name = kept(name);
                // It would be read back from the store as an entity.
                if name == Value::ENTITY_FIELD {
                    return Err(format!("`{name}` cannot be a name in a table that is kept"));
                }
                map.insert(name, value_of(value, handles)?);
            }
            Value::Map(map)
        }
    })
}

pub(super) fn whole(number: f64) -> Result<i64, String> {
    if number.fract() != 0.0 || number.abs() > LARGEST_NUMBER {
        return Err(format!("{number} is not a whole number of up to 15 digits"));
    }
    Ok(number as i64)
}

pub(super) fn datum_of(value: &Value, handles: &mut Handles) -> Datum {
    match value {
        Value::Flag(flag) => Datum::Flag(*flag),
        Value::Number(number) => Datum::Number(*number as f64),
        Value::Word(text) => Datum::Text(outside::for_script(text)),
        Value::Entity(entity) => handles.of_key(&entity.key),
        Value::List(items) => {
            Datum::List(items.iter().map(|item| datum_of(item, handles)).collect())
        }
        Value::Map(fields) => {
            let mut map = BTreeMap::new();
            for (name, value) in fields {
                map.insert(outside::for_script(name), datum_of(value, handles));
            }
            Datum::Map(map)
        }
    }
}
