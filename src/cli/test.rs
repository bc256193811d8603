//! `earshot test`.

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Error, ensure};
use similar::{ChangeTag, DiffTag, TextDiff};

use super::check::wants_colour;
use super::options::WorldFolder;
use crate::content::decode;
use crate::text::clean;
use crate::world::Limits;
use crate::world::definition::Definition;
use crate::{transcript, world_files};

const MAX_SCENE_BYTES: u64 = 16 << 20;
const CONTEXT_LINES: usize = 3;

/// The arguments of `earshot test`.
#[derive(clap::Args)]
pub struct TestArgs {
    /// Scenes, or folders of them [default: every .scene file under the world's folder]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write what the players read into each scene, in place of what it has
    #[arg(long)]
    record: bool,
    #[command(flatten)]
    world: WorldFolder,
}

/// What came of playing one scene, with how it differed from its file.
enum SceneResult {
    Passed,
    Recorded(String),
    Differed(String),
}

pub fn run(args: TestArgs) -> anyhow::Result<ExitCode> {
    let world = args.world.load()?;
    let limits = args.world.limits()?.of_world();
    let scenes = find(args.files, args.world.folder())?;
    let mut passed = 0;
    let mut recorded = 0;
    let mut failed = 0;
    // A reader that stops early, as `head` does, must not change the verdict.
    for path in &scenes {
        let (count, report) = match play(world.clone(), limits, path, args.record) {
            Ok(SceneResult::Passed) => (&mut passed, "passed".to_owned()),
            Ok(SceneResult::Recorded(diff)) => (&mut recorded, format!("recorded\n{diff}")),
            Ok(SceneResult::Differed(diff)) => (
                &mut failed,
                format!("FAILED (- in the scene, + in play)\n{diff}"),
            ),
            Err(error) => (
                &mut failed,
                format!("FAILED: {}", clean(&format!("{error:#}"))),
            ),
        };
        *count += 1;
        _ = writeln!(stdout(), "{}: {report}", clean(&path.to_string_lossy()));
    }
    let recorded = if args.record {
        format!("{recorded} recorded, ")
    } else {
        String::new()
    };
    _ = writeln!(stdout(), "{passed} passed, {recorded}{failed} failed.");
    Ok(if failed == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn find(named: Vec<PathBuf>, world: Option<PathBuf>) -> anyhow::Result<Vec<PathBuf>> {
    let named =
        if named.is_empty() {
            vec![world.context(
                "there is no world folder here. Name one with --world, or name some scenes",
            )?]
        } else {
            named
        };
    let mut scenes = Vec::new();
    for path in named {
        if path.is_dir() {
            let found = world_files::find(&path, "scene").map_err(Error::msg)?;
            ensure!(
                !found.is_empty(),
                "{} holds no .scene files",
                path.display()
            );
            scenes.extend(found);
        } else {
            scenes.push(path);
        }
    }
    Ok(scenes)
}

fn play(
    world: Arc<Definition>,
    limits: Limits,
    path: &Path,
    record: bool,
) -> anyhow::Result<SceneResult> {
    let bytes = world_files::read_limited(path, MAX_SCENE_BYTES)?;
    let (written, is_malformed) = decode(&bytes);
    ensure!(
        !is_malformed,
        "this file is not UTF-8 text. Save it again as UTF-8"
    );
    ensure!(
        !written.trim().is_empty(),
        "this file is empty. Begin it with `players Ann`"
    );
    let played = transcript::play_within(world, limits, &written).map_err(Error::msg)?;
    let Some(diff) = differences(&written, &played) else {
        return Ok(SceneResult::Passed);
    };
    if !record {
        return Ok(SceneResult::Differed(diff));
    }
    fs::write(path, played).context("cannot write it")?;
    Ok(SceneResult::Recorded(diff))
}

/// Editors change the space at either end of a line, so that is not compared.
fn differences(written: &str, played: &str) -> Option<String> {
    let [old, new] = [written, played].map(|text| text.lines().collect::<Vec<_>>());
    let [bare_old, bare_new] =
        [&old, &new].map(|lines| lines.iter().map(|line| line.trim()).collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&bare_old, &bare_new);
    if diff.ops().iter().all(|op| op.tag() == DiffTag::Equal) {
        return None;
    }
    let has_colour = wants_colour(&stdout());
    let line = |change: similar::Change<&str>| {
        let (sign, colour) = match change.tag() {
            ChangeTag::Equal => (' ', None),
            ChangeTag::Delete => ('-', Some(AnsiColor::Red.into())),
            ChangeTag::Insert => ('+', Some(AnsiColor::Green.into())),
        };
        let style = Style::new().fg_color(if has_colour { colour } else { None });
        let number = change
            .old_index()
            .map_or_else(String::new, |at| (at + 1).to_string());
        let text = change
            .old_index()
            .map(|at| old[at])
            .or(change.new_index().map(|at| new[at]))
            .unwrap_or_default();
        let indent = if text.starts_with(char::is_whitespace) {
            "  "
        } else {
            ""
        };
        format!(
            "{number:>5} {style}{sign} {indent}{}{style:#}",
            clean(text.trim())
        )
        .trim_end()
        .to_owned()
            + "\n"
    };
    let hunks = diff.grouped_ops(CONTEXT_LINES);
    let hunks = hunks.iter().map(|hunk| {
        hunk.iter()
            .flat_map(|op| diff.iter_changes(op))
            .map(line)
            .collect::<String>()
    });
    Some(hunks.collect::<Vec<_>>().join("  ...\n"))
}
