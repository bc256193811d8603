//! A world's files in memory, which edits are checked against and written to. The fuzz target uses it too.

use std::sync::Arc;

use earshot::content::{AreaOutline, SourceFile, compile, decode};
use earshot::editing::{AreaFiles, Edit, EditSubject, FileText, revise};
use earshot::world::definition::Definition;

#[derive(Clone)]
pub struct Shelf {
    pub files: Vec<SourceFile>,
    pub world: Definition,
}

impl AreaFiles for Shelf {
    fn areas(&self) -> Vec<String> {
        self.files
            .iter()
            .map(|file| file.path.replace(".ron", ""))
            .collect()
    }

    fn read(&self, area: &str) -> Result<SourceFile, String> {
        let file = self
            .files
            .iter()
            .find(|file| file.path == self.path_for(area));
        file.cloned()
            .ok_or_else(|| format!("There is no area {area}."))
    }

    fn outline(&self, area: &str) -> Option<Arc<AreaOutline>> {
        let file = self.read(area).ok()?;
        Some(Arc::new(AreaOutline::of(&decode(&file.bytes).0)))
    }

    fn path_for(&self, area: &str) -> String {
        format!("{area}.ron")
    }
}

impl Shelf {
    #[track_caller]
    pub fn new(areas: &[(&str, &[u8])]) -> Self {
        let file = |(area, bytes): &(&str, &[u8])| SourceFile {
            path: format!("{area}.ron"),
            bytes: bytes.to_vec(),
        };
        let files: Vec<SourceFile> = areas.iter().map(file).collect();
        let mut report = compile(&files);
        let world = report
            .definition
            .take()
            .unwrap_or_else(|| panic!("{report}"));
        Self { files, world }
    }

    /// The reply; or the refusal or the faults, and then nothing has changed. No edit may break a file's syntax.
    pub fn apply(&mut self, edit: &Edit) -> Result<String, String> {
        let revision = revise(edit, self, &self.world)?;
        let mut files = self.files.clone();
        for change in revision.files {
            files.retain(|file| file.path != change.path);
            let path = change.path;
            files.extend(change.bytes.map(|bytes| SourceFile { path, bytes }));
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let mut report = compile(&files);
        let is_syntax =
            |message: &str| message.starts_with("syntax error") && !message.contains("recursion");
        assert!(
            !report
                .diagnostics
                .iter()
                .any(|each| is_syntax(&each.message)),
            "{edit:?}\n{report}"
        );
        self.world = report.definition.take().ok_or_else(|| report.to_string())?;
        self.files = files;
        Ok(revision.reply)
    }

    /// A subject that begins with a colon is a prototype.
    pub fn edit(&mut self, subject: &str, words: &str) -> Result<String, String> {
        self.apply(&Edit::Field {
            subject: match subject.strip_prefix(':') {
                Some(id) => EditSubject::Prototype(id.into()),
                None => EditSubject::Keyed(subject.into()),
            },
            words: words.into(),
            here: self.world.start.clone(),
        })
    }

    pub fn text(&self, area: &str) -> String {
        FileText::decode(&self.read(area).unwrap().bytes)
            .unwrap()
            .text
    }
}
