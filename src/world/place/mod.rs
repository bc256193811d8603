//! Where everything is: the prox tree, the rooms around it, and what may be put where.

mod barriers;
mod carrying;
mod cells;
mod entity;
mod errors;
mod exits;
mod gate;
mod linking;
mod listing;
mod litter;
mod locks;
mod moves;
mod nodes;
mod prox;
mod relations;
mod room;
mod routes;
mod secrets;
mod tree;

pub use barriers::Silhouette;
pub use carrying::Stowage;
pub use errors::{PlacementError, WearError};
pub use locks::Means;
pub use moves::CheckedMove;
pub use prox::{Id, Prox, Shift};
pub(super) use room::Alters;
pub use room::{Room, Talker};
pub use routes::{RouteMemory, StepError};
pub use tree::Entity;
pub(super) use tree::Tree;
