//! `--watch`, with files that are saved, replaced and linked in the ways that editors and deploy tools have.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::*;

const ATTIC: &str = r#"(rooms: [(id: "loft", name: "loft", description: "Dust.")],
    exits: [(name: "ladder", from: (room: "inn/taproom", direction: "up"), to: (room: "loft", direction: "down"))])"#;

/// `arrange` lays the files out before the start.
fn watching(arrange: impl FnOnce(&Server)) -> (Server, Client) {
    let mut server = Server::prepare("", "");
    server.flags = vec!["serve", "--watch"];
    // The folder may be missing, or half there, when it is looked at.
    server.allow_faults();
    arrange(&server);
    server.start();
    let ann = server.create("Ann");
    (server, ann)
}

fn write_inn(server: &Server, folder: &str, ceiling: &str) {
    fs::create_dir_all(server.path(folder)).unwrap();
    let text = WORLD.replace("Low beams", ceiling);
    server.write(&format!("{folder}/inn.ron"), text);
}

fn rename(server: &Server, from: &str, to: &str) {
    fs::rename(server.path(from), server.path(to)).unwrap();
}

/// In one step, as `ln -sfn` and `mv -T` do it.
fn point(server: &Server, link: &str, target: &str) {
    symlink(target, server.path("next")).unwrap();
    rename(server, "next", link);
}

fn await_sight(ann: &mut Client, text: &str) {
    wait_for(text, || ann.run("look").contains(text).then_some(()));
}

#[test]
fn a_save_by_way_of_a_hidden_file_is_seen() {
    let (server, mut ann) = watching(|_| {});
    let text = WORLD.replace("Low beams", "High rafters");
    server.write("world/.inn.ron.tmp", text);
    rename(&server, "world/.inn.ron.tmp", "world/inn.ron");
    await_sight(&mut ann, "High rafters");
}

#[test]
fn a_folder_that_is_moved_away_and_replaced_is_still_watched() {
    let (server, mut ann) = watching(|_| {});
    rename(&server, "world", "old");
    server.logged("is not a folder");
    write_inn(&server, "new", "High rafters");
    rename(&server, "new", "world");
    await_sight(&mut ann, "High rafters");
    write_inn(&server, "world", "Bare thatch");
    await_sight(&mut ann, "Bare thatch");
}

#[test]
fn a_link_to_the_folder_can_be_swapped_again_and_again() {
    let (server, mut ann) = watching(|server| {
        rename(server, "world", "release-1");
        point(server, "world", "release-1");
    });
    for (release, ceiling) in [("release-2", "High rafters"), ("release-3", "Bare thatch")] {
        write_inn(&server, release, ceiling);
        point(&server, "world", release);
        await_sight(&mut ann, ceiling);
    }
    write_inn(&server, "release-3", "Old slates");
    await_sight(&mut ann, "Old slates");
}

#[test]
fn files_that_are_linked_as_kubernetes_links_them_are_seen_to_change() {
    let (server, mut ann) = watching(|server| {
        write_inn(server, "world/..first", "Low beams");
        point(server, "world/..data", "..first");
        point(server, "world/inn.ron", "..data/inn.ron");
    });
    for (version, ceiling) in [("..second", "High rafters"), ("..third", "Bare thatch")] {
        write_inn(&server, &format!("world/{version}"), ceiling);
        point(&server, "world/..data", version);
        await_sight(&mut ann, ceiling);
    }
}

#[test]
fn a_linked_file_is_seen_to_change_where_it_really_is() {
    let (server, mut ann) = watching(|server| {
        write_inn(server, "elsewhere", "Low beams");
        point(server, "world/inn.ron", "../elsewhere/inn.ron");
    });
    write_inn(&server, "elsewhere", "High rafters");
    await_sight(&mut ann, "High rafters");
}

#[test]
fn a_folder_with_a_dot_in_its_name_is_seen_to_come_change_and_go() {
    let (server, mut ann) = watching(|_| {});
    fs::create_dir(server.path("attic.v2")).unwrap();
    server.write("attic.v2/attic.ron", ATTIC);
    rename(&server, "attic.v2", "world/attic.v2");
    await_sight(&mut ann, "ladder");
    server.write("world/attic.v2/attic.ron", ATTIC.replace("ladder", "rope"));
    await_sight(&mut ann, "rope");
    rename(&server, "world/attic.v2", "attic.v2");
    wait_for("the rope to go", || {
        (!ann.run("look").contains("rope")).then_some(())
    });
}
