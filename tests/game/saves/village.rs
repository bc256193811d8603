//! A world of several files, and a game in it that has one of everything to lose.

use std::sync::Arc;

use earshot::content::{SourceFile, compile};
use earshot::game::Role;
use earshot::transcript::Table;
use earshot::world::definition::Definition;
use earshot::world_files;

use crate::reads;

/// The two ways in which edited files reach a game.
pub const WAYS: [fn(&mut Table, Arc<Definition>); 2] = [Table::reload, Table::restart_with];

/// A world's files, as a builder might edit them.
#[derive(Clone)]
pub struct Files(pub Vec<SourceFile>);

impl Files {
    pub fn village() -> Self {
        Self(world_files::read(Some("tests/worlds/village".as_ref()), u64::MAX).unwrap())
    }

    fn file(&mut self, area: &str) -> &mut SourceFile {
        let name = format!("/{area}.ron");
        self.0
            .iter_mut()
            .find(|file| file.path.ends_with(&name))
            .unwrap()
    }

    pub fn without(mut self, area: &str) -> Self {
        let path = self.file(area).path.clone();
        self.0.retain(|file| file.path != path);
        self
    }

    pub fn renamed(mut self, area: &str, new: &str) -> Self {
        self.file(area).path = format!("world/{new}.ron");
        self
    }

    #[track_caller]
    pub fn edited(mut self, area: &str, old: &str, new: &str) -> Self {
        let file = self.file(area);
        let text = String::from_utf8_lossy(&file.bytes);
        assert!(text.contains(old), "{area} has no {old}");
        file.bytes = text.replace(old, new).into();
        self
    }

    #[track_caller]
    pub fn world(&self) -> Arc<Definition> {
        let mut report = compile(&self.0);
        Arc::new(
            report
                .definition
                .take()
                .unwrap_or_else(|| panic!("{report}")),
        )
    }
}

pub fn does(table: &mut Table, name: &str, commands: &[&str]) -> String {
    reads(table, name, name, commands)
}

#[track_caller]
pub fn assert_reads(table: &mut Table, name: &str, command: &str, expected: &str) {
    let reply = does(table, name, &[command]);
    assert!(reply.contains(expected), "{command}: {reply}");
}

/// Ann, a builder, sits in the mill with a wound clock, a whistle and a sack. Bob has logged out beside her, Cai is
/// out on the heath, and Dee is on the green. The rock is in the mill's chest, the basket in its
/// loft with the rake in it, and the fork in a crate on the green.
pub fn played() -> Table {
    let mut table = Table::new(Files::village().world(), 1);
    table.connect("Ann", Role::Builder, Default::default());
    for name in ["Bob", "Cai", "Dee"] {
        table.connect(name, Role::Player, Default::default());
    }
    let errands = "spawn playbox; spawn whistle; get whistle; blow whistle; get fork; put fork in crate; get rock; open door; north; put rock in chest; \
        south; get basket; north; up; drop basket; get rake; put rake in basket; down; \
        \
        get sack; put whistle in sack; get bun; put bun in sack; \
        get clock; wind clock; close chest; sit on stool";
    does(&mut table, "Ann", &errands.split("; ").collect::<Vec<_>>());
    does(&mut table, "Bob", &["north", "approach near ann"]);
    table.wait(12_000);
    does(&mut table, "Bob", &["quit"]);
    does(&mut table, "Cai", &["east", "north", "north"]);
    assert_as_played(&mut table);
    table
}

#[track_caller]
pub fn assert_as_played(table: &mut Table) {
    assert_reads(table, "Ann", "where me", "sitting on the low stool");
    assert_reads(table, "Ann", "inventory", "alarm clock");
    assert_reads(table, "Ann", "look me", "Soot");
    assert_reads(table, "Dee", "look door", "It is open");
    assert_reads(table, "Dee", "look in crate", "hay fork");
    let world = table.game.world();
    let named = |name: &str| -> Vec<_> {
        world
            .everything()
            .filter(|&id| world.true_name(id) == name)
            .collect()
    };
    let parent_of = |name| match named(name)[..] {
        [only] => world.true_name(world[only].parent().unwrap()),
        _ => panic!("there is not just one {name}"),
    };
    assert_eq!(parent_of("grey rock"), "meal chest");
    assert_eq!(parent_of("hay rake"), "wicker basket");
    assert_eq!(parent_of("hay fork"), "toy crate");
    assert_eq!(parent_of("alarm clock"), "Ann");
    assert_eq!(parent_of("currant bun"), "empty sack");
    let with_absent = table.restored_with_absent(world.definition.clone());
    let bob = &with_absent[with_absent.player("Bob").unwrap()];
    assert_eq!(with_absent.true_name(bob.parent().unwrap()), "low stool");
    assert!(world[named("meal chest")[0]].is_closed());
    assert_eq!(
        world.cell_of(world[named("Cai")[0]].node()).unwrap().1,
        [1, 3, 0]
    );
    assert_eq!(world.fault(), None);
    let restored = table.restored(world.definition.clone());
    assert_eq!(world.first_difference(restored.world()), None);
    assert_eq!(table.warnings, [""; 0]);
}

/// Lets every timer of [`played`] run out, and tries the whistle.
#[track_caller]
pub fn assert_all_still_works(table: &mut Table) {
    table.read();
    table.wait(700_000);
    let read = table.read().remove(0).1;
    for expected in [
        "An alarm rings.",
        "The ticking stops.",
        "The soot has worn off.",
    ] {
        assert!(read.contains(expected), "{read}");
    }
    does(table, "Ann", &["open chest"]);
    assert_reads(table, "Ann", "look in chest", "currant bun");
    assert_reads(table, "Ann", "blow whistle", "It shrills.");
}
