//! What passes between a script and the game.

use std::collections::BTreeMap;

use mlua::{IntoLua, LightUserData, Lua, Table, Value};

use super::meter::StepMeter;

/// How deep tables may be nested. It is also what stops a table that holds itself.
const DEEPEST: usize = 8;

/// Copying this much text counts as a step.
const BYTES_PER_STEP: usize = 16;

/// Copying any value counts as this many.
const STEPS_PER_VALUE: usize = 2;

/// A Luau value, copied out of the sandbox.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum Datum {
    #[default]
    Nil,
    Flag(bool),
    Number(f64),
    Text(String),
    /// Stands for something of the game's, by a number that a script can neither read nor make.
    Handle(usize),
    /// An empty table is an empty list.
    List(Vec<Datum>),
    Map(BTreeMap<String, Datum>),
}

impl Datum {
    /// What it is, for an error.
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Flag(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::Text(_) => "a string",
            Self::Handle(_) => "an entity",
            Self::List(_) => "a list",
            Self::Map(_) => "a table with names",
        }
    }

    /// No metamethod is called, so no script runs meanwhile.
    pub(super) fn copy(value: &Value, meter: &StepMeter, depth: usize) -> mlua::Result<Self> {
        let bytes = value.as_string().map_or(0, |text| text.as_bytes().len());
        meter
            .charge(STEPS_PER_VALUE + bytes / BYTES_PER_STEP)
            .map_err(mlua::Error::runtime)?;
        Ok(match value {
            Value::Nil => Self::Nil,
            Value::Boolean(flag) => Self::Flag(*flag),
            Value::Integer(number) => Self::Number(*number as f64),
            Value::Number(number) => Self::Number(*number),
            Value::String(text) => Self::Text(text.to_string_lossy()),
            Value::LightUserData(handle) => Self::Handle(handle.0.addr()),
            Value::Table(table) if depth < DEEPEST => Self::copy_table(table, meter, depth + 1)?,
            Value::Table(_) => {
                let message = format!("tables cannot be nested more than {DEEPEST} deep");
                return Err(mlua::Error::runtime(message));
            }
            other => {
                let message = format!("a {} cannot be given to the game", other.type_name());
                return Err(mlua::Error::runtime(message));
            }
        })
    }

    fn copy_table(table: &Table, meter: &StepMeter, depth: usize) -> mlua::Result<Self> {
        let mixed =
            || mlua::Error::runtime("a table must be a list without gaps, or have only names");
        let mut list = Vec::new();
        let mut map = BTreeMap::new();
        let mut count = 0;
        table.for_each(|key: Value, value: Value| {
            count += 1;
            if let Self::Text(name) = Self::copy(&key, meter, depth)? {
                map.insert(name, Self::copy(&value, meter, depth)?);
            }
            Ok(())
        })?;
        if !map.is_empty() {
            return (map.len() == count)
                .then_some(Self::Map(map))
                .ok_or_else(mixed);
        }
        for index in 1..=count {
            match table.raw_get(index)? {
                Value::Nil => return Err(mixed()),
                item => list.push(Self::copy(&item, meter, depth)?),
            }
        }
        Ok(Self::List(list))
    }
}

impl IntoLua for Datum {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        Ok(match self {
            Self::Nil => Value::Nil,
            Self::Flag(flag) => Value::Boolean(flag),
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::String(lua.create_string(text)?),
            // It has no address, so a table with handles for keys is gone through in the same order every time.
            Self::Handle(number) => {
                Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(number)))
            }
            Self::List(items) => Value::Table(lua.create_sequence_from(items)?),
            Self::Map(fields) => Value::Table(lua.create_table_from(fields)?),
        })
    }
}
