//! What holds of any edit, however the file is laid out and encoded.

use earshot::content::STARTER;
use earshot::editing::{Edit, EditSubject};
use proptest::prelude::*;

use super::fields::{cottage, diff};
use super::shelf::Shelf;

const WORDS: [&str; 12] = [
    "description Dust.",
    "description default",
    "name odd thing",
    "id other",
    "id another",
    "aliases add x, y",
    "aliases remove 1",
    "place near middle",
    "state a 1",
    "reactions add verb poke",
    "reactions 1 then add tell Ow.",
    "notes add It hums.",
];

/// The starter area as people and their editors might have saved it.
fn layouts() -> impl Strategy<Value = String> {
    let ends = prop::collection::vec(prop::sample::select(vec!["\n", "\r\n"]), 1..3);
    (0..3, any::<bool>(), any::<bool>(), ends).prop_map(
        |(indent, drops_commas, adds_remarks, ends)| {
            let text = STARTER.replace("    ", ["    ", "\t", "  "][indent as usize]);
            let lines: Vec<&str> = text.lines().collect();
            let mut laid_out = String::new();
            for (number, line) in lines.iter().enumerate() {
                let is_last = lines
                    .get(number + 1)
                    .is_some_and(|next| next.trim_start().starts_with([')', ']']));
                laid_out += if drops_commas && is_last {
                    line.trim_end_matches(',')
                } else {
                    line
                };
                if adds_remarks && line.ends_with(',') {
                    laid_out += &[
                        format!(" // remark {number}, \"("),
                        format!(" /* remark {number} ] */"),
                    ][number % 2];
                }
                laid_out += ends[number % ends.len()];
            }
            laid_out
        },
    )
}

fn encoded(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

fn edit_of(shelf: &Shelf, (kind, first, second): (u8, usize, usize)) -> Edit {
    let entries: Vec<_> = shelf
        .world
        .blocks
        .values()
        .flat_map(|block| &block.entries)
        .collect();
    let key = entries[first % entries.len()].key.clone();
    let rooms: Vec<_> = shelf
        .world
        .blocks
        .keys()
        .filter(|key| key.contains('/'))
        .collect();
    let room = rooms[second % rooms.len()].clone();
    match kind {
        0 => Edit::Delete(EditSubject::Keyed(key)),
        1 => Edit::Place {
            key,
            room,
            place: None,
        },
        2 => Edit::Copy {
            from: key,
            to: format!("{room}/copy{second}").into(),
            name: None,
            place: None,
        },
        _ => Edit::Field {
            subject: EditSubject::Keyed(key),
            words: WORDS[second % WORDS.len()].into(),
            here: room,
        },
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn a_builders_text_reads_back_as_it_was_typed(words in prop::collection::vec(r#"[a-c"\\{}\[\]()/*,:#'|é]{1,12}"#, 1..40)) {
        let text = words.join(" ");
        let mut shelf = cottage();
        shelf.edit("cottage/garden", &format!("description {text}")).unwrap();
        prop_assert_eq!(&*shelf.world.authored("cottage/garden").unwrap().def.description, text);
        let changes = diff(STARTER, &shelf.text("cottage"));
        prop_assert_eq!(changes.lines().filter(|line| line.starts_with('-')).count(), 1);
    }

    #[test]
    fn setting_a_field_and_unsetting_it_leaves_the_same_bytes(text in layouts(), encoding in 0..4_u8, entry in 0..5_usize, field in 0..3_usize) {
        let key = ["cottage/kitchen", "cottage/kitchen/bell", "cottage/kitchen/stool", "cottage/kitchen/:down", "cottage"][entry];
        let (name, value) = [("state", "a 1"), ("notes", "add Hm."), ("emits", "{}")][field];
        let bytes = encoded(&text, encoding);
        let mut shelf = Shelf::new(&[("cottage", &bytes)]);
        shelf.edit(key, &format!("{name} {value}")).unwrap();
        prop_assume!(shelf.text("cottage").lines().count() <= text.lines().count() + 1);
        shelf.edit(key, &format!("{name} default")).unwrap();
        prop_assert_eq!(shelf.text("cottage"), text);
        prop_assert_eq!(&shelf.files[0].bytes, &bytes);
    }

    #[test]
    fn edits_mean_the_same_in_any_layout_and_only_a_deletion_loses_a_comment(
        text in layouts(),
        encoding in 0..4_u8,
        steps in prop::collection::vec((0..8_u8, 0..100_usize, 0..100_usize), 1..8),
    ) {
        let mut plain = cottage();
        let mut varied = Shelf::new(&[("cottage", &encoded(&text, encoding))]);
        for step in steps {
            let edit = edit_of(&plain, step);
            if matches!(&edit, Edit::Field { subject: EditSubject::Keyed(key), .. } if &**key == "cottage") {
                continue;
            }
            let before = varied.text("cottage");
            prop_assert_eq!(plain.apply(&edit).is_ok(), varied.apply(&edit).is_ok(), "{:?}", edit);
            prop_assert!(plain.world == varied.world, "{edit:?}");
            let after = varied.text("cottage");
            prop_assert_eq!(&varied.files[0].bytes, &encoded(&after, encoding));
            if !text.replace("\r\n", "").contains('\n') {
                prop_assert!(!after.replace("\r\n", "").contains('\n'));
            }
            if !matches!(edit, Edit::Delete(_)) {
                for remark in before.lines().filter_map(|line| Some(&line[line.find("//").or(line.find("/*"))?..])) {
                    prop_assert!(after.contains(remark), "{edit:?} lost {remark}");
                }
            }
        }
    }
}
