//! MSSP: the facts that listing sites ask for.

use bytes::BytesMut;
use nectar::constants::MSSP;

use crate::text::clean;

const VARIABLE: char = '\u{1}';
const VALUE: char = '\u{2}';

pub fn encode(facts: impl IntoIterator<Item = (String, String)>, out: &mut BytesMut) {
    let pair = |(name, value): (String, String)| {
        format!("{VARIABLE}{}{VALUE}{}", clean(&name), clean(&value))
    };
    super::encoding::subnegotiate(MSSP, facts.into_iter().map(pair).collect::<String>(), out);
}

/// What a crawler that negotiates nothing types.
pub const TYPED_REQUEST: &str = "MSSP-REQUEST";

/// The answer to [`TYPED_REQUEST`], which is never wrapped.
pub fn as_text(facts: impl IntoIterator<Item = (String, String)>) -> String {
    let mut text = String::from("\r\nMSSP-REPLY-START\r\n");
    for (name, value) in facts {
        text += &format!("{}\t{}\r\n", clean(&name), clean(&value));
    }
    text + "MSSP-REPLY-END\r\n"
}
