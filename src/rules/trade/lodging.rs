//! The beginning and the end of a tenancy. Nobody who is in the world is moved, or kept from leaving.

use super::dues::collect_dues;
use crate::context::Context;
use crate::english::{and_list, duration};
use crate::grammar::Prep;
use crate::narration::clustered;
use crate::resolve::Outcome;
use crate::rules::passage;
use crate::world::definition::{Kind, Lid, Notice};
use crate::world::event::Event;
use crate::world::{
    Action, Actor, Consent, Id, KeyTurn, Millis, Prox, Tenancy, Timer, World, millis,
};

/// The most terms that can be paid for ahead.
const MOST_TERMS: u64 = 12;
/// A tenant is warned this long before the end, or a quarter of the term if that is less.
const LONGEST_WARNING_MS: Millis = 3 * 86_400_000;
const MOST_KINDS_NAMED: usize = 12;

const RECLAIM: &str = "Your things are in safe keeping, and 'reclaim' brings them to you.";

/// Why a tenancy ends.
#[derive(Clone, Copy)]
pub enum TenancyEnd {
    Lapsed,
    GivenUp,
    ByStaff,
}

/// Takes a vacant room, or adds to the time in one's own.
pub fn take_room(context: &mut Context, actor: Actor, room: Id, terms: u64) -> Outcome {
    let me = actor.id();
    collect_dues(context, me);
    let world = &context.world;
    let name = world[room].def.name.definite().to_owned();
    let lease = world[room].def.extra.lease;
    let lease = lease.ok_or("That room is no longer to let.")?;
    let from = match world.tenancy(room) {
        Some(_) if !world.is_tenant(me, room) => return Err("That room is taken.".into()),
        Some(tenancy) => tenancy.ends.ok_or("You own it already.")?,
        None => {
            check_allowance_of_rooms(world, actor)?;
            world.now
        }
    };
    let terms = if lease.term.is_some() { terms } else { 1 };
    let term = lease.term.map(millis);
    let ends = term.map(|term| from.saturating_add(term.saturating_mul(terms)));
    if let Some(furthest) = term.map(|term| term * MOST_TERMS)
        && ends > Some(world.now + furthest)
    {
        return Err(format!("You can pay for up to {} ahead.", duration(furthest)).into());
    }
    let price = lease
        .price
        .times(terms)
        .ok_or("Nobody could afford that.")?;
    let world = &mut context.world;
    let sum = world.tell_sum(price);
    if !world.debit(me, price) {
        let purse = world.tell_sum(world.money(me));
        return Err(format!("That comes to {sum}, and you have {purse}.").into());
    }
    let mut tenancy = world.tenancy(room).cloned().unwrap_or(Tenancy {
        tenant: world[me].key.clone(),
        ends,
        guests: Vec::new(),
        barred: Vec::new(),
        description: String::new(),
        described_at: 0,
    });
    tenancy.ends = ends;
    world.state_mut(room).holdings.tenancy = Some(Box::new(tenancy));
    note_rooms(world, me);
    set_review(world, room);
    let length = time_left(world, room);
    let text = format!(
        "You pay {sum}, and {name} is yours {length}. 'rent' shows what you can do with it."
    );
    context.tell(me, text);
    Ok(())
}

/// Only the account's own player reads this refusal.
fn check_allowance_of_rooms(world: &World, actor: Actor) -> Outcome {
    let account = world.character(actor).account;
    let mut held = 0;
    for room in world.leased_rooms() {
        let tenancy = world.tenancy(room);
        let tenant = tenancy.and_then(|tenancy| world.cast().get(&tenancy.tenant));
        held += u32::from(tenant.is_some_and(|tenant| tenant.account == account));
    }
    if held >= world.library().rooms_per_account {
        return Err("Between them, your characters have as many rooms as one player may. 'rent end' gives one up.".into());
    }
    Ok(())
}

