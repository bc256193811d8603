use std::fs;
use std::sync::Arc;

use earshot::content::{STARTER, STARTER_SCENE, every_field_name};
use earshot::transcript;

use crate::check;

const FORMAT: &str = include_str!("../../docs/world-format.md");
const REACTIONS: &str = include_str!("../../docs/reactions.md");

pub fn examples() -> Vec<&'static str> {
    let blocks = [FORMAT, REACTIONS]
        .into_iter()
        .flat_map(|page| page.split("```ron").skip(1));
    blocks.filter_map(|rest| rest.split("```").next()).collect()
}

#[test]
fn the_docs_name_every_field_of_the_format() {
    let pages = [FORMAT, REACTIONS, include_str!("../../docs/writing.md")].concat();
    let is_named = |name: &&str| {
        [format!("`{name}`"), format!("{name}: ")]
            .iter()
            .any(|form| pages.contains(form))
    };
    let lacking: Vec<&str> = every_field_name()
        .into_iter()
        .filter(|name| !is_named(name))
        .collect();
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn every_example_is_a_sound_world() {
    assert!(examples().len() > 10);
    for example in examples() {
        let report = check(&[("example.ron", example)]);
        assert!(report.diagnostics.is_empty(), "{report}");
    }
}

#[test]
fn the_reference_lists_the_whole_standard_library() {
    let world = crate::sound(&crate::inn("", ""));
    let library = &world.library;
    let states = library
        .effects
        .iter()
        .flat_map(|effect| &effect.states)
        .map(|state| &state.id);
    for id in library
        .prototypes
        .keys()
        .chain(library.materials.keys())
        .chain(library.marks.keys())
        .chain(states)
    {
        assert!(FORMAT.contains(&format!("`{id}`")), "{id}");
    }
}

/// Fails unless the file has that text. With `EARSHOT_RECORD` set, it is given that text instead.
fn assert_recorded(path: &str, text: &str) {
    if std::env::var_os("EARSHOT_RECORD").is_some() {
        fs::write(path, text).unwrap();
    }
    let written = fs::read_to_string(path).unwrap();
    let diff = similar::TextDiff::from_lines(written.as_str(), text)
        .unified_diff()
        .to_string();
    assert!(
        diff.is_empty(),
        "{path} plays otherwise, which EARSHOT_RECORD=1 would write down:\n{diff}"
    );
}

fn play(file: &str, area: &str, scene: &str) -> String {
    let report = check(&[(file, area)]);
    assert!(report.diagnostics.is_empty(), "{report}");
    transcript::play(Arc::new(report.definition.unwrap()), scene).unwrap()
}

/// Follows a page as its reader would. An example that begins with a comment takes the place of that comment in the
/// area, and a scene is played in the area as it then is. Returns how many scenes there were.
fn follow(path: &str, file: &str, mut area: String) -> usize {
    let mut scenes = 0;
    let replay = |block: &str| {
        if let Some(example) = block.strip_prefix("ron\n") {
            let comment = example
                .split_inclusive('\n')
                .next()
                .filter(|line| line.trim_start().starts_with("//"));
            assert!(
                comment.is_none_or(|comment| area.contains(comment)),
                "there is no place for\n{example}"
            );
            area = comment.map_or_else(
                || example.to_owned(),
                |comment| area.replace(comment, example),
            );
            let report = check(&[(file, &area)]);
            assert_eq!(report.errors, 0, "{report}");
        }
        let Some(scene) = block.strip_prefix("scene\n") else {
            return block.to_owned();
        };
        scenes += 1;
        format!("scene\n{}", play(file, &area, scene))
    };
    let blocks: Vec<String> = fs::read_to_string(path)
        .unwrap()
        .split("```")
        .map(replay)
        .collect();
    assert_recorded(path, &blocks.join("```"));
    scenes
}

#[test]
fn the_tutorial_can_be_followed() {
    assert_eq!(follow("docs/tutorial.md", "house.ron", String::new()), 4);
}

#[test]
fn the_scenes_for_the_starter_world_play_in_it() {
    assert_eq!(follow("docs/building.md", "cottage.ron", STARTER.into()), 2);
    assert_recorded(
        "src/content/starter.scene",
        &play("cottage.ron", STARTER, STARTER_SCENE),
    );
}
