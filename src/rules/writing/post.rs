//! The post office. A letter that is handed in leaves the world, and waits in the archive until it is collected.
//! Whoever hands it in is told the same whatever becomes of it, and its recipient hears only that it waits.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::allowance::DailyInk;
use super::pages::deed;
use super::scribing::is_expendable;
use crate::archive::Unread;
use crate::context::Context;
use crate::english::{and_list, capitalise, cardinal, counted};
use crate::resolve::Outcome;
use crate::rules::place::reach;
use crate::rules::things::{self, check_loose};
use crate::text::Style;
use crate::world::definition::{Key, Notice, WritingForm};
use crate::world::event::Event;
use crate::world::{AccountId, Actor, Authorship, Id, Millis, Parcel, Timer, World};

/// The most letters that wait for one character.
const MOST_WAITING: usize = 200;

/// Word of a letter takes between these times to come. Were it prompt, it would point to whoever was just seen to post one.
const SOONEST_WORD_MS: Millis = 60_000;
const LATEST_WORD_MS: Millis = 300_000;

/// A letter that waits.
#[derive(Serialize, Deserialize)]
pub struct PostedLetter {
    /// The post office that has it.
    office: String,
    /// Where it was handed in, as its recipient is told.
    #[serde(default = "usual_place")]
    place: String,
    sender: Authorship,
    parcel: Parcel,
}

fn usual_place() -> String {
    "the post office".to_owned()
}

/// Where a character's letters are in the archive.
pub fn pigeonhole_key(character: &str) -> String {
    format!("pigeonhole/{character}")
}

/// What waits for a character, oldest first.
pub fn pigeonhole(context: &Context, character: &str) -> Result<Vec<PostedLetter>, Unread> {
    let letters = context.archive.get(&pigeonhole_key(character))?;
    Ok(letters.unwrap_or_default())
}

fn save(context: &mut Context, character: &str, letters: &[PostedLetter]) {
    if letters.is_empty() {
        context.archive.remove(pigeonhole_key(character));
    } else {
        context.archive.put(pigeonhole_key(character), &letters);
    }
}

fn office_of(context: &Context, counter: Id) -> String {
    let office = &context.world[counter].def.extra.post_office;
    office.clone().unwrap_or_default()
}

/// What someone is told, as they log in, of the letters that wait for them.
pub fn news_of_post(letters: &[PostedLetter]) -> Option<String> {
    let mut places: Vec<&str> = letters.iter().map(|letter| &*letter.place).collect();
    places.sort_unstable();
    places.dedup();
    let waiting = match letters.len() {
        0 => return None,
        1 => "A letter is".to_owned(),
        count => format!("{} are", capitalise(&counted(count, "letter"))),
    };
    let places = and_list(&places);
    Some(format!(
        "{waiting} waiting for you to 'collect' at {places}."
    ))
}

/// Has a recipient who is playing told in a while. One word serves for all that is posted meanwhile.
fn send_word(world: &mut World, recipient: &str, place: &str) {
    let timer = Timer::WordOfPost(place.to_owned());
    if let Some(id) = world.find(recipient)
        && world[id].is_present()
        && world.due(id, &timer).is_none()
    {
        let delay = SOONEST_WORD_MS + world.roll() % (LATEST_WORD_MS - SOONEST_WORD_MS);
        world.set_timer(id, timer, delay);
    }
}

/// The time has come to tell someone of a letter.
pub fn bring_word(context: &mut Context, recipient: Id, place: &str) {
    let text = format!("Word reaches you that there is post for you to 'collect' at {place}.");
    context.tell(recipient, Style::Aside.paint(&text));
}

/// A block stops only what is posted after it. If a letter that was known to be waiting then vanished, that would
/// tell who sent it.
fn is_stopped(world: &World, recipient: &str, sender: AccountId) -> bool {
    let recipient = world.cast().get(recipient);
    recipient.is_some_and(|recipient| world.first_block(recipient, sender).is_some())
}

