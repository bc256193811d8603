//! What one person has asked of another, or has set out to do, as it is written at a stop.
//!
//! Consent is for the act that was asked. So reading gives `None` if the world's files no longer have that act, or the
//! things in it, as they were.

use serde::{Deserialize, Serialize};

use crate::grammar::{Amount, Prep};
use crate::world::definition::{Cell, Fluency, Key, Money, Reach, Social, Stance};
use crate::world::{
    Action, Contest, Gesture, Id, Interaction, Pace, Posture, Prox, Stake, Tongue, Way, World,
};

/// Something that is referred to, by its key and its builder's name for it.
#[derive(Serialize, Deserialize)]
pub(super) struct Referent(Key, String);

impl Referent {
    pub(super) fn of(world: &World, id: Id) -> Option<Self> {
        let entity = world.exists(id).then(|| &world[id])?;
        Some(Self(entity.key.clone(), entity.def.name.text().to_owned()))
    }

    pub(super) fn find(&self, world: &World) -> Option<Id> {
        let id = world.find(&self.0)?;
        (world[id].def.name.text() == self.1).then_some(id)
    }

    pub(super) fn of_all(world: &World, ids: &[Id]) -> Option<Vec<Self>> {
        ids.iter().map(|&id| Self::of(world, id)).collect()
    }

    pub(super) fn find_all(world: &World, all: &[Self]) -> Option<Vec<Id>> {
        all.iter().map(|one| one.find(world)).collect()
    }
}

/// Converts what may be absent. The outer `None` is for one that is there and cannot be converted.
pub(super) fn if_any<T, U>(
    value: Option<T>,
    convert: impl FnOnce(T) -> Option<U>,
) -> Option<Option<U>> {
    match value {
        Some(value) => convert(value).map(Some),
        None => Some(None),
    }
}

/// A [`Prox`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedProx(Prep, Referent);

impl SavedProx {
    fn of(world: &World, Prox { prep, parent }: Prox) -> Option<Self> {
        Some(Self(prep, Referent::of(world, parent)?))
    }

    fn read(self, world: &World) -> Option<Prox> {
        Some(Prox::new(self.0, self.1.find(world)?))
    }
}

/// A [`Posture`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedPosture(Stance, Option<String>);

impl From<Posture> for SavedPosture {
    fn from(Posture { stance, adverb }: Posture) -> Self {
        Self(stance, adverb)
    }
}

impl From<SavedPosture> for Posture {
    fn from(SavedPosture(stance, adverb): SavedPosture) -> Self {
        Self { stance, adverb }
    }
}

/// A [`Way`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedWay {
    Exit(Referent),
    Across(Cell),
}

impl SavedWay {
    pub(super) fn of(world: &World, way: Way) -> Option<Self> {
        Some(match way {
            Way::Exit(exit) => Self::Exit(Referent::of(world, exit)?),
            Way::Across(step) => Self::Across(step),
        })
    }

    pub(super) fn read(self, world: &World) -> Option<Way> {
        Some(match self {
            Self::Exit(exit) => Way::Exit(exit.find(world)?),
            Self::Across(step) => Way::Across(step),
        })
    }
}

/// What a social asks for and does, by which one that has been rewritten is told from the one that was asked.
#[derive(PartialEq, Serialize, Deserialize)]
struct SocialTerms {
    verb: String,
    wordings: [Option<String>; 4],
    is_intimate: bool,
    stays_close: bool,
    stance: Option<Stance>,
}

impl From<&Social> for SocialTerms {
    fn from(social: &Social) -> Self {
        Self {
            verb: social.verb.clone(),
            wordings: [&social.asks, &social.toward, &social.with, &social.returned]
                .map(Clone::clone),
            is_intimate: social.reach == Reach::Intimate,
            stays_close: social.stays_close,
            stance: social.stance,
        }
    }
}

/// A [`Tongue`] as it is written.
#[derive(Serialize, Deserialize)]
struct SavedTongue {
    language: String,
    skill: Fluency,
    names: Vec<(usize, Key)>,
}

