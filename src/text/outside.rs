//! Text that comes into a script from outside, as what a player typed does. Its opening brackets go in as
//! noncharacters, so however a script cuts and joins it, none of it can become part of a template.

const BRACE: &str = "\u{FDD0}";
const BRACKET: &str = "\u{FDD1}";

/// As a script gets it.
pub fn for_script(text: &str) -> String {
    text.replace('{', BRACE).replace('[', BRACKET)
}

/// A script's string, where it is not a template.
pub fn in_plain_text(text: &str) -> String {
    with_brackets(text, "{", "[")
}

/// A script's string, where braces read state and have no escape, as in what a creature says.
pub fn in_speech(text: &str) -> String {
    with_brackets(text, "(", "[")
}

/// A script's string, where it is a template.
pub fn in_template(text: &str) -> String {
    with_brackets(text, "{{", "[[")
}

fn with_brackets(text: &str, brace: &str, bracket: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.replace(BRACE, brace).replace(BRACKET, bracket)
}
