//! Setting the scene for a while: descriptions, light, weather and extras.

use super::leave::{audit, check_is_staff, remit_to_tell};
use super::phrasing::{DAY_MS, HOUR_MS, place_named, split_at_bar, split_directions, take_length};
use crate::commands::speaking::in_lines;
use crate::commands::verb::Command;
use crate::context::{Context, Remit};
use crate::english::{capitalise, cardinal, duration, or_list};
use crate::grammar::first_word;
use crate::resolve::{Outcome, Refusal, at_most};
use crate::rules::passing;
use crate::world::definition::{EffectDef, Kind};
use crate::world::{Aspect, Id, Millis, Origin, Passing, Prox, World};

const LONGEST_TEXT: usize = 2000;
const LONGEST_NAME: usize = 40;
/// The most passing changes in one room: for staff together, and for each other storyteller.
const MOST_IN_A_ROOM: usize = 30;
const MOST_EXTRAS_EACH: usize = 20;
const LONGEST_MS: Millis = 30 * DAY_MS;
/// How long an extra stays, and what an ordinary player sets lasts, unless a time is given.
const EVENING_MS: Millis = 4 * HOUR_MS;

/// What has been typed to set something: `DIRECTIONS [for TIME] [: TEXT [| ENDING]]`.
struct SettingOrder<'a> {
    directions: Vec<&'a str>,
    length: Option<Millis>,
    text: String,
    ending: String,
}

impl<'a> SettingOrder<'a> {
    fn read(typed: &'a str) -> Result<Self, Refusal> {
        let (directions, texts) = split_directions(typed).unwrap_or((typed, ""));
        at_most(LONGEST_TEXT, "What you set, with its ending,", texts)?;
        let mut directions: Vec<&str> = directions.split_whitespace().collect();
        let (text, ending) = split_at_bar(texts);
        Ok(Self {
            length: take_length(&mut directions)?,
            directions,
            text: in_lines(text)?.into_owned(),
            ending: in_lines(ending)?.into_owned(),
        })
    }

    /// Takes a word out of the directions. Returns whether it was there.
    fn take(&mut self, word: &str) -> bool {
        let count = self.directions.len();
        self.directions
            .retain(|other| !other.eq_ignore_ascii_case(word));
        self.directions.len() < count
    }

    /// What the rest of the directions name: by default, the room.
    fn holder(&self, context: &Context, remit: &Remit) -> Result<Id, Refusal> {
        let me = remit.teller.id();
        let world = &context.world;
        let name = self.directions.join(" ").to_lowercase();
        let wider = match name.strip_prefix("at ").unwrap_or(&name) {
            "" | "here" => return Ok(world[me].node()),
            "area" | "outdoors" => Kind::Area,
            "world" => Kind::World,
            place => return place_named(context, me, place),
        };
        check_is_staff(remit, "Setting anything beyond the room")?;
        Ok(world.enclosing(me, wider).unwrap_or(world[me].node()))
    }

    fn into_passing(
        self,
        world: &World,
        remit: &Remit,
        aspect: Aspect,
    ) -> Result<Passing, Refusal> {
        let is_for_an_evening = !remit.is_staff() || aspect == Aspect::Presence;
        let (length, longest) = if is_for_an_evening {
            (self.length.or(Some(EVENING_MS)), DAY_MS)
        } else {
            (self.length, LONGEST_MS)
        };
        if length.is_some_and(|length| length > longest) {
            return Err(format!("That can last up to {}.", duration(longest)).into());
        }
        let keys = |members: &Vec<Id>| members.iter().map(|&id| world[id].key.clone()).collect();
        Ok(Passing {
            aspect,
            text: self.text,
            ending: self.ending,
            until: length.map(|length| world.now + length),
            teller: world[remit.teller.id()].key.clone(),
            // An ordinary player may be masked, or a stranger to those who read it.
            byline: if remit.is_staff() {
                world.name_of(remit.teller).to_owned()
            } else {
                "the player who tells your story".to_owned()
            },
            readers: remit.members.as_ref().map(keys),
        })
    }
}

