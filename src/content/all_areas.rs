//! Builds the areas whose files are open, and takes the others as they were kept.

use rustc_hash::FxHashMap;

use super::area::Area;
use super::area_work::{AreaWork, BuiltArea, EarlierBuild};
use super::atlas::Atlas;
use super::exits::{Arrivals, ExitEnd};
use super::outcome::{AreaOutcome, KeptArea};
use super::reader::Reader;
use super::rooms::Builder;
use super::threads::Threads;
use crate::world::definition::{AreaBlocks, Library, area_of};

/// An area as the last compile left it.
#[derive(Clone, Copy)]
pub(super) struct EarlierArea<'a> {
    /// All but its blocks.
    pub kept: &'a KeptArea,
    /// What was built.
    pub blocks: &'a AreaBlocks,
}

/// An area whose file is open, at some stage of being built, or one whose file is closed.
pub(super) enum Openness<'a, T> {
    Open(T),
    Closed(EarlierArea<'a>),
}

impl<'a, T> Openness<'a, T> {
    fn map<U>(self, step: impl FnOnce(T) -> U) -> Openness<'a, U> {
        match self {
            Self::Open(work) => Openness::Open(step(work)),
            Self::Closed(earlier) => Openness::Closed(earlier),
        }
    }
}

/// An area that is ready to be part of the world.
pub(super) type ReadyArea<'a> = Openness<'a, BuiltArea<'a>>;

impl<'a> ReadyArea<'a> {
    pub fn blocks(&self) -> &AreaBlocks {
        match self {
            Self::Open(built) => &built.blocks,
            Self::Closed(earlier) => earlier.blocks,
        }
    }

    pub fn outcome(&self) -> &AreaOutcome<'a> {
        match self {
            Self::Open(built) => &built.outcome,
            Self::Closed(earlier) => &earlier.kept.outcome,
        }
    }
}

/// What building the areas needs.
pub(super) struct AreaPlan<'r, 'a> {
    /// The world's own, in order.
    pub areas: &'r [Area<'a>],
    /// By the index of each file, what may be used again.
    pub earlier: &'r [Option<EarlierArea<'a>>],
    /// Each area gets one like it.
    pub builder: &'r Builder<'r, 'a>,
    /// What is declared.
    pub library: &'r Library,
    /// Each takes an area at a time.
    pub threads: Threads,
}

/// Fills in the atlas on the way. `None` if closed files must be opened first.
pub(super) fn build<'a>(plan: AreaPlan<'_, 'a>, atlas: &mut Atlas) -> Option<Vec<ReadyArea<'a>>> {
    let AreaPlan { areas, threads, .. } = plan;
    let reader = plan.builder.reader;
    let mut stages = threads.map(areas, |area| match plan.earlier[area.file()] {
        Some(earlier) if reader.faults.is_closed(area.file()) => Openness::Closed(earlier),
        _ => Openness::Open(AreaWork::survey(area, plan.builder.fork())),
    });
    for (area, stage) in areas.iter().zip(&stages) {
        let sites = match stage {
            Openness::Open(work) => &work.sites,
            Openness::Closed(earlier) => &earlier.kept.outcome.facts.sites,
        };
        atlas.add(&area.id, sites.clone());
    }
    let atlas = &*atlas;

    let far_ends = threads.map(&mut stages, |stage| match stage {
        Openness::Open(work) => Openness::Open(work.read_exits(atlas)),
        Openness::Closed(earlier) => Openness::Closed(*earlier),
    });
    let arrivals = send_ends(reader, areas, atlas, &far_ends);
    for (stage, arrivals) in stages.iter().zip(&arrivals) {
        if let Openness::Closed(EarlierArea { kept, .. }) = stage
            && kept.outcome.facts.arrivals != arrivals.print
        {
            reader.faults.ask_to_open(kept.file);
        }
    }
    if reader.faults.needs_reopening() {
        return None;
    }

    let built = threads.map(stages.into_iter().zip(&arrivals), |(stage, arrivals)| {
        stage.map(|work| {
            let earlier = plan.earlier[work.area.file()].map(|earlier| EarlierBuild {
                facts: &earlier.kept.outcome.facts,
                blocks: earlier.blocks,
            });
            work.finish(atlas, plan.library, arrivals, earlier)
        })
    });
    Some(built)
}

/// For each area, the ends that other areas' exits have in it.
fn send_ends<'e, 'a>(
    reader: &Reader,
    areas: &[Area],
    atlas: &Atlas,
    far_ends: &'e [Openness<'a, Vec<ExitEnd<'a>>>],
) -> Vec<Arrivals<'e, 'a>> {
    let ids = areas.iter().map(|area| area.id.as_str());
    let indexes: FxHashMap<&str, usize> = ids.zip(0..).collect();
    let mut arrivals: Vec<Arrivals> = areas.iter().map(|_| Arrivals::default()).collect();
    for (from, ends) in far_ends.iter().enumerate() {
        let ends = match ends {
            Openness::Open(ends) => ends,
            Openness::Closed(earlier) => &earlier.kept.outcome.far_ends,
        };
        for end in ends {
            match indexes.get(area_of(&end.room)) {
                Some(&to) if atlas.has_room(&end.room) => arrivals[to].add(end, from < to),
                _ if atlas.may_be_unread(&end.room) => {}
                // The room has gone since this end was read.
                _ => reader.faults.ask_to_open(areas[from].file()),
            }
        }
    }
    arrivals
}
