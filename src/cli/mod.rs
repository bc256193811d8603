//! The command line.

mod account;
mod audit;
mod backup;
mod check;
mod dispatch;
mod health;
mod init;
mod logging;
mod map;
mod moderation;
mod options;
mod orders;
mod serve;
mod test;

pub use dispatch::main;