/// Has a tenant's account remember their rooms, under the ids that those now have.
fn note_rooms(world: &mut World, me: Id) {
    for room in world.rooms_of(me) {
        let entry = (world[me].key.clone(), world[room].key.clone());
        if !world.standing(me).dealings.rooms.contains(&entry) {
            world.change_own_standing(me, |standing| standing.dealings.rooms.push(entry));
        }
    }
}

/// "For six days", or "for good".
pub fn time_left(world: &World, room: Id) -> String {
    const HOUR_MS: Millis = 3_600_000;
    let Some(ends) = world.tenancy(room).and_then(|tenancy| tenancy.ends) else {
        return "for good".to_owned();
    };
    let left = ends.saturating_sub(world.now);
    // A week that was paid for a minute ago is still a week.
    let rounded = if left > 24 * HOUR_MS {
        left.next_multiple_of(HOUR_MS)
    } else {
        left
    };
    format!("for {}", duration(rounded))
}

/// When the tenant is to be warned, and when the tenancy ends.
fn deadlines(world: &World, room: Id) -> Option<(Millis, Millis)> {
    let ends = world.tenancy(room)?.ends?;
    let term = world[room].def.extra.lease.and_then(|lease| lease.term);
    let notice = term.map_or(Millis::MAX, |term| millis(term) / 4);
    Some((ends.saturating_sub(notice.min(LONGEST_WARNING_MS)), ends))
}

fn set_review(world: &mut World, room: Id) {
    if let Some((warning, ends)) = deadlines(world, room) {
        let next = if world.now < warning { warning } else { ends };
        world.set_timer(room, Timer::Tenancy, next.saturating_sub(world.now));
    }
}

fn warn(context: &mut Context, tenant: Id, room: Id) {
    let world = &context.world;
    if deadlines(world, room).is_some_and(|(warning, _)| warning <= world.now) {
        let name = world[room].def.name.definite();
        let left = time_left(world, room);
        let text = format!("You have {name} only {left} more. 'rent renew' keeps it longer.");
        context.tell(tenant, text);
    }
}

/// The time has come to warn a tenant, or to end their tenancy.
pub fn review_tenancy(context: &mut Context, room: Id) {
    let world = &mut context.world;
    let Some((_, ends)) = deadlines(world, room) else {
        return;
    };
    if ends <= world.now {
        return end_tenancy(context, room, TenancyEnd::Lapsed);
    }
    set_review(world, room);
    let tenancy = world.tenancy(room);
    if let Some(tenant) = tenancy.and_then(|tenancy| world.find(&tenancy.tenant)) {
        warn(context, tenant, room);
    }
}

/// Tells someone who has just logged in of a tenancy that is ending, or has ended.
pub fn greet_tenant(context: &mut Context, me: Id) {
    note_rooms(&mut context.world, me);
    for room in context.world.rooms_of(me) {
        warn(context, me, room);
    }
    if !context.world.lost_property_of(me).is_empty() {
        context.tell(
            me,
            format!("A room that you had is yours no longer. {RECLAIM}"),
        );
    }
}

/// Has someone who logged out in a let room, and has no welcome there now, come back outside its door.
pub fn keep_out_if_unwelcome(context: &mut Context, actor: Actor) {
    let me = actor.id();
    let world = &context.world;
    let Some(room) = world
        .let_room_around(me)
        .filter(|&room| !world.is_welcome(me, room))
    else {
        return;
    };
    let outside = room_outside(world, me, room);
    if passage::begin_in(context, actor, outside) {
        context.tell(me, "The room that you were in is let to someone who is not expecting you, so you come back outside it.");
    }
}

/// The first beyond a door that is nobody's own, or else the start.
fn room_outside(world: &World, me: Id, room: Id) -> Id {
    for door in world.ways_known_to(me, room) {
        if let Some(beyond) = world.far_end(door).map(|end| world[end].node())
            && world.let_room_around(beyond).is_none()
            && !world.is_leased(beyond)
        {
            return beyond;
        }
    }
    world.home_room(me)
}

