//! Finds signals that set each other off for ever, or for too long.

use rustc_hash::FxHashMap;

use super::faults::Faults;
use super::node::Node;
use crate::world::definition::LONGEST_CHAIN;

/// The key of a thing, and one of its signals.
type Signal<'w> = (&'w str, &'w str);

const ADVICE: &str = "put a wait in it: `After(1, \"…\")` in place of one `Signal`";

/// Which signals set off which at once.
#[derive(Default)]
pub(super) struct Signals<'w, 'a> {
    indexes: FxHashMap<Signal<'w>, usize>,
    links: Vec<Vec<(usize, Node<'a>)>>,
}

/// How far the search for circles has got with one signal.
#[derive(Clone, Copy)]
enum Visit {
    Unseen,
    Open,
    /// With the length of the longest chain that begins there.
    Done(usize),
}

impl<'w, 'a> Signals<'w, 'a> {
    pub fn link(&mut self, from: Signal<'w>, to: Signal<'w>, at: Node<'a>) {
        let [from, to] = [from, to].map(|signal| {
            *self.indexes.entry(signal).or_insert_with(|| {
                self.links.push(Vec::new());
                self.links.len() - 1
            })
        });
        self.links[from].push((to, at));
    }

    pub fn check(&self, faults: &Faults) {
        let mut visits = vec![Visit::Unseen; self.links.len()];
        let mut stack: Vec<(usize, bool)> = (0..self.links.len())
            .rev()
            .map(|signal| (signal, false))
            .collect();
        while let Some((signal, is_returning)) = stack.pop() {
            if is_returning {
                let mut longest = 1;
                for &(next, at) in &self.links[signal] {
                    let Visit::Done(length) = visits[next] else {
                        faults.error(at, "these signals set each other off in a circle", ADVICE);
                        continue;
                    };
                    if length == LONGEST_CHAIN {
                        faults.error(
                            at,
                            format!("this makes a chain of more than {LONGEST_CHAIN} signals"),
                            ADVICE,
                        );
                    }
                    longest = longest.max(length + 1);
                }
                visits[signal] = Visit::Done(longest);
            } else if let Visit::Unseen = visits[signal] {
                visits[signal] = Visit::Open;
                stack.push((signal, true));
                stack.extend(self.links[signal].iter().map(|&(next, _)| (next, false)));
            }
        }
    }
}
