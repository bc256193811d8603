//! Whom an entry on a list is about, and what the list may call them.

use crate::context::Context;
use crate::grammar::Words;
use crate::perception::View;
use crate::resolve::{self, Refusal, excerpt};
use crate::text::plain;
use crate::world::{Id, KnownAs, Listed, World};

const UNSEEN_LABEL: &str = "someone unseen";

/// Someone who is to be put on a list.
pub(in crate::commands) struct Nominee {
    /// What the list will say.
    pub(in crate::commands) listed: Listed,
    /// Given only for one who was named as being here.
    pub(in crate::commands) here: Option<Id>,
}

/// Someone who is seen or felt here, the last unseen voice, or any player by name. The label is never more than
/// the player can tell, or has typed.
pub(in crate::commands) fn nominee(
    context: &mut Context,
    me: Id,
    words: &[&str],
) -> Result<Nominee, Refusal> {
    let recalled = context.sessions.recall(me);
    let world = &context.world;
    let view = context.view(me);
    let nominee = match (resolve::person(&view, words), words) {
        (Err(question), _) if question.is_question() => return Err(question),
        // Someone who is only felt keeps their name if that is what they were called by.
        (Ok(id), _)
            if !view.sees(id)
                && world.knows_true_name(me, id)
                && world.is_called(id, &words.join(" ")) =>
        {
            Nominee {
                listed: by_name(world, &words.join(" "))?,
                here: Some(id),
            }
        }
        (Ok(id), _) => Nominee {
            listed: as_seen(&view, id),
            here: Some(id),
        },
        (Err(_), ["someone" | "voice"]) => {
            let mut askers = world
                .person(me)
                .requests_to_answer()
                .map(|request| request.asker.id());
            let asker = askers.find(|&id| world.exists(id) && !view.sees(id));
            let mut authors = recalled
                .iter()
                .rev()
                .filter_map(|line| line.author.as_ref());
            let voice = authors
                .find(|author| author.wrote_it && author.was_unseen && author.key != world[me].key);
            let who = asker
                .map(|id| &world[id].key)
                .or(voice.map(|author| &author.key));
            let who = who
                .ok_or("Nobody unseen has lately spoken to you, or asked anything of you.")?
                .clone();
            // A voice may since have come into the light, where moving its owner would show whose it was.
            Nominee {
                listed: Listed {
                    who,
                    label: UNSEEN_LABEL.to_owned(),
                    known_as: KnownAs::Unseen,
                },
                here: asker,
            }
        }
        (Err(_), _) => Nominee {
            listed: by_name(world, &words.join(" "))?,
            here: None,
        },
    };
    if nominee.listed.who == world[me].key {
        return Err("That needs someone other than yourself.".into());
    }
    Ok(nominee)
}

fn by_name(world: &World, name: &str) -> Result<Listed, Refusal> {
    let unknown = || {
        format!(
            "There is nobody called \"{}\", here or elsewhere.",
            excerpt(name)
        )
    };
    let character = world
        .cast()
        .named(name)
        .map_err(|miss| miss.sentence(unknown()))?;
    Ok(Listed {
        who: character.key.clone(),
        label: character.name.text().to_owned(),
        known_as: KnownAs::Name,
    })
}

fn as_seen(view: &View, id: Id) -> Listed {
    let (label, known_as) = if !view.sees(id) {
        (UNSEEN_LABEL.to_owned(), KnownAs::Unseen)
    } else if let Some(look) = view.recognises(id).appearance(view.world(), id) {
        (look.indefinite().to_owned(), KnownAs::Figure)
    } else if let Some(look) = resolve::appearance(view, id) {
        (look.indefinite().to_owned(), resolve::known_as(view, id))
    } else {
        (plain(&view.the(id)), KnownAs::Name)
    };
    Listed {
        who: view.world()[id].key.clone(),
        label,
        known_as,
    }
}

/// The labels that words name: the very one if it is there, so that "fox" is not also "a figure in a fox mask".
pub(in crate::commands) fn labels_named<'a>(
    entries: impl Iterator<Item = &'a Listed>,
    words: &[&str],
) -> Vec<String> {
    let words = if words == ["voice"] {
        &["unseen"]
    } else {
        words
    };
    let mut exact = Vec::new();
    let mut partial = Vec::new();
    for entry in entries {
        let label = Words::new(&entry.label);
        let label = label.list();
        if label == words {
            exact.push(entry.label.clone());
        } else if !words.is_empty() && words.iter().all(|word| label.contains(word)) {
            partial.push(entry.label.clone());
        }
    }
    if exact.is_empty() { partial } else { exact }
}
