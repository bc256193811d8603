//! The new binary's side of the check: all that a start would do, short of changing anything.

use super::handover::Handover;
use crate::server::ports::OpenPorts;
use crate::server::settings::ServerSettings;
use crate::store::{self, FolderLock, Priority};

/// The last line of a check that has passed. A program that merely exits well is not taken for a server.
pub(super) const CONSENT: &str = "Earshot can take over.";

/// Says on standard output that this binary could take over from the server that has run it, or fails.
pub fn examine(settings: &ServerSettings) -> anyhow::Result<()> {
    Priority::Background.apply();
    let (handover, _) = Handover::from_standard_input()?;
    let data = &settings.data;
    FolderLock::check_is_of(data, handover.lock)?;
    let loaded = settings.load_world()?;
    settings.load_certificate()?;
    settings.load_game(&loaded, &store::open_to_examine(data)?)?;
    OpenPorts::check(&settings.config, settings.web_is_optional, &handover.ports)?;
    println!("{CONSENT}");
    Ok(())
}
