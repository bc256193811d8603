//! What a verb works with: the world, and the ways to tell people of it.

use rustc_hash::FxHashSet;

use super::reactions::Chain;
use crate::narration::{Line, Post, heard_words, narrate};
use crate::perception::{PerceptionCache, View, route};
use crate::text::Style;
use crate::world::definition::{Kind, Scope};
use crate::world::event::Event;
use crate::world::session::{Message, Role, ServerRequest};
use crate::world::{Hint, Id, World};

pub struct Stage {
    pub world: World,
    pub cache: PerceptionCache,
    pub post: Post,
    pub server_requests: Vec<ServerRequest>,
    pub(super) chain: Chain,
    /// Rooms whose light or air may have changed in this command.
    pub(super) unsettled: Vec<Id>,
    /// Whether any client has asked for data, without which none need be looked for.
    pub(super) data_wanted: bool,
}

/// A creature or a thing that perceived an event, and may react to it.
pub(super) struct Witness {
    pub id: Id,
    pub saw_actor: bool,
    /// What it made out, if it heard anything.
    pub words: Option<String>,
}

/// An event in words, not yet sent.
#[derive(Default)]
struct Telling {
    lines: Vec<(String, Vec<Id>)>,
    /// Those who caught only some of the words.
    straining: Vec<Id>,
    witnesses: Vec<Witness>,
}

impl Stage {
    pub fn new(world: World) -> Self {
        let (cache, post, server_requests, chain, unsettled) = Default::default();
        let mut stage = Self {
            world,
            cache,
            post,
            server_requests,
            chain,
            unsettled,
            data_wanted: false,
        };
        stage.resume();
        stage
    }

    /// Goes on in a world that was built again after a panic, with all that was said since `mark` unsaid.
    pub fn start_over(&mut self, world: World, mark: usize) {
        self.post.rewind(mark, &world);
        (self.world, self.cache, self.chain, self.unsettled) = (
            world,
            PerceptionCache::default(),
            Chain::default(),
            Vec::new(),
        );
        self.resume();
    }

    pub fn view(&self, me: Id) -> View<'_> {
        View::of(&self.world, &self.cache, me)
    }

    pub(super) fn role(&self, me: Id) -> Role {
        self.post.inbox(me).map_or(Role::Player, |inbox| inbox.role)
    }

    /// A template about one entity, whose role is `it`, as `me` would read it.
    pub(super) fn about(&self, me: Id, id: Id, template: &str) -> String {
        self.view(me).about(id, template)
    }

    /// The answer to a command.
    pub fn tell(&mut self, me: Id, text: impl AsRef<str>) {
        if !text.as_ref().is_empty() {
            self.post.send(me, Message::Text(text.as_ref().into()));
        }
    }

    pub(super) fn tell_about(&mut self, me: Id, id: Id, template: &str) {
        self.tell(me, self.about(me, id, template));
    }

    /// Something that happens to these readers alone, and which they can recall.
    pub(super) fn inform(&mut self, readers: &[Id], text: &str, by: Option<Id>) {
        if !text.is_empty() && !self.chain.muffled {
            let by = by
                .filter(|&id| self.world.is_player(id))
                .map(|id| self.world[id].key.clone());
            self.post.publish(
                Line {
                    text: text.into(),
                    at: self.world.now,
                    by,
                },
                readers,
            );
        }
    }

    /// A word for one reader about an event's cast, whatever the distance.
    pub(super) fn confide(&mut self, reader: Id, event: &Event, template: &str) {
        if self.post.inbox(reader).is_some() {
            let text = self.view(reader).confide(event, template);
            self.inform(&[reader], &text, Some(event.source));
        }
    }

    pub(super) fn emit(&mut self, event: &Event) -> Vec<Witness> {
        if event.scope == Scope::World || self.world[event.source].kind() == Kind::World {
            self.server_requests.push(ServerRequest::Audit {
                actor: self.world[event.source].key.to_string(),
                action: "world-wide event".to_owned(),
            });
        }
        let telling = self.prepare(event);
        self.deliver(event, telling)
    }

    /// Reports a move to those who see where it ends, and to those who saw only where it began.
    pub(super) fn emit_around(&mut self, event: &Event, change: impl FnOnce(&mut Self)) {
        let mut before = self.prepare(event);
        change(self);
        let after = self.prepare(event);
        let told: FxHashSet<Id> = after
            .lines
            .iter()
            .flat_map(|(_, readers)| readers)
            .copied()
            .collect();
        before
            .lines
            .iter_mut()
            .for_each(|(_, readers)| readers.retain(|id| !told.contains(id)));
        self.deliver(event, before);
        self.deliver(event, after);
    }

    fn prepare(&mut self, event: &Event) -> Telling {
        let mut telling = Telling::default();
        let (world, seed, word_count) = (&self.world, self.world.roll(), event.word_count());
        for (percept, audience) in route(world, &self.cache, event) {
            let perceived = percept.of(world, &self.cache, event, seed);
            for &id in &audience.others {
                let words = percept.heard.then(|| heard_words(&perceived));
                telling.witnesses.push(Witness {
                    id,
                    saw_actor: percept.saw_actor(),
                    words,
                });
            }
            if audience.players.is_empty() {
                continue;
            }
            if (1..word_count).contains(&percept.words) {
                telling.straining.extend(&audience.players);
            }
            telling.lines.push((narrate(&perceived), audience.players));
        }
        if self.role(event.source) >= Role::Builder {
            self.record_explanation(event);
        }
        telling
    }

    fn deliver(&mut self, event: &Event, telling: Telling) -> Vec<Witness> {
        for (text, readers) in telling
            .lines
            .iter()
            .filter(|(_, readers)| !readers.is_empty())
        {
            self.inform(readers, text, Some(event.source));
        }
        telling
            .straining
            .into_iter()
            .for_each(|id| self.hint(id, Hint::Fragment));
        telling.witnesses
    }

    /// Shows a hint the first time that it is called for.
    pub(super) fn hint(&mut self, me: Id, hint: Hint) {
        if self.world.profile(me).hints_shown.contains(hint) || !self.post.is_connected(me) {
            return;
        }
        self.world.note_hint(me, hint);
        let text = match hint {
            Hint::Unheard => {
                "Hint: sound fades with distance. 'earshot' tells you who can hear you."
            }
            Hint::Approached => {
                "Hint: anyone may walk up to you, but to get any further they must ask."
            }
            Hint::Asked => "Hint: one letter is enough. If you do nothing, the answer is no.",
            Hint::Fragment => {
                "Hint: to catch more of what someone says, 'listen to' them or 'join' them."
            }
        };
        self.tell(me, Style::Aside.paint(text));
    }

    pub(super) fn audit(&mut self, me: Id, action: String) {
        self.server_requests.push(ServerRequest::Audit {
            actor: self.world.true_name(me).to_owned(),
            action,
        });
    }

    /// Those in the world who have at least that role.
    pub(super) fn staff(&self, role: Role) -> Vec<Id> {
        self.post
            .inboxes()
            .filter(|(_, inbox)| inbox.role >= role)
            .map(|(id, _)| id)
            .collect()
    }
}
