use enumset::EnumSetType;
use serde::{Deserialize, Serialize};

/// Every preposition of a prox. Among synonyms, the earlier has priority.
#[derive(Debug, Hash, PartialOrd, Ord, Serialize, Deserialize, EnumSetType)]
#[enumset(serialize_repr = "list")]
pub enum Prep {
    In,
    Within,
    Inside,
    AttachedTo,
    HeldBy,
    WornBy,
    CloseTo,
    CloseBy,
    CloseBeside,
    Against,
    Under,
    Beneath,
    Below,
    On,
    Upon,
    OnTopOf,
    Across,
    Around,
    Near,
    By,
    Nearby,
    Over,
    Above,
    Behind,
    InFrontOf,
    Before,
    Beside,
    NextTo,
    At,
    OutsideOf,
    Beyond,
    InTheCenterOf,
    InTheMiddleOf,
    NearMiddleOf,
    AtTheEdgeOf,
    /// Not a prox: it stands for the prox of what follows it.
    With,
    Among,
}

/// How close a preposition puts a thing to its parent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Container,
    Intimate,
    Near,
    Other,
}

/// Each preposition with the first of its synonyms and how it is typed, best spelling first.
const TABLE: [(Prep, Prep, &[&str]); 37] = {
    use Prep::*;
    [
        (In, In, &["in", "into"]),
        (Within, In, &["within"]),
        (Inside, In, &["inside", "inside of"]),
        (AttachedTo, AttachedTo, &["attached to"]),
        (HeldBy, HeldBy, &["held by"]),
        (WornBy, WornBy, &["worn by"]),
        (CloseTo, CloseTo, &["close to", "closer to"]),
        (CloseBy, CloseTo, &["close by"]),
        (CloseBeside, CloseTo, &["close beside"]),
        (Against, Against, &["against", "up against"]),
        (Under, Under, &["under", "underneath"]),
        (Beneath, Under, &["beneath"]),
        (Below, Under, &["below"]),
        (On, On, &["on", "onto"]),
        (Upon, On, &["upon"]),
        (OnTopOf, On, &["on top of", "atop"]),
        (Across, On, &["across"]),
        (Around, Around, &["around"]),
        (Near, Near, &["near", "near to"]),
        (By, Near, &["by"]),
        (Nearby, Near, &["nearby"]),
        (Over, Over, &["over"]),
        (Above, Over, &["above"]),
        (Behind, Behind, &["behind"]),
        (InFrontOf, InFrontOf, &["in front of"]),
        (Before, InFrontOf, &["before"]),
        (Beside, Beside, &["beside"]),
        (NextTo, Beside, &["next to"]),
        (At, At, &["at"]),
        (OutsideOf, OutsideOf, &["outside", "outside of"]),
        (Beyond, Beyond, &["beyond"]),
        (
            InTheCenterOf,
            InTheCenterOf,
            &["in the centre of", "in the center of"],
        ),
        (InTheMiddleOf, InTheCenterOf, &["in the middle of"]),
        (NearMiddleOf, InTheCenterOf, &["near the middle of"]),
        (
            AtTheEdgeOf,
            AtTheEdgeOf,
            &["at the edge of", "on the edge of"],
        ),
        (With, With, &["with"]),
        (Among, With, &["among", "amongst"]),
    ]
};

impl Prep {
    pub fn text(self) -> &'static str {
        TABLE[self as usize].2[0]
    }

    /// The first among this preposition's synonyms.
    pub fn family(self) -> Self {
        TABLE[self as usize].1
    }

    pub fn class(self) -> Class {
        match self.family() {
            Self::In | Self::AttachedTo | Self::HeldBy | Self::WornBy => Class::Container,
            Self::CloseTo | Self::Against | Self::Under | Self::On | Self::Around => {
                Class::Intimate
            }
            Self::Near
            | Self::Over
            | Self::Behind
            | Self::InFrontOf
            | Self::Beside
            | Self::At
            | Self::OutsideOf
            | Self::Beyond => Class::Near,
            _ => Class::Other,
        }
    }

    /// Whether it needs consent when its parent is a person.
    pub fn is_intimate(self) -> bool {
        matches!(self.class(), Class::Container | Class::Intimate)
    }

    /// Whether two people who are linked so can get up or walk on together.
    pub fn is_side_by_side(self) -> bool {
        self.class() == Class::Near || self.family() == Self::CloseTo
    }

    /// The same relation seen from the other side, where a prox may be flipped.
    pub fn converse(self) -> Option<Self> {
        match self.family() {
            Self::Near | Self::Beside | Self::CloseTo | Self::Against => Some(self),
            Self::InFrontOf => Some(Self::Behind),
            Self::Behind => Some(Self::InFrontOf),
            _ => None,
        }
    }

    /// The longest preposition that `words` begin with, and how many of them it takes.
    /// The words are in lower case, without articles.
    pub fn leading(words: &[&str]) -> Option<(Self, usize)> {
        let first = words.first()?;
        let spellings = TABLE
            .iter()
            .flat_map(|(prep, _, spellings)| spellings.iter().map(move |text| (*prep, *text)));
        spellings
            .filter(|(_, text)| text.starts_with(first))
            .filter_map(|(prep, text)| {
                let wanted = text.split(' ').filter(|word| *word != "the");
                let length = wanted.clone().count();
                words
                    .iter()
                    .take(length)
                    .copied()
                    .eq(wanted)
                    .then_some((prep, length))
            })
            .max_by_key(|(_, length)| *length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preposition_reads_back_from_its_own_text() {
        for prep in enumset::EnumSet::<Prep>::all() {
            let words: Vec<&str> = prep
                .text()
                .split(' ')
                .filter(|word| *word != "the")
                .collect();
            assert_eq!(Prep::leading(&words), Some((prep, words.len())));
            assert!(prep.family() <= prep);
        }
    }
}
