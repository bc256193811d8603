//! The rules of the world, each with its expected result worked out by hand and not recorded from the game.

mod bands;
mod blocks;
mod fitting;
mod forgery;
mod light;
mod naming;
mod parties;
mod places;
mod placing;
mod requests;
mod secrets;
mod sound;
mod spreading;
mod support;
mod wearing;
mod wordings;
