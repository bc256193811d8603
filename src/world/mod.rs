//! What is true: the state of the world, and its invariants.
//!
//! Types come first, then `whole`, which holds them all in one [`World`], then the files that ask it questions
//! and change it.

mod account;
mod agenda;
mod cast;
mod clock;
mod community;
pub mod definition;
pub mod event;
mod handiwork;
mod holdings;
mod invariants;
mod limits;
mod passing;
mod people;
mod place;
mod purses;
mod saved;
mod scenes;
mod state;
mod stories;
mod tenancies;
mod time;
mod timers;
mod typed;
mod whole;
mod writing;

pub use account::{AccountChange, AccountId, Role};
pub use agenda::Timer;
pub use cast::*;
pub use clock::ClockSetting;
pub use community::{Channel, ChannelAccess, Community, Membership, Reminder};
pub use handiwork::{Authorship, Handiwork, Ink, Seal, WrittenPage, WrittenPassage};
pub use holdings::{AccountDealings, Holdings, Tenancy, Turnover};
pub use limits::{Limits, Timers};
pub use passing::{Aspect, Passing};
pub use people::*;
pub use place::*;
pub use purses::TradeSide;
pub use saved::*;
pub use scenes::{Attendance, Scene, SceneTally, Scenes};
pub use state::{Origin, Running, State};
pub use time::{Millis, millis};
pub use typed::TypedWords;
pub use whole::World;

use agenda::Agenda;
