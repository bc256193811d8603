//! A crate's modules: what each defines, what it imports, and every path that it writes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// The segments of a path, such as `["crate", "world", "Id"]`.
pub type Segments = Vec<String>;

/// Every module, by its path from the crate's root.
pub struct Source {
    pub modules: BTreeMap<Segments, Module>,
}

/// One module, which is a file or a `mod` block in one.
#[derive(Default)]
pub struct Module {
    pub file: String,
    /// Without the modules inside it.
    pub items: Vec<Item>,
    /// The names of its own items.
    pub defined: BTreeSet<String>,
    /// Each name that a `use` brings in, with its path.
    pub imported: Vec<(String, Segments)>,
    /// What stands before each `::*`.
    pub globs: Vec<Segments>,
    /// Every path in a `use` line, in code or in a macro's arguments.
    pub paths: BTreeSet<Segments>,
}

impl Source {
    pub fn of_earshot() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        Self::read(&|file| std::fs::read_to_string(root.join(file)).ok())
    }

    /// A made-up crate, for testing the checks themselves.
    pub fn of_files(files: &[(&str, &str)]) -> Self {
        let files = BTreeMap::from_iter(files.iter().copied());
        Self::read(&|file| files.get(file).map(|text| text.to_string()))
    }

    fn read(read_file: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut modules = BTreeMap::new();
        let (file, items) = parse_first(&["src/lib.rs".to_owned()], read_file);
        let mut waiting = vec![(Segments::new(), file, items)];
        while let Some((path, file, items)) = waiting.pop() {
            let mut module = Module {
                file,
                ..Module::default()
            };
            for item in items {
                let Item::Mod(child) = item else {
                    module.add(item);
                    continue;
                };
                if is_for_tests(&child.attrs) {
                    continue;
                }
                let mut child_path = path.clone();
                child_path.push(child.ident.to_string());
                let stem = format!("src/{}", child_path.join("/"));
                let (file, items) = match child.content {
                    Some((_, items)) => (module.file.clone(), items),
                    None => parse_first(&[format!("{stem}.rs"), stem + "/mod.rs"], read_file),
                };
                waiting.push((child_path, file, items));
            }
            modules.insert(path, module);
        }
        Self { modules }
    }
}

fn parse_first(
    files: &[String],
    read_file: &dyn Fn(&str) -> Option<String>,
) -> (String, Vec<Item>) {
    for file in files {
        if let Some(text) = read_file(file) {
            let parsed = syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
            return (file.clone(), parsed.items);
        }
    }
    panic!("none of {files:?} is there");
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("cfg")
            && attribute
                .parse_args::<syn::Ident>()
                .is_ok_and(|condition| condition == "test")
    })
}

/// The types that a macro such as `new_key_type!` is told to define.
pub fn types_in_macro(tokens: &TokenStream) -> Vec<String> {
    let words: Vec<String> = tokens.clone().into_iter().map(|t| t.to_string()).collect();
    let mut names = Vec::new();
    for pair in words.windows(2) {
        if pair[0] == "struct" || pair[0] == "enum" {
            names.push(pair[1].clone());
        }
    }
    names
}

impl Module {
    fn add(&mut self, item: Item) {
        let (attributes, name) = match &item {
            Item::Const(item) => (&item.attrs, Some(&item.ident)),
            Item::Enum(item) => (&item.attrs, Some(&item.ident)),
            Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
            Item::Impl(item) => (&item.attrs, None),
            Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
            Item::Static(item) => (&item.attrs, Some(&item.ident)),
            Item::Struct(item) => (&item.attrs, Some(&item.ident)),
            Item::Trait(item) => (&item.attrs, Some(&item.ident)),
            Item::Type(item) => (&item.attrs, Some(&item.ident)),
            Item::Use(item) => (&item.attrs, None),
            _ => return,
        };
        if is_for_tests(attributes) {
            return;
        }
        if let Some(name) = name {
            self.defined.insert(name.to_string());
        } else if let Item::Macro(call) = &item {
            self.defined.extend(types_in_macro(&call.mac.tokens));
        }
        self.visit_item(&item);
        self.items.push(item);
    }

    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (last, renamed) = match tree {
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(path.clone(), tree);
                }
                return;
            }
            UseTree::Glob(_) => {
                self.paths.insert(path.clone());
                return self.globs.push(path);
            }
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let name = renamed.unwrap_or_else(|| path[path.len() - 1].clone());
        self.paths.insert(path.clone());
        self.imported.push((name, path));
    }

    /// A macro's arguments need not be Rust, so any words joined by `::` are taken for a path.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        let mut punctuation = String::new();
        for token in tokens {
            match token {
                TokenTree::Punct(mark) => {
                    punctuation.push(mark.as_char());
                    continue;
                }
                TokenTree::Ident(_) if punctuation == "." => {}
                TokenTree::Ident(word) => {
                    if punctuation != "::" {
                        path.clear();
                    }
                    path.push(word.to_string());
                    self.paths.insert(path.clone());
                }
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                TokenTree::Literal(_) => {}
            }
            punctuation.clear();
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Segments::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|step| step.ident.to_string());
        self.paths.insert(segments.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(call.tokens.clone());
    }

    // `pub(in crate::world)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}
