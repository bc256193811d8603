//! Several things in one phrase.

/// "a, b and c".
pub fn and_list<S: AsRef<str>>(items: &[S]) -> String {
    list(items, "and")
}

/// "a, b or c".
pub fn or_list<S: AsRef<str>>(items: &[S]) -> String {
    list(items, "or")
}

/// For texts as short as these, a general search takes longer to set up than this does to run.
fn holds<const N: usize>(text: &str, inner: &[u8; N]) -> bool {
    text.as_bytes().array_windows().any(|some| some == inner)
}

fn list<S: AsRef<str>>(items: &[S], conjunction: &str) -> String {
    let Some((last, rest @ [_, ..])) = items.split_last() else {
        return items
            .first()
            .map_or_else(String::new, |only| only.as_ref().to_owned());
    };
    // Items that hold lists of their own need a stronger mark between them.
    let (between, before_last) = if items.iter().any(|item| holds(item.as_ref(), b", ")) {
        ("; ", "; ")
    } else if rest.iter().any(|item| holds(item.as_ref(), b" and ")) {
        (", ", ", ")
    } else {
        (", ", " ")
    };
    let mut text = String::with_capacity(
        items
            .iter()
            .map(|item| item.as_ref().len() + 2)
            .sum::<usize>()
            + 6,
    );
    for (n, item) in rest.iter().enumerate() {
        text.extend([
            item.as_ref(),
            if n + 1 < rest.len() {
                between
            } else {
                before_last
            },
        ]);
    }
    text + conjunction + " " + last.as_ref()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_stay_clear_when_their_items_hold_lists() {
        assert_eq!(and_list(&["a"]), "a");
        assert_eq!(and_list(&["a", "b", "c"]), "a, b and c");
        assert_eq!(and_list(&["a and b", "c"]), "a and b, and c");
        assert_eq!(or_list(&["a, b", "c", "d"]), "a, b; c; or d");
    }
}
