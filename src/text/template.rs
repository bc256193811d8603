//! One template serves the actor, the target and the onlooker.
//!
//! | written | reads |
//! |---|---|
//! | `{actor}`, `{thing}` | you, Ann, the mug |
//! | `{a thing}` | a mug |
//! | `{actor's}` | your, Ann's |
//! | `{actor.they}`, `.them`, `.their`, `.theirs`, `.themself` | you, she |
//! | `[bow]` | bow, bows |
//!
//! A verb agrees with the name just before it or its adverb, or else with the last subject: `.they`, or that of the verb before.
//! A slot that is empty takes the space before it away. `{{` and `[[` are plain brackets.
//! A pronoun that is not well known never begins a sentence, where it could pass for a name: the name stands there instead.

use std::borrow::Cow;

use super::readout::Readout;
use super::style::{ROLL_MARK, Style};
use crate::english::{Case, Pronouns, capitalise, conjugate, is_well_known_pronoun, possessive};

/// Someone or something in a sentence, as one reader knows them.
#[derive(Debug, Clone)]
pub struct Party<'a> {
    /// Equal for the same one in two roles, who is then "herself".
    pub identity: u64,
    /// "the mug", "Ann" or "you".
    pub definite: Cow<'a, str>,
    /// `None` if it is the same, as a name is.
    pub indefinite: Option<Cow<'a, str>>,
    /// Those that this reader has for them.
    pub pronouns: &'a Pronouns,
    /// Whether the name takes a plural verb.
    pub plural: bool,
    /// Whether it is "you".
    pub is_reader: bool,
}

