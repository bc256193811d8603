//! The actions that scripts have, and their types for editors. Both are found by asking [`Instruction`] and
//! [`Condition`] what they would accept.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;

use super::requests::{BadRequest, RUN, RequestReader, RequestScope, Wanted, check_count};
use super::rules::Rule;
use crate::grammar::Prep;
use crate::luau::Datum;
use crate::world::definition::{Band, Condition, Instruction, Scripts};

/// The file of type definitions, but for what is filled in here.
const OUTLINE: &str = include_str!("earshot.d.luau.in");

/// What Luau has its own way to say, what must be known before a reaction runs, and the changes of state that a script must be able to read back.
const NOT_FOR_SCRIPTS: [&str; 11] = [
    RUN, "Refuse", "As", "Each", "OneOf", "Not", "Of", "Set", "Add", "Is", "AtLeast",
];

/// The actions that name something by its id, for which an entity will do.
const WITH_IDS: [&str; 3] = ["Make", "Move", "Send"];

/// An action as a script has it.
pub(crate) struct ScriptAction {
    /// Its variant of [`Instruction`].
    pub variant: &'static str,
    parameters: Vec<Wanted>,
    /// In a reaction it ends with a list of actions. In a script, those are the rest of the call.
    has_sequel: bool,
}

impl ScriptAction {
    /// How many arguments it takes.
    pub fn arity(&self) -> usize {
        self.parameters.len()
    }

    /// Whether one of them may be an entity.
    pub fn takes_entity(&self) -> bool {
        WITH_IDS.contains(&self.variant)
    }

    /// What a [`RequestReader`] reads as this action, with these arguments.
    pub fn request(&self, arguments: Vec<Datum>) -> Result<Datum, String> {
        check_count(&arguments, self.arity()).map_err(|fault| fault.to_string())?;
        let mut request = vec![Datum::Text(self.variant.to_owned())];
        request.extend(arguments);
        if self.has_sequel {
            request.resize(1 + self.arity(), Datum::Nil);
            request.push(Datum::List(Vec::new()));
        }
        Ok(Datum::List(request))
    }
}

/// Each action by the name of its method: `say_in` for `SayIn`.
pub(crate) static SCRIPT_ACTIONS: LazyLock<BTreeMap<String, ScriptAction>> = LazyLock::new(|| {
    let mut actions = BTreeMap::new();
    for variant in variants_of::<Instruction>() {
        let mut parameters = parameters(variant);
        let sequel = parameters.pop_if(|last| *last == Wanted::List);
        actions.insert(
            snake_case(variant),
            ScriptAction {
                variant,
                parameters,
                has_sequel: sequel.is_some(),
            },
        );
    }
    actions
});

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// What is wanted first, of all that `datum` lacks.
fn lacking<T: DeserializeOwned>(datum: &Datum) -> Option<Wanted> {
    let reader = RequestReader::new(&Scripts::default());
    match reader.decode::<T>(datum, Rule::AsWritten, RequestScope::default()) {
        Err(BadRequest::Mismatch { wanted, found }) if found == Datum::Nil.sort() => Some(wanted),
        _ => None,
    }
}

fn variants_of<T: DeserializeOwned>() -> Vec<&'static str> {
    let Some(Wanted::Choice(_, variants)) = lacking::<T>(&Datum::Nil) else {
        unreachable!("it is an enum");
    };
    let mut variants = variants.to_vec();
    variants.retain(|name| !NOT_FOR_SCRIPTS.contains(name));
    variants
}

/// Gives an action one argument after another, until it wants no more.
fn parameters(action: &str) -> Vec<Wanted> {
    let mut request = vec![Datum::Text(action.to_owned())];
    let mut parameters = Vec::new();
    while let Some(wanted) = lacking::<Instruction>(&Datum::List(request.clone())) {
        parameters.push(wanted);
        request.push(match wanted {
            Wanted::Flag => Datum::Flag(true),
            Wanted::Number | Wanted::Plain => Datum::Number(1.0),
            Wanted::Text => Datum::Text("d6".to_owned()),
            Wanted::List => Datum::List(Vec::new()),
            Wanted::Fields(_) => Datum::Map(Default::default()),
            Wanted::Choice(_, variants) => Datum::Text(variants[0].to_owned()),
        });
    }
    parameters
}

fn union(names: &[&str]) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("\"{name}\"")).collect();
    quoted.join(" | ")
}

fn type_of(wanted: Wanted, action: &ScriptAction) -> String {
    match wanted {
        Wanted::Flag => "boolean".to_owned(),
        Wanted::Number => "number".to_owned(),
        Wanted::Text if action.takes_entity() => "string | Entity".to_owned(),
        Wanted::Text => "string".to_owned(),
        Wanted::List => "{ any }".to_owned(),
        Wanted::Plain => "boolean | number | string".to_owned(),
        Wanted::Fields(names) if names.contains(&"text") => "string | Fields".to_owned(),
        Wanted::Fields(_) => "Fields".to_owned(),
        Wanted::Choice(_, variants) if variants == variants_of::<Prep>() => "Prep".to_owned(),
        Wanted::Choice(_, variants) => union(variants),
    }
}

/// The text of `earshot.d.luau`.
pub fn type_definitions() -> String {
    let mut actions = Vec::new();
    for (method, action) in SCRIPT_ACTIONS.iter() {
        let mut list = vec!["self".to_owned()];
        for (letter, &wanted) in ('a'..).zip(&action.parameters) {
            list.push(format!("{letter}: {}", type_of(wanted, action)));
        }
        if list.len() > 1 {
            list.push("cast: Cast?".to_owned());
        }
        actions.push(format!("\tfunction {method}({}): ()", list.join(", ")));
    }
    OUTLINE
        .replace("$PREPS", &union(&variants_of::<Prep>()))
        .replace("$BANDS", &union(&variants_of::<Band>()))
        .replace("$CONDITIONS", &union(&variants_of::<Condition>()))
        .replace("$ACTIONS", &actions.join("\n"))
}
