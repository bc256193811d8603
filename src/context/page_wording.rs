//! A line as a shared page would have it. It is worded while the scene is played, since only then is it known who wore what.
//!
//! A page says no more of anyone than its witness knew, and often less. A member in a mask or a disguise is that look,
//! even to themself and to those who saw through it. A member whom no other knows by name is their appearance. Nobody's
//! private label is shown. Whoever is not a member is "someone".

use crate::english::Pronouns;
use crate::logs::{Involvement, MemberNumber, PageNaming, PageText, PersonaNumber};
use crate::narration::narrate;
use crate::perception::{Identity, Label, Perceived};
use crate::world::event::{Event, When};
use crate::world::{Id, Scene, World};

/// The most looks in which one member is on a page.
const MOST_PERSONAS: usize = 16;
/// The guise that stands for all their others, none of which is on it.
pub(super) const UNLISTED_GUISE: &str = "";

/// The guise under which a log lists a member as they now look, and that persona if it has one yet.
pub(super) fn persona_now<'w>(
    world: &'w World,
    scene: &Scene,
    member: MemberNumber,
    id: Id,
) -> (Option<&'w str>, Option<PersonaNumber>) {
    let personas = &scene.log.personas;
    let find = |guise: Option<&str>| {
        let mut all = personas.iter();
        all.position(|persona| persona.seat == member && persona.guise.as_deref() == guise)
    };
    let guise = world.outward_look(id).map(|look| look.indefinite());
    let is_spent = || {
        personas
            .iter()
            .filter(|persona| persona.seat == member)
            .count()
            >= MOST_PERSONAS
    };
    match find(guise) {
        None if guise.is_some() && is_spent() => (Some(UNLISTED_GUISE), find(Some(UNLISTED_GUISE))),
        found => (guise, found),
    }
}

/// Whether a page may call a member by name as they now look.
pub(super) fn is_named(world: &World, scene: &Scene, member: MemberNumber, id: Id) -> bool {
    let (None, persona) = persona_now(world, scene, member, id) else {
        return false;
    };
    let knows_name = |&other: &Id| {
        other != id
            && member_on_page(world, scene, other).is_some()
            && world.knows_true_name(other, id)
    };
    !world.has_strangers()
        || persona.is_some_and(|persona| scene.log.personas[persona].is_named)
        || world.players_in(scene).iter().any(knows_name)
}

/// Someone's place among a scene's members, if they are playing in it and are no guest.
pub(super) fn member_on_page(world: &World, scene: &Scene, id: Id) -> Option<MemberNumber> {
    world
        .member_in(scene, id)
        .filter(|&member| !scene.log.members[member].is_guest)
}

/// One percept of a member's act. `mark` puts on the text whatever mark `sent` has.
pub(super) fn for_page(
    world: &World,
    scene: &Scene,
    event: &Event,
    perceived: Perceived,
    sent: &str,
    mark: impl Fn(String) -> String,
) -> PageText {
    let mut cast = Vec::new();
    // Each other member whom it names, with their place in the cast.
    let mut named = Vec::new();
    for (&(role, known), &(_, id)) in perceived.cast.iter().zip(&event.cast) {
        let mut identity = known;
        if world.is_player(id) {
            identity = on_page(world, scene, id, known);
        }
        if id != event.doer()
            && !matches!(identity.label, Label::You | Label::Someone)
            && let Some(member) = member_on_page(world, scene, id)
        {
            named.push((cast.len(), member));
        }
        cast.push((role, identity));
    }
    let for_strangers = wording_for_strangers(world, scene, event);
    let mut perceived = Perceived {
        templates: match for_strangers {
            Some(_) => for_strangers.as_slice(),
            None => perceived.templates,
        },
        cast: cast.into(),
        fills: perceived.fills.into_vec().into(),
        quotes: perceived.quotes.into_vec().into(),
        languages: perceived.languages,
        framings: perceived.framings,
        whence: perceived.whence,
    };
    let text = mark(narrate(&perceived));
    let reworded = (text != sent).then_some(text);
    if named.is_empty() {
        return reworded.map_or(PageText::Same, PageText::Reworded);
    }
    let mut naming = PageNaming {
        with_them: reworded,
        ..PageNaming::default()
    };
    for (place, member) in named {
        naming.members.push(member);
        let identity = &mut perceived.cast[place].1;
        identity.label = Label::Someone;
        identity.pronouns = Pronouns::THEY;
    }
    let may_pass_by =
        |&member: &MemberNumber| scene.log.members[member].involvement != Involvement::Acting;
    if naming.members.iter().any(may_pass_by) {
        naming.without_them = Some(mark(narrate(&perceived)));
    }
    PageText::Naming(Box::new(naming))
}

/// A roll tells those who know its roller of their sheet, by which anyone could tell who a figure is.
fn wording_for_strangers<'e>(world: &World, scene: &Scene, event: &'e Event) -> Option<&'e str> {
    let wordings = &event.part.wordings;
    let tells_more = wordings
        .iter()
        .any(|wording| matches!(wording.when, When::Recognised));
    if !tells_more
        || is_named(
            world,
            scene,
            world.member_in(scene, event.source)?,
            event.source,
        )
    {
        return None;
    }
    Some(&wordings.last()?.template)
}

fn on_page<'w>(world: &'w World, scene: &Scene, id: Id, known: Identity<'w>) -> Identity<'w> {
    let unknown = |label| Identity {
        label,
        pronouns: Pronouns::THEY,
        ..known
    };
    if matches!(known.label, Label::You) {
        return known;
    }
    let Some(member) = member_on_page(world, scene, id) else {
        return unknown(Label::Someone);
    };
    let rank = match known.label {
        Label::Someone => return known,
        Label::Figure(_, rank) | Label::Stranger(_, rank) => rank,
        _ => None,
    };
    if persona_now(world, scene, member, id).0 == Some(UNLISTED_GUISE) {
        return unknown(Label::Someone);
    } else if let Some(look) = world.outward_look(id) {
        return unknown(Label::Figure(look, rank));
    }
    let label = match known.label {
        Label::Player(name) | Label::OwnName(name) if is_named(world, scene, member, id) => {
            Label::Player(name)
        }
        _ => Label::Stranger(world.appearance(id), rank),
    };
    Identity { label, ..known }
}
