//! Who may call the few functions that go round the types.

use std::fs;
use std::path::Path;

/// The files under a folder that call a method, in order.
pub fn of(method: &str, folder: &Path) -> Vec<String> {
    let mut callers = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            callers.extend(of(method, &path));
        } else if !path.to_str().unwrap().ends_with("tests.rs")
            && fs::read_to_string(&path)
                .unwrap()
                .contains(&format!(".{method}("))
        {
            callers.push(path.to_str().unwrap().to_owned());
        }
    }
    callers.sort();
    callers
}
