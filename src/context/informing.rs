//! Words for chosen readers, whatever the distance.

use super::remit::Remit;
use super::storytelling::{self, Narrator};
use super::whole::Context;
use crate::resolve::Refusal;
use crate::sessions::{Author, Message, RecalledLine};
use crate::text::{StoryMark, Style};
use crate::world::definition::Key;
use crate::world::event::Event;
use crate::world::{Hint, Id, KnownAs};

impl Context {
    /// The answer to a command.
    pub fn tell(&mut self, me: Id, text: impl AsRef<str>) {
        if let Some(teller) = self.voicer(me) {
            self.prompt(teller, me, text.as_ref());
        } else if !text.as_ref().is_empty() {
            self.sessions.send(me, Message::Text(text.as_ref().into()));
        }
    }

    /// As [`Self::tell`], from a template about one entity, whose role is `it`.
    pub fn tell_about(&mut self, me: Id, id: Id, template: &str) {
        self.tell(me, self.view(me).about(id, template));
    }

    /// A refusal, from a template about one entity, whose role is `it`.
    pub fn refuse<T>(&self, me: Id, id: Id, template: &str) -> Result<T, Refusal> {
        Err(self.view(me).about(id, template).into())
    }

    /// Something that happens to these readers alone, and which they can recall.
    pub fn inform(&mut self, readers: &[Id], text: &str) {
        if let [creature] = *readers
            && let Some(teller) = self.voicer(creature)
        {
            return self.prompt(teller, creature, text);
        }
        self.publish(readers, text, None);
    }

    /// What a player has written out of character.
    pub fn relay(&mut self, readers: &[Id], text: &str, writer: Id, known_as: KnownAs) {
        let author = Author {
            key: self.world[writer].key.clone(),
            wrote_it: true,
            was_unseen: known_as == KnownAs::Unseen,
        };
        self.publish(readers, text, Some((writer, author)));
    }

    /// What a character has written under their name, who need not be in the world.
    pub fn relay_from(&mut self, readers: &[Id], text: &str, writer: &Key) {
        let author = Author {
            key: writer.clone(),
            wrote_it: true,
            was_unseen: false,
        };
        let line = RecalledLine {
            text: text.into(),
            at: self.world.now,
            author: Some(author),
        };
        self.sessions
            .publish(line, self.world.find(writer), readers);
    }

    /// A word for one reader about an event's cast, whatever the distance.
    pub fn confide(&mut self, reader: Id, event: &Event, template: &str) {
        if let Some(teller) = self.voicer(reader) {
            if !self.world.blocked(teller, event.doer()) {
                self.prompt(teller, reader, &self.view(reader).confide(event, template));
            }
        } else if self.sessions.get(reader).is_some() {
            let view = self.view(reader);
            let mut text = view.confide(event, template);
            if let Some(narrator) = self.narrator_of(event) {
                text = StoryMark::Open.on(&text);
                self.publish(&[reader], &text, Some(narrator.author(&self.world, event)));
                if let Some(remit) = &narrator.remit {
                    self.sign(remit, &[reader]);
                }
                return;
            }
            let author = self.author_of(event, reader == event.source || view.sees(event.source));
            self.publish(&[reader], &text, author);
        }
    }

    /// Shows a hint the first time that it is called for.
    pub fn hint(&mut self, me: Id, hint: Hint) {
        if self.world.profile(me).hints_shown.contains(hint) || !self.sessions.is_connected(me) {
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

    /// The storyteller whose doing a creature's acts now are.
    pub fn voicer(&self, creature: Id) -> Option<Id> {
        if self.unfinished.is_scripted {
            return None;
        }
        self.world.voicer(creature)
    }

    /// Passes on to a storyteller what their creature would be told, if they are there with it.
    fn prompt(&mut self, teller: Id, creature: Id, text: &str) {
        if !text.is_empty() && self.world[teller].node() == self.world[creature].node() {
            let heading = format!("(As {})", self.view(teller).the(creature));
            self.publish(&[teller], &format!("{heading} {text}"), None);
        }
    }

    /// Lets these readers find out who has narrated to them.
    pub fn sign(&mut self, remit: &Remit, readers: &[Id]) {
        storytelling::sign(&self.world, &self.cache, &mut self.sessions, remit, readers);
    }

    pub(super) fn narrator_of(&self, event: &Event) -> Option<Narrator> {
        let teller = event.teller.or_else(|| self.voicer(event.doer()))?;
        Some(Narrator::new(&self.world, &self.sessions, teller))
    }

    pub(super) fn author_of(&self, event: &Event, is_seen: bool) -> Option<(Id, Author)> {
        let source = event.source;
        let author = || Author {
            key: self.world[source].key.clone(),
            wrote_it: event.personal,
            was_unseen: !is_seen,
        };
        self.world.is_player(source).then(|| (source, author()))
    }

    pub(super) fn publish(&mut self, readers: &[Id], text: &str, author: Option<(Id, Author)>) {
        if !text.is_empty() && !readers.is_empty() && !self.unfinished.is_muffled {
            let (source, author) = author.unzip();
            self.sessions.publish(
                RecalledLine {
                    text: text.into(),
                    at: self.world.now,
                    author,
                },
                source,
                readers,
            );
        }
    }
}
