//! What players are told of scenes. All of it is out of character, and none of it names a member who is not seen.

use crate::context::Context;
use crate::english::{and_list, capitalise};
use crate::logs::{LogHead, Writing};
use crate::text::Style;
use crate::world::{Id, Scene, World};

const LOG_IS_KEPT: &str = "Its members keep a log of what they perceive here, your words and acts included. Only their \
                           own acts can be published.";

pub fn notify(context: &mut Context, reader: Id, text: &str) {
    let mark = Style::Aside.paint("<Scene>");
    context.inform(&[reader], &format!("{mark} {text}"));
}

/// A title or a summary, unless a block lay between its writer and this reader when it was written. One made later
/// hides nothing, or blocking each suspect in turn would tell who runs a scene.
pub fn words_for(
    world: &World,
    reader: Id,
    log: &LogHead,
    writing: Option<&Writing>,
) -> Option<String> {
    let writing = writing?;
    let writer = log.members[writing.by].character.as_ref();
    let writer = writer.and_then(|key| world.cast().get(key));
    let is_blocked = match (world.cast().get(&world[reader].key), writer) {
        (Some(reader), Some(writer)) => world
            .first_block(reader, writer.account)
            .is_some_and(|since| since <= writing.at),
        _ => false,
    };
    (!is_blocked).then(|| Style::Authored.paint(&writing.text))
}

/// `scene 12, "The Reckoning"`.
pub fn called(world: &World, reader: Id, log: &LogHead) -> String {
    match words_for(world, reader, log, log.title.as_ref()) {
        Some(title) => format!("scene {} (\"{title}\")", log.number),
        None => format!("scene {}", log.number),
    }
}

/// Tells someone who is not in a scene that it is being logged. `opening` has a slot for what it is called.
pub(super) fn tell_of_log(context: &mut Context, reader: Id, scene: &Scene, opening: &str) {
    let Some(session) = context.sessions.get_mut(reader) else {
        return;
    };
    session.scene.told_of = Some(scene.number());
    let (name, way_in) = if scene.is_private {
        ("a private scene".to_owned(), "")
    } else {
        (
            called(&context.world, reader, &scene.log),
            " To take part, 'scene join'.",
        )
    };
    let opening = capitalise(&opening.replace("{scene}", &name));
    notify(context, reader, &format!("{opening} {LOG_IS_KEPT}{way_in}"));
}

/// Tells all the others in a room that a log has begun to be kept there.
pub(super) fn tell_room(context: &mut Context, member: Id, scene: &Scene, opening: &str) {
    let world = &context.world;
    for reader in world.room(world[member].node()).people.clone() {
        if reader != member {
            tell_of_log(context, reader, scene, opening);
        }
    }
}

/// Tells the other players in a scene of something that one has done, if they see who. The template's role is `it`.
pub fn tell_members_who_see(context: &mut Context, scene: &Scene, doer: Id, template: &str) {
    for reader in context.world.players_in(scene) {
        let view = context.view(reader);
        if reader != doer && view.sees(doer) && !context.world.blocked(doer, reader) {
            let text = view.about(doer, template);
            notify(context, reader, &text);
        }
    }
}

/// It does not say who is asking, who may have played in a mask.
pub fn ask_to_share(context: &mut Context, reader: Id, logs: &[u64]) {
    let numbers: Vec<String> = logs.iter().map(u64::to_string).collect();
    let Some(first) = numbers.first() else { return };
    let which = match numbers.len() {
        1 => "the log of scene",
        _ => "the logs of scenes",
    };
    let all = and_list(&numbers);
    let text = format!(
        "Another member would like to publish {which} {all}. Nothing is published unless you agree. 'scene share {first}' \
         says what it would mean."
    );
    notify(context, reader, &text);
}
