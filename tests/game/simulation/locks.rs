//! Nobody gets past the keep's locks and guarded ways without the right to. The checks look at where people and keys
//! were, and ask nothing of the game's own rules.

use super::facts::{Name, Someone, has_id};
use super::step::{BUILDER, Deed, Step, Verdict};

const KEY: &str = "house/court/key";
const GATE: &str = "house/court/:north";

/// Each lock, by the key of one of its ends, and the room whose people need no key for it.
const LOCKS: [(&str, Option<&str>); 4] = [
    (GATE, None),
    ("house/court/:east", Some("house/cell")),
    ("house/court/coffer", None),
    ("house/court/cart", Some("house/court/cart/inside")),
];

/// What the checker remembers of the keep.
#[derive(Default)]
pub struct Keep {
    /// Whether anyone has searched, without which nobody can know of the squint.
    has_been_searched: bool,
    /// Whether a player has ever locked the gate. Until then it is the world's lock, which gives way to nobody.
    has_player_locked_gate: bool,
}

impl Keep {
    pub fn check(&mut self, step: &Step) -> Verdict {
        let verb = step.line().map(|line| line.verb());
        self.has_been_searched |= matches!(verb, Some("search" | "goto"));
        if step.rebuilds() || verb == Some("goto") {
            return Ok(());
        }
        check_locks(step, self.has_player_locked_gate)?;
        self.has_player_locked_gate |=
            !step.before.locked.contains(GATE) && step.after.locked.contains(GATE);
        for (name, was, is) in step.players() {
            check_way(step, name, was, is)?;
            let has_read_of_it = step
                .read
                .get(name)
                .is_some_and(|text| text.contains("squint"));
            let has_typed_it = step.line().is_some_and(|line| line.names("squint"));
            let may_know = self.has_been_searched || has_typed_it || &**name == BUILDER;
            if !may_know && (has_read_of_it || has_id(&is.place.room, "nook")) {
                return Err(format!(
                    "{name} knows of the squint, though nobody has searched"
                ));
            }
        }
        Ok(())
    }
}

/// Whether anyone had the key about them, and so could have used it.
fn holder<'s>(step: &'s Step) -> Option<&'s Name> {
    step.before.things.get(KEY)?.carrier.as_ref()
}

fn check_locks(step: &Step, has_player_locked_gate: bool) -> Verdict {
    for (lock, bolt_side) in LOCKS {
        if step.before.locked.contains(lock) == step.after.locked.contains(lock) {
            continue;
        }
        // A heavy load puts off the step, and so the unlocking, until a timer runs.
        let could_act =
            |name: &Name| matches!(step.deed, Deed::Wait) || step.line_of(name).is_some();
        let is_inside =
            |person: &Someone| person.is_present && Some(&*person.place.room) == bolt_side;
        let by_key = lock != "house/court/:east" && holder(step).is_some_and(could_act);
        let by_bolt = step
            .players()
            .any(|(name, was, _)| could_act(name) && is_inside(was));
        let is_abandoned = lock == "house/court/:east"
            && step.before.locked.contains(lock)
            && !step.players().any(|(_, was, _)| is_inside(was));
        // The gate is the vault's only way out.
        let is_slipped = lock == GATE
            && has_player_locked_gate
            && step.before.locked.contains(lock)
            && step.players().any(|(name, was, _)| {
                could_act(name) && was.is_present && &*was.place.room == "house/vault"
            });
        if !(by_key || by_bolt || is_abandoned || is_slipped) {
            return Err(format!("the lock of {lock} was worked without its key"));
        }
    }
    Ok(())
}

fn check_way(step: &Step, name: &Name, was: &Someone, is: &Someone) -> Verdict {
    let from = step.before.outermost_room(was).trim_start_matches("house/");
    let to = step.after.outermost_room(is).trim_start_matches("house/");
    let may_be_going_home = matches!(step.deed, Deed::Wait) && to == "court";
    if from == to || may_be_going_home || !was.is_present || !is.is_present {
        return Ok(());
    }
    let is_locked = |lock: &str| step.after.locked.contains(lock);
    let is_barred = match (from, to) {
        ("court", "vault") | ("vault", "court") => is_locked(GATE),
        ("court", "cell") | ("cell", "court") => is_locked("house/court/:east"),
        ("court", "office") => &**name != BUILDER,
        ("pit", "court") | ("cell", "pit") => true,
        _ => false,
    };
    if is_barred {
        return Err(format!("{name} got from the {from} to the {to}"));
    }
    Ok(())
}
