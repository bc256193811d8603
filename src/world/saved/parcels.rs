//! Taking a letter out of the world for the post, and bringing it back.

use super::format::Parcel;
use crate::world::{Actor, Consent, Id, Origin, Prox, State, World};

/// The prototype of the standard library that stands in for one that has left the world files.
const PLAIN_PAPER: &str = "paper";

impl World {
    /// The thing must then be destroyed. Its pages are the parcel's now, and outlast it.
    pub(crate) fn pack(&mut self, id: Id) -> Parcel {
        let mut state = self[id].state().clone();
        if state.origin == Origin::Authored {
            state.origin = Origin::CopyOf(self[id].key.clone());
        }
        self.state_mut(id).handiwork = None;
        Parcel::of(&state)
    }

    /// Puts it in someone's hand or pocket, if they have room for it.
    pub(crate) fn unpack(&mut self, parcel: &Parcel, taker: Actor) -> Option<Id> {
        let me = taker.id();
        let State {
            origin,
            values,
            handiwork,
            holdings,
            ..
        } = parcel.state();
        let origin = match self.def_for(&origin) {
            Some(_) => origin,
            None => Origin::Prototype(PLAIN_PAPER.to_owned()),
        };
        let id = self.make(origin, Prox::near(me))?;
        let Ok(checked) = self.plan_taking(me, id, &[], Consent::of(taker)) else {
            self.destroy(id);
            return None;
        };
        self.make_move(checked);
        self.note_maker(id, me);
        let state = self.state_mut(id);
        state.values = values;
        state.handiwork = handiwork;
        state.holdings = holdings;
        Some(id)
    }

    /// For one that will never be collected.
    pub(crate) fn discard_parcel(&mut self, parcel: &Parcel) {
        let volume = parcel.state().handiwork.and_then(|work| work.volume);
        self.ledger.discarded_volumes.extend(volume);
    }
}
