//! Scenes and their logs.

mod checks;
mod correcting;
mod finding;
mod hosting;
mod reading;
mod sharing;
mod shelf;
mod taking_part;
mod turns;
mod verbs;

pub(super) use verbs::SCENES;
