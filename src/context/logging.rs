//! Passing what was told to the logs of scenes, and keeping a member's last pose for them to correct.

use std::rc::Rc;

use super::chronicle::{Chronicle, Doing, SentLine};
use super::retelling::{Correction, doing_of, retell};
use super::telling::Telling;
use super::whole::Context;
use crate::logs::PageText;
use crate::sessions::{LastPose, PoseForm, PoseReader};
use crate::text::Style;
use crate::world::Id;
use crate::world::event::{Event, Genre};

impl Context {
    fn chronicle(&mut self) -> Chronicle<'_> {
        Chronicle {
            world: &mut self.world,
            archive: &mut self.archive,
            sessions: &mut self.sessions,
        }
    }

    /// Adds an event to the logs of the members who were sent it, and keeps a member's pose for them to change.
    pub(super) fn log_event(&mut self, event: &Event, telling: &Telling) {
        let teller = telling.narrator.as_ref().map(|narrator| narrator.teller);
        let doing = doing_of(event, teller);
        let lines = telling.versions.iter().map(|version| SentLine {
            text: &version.text,
            readers: &version.readers,
            is_anonymous: !version.saw_actor || (teller.is_some() && event.genre == Genre::Pose),
            page: version.page.clone(),
        });
        let entries = self.chronicle().record(doing, &lines.collect::<Vec<_>>());
        let world = &self.world;
        if let Doing::Pose(author) = doing
            && let Some((scene, _)) = world.scene_of(author)
            && let Some(session) = self.sessions.get_mut(author)
        {
            let mut readers = Vec::new();
            for version in &telling.versions {
                let Some(catch) = &version.catch else {
                    continue;
                };
                let text: Rc<str> = version.text.as_str().into();
                readers.extend(version.readers.iter().map(|&id| PoseReader {
                    character: world[id].key.clone(),
                    text: text.clone(),
                    catch: catch.clone(),
                }));
            }
            // Words for a few are an event for each of them, and cannot be taken back as one.
            session.scene.last_pose = event.only.is_empty().then(|| {
                Box::new(LastPose {
                    scene: scene.number(),
                    at: world.now,
                    seed: telling.seed,
                    author: world.glimpse(author),
                    form: None,
                    readers,
                    entries,
                    corrections: 0,
                })
            });
        }
    }

    /// Says how new words for the pose that someone has just made are to be read.
    pub fn note_form_of_pose(&mut self, author: Id, form: impl FnOnce() -> PoseForm) {
        if self.world.scene_of(author).is_some()
            && let Some(session) = self.sessions.get_mut(author)
            && let Some(pose) = &mut session.scene.last_pose
        {
            pose.form = Some(form());
        }
    }

    pub(super) fn correct(&mut self, event: &Event, Correction { mut pose, entries }: Correction) {
        let author = event.source;
        let (retellings, unchanged) = retell(&self.world, &self.cache, event, &mut pose);
        if retellings.is_empty() {
            return self.tell(author, "That is just what you had.");
        }
        let mut lines = Vec::new();
        for one in &retellings {
            let text = format!("{} {}", Style::Aside.paint("<Corrected>"), one.text);
            self.publish(&one.readers, &text, self.author_of(event, one.saw_actor));
            lines.push(SentLine {
                text: &one.text,
                readers: &one.readers,
                is_anonymous: !one.saw_actor,
                page: one.page.clone(),
            });
        }
        self.chronicle().amend(author, entries, &lines, &unchanged);
        pose.corrections += 1;
        if let Some(session) = self.sessions.get_mut(author) {
            session.scene.last_pose = Some(pose);
        }
    }

    /// As [`Self::inform`], for what belongs in their own logs, and on no page.
    pub fn inform_for_log(&mut self, readers: &[Id], text: &str) {
        self.inform(readers, text);
        self.log_text(Doing::Nobody, readers, text, PageText::LeftOut);
    }

    /// The same of [`Self::confide`].
    pub fn confide_for_log(&mut self, reader: Id, event: &Event, template: &str) {
        self.confide(reader, event, template);
        if self.world.scene_of(reader).is_some() {
            let text = self.view(reader).confide(event, template);
            self.log_text(Doing::Nobody, &[reader], &text, PageText::LeftOut);
        }
    }

    /// Logs a storyteller's words, which name nobody and have been sent to all alike.
    pub fn log_narration(&mut self, teller: Id, readers: &[Id], text: &str) {
        self.log_text(Doing::Expression(teller), readers, text, PageText::Same);
    }

    fn log_text(&mut self, doing: Doing, readers: &[Id], text: &str, page: PageText) {
        if !self.world.scenes.is_empty() && !self.unfinished.is_muffled {
            let line = SentLine {
                text,
                readers,
                is_anonymous: true,
                page,
            };
            self.chronicle().record(doing, &[line]);
        }
    }
}
