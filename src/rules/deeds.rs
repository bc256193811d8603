//! An action as builders' rules see it: which verbs it amounts to, and on what.

use smallvec::{SmallVec, smallvec};

use crate::grammar::Prep;
use crate::perception::DeedParties;
use crate::world::definition::{Kind, Lid, Sense, Stance};
use crate::world::{
    Action, Gesture, Goal, Id, Interaction, KeyTurn, Means, PenAct, Penwork, Prox, Voice, Way,
    World,
};

/// One verb that an action amounts to. Wearing a cloak that lies on a chair is two: `get` and `wear`.
#[derive(Debug, Clone, Copy)]
pub struct Deed<'a> {
    /// Any of its synonyms.
    pub verb: &'a str,
    /// Whose reactions are asked: a thing, a person, or for a verb alone the room.
    pub object: Option<Id>,
    /// Whether a context that `prevents` the verb stops it. To go through a door is to enter it, but only to the door.
    pub is_preventable: bool,
    /// Where the object is put, or to whom it is given.
    pub target: Option<Id>,
}

impl<'a> Deed<'a> {
    pub fn on(verb: &'a str, object: Id) -> Self {
        Self {
            verb,
            object: Some(object),
            ..Self::alone(verb)
        }
    }

    fn toward(self, target: Id) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }

    pub fn parties(self) -> DeedParties {
        DeedParties {
            object: self.object,
            target: self.target,
        }
    }

    pub fn alone(verb: &'a str) -> Self {
        Self {
            verb,
            object: None,
            is_preventable: true,
            target: None,
        }
    }
}

/// The deeds of one action, of which there are seldom more than two.
pub type Deeds<'a> = SmallVec<[Deed<'a>; 2]>;

pub fn deeds_of<'a>(world: &World, me: Id, action: &'a Action) -> Deeds<'a> {
    let room = world[me].node();
    match action {
        Action::Take { things, .. } => things.iter().map(|&thing| Deed::on("get", thing)).collect(),
        Action::Drop { things } => things
            .iter()
            .map(|&thing| Deed::on("drop", thing))
            .collect(),
        Action::Put { things, prox, .. } => putting(world, me, things, *prox),
        Action::Wear { garments, .. } => picking_up_first(world, me, "wear", garments),
        Action::Remove { garments } => garments
            .iter()
            .map(|&garment| Deed::on("remove", garment))
            .collect(),
        Action::Throw { thing, .. } => {
            smallvec![Deed::on("throw", *thing), Deed::on("drop", *thing)]
        }
        Action::SetLid {
            thing,
            lid: Lid::Open,
        } => opening(world, me, *thing),
        Action::SetLid {
            thing,
            lid: Lid::Closed | Lid::Locked,
        } => smallvec![Deed::on("close", *thing)],
        Action::SetLock { thing, turn, .. } => {
            let mut deeds: Deeds = smallvec![Deed::on(turn.verb(), *thing)];
            if *turn == KeyTurn::Lock && world[*thing].lid() == Some(Lid::Open) {
                deeds.push(Deed::on("close", *thing));
            }
            deeds
        }
        Action::Knock { thing } => smallvec![Deed::on("knock", *thing)],
        Action::Search { place, .. } => smallvec![Deed::on("search", *place)],
        Action::Light { thing } => smallvec![Deed::on("light", *thing)],
        Action::Extinguish { thing } => smallvec![Deed::on("extinguish", *thing)],
        Action::Go { way, .. } => going(world, *way),
        Action::Drive { way, .. } => driving(world, me, *way),
        Action::Travel { .. } => smallvec![Deed::alone("travel"), Deed::alone("go")],
        // The way home is always open.
        Action::GoHome => Deeds::new(),
        Action::OpenInPassing { exit } => opening(world, me, *exit),
        Action::TakePlace { prox, stance } => taking_place(
            world,
            me,
            *prox,
            stance.as_ref().map(|posture| posture.stance),
        ),
        Action::ChangeStance { stance } => changing_stance(world, me, stance.stance),
        Action::Leave { place } => smallvec![Deed::on("leave", *place)],
        Action::Pursue { target, goal } => pursuing(*target, goal),
        Action::Pose { .. } => smallvec![Deed::alone("pose")],
        Action::Penwork(work) => penning(work),
        Action::Roll(_) => smallvec![Deed::alone("roll")],
        Action::Say(speech) => speaking(speech.voice),
        Action::Introduce(introduction) => speaking(introduction.speech.voice),
        Action::Emote(emote) if emote.quotes.is_empty() => smallvec![Deed::alone("emote")],
        Action::Emote(emote) => {
            let mut deeds: Deeds = smallvec![Deed::alone("emote"), Deed::alone("say")];
            deeds.extend(emote.quotes.iter().flat_map(|quote| speaking(quote.voice)));
            deeds
        }
        Action::Gesture { target, gesture } => {
            let place = gesture.place.map(|prox| prox.parent);
            let mut deeds = gesturing(gesture, target.or(place).or(gesture.thing).unwrap_or(room));
            let is_there = |prox: &Prox| world[me].prox() == Some(*prox);
            if let Some(prox) = gesture.place.filter(|prox| !is_there(prox)) {
                let stance = world.stance_for(&gesture.social, prox);
                deeds.extend(taking_place(
                    world,
                    me,
                    prox,
                    (stance != Stance::Standing).then_some(stance),
                ));
            } else if let Some(stance) = gesture.social.stance
                && stance != world.body(me).stance
            {
                // To lounge is to sit.
                deeds.extend(changing_stance(world, me, stance));
            }
            deeds
        }
        Action::Attend {
            target,
            sense: Sense::Sound,
        } => smallvec![Deed::on("listen", *target)],
        Action::Attend { target, .. } => smallvec![Deed::on("watch", *target)],
        Action::Listen => smallvec![Deed::on("listen", room)],
        Action::Probe { thing, sense } => smallvec![Deed::on(sense.id(), *thing)],
        Action::Deal(deal) => {
            let verbs = deal.verbs().into_iter();
            verbs.map(|(verb, object)| Deed::on(verb, object)).collect()
        }
        Action::Use { thing, verb } => smallvec![Deed::on(verb, *thing)],
    }
}

