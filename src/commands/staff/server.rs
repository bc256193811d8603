//! Admins' commands that the server answers, since the game knows nothing of addresses.

use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::grammar::first_word;
use crate::resolve::{Outcome, Refusal};
use crate::sessions::{ServerRequest, SessionId};
use crate::world::NameMiss;

pub(in crate::commands) const SERVER: &[Verb] = &[
    Verb {
        names: &["ban"],
        usage: "ban NAME|ADDRESS|RANGE [REASON]",
        help: "Keeps out a player's whole account, an address, or a range such as 192.0.2.0/24, and disconnects whoever it matches.",
        handler: Handler::Run(ban),
    },
    Verb {
        names: &["unban"],
        usage: "unban NAME|ADDRESS|RANGE",
        help: "Lifts a ban.",
        handler: Handler::Run(unban),
    },
    Verb {
        names: &["bans"],
        usage: "bans",
        help: "Lists the bans.",
        handler: Handler::Run(bans),
    },
    Verb {
        names: &["whois"],
        usage: "whois NAME|ADDRESS",
        help: "Shows a player's other characters, the addresses that they have lately logged in from, and the other accounts that have used each; or the accounts that have used an address.",
        handler: Handler::Run(whois),
    },
    Verb {
        names: &["upgrade", "copyover", "hotboot", "reboot", "restart"],
        usage: "upgrade",
        help: "Changes to the binary that is now at the server's path, and to the config as it now is, if both pass their checks. Players on plain telnet stay connected, browsers resume by themselves, and those on TLS are asked to connect again.",
        handler: Handler::Run(upgrade),
    },
    Verb {
        names: &["shutdown"],
        usage: "shutdown now",
        help: "Saves and stops the server.",
        handler: Handler::Run(shutdown),
    },
];

/// Where the server's answer is to go.
fn connection(context: &Context, command: &Command) -> Result<SessionId, Refusal> {
    let connection = context
        .sessions
        .get(command.me())
        .and_then(|session| session.connection());
    connection.ok_or_else(|| "You are not connected.".into())
}

/// Whom the command is about, which is a character's whole name or else the first word, and the rest.
fn target_of(
    context: &Context,
    command: &Command,
    what: &str,
) -> Result<(String, String), Refusal> {
    let (target, rest) = match context.world.cast().leading(command.rest) {
        Ok((character, rest)) => (character.name.text(), rest),
        Err(NameMiss::Nobody) => first_word(command.rest),
        Err(several) => return Err(several.sentence("").into()),
    };
    if target.is_empty() {
        return Err(format!("Name {what}: '{} NAME'.", command.verb).into());
    }
    Ok((target.to_owned(), rest.to_owned()))
}

fn ban(context: &mut Context, command: &Command) -> Outcome {
    let session = connection(context, command)?;
    let admin = context.world.name_of(command.actor).to_owned();
    let (target, reason) = target_of(context, command, "a player, an address or a range")?;
    context.server_requests.push(ServerRequest::Ban {
        session,
        admin,
        target,
        reason,
    });
    Ok(())
}

fn unban(context: &mut Context, command: &Command) -> Outcome {
    let session = connection(context, command)?;
    let admin = context.world.name_of(command.actor).to_owned();
    let (target, _) = target_of(context, command, "a player, an address or a range")?;
    context.server_requests.push(ServerRequest::Unban {
        session,
        admin,
        target,
    });
    Ok(())
}

fn bans(context: &mut Context, command: &Command) -> Outcome {
    let session = connection(context, command)?;
    context
        .server_requests
        .push(ServerRequest::ListBans { session });
    Ok(())
}

fn whois(context: &mut Context, command: &Command) -> Outcome {
    let session = connection(context, command)?;
    let admin = context.world.name_of(command.actor).to_owned();
    let (name, _) = target_of(context, command, "a player or an address")?;
    context.server_requests.push(ServerRequest::Whois {
        session,
        admin,
        name,
    });
    Ok(())
}

fn upgrade(context: &mut Context, command: &Command) -> Outcome {
    if !command.rest.is_empty() && !command.rest.eq_ignore_ascii_case("now") {
        return Err(
            "That changes the server's binary. If you mean it, type 'upgrade' alone.".into(),
        );
    }
    context.audit(command.actor, "upgrade".to_owned());
    context.server_requests.push(ServerRequest::Upgrade);
    context.tell(
        command.me(),
        "The new binary is making its checks. Play goes on meanwhile.",
    );
    Ok(())
}

fn shutdown(context: &mut Context, command: &Command) -> Outcome {
    if !command.rest.eq_ignore_ascii_case("now") {
        return Err(
            "That stops the server for everyone. If you mean it, type 'shutdown now'.".into(),
        );
    }
    context.audit(command.actor, "shutdown".to_owned());
    context.server_requests.push(ServerRequest::Shutdown);
    Ok(())
}
