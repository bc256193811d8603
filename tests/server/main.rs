//! The real binary, driven over loopback. Tests that need other programs are ignored here, and run by `.ci/run`.

mod support;

mod absence;
mod accounts;
mod admin;
mod areas;
mod building;
#[cfg(target_os = "linux")]
mod faults;
mod limits;
mod login;
mod money;
mod mud_clients;
mod nginx;
mod operating;
mod passwords;
mod protocols;
mod proxies;
mod real_clients;
mod restarts;
mod resuming;
mod saved_world;
mod scene_logs;
mod site;
mod storage;
mod transports;
#[cfg(target_os = "linux")]
mod upgrade;
mod watching;
mod wire;
