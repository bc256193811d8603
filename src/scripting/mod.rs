//! What builders' Luau scripts can read and ask for. A call changes nothing: it is lent the world, and returns a list of
//! the same instructions that reactions have. So a call that fails has nothing to undo.

mod bounds;
mod call;
mod complaints;
mod handles;
mod interpreter;
mod readings;
mod state;

pub use call::ScriptOrder;
pub use interpreter::{Interpreter, TypedArgument, TypedArguments};