/// What comes of an interaction for things in the other's keeping, which is asked about once they have agreed.
pub(super) fn deed_once_agreed(interaction: &Interaction) -> Option<Deed<'static>> {
    match *interaction {
        Interaction::Take { thing } => Some(Deed::on("get", thing)),
        Interaction::Trade { theirs, .. } => Some(Deed::on("give", theirs)),
        Interaction::Dress { garment } => Some(Deed::on("wear", garment)),
        Interaction::Undress { garment } => Some(Deed::on("remove", garment)),
        _ => None,
    }
}

/// To open what one has the key to is to unlock it first. No builder's rule holds the catch inside a wardrobe.
fn opening<'a>(world: &World, me: Id, thing: Id) -> Deeds<'a> {
    let mut deeds: Deeds = smallvec![Deed::on("open", thing)];
    if world[thing].is_locked()
        && matches!(
            world.means_to_unlock(me, thing),
            Some(Means::Key(_) | Means::Bolt)
        )
    {
        deeds.insert(0, Deed::on("unlock", thing));
    }
    deeds
}

/// The counter and the board are asked too, and whatever parts with a thing is asked as `put` and `give` would be.
fn penning<'a>(work: &Penwork) -> Deeds<'a> {
    let verb = work.act.verb();
    let mut deeds: Deeds = smallvec![Deed::on(verb, work.thing)];
    match work.act {
        PenAct::Pin { board } => deeds.extend([Deed::on("put", work.thing), Deed::on(verb, board)]),
        PenAct::Post { counter, .. } => {
            deeds.extend([Deed::on("give", work.thing), Deed::on(verb, counter)])
        }
        _ => {}
    }
    deeds
}

fn picking_up_first<'a>(world: &World, me: Id, verb: &'a str, things: &[Id]) -> Deeds<'a> {
    let mut deeds = Deeds::new();
    for &thing in things {
        deeds.push(Deed::on(verb, thing));
        if world.carrier(thing) != Some(me) && !world[thing].def.fixed {
            deeds.push(Deed::on("get", thing));
        }
    }
    deeds
}

fn changing_stance<'a>(world: &World, me: Id, stance: Stance) -> Deeds<'a> {
    let mut deeds: Deeds = smallvec![Deed::on(stance.verb(), world[me].node())];
    // To get on a throne and then sit down is to sit on it.
    if stance != Stance::Standing && world[me].is_on_or_in() {
        deeds.push(Deed {
            object: world[me].parent(),
            ..Deed::alone(stance.verb())
        });
    }
    deeds
}

fn taking_place<'a>(world: &World, me: Id, prox: Prox, stance: Option<Stance>) -> Deeds<'a> {
    let mut deeds: Deeds = smallvec![Deed::on(
        stance.map_or("approach", Stance::verb),
        prox.parent
    )];
    if stance.is_some() && world[me].parent() != Some(prox.parent) {
        deeds.push(Deed::on("approach", prox.parent));
    }
    if prox.prep.family() == Prep::In && world[prox.parent].kind() != Kind::Middle {
        deeds.push(Deed {
            is_preventable: false,
            ..Deed::on("enter", prox.parent)
        });
    }
    deeds
}

