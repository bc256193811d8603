//! Nobody is moved, unseated, driven off or shut in without their consent.

use std::collections::{BTreeMap, BTreeSet};

use earshot::grammar::Prep;
use earshot::world::{Millis, Timers};

use super::agreements::Agreements;
use super::facts::{Name, Someone};
use super::line::PLACING;
use super::step::{Deed, Step, Verdict};

/// A storyteller's `visit` or `invite`.
struct Meeting {
    asked: Name,
    traveller: Name,
    host: Name,
    lapses: Millis,
}

/// The consent to being moved that outlasts a step.
#[derive(Default)]
pub struct Journeys {
    /// Followers, each with a leader who has agreed.
    following: BTreeSet<(Name, Name)>,
    /// For each passenger, those who were aboard before them or whom they have since let drive.
    drivers: BTreeMap<Name, BTreeSet<Name>>,
    /// Those who have set out for home or for a landmark, which may take any time.
    wayfarers: BTreeSet<Name>,
    /// The meetings that storytellers have asked for.
    meetings: Vec<Meeting>,
}

impl Journeys {
    /// Comes before the check, as a passenger's yes and the drive are one step.
    pub fn note_answers(&mut self, agreements: Agreements) {
        let step = agreements.step;
        for (owner, _) in step.after.players() {
            for asker in step.after.people.keys() {
                if agreements.lets(owner, asker, |verb| verb == "drive") {
                    let drivers = self.drivers.entry(owner.clone()).or_default();
                    drivers.insert(asker.clone());
                }
                if agreements.lets(asker, owner, |verb| verb == "follow") {
                    self.following.insert((owner.clone(), asker.clone()));
                }
            }
        }
        let Some((me, line)) = step.typed() else {
            return;
        };
        match line.verb() {
            "home" | "travel" => _ = self.wayfarers.insert(me.clone()),
            verb @ ("visit" | "invite") => {
                let lapses = step.after.now + Timers::default().consent_ms;
                for (asked, _) in step.after.players().filter(|(name, _)| line.names(name)) {
                    let (traveller, host) = if verb == "visit" {
                        (me, asked)
                    } else {
                        (asked, me)
                    };
                    self.meetings.push(Meeting {
                        asked: asked.clone(),
                        traveller: traveller.clone(),
                        host: host.clone(),
                        lapses,
                    });
                }
            }
            "deny" => {
                self.following
                    .retain(|(follower, leader)| leader != me || !line.names(follower));
                if let Some(drivers) = self.drivers.get_mut(me) {
                    drivers.retain(|driver| !line.names(driver));
                }
            }
            _ => {}
        }
    }

    pub fn note_boardings(&mut self, step: &Step) {
        for (name, was, is) in step.players() {
            if was.inside == is.inside {
                continue;
            }
            for drivers in self.drivers.values_mut() {
                drivers.remove(name);
            }
        }
        for (name, was, is) in step.players() {
            if was.inside != is.inside {
                let aboard = step.after.players();
                let aboard = aboard.filter(|(_, other)| other.inside == is.inside);
                let drivers = aboard.map(|(driver, _)| driver.clone()).collect();
                self.drivers.insert(name.clone(), drivers);
            }
        }
    }

    fn is_under_way(&self, agreements: Agreements, name: &Name) -> bool {
        matches!(agreements.step.deed, Deed::Wait) && self.wayfarers.contains(name)
    }

    /// Whether they have come to a meeting, to which whoever was asked has just agreed.
    fn has_come_to_meet(&self, step: &Step, name: &Name, is: &Someone) -> bool {
        self.meetings.iter().any(|meeting| {
            let answer = step.line_of(&meeting.asked);
            meeting.traveller == *name
                && answer.is_some_and(|line| line.verb() == "accept")
                && step.after.now < meeting.lapses
                && step.after.people[&meeting.host].place.room == is.place.room
        })
    }

    /// Whether someone whom they follow has just left the room that they were in, or come back to it round a ring.
    fn follows(&self, step: &Step, name: &Name) -> bool {
        let has_gone = |leader: &Name| {
            let was = step.before.people.get(leader);
            let is = step.after.people.get(leader);
            was.zip(is).is_some_and(|(was, is)| was.place != is.place)
        };
        let mut pairs = self.following.iter();
        pairs.any(|(follower, leader)| follower == name && has_gone(leader))
    }
}

