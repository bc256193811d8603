//! State that nothing sets or nothing reads, and values of the wrong type.

use std::borrow::Cow;
use std::cell::OnceCell;

use enumset::{EnumSet, EnumSetType};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bearer::Bearer;
use super::findings::{Findings, TextPath};
use super::walk::{Clause, WholeWorld};
use crate::content::reader::Reader;
use crate::content::scripts::Owner;
use crate::text::readout::{Readout, ReadoutForm, fill_readouts};
use crate::world::definition::{Condition, Instruction, Value};

/// The type of a value.
#[derive(EnumSetType)]
enum ValueSort {
    Flag,
    Number,
    Word,
    Other,
}

impl ValueSort {
    fn of(value: &Value) -> Self {
        match value {
            Value::Flag(_) => Self::Flag,
            Value::Number(_) => Self::Number,
            Value::Word(_) => Self::Word,
            _ => Self::Other,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Flag => "true or false",
            Self::Number => "a number",
            Self::Word => "a word in quotes",
            Self::Other => "a list",
        }
    }

    /// That of a value which the game itself reads.
    fn read_by_game(key: &str) -> Option<Self> {
        match key {
            "strength" | "size" | "disguise" | "damage" => Some(Self::Number),
            "timepiece" => Some(Self::Flag),
            _ => None,
        }
    }
}

/// Whose state a reaction changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum StateHolder<'w> {
    One(&'w str),
    Player,
    Anything,
}

impl<'w> StateHolder<'w> {
    fn of(bearer: Bearer<'w>) -> Self {
        match bearer {
            // The two ends of an exit count as one.
            Bearer::Known(key, def) => Self::One(match &def.exit {
                Some(exit) if exit.is_second_end => &exit.other_end,
                _ => key,
            }),
            Bearer::Player => Self::Player,
            _ => Self::Anything,
        }
    }
}

/// All that is put under one key, anywhere in the world.
#[derive(Default)]
struct KeyWrites<'w> {
    sorts: EnumSet<ValueSort>,
    /// By reactions. If there are none, it is a setting that the builder changes by hand.
    changes: FxHashMap<StateHolder<'w>, EnumSet<ValueSort>>,
    words: FxHashSet<&'w str>,
    can_be_true: bool,
    greatest: i64,
}

impl<'w> KeyWrites<'w> {
    fn note(&mut self, value: &'w Value) {
        self.sorts |= ValueSort::of(value);
        if let Value::Word(word) = value {
            self.words.insert(word);
        }
        if let Value::Number(number) = value {
            self.greatest = self.greatest.max(*number);
        }
        self.can_be_true |= *value == Value::Flag(true);
    }

    fn note_change(&mut self, bearer: Bearer<'w>, sort: ValueSort) {
        self.sorts |= sort;
        *self.changes.entry(StateHolder::of(bearer)).or_default() |= sort;
    }

    fn can_be(&self, value: &Value) -> bool {
        match value {
            _ if self.changes.is_empty() || value.is_blank() => true,
            Value::Number(number) => *number <= self.greatest,
            Value::Word(word) => self.words.contains(word.as_str()),
            Value::Flag(_) => self.can_be_true,
            _ => true,
        }
    }
}

/// How each key is used.
pub(super) struct StateUses<'w> {
    reader: &'w Reader,
    world: WholeWorld<'w>,
    written: FxHashMap<&'w str, KeyWrites<'w>>,
    read: FxHashSet<Cow<'w, str>>,
    /// The keys in templates of every sort, such as a mark's or an exit's `refusal`.
    read_in_text: OnceCell<FxHashSet<String>>,
}

