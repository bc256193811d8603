//! Takes lists and fields out of nodes, reporting every fault and carrying on.

use smallvec::SmallVec;

use super::faults::{Faults, misspelling_of, shortened};
use super::known::Known;
use super::node::Node;
use crate::world::Limits;

/// The fields of a struct, each by name.
pub(super) type Fields<'a> = SmallVec<[(&'static str, Node<'a>); 8]>;

/// What every reading of a value needs.
#[derive(Default)]
pub(super) struct Reader {
    /// All that has been found wrong.
    pub faults: Faults,
    /// The ids that a value may name.
    pub known: Known,
    /// The operator's.
    pub limits: Limits,
}

impl Reader {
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
        let mut fields = Fields::new();
        let mut misspelt = Fields::new();
        let mut is_struct = node.bracket() == Some('(') || node.text.is_empty();
        for (key, value) in node.parts() {
            let (Some(key), true) = (key, is_struct) else {
                is_struct = false;
                break;
            };
            let written = key.identifier();
            match allowed().find(|name| *name == written) {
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

    /// Reports a count as it passes one of the operator's limits. Within the default limit that is only a warning,
    /// so that to lower a limit never stops a world from loading.
    pub fn check_limit(
        &self,
        at: Node,
        count: usize,
        limit: fn(&Limits) -> usize,
        fault: impl Fn(usize) -> (String, String),
    ) {
        let own = limit(&self.limits);
        let most = own.max(limit(&Limits::default()));
        if count == most + 1 {
            let (message, help) = fault(most);
            self.faults.error(at, message, help);
        } else if count == own + 1 {
            let (message, help) = fault(own);
            self.faults.warn(
                at,
                message,
                format!("{help}, or raise the limit in the config"),
            );
        }
    }

    pub fn duplicate(&self, at: Node, what: &str, id: &str) {
        self.faults.error(
            at,
            format!("duplicate {what} `{id}`"),
            "give one of the two another, or remove it",
        );
    }
}
