//! Checks that each utterance reaches everyone who is there, and nobody else.
//!
//! The generator knows only that a command took effect between its sending and its answer. So someone whose
//! move overlaps an utterance may or may not hear it, and everyone else must or must not.

use anyhow::bail;

#[derive(Clone, Copy, Default)]
struct Room {
    /// Moves are counted when they are sent and again when they are answered.
    entries_sent: u32,
    entries_answered: u32,
    exits_sent: u32,
    exits_answered: u32,
}

struct Utterance {
    speaker: u32,
    heard: u32,
    /// Until it is answered, the entries and exits that had been answered when it was sent.
    fewest: u32,
    most: u32,
}

pub struct Audit {
    rooms: Vec<Room>,
    utterances: Vec<Utterance>,
}

impl Audit {
    pub fn new(places: &[usize], rooms: usize) -> Self {
        let mut rooms = vec![Room::default(); rooms];
        for &place in places {
            rooms[place].entries_sent += 1;
            rooms[place].entries_answered += 1;
        }
        Self {
            rooms,
            utterances: Vec::new(),
        }
    }

    pub fn move_sent(&mut self, from: usize, to: usize) {
        self.rooms[from].exits_sent += 1;
        self.rooms[to].entries_sent += 1;
    }

    pub fn move_answered(&mut self, from: usize, to: usize) {
        self.rooms[from].exits_answered += 1;
        self.rooms[to].entries_answered += 1;
    }

    /// Returns the utterance's number.
    pub fn speech_sent(&mut self, speaker: usize, room: usize) -> usize {
        let Room {
            entries_answered,
            exits_answered,
            ..
        } = self.rooms[room];
        let speaker = speaker as u32;
        self.utterances.push(Utterance {
            speaker,
            heard: 0,
            fewest: entries_answered,
            most: exits_answered,
        });
        self.utterances.len() - 1
    }

    /// Returns whether this was the speaker's own echo.
    pub fn heard(&mut self, number: usize, listener: usize, room: usize) -> anyhow::Result<bool> {
        let Some(utterance) = self.utterances.get_mut(number) else {
            bail!("nobody said utterance {number}")
        };
        utterance.heard += 1;
        let is_echo = utterance.speaker as usize == listener;
        if is_echo {
            utterance.fewest = utterance
                .fewest
                .saturating_sub(self.rooms[room].exits_sent)
                .max(1);
            utterance.most = self.rooms[room].entries_sent - utterance.most;
        }
        Ok(is_echo)
    }

    /// `may_carry` lets an utterance be heard beyond its own group.
    pub fn check(&self, may_carry: bool) -> anyhow::Result<()> {
        for (
            number,
            &Utterance {
                heard,
                fewest,
                most,
                ..
            },
        ) in self.utterances.iter().enumerate()
        {
            if heard < fewest || (heard > most && !may_carry) {
                bail!(
                    "utterance {number} reached {heard} players, and should have reached from {fewest} to {most}"
                );
            }
        }
        Ok(())
    }

    pub fn deliveries(&self) -> usize {
        self.utterances
            .iter()
            .map(|utterance| utterance.heard as usize)
            .sum()
    }
}
