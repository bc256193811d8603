//! Help. That of each verb stands beside the verb.

use std::collections::BTreeMap;

use super::dispatch::verb_named;
use super::refusals::excerpt;
use super::{Command, FAMILIES, Outcome, Stage, Verb};
use crate::english::{and_list, capitalise, or_list};
use crate::narration::{lines, paragraph};
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::{Manner, Reach, Social};

pub const VERBS: &[Verb] = &[Verb {
    names: &["help", "?", "commands"],
    usage: "help [COMMAND|TOPIC|WORD]",
    help: "Explains a command, a topic, a social or an adverb. With the start of a word, it lists all that begin so.",
    run: help,
}];

const TOPICS: [(&str, &str); 5] = [
    (
        "start",
        "You have a place in the room, and so has everyone else. Only those around you hear all that you say.\n\
         'look' shows who is where, and 'look table' shows one thing.\n\
         'sit at table' takes a seat, and 'join ann' takes you to someone.\n\
         'say hello' speaks, 'whisper to ann hello' is private, and 'earshot' tells you who would hear.\n\
         'smile', 'bow stiffly to ann' and ':shakes off the rain' show what you do.\n\
         'describe' and 'pronouns' say who you are.\n\
         Nobody can touch you unless you agree. 'help proximity' explains it all in one screen.",
    ),
    (
        "proximity",
        "Everyone is at something: on a stool, which is at a table, which is near the corner. 'where' shows your chain.\n\
         There are five distances. Someone is adjacent if you are near or close to each other, nearby if you share a table, \
         in the vicinity if you share a corner, in the chamber if you share only the room, and bordering if they are next door.\n\
         In a quiet room a whisper is clear to someone adjacent, and half caught nearby. Speech is clear in the vicinity, \
         a shout across the room, and a scream next door. Noise, a crowd or a curtain shortens all of these. Speaking to someone, \
         or listening to them, brings you one distance closer. Ordinary actions are seen only nearby.\n\
         Going to a thing is immediate. Going to a person takes up to three steps, each an 'approach': to where they are, then near \
         them, which takes a few seconds and fails if they move, and then close, which they must accept. 'leave' takes you away again.\n\
         See also 'help consent', 'help earshot' and 'help prepositions'.",
    ),
    (
        "prepositions",
        "Near: near, by, beside, next to, behind, in front of, before, over, above and at. Anyone may take these, and all but 'at' suit a person too.\n\
         Intimate: close to, against, under, beneath, below, on, upon, across and around. To a person, these need their consent.\n\
         Containing: in, inside and attached to. What is placed so goes along when the container moves.\n\
         Others: 'with' and 'among' put you wherever the other is. There are also 'in the middle of' and 'at the edge of'.",
    ),
    (
        "names",
        "Any words of a name will do, in any letter case: 'spoon', 'silver', 'the silver spoon'. If they fit several things, you are \
         asked which, and can answer with a word. Among like things, use 'second mug' or 'mug on bar'. You can also say 'my hat', \
         'ann's hat', 'it', 'him', 'her' and 'them', and to get, drop and put, 'three coins' and 'all'.",
    ),
    (
        "masks",
        "While your face is hidden, others know you only as a figure, and cannot use your name in commands. A disguise fools some \
         and not others, and watching someone helps to see through it. 'who', pages and channels always use true names, and tell nobody \
         where you are. Blocks and consent lists hold whatever anyone wears, and can be set on a figure.",
    ),
];

const MOST_FOUND: usize = 60;

