//! Admins' commands for things: clearing them away in bulk, and getting one back from someone who is away.

use crate::commands::community::{character_named, player_named};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, counted};
use crate::grammar::split_at_word;
use crate::narration::clustered;
use crate::resolve::{Outcome, Refusal};
use crate::rules::things;
use crate::world::definition::Notice;
use crate::world::event::Event;
use crate::world::{Id, Letter, Player, Prox, World};

pub(in crate::commands) const CLEARING: &[Verb] = &[
    Verb {
        names: &["clear"],
        usage: "clear [everywhere]\nclear WORDS|all [everywhere]\nclear from NAME",
        help: "Destroys things that were made in play: those with these words in their name or all of them, in this room or \
               everywhere, or all that one player has had made. That includes what builders have spawned, and what is in chests. \
               What players carry, and what was authored, stays. Without words, it only shows what there is to clear.",
        handler: Handler::Run(clear),
    },
    Verb {
        names: &["recover"],
        usage: "recover from NAME\nrecover THING from NAME",
        help: "Shows what a player has logged out with, or takes one thing from them. They are told of it when they return.",
        handler: Handler::Run(recover),
    },
];

const MOST_KINDS: usize = 40;

fn has_all_words(world: &World, id: Id, words: &[&str]) -> bool {
    let name = &world[id].def.name;
    words
        .iter()
        .all(|word| name.has_word(word) || name.has_plural_word(word))
}

fn listed(world: &World, things: &[Id]) -> String {
    and_list(&clustered(world, things.iter().copied(), MOST_KINDS))
}

fn clear(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let world = &context.world;
    let words = command.words();
    let words = words.list();
    let (mut doomed, name): (Vec<Id>, &[&str]) = match &words[..] {
        ["from", name @ ..] => (
            world
                .made_by(&character_named(world, &name.join(" "))?.key)
                .collect(),
            &["all"],
        ),
        [name @ .., "everywhere"] => (world.everything().collect(), name),
        name => (world.subtree(world[me].node()), name),
    };
    doomed.retain(|&id| {
        world.is_made(id)
            && world.can_destroy(id)
            && !world.is_carried_by_player(id)
            && !world.is_home(id)
    });
    doomed.retain(|&id| matches!(name, ["all" | "everything"]) || has_all_words(world, id, name));
    if doomed.is_empty() {
        return Err(
            "There is nothing to clear. Only what was made in play, and is not carried, can be."
                .into(),
        );
    }
    let names = listed(world, &doomed);
    if name.is_empty() {
        context.tell(me, format!("You could clear {names}. See 'help clear'."));
        return Ok(());
    }
    context.audit(
        command.actor,
        format!(
            "clear {} ({})",
            words.join(" "),
            counted(doomed.len(), "thing")
        ),
    );
    // Last first, which costs nothing in a long list of children.
    for id in doomed.into_iter().rev() {
        things::destroy(context, id);
    }
    context.tell(me, format!("You clear away {names}."));
    Ok(())
}

fn recover(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let words = command.words();
    let words = words.list();
    let (name, player) = match (&words[..], split_at_word(&words, &["from"])) {
        (["from", player @ ..], _) => (&[][..], player.join(" ")),
        (_, Some((name, player))) => (name, player.join(" ")),
        _ => {
            return Err(
                "Try 'recover from NAME' to see what they have, or 'recover THING from NAME'."
                    .into(),
            );
        }
    };
    let player = player_named(context, &player)?;
    let world = &context.world;
    let their_name = world.name_of(player).to_owned();
    let consent = world.consent_to_recover(command.actor, player.id());
    let consent = consent.ok_or_else(|| {
        format!("{their_name} is in the world. Ask them for it, or 'boot' them first.")
    })?;
    let belongings = world.load(player.id()).split_off(1);
    if name.is_empty() {
        let had = if belongings.is_empty() {
            "nothing".to_owned()
        } else {
            listed(world, &belongings)
        };
        context.tell(me, format!("{their_name} has {had}."));
        return Ok(());
    }
    let thing = belonging_named(world, player, &belongings, name)?;
    let checked = world
        .check_move_toward(thing, Prox::near(world.footing(me).1.parent), consent)
        .map_err(|_| "That cannot be moved just now.")?;
    let taken = world[thing].def.name.definite().to_owned();
    let admin = world.name_of(command.actor);
    let letter = Letter {
        from: None,
        at: world.now,
        text: format!("While you were away, {admin}, an admin, took {taken} from you."),
    };
    context.audit(
        command.actor,
        format!("recover {} from {their_name}", context.world[thing].key),
    );
    context.world.profile_mut(player.id()).letters.push(letter);
    context.world.make_move(checked);
    context.world.note_mention(me, thing);
    context.emit(
        &Event::act(
            me,
            Notice::Normal,
            "{actor} [produce] {a made} from nowhere.",
        )
        .with("made", thing)
        .except(me),
    );
    context.tell(
        me,
        format!("You take {taken} from {their_name}, who will be told."),
    );
    Ok(())
}

fn belonging_named(
    world: &World,
    player: Player,
    belongings: &[Id],
    name: &[&str],
) -> Result<Id, Refusal> {
    let mut found: Vec<Id> = belongings
        .iter()
        .copied()
        .filter(|&id| has_all_words(world, id, name))
        .collect();
    let is_exact = |id: &Id| {
        world[*id]
            .def
            .name
            .text()
            .eq_ignore_ascii_case(&name.join(" "))
    };
    if found.iter().any(is_exact) {
        found.retain(is_exact);
    }
    let their_name = world.name_of(player);
    match found[..] {
        [] => Err(format!(
            "{their_name} has nothing like that. 'recover from {their_name}' shows what they have."
        )
        .into()),
        [first, ..]
            if found
                .iter()
                .all(|&id| world[id].def.name == world[first].def.name) =>
        {
            Ok(first)
        }
        _ => Err(format!("{their_name} has {}. Say which.", listed(world, &found)).into()),
    }
}
