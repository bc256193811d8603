//! `earshot map`.

use std::io::{Write, stdout};
use std::process::ExitCode;

use super::options::WorldFolder;
use crate::chart;

#[derive(clap::Args)]
#[command(
    after_help = "Graphviz makes a picture of it: earshot map inn/taproom | dot -Tsvg > taproom.svg"
)]
/// The arguments of `earshot map`.
pub struct MapArgs {
    /// An area, for its rooms and exits, or a room, for its prox tree and who hears whom [default: the whole world]
    #[arg(value_name = "AREA|ROOM")]
    subject: Option<String>,
    #[command(flatten)]
    world: WorldFolder,
}

pub fn run(args: MapArgs) -> anyhow::Result<ExitCode> {
    let picture =
        chart::draw(args.world.load()?, args.subject.as_deref()).map_err(anyhow::Error::msg)?;
    stdout().write_all(picture.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
