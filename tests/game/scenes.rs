//! Plays every scene in `tests/scenes`, and every one in the player's guide.
//!
//! `EARSHOT_RECORD=1 cargo test --test game scenes` writes down what the players read now. Read the diff.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use earshot::transcript::play;
use earshot::world::definition::Definition;

use crate::{HOUSE, TOWN};

/// Compares a file with what `replay` makes of it, or records that. Returns the first line that differs.
pub fn check(path: &Path, replay: impl FnOnce(&str) -> String) -> Option<String> {
    let expected = fs::read_to_string(path).unwrap_or_default();
    let actual = replay(&expected);
    if std::env::var_os("EARSHOT_RECORD").is_some() {
        fs::write(path, actual).unwrap();
        return None;
    }
    let mut pairs = expected
        .lines()
        .chain(["(the end)"])
        .zip(actual.lines().chain(["(the end)"]))
        .enumerate();
    let (number, (wanted, got)) = pairs.find(|(_, (wanted, got))| wanted != got)?;
    Some(format!(
        "{}:{}\n  expected {wanted}\n  but read {got}",
        path.display(),
        number + 1
    ))
}

fn check_folder(folder: &str, world: &Arc<Definition>) {
    let paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "scene")
        })
        .collect();
    let replay = |path: &Path, scene: &str| {
        play(world.clone(), scene).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()))
    };
    let faults: Vec<String> = paths
        .iter()
        .filter_map(|path| check(path, |scene| replay(path, scene)))
        .collect();
    assert!(
        !paths.is_empty() && faults.is_empty(),
        "{}",
        faults.join("\n")
    );
}

#[test]
fn the_rules_in_the_test_house() {
    check_folder("tests/scenes/house", &HOUSE);
}

#[test]
fn the_examples_in_the_test_park() {
    let park = crate::compile(include_str!("../worlds/park/park.ron"));
    check_folder("tests/scenes/park", &park);
}

#[test]
fn cloak_of_darkness_is_won_and_lost() {
    let text = include_str!("../../examples/cloak/opera.ron");
    let report = earshot::content::compile(&[earshot::content::SourceFile {
        path: "opera.ron".into(),
        bytes: text.into(),
    }]);
    assert!(report.diagnostics.is_empty(), "{report}");
    assert!(text.lines().count() < 100);
    check_folder("examples/cloak", &Arc::new(report.definition.unwrap()));
}

#[test]
fn a_hand_of_cards_is_played_and_overlooked() {
    let folder = "examples/cards";
    let world = earshot::world_files::load(Some(Path::new(folder)), u64::MAX).unwrap();
    check_folder(folder, &Arc::new(world));
}

#[test]
fn the_examples_in_the_shipped_town() {
    check_folder("tests/scenes/town", &TOWN);
}

/// Each block of a page carries on from the one before. A comment `<!-- scene ... -->` holds steps that the reader is spared.
#[test]
fn the_examples_in_the_docs() {
    let replay = |page: &str| {
        let mut so_far = String::new();
        let mut parts = page.split("scene\n");
        let mut rewritten = parts.next().unwrap().to_owned();
        for part in parts {
            let end = [("```", "```"), ("<!-- ", "-->")]
                .into_iter()
                .find(|(opening, _)| rewritten.ends_with(opening));
            rewritten.push_str("scene\n");
            let Some((block, after)) =
                end.map(|(_, closing)| part.split_at(part.find(closing).unwrap()))
            else {
                rewritten.push_str(part);
                continue;
            };
            let before = play(TOWN.clone(), &so_far).unwrap().len();
            so_far.push_str(block);
            rewritten.push_str(&play(TOWN.clone(), &so_far).unwrap()[before..]);
            rewritten.push_str(after);
        }
        assert!(!so_far.is_empty());
        rewritten
    };
    let faults: Vec<String> = ["README.md", "docs/playing.md"]
        .iter()
        .filter_map(|page| check(Path::new(page), replay))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
