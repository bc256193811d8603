//! Nothing is lost, nothing of a logged-out player's stirs, and no template is shown raw.

use super::step::{Step, Verdict};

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

pub fn check_the_absent(step: &Step) -> Verdict {
    for (name, was, is) in step.players() {
        if was.is_present || is.is_present || step.rebuilds() {
            continue;
        }
        for (key, thing) in &step.before.things {
            let now = step.after.things.get(key);
            if thing.carrier.as_ref() == Some(name)
                && now.is_some_and(|now| now.values != thing.values)
            {
                return Err(format!("{key} reacted while {name} was logged out"));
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
