//! Talk of which a player makes out no word. It is told once, and then only now and again.

use thin_vec::ThinVec;

use crate::world::Millis;

/// Talk that has paused for this long is news again.
const FORGOTTEN_MS: Millis = 180_000;
const BETWEEN_MURMURS_MS: Millis = 60_000;
/// The talk of any more people is only part of the murmur.
const MOST_TOLD: usize = 6;

/// What a player is to be told of some wordless talk.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TalkNews {
    Fresh,
    /// Only that it goes on.
    Murmur,
    Stale,
}

/// The wordless talk that one player has been told of.
#[derive(Default)]
pub struct Murmur {
    /// The hash of each line, and when it last came. Going by the line and not by its speaker, silence cannot tell
    /// that two voices or two figures are one.
    told: ThinVec<(u64, Millis)>,
    last_told: Millis,
}

impl Murmur {
    /// Notes that a line of wordless talk has come.
    pub fn note(&mut self, line: u64, now: Millis) -> TalkNews {
        self.told.retain(|(_, at)| now < at + FORGOTTEN_MS);
        if let Some((_, at)) = self.told.iter_mut().find(|(told, _)| *told == line) {
            *at = now;
        } else if self.told.len() < MOST_TOLD {
            self.told.push((line, now));
            self.last_told = now;
            return TalkNews::Fresh;
        }
        if now < self.last_told + BETWEEN_MURMURS_MS {
            return TalkNews::Stale;
        }
        self.last_told = now;
        TalkNews::Murmur
    }
}
