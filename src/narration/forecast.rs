//! Who would get a pose, in one short sentence.

use crate::english::{and_list, capitalise, counted};
use crate::perception::{Prospect, Share, View};
use crate::world::Id;
use crate::world::event::{Event, ORDINARY_SPEECH};

/// More people than this are counted and not named.
const MOST_NAMED: usize = 3;

impl View<'_> {
    /// Who would get the reader's pose, who would get some of it, and who could get more by attending to them.
    pub fn forecast_sentence(&self, event: &Event) -> String {
        let prospects = self.forecast(event);
        let who = |fits: fn(&Prospect) -> bool| self.few_names(&prospects, fits);
        let is_for_all =
            prospects.len() > MOST_NAMED && prospects.iter().all(|one| one.idly == Share::All);
        let whole = who(|one| one.idly == Share::All);
        let partly = who(|one| one.idly == Share::Some);
        let mut clauses = vec![match (whole, partly) {
            _ if is_for_all => "everyone in sight would get this".to_owned(),
            (Some(whole), Some(partly)) => {
                format!("{whole} would get this, and {partly} some of it")
            }
            (Some(whole), None) => format!("{whole} would get this"),
            (None, Some(partly)) => format!("{partly} would get only some of this"),
            (None, None) => "nobody in sight would get this".to_owned(),
        }];
        let effort = if event.quotes.is_empty() {
            "watching"
        } else {
            "listening"
        };
        if let Some(names) = who(|one| one.idly == Share::Nothing && one.closely > Share::Nothing) {
            let share = if prospects
                .iter()
                .any(|one| one.idly == Share::Nothing && one.closely == Share::Some)
            {
                "some"
            } else {
                "it"
            };
            clauses.push(format!("by {effort}, {names} could catch {share}"));
        } else if let Some(names) = who(|one| one.closely > one.idly) {
            clauses.push(format!("by {effort}, {names} could catch the rest"));
        }
        let mut parts = event.part.parts.iter();
        if parts.any(|part| part.is_speech && part.strength > ORDINARY_SPEECH) {
            clauses.push("it may carry further".to_owned());
        } else if self.is_obscured() {
            clauses.push("you cannot see who else is here".to_owned());
        }
        capitalise(&format!("{}.", clauses.join("; ")))
    }

    fn few_names(&self, prospects: &[Prospect], fits: fn(&Prospect) -> bool) -> Option<String> {
        let fitting = prospects.iter().filter(|one| fits(one));
        let people: Vec<Id> = fitting.map(|one| one.id).collect();
        if people.len() <= MOST_NAMED {
            return (!people.is_empty()).then(|| and_list(&self.names_of(&people)));
        }
        let (named, others) = people.split_at(MOST_NAMED - 1);
        let mut names = self.names_of(named);
        names.push(counted(others.len(), "other"));
        Some(and_list(&names))
    }
}
