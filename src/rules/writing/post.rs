//! The post office. A letter that is handed in leaves the world, and waits in the archive until it is collected.
//! Whoever hands it in is told the same whatever becomes of it.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::allowance::DailyInk;
use super::pages::deed;
use super::scribing::is_expendable;
use crate::archive::Unread;
use crate::context::Context;
use crate::english::{cardinal, counted};
use crate::resolve::Outcome;
use crate::rules::place::reach;
use crate::rules::things::{self, check_loose};
use crate::world::definition::{Key, Notice, WritingForm};
use crate::world::event::Event;
use crate::world::{AccountId, Actor, Authorship, Id, Parcel};

/// The most letters that wait for one character.
const MOST_WAITING: usize = 200;

/// A letter that waits.
#[derive(Serialize, Deserialize)]
pub struct PostedLetter {
    /// The post office that has it.
    office: String,
    sender: Authorship,
    parcel: Parcel,
}

fn pigeonhole_key(character: &str) -> String {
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

/// Takes out what a block stops. The recipient never knew of it, so its going tells them nothing.
fn drop_blocked(context: &mut Context, recipient: &str, letters: &mut Vec<PostedLetter>) {
    let world = &mut context.world;
    let Some(recipient) = world.cast().get(recipient).cloned() else {
        return;
    };
    letters.retain(|letter| {
        let is_blocked = world
            .first_block(&recipient, letter.sender.account)
            .is_some();
        if is_blocked {
            world.discard_parcel(&letter.parcel);
        }
        !is_blocked
    });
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
    letters.push(PostedLetter {
        office: office_of(context, counter),
        sender: context.world.authorship(actor),
        parcel: context.world.pack(letter),
    });
    things::destroy(context, letter);
    drop_blocked(context, to, &mut letters);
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
    drop_blocked(context, &key, &mut letters);
    let mut collected = Vec::new();
    let mut left = 0;
    letters.retain(|letter| {
        if letter.office != office {
            return true;
        }
        let world = &mut context.world;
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