fn key_of(readout: Readout<'_>) -> Cow<'_, str> {
    if readout.key.contains(char::is_uppercase) {
        readout.key.to_lowercase().into()
    } else {
        readout.key.into()
    }
}

/// The keys of the state that a file's text shows.
pub(in crate::content) fn readout_keys(text: &str) -> Vec<String> {
    let mut keys = FxHashSet::default();
    if text.contains('}') {
        fill_readouts(text, |readout| {
            keys.insert(key_of(readout));
            None
        });
    }
    keys.into_iter().map(Cow::into_owned).collect()
}

impl<'w> StateUses<'w> {
    pub fn new(reader: &'w Reader, world: WholeWorld<'w>) -> Self {
        let mut written: FxHashMap<&str, KeyWrites> = FxHashMap::default();
        for (key, value) in world.owners.iter().flat_map(|owner| &owner.extra.state) {
            written.entry(key).or_default().note(value);
        }
        Self {
            reader,
            world,
            written,
            read: FxHashSet::default(),
            read_in_text: OnceCell::new(),
        }
    }

    pub fn gather(&mut self, clause: Clause<'w>, bearer: Bearer<'w>) {
        match clause {
            Clause::Action(Instruction::Set(key, value)) => {
                let writes = self.written.entry(key).or_default();
                writes.note(value);
                writes.note_change(bearer, ValueSort::of(value));
            }
            Clause::Action(Instruction::Add(key, amount)) => {
                let writes = self.written.entry(key).or_default();
                writes.note_change(bearer, ValueSort::Number);
                if *amount > 0 {
                    writes.greatest = i64::MAX;
                }
            }
            Clause::Condition(Condition::Is(key, _) | Condition::AtLeast(key, _)) => {
                self.read.insert(key.into());
            }
            Clause::Readout(readout) => _ = self.read.insert(key_of(readout)),
            _ => {}
        }
    }

    pub fn check(
        &self,
        findings: &mut Findings<'w>,
        clause: Clause<'w>,
        bearer: Bearer<'w>,
        at: &TextPath<'_, 'w>,
    ) {
        let (key, value) = match clause {
            Clause::Action(Instruction::Set(key, value)) => {
                return self.check_change(findings, key, ValueSort::of(value), bearer, at);
            }
            Clause::Action(Instruction::Add(key, _)) => {
                return self.check_change(findings, key, ValueSort::Number, bearer, at);
            }
            Clause::Readout(readout) => {
                let wanted = match readout.form {
                    ReadoutForm::Words | ReadoutForm::Choice { .. } => EnumSet::all(),
                    _ => ValueSort::Number | ValueSort::Flag,
                };
                if let Some((message, help)) = self.misreading(&key_of(readout), wanted, bearer) {
                    findings.warn(at, message, &help);
                }
                return;
            }
            Clause::Condition(Condition::Is(key, value)) => (key, Cow::Borrowed(value)),
            Clause::Condition(Condition::AtLeast(key, least)) => {
                (key, Cow::Owned(Value::Number(*least)))
            }
            _ => return,
        };
        let writes = self.written.get(key.as_str());
        if let Some((message, help)) = self.misreading(key, ValueSort::of(&value).into(), bearer) {
            findings.warn(&at.item(0), message, &help);
        } else if let Some(writes) = writes
            && !writes.can_be(&value)
            && !self.reader.known.is_in_scripts(key)
        {
            let advice = "`Set` it to that somewhere, or ask for a value that it is given";
            let words = writes.words.iter();
            let help = self
                .reader
                .faults
                .guess_or(&value.to_string(), words, advice);
            let message = format!("nothing ever makes `{key}` come to `{value}`");
            findings.warn(&at.item(1), message, &help);
        }
    }

    /// The types that one bearer's value may have.
    fn sorts_of(&self, key: &str, bearer: Bearer<'w>) -> EnumSet<ValueSort> {
        let Some(writes) = self.written.get(key) else {
            return EnumSet::empty();
        };
        let holder = StateHolder::of(bearer);
        if holder == StateHolder::Anything {
            return writes.sorts;
        }
        let changes = |holder| writes.changes.get(&holder).copied().unwrap_or_default();
        let mut sorts = changes(holder) | changes(StateHolder::Anything);
        sorts.extend(starting_sort(key, bearer));
        sorts
    }

    /// What is wrong with reading a key, and what to write.
    fn misreading(
        &self,
        key: &str,
        wanted: EnumSet<ValueSort>,
        bearer: Bearer<'w>,
    ) -> Option<(String, String)> {
        let sorts = self.sorts_of(key, bearer);
        if !sorts.is_disjoint(wanted)
            || matches!(bearer, Bearer::Nobody)
            || self.reader.known.is_in_scripts(key)
        {
            return None;
        }
        Some(if let Some(sort) = sorts.iter().next() {
            (
                format!(
                    "`{key}` is {}, and is read here as another type",
                    sort.name()
                ),
                "use one type wherever it is set or read".into(),
            )
        } else if self.written.contains_key(key) {
            (
                format!("`{key}` is set only on something else"),
                "each has its own state: name the right one with `Of` or `As`, or start this one's in `state`".into(),
            )
        } else {
            let advice = "`Set` it in a reaction, or start it in `state`";
            (
                format!("nothing sets `{key}`"),
                self.reader
                    .faults
                    .guess_or(key, self.written.keys(), advice),
            )
        })
    }

    fn check_change(
        &self,
        findings: &mut Findings<'w>,
        key: &str,
        sort: ValueSort,
        bearer: Bearer<'w>,
        at: &TextPath<'_, 'w>,
    ) {
        if let Some((message, help)) = self.miswriting(key, sort, starting_sort(key, bearer)) {
            findings.warn(&at.item(0), message, &help);
        }
    }

    /// Checks the values that something starts with.
    pub fn check_start(&self, owner: &Owner) {
        let Some(map) = owner.script.state else {
            return;
        };
        for (key, value) in &owner.extra.state {
            let Some((message, help)) = self.miswriting(key, ValueSort::of(value), None) else {
                continue;
            };
            let mut names = map.parts().filter_map(|(name, _)| name);
            let at = names.find(|name| name.word().as_ref() == Some(key));
            self.reader.faults.warn(at.unwrap_or(map), message, help);
        }
    }

    /// What is wrong with giving a key a value, and what to write.
    fn miswriting(
        &self,
        key: &str,
        sort: ValueSort,
        starts_as: Option<ValueSort>,
    ) -> Option<(String, String)> {
        let is_builders_own = self.read.contains(key);
        // A builder who reads `size` may mean something else by it than the game does.
        let for_game = ValueSort::read_by_game(key);
        let expected = if is_builders_own {
            starts_as
        } else {
            for_game.or(starts_as)
        };
        if let Some(expected) = expected
            && expected != sort
            && !self.reader.known.is_in_scripts(key)
        {
            let message = format!(
                "`{key}` is {}, but is given {}",
                expected.name(),
                sort.name()
            );
            return Some((
                message,
                format!("give it {}, or use another key", expected.name()),
            ));
        }
        if is_builders_own || for_game.is_some() || self.is_read_elsewhere(key) {
            return None;
        }
        let advice = "ask about it with `Is` or `AtLeast`, show it in a template, or take it out";
        let help = self.reader.faults.guess_or(key, &self.read, advice);
        Some((format!("nothing reads `{key}`"), help))
    }

    fn is_read_elsewhere(&self, key: &str) -> bool {
        self.reader.known.is_in_scripts(key)
            || self
                .read_in_text
                .get_or_init(self.world.readout_keys)
                .contains(key)
    }
}

fn starting_sort(key: &str, bearer: Bearer) -> Option<ValueSort> {
    match bearer {
        Bearer::Known(_, def) => def.extra.state.get(key).map(ValueSort::of),
        _ => None,
    }
}
