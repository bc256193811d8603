//! Warnings of what is well formed but can never work. They are sought once a world has no errors.

mod abilities;
mod bearer;
mod findings;
mod instigators;
mod logic;
mod names;
mod phrases;
mod review;
mod shadows;
mod state;
mod walk;

pub(super) use review::review;
pub(super) use state::readout_keys;
pub(super) use walk::WholeWorld;
