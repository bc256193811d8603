//! Writing what members were sent into their scenes' logs.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::page_wording::{UNLISTED_GUISE, is_named, member_on_page, persona_now};
use crate::archive::Archive;
use crate::logs::{
    self, Involvement, LogEntry, LogVersion, MemberNumber, PageText, Persona, PersonaNumber,
};
use crate::sessions::{Message, Sessions};
use crate::text::Style;
use crate::world::{Attendance, Id, Scene, SceneTally, World};

/// The most that one log holds.
const MOST_LOG_BYTES: u64 = 8 << 20;
/// The most of that which can be filled by those who are not members.
const MOST_BYSTANDERS_BYTES: u64 = MOST_LOG_BYTES / 4;

const NEARLY_FULL: &str = "This scene's log is three-quarters full. Once it is full it takes no more, so before then \
                           'scene stop' and start another.";
const FULL: &str = "This scene's log is full, and nothing more will be added to it. 'scene stop' and start another.";
const BYSTANDERS_NEARLY_FULL: &str = "This scene's log has much in it of those who are not members, and will soon take only members' doings.";
const BYSTANDERS_FULL: &str = "From now on this scene's log takes only members' doings.";

/// One wording of something, and those who were sent it.
pub(super) struct SentLine<'a> {
    /// As they got it.
    pub text: &'a str,
    /// Members or not.
    pub readers: &'a [Id],
    /// They did not see who did it.
    pub is_anonymous: bool,
    /// What a page would have, in the scene of whoever did it.
    pub page: PageText,
}

/// Whose doing some lines are.
#[derive(Clone, Copy)]
pub(super) enum Doing {
    /// It is the world's, or it is told only to one or two.
    Nobody,
    /// It goes on a page only if another member saw who did it.
    Act(Id),
    /// Their own words or gesture.
    Expression(Id),
    /// The same, and their turn.
    Pose(Id),
}

impl Doing {
    pub(super) fn doer(self) -> Option<Id> {
        match self {
            Self::Nobody => None,
            Self::Act(id) | Self::Expression(id) | Self::Pose(id) => Some(id),
        }
    }
}

/// All that writing to a log touches.
pub(super) struct Chronicle<'c> {
    /// Has the scenes.
    pub world: &'c mut World,
    /// Has their logs.
    pub archive: &'c mut Archive,
    /// For warnings.
    pub sessions: &'c mut Sessions,
}