/// What fills a pair of braces.
pub enum Slot<'a> {
    Party(Party<'a>),
    /// Inserted as it is, and never read as a template.
    Text(Cow<'a, str>),
}

/// A template is a row of these.
enum Piece<'t> {
    Literal(&'t str),
    Role {
        name: &'t str,
        form: Form<'t>,
    },
    Verb(&'t str),
    /// All that is between the braces of a [`Readout`].
    Readout(&'t str),
    Unclosed(&'t str),
}

/// How a role is to be named.
#[derive(Clone, Copy)]
enum Form<'t> {
    Definite,
    Indefinite,
    Possessive,
    Pronoun(Case),
    /// A word after the dot that is no pronoun.
    Mistaken(&'t str),
}

fn pieces(template: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = template;
    std::iter::from_fn(move || {
        let close = match rest.as_bytes() {
            [] => return None,
            [b'{', b'{', ..] | [b'[', b'[', ..] => {
                let bracket = &rest[..1];
                rest = &rest[2..];
                return Some(Piece::Literal(bracket));
            }
            [b'{', ..] => b'}',
            [b'[', ..] => b']',
            bytes => {
                let end = bytes
                    .iter()
                    .position(|byte| matches!(byte, b'{' | b'['))
                    .unwrap_or(bytes.len());
                let (literal, after) = rest.split_at(end);
                rest = after;
                return Some(Piece::Literal(literal));
            }
        };
        let Some(end) = rest.bytes().position(|byte| byte == close) else {
            return Some(Piece::Unclosed(std::mem::take(&mut rest)));
        };
        let inner = &rest[1..end];
        rest = &rest[end + 1..];
        Some(if close == b']' {
            Piece::Verb(inner)
        } else if inner.bytes().any(|byte| byte == b':') {
            Piece::Readout(inner)
        } else {
            role(inner)
        })
    })
}

fn role(inner: &str) -> Piece<'_> {
    let (name, form) = if let Some(name) = inner.strip_prefix("a ") {
        (name, Form::Indefinite)
    } else if let Some(name) = inner.strip_suffix("'s") {
        (name, Form::Possessive)
    } else if let Some(dot) = inner.bytes().position(|byte| byte == b'.') {
        let model = &inner[dot + 1..];
        (
            &inner[..dot],
            Case::parse(model).map_or(Form::Mistaken(model), Form::Pronoun),
        )
    } else {
        (inner, Form::Definite)
    };
    Piece::Role { name, form }
}

/// Finds the first mistake in a template that may use only the given roles.
pub fn check(template: &str, roles: &[&str]) -> Result<(), String> {
    let mut has_subject = false;
    for piece in pieces(template) {
        match piece {
            Piece::Unclosed(rest) => {
                return Err(format!("the bracket in `{rest}` is never closed"));
            }
            Piece::Readout(inner) if !roles.contains(&"this") => {
                return Err(format!("`{inner}` reads state, which cannot be done here"));
            }
            Piece::Readout(inner) if Readout::parse(inner).is_none() => {
                return Err(format!(
                    "`{inner}` is not `id:key`, alone or with `|figures`, `|ordinal`, `#one|many` or `?yes|no`"
                ));
            }
            Piece::Role { name, .. } if !roles.contains(&name) => {
                return Err(format!(
                    "`{name}` is not a role here; the roles are {}",
                    roles.join(", ")
                ));
            }
            Piece::Role {
                form: Form::Mistaken(model),
                ..
            } => {
                return Err(format!(
                    "`{model}` is not one of they, them, their, theirs and themself"
                ));
            }
            Piece::Role { .. } => has_subject = true,
            Piece::Verb(verb) if !has_subject => {
                return Err(format!("`[{verb}]` has no role before it to agree with"));
            }
            Piece::Verb(_) | Piece::Literal(_) | Piece::Readout(_) => {}
        }
    }
    Ok(())
}

/// The names of the roles that a template mentions.
pub fn roles(template: &str) -> impl Iterator<Item = &str> {
    pieces(template).filter_map(|piece| match piece {
        Piece::Role { name, .. } => Some(name),
        _ => None,
    })
}

/// The verbs that a template makes agree.
pub fn verbs(template: &str) -> impl Iterator<Item = &str> {
    pieces(template).filter_map(|piece| match piece {
        Piece::Verb(verb) => Some(verb),
        _ => None,
    })
}

/// The slots of a template that read state, each as it is written.
pub fn readouts(template: &str) -> impl Iterator<Item = &str> {
    pieces(template).filter_map(|piece| match piece {
        Piece::Readout(inner) => Some(inner),
        _ => None,
    })
}

/// Marks a template as one that may hold a player's words, so that its line is indented where it wraps.
pub(crate) fn as_authored(mut template: String) -> String {
    let words = pieces(&template).find_map(|piece| match piece {
        Piece::Literal(text) if !text.trim_start().is_empty() => Some(text.trim_start()),
        _ => None,
    });
    if let Some(words) = words {
        let at = words.as_ptr().addr() - template.as_ptr().addr();
        template.insert(at, Style::Authored.mark());
        template.push(Style::Plain.mark());
    }
    template
}

/// Whom a verb agrees with, and how.
#[derive(Clone, Copy)]
struct Agreement<'t> {
    role: &'t str,
    identity: u64,
    singular: bool,
}

/// A template part of the way through being filled.
#[derive(Default)]
struct Rendering<'t> {
    text: String,
    /// The subject of the sentence so far.
    subject: Option<Agreement<'t>>,
    /// The last to be named in a form that a verb could follow.
    mentioned: Option<Agreement<'t>>,
    /// Whether nothing but an adverb has come since.
    just_mentioned: bool,
}

/// Fills a template with whatever `slot` gives for each name in it.
pub fn render<'a>(template: &str, slot: impl Fn(&str) -> Option<Slot<'a>>) -> String {
    let mut rendering = Rendering {
        text: String::with_capacity(template.len() + 96),
        ..Rendering::default()
    };
    for piece in pieces(template) {
        match piece {
            Piece::Literal(text) | Piece::Unclosed(text) => rendering.add_literal(text),
            Piece::Verb(verb) => rendering.add_verb(verb),
            Piece::Readout(inner) => match slot(inner) {
                Some(Slot::Text(text)) if !text.is_empty() => rendering.add_value(&text),
                _ => rendering.add_nothing(),
            },
            Piece::Role { name, form } => match slot(name) {
                Some(Slot::Party(party)) => rendering.add_party(name, &party, form),
                Some(Slot::Text(text)) if !text.is_empty() => rendering.text.push_str(&text),
                Some(Slot::Text(_)) | None => rendering.add_nothing(),
            },
        }
    }
    rendering.text
}

