//! A saved game under world files that change.

mod absence;
mod identity;
mod renames;
mod village;
