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