/// The latest letter of whoever has sent the most, so that one sender's flood costs nobody else theirs.
fn least_deserving(letters: &[PostedLetter]) -> Option<usize> {
    let mut counts: FxHashMap<AccountId, usize> = FxHashMap::default();
    for letter in letters {
        *counts.entry(letter.sender.account).or_default() += 1;
    }
    (0..letters.len()).max_by_key(|&at| counts[&letters[at].sender.account])
}

pub(super) fn post(
    context: &mut Context,
    actor: Actor,
    letter: Id,
    counter: Id,
    to: &Key,
) -> Outcome {
    let me = actor.id();
    let mut letters = pigeonhole(context, to)?;
    let mut allowance = DailyInk::of(context, actor)?;
    let world = &context.world;
    check_loose(context, actor, letter)?;
    if world.writing_form(letter) != Some(WritingForm::Sheet)
        || !world[letter].children().is_empty()
    {
        return Err("The post takes only letters, of a single sheet.".into());
    } else if !is_expendable(world, letter) {
        return context.refuse(me, letter, "{it} [belong] here, and cannot be sent away.");
    }
    allowance.spend_letter()?;
    reach(context, actor, counter);
    context.emit(&deed(me, letter, "{actor} [hand] in {thing} for the post."));
    if let Some(recipient) = context.world.cast().get(to) {
        let name = recipient.name.text();
        context.tell(me, format!("It will be kept until {name} calls for it."));
    }
    let room = context.world[counter].node();
    let posted = PostedLetter {
        office: office_of(context, counter),
        place: context.world[room].def.name.definite().to_owned(),
        sender: context.world.authorship(actor),
        parcel: context.world.pack(letter),
    };
    things::destroy(context, letter);
    if is_stopped(&context.world, to, posted.sender.account) {
        context.world.discard_parcel(&posted.parcel);
    } else {
        send_word(&mut context.world, to, &posted.place);
        letters.push(posted);
    }
    if letters.len() > MOST_WAITING
        && let Some(at) = least_deserving(&letters)
    {
        context.world.discard_parcel(&letters.remove(at).parcel);
    }
    allowance.save(context, actor);
    save(context, to, &letters);
    Ok(())
}

pub(super) fn collect(context: &mut Context, actor: Actor, counter: Id) -> Outcome {
    let me = actor.id();
    let key = context.world[me].key.clone();
    let mut letters = pigeonhole(context, &key)?;
    let office = office_of(context, counter);
    reach(context, actor, counter);
    let mut collected = Vec::new();
    let mut left = 0;
    letters.retain(|letter| {
        if letter.office != office {
            return true;
        }
        let world = &mut context.world;
        world.cancel_timer(me, &Timer::WordOfPost(letter.place.clone()));
        if left == 0
            && world.has_room_to_make()
            && !world.has_used_share(me)
            && let Some(id) = world.unpack(&letter.parcel, actor)
        {
            collected.push(id);
            return false;
        }
        left += 1;
        true
    });
    save(context, &key, &letters);
    let template = match (collected.len(), left) {
        (0, 0) => "{actor} [ask] for letters, but there are none.",
        (0, _) => "{actor} [ask] for letters.",
        _ => "{actor} [ask] for letters, and [be] handed {letters}.",
    };
    let count = cardinal(collected.len());
    context.emit(&Event::act(me, Notice::Normal, template).fill("letters", count));
    if let Some(&first) = collected.first() {
        context.world.note_mention(me, first);
    }
    if left > 0 {
        let left = counted(left, "more letter");
        context.tell(
            me,
            format!("You have no room for {left}. Put something down, and 'collect' again."),
        );
    }
    Ok(())
}

/// Throws away what waits for a character who is being deleted.
pub fn forget_letters(context: &mut Context, character: &str, letters: &[PostedLetter]) {
    for letter in letters {
        context.world.discard_parcel(&letter.parcel);
    }
    save(context, character, &[]);
}