fn putting<'a>(world: &World, me: Id, things: &[Id], prox: Prox) -> Deeds<'a> {
    let mut deeds = picking_up_first(world, me, "put", things);
    for deed in deeds.iter_mut().filter(|deed| deed.verb == "put") {
        *deed = deed.toward(prox.parent);
    }
    // To put a thing on the ground is to drop it. To put it on a shelf, or in a bag, is not.
    let is_bare_ground = matches!(
        world[prox.parent].kind(),
        Kind::Room | Kind::Middle | Kind::Edge
    );
    if is_bare_ground || !matches!(prox.prep.family(), Prep::On | Prep::In) {
        let loose = things.iter().filter(|&&thing| !world[thing].def.fixed);
        deeds.extend(loose.map(|&thing| Deed::on("drop", thing)));
    }
    // To put it in someone's bag is to give it to them.
    if let Some(other) = world.carrier(prox.parent).filter(|&other| other != me) {
        deeds.extend(
            things
                .iter()
                .map(|&thing| Deed::on("give", thing).toward(other)),
        );
    }
    deeds
}

pub(super) fn going<'a>(world: &World, way: Way) -> Deeds<'a> {
    let Way::Exit(exit) = way else {
        return smallvec![Deed::alone("go")];
    };
    let is_enterable = world[exit].kind() == Kind::Thing;
    let leads_out = !is_enterable && world.host(world[exit].node()).is_some();
    let verb = if leads_out { "exit" } else { "enter" };
    smallvec![
        Deed::on("go", exit),
        Deed {
            is_preventable: is_enterable || leads_out,
            ..Deed::on(verb, exit)
        }
    ]
}

pub(super) fn driving<'a>(world: &World, me: Id, way: Way) -> Deeds<'a> {
    let mut deeds = going(world, way);
    deeds.insert(
        0,
        Deed {
            object: world.host(world[me].node()),
            ..Deed::alone("drive")
        },
    );
    deeds
}

fn pursuing(target: Id, goal: &Goal) -> Deeds<'_> {
    match goal {
        Goal::Join(stance) => {
            let verb = stance
                .as_ref()
                .map_or("join", |posture| posture.stance.verb());
            smallvec![Deed::on(verb, target)]
        }
        Goal::Do(interaction) => interacting(target, interaction),
    }
}

pub(super) fn interacting(target: Id, interaction: &Interaction) -> Deeds<'_> {
    match interaction {
        Interaction::Gesture(gesture) => gesturing(gesture, target),
        Interaction::Trade { mine, .. } => {
            smallvec![
                Deed::on("trade", *mine).toward(target),
                Deed::on("give", *mine).toward(target)
            ]
        }
        Interaction::Put { thing, .. }
        | Interaction::Give { thing }
        | Interaction::Dress { garment: thing } => {
            smallvec![Deed::on(interaction.verb(), *thing).toward(target)]
        }
        Interaction::Approach { .. }
        | Interaction::Follow
        | Interaction::Contest(_)
        | Interaction::Pay { .. }
        | Interaction::Teach(_) => {
            smallvec![Deed::on(interaction.verb(), target)]
        }
        Interaction::Undress { .. } => smallvec![Deed::alone("undress"), Deed::alone("remove")],
        Interaction::Take { .. } | Interaction::Unseat { .. } | Interaction::Drive { .. } => {
            smallvec![Deed::alone(interaction.verb())]
        }
    }
}

fn gesturing(gesture: &Gesture, object: Id) -> Deeds<'_> {
    let verb = &gesture.social.verb;
    let mut deeds: Deeds = smallvec![Deed::on(verb, object)];
    if let Some(thing) = gesture.thing.filter(|&thing| thing != object) {
        deeds.push(Deed::on(verb, thing));
    }
    if gesture.words.is_some() {
        deeds.extend(speaking(Voice::Say));
    }
    deeds
}

/// A scream is at least a shout, and words in any voice are talk.
fn speaking<'a>(voice: Voice) -> Deeds<'a> {
    let verbs: &[&str] = match voice {
        Voice::Whisper => &["whisper", "talk"],
        Voice::Say | Voice::Enquire | Voice::Sing => &["say", "talk"],
        Voice::Shout => &["shout", "talk"],
        Voice::Scream => &["scream", "shout", "talk"],
    };
    verbs.iter().map(|verb| Deed::alone(verb)).collect()
}
