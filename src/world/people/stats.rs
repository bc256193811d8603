//! Reading and changing people's stats.

use super::sheet::Rating;
use crate::world::definition::{SetBy, StatDef};
use crate::world::{Actor, Id, Millis, World, millis};

/// How long the first filling in of a sheet may go on.
const DRAFT_MS: Millis = 15 * 60_000;

/// Why someone cannot give one of their own stats a value that is in its range.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ChoiceError {
    NotTheirs,
    /// What has been granted or taken away keeps it between these.
    Beyond(i32, i32),
    /// It takes so many more points than they have.
    Lacks(i32),
}

impl World {
    fn rating(&self, id: Id, stat: &StatDef) -> Rating {
        let rating = self.body(id).sheet.ratings.get(&stat.id);
        rating.copied().unwrap_or_default().settled(self.now)
    }

    /// A stat before anything is granted.
    fn own_part(&self, id: Id, stat: &StatDef) -> i32 {
        let creature = self[id].def.creature.as_ref();
        let born = creature.and_then(|creature| creature.stats.get(&stat.id).copied());
        let chosen = self.rating(id, stat).chosen;
        stat.nearest(chosen.or(born).unwrap_or(stat.starting_value()))
    }

    /// What a player or a creature now has in a stat.
    pub(crate) fn stat(&self, id: Id, stat: &StatDef) -> i32 {
        stat.nearest(self.own_part(id, stat) + self.rating(id, stat).granted)
    }

    /// `None` for a thing, or a stat that the world lacks.
    pub(crate) fn stat_named(&self, id: Id, name: &str) -> Option<i32> {
        let stat = self.library().stat(name)?;
        self[id].is_alive().then(|| self.stat(id, stat))
    }

    /// What a stat is rising to, and how long that will take.
    pub(crate) fn rise_of(&self, id: Id, stat: &StatDef) -> Option<(i32, Millis)> {
        let rating = self.rating(id, stat);
        let (value, due) = rating.rising?;
        Some((stat.nearest(value + rating.granted), due - self.now))
    }

    fn points_spent_on(&self, id: Id, stat: &StatDef) -> i32 {
        let own = match self.rating(id, stat).rising {
            Some((value, _)) => stat.nearest(value),
            None => self.own_part(id, stat),
        };
        own - stat.starting_value()
    }

    /// It is below zero for someone who spent them before the world had fewer.
    pub(crate) fn points_left(&self, id: Id) -> i32 {
        let library = self.library();
        let stats = library.stats.iter();
        let bought = stats.filter(|stat| stat.set_by == SetBy::Points);
        let spent: i32 = bought.map(|stat| self.points_spent_on(id, stat)).sum();
        library.sheet.points - spent
    }

    /// Whether what someone raises counts at once, as it does when they first fill in their sheet.
    pub(crate) fn is_drafting(&self, id: Id) -> bool {
        let person = self.person(id);
        let is_in_a_request =
            !person.asked.is_empty() || person.requests_to_answer().next().is_some();
        let ends = person.body.sheet.draft_ends;
        !is_in_a_request && ends.is_none_or(|ends| self.now < ends)
    }

    /// Someone has rolled a stat, so a draft that they had begun is over.
    pub(crate) fn end_draft(&mut self, id: Id) {
        let now = self.now;
        if self
            .body(id)
            .sheet
            .draft_ends
            .is_some_and(|ends| now < ends)
        {
            self.body_mut(id).sheet.draft_ends = Some(now);
        }
    }

    /// A player sets a stat of their own. A fall counts at once, and a rise when it has settled.
    pub(crate) fn choose_stat(
        &mut self,
        actor: Actor,
        stat: &StatDef,
        value: i32,
    ) -> Result<(), ChoiceError> {
        let me = actor.id();
        let mut rating = self.rating(me, stat);
        let own = value - rating.granted;
        if stat.set_by == SetBy::Staff {
            return Err(ChoiceError::NotTheirs);
        } else if stat.nearest(own) != own {
            let [least, most] =
                [stat.range.0, stat.range.1].map(|end| stat.nearest(end + rating.granted));
            return Err(ChoiceError::Beyond(least, most));
        }
        let cost = own - stat.starting_value() - self.points_spent_on(me, stat);
        let left = self.points_left(me);
        if stat.set_by == SetBy::Points && cost > left.max(0) {
            return Err(ChoiceError::Lacks(cost - left));
        }
        if own <= self.own_part(me, stat) || self.is_drafting(me) {
            rating.chosen = Some(own);
            rating.rising = None;
        } else if rating.rising.is_none_or(|(earlier, _)| earlier != own) {
            rating.rising = Some((own, self.now + millis(self.library().sheet.settles)));
        }
        let draft_ends = self.now + DRAFT_MS;
        let sheet = &mut self.body_mut(me).sheet;
        sheet.draft_ends.get_or_insert(draft_ends);
        sheet.ratings.insert(stat.id.clone(), rating);
        Ok(())
    }

    /// Staff or a reaction make a stat as near to `value` as its range allows, at once and for no points.
    pub(crate) fn grant_stat(&mut self, id: Id, stat: &StatDef, value: i32) {
        let rating = Rating {
            granted: stat.nearest(value) - self.own_part(id, stat),
            ..self.rating(id, stat)
        };
        let ratings = &mut self.body_mut(id).sheet.ratings;
        ratings.insert(stat.id.clone(), rating);
    }

    /// Adds to a stat of a player or a creature, as a grant.
    pub(crate) fn adjust_stat(&mut self, id: Id, name: &str, amount: i32) {
        let library = self.definition.library.clone();
        if let Some(stat) = library.stat(name) {
            self.grant_stat(id, stat, self.stat(id, stat) + amount);
        }
    }
}
