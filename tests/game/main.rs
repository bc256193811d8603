//! The game, played in virtual time.

mod commands;
mod crowds;
mod habits;
mod recovery;
mod rules;
mod saves;
mod scenes;
mod scripts;
mod secrecy;
mod simulation;
mod socials;

use std::sync::{Arc, LazyLock};

use earshot::archive::ArchiveChange;
use earshot::content::{self, SourceFile};
use earshot::game::{AccountId, Record, Role};
use earshot::messages::upgrade_to_messages;
use earshot::transcript::Table;
use earshot::world::definition::Definition;
use earshot::world::upgrade_to_characters;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const HOUSE_RON: &str = include_str!("../worlds/house/house.ron");

static HOUSE: LazyLock<Arc<Definition>> = LazyLock::new(|| compile(HOUSE_RON));
static TOWN: LazyLock<Arc<Definition>> =
    LazyLock::new(|| Arc::new(earshot::world_files::load(None, u64::MAX).unwrap()));

/// What the first release wrote, with every kind of record in it. The file is never recorded again.
fn first_release() -> (Vec<Record>, Vec<ArchiveChange>) {
    let mut records = Vec::new();
    for row in include_str!("../worlds/house/records-1.tsv").lines() {
        let (key, json) = row.split_once('\t').unwrap();
        records.push(Record {
            key: key.into(),
            value: Some(json.into()),
        });
    }
    let mut records = upgraded(records, &["Ann", "Bob", "Cai"]);
    let (changes, archived) = upgrade_to_messages(&records, 0).unwrap();
    records.retain(|old| changes.iter().all(|new| new.key != old.key));
    ([records, changes].concat(), archived)
}

/// Records of the first release, whose accounts had these names, as the store brings them up to date.
fn upgraded(mut records: Vec<Record>, names: &[&str]) -> Vec<Record> {
    let accounts: Vec<_> = (1..)
        .zip(names)
        .map(|(id, name)| (AccountId(id), name.to_string()))
        .collect();
    let upgraded = upgrade_to_characters(&records, &accounts).unwrap();
    records.retain(|old| upgraded.iter().all(|new| new.key != old.key));
    [records, upgraded].concat()
}

fn compile(ron: &str) -> Arc<Definition> {
    let mut report = content::compile(&[SourceFile {
        path: "house.ron".into(),
        bytes: ron.into(),
    }]);
    Arc::new(
        report
            .definition
            .take()
            .unwrap_or_else(|| panic!("{report}")),
    )
}

/// The house with each of these pieces of its file replaced.
fn edited_house(edits: &[(&str, &str)]) -> Arc<Definition> {
    compile(&edits.iter().fold(HOUSE_RON.to_owned(), |ron, (old, new)| {
        assert!(ron.contains(old), "the house has no {old}");
        ron.replace(old, new)
    }))
}

/// A table with these players at it, without hints, and with nothing left to read.
fn seated(world: &Arc<Definition>, names: &[&str]) -> Table {
    let mut table = Table::new(world.clone(), 1);
    for name in names {
        table.connect(name, Role::Player, Default::default());
        table.type_line(name, "set hints off");
    }
    table.read();
    table
}

/// Types the commands, and returns what `reader` was sent for the last of them.
fn reads(table: &mut Table, reader: &str, typist: &str, commands: &[&str]) -> String {
    for command in commands {
        table.read();
        table.type_line(typist, command);
    }
    table
        .read()
        .into_iter()
        .find(|(name, _)| name == reader)
        .map(|(_, text)| text)
        .unwrap_or_default()
}
