//! Turns each `place` in a room into a prox, and puts parents before their children.

use rustc_hash::FxHashMap;

use super::items::{Item, ItemProx};
use super::loads;
use super::reader::Reader;
use crate::grammar::{Class, Direction, Prep};
use crate::world::definition::{Authored, Block, Def, EDGE, Kind, MIDDLE};

/// The room's entries in order. `is_complete` is false if an id may be unknown only because of another fault.
pub(super) fn arrange(
    reader: &Reader,
    bare: Block,
    mut items: Vec<Item>,
    is_complete: bool,
) -> Vec<Authored> {
    let mut entries = bare.entries;
    let Some(somewhere) = items.first().map(|item| item.id_at) else {
        return entries;
    };
    let room = entries[0].key.clone();
    items.splice(
        0..0,
        entries
            .drain(1..)
            .map(|detail| Item::top_level(detail.key, detail.def, somewhere)),
    );

    let mut proxes = written_proxes(reader, &room, &items, is_complete);
    let order = parents_first(reader, &items, &mut proxes);
    let mut depths = vec![1; items.len()];
    for &index in &order {
        let item = &items[index];
        if let Some((prep, other)) = proxes[index].filter(|(prep, _)| prep.family() == Prep::With) {
            proxes[index] = proxes[other];
            if proxes[other].is_none() && !item.def.kind.is_detail() {
                let message = format!(
                    "nothing but a detail can be {} a top-level detail",
                    prep.text()
                );
                reader
                    .faults
                    .error(item.place_at(), message, "use `Near` or `At`");
            }
        }
        let Some((prep, parent)) = proxes[index] else {
            continue;
        };
        depths[index] = depths[parent] + 1;
        let too_deep = |deepest| {
            let message = format!("this is more than {deepest} proxes from the room");
            (
                message,
                "place it, or something above it, nearer the top".into(),
            )
        };
        reader.check_limit(
            item.place_at(),
            depths[index],
            |limits| limits.nesting_depth,
            too_deep,
        );
        if !item.is_incomplete && !items[parent].is_incomplete {
            check_prox(reader, item, prep, &items[parent].def);
        }
    }
    loads::check(reader, &items, &proxes, &order);

    entries.reserve_exact(items.len());
    for index in order {
        let place = proxes[index].map_or((Prep::In, room.clone()), |(prep, parent)| {
            (prep, items[parent].key.clone())
        });
        let item = &mut items[index];
        entries.push(Authored {
            key: item.key.clone(),
            def: item.def.clone(),
            place: Some(place),
        });
        entries.append(&mut item.inside);
    }
    entries
}

/// The first two items are the middle and the edge.
fn written_proxes(reader: &Reader, room: &str, items: &[Item], is_complete: bool) -> Vec<ItemProx> {
    let mut ids: FxHashMap<&str, usize> =
        FxHashMap::with_capacity_and_hasher(items.len(), Default::default());
    let mut directions = FxHashMap::default();
    for (index, item) in items.iter().enumerate() {
        let id = &item.key[room.len() + 1..];
        let direction = item
            .def
            .exit
            .as_ref()
            .map(|exit| exit.direction.as_str())
            .filter(|word| !word.is_empty());
        directions.extend(direction.map(|direction| (direction, index)));
        if *ids.entry(id).or_insert(index) == index {
            continue;
        }
        if [MIDDLE, EDGE].contains(&id) {
            reader.faults.error(
                item.id_at,
                format!("every room has a detail called `{}`", &id[1..]),
                "give this exit an `id`",
            );
        } else if !id.starts_with(':') {
            reader.duplicate(item.id_at, "id", id);
        }
    }
    let find = |item: &Item, target: &str| {
        let sibling = item
            .written_in
            .as_ref()
            .and_then(|parent| ids.get(&*format!("{parent}.{target}")));
        let found = sibling.or_else(|| ids.get(target)).or_else(|| {
            directions.get(Direction::parse(target).map_or(target, |known| known.name))
        });
        found.or_else(|| ids.get(&*format!(":{target}"))).copied()
    };
    let prox = |item: &Item| {
        let outer = item
            .written_in
            .as_ref()
            .and_then(|parent| ids.get(parent.as_str()).copied());
        let usual = match outer {
            Some(outer) => Some((usual_prep(&item.def, &items[outer].def), outer)),
            None => (!item.def.kind.is_detail()).then_some((Prep::In, 0)),
        };
        let Some(place) = &item.place else {
            return usual;
        };
        let parent = place
            .target
            .as_ref()
            .map_or(outer, |target| find(item, target));
        if let Some(target) = &place.target
            && parent.is_none()
            && is_complete
        {
            let choices = items
                .iter()
                .map(|item| item.key[room.len() + 1..].trim_start_matches(':'));
            reader
                .faults
                .unknown(place.node.item(0), "id", target, choices);
        }
        place.prep.zip(parent).or(usual)
    };
    items.iter().map(prox).collect()
}

