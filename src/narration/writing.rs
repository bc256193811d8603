//! Writing, as it is shown to a reader.

use super::languages::in_language;
use super::prose::paragraph;
use crate::english::capitalise;
use crate::perception::{HeardWord, ReadInk, ReadPassage, View};
use crate::text::{MARGIN, Style};
use crate::world::definition::{Key, WritingForm};
use crate::world::{Id, Seal};

/// How many characters of a note its board shows.
const LONGEST_OPENING: usize = 60;

/// The text for each passage, with who truly wrote it.
pub fn written_out<'a>(passages: &[ReadPassage<'a>]) -> Vec<(String, Option<&'a Key>)> {
    let mut texts = Vec::new();
    let mut last_heading = String::new();
    let mut follows_words = false;
    for passage in passages {
        let mut rows = Vec::new();
        match &passage.ink {
            ReadInk::Words { lines, language } => {
                let hand = passage.is_own.then(|| "in your own hand".to_owned());
                let remarks: Vec<String> =
                    language.map(in_language).into_iter().chain(hand).collect();
                let heading = remarks.join(", ");
                if heading != last_heading {
                    let said = if heading.is_empty() { "then" } else { &heading };
                    rows.push(format!("  {}:", capitalise(said)));
                } else if follows_words {
                    rows.push(MARGIN.trim_end().to_owned());
                }
                last_heading = heading;
                rows.extend(lines.iter().map(|words| in_margin(&joined(words))));
            }
            ReadInk::Signature { name: None, .. } => {
                rows.push("  There is a signature, which you cannot make out.".to_owned());
            }
            ReadInk::Signature {
                name: Some(name),
                is_genuine,
            } => {
                let signed = if *is_genuine {
                    "Signed, in that person's own hand"
                } else {
                    "Signed"
                };
                rows.push(format!("  {signed}: {}", Style::Authored.paint(name)));
            }
            ReadInk::CrossedOut => rows.push("  Something has been crossed out.".to_owned()),
        }
        follows_words = matches!(passage.ink, ReadInk::Words { .. });
        texts.push((rows.join("\n"), passage.author));
    }
    texts
}

/// The first few words among some passages, with who truly wrote them.
pub fn opening_words<'a>(passages: &[ReadPassage<'a>]) -> Option<(String, Option<&'a Key>)> {
    passages.iter().find_map(|passage| {
        let ReadInk::Words { lines, .. } = &passage.ink else {
            return None;
        };
        let first = joined(lines.first()?);
        let opening = match first.char_indices().nth(LONGEST_OPENING) {
            Some((end, _)) => {
                let kept = &first[..end];
                format!(
                    "{} ...",
                    kept.rsplit_once(' ').map_or(kept, |(kept, _)| kept)
                )
            }
            None if lines.len() > 1 || passages.len() > 1 => format!("{first} ..."),
            None => first,
        };
        Some((
            format!("| {}", Style::Authored.paint(&opening)),
            passage.author,
        ))
    })
}

/// A player's text of several lines, each marked as theirs.
pub(super) fn quoted_lines(text: &str) -> String {
    text.split('\n')
        .map(in_margin)
        .collect::<Vec<_>>()
        .join("\n")
}

fn in_margin(line: &str) -> String {
    if line.is_empty() {
        MARGIN.trim_end().to_owned()
    } else {
        format!("{MARGIN}{}", Style::Authored.paint(line))
    }
}

fn joined(words: &[HeardWord]) -> String {
    let shown = words.iter().map(|word| match word {
        HeardWord::Understood(word) | HeardWord::Break(word) => *word,
        HeardWord::Foreign(word) => word.as_str(),
        HeardWord::Gap => "...",
    });
    shown.collect::<Vec<_>>().join(" ")
}

impl View<'_> {
    /// What a look tells of a thing that holds writing. It never says whether any is there, which would show where a
    /// block has hidden some.
    pub(super) fn writing_remarks(&self, id: Id) -> String {
        let world = self.world();
        let Some(writable) = world.writable(id) else {
            return String::new();
        };
        let mut stamp = "";
        let mut sentences = Vec::new();
        match world.seal(id) {
            Some(Seal::Whole {
                stamp: pressed,
                is_renewed,
            }) => {
                stamp = pressed.as_deref().unwrap_or_default();
                sentences.push(match pressed {
                    Some(_) => "{it} [be] sealed, and the wax bears the mark of {stamp}.",
                    None => "{it} [be] sealed.",
                });
                if *is_renewed {
                    sentences.push("Under the wax are the remains of an earlier seal.");
                }
            }
            Some(Seal::Broken) => sentences.push("The seal has been broken."),
            None => {}
        }
        if !world.is_sealed(id) {
            sentences.push(match writable.form {
                _ if writable.read_only => "You could 'read' {it.them}.",
                WritingForm::Sheet => "You could 'read' {it.them}, or 'write' on {it.them}.",
                WritingForm::Book => "You could 'read' {it.them}, or 'write' in {it.them}.",
                WritingForm::Board => {
                    "You could 'read' {it}, 'write' on {it.them} or 'pin' something up."
                }
            });
        }
        self.phrase(&paragraph(sentences), &[("it", id)], &[("stamp", stamp)])
    }
}
