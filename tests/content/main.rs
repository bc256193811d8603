//! World files, from text to a definition or to diagnostics.

mod docs;

use earshot::content::{Report, SourceFile, compile};

fn check(files: &[(&str, &str)]) -> Report {
    let file = |(path, text): &(&str, &str)| SourceFile { path: path.to_string(), bytes: text.as_bytes().into() };
    compile(&files.iter().map(file).collect::<Vec<_>>())
}

#[test]
fn the_built_in_world_is_sound() {
    if let Err(faults) = earshot::world_files::load(None, 0) {
        panic!("{faults}");
    }
}
