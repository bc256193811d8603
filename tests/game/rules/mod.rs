//! The rules of the world, each with its expected result worked out from the rule and not recorded from the game.

mod bands;
mod blocks;
mod bounds;
mod contests;
mod dice;
mod fitting;
mod forgery;
mod languages;
mod light;
mod masks;
mod naming;
mod parties;
mod places;
mod placing;
mod poses;
mod requests;
mod riders;
mod secrets;
mod sheets;
mod sound;
mod spreading;
mod stories;
mod strangers;
mod support;
mod wearing;
mod wordings;
