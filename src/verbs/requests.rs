//! The life of a request, from asking to its answer. Consent and offers are both this.

use super::{Outcome, Stage, acts};
use crate::english::duration;
use crate::grammar::Prep;
use crate::text::Style;
use crate::world::definition::{Answer, Notice};
use crate::world::event::{Event, Part};
use crate::world::{Hint, Id, Interaction, Origin, Request, Timer, World};

const CHOICES: &str = "D)eny, A)ccept, R)eturn, or C)ounter?";

/// All that an act would hand over or lay on someone, with what is inside it.
fn goods(world: &World, act: &Interaction) -> Vec<Id> {
    let things = match *act {
        Interaction::Trade { mine, theirs } => vec![mine, theirs],
        Interaction::Give { thing }
        | Interaction::Put { thing, .. }
        | Interaction::Dress { garment: thing } => vec![thing],
        _ => Vec::new(),
    };
    let mut goods: Vec<Id> = things
        .into_iter()
        .flat_map(|thing| world.load(thing))
        .collect();
    goods.sort_unstable();
    goods
}

/// What the target of a request is told of it.
pub(super) fn asking(act: &Interaction) -> String {
    format!("{{actor}} would like to {}.", acts::wish(act))
}

impl Stage {
    pub(super) fn ask(&mut self, asker: Id, target: Id, act: Interaction) -> Outcome {
        let world = &self.world;
        if world.person(asker).asked.contains(&target) {
            return self.refuse(
                asker,
                target,
                "You are still waiting for {it's} answer. 'withdraw' takes your request back.",
            );
        } else if world.person(target).asked.contains(&asker) {
            return self.refuse(
                asker,
                target,
                "{it} [be] waiting for your answer. Give that first.",
            );
        }
        let away = world.is_player(target) && !self.post.is_connected(target);
        let answer = if away {
            Some(Answer::Deny)
        } else {
            world.standing_answer(target, asker, act.verb())
        };
        let is_welcome = answer.is_some_and(Answer::agrees);
        if let Some(wait) = world.rebuffed_for(asker, target).filter(|_| !is_welcome) {
            if world.has_changed_since_rebuff(asker, target) {
                return self.refuse(asker, target, "{it} [decline].");
            }
            let who = self.view(asker).the(target);
            return Err(format!(
                "You must wait {} before you ask anything more of {who}.",
                duration(wait)
            )
            .into());
        }
        let request = Request {
            asker,
            expires: world.now + world.timers.consent_ms,
            goods: goods(world, &act),
            act,
        };
        if let Some(answer) = answer {
            return self
                .conclude(target, &request, answer, false)
                .map_err(|failure| {
                    self.dismiss_offer(&request);
                    failure.for_asker
                });
        }
        let event = acts::event_of(asker, target, &request.act, Part::seen(Notice::Subtle, ""));
        let trying = match &request.act {
            Interaction::Approach { prep, stance: None } if prep.family() == Prep::CloseTo => {
                "try to approach close to {target}".to_owned()
            }
            act => format!(
                "{} to {}",
                if act.is_offer() { "offer" } else { "move" },
                acts::wish(act)
            ),
        };
        self.confide(
            asker,
            &event,
            &format!("You {trying}, and wait for an answer."),
        );
        self.confide(
            target,
            &event,
            &format!("{}\n{}", asking(&request.act), Style::Alert.paint(CHOICES)),
        );
        self.hint(target, Hint::Asked);
        self.world.person_mut(asker).asked.push(target);
        self.world.person_mut(target).requests.push(request);
        self.requests_changed(target);
        Ok(())
    }

    fn requests_changed(&mut self, target: Id) {
        match self
            .world
            .person(target)
            .requests
            .iter()
            .map(|request| request.expires)
            .min()
        {
            Some(expires) => self.world.set_timer(
                target,
                Timer::RequestExpires,
                expires.saturating_sub(self.world.now),
            ),
            None => _ = self.world.cancel_timer(target, &Timer::RequestExpires),
        }
        self.feed_requests(target);
    }

    fn is_person(&self, id: Id) -> bool {
        self.world.exists(id) && self.world[id].is_alive()
    }

    pub(super) fn request_from(&self, asker: Id, target: Id) -> Option<&Request> {
        self.is_person(target)
            .then(|| self.world.person(target))?
            .requests
            .iter()
            .find(|request| request.asker == asker)
    }

    fn close_request(&mut self, asker: Id, target: Id) -> Option<Request> {
        if self.is_person(asker) {
            self.world
                .person_mut(asker)
                .asked
                .retain(|&asked| asked != target);
        }
        let request = self.request_from(asker, target)?.clone();
        let now = self.world.now;
        let person = self.world.person_mut(target);
        person.last_request_ended = Some(now);
        person.requests.retain(|request| request.asker != asker);
        self.requests_changed(target);
        Some(request)
    }

