//! The sums of a builder's last act, which are put into words only if they ask.

use std::ops::Range;

use crate::perception::Sums;

/// Who might have perceived an act, and by what sums.
#[derive(Default)]
pub struct Explanation {
    /// What each was called at the time, end to end.
    names: String,
    observers: Vec<(Range<usize>, Sums)>,
}

impl Explanation {
    pub fn with_capacity(observers: usize) -> Self {
        Self {
            names: String::new(),
            observers: Vec::with_capacity(observers),
        }
    }

    pub fn add(&mut self, name: &str, sums: Sums) {
        let start = self.names.len();
        self.names.push_str(name);
        self.observers.push((start..self.names.len(), sums));
    }

    pub fn observers(&self) -> impl Iterator<Item = (&str, &Sums)> {
        let observers = self.observers.iter();
        observers.map(|(name, sums)| (&self.names[name.clone()], sums))
    }
}
