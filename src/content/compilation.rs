//! Compiles a world from what is kept of an earlier one. A first compile is the same, with nothing kept.
//!
//! A file that has not changed stays *closed*: it is not read, and what came of it last time is used in its place.
//! That takes part in every check of one area against another, with a blank node wherever it would point at text.
//! An error in a closed file is not reported. The file is opened and the compile begins again, as it does when an
//! exit comes to a closed area or leaves it, and for every file when a declaration changes. So errors are always
//! found in real text, by the code that finds them in a first compile, and no check has to say what it depends on.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;

use super::all_areas::EarlierArea;
use super::area::{self, AreaFile};
use super::assembly::{self, Assembled, Materials};
use super::faults::{Faults, Reopening, Scrutiny};
use super::fingerprint::Fingerprint;
use super::known::ScriptFacts;
use super::outcome::KeptArea;
use super::outline::AreaOutline;
use super::reader::Reader;
use super::report::CheckReport;
use super::sharing::share_unchanged;
use super::syntax::Source;
use super::{luau_files, strays};
use crate::world::Limits;
use crate::world::definition::{CompiledScript, Definition};

/// The path and the contents of each file of the standard library.
static STANDARD: LazyLock<Vec<(String, &[u8])>> = LazyLock::new(|| {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/content/standard");
    let path = |file: &include_dir::File| format!("<standard>/{}", file.path().display());
    let files = FOLDER.files();
    files.map(|file| (path(file), file.contents())).collect()
});

pub(crate) fn standard_texts() -> impl Iterator<Item = &'static str> {
    STANDARD
        .iter()
        .filter_map(|(_, bytes)| str::from_utf8(bytes).ok())
}

/// One file of a world that is to be compiled.
#[derive(Clone, Copy)]
pub struct ListedFile<'f> {
    /// As it is shown in diagnostics. Its stem is the area's id, or the script's name.
    pub path: &'f str,
    /// `None` if it is as it was.
    pub bytes: Option<&'f [u8]>,
}

/// What a compile's report has in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Reporting {
    Errors,
    /// Those about the files that have changed.
    WithWarnings,
}

/// Reads a file that turns out to be needed, given its index among those listed.
pub type Reopen<'r> = &'r dyn Fn(usize) -> std::io::Result<Vec<u8>>;

/// What is kept of a sound world's files. Of their text, that is only what areas say outside their rooms and exits.
#[derive(Default)]
pub struct Compilation {
    definition: Definition,
    declarations: Fingerprint,
    scripts: Arc<ScriptFacts>,
    /// By path.
    files: FxHashMap<String, KeptFile>,
    opened_areas: Vec<String>,
}

/// What is kept of one file.
struct KeptFile {
    print: Fingerprint,
    area: Option<KeptArea>,
}

/// What a file is to a world. Files are compiled in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileSort {
    Standard,
    Area,
    Script,
    Stray,
}

/// One file, in the course of a compile.
struct FileSlot<'f> {
    path: &'f str,
    sort: FileSort,
    /// Its index among those listed. The standard library is not listed, and is never closed.
    listed_as: usize,
    /// `None` while it is closed.
    bytes: Option<Cow<'f, [u8]>>,
    print: Fingerprint,
    is_changed: bool,
    kept: Option<KeptArea>,
}

impl<'f> FileSlot<'f> {
    fn open(&mut self, bytes: Cow<'f, [u8]>) {
        let print = Fingerprint::of(&bytes);
        self.is_changed |= print != self.print;
        self.print = print;
        self.bytes = Some(bytes);
    }

    fn scrutiny(&self, reporting: Reporting) -> Scrutiny {
        if self.bytes.is_none() {
            Scrutiny::Closed
        } else if self.is_changed && reporting == Reporting::WithWarnings {
            Scrutiny::Full
        } else {
            Scrutiny::ErrorsOnly
        }
    }
}

