use crate::check;

const FORMAT: &str = include_str!("../../docs/world-format.md");
const REACTIONS: &str = include_str!("../../docs/reactions.md");

#[test]
fn every_example_is_a_sound_world() {
    for page in [FORMAT, REACTIONS] {
        let examples: Vec<&str> = page.split("```ron").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(examples.len() > 3);
        for example in examples {
            let report = check(&[("example.ron", example)]);
            assert!(report.diagnostics.is_empty(), "{report}");
        }
    }
}
