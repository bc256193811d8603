//! The telnet protocol and the MUD protocols that ride on it, without any I/O.

mod charset;
mod encoding;
mod framer;
pub mod gmcp;
mod handed;
mod mccp;
pub mod mssp;
mod options;

pub use crate::text::Charset;
pub use framer::{Frame, Framer, UnfinishedLine};
pub use handed::{HandedModules, HandedOptions};
pub use mccp::Compressor;
pub use options::{OptionRequest, TelnetOptions, Terminal};