impl Compilation {
    /// Compiles the world as its files are now. If there is no error, there is also what to keep for next time.
    pub fn followed_by(
        &self,
        listed: &[ListedFile],
        limits: Limits,
        reopen: Reopen,
        reporting: Reporting,
    ) -> (CheckReport, Option<Self>) {
        let mut slots = self.slots(listed);
        let mut wanted = Vec::new();
        let scripts = || slots.iter().filter(|slot| slot.sort == FileSort::Script);
        let are_same_scripts = scripts().count() == self.definition.scripts.files.len()
            && !scripts().any(|slot| slot.is_changed);
        for (file, slot) in slots.iter().enumerate() {
            let is_new = slot.is_changed && slot.bytes.is_none();
            if is_new || (slot.sort == FileSort::Script && !are_same_scripts) {
                wanted.push(file);
            }
        }
        loop {
            for file in wanted {
                let slot = &mut slots[file];
                if slot.bytes.is_none() {
                    match reopen(slot.listed_as) {
                        Ok(bytes) => slot.open(bytes.into()),
                        Err(error) => return (unreadable(slot.path, &error), None),
                    }
                }
            }
            wanted = match self.attempt(&slots, limits, reporting, are_same_scripts) {
                Ok(done) => return done,
                Err(Reopening::Files(files)) => Vec::from_iter(files),
                Err(Reopening::Afresh) => {
                    let mut areas = Vec::new();
                    for slot in &mut slots {
                        areas.extend(slot.kept.take().map(|kept| kept.file));
                    }
                    areas
                }
            };
        }
    }

    /// Whether a file had just these bytes.
    pub fn was_made_from(&self, path: &str, bytes: &[u8]) -> bool {
        let file = self.files.get(path);
        file.is_some_and(|file| file.print == Fingerprint::of(bytes))
    }

    pub fn has_same_files(&self, other: &Self) -> bool {
        let is_in_other = |(path, file): (&String, &KeptFile)| {
            let twin = other.files.get(path);
            twin.is_some_and(|twin| twin.print == file.print)
        };
        self.files.len() == other.files.len() && self.files.iter().all(is_in_other)
    }

    /// `None` unless the path is an area's.
    pub fn outline(&self, path: &str) -> Option<Arc<AreaOutline>> {
        let area = self.files.get(path)?.area.as_ref()?;
        Some(area.outcome.facts.outline.clone())
    }

    /// The paths of the areas that had to be read.
    pub fn opened_areas(&self) -> &[String] {
        &self.opened_areas
    }

    /// How many rooms of those areas did not have to be built again.
    pub fn reused_rooms(&self) -> usize {
        let opened = self.opened_areas.iter();
        let kept = opened.filter_map(|path| self.files[path].area.as_ref());
        kept.map(|area| area.outcome.facts.reused_rooms).sum()
    }

