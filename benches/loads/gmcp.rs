//! What a client sends beside its lines.

use nectar::constants::{DO, GMCP, IAC, SB, SE};
use serde_json::{Value, json};

pub fn package(name: &str, body: &Value) -> Vec<u8> {
    [
        &[IAC, SB, GMCP],
        format!("{name} {body}").as_bytes(),
        &[IAC, SE],
    ]
    .concat()
}

/// Turns GMCP on, and asks for these modules.
pub fn greeting(modules: &[&str]) -> Vec<u8> {
    [
        vec![IAC, DO, GMCP],
        package("Core.Supports.Set", &json!(modules)),
    ]
    .concat()
}
