//! A typed line, read no further than the checker needs.

/// Other words for the verbs that the checker cares about.
const SYNONYMS: [(&str, &[&str]); 12] = [
    ("accept", &["a", "y", "yes"]),
    ("deny", &["no"]),
    ("get", &["take", "pick", "grab", "seize", "hold"]),
    ("put", &["place"]),
    ("give", &["offer"]),
    ("trade", &["swap"]),
    ("wear", &["don"]),
    ("drive", &["steer", "row"]),
    ("exit", &["out"]),
    ("page", &["p", "tell"]),
    ("unblock", &["unignore"]),
    ("lie", &["lay"]),
];

/// The verbs by which one asks to be in a prox of someone.
pub const PLACING: [&str; 6] = ["approach", "stand", "sit", "kneel", "lie", "lean"];

/// What a player typed.
#[derive(Debug, Clone)]
pub struct Line(pub String);

impl Line {
    /// Whether it shows its typist again what they perceived earlier.
    pub fn reads_the_past(&self) -> bool {
        self.verb() == "recall" || matches!(&*self.0, "scene recap" | "scene log")
    }

    pub fn words(&self) -> Vec<&str> {
        self.0.split_whitespace().collect()
    }

    pub fn arguments(&self) -> Vec<&str> {
        self.0.split_whitespace().skip(1).collect()
    }

    pub fn verb(&self) -> &str {
        let first = self.0.split(' ').next().unwrap_or_default();
        if first.starts_with('\'') {
            return "say";
        }
        let known = SYNONYMS.iter().find(|(_, others)| others.contains(&first));
        known.map_or(first, |(verb, _)| verb)
    }

    pub fn names(&self, name: &str) -> bool {
        self.0.to_lowercase().contains(&name.to_lowercase())
    }

    pub fn agrees(&self) -> bool {
        matches!(self.verb(), "accept" | "return")
    }

    /// Whether it is one of a builder's, which may move or destroy anything.
    pub fn rebuilds(&self) -> bool {
        matches!(self.verb(), "destroy" | "reset")
    }

    /// What a storyteller has a creature do.
    pub fn voiced_verb(&self) -> Option<&str> {
        match self.words()[..] {
            ["as", _, verb, ..] => Some(verb),
            _ => None,
        }
    }

    /// What the typist wants to do, in the verbs of `consent ... for VERB`. Answers and talk want nothing.
    pub fn wishes(&self) -> Vec<&str> {
        if let ["return", .., "with", social] = self.words()[..] {
            return vec![social];
        }
        // These take a thing, and are socials for a person.
        if let [social @ ("grab" | "seize" | "hold"), ..] = self.words()[..] {
            return vec![social, "get", "move"];
        }
        match self.verb() {
            "accept" | "return" | "deny" | "counter" | "withdraw" | "consent" => Vec::new(),
            verb @ ("get" | "put" | "wear" | "throw") => vec![verb, "get", "move"],
            "look" | "say" | "whisper" | "shout" | "emote" | "ooc" | "page" | "chat" | "block"
            | "unblock" => Vec::new(),
            // Inside a vehicle, to go somewhere is to drive there, and to move whoever sits on it.
            verb @ ("travel" | "go" | "enter" | "drive") => vec![verb, "drive", "move"],
            verb if self.arguments().is_empty() => vec![verb, "drive", "move"],
            // What is given may be money.
            "give" if self.0.contains(" pence ") => vec!["pay"],
            "remove" => vec!["remove", "undress"],
            // One hides oneself, or a thing.
            "hide" => [&PLACING[..], &["put", "get", "move"]].concat(),
            verb => vec![verb],
        }
    }
}
