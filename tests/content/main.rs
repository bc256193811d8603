//! World files, from text to a definition or to diagnostics.

#[test]
fn the_built_in_world_is_sound() {
    if let Err(faults) = earshot::world_files::load(None, 0) {
        panic!("{faults}");
    }
}
