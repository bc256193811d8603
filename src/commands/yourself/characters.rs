//! The several characters of one account. Nothing here is seen by anyone else.

use std::sync::Arc;

use crate::commands::community::check_not_a_guest;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, cardinal, duration};
use crate::grammar::{Line, Words, first_word, unquote};
use crate::resolve::{Outcome, Refusal, excerpt};
use crate::rules::characters;
use crate::rules::expression::check_voice;
use crate::rules::messages::news_for;
use crate::rules::writing::{forget_letters, pigeonhole};
use crate::text::Style;
use crate::world::{Character, Millis};

pub(in crate::commands) const CHARACTERS: &[Verb] = &[Verb {
    names: &["character", "characters", "alts"],
    usage: "character\ncharacter new NAME\ncharacter play NAME\ncharacter rename NAME\ncharacter delete NAME",
    help: "Lists your characters, makes another, switches to one, or renames the one that you are playing. They share \
           your password, so 'connect' takes any of their names, and a second connection can play a second one. Your \
           blocks hold for them all. No other player is told that they are yours. You can rename each once a month, \
           and that keeps everything else. What a deleted one carried is left where they last stood.",
    handler: Handler::Run(character),
}];

const DAY_MS: Millis = 24 * 60 * 60 * 1000;
/// A name that changed every day would be no name, and would be a way out of a reputation.
const RENAME_EVERY_MS: Millis = 30 * DAY_MS;

fn character(context: &mut Context, command: &Command) -> Outcome {
    check_not_a_guest(context, command)?;
    let (action, name) = first_word(command.rest);
    let name = unquote(name);
    match &*action.to_lowercase() {
        "" | "list" => list(context, command),
        action @ ("new" | "create" | "play" | "switch" | "rename" | "delete") if name.is_empty() => {
            Err(format!("Give the name too: 'character {action} NAME'.").into())
        }
        "new" | "create" => make(context, command, name),
        "play" | "switch" => play(context, command, name),
        "delete" => delete(context, command, name),
        "rename" => rename(context, command, name),
        _ if own_named(context, command, command.rest).is_ok() => play(context, command, command.rest),
        _ => Err("Try 'character', 'character new NAME', 'character play NAME' or 'character rename NAME'.".into()),
    }
}

fn list(context: &mut Context, command: &Command) -> Outcome {
    let world = &context.world;
    let playing = world.character(command.actor);
    let mut others = Vec::new();
    for other in world.cast().of_account(playing.account) {
        let name = Style::Person.paint(other.name.text());
        if other.key == playing.key {
            continue;
        } else if world
            .find(&other.key)
            .is_some_and(|id| context.sessions.is_connected(id))
        {
            others.push(format!("{name} (on another connection)"));
        } else {
            others.push(name);
        }
    }
    let me = Style::Person.paint(playing.name.text());
    let text = if others.is_empty() {
        format!("You are playing {me}, your only character. 'character new NAME' makes another.")
    } else {
        format!(
            "You are playing {me}. You also have {}. 'character play NAME' switches.",
            and_list(&others)
        )
    };
    context.tell(command.me(), text);
    Ok(())
}

fn make(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    let me = command.me();
    // A name is text that others will read.
    check_voice(context, me)?;
    let world = &mut context.world;
    let account = world.character(command.actor).account;
    let most = world.limits.characters_per_account;
    let now = world.now;
    let mut made = world.standing(me).characters_made.clone();
    made.retain(|&at| at + DAY_MS > now);
    if world.cast().of_account(account).len() >= most {
        return Err(format!(
            "You have as many characters as this game allows, which is {}.",
            cardinal(most)
        )
        .into());
    } else if made.len() >= most {
        let wait = duration(made[0] + DAY_MS - now);
        return Err(
            format!("You have made enough characters for one day. Try again in {wait}.").into(),
        );
    }
    let name = world.free_name(typed, None)?;
    let shown = name.text().to_owned();
    made.push(now);
    world.change_standing(account, |standing| standing.characters_made = made);
    // What suits the player goes to the new character, and nothing that another could match.
    let own = world.profile(me).clone();
    let id = world.add_character(account, name);
    let profile = world.profile_mut(id);
    profile.aliases = own.aliases;
    profile.display = own.display;
    profile.brief = own.brief;
    profile.time_zone = own.time_zone;
    profile.hints_shown = own.hints_shown;
    let painted = Style::Person.paint(&shown);
    context.tell(
        me,
        format!("You have a new character, {painted}. Type 'character play {shown}' to begin, and then 'chargen' to say who they are."),
    );
    Ok(())
}

