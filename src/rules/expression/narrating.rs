//! A storyteller's prose, and the events that they raise.

use super::voices::spoken_part;
use crate::context::{Context, Remit};
use crate::english::capitalise;
use crate::text::StoryMark;
use crate::world::definition::{Band, Scope, Sense, Variant};
use crate::world::event::{CastRole, Event, Genre, Part, Prose, Quotes, When};
use crate::world::{Emote, Id};

/// Narration is in a sense of its own, which everyone has, no darkness or noise dims, and no door lets through.
const NARRATION: &str = "(narration)";

/// Where a storyteller's words come from, and whom they are for.
pub enum Staging {
    /// All of a room at once, or of what lies around it.
    Around { room: Id, scope: Scope },
    /// One place in the teller's room, fading with distance.
    At(Id),
    /// One player, whom the teller is told of in those words.
    To { player: Id, called: String },
}

/// What a storyteller has to tell.
pub struct Tale {
    /// The words. Any quotations that they have are heard as speech.
    pub prose: Emote,
    /// The words for those in other rooms, if they have their own.
    pub afar: Option<Emote>,
    /// `None` for narration, which needs no sense.
    pub sense: Option<Sense>,
    /// Decibels at the source.
    pub strength: i32,
    /// It is seen in the dark.
    pub glows: bool,
}

pub fn narrate(context: &mut Context, remit: &Remit, staging: &Staging, tale: &Tale) {
    let me = remit.teller.id();
    let next_door = Variant {
        beyond: Some(Band::Bordering),
        ..Variant::default()
    };
    let (source, scope) = match *staging {
        Staging::Around { room, scope } => (room, scope),
        Staging::At(place) => (place, Scope::Here),
        Staging::To { player, .. } => (context.world[player].node(), Scope::Room),
    };
    let mut event = Event::new(source, part_of(tale, &next_door));
    let cast = tale
        .afar
        .as_ref()
        .map_or(&tale.prose.cast, |afar| &afar.cast);
    for (number, &id) in cast.iter().enumerate() {
        event = event.with(CastRole::Mentioned(format!("r{number}")), id);
    }
    event.quotes = Quotes::posed(&tale.prose.quotes);
    event.prose = (!event.quotes.is_empty()).then_some(Prose::Open);
    event.scope = scope;
    event.personal = true;
    event.teller = Some(me);
    event.genre = Genre::Pose;

    let world = &context.world;
    let whither = match staging {
        Staging::Around { room, .. } if *room != world[me].node() => {
            Some(format!("In {}", world[*room].def.name.definite()))
        }
        Staging::Around {
            room,
            scope: Scope::Outdoors,
        } if !world.node_def(*room).outdoors => Some("Outdoors".to_owned()),
        Staging::To { player, called } => {
            event.only = vec![*player];
            Some(capitalise(&format!("to {called}")))
        }
        Staging::Around { .. } | Staging::At(_) => None,
    };
    // The teller reads their own words whole, and learns nothing from them of who else did.
    match whither {
        Some(whither) => {
            let text = context.view(me).confide(&event, &tale.prose.template);
            context.inform_for_log(&[me], &StoryMark::Open.on(&format!("({whither}) {text}")));
            event.except = Some(me);
        }
        None => event.knowing.push(me),
    }
    context.emit(&event);
}

fn part_of<'a>(tale: &'a Tale, next_door: &'a Variant) -> Part<'a> {
    let template = tale.prose.template.as_str();
    let sense = tale.sense.clone();
    let sense = sense.unwrap_or_else(|| Sense::Declared(NARRATION.to_owned()));
    let afar = &tale.afar.as_ref().unwrap_or(&tale.prose).template;
    let mut told = Part::new(sense, tale.strength, template).but(
        When::Authored(next_door),
        format!("Somewhere {{direction}}: {afar}"),
    );
    told.glows = tale.glows;
    match tale.prose.quotes.iter().max_by_key(|quote| quote.loudness) {
        Some(quote) => Part::all(
            template,
            vec![told, spoken_part(quote.voice, quote.loudness)],
        ),
        None => told,
    }
}
