//! Any run of edits, broken ones among them, gives what a fresh start on the files gives.
//!
//! `EARSHOT_RUNS` multiplies the number of runs, and `EARSHOT_SEED` sets the first seed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use earshot::content::{CheckReport, Diagnostic, FileChange, Severity};
use earshot::game::Role;
use earshot::transcript::Table;
use earshot::world::World;
use earshot::world::definition::Definition;
use earshot::world_files::LoadedWorld;
use fastrand::Rng;

use super::draft::Draft;
use super::folder::Folder;

const RUNS: u64 = 3;
const STEPS: usize = 80;

/// What Ann does between edits, so that there is saved state for them to meet.
const PLAY: [&str; 12] = [
    "north",
    "south",
    "east",
    "west",
    "up",
    "down",
    "gate",
    "get gong",
    "get stone",
    "drop all",
    "close box",
    "pray",
];

type Files = BTreeMap<String, String>;

fn changes(folder: &Folder, old: &Files, new: &Files) -> Vec<FileChange> {
    let names: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    let differing = names
        .into_iter()
        .filter(|name| old.get(*name) != new.get(*name));
    differing
        .map(|name| folder.change(name, new.get(name).map(String::as_str)))
        .collect()
}

fn errors(report: &CheckReport) -> Vec<&Diagnostic> {
    let all = report.diagnostics.iter();
    all.filter(|each| each.severity == Severity::Error)
        .collect()
}

/// The warnings are a whole check's about the files that changed. Only those about prototypes may be left out.
fn assert_same_warnings(given: &[Diagnostic], whole: &CheckReport, changes: &[FileChange]) {
    let mut expected = Vec::new();
    for warning in &whole.diagnostics {
        let Some(change) = changes.iter().find(|change| change.path == warning.file) else {
            continue;
        };
        let text = String::from_utf8_lossy(change.bytes.as_ref().unwrap());
        let line = text.lines().nth(warning.line - 1).unwrap();
        if !line.starts_with("prototypes:") || given.contains(warning) {
            expected.push(warning.clone());
        }
    }
    assert_eq!(given, expected);
}

fn assert_same_world(live: &World, fresh: &World) {
    assert_eq!(live.first_difference(fresh), None);
    for id in fresh.everything() {
        if let Some(twin) = live.find(&fresh[id].key) {
            assert_eq!(live[twin].def, fresh[id].def);
        }
    }
}

/// How the edits of some runs fared.
#[derive(Default, Debug)]
struct Tally {
    refused: usize,
    accepted: usize,
    /// Those accepted with some area left unread.
    partial: usize,
    /// Those in which a room of an area that was read was used again as it stood.
    reusing_rooms: usize,
    /// Those in which an unchanged area had to be read, though not every one.
    reopening: usize,
    /// Those in which every area had to be read, though not every one had changed.
    afresh: usize,
    /// Those in which no area was read.
    of_no_area: usize,
    /// Those that left the world with a `was`.
    renaming: usize,
}

impl Tally {
    fn accept(&mut self, next: &LoadedWorld, changes: &[FileChange]) {
        let compiled = next.compiled_areas();
        let is_partial =
            compiled.len() < next.paths().filter(|path| path.ends_with(".ron")).count();
        let is_unchanged = |path: &String| changes.iter().all(|change| change.path != *path);
        let read_unchanged = compiled.iter().any(is_unchanged);
        self.accepted += 1;
        self.partial += usize::from(is_partial);
        self.reusing_rooms += usize::from(next.reused_rooms() > 0);
        self.reopening += usize::from(read_unchanged && is_partial);
        self.afresh += usize::from(read_unchanged && !is_partial);
        self.of_no_area += usize::from(compiled.is_empty());
        self.renaming += usize::from(!next.definition().renames.is_empty());
    }
}

/// Makes the changes on the disk and in `loaded`, by one of its two ways, and compares that with a whole check.
fn make(
    folder: &Folder,
    loaded: &LoadedWorld,
    changes: &[FileChange],
    is_from_game: bool,
) -> Option<(LoadedWorld, Definition)> {
    let foreseen = is_from_game.then(|| loaded.with_changes(changes));
    folder.write(changes);
    let whole = folder.check();
    let next = match foreseen {
        Some(Ok((next, warnings))) => {
            assert_eq!(whole.errors, 0, "{whole}");
            assert_same_warnings(&warnings, &whole, changes);
            next
        }
        Some(Err(report)) => {
            assert_eq!(errors(&report), errors(&whole));
            return None;
        }
        None => match loaded.reread() {
            Ok(next) => next,
            Err(faults) => {
                assert_ne!(whole.errors, 0, "{faults}");
                assert_eq!(faults.matches(": error: ").count(), whole.errors);
                return None;
            }
        },
    };
    assert_eq!(Some(&**next.definition()), whole.definition.as_ref());
    Some((next, whole.definition?))
}

fn run(seed: u64, tally: &mut Tally) {
    let mut rng = Rng::with_seed(seed);
    let mut draft = Draft::new();
    let folder = Folder::with(draft.files());
    let mut loaded = folder.load();
    let mut table = Table::new(loaded.definition().clone(), seed);
    table.connect("Ann", Role::Player, Default::default());
    for step in 0..STEPS {
        table.type_line("Ann", PLAY[rng.usize(..PLAY.len())]);
        let mut edited = draft.clone();
        for _ in 0..rng.usize(1..=2) {
            edited.edit(&mut rng);
        }
        let before = draft.files();
        let after = edited.files();
        let changed = changes(&folder, &before, &after);
        println!("seed {seed}, step {step}");
        for FileChange { path, bytes } in &changed {
            println!(
                "{path}: {}",
                String::from_utf8_lossy(bytes.as_deref().unwrap_or(b"gone"))
            );
        }
        let Some((next, fresh)) = make(&folder, &loaded, &changed, rng.u8(..4) > 0) else {
            tally.refused += 1;
            folder.write(&changes(&folder, &after, &before));
            continue;
        };
        tally.accept(&next, &changed);
        draft = edited;
        loaded = next;
        table.reload(loaded.definition().clone());
        assert_eq!(table.game.world().definition, *loaded.definition());
        let restarted = table.restored(Arc::new(fresh));
        assert_same_world(table.game.world(), restarted.world());
    }
}

#[test]
fn any_run_of_edits_gives_what_a_fresh_start_gives() {
    let setting = |name| std::env::var(name).ok()?.parse::<u64>().ok();
    let first = setting("EARSHOT_SEED").unwrap_or(0);
    let mut tally = Tally::default();
    for seed in first..first + RUNS * setting("EARSHOT_RUNS").unwrap_or(1) {
        run(seed, &mut tally);
    }
    println!("{tally:?}");
    assert!(tally.refused * 4 > tally.accepted, "{tally:?}");
    assert!(tally.accepted * 4 > tally.refused, "{tally:?}");
    assert!(tally.partial * 2 > tally.accepted, "{tally:?}");
    assert!(tally.reusing_rooms * 3 > tally.accepted, "{tally:?}");
    let rarer = [
        tally.reopening,
        tally.afresh,
        tally.of_no_area,
        tally.renaming,
    ];
    assert!(!rarer.contains(&0), "{tally:?}");
}
