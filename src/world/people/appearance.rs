//! What someone is called by those who do not know their name: "tall woman with red hair".

use std::sync::LazyLock;

use crate::english::{Noun, Pronouns, capitalise, fold, parse_ordinal};
use crate::world::definition::Position;
use crate::world::{Id, World};

/// In characters.
const LONGEST_APPEARANCE: usize = 60;
const MOST_ADJECTIVES: usize = 3;
const MOST_WORDS: usize = 10;

/// The word that any stranger answers to.
pub const STRANGER: &str = "stranger";

/// The nouns for a person. No other may be used, so that nobody passes for a name, a beast or a thing.
const FOLK: &str = "man woman person stranger youth lad lass boy girl child lady gentleman fellow elder matron maiden \
    crone greybeard teenager giant giantess dwarf elf half-elf halfling gnome goblin orc half-orc troll android human";

/// Words that speak of the reader, of those unseen or masked, or for the game.
const MISLEADING: &str = "you your yours yourself me my someone somebody something nobody voice figure mask masked \
    called name named other says said asks admin staff moderator ooc link";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// The first word that an appearance cannot have, if there is one.
fn unfit_word(text: &str) -> Option<&str> {
    text.split(' ').find(|word| {
        let bare = fold(word.strip_suffix(',').unwrap_or(word));
        bare.split(['-', '\'']).any(|part| {
            part.is_empty()
                || !part.bytes().all(|letter| letter.is_ascii_lowercase())
                || is_among(MISLEADING, part)
                || parse_ordinal(part).is_some()
        })
    })
}

impl World {
    /// How someone looks with their face bare, to those who have no name for them.
    pub fn appearance(&self, id: Id) -> &Noun {
        self.person(id).appearance.get_or_init(|| {
            let own = self.profile(id).appearance.as_deref();
            Box::new(self.appearance_from(id, own))
        })
    }

    /// What that would be with these words of their own, or with none.
    pub(crate) fn appearance_from(&self, id: Id, own: Option<&str>) -> Noun {
        match own {
            Some(own) => Noun::new(own),
            None => Noun::new(&self.usual_appearance(id)),
        }
    }

    /// Their appearance with none of their own words in it.
    pub(crate) fn bare_appearance(&self, id: Id) -> &'static Noun {
        static NOUNS: LazyLock<[Noun; 3]> =
            LazyLock::new(|| ["man", "woman", STRANGER].map(Noun::new));
        match self.pronouns(id) {
            own if own == Pronouns::HE => &NOUNS[0],
            own if own == Pronouns::SHE => &NOUNS[1],
            _ => &NOUNS[2],
        }
    }

    /// An appearance as it is kept, or why it cannot be had.
    pub(crate) fn read_appearance(&self, typed: &str) -> Result<String, String> {
        let lower = typed.trim_matches([' ', '"', '.']).to_lowercase();
        let mut words: Vec<&str> = lower.split_whitespace().collect();
        if let ["a" | "an" | "the", ..] = words[..] {
            words.remove(0);
        }
        let text = words.join(" ");
        if words.is_empty() || words.len() > MOST_WORDS || text.chars().count() > LONGEST_APPEARANCE
        {
            return Err(format!(
                "An appearance is up to {MOST_WORDS} words and {LONGEST_APPEARANCE} characters, such as \
                 \"a tall woman with red hair\"."
            ));
        } else if let Some(word) = unfit_word(text.trim_end_matches(',')) {
            return Err(format!(
                "An appearance cannot have \"{word}\" in it. Use plain words for what anyone would see."
            ));
        }
        let noun = Noun::new(text.trim_end_matches(','));
        let folk = &self.library().folk;
        let is_folk = is_among(FOLK, noun.head()) || folk.iter().any(|own| own == noun.head());
        if !is_folk || noun.adjectives() > MOST_ADJECTIVES {
            let own: String = folk.iter().map(|word| format!("{word}, ")).collect();
            let fault = if is_folk {
                String::new()
            } else {
                format!(
                    "\"{}\" is not among this world's words for a person. ",
                    capitalise(noun.head())
                )
            };
            return Err(format!(
                "{fault}An appearance is up to {MOST_ADJECTIVES} adjectives, a word for a person ({own}man, woman, youth, \
                 stranger and the like), and then anything that begins \"with\" or \"in\"."
            ));
        } else if self.is_look_of_another(noun.text()) {
            return Err(format!(
                "{} could be taken for someone else here. Add a word of your own.",
                capitalise(noun.indefinite())
            ));
        }
        Ok(noun.text().to_owned())
    }

    /// Whether a creature or a disguise is called just that.
    fn is_look_of_another(&self, text: &str) -> bool {
        let library = self.library();
        let creatures = &self.definition.creature_names;
        let mut looks: Vec<&str> = creatures.iter().map(Noun::text).collect();
        looks.extend(self.definition.disguises.iter().map(String::as_str));
        let painted = library.marks.values().flat_map(|mark| &mark.disguise);
        looks.extend(painted.map(|disguise| &*disguise.appearance));
        looks.iter().any(|look| look.eq_ignore_ascii_case(text))
    }

    /// From their pronouns and the first that shows of their hair, their eyes and their most striking garment.
    fn usual_appearance(&self, id: Id) -> String {
        let noun = self.bare_appearance(id).text();
        let profile = self.profile(id);
        let covered = self.covered(id);
        let dye = self.marks(id).filter_map(|mark| mark.hair.as_ref()).last();
        let features = [
            (dye.or(profile.hair.as_ref()), "hair", Position::Head),
            (profile.eyes.as_ref(), "eyes", Position::LeftEye),
        ];
        for (colour, feature, position) in features {
            if let Some(colour) = colour
                && !covered.contains(position)
                && unfit_word(colour).is_none()
            {
                return format!("{noun} with {colour} {feature}");
            }
        }
        // What everyone starts in tells nobody apart, and a false beard must not be named.
        let outfit = &self.library().outfit;
        let issued = outfit
            .iter()
            .filter_map(|id| self.library().prototypes.get(id));
        let mut showing = Vec::new();
        for (garment, _) in self.garments(id) {
            let def = &self[garment].def;
            let is_issued = issued.clone().any(|own| own.name == def.name);
            if !is_issued && !self.is_covered(garment) && def.extra.disguise.is_none() {
                showing.push(def);
            }
        }
        let most_striking = showing.into_iter().max_by(|a, b| {
            let by_name = a.name.text().cmp(b.name.text());
            a.distinctiveness()
                .total_cmp(&b.distinctiveness())
                .then(by_name)
        });
        match most_striking {
            Some(def) if def.name.is_plural() => format!("{noun} in {}", def.name.text()),
            Some(def) => format!("{noun} in {}", def.name.indefinite()),
            None => noun.to_owned(),
        }
    }
}