impl Chronicle<'_> {
    /// Adds an entry to the log of each scene that has a member among the readers. Returns each with its entry's number.
    pub(super) fn record(&mut self, doing: Doing, lines: &[SentLine]) -> Vec<(u64, u64)> {
        let mut entries = Vec::new();
        for (number, versions) in self.versions(doing, lines) {
            let scene = self.scene(number);
            let mut tally = scene.tally;
            let member = doing
                .doer()
                .filter(|&id| self.world.member_in(scene, id).is_some());
            if member.is_some() {
                tally.last_played = self.world.now;
            }
            let is_shut_out = member.is_none() && tally.bystanders_bytes >= MOST_BYSTANDERS_BYTES;
            if !tally.is_full && !is_shut_out {
                let mut done_by = None;
                if let Some(doer) = member
                    && versions.iter().any(|version| version.on_page().is_some())
                {
                    done_by = self.note_involvement(number, doer);
                }
                let entry = LogEntry {
                    done_by,
                    needs_onlooker: done_by.is_some() && matches!(doing, Doing::Act(_)),
                    at: self.world.date_ms(),
                    posed_by: match (doing, member) {
                        (Doing::Pose(_), Some(id)) => self.persona(id),
                        _ => None,
                    },
                    versions,
                };
                tally.entries += 1;
                let bytes = self.write(number, tally.entries, &entry);
                tally.bytes += bytes;
                if member.is_none() {
                    tally.bystanders_bytes += bytes;
                }
                entries.push((number, tally.entries));
            }
            self.count(number, tally);
        }
        entries
    }

    /// Puts new wordings of a pose in place of those that their readers had. `entries` are by scene and number.
    pub(super) fn amend(
        &mut self,
        author: Id,
        entries: Vec<(u64, u64, LogEntry)>,
        lines: &[SentLine],
        unchanged: &[Rc<str>],
    ) {
        let mut fresh = self.versions(Doing::Pose(author), lines);
        for (scene, number, mut entry) in entries {
            let versions = fresh.remove(&scene).unwrap_or_default();
            let Scene { log, mut tally, .. } = self.scene(scene).clone();
            let is_replaced = |old: &PersonaNumber| {
                let mut witnesses = versions.iter().flat_map(|version| &version.witnesses);
                witnesses.any(|&new| log.personas[new].seat == log.personas[*old].seat)
            };
            for mut version in std::mem::take(&mut entry.versions) {
                if !version.is_withdrawn {
                    let replaced: Vec<_> = version
                        .witnesses
                        .extract_if(.., |old| is_replaced(old))
                        .collect();
                    // Whoever missed the correction keeps the old words, but their author does not want those published.
                    if !unchanged.iter().any(|text| **text == version.text) {
                        version.page = PageText::LeftOut;
                    }
                    entry.versions.push(LogVersion {
                        witnesses: replaced,
                        is_withdrawn: true,
                        page: PageText::LeftOut,
                        ..version.clone()
                    });
                }
                entry.versions.push(version);
            }
            entry
                .versions
                .retain(|version| !version.witnesses.is_empty());
            tally.bytes += versions
                .iter()
                .map(|version| version.text.len() as u64)
                .sum::<u64>();
            entry.versions.extend(versions);
            self.write(scene, number, &entry);
            self.count(scene, tally);
        }
    }

    fn scene(&self, number: u64) -> &Scene {
        self.world
            .scenes
            .get(number)
            .expect("a member was found in it")
    }

    fn write(&mut self, scene: u64, number: u64, entry: &LogEntry) -> u64 {
        let (change, bytes) = logs::put_entry(scene, number, entry);
        self.archive.write(change);
        bytes
    }

    /// The lines that members got, by scene. Equal ones are made one.
    fn versions(&mut self, doing: Doing, lines: &[SentLine]) -> BTreeMap<u64, Vec<LogVersion>> {
        let page_scene = scene_with_page(self.world, doing, lines);
        let mut by_scene: BTreeMap<u64, Vec<LogVersion>> = BTreeMap::new();
        for line in lines.iter().filter(|line| !line.text.is_empty()) {
            for &reader in line.readers {
                let Some(number) = self.world.scene_of(reader).map(|(scene, _)| scene.number())
                else {
                    continue;
                };
                let Some(persona) = self.persona(reader) else {
                    continue;
                };
                let is_on_page = page_scene == Some(number)
                    && member_on_page(self.world, self.scene(number), reader).is_some();
                let page = if is_on_page {
                    &line.page
                } else {
                    &PageText::LeftOut
                };
                if *page != PageText::LeftOut {
                    self.note_witness(number, persona);
                }
                let versions = by_scene.entry(number).or_default();
                let is_same = |version: &&mut LogVersion| {
                    version.text == line.text
                        && version.page == *page
                        && version.is_anonymous == line.is_anonymous
                };
                match versions.iter_mut().find(is_same) {
                    Some(version) => version.witnesses.push(persona),
                    None => versions.push(LogVersion {
                        text: line.text.to_owned(),
                        witnesses: vec![persona],
                        page: page.clone(),
                        is_anonymous: line.is_anonymous,
                        is_withdrawn: false,
                    }),
                }
            }
        }
        by_scene
    }

    /// A member as they now look, who is added to the log or brought up to date there. `None` for anyone else.
    fn persona(&mut self, id: Id) -> Option<PersonaNumber> {
        let world = &*self.world;
        let (scene, member) = world.scene_of(id)?;
        let (guise, known) = persona_now(world, scene, member, id);
        let is_named = is_named(world, scene, member, id);
        if let Some(number) = known
            && scene.log.personas[number].is_named == is_named
        {
            return known;
        }
        let label = match (guise, self.sessions.get(id)) {
            (Some(look), _) => look,
            (None, Some(session)) if is_named => world.name_of(session.player()),
            (None, _) => world.appearance(id).indefinite(),
        };
        let mut scene = scene.clone();
        let personas = &mut scene.log.personas;
        let number = known.unwrap_or(personas.len());
        if known.is_none() {
            personas.push(Persona {
                seat: member,
                guise: guise.map(str::to_owned),
                ..Persona::default()
            });
        }
        label.clone_into(&mut personas[number].label);
        personas[number].is_named = is_named;
        save_scene(self.world, self.archive, scene);
        Some(number)
    }

    /// Notes who is there for a line of the page, and whose it is. Returns that member.
    fn note_involvement(&mut self, number: u64, doer: Id) -> Option<MemberNumber> {
        let world = &*self.world;
        let scene = self.scene(number);
        let seat = member_on_page(world, scene, doer)?;
        let mut members = scene.log.members.clone();
        members[seat].involvement = Involvement::Acting;
        for (member, attendance) in members.iter_mut().zip(&scene.attendance) {
            member.involvement = match (member.involvement, attendance) {
                (Involvement::Acting, _) => Involvement::Acting,
                (_, Attendance::Playing) => Involvement::Watching,
                _ => Involvement::Passing,
            };
        }
        for id in world.players_in(scene) {
            if world.blocked(doer, id)
                && let Some(other) = member_on_page(world, scene, id)
                && !members[seat].blocked_with.contains(&other)
            {
                members[seat].blocked_with.push(other);
                members[other].blocked_with.push(seat);
            }
        }
        if members != scene.log.members {
            let mut scene = scene.clone();
            scene.log.members = members;
            save_scene(self.world, self.archive, scene);
        }
        Some(seat)
    }

    fn note_witness(&mut self, number: u64, persona: PersonaNumber) {
        let scene = self.scene(number);
        let known = &scene.log.personas[persona];
        if !known.is_witness
            && !scene.tally.is_full
            && known.guise.as_deref() != Some(UNLISTED_GUISE)
        {
            let mut scene = scene.clone();
            scene.log.personas[persona].is_witness = true;
            save_scene(self.world, self.archive, scene);
        }
    }

    /// Saves a tally, and warns the players of any limit that it has come near or reached.
    fn count(&mut self, number: u64, mut tally: SceneTally) {
        let scene = self.scene(number);
        let before = scene.tally;
        let passes = |limit| (before.bytes + 1..=tally.bytes).contains(&limit);
        let bystanders_pass =
            |limit| (before.bystanders_bytes + 1..=tally.bystanders_bytes).contains(&limit);
        let warning = if passes(MOST_LOG_BYTES) {
            Some(FULL)
        } else if passes(MOST_LOG_BYTES / 4 * 3) {
            Some(NEARLY_FULL)
        } else if bystanders_pass(MOST_BYSTANDERS_BYTES) {
            Some(BYSTANDERS_FULL)
        } else if bystanders_pass(MOST_BYSTANDERS_BYTES / 4 * 3) {
            Some(BYSTANDERS_NEARLY_FULL)
        } else {
            None
        };
        if let Some(warning) = warning {
            for id in self.world.players_in(scene) {
                self.sessions
                    .send(id, Message::Text(Style::Alert.paint(warning).into()));
            }
        }
        tally.is_full |= tally.bytes >= MOST_LOG_BYTES;
        self.world.put_scene_tally(number, tally);
    }
}

/// The scene whose page would hold these lines, if any would.
fn scene_with_page(world: &World, doing: Doing, lines: &[SentLine]) -> Option<u64> {
    let doer = doing.doer()?;
    let (scene, _) = world.scene_of(doer)?;
    member_on_page(world, scene, doer)?;
    let is_seen_by_another = |line: &SentLine| {
        let is_another = |&id: &Id| id != doer && member_on_page(world, scene, id).is_some();
        !line.is_anonymous && line.readers.iter().any(is_another)
    };
    if matches!(doing, Doing::Act(_)) && !lines.iter().any(is_seen_by_another) {
        return None;
    }
    Some(scene.number())
}

/// Saves a scene that is new or changed, and the head of its log with it.
pub fn save_scene(world: &mut World, archive: &mut Archive, scene: Scene) {
    for change in logs::put_head(&scene.log) {
        archive.write(change);
    }
    world.put_scene(scene);
}
