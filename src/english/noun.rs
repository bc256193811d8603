use std::sync::OnceLock;

use pluralizer::pluralize;

use super::numbers::cardinal;
use super::words::with_article;

/// Words that end the head of a name: the noun of "mug of ale" is "mug".
const AFTER_HEAD: [&str; 7] = ["of", "with", "in", "on", "to", "for", "from"];

/// Plurals that have no singular.
const ALWAYS_PLURAL: [&str; 6] = [
    "scissors", "shears", "pliers", "clothes", "bellows", "gallows",
];

/// The name of a thing, such as "silver spoon", in every form that prose needs.
#[derive(Debug, Clone, Default)]
pub struct Noun {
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
#[derive(Debug, Clone)]
struct Forms {
    definite: String,
    indefinite: String,
    many: String,
    is_plural: bool,
    adjectives: usize,
    head: String,
    words: Vec<String>,
    plural_head: String,
}

impl PartialEq for Noun {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.overrides == other.overrides
    }
}

impl Noun {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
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
        Self {
            overrides,
            ..Self::new(text)
        }
    }

    /// The name of someone, which takes no article and is never plural.
    pub fn proper(text: &str) -> Self {
        Self::with(text, Some(String::new()), None, Vec::new())
    }

    pub fn text(&self) -> &str {
        &self.text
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
            _ if self.is_plural() => format!("{} sets of {}", cardinal(n), self.text),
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
        self.forms.get_or_init(|| Box::new(self.work_out_forms()))
    }

    fn work_out_forms(&self) -> Forms {
        let text = &*self.text;
        let overrides = self.overrides.as_deref().cloned().unwrap_or_default();
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let at = head_index(&words);
        let head = words.get(at).copied().unwrap_or_default();
        let is_someones = text.starts_with(char::is_uppercase)
            && words[..at].iter().any(|word| word.ends_with("'s"));
        let capitalised = head.starts_with(char::is_uppercase) || is_someones;
        let article = overrides.article.as_deref().or(capitalised.then_some(""));
        let is_plural = !matches!(article, Some("" | "a" | "an"))
            && head.ends_with('s')
            && !["ss", "us", "is"]
                .iter()
                .any(|ending| head.ends_with(ending))
            && (pluralize(head, 1, false) != head || ALWAYS_PLURAL.contains(&head));
        let (definite, indefinite) = match article {
            Some("") => (text.to_owned(), text.to_owned()),
            Some(article) => (format!("the {text}"), format!("{article} {text}")),
            None if is_plural => (format!("the {text}"), format!("some {text}")),
            None => (format!("the {text}"), with_article(text)),
        };
        let plural_of_head = if article == Some("") {
            format!("{head}s")
        } else {
            pluralize(head, 2, false)
        };
        if let Some(word) = words.get_mut(at) {
            *word = &plural_of_head;
        }
        let many = overrides.plural.unwrap_or_else(|| words.join(" "));
        let many_words: Vec<&str> = many.split_whitespace().collect();
        let plural_head = many_words
            .get(head_index(&many_words))
            .unwrap_or(&"")
            .to_lowercase();
        let names = overrides.aliases.iter().map(String::as_str).chain([text]);
        let words = names
            .flat_map(str::split_whitespace)
            .map(|word| word.trim_end_matches(','))
            .flat_map(|word| {
                word.split(['-', '\''])
                    .filter(move |part| *part != word)
                    .chain([word])
            })
            .map(str::to_lowercase)
            .collect();
        Forms {
            definite,
            indefinite,
            is_plural,
            adjectives: at,
            head: head.to_lowercase(),
            words,
            plural_head,
            many,
        }
    }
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
        assert!(Noun::new("mug of ale").has_plural_word("mugs"));
    }
}
