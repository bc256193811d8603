//! One call of a script's function: all that it asks, and the orders that come of it.

use std::sync::Arc;

use super::bounds::{OUT_OF_BOUNDS, is_in_bounds};
use super::handles::Handles;
use super::readings::{INQUIRIES, Inquirer};
use super::state::{self, PendingState};
use crate::content::{RequestReader, RequestScope, SCRIPT_ACTIONS, ScriptAction};
use crate::luau::{Datum, StepMeter};
use crate::perception::{Occasion, PerceptionCache, TemplateCast};
use crate::world::definition::{Condition, Instruction, Value};
use crate::world::{Id, World};

/// An action is carried out after the call, and may be told to a crowd, so it is paid for in advance.
const STEPS_PER_ACTION: usize = 200;

/// The same for a value, which is saved with all of its entity's state.
const STATE_BYTES_PER_STEP: usize = 8;

const STEPS_PER_ENTITY: usize = 3;
const MOST_ROLES: usize = 16;
const MOST_PRINTED_LINES: usize = 20;

/// The roles that the game fills in every template.
const FIXED_ROLES: [&str; 2] = ["this", "actor"];

/// The methods that are answered in this file, besides the actions.
const OWN_METHODS: [&str; 4] = ["get", "set", "add", "holds"];

/// Something that a script has asked to have done, by one entity.
pub enum ScriptOrder {
    Do {
        this: Id,
        instruction: Arc<[Instruction]>,
        cast: TemplateCast,
    },
    /// With no value, the key goes back to what the world's files give it.
    Keep {
        this: Id,
        key: String,
        value: Option<Value>,
    },
}

impl ScriptOrder {
    /// Who is to do what, unless it only keeps state.
    pub fn action(&self) -> Option<(Id, &Instruction)> {
        match self {
            Self::Do {
                this, instruction, ..
            } => Some((*this, instruction.first()?)),
            Self::Keep { .. } => None,
        }
    }
}

/// The name of every method of an entity.
pub(super) fn method_names() -> Vec<String> {
    let own = OWN_METHODS
        .into_iter()
        .chain(INQUIRIES.map(|(name, _)| name));
    own.map(str::to_owned)
        .chain(SCRIPT_ACTIONS.keys().cloned())
        .collect()
}

/// A call in progress.
pub(super) struct ScriptCall<'a> {
    /// What is true. It does not change during the call.
    pub world: &'a World,
    /// What each room is like to perceive in.
    pub cache: &'a PerceptionCache,
    /// Reads actions and conditions.
    pub reader: &'a RequestReader,
    /// What the command has spent.
    pub meter: &'a StepMeter,
    /// The name of the file that the function is in.
    pub script: &'a str,
    /// Whose function it is, and who set it off.
    pub occasion: Occasion,
    /// The entities that it knows of.
    pub handles: Handles,
    /// What it has set.
    pub pending: PendingState,
    /// What it has asked for, in order. `None` in a condition or a description, which can only read.
    pub orders: Option<Vec<ScriptOrder>>,
    /// What it has given to `print`.
    pub printed: Vec<String>,
}