impl SavedTongue {
    fn of(
        world: &World,
        Tongue {
            language,
            skill,
            mut names,
        }: Tongue,
    ) -> Self {
        names.retain(|&(_, id)| world.exists(id));
        Self {
            language: language.id.clone(),
            skill,
            names: names
                .into_iter()
                .map(|(at, id)| (at, world[id].key.clone()))
                .collect(),
        }
    }

    fn read(self, world: &World) -> Option<Tongue> {
        let names = self.names.iter();
        Some(Tongue {
            language: world.library().languages.get(&self.language)?.clone(),
            skill: self.skill,
            names: names
                .filter_map(|(at, key)| Some((*at, world.find(key)?)))
                .collect(),
        })
    }
}

/// A [`Gesture`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedGesture {
    social: SocialTerms,
    adverb: Option<String>,
    prep: Option<String>,
    thing: Option<Referent>,
    part: Option<String>,
    place: Option<SavedProx>,
    words: Option<String>,
    tongue: Option<SavedTongue>,
}

impl SavedGesture {
    fn of(world: &World, gesture: Gesture) -> Option<Self> {
        let Gesture {
            social,
            adverb,
            prep,
            thing,
            part,
            place,
            words,
            tongue,
        } = gesture;
        Some(Self {
            social: SocialTerms::from(&*social),
            adverb,
            prep,
            thing: if_any(thing, |thing| Referent::of(world, thing))?,
            part,
            place: if_any(place, |place| SavedProx::of(world, place))?,
            words,
            tongue: tongue.map(|tongue| SavedTongue::of(world, tongue)),
        })
    }

    fn read(self, world: &World) -> Option<Gesture> {
        let social = world.library().socials.get(&self.social.verb)?;
        if SocialTerms::from(&**social) != self.social {
            return None;
        }
        Some(Gesture {
            social: social.clone(),
            adverb: self.adverb,
            prep: self.prep,
            thing: if_any(self.thing, |thing| thing.find(world))?,
            part: self.part,
            place: if_any(self.place, |place| place.read(world))?,
            words: self.words,
            tongue: if_any(self.tongue, |tongue| tongue.read(world))?,
        })
    }
}

/// An [`Action`] that waits for someone to get off a thing, or to agree to ride in it.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedSequel {
    /// With no `count`, it is all of them.
    Take {
        things: Vec<Referent>,
        count: Option<usize>,
    },
    Put {
        things: Vec<Referent>,
        prox: SavedProx,
        verb: String,
    },
    Drive {
        way: SavedWay,
        is_journey: bool,
    },
    Travel {
        landmark: Referent,
    },
}

impl SavedSequel {
    fn of(world: &World, action: Action) -> Option<Self> {
        Some(match action {
            Action::Take { things, amount } => Self::Take {
                things: Referent::of_all(world, &things)?,
                count: match amount {
                    Amount::Exactly(count) => Some(count),
                    Amount::All => None,
                },
            },
            Action::Put { things, prox, verb } => Self::Put {
                things: Referent::of_all(world, &things)?,
                prox: SavedProx::of(world, prox)?,
                verb,
            },
            Action::Drive { way, pace } => Self::Drive {
                way: SavedWay::of(world, way)?,
                is_journey: pace == Pace::Journey,
            },
            Action::Travel { landmark } => Self::Travel {
                landmark: Referent::of(world, landmark)?,
            },
            _ => return None,
        })
    }

    fn read(self, world: &World) -> Option<Box<Action>> {
        Some(Box::new(match self {
            Self::Take { things, count } => Action::Take {
                things: Referent::find_all(world, &things)?,
                amount: count.map_or(Amount::All, Amount::Exactly),
            },
            Self::Put { things, prox, verb } => Action::Put {
                things: Referent::find_all(world, &things)?,
                prox: prox.read(world)?,
                verb,
            },
            Self::Drive { way, is_journey } => Action::Drive {
                way: way.read(world)?,
                pace: if is_journey {
                    Pace::Journey
                } else {
                    Pace::OneStep
                },
            },
            Self::Travel { landmark } => Action::Travel {
                landmark: landmark.find(world)?,
            },
        }))
    }
}

