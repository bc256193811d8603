//! Nobody is touched or come close to without agreeing to that very act, and nobody is come near by one they avoid.

use std::collections::BTreeMap;

use earshot::grammar::Prep;
use earshot::world::definition::Reach;
use earshot::world::{Millis, Timers};

use super::agreements::Agreements;
use super::facts::Name;
use super::line::PLACING;
use super::step::{Deed, Step, Verdict};

/// The fair's own intimate socials, whose wording is the checker's to rely on.
const TOUCHES: [&str; 2] = ["daub", "enfold"];

/// The closeness that people have left of their own accord, and may go back to for a moment.
#[derive(Default)]
pub struct Graces {
    /// By who left, and whom.
    left: BTreeMap<(Name, Name), (Prep, Millis)>,
}

impl Graces {
    pub fn note(&mut self, agreements: Agreements) {
        let step = agreements.step;
        for (child, parent, prep) in step.before.links() {
            if !prep.is_intimate() || step.after.link(child, parent) == Some(prep) {
                continue;
            }
            for (leaver, other) in [(child, parent), (parent, child)] {
                let was = &step.before.people[leaver].place;
                let is = step.after.people.get(leaver);
                let has_moved = is.is_some_and(|person| person.place != *was);
                let has_gone_off = has_moved && is.is_some_and(|is| is.place.room != was.room);
                if has_gone_off || agreements.does(leaver, |_| true) {
                    let pair = (leaver.clone(), other.clone());
                    self.left.insert(pair, (prep, step.after.now));
                }
            }
        }
        if let Some((me, line)) = step.typed()
            && line.verb() == "deny"
            && line.words().len() > 1
        {
            self.left
                .retain(|(leaver, other), _| other != me || !line.names(leaver));
        }
    }

    fn cover(&self, agreements: Agreements, leaver: &Name, other: &Name, prep: Prep) -> bool {
        let Some(&(left, at)) = self.left.get(&(leaver.clone(), other.clone())) else {
            return false;
        };
        let wishes = agreements.requests.pursued_by(agreements.step, leaver);
        let is_in_time = wishes.iter().any(|wish| {
            PLACING.contains(&wish.verb.as_str()) && wish.at < at + Timers::default().grace_ms
        });
        is_in_time && (prep == Prep::CloseTo || is_alike(prep, left))
    }
}

/// To have someone on you is to be under them.
fn is_alike(one: Prep, other: Prep) -> bool {
    let stacked = [Prep::On, Prep::Under];
    one == other || (stacked.contains(&one) && stacked.contains(&other))
}

pub fn check(agreements: Agreements, graces: &Graces) -> Verdict {
    let step = agreements.step;
    for (child, parent, prep) in step.after.links() {
        let was = step.before.link(child, parent);
        let is_new = match was.filter(|was| was.is_intimate()) {
            Some(was) => prep != Prep::CloseTo && !is_alike(prep, was),
            None => true,
        };
        let brings_close = |verb: &str| {
            let social = agreements.world.library().socials.get(verb);
            PLACING.contains(&verb) || social.is_some_and(|social| social.reach == Reach::Intimate)
        };
        let may = |asker: &Name, owner: &Name| {
            agreements.lets(owner, asker, brings_close)
                || graces.cover(agreements, asker, owner, prep)
        };
        if prep.is_intimate() && is_new && !may(child, parent) && !may(parent, child) {
            let prep = prep.text();
            return Err(format!("{child} is {prep} {parent} without consent"));
        }
        for (owner, comer) in [(parent, child), (child, parent)] {
            let is_back = matches!(step.deed, Deed::Connect(name) if name == owner);
            let is_own_doing = owner == child && (is_back || agreements.does(owner, |_| true));
            if was.is_none()
                && agreements.lists.avoids(step.after, owner, comer)
                && !is_own_doing
                && !agreements.lets(owner, comer, |_| true)
            {
                return Err(format!("{comer} came near {owner}, who avoids them"));
            }
        }
    }
    check_touches(agreements)
}

/// A brief touch leaves nothing behind but the line that tells of it.
fn check_touches(agreements: Agreements) -> Verdict {
    let Step { read, .. } = agreements.step;
    if agreements.step.repeats_the_past() {
        return Ok(());
    }
    for (reader, text) in *read {
        for touch in TOUCHES {
            let is_it = |verb: &str| verb == touch;
            // Whoever asks for a touch agrees to have it returned.
            if text.contains(&format!("{touch}s you"))
                && !agreements.lets_anyone(reader, is_it)
                && !agreements.does(reader, is_it)
            {
                return Err(format!("someone could {touch} {reader} without consent"));
            }
        }
    }
    Ok(())
}
