//! What a rule leaves to be done straight after it. Rules never call reactions, nor each other in a ring, so no
//! chain of causes can deepen the stack.

use rustc_hash::FxHashSet;

use crate::perception::DeedParties;
use crate::world::definition::Money;
use crate::world::definition::{Minute, Sending};
use crate::world::{Action, Actor, Id, Journey, Millis, Pace, Way};

/// One piece of work that waits for the rule in progress to return.
#[derive(Debug)]
pub enum FollowUp {
    /// Something has happened that `this` may react to.
    React {
        this: Id,
        actor: Option<Id>,
        stimulus: Stimulus,
    },
    /// The reaction of that number takes the place of what the actor meant to do.
    Instead {
        this: Id,
        actor: Actor,
        reaction: usize,
        parties: DeedParties,
    },
    /// A player is about to come to this room, so what sleeps there must first make up for lost time.
    WakeAround(Id),
    Rule(NextStep),
}

/// What may set off a builder's reaction.
#[derive(Debug, PartialEq)]
pub enum Stimulus {
    Arrival,
    Approach,
    /// Speech, of which these words were made out.
    Speech {
        heard: String,
        is_addressed: bool,
    },
    /// It has accepted this thing.
    Given(Id),
    /// It has accepted so much money.
    Paid(Money),
    Signal(String),
    /// The reactions with this period are due.
    Repeat(Millis),
    /// The world's clock has come to this minute.
    Clock(Minute),
    /// The actor has done this.
    Done {
        verb: String,
        parties: DeedParties,
    },
}

/// The rest of something that a rule has begun.
#[derive(Debug)]
pub enum NextStep {
    /// An action of its own, about which builders' rules are asked as about any other.
    Act {
        actor: Actor,
        action: Action,
    },
    /// Going through a door, if the attempt to open it has worked.
    GoIfOpen {
        actor: Actor,
        exit: Id,
        has_trudged: bool,
    },
    ComeHome {
        actor: Actor,
    },
    Cross(RoomChange),
    /// Being taken to a place by a reaction to one's own act.
    BeSent {
        actor: Actor,
        place: Id,
        sending: Box<Sending>,
    },
    /// Going with a leader who is about to leave that room.
    Follow {
        follower: Actor,
        from: Id,
        way: Way,
        pace: Pace,
    },
    /// The latest party has gathered, and sets off.
    CrossTogether,
    /// Going on with a journey, if its last step has led out of that room.
    TravelOn {
        actor: Actor,
        journey: Journey,
        from: Id,
    },
}

/// A move from one room to another that has been allowed.
#[derive(Debug, Clone, Copy)]
pub struct RoomChange {
    /// Who makes it.
    pub actor: Actor,
    /// What moves: the actor, or the vehicle that they drive.
    pub traveller: Id,
    /// By which way.
    pub way: Way,
    /// Whether it is part of a journey.
    pub pace: Pace,
}

/// A leader and their followers, while builders' rules are asked about each follower's step.
#[derive(Debug)]
pub struct TravellingParty {
    /// The room that they are leaving.
    pub from: Id,
    /// By which way.
    pub way: Way,
    /// The leader's pace.
    pub pace: Pace,
    /// All who have been called on to come, so that nobody is called twice round a ring.
    pub called: FxHashSet<Id>,
    /// Those who may go, the leader first.
    pub members: Vec<Actor>,
}
