//! Folders and files as they are really saved.

use std::fs;

use earshot::content::{SourceFile, compile};
use earshot::world_files::{DEFAULT_MAX_FILE_BYTES, load, read};

use crate::{inn, sound};

#[test]
fn the_built_in_world_is_sound() {
    if let Err(faults) = load(None, DEFAULT_MAX_FILE_BYTES) {
        panic!("{faults}");
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = format!(
        "// A comment.\n{}",
        inn("description: \"Café\n\n  au \\\n lait\"", "")
    );
    let marked = format!("\u{FEFF}{text}");
    let variants = [
        marked.clone().into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('é', "e\u{301}").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in variants {
        assert_eq!(
            compile(&[SourceFile {
                path: "inn.ron".into(),
                bytes
            }])
            .definition,
            Some(sound(&text))
        );
    }
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let report = compile(&[SourceFile {
        path: "inn.ron".into(),
        bytes: b"(\nname: \"Caf\xE9\")".into(),
    }]);
    assert!(
        report
            .to_string()
            .starts_with("inn.ron:2:11: error: this file is not UTF-8"),
        "{report}"
    );
}

#[test]
fn what_cannot_be_seen_is_named_as_the_cause() {
    let cases = [
        ("", "empty"),
        ("// Soon.", "empty"),
        ("(name:\u{A0}\"a\")", "no-break"),
        ("(\0", "NUL"),
        ("(\x1b[0m", "control"),
    ];
    for (text, cause) in cases {
        let report = crate::check(&[("inn.ron", text)]);
        assert!(
            report.errors == 1 && report.to_string().contains(cause),
            "{report}"
        );
    }
}

#[test]
fn the_starter_world_has_not_even_a_warning() {
    let report = crate::check(&[("cottage.ron", earshot::content::STARTER)]);
    assert!(report.diagnostics.is_empty(), "{report}");
}

#[test]
fn backups_and_hidden_files_are_ignored() {
    let dir = tempfile::tempdir().unwrap();
    for folder in ["town", ".git"] {
        fs::create_dir(dir.path().join(folder)).unwrap();
    }
    fs::write(dir.path().join("town/Inn.RON"), inn("", "")).unwrap();
    for litter in [
        "inn.ron~",
        ".inn.ron.swp",
        "#inn.ron#",
        "._inn.ron",
        "inn.ron.bak",
        ".git/old.ron",
        "notes.txt",
    ] {
        fs::write(dir.path().join(litter), "not a world").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", dir.path().join(".#inn.ron")).unwrap();
    assert_eq!(load(Some(dir.path()), 1000), Ok(sound(&inn("", ""))));
    assert!(
        load(Some(dir.path()), 10)
            .unwrap_err()
            .contains("the limit is 10")
    );
}

#[test]
fn a_missing_or_empty_folder_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    assert!(
        load(Some(dir.path()), 1000)
            .unwrap_err()
            .contains("no .ron files")
    );
    assert!(
        load(Some(&dir.path().join("absent")), 1000)
            .unwrap_err()
            .contains("not a folder")
    );
}

#[test]
fn a_world_that_is_large_enough_to_share_among_threads_comes_out_the_same() {
    for bulk in ["1", "-1"] {
        let [small, large] = [0, 3 << 20].map(|padding| {
            let mut files = read(None, DEFAULT_MAX_FILE_BYTES).unwrap();
            let rooms = ["a", "b"].map(|id| {
                format!(
                    "(id: {id:?}, name: {id:?}, things: [(id: \"x\", name: \"x\", bulk: {bulk})])"
                )
            });
            let text = format!("(rooms: [{}])\n//{}", rooms.join(","), "-".repeat(padding));
            files.extend(["first.ron", "last.ron"].map(|path| SourceFile {
                path: path.into(),
                bytes: text.clone().into(),
            }));
            files.rotate_right(1);
            compile(&files)
        });
        assert_eq!(large.errors, if bulk == "1" { 0 } else { 4 });
        assert!(
            small.diagnostics == large.diagnostics && small.definition == large.definition,
            "{large}"
        );
    }
}
