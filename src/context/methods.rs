//! The context itself.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::chronicle::{Chronicle, Doing, SentLine};
use super::explanation::explain;
use super::follow_up::{FollowUp, TravellingParty};
use super::page_wording::for_page;
use super::remit::Remit;
use super::retelling::{Correction, doing_of, retell};
use super::site::SiteUrl;
use super::storytelling::{self, Narrator, with_mark};
use crate::archive::Archive;
use crate::logs::PageText;
use crate::narration::{heard_words, narrate};
use crate::perception::{Catch, PerceptionCache, TemplateCast, View, route_through};
use crate::resolve::Refusal;
use crate::scripting::{Interpreter, TypedArguments};
use crate::sessions::{
    Author, LastPose, Message, PoseForm, PoseReader, RecalledLine, ServerRequest, Sessions,
    TalkNews,
};
use crate::text::{StoryMark, Style};
use crate::world::definition::{Key, Kind, Scope};
use crate::world::event::{Event, Genre};
use crate::world::{Actor, Hint, Id, KnownAs, Role, RouteMemory, World};

/// All that a rule may touch.
pub struct Context {
    /// What is true.
    pub world: World,
    /// What is saved on disk and not kept in memory.
    pub archive: Archive,
    /// What each room is like to perceive in.
    pub cache: PerceptionCache,
    /// Runs the world's scripts. The cache has it too, for conditions and descriptions.
    pub scripts: Rc<Interpreter>,
    /// Who is playing.
    pub sessions: Sessions,
    /// Work for the server.
    pub server_requests: Vec<ServerRequest>,
    /// Where the web site is. `None` if the operator serves none.
    pub site: Option<SiteUrl>,
    /// The routes that have been searched for.
    pub routes: RouteMemory,
    /// What the command in progress has left to do, or to look at again.
    pub unfinished: Unfinished,
}

/// What lasts only until the end of one command or timer.
#[derive(Default)]
pub struct Unfinished {
    /// What must happen next, in order.
    pub follow_ups: Vec<FollowUp>,
    /// Time is being made up for, and nobody was there to perceive it.
    pub is_muffled: bool,
    /// A builder's instruction is running, so what a creature does is not its storyteller's doing.
    pub is_scripted: bool,
    /// How many of builders' instructions have run.
    pub instructions_run: usize,
    /// The players whose own acts are being played out. A reaction can send nobody else anywhere.
    pub doers: SmallVec<[Actor; 1]>,
    /// Those whom a reaction has sent somewhere, which happens only once.
    pub sent: Vec<Id>,
    /// The arguments of a builder's command, and whose command it is.
    pub typed: Option<(Id, TypedArguments)>,
    /// Whose own words are among those arguments, so that a block keeps back whatever is shown or told.
    pub quoted_player: Option<Id>,
    /// The roles that a script has added to the instruction that is running.
    pub cast: TemplateCast,
    /// The player has been told that a script failed.
    pub is_failure_told: bool,
    /// Rooms whose light or air may have changed.
    pub changed_climates: Vec<Id>,
    /// Those whose waiting requests have changed.
    pub changed_requests: Vec<Id>,
    /// The ends of exits on which reactions have set a value, each with its name.
    pub set_on_exits: Vec<(Id, String)>,
    /// The players who made out the name in an introduction, and saw whose it was.
    pub name_catchers: Vec<Id>,
    /// News of messages, each for one player, which waits in case the command must be run again.
    pub alerts: Vec<(Id, String)>,
    /// The parties that are gathering. A reaction to one may start another, which comes last and leaves first.
    pub parties: Vec<TravellingParty>,
    /// The pose that the next is to replace.
    pub correction: Option<Correction>,
}

/// A creature or a thing that perceived an event, and may react to it.
pub struct Witness {
    /// Who or what it is.
    pub id: Id,
    /// Whether it saw who acted.
    pub saw_actor: bool,
    /// What it made out, if it heard anything.
    pub words: Option<String>,
}

/// One wording of an event, with those who get it.
struct Version {
    text: String,
    readers: Vec<Id>,
    saw_actor: bool,
    /// For talk of which no word is made out, what is told of it once it is no longer news.
    murmur: Option<&'static str>,
    /// What a shared log would have for it.
    page: PageText,
    /// For a member's pose, how much of it they got.
    catch: Option<Rc<Catch>>,
}

/// An event in words, not yet sent.
#[derive(Default)]
struct Telling {
    versions: Vec<Version>,
    /// Those who caught only some of the words.
    straining: Vec<Id>,
    witnesses: Vec<Witness>,
    /// The storyteller behind it.
    narrator: Option<Narrator>,
    /// It reaches a room that has a scene, and is no mere movement.
    is_for_logs: bool,
    /// What decided which words were caught.
    seed: u64,
}