/// All that is set in and around the teller's room and is theirs to know of, innermost first.
pub(super) fn set_here(world: &World, remit: &Remit) -> Vec<(Id, Passing)> {
    let me = remit.teller.id();
    let room = world[me].node();
    let mut found = Vec::new();
    for id in world
        .subtree(room)
        .into_iter()
        .chain(world.nodes_around(room).skip(1))
    {
        for passing in &world[id].state().passing {
            if remit.is_staff() || passing.teller == world[me].key {
                found.push((id, passing.clone()));
            }
        }
    }
    found
}

fn check_has_room(world: &World, remit: &Remit, holder: Option<Id>, new: &Passing) -> Outcome {
    let mut others = set_here(world, remit);
    others.retain(|(id, old)| {
        let is_replaced = Some(*id) == holder && new.supersedes(old);
        !is_replaced && old.readers.is_some() == new.readers.is_some()
    });
    if others.len() >= MOST_IN_A_ROOM {
        let most = cardinal(MOST_IN_A_ROOM);
        return Err(format!(
            "Up to {most} things can be set in one room. Use 'story clear' first."
        )
        .into());
    }
    Ok(())
}

fn begin(
    context: &mut Context,
    remit: &Remit,
    command: &Command,
    holder: Id,
    passing: Passing,
    opening: &str,
) {
    audit(context, remit, command);
    let lasting = match passing.until {
        Some(until) => format!("for {}, or until", duration(until - context.world.now)),
        None => "until".to_owned(),
    };
    let name = passing.aspect.name().to_owned();
    passing::begin(context, remit, holder, passing, opening);
    let mut confirmation = format!("That lasts {lasting} you type 'story clear {name}'.");
    if context.world.exists(holder) && context.world[holder].kind() == Kind::Area {
        let area = &context.world[holder].key;
        confirmation += &format!(
            " It holds only in this area, {area}: 'world' in place of 'area' reaches the rest."
        );
    }
    context.tell(command.me(), confirmation);
}

pub(super) fn describe(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    let remit = remit_to_tell(context, command)?;
    let mut order = SettingOrder::read(typed)?;
    if order.text.is_empty() {
        return Err(
            "Put a colon before the words: 'story describe: Garlands hang from the beams.'".into(),
        );
    }
    let replaces = order.take("instead");
    let holder = order.holder(context, &remit)?;
    if replaces
        && context.world[holder].kind().is_node()
        && context.world[holder].kind() != Kind::Room
    {
        return Err("Only one room at a time can have its description replaced.".into());
    }
    let opening = order.text.clone();
    let passing = order.into_passing(&context.world, &remit, Aspect::Description { replaces })?;
    check_has_room(&context.world, &remit, Some(holder), &passing)?;
    begin(context, &remit, command, holder, passing, &opening);
    Ok(())
}

pub(super) fn effect_named<'w>(world: &'w World, id: &str) -> Option<&'w EffectDef> {
    let mut effects = world.library().effects.iter();
    effects.find(|effect| effect.id.eq_ignore_ascii_case(id))
}

pub(super) fn set_effect(
    context: &mut Context,
    command: &Command,
    id: &str,
    typed: &str,
) -> Outcome {
    let remit = remit_to_tell(context, command)?;
    let mut order = SettingOrder::read(typed)?;
    let world = &context.world;
    let effect = effect_named(world, id);
    let states = effect.map_or(&[][..], |effect| &effect.states);
    let mut state = states.iter().find(|state| order.take(&state.id));
    if state.is_none() && order.text.is_empty() {
        let mut forms: Vec<String> = states
            .iter()
            .map(|state| format!("'story {id} {}'", state.id))
            .collect();
        forms.push(format!("'story {id}: TEXT'"));
        return Err(format!("Try {}.", or_list(&forms)).into());
    }
    let holder = order.holder(context, &remit)?;
    if world[holder].is_alive() {
        return Err(format!("The {id} belongs to a place, and not to a creature.").into());
    }
    // Real darkness would fall on those outside the story too, so a player's is only told.
    if !remit.is_staff()
        && let Some(told) = state.take()
        && order.text.is_empty()
    {
        order.text = match told.text.as_str() {
            "" => format!("The {id} is {}.", told.id),
            text => text.to_owned(),
        };
    }
    let aspect = Aspect::Effect {
        id: effect.map_or(id, |effect| &effect.id).to_owned(),
        state: state.map(|state| state.id.clone()),
    };
    let wanted = state.map(|state| state.id.clone());
    let opening = order.text.clone();
    let passing = order.into_passing(world, &remit, aspect)?;
    check_has_room(world, &remit, Some(holder), &passing)?;
    begin(context, &remit, command, holder, passing, &opening);
    if let Some(wanted) = wanted {
        warn_if_outdone(context, command.me(), holder, id, &wanted);
    }
    Ok(())
}