/// Where something goes that is written in another entry, and names no place.
fn usual_prep(child: &Def, parent: &Def) -> Prep {
    if parent.kind.is_alive() {
        if child.wear.is_empty() {
            Prep::HeldBy
        } else {
            Prep::WornBy
        }
    } else if child.kind.is_alive() || child.seats > 0 {
        if parent.seats > 0 { Prep::On } else { Prep::At }
    } else if parent.container.is_some() {
        Prep::In
    } else if parent.surface {
        Prep::On
    } else {
        Prep::Near
    }
}

/// Keeps the written order as far as it can. A circle is reported and cut.
fn parents_first(reader: &Reader, items: &[Item], proxes: &mut [ItemProx]) -> Vec<usize> {
    let mut order = Vec::with_capacity(items.len());
    let mut reached_from = vec![None; items.len()];
    for first in 0..items.len() {
        let placed = order.len();
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
            reached_from[index] = Some(first);
            order.push(index);
            next = proxes[index].map(|(_, parent)| parent);
        }
        if let Some(again) = next.filter(|&index| reached_from[index] == Some(first)) {
            let circle: Vec<usize> = order[placed..]
                .iter()
                .copied()
                .skip_while(|&index| index != again)
                .collect();
            let id = |&index: &usize| items[index].key.rsplit('/').next().unwrap_or_default();
            let ids: Vec<&str> = circle.iter().take(8).chain([&again]).map(id).collect();
            let message = format!("these places form a circle: {}", ids.join(" -> "));
            reader.faults.error(
                items[again].place_at(),
                message,
                "place one of them at something outside the circle",
            );
            proxes[circle[circle.len() - 1]] = None;
        }
        order[placed..].reverse();
    }
    order
}

fn check_prox(reader: &Reader, item: &Item, prep: Prep, parent: &Def) {
    let child = &item.def;
    let is_carried = matches!(prep, Prep::HeldBy | Prep::WornBy);
    let (message, help) = if child.kind.is_detail() && !parent.kind.is_detail() {
        (
            "a detail can be placed only at another detail".into(),
            "list it among `things`, with `fixed: true`",
        )
    } else if parent.forbids(prep) {
        let message = format!(
            "{} forbids the preposition `{prep:?}`",
            parent.name.definite()
        );
        (
            message,
            "use another preposition, or take this one and its synonyms out of its `forbid`",
        )
    } else if !parent.allows(prep) {
        let help = match prep.family() {
            Prep::In => "give it a `container`, or use another preposition",
            _ if is_carried => "only a creature holds or wears things",
            _ => "use another preposition, such as `Near`",
        };
        (
            format!("nothing can be {} {}", prep.text(), parent.name.definite()),
            help,
        )
    } else if parent.kind.is_alive() && prep.class() == Class::Intimate {
        let message = format!(
            "nothing starts {} a creature, since that needs its consent",
            prep.text()
        );
        (message, "use `Near`, `HeldBy` or `WornBy`")
    } else if is_carried && (child.kind == Kind::Creature || child.fixed) {
        (
            format!("{} cannot be carried", child.name.definite()),
            "use `Near`",
        )
    } else if prep == Prep::WornBy && child.wear.is_empty() {
        (
            format!("{} cannot be worn", child.name.definite()),
            "give it a `wear`, or use `HeldBy`",
        )
    } else {
        return;
    };
    reader.faults.error(item.place_at(), message, help);
}
