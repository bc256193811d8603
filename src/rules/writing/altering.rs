//! Players' own names and descriptions for things.

use super::pages::deed;
use crate::context::Context;
use crate::english::{Noun, fold};
use crate::perception::View;
use crate::resolve::{Outcome, Refusal, at_most, excerpt};
use crate::rules::place::reach;
use crate::world::definition::{Alterable, Def, Position};
use crate::world::{Actor, Id, Origin, World, is_name_letter, is_reserved_word};

const LONGEST_NAME: usize = 50;
const MOST_WORDS: usize = 8;
const LONGEST_DESCRIPTION: usize = 1000;
const MOST_LINES: usize = 12;

/// The only small words that a name may have. Any other could be taken for part of a command.
const JOINING_WORDS: [&str; 2] = ["of", "with"];

fn is_among(world: &World, thing: Id, alterable: &Alterable) -> bool {
    let entity = &world[thing];
    let made_from = match &entity.state().origin {
        Origin::Prototype(id) => Some(id.as_str()),
        _ => None,
    };
    match alterable {
        Alterable::Garments => !entity.def.wear.is_empty(),
        Alterable::Like(ids) => ids
            .iter()
            .any(|id| [made_from, entity.def.like.as_deref()].contains(&Some(id))),
    }
}

/// Who or what in the room alters such things.
fn service_for(view: &View, thing: Id) -> Option<Id> {
    let world = view.world();
    world.subtree(view.room).into_iter().find(|&id| {
        let alters = world[id].def.extra.alters.as_ref();
        alters.is_some_and(|alters| is_among(world, thing, alters)) && view.can_name(id)
    })
}

/// Why someone may not name or describe a thing here, if they may not.
pub fn why_unalterable(view: &View, thing: Id) -> Option<&'static str> {
    let world = view.world();
    if world.carrier(thing) != Some(view.me) || world[thing].is_alive() {
        Some("You can alter only what you hold or wear.")
    } else if !world[thing].def.extra.is_custom && service_for(view, thing).is_none() {
        Some("{it} cannot be altered here.")
    } else {
        None
    }
}

fn go_to_alter(context: &mut Context, actor: Actor, thing: Id) -> Outcome {
    let me = actor.id();
    let view = context.view(me);
    if let Some(reason) = why_unalterable(&view, thing) {
        return context.refuse(me, thing, reason);
    }
    let mut event = deed(me, thing, "{actor} [make] some changes to {thing}.");
    if !context.world[thing].def.extra.is_custom
        && let Some(service) = service_for(&view, thing)
    {
        reach(context, actor, service);
        if context.world[service].is_alive() {
            let template = "{actor} [have] {thing} altered by {service}.";
            event = deed(me, thing, template).with("service", service);
        }
    }
    context.emit(&event);
    Ok(())
}

/// People are known by such a thing, so its name must stay what its builder made it.
fn is_a_mask(def: &Def) -> bool {
    let hides_face = def
        .wear
        .iter()
        .any(|way| way.covers().contains(Position::Face));
    hides_face || def.extra.disguise.is_some()
}

/// A name is in small letters, so that it takes an article and passes for nobody's, and keeps its builder's noun.
fn checked_name(view: &View, thing: Id, typed: &str) -> Result<Noun, Refusal> {
    let world = view.world();
    let own = &world[thing].def.name;
    if is_a_mask(&world[thing].def) {
        let refusal =
            "People are known by {it}, so the name must stay. You can 'redescribe' {it.them}.";
        return Err(view.about(thing, refusal).into());
    }
    at_most(LONGEST_NAME, "A name", typed)?;
    let lower = typed.to_lowercase();
    let mut words: Vec<&str> = lower.split(' ').collect();
    if matches!(words[..], ["a" | "an" | "the" | "some", _, ..]) {
        words.remove(0);
    }
    let is_plain = |word: &&str| {
        word.split('-')
            .all(|part| part.starts_with(char::is_alphabetic) && part.chars().all(is_name_letter))
    };
    if words.len() > MOST_WORDS || !words.iter().all(is_plain) {
        return Err(
            format!("A name can have up to {MOST_WORDS} words, of letters and hyphens.").into(),
        );
    }
    for (at, word) in words.iter().enumerate() {
        let joins = JOINING_WORDS.contains(word) && at > 0 && at + 1 < words.len();
        if !joins && !own.has_word(word) && is_reserved_word(&fold(word)) {
            let word = excerpt(word);
            return Err(
                format!("Commands need the word \"{word}\", so a name cannot have it.").into(),
            );
        }
    }
    let name = Noun::new(&words.join(" "));
    // The noun of "pair of boots" is "pair", which is not enough.
    let mut kept = own.text().split(' ').skip(own.adjectives());
    if name.head() != own.head() || !kept.all(|word| name.has_word(&word.to_lowercase())) {
        let noun: Vec<&str> = own.text().split(' ').skip(own.adjectives()).collect();
        let noun = noun.join(" ");
        return Err(
            format!("It must still be called what it is, as in \"plain old {noun}\".").into(),
        );
    }
    let prototypes = world.library().prototypes.values();
    let here = world.subtree(view.room);
    let mut others = prototypes.chain(here.iter().map(|&id| &world[id].def));
    if name.text() != own.text() && others.any(|def| fold(def.name.text()) == fold(name.text())) {
        return Err("That is the name of something else. Choose another.".into());
    }
    Ok(name)
}

pub(super) fn rename(
    context: &mut Context,
    actor: Actor,
    thing: Id,
    typed: Option<String>,
) -> Outcome {
    let me = actor.id();
    let view = context.view(me);
    let name = typed
        .map(|typed| checked_name(&view, thing, &typed))
        .transpose()?;
    // A tailor may charge for it.
    let world = &context.world;
    let plain = &world[thing].def.name;
    let given = world[thing].state().handiwork.as_ref();
    let present = given.and_then(|work| work.name.as_ref());
    if name.as_ref().unwrap_or(plain).text() == present.map_or(plain, |(name, _)| name).text() {
        return Err("It is called that already.".into());
    }
    go_to_alter(context, actor, thing)?;
    let author = context.world.authorship(actor);
    context.world.handiwork_mut(thing).name = name.map(|name| (name, author));
    context.tell_about(me, thing, "You now have {a it}.");
    Ok(())
}

pub(super) fn redescribe(
    context: &mut Context,
    actor: Actor,
    thing: Id,
    text: Option<String>,
) -> Outcome {
    if let Some(text) = &text {
        at_most(LONGEST_DESCRIPTION, "The description of a thing", text)?;
        if text.lines().count() > MOST_LINES {
            return Err(
                format!("The description of a thing can have up to {MOST_LINES} lines.").into(),
            );
        }
    }
    go_to_alter(context, actor, thing)?;
    let author = context.world.authorship(actor);
    context.world.handiwork_mut(thing).description = text.map(|text| (text, author));
    Ok(())
}
