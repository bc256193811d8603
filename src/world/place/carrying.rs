//! Mass, capacity, and where a person puts what they pick up.

use crate::grammar::Prep;
use crate::world::definition::Position;
use crate::world::{Id, PlacementError, Prox, WearError, World};

/// Kilograms that someone of ordinary strength and size carries without slowing.
const EASY_LOAD: f32 = 40.0;

/// How many times their easy load someone can carry at all.
const HARD_LIMIT: f32 = 2.0;

/// Sums of decimal masses are not exact, and ten 0.1 kg things must fit in 1 kg.
const MASS_SLACK: f32 = 1e-3;

impl World {
    /// With all that goes along.
    pub fn mass(&self, id: Id) -> f32 {
        self[id].def.mass + self.mass_of_children(id, |_| true)
    }

    /// With whatever sticks out from it, as a pole does from a tray.
    fn length(&self, id: Id) -> f32 {
        let outside = self[id]
            .children()
            .iter()
            .filter(|&&child| self.goes_along(child) && self[child].family() != Some(Prep::In));
        outside
            .map(|&child| self.length(child))
            .fold(self[id].def.length, f32::max)
    }

    fn mass_of_children(&self, id: Id, counts: impl Fn(Id) -> bool) -> f32 {
        let carried = self[id]
            .children()
            .iter()
            .filter(|&&child| self.goes_along(child) && counts(child));
        carried
            .map(|&child| f64::from(self.mass(child)))
            .sum::<f64>() as f32
    }

    pub(crate) fn mass_carried(&self, person: Id) -> f32 {
        self.mass_of_children(person, |_| true)
    }

    fn mass_inside(&self, container: Id) -> f32 {
        self.mass_of_children(container, |child| self[child].family() == Some(Prep::In))
    }

    /// The state values `strength` and `size` are percentages of the ordinary.
    pub(crate) fn easy_load(&self, person: Id) -> f32 {
        let share = |name| {
            self[person]
                .number(name)
                .map_or(1.0, |percent| percent.max(1) as f32 / 100.0)
        };
        EASY_LOAD * share("strength") * share("size")
    }

    /// From 0, for a load that does not slow them, to 1 at the hard limit.
    pub fn encumbrance(&self, person: Id) -> f32 {
        ((self.mass_carried(person) / self.easy_load(person) - 1.0) / (HARD_LIMIT - 1.0))
            .clamp(0.0, 1.0)
    }

    pub(crate) fn children_by(&self, id: Id, family: Prep) -> impl Iterator<Item = Id> {
        self[id]
            .children()
            .iter()
            .copied()
            .filter(move |&child| self[child].family() == Some(family))
    }

    pub(crate) fn hands(&self, person: Id) -> usize {
        let lamed = self.blocked_positions(person);
        [Position::LeftHand, Position::RightHand]
            .into_iter()
            .filter(|&hand| !lamed.contains(hand))
            .count()
    }

    /// Whether all of `things` together fit in that prox, and can be borne by all that bears it.
    pub(crate) fn check_room_for(&self, things: &[Id], prox: Prox) -> Result<(), PlacementError> {
        let parent = &self[prox.parent];
        if let Some(container) = parent
            .def
            .container
            .filter(|_| prox.prep.family() == Prep::In)
        {
            if parent.is_closed() {
                return Err(PlacementError::Closed);
            } else if things
                .iter()
                .any(|&thing| self.length(thing) > container.mouth)
            {
                return Err(PlacementError::TooLong);
            }
        } else if !self.carries(prox) || things.iter().any(|&thing| self[thing].is_alive()) {
            return Ok(());
        }
        let arriving = things
            .iter()
            .filter(|&&thing| self[thing].parent() != Some(prox.parent))
            .count();
        if arriving > 0 && !parent.is_alive() && !self.has_room_for(prox.parent, arriving) {
            return Err(PlacementError::TooMany);
        }
        let above = self
            .chain(prox.parent)
            .take_while(|(id, _)| self.goes_along(*id))
            .map(|(_, prox)| prox);
        for Prox {
            prep,
            parent: bearer,
        } in std::iter::once(prox).chain(above)
        {
            let spare = match self[bearer].def.container {
                _ if self[bearer].is_alive() => {
                    self.easy_load(bearer) * HARD_LIMIT - self.mass_carried(bearer)
                }
                Some(container) if prep.family() == Prep::In => {
                    container.capacity - self.mass_inside(bearer)
                }
                _ => continue,
            };
            let already_borne = |thing: Id| {
                let mut carried = self.chain(thing).take_while(|(id, _)| self.goes_along(*id));
                carried.any(|(_, own)| {
                    own.parent == bearer
                        && (self[bearer].is_alive() || own.prep.family() == Prep::In)
                })
            };
            let added: f32 = things
                .iter()
                .filter(|&&thing| !already_borne(thing))
                .map(|&thing| self.mass(thing))
                .sum();
            if added > spare.max(0.0) + MASS_SLACK {
                return Err(PlacementError::TooHeavy(bearer));
            }
        }
        Ok(())
    }
}

