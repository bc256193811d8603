//! Money is conserved: what people have in all changes only by what someone was told that they paid or were given.

use earshot::world::World;

use super::step::{Step, Verdict};

/// What the mart gives each account.
const FIRST_PURSE: i64 = 60;

/// How each line begins that tells of money coming or going, with what precedes the sum, and which way it goes.
const RECEIPTS: [(&str, &str, i64); 6] = [
    ("You buy ", " for ", -1),
    ("You hand back ", " for ", -1),
    ("You sell ", " for ", 1),
    ("You receive ", "You receive ", 1),
    ("The staff have granted you ", " you ", 1),
    ("You pay ", "You pay ", -1),
];

pub fn check(world: &World, step: &Step) -> Verdict {
    let currency = world.library().currency.as_ref().unwrap();
    let mut expected = 0;
    for (name, person) in &step.after.people {
        let before = step.before.people.get(name);
        let first = if person.is_player { FIRST_PURSE } else { 0 };
        expected += before.map_or(first, |was| was.money) - person.money;
    }
    // A builder can destroy a creature, or put it back as it was, with whatever it has been paid.
    if step.rebuilds() {
        let mut players = step.players();
        return match players.find(|(_, was, is)| was.money != is.money) {
            Some((name, ..)) => Err(format!("{name}'s purse changed with the world")),
            None => Ok(()),
        };
    }
    if step.repeats_the_past() {
        return verdict(expected);
    }
    // Someone whose link is lost reads of a grant only when they come back.
    if let Some((granter, line)) = step.typed()
        && let ["grant", _, sum] = line.words()[..]
        && step.read.len() == 1
        && step
            .read
            .get(granter)
            .is_some_and(|text| text.contains(" has ") && !text.contains("granted"))
    {
        expected += currency.read(sum).map_or(0, |sum| sum.units() as i64);
    }
    for line in step.read.values().flat_map(|text| text.lines()) {
        for (opening, before_sum, sign) in RECEIPTS {
            // A payment to a person names them first, so it reads as no sum, and must leave the total as it was.
            if line.starts_with(opening)
                && let Some((_, rest)) = line.rsplit_once(before_sum)
                && let Some(sum) = currency.read(rest.split(", and the").next().unwrap())
            {
                expected += sign * sum.units() as i64;
            }
        }
    }
    verdict(expected)
}

fn verdict(missing: i64) -> Verdict {
    match missing {
        0 => Ok(()),
        _ => Err(format!("{missing} pence are unaccounted for")),
    }
}
