//! What someone holds and wears, as they themself know it.

use enumset::{EnumSet, enum_set};

use super::prose::{lines, paragraph};
use crate::english::and_list;
use crate::perception::View;

use crate::world::definition::Position::{self, *};

const MOST_KINDS: usize = 60;

/// From the head down: the word for one, and the word for both of a pair.
const PARTS: [(EnumSet<Position>, &str, &str); 17] = [
    (enum_set!(Head), "head", "head"),
    (enum_set!(Face), "face", "face"),
    (enum_set!(LeftEar | RightEar), "ear", "ears"),
    (enum_set!(LeftEye | RightEye), "eye", "eyes"),
    (enum_set!(Nose), "nose", "nose"),
    (enum_set!(Neck), "neck", "neck"),
    (
        enum_set!(LeftShoulder | RightShoulder),
        "shoulder",
        "shoulders",
    ),
    (enum_set!(Chest), "chest", "chest"),
    (enum_set!(Back), "back", "back"),
    (enum_set!(LeftArm | RightArm), "arm", "arms"),
    (enum_set!(LeftWrist | RightWrist), "wrist", "wrists"),
    (enum_set!(LeftHand | RightHand), "hand", "hands"),
    (enum_set!(LeftFinger | RightFinger), "finger", "fingers"),
    (enum_set!(LeftWaist | RightWaist), "hip", "waist"),
    (enum_set!(LeftThigh | RightThigh), "thigh", "thighs"),
    (enum_set!(LeftShin | RightShin), "shin", "shins"),
    (enum_set!(LeftFoot | RightFoot), "foot", "feet"),
];

/// "chest", "back", "left arm".
pub fn position_words(on: EnumSet<Position>) -> Vec<String> {
    let mut words = Vec::new();
    for (part, one, both) in PARTS {
        if on.is_superset(part) {
            words.push(both.to_owned());
        } else if let Some(position) = (on & part).iter().next() {
            let is_left = part.iter().next() == Some(position);
            words.push(format!("{} {one}", if is_left { "left" } else { "right" }));
        }
    }
    words
}

impl View<'_> {
    pub fn inventory(&self) -> String {
        let world = self.world();
        let me = self.me;
        let held = and_list(&self.clustered(world.in_hands(me), MOST_KINDS));
        let hands = if held.is_empty() {
            "Your hands are empty.".to_owned()
        } else {
            format!("You are holding {held}.")
        };
        let mut contents = Vec::new();
        for holder in world.load(me).into_iter().skip(1) {
            if contents.len() >= MOST_KINDS {
                break;
            }
            for things in self.things_at(holder) {
                contents.push(self.sentence_of(&things, &self.the(holder), MOST_KINDS, true));
            }
        }
        let burden = match world.encumbrance(me) {
            0.0 => "",
            ..0.5 => "The weight slows you.",
            _ => "You can barely move under the weight.",
        };
        lines([
            hands,
            self.own_outfit(),
            paragraph(contents),
            self.own_money(),
            burden.to_owned(),
        ])
    }

    /// Each garment and where it is, from the head down and from the outside in.
    fn own_outfit(&self) -> String {
        let world = self.world();
        let mut outfit: Vec<_> = world.garments(self.me).collect();
        if outfit.is_empty() {
            return String::new();
        }
        outfit.sort_by_key(|(id, worn)| {
            let part = PARTS.iter().position(|(on, ..)| !on.is_disjoint(worn.on));
            (part, std::cmp::Reverse(worn.level()), &world[*id].key)
        });
        let mut clauses = Vec::new();
        let mut has_inner_lists = false;
        for (id, worn) in outfit {
            let name = self.noun(id).indefinite();
            let hidden = if world.is_covered(id) {
                " (hidden)"
            } else {
                ""
            };
            let positions = position_words(worn.on);
            has_inner_lists |= positions.len() > 1;
            clauses.push(format!("{name} on your {}{hidden}", and_list(&positions)));
        }
        let list = match &clauses[..] {
            [earlier @ .., last] if has_inner_lists && !earlier.is_empty() => {
                format!("{}; and {last}", earlier.join("; "))
            }
            _ => and_list(&clauses),
        };
        format!("You are wearing {list}.")
    }
}
