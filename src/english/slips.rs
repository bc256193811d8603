//! Telling a slip of the fingers from a different word.

const KEYBOARD: [&[u8]; 3] = [b"qwertyuiop", b"asdfghjkl", b"zxcvbnm"];

/// Whether `typed` is `meant` with letters out of order, or with one doubled, left out, or struck beside its key.
/// The first letter is seldom the wrong one, and short words lie too close together for most of these to tell.
pub fn is_slip_for(typed: &str, meant: &str) -> bool {
    let typed = typed.as_bytes();
    let meant = meant.as_bytes();
    if typed.len() < 3 || meant.len() < 3 || typed.len().abs_diff(meant.len()) > 1 {
        return false;
    }
    let at = typed
        .iter()
        .zip(meant)
        .take_while(|(one, other)| one == other)
        .count();
    let may_be_loose = at > 0 && meant.len() > 3;
    if at > 0 && meant.len() > 6 && sorted(typed) == sorted(meant) {
        return true;
    }
    match (&typed[at..], &meant[at..]) {
        ([a, b, rest @ ..], [c, d, others @ ..]) if a == d && b == c && rest == others => true,
        ([extra, rest @ ..], others) if rest == others && at > 0 => {
            let before = typed[at - 1];
            let is_beside = |key: &u8| are_neighbours(*extra, *key);
            let is_brushed = is_beside(&before) || rest.first().is_some_and(is_beside);
            *extra == before || (may_be_loose && is_brushed) || (*extra == b's' && rest.is_empty())
        }
        (rest, [_, others @ ..]) if rest == others => may_be_loose,
        ([wrong, rest @ ..], [right, others @ ..]) => {
            may_be_loose && meant.len() > 4 && rest == others && are_neighbours(*wrong, *right)
        }
        _ => false,
    }
}

fn sorted(letters: &[u8]) -> Vec<u8> {
    let mut sorted = letters.to_vec();
    sorted.sort_unstable();
    sorted
}

/// Side by side in one row.
fn are_neighbours(one: u8, other: u8) -> bool {
    KEYBOARD.iter().any(|row| {
        row.windows(2)
            .any(|pair| pair == [one, other] || pair == [other, one])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_different_word_is_no_slip() {
        for (typed, meant) in [
            ("lok", "look"),
            ("wispher", "whisper"),
            ("loook", "look"),
            ("sya", "say"),
            ("wisper", "whisper"),
            ("smilw", "smile"),
            ("nods", "nod"),
        ] {
            assert!(is_slip_for(typed, meant), "{typed}");
        }
        for (typed, meant) in [
            ("score", "snore"),
            ("wall", "walk"),
            ("knock", "kick"),
            ("drink", "drive"),
            ("mute", "muse"),
            ("cook", "look"),
            ("sip", "sit"),
            ("rake", "take"),
        ] {
            assert!(!is_slip_for(typed, meant), "{typed}");
        }
    }
}
