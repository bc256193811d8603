//! `earshot init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use crate::english::and_list;
use crate::{config, content, world_files};

const TYPES_FILE: &str = "earshot.d.luau";

const NEXT_STEPS: &str =
    "  earshot --watch   serves the world on port 4000, and reloads it whenever you save
  earshot check     points at every mistake in it";
const TEST_STEP: &str = "\n  earshot test      plays its scenes";

/// The arguments of `earshot init`.
#[derive(clap::Args)]
pub struct InitArgs {
    /// The folder to write world/ and config/ in, which is made if need be. A config that is there is kept
    dir: PathBuf,
    /// Write only the type definitions for scripts, as DIR/earshot.d.luau, in place of any that are there
    #[arg(long)]
    types: bool,
    /// Write a copy of the built-in town in place of the small starter, so that a game played there can be built on
    #[arg(long, conflicts_with = "types")]
    town: bool,
}

pub fn run(InitArgs { dir, types, town }: InitArgs) -> anyhow::Result<ExitCode> {
    let definitions = content::type_definitions();
    if types {
        let path = dir.join(TYPES_FILE);
        fs::write(&path, definitions)
            .with_context(|| format!("cannot write {}", path.display()))?;
        writeln!(std::io::stdout(), "Wrote {}.", path.display())?;
        return Ok(ExitCode::SUCCESS);
    }
    // Another area beside the starter's would bring a second `start`, so a world of any name is in the way.
    let world = dir.join("world");
    let has_world = fs::read_dir(&world).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(
        !has_world,
        "{} is not empty, so nothing was written",
        world.display()
    );
    let mut files = Vec::new();
    if town {
        for (path, bytes) in world_files::town() {
            files.push((world.join(path), bytes));
        }
    } else {
        files.push((world.join("cottage.ron"), content::STARTER.as_bytes()));
        files.push((
            world.join("cottage.scene"),
            content::STARTER_SCENE.as_bytes(),
        ));
    }
    files.push((world.join(TYPES_FILE), definitions.as_bytes()));
    // An operator may well write the config before the first start, which in `deploy/` runs this.
    let config = dir.join(config::USUAL_PATH);
    if config.symlink_metadata().is_err() {
        files.push((config, config::BUILT_IN.as_bytes()));
    }
    for (path, _) in &files {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} is there already, so nothing was written",
            path.display()
        );
    }
    for folder in files.iter().filter_map(|(path, _)| path.parent()) {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    for (path, text) in &files {
        let written = File::create_new(path).and_then(|mut file| file.write_all(text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let paths = files.iter().map(|(path, _)| path.display().to_string());
    let written = and_list(&paths.collect::<Vec<_>>());
    let test_step = if town { "" } else { TEST_STEP };
    writeln!(
        std::io::stdout(),
        "Wrote {written}.\nIn {}:\n{NEXT_STEPS}{test_step}",
        dir.display()
    )?;
    Ok(ExitCode::SUCCESS)
}