impl<'t> Rendering<'t> {
    fn add_literal(&mut self, text: &str) {
        let between = text.trim_ascii();
        let is_adverb = between.ends_with("ly") && !between.contains(' ');
        if !between.is_empty() && !is_adverb {
            self.just_mentioned = false;
        }
        if text.bytes().any(|byte| matches!(byte, b'.' | b'!' | b'?')) {
            self.subject = None;
        }
        self.text.push_str(text);
    }

    fn add_verb(&mut self, verb: &str) {
        if self.just_mentioned || self.subject.is_none() {
            self.subject = self.mentioned;
        }
        self.just_mentioned = false;
        let singular = self.subject.is_none_or(|subject| subject.singular);
        self.text.push_str(&conjugate(verb, singular));
    }

    fn add_value(&mut self, text: &str) {
        if starts_sentence(&self.text) {
            self.text.push_str(&capitalise(text));
        } else {
            self.text.push_str(text);
        }
    }

    fn add_nothing(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
    }

    fn add_party(&mut self, role: &'t str, party: &Party, written: Form) {
        let form = self.fitting_form(role, party, written);
        let words = words_for(party, form);
        let has_capital = words
            .trim_start_matches(char::is_control)
            .starts_with(char::is_uppercase);
        if !has_capital && starts_sentence(&self.text) {
            self.text.push_str(&capitalise(&words));
        } else {
            self.text.push_str(&words);
        }

        let is_subject = matches!(written, Form::Pronoun(Case::They));
        if !is_subject && !matches!(written, Form::Definite | Form::Indefinite) {
            return;
        }
        let plural = match form {
            Form::Pronoun(Case::They) => party.pronouns.plural,
            _ => party.plural,
        };
        self.mentioned = Some(Agreement {
            role,
            identity: party.identity,
            singular: !plural,
        });
        self.just_mentioned = true;
        if is_subject {
            self.subject = self.mentioned;
        }
    }

    /// The form that reads right here, which may not be the one that was written.
    fn fitting_form<'f>(&self, role: &str, party: &Party, written: Form<'f>) -> Form<'f> {
        let is_subject_again = self
            .subject
            .is_some_and(|subject| subject.identity == party.identity && subject.role != role);
        let case = match written {
            Form::Definite | Form::Indefinite if is_subject_again => Case::Themself,
            Form::Possessive if is_subject_again || party.is_reader => Case::Their,
            Form::Pronoun(case) => case,
            _ => return written,
        };
        if !follows_sentence(&self.text) || is_well_known_pronoun(party.pronouns.form(case)) {
            return Form::Pronoun(case);
        }
        match case {
            Case::They | Case::Them | Case::Themself => Form::Definite,
            Case::Their | Case::Theirs => Form::Possessive,
        }
    }
}

fn words_for<'p>(party: &'p Party, form: Form) -> Cow<'p, str> {
    match form {
        Form::Definite => Cow::Borrowed(&party.definite),
        Form::Indefinite => Cow::Borrowed(party.indefinite.as_ref().unwrap_or(&party.definite)),
        Form::Possessive => possessive(&party.definite, party.plural).into(),
        Form::Pronoun(case) => party.pronouns.form(case).into(),
        Form::Mistaken(_) => "".into(),
    }
}

/// Whether the next word takes a capital.
fn starts_sentence(before: &str) -> bool {
    let before = before.trim_end_matches(|c: char| c.is_control() && c != '\n');
    let quoted = before.strip_suffix("\" ").unwrap_or_default();
    before.is_empty()
        || before.ends_with('\n')
        || quoted.trim_end_matches(char::is_control).ends_with('.')
        || [". ", "! ", "? "].iter().any(|end| before.ends_with(end))
        || follows_signature(before)
        || before.ends_with(ROLL_MARK)
}

/// Whether the last line is so far only a name in brackets, and perhaps an indent.
fn follows_signature(before: &str) -> bool {
    let is_blank = |c: char| c == ' ' || c.is_control();
    let Some(open) = before.trim_end_matches(is_blank).strip_suffix(')') else {
        return false;
    };
    let line = open.rsplit('\n').next().unwrap_or_default();
    line.trim_start_matches(is_blank).starts_with('(') && !line.contains(')')
}

