//! Calls a world's functions, as actions, conditions and descriptions.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::call::{ScriptCall, ScriptOrder, method_names};
use super::complaints::{Complaints, one_short_line};
use super::handles::Handles;
use super::state::PendingState;
use crate::content::RequestReader;
use crate::luau::{Datum, Sandbox, StepMeter};
use crate::perception::{Occasion, PerceptionCache, ScriptOracle, TemplateCast};
use crate::text::outside;
use crate::world::definition::{FunctionName, Scripts};
use crate::world::{Id, Role, World};

/// The most lines that one command's calls print.
const MOST_PRINTED: usize = 40;

/// What a player gave for one argument of a builder's command.
#[derive(Debug, Clone)]
pub enum TypedArgument {
    Entity(Id),
    Number(i64),
    Word(String),
    /// The player's own words.
    Text(String),
}

/// Each argument, by its name.
pub type TypedArguments = Vec<(String, TypedArgument)>;

/// Runs whichever scripts the world now has. It starts no sandbox until one is called.
#[derive(Default)]
pub struct Interpreter {
    loaded: RefCell<Option<LoadedScripts>>,
    meter: Rc<StepMeter>,
    /// What earlier commands and timers have spent since [`Self::take_percent_spent`] was last called.
    percent_spent: Cell<usize>,
    complaints: RefCell<Vec<String>>,
    printed: RefCell<Vec<(Id, String)>>,
}

/// What lasts until the next reload.
struct LoadedScripts {
    scripts: Arc<Scripts>,
    sandbox: Sandbox,
    reader: RequestReader,
    complaints: Complaints,
}

/// What scripts have to say at the end of a command or timer.
pub struct ScriptNews {
    /// For builders and the log.
    pub complaints: Vec<String>,
    /// Lines for the builders who set off a `print`.
    pub printed: Vec<(Id, String)>,
}

impl LoadedScripts {
    fn new(scripts: &Arc<Scripts>, meter: &Rc<StepMeter>) -> Self {
        let own = scripts.clone();
        let bytecode_of = move |name: &str| Some(own.files.get(name)?.bytecode.clone());
        Self {
            scripts: scripts.clone(),
            sandbox: Sandbox::new(meter.clone(), method_names(), bytecode_of),
            reader: RequestReader::new(scripts),
            complaints: Complaints::default(),
        }
    }
}

impl Interpreter {
    /// Calls a function as an action. `None` if it failed.
    pub fn orders_of(
        &self,
        world: &World,
        cache: &PerceptionCache,
        name: &FunctionName,
        occasion: Occasion,
        typed: &[(String, TypedArgument)],
    ) -> Option<Vec<ScriptOrder>> {
        self.call(world, cache, name, occasion, Some(typed), |call, _| {
            Ok(call.orders.take().unwrap_or_default())
        })
    }

    /// Only a call that is given `typed` may ask for changes.
    fn call<T>(
        &self,
        world: &World,
        cache: &PerceptionCache,
        name: &FunctionName,
        occasion: Occasion,
        typed: Option<&[(String, TypedArgument)]>,
        conclude: impl FnOnce(&mut ScriptCall, [Datum; 2]) -> Result<T, String>,
    ) -> Option<T> {
        // No script runs inside another, even if what it asks about depends on one.
        let mut loaded = self.loaded.try_borrow_mut().ok()?;
        let scripts = &world.definition.scripts;
        loaded.take_if(|loaded| !Arc::ptr_eq(&loaded.scripts, scripts));
        let loaded = loaded.get_or_insert_with(|| LoadedScripts::new(scripts, &self.meter));
        let mut call = ScriptCall {
            world,
            cache,
            reader: &loaded.reader,
            meter: &self.meter,
            script: &name.script,
            occasion,
            handles: Handles::default(),
            pending: PendingState::default(),
            orders: typed.map(|_| Vec::new()),
            printed: Vec::new(),
        };
        let arguments = vec![
            call.handles.of(world, occasion.this),
            call.handles.of(world, occasion.actor),
            table_of(world, typed.unwrap_or_default(), &mut call.handles),
        ];
        let mut host = |name: &str, arguments| call.answer(name, arguments);
        let outcome = loaded
            .sandbox
            .call(&name.script, &name.function, arguments, &mut host)
            .and_then(|results| Ok(conclude(&mut call, results)?));
        self.keep_printed(world, occasion.actor, &call.printed);
        if let Err(failure) = &outcome {
            let complaint = loaded.complaints.add(scripts, name, failure, world.now);
            self.complaints.borrow_mut().extend(complaint);
        }
        outcome.ok()
    }

    fn keep_printed(&self, world: &World, actor: Option<Id>, lines: &[String]) {
        if let Some(actor) = actor
            && world.is_player(actor)
            && world.person(actor).role >= Role::Builder
        {
            let mut printed = self.printed.borrow_mut();
            printed.extend(lines.iter().map(|line| (actor, one_short_line(line))));
            printed.truncate(MOST_PRINTED);
        }
    }

    /// Whether the command in progress has used half of what its scripts may.
    pub fn is_half_spent(&self) -> bool {
        self.meter.percent_spent() >= 50
    }

    /// Ends a command or a timer, so that the next has a whole allowance.
    pub fn finish(&self) -> ScriptNews {
        self.percent_spent
            .set(self.percent_spent.get() + self.meter.percent_spent());
        self.meter.reset();
        ScriptNews {
            complaints: self.complaints.take(),
            printed: self.printed.take(),
        }
    }

    /// What the commands and timers since the last time have spent, in percent of the allowance of one.
    pub fn take_percent_spent(&self) -> usize {
        self.percent_spent.take()
    }
}

fn table_of(world: &World, typed: &[(String, TypedArgument)], handles: &mut Handles) -> Datum {
    let mut table = BTreeMap::new();
    for (name, argument) in typed {
        let datum = match argument {
            TypedArgument::Entity(id) if world.exists(*id) => handles.of(world, *id),
            TypedArgument::Entity(_) => Datum::Nil,
            TypedArgument::Number(number) => Datum::Number(*number as f64),
            TypedArgument::Word(text) | TypedArgument::Text(text) => {
                Datum::Text(outside::for_script(text))
            }
        };
        table.insert(name.clone(), datum);
    }
    Datum::Map(table)
}

impl ScriptOracle for Interpreter {
    fn holds(
        &self,
        world: &World,
        cache: &PerceptionCache,
        name: &FunctionName,
        occasion: Occasion,
    ) -> bool {
        let answer = self.call(world, cache, name, occasion, None, |_, [answer, _]| {
            Ok(!matches!(answer, Datum::Nil | Datum::Flag(false)))
        });
        answer == Some(true)
    }

    fn describe(
        &self,
        world: &World,
        cache: &PerceptionCache,
        name: &FunctionName,
        this: Id,
        reader: Id,
    ) -> Option<(String, TemplateCast)> {
        let occasion = Occasion::new(this, Some(reader));
        self.call(world, cache, name, occasion, None, |call, results| {
            call.description(results)
        })?
    }
}
