//! What someone is seen to wear.

use std::cmp::Reverse;

use enumset::{EnumSet, enum_set};

use super::prose::paragraph;
use crate::english::{and_list, capitalise, conjugate};
use crate::perception::View;
use crate::world::definition::{Layer, Placement, Position};
use crate::world::{Id, World};

use Position::*;

const TRUNK: EnumSet<Position> =
    enum_set!(Chest | Back | LeftShoulder | RightShoulder | LeftArm | RightArm);
const LEGS: EnumSet<Position> =
    enum_set!(LeftThigh | RightThigh | LeftShin | RightShin | LeftFoot | RightFoot);
pub(super) const EYES: EnumSet<Position> = enum_set!(LeftEye | RightEye);

/// Where a small garment is said to be, by the first of these that it is worn on.
const PLACES: [(EnumSet<Position>, &str, &str, &str); 9] = [
    (enum_set!(Head), "on", "head", "head"),
    (enum_set!(Face), "over", "face", "face"),
    (EYES, "over", "eye", "eyes"),
    (enum_set!(LeftEar | RightEar), "in", "ear", "ears"),
    (enum_set!(Nose), "on", "nose", "nose"),
    (enum_set!(Neck), "at", "throat", "throat"),
    (
        enum_set!(LeftHand | RightHand | LeftFinger | RightFinger),
        "on",
        "hand",
        "hands",
    ),
    (
        enum_set!(LeftWrist | RightWrist),
        "around",
        "wrist",
        "wrists",
    ),
    (enum_set!(LeftWaist | RightWaist), "at", "hip", "waist"),
];

const LEFT: EnumSet<Position> =
    enum_set!(LeftEye | LeftEar | LeftHand | LeftFinger | LeftWrist | LeftWaist | LeftShoulder);
const RIGHT: EnumSet<Position> = enum_set!(
    RightEye | RightEar | RightHand | RightFinger | RightWrist | RightWaist | RightShoulder
);

/// "left wrist", or "wrists" for both.
fn sided(on: EnumSet<Position>, one: &str, both: &str) -> String {
    match (on.is_disjoint(RIGHT), on.is_disjoint(LEFT)) {
        (true, false) => format!("left {one}"),
        (false, true) => format!("right {one}"),
        _ => both.to_owned(),
    }
}

/// A garment that shows.
#[derive(Clone, Copy)]
struct ShownGarment<'w> {
    id: Id,
    /// "a black cloak", "kid gloves".
    name: &'w str,
    worn: &'w Placement,
}

/// The garments that show, sorted by the sentence that each belongs in.
#[derive(Default)]
struct Attire<'w> {
    /// Over the face.
    veils: Vec<ShownGarment<'w>>,
    /// On the trunk and arms, outermost first.
    upper: Vec<ShownGarment<'w>>,
    /// On the legs from the top down, and then on both hands.
    lower: Vec<ShownGarment<'w>>,
    /// Hung before the chest, as an apron is.
    in_front: Vec<ShownGarment<'w>>,
    /// Hung on the back or a shoulder.
    slung: Vec<ShownGarment<'w>>,
    /// All the rest, from the head down.
    small: Vec<ShownGarment<'w>>,
}

impl<'w> Attire<'w> {
    /// `garments` come outermost first.
    fn of(garments: Vec<ShownGarment<'w>>) -> Self {
        let mut attire = Self::default();
        let mut gloves = Vec::new();
        for garment in garments {
            let worn = garment.worn;
            let is_on_trunk = !worn.on.is_disjoint(TRUNK);
            let is_on_a_strap =
                worn.on.len() == 1 && worn.on.is_subset(Back | LeftShoulder | RightShoulder);
            let is_hung =
                is_on_trunk && worn.layer == Layer::Accessory && (worn.sheer || is_on_a_strap);
            if worn.covers().contains(Face) {
                attire.veils.push(garment);
            } else if is_hung && worn.on.contains(Chest) && !worn.on.contains(Back) {
                attire.in_front.push(garment);
            } else if is_hung {
                attire.slung.push(garment);
            } else if is_on_trunk {
                attire.upper.push(garment);
            } else if !worn.on.is_disjoint(LEGS) {
                attire.lower.push(garment);
            } else if worn.on.is_superset(LeftHand | RightHand) {
                gloves.push(garment);
            } else {
                attire.small.push(garment);
            }
        }
        attire
            .lower
            .sort_by_key(|garment| (garment.worn.on & LEGS).iter().next());
        attire.lower.extend(gloves);
        attire
            .small
            .sort_by_key(|garment| place_index(garment.worn));
        attire
    }
}

/// The first of [`PLACES`] that it is worn on.
fn place_index(worn: &Placement) -> Option<usize> {
    PLACES.iter().position(|(on, ..)| !on.is_disjoint(worn.on))
}

