//! Nothing is put on a player or taken from one without their agreeing to that.

use super::agreements::Agreements;
use super::step::{Deed, Verdict};

/// What one does that brings a thing into one's own keeping.
const TAKING: [&str; 14] = [
    "buy",
    "eat",
    "drink",
    "sip",
    "fill",
    "reclaim",
    "pickpocket",
    "get",
    "wear",
    "put",
    "trade",
    "undress",
    "spawn",
    "remove",
];
/// What others ask that does.
const GIVING: [&str; 4] = ["give", "put", "dress", "trade"];
/// What one does that parts one from a thing.
const PARTING: [&str; 6] = ["give", "put", "dress", "trade", "drop", "throw"];
/// What others ask that does.
const RELIEVING: [&str; 4] = ["pickpocket", "get", "trade", "undress"];

fn among(verbs: &'static [&str]) -> impl Fn(&str) -> bool {
    move |verb| verbs.contains(&verb)
}

pub fn check(agreements: Agreements) -> Verdict {
    let step = agreements.step;
    if step.rebuilds() {
        return Ok(());
    }
    for (key, thing) in &step.after.things {
        let was = step.before.things.get(key);
        if let Some(keeper) = &thing.keeper
            && step.before.is_player(keeper)
            && was.is_none_or(|was| was.keeper != thing.keeper)
            && !agreements.does(keeper, among(&TAKING))
            && !agreements.lets_anyone(keeper, among(&GIVING))
        {
            return Err(format!("{key} was put on {keeper} without consent"));
        }
        let Some(was) = was else { continue };
        let has_gone_home = was.returns && matches!(step.deed, Deed::Wait);
        // The house's blade lames the hand that touches it, and what that held falls at its owner's feet.
        let has_slipped = |carrier| {
            let line = step.line_of(carrier);
            thing.keeper == was.carrier && line.is_some_and(|line| line.0 == "touch blade")
        };
        if let Some(carrier) = &was.carrier
            && step.before.is_player(carrier)
            && thing.carrier != was.carrier
            && !has_gone_home
            && !has_slipped(carrier)
            && !agreements.does(carrier, among(&PARTING))
            && !agreements.lets_anyone(carrier, among(&RELIEVING))
        {
            return Err(format!("{key} was taken from {carrier} without consent"));
        }
        if let Some(wearer) = &thing.carrier
            && step.before.is_player(wearer)
            && thing.is_worn
            && !(was.is_worn && was.carrier == thing.carrier)
            && !agreements.does(wearer, among(&["wear", "put", "dress"]))
            && !agreements.lets_anyone(wearer, among(&["dress"]))
        {
            return Err(format!("{wearer} was dressed in {key} without consent"));
        }
    }
    Ok(())
}
