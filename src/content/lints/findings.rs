//! Where a warning points, and whether it holds for all that share the text.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::content::faults::Faults;
use crate::content::node::Node;
use crate::content::scripts::Owner;

/// The way to a value from a reaction, a note or the like. It is followed only for a warning, so the text of a sound
/// world is not scanned again.
#[derive(Clone, Copy)]
pub(super) enum TextPath<'t, 'w> {
    Root(Node<'w>),
    Field(&'t TextPath<'t, 'w>, &'static str),
    Item(&'t TextPath<'t, 'w>, usize),
    Payload(&'t TextPath<'t, 'w>),
}

impl<'w> TextPath<'_, 'w> {
    pub fn field(&self, name: &'static str) -> TextPath<'_, 'w> {
        TextPath::Field(self, name)
    }

    pub fn item(&self, index: usize) -> TextPath<'_, 'w> {
        TextPath::Item(self, index)
    }

    pub fn payload(&self) -> TextPath<'_, 'w> {
        TextPath::Payload(self)
    }

    /// It is no longer than the brackets of a world file are deep.
    fn end(&self) -> Node<'w> {
        match self {
            Self::Root(node) => *node,
            Self::Field(outer, name) => outer.end().field(name).without_some(),
            Self::Item(outer, index) => outer.end().item(*index),
            Self::Payload(outer) => outer.end().payload(),
        }
    }

    fn root(&self) -> Node<'w> {
        match self {
            Self::Root(node) => *node,
            Self::Field(outer, _) | Self::Item(outer, _) | Self::Payload(outer) => outer.root(),
        }
    }
}

/// A warning that holds for some of those that share a text.
struct PendingWarning<'w> {
    at: Node<'w>,
    root: usize,
    help: String,
    owners: usize,
    latest_owner: usize,
}

/// Warnings that wait until every owner has been seen. What a prototype says is sound if it works for any of its users.
#[derive(Default)]
pub(super) struct Findings<'w> {
    /// The index of the owner that is being looked at.
    pub owner: usize,
    by_address: BTreeMap<(usize, String), PendingWarning<'w>>,
}

impl<'w> Findings<'w> {
    pub fn warn(&mut self, path: &TextPath<'_, 'w>, message: impl Into<String>, help: &str) {
        let at = path.end();
        let entry = self.by_address.entry((at.address(), message.into()));
        let finding = entry.or_insert_with(|| PendingWarning {
            at,
            root: path.root().address(),
            help: help.to_owned(),
            owners: 1,
            latest_owner: self.owner,
        });
        if finding.latest_owner != self.owner {
            finding.latest_owner = self.owner;
            finding.owners += 1;
        }
    }

    pub fn report(self, faults: &Faults, owners: &[&Owner]) {
        if self.by_address.is_empty() {
            return;
        }
        let mut sharers: FxHashMap<usize, usize> = FxHashMap::default();
        for root in owners.iter().flat_map(|owner| owner.script.roots()) {
            *sharers.entry(root.address()).or_default() += 1;
        }
        let mut findings: Vec<_> = self.by_address.into_iter().collect();
        // Only so many warnings are kept, and they should be the same ones each time.
        findings.sort_by_key(|(_, finding)| finding.at.file);
        for ((_, message), finding) in findings {
            if sharers.get(&finding.root) == Some(&finding.owners) {
                faults.warn(finding.at, message, finding.help);
            }
        }
    }
}
