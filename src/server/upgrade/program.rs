//! The server's own path, and running whichever binary is there now.

use std::convert::Infallible;
use std::ffi::{CString, OsString};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use super::handover::Inheritance;
use super::parcel;
use crate::store::FileIdentity;

/// The flag that has a binary say whether it could take over. Every release must know it.
pub const CHECK_FLAG: &str = "check-handover";
/// The flag that has a binary take over. Every release must know it.
pub const TAKE_OVER_FLAG: &str = "take-over";

/// The path by which the server was started, with no link in it followed.
#[derive(Clone)]
pub struct ServerProgram(pub PathBuf);

/// Tells whether a file has been replaced or written to.
#[derive(PartialEq)]
pub struct ProgramStamp(FileIdentity, u64, i64, i64);

impl ServerProgram {
    /// This must be asked at the start, while the path still leads to the running binary.
    pub fn find() -> Self {
        let named = PathBuf::from(std::env::args_os().next().unwrap_or_default());
        let Ok(running) = std::env::current_exe() else {
            return Self(named);
        };
        let mut candidates = vec![named.clone()];
        if named.parent() == Some(Path::new("")) {
            let folders = std::env::var_os("PATH").unwrap_or_default();
            let in_path = std::env::split_paths(&folders).map(|folder| folder.join(&named));
            candidates = in_path.collect();
        }
        // Whoever starts a program may give it any name.
        let identity = FileIdentity::of(&running).ok();
        let found = (candidates.into_iter()).find(|path| FileIdentity::of(path).ok() == identity);
        let found = found.and_then(|path| std::path::absolute(path).ok());
        Self(found.unwrap_or(running))
    }

    pub(super) fn stamp(&self) -> anyhow::Result<ProgramStamp> {
        let file = self.0.metadata().with_context(|| self.cannot_run())?;
        let identity = FileIdentity::from(&file);
        Ok(ProgramStamp(
            identity,
            file.len(),
            file.mtime(),
            file.mtime_nsec(),
        ))
    }

    pub(super) fn cannot_run(&self) -> String {
        format!("cannot run {}", self.0.display())
    }

    pub(super) fn checking_command(&self) -> Command {
        let mut command = Command::new(&self.0);
        command.args(arguments_with(CHECK_FLAG));
        command
    }

    /// Turns this process into that program. If it cannot, the inheritance is as it was.
    pub fn take_over(&self, inheritance: &Inheritance) -> anyhow::Result<Infallible> {
        let path = CString::new(self.0.clone().into_os_string().into_vec())?;
        let mut arguments = vec![path.clone()];
        for argument in arguments_with(TAKE_OVER_FLAG) {
            arguments.push(CString::new(argument.into_vec())?);
        }
        rustix::stdio::dup2_stdin(inheritance.pack()?)?;
        // The standard library's `exec` would leave SIGPIPE deadly if it failed.
        let Err(error) = nix::unistd::execv(&path, &arguments);
        parcel::empty_standard_input()?;
        Err(std::io::Error::from(error)).with_context(|| self.cannot_run())
    }
}

/// The server's own arguments, and one more flag.
fn arguments_with(flag: &str) -> Vec<OsString> {
    let earlier = format!("--{TAKE_OVER_FLAG}");
    let mut arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    arguments.retain(|argument| *argument != *earlier);
    arguments.push(format!("--{flag}").into());
    arguments
}
