//! How an emote seems to its author to be received. Nothing here depends on a block, on what anyone is attending to,
//! or on anyone whom the author cannot make out.

use super::passage::Passage;
use super::reckoning::{Arrival, Attentiveness};
use super::sight::Eye;
use super::view::View;
use crate::world::Id;
use crate::world::definition::Sense;
use crate::world::event::Event;

/// What one person would get of an emote, if they were attending to nothing.
#[derive(Debug, Clone, Copy)]
pub struct Reception {
    /// Who it is.
    pub id: Id,
    /// Whether they get its prose.
    pub sees: bool,
    /// Whether they catch any of its speech.
    pub hears: bool,
    /// How many words are addressed to them.
    pub addressed: usize,
    /// How many of those they make out.
    pub made_out: usize,
}

impl View<'_> {
    /// For each of the others who are known to be here, and are `wanted`, what they would get of this person's emote.
    pub fn receptions<'a>(
        &'a self,
        event: &'a Event<'a>,
        wanted: impl Fn(Id) -> bool + 'a,
    ) -> impl Iterator<Item = Reception> {
        let din = self.scene.din(self.world());
        let members = self.groups().iter().flat_map(|group| {
            let ids = group.plain.iter().chain(&group.particular);
            ids.map(|&id| (id, &group.vantage))
        });
        members
            .filter(move |&(id, _)| {
                id != self.me && wanted(id) && self.world()[id].is_alive() && self.can_name(id)
            })
            .map(move |(me, vantage)| {
                let arrival = Arrival {
                    event,
                    source: &self.vantage.spot,
                    passage: &Passage::SameRoom,
                    din,
                    trails: &[],
                };
                let eye = Eye {
                    me,
                    vantage,
                    ..self.eye()
                };
                reception(&arrival, eye)
            })
    }
}

fn reception(arrival: &Arrival, eye: Eye) -> Reception {
    let mut reception = Reception {
        id: eye.me,
        sees: false,
        hears: false,
        addressed: 0,
        made_out: 0,
    };
    for part in &arrival.event.part.parts {
        let Some(sense) = &part.sense else { continue };
        let sum = arrival.reckon_as(eye, part, sense, Attentiveness::Idle);
        if *sense == Sense::Sight {
            reception.sees = sum.is_some_and(|sum| sum.margin() >= 0);
            continue;
        }
        for quote in arrival.event.quotes.iter() {
            let made_out = sum.map_or(0, |sum| {
                let sum = arrival.reckon_quote(eye, sum, quote, Attentiveness::Idle);
                sum.share_of(quote.words)
            });
            reception.hears |= made_out > 0;
            if quote.listener() == Some(eye.me) {
                reception.addressed += quote.words;
                reception.made_out += made_out;
            }
        }
    }
    reception
}