/// Whether a reader could take the next word to begin a sentence, as they might after a quotation or a bracket.
fn follows_sentence(before: &str) -> bool {
    let is_passed_over = |c: char| c != '\n' && (c.is_control() || " \"'“”‘’()".contains(c));
    let before = before.trim_end_matches(is_passed_over);
    before.is_empty() || before.ends_with(['\n', '.', '!', '?', '…'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn party(identity: u64, name: &'static str, pronouns: &'static Pronouns) -> Party<'static> {
        Party {
            identity,
            definite: name.into(),
            indefinite: None,
            pronouns,
            plural: name == "you",
            is_reader: name == "you",
        }
    }

    fn read(template: &str, actor: &Party, target: &Party) -> String {
        render(template, |role| match role {
            "actor" => Some(Slot::Party(actor.clone())),
            "target" => Some(Slot::Party(target.clone())),
            "typed" => Some(Slot::Text("{actor} [x]".into())),
            _ => None,
        })
    }

    #[test]
    fn each_verb_finds_its_subject() {
        let you = party(1, "you", Pronouns::YOU);
        let ann = party(2, "Ann", Pronouns::SHE);
        let sam = party(3, "Sam", Pronouns::THEY);
        let template = "{actor} [reach] {how} for {target's} hand and [smile], but {target.they} [step] back. {target} [frown].";
        assert_eq!(
            read(template, &you, &ann),
            "You reach for Ann's hand and smile, but she steps back. Ann frowns."
        );
        assert_eq!(
            read(template, &ann, &you),
            "Ann reaches for your hand and smiles, but you step back. You frown."
        );
        assert_eq!(
            read(template, &ann, &sam),
            "Ann reaches for Sam's hand and smiles, but they step back. Sam frowns."
        );
        assert_eq!(
            read(
                "{actor} [point] at {target}, at {target's} hat.",
                &ann,
                &ann
            ),
            "Ann points at herself, at her hat."
        );
    }

    #[test]
    fn an_adverb_does_not_part_a_verb_from_its_subject() {
        let you = party(1, "you", Pronouns::YOU);
        let ann = party(2, "Ann", Pronouns::SHE);
        let template = "{actor} [bow], but {target} coldly [turn] and {actor.they} at last [go].";
        assert_eq!(
            read(template, &you, &ann),
            "You bow, but Ann coldly turns and you at last go."
        );
    }

    #[test]
    fn only_a_well_known_pronoun_begins_a_sentence() {
        let template = "{actor.they} [nod] as {actor.they} [go]. {actor.their} hat falls. \"Oh!\" {actor.they} [say].";
        let read_with = |pronouns: &str| {
            let pronouns: Pronouns = pronouns.parse().unwrap();
            let eve = Party {
                pronouns: &pronouns,
                ..party(2, "Eve", Pronouns::IT)
            };
            read(template, &eve, &eve)
        };
        assert_eq!(
            read_with("ann/ann/anns/anns/annself/plural"),
            "Eve nods as ann go. Eve's hat falls. \"Oh!\" Eve says."
        );
        assert_eq!(
            read_with("ze/zir/zir/zirs/zirself"),
            "Ze nods as ze goes. Zir hat falls. \"Oh!\" ze says."
        );
        assert_eq!(
            read_with("she/her/ann/hers/herself"),
            "She nods as she goes. Eve's hat falls. \"Oh!\" she says."
        );
    }

    #[test]
    fn inserted_text_is_not_a_template() {
        let ann = party(2, "Ann", Pronouns::SHE);
        assert_eq!(
            read("{actor} {typed} [[sic]", &ann, &ann),
            "Ann {actor} [x] [sic]"
        );
    }

    #[test]
    fn mistakes_are_named() {
        assert!(check("{actor} [nod] to {actor.themself}.", &["actor"]).is_ok());
        for template in ["{actr}", "{actor.she}", "[nod]", "{actor} [nod"] {
            assert!(check(template, &["actor"]).is_err(), "{template}");
        }
    }
}
