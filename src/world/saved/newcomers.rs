//! A new character's body, their first clothes and the room that they begin in.

use crate::world::definition::{Def, Key, Money};
use crate::world::{Approval, Character, Consent, FirstClothes, Id, Millis, Origin, Prox, World};

/// For this long a new character may change their first clothes for another of the world's outfits.
const CHOOSING_CLOTHES_MS: Millis = 24 * 60 * 60 * 1000;

impl World {
    /// A new character's body, absent, in the middle of the room where they begin and in the world's outfit.
    pub(crate) fn make_player(&mut self, key: Key) -> Id {
        let id = self.insert(key, Def::player(), None);
        self.state_mut(id).origin = Origin::Player;
        self.settle_at(id, Prox::near(self.home_room(id)));
        let outfit = self.library().outfit.clone();
        self.give_first_clothes(id, &outfit, self.now + CHOOSING_CLOTHES_MS);
        id
    }

    /// Whether a character must stay in the waiting room.
    pub fn awaits_approval(&self, character: &Character) -> bool {
        character.approval != Approval::Given && self.definition.waiting_room.is_some()
    }

    pub(crate) fn waiting_room(&self) -> Option<Id> {
        self.find(self.definition.waiting_room.as_ref()?)
    }

    /// Where someone began, and where `home` takes them.
    pub(crate) fn home_room(&self, id: Id) -> Id {
        match (self.character_of(id), self.waiting_room()) {
            (Some(character), Some(room)) if self.awaits_approval(character) => room,
            _ => self.start_room(),
        }
    }

    /// Those of a player's first clothes that they still have with them.
    pub(crate) fn first_clothes_kept(&self, id: Id) -> Vec<Id> {
        let garments = self.profile(id).first_clothes.garments.iter();
        let found = garments.filter_map(|key| self.find(key));
        found
            .filter(|&garment| self.carrier(garment) == Some(id))
            .collect()
    }

    /// Whether a player is new enough to change their first clothes, and has them all to give back.
    pub(crate) fn may_choose_outfit(&self, id: Id) -> bool {
        let first = &self.profile(id).first_clothes;
        let is_waiting = self
            .character_of(id)
            .is_some_and(|character| self.awaits_approval(character));
        (is_waiting || self.now < first.until)
            && self.first_clothes_kept(id).len() == first.garments.len()
    }

    /// Makes garments of these prototypes and puts them on, from the skin outwards. One that will not go on is carried.
    pub(crate) fn give_first_clothes(&mut self, id: Id, prototypes: &[String], until: Millis) {
        let library = self.definition.library.clone();
        let mut outfit = Vec::new();
        for prototype in prototypes {
            outfit.extend(
                library
                    .prototypes
                    .get(prototype)
                    .map(|def| (prototype, def)),
            );
        }
        outfit.sort_by_key(|(_, def)| def.wear.first().map(|placement| placement.level()));
        let beside = self[id].prox().unwrap_or(Prox::near(self[id].node()));
        let mut garments = Vec::new();
        for (prototype, def) in outfit {
            let Some(garment) = self.make(Origin::Prototype(prototype.clone()), beside) else {
                continue;
            };
            let choices: Vec<usize> = (0..def.wear.len()).collect();
            if let Ok(dressing) = self.plan_dressing(id, garment, &choices, Consent::of_one(id)) {
                self.dress(dressing);
            } else if let Ok(link) = self.plan_taking(id, garment, &[], Consent::of_one(id)) {
                self.make_move(link);
            } else {
                self.destroy(garment);
                continue;
            }
            // Or else new characters could be made, and stripped, for what a shop would give.
            if library.currency.is_some() {
                self.state_mut(garment).holdings.cost = Some(Money::NONE);
            }
            garments.push(self[garment].key.clone());
        }
        if !garments.is_empty() || !library.outfits.is_empty() {
            self.profile_mut(id).first_clothes = FirstClothes { garments, until };
        }
    }

    /// Leaves all that someone has, but for their first clothes, where they last stood.
    pub(crate) fn leave_belongings(&mut self, id: Id) {
        let Some(prox) = self[id].prox() else { return };
        let mut own = self.first_clothes_kept(id);
        own.push(id);
        for thing in self.load(id) {
            if !own.contains(&thing)
                && self[thing]
                    .parent()
                    .is_some_and(|parent| own.contains(&parent))
            {
                self.settle_at(thing, Prox::near(prox.parent));
            }
        }
    }
}