    fn slots<'f>(&self, listed: &[ListedFile<'f>]) -> Vec<FileSlot<'f>> {
        let mut sorted = Vec::new();
        for (path, bytes) in STANDARD.iter() {
            sorted.push((FileSort::Standard, path.as_str(), Some(*bytes), 0));
        }
        for (index, &ListedFile { path, bytes }) in listed.iter().enumerate() {
            let sort = if strays::may_be_stray(path.as_ref()) {
                FileSort::Stray
            } else if luau_files::script_name(path).is_some() {
                FileSort::Script
            } else {
                FileSort::Area
            };
            sorted.push((sort, path, bytes, index));
        }
        sorted.sort_by_key(|(sort, ..)| *sort);

        let mut slots = Vec::new();
        for (file, (sort, path, bytes, listed_as)) in sorted.into_iter().enumerate() {
            let before = self.files.get(path);
            let kept = before.and_then(|before| before.area.as_ref());
            let mut slot = FileSlot {
                path,
                sort,
                listed_as,
                bytes: None,
                print: before.map(|before| before.print).unwrap_or_default(),
                is_changed: before.is_none(),
                kept: kept.map(|kept| kept.renumbered(file)),
            };
            if let Some(bytes) = bytes {
                slot.open(bytes.into());
            }
            if sort == FileSort::Area && !slot.is_changed {
                slot.bytes = None;
            }
            slots.push(slot);
        }
        slots
    }

    /// Compiles with the files that are open, or tells which others are needed.
    fn attempt(
        &self,
        slots: &[FileSlot],
        limits: Limits,
        reporting: Reporting,
        are_same_scripts: bool,
    ) -> Result<(CheckReport, Option<Self>), Reopening> {
        let sources: Vec<Source> = slots
            .iter()
            .map(|slot| Source::decode(slot.path, slot.bytes.as_deref().unwrap_or_default()))
            .collect();
        let mut reader = Reader {
            faults: Faults::with_scrutiny(
                slots.iter().map(|slot| slot.scrutiny(reporting)).collect(),
            ),
            limits,
            ..Reader::default()
        };
        let scripts = if are_same_scripts {
            reader.known.scripts = self.scripts.clone();
            self.definition.scripts.files.clone()
        } else {
            self.read_scripts(&mut reader, slots, &sources)
        };
        let mut materials = Materials {
            files: Vec::new(),
            earlier: Vec::new(),
            declarations: self.declarations,
            scripts,
        };
        for (file, (slot, source)) in slots.iter().zip(&sources).enumerate() {
            match slot.sort {
                FileSort::Standard | FileSort::Area => self.add_area(&mut materials, slot, source),
                FileSort::Script => {}
                FileSort::Stray => strays::warn(&reader.faults, file, source),
            }
        }
        let Some(mut assembled) = assembly::assemble(&mut reader, materials) else {
            return Err(reader.faults.into_reopening());
        };

        share_unchanged(&self.definition, &mut assembled.definition);
        let definition = assembled.definition.clone();
        let report = CheckReport::new(Some(definition), reader.faults, &sources);
        let is_sound = report.errors == 0;
        let next = is_sound.then(|| Self::keeping(assembled, reader.known.scripts, slots));
        Ok((report, next))
    }

    fn read_scripts(
        &self,
        reader: &mut Reader,
        slots: &[FileSlot],
        sources: &[Source],
    ) -> BTreeMap<String, CompiledScript> {
        luau_files::read(reader, sources, |file, name| {
            if slots[file].is_changed {
                return None;
            }
            self.definition.scripts.files.get(name).cloned()
        })
    }

    fn add_area<'a>(
        &'a self,
        materials: &mut Materials<'a>,
        slot: &'a FileSlot,
        source: &'a Source,
    ) {
        let kept = slot.kept.as_ref();
        materials.files.push(AreaFile {
            source,
            is_standard: slot.sort == FileSort::Standard,
            kept_fields: match slot.bytes {
                Some(_) => None,
                None => kept.map(|kept| &*kept.fields),
            },
        });
        materials.earlier.push(kept.map(|kept| EarlierArea {
            kept,
            blocks: &self.definition.blocks.areas[area::id_of(slot.path).as_str()],
        }));
    }

    fn keeping(assembled: Assembled, scripts: Arc<ScriptFacts>, slots: &[FileSlot]) -> Self {
        let mut areas = assembled.kept.into_iter().peekable();
        let mut files = FxHashMap::default();
        let mut opened_areas = Vec::new();
        for (file, slot) in slots.iter().enumerate() {
            let kept = KeptFile {
                print: slot.print,
                area: areas.next_if(|area| area.file == file),
            };
            files.insert(slot.path.to_owned(), kept);
            if slot.sort == FileSort::Area && slot.bytes.is_some() {
                opened_areas.push(slot.path.to_owned());
            }
        }
        Self {
            definition: assembled.definition,
            declarations: assembled.declarations,
            scripts,
            files,
            opened_areas,
        }
    }
}

fn unreadable(path: &str, error: &std::io::Error) -> CheckReport {
    let sources = [Source::decode(path, b"")];
    let faults = Faults::default();
    let message = format!("this file can no longer be read: {error}");
    faults.error(sources[0].start(0), message, "put it back, or `reload`");
    CheckReport::new(None, faults, &sources)
}
