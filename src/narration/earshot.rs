//! Who would hear a whisper, a word and a shout.

use super::prose::{lines, paragraph};
use crate::english::{and_list, capitalise, counted, or_list};
use crate::perception::{Carry, Grasp, Hearer, View};
use crate::world::Id;

/// The most people that one clause names.
const MOST_IN_EARSHOT: usize = 20;

fn sound_of(carry: Carry) -> &'static str {
    match carry {
        Carry::Whisper => "a whisper",
        Carry::Say => "an ordinary word",
        Carry::Shout => "a shout",
    }
}

/// Whether this is the quietest speech that they catch, and they miss some of it.
fn catches_only_some(grasp: Grasp, carry: Carry) -> bool {
    grasp.catches == Some(carry) && grasp.makes_out != Some(carry)
}

impl View<'_> {
    /// Who would hear the reader, and who else could by listening closely or at a door.
    pub fn earshot_report(&self) -> String {
        let hearers = self.earshot();
        if hearers.is_empty() {
            let nobody = "You can see nobody here who might hear you.".to_owned();
            return lines([nobody, self.ears_at_doors()]);
        }
        let mut report = self.who_would_hear(&hearers);
        report.push(self.who_could_hear(&hearers));
        if !self.sees(self.room) {
            report.push("You cannot see who else might hear you.".to_owned());
        }
        report.push(self.ears_at_doors());
        lines(report)
    }

    fn ears_at_doors(&self) -> String {
        let doors = self.doors_in_earshot().into_iter().take(MOST_IN_EARSHOT);
        let mut names: Vec<_> = doors.map(|door| self.the(door)).collect();
        names.dedup();
        if names.is_empty() {
            return String::new();
        }
        format!(
            "An ear to the other side of {} could catch some of an ordinary word, but no whisper.",
            or_list(&names)
        )
    }

    fn who_would_hear(&self, hearers: &[Hearer]) -> Vec<String> {
        let mut report = Vec::new();
        let mut anyone_so_far = false;
        for carry in Carry::ALL {
            let sound = sound_of(carry);
            let whole = self.hearers_who(hearers, |hearer| hearer.idly.makes_out == Some(carry));
            let partly = self.hearers_who(hearers, |hearer| catches_only_some(hearer.idly, carry));
            let first = match &whole {
                Some(names) if anyone_so_far => format!("{sound} would reach {names} as well."),
                Some(names) => format!("{names} would make out {sound}."),
                None if anyone_so_far => String::new(),
                None if partly.is_some() => {
                    format!("Nobody in sight would make out all of {sound}.")
                }
                None => format!("Nobody in sight would make out {sound}."),
            };
            let second = match partly {
                Some(names) if first.is_empty() => format!("{names} would catch some of {sound}."),
                Some(names) => format!("{names} would catch some of it."),
                None => String::new(),
            };
            report.push(paragraph([capitalise(&first), capitalise(&second)]));
            anyone_so_far |= whole.is_some();
        }
        if anyone_so_far
            && let Some(names) = self.hearers_who(hearers, |hearer| hearer.idly.catches.is_none())
        {
            report.push(format!("Not even a shout would reach {names}."));
        }
        report
    }

    fn who_could_hear(&self, hearers: &[Hearer]) -> String {
        let mut clauses = Vec::new();
        for carry in Carry::ALL {
            let sound = sound_of(carry);
            let gains_all = |hearer: &Hearer| {
                hearer.closely.makes_out == Some(carry) && hearer.idly.makes_out != Some(carry)
            };
            let gains_some = |hearer: &Hearer| {
                catches_only_some(hearer.closely, carry) && hearer.idly.catches != Some(carry)
            };
            let whole = self.hearers_who(hearers, gains_all);
            let partly = self.hearers_who(hearers, gains_some);
            clauses.push(match (whole, partly) {
                (Some(whole), Some(partly)) => {
                    format!("{whole} could make out {sound}, and {partly} some of it")
                }
                (Some(whole), None) => format!("{whole} could make out {sound}"),
                (None, Some(partly)) => format!("{partly} could catch some of {sound}"),
                (None, None) => continue,
            });
        }
        if clauses.is_empty() {
            return String::new();
        }
        format!("By listening closely, {}.", clauses.join("; "))
    }

    /// The names of those who fit, if any do.
    fn hearers_who(&self, hearers: &[Hearer], fits: impl Fn(&Hearer) -> bool) -> Option<String> {
        let fitting = hearers.iter().filter(|hearer| fits(hearer));
        let mut people: Vec<Id> = fitting.map(|hearer| hearer.id).collect();
        if people.is_empty() {
            return None;
        }
        let unnamed = people.len().saturating_sub(MOST_IN_EARSHOT);
        people.truncate(MOST_IN_EARSHOT);
        let mut names = self.names_of(&people);
        if unnamed > 0 {
            names.push(counted(unnamed, "other"));
        }
        Some(and_list(&names))
    }
}
