//! Free emotes: a player's own prose, with names that each reader sees in their own terms and speech that travels as sound.

use super::resolve::ANY;
use super::speech::SAY;
use super::{Command, Outcome, Stage, Verb};
use crate::grammar::{Stretch, Words, stretches};
use crate::perception::View;
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::Notice;
use crate::world::event::{Event, Part};

pub const VERBS: &[Verb] = &[
    Verb {
        names: &["emote", "me", "em"],
        usage: "emote TEXT\n:TEXT\n;TEXT",
        help: "Shows your name and then your own words: ':shakes the rain from her hat'. Punctuation follows your name directly: \";'s hat falls off\". \
               Those nearby see it, and what you put in double quotes is heard as speech. '@ann' or '@second-mug' names someone \
               or something as each reader knows them, '@me' puts your name later in the sentence, and '%r' starts a new line.",
        run: emote,
    },
    Verb {
        names: &["scene"],
        usage: "scene [on|off]",
        help: "Plays to the whole room: while it is on, everyone there gets your speech, emotes and socials as if they were at your \
               table. Whispers, and whatever you do quietly, stay private.",
        run: scene,
    },
];

const MOST_LINES: usize = 20;
const MOST_REFERENCES: usize = 16;

/// The emote as a template, in which the player's own brackets are escaped.
#[derive(Default)]
struct Script<'t> {
    template: String,
    cast: Vec<Id>,
    quotes: Vec<&'t str>,
    references: usize,
    names_author: bool,
}

impl<'t> Script<'t> {
    fn prose(&mut self, text: &str) {
        let lines: Vec<String> = text
            .replace('{', "{{")
            .replace('[', "[[")
            .split("%r")
            .map(|line| format!("{}{line}", Style::Authored.mark()))
            .collect();
        // Each new line is signed, so that it cannot pass for anyone else's.
        self.template.push_str(&lines.join("\n  ({name}) "));
    }

    fn prose_with_references(&mut self, view: &View, mut text: &str) {
        while let Some(at) = text.find('@').filter(|_| self.references < MOST_REFERENCES) {
            let (before, after) = (&text[..at], &text[at + 1..]);
            let name = &after[..after
                .find(|c: char| !c.is_alphanumeric() && c != '-' && c != '_')
                .unwrap_or(after.len())];
            let name = name.trim_end_matches('-');
            let find = |name: &str| view.anything(&Words::new(name).list(), ANY).ok();
            let stands_alone = !before.ends_with(char::is_alphanumeric);
            self.references += 1;
            let Some(id) = stands_alone
                .then(|| find(name).or_else(|| find(&name.replace('-', " "))))
                .flatten()
            else {
                self.prose(&text[..=at]);
                text = after;
                continue;
            };
            let owned = after[name.len()..]
                .strip_prefix("'s")
                .filter(|rest| !rest.starts_with(char::is_alphanumeric));
            self.prose(before);
            match id == view.me {
                true => self.template.push_str(if owned.is_some() {
                    "{name's}"
                } else {
                    "{name}"
                }),
                false => self.template.push_str(&format!(
                    "{{r{}{}}}",
                    self.cast.len(),
                    if owned.is_some() { "'s" } else { "" }
                )),
            }
            self.names_author |= id == view.me;
            self.cast.extend((id != view.me).then_some(id));
            text = owned.unwrap_or(&after[name.len()..]);
        }
        self.prose(text);
    }
}

fn emote(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let text = rest.trim();
    stage.check_voice(me)?;
    if text.is_empty() {
        return Err("What do you want to do? Try 'emote shrugs'.".into());
    } else if text.matches("%r").count() >= MOST_LINES {
        return Err(format!("An emote can have up to {MOST_LINES} lines.").into());
    }
    // Only punctuation follows the name without a space: letters would make another name of it.
    let spaced = !text.starts_with(['\'', '’', ',', '.', '!', '?', ';']);
    let mut script = Script::default();
    let view = stage.view(me);
    for stretch in stretches(text) {
        match stretch {
            Stretch::Prose(prose) => script.prose_with_references(&view, prose),
            Stretch::Quoted(words) if words.trim().is_empty() => script.prose("\"\""),
            Stretch::Quoted(words) => {
                script
                    .template
                    .push_str(&format!("{{{}}}", script.quotes.len()));
                script.quotes.push(words);
            }
        }
    }
    let body = script.template.trim_start_matches(Style::Authored.mark());
    // Whatever runs straight on from the name, even unseen, would make another name of it.
    let after_name = text.get(3..).unwrap_or_default();
    let leads = body.starts_with("{name")
        && text.to_lowercase().starts_with("@me")
        && (after_name.is_empty() || after_name.starts_with([' ', '\'', ',', '.', '!', '?', ';']));
    let opening = match (leads, script.names_author) {
        (true, _) => "",
        (false, true) => "({name}) ",
        (false, false) if spaced => "{name} ",
        (false, false) => "{name}",
    };
    let stop = if text.ends_with(char::is_alphanumeric) && !ends_in_quote(text) {
        "."
    } else {
        ""
    };
    let template = format!("{opening}{}{stop}{}", script.template, Style::Plain.mark());
    let seen = Part::seen(Notice::Normal, template.as_str());
    let loudness = SAY.loudness(None);
    let part = if script.quotes.is_empty() {
        seen
    } else {
        Part::all(template.as_str(), vec![seen, SAY.part(loudness)])
    };
    let mut event = Event::by(me, part).with("name", me);
    event.target = script
        .cast
        .iter()
        .copied()
        .find(|&id| stage.world[id].is_alive());
    event.cast.extend(
        script
            .cast
            .iter()
            .enumerate()
            .map(|(n, &id)| (format!("r{n}").into(), id)),
    );
    event.quotes = script.quotes.into_iter().collect();
    stage.express(event, loudness);
    Ok(())
}

fn ends_in_quote(text: &str) -> bool {
    matches!(stretches(text).last(), Some(Stretch::Quoted(_)))
}

fn scene(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let projects = super::settings::switch(rest, !stage.world.profile(me).projects)?;
    stage.world.profile_mut(me).projects = projects;
    stage.tell(
        me,
        if projects {
            "You now play to the whole room. Whispers stay private."
        } else {
            "You now play only to those around you."
        },
    );
    Ok(())
}
