//! Who perceives what. An event and an observer make a [`Percept`], and a [`View`] is what someone can see and name.
//! Nothing later in the pipeline may use more than these give, so that no text can reveal what was not perceived.

mod blocks;
mod cache;
mod catch;
mod climate;
mod comprehension;
mod conditions;
mod earshot;
mod eavesdropping;
mod label;
mod lookalikes;
mod naming;
mod noise;
mod passage;
mod perceived;
mod percept;
mod reach;
mod reception;
mod reckoning;
mod router;
mod sight;
mod spot;
mod spreading;
mod view;
mod writing;

pub use cache::PerceptionCache;
pub use catch::Catch;
pub use climate::Climate;
pub use comprehension::{HeardLanguage, HeardWord, understood_words};
pub use conditions::{DeedParties, Occasion, has_words};
pub use earshot::{Carry, Grasp, Hearer};
pub use label::{Identity, Label};
pub use noise::{din_of_crowd, record_speech};
pub use passage::{Bearing, Whence, passes};
pub use perceived::{HeardQuote, Perceived};
pub use percept::Percept;
pub use reception::Reception;
pub use reckoning::Reckoning;
pub use router::{Audience, reckonings, route, route_through};
pub use sight::Recognition;
pub use spot::band;
pub use view::View;
pub use writing::{Legibility, ReadInk, ReadPassage, onlookers, read_authored, read_passages};
