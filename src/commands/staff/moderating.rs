//! Admins' commands for people.

use crate::commands::community::leading_character;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::duration;
use crate::grammar::first_word;
use crate::resolve::Outcome;
use crate::rules::presence::log_out;
use crate::text::Style;
use crate::world::{Id, KnownAs, Millis};

pub(in crate::commands) const MODERATING: &[Verb] = &[
    Verb {
        names: &["boot"],
        usage: "boot NAME [REASON]",
        help: "Logs a player out. They can come back, unless you ban them.",
        handler: Handler::Run(boot),
    },
    Verb {
        names: &["mute"],
        usage: "mute NAME [MINUTES] [REASON]",
        help: "Keeps a player from speaking, emoting, paging, throwing things and describing themself, as any of their \
               characters, for an hour unless you say how long: 'mute ann 10', or 'mute ann 2 days'.",
        handler: Handler::Run(mute),
    },
    Verb {
        names: &["unmute"],
        usage: "unmute NAME",
        help: "Lifts a mute.",
        handler: Handler::Run(unmute),
    },
    Verb {
        names: &["announce"],
        usage: "announce TEXT",
        help: "Tells everyone in the world something, out of character.",
        handler: Handler::Run(announce),
    },
];

const USUAL_MUTE_MINUTES: Millis = 60;
const LONGEST_MUTE_MINUTES: Millis = 365 * 24 * 60;

fn because(reason: &str) -> String {
    if reason.is_empty() {
        ".".to_owned()
    } else {
        format!(": {}", Style::Authored.paint(reason))
    }
}

fn boot(context: &mut Context, command: &Command) -> Outcome {
    let (character, reason) = leading_character(&context.world, command.rest)?;
    let name = character.name.text().to_owned();
    let body = context.world.player_of(character);
    let Some(player) = body.filter(|player| context.world[player.id()].is_present()) else {
        return Err(format!("{name} is not on.").into());
    };
    context.audit(
        command.actor,
        format!("boot {name} {reason}").trim_end().to_owned(),
    );
    context.tell(command.me(), format!("You boot {name}."));
    context.tell(
        player.id(),
        format!("An admin has disconnected you{}", because(reason)),
    );
    log_out(context, player.id());
    Ok(())
}

/// The minutes in a unit such as "hours", and what follows it. With none, a number is of minutes.
fn unit_in(typed: &str) -> (Millis, &str) {
    let (word, after) = first_word(typed);
    match word.to_lowercase().trim_end_matches('s') {
        "minute" | "min" => (1, after),
        "hour" => (60, after),
        "day" => (24 * 60, after),
        "week" => (7 * 24 * 60, after),
        _ => (1, typed),
    }
}

fn mute(context: &mut Context, command: &Command) -> Outcome {
    let (character, rest) = leading_character(&context.world, command.rest)?;
    let account = character.account;
    let name = character.name.text().to_owned();
    let (number, after) = first_word(rest);
    let (minutes, reason) = match number.parse::<Millis>() {
        Ok(0) => return unmute(context, command),
        Ok(count) => {
            let (unit, reason) = unit_in(after);
            (count.saturating_mul(unit).min(LONGEST_MUTE_MINUTES), reason)
        }
        Err(_) => (USUAL_MUTE_MINUTES, rest),
    };
    let length = minutes * 60_000;
    let until = context.world.now + length;
    context
        .world
        .change_standing(account, |standing| standing.muted_until = until);
    context.audit(
        command.actor,
        format!("mute {name} {minutes} {reason}")
            .trim_end()
            .to_owned(),
    );
    context.tell(
        command.me(),
        format!("You mute {name} for {}.", duration(length)),
    );
    let muted: Vec<Id> = context.world.bodies_of(account).collect();
    context.inform(
        &muted,
        &format!(
            "An admin has muted you for {}{}",
            duration(length),
            because(reason)
        ),
    );
    Ok(())
}

fn unmute(context: &mut Context, command: &Command) -> Outcome {
    let (character, _) = leading_character(&context.world, command.rest)?;
    let account = character.account;
    let name = character.name.text().to_owned();
    context
        .world
        .change_standing(account, |standing| standing.muted_until = 0);
    context.audit(command.actor, format!("unmute {name}"));
    context.tell(command.me(), format!("{name} can speak again."));
    let freed: Vec<Id> = context.world.bodies_of(account).collect();
    context.inform(&freed, "An admin has lifted your mute.");
    Ok(())
}

fn announce(context: &mut Context, command: &Command) -> Outcome {
    if command.rest.is_empty() {
        return Err("Announce what?".into());
    }
    context.audit(command.actor, format!("announce {}", command.rest));
    let heading = Style::Alert.paint(&format!(
        "Announcement from {}:",
        context.world.name_of(command.actor)
    ));
    let everyone: Vec<Id> = context.sessions.all().map(|(id, _)| id).collect();
    context.relay(
        &everyone,
        &format!("{heading} {}", Style::Authored.paint(command.rest)),
        command.me(),
        KnownAs::Name,
    );
    Ok(())
}
