//! The pieces of work that the runner takes one at a time.

use std::ops::Range;
use std::sync::Arc;

use crate::context::FollowUp;
use crate::perception::Occasion;
use crate::scripting::ScriptOrder;
use crate::world::definition::{Instruction, Minute};
use crate::world::{Id, Timer};

/// One piece of work. What it leads to is done before whatever was waiting.
pub(super) enum Work {
    FollowUp(FollowUp),
    Run(Remaining),
    /// What a script has asked for, on that occasion.
    Obey(Occasion, ScriptOrder),
    /// Telling of those of these notes that have come to hold.
    Announce {
        dormant: Vec<DormantNote>,
        actor: Option<Id>,
    },
    Wake(Id),
    /// A timer that came due while its owner slept.
    CatchUp(Id, Timer),
    /// A minute of its schedule that passed while it slept.
    Missed(Id, Minute),
    /// The end of waking, which leaves none of its timers parked.
    Unpark(Id),
}

/// The instructions of a list that have yet to run.
pub(super) struct Remaining {
    /// Whom they are run as, and for whom.
    pub(super) occasion: Occasion,
    /// The whole list.
    pub(super) instructions: Arc<[Instruction]>,
    /// Those that are left.
    pub(super) numbers: Range<usize>,
}

impl Remaining {
    pub(super) fn all(occasion: Occasion, instructions: &Arc<[Instruction]>) -> Self {
        Self {
            occasion,
            instructions: instructions.clone(),
            numbers: 0..instructions.len(),
        }
    }
}

/// A note that would be announced, and does not hold yet.
pub(super) struct DormantNote {
    /// What it describes.
    pub(super) owner: Id,
    /// Which of its notes it is.
    pub(super) number: usize,
}
