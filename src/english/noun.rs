use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::countability::{is_plural, is_uncounted, plural_of};
use super::numbers::cardinal;
use super::spelling::{fold, is_double_quote};
use super::words::with_article;

/// Words that end the head of a name: the noun of "mug of ale" is "mug".
const AFTER_HEAD: [&str; 7] = ["of", "with", "in", "on", "to", "for", "from"];

/// The name of a thing, such as "silver spoon", in every form that prose needs. Its clones share those forms.
#[derive(Debug, Clone, Default)]
pub struct Noun(Arc<WrittenNoun>);

/// What a name is made of.
#[derive(Debug, Default)]
struct WrittenNoun {
    text: Box<str>,
    overrides: Option<Box<Overrides>>,
    /// Worked out on first use: most things in a large world are never named.
    forms: OnceLock<Box<Forms>>,
}

/// What a builder has given in place of the usual forms, or beside them.
#[derive(Debug, Clone, Default, PartialEq)]
struct Overrides {
    article: Option<String>,
    plural: Option<String>,
    aliases: Vec<String>,
}

/// All that is worked out from a name.
#[derive(Debug)]
struct Forms {
    definite: String,
    indefinite: String,
    many: String,
    is_plural: bool,
    is_uncounted: bool,
    adjectives: usize,
    head: String,
    words: Vec<String>,
    plural_head: String,
}

impl PartialEq for Noun {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text && self.0.overrides == other.0.overrides
    }
}

impl Eq for Noun {}

impl Hash for Noun {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.text.hash(hasher);
    }
}

impl Noun {
    pub fn new(text: &str) -> Self {
        Self::with(text, None, None, Vec::new())
    }

    /// A name with a builder's own article ("some", "the", or "" for none), plural and other words for it.
    pub fn with(
        text: &str,
        article: Option<String>,
        plural: Option<String>,
        aliases: Vec<String>,
    ) -> Self {
        let overrides = Overrides {
            article,
            plural,
            aliases,
        };
        let overrides = (overrides != Overrides::default()).then(|| Box::new(overrides));
        Self(Arc::new(WrittenNoun {
            text: text.into(),
            overrides,
            forms: OnceLock::new(),
        }))
    }

    /// The name of someone, which takes no article and is never plural.
    pub fn proper(text: &str) -> Self {
        Self::with(text, Some(String::new()), None, Vec::new())
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn definite(&self) -> &str {
        &self.forms().definite
    }

    pub fn indefinite(&self) -> &str {
        &self.forms().indefinite
    }

    /// The plural of the whole name: "mugs of ale".
    pub fn many(&self) -> &str {
        &self.forms().many
    }

    /// "a mug", "three mugs".
    pub fn counted(&self, n: usize) -> String {
        match n {
            1 => self.indefinite().to_owned(),
            _ if self.is_plural() => format!("{} sets of {}", cardinal(n), self.text()),
            _ if self.forms().is_uncounted => format!("{} lots of {}", cardinal(n), self.text()),
            _ => format!("{} {}", cardinal(n), self.many()),
        }
    }

    /// Whether one such thing takes a plural verb, as gloves do.
    pub fn is_plural(&self) -> bool {
        self.forms().is_plural
    }

    /// The noun itself, in lower case.
    pub fn head(&self) -> &str {
        &self.forms().head
    }

    pub fn adjectives(&self) -> usize {
        self.forms().adjectives
    }

    /// Whether a lower-case word names one of these.
    pub fn has_word(&self, word: &str) -> bool {
        self.forms().words.iter().any(|known| known == word)
    }

    /// Whether a lower-case word names several of these.
    pub fn has_plural_word(&self, word: &str) -> bool {
        self.forms().plural_head == word
    }

    fn forms(&self) -> &Forms {
        self.0.forms.get_or_init(|| Box::new(self.work_out_forms()))
    }

    fn work_out_forms(&self) -> Forms {
        let text = self.text();
        let overrides = self.0.overrides.as_deref().cloned().unwrap_or_default();
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let at = head_index(&words);
        let head = words.get(at).copied().unwrap_or_default();
        let article = overrides
            .article
            .as_deref()
            .or(is_proper(&words, at).then_some(""));
        let may_take_some = !matches!(article, Some("" | "a" | "an"));
        let is_plural = may_take_some && is_plural(head);
        let is_uncounted = may_take_some && overrides.plural.is_none() && is_uncounted(head);
        let (definite, indefinite) = match article {
            Some("") => (text.to_owned(), text.to_owned()),
            Some(article) => (format!("the {text}"), format!("{article} {text}")),
            None if is_plural || is_uncounted => (format!("the {text}"), format!("some {text}")),
            None => (format!("the {text}"), with_article(text)),
        };
        let plural_of_head = if article == Some("") {
            format!("{head}s")
        } else {
            plural_of(head)
        };
        if let Some(word) = words.get_mut(at) {
            *word = &plural_of_head;
        }
        let many = overrides.plural.unwrap_or_else(|| words.join(" "));
        let many_words: Vec<&str> = many.split_whitespace().collect();
        let plural_head = fold(many_words.get(head_index(&many_words)).unwrap_or(&""));
        let words = words_of(overrides.aliases.iter().map(String::as_str).chain([text]));
        Forms {
            definite,
            indefinite,
            is_plural,
            is_uncounted,
            adjectives: at,
            head: head.to_lowercase(),
            words,
            plural_head,
            many,
        }
    }
}

/// "Excalibur", "Old Tom's shed", "Gary the garden gnome". A capital on an adjective, as in "Persian rug", is not enough.
fn is_proper(words: &[&str], head: usize) -> bool {
    let has_capital = |at: usize| {
        words
            .get(at)
            .is_some_and(|word| word.starts_with(char::is_uppercase))
    };
    let is_owned = words[..head]
        .iter()
        .any(|word| word.ends_with("'s") || word.ends_with("’s"));
    let has_epithet = (1..head).any(|at| words[at] == "the" && has_capital(at - 1));
    has_capital(head) || (has_capital(0) && (is_owned || has_epithet))
}

/// Each word of some names and each part of a compound, both as it is written and as it may be typed.
fn words_of<'n>(names: impl Iterator<Item = &'n str>) -> Vec<String> {
    let mut words = Vec::new();
    for written in names.flat_map(str::split_whitespace) {
        let written = written.trim_end_matches(',').to_lowercase();
        let unquoted = written.replace(is_double_quote, "");
        let typed = fold(unquoted.trim_end_matches([',', '.', '?', '!']));
        for spelling in [written, typed] {
            if words.contains(&spelling) {
                continue;
            }
            let parts = spelling.split(['-', '\'']).filter(|part| *part != spelling);
            words.extend(parts.map(str::to_owned));
            words.push(spelling);
        }
    }
    words
}

