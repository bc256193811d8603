use crate::check;

const FORMAT: &str = include_str!("../../docs/world-format.md");
const REACTIONS: &str = include_str!("../../docs/reactions.md");

pub fn examples() -> Vec<&'static str> {
    let blocks = [FORMAT, REACTIONS].into_iter().flat_map(|page| page.split("```ron").skip(1));
    blocks.filter_map(|rest| rest.split("```").next()).collect()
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
    let states = library.effects.iter().flat_map(|effect| &effect.states).map(|state| &state.id);
    for id in library.prototypes.keys().chain(library.materials.keys()).chain(library.marks.keys()).chain(states) {
        assert!(FORMAT.contains(&format!("`{id}`")), "{id}");
    }
}
