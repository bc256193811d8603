//! What each text and number may be, beyond what its type says.

use super::faults::shortened;
use super::known::Catalogue;
use super::reader::Reader;
use super::syntax::{Node, one_line};
use crate::grammar;
use crate::text::template;
use crate::world::definition::{EVENT_ROLES, SHORTEST_WAIT_SECONDS, SOCIAL_ROLES};

const LONGEST_NAME: usize = 200;
const LONGEST_TEXT: usize = 20_000;

/// A rule passes through lists and options to the values in them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    /// Text on one line, or a decimal that is not negative.
    Plain,
    /// Left as it is, and so is everything in it.
    AsWritten,
    /// Text in which a blank line begins a new paragraph.
    Paragraphs,
    Name,
    Template(&'static [&'static str]),
    /// Text that is compared and never shown, and so is put in lower case.
    Words,
    /// One word that players type.
    Word,
    Direction,
    Id,
    /// The id of something that is declared for the whole world.
    Declared(Catalogue),
    Between(f64, f64),
    /// One rule for each part of a tuple, or for a map's keys and its values.
    Each(&'static [Rule]),
}

use Rule::*;

pub const SHARE: Rule = Between(0.0, 1.0);
pub const FACTOR: Rule = Between(0.0, 1000.0);
pub const SONS: Rule = Between(0.0, 1e6);
pub const AMOUNT: Rule = Between(0.0, 1e12);
pub const CENTIMETRES: Rule = Between(0.0, 1e7);
pub const CUBIC_METRES: Rule = Between(0.001, 1e9);
pub const SECONDS: Rule = Between(SHORTEST_WAIT_SECONDS as f64, 1e9);
pub const COORDINATE: Rule = Between(-1e9, 1e9);
pub const SENSE: Rule = Declared(Catalogue::Sense);
pub const EFFECT: Rule = Declared(Catalogue::Effect);
pub const PROTOTYPE: Rule = Declared(Catalogue::Prototype);
pub const SHARE_BY_SENSE: Rule = Each(&[SENSE, SHARE]);
pub const DECIBELS_BY_SENSE: Rule = Each(&[SENSE, DECIBELS]);
const DECIBELS: Rule = Between(-1000.0, 1000.0);
const MARK: Rule = Declared(Catalogue::Mark);
const EVENT_TEXT: Rule = Template(&EVENT_ROLES);

impl Rule {
    /// The rule for a field or a variant of one of the definition's own types.
    pub fn within(self, owner: &str, member: &str) -> Self {
        match (owner, member) {
            _ if self == AsWritten => AsWritten,
            ("Reaction", "was") => Words,
            (_, "id" | "was") => Id,
            (_, "needs") => Words,
            (_, "seconds" | "heals") | ("Trigger", "Every") => SECONDS,
            (_, "sons" | "ambient") => SONS,
            (_, "scar_chance" | "through_open" | "through_closed") | ("Condition", "Chance") => {
                SHARE
            }
            ("Container", "mouth") => CENTIMETRES,
            ("Container", "capacity") | ("EffectState", "from") => AMOUNT,
            ("Disguise", "appearance") | ("Terrain", "name") | ("EffectState", "cloud") => Name,
            ("Disguise", "quality") => DECIBELS,
            ("SenseDef", "falloff") => Between(0.0, 1000.0),
            ("EventDef", "sense") => SENSE,
            ("EventDef" | "Variant" | "Note" | "MarkDef", "text")
            | ("TimedDef", "begins" | "ends" | "parted")
            | ("Note", "announce")
            | ("MarkDef", "healed")
            | ("Reaction", "otherwise")
            | ("Instruction", "Tell") => EVENT_TEXT,
            ("MarkDef", "scar") | ("Condition", "Marked") | ("Instruction", "Mark" | "Unmark") => {
                MARK
            }
            ("MarkDef", "perception") | ("EffectState", "senses") => DECIBELS_BY_SENSE,
            ("EffectState", "prevents") => Each(&[Word, Plain]),
            ("Material", "density") => Between(0.0, 100.0),
            ("Material", "passes") => SHARE_BY_SENSE,
            ("Social", "verb") | ("Trigger", "Verb") => Word,
            ("Social", "preps") | ("Region", "terrain") | ("EffectChange", "state") => Words,
            ("Social", "alone" | "toward" | "with" | "asks" | "returned" | "countered") => {
                Template(&SOCIAL_ROLES)
            }
            ("Social", "sound") => Each(&[SONS, Plain]),
            ("Terrain", "description") => Paragraphs,
            ("Region", "height" | "depth") => Between(0.0, 1e9),
            ("Shape", "Box") => COORDINATE,
            ("Shape", "Circle") => Each(&[COORDINATE, Plain]),
            ("Shape", "Map") => Each(&[COORDINATE, AsWritten]),
            ("EffectChange", "effect") | ("Extent", "Context") => EFFECT,
            ("EffectChange", "volume") => CUBIC_METRES,
            ("Condition", "Context") => Each(&[EFFECT, Words]),
            ("Condition", "AtLeast") | ("Instruction", "Add") => {
                Each(&[Words, Between(-1e12, 1e12)])
            }
            ("Instruction", "Say" | "Shout" | "Pose") => Plain,
            ("Instruction", "After") => Each(&[SECONDS, Words]),
            ("Instruction", "Go") => Direction,
            ("Instruction", "Make") => Each(&[PROTOTYPE, Plain, Words]),
            ("Instruction", "Offer") => PROTOTYPE,
            ("Instruction", "Perception") => Each(&[SENSE, DECIBELS, SECONDS]),
            ("Trigger" | "Condition" | "Instruction", _) => Words,
            _ => Plain,
        }
    }

