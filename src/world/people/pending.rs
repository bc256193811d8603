//! What people are in the middle of: requests that wait for an answer, tasks that take time, and following.

use crate::world::definition::{Band, Cell};
use crate::world::{Actor, Goal, Id, Interaction, Millis, Way};

/// Something that one person has asked of another, who keeps it.
#[derive(Debug, Clone)]
pub struct Request {
    /// Who asks.
    pub asker: Actor,
    /// What they would do.
    pub interaction: Interaction,
    /// When silence becomes a no.
    pub expires: Millis,
    /// All that would change hands, contents included, so that none of it can be swapped before the answer.
    pub goods: Vec<Id>,
    /// What the one who is asked knows it by. One that is withheld from them has none, and so leaves no gap.
    pub number: Option<u32>,
}

impl Request {
    /// The one who is asked is never told of it. To the asker it reads as any request that gets no answer.
    pub fn is_withheld(&self) -> bool {
        self.number.is_none()
    }
}

/// Something that takes time, with whoever set about it.
#[derive(Debug, Clone)]
pub struct Undertaking {
    /// Whose it is.
    pub actor: Actor,
    /// What is to happen when the time has passed.
    pub task: Task,
}

/// The next step of something that takes time.
#[derive(Debug, Clone)]
pub enum Task {
    Approach(Pursuit),
    /// Setting off under a heavy load.
    Trudge(Way),
    /// Finding the way back to the start.
    Home,
    Travel(Journey),
}

/// One step of going to a person.
#[derive(Debug, Clone)]
pub struct Pursuit {
    /// Whom it is to.
    pub target: Id,
    /// What the target was at when this step began.
    pub target_parent: Option<Id>,
    /// How far off they were then.
    pub distance: Band,
    /// When the first step began.
    pub began: Millis,
    /// Whether this step goes near them, having already joined them.
    pub nearing: bool,
    /// What it is all for.
    pub goal: Goal,
}

/// A walk across a field.
#[derive(Debug, Clone)]
pub struct Journey {
    /// Where it ends.
    pub landmark: Id,
    /// The steps that remain of this leg, last first.
    pub route: Vec<Cell>,
}

/// Going wherever another goes.
#[derive(Debug, Clone, Copy)]
pub struct Following {
    /// Who asked to.
    pub follower: Actor,
    /// Who agreed.
    pub leader: Glimpse,
}

/// Someone or something as they looked at one moment. It no longer counts once they mask or unmask.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glimpse {
    /// Who or what it was.
    pub id: Id,
    /// How they looked.
    pub(super) guise_version: u32,
}

/// An answer that someone is waiting for.
#[derive(Debug, Clone, Copy)]
pub struct AwaitedAnswer {
    /// Who was spoken to.
    pub(in crate::world) from: Glimpse,
    /// Where.
    pub(in crate::world) room: Id,
    /// When the waiting ends.
    pub(in crate::world) until: Millis,
}

/// The wait for a player whom a restart has parted from their character. Their task and their grace stand still.
#[derive(Debug, Clone, Copy)]
pub struct Pause {
    /// When play stopped for them.
    pub since: Millis,
    /// How long the step of their task had still to take.
    pub step_left: Millis,
}
