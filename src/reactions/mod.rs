//! What builders' things do. Rules queue what may set a reaction off, and it runs here, from a stack of steps and
//! never by recursion.

mod contexts;
mod instructions;
mod moving;
mod notes;
mod runner;
mod schedules;
mod scripted;
mod sleep;
mod steps;
mod timed_events;
mod triggers;
mod values;

pub use runner::{put_clock_forward, review_schedules, run_follow_ups, wake, wake_around};
pub use schedules::run_schedule;
pub use scripted::report_on_scripts;
pub use sleep::{keeps_time, run_timer};
pub use timed_events::{EventEnd, end_parted_events, stop_event};
pub use triggers::is_addressable;
pub use values::{set_by_hand, share_across_exits};
