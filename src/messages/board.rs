//! Boards, and who may use each.

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::missive::MissiveId;
use crate::world::Role;

/// The posts on one board.
pub type BoardThreads = Folder<()>;

/// One board, without its posts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// What players call it by. It is never used again.
    pub number: u64,
    /// They may call it by this too.
    pub name: String,
    /// What it is for.
    pub purpose: String,
    /// The least role that may read it.
    pub readers: Role,
    /// The least role that may post and reply.
    pub writers: Role,
    /// The newest missive that it has had.
    pub latest: MissiveId,
}

/// Every board. A game has four until an admin changes them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BoardList {
    last_number: u64,
    /// By number.
    pub boards: Vec<Board>,
}

impl Default for BoardList {
    fn default() -> Self {
        use Role::{Player, Storyteller};
        let mut list = Self {
            last_number: 0,
            boards: Vec::new(),
        };
        list.add("Announcements", "News from the staff.", Player, Storyteller);
        list.add("General", "Anything, out of character.", Player, Player);
        list.add(
            "Plots",
            "Rumours, hooks and calls for company.",
            Player,
            Player,
        );
        list.add("Staff", "For the staff alone.", Storyteller, Storyteller);
        list
    }
}

impl BoardList {
    /// The most boards that a game can have.
    pub const MOST: usize = 20;

    /// Returns its number.
    pub fn add(&mut self, name: &str, purpose: &str, readers: Role, writers: Role) -> u64 {
        self.last_number += 1;
        self.boards.push(Board {
            number: self.last_number,
            name: name.to_owned(),
            purpose: purpose.to_owned(),
            readers,
            writers,
            latest: MissiveId::default(),
        });
        self.last_number
    }

    /// Replaces the board that has this one's number.
    pub fn update(&mut self, changed: &Board) {
        for board in &mut self.boards {
            if board.number == changed.number {
                board.clone_from(changed);
            }
        }
    }
}
