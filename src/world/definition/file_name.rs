//! What builders call one of the world's files.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

const AREA_ENDING: &str = ".ron";
const SCRIPT_ENDING: &str = ".luau";

/// An area's or a script's file, without its folder and in lower case: `inn.ron`. No two files of a world share one.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct FileName(String);

impl FileName {
    pub fn of_area(id: &str) -> Self {
        Self(format!("{id}{AREA_ENDING}"))
    }

    pub fn of_script(name: &str) -> Self {
        Self(format!("{name}{SCRIPT_ENDING}"))
    }

    pub fn of_path(path: &str) -> Self {
        let name = Path::new(path).file_name().unwrap_or_default();
        Self(name.to_string_lossy().to_lowercase())
    }

    /// The id of its area, unless it is a script.
    pub fn area(&self) -> Option<&str> {
        self.0.strip_suffix(AREA_ENDING)
    }

    /// Its name as `Run` has it, if it is a script.
    pub fn script(&self) -> Option<&str> {
        self.0.strip_suffix(SCRIPT_ENDING)
    }

    /// As it is typed in commands: an area by its id alone.
    pub fn word(&self) -> &str {
        self.area().unwrap_or(&self.0)
    }
}

/// A name with neither ending is an area's.
impl From<String> for FileName {
    fn from(typed: String) -> Self {
        let name = Self(typed.trim().to_lowercase());
        if name.area().or(name.script()).is_some() {
            name
        } else {
            Self::of_area(&name.0)
        }
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
