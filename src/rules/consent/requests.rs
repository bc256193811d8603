//! The life of a request, from asking to its answer. Consent and offers are both this.

use super::conditions::{goods, is_possible, standing_answer};
use super::outcomes::{Agreed, carry_out};
use super::wording::{asking, choices, countering, event_of, too_soon, waiting};
use crate::context::Context;
use crate::resolve::{Outcome, known_as};
use crate::rules::expression::Reply;
use crate::rules::place::reach;
use crate::text::Style;
use crate::world::definition::{Answer, Notice, PICKPOCKET};
use crate::world::event::{Event, Part};
use crate::world::{Action, Actor, Hint, Id, Interaction, KnownAs, Origin, Request, Timer, World};

const AWAY: &str = "{it} [be] staring into space (link lost), and cannot answer.";

/// What each of the two is told when a request ends without an answer. The templates have `actor` and `target`.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// For the one who asked.
    pub(super) to_asker: &'static str,
    /// For the one who was asked.
    pub(super) to_target: &'static str,
}

/// Neither is named, as one of them may have gone, or changed their face.
pub(super) const LAPSED: Ending = Ending {
    to_asker: "The moment has passed, and your request lapses.",
    to_target: "The moment has passed, and the request lapses.",
};
const UNANSWERED: Ending = Ending {
    to_asker: "{target} [give] no answer, so you let the matter drop.",
    to_target: "You let {actor's} request pass.",
};
const WITHDRAWN: Ending = Ending {
    to_asker: "You withdraw your request to {target}.",
    to_target: "{actor} [think] better of it.",
};

/// Asks someone, unless they have answered beforehand.
pub fn ask(context: &mut Context, actor: Actor, target: Id, interaction: Interaction) -> Outcome {
    let asker = actor.id();
    let world = &context.world;
    if world.person(asker).asked.contains(&target) {
        return context.refuse(
            asker,
            target,
            "You are still waiting for {it's} answer. 'withdraw' takes your request back.",
        );
    } else if request_from(world, target, asker).is_some() {
        return context.refuse(
            asker,
            target,
            "{it} [be] waiting for your answer. Give that first.",
        );
    }
    let request = Request {
        asker: actor,
        expires: world.now + world.timers.consent_ms,
        goods: goods(world, &interaction),
        interaction,
        number: None,
    };
    // The asker cannot tell that there is a block between them, and must not find out by asking.
    let mut is_withheld = world.blocked(asker, target);
    is_withheld |= context
        .voicer(asker)
        .is_some_and(|teller| world.blocked(teller, target));
    let verb = request.interaction.verb();
    let mut answer = standing_answer(context, target, asker, verb);
    // Were a figure seen to be turned down by an entry that has a name, making entries would find out which is theirs.
    if answer.is_some_and(|answer| !answer.agrees()) {
        is_withheld |=
            world.is_listed_otherwise(target, asker, known_as(&context.view(target), asker));
    }
    if world.has_lost_link(target) {
        if known_as(&context.view(asker), target) == KnownAs::Name {
            dismiss_offer(&mut context.world, &request);
            return context.refuse(asker, target, AWAY);
        }
        // `who` shows whose link is lost, so a figure must seem only to give no answer.
        is_withheld = true;
        answer = answer.filter(|answer| !answer.agrees());
    }
    let is_another_try = verb == PICKPOCKET && world.rebuffed_for(asker, target).is_some();
    if !is_another_try
        && let Some(answer) = answer.filter(|answer| answer.agrees())
        && let Some(consent) =
            world.consent_by_list(actor, target, verb, known_as(&context.view(target), asker))
    {
        let agreement = Agreed {
            asker: actor,
            target,
            interaction: &request.interaction,
            consent,
            reply: reply_of(answer),
        };
        return carry_out(context, agreement).map_err(|failure| {
            dismiss_offer(&mut context.world, &request);
            failure.for_asker
        });
    }
    check_not_too_soon(context, asker, target, &request.interaction)?;
    is_withheld |= world.rebuffed_for(asker, target).is_some();
    match answer {
        Some(_) if is_withheld => turn_down(context, target, &request, Answer::Deny),
        Some(answer) => turn_down(context, target, &request, answer),
        None => open(context, target, request, is_withheld),
    }
    Ok(())
}

/// Refuses someone who has just been turned down, unless that would show who turned them down.
pub(super) fn check_not_too_soon(
    context: &Context,
    asker: Id,
    target: Id,
    interaction: &Interaction,
) -> Outcome {
    let world = &context.world;
    match world.rebuffed_for(asker, target) {
        Some(wait) if !world.has_changed_since_rebuff(asker, target) => {
            let event = event_of(asker, target, interaction, Part::seen(Notice::Subtle, ""));
            let template = too_soon(interaction, wait);
            Err(context.view(asker).confide(&event, &template).into())
        }
        _ => Ok(()),
    }
}

