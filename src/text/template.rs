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

use std::borrow::Cow;

use crate::english::{Pronouns, capitalise, conjugate, possessive};

/// Someone or something in a sentence, as one reader knows them.
#[derive(Debug, Clone)]
pub struct Party<'a> {
    /// Equal for the same one in two roles, who is then "herself".
    pub identity: u64,
    pub definite: Cow<'a, str>,
    /// `None` if it is the same, as a name is.
    pub indefinite: Option<Cow<'a, str>>,
    pub pronouns: &'a Pronouns,
    /// Whether the name takes a plural verb.
    pub plural: bool,
}

impl Party<'_> {
    fn is_reader(&self) -> bool {
        self.pronouns.they() == Pronouns::YOU.they()
    }
}

pub enum Slot<'a> {
    Party(Party<'a>),
    /// Inserted as it is, and never read as a template.
    Text(Cow<'a, str>),
}

enum Piece<'t> {
    Literal(&'t str),
    Role { name: &'t str, form: Form<'t> },
    Verb(&'t str),
    Unclosed(&'t str),
}

#[derive(Clone, Copy)]
enum Form<'t> {
    Definite,
    Indefinite,
    Possessive,
    Pronoun(&'t str),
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
        (&inner[..dot], Form::Pronoun(&inner[dot + 1..]))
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
            Piece::Role { name, .. } if !roles.contains(&name) => {
                return Err(format!(
                    "`{name}` is not a role here; the roles are {}",
                    roles.join(", ")
                ));
            }
            Piece::Role {
                form: Form::Pronoun(model),
                ..
            } if Pronouns::THEY.like(model).is_none() => {
                return Err(format!(
                    "`{model}` is not one of they, them, their, theirs and themself"
                ));
            }
            Piece::Role { .. } => has_subject = true,
            Piece::Verb(verb) if !has_subject => {
                return Err(format!("`[{verb}]` has no role before it to agree with"));
            }
            Piece::Verb(_) | Piece::Literal(_) => {}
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

#[derive(Clone, Copy)]
struct Subject<'t> {
    role: &'t str,
    identity: u64,
    singular: bool,
}

pub fn render<'a>(template: &str, slot: impl Fn(&str) -> Option<Slot<'a>>) -> String {
    let mut out = String::with_capacity(template.len() + 96);
    let mut subject: Option<Subject> = None;
    let mut mentioned: Option<Subject> = None;
    let mut just_mentioned = false;
    for piece in pieces(template) {
        match piece {
            Piece::Literal(text) | Piece::Unclosed(text) => {
                let between = text.trim_ascii();
                just_mentioned &=
                    between.is_empty() || (between.ends_with("ly") && !between.contains(' '));
                if text.bytes().any(|byte| matches!(byte, b'.' | b'!' | b'?')) {
                    subject = None;
                }
                out.push_str(text);
            }
            Piece::Verb(verb) => {
                if just_mentioned || subject.is_none() {
                    subject = mentioned;
                }
                just_mentioned = false;
                out.push_str(&conjugate(
                    verb,
                    subject.is_none_or(|subject| subject.singular),
                ));
            }
            Piece::Role { name, form } => match slot(name) {
                Some(Slot::Party(party)) => {
                    let again = subject.is_some_and(|subject| {
                        subject.identity == party.identity && subject.role != name
                    });
                    let words = words_for(&party, form, again);
                    if starts_sentence(&out)
                        && !words
                            .trim_start_matches(char::is_control)
                            .starts_with(char::is_uppercase)
                    {
                        out.push_str(&capitalise(&words));
                    } else {
                        out.push_str(&words);
                    }
                    let plural = match form {
                        Form::Definite | Form::Indefinite => party.plural,
                        Form::Pronoun("they") => party.pronouns.plural,
                        _ => continue,
                    };
                    mentioned = Some(Subject {
                        role: name,
                        identity: party.identity,
                        singular: !plural,
                    });
                    just_mentioned = true;
                    if matches!(form, Form::Pronoun(_)) {
                        subject = mentioned;
                    }
                }
                Some(Slot::Text(text)) if !text.is_empty() => out.push_str(&text),
                _ => out.truncate(out.trim_end_matches(' ').len()),
            },
        }
    }
    out
}

fn words_for<'p>(party: &'p Party, form: Form, is_subject_again: bool) -> Cow<'p, str> {
    match form {
        Form::Definite | Form::Indefinite if is_subject_again => party.pronouns.themself().into(),
        Form::Definite => Cow::Borrowed(&party.definite),
        Form::Indefinite => Cow::Borrowed(party.indefinite.as_ref().unwrap_or(&party.definite)),
        Form::Possessive if is_subject_again || party.is_reader() => party.pronouns.their().into(),
        Form::Possessive => possessive(&party.definite, party.plural).into(),
        Form::Pronoun(model) => party.pronouns.like(model).unwrap_or_default().into(),
    }
}

fn starts_sentence(before: &str) -> bool {
    let before = before.trim_end_matches(|c: char| c.is_control() && c != '\n');
    before.is_empty()
        || before.ends_with('\n')
        || [". ", "! ", "? "].iter().any(|end| before.ends_with(end))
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
        let (you, ann, sam) = (
            party(1, "you", Pronouns::YOU),
            party(2, "Ann", Pronouns::SHE),
            party(3, "Sam", Pronouns::THEY),
        );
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
        let (you, ann) = (
            party(1, "you", Pronouns::YOU),
            party(2, "Ann", Pronouns::SHE),
        );
        let template = "{actor} [bow], but {target} coldly [turn] and {actor.they} at last [go].";
        assert_eq!(
            read(template, &you, &ann),
            "You bow, but Ann coldly turns and you at last go."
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
