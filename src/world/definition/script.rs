//! A world's Luau scripts, and the names of their functions.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Deserialize;

/// A function of the table that a script returns, written `"file.function"`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "String")]
pub struct FunctionName {
    /// The name of its file, in lower case and without `.luau`.
    pub script: String,
    /// Its name in the table.
    pub function: String,
}

impl From<String> for FunctionName {
    fn from(written: String) -> Self {
        let (script, function) = written.rsplit_once('.').unwrap_or(("", &written));
        Self {
            script: script.to_lowercase(),
            function: function.to_owned(),
        }
    }
}

impl fmt::Display for FunctionName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.script, self.function)
    }
}

/// One `.luau` file.
#[derive(Debug, Clone, PartialEq)]
pub struct CompiledScript {
    /// As it is shown to builders.
    pub path: String,
    /// What the compiler made of it.
    pub bytecode: Vec<u8>,
}

/// All of a world's scripts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scripts {
    /// Each by the name of its file.
    pub files: BTreeMap<String, CompiledScript>,
    /// The ids that the world declares, in one set for each kind. What a script asks for is checked against them.
    pub declared: Vec<BTreeSet<String>>,
    /// The first word of every `Command`, so that no other word need be sought among the things in a room.
    pub command_words: BTreeSet<String>,
}

impl Scripts {
    /// How many files have been added, changed or removed.
    pub fn differences_from(&self, old: &Self) -> usize {
        let names: BTreeSet<&String> = self.files.keys().chain(old.files.keys()).collect();
        let differs = |name: &&String| self.files.get(*name) != old.files.get(*name);
        names.into_iter().filter(differs).count()
    }
}