/// Asks someone to get off what an action would move.
pub fn ask_to_unseat(context: &mut Context, actor: Actor, rider: Id, then: Action) -> Outcome {
    let Some(seat) = context.world[rider].parent() else {
        return Ok(());
    };
    if context.world[seat].node() == context.world[actor.id()].node() {
        reach(context, actor, seat);
    }
    ask(
        context,
        actor,
        rider,
        Interaction::Unseat {
            seat,
            then: Box::new(then),
        },
    )
}

fn open(context: &mut Context, target: Id, mut request: Request, is_withheld: bool) {
    let asker = request.asker.id();
    let interaction = &request.interaction;
    let event = event_of(asker, target, interaction, Part::seen(Notice::Subtle, ""));
    context.confide(asker, &event, &waiting(&context.world, interaction));
    if !is_withheld {
        let body = context.world.body_mut(target);
        body.requests_received += 1;
        let number = body.requests_received;
        request.number = Some(number);
        let mut prompt = Style::Alert.paint(choices(interaction));
        let person = context.world.person(target);
        if person.requests_to_answer().next().is_some() {
            prompt += &format!(
                " Others are waiting too, so add a name or this request's number, {number}."
            );
        }
        let question = asking(&context.world, interaction);
        context.confide(target, &event, &format!("{question}\n{prompt}"));
        context.hint(target, Hint::Asked);
    }
    keep(context, target, request);
}

fn keep(context: &mut Context, target: Id, request: Request) {
    context
        .world
        .person_mut(request.asker.id())
        .asked
        .push(target);
    let requests = &mut context.world.person_mut(target).requests;
    requests.push(request);
    requests.sort_by_key(|request| request.number);
    note_change(context, target);
}

/// The requests that someone has yet to answer, each with its number and the words that it was put to them in.
pub fn waiting_requests(context: &Context, me: Id) -> Vec<(u32, &Request, String)> {
    let world = &context.world;
    let view = context.view(me);
    let mut waiting = Vec::new();
    for request in &world.person(me).requests {
        let asker = request.asker.id();
        let interaction = &request.interaction;
        if let Some(number) = request.number
            && is_possible(world, asker, me, interaction)
        {
            let event = event_of(asker, me, interaction, Part::seen(Notice::Subtle, ""));
            waiting.push((
                number,
                request,
                view.confide(&event, &asking(world, interaction)),
            ));
        }
    }
    waiting
}

pub(super) fn note_change(context: &mut Context, target: Id) {
    let world = &mut context.world;
    match world
        .person(target)
        .requests
        .iter()
        .map(|request| request.expires)
        .min()
    {
        Some(expires) => world.set_timer(
            target,
            Timer::RequestExpires,
            expires.saturating_sub(world.now),
        ),
        None => _ = world.cancel_timer(target, &Timer::RequestExpires),
    }
    context.unfinished.changed_requests.push(target);
}

fn is_person(world: &World, id: Id) -> bool {
    world.exists(id) && world[id].is_alive()
}

/// The request that `target` has been told of, and has yet to answer.
pub fn request_from(world: &World, asker: Id, target: Id) -> Option<&Request> {
    any_request_from(world, asker, target).filter(|request| !request.is_withheld())
}

fn any_request_from(world: &World, asker: Id, target: Id) -> Option<&Request> {
    if !is_person(world, target) {
        return None;
    }
    world
        .person(target)
        .requests
        .iter()
        .find(|request| request.asker.id() == asker)
}

fn close(context: &mut Context, asker: Id, target: Id) -> Option<Request> {
    let world = &mut context.world;
    if is_person(world, asker) {
        world
            .person_mut(asker)
            .asked
            .retain(|&asked| asked != target);
    }
    let request = any_request_from(world, asker, target)?.clone();
    let now = world.now;
    let person = world.person_mut(target);
    if !request.is_withheld() {
        person.last_request_ended = Some(now);
    }
    person
        .requests
        .retain(|request| request.asker.id() != asker);
    note_change(context, target);
    Some(request)
}

fn still_stands(world: &World, target: Id, request: &Request) -> bool {
    is_possible(world, request.asker.id(), target, &request.interaction)
        && goods(world, &request.interaction) == request.goods
}

fn reply_of(answer: Answer) -> Reply {
    if answer == Answer::Return {
        Reply::InKind
    } else {
        Reply::None
    }
}

