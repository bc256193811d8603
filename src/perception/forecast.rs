//! Who would get something that has yet to be said or done. Like `earshot`, it tells nothing of blocks, of languages,
//! of what anyone is attending to, or of anyone whom the author cannot make out.

use super::passage::Passage;
use super::reckoning::{Arrival, Attentiveness};
use super::sight::Eye;
use super::view::View;
use crate::world::Id;
use crate::world::definition::Sense;
use crate::world::event::Event;

/// How much of a pose someone gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Share {
    Nothing,
    Some,
    All,
}

/// What one person would get of a pose.
#[derive(Debug, Clone, Copy)]
pub struct Prospect {
    /// Who it is.
    pub id: Id,
    /// If they attend to nothing.
    pub idly: Share,
    /// If they attend to its author.
    pub closely: Share,
}

impl View<'_> {
    /// For each of the others who are seen or felt, in order of arrival.
    pub fn forecast(&self, event: &Event) -> Vec<Prospect> {
        let arrival = Arrival {
            event,
            source: &self.vantage.spot,
            passage: &Passage::SameRoom,
            trails: &[],
            din: self.scene.din(self.world()),
        };
        let prospect = |eye: Eye| Prospect {
            id: eye.me,
            idly: share(&arrival, eye, Attentiveness::Unexpectant),
            closely: share(&arrival, eye, Attentiveness::Rapt),
        };
        self.eyes_of_company().map(prospect).collect()
    }
}

/// It goes by what its author wrote. To see lips move, or to hear only that someone sighs, is to get nothing.
fn share(arrival: &Arrival, eye: Eye, attentiveness: Attentiveness) -> Share {
    let mut gets_any = false;
    let mut misses_any = false;
    let mut unread = vec![&arrival.event.part];
    while let Some(part) = unread.pop() {
        unread.extend(part.parts.iter().filter(|part| !part.is_fallback));
        let Some(sense) = &part.sense else { continue };
        let Some(sum) = arrival.reckon_as(eye, part, sense, attentiveness) else {
            misses_any = true;
            continue;
        };
        if *sense == Sense::Sight {
            gets_any |= sum.margin() >= 0;
            misses_any |= sum.margin() < 0;
        } else if part.is_speech {
            for quote in arrival.event.quotes.iter() {
                let sum = arrival.reckon_quote(eye, sum, quote, attentiveness);
                gets_any |= sum.margin() > 0;
                misses_any |= !sum.is_clear();
            }
        }
    }
    match (gets_any, misses_any) {
        (false, _) => Share::Nothing,
        (true, true) => Share::Some,
        (true, false) => Share::All,
    }
}
