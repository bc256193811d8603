//! A person, from the top layer down, with only what shows.

use std::cmp::Reverse;

use enumset::{EnumSet, enum_set};

use super::{clustered, lines, paragraph};
use crate::english::{and_list, capitalise, conjugate};
use crate::grammar::Prep;
use crate::perception::{Recognition, View};
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::{Layer, Placement, Position};

use Position::*;

const TRUNK: EnumSet<Position> =
    enum_set!(Chest | Back | LeftShoulder | RightShoulder | LeftArm | RightArm);
const LEGS: EnumSet<Position> =
    enum_set!(LeftThigh | RightThigh | LeftShin | RightShin | LeftFoot | RightFoot);
const EYES: EnumSet<Position> = enum_set!(LeftEye | RightEye);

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

impl View<'_> {
    pub(super) fn portrait(&self, id: Id) -> String {
        let world = self.world;
        if !self.sees(id) && id != self.me {
            return "You can feel someone there, but cannot see them.".to_owned();
        }
        let known = self.knows(id);
        let is_themself = matches!(known, Recognition::Me | Recognition::Named);
        let own_words = match &world.profile(id).description {
            text if is_themself && !text.is_empty() && !world.blocked(id, self.me) => lines(
                text.split("%r")
                    .map(|part| format!("  {}", Style::Authored.paint(part.trim()))),
            ),
            _ => String::new(),
        };
        let companions: Vec<Id> = world[id]
            .children()
            .iter()
            .copied()
            .filter(|&child| world[child].is_alive() && self.can_name(child))
            .take(12)
            .collect();
        let them = self.party(id).pronouns.them();
        let around = self.things_at(id).into_iter().filter(|things| {
            !matches!(world[things[0]].family(), Some(Prep::HeldBy | Prep::WornBy))
        });
        let setting = [
            self.who_is_where(&[id], None),
            self.who_is_where(&companions, Some(them)),
        ];
        let setting = paragraph(
            setting
                .into_iter()
                .chain(around.map(|things| self.sentence_of(&things, them, 12, false))),
        );
        let description = if is_themself {
            self.description(id)
        } else {
            String::new()
        };
        let looks = if known == Recognition::Disguised {
            String::new()
        } else {
            self.features(id)
        };
        let body = paragraph([description, looks, self.clothes(id), self.burdens(id)]);
        lines([
            setting,
            own_words,
            body,
            paragraph(self.ongoing(None, Some(id))),
        ])
    }

    /// Hair, eyes, expression and marks, where they are bare.
    fn features(&self, id: Id) -> String {
        let world = self.world;
        let (covered, profile) = (world.covered(id), world.profile(id));
        let dye = world.marks(id).filter_map(|mark| mark.hair.as_ref()).last();
        let painted = |text: &String| Style::Authored.paint(text);
        let hair = dye
            .or(profile.hair.as_ref())
            .filter(|_| !covered.contains(Head))
            .map(painted);
        let eyes_show = !covered.contains(Face) && !covered.is_superset(EYES);
        let eyes = profile.eyes.as_ref().filter(|_| eyes_show).map(painted);
        let face = world
            .body(id)
            .face
            .as_deref()
            .filter(|_| !covered.contains(Face));
        let colouring = match (&hair, &eyes) {
            (Some(_), Some(_)) => "{it.their} hair is {hair} and {it.their} eyes are {eyes}",
            (Some(_), None) => "{it.their} hair is {hair}",
            (None, Some(_)) => "{it.their} eyes are {eyes}",
            (None, None) => "",
        };
        let template = match (colouring, face) {
            ("", None) => String::new(),
            ("", Some(_)) => "{it.they} [be] {face}.".to_owned(),
            (_, None) => format!("{colouring}."),
            (_, Some(_)) => format!("{colouring}, and {{it.they}} [be] {{face}}."),
        };
        let fills = [
            ("hair", hair.as_deref()),
            ("eyes", eyes.as_deref()),
            ("face", face),
        ];
        let first = self.phrase(
            &template,
            &[("it", id)],
            &fills.map(|(slot, text)| (slot, text.unwrap_or_default())),
        );
        let bare = world
            .marks(id)
            .filter(|mark| mark.on.is_empty() || !covered.is_superset(mark.on));
        paragraph(
            [first]
                .into_iter()
                .chain(bare.map(|mark| self.about(id, &mark.text))),
        )
    }

    fn clothes(&self, id: Id) -> String {
        let world = self.world;
        let mut outfit: Vec<(Id, &Placement)> = world
            .outfit(id)
            .filter(|(garment, _)| !world.is_covered(*garment) && self.can_name(*garment))
            .collect();
        outfit.sort_by_key(|(garment, placement)| {
            (
                Reverse(placement.level()),
                placement.on.iter().next(),
                &world[*garment].key,
            )
        });
        let mut take = |test: &dyn Fn(&Placement) -> bool| {
            outfit
                .extract_if(.., |(_, placement)| test(placement))
                .collect::<Vec<_>>()
        };
        let veils = take(&|worn| worn.covers().contains(Face));
        let slung = take(&|worn| {
            worn.layer == Layer::Accessory && worn.sheer && !worn.on.is_disjoint(TRUNK)
        });
        let (slung, in_front): (Vec<_>, Vec<_>) = slung
            .into_iter()
            .partition(|(_, worn)| !worn.on.contains(Chest) || worn.on.contains(Back));
        let upper = take(&|worn| !worn.on.is_disjoint(TRUNK));
        let mut lower = take(&|worn| !worn.on.is_disjoint(LEGS));
        lower.sort_by_key(|(_, worn)| (worn.on & LEGS).iter().next());
        lower.extend(take(&|worn| worn.on.is_superset(LeftHand | RightHand)));
        outfit.sort_by_key(|(_, worn)| PLACES.iter().position(|(on, ..)| !on.is_disjoint(worn.on)));

        let name = |garment: Id| match &world[garment].def.name {
            name if name.is_plural() => name
                .indefinite()
                .strip_prefix("some ")
                .unwrap_or(name.indefinite()),
            name => name.indefinite(),
        };
        let names = |garments: &[(Id, &Placement)]| {
            and_list(
                &garments
                    .iter()
                    .map(|(garment, _)| name(*garment))
                    .collect::<Vec<_>>(),
            )
        };
        let say = |template: &str, what: &str, more: &str| {
            self.phrase(template, &[("it", id)], &[("what", what), ("more", more)])
        };
        let mut sentences = Vec::new();
        if !veils.is_empty() {
            sentences.push(say(
                "{it.their} face is hidden by {what}.",
                &names(&veils),
                "",
            ));
        }
        let layered = upper.split_first().map(|((outer, over), inner)| {
            let (beneath, beside): (Vec<_>, Vec<_>) = inner
                .iter()
                .partition(|(_, worn)| !over.over(worn).is_empty());
            let outer = if beneath.is_empty() {
                name(*outer).to_owned()
            } else {
                format!("{} over {}", name(*outer), names(&beneath))
            };
            (outer, [beside, lower.clone()].concat())
        });
        sentences.push(match layered {
            Some((outer, rest)) if rest.is_empty() => say("{it.they} [wear] {what}.", &outer, ""),
            Some((outer, rest)) => say(
                "{it.they} [wear] {what}, with {more}.",
                &outer,
                &names(&rest),
            ),
            None if lower.is_empty() => String::new(),
            None => say("{it.they} [wear] {what}.", &names(&lower), ""),
        });
        if !in_front.is_empty() {
            let template = if upper.is_empty() {
                "{it.they} [wear] {what}."
            } else {
                "Over these {it.they} [have] {what}."
            };
            sentences.push(say(template, &names(&in_front), ""));
        }
        let their = self.party(id).pronouns.their();
        // Two at a time, or it reads like a list.
        for (n, pair) in outfit.chunks(2).enumerate() {
            let clauses = pair.iter().enumerate().filter_map(|(at, (garment, worn))| {
                let (on, prep, one, both) =
                    PLACES.iter().find(|(on, ..)| !on.is_disjoint(worn.on))?;
                let place = format!("{prep} {their} {}", sided(worn.on & *on, one, both));
                let verb = conjugate("be", !world[*garment].def.name.is_plural());
                Some(match (n % 2, at) {
                    (0, 0) => format!("{place} {verb} {}", name(*garment)),
                    (0, _) => format!("{place} {}", name(*garment)),
                    (_, 0) => format!(
                        "{} {} {place}",
                        self.about(id, "{it.they} [have]"),
                        name(*garment)
                    ),
                    (_, _) => format!("{} {place}", name(*garment)),
                })
            });
            sentences.push(capitalise(
                &(clauses.collect::<Vec<_>>().join(", and ") + "."),
            ));
        }
        sentences.extend(slung.iter().map(|(garment, worn)| {
            let across = if worn.on.contains(Back) {
                "back".to_owned()
            } else {
                sided(worn.on, "shoulder", "shoulders")
            };
            self.phrase(
                "{a thing} [be] slung across {it.their} {across}.",
                &[("thing", *garment), ("it", id)],
                &[("across", &across)],
            )
        }));
        paragraph(sentences)
    }

    fn burdens(&self, id: Id) -> String {
        let world = self.world;
        let held: Vec<Id> = world.children_by(id, Prep::HeldBy).collect();
        let names = clustered(world, held.iter().copied(), 2);
        let lit = if held.iter().any(|&thing| world[thing].is_lit()) && held.len() == 1 {
            ", burning"
        } else {
            ""
        };
        match &names[..] {
            [] => String::new(),
            [one, other] => self.phrase(
                "In one hand {it.they} [hold] {one}, and in the other {other}.",
                &[("it", id)],
                &[("one", one), ("other", other)],
            ),
            [one] if held.len() == 1 => self.phrase(
                "In {it.their} hand {it.they} [hold] {one}{lit}.",
                &[("it", id)],
                &[("one", one), ("lit", lit)],
            ),
            _ => self.phrase(
                "{it.they} [be] holding {what}{lit}.",
                &[("it", id)],
                &[("what", &and_list(&names)), ("lit", lit)],
            ),
        }
    }
}