    fn is_open(
        &self,
        target: Id,
        Request {
            asker,
            act,
            goods: promised,
            ..
        }: &Request,
    ) -> bool {
        let world = &self.world;
        acts::is_possible(world, *asker, target, act)
            && goods(world, act) == *promised
            && !world.blocked(*asker, target)
    }

    /// The target's own answer. If the act cannot be done just now, the request goes on waiting.
    pub(super) fn answer(&mut self, target: Id, asker: Id, answer: Answer) -> Outcome {
        let Some(request) = self.request_from(asker, target).cloned() else {
            return Ok(());
        };
        if !self.is_open(target, &request) {
            self.lapse(asker, target);
            return Ok(());
        }
        self.close_request(asker, target);
        self.conclude(target, &request, answer, true)
            .map_err(|failure| {
                self.world.person_mut(asker).asked.push(target);
                self.world.person_mut(target).requests.push(request);
                self.requests_changed(target);
                failure.for_target
            })
    }

    fn conclude(
        &mut self,
        target: Id,
        request: &Request,
        answer: Answer,
        in_person: bool,
    ) -> Result<(), acts::Failure> {
        let Request { asker, act, .. } = request;
        if answer.agrees() {
            return acts::carry_out(self, *asker, target, act, answer == Answer::Return);
        }
        let rejection = match act {
            Interaction::Gesture(gesture) => gesture
                .social
                .countered
                .as_deref()
                .unwrap_or("{target.they} [draw] back"),
            Interaction::Approach { .. } => "{target.they} [draw] back",
            _ => "{target.they} will have none of it",
        };
        // Where both are spoken of, two pronouns might be alike.
        let rejection = if rejection.contains("{actor") {
            &rejection.replacen("{target.they}", "{target}", 1)
        } else {
            rejection
        };
        let wish = acts::wish(act);
        let event = acts::event_of(
            *asker,
            target,
            act,
            Part::seen(
                Notice::Significant,
                format!("{{actor}} [try] to {wish}, but {rejection}."),
            ),
        );
        if matches!(answer, Answer::Counter | Answer::Shun) {
            self.emit(&event);
        } else {
            self.confide(*asker, &event, "{target} [decline].");
            self.confide(
                target,
                &event,
                if in_person {
                    "You quietly turn {actor} down."
                } else {
                    ""
                },
            );
        }
        self.world.rebuff(*asker, target);
        self.dismiss_offer(request);
        Ok(())
    }

    /// What a creature made only in order to offer it goes when the offer fails.
    fn dismiss_offer(&mut self, request: &Request) {
        let world = &self.world;
        if let Interaction::Give { thing } = request.act
            && world.exists(thing)
            && world
                .carrier(thing)
                .is_some_and(|carrier| carrier == request.asker && !world.is_player(carrier))
            && matches!(world[thing].state().origin, Origin::Prototype(_))
        {
            self.world.destroy(thing);
        }
    }

    /// Ends a request without an answer. It counts as a refusal.
    pub(super) fn end_request(&mut self, asker: Id, target: Id, to_asker: &str, to_target: &str) {
        let Some(request) = self.close_request(asker, target) else {
            return;
        };
        if request.expires > self.world.now {
            self.world.person_mut(target).last_withdrawn = Some((asker, self.world.now));
        }
        if self.is_person(asker) {
            let event = Event::act(asker, Notice::Subtle, "").aimed_at(target);
            self.confide(asker, &event, to_asker);
            self.confide(target, &event, to_target);
            self.world.rebuff(asker, target);
            self.dismiss_offer(&request);
        }
    }

    /// Neither is named, as one of them may have gone, or changed their face.
    fn lapse(&mut self, asker: Id, target: Id) {
        self.end_request(
            asker,
            target,
            "The moment has passed, and your request lapses.",
            "The moment has passed, and the request lapses.",
        );
    }

    /// Ends those of someone's requests, made or received, whose conditions no longer hold.
    pub(super) fn recheck_requests(&mut self, id: Id) {
        let person = self.world.person(id);
        let received = person.requests.iter().map(|request| (request.asker, id));
        for (asker, target) in received
            .chain(person.asked.iter().map(|&target| (id, target)))
            .collect::<Vec<_>>()
        {
            if !self
                .request_from(asker, target)
                .is_some_and(|request| self.is_open(target, request))
            {
                self.lapse(asker, target);
            }
        }
    }

    /// Denies the requests that wait for someone: all of them, or those whose time is up.
    pub(super) fn deny_unanswered(&mut self, target: Id, all: bool) {
        let due = self
            .world
            .person(target)
            .requests
            .iter()
            .filter(|request| all || request.expires <= self.world.now);
        for asker in due.map(|request| request.asker).collect::<Vec<_>>() {
            self.end_request(
                asker,
                target,
                "{target} [give] no answer, which is a no.",
                "You let {actor's} request pass.",
            );
        }
        self.requests_changed(target);
    }

    pub(super) fn withdraw(&mut self, asker: Id, target: Id) {
        self.end_request(
            asker,
            target,
            "You withdraw your request to {target}.",
            "{actor} [think] better of it.",
        );
    }
}