/// Plans where several things go on one person, so that a command is done whole or not at all.
pub struct Stowage<'w> {
    world: &'w World,
    person: Id,
    free_hands: usize,
    /// Kilograms until the hard limit.
    spare: f32,
    /// Open worn containers in the order to fill them, with the kilograms and the places left in each.
    pockets: Vec<(Id, f32, usize)>,
}

impl<'w> Stowage<'w> {
    /// `leaving` are the things that will no longer be where they are.
    pub fn new(world: &'w World, person: Id, leaving: &[Id]) -> Self {
        let staying = |id: &Id| !leaving.contains(id);
        let held = world
            .in_hands(person)
            .filter(staying)
            .map(|id| world.hands_filled_by(id))
            .sum();
        let mut pockets: Vec<_> = world
            .children_by(person, Prep::WornBy)
            .filter(|id| staying(id) && !world[*id].is_closed() && world[*id].def.allows(Prep::In))
            .filter_map(|id| {
                let places = world
                    .limits
                    .things_per_container
                    .saturating_sub(world[id].children().len());
                Some((
                    id,
                    world[id].def.container?.capacity - world.mass_inside(id),
                    places,
                ))
            })
            .collect();
        let preferred = &world.profile(person).preferred;
        pockets.sort_by_key(|(id, ..)| {
            let key = &world[*id].key;
            (
                preferred
                    .iter()
                    .position(|first| first == key)
                    .unwrap_or(usize::MAX),
                key,
            )
        });
        let spare = world.easy_load(person) * HARD_LIMIT - world.mass_carried(person);
        Self {
            world,
            person,
            spare,
            free_hands: world.hands(person).saturating_sub(held),
            pockets,
        }
    }

    /// Counts a thing toward the most that the person can carry.
    pub fn bear(&mut self, thing: Id) -> Result<(), WearError> {
        let added = if self.world.carrier(thing) == Some(self.person) {
            0.0
        } else {
            self.world.mass(thing)
        };
        if added > self.spare.max(0.0) + MASS_SLACK {
            return Err(WearError::Placement(
                thing,
                Prox::new(Prep::HeldBy, self.person),
                PlacementError::TooHeavy(self.person),
            ));
        }
        self.spare -= added;
        Ok(())
    }

    /// Sets so many hands aside, if they are free.
    pub fn fill_hands(&mut self, hands: usize) -> bool {
        let Some(left) = self.free_hands.checked_sub(hands) else {
            return false;
        };
        self.free_hands = left;
        true
    }

    pub fn is_full(&self) -> bool {
        self.free_hands == 0
            && self
                .pockets
                .iter()
                .all(|(_, kilograms, places)| *places == 0 || *kilograms < MASS_SLACK)
    }

    /// A free hand, or else a worn container that the thing fits.
    pub fn place_for(&mut self, thing: Id) -> Option<Prox> {
        if let Some(left) = self.free_hands.checked_sub(1) {
            self.free_hands = left;
            return Some(Prox::new(Prep::HeldBy, self.person));
        }
        let (mass, length) = (self.world.mass(thing), self.world.length(thing));
        let (pocket, kilograms, places) =
            self.pockets
                .iter_mut()
                .find(|(pocket, kilograms, places)| {
                    let fits_mouth = self.world[*pocket]
                        .def
                        .container
                        .is_some_and(|container| length <= container.mouth);
                    *pocket != thing && fits_mouth && mass <= kilograms + MASS_SLACK && *places > 0
                })?;
        *kilograms -= mass;
        *places -= 1;
        Some(Prox::new(Prep::In, *pocket))
    }
}
