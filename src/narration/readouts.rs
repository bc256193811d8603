//! State, the clock and typed words in builders' templates. Each goes in as a value, and is never read as a template.

use super::hours::{by_the_clock, strokes};
use crate::english::{cardinal, ordinal};
use crate::perception::{Occasion, TemplateCast, View};
use crate::text::Style;
use crate::text::readout::{Readout, ReadoutForm, fill_readouts};
use crate::text::template;
use crate::world::definition::{CLOCK, ClockFace, EventDef, TYPED, Value};
use crate::world::event::Event;
use crate::world::{Id, World};

/// `None` if it names nothing. A player's state is read only if they are `privy`.
fn read(world: &World, occasion: Occasion, readout: Readout, privy: Option<Id>) -> Option<String> {
    if readout.owner == CLOCK
        && let Some(face) = ClockFace::named(readout.key)
    {
        return Some(in_words(
            Some(&off_the_clock(world, occasion, face)),
            readout.form,
        ));
    }
    // As in `{this}`, that is the one that runs it, even within an `As`.
    let owner = match readout.owner {
        "this" => occasion.this,
        name => occasion.resolve(world, name)?,
    };
    if world.is_player(owner) && privy != Some(owner) {
        return Some(String::new());
    }
    Some(in_words(
        world[owner].value(&readout.key.to_lowercase()),
        readout.form,
    ))
}

fn off_the_clock(world: &World, occasion: Occasion, face: ClockFace) -> Value {
    let calendar = &world.library().calendar;
    let date = occasion.date(world);
    let word = |name: Option<&str>| Value::Word(name.unwrap_or_default().to_owned());
    match face {
        ClockFace::Time => Value::Word(by_the_clock(calendar, date.time)),
        ClockFace::Hour => Value::Number(strokes(calendar, date.time.hour())),
        ClockFace::Part => word(date.part.map(|part| part.name.as_str())),
        ClockFace::Day => word(date.weekday),
        ClockFace::Date => Value::Number(date.day),
        ClockFace::Month => word(date.month.map(|month| month.name.as_str())),
        ClockFace::Season => word(date.season()),
        ClockFace::Year => Value::Number(date.year),
    }
}

fn in_words(value: Option<&Value>, form: ReadoutForm) -> String {
    let number = match value {
        Some(Value::Number(number)) => *number,
        Some(Value::Flag(flag)) => i64::from(*flag),
        Some(Value::Word(word)) if matches!(form, ReadoutForm::Choice { .. }) => {
            i64::from(!word.is_empty())
        }
        Some(Value::Word(word)) => return word.clone(),
        Some(Value::List(items)) => items.len() as i64,
        Some(Value::Map(fields)) => fields.len() as i64,
        Some(Value::Entity(_)) => 1,
        None => 0,
    };
    let size = number.unsigned_abs() as usize;
    let sign = if number < 0 { "minus " } else { "" };
    match form {
        ReadoutForm::Words => format!("{sign}{}", cardinal(size)),
        ReadoutForm::Figures => number.to_string(),
        ReadoutForm::Ordinal => format!("{sign}{}", ordinal(size)),
        ReadoutForm::Count { many, .. } if size == 0 => format!("no {many}"),
        ReadoutForm::Count { one, .. } if size == 1 => format!("{sign}one {one}"),
        ReadoutForm::Count { many, .. } => format!("{sign}{} {many}", cardinal(size)),
        ReadoutForm::Choice { no, .. } if number == 0 => no.to_owned(),
        ReadoutForm::Choice { yes, .. } => yes.to_owned(),
    }
}

/// What fills a slot that is a readout, for a reader or for whoever may perceive it.
fn read_slot(world: &World, occasion: Occasion, slot: &str, reader: Option<Id>) -> Option<String> {
    read(world, occasion, Readout::parse(slot)?, reader)
}

/// Always in quotation marks, so that it cannot pass for the builder's words or the game's.
fn quoted_typing(world: &World, occasion: Occasion) -> Option<String> {
    let typed = occasion
        .typed(world)
        .filter(|typed| !typed.text.is_empty())?;
    let words = typed.text.replace(['"', '“', '”'], "'");
    Some(format!("\"{}\"", Style::Speech.paint(&words)))
}

/// What a creature says, which may be about whomever it answers.
pub fn spoken_readouts(world: &World, occasion: Occasion, words: &str) -> String {
    fill_readouts(words, |readout| {
        read(world, occasion, readout, occasion.actor)
    })
}

/// A builder's event, with all that its templates read.
pub fn authored_event<'a>(world: &World, occasion: Occasion, def: &'a EventDef) -> Event<'a> {
    let mut event = Event::authored(occasion.this, occasion.actor, def);
    fill_event(world, occasion, &mut event);
    event
}

/// Gives an event what its builder's templates ask for, besides `this` and `actor`.
pub fn fill_event(world: &World, occasion: Occasion, event: &mut Event) {
    let mut waiting = vec![&event.part];
    while let Some(part) = waiting.pop() {
        waiting.extend(&part.parts);
        for wording in &part.wordings {
            for slot in template::readouts(&wording.template) {
                if let Some(text) = read_slot(world, occasion, slot, None) {
                    event.fills.push((slot.to_owned().into(), text.into()));
                }
            }
            for role in template::roles(&wording.template) {
                if role == TYPED
                    && let Some(text) = quoted_typing(world, occasion)
                {
                    event.fills.push((TYPED.into(), text.into()));
                    event.personal = true;
                } else if let Some((role, id)) =
                    occasion.parties(world).find(|(own, _)| *own == role)
                {
                    event.cast.push((role.into(), id));
                }
            }
        }
    }
}

impl View<'_> {
    /// A builder's template, for this reader alone.
    pub fn recite(&self, text: &str, occasion: Occasion) -> String {
        self.recite_with(text, occasion, &TemplateCast::default())
    }

    /// As [`Self::recite`], with the roles that a script has added.
    pub fn recite_with(&self, text: &str, occasion: Occasion, added: &TemplateCast) -> String {
        let world = self.world();
        let (added_roles, mut fills) = added.split(world);
        let mut cast = vec![
            ("this", occasion.this),
            ("actor", occasion.actor.unwrap_or(self.me)),
        ];
        cast.extend(added_roles);
        for (role, id) in occasion.parties(world) {
            cast.push((role, id));
        }
        let mut values = Vec::new();
        for slot in template::readouts(text) {
            values.push((
                slot,
                read_slot(world, occasion, slot, Some(self.me)).unwrap_or_default(),
            ));
        }
        if occasion.actor == Some(self.me) {
            values.extend(quoted_typing(world, occasion).map(|text| (TYPED, text)));
        }
        fills.extend(values.iter().map(|(slot, text)| (*slot, text.as_str())));
        self.phrase(text, &cast, &fills)
    }
}
