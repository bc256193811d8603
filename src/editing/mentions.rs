//! Every place in a file where an id refers to something.

use std::ops::Range;
use std::rc::Rc;

use super::locating::{cell_of, end_key, own_role, word_of};
use super::manuscript::Manuscript;
use super::naming::Viewpoint;
use super::writing::quoted;
use crate::content::Node;
use crate::content::format::{EntryRole, IdTarget, ValueForm, fields_of};
use crate::text::readout::fill_readouts;
use crate::world::definition::{WORLD_KEY, cell_key};

/// One id in a file.
pub(super) struct IdMention {
    /// What it is the id of.
    pub referent: IdTarget,
    /// In lower case.
    pub written: String,
    /// The id itself if it is in a template, as in `{bell:rung}`. Otherwise the string, with its quotes.
    pub span: Range<usize>,
    /// It is in a template.
    pub is_readout: bool,
    /// Where the entry that it is in begins.
    pub entry: usize,
    /// What that entry is.
    pub viewpoint: Rc<Viewpoint>,
}

impl IdMention {
    /// It moves all that follows, so mentions are rewritten from the last to the first.
    pub fn rewrite(&self, manuscript: &mut Manuscript, id: &str) {
        let text = quoted(id);
        let text = if self.is_readout {
            &text[1..text.len() - 1]
        } else {
            &text
        };
        manuscript.splice(self.span.clone(), text);
    }
}

/// A value that is yet to be looked through.
#[derive(Clone)]
struct Unvisited<'a> {
    node: Node<'a>,
    form: ValueForm,
    entry: Node<'a>,
    viewpoint: Rc<Viewpoint>,
}

impl<'a> Unvisited<'a> {
    fn at(&self, node: Node<'a>, form: ValueForm) -> Self {
        Self {
            node: node.without_some(),
            form,
            ..self.clone()
        }
    }

    /// The viewpoint of its node, which is an entry within `self.entry`.
    fn viewpoint_within(&self, role: EntryRole) -> Viewpoint {
        let Viewpoint {
            area,
            key: outer,
            is_node,
        } = &*self.viewpoint;
        let id = word_of(self.node, "id").unwrap_or_default();
        let key = match role {
            _ if outer.is_empty() => None,
            EntryRole::Area => Some(area.clone()),
            EntryRole::World => Some(WORLD_KEY.into()),
            EntryRole::Place => cell_of(self.node).map(|cell| cell_key(outer, cell).to_string()),
            EntryRole::Inside => Some(format!("{outer}/inside")),
            EntryRole::Exit => end_key(area, self.node, "from"),
            EntryRole::End if self.entry.field("from").holds(self.node) => Some(outer.clone()),
            EntryRole::End => end_key(area, self.entry, "to"),
            _ if *is_node => Some(format!("{outer}/{id}")),
            _ => Some(format!("{outer}.{id}")),
        };
        use EntryRole::{Creature, Detail, End, Exit, Thing};
        Viewpoint {
            area: area.clone(),
            key: key.unwrap_or_default(),
            is_node: !matches!(role, Detail | Thing | Creature | Exit | End),
        }
    }

    /// The values that are written in it.
    fn contents(mut self) -> Vec<Self> {
        let node = self.node;
        let mut contents = Vec::new();
        match self.form {
            ValueForm::Entry(role) => {
                self.viewpoint = Rc::new(self.viewpoint_within(role));
                self.entry = node;
                for (key, value) in node.parts() {
                    let name = key.map(Node::identifier);
                    let field = fields_of(role).find(|field| Some(field.name) == name);
                    contents.extend(field.map(|field| self.at(value, field.form)));
                }
            }
            ValueForm::Prototypes => {
                self.viewpoint = Rc::new(Viewpoint {
                    area: self.viewpoint.area.clone(),
                    ..Viewpoint::default()
                });
                for prototype in node.items() {
                    let role = own_role(prototype).unwrap_or_else(|| likeliest_role(prototype));
                    contents.push(self.at(prototype, ValueForm::Entry(role)));
                }
            }
            ValueForm::Record(fields) => {
                for field in fields {
                    contents.extend(node.get(field.name).map(|value| self.at(value, field.form)));
                }
            }
            ValueForm::Map(key_form, value_form) => {
                for (key, value) in node.parts() {
                    contents.extend(key.map(|key| self.at(key, *key_form)));
                    contents.push(self.at(value, *value_form));
                }
            }
            ValueForm::Either(short, _) if node.bracket().is_none() => {
                contents.push(self.at(node, *short))
            }
            ValueForm::Either(_, form) | ValueForm::Again(form) => {
                contents.push(self.at(node, *form))
            }
            ValueForm::Prox => {
                let target = node.items().next();
                contents.extend(target.map(|id| self.at(id, ValueForm::Id(IdTarget::Neighbour))));
            }
            ValueForm::Call(..) => match self.form.arguments_of(node.name()) {
                [record @ ValueForm::Record(_)] => contents.push(self.at(node.payload(), *record)),
                forms => contents.extend(
                    node.items()
                        .zip(forms)
                        .map(|(item, form)| self.at(item, *form)),
                ),
            },
            form => {
                if let Some(form) = form.item() {
                    contents.extend(node.items().map(|item| self.at(item, form)));
                }
            }
        }
        contents
    }
}

/// For a prototype that takes its kind from another: the first role that has all its fields. Roles that share a field
/// agree on what it refers to.
fn likeliest_role(prototype: Node) -> EntryRole {
    use EntryRole::{Creature, Detail, Exit, Room, Thing};
    let has_all = |role: &EntryRole| {
        let mut names = prototype.parts().filter_map(|(key, _)| key);
        names.all(|name| fields_of(*role).any(|field| field.name == name.identifier()))
    };
    [Thing, Creature, Detail, Room, Exit]
        .into_iter()
        .find(has_all)
        .unwrap_or(Thing)
}

/// From the last in the file to the first.
pub(super) fn mentions_in(manuscript: &Manuscript, area: &str) -> Vec<IdMention> {
    let mut mentions = Vec::new();
    let mut waiting = vec![Unvisited {
        node: manuscript.root(),
        form: ValueForm::Entry(EntryRole::Area),
        entry: manuscript.root(),
        viewpoint: Rc::new(Viewpoint {
            area: area.to_owned(),
            key: area.to_owned(),
            is_node: true,
        }),
    }];
    while let Some(value) = waiting.pop() {
        let mut note = |referent, written, node, is_readout| {
            mentions.push(IdMention {
                referent,
                written,
                span: manuscript.span(node),
                is_readout,
                entry: manuscript.span(value.entry).start,
                viewpoint: value.viewpoint.clone(),
            })
        };
        match value.form {
            ValueForm::Id(referent) => {
                if let Some(written) = value.node.word() {
                    note(referent, written, value.node, false);
                }
            }
            ValueForm::Template => {
                fill_readouts(value.node.text, |readout| {
                    let owner = Node::first_in(readout.owner);
                    note(IdTarget::Entity, owner.text.to_lowercase(), owner, true);
                    None
                });
            }
            _ => waiting.extend(value.contents()),
        }
    }
    mentions.sort_by_key(|mention| std::cmp::Reverse(mention.span.start));
    mentions
}