fn help(stage: &mut Stage, &Command { me, rest, .. }: &Command) -> Outcome {
    let word = rest.to_lowercase();
    let library = stage.world.library();
    let in_group = |social: &&std::sync::Arc<Social>| {
        social.group == word.strip_prefix("socials ").unwrap_or(&word)
    };
    let group: Vec<&str> = library
        .socials
        .values()
        .filter(in_group)
        .map(|social| social.verb.as_str())
        .collect();
    let text = if word.is_empty() {
        index(stage, me)
    } else if let Some((_, text)) = TOPICS
        .iter()
        .find(|(topic, _)| *topic == word || topic.strip_suffix('s') == Some(&word))
    {
        (*text).to_owned()
    } else if let Some(verb) = verb_named(&word, stage.role(me)) {
        let also = if verb.names.len() > 1 {
            format!("Also typed as {}.", or_list(&verb.names[1..]))
        } else {
            String::new()
        };
        lines(
            verb.usage
                .lines()
                .map(|usage| Style::Command.paint(usage))
                .chain([paragraph([verb.help, &also])]),
        )
    } else if let Some(social) = library.socials.get(&word) {
        explain_social(social)
    } else if !group.is_empty() {
        format!("{}.", capitalise(&and_list(&group)))
    } else if matches!(&*word, "socials" | "social" | "verbs") {
        let mut groups: BTreeMap<&str, usize> = BTreeMap::new();
        library
            .socials
            .values()
            .for_each(|social| *groups.entry(&social.group).or_default() += 1);
        let groups: Vec<String> = groups
            .iter()
            .map(|(group, count)| format!("{group} ({count})"))
            .collect();
        format!(
            "A social is a ready-made action. It can take an adverb, a target and speech: 'bow stiffly to ann \"Good evening', \
             'wave my hat at bob', 'touch ann's sleeve'. Any that touches someone asks them first.\n\
             'help socials GROUP' lists a group: {}.",
            and_list(&groups)
        )
    } else if matches!(&*word, "adverbs" | "adverb") {
        format!(
            "There are {} adverbs for socials and speech. In a social the first few letters will do. Some make an act subtler or bolder, \
             so that it is noticed less or more far off. 'help gra' lists all that begin so, and 'help adverbs g' those under one letter.",
            library.adverbs.len()
        )
    } else if let Some(manner) = library.adverbs.get(&word) {
        let effect = match manner {
            Manner::Subtler => " It makes an act subtler, so that only those closer notice.",
            Manner::Plain => "",
            Manner::Bolder => " It makes an act bolder, so that it is noticed farther off.",
        };
        format!("An adverb, as in 'nod {word}' or '{word} say hello'.{effect}")
    } else {
        search(stage, me, &word)?
    };
    stage.tell(me, text);
    Ok(())
}

fn index(stage: &Stage, me: Id) -> String {
    let families = FAMILIES
        .iter()
        .filter(|family| family.role <= stage.role(me))
        .map(|family| {
            let names: Vec<&str> = family.all().map(|verb| verb.names[0]).collect();
            format!(
                "{} {}",
                Style::Title.paint(&format!("{}:", family.heading)),
                names.join(", ")
            )
        });
    let topics: Vec<&str> = TOPICS
        .iter()
        .map(|(topic, _)| *topic)
        .chain(["socials", "adverbs"])
        .collect();
    lines(families.chain([
        format!("{} {}", Style::Title.paint("Topics:"), topics.join(", ")),
        "Type 'help' and any of these. If you are new, begin with 'help start'.".to_owned(),
    ]))
}

fn explain_social(social: &Social) -> String {
    let target = format!(
        "{}NAME",
        if social.preps.is_empty() {
            String::new()
        } else {
            format!("{} ", social.preps.join("|"))
        }
    );
    let target = if social.needs_target {
        target
    } else {
        format!("[{target}]")
    };
    let thing = social.with.as_ref().map_or("", |_| " [with THING]");
    let reach = match social.reach {
        Reach::Far => "It can be aimed at anyone in the room.",
        Reach::Near => "It first takes you near whoever it is aimed at.",
        Reach::Intimate if social.stays_close => {
            "Done to a person it needs their consent, and leaves you close."
        }
        Reach::Intimate => "Done to a person it needs their consent.",
    };
    format!(
        "{}\nA social, in the group '{}'. {reach}",
        Style::Command.paint(&format!(
            "{} [ADVERB] {target}{thing} [\"TEXT\"]",
            social.verb
        )),
        social.group
    )
}

fn search(stage: &Stage, me: Id, word: &str) -> Result<String, String> {
    let library = stage.world.library();
    let (start, only_adverbs) = word
        .strip_prefix("adverbs ")
        .map_or((word, false), |start| (start, true));
    let commands = super::verbs_for(stage.role(me))
        .map(|verb| verb.names[0])
        .collect();
    let kinds: [(&str, Vec<&str>); 3] = [
        ("Commands", commands),
        (
            "Socials",
            library.socials.keys().map(String::as_str).collect(),
        ),
        (
            "Adverbs",
            library.adverbs.keys().map(String::as_str).collect(),
        ),
    ];
    let found = lines(
        kinds
            .into_iter()
            .skip(if only_adverbs { 2 } else { 0 })
            .map(|(kind, names)| {
                let mut begun: Vec<&str> = names
                    .into_iter()
                    .filter(|name| name.starts_with(start))
                    .collect();
                let more = if begun.len() > MOST_FOUND && !only_adverbs {
                    ", and more"
                } else {
                    ""
                };
                begun.truncate(if only_adverbs { usize::MAX } else { MOST_FOUND });
                if begun.is_empty() {
                    String::new()
                } else {
                    format!("{kind}: {}{more}.", begun.join(", "))
                }
            }),
    );
    match stage.closest_command(me, word) {
        _ if !found.is_empty() => Ok(found),
        Some(closest) => Err(format!(
            "There is no help on \"{}\". Did you mean 'help {closest}'?",
            excerpt(word)
        )),
        None => Err(format!(
            "There is no help on \"{}\". 'help' lists what there is.",
            excerpt(word)
        )),
    }
}
