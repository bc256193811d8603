//! Who is connected, and what they are owed.

mod building;
mod due;
mod evidence;
mod explanation;
mod feed;
mod keeping;
mod line;
mod murmur;
mod outbox;
mod protocol;
mod recall;
mod receipt;
mod roster;
mod scene;
mod session;
mod story;

pub use building::EDITOR;
pub use due::MessageNumbers;
pub use evidence::{Testimony, is_repetition};
pub use explanation::Explanation;
pub use feed::DataWish;
pub(crate) use feed::FeedNotes;
pub use keeping::KeptRecall;
pub use line::{Author, RecalledLine};
pub use murmur::TalkNews;
pub use protocol::{Entrance, Looks, Message, STORY_AUDIT, ServerRequest, SessionId, Welcome};
pub use recall::RECALL_LINES;
pub use receipt::{LineMark, Receipt, TicketId};
pub use roster::{OpenLink, Sessions};
pub use scene::{Bookmark, Edition, LastPose, PoseForm, PoseReader};
pub use session::{GuideStep, Question, Session};
pub use story::{Invitation, Meeting};
