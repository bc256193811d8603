//! Commands with blanks in them: `$1` to `$9` for one argument each, `$*` for the rest, and `$$` for a dollar sign.

/// No command is longer than this, in bytes, once its blanks are filled.
const LONGEST_FILLED: usize = 17 << 10;

/// One stretch of a command with blanks.
enum Segment<'t> {
    Text(&'t str),
    /// Counted from zero.
    Argument(usize),
    Rest,
}

fn segments(mut template: &str) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    while let Some((before, after)) = template.split_once('$') {
        let (segment, length) = match after.bytes().next() {
            Some(digit @ b'1'..=b'9') => (Segment::Argument(usize::from(digit - b'1')), 1),
            Some(b'*') => (Segment::Rest, 1),
            Some(b'$') => (Segment::Text("$"), 1),
            _ => (Segment::Text("$"), 0),
        };
        segments.extend([Segment::Text(before), segment]);
        template = &after[length..];
    }
    segments.push(Segment::Text(template));
    segments
}

/// How many arguments a command needs.
pub fn blanks_in(template: &str) -> usize {
    let mut needed = 0;
    for segment in segments(template) {
        if let Segment::Argument(at) = segment {
            needed = needed.max(at + 1);
        }
    }
    needed
}

/// Fills each blank once, so that a blank in an argument stays as it is. Without `$*`, the rest goes at the end.
/// `None` if an argument is lacking or the result is too long.
pub fn fill_in(template: &str, arguments: &[&str], rest: &str) -> Option<String> {
    let mut segments = segments(template);
    if !rest.is_empty()
        && !segments
            .iter()
            .any(|segment| matches!(segment, Segment::Rest))
    {
        segments.extend([Segment::Text(" "), Segment::Rest]);
    }
    let mut filled = String::new();
    for segment in segments {
        filled.push_str(match segment {
            Segment::Text(text) => text,
            Segment::Argument(at) => arguments.get(at)?,
            Segment::Rest => rest,
        });
        if filled.len() > LONGEST_FILLED {
            return None;
        }
    }
    Some(filled)
}
