//! Nothing is lost, nothing of a logged-out player's stirs, and no template is shown raw.

use super::facts::Something;
use super::step::{Deed, Step, Verdict};

/// For worlds in which only coins are ever used up.
pub fn check_nothing_is_lost(step: &Step) -> Verdict {
    for (key, thing) in &step.before.things {
        if thing.is_authored
            && !step.rebuilds()
            && !key.contains("coin")
            && !step.after.things.contains_key(key)
        {
            return Err(format!("{key} is gone"));
        }
    }
    Ok(())
}

/// What someone has goes away with them as it is, and only new files can change it there.
pub fn check_the_absent(step: &Step) -> Verdict {
    if matches!(step.deed, Deed::Reload(_) | Deed::Restart(..)) {
        return Ok(());
    }
    for (name, was, is) in step.players() {
        let has_quit = step.line_of(name).is_some_and(|line| line.verb() == "quit");
        if is.is_present || (was.is_present && !has_quit) {
            continue;
        }
        for (key, thing) in &step.before.things {
            let is_unchanged = |now: &Something| {
                (&now.carrier, &now.place.parent, &now.values)
                    == (&thing.carrier, &thing.place.parent, &thing.values)
                    && (now.is_worn, now.is_closed, now.is_lit)
                        == (thing.is_worn, thing.is_closed, thing.is_lit)
            };
            if thing.carrier.as_ref() == Some(name)
                && !step.after.things.get(key).is_some_and(is_unchanged)
            {
                return Err(format!("{key} changed while {name} was logged out"));
            }
        }
    }
    Ok(())
}

pub fn check_prose(step: &Step) -> Verdict {
    for (reader, text) in step.read {
        let mut prose = text.lines().filter(|line| !is_data(line));
        if let Some(line) = prose.find(|line| line.contains(['{', '}'])) {
            return Err(format!("{reader} read a template: {line}"));
        }
    }
    Ok(())
}

/// Whether a line is a GMCP package and its JSON.
pub fn is_data(line: &str) -> bool {
    let Some((package, json)) = line.split_once(' ') else {
        return false;
    };
    package.contains('.') && json.starts_with(['{', '['])
}
