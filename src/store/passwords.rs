//! What a password must be, and its Argon2id hash.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

use crate::config::PasswordCost;

const SHORTEST: usize = 8;

/// Says why a new password will not do.
pub(crate) fn check(password: &str) -> Result<(), String> {
    if password.chars().count() < SHORTEST {
        return Err(format!("A password needs at least {SHORTEST} characters."));
    }
    Ok(())
}

pub fn hash(password: &str, cost: PasswordCost) -> anyhow::Result<String> {
    Ok(Argon2::from(cost.params()?)
        .hash_password(password.as_bytes())?
        .to_string())
}

/// A hash names the cost it was made at, so old passwords outlive a change of config.
pub(crate) fn verify(password: &str, hash: &str) -> bool {
    Argon2::default()
        .verify_password(password.as_bytes(), hash)
        .is_ok()
}