    pub fn part(self, index: usize) -> Self {
        if let Each(rules) = self {
            rules.get(index).copied().unwrap_or(Plain)
        } else {
            self
        }
    }
}

impl Reader {
    /// The text as the world keeps it. A fault is reported, and the text is returned all the same.
    pub fn tidy(&self, at: Node, text: &str, rule: Rule) -> String {
        if rule == AsWritten {
            return text.to_owned();
        }
        if let Some(control) = text
            .chars()
            .find(|c| c.is_control() && !matches!(c, '\n' | '\r' | '\t'))
        {
            let message = format!(
                "this text holds the control character U+{:04X}",
                u32::from(control)
            );
            self.faults.error(at, message, "take it out");
        }
        let mut text = if rule == Paragraphs {
            paragraphs(text)
        } else {
            one_line(text)
        };
        let longest = if matches!(rule, Plain | Paragraphs | Template(_)) {
            LONGEST_TEXT
        } else {
            LONGEST_NAME
        };
        if text.len() > longest && text.chars().count() > longest {
            self.faults.error(
                at,
                "this text is too long",
                format!("keep it to {longest} characters"),
            );
            text.truncate(text.floor_char_boundary(longest));
        }
        if matches!(rule, Words | Word | Direction | Id | Declared(_)) {
            text = text.to_lowercase();
        }
        match rule {
            Name | Word | Direction | Id if text.is_empty() => {
                self.faults.error(
                    at,
                    "this cannot be empty",
                    "write a word between the quotes",
                );
            }
            Name if ["a ", "an ", "the "]
                .iter()
                .any(|article| text.starts_with(article)) =>
            {
                self.faults.warn(
                    at,
                    "this name begins with an article",
                    "leave it out: the right one is added in play",
                );
            }
            Word | Direction if text.contains([' ', '/', '@']) => {
                self.faults.error(
                    at,
                    format!("`{}` is not one word", shortened(&text)),
                    "players type it as one word",
                );
            }
            Direction => {
                return grammar::Direction::parse(&text)
                    .map_or(text, |known| known.name.to_owned());
            }
            Id if !is_sound_id(&text) => {
                self.faults.error(
                    at,
                    format!("`{}` cannot be an id", shortened(&text)),
                    ID_ADVICE,
                );
            }
            Template(roles) => {
                if let Err(mistake) = template::check(&text, roles) {
                    self.faults.error(
                        at,
                        mistake,
                        "write `{actor} [nod]`, or `{{` and `[[` for plain brackets",
                    );
                }
            }
            Declared(catalogue) => self.known.check(&self.faults, at, catalogue, &text),
            _ => {}
        }
        text
    }
}

pub const ID_ADVICE: &str = "an id holds no `/`, `@` or `*`, and does not begin with `:`";

pub fn is_sound_id(id: &str) -> bool {
    !id.is_empty()
        && !id.contains(['/', '@', '*'])
        && !id.starts_with(':')
        && !id.contains(char::is_control)
}

fn paragraphs(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let paragraphs = lines
        .split(|line| line.trim().is_empty())
        .filter(|lines| !lines.is_empty());
    paragraphs
        .map(|lines| one_line(&lines.join(" ")))
        .collect::<Vec<_>>()
        .join("\n")
}
