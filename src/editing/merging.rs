//! Two changes to one text, made together.

use std::ops::Range;

use similar::{DiffOp, TextDiff};

use super::lines::{PATIENCE, lines};

/// The lines that a change concerns are no longer as it expects.
#[derive(Debug, PartialEq)]
pub struct Overtaken;

/// Some lines of the common text, and what one side has in their place.
#[derive(PartialEq)]
struct Rewrite {
    old: Range<usize>,
    new: String,
}

/// Unlike a merge by `diff3`, this takes changes to neighbouring lines, as two entries of one list are.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Result<String, Overtaken> {
    let base = lines(base);
    let mut rewrites = rewrites_of(&base, ours);
    rewrites.extend(rewrites_of(&base, theirs));
    rewrites.sort_by_key(|rewrite| (rewrite.old.start, rewrite.old.end));
    rewrites.dedup();
    // Where part of an entry comes or goes, a line beside it could end up in another entry.
    let is_whole =
        |each: &Rewrite| is_balanced(&each.new) && is_balanced(&base[each.old.clone()].concat());
    for pair in rewrites.windows(2) {
        let (first, second) = (&pair[0].old, &pair[1].old);
        let is_touching = first.end == second.start;
        if first.end > second.start
            || first == second
            || (is_touching && !pair.iter().all(is_whole))
        {
            return Err(Overtaken);
        }
    }
    let mut merged = String::new();
    let mut next = 0;
    for Rewrite { old, new } in rewrites {
        merged += &base[next..old.start].concat();
        merged += &new;
        next = old.end;
    }
    Ok(merged + &base[next..].concat())
}

fn rewrites_of(base: &[&str], text: &str) -> Vec<Rewrite> {
    let written = lines(text);
    let diff = TextDiff::configure()
        .timeout(PATIENCE)
        .diff_slices(base, &written);
    let mut rewrites: Vec<Rewrite> = Vec::new();
    let mut at = 0;
    for op in diff.ops() {
        let old = at..at + op.old_range().len();
        at = old.end;
        if let DiffOp::Equal { .. } = op {
            continue;
        }
        let new = written[op.new_range()].concat();
        match rewrites.last_mut() {
            Some(last) if last.old.end == old.start => {
                last.old.end = old.end;
                last.new += &new;
            }
            _ => rewrites.push(Rewrite { old, new }),
        }
    }
    rewrites
}

/// Whether it closes every bracket that it opens, and no other.
fn is_balanced(text: &str) -> bool {
    let mut depth = 0_usize;
    for c in text.chars() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 0 => return false,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    depth == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_to_neighbouring_lines_are_both_made_and_those_to_one_line_are_not() {
        let base = "[\n(a),\n(b),\n]\n";
        let ours = "[\n(A),\n(b),\n]\n";
        assert_eq!(
            merge(base, ours, "[\n(a),\n(c),\n(d),\n]\n").unwrap(),
            "[\n(A),\n(c),\n(d),\n]\n"
        );
        assert_eq!(merge(base, ours, ours).unwrap(), ours);
        assert_eq!(merge(base, ours, "[\n(b),\n]\n"), Err(Overtaken));
    }

    #[test]
    fn a_field_of_an_entry_that_goes_is_never_left_in_another() {
        let base = "(\na\n),\n(\nb\n),\n(\nc\n),\n";
        let without_b = "(\na\n),\n(\nc\n),\n";
        for with_field in [base.replace("b\n", "b\nx\n"), base.replace("b\n", "x\nb\n")] {
            assert_eq!(merge(base, without_b, &with_field), Err(Overtaken));
        }
    }
}