impl ScriptCall<'_> {
    /// Answers one of the functions that `luau/prelude.luau` lends to scripts.
    pub fn answer(&mut self, name: &str, arguments: Vec<Datum>) -> Result<Datum, String> {
        let answer = match name {
            "now" => Ok(Datum::Number(self.world.now as f64 / 1000.0)),
            "random" => self.random(&arguments),
            "find" => self.find(arguments.first().unwrap_or(&Datum::Nil)),
            "print" => {
                if let [Datum::Text(line)] = &arguments[..]
                    && self.printed.len() < MOST_PRINTED_LINES
                {
                    self.printed.push(line.clone());
                }
                Ok(Datum::Nil)
            }
            _ => self.method(name, arguments),
        };
        answer.map_err(|fault| format!("{name}: {fault}"))
    }

    fn method(&mut self, name: &str, mut arguments: Vec<Datum>) -> Result<Datum, String> {
        let Some(subject @ Datum::Handle(_)) = arguments.first() else {
            return Err(format!("call it with a colon, as in `this:{name}(…)`"));
        };
        let subject = self.handles.id(self.world, subject)?;
        arguments.remove(0);
        if let Some((_, inquiry)) = INQUIRIES.iter().find(|(own, _)| *own == name) {
            let Some(id) = subject else {
                return Ok(inquiry.of_nothing());
            };
            let mut inquirer = Inquirer {
                world: self.world,
                cache: self.cache,
                reader: self.reader,
                handles: &mut self.handles,
                looked_at: 1,
            };
            let answer = inquirer.answer(*inquiry, id, &arguments)?;
            self.meter.charge(inquirer.looked_at * STEPS_PER_ENTITY)?;
            return Ok(answer);
        }
        let first = arguments.first().unwrap_or(&Datum::Nil);
        let second = arguments.get(1).unwrap_or(&Datum::Nil);
        match name {
            "get" => return self.get(subject, &state::key_of(first)?),
            "holds" => return self.holds(subject, arguments),
            "set" if *second == Datum::Nil => self.keep(subject, state::key_of(first)?, None)?,
            "set" => {
                let value = state::value_of(second, &self.handles)?;
                self.keep(subject, state::key_of(first)?, Some(value))?;
            }
            "add" => self.add(subject, state::key_of(first)?, second)?,
            _ => self.act(subject, &SCRIPT_ACTIONS[name], arguments)?,
        }
        Ok(Datum::Nil)
    }

    /// As Luau's own `math.random`, but with the game's luck.
    fn random(&self, arguments: &[Datum]) -> Result<Datum, String> {
        let (least, most) = match *arguments {
            [] => {
                let fraction = (self.world.roll() >> 11) as f64 / (1u64 << 53) as f64;
                return Ok(Datum::Number(fraction));
            }
            [Datum::Number(most)] => (1, state::whole(most)?),
            [Datum::Number(least), Datum::Number(most)] => {
                (state::whole(least)?, state::whole(most)?)
            }
            _ => return Err("it takes up to two numbers".to_owned()),
        };
        if least > most {
            return Err(format!("there is no number from {least} to {most}"));
        }
        let above = self.world.roll() % (most.abs_diff(least) + 1);
        Ok(Datum::Number((least + above.cast_signed()) as f64))
    }

    fn find(&mut self, id: &Datum) -> Result<Datum, String> {
        let id: String = self.reader.read(id, RequestScope::default())?;
        // Such is the key of a character, by which a script could try out names.
        if id.starts_with('/') {
            return Ok(Datum::Nil);
        }
        let found = self.occasion.resolve(self.world, &id);
        Ok(self.handles.of(self.world, found))
    }

    fn get(&mut self, subject: Option<Id>, key: &str) -> Result<Datum, String> {
        let Some(value) = subject.and_then(|id| self.pending.get(self.world, id, key)) else {
            return Ok(Datum::Nil);
        };
        self.meter
            .charge(state::size_of(value) / STATE_BYTES_PER_STEP)?;
        Ok(state::datum_of(value, &mut self.handles))
    }

    fn add(&mut self, subject: Option<Id>, key: String, amount: &Datum) -> Result<(), String> {
        let Datum::Number(amount) = amount else {
            return Err(format!("expected a number, but got {}", amount.sort()));
        };
        let sum = match self.get(subject, &key)? {
            Datum::Number(before) => before + amount,
            _ => *amount,
        };
        self.keep(subject, key, Some(Value::Number(state::whole(sum)?)))
    }

    fn keep(
        &mut self,
        subject: Option<Id>,
        key: String,
        value: Option<Value>,
    ) -> Result<(), String> {
        self.orders()?;
        if let Some(this) = self.in_bounds(subject)? {
            let size = self.pending.set(self.world, this, &key, value.clone())?;
            self.meter.charge(size / STATE_BYTES_PER_STEP)?;
            self.orders()?.push(ScriptOrder::Keep { this, key, value });
        }
        Ok(())
    }

    fn holds(&self, subject: Option<Id>, request: Vec<Datum>) -> Result<Datum, String> {
        let condition: Condition = self.reader.read(&Datum::List(request), self.scope(&[]))?;
        Ok(Datum::Flag(subject.is_some_and(|this| {
            let occasion = Occasion {
                this,
                ..self.occasion
            };
            occasion.all_hold(self.world, self.cache, &[condition])
        })))
    }

    fn act(
        &mut self,
        subject: Option<Id>,
        action: &ScriptAction,
        mut arguments: Vec<Datum>,
    ) -> Result<(), String> {
        self.orders()?;
        self.meter.charge(STEPS_PER_ACTION)?;
        let mut cast = TemplateCast::default();
        if arguments.len() == action.arity() + 1 {
            cast = self.cast(&arguments.pop().unwrap_or_default())?;
        }
        let roles = cast.names();
        let mut scope = self.scope(&roles);
        // Anywhere else an entity would be kept as its key, which is not for builders to read.
        if !action.takes_entity() {
            scope.handles = &[];
        }
        let instruction: Instruction = self.reader.read(&action.request(arguments)?, scope)?;
        if let Some(this) = self.in_bounds(subject)? {
            if let Some(name) = instruction.target()
                && let Some(target) = self.occasion.resolve(self.world, name)
                && self.in_bounds(Some(target))?.is_none()
            {
                return Ok(());
            }
            let is_bystander = self.world[this].is_alive()
                && this != self.occasion.this
                && Some(this) != self.occasion.actor;
            if is_bystander && matches!(instruction, Instruction::Send(_)) {
                return Err("only the actor can be sent anywhere".to_owned());
            }
            self.orders()?.push(ScriptOrder::Do {
                this,
                instruction: Arc::new([instruction]),
                cast,
            });
        }
        Ok(())
    }

    /// A player who has walked out of bounds is as one who has left the game, so that nobody can make a script fail by it.
    fn in_bounds(&self, subject: Option<Id>) -> Result<Option<Id>, String> {
        match subject {
            Some(id) if !is_in_bounds(self.world, self.script, self.occasion, id) => {
                if self.world.is_player(id) || self.world.is_carried_by_player(id) {
                    Ok(None)
                } else {
                    Err(OUT_OF_BOUNDS.to_owned())
                }
            }
            _ => Ok(subject),
        }
    }

    /// What a description's function has returned.
    pub fn description(
        &self,
        [text, cast]: [Datum; 2],
    ) -> Result<Option<(String, TemplateCast)>, String> {
        if matches!(text, Datum::Nil | Datum::Flag(false)) {
            return Ok(None);
        }
        let cast = self.cast(&cast)?;
        let template = self.reader.template(&text, self.scope(&cast.names()))?;
        Ok(Some((template, cast)))
    }

    fn cast(&self, datum: &Datum) -> Result<TemplateCast, String> {
        let mut cast = TemplateCast::default();
        match datum {
            Datum::Nil => {}
            Datum::List(items) if items.is_empty() => {}
            Datum::Map(roles) if roles.len() <= MOST_ROLES => {
                for (role, entity) in roles {
                    if FIXED_ROLES.contains(&role.as_str()) {
                        return Err(format!(
                            "`{role}` is a role already, so choose another name"
                        ));
                    }
                    cast.0
                        .push((role.clone(), self.handles.id(self.world, entity)?));
                }
            }
            other => {
                return Err(format!(
                    "only a table of up to {MOST_ROLES} roles can come last, and this is {}",
                    other.sort()
                ));
            }
        }
        Ok(cast)
    }

    fn scope<'s>(&'s self, roles: &'s [&'s str]) -> RequestScope<'s> {
        RequestScope {
            handles: self.handles.keys(),
            roles,
        }
    }

    fn orders(&mut self) -> Result<&mut Vec<ScriptOrder>, String> {
        let refusal = "a condition or a description cannot change anything";
        self.orders.as_mut().ok_or_else(|| refusal.to_owned())
    }
}
