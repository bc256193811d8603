//! What a storyteller hears through a creature whose voice they have: enough to answer, and no secrets.

use crate::context::{Context, Remit, Witness};
use crate::perception::understood_words;
use crate::resolve::known_as;
use crate::text::{StoryMark, Style};
use crate::world::Id;
use crate::world::event::{Event, ORDINARY_SPEECH};

/// Passes on what a creature made out of a player's speech, where its storyteller made out less. `level` is that of
/// the speech as a whole.
pub(super) fn pass_on(context: &mut Context, event: &Event, level: i32, listeners: &[Witness]) {
    let speaker = event.source;
    let mut told = Vec::new();
    for listener in listeners {
        let world = &context.world;
        let (Some(teller), Some(words)) = (world.voicer(listener.id), &listener.words) else {
            continue;
        };
        let Some(remit) = Remit::of(&context.world, &context.sessions, teller) else {
            continue;
        };
        // A creature is no interpreter for an ordinary player.
        if event.quotes.divide_listeners() && !remit.is_staff() {
            continue;
        }
        let may_hear = world.is_player(speaker)
            && world[teller].node() == world[listener.id].node()
            && world[teller].node() == world[speaker].node()
            && remit.reaches(world, speaker)
            && is_open_to(listener.id, event, level);
        if !may_hear || told.contains(&teller) {
            continue;
        }
        let made_out = |id: Id| context.view(id).perceive(event).map_or(0, |got| got.words);
        let follows_better = event.quotes.iter().any(|quote| {
            let known = |id| {
                understood_words(world, id, quote)
                    .into_iter()
                    .flatten()
                    .count()
            };
            known(listener.id) > known(teller)
        });
        if made_out(listener.id) <= made_out(teller) && !follows_better {
            continue;
        }
        told.push(teller);
        let view = context.view(teller);
        let words = Style::Speech.paint(&words.replace('"', "'"));
        let line = view.phrase(
            "{it} [hear] {speaker} say, \"{words}\"",
            &[("it", listener.id), ("speaker", speaker)],
            &[("words", &words)],
        );
        let known_as = known_as(&view, speaker);
        context.relay(&[teller], &StoryMark::Private.on(&line), speaker, known_as);
    }
}

/// Whether all of some speech is either said aloud or said to this listener.
fn is_open_to(listener: Id, event: &Event, level: i32) -> bool {
    event.quotes.iter().all(|quote| {
        let loudness = quote.posed.map_or(level, |posed| posed.loudness);
        loudness >= ORDINARY_SPEECH || quote.listener().or(event.target) == Some(listener)
    })
}
