//! The other areas that an edit would have a builder's things act on.

use crate::content::scopes;
use crate::world::definition::{
    Def, Definition, EventDef, Instruction, Key, Scope, WORLD_KEY, area_of,
};

/// What a thing does beyond the area that it is written in.
#[derive(PartialEq)]
enum FarDeed<'d> {
    Action(&'d Instruction),
    TimedEvent(&'d EventDef),
}

/// Each deed, with the area that it acts on, or [`WORLD_KEY`].
type FarDeeds<'d> = Vec<(String, FarDeed<'d>)>;

/// What the files did already may stay, be moved about, and be had from a prototype.
pub(super) fn areas_newly_reached(
    old: &Definition,
    new: &Definition,
    changed: &[Key],
) -> Vec<String> {
    let mut deeds = far_deeds(new, changed);
    if !deeds.is_empty() {
        let before = far_deeds(old, changed);
        deeds.retain(|deed| !before.contains(deed));
    }
    deeds.into_iter().map(|(area, _)| area).collect()
}

fn far_deeds<'d>(definition: &'d Definition, changed: &[Key]) -> FarDeeds<'d> {
    let mut deeds = Vec::new();
    for block in changed.iter().filter_map(|key| definition.blocks.get(key)) {
        for entry in &block.entries {
            add_deeds(definition, &entry.key, &entry.def, &mut deeds);
        }
    }
    for prototype in definition.library.prototypes.values() {
        add_deeds(definition, "", prototype, &mut deeds);
    }
    deeds
}

/// A prototype has an empty `key`.
fn add_deeds<'d>(definition: &Definition, key: &str, def: &'d Def, deeds: &mut FarDeeds<'d>) {
    for timed in &def.extra.events {
        if timed.during.scope == Scope::World {
            deeds.push((WORLD_KEY.to_owned(), FarDeed::TimedEvent(&timed.during)));
        }
    }
    let reactions = def.extra.reactions.iter();
    let mut actions: Vec<&Instruction> = reactions.flat_map(|own| own.then.iter()).collect();
    while let Some(action) = actions.pop() {
        actions.extend(action.nested());
        if let Some(area) = action
            .target()
            .and_then(|id| area_named(definition, key, id))
            && area != area_of(key)
        {
            deeds.push((area, FarDeed::Action(action)));
        }
    }
}

/// `None` if only play can tell, as with "actor".
fn area_named(definition: &Definition, from: &str, id: &str) -> Option<String> {
    let id = id.to_lowercase();
    if id == "world" {
        return Some(WORLD_KEY.to_owned());
    }
    let home = format!("{from}/");
    let mut keys = scopes(&home).map(|scope| format!("{scope}{id}"));
    let key = keys.find(|key| definition.authored(key).is_some())?;
    Some(area_of(&key).to_owned())
}