/// A fire goes on giving light to a room that has been made dark.
fn warn_if_outdone(context: &mut Context, me: Id, holder: Id, id: &str, wanted: &str) {
    let world = &context.world;
    if holder != world[me].node() {
        return;
    }
    let climate = context.cache.climate_at(world, holder);
    let actual = climate
        .states(world)
        .find(|(effect, _)| effect.id.eq_ignore_ascii_case(id));
    if let Some((_, actual)) = actual.filter(|(_, actual)| actual.id != wanted) {
        let warning = format!(
            "With what else is here, or comes in from next door, the {id} is {}.",
            actual.id
        );
        context.tell(me, warning);
    }
}

pub(super) fn bring_on_extra(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    let me = command.me();
    let remit = remit_to_tell(context, command)?;
    check_is_staff(&remit, "Bringing on an extra")?;
    let mut order = SettingOrder::read(typed)?;
    let pronouns = ["he", "she", "it", "they"]
        .into_iter()
        .find(|word| order.take(word));
    let name = extras_name(&context.world, &order.directions.join(" "))?;
    let world = &mut context.world;
    let extras = world
        .made_by(&world[me].key)
        .filter(|&id| world.is_extra(id))
        .count();
    if extras >= MOST_EXTRAS_EACH {
        let most = cardinal(MOST_EXTRAS_EACH);
        return Err(format!(
            "You can have up to {most} extras at once. 'story clear extra' sends off those here."
        )
        .into());
    } else if !world.has_room_to_make() {
        return Err("The world holds as many made things as it can.".into());
    }
    let entrance = std::mem::replace(
        &mut order.text,
        "An extra, who is here only for the story.".to_owned(),
    );
    let passing = order.into_passing(world, &remit, Aspect::Presence)?;
    check_has_room(world, &remit, None, &passing)?;
    let origin = Origin::Extra {
        name,
        pronouns: pronouns.unwrap_or("they").to_owned(),
    };
    let place = Prox::near(world.room(world[me].node()).middle);
    let extra = world.make(origin, place).ok_or("That cannot be made.")?;
    world.note_maker(extra, me);
    world.note_mention(me, extra);
    let opening = match entrance.as_str() {
        "" => capitalise(&format!("{} arrives.", world[extra].def.name.indefinite())),
        _ => entrance,
    };
    begin(context, &remit, command, extra, passing, &opening);
    Ok(())
}

/// A few plain words, which are no player's name.
fn extras_name(world: &World, typed: &str) -> Result<String, Refusal> {
    let (first, rest) = first_word(typed);
    let has_article = ["a", "an", "the"].contains(&first.to_lowercase().as_str());
    let name = if has_article { rest } else { typed };
    at_most(LONGEST_NAME, "An extra's name", name)?;
    let is_plain = name.chars().all(|c| c.is_alphabetic() || " -'".contains(c));
    if !is_plain || !name.starts_with(char::is_alphabetic) {
        return Err("Name the extra in plain words: 'story extra muddy messenger she'.".into());
    } else if world.cast().named(name).is_ok() {
        return Err("A player has that name.".into());
    }
    Ok(name.to_owned())
}
