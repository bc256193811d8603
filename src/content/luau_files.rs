//! Compiles a world's `.luau` files, and finds the functions that each gives.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::known::ScriptFacts;
use super::node::Node;
use super::reader::Reader;
use super::syntax::Source;
use crate::luau::{self, Sandbox, ScriptFailure, StepMeter};
use crate::world::definition::CompiledScript;

/// The extension of a script.
pub const SCRIPT: &str = "luau";

const LONGEST_SCRIPT: usize = 256 << 10;

const TOP_LEVEL_HELP: &str =
    "a script's top level only makes `local` values and functions, and returns a table of them";

/// The name by which `Run` and `require` know a file. `None` if it is not a script.
pub(super) fn script_name(path: &str) -> Option<String> {
    let path = Path::new(path);
    let stem = path.file_stem()?.to_string_lossy();
    let is_script = path.extension()?.eq_ignore_ascii_case(SCRIPT);
    is_script.then(|| stem.to_lowercase())
}

/// Compiles the scripts among the sources, and declares their functions. `unchanged` is asked first, with the index
/// and the name of each.
pub(super) fn read(
    reader: &mut Reader,
    sources: &[Source],
    unchanged: impl Fn(usize, &str) -> Option<CompiledScript>,
) -> BTreeMap<String, CompiledScript> {
    let mut facts = ScriptFacts::default();
    let mut files = BTreeMap::new();
    let mut numbers = BTreeMap::new();
    for (number, source) in sources.iter().enumerate() {
        let Some(name) = script_name(source.path) else {
            continue;
        };
        if numbers.insert(name.clone(), number).is_some() {
            reader.duplicate(source.start(number), "name of a script", &name);
        } else if let Some(script) =
            unchanged(number, &name).or_else(|| compile(reader, source, number, &name))
        {
            files.insert(name.clone(), script);
        }
        facts.note_words(&source.text);
        facts.functions.insert(name, None);
    }
    // What requires a script that did not compile would seem to be at fault too.
    if !files.is_empty() && files.len() == numbers.len() {
        find_functions(reader, sources, &files, &numbers, &mut facts);
    }
    reader.known.scripts = Arc::new(facts);
    files
}

/// Runs the top level of each script. `numbers` has the index of each one's source.
fn find_functions(
    reader: &Reader,
    sources: &[Source],
    files: &BTreeMap<String, CompiledScript>,
    numbers: &BTreeMap<String, usize>,
    facts: &mut ScriptFacts,
) {
    let meter = Rc::new(StepMeter::default());
    let compiled = files.clone();
    let sandbox = Sandbox::new(meter.clone(), Vec::new(), move |name| {
        Some(compiled.get(name)?.bytecode.clone())
    });
    for (name, &own) in numbers {
        meter.reset();
        match sandbox.functions_of(name) {
            Ok(functions) => _ = facts.functions.insert(name.clone(), Some(functions)),
            Err(failure) => {
                let number = match &failure.place {
                    Some((script, _)) => numbers[script],
                    None => own,
                };
                let at = place_of(&failure, &sources[number], number);
                reader.faults.error(at, failure.message, TOP_LEVEL_HELP);
            }
        }
    }
}

fn compile(reader: &Reader, source: &Source, number: usize, name: &str) -> Option<CompiledScript> {
    if !source.is_text(number, &reader.faults) {
        return None;
    }
    if source.text.len() > LONGEST_SCRIPT {
        let message = format!("a script cannot have more than {LONGEST_SCRIPT} bytes");
        let help = "split it into several";
        reader.faults.error(source.start(number), message, help);
        return None;
    }
    match luau::compile(name, &source.text) {
        Ok(bytecode) => Some(CompiledScript {
            path: source.path.to_owned(),
            bytecode,
        }),
        Err(failure) => {
            let help = "look for the mistake in this line, or just before it";
            let at = place_of(&failure, source, number);
            reader.faults.error(at, failure.message, help);
            None
        }
    }
}

/// Luau tells only the line, so this is all of that but its indent. The end of the file is its last line.
fn place_of<'s>(failure: &ScriptFailure, source: &'s Source, file: usize) -> Node<'s> {
    let number = failure.place.as_ref().map_or(1, |(_, line)| *line);
    match source.text.trim_end().lines().take(number).last() {
        Some(line) => Node {
            file,
            text: line.trim(),
        },
        None => source.start(file),
    }
}
