//! Finds the rooms that nobody can come to, or come back from.

use rustc_hash::FxHashMap;

use super::atlas::{AreaSites, Atlas};
use super::node::Node;
use super::reader::Reader;
use crate::world::definition::{Key, area_of};

/// The pairs of rooms and fields that one area's exits let people pass between, from the first to the second.
#[derive(Default)]
pub(super) struct Ways {
    /// By the numbers that the area gives them, so that the whole of a large world is searched in no time.
    within: Vec<[u32; 2]>,
    beyond: Vec<[Key; 2]>,
}

impl Ways {
    pub fn add(&mut self, own: &AreaSites, from: &Key, to: &Key) {
        match (own.number(from), own.number(to)) {
            (Some(from), Some(to)) => self.within.push([from, to]),
            _ => self.beyond.push([from.clone(), to.clone()]),
        }
    }
}

/// Every way in the world, between sites that are numbered throughout it.
pub(super) struct WayMap<'w> {
    /// With the number of each area's first site.
    areas: FxHashMap<&'w str, (u32, &'w AreaSites)>,
    /// What a reaction sends from or to, but is no room or field.
    others: FxHashMap<&'w str, u32>,
    count: u32,
    ways: Vec<[u32; 2]>,
}

impl<'w> WayMap<'w> {
    pub fn new(atlas: &'w Atlas) -> Self {
        let mut areas = FxHashMap::default();
        let mut count = 0;
        for (id, sites) in &atlas.areas {
            areas.insert(&**id, (count, &**sites));
            count += sites.len();
        }
        Self {
            areas,
            others: FxHashMap::default(),
            count,
            ways: Vec::new(),
        }
    }

    pub fn add_area(&mut self, id: &str, ways: &'w Ways) {
        let (first, _) = self.areas[id];
        let within = ways.within.iter();
        self.ways
            .extend(within.map(|[from, to]| [first + from, first + to]));
        for [from, to] in &ways.beyond {
            self.add(from, to);
        }
    }

    pub fn add(&mut self, from: &'w str, to: &'w str) {
        let way = [from, to].map(|key| {
            self.number(key).unwrap_or_else(|| {
                self.others.insert(key, self.count);
                self.count += 1;
                self.count - 1
            })
        });
        self.ways.push(way);
    }

    fn number(&self, key: &str) -> Option<u32> {
        let site = |&(first, sites): &(u32, &AreaSites)| Some(first + sites.number(key)?);
        let number = self.areas.get(area_of(key)).and_then(site);
        number.or_else(|| self.others.get(key).copied())
    }

    /// `sites` are those to warn of, each with where it is written.
    pub fn check<'k>(
        &self,
        reader: &Reader,
        start: &Key,
        waiting_room: Option<&(Key, Node)>,
        sites: impl Iterator<Item = (&'k Key, Node<'k>)>,
    ) {
        let has = |set: &[bool], key: &str| {
            let found = self.number(key).and_then(|site| set.get(site as usize));
            found == Some(&true)
        };
        let reached = self.joined_to(start, |way| way);
        let returning = self.joined_to(start, |[from, to]| [to, from]);
        let mut lobby = Vec::new();
        if let Some((room, node)) = waiting_room {
            lobby = self.joined_to(room, |way| way);
            if has(&lobby, start) {
                let message = "a way leads from the waiting room to the start, so nobody need wait";
                let help = "give it no exit to the rest of the world; 'begin' leads out of it";
                reader.faults.error(*node, message, help);
            }
        }
        for (key, node) in sites {
            let (message, help) = if has(&lobby, key) {
                continue;
            } else if !has(&reached, key) {
                (
                    format!("`{key}` is unreachable from the start"),
                    "join it to the rest of the world with an exit",
                )
            } else if !has(&returning, key) {
                (
                    format!("no way leads back from `{key}` to the start"),
                    "give it a way out, unless players should need `home`",
                )
            } else {
                continue;
            };
            reader.faults.warn(node.field("id"), message, help);
        }
    }

    /// For each site, whether steps lead to it from the start. `step` tells in which direction a way is taken.
    fn joined_to(&self, start: &str, step: impl Fn([u32; 2]) -> [u32; 2]) -> Vec<bool> {
        // The steps from each site are a chain: its latest, and for each step the one before.
        let mut latest: Vec<Option<u32>> = vec![None; self.count as usize];
        let mut steps = Vec::with_capacity(self.ways.len());
        for (index, &way) in (0..).zip(&self.ways) {
            let [from, to] = step(way);
            steps.push((to, latest[from as usize].replace(index)));
        }
        let mut reached = vec![false; latest.len()];
        let mut frontier = Vec::from_iter(self.number(start));
        while let Some(site) = frontier.pop() {
            reached[site as usize] = true;
            let mut next = latest[site as usize].take();
            while let Some(index) = next {
                let (to, before) = steps[index as usize];
                frontier.push(to);
                next = before;
            }
        }
        reached
    }
}
