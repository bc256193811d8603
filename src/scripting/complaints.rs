//! What builders are told of scripts that fail, without a flood.

use std::collections::BTreeMap;

use crate::english::counted;
use crate::luau::ScriptFailure;
use crate::text::{clean, outside};
use crate::world::Millis;
use crate::world::definition::{FunctionName, Scripts};

/// In so long, a function is complained of once, and only [`MOST_AT_ONCE`] are.
const QUIET_MS: Millis = 60_000;
const MOST_AT_ONCE: usize = 5;
const LONGEST_LINE: usize = 300;

/// The functions that have failed since the scripts were loaded.
#[derive(Default)]
pub(super) struct Complaints(BTreeMap<FunctionName, Complaint>);

/// How things stand with one function.
#[derive(Default)]
struct Complaint {
    quiet_until: Millis,
    /// The failures that nobody has been told of.
    untold: usize,
}

impl Complaints {
    /// What to tell builders, unless they have heard enough for now.
    pub fn add(
        &mut self,
        scripts: &Scripts,
        name: &FunctionName,
        failure: &ScriptFailure,
        now: Millis,
    ) -> Option<String> {
        let recent = self
            .0
            .values()
            .filter(|each| each.quiet_until > now)
            .count();
        let complaint = self.0.entry(name.clone()).or_default();
        if complaint.quiet_until > now || recent >= MOST_AT_ONCE {
            complaint.untold += 1;
            return None;
        }
        complaint.quiet_until = now + QUIET_MS;
        let path = |script: &str| scripts.files.get(script).map_or("", |file| &file.path);
        let place = match &failure.place {
            Some((script, line)) => format!("{}:{line}", path(script)),
            None => path(&name.script).to_owned(),
        };
        let again = match std::mem::take(&mut complaint.untold) {
            0 => String::new(),
            untold => format!(
                ", as it had {} since the last report",
                counted(untold, "time")
            ),
        };
        let message = one_short_line(&failure.message);
        Some(format!("{place}: {name} failed{again}: {message}"))
    }
}

/// A script's own words, fit to be shown.
pub(super) fn one_short_line(text: &str) -> String {
    let text = outside::in_plain_text(&text[..text.floor_char_boundary(LONGEST_LINE)]);
    clean(&text).into_owned()
}