fn listed(garments: &[ShownGarment]) -> String {
    let names: Vec<&str> = garments.iter().map(|garment| garment.name).collect();
    and_list(&names)
}

impl<'w> View<'w> {
    pub(super) fn clothes(&self, wearer: Id) -> String {
        let attire = Attire::of(self.garments_shown(wearer));
        let mut sentences = vec![
            self.say_of(
                wearer,
                "{it.their} face is hidden by {what}.",
                &listed(&attire.veils),
            ),
            self.say_of(wearer, "{it.they} [wear] {what}.", &main_garments(&attire)),
        ];
        let in_front = if attire.upper.is_empty() {
            "{it.they} [wear] {what}."
        } else {
            "Over these {it.they} [have] {what}."
        };
        sentences.push(self.say_of(wearer, in_front, &listed(&attire.in_front)));
        // Two at a time, and turn and turn about, or it reads like a list.
        for (n, pair) in attire.small.chunks(2).enumerate() {
            sentences.push(self.small_garments(wearer, pair, n % 2 == 0));
        }
        for garment in &attire.slung {
            sentences.push(self.slung_garment(wearer, garment));
        }
        paragraph(sentences)
    }

    /// Outermost first.
    fn garments_shown(&self, wearer: Id) -> Vec<ShownGarment<'w>> {
        let world = self.world();
        let mut garments = Vec::new();
        for (id, worn) in world.garments(wearer) {
            if world.is_covered(id) || !self.can_name(id) {
                continue;
            }
            let noun = self.noun(id);
            let name = match noun.indefinite().strip_prefix("some ") {
                Some(bare) if noun.is_plural() => bare,
                _ => noun.indefinite(),
            };
            garments.push(ShownGarment { id, name, worn });
        }
        garments.sort_by_key(|ShownGarment { id, worn, .. }| {
            (
                Reverse(worn.level()),
                worn.on.iter().next(),
                &world[*id].key,
            )
        });
        garments
    }

    /// Nothing, if there is nothing to put in the slot `what`.
    fn say_of(&self, wearer: Id, template: &str, what: &str) -> String {
        if what.is_empty() {
            return String::new();
        }
        self.phrase(template, &[("it", wearer)], &[("what", what)])
    }

    fn small_garments(&self, wearer: Id, garments: &[ShownGarment], place_first: bool) -> String {
        let their = self.party(wearer).pronouns.their();
        let mut clauses = Vec::new();
        for &ShownGarment { id, name, worn } in garments {
            let Some(index) = place_index(worn) else {
                continue;
            };
            let (on, prep, one, both) = PLACES[index];
            let place = format!("{prep} {their} {}", sided(worn.on & on, one, both));
            let be = conjugate("be", !self.world()[id].def.name.is_plural());
            clauses.push(match (place_first, clauses.is_empty()) {
                (true, true) => format!("{place} {be} {name}"),
                (true, false) => format!("{place} {name}"),
                (false, true) => {
                    format!("{} {name} {place}", self.about(wearer, "{it.they} [have]"))
                }
                (false, false) => format!("{name} {place}"),
            });
        }
        if clauses.is_empty() {
            return String::new();
        }
        capitalise(&(clauses.join(", and ") + "."))
    }

    fn slung_garment(&self, wearer: Id, garment: &ShownGarment) -> String {
        let across = if garment.worn.on.contains(Back) {
            "back".to_owned()
        } else {
            sided(garment.worn.on, "shoulder", "shoulders")
        };
        self.phrase(
            "{a thing} [be] slung across {it.their} {across}.",
            &[("thing", garment.id), ("it", wearer)],
            &[("across", &across)],
        )
    }
}

/// "a coat over a shirt, with breeches and boots".
fn main_garments(attire: &Attire) -> String {
    let Some((outermost, inner)) = attire.upper.split_first() else {
        return listed(&attire.lower);
    };
    let is_beneath = |garment: &ShownGarment| !outermost.worn.over(garment.worn).is_empty();
    let (beneath, mut others): (Vec<_>, Vec<_>) = inner.iter().copied().partition(is_beneath);
    others.extend(&attire.lower);
    let mut text = outermost.name.to_owned();
    if !beneath.is_empty() {
        text = format!("{text} over {}", listed(&beneath));
    }
    if !others.is_empty() {
        text = format!("{text}, with {}", listed(&others));
    }
    text
}

/// Where something is stowed, as a template whose `pocket` is the container: in a bag, but in a pocket of a coat.
pub fn in_pocket(world: &World, container: Id) -> &'static str {
    let mut placements = world[container].def.wear.iter();
    if placements.any(|placement| placement.layer == Layer::Clothing) {
        "in a pocket of {pocket}"
    } else {
        "in {pocket}"
    }
}
