//! The virtual machine, in which nothing lasts from one call to the next.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{
    Error, Function, IntoLua, LightUserData, Lua, LuaOptions, LuaString, MultiValue, StdLib, Table,
    Value, VmState,
};

use super::datum::Datum;
use super::failure::{PRELUDE_NAME, ScriptFailure, message_of};
use super::meter::StepMeter;

const PRELUDE: &str = include_str!("prelude.luau");

/// What one call may allocate. Nothing is collected meanwhile, so this bounds all work that makes something.
const MOST_BYTES: usize = 2 << 20;

/// Garbage is collected between calls, once there is this much.
const MOST_GARBAGE: usize = 1 << 19;

/// Allocating this much counts as a step.
const BYTES_PER_STEP: usize = 128;

const STEPS_PER_CALL: usize = 40;
const STEPS_PER_REQUEST: usize = 10;

/// Answers what a script asks of the game, by the name of the function and its arguments.
pub(crate) type Host<'a> = dyn FnMut(&str, Vec<Datum>) -> Result<Datum, String> + 'a;

/// A script's text as bytecode.
pub(crate) fn compile(script: &str, text: &str) -> Result<Vec<u8>, ScriptFailure> {
    // The compiler would otherwise go straight to the built-in ones.
    Compiler::new()
        .set_mutable_globals(["pcall", "xpcall"])
        .compile(text)
        .map_err(|error| ScriptFailure::of_syntax(script, &error))
}

/// Runs one world's scripts.
pub(crate) struct Sandbox {
    lua: Lua,
    meter: Rc<StepMeter>,
    enter: Function,
    on_error: Function,
    /// What `on_error` has found.
    failure: Rc<RefCell<Option<ScriptFailure>>>,
    /// How much memory was in use after the last collection.
    floor: Cell<usize>,
}

impl Sandbox {
    /// `methods` are those of a handle, and `bytecode_of` gives what [`compile`] made of the script with that name.
    pub fn new(
        meter: Rc<StepMeter>,
        methods: Vec<String>,
        bytecode_of: impl Fn(&str) -> Option<Vec<u8>> + 'static,
    ) -> Self {
        Self::build(meter, methods, bytecode_of).expect("the prelude is sound")
    }

    fn build(
        meter: Rc<StepMeter>,
        methods: Vec<String>,
        bytecode_of: impl Fn(&str) -> Option<Vec<u8>> + 'static,
    ) -> mlua::Result<Self> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let load = lua.create_function(move |lua, script: String| {
            let bytecode = bytecode_of(&script)
                .ok_or_else(|| Error::runtime(format!("there is no script `{script}`")))?;
            lua.load(bytecode)
                .set_name(format!("={script}"))
                .set_mode(ChunkMode::Binary)
                .into_function()
        })?;
        let charged = meter.clone();
        let charge = lua.create_function(move |_, steps: f64| {
            charged.charge(steps as usize).map_err(Error::runtime)
        })?;
        let explain = lua.create_function(|_, error: Error| Ok(message_of(&error)))?;
        let prelude: Table = lua
            .load(PRELUDE)
            .set_name(format!("={PRELUDE_NAME}"))
            .call((lua.globals(), methods, load, charge, explain))?;
        lua.set_type_metatable::<LightUserData>(Some(prelude.get("entity")?));
        lua.sandbox(true)?;
        lua.globals().set_readonly(true);

        let failure: Rc<RefCell<Option<ScriptFailure>>> = Rc::default();
        let found = failure.clone();
        let on_error = lua.create_function(move |lua, thrown: Value| {
            found.replace(Some(ScriptFailure::of_thrown(lua, &thrown)));
            Ok(())
        })?;
        let stepped = meter.clone();
        let unwinding = failure.clone();
        lua.set_interrupt(move |_| {
            // Only the prelude's last return is left to run by then.
            if unwinding.borrow().is_none() {
                stepped.charge(1).map_err(Error::runtime)?;
            }
            Ok(VmState::Continue)
        });
        lua.gc_stop();
        Ok(Self {
            enter: prelude.get("enter")?,
            floor: Cell::new(lua.used_memory()),
            lua,
            meter,
            on_error,
            failure,
        })
    }

    /// Runs a script's top level, and returns the names of the functions in the table that it returns.
    pub fn functions_of(&self, script: &str) -> Result<Vec<String>, ScriptFailure> {
        let mut host = |name: &str, _| Err(format!("`{name}` works only inside a function"));
        let mut names = Vec::new();
        if let [Datum::List(listed), _] = self.run(script, None, Vec::new(), &mut host)? {
            for name in listed {
                if let Datum::Text(name) = name {
                    names.push(name);
                }
            }
        }
        Ok(names)
    }

    /// Returns the function's first two results.
    pub fn call(
        &self,
        script: &str,
        function: &str,
        arguments: Vec<Datum>,
        host: &mut Host,
    ) -> Result<[Datum; 2], ScriptFailure> {
        self.run(script, Some(function), arguments, host)
    }

    fn run(
        &self,
        script: &str,
        function: Option<&str>,
        arguments: Vec<Datum>,
        host: &mut Host,
    ) -> Result<[Datum; 2], ScriptFailure> {
        self.meter.charge(STEPS_PER_CALL)?;
        self.meter.begin_call();
        let before = self.lua.used_memory();
        self.lua.set_memory_limit(before + MOST_BYTES)?;
        let outcome = self.enter(script, function, arguments, host);
        self.lua.set_memory_limit(0)?;
        let after = self.lua.used_memory();
        // This call has done its work, so it is the next that fails if this was too much.
        _ = self
            .meter
            .charge(after.saturating_sub(before) / BYTES_PER_STEP);
        self.meter.end_call();
        let failure = self.failure.take();
        if after > self.floor.get() + MOST_GARBAGE {
            self.lua.gc_collect()?;
            self.lua.gc_stop();
            self.floor.set(self.lua.used_memory());
        }
        match (failure, outcome?) {
            (None, Some(results)) => Ok(results),
            (Some(failure), _) => Err(failure),
            // There was not enough left even to ask where it had got to.
            (None, None) => Err("not enough memory".to_owned().into()),
        }
    }

    /// `None` if the script raised an error.
    fn enter(
        &self,
        script: &str,
        function: Option<&str>,
        arguments: Vec<Datum>,
        host: &mut Host,
    ) -> mlua::Result<Option<[Datum; 2]>> {
        let meter = &*self.meter;
        let mut values = MultiValue::with_capacity(arguments.len());
        for argument in arguments {
            values.push_back(argument.into_lua(&self.lua)?);
        }
        let (has_returned, first, second): (bool, Value, Value) = self.lua.scope(|scope| {
            let lent =
                scope.create_function_mut(|_, (name, values): (LuaString, MultiValue)| {
                    meter.charge(STEPS_PER_REQUEST).map_err(Error::runtime)?;
                    let mut arguments = Vec::with_capacity(values.len());
                    for value in &values {
                        arguments.push(Datum::copy(value, meter, 0)?);
                    }
                    host(&name.to_str()?, arguments).map_err(Error::runtime)
                })?;
            self.enter
                .call((lent, &self.on_error, script, function, values))
        })?;
        if !has_returned {
            return Ok(None);
        }
        Ok(Some([
            Datum::copy(&first, meter, 0)?,
            Datum::copy(&second, meter, 0)?,
        ]))
    }
}
