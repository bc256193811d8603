//! What a player chooses about their character and their screen.

use std::ops::RangeInclusive;

use enumset::EnumSet;
use jiff::tz::TimeZone;

use crate::commands::guide::note_done;
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{Pronouns, parse_colour};
use crate::grammar::{Words, first_word};
use crate::messages::zone_named;
use crate::narration::lines;
use crate::perception::View;
use crate::resolve::{self, ANY, Outcome, Refusal, at_most, excerpt};
use crate::rules::expression::check_voice;
use crate::sessions::{GuideStep, Message};
use crate::text::{Charset, laid_out};
use crate::world::{Id, Profile};

pub(in crate::commands) const SETTINGS: &[Verb] = &[
    Verb {
        names: &["describe", "desc"],
        usage: "describe TEXT\ndescribe nothing",
        help: "Sets what others read when they look at you, above your features and clothes. A mask hides it. '%r' starts a new paragraph.",
        handler: Handler::Run(describe),
    },
    Verb {
        names: &["pronouns"],
        usage: "pronouns he|she|they|it\npronouns ze/zir/zir/zirs/zirself",
        help: "Sets the pronouns that are used of you. For a set of your own, give five words, and add '/plural' if it takes verbs as 'they' does.",
        handler: Handler::Run(pronouns),
    },
    Verb {
        names: &["set", "settings"],
        usage: "set\nset width NUMBER|auto|off\nset colour|screenreader on|off|auto\nset charset utf-8|windows-1252|latin-1|ascii|auto\nset brief|hidden|findable|hints|exits|prompt on|off\nset hair|eyes COLOUR\nset timezone ZONE",
        help: "Shows and changes your settings, which are kept. 'auto' follows what your client says of itself. 'brief' leaves out a \
               room's description as you walk in, and 'hidden' leaves you off 'who'. 'findable' lets 'scenes' say where you are. 'screenreader' gives no colour, wrapping or pictures, \
               and marks words that you did not catch with \"(unclear)\". 'timezone' is for the dates of mail and events, \
               and nobody else is shown it. Try 'charset' if accents or quotation marks come out wrong. 'exits' ends each room with a \
               bare list of its exits, and 'prompt' follows all that you are sent with \">\": a client's mapper may need both.",
        handler: Handler::Run(set),
    },
];

const LONGEST_DESCRIPTION: usize = 4000;
/// The most words before an equals sign that are taken for a name.
const LONGEST_SUBJECT: usize = 4;
const MOST_PARAGRAPHS: usize = 20;
const WIDTHS: RangeInclusive<u16> = 20..=1000;

/// One thing that `set` changes.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Width,
    Colour,
    ScreenReader,
    Charset,
    Prompt,
    Exits,
    Brief,
    Hidden,
    Findable,
    Hints,
    Hair,
    Eyes,
    TimeZone,
}

const NAMES: [(&str, Setting); 13] = [
    ("width", Setting::Width),
    ("colour", Setting::Colour),
    ("screenreader", Setting::ScreenReader),
    ("charset", Setting::Charset),
    ("prompt", Setting::Prompt),
    ("exits", Setting::Exits),
    ("brief", Setting::Brief),
    ("hidden", Setting::Hidden),
    ("findable", Setting::Findable),
    ("hints", Setting::Hints),
    ("hair", Setting::Hair),
    ("eyes", Setting::Eyes),
    ("timezone", Setting::TimeZone),
];

/// Reads "on" or "off". No word at all gives `None`.
pub(in crate::commands) fn read_switch(word: &str) -> Result<Option<bool>, Refusal> {
    match &*word.to_lowercase() {
        "" => Ok(None),
        "on" | "yes" => Ok(Some(true)),
        "off" | "no" => Ok(Some(false)),
        _ => Err("That setting is either 'on' or 'off'.".into()),
    }
}

fn describe(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let text = description_in(&context.view(me), command.rest)?;
    if text.is_empty() {
        let advice = "Describe yourself how? Try 'describe A tall woman with ink on her cuffs.' 'look me' shows the result.";
        return Err(advice.into());
    }
    let text = checked_description(context, me, text)?;
    context.world.profile_mut(me).description = text.to_owned();
    context.tell(me, "Your description is set. 'look me' shows it.");
    note_done(context, me, GuideStep::Description);
    Ok(())
}

