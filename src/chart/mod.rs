//! Pictures of a world for its builders, as Graphviz text.

mod acoustics;
mod compass;
mod dot;
mod plan;
mod room;
mod subject;

pub use subject::draw;