/// An [`Interaction`] as it is written.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedInteraction {
    Approach(Prep, Option<SavedPosture>),
    Gesture(Box<SavedGesture>),
    Follow,
    /// With no `reason`, it is for a pocket.
    Contest {
        mine: String,
        theirs: String,
        reason: Option<String>,
    },
    Teach(String),
    Put(Referent, SavedProx),
    Take(Referent),
    Give(Referent),
    Pay(Money, String),
    Trade(Referent, Referent),
    Dress(Referent),
    Undress(Referent),
    Unseat(Referent, SavedSequel),
    Drive(Referent, SavedSequel),
}

impl SavedInteraction {
    pub(super) fn of(world: &World, interaction: Interaction) -> Option<Self> {
        let referent = |id: Id| Referent::of(world, id);
        Some(match interaction {
            Interaction::Approach { prep, stance } => Self::Approach(prep, stance.map(Into::into)),
            Interaction::Gesture(gesture) => {
                Self::Gesture(Box::new(SavedGesture::of(world, *gesture)?))
            }
            Interaction::Follow => Self::Follow,
            Interaction::Contest(contest) => {
                let Contest {
                    mine,
                    theirs,
                    stake,
                } = *contest;
                Self::Contest {
                    mine: mine.to_string(),
                    theirs: theirs.to_string(),
                    reason: match stake {
                        Stake::Story(reason) => Some(reason),
                        Stake::Pocket => None,
                    },
                }
            }
            Interaction::Teach(language) => Self::Teach(language.id.clone()),
            Interaction::Put { thing, prox } => {
                Self::Put(referent(thing)?, SavedProx::of(world, prox)?)
            }
            Interaction::Take { thing } => Self::Take(referent(thing)?),
            Interaction::Give { thing } => Self::Give(referent(thing)?),
            Interaction::Pay { sum, told } => Self::Pay(sum, told),
            Interaction::Trade { mine, theirs } => Self::Trade(referent(mine)?, referent(theirs)?),
            Interaction::Dress { garment } => Self::Dress(referent(garment)?),
            Interaction::Undress { garment } => Self::Undress(referent(garment)?),
            Interaction::Unseat { seat, then } => {
                Self::Unseat(referent(seat)?, SavedSequel::of(world, *then)?)
            }
            Interaction::Drive { vehicle, then } => {
                Self::Drive(referent(vehicle)?, SavedSequel::of(world, *then)?)
            }
        })
    }

    pub(super) fn read(self, world: &World) -> Option<Interaction> {
        Some(match self {
            Self::Approach(prep, stance) => Interaction::Approach {
                prep,
                stance: stance.map(Into::into),
            },
            Self::Gesture(gesture) => Interaction::Gesture(Box::new(gesture.read(world)?)),
            Self::Follow => Interaction::Follow,
            Self::Contest {
                mine,
                theirs,
                reason,
            } => Interaction::Contest(Box::new(Contest {
                mine: mine.parse().ok()?,
                theirs: theirs.parse().ok()?,
                stake: reason.map_or(Stake::Pocket, Stake::Story),
            })),
            Self::Teach(id) => Interaction::Teach(world.library().languages.get(&id)?.clone()),
            Self::Put(thing, prox) => Interaction::Put {
                thing: thing.find(world)?,
                prox: prox.read(world)?,
            },
            Self::Take(thing) => Interaction::Take {
                thing: thing.find(world)?,
            },
            Self::Give(thing) => Interaction::Give {
                thing: thing.find(world)?,
            },
            Self::Pay(sum, told) => Interaction::Pay { sum, told },
            Self::Trade(mine, theirs) => Interaction::Trade {
                mine: mine.find(world)?,
                theirs: theirs.find(world)?,
            },
            Self::Dress(garment) => Interaction::Dress {
                garment: garment.find(world)?,
            },
            Self::Undress(garment) => Interaction::Undress {
                garment: garment.find(world)?,
            },
            Self::Unseat(seat, then) => Interaction::Unseat {
                seat: seat.find(world)?,
                then: then.read(world)?,
            },
            Self::Drive(vehicle, then) => Interaction::Drive {
                vehicle: vehicle.find(world)?,
                then: then.read(world)?,
            },
        })
    }
}
