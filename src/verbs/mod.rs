//! Commands. Each file holds one family of verbs with their grammar and help. A verb resolves its names,
//! checks, asks for consent if it must, carries out, and reports by an event.

mod actions;
mod acts;
mod admin;
mod aftermath;
mod answers;
mod approach;
mod builder;
mod channels;
mod clothing;
mod country;
mod dispatch;
mod emote;
mod feeds;
mod following;
mod gifts;
mod handling;
mod help;
mod lists;
mod look;
mod moving;
mod ooc;
mod operating;
mod posture;
mod presence;
mod reactions;
mod refusals;
mod requests;
mod resolve;
mod senses;
mod settings;
mod socials;
mod speech;
mod stage;
mod throwing;
mod timers;
mod waking;

pub use refusals::Refusal;
pub use stage::Stage;

use crate::world::Id;
use crate::world::session::Role;

pub type Outcome = Result<(), Refusal>;

#[derive(Clone, Copy)]
pub struct Command<'a> {
    pub me: Id,
    /// The verb's first name, whichever was typed.
    pub verb: &'a str,
    pub rest: &'a str,
    /// One that came before the verb.
    pub adverb: Option<&'a str>,
}

pub struct Verb {
    pub names: &'static [&'static str],
    /// The forms that it takes, one to a line.
    pub usage: &'static str,
    pub help: &'static str,
    run: fn(&mut Stage, &Command) -> Outcome,
}

pub struct Family {
    pub heading: &'static str,
    pub role: Role,
    verbs: &'static [&'static [Verb]],
}

pub const FAMILIES: &[Family] = {
    const fn family(
        heading: &'static str,
        role: Role,
        verbs: &'static [&'static [Verb]],
    ) -> Family {
        Family {
            heading,
            role,
            verbs,
        }
    }
    &[
        family("Looking", Role::Player, &[look::VERBS, senses::VERBS]),
        family(
            "Moving",
            Role::Player,
            &[
                moving::VERBS,
                posture::VERBS,
                approach::VERBS,
                following::VERBS,
                country::VERBS,
            ],
        ),
        family("Speaking", Role::Player, &[speech::VERBS, emote::VERBS]),
        family("Consent", Role::Player, &[answers::VERBS, lists::VERBS]),
        family(
            "Things",
            Role::Player,
            &[
                handling::VERBS,
                throwing::VERBS,
                operating::VERBS,
                clothing::VERBS,
                gifts::VERBS,
            ],
        ),
        family(
            "Out of character",
            Role::Player,
            &[ooc::VERBS, channels::VERBS],
        ),
        family(
            "Yourself",
            Role::Player,
            &[settings::VERBS, presence::VERBS, help::VERBS],
        ),
        family("Building", Role::Builder, &[builder::VERBS]),
        family("Administration", Role::Admin, &[admin::VERBS]),
    ]
};

impl Family {
    pub fn all(&self) -> impl Iterator<Item = &'static Verb> + use<> {
        self.verbs.iter().copied().flatten()
    }
}

/// Every verb that a role may use.
pub fn verbs_for(role: Role) -> impl Iterator<Item = &'static Verb> {
    FAMILIES
        .iter()
        .filter(move |family| family.role <= role)
        .flat_map(Family::all)
}
