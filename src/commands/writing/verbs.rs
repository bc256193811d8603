//! The verbs of writing, with their help.

use super::naming::named_page;
use super::readers;
use crate::commands::builders_verbs;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;

pub(in crate::commands) const WRITING: &[Verb] = &[
    Verb {
        names: &["read"],
        usage: "read THING\nread page NUMBER [of BOOK]\nread note NUMBER [on BOARD]",
        help: "Reads a letter, a book or a notice board, if you have light and it is not sealed. Whoever is next to you \
               catches half of it, and whoever is behind you, or next to you and watching, gets it all. To read \
               anything else is to look at it.",
        handler: Handler::Read(readers::read),
    },
    Verb {
        names: &["write", "scribe", "inscribe"],
        usage: "write on THING [in LANGUAGE]: TEXT\nwrite on page NUMBER of BOOK: TEXT",
        help: "Adds to what is on a sheet or in a book, in the language that you are speaking. %r begins a new line. \
               On a notice board it pins up a fresh note. Nobody can tell that it was you unless you 'sign', though \
               a report tells the admins. Some things need a pen, on you or within reach.",
        handler: Handler::Read(readers::write),
    },
    Verb {
        names: &["sign"],
        usage: "sign THING\nsign THING as NAME",
        help: "Signs your true name in your own hand, which readers can trust and nobody can forge. With 'as' it signs \
               any name at all, in a hand that tells nothing.",
        handler: Handler::Read(readers::sign),
    },
    Verb {
        names: &["erase"],
        usage: "erase THING\nerase page NUMBER of BOOK",
        help: "Wipes a slate clean. On paper it crosses out your own words, and leaves those of others.",
        handler: Handler::Read(readers::erase),
    },
    Verb {
        names: &["tear", "rip"],
        usage: "tear up THING\ntear page NUMBER from BOOK",
        help: "Destroys a letter, a book or one page, with all that was written there.",
        handler: Handler::Read(readers::tear),
    },
    Verb {
        names: &["seal"],
        usage: "seal THING [with THING]",
        help: "Seals a letter or a book, so that nobody can read it without leaving a sign. What you seal it with, such \
               as a ring, leaves its mark in the wax.",
        handler: Handler::Read(readers::seal),
    },
    Verb {
        names: &["unseal"],
        usage: "unseal THING",
        help: "Breaks a seal, as 'open' does. It shows for good, even if the thing is sealed again.",
        handler: Handler::Read(readers::unseal),
    },
    Verb {
        names: &["show"],
        usage: "show THING to NAME\nshow page NUMBER of BOOK to NAME",
        help: "Lets someone nearby read what you hold, without giving it up. Anything else is held up for them to see.",
        handler: Handler::Read(readers::show),
    },
    Verb {
        names: &["pin"],
        usage: "pin THING [to BOARD]",
        help: "Puts a sheet up on a notice board, where you can have three. For a while, usually a fortnight, only you \
               and the staff can take it down.",
        handler: Handler::Read(readers::pin),
    },
    Verb {
        names: &["unpin"],
        usage: "unpin note NUMBER [from BOARD]",
        help: "Takes a note down, by the number that 'read' gives it.",
        handler: Handler::Read(readers::unpin),
    },
    Verb {
        names: &["post"],
        usage: "post LETTER to NAME",
        help: "Hands in a letter at a post office, which keeps it until that character calls, however long they are \
               away. They hear that it waits, but not who sent it. You never hear whether it reached them. \
               Out of character, use 'mail'.",
        handler: Handler::Read(readers::post),
    },
    Verb {
        names: &["collect"],
        usage: "collect [letters]",
        help: "Asks at a post office for the letters that wait for you, and takes as many as you can carry.",
        handler: Handler::Read(readers::collect),
    },
    Verb {
        names: &["rename"],
        usage: "rename THING as NAME\nrename THING as nothing",
        help: "Gives something of yours a name of your own, if it is that sort of thing or you are at a tailor's or \
               the like. It keeps its noun: a cloak can become a 'sea-green cloak with horn buttons', but not a coat.",
        handler: Handler::Read(readers::rename),
    },
    Verb {
        names: &["redescribe"],
        usage: "redescribe THING as TEXT\nredescribe THING as nothing",
        help: "Says what others see when they look at something of yours, wherever you could 'rename' it.",
        handler: Handler::Read(readers::redescribe),
    },
];

/// What a line means in place of its verb of writing.
pub(in crate::commands) enum StandIn {
    /// To read what holds no writing is to look at it.
    Look,
    /// The world has a social or a reaction of that name.
    WorldsOwn,
}

/// `None` unless the verb is one of these, and the line is not about writing after all.
pub(in crate::commands) fn stand_in_for(
    context: &Context,
    command: &Command,
    word: &str,
) -> Option<StandIn> {
    let verb = WRITING.iter().find(|verb| verb.names[0] == command.verb)?;
    let world = &context.world;
    if command.verb == "read" {
        let is_writing = match named_page(context, command.me(), command.rest) {
            Ok(found) => world.writable(found.thing).is_some(),
            Err(miss) if miss.is_question() => {
                miss.choices.iter().any(|&id| world.writable(id).is_some())
            }
            Err(_) => matches!(command.words().list()[..], ["note" | "notice", _, ..]),
        };
        return (!is_writing).then_some(StandIn::Look);
    }
    let as_typed = Command {
        verb: word,
        ..*command
    };
    let is_taken = world.library().socials.contains_key(word)
        || builders_verbs::read(context, &as_typed)
            .is_some_and(|reading| reading.is_ok() || command.rest.is_empty());
    match verb.handler {
        Handler::Read(read) if is_taken && read(context, command).is_err() => {
            Some(StandIn::WorldsOwn)
        }
        _ => None,
    }
}
