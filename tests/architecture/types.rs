//! The names of types, and their doc comments.

use std::collections::BTreeMap;

use syn::visit::{self, Visit};
use syn::{Attribute, Fields, Item, Visibility};

use crate::source::{Source, types_in_macro};

/// The types of one module, those inside functions included.
#[derive(Default)]
struct Types {
    names: Vec<String>,
    undocumented: Vec<String>,
}

fn has_doc(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|each| each.path().is_ident("doc"))
}

impl Types {
    fn of(items: &[Item]) -> Self {
        let mut types = Self::default();
        for item in items {
            types.visit_item(item);
        }
        types
    }

    fn add(&mut self, name: &syn::Ident, attributes: &[Attribute]) {
        self.names.push(name.to_string());
        if !has_doc(attributes) {
            self.undocumented.push(name.to_string());
        }
    }

    /// Any `pub`, however narrow, makes a field public. A newtype's sentence covers its one field.
    fn add_fields(&mut self, owner: &syn::Ident, fields: &Fields) {
        if matches!(fields, Fields::Unnamed(_)) && fields.len() == 1 {
            return;
        }
        for (index, field) in fields.iter().enumerate() {
            if matches!(field.vis, Visibility::Inherited) || has_doc(&field.attrs) {
                continue;
            }
            self.undocumented.push(match &field.ident {
                Some(name) => format!("{owner}.{name}"),
                None => format!("{owner}.{index}"),
            });
        }
    }
}

impl Visit<'_> for Types {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(item) => {
                self.add(&item.ident, &item.attrs);
                self.add_fields(&item.ident, &item.fields);
            }
            Item::Enum(item) => self.add(&item.ident, &item.attrs),
            Item::Trait(item) => self.add(&item.ident, &item.attrs),
            Item::Type(item) => self.add(&item.ident, &item.attrs),
            Item::Macro(call) if call.ident.is_none() => {
                self.names.extend(types_in_macro(&call.mac.tokens));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

/// Each module with types or public fields that lack a doc comment.
pub fn undocumented(source: &Source) -> Vec<String> {
    let mut faults = Vec::new();
    for module in source.modules.values() {
        let lacking = Types::of(&module.items).undocumented;
        if !lacking.is_empty() {
            faults.push(format!("{}: {}", module.file, lacking.join(", ")));
        }
    }
    faults
}

/// Each name that several types have.
pub fn namesakes(source: &Source) -> Vec<String> {
    let mut homes: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for module in source.modules.values() {
        for name in Types::of(&module.items).names {
            homes.entry(name).or_default().push(&module.file);
        }
    }
    let mut faults = Vec::new();
    for (name, files) in homes {
        if files.len() > 1 {
            faults.push(format!("{name}: {}", files.join(", ")));
        }
    }
    faults
}

#[test]
fn a_missing_sentence_and_a_shared_name_are_found() {
    let source = Source::of_files(&[
        ("src/lib.rs", "mod a; mod b;"),
        ("src/a.rs", "/** A. */ struct A { pub(super) x: u8, y: u8 }"),
        ("src/b.rs", "fn f() { enum A {} } trait T {} type U = u8;"),
    ]);
    assert_eq!(
        undocumented(&source),
        ["src/a.rs: A.x", "src/b.rs: A, T, U"]
    );
    assert_eq!(namesakes(&source), ["A: src/a.rs, src/b.rs"]);
}
