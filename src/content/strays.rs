//! Files that look as if they were meant to be areas, but are not read for want of the right name.

use std::path::Path;

use super::faults::Faults;
use super::node::Node;
use super::syntax::{Source, decode};

/// So much of a file is enough to tell.
pub const STRAY_SAMPLE_BYTES: u64 = 4096;

/// The extensions of what belongs in a world's folder, and of what has been put aside on purpose.
const DELIBERATE: [&str; 14] = [
    "ron", "luau", "scene", "md", "bak", "backup", "old", "orig", "rej", "off", "disabled", "swp",
    "tmp", "gz",
];

/// Whether a file's name leaves it open that it is one.
pub fn may_be_stray(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    !DELIBERATE
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether such a file is one, by the rest of its name or by how it begins.
pub fn is_stray(path: &Path, sample: &[u8]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut endings = name.split(['.', ',']).skip(1);
    if endings.any(|ending| ending.trim().eq_ignore_ascii_case("ron")) {
        return true;
    }
    let (text, _) = decode(sample);
    let value = Node::first_in(&text);
    let fields = ["rooms", "fields", "exits", "prototypes", "start"];
    fields.iter().any(|field| value.get(field).is_some())
}

pub(super) fn warn(faults: &Faults, file: usize, source: &Source) {
    let name = Path::new(source.path)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let stem = name.split(['.', ',']).next().unwrap_or_default();
    faults.warn(
        source.start(file),
        "this looks like an area, but it is not read, since its name does not end in `.ron`",
        format!(
            "rename it `{stem}.ron`; or, to keep it out of the world, end its name with `.off`"
        ),
    );
}
