//! The difference that an edit made to one file, which can be shown, or taken back from a file that has moved on.

use diffy::{Line, Patch};
use serde::{Deserialize, Serialize};
use similar::TextDiff;

use super::lines::{PATIENCE, lines};
use super::merging::{Overtaken, merge};
use crate::world::definition::FileName;

/// How many lines on each side of a change must be as they were for it to be found again.
const CONTEXT_LINES: usize = 2;

/// How one file was changed. It is saved, so a new field needs a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FilePatch {
    /// Which file.
    pub file: FileName,
    /// There was no such file before.
    pub was_made: bool,
    /// There was none after.
    pub was_removed: bool,
    /// In the unified format, with the line ends as they were.
    diff: String,
}

impl FilePatch {
    /// `None` stands for no file.
    pub fn between(file: FileName, old: Option<&str>, new: Option<&str>) -> Self {
        let old_lines = lines(old.unwrap_or_default());
        let new_lines = lines(new.unwrap_or_default());
        let diff = TextDiff::configure()
            .timeout(PATIENCE)
            .diff_slices(&old_lines, &new_lines);
        // Left to itself, `similar` takes a last line that ends in CR to have its newline.
        let mut unified = String::new();
        for hunk in diff
            .unified_diff()
            .context_radius(CONTEXT_LINES)
            .iter_hunks()
        {
            unified += &format!("{}\n", hunk.header());
            for change in hunk.iter_changes() {
                unified += &format!("{}{}", change.tag(), change.value());
                if !unified.ends_with('\n') {
                    unified += "\n\\ No newline at end of file\n";
                }
            }
        }
        Self {
            file,
            was_made: old.is_none(),
            was_removed: new.is_none(),
            diff: unified,
        }
    }

    /// The old name and the new, if one edit's patches rename a file.
    pub fn renaming(patches: &[Self]) -> Option<[FileName; 2]> {
        let old = patches.iter().find(|patch| patch.was_removed)?;
        let new = patches.iter().find(|patch| patch.was_made)?;
        Some([old.file.clone(), new.file.clone()])
    }

    /// As [`Self::reverse`], beneath the patches that the file has had since, newest first. By going back through those
    /// it finds its own lines, and not some others that read the same.
    pub fn reverse_beneath(
        &self,
        later: &[Self],
        text: Option<&str>,
    ) -> Result<Option<String>, Overtaken> {
        let (Some(now), false) = (text, self.was_made) else {
            return self.reverse(text);
        };
        let mut after = now.to_owned();
        for patch in later.iter().filter(|patch| patch.file == self.file) {
            // What has been changed on disk has no patch, and may stand in the way of one.
            if let Ok(Some(earlier)) = patch.reverse(Some(&after)) {
                after = earlier;
            }
        }
        let before = self.reverse(Some(&after))?.unwrap_or_default();
        merge(&after, &before, now).map(Some)
    }

    /// The file as it would be without this change. `None` stands for no file.
    fn reverse(&self, text: Option<&str>) -> Result<Option<String>, Overtaken> {
        if text.is_none() != self.was_removed {
            return Err(Overtaken);
        }
        let earlier = diffy::apply(text.unwrap_or_default(), &self.parsed()?.reverse());
        match earlier.map_err(|_| Overtaken)? {
            earlier if !self.was_made => Ok(Some(earlier)),
            earlier if earlier.is_empty() => Ok(None),
            _ => Err(Overtaken),
        }
    }

    /// The numbers, from 1, of the lines that it wrote.
    pub fn new_lines(&self) -> Vec<usize> {
        let mut numbers = Vec::new();
        for hunk in self.parsed().iter().flat_map(Patch::hunks) {
            let kept = hunk.lines().iter();
            let kept = kept.filter(|line| !matches!(line, Line::Delete(_)));
            for (number, line) in (hunk.new_range().start()..).zip(kept) {
                if matches!(line, Line::Insert(_)) {
                    numbers.push(number);
                }
            }
        }
        numbers
    }

    pub fn diff(&self) -> &str {
        &self.diff
    }

    fn parsed(&self) -> Result<Patch<'_, str>, Overtaken> {
        Patch::from_str(&self.diff).map_err(|_| Overtaken)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::lines::{with_lf, with_line_ends_of};
    use super::*;

    const TEXT: &str = r"((a|b|é| |-- x|\+\+ y|@@|\\ No){0,2}(\n|\r\n|\r|)){0,12}";

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(19), cases: 1000, ..Config::default() })]

        #[test]
        fn a_patch_makes_its_change_and_takes_it_back(old in TEXT, new in TEXT) {
            let patch = FilePatch::between(FileName::of_area("inn"), Some(&old), Some(&new));
            prop_assert_eq!(merge(&old, &new, &old), Ok(new.clone()));
            prop_assert_eq!(patch.reverse_beneath(&[], Some(&new)), Ok(Some(old.clone())));
            prop_assert_eq!(patch.reverse(Some(&new)), Ok(Some(old)));
        }

        #[test]
        fn a_browsers_text_that_is_unchanged_leaves_every_line_end(original in TEXT) {
            prop_assert_eq!(with_line_ends_of(&original, &with_lf(&original)), original);
        }
    }

    #[test]
    fn a_change_is_taken_back_beneath_a_later_one_unless_they_touch() {
        let patch = FilePatch::between(
            FileName::of_area("inn"),
            Some("a\nb\nc\nd\n"),
            Some("a\nb\nc\nD\n"),
        );
        assert_eq!(patch.new_lines(), [4]);
        assert_eq!(
            patch.reverse(Some("z\nA\nb\nc\nD\n")),
            Ok(Some("z\nA\nb\nc\nd\n".into()))
        );
        assert_eq!(patch.reverse(Some("a\nb\nc\nE\n")), Err(Overtaken));
    }
}