/// A description as it is to be kept, if its writer may set it.
pub(in crate::commands) fn checked_description<'t>(
    context: &Context,
    me: Id,
    text: &'t str,
) -> Result<&'t str, Refusal> {
    if laid_out(text)
        .lines()
        .filter(|line| !line.is_empty())
        .count()
        > MOST_PARAGRAPHS
    {
        return Err(format!("A description can have up to {MOST_PARAGRAPHS} paragraphs.").into());
    }
    check_voice(context, me)?;
    at_most(LONGEST_DESCRIPTION, "A description", text)?;
    Ok(if text.eq_ignore_ascii_case("nothing") {
        ""
    } else {
        text
    })
}

/// The description, less any "me=" before it. One that is meant for something else is refused.
fn description_in<'t>(view: &View, typed: &'t str) -> Result<&'t str, Refusal> {
    let is_me = |name: &str| {
        ["me", "myself", "self"]
            .iter()
            .any(|own| name.eq_ignore_ascii_case(own))
            || view.world().is_called(view.me, name)
    };
    let not_yours = || {
        Err("You can describe only yourself, and your description is as it was. Try 'describe me=TEXT'.".into())
    };
    if let Some((subject, text)) = typed.split_once('=')
        && subject.split_whitespace().count() <= LONGEST_SUBJECT
    {
        return if is_me(subject.trim()) {
            Ok(text.trim())
        } else {
            not_yours()
        };
    }
    let (first, rest) = first_word(typed);
    if is_me(first) && !view.world().is_called(view.me, first) {
        // A MOO wants quotes round the whole of it.
        let text = rest.strip_prefix("as ").unwrap_or(rest);
        let quoted = text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'));
        return Ok(quoted
            .filter(|inside| !inside.contains('"'))
            .unwrap_or(text));
    }
    // "describe bag", "describe leather bag as worn" and "describe bag A worn bag."
    let words: Vec<&str> = typed.split(' ').take(LONGEST_SUBJECT + 1).collect();
    let begins_text = |word: &&str| *word == "as" || word.starts_with(char::is_uppercase);
    let length = 1 + words[1..]
        .iter()
        .position(begins_text)
        .unwrap_or(words.len() - 1);
    let subject = Words::new(&words[..length].join(" "));
    let subject = subject.list();
    let is_named_by_it = |id| {
        let world = view.world();
        id != view.me
            && (world[id].is_alive()
                || id == view.room
                || subject.contains(&world[id].def.name.head()))
    };
    if length <= LONGEST_SUBJECT && resolve::anything(view, &subject, ANY).is_ok_and(is_named_by_it)
    {
        return not_yours();
    }
    Ok(typed)
}

fn pronouns(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    if !command.rest.is_empty() {
        let pronouns: Pronouns = command.rest.parse()?;
        if ![Pronouns::HE, Pronouns::SHE, Pronouns::THEY, Pronouns::IT].contains(&&pronouns) {
            check_voice(context, me)?;
        }
        let world = &context.world;
        let forms = [
            pronouns.they(),
            pronouns.them(),
            pronouns.their(),
            pronouns.themself(),
        ];
        if let Some(other) = forms
            .iter()
            .filter_map(|form| world.cast().called(form))
            .find(|character| character.key != world[me].key)
        {
            return Err(format!(
                "{} is a player's name, so it cannot be one of your pronouns.",
                other.name.text()
            )
            .into());
        }
        context.world.profile_mut(me).pronouns = pronouns;
    }
    context.tell(
        me,
        format!("Your pronouns are {}.", context.world.profile(me).pronouns),
    );
    if !command.rest.is_empty() {
        note_done(context, me, GuideStep::Pronouns);
    }
    Ok(())
}

fn set(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (name, value) = first_word(command.rest);
    let name = name
        .to_lowercase()
        .replace('-', "")
        .replace("color", "colour");
    let mut profile = context.world.profile(me).clone();
    if name.is_empty() {
        context.tell(
            me,
            lines(NAMES.map(|(name, setting)| format!("{name}: {}", value_of(&profile, setting)))),
        );
        return Ok(());
    }
    let &(name, setting) = NAMES.iter().find(|(own, _)| *own == name).ok_or_else(|| {
        format!(
            "There is no setting called \"{}\". 'set' alone lists them.",
            excerpt(&name)
        )
    })?;
    // These are the player's own words, which others read.
    if matches!(setting, Setting::Hair | Setting::Eyes) && !value.is_empty() {
        check_voice(context, me)?;
    }
    change(&mut profile, setting, &value.to_lowercase())?;
    let text = format!("{name}: {}", value_of(&profile, setting));
    if profile != *context.world.profile(me) {
        context.sessions.send(me, Message::Display(profile.display));
        *context.world.profile_mut(me) = profile;
    }
    context.tell(me, text);
    match setting {
        Setting::Hair if !value.is_empty() => note_done(context, me, GuideStep::Hair),
        Setting::Eyes if !value.is_empty() => note_done(context, me, GuideStep::Eyes),
        _ => {}
    }
    Ok(())
}

