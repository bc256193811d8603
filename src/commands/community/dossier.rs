//! Fitting a report's evidence into a bounded size, with every gap marked.

use rustc_hash::FxHashMap;

use crate::messages::{EvidenceLine, Signature};
use crate::sessions::{Testimony, is_repetition};
use crate::text::plain;
use crate::world::World;
use crate::world::definition::Key;

/// Lines are cut down to this, and then left out, until the evidence fits.
const SHORTEST_CUT: usize = 160;
/// What a line costs beyond its text.
const LINE_OVERHEAD: usize = 32;

/// One line of one author's.
struct Excerpt {
    /// Its place among all the lines.
    number: usize,
    text: String,
    /// How many of the author's next lines may be missing.
    gap: usize,
}

impl Excerpt {
    fn cost(&self) -> usize {
        self.text.len() + LINE_OVERHEAD
    }
}

/// Each author has an equal share of the budget, so that one who floods costs only their own lines.
pub(super) fn evidence_within(
    world: &World,
    lines: &[Testimony],
    budget: usize,
) -> Vec<EvidenceLine> {
    let mut by_author: FxHashMap<Option<&Key>, Vec<Excerpt>> = FxHashMap::default();
    for (number, Testimony { line, lost_after }) in lines.iter().enumerate() {
        let author = line.author.as_ref().map(|author| &author.key);
        by_author.entry(author).or_default().push(Excerpt {
            number,
            text: plain(&line.text),
            gap: *lost_after,
        });
    }
    let sizes = by_author
        .values()
        .map(|own| own.iter().map(Excerpt::cost).sum());
    let share = fair_share(sizes.collect(), budget);
    let mut kept = Vec::new();
    for (author, excerpts) in by_author {
        let name = author.and_then(|key| true_name_of(world, key));
        for Excerpt {
            number,
            mut text,
            gap,
        } in shortened(excerpts, share)
        {
            if gap > 0 {
                text += &format!(" (Up to {gap} of their lines are left out after this.)");
            }
            kept.push((number, name.clone(), text));
        }
    }
    kept.sort_unstable_by_key(|(number, ..)| *number);
    kept.into_iter()
        .map(|(number, by, text)| EvidenceLine {
            age: world.now.saturating_sub(lines[number].line.at),
            by,
            text,
        })
        .collect()
}

/// A player may have left since they wrote it.
fn true_name_of(world: &World, key: &str) -> Option<Signature> {
    match world.cast().get(key) {
        Some(character) => Some(Signature::from(&**character)),
        None => Some(Signature::named(world.true_name(world.find(key)?))),
    }
}

/// One author's lines within a budget. The longest are cut first; then repetitions are left out, and then the rest,
/// from the middle outwards.
fn shortened(mut excerpts: Vec<Excerpt>, budget: usize) -> Vec<Excerpt> {
    let share = fair_share(excerpts.iter().map(Excerpt::cost).collect(), budget);
    let longest = share.saturating_sub(LINE_OVERHEAD).max(SHORTEST_CUT);
    for Excerpt { text, .. } in &mut excerpts {
        if text.len() > longest {
            text.truncate(text.floor_char_boundary(longest - 3));
            text.push_str("...");
        }
    }
    let mut total: usize = excerpts.iter().map(Excerpt::cost).sum();
    let mut expendable: Vec<usize> = (1..excerpts.len().saturating_sub(1)).collect();
    expendable.sort_by_cached_key(|&at| {
        let is_new = !is_repetition(&excerpts[at - 1].text, &excerpts[at].text);
        (is_new, at.abs_diff(excerpts.len() / 2))
    });
    let mut is_left_out = vec![false; excerpts.len()];
    for at in expendable {
        if total <= budget {
            break;
        }
        total -= excerpts[at].cost();
        is_left_out[at] = true;
    }
    let mut kept: Vec<Excerpt> = Vec::new();
    for (excerpt, is_left_out) in excerpts.into_iter().zip(is_left_out) {
        match kept.last_mut() {
            Some(last) if is_left_out => last.gap += 1 + excerpt.gap,
            _ => kept.push(excerpt),
        }
    }
    kept
}

/// The most that any one claim can have, when each gets all that it asks for up to that much.
fn fair_share(mut claims: Vec<usize>, mut budget: usize) -> usize {
    claims.sort_unstable();
    for (met, &claim) in claims.iter().enumerate() {
        let share = budget / (claims.len() - met);
        if claim > share {
            return share;
        }
        budget -= claim;
    }
    usize::MAX
}