pub fn end_tenancy(context: &mut Context, room: Id, why: TenancyEnd) {
    let world = &mut context.world;
    let tenancy = world.tenancy(room);
    let Some(tenant) = tenancy.and_then(|tenancy| world.cast().get(&tenancy.tenant).cloned())
    else {
        return;
    };
    let has_luggage = world.pack_luggage(room, &tenant);
    world.state_mut(room).holdings.tenancy = None;
    world.cancel_timer(room, &Timer::Tenancy);
    let entry = (tenant.key.clone(), world[room].key.clone());
    world.change_standing(tenant.account, |standing| {
        standing.dealings.rooms.retain(|other| *other != entry);
    });
    let name = world[room].def.name.definite();
    let mut news = match why {
        TenancyEnd::Lapsed => format!("Your time in {name} is up."),
        TenancyEnd::GivenUp => format!("You give up {name}."),
        TenancyEnd::ByStaff => format!("The staff have ended your tenancy of {name}."),
    };
    if has_luggage {
        news = format!("{news} {RECLAIM}");
    }
    let body = world.find(&tenant.key);
    if body.is_some_and(|body| world[body].node() == room) {
        news.push_str(" Once you leave, the door will not let you back.");
    }
    let mut others = world.room(room).people.clone();
    others.retain(|&id| Some(id) != body && world.is_player(id));
    context.note_climate_change(room);
    context.inform(body.as_slice(), &news);
    context.inform(
        &others,
        "This room is no longer let, and what was left in it has been packed away. Once you leave, the door will not let you back.",
    );
}

/// Sets a former tenant's things down at their feet, in their keeping.
pub fn reclaim(context: &mut Context, actor: Actor) -> Outcome {
    let me = actor.id();
    let world = &mut context.world;
    let mut around = world.nodes_around(me);
    if around.any(|room| world.is_leased(room) && !world.is_welcome(me, room)) {
        return Err(
            "Leave this room first, since its door will not let you back for anything.".into(),
        );
    }
    drop(around);
    let things = if world.lost_property_of(me).is_empty() {
        Vec::new()
    } else {
        world.unpack_luggage(me)
    };
    if things.is_empty() {
        return Err("Nothing is being kept for you.".into());
    }
    for &thing in &things {
        let at_my_feet = Prox::new(Prep::CloseTo, me);
        if let Ok(checked) = world.check_move_toward(thing, at_my_feet, Consent::of(actor)) {
            world.make_move(checked);
        }
    }
    let list = and_list(&clustered(world, things, MOST_KINDS_NAMED));
    let template = "{actor's} things are brought, and set down at {actor.their} feet: {list}.";
    context.emit(&Event::act(me, Notice::Normal, template).fill("list", list));
    Ok(())
}

/// Someone who is in a let room without a welcome may stay, talk and leave, but not lay a hand on what is there.
pub fn check_not_trespassing(context: &Context, me: Id, action: &Action) -> Outcome {
    let world = &context.world;
    let Some(room) = world.let_room_around(me) else {
        return Ok(());
    };
    let is_anothers = |&id: &Id| world[id].kind() == Kind::Thing && world.keeper(id).is_none();
    let meddles = match action {
        Action::SetLock { turn, .. } if *turn == KeyTurn::Lock => true,
        Action::SetLid { thing, lid } => *lid == Lid::Open && is_anothers(thing),
        // A guest who is told to go can still gather up their own clothes and purchases.
        Action::Take { .. } => {
            let is_own = |id: Id| {
                world[id].state().maker.as_ref() == Some(&world[me].key)
                    && world[id].children().is_empty()
            };
            action
                .involved()
                .iter()
                .any(|id| is_anothers(id) && !is_own(*id))
        }
        Action::Put { .. }
        | Action::Wear { .. }
        | Action::Throw { .. }
        | Action::Light { .. }
        | Action::Extinguish { .. }
        | Action::Deal(_)
        | Action::Penwork(_)
        | Action::Use { .. } => action.involved().iter().any(is_anothers),
        _ => false,
    };
    if meddles && !world.is_welcome(me, room) {
        return Err("You are not a guest here, and must leave things as they are.".into());
    }
    Ok(())
}
