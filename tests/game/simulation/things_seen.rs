//! The narration names no thing that perception keeps from its reader. This check alone takes the game's word for
//! what is perceived, so it finds only where the two disagree.

use earshot::game::Game;
use earshot::world::Id;
use earshot::world::definition::Kind;

use super::facts::Name;
use super::step::{Step, Verdict};

/// Whether a reader could know of anything by that name: it is in view or in hand, is shown by someone in view, or makes itself heard.
fn may_know(game: &Game, reader: &str, name: &str, is_looking: bool) -> bool {
    let world = game.world();
    let view = game.view(world.player(reader).unwrap());
    let far_side = |id: Id| {
        world
            .far_end(id)
            .is_some_and(|end| world[end].node() == view.room)
    };
    world
        .everything()
        .filter(|&id| world[id].def.name.text().contains(name) && !world[id].kind().is_node())
        .any(|id| {
            let is_shown = !is_looking
                && world
                    .carrier(id)
                    .is_some_and(|carrier| view.sees(carrier) || carrier == view.me);
            let is_own = world.carrier(id) == Some(view.me);
            view.can_name(id)
                || is_shown
                || is_own
                || far_side(id)
                || (world[id].def.exit.is_some() && world[id].node() == view.room)
        })
}

/// Checks the replies to commands that change nothing, for which the world now is the world as it was seen.
pub fn check(game: &Game, step: &Step) -> Verdict {
    let world = game.world();
    let Some(line) = step.line() else {
        return Ok(());
    };
    if ![
        "look",
        "where",
        "inventory",
        "earshot",
        "map",
        "say",
        "whisper",
        "emote",
    ]
    .contains(&line.verb())
    {
        return Ok(());
    }
    let is_looking = line.verb() != "emote";
    for id in world
        .everything()
        .filter(|&id| world[id].kind() == Kind::Thing && world[id].def.name.adjectives() > 0)
    {
        let name = world[id].def.name.text();
        let is_a_room = || {
            world
                .everything()
                .any(|room| world[room].kind() == Kind::Room && world[room].def.name.text() == name)
        };
        let leaked = |(reader, text): &(&Name, &String)| {
            text.contains(name) && !may_know(game, reader, name, is_looking) && !is_a_room()
        };
        if let Some((reader, text)) = step.read.iter().find(leaked) {
            return Err(format!(
                "{reader} read of the {name}, which they cannot perceive: {text}"
            ));
        }
    }
    Ok(())
}