pub fn check(agreements: Agreements, journeys: &Journeys) -> Verdict {
    let step = agreements.step;
    if step.rebuilds() {
        return Ok(());
    }
    for (name, was, is) in step.players() {
        check_ride(agreements, journeys, name, was, is)?;
        check_way_out(step, name, was, is)?;
        let is_own_doing = agreements.does(name, |_| true)
            || journeys.is_under_way(agreements, name)
            || journeys.follows(step, name)
            || journeys.has_come_to_meet(step, name, is);
        if was.is_present && is.is_present && !is_own_doing {
            check_place(agreements, name, was, is)?;
        }
    }
    Ok(())
}

/// For someone who has done nothing themself.
fn check_place(agreements: Agreements, name: &Name, was: &Someone, is: &Someone) -> Verdict {
    let step = agreements.step;
    if was.place.room != is.place.room {
        return Err(format!(
            "{name} was taken to {} without consent",
            is.place.room
        ));
    }
    let parent = &was.place.parent;
    for (other, other_was, other_is) in step.players() {
        let has_walked_off = step.line_of(other).is_some()
            && other_was.place.parent != other_is.place.parent
            && agreements.does(other, |verb| PLACING.contains(&verb) || verb == "leave");
        if has_walked_off && other_was.key == *parent && is.place.parent == *parent {
            return Err(format!("{name} was dragged along by {other}"));
        }
    }
    let has_moved = was.place != is.place;
    let (Some(seat_was), Some(seat)) = (
        step.before.things.get(parent),
        step.after.things.get(parent),
    ) else {
        let is_at_a_detail = !step.before.things.contains_key(parent)
            && !step
                .before
                .people
                .values()
                .any(|other| other.key == *parent)
            && agreements.world.find(parent).is_some();
        if has_moved && is_at_a_detail {
            return Err(format!("{name} was moved from {parent} without consent"));
        }
        return Ok(());
    };
    let has_gone_home = seat.returns && matches!(step.deed, Deed::Wait);
    let is_seated = matches!(was.place.prep, Prep::On | Prep::In);
    let was_handled = step.line().is_some() && seat.carrier != seat_was.carrier;
    if is_seated
        && (has_moved || was_handled)
        && !has_gone_home
        && !agreements.lets_anyone(name, |verb| verb == "move")
    {
        return Err(format!("{name} was unseated from {parent} without consent"));
    }
    Ok(())
}

fn check_ride(
    agreements: Agreements,
    journeys: &Journeys,
    name: &Name,
    was: &Someone,
    is: &Someone,
) -> Verdict {
    let step = agreements.step;
    let Some(key) = was.inside.as_ref().filter(|_| was.inside == is.inside) else {
        return Ok(());
    };
    let (Some(before), Some(after)) = (step.before.things.get(key), step.after.things.get(key))
    else {
        return Ok(());
    };
    if before.place.room == after.place.room && before.carrier == after.carrier {
        return Ok(());
    } else if !was.is_present
        && !is.is_present
        && after.carrier.is_none()
        && before.carrier.is_none()
    {
        return Err(format!("{name} was driven off in {key} while logged out"));
    } else if !was.is_present {
        return Ok(());
    }
    let drives = |driver: &Name| {
        agreements.does(driver, |verb| verb == "drive") || journeys.is_under_way(agreements, driver)
    };
    let mut trusted = journeys.drivers.get(name).into_iter().flatten();
    if drives(name) || trusted.any(drives) {
        return Ok(());
    }
    Err(format!("{name} was carried off in {key} without consent"))
}

/// A wardrobe or a cart opens from inside even if it is locked, so one step always gets out.
fn check_way_out(step: &Step, name: &Name, was: &Someone, is: &Someone) -> Verdict {
    let wants_out = step.line_of(name).is_some_and(|line| line.verb() == "exit");
    let is_slowed = was.is_burdened || was.is_mired();
    match &is.inside {
        Some(key) if wants_out && was.inside == is.inside && !is_slowed => {
            Err(format!("{name} is shut in {key}"))
        }
        _ => Ok(()),
    }
}