/// A switch that is named alone is turned on, and any other setting is only shown.
fn change(profile: &mut Profile, setting: Setting, value: &str) -> Outcome {
    let is_on = || -> Result<bool, Refusal> { Ok(read_switch(value)?.unwrap_or(true)) };
    let unless_auto = || {
        if value == "auto" {
            Ok(None)
        } else {
            is_on().map(Some)
        }
    };
    match setting {
        Setting::Width | Setting::Charset | Setting::Hair | Setting::Eyes | Setting::TimeZone
            if value.is_empty() => {}
        Setting::Width => profile.display.width = read_width(value)?,
        Setting::Colour => profile.display.colour = unless_auto()?,
        Setting::ScreenReader => profile.display.screen_reader = unless_auto()?,
        Setting::Charset => profile.display.charset = read_charset(value)?,
        Setting::Prompt => profile.display.prompt = is_on()?,
        Setting::Exits => profile.display.exits = is_on()?,
        Setting::Brief => profile.brief = is_on()?,
        Setting::Hidden => profile.hidden = is_on()?,
        Setting::Findable => profile.findable = is_on()?,
        Setting::Hints => {
            profile.hints_shown = if is_on()? {
                EnumSet::empty()
            } else {
                EnumSet::all()
            }
        }
        Setting::Hair => profile.hair = parse_colour(value, "hair")?,
        Setting::Eyes => profile.eyes = parse_colour(value, "eyes")?,
        Setting::TimeZone => profile.time_zone = Some(read_zone(value)?),
    }
    Ok(())
}

fn read_zone(value: &str) -> Result<String, Refusal> {
    let zone = zone_named(value);
    match zone.as_ref().and_then(TimeZone::iana_name) {
        Some(name) => Ok(name.to_owned()),
        None => Err("There is no such time zone. Name a large city that keeps your time: 'set timezone Europe/London', or 'set timezone new york'.".into()),
    }
}

fn read_charset(value: &str) -> Result<Option<Charset>, Refusal> {
    match Charset::named(value.as_bytes()) {
        None if value != "auto" => Err(
            "The character set is 'utf-8', 'windows-1252', 'latin-1', 'ascii' or 'auto'.".into(),
        ),
        chosen => Ok(chosen),
    }
}

fn read_width(value: &str) -> Result<Option<u16>, Refusal> {
    match (value, value.parse()) {
        ("auto", _) => Ok(None),
        ("off" | "0", _) => Ok(Some(0)),
        (_, Ok(width)) if WIDTHS.contains(&width) => Ok(Some(width)),
        _ => Err(format!(
            "The width is a number from {} to {}, or 'auto' or 'off'.",
            WIDTHS.start(),
            WIDTHS.end()
        )
        .into()),
    }
}

fn value_of(profile: &Profile, setting: Setting) -> String {
    let switch = |state: Option<bool>| match state {
        None => "auto".to_owned(),
        Some(true) => "on".to_owned(),
        Some(false) => "off".to_owned(),
    };
    let colour = |colour: &Option<String>| colour.as_deref().unwrap_or("not set").to_owned();
    match setting {
        Setting::Width => match profile.display.width {
            None => switch(None),
            Some(0) => switch(Some(false)),
            Some(width) => width.to_string(),
        },
        Setting::Colour => switch(profile.display.colour),
        Setting::ScreenReader => switch(profile.display.screen_reader),
        Setting::Charset => match profile.display.charset {
            None => switch(None),
            Some(charset) => charset.name().to_owned(),
        },
        Setting::Prompt => switch(Some(profile.display.prompt)),
        Setting::Exits => switch(Some(profile.display.exits)),
        Setting::Brief => switch(Some(profile.brief)),
        Setting::Hidden => switch(Some(profile.hidden)),
        Setting::Findable => switch(Some(profile.findable)),
        Setting::Hints => switch(Some(profile.hints_shown != EnumSet::all())),
        Setting::Hair => colour(&profile.hair),
        Setting::Eyes => colour(&profile.eyes),
        Setting::TimeZone => profile.time_zone.as_deref().unwrap_or("UTC").to_owned(),
    }
}
