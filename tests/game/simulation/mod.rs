//! Random players, commands, time, lost links, restarts and reloads, with every rule checked after every step.
//!
//! The checker keeps its own record of who knows whom, who has agreed to what and who has blocked whom. It goes by the
//! lines that were typed, what players read, and [`facts`] such as where things are. It never asks the game what
//! someone recognises, or for its requests, lists, graces or blocks.
//!
//! `EARSHOT_RUNS` multiplies the number of runs. `EARSHOT_SEED` sets the first seed, and a failure names its own.

mod acquaintance;
mod agreements;
mod blocking;
mod checker;
mod closeness;
mod continuity;
mod facts;
mod forbidden;
mod integrity;
mod keeping;
mod knowledge;
mod line;
mod lists;
mod locks;
mod logs;
mod moving;
mod pictures;
mod purses;
mod requests;
mod run;
mod step;
mod tests;
mod themes;
mod things_seen;
mod understanding;
mod worlds;
