//! How languages, and skill in them, are spoken of.

use crate::perception::HeardLanguage;
use crate::world::definition::Fluency;

/// "in Harbour Cant", "in broken English".
pub(super) fn in_language(language: HeardLanguage) -> String {
    let HeardLanguage::Named(name, judged) = language else {
        return "in a language you do not know".to_owned();
    };
    let manner = match judged.map(Fluency::percent) {
        Some(..50) => "broken",
        Some(50..90) => "halting",
        _ => return format!("in {name}"),
    };
    format!("in {manner} {}", without_article(name))
}

/// The name of a language as it follows an adjective, or "some" or "no".
pub fn without_article(name: &str) -> &str {
    name.strip_prefix("the ").unwrap_or(name)
}

/// How much of a language someone knows, as it follows "You know".
pub fn knowledge_of(name: &str, skill: Fluency) -> String {
    let bare = without_article(name);
    match skill.percent() {
        0 => format!("no {bare}"),
        1..25 => format!("a few words of {name} ({skill} in 100)"),
        25..50 => format!("some {bare} ({skill} in 100)"),
        50..90 => format!("a good deal of {name} ({skill} in 100)"),
        90..100 => format!("nearly every word of {name} ({skill} in 100)"),
        _ => format!("{name} perfectly"),
    }
}
