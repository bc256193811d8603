//! The whole game behind one door: inputs and the time go in, text and changes come out.

mod interface;

pub use interface::*;