/// Someone's own answer. If they agree and it cannot be done just now, the request goes on waiting.
pub fn answer(context: &mut Context, answerer: Actor, asker: Id, answer: Answer) -> Outcome {
    let target = answerer.id();
    let Some(request) = request_from(&context.world, asker, target).cloned() else {
        return Ok(());
    };
    if !still_stands(&context.world, target, &request) {
        end_request(context, asker, target, LAPSED);
        return Ok(());
    }
    close(context, asker, target);
    if !answer.agrees() {
        if answer == Answer::Deny {
            let event = Event::act(asker, Notice::Subtle, "");
            context.confide(target, &event, "You quietly turn {actor} down.");
        }
        turn_down(context, target, &request, answer);
        return Ok(());
    }
    let consent = context.world.consent_in_person(&request, answerer);
    let agreement = Agreed {
        asker: request.asker,
        target,
        interaction: &request.interaction,
        consent,
        reply: reply_of(answer),
    };
    let Err(failure) = carry_out(context, agreement) else {
        return Ok(());
    };
    keep(context, target, request);
    Err(failure.for_target.into())
}

fn turn_down(context: &mut Context, target: Id, request: &Request, answer: Answer) {
    let asker = request.asker.id();
    let part = Part::seen(
        Notice::Significant,
        countering(&context.world, &request.interaction),
    );
    let event = event_of(asker, target, &request.interaction, part);
    if matches!(answer, Answer::Counter | Answer::Shun) {
        context.emit(&event);
    } else {
        context.confide(asker, &event, "{target} [decline].");
    }
    context.world.rebuff(asker, target);
    dismiss_offer(&mut context.world, request);
}

/// What a creature made only in order to offer it goes when the offer fails.
fn dismiss_offer(world: &mut World, request: &Request) {
    let asker = request.asker.id();
    if let Interaction::Give { thing } = request.interaction
        && world.exists(thing)
        && world.carrier(thing) == Some(asker)
        && !world.is_player(asker)
        && matches!(world[thing].state().origin, Origin::Prototype(_))
    {
        world.destroy(thing);
    }
}

/// Ends a request without an answer, and keeps the asker from putting another in its place at once.
pub(super) fn end_request(context: &mut Context, asker: Id, target: Id, ending: Ending) {
    if let_go(context, asker, target, ending) {
        context.world.rebuff(asker, target);
    }
}

/// Returns whether there was a request, from someone who is still there.
fn let_go(context: &mut Context, asker: Id, target: Id, ending: Ending) -> bool {
    let Some(request) = close(context, asker, target) else {
        return false;
    };
    let now = context.world.now;
    if request.expires > now && !request.is_withheld() {
        context.world.person_mut(target).last_withdrawn = Some((asker, now));
    }
    if !is_person(&context.world, asker) {
        return false;
    }
    let event = Event::act(asker, Notice::Subtle, "").aimed_at(target);
    context.confide(asker, &event, ending.to_asker);
    if !request.is_withheld() {
        context.confide(target, &event, ending.to_target);
    }
    dismiss_offer(&mut context.world, &request);
    true
}

/// Ends those of someone's requests, made or received, whose conditions no longer hold.
pub fn recheck_requests(context: &mut Context, id: Id) {
    let person = context.world.person(id);
    let received = person
        .requests
        .iter()
        .map(|request| (request.asker.id(), id));
    let made = person.asked.iter().map(|&target| (id, target));
    for (asker, target) in received.chain(made).collect::<Vec<_>>() {
        let world = &context.world;
        if !any_request_from(world, asker, target)
            .is_some_and(|request| still_stands(world, target, request))
        {
            end_request(context, asker, target, LAPSED);
        }
    }
}

/// Denies the requests to someone whose time is up.
pub fn deny_expired(context: &mut Context, target: Id) {
    let now = context.world.now;
    deny_unanswered(context, target, |request| request.expires <= now);
}

/// Denies every request to someone who has left the keyboard. Whoever cannot tell who that is waits out their time
/// instead, since `who` shows whose link has just been lost.
pub fn deny_all(context: &mut Context, target: Id) {
    let mut left_waiting = Vec::new();
    for request in &context.world.person(target).requests {
        let asker = request.asker.id();
        if is_person(&context.world, asker)
            && known_as(&context.view(asker), target) != KnownAs::Name
        {
            left_waiting.push(asker);
        }
    }
    deny_unanswered(context, target, |request| {
        !left_waiting.contains(&request.asker.id())
    });
    for request in &mut context.world.person_mut(target).requests {
        request.number = None;
    }
}

fn deny_unanswered(context: &mut Context, target: Id, is_denied: impl Fn(&Request) -> bool) {
    let denied = context
        .world
        .person(target)
        .requests
        .iter()
        .filter(|request| is_denied(request));
    for asker in denied.map(|request| request.asker.id()).collect::<Vec<_>>() {
        let_go(context, asker, target, UNANSWERED);
    }
    note_change(context, target);
}

pub fn withdraw(context: &mut Context, asker: Id, target: Id) {
    end_request(context, asker, target, WITHDRAWN);
}

/// Lets a creature make a new offer at once, in place of one that waits or was turned down.
pub fn make_way_for_order(context: &mut Context, creature: Id, customer: Id) {
    let unremarked = Ending {
        to_asker: "",
        to_target: "",
    };
    let_go(context, creature, customer, unremarked);
    context.world.forget_rebuff(creature, customer);
}