/// One of the typist's own, by any words of their name.
fn own_named(context: &Context, command: &Command, typed: &str) -> Result<Arc<Character>, Refusal> {
    let cast = context.world.cast();
    let account = context.world.character(command.actor).account;
    let words = Words::new(typed);
    let words = words.list();
    let mut fitting: Vec<&Arc<Character>> = cast.of_account(account).iter().collect();
    fitting.retain(|own| own.name.has(&words));
    if fitting.iter().any(|own| own.name.is(&words)) {
        fitting.retain(|own| own.name.is(&words));
    }
    let names = and_list(&cast.names_of(account));
    match fitting[..] {
        [only] => Ok(only.clone()),
        [] => Err(format!(
            "You have no character called \"{}\". You have {names}.",
            excerpt(typed)
        )
        .into()),
        _ => Err(format!("Give more of the name. You have {names}.").into()),
    }
}

fn play(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    let next = own_named(context, command, typed)?;
    let name = Style::Person.paint(next.name.text());
    if next.key == context.world[command.me()].key {
        return Err(format!("You are playing {name} already.").into());
    }
    let player = context.fetch(&next.key)?;
    let news = news_for(context, player, context.sessions.role(command.me()))?;
    context.unfinished.alerts.push((player.id(), news));
    context.tell(command.me(), format!("You are now playing {name}."));
    if let Some(session) = context.sessions.get_mut(command.me()) {
        session.next_character = Some(next.key.clone());
    }
    Ok(())
}

fn rename(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    check_voice(context, command.me())?;
    let world = &context.world;
    let playing = world.character(command.actor).clone();
    let old = playing.name.text().to_owned();
    let name = world.free_name(typed, Some(&playing.key))?;
    let new = name.text().to_owned();
    if new == old {
        return Err(format!("You are called {old} already.").into());
    }
    let now = world.now;
    if let Some(last) = playing.renamed_at
        && last + RENAME_EVERY_MS > now
    {
        let wait = duration(last + RENAME_EVERY_MS - now);
        return Err(format!("You have lately changed this name. You can again in {wait}.").into());
    } else if !is_confirmed(context, command) {
        return Err(format!(
            "That would make you {new}, and you could not change it again for a month. If you mean it, type the same line again."
        )
        .into());
    }
    context.audit(command.actor, format!("renamed themself {new}"));
    characters::rename(context, &playing, name, Some(now));
    let painted = Style::Person.paint(&new);
    context.tell(
        command.me(),
        format!("You are now called {painted}. Connect by that name from now on."),
    );
    Ok(())
}

fn delete(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    let doomed = own_named(context, command, typed)?;
    let name = doomed.name.text();
    if doomed.key == context.world[command.me()].key {
        return Err(format!(
            "You are playing {name}, and can delete only one of your other characters."
        )
        .into());
    } else if context
        .world
        .find(&doomed.key)
        .is_some_and(|id| context.world[id].is_present())
    {
        return Err(
            format!("{name} is still in the world. Try again once they have left it.").into(),
        );
    } else if !is_confirmed(context, command) {
        return Err(format!(
            "That would delete {name} for good. If you mean it, type the same line again."
        )
        .into());
    }
    let letters = pigeonhole(context, &doomed.key)?;
    let player = context.fetch(&doomed.key)?;
    forget_letters(context, &doomed.key, &letters);
    context.audit(command.actor, format!("deleted their character {name}"));
    characters::remove(context, player);
    context.tell(command.me(), format!("{name} is deleted."));
    Ok(())
}

/// Whether the line before this one was the same.
fn is_confirmed(context: &Context, command: &Command) -> bool {
    let session = context.sessions.get(command.me());
    session.is_some_and(|session| Line::split(&session.last_command).rest == command.rest)
}
