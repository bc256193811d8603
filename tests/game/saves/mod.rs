//! A saved game under world files that change.

mod absence;
mod away;
mod identity;
mod renames;
mod village;
