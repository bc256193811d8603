//! Why a script stopped, and where.

use mlua::{Error, Lua, Value};

/// What the sandbox's own Luau is called in errors. No file has this name.
pub(super) const PRELUDE_NAME: &str = "<earshot>";

/// How far down the stack a builder's own line is sought.
const DEEPEST_FRAME: usize = 16;

/// A script that did not compile, or a call that did not return.
#[derive(Debug, Clone)]
pub(crate) struct ScriptFailure {
    /// The script that was running, and its line, counted from 1.
    pub place: Option<(String, usize)>,
    /// What went wrong.
    pub message: String,
}

impl From<String> for ScriptFailure {
    fn from(message: String) -> Self {
        Self {
            place: None,
            message,
        }
    }
}

impl From<Error> for ScriptFailure {
    fn from(error: Error) -> Self {
        message_of(&error).into()
    }
}

impl ScriptFailure {
    /// For an error that is being thrown, while its stack still stands.
    pub(super) fn of_thrown(lua: &Lua, thrown: &Value) -> Self {
        let message = match thrown {
            Value::Error(error) => message_of(error),
            Value::String(text) => in_plain_words(&text.to_string_lossy()),
            other => format!("it raised a {} as an error", other.type_name()),
        };
        let place = (0..DEEPEST_FRAME).find_map(|level| {
            lua.inspect_stack(level, |frame| {
                let line = frame.current_line()?;
                let script = frame.source().source?.strip_prefix('=')?.to_owned();
                (script != PRELUDE_NAME).then_some((script, line))
            })?
        });
        Self { place, message }
    }

    /// From the compiler's `LINE: MESSAGE`.
    pub(super) fn of_syntax(script: &str, error: &Error) -> Self {
        let text = message_of(error);
        if let Some((line, message)) = text.split_once(": ")
            && let Ok(line) = line.parse()
        {
            return Self {
                place: Some((script.to_owned(), line)),
                message: format!("syntax error: {message}"),
            };
        }
        text.into()
    }
}

/// What went wrong, without where.
pub(super) fn message_of(mut error: &Error) -> String {
    while let Error::CallbackError { cause, .. } = error {
        error = cause;
    }
    match error {
        Error::RuntimeError(text) | Error::MemoryError(text) => in_plain_words(text),
        Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    }
}

/// The first line, without the `SCRIPT:LINE: ` that Luau puts before it.
fn in_plain_words(text: &str) -> String {
    let text = text.lines().next().unwrap_or_default();
    if let Some((place, message)) = text.split_once(": ")
        && let Some((_, line)) = place.rsplit_once(':')
        && line.parse::<usize>().is_ok()
    {
        return message.to_owned();
    }
    text.to_owned()
}
