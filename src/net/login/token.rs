//! A page's token: a secret, and then the trace of the password that it logged in with.
//!
//! So the page brings the trace back after a restart, and the store need not keep it. A trace would make guessing a
//! password quick, so it is masked by both the secret, which the store lacks, and the stored hash, which the page lacks.

use data_encoding::HEXLOWER;
use ring::hmac;

use crate::net::password_trace::{PasswordTrace, TraceBytes};

const SECRET_BYTES: usize = 32;

/// A guest has neither a trace nor a password's hash.
pub fn new_token(
    trace: Option<PasswordTrace>,
    password_hash: Option<&str>,
) -> Result<String, getrandom::Error> {
    let mut secret = [0; SECRET_BYTES];
    getrandom::fill(&mut secret)?;
    let mut token = HEXLOWER.encode(&secret);
    if let Some((trace, password_hash)) = trace.zip(password_hash) {
        token += &HEXLOWER.encode(&masked(trace.to_bytes(), &secret, password_hash));
    }
    Ok(token)
}

/// The trace that a good token carries, if it has one.
pub fn trace_in(token: &str, password_hash: &str) -> Option<PasswordTrace> {
    let bytes = HEXLOWER.decode(token.as_bytes()).ok()?;
    let (secret, trace) = bytes.split_at_checked(SECRET_BYTES)?;
    let trace = masked(trace.try_into().ok()?, secret, password_hash);
    Some(PasswordTrace::from_bytes(trace))
}

/// Doing it twice undoes it.
fn masked(mut trace: TraceBytes, secret: &[u8], password_hash: &str) -> TraceBytes {
    let key = hmac::Key::new(hmac::HMAC_SHA256, secret);
    let mask = hmac::sign(&key, password_hash.as_bytes());
    for (byte, mask) in trace.iter_mut().zip(mask.as_ref()) {
        *byte ^= mask;
    }
    trace
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_gives_up_its_trace_only_with_the_stored_hash() {
        let trace = PasswordTrace::of("correct horse");
        let token = new_token(Some(trace.clone()), Some("stored")).unwrap();
        let knows = |hash| trace_in(&token, hash).unwrap().ends("say correct horse");
        assert!(knows("stored") && !knows("guessed"));
        for part in trace.to_bytes().chunks(8) {
            assert!(!token.contains(&HEXLOWER.encode(part)));
        }
        assert!(trace_in(&new_token(None, None).unwrap(), "stored").is_none());
    }
}
