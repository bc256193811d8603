//! What hides who someone is, as it follows from their clothes and marks.

use std::cmp::Reverse;

use crate::english::{Noun, and_list};
use crate::world::definition::{Placement, Position};
use crate::world::{Guise, Id, World};

/// The most adjectives that a figure is known by.
const MOST_LOOKS: usize = 2;

impl World {
    pub(in crate::world) fn update_guise(&mut self, person: Id) {
        if self.person_mut(person).appearance.take().is_some() {
            self.invalidate(self[person].node());
        }
        let mut outfit: Vec<(Id, &Placement)> = self.outfit(person).collect();
        outfit
            .sort_by_key(|(garment, placement)| (Reverse(placement.level()), &self[*garment].key));
        let figure = self.figure(&outfit);
        let worn = outfit
            .iter()
            .map(|(garment, _)| &self[*garment].def.extra.disguise);
        let disguises = worn
            .chain(self.marks(person).map(|mark| &mark.disguise))
            .flatten();
        let best = disguises.max_by_key(|disguise| disguise.quality);
        let disguise = best.map(|best| (Noun::new(&best.appearance), best.quality));
        let guise =
            (figure.is_some() || disguise.is_some()).then(|| Box::new(Guise { figure, disguise }));
        if self.person(person).guise != guise {
            self.person_mut(person).guise = guise;
            self.shake_off(person);
            self.invalidate(self[person].node());
            self.note_figures_around(person);
        }
    }

    /// Whether it hides its wearer's face and lends no adjective, so that they are known as the figure in it.
    pub(crate) fn is_namesake_of_wearer(&self, garment: Id) -> bool {
        let hides_face = |worn: &Placement| worn.covers().contains(Position::Face);
        self.placement(garment).is_some_and(hides_face)
            && self[garment].def.extra.guise.is_none()
            && !self.is_covered(garment)
    }

    /// How someone looks whose face is hidden. The outfit is from the outside in.
    fn figure(&self, outfit: &[(Id, &Placement)]) -> Option<Noun> {
        let &(veil, _) = outfit
            .iter()
            .find(|(_, placement)| placement.covers().contains(Position::Face))?;
        let look_of = |garment: Id| self[garment].def.extra.guise.as_deref();
        let showing = outfit
            .iter()
            .map(|(garment, _)| *garment)
            .filter(|&other| other != veil && !self.is_covered(other));
        let mut looks: Vec<&str> = [veil]
            .into_iter()
            .chain(showing)
            .filter_map(look_of)
            .take(MOST_LOOKS)
            .collect();
        looks.dedup();
        let figure = if looks.is_empty() {
            "figure".to_owned()
        } else {
            format!("{} figure", and_list(&looks))
        };
        let mask = &self[veil].def.name;
        Some(match look_of(veil) {
            Some(_) => Noun::with(&figure, None, None, vec![mask.text().to_owned()]),
            None => Noun::new(&format!("{figure} in {}", mask.indefinite())),
        })
    }
}
