//! Builders' and admins' commands. Each that changes anything is written to the audit log.

mod building;
mod clearing;
mod fluency;
mod inspecting;
mod moderating;
mod server;

pub(super) use building::{BUILDING, node_with_id};
pub(super) use clearing::CLEARING;
pub(super) use fluency::FLUENCY;
pub(super) use inspecting::INSPECTING;
pub(super) use moderating::MODERATING;
pub(super) use server::SERVER;
