//! Starting, joining and leaving a scene, and walking in and out of one.

use super::ending::{away, carry_on, review_in_time, save};
use super::notices::{
    ask_to_share, called, notify, tell_members_who_see, tell_of_log, tell_room, words_for,
};
use crate::context::Context;
use crate::english::capitalise;
use crate::logs::{self, Involvement, LogHead, LogMember, MemberNumber, Writing};
use crate::text::plain;
use crate::world::{Attendance, Id, Scene, SceneTally, World};

/// The most who can ever have joined one scene.
pub const MOST_MEMBERS: usize = 100;

const WHAT_IT_MEANS: &str = "You play to the whole room, though whispers stay private, and what you perceive is logged for you.";

/// `is_logged` is false when the game has no room for another log.
pub fn start(
    context: &mut Context,
    me: Id,
    title: Option<String>,
    is_private: bool,
    is_logged: bool,
) {
    leave_any(context, me);
    let view = context.view(me);
    let place = if view.sees(view.room) {
        plain(&view.the(view.room))
    } else {
        "the dark".to_owned()
    };
    let title = title.map(|text| Writing {
        text,
        by: 0,
        at: context.world.now,
    });
    let world = &mut context.world;
    let mut scene = Scene {
        log: LogHead {
            number: world.next_scene_number(),
            title,
            place,
            started: world.date_ms(),
            ..LogHead::default()
        },
        room: world[world[me].node()].key.clone(),
        is_private,
        attendance: Vec::new(),
        invited: Vec::new(),
        tally: SceneTally {
            is_full: !is_logged,
            ..SceneTally::default()
        },
    };
    take_place(context, me, &mut scene);
    review_in_time(&mut context.world);
    let name = called(&context.world, me, &scene.log);
    let who_joins = if is_private {
        "Only those whom you 'scene invite' can join."
    } else {
        "Anyone here can join."
    };
    notify(
        context,
        me,
        &format!("You start {name}. {WHAT_IT_MEANS} {who_joins}"),
    );
    tell_room(context, me, &scene, "{scene} begins here.");
}

/// Whether the scene would have them. It tells them of nobody but themself: a block is no bar, since trying would then
/// be a test of who is there.
pub fn may_join(world: &World, me: Id, scene: &Scene) -> bool {
    let key = &world[me].key;
    let account_of = |key: &str| world.cast().get(key).map(|character| character.account);
    let mut members = scene.log.members.iter().zip(&scene.attendance);
    let was_removed = members.any(|(member, attendance)| {
        *attendance == Attendance::Removed
            && member.character.as_deref().and_then(account_of) == account_of(key)
    });
    let is_welcome = !scene.is_private || scene.log.seat_of(key).is_some();
    let is_in_it = scene
        .current_members()
        .any(|(_, character)| character == key);
    is_in_it || scene.invited.contains(key) || (is_welcome && !was_removed)
}

pub fn has_room(world: &World, me: Id, scene: &Scene) -> bool {
    scene.log.members.len() < MOST_MEMBERS || scene.log.seat_of(&world[me].key).is_some()
}

/// The scene here that someone most likely means: their own, one that has invited them, or the oldest in play.
pub fn scene_to_join(world: &World, me: Id) -> Option<&Scene> {
    let key = &world[me].key;
    let here = world.scenes.in_room(&world[world[me].node()].key);
    let open = here.filter(|scene| may_join(world, me, scene) && has_room(world, me, scene));
    let mut best: Option<(u8, &Scene)> = None;
    for scene in open {
        let rank = if scene
            .current_members()
            .any(|(_, character)| character == key)
        {
            3
        } else if scene.invited.contains(key) {
            2
        } else if scene.is_being_played() {
            1
        } else {
            continue;
        };
        if best.is_none_or(|(highest, _)| rank > highest) {
            best = Some((rank, scene));
        }
    }
    best.map(|(_, scene)| scene)
}

/// It must be a scene here that would have them.
pub fn join(context: &mut Context, me: Id, mut scene: Scene) {
    let own = context.world.scenes.of_character(&context.world[me].key);
    if own.is_some_and(|(own, _)| own.number() != scene.number()) {
        leave_any(context, me);
    }
    let was_played = scene.is_being_played();
    take_place(context, me, &mut scene);
    let name = called(&context.world, me, &scene.log);
    notify(context, me, &format!("You join {name}. {WHAT_IT_MEANS}"));
    if let Some(summary) = words_for(&context.world, me, &scene.log, scene.log.summary.as_ref()) {
        notify(context, me, &format!("So far: {summary}"));
    }
    tell_members_who_see(context, &scene, me, "{it} [join] the scene.");
    if !was_played {
        tell_room(context, me, &scene, "{scene} is taken up again here.");
    }
}

fn take_place(context: &mut Context, me: Id, scene: &mut Scene) {
    let key = context.world[me].key.clone();
    let character = context.world.cast().get(&key);
    let member = scene.log.seat_of(&key).unwrap_or_else(|| {
        scene.log.members.push(LogMember {
            character: Some(key.clone()),
            joined_after: scene.tally.entries,
            is_guest: character.is_some_and(|character| character.account.is_a_guests()),
            involvement: Involvement::Passing,
            ..LogMember::default()
        });
        scene.attendance.push(Attendance::Playing);
        scene.attendance.len() - 1
    });
    scene.attendance[member] = Attendance::Playing;
    scene.invited.retain(|invited| *invited != key);
    scene.tally.last_played = context.world.now;
    if let Some(change) = logs::shelve(&scene.log, member) {
        context.archive.write(change);
    }
    if let Some(session) = context.sessions.get_mut(me) {
        session.scene.told_of = Some(scene.number());
    }
    save(context, scene.clone());
}

