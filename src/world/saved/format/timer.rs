//! Timers, within their owner's record.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::world::definition::Sense;
use crate::world::{Millis, Timer};

/// A [`Timer`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedTimer<'a> {
    BurnOut,
    Every(Millis),
    Schedule(i64),
    Signal(Cow<'a, str>),
    EventEnds(Cow<'a, str>),
    EffectEnds(Cow<'a, str>),
    Heal(Cow<'a, str>),
    SenseReturns(Cow<'a, Sense>),
    FaceRelaxes,
    GoHome,
    Litter,
    BlockEnds,
    PassingEnds,
    Tenancy,
    Restock(Cow<'a, str>),
}

impl<'a> SavedTimer<'a> {
    /// `None` for a timer that ends with its connection.
    pub(super) fn of(timer: &'a Timer) -> Option<Self> {
        Some(match timer {
            Timer::BurnOut => Self::BurnOut,
            Timer::Every(period) => Self::Every(*period),
            Timer::Schedule(minute) => Self::Schedule(*minute),
            Timer::Signal(signal) => Self::Signal(Cow::Borrowed(signal)),
            Timer::EventEnds(event) => Self::EventEnds(Cow::Borrowed(event)),
            Timer::EffectEnds(effect) => Self::EffectEnds(Cow::Borrowed(effect)),
            Timer::Heal(mark) => Self::Heal(Cow::Borrowed(mark)),
            Timer::SenseReturns(sense) => Self::SenseReturns(Cow::Borrowed(sense)),
            Timer::FaceRelaxes => Self::FaceRelaxes,
            Timer::GoHome => Self::GoHome,
            Timer::Litter => Self::Litter,
            Timer::BlockEnds => Self::BlockEnds,
            Timer::PassingEnds => Self::PassingEnds,
            Timer::Tenancy => Self::Tenancy,
            Timer::Restock(key) => Self::Restock(Cow::Borrowed(key)),
            Timer::Step
            | Timer::RequestExpires
            | Timer::LogOut
            | Timer::WordOfPost(_)
            | Timer::ReviewScenes => return None,
        })
    }
}

impl From<SavedTimer<'_>> for Timer {
    fn from(saved: SavedTimer) -> Self {
        match saved {
            SavedTimer::BurnOut => Self::BurnOut,
            SavedTimer::Every(period) => Self::Every(period),
            SavedTimer::Schedule(minute) => Self::Schedule(minute),
            SavedTimer::Signal(signal) => Self::Signal(signal.into_owned()),
            SavedTimer::EventEnds(event) => Self::EventEnds(event.into_owned()),
            SavedTimer::EffectEnds(effect) => Self::EffectEnds(effect.into_owned()),
            SavedTimer::Heal(mark) => Self::Heal(mark.into_owned()),
            SavedTimer::SenseReturns(sense) => Self::SenseReturns(sense.into_owned()),
            SavedTimer::FaceRelaxes => Self::FaceRelaxes,
            SavedTimer::GoHome => Self::GoHome,
            SavedTimer::Litter => Self::Litter,
            SavedTimer::BlockEnds => Self::BlockEnds,
            SavedTimer::PassingEnds => Self::PassingEnds,
            SavedTimer::Tenancy => Self::Tenancy,
            SavedTimer::Restock(key) => Self::Restock(key.into()),
        }
    }
}
