//! The context itself, and what it notes for the end of a command.

use std::rc::Rc;

use smallvec::SmallVec;

use super::follow_up::{FollowUp, TravellingParty};
use super::retelling::Correction;
use super::site::SiteUrl;
use crate::archive::Archive;
use crate::perception::{PerceptionCache, TemplateCast, View};
use crate::scripting::{Interpreter, TypedArguments};
use crate::sessions::{ServerRequest, Sessions};
use crate::world::definition::Kind;
use crate::world::{Actor, Id, RouteMemory, World};

/// All that a rule may touch.
pub struct Context {
    /// What is true.
    pub world: World,
    /// What is saved on disk and not kept in memory.
    pub archive: Archive,
    /// What each room is like to perceive in.
    pub cache: PerceptionCache,
    /// Runs the world's scripts. The cache has it too, for conditions and descriptions.
    pub scripts: Rc<Interpreter>,
    /// Who is playing.
    pub sessions: Sessions,
    /// Work for the server.
    pub server_requests: Vec<ServerRequest>,
    /// Where the web site is. `None` if the operator serves none.
    pub site: Option<SiteUrl>,
    /// The routes that have been searched for.
    pub routes: RouteMemory,
    /// What the command in progress has left to do, or to look at again.
    pub unfinished: Unfinished,
}

/// What lasts only until the end of one command or timer.
#[derive(Default)]
pub struct Unfinished {
    /// What must happen next, in order.
    pub follow_ups: Vec<FollowUp>,
    /// Time is being made up for, and nobody was there to perceive it.
    pub is_muffled: bool,
    /// A builder's instruction is running, so what a creature does is not its storyteller's doing.
    pub is_scripted: bool,
    /// How many of builders' instructions have run.
    pub instructions_run: usize,
    /// The players whose own acts are being played out. A reaction can send nobody else anywhere.
    pub doers: SmallVec<[Actor; 1]>,
    /// Those who have paid a builder's price or a creature, and so are not asked whether they want what it buys.
    pub payers: Vec<Id>,
    /// Those whom a reaction has sent somewhere, which happens only once.
    pub sent: Vec<Id>,
    /// The arguments of a builder's command, and whose command it is.
    pub typed: Option<(Id, TypedArguments)>,
    /// Whose own words are among those arguments, so that a block keeps back whatever is shown or told.
    pub quoted_player: Option<Id>,
    /// The roles that a script has added to the instruction that is running.
    pub cast: TemplateCast,
    /// The player has been told that a script failed.
    pub is_failure_told: bool,
    /// Rooms whose light or air may have changed.
    pub changed_climates: Vec<Id>,
    /// Those whose waiting requests have changed.
    pub changed_requests: Vec<Id>,
    /// The ends of exits on which reactions have set a value, each with its name.
    pub set_on_exits: Vec<(Id, String)>,
    /// The players who made out the name in an introduction, and saw whose it was.
    pub name_catchers: Vec<Id>,
    /// News of messages, each for one player, which waits in case the command must be run again.
    pub alerts: Vec<(Id, String)>,
    /// The parties that are gathering. A reaction to one may start another, which comes last and leaves first.
    pub parties: Vec<TravellingParty>,
    /// The pose that the next is to replace.
    pub correction: Option<Correction>,
}

impl Context {
    pub fn new(world: World, sessions: Sessions) -> Self {
        let scripts = Rc::new(Interpreter::default());
        Self {
            world,
            archive: Archive::default(),
            cache: PerceptionCache::with_scripts(scripts.clone()),
            scripts,
            sessions,
            server_requests: Vec::new(),
            site: None,
            routes: RouteMemory::default(),
            unfinished: Unfinished::default(),
        }
    }

    pub fn view(&self, me: Id) -> View<'_> {
        View::of(&self.world, &self.cache, me)
    }

    /// Writes a use of power to the audit log.
    pub fn audit(&mut self, actor: Actor, action: String) {
        let actor = self.world.name_of(actor).to_owned();
        self.server_requests
            .push(ServerRequest::Audit { actor, action });
    }

    /// Leaves something to be done as soon as the rule in progress returns.
    pub fn queue(&mut self, follow_up: FollowUp) {
        self.unfinished.follow_ups.push(follow_up);
    }

    /// Notes that what follows comes of this player's own act.
    pub fn note_doer(&mut self, actor: Actor) {
        if self.unfinished.doers.last() != Some(&actor) {
            self.unfinished.doers.push(actor);
        }
    }

    /// Notes that the light or the air may have changed wherever `id` has a bearing on it.
    pub fn note_climate_change(&mut self, id: Id) {
        let world = &self.world;
        let node = world[id].node();
        let changed = &mut self.unfinished.changed_climates;
        if world[node].kind() == Kind::Room {
            changed.extend(world.neighbours(node).chain([node]));
        } else {
            changed.extend(world.occupied_rooms());
        }
    }
}
