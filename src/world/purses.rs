//! Every change to a purse. Each is made whole or not at all.

use super::definition::{Currency, Money, Ware};
use super::{Id, Turnover, World, millis};

/// Which way a ware goes, as the shop sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TradeSide {
    Selling,
    Buying,
}

impl World {
    pub(crate) fn currency(&self) -> Option<&Currency> {
        self.library().currency.as_ref()
    }

    /// A sum in words.
    pub(crate) fn tell_sum(&self, sum: Money) -> String {
        let told = self.currency().map(|currency| currency.tell(sum));
        told.unwrap_or_else(|| "nothing".to_owned())
    }

    pub fn money(&self, id: Id) -> Money {
        self[id].state().holdings.money
    }

    /// Returns whether they had it.
    #[must_use]
    pub(crate) fn debit(&mut self, id: Id, sum: Money) -> bool {
        self.spenders.push(id);
        self.set_money(id, self.money(id).minus(sum))
    }

    pub(crate) fn take_spenders(&mut self) -> Vec<Id> {
        std::mem::take(&mut self.spenders)
    }

    /// Returns whether their purse could hold it.
    #[must_use]
    pub(crate) fn credit(&mut self, id: Id, sum: Money) -> bool {
        self.set_money(id, self.money(id).plus(sum))
    }

    /// Returns whether it was made.
    #[must_use]
    pub(crate) fn transfer(&mut self, from: Id, to: Id, sum: Money) -> bool {
        self.money(to).plus(sum).is_some() && self.debit(from, sum) && self.credit(to, sum)
    }

    fn set_money(&mut self, id: Id, money: Option<Money>) -> bool {
        if let Some(money) = money {
            self.state_mut(id).holdings.money = money;
        }
        money.is_some()
    }

    /// Whether new money may come to someone. Anyone can be a guest again and again, so none comes to those.
    pub(crate) fn may_earn(&self, id: Id) -> bool {
        self.character_of(id)
            .is_some_and(|character| !character.account.is_a_guests())
    }

    /// How many more of a ware may change hands just now. `None` if there is no limit.
    pub(crate) fn left_of(&self, shop: Id, side: TradeSide, ware: &Ware) -> Option<u32> {
        let (most, _) = ware.limit?;
        let used = self.turnover(shop, side, ware).map_or(0, |used| used.count);
        Some(most.saturating_sub(used))
    }

    fn turnover(&self, shop: Id, side: TradeSide, ware: &Ware) -> Option<Turnover> {
        let (_, seconds) = ware.limit?;
        let holdings = &self[shop].state().holdings;
        let turnover = match side {
            TradeSide::Selling => holdings.sold.get(&ware.thing)?,
            TradeSide::Buying => holdings.bought.get(&ware.thing)?,
        };
        (self.now < turnover.since + millis(seconds)).then_some(*turnover)
    }

    /// Counts one against a ware's limit.
    pub(crate) fn note_turnover(&mut self, shop: Id, side: TradeSide, ware: &Ware) {
        if ware.limit.is_none() {
            return;
        }
        let mut turnover = self.turnover(shop, side, ware).unwrap_or(Turnover {
            count: 0,
            since: self.now,
        });
        turnover.count += 1;
        let holdings = &mut self.state_mut(shop).holdings;
        match side {
            TradeSide::Selling => holdings.sold.insert(ware.thing.clone(), turnover),
            TradeSide::Buying => holdings.bought.insert(ware.thing.clone(), turnover),
        };
    }

    /// How much of something is left to eat or drink. A reload that makes it smaller leaves a last sip.
    pub(crate) fn sips_left(&self, id: Id) -> Option<u32> {
        let sips = self[id].def.extra.fare.as_ref()?.sips();
        Some(
            sips.saturating_sub(self[id].state().holdings.sips_gone)
                .max(1),
        )
    }
}
