//! Checks that nothing starts with more than it can hold, seat or wear.

use std::collections::BTreeMap;

use enumset::EnumSet;
use rustc_hash::FxHashMap;

use super::items::{Item, ItemProx};
use super::reader::Reader;
use crate::grammar::{Class, Prep};
use crate::world::definition::{Layer, Placement, Position};

const HANDS: usize = 2;
/// Sums of decimals are a little off: ten weights of 0.1 must fit a capacity of 1.
const ROUNDING: f64 = 1.000_001;

/// What has been put in or on one thing so far.
#[derive(Default)]
struct Load {
    kilograms: f64,
    contained: usize,
    seated: usize,
    held: usize,
    worn: BTreeMap<(Layer, i8), EnumSet<Position>>,
}

/// `order` has every parent before its children.
pub(super) fn check(reader: &Reader, items: &[Item], proxes: &[ItemProx], order: &[usize]) {
    let mut masses: Vec<f64> = items.iter().map(|item| f64::from(item.def.mass)).collect();
    for &index in order.iter().rev() {
        let Some((prep, parent)) = proxes[index] else {
            continue;
        };
        let on_surface = prep.family() == Prep::On && items[parent].def.surface;
        if on_surface || prep.class() == Class::Container {
            masses[parent] += masses[index];
        }
    }

    let mut loads: FxHashMap<usize, Load> = FxHashMap::default();
    for &index in order {
        if items[index].is_incomplete {
            continue;
        }
        let Some((prep, parent)) = proxes[index] else {
            continue;
        };
        let child = &items[index].def;
        let holder = &items[parent].def;
        let fault = |what: &str, help: String| {
            reader.faults.error(
                items[index].place_at(),
                format!("{} {what}", holder.name.definite()),
                help,
            );
        };
        match (prep.family(), holder.container) {
            (Prep::In | Prep::On, _) if child.kind.is_alive() && holder.seats > 0 => {
                let load = loads.entry(parent).or_default();
                load.seated += 1;
                if load.seated > usize::from(holder.seats) {
                    fault(
                        "has no seat left",
                        format!(
                            "it seats {}: raise its `seats`, or use `Near`",
                            holder.seats
                        ),
                    );
                }
            }
            (Prep::In, Some(container)) if !child.kind.is_detail() => {
                let load = loads.entry(parent).or_default();
                let capacity = f64::from(container.capacity) * ROUNDING;
                let was_within = load.kilograms <= capacity;
                load.kilograms += masses[index];
                load.contained += 1;
                if child.length > container.mouth {
                    let help = format!(
                        "its `mouth` is {} cm, and this has a `length` of {}",
                        container.mouth, child.length
                    );
                    fault("is too small for this", help);
                } else if was_within && load.kilograms > capacity {
                    let capacity = container.capacity;
                    let load = load.kilograms as f32;
                    fault(
                        "is over-full",
                        format!(
                            "its `capacity` is {capacity} kg, and this brings its load to {load}"
                        ),
                    );
                } else {
                    let too_many = |most| {
                        let message = format!("{} is over-full", holder.name.definite());
                        (
                            message,
                            format!("a container holds at most {most} things: take some out"),
                        )
                    };
                    let at = items[index].place_at();
                    reader.check_limit(
                        at,
                        load.contained,
                        |limits| limits.things_per_container,
                        too_many,
                    );
                }
            }
            (Prep::HeldBy, _) if holder.kind.is_alive() => {
                let load = loads.entry(parent).or_default();
                load.held += 1;
                if load.held > HANDS {
                    fault(
                        "has no hand free",
                        "put this in a container that it wears".into(),
                    );
                }
            }
            (Prep::WornBy, _) if holder.kind.is_alive() && !child.wear.is_empty() => {
                let worn = &mut loads.entry(parent).or_default().worn;
                let is_free = |way: &&Placement| {
                    worn.get(&(way.layer, way.rank))
                        .is_none_or(|on| on.is_disjoint(way.on))
                };
                match child.wear.iter().find(is_free) {
                    Some(way) => *worn.entry((way.layer, way.rank)).or_default() |= way.on,
                    None => fault(
                        "already wears something there",
                        "give one garment another `layer` or `rank`".into(),
                    ),
                }
            }
            _ => {}
        }
    }
}
