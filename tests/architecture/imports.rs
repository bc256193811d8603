//! Which files and folders depend on which.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{bfs_loop, strongly_connected_components};

use crate::source::{Segments, Source};

/// What a path names.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    Module(Segments),
    /// An item of that module, or something inside one.
    ItemOf(Segments),
}

/// Follows paths through re-exports and globs.
struct Resolver<'a> {
    source: &'a Source,
    /// The names being looked up, since globs may lead back to where they began.
    in_progress: Vec<(Segments, String)>,
}

impl<'a> Resolver<'a> {
    fn new(source: &'a Source) -> Self {
        Self {
            source,
            in_progress: Vec::new(),
        }
    }

    /// Empty for what is outside the crate. A module and a function may share a name.
    fn resolve(&mut self, from: &Segments, path: &[String]) -> BTreeSet<Meaning> {
        let mut meanings = BTreeSet::from([Meaning::Module(from.clone())]);
        for name in path {
            let mut modules = Vec::new();
            for meaning in &meanings {
                if let Meaning::Module(module) = meaning {
                    modules.push(module.clone());
                }
            }
            if modules.is_empty() {
                break;
            }
            meanings.clear();
            for module in modules {
                meanings.extend(self.look_up(&module, name));
            }
        }
        meanings
    }

    fn look_up(&mut self, path: &Segments, name: &str) -> BTreeSet<Meaning> {
        match name {
            "crate" => return [Meaning::Module(Segments::new())].into(),
            "self" => return [Meaning::Module(path.clone())].into(),
            "super" => return [Meaning::Module(path[..path.len() - 1].to_vec())].into(),
            _ => {}
        }
        let module = &self.source.modules[path];
        let mut found = BTreeSet::new();
        let child = [path.as_slice(), &[name.to_owned()]].concat();
        if self.source.modules.contains_key(&child) {
            found.insert(Meaning::Module(child));
        }
        if module.defined.contains(name) {
            found.insert(Meaning::ItemOf(path.clone()));
        }
        let question = (path.clone(), name.to_owned());
        if self.in_progress.contains(&question) {
            return found;
        }
        self.in_progress.push(question);
        let mut is_imported = false;
        for (imported, target) in &module.imported {
            if imported == name {
                is_imported = true;
                found.extend(self.resolve(path, target));
            }
        }
        if found.is_empty() && !is_imported {
            for glob in &module.globs {
                for meaning in self.resolve(path, glob) {
                    if let Meaning::Module(opened) = meaning {
                        found.extend(self.look_up(&opened, name));
                    }
                }
            }
        }
        self.in_progress.pop();
        found
    }
}

/// Each import from a later folder, and each top-level module that `order` lacks.
pub fn out_of_order(source: &Source, order: &[&str]) -> Vec<String> {
    let rank = |folder: &String| order.iter().position(|listed| listed == folder);
    let mut resolver = Resolver::new(source);
    let mut faults = BTreeSet::new();
    for (path, module) in &source.modules {
        let Some(folder) = path.first() else { continue };
        if rank(folder).is_none() {
            faults.insert(format!("{}: `{folder}` is not in the order", module.file));
            continue;
        }
        for written in &module.paths {
            // Every step counts, or a later folder's re-export of an earlier one's item would pass.
            for length in 1..=written.len() {
                for meaning in resolver.resolve(path, &written[..length]) {
                    let (Meaning::Module(reached) | Meaning::ItemOf(reached)) = meaning;
                    if let Some(other) = reached.first()
                        && rank(other) > rank(folder)
                    {
                        faults.insert(format!("{} imports from `{other}`", module.file));
                    }
                }
            }
        }
    }
    faults.into_iter().collect()
}

/// For each file, the files that define what it names, each with one such path.
fn dependencies(source: &Source) -> BTreeMap<&str, BTreeMap<&str, String>> {
    let mut resolver = Resolver::new(source);
    let mut graph: BTreeMap<&str, BTreeMap<&str, String>> = BTreeMap::new();
    for (path, module) in &source.modules {
        let needed = graph.entry(&module.file).or_default();
        for written in &module.paths {
            for meaning in resolver.resolve(path, written) {
                let Meaning::ItemOf(home) = meaning else {
                    continue;
                };
                let file = &source.modules[&home].file;
                if *file != module.file {
                    needed.entry(file).or_insert_with(|| written.join("::"));
                }
            }
        }
    }
    graph
}

/// Each knot of files that import each other, with the shortest circle through each file.
pub fn circles(source: &Source) -> Vec<String> {
    let graph = dependencies(source);
    let files: Vec<&str> = graph.keys().copied().collect();
    let needs = |file: &&str| graph[file].keys().copied().collect::<Vec<_>>();
    let mut faults = Vec::new();
    for mut knot in strongly_connected_components(&files, needs) {
        if knot.len() == 1 {
            continue;
        }
        knot.sort_unstable();
        let mut fault = format!("{} files import each other:", knot.len());
        let mut shown = BTreeSet::new();
        for file in knot {
            if shown.contains(file) {
                continue;
            }
            let circle = bfs_loop(&file, needs).expect("every file of a knot is on a circle");
            fault += &format!("\n  {file}");
            for step in circle.windows(2) {
                fault += &format!(" -({})-> {}", graph[step[0]][step[1]], step[1]);
            }
            shown.extend(circle);
        }
        faults.push(fault);
    }
    faults
}

#[test]
fn an_import_from_below_and_an_unlisted_folder_are_found() {
    let source = Source::of_files(&[
        ("src/lib.rs", "mod high; mod low; mod stray;"),
        ("src/high.rs", "pub struct A; fn f(_: super::low::A) {}"),
        ("src/low.rs", "pub use crate::high::A;"),
        ("src/stray.rs", ""),
    ]);
    assert_eq!(
        out_of_order(&source, &["high", "low"]),
        [
            "src/high.rs imports from `low`",
            "src/stray.rs: `stray` is not in the order"
        ]
    );
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let circles_with = |b: &str| {
        circles(&Source::of_files(&[
            ("src/lib.rs", "mod m;"),
            ("src/m/mod.rs", "mod a; mod b; pub use a::*; pub use b::B;"),
            ("src/m/a.rs", "use super::B; pub struct A(B); pub fn f() {}"),
            ("src/m/b.rs", &format!("pub struct B; {b}")),
        ]))
    };
    for closing in [
        "use crate::m::A as Other;",
        "use super::*; fn g(_: A) {}",
        "use super::a::{self}; fn g() { a::f() }",
        "fn g() { super::A::new() }",
        "fn g() { use super::f; }",
        "fn g() { println!(\"{:?}\", (1, crate::m::f())) }",
    ] {
        let found = circles_with(closing).concat();
        let names_both = found.contains("src/m/a.rs") && found.contains("src/m/b.rs");
        assert!(names_both, "{closing}");
    }
    for harmless in ["use super::*;", "#[cfg(test)] mod t { use crate::m::A; }"] {
        assert_eq!(circles_with(harmless).concat(), "");
    }
}
