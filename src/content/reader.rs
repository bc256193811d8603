//! Reads values out of nodes, reporting every fault and carrying on.

use serde::Deserialize;
use smallvec::SmallVec;

use super::decoder::{Decoder, Stop};
use super::faults::{Faults, misspelling_of, shortened};
use super::known::Known;
use super::rules::Rule;
use super::syntax::Node;

pub type Fields<'a> = SmallVec<[(&'static str, Node<'a>); 8]>;

#[derive(Default)]
pub struct Reader {
    pub faults: Faults,
    pub known: Known,
}

impl Reader {
    /// `None` means that a fault has been reported. `Some` does not mean that there was none.
    pub fn read<'a, T: Deserialize<'a>>(&self, node: Node<'a>, rule: Rule) -> Option<T> {
        // Serde gives up a struct at its first bad field, so it is begun again after that field, for the faults alone.
        let mut skipped = 0;
        loop {
            match T::deserialize(Decoder {
                reader: self,
                node,
                rule,
                skipped,
            }) {
                Ok(value) => return (skipped == 0).then_some(value),
                Err(Stop::AfterFields(count)) if count > skipped => skipped = count,
                Err(Stop::Other(message)) => {
                    self.faults.error(node, message, "change this value");
                    return None;
                }
                Err(Stop::Missing(field)) => {
                    self.missing(node, field);
                    return None;
                }
                Err(_) => return None,
            }
        }
    }

    pub fn list<'a>(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let is_list = node.bracket() == Some('[');
        if !is_list {
            self.expected(node, "a list", "write it in square brackets: `[…, …]`");
        }
        is_list.then(|| node.items()).into_iter().flatten()
    }

    /// The fields of a struct. A misspelt one is reported, and then read as what was meant,
    /// so that it hides no fault and causes none.
    pub fn fields<'a>(&self, node: Node<'a>, groups: &[&[&'static str]]) -> Option<Fields<'a>> {
        let allowed = || groups.iter().flat_map(|group| group.iter().copied());
        let (mut fields, mut misspelt) = (Fields::new(), Fields::new());
        let mut is_struct = node.bracket() == Some('(') || node.text.is_empty();
        for (key, value) in node.parts() {
            let Some(key) = key.filter(|_| is_struct) else {
                is_struct = false;
                break;
            };
            match allowed().find(|name| *name == key.text) {
                Some(name) if fields.iter().any(|(seen, _)| *seen == name) => {
                    self.faults.error(
                        key,
                        format!("the field `{name}` is given twice"),
                        "keep one of them",
                    );
                }
                Some(name) => fields.push((name, value)),
                None => {
                    self.faults.unknown(key, "field", key.text, allowed());
                    let meant = misspelling_of(key.text, &allowed().collect::<Vec<_>>());
                    misspelt.extend(meant.map(|name| (name, value)));
                }
            }
        }
        if !is_struct {
            let example = allowed().next().unwrap_or("name");
            self.expected(
                node,
                "fields in round brackets",
                &format!("write it as `({example}: …)`"),
            );
            return None;
        }
        for (name, value) in misspelt {
            if fields.iter().all(|(seen, _)| *seen != name) {
                fields.push((name, value));
            }
        }
        Some(fields)
    }

    pub fn expected(&self, at: Node, what: &str, help: &str) {
        self.faults.error(
            at,
            format!("expected {what}, found `{}`", shortened(at.text)),
            help,
        );
    }

    pub fn missing(&self, at: Node, field: &str) {
        self.faults.error(
            at,
            format!("the field `{field}` is missing"),
            format!("add `{field}: …`"),
        );
    }

    pub fn duplicate(&self, at: Node, what: &str, id: &str) {
        self.faults.error(
            at,
            format!("duplicate {what} `{id}`"),
            "give one of the two another, or remove it",
        );
    }
}
