//! What typed words name. Only what a view can name is ever considered, and only by the name that the viewer knows
//! it by. Nothing here changes anything.

mod choosing;
mod designating;
mod finding;
mod fit;
mod pinpointing;
mod reading;
mod refusal;

pub use choosing::{ANY, Preference};
pub use designating::Designator;
pub use finding::{
    anything, barrier_alongside, herd, landmark, one, other_person, person, person_or_thing, place,
    several, several_here, wearer_or_thing,
};
pub use fit::{Fit, appearance, fit, known_as, noun_fit, people_beyond};
pub use pinpointing::pinpoint;
pub use reading::owner_in;
pub use refusal::{Outcome, Refusal, at_most, excerpt, first_that_works};