fn head_index(words: &[&str]) -> usize {
    let end = words
        .iter()
        .skip(1)
        .position(|word| AFTER_HEAD.contains(word));
    end.unwrap_or(words.len().saturating_sub(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn articles_follow_the_sound_and_the_number() {
        let cases = [
            ("hourglass", "an hourglass"),
            ("unicorn horn", "a unicorn horn"),
            ("ewer", "a ewer"),
            ("one-eyed doll", "a one-eyed doll"),
            ("umbrella", "an umbrella"),
            ("uniform", "a uniform"),
            ("unlit lamp", "an unlit lamp"),
            ("onyx ring", "an onyx ring"),
            ("heirloom", "an heirloom"),
            ("épée", "an épée"),
            ("oak stool", "an oak stool"),
            ("kid gloves", "some kid gloves"),
            ("marble dais", "a marble dais"),
            ("pair of boots", "a pair of boots"),
            ("Persian rug", "a Persian rug"),
            ("steel scissors", "some steel scissors"),
            ("Old Tom's shed", "Old Tom's shed"),
            ("Excalibur", "Excalibur"),
            ("Gary the garden gnome", "Gary the garden gnome"),
            ("Old Tom’s shed", "Old Tom’s shed"),
            ("lens", "a lens"),
            ("road atlas", "a road atlas"),
            ("wooden skis", "some wooden skis"),
            ("gunpowder", "some gunpowder"),
            ("wet sand", "some wet sand"),
            ("keg of gunpowder", "a keg of gunpowder"),
            ("stone breakwater", "a stone breakwater"),
        ];
        for (name, expected) in cases {
            assert_eq!(Noun::new(name).indefinite(), expected);
        }
    }

    #[test]
    fn the_head_takes_the_plural() {
        assert_eq!(Noun::new("mug of ale").counted(3), "three mugs of ale");
        assert_eq!(Noun::new("bone knife").counted(2), "two bone knives");
        assert_eq!(
            Noun::with("cactus", None, Some("cactuses".into()), vec![]).counted(2),
            "two cactuses"
        );
        assert_eq!(Noun::new("lens").counted(2), "two lenses");
        assert_eq!(Noun::new("gunpowder").counted(2), "two lots of gunpowder");
        assert!(!Noun::new("gunpowder").is_plural() && !Noun::new("molasses").is_plural());
        assert!(Noun::new("mug of ale").has_plural_word("mugs"));
    }
}
