//! `earshot init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use crate::{config, content};

const FILES: [(&str, &str); 2] = [("world/cottage.ron", content::STARTER), ("config/earshot.ron", config::BUILT_IN)];

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write world/ and config/ in, which is made if need be
    dir: PathBuf,
}

pub fn run(Args { dir }: Args) -> anyhow::Result<ExitCode> {
    // Another area beside the starter's would bring a second `start`, so a world of any name is in the way.
    let world = dir.join("world");
    let has_world = fs::read_dir(&world).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!has_world, "{} is not empty, so nothing was written", world.display());
    let files = FILES.map(|(path, text)| (dir.join(path), text));
    for (path, _) in &files {
        ensure!(path.symlink_metadata().is_err(), "{} is there already, so nothing was written", path.display());
    }
    for folder in files.iter().filter_map(|(path, _)| path.parent()) {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    for (path, text) in &files {
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let [(area, _), (config, _)] = &files;
    writeln!(
        std::io::stdout(),
        "Wrote {} and {}.\nIn {}, `earshot check` checks the world, and `earshot --watch` serves it and reloads it as you edit.",
        area.display(),
        config.display(),
        dir.display()
    )?;
    Ok(ExitCode::SUCCESS)
}
