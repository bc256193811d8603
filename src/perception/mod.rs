//! Who perceives what. An event and an observer make a [`Percept`], and a [`View`] is what someone can see and name.
//! Nothing later in the pipeline may use more than these give, so that no text can reveal what was not perceived.

mod cache;
mod climate;
mod conditions;
mod noise;
mod passage;
mod percept;
mod router;
mod sight;
mod spot;
mod view;

pub use cache::PerceptionCache;
pub use climate::Climate;
pub use conditions::{Occasion, has_words};
pub use noise::{din_of_crowd, record_speech};
pub use passage::{Bearing, passes};
pub use percept::{Percept, Reckoning};
pub use router::{reckonings, route};
pub use sight::Recognition;
pub use spot::band;
pub use view::{Carry, Hearer, View};