impl Context {
    pub fn new(world: World, sessions: Sessions) -> Self {
        let scripts = Rc::new(Interpreter::default());
        Self {
            world,
            archive: Archive::default(),
            cache: PerceptionCache::with_scripts(scripts.clone()),
            scripts,
            sessions,
            server_requests: Vec::new(),
            site: None,
            routes: RouteMemory::default(),
            unfinished: Unfinished::default(),
        }
    }

    pub fn view(&self, me: Id) -> View<'_> {
        View::of(&self.world, &self.cache, me)
    }

    /// The answer to a command.
    pub fn tell(&mut self, me: Id, text: impl AsRef<str>) {
        if let Some(teller) = self.voicer(me) {
            self.prompt(teller, me, text.as_ref());
        } else if !text.as_ref().is_empty() {
            self.sessions.send(me, Message::Text(text.as_ref().into()));
        }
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

    fn narrator_of(&self, event: &Event) -> Option<Narrator> {
        let teller = event.teller.or_else(|| self.voicer(event.doer()))?;
        Some(Narrator::new(&self.world, &self.sessions, teller))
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

    /// Tells everyone who perceives an event just what they perceive. Returns the creatures and things that did.
    pub fn emit(&mut self, event: &Event) -> Vec<Witness> {
        let is_world_wide =
            event.scope == Scope::World || self.world[event.source].kind() == Kind::World;
        if is_world_wide && event.teller.is_none() {
            let actor = self.world[event.source].key.to_string();
            self.server_requests.push(ServerRequest::Audit {
                actor,
                action: "world-wide event".to_owned(),
            });
        }
        if event.genre == Genre::Pose
            && let Some(correction) = self.unfinished.correction.take()
        {
            self.correct(event, correction);
            return Vec::new();
        }
        let telling = self.prepare(event);
        self.keep_sums(event);
        self.deliver(event, telling)
    }

    /// Reports a move to those who see where it ends, and to those who saw only where it began.
    pub fn emit_around(&mut self, event: &Event, change: impl FnOnce(&mut Self)) {
        let mut before = self.prepare(event);
        change(self);
        let mut after = self.prepare(event);
        self.keep_sums(event);
        before.is_for_logs = false;
        after.is_for_logs = false;
        let mut told = FxHashSet::default();
        for version in &after.versions {
            told.extend(version.readers.iter().copied());
        }
        for version in &mut before.versions {
            version.readers.retain(|id| !told.contains(id));
        }
        self.deliver(event, before);
        self.deliver(event, after);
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

    /// Writes a use of power to the audit log.
    pub fn audit(&mut self, actor: Actor, action: String) {
        let actor = self.world.name_of(actor).to_owned();
        self.server_requests
            .push(ServerRequest::Audit { actor, action });
    }

    /// Leaves something to be done as soon as the rule in progress returns.
    pub fn queue(&mut self, follow_up: FollowUp) {
        self.unfinished.follow_ups.push(follow_up);
    }

    /// Notes that what follows comes of this player's own act.
    pub fn note_doer(&mut self, actor: Actor) {
        if self.unfinished.doers.last() != Some(&actor) {
            self.unfinished.doers.push(actor);
        }
    }

    /// Notes that the light or the air may have changed wherever `id` has a bearing on it.
    pub fn note_climate_change(&mut self, id: Id) {
        let world = &self.world;
        let node = world[id].node();
        let changed = &mut self.unfinished.changed_climates;
        if world[node].kind() == Kind::Room {
            changed.extend(world.neighbours(node).chain([node]));
        } else {
            changed.extend(world.occupied_rooms());
        }
    }

    fn prepare(&mut self, event: &Event) -> Telling {
        let mut telling = Telling::default();
        let world = &self.world;
        if !world.is_in_play(event.source) {
            return telling;
        }
        let seed = world.roll();
        telling.narrator = self.narrator_of(event);
        // A storyteller knows all that they have a creature say, however far off they stand.
        let known_to_teller;
        let event = match &telling.narrator {
            Some(Narrator { teller, .. }) if event.teller.is_none() && event.personal => {
                known_to_teller = event.clone().known_to(*teller);
                &known_to_teller
            }
            _ => event,
        };
        let is_marked = telling.narrator.is_some() || world.is_extra(event.doer());
        let may_be_logged = !world.scenes.is_empty() && event.genre != Genre::Movement;
        let audiences = route_through(world, &self.cache, event, |room| {
            telling.is_for_logs |=
                may_be_logged && world.scenes.in_room(&world[room].key).next().is_some();
        });
        telling.seed = seed;
        let teller = telling.narrator.as_ref().map(|narrator| narrator.teller);
        let doers_scene = world.scene_of(teller.unwrap_or(event.doer()));
        for (percept, mut audience) in audiences {
            if let Some(narrator) = &telling.narrator {
                audience
                    .players
                    .retain(|&id| narrator.lets_read(world, event, id));
            }
            let saw_actor = percept.saw_actor();
            let perceived = percept.of(world, &self.cache, event, seed);
            for &id in &audience.others {
                let words = percept.heard.then(|| heard_words(&perceived));
                telling.witnesses.push(Witness {
                    id,
                    saw_actor,
                    words,
                });
            }
            if audience.players.is_empty() {
                continue;
            }
            if (1..event.word_count()).contains(&percept.words) {
                telling.straining.extend(&audience.players);
            }
            if let Some(name) = event.name_given
                && percept.shows_speaker_and(name.of)
                && perceived.has_last_words(name.words)
            {
                self.unfinished.name_catchers.extend(&audience.players);
            }
            let mark = |text: String| {
                if is_marked {
                    with_mark(event, &text)
                } else {
                    text
                }
            };
            let text = mark(narrate(&perceived));
            let mut page = PageText::LeftOut;
            let mut catch = None;
            if let Some((scene, _)) = doers_scene
                && telling.is_for_logs
            {
                catch = (event.genre == Genre::Pose)
                    .then(|| Rc::new(Catch::of(event, &perceived, saw_actor)));
                page = for_page(world, scene, event, perceived, &text, mark);
            }
            let murmur = if percept.heard {
                "The murmur of talk goes on."
            } else {
                "The talk goes on, out of your hearing."
            };
            telling.versions.push(Version {
                murmur: percept.is_murmur.then_some(murmur),
                text,
                readers: audience.players,
                saw_actor,
                page,
                catch,
            });
        }
        telling
    }

    /// Keeps the sums of a builder's act, for `explain`.
    fn keep_sums(&mut self, event: &Event) {
        let role = self.sessions.role(event.source);
        if role >= Role::Builder && self.world.is_in_play(event.source) {
            let explanation = explain(&self.view(event.source), role, event);
            if let Some(session) = self.sessions.get_mut(event.source) {
                session.explanation = explanation;
            }
        }
    }

    fn deliver(&mut self, event: &Event, mut telling: Telling) -> Vec<Witness> {
        for version in &mut telling.versions {
            self.spare_old_news(event, version);
            let author = match &telling.narrator {
                Some(narrator) => Some(narrator.author(&self.world, event)),
                None => self.author_of(event, version.saw_actor),
            };
            self.publish(&version.readers, &version.text, author);
            if let Some(Narrator {
                remit: Some(remit), ..
            }) = &telling.narrator
            {
                self.sign(remit, &version.readers);
            }
        }
        if telling.is_for_logs && !self.unfinished.is_muffled {
            self.log_event(event, &telling);
        }
        for id in telling.straining {
            self.hint(id, Hint::Fragment);
        }
        telling.witnesses
    }

    fn chronicle(&mut self) -> Chronicle<'_> {
        Chronicle {
            world: &mut self.world,
            archive: &mut self.archive,
            sessions: &mut self.sessions,
        }
    }

    /// Adds an event to the logs of the members who were sent it, and keeps a member's pose for them to change.
    fn log_event(&mut self, event: &Event, telling: &Telling) {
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

    fn correct(&mut self, event: &Event, Correction { mut pose, entries }: Correction) {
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

    /// Takes from the readers of wordless talk those who have been told of it already, unless it is addressed to them.
    fn spare_old_news(&mut self, event: &Event, version: &mut Version) {
        let Some(murmur) = version.murmur else { return };
        let line = FxBuildHasher.hash_one(&version.text);
        let now = self.world.now;
        let mut reminded = Vec::new();
        version.readers.retain(|&id| {
            let news = match self.sessions.get_mut(id) {
                Some(session) if !event.addresses(id) => session.murmur.note(line, now),
                _ => TalkNews::Fresh,
            };
            if news == TalkNews::Murmur {
                reminded.push(id);
            }
            news == TalkNews::Fresh
        });
        self.inform(&reminded, murmur);
    }

    fn author_of(&self, event: &Event, is_seen: bool) -> Option<(Id, Author)> {
        let source = event.source;
        let author = || Author {
            key: self.world[source].key.clone(),
            wrote_it: event.personal,
            was_unseen: !is_seen,
        };
        self.world.is_player(source).then(|| (source, author()))
    }

    fn publish(&mut self, readers: &[Id], text: &str, author: Option<(Id, Author)>) {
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