fn leave_any(context: &mut Context, me: Id) {
    if let Some((scene, member)) = context.world.scenes.of_character(&context.world[me].key) {
        leave(context, me, scene.clone(), member, Attendance::Left);
    }
}

/// `how` is [`Attendance::Left`] or [`Attendance::Removed`].
pub fn leave(
    context: &mut Context,
    me: Id,
    mut scene: Scene,
    member: MemberNumber,
    how: Attendance,
) {
    if context.world.scene_of(me).is_some() {
        tell_members_who_see(context, &scene, me, "{it} [be] no longer in the scene.");
    }
    let name = called(&context.world, me, &scene.log);
    let is_last = scene.current_members().count() == 1;
    let mut text = match how {
        Attendance::Removed => format!("You have been removed from {name}."),
        _ if is_last => format!("You leave {name}, which ends it."),
        _ => format!("You leave {name}."),
    };
    text += " You now play only to those around you.";
    if scene.tally.entries > scene.log.members[member].joined_after {
        text += &format!(" 'scene log {}' reads your log.", scene.number());
    }
    notify(context, me, &text);
    scene.attendance[member] = how;
    carry_on(context, scene);
}

/// Someone may have changed rooms, or come or gone from the world.
pub fn look_around(context: &mut Context, id: Id) {
    let world = &context.world;
    if world.scenes.is_empty() || !world.is_player(id) {
        return;
    }
    if let Some((scene, member)) = world.scenes.of_character(&world[id].key) {
        let is_there = world[id].is_present() && world[world[id].node()].key == scene.room;
        let look = world.outward_look(id).map(|look| look.indefinite());
        match &scene.attendance[member] {
            Attendance::Playing if !is_there => step_out(context, id, scene.clone(), member),
            // One who came back in another look and was at once a member would be known by that.
            Attendance::Away { guise, .. } if is_there && guise.as_deref() == look => {
                step_in(context, id, scene.clone(), member)
            }
            _ => {}
        }
    }
    warn_of_logs(context, id);
}

fn step_out(context: &mut Context, me: Id, mut scene: Scene, member: MemberNumber) {
    scene.attendance[member] = away(&context.world, Some(me));
    let name = called(&context.world, me, &scene.log);
    notify(
        context,
        me,
        &format!("You step out of {name}, and will be in it again when you come back."),
    );
    save(context, scene);
}

fn step_in(context: &mut Context, me: Id, mut scene: Scene, member: MemberNumber) {
    let was_played = scene.is_being_played();
    // Passing through the room keeps no scene from falling silent.
    scene.attendance[member] = Attendance::Playing;
    save(context, scene.clone());
    if let Some(session) = context.sessions.get_mut(me) {
        session.scene.told_of = None;
    }
    if !was_played {
        tell_room(context, me, &scene, "{scene} is taken up again here.");
    }
}

/// Tells someone, once for each time that they come in, that a log is kept where they are.
fn warn_of_logs(context: &mut Context, id: Id) {
    let world = &context.world;
    let Some(session) = context.sessions.get_mut(id) else {
        return;
    };
    let here = || world.scenes.in_room(&world[world[id].node()].key);
    if here().any(|scene| session.scene.told_of == Some(scene.number())) {
        return;
    }
    let own = world
        .scenes
        .of_character(&world[id].key)
        .map(|(scene, _)| scene.number());
    let own_here = here().find(|scene| Some(scene.number()) == own);
    session.scene.told_of = own_here.map(Scene::number);
    let others = here().filter(|scene| Some(scene.number()) != own && scene.is_being_played());
    // An open one is told of before a private one, since it can be joined.
    let other = others.min_by_key(|scene| scene.is_private).cloned();
    if let Some(scene) = own_here {
        let name = called(world, id, &scene.log);
        let text = match world.scene_of(id) {
            Some(_) => format!("You are in {name}. 'scene recap' shows where it has got to."),
            None => capitalise(&format!(
                "{name} is logged here. You look different, so you are not in it again until you 'scene join'."
            )),
        };
        notify(context, id, &text);
    }
    if let Some(scene) = other {
        tell_of_log(context, id, &scene, "{scene} is being played here.");
    }
}

/// What someone who has logged in is told and asked.
pub fn greet(context: &mut Context, me: Id) {
    if context.world.profile(me).projects {
        context.world.profile_mut(me).projects = false;
        notify(
            context,
            me,
            "You had 'scene on', which now puts you in a scene with a log. 'scene off' leaves it.",
        );
        match scene_to_join(&context.world, me).cloned() {
            Some(scene) => join(context, me, scene),
            None => start(context, me, None, false, true),
        }
    }
    look_around(context, me);
    let key = context.world[me].key.clone();
    let logs = context.world.take_log_questions(&key);
    ask_to_share(context, me, &logs);
}
