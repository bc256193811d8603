//! What the browser client has beyond telnet: numbered text, receipts for its lines, and a place that is kept while it
//! finds its way back. Its ways of logging in are in `login`.

pub(super) mod calls;
pub(super) mod delivery;
pub(super) mod parting;
pub(super) mod stay;
pub(super) mod text;
