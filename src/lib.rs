//! Earshot, a MUD server where everyone has a place in the room.
//!
//! A module imports only from those above it. `docs/architecture.md` gives the whole picture.

mod english;

pub mod text;

pub mod grammar;

pub mod archive;

pub mod logs;

pub mod world;

pub mod messages;

mod luau;

pub mod content;

pub mod editing;

pub mod perception;

mod scripting;

mod narration;

mod sessions;

mod resolve;

mod context;

mod rules;

mod reactions;

mod commands;

pub mod game;

pub mod transcript;

mod chart;

pub mod world_files;

pub mod config;

pub mod store;

mod site;

pub mod net;

mod server;

pub mod cli;
