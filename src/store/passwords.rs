//! What a password must be, and its Argon2id hash.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use crate::config::PasswordCost;

const SHORTEST: usize = 8;

/// Says why a new password will not do.
pub(crate) fn check(password: &str) -> Result<(), String> {
    if password.chars().count() < SHORTEST {
        return Err(format!("A password needs at least {SHORTEST} characters."));
    }
    Ok(())
}

/// Keyboards differ in how they send an accent, and in the width of their letters and spaces.
fn normalised(password: &str) -> String {
    password.nfkc().collect()
}

/// Whether two things that were typed are the same password.
pub(crate) fn are_alike(one: &str, other: &str) -> bool {
    normalised(one) == normalised(other)
}

pub fn hash(password: &str, cost: PasswordCost) -> anyhow::Result<String> {
    Ok(Argon2::from(cost.params()?)
        .hash_password(normalised(password).as_bytes())?
        .to_string())
}

/// A hash names the cost it was made at, so old passwords outlive a change of config.
pub(crate) fn verify(password: &str, hash: &str) -> bool {
    // Earlier versions hashed a password just as it came, with its accents joined on or apart.
    let mut forms = vec![normalised(password)];
    for older in [
        password.to_owned(),
        password.nfc().collect(),
        password.nfd().collect(),
    ] {
        if !forms.contains(&older) {
            forms.push(older);
        }
    }
    let is_right = |form: &String| {
        Argon2::default()
            .verify_password(form.as_bytes(), hash)
            .is_ok()
    };
    forms.iter().any(is_right)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHEAP: PasswordCost = PasswordCost {
        memory_kib: 8,
        passes: 1,
    };
    const FORMS: [&str; 3] = [
        "caf\u{e9} noir",
        "cafe\u{301} noir",
        "\u{ff43}af\u{e9}\u{a0}noir",
    ];

    #[test]
    fn a_password_is_the_same_from_any_keyboard() {
        for set in FORMS {
            let hash = hash(set, CHEAP).unwrap();
            assert_eq!(FORMS.map(|typed| verify(typed, &hash)), [true; 3]);
            assert!(!verify("cafe noir", &hash));
        }
    }

    #[test]
    fn one_that_was_hashed_just_as_it_came_still_works() {
        let argon = Argon2::from(CHEAP.params().unwrap());
        let old = FORMS.map(|set| argon.hash_password(set.as_bytes()).unwrap().to_string());
        for (typed, hash) in FORMS.iter().zip(&old) {
            assert!(verify(typed, hash));
        }
        assert!(verify(FORMS[0], &old[1]) && verify(FORMS[1], &old[0]));
    }
}
