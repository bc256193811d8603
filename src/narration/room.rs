//! A room, as `look` gives it.

use super::land::Horizon;
use super::names::clustered;
use super::prose::{lines, paragraph};
use super::readouts::authored_event;
use super::writing::quoted_lines;
use crate::english::{and_list, capitalise, with_article};
use crate::perception::{Occasion, View};
use crate::text::Style;
use crate::world::Id;
use crate::world::definition::Note;
use crate::world::definition::{Kind, LIGHT, Sense};

/// The most people who are named to someone looking out of a carriage.
const MOST_OUTSIDE: usize = 16;
const MOST_FELT: usize = 12;
const MOST_ONGOING: usize = 8;

impl View<'_> {
    pub(super) fn room_title(&self) -> String {
        if self.sees(self.room) {
            capitalise(self.world()[self.room].def.name.text())
        } else {
            "Darkness".to_owned()
        }
    }

    pub fn describe_room(&self, brief: bool) -> String {
        self.room_with(brief, Horizon::Whole)
    }

    /// The room as it is shown to someone who walks in.
    pub fn describe_arrival(&self, brief: bool) -> String {
        self.room_with(brief, Horizon::Nearest)
    }

    fn room_with(&self, brief: bool, horizon: Horizon) -> String {
        let world = self.world();
        let room = self.room;
        let visible = self.sees(room);
        let title = Style::Title.paint(&self.room_title());
        let description = if visible && !brief {
            self.description(room)
        } else {
            String::new()
        };
        let tenants_words = if visible && !brief {
            self.tenants_words()
        } else {
            String::new()
        };
        let clouds = self.hanging_clouds(|detail| !world.is_under(self.me, detail));
        let furnishings = self.furnishings(&description);
        let air = self.air(!furnishings.is_empty());
        let setting = paragraph([&description, &air, &clouds, self.hubbub()]);
        let ways_out = self.ways_out();
        let groping = if visible || ways_out.is_empty() {
            ""
        } else {
            "You can still find your way by touch."
        };
        let ways = paragraph([
            &self.surroundings(horizon),
            groping,
            &ways_out,
            &self.outlook(),
        ]);
        lines([
            title,
            setting,
            tenants_words,
            self.passing_surroundings(),
            furnishings,
            paragraph(self.ongoing(None, None)),
            self.company(),
            ways,
            self.exit_list(),
        ])
    }

    /// The light and the air. Darkness is told as what it is to the reader, who may be seeing out of it or into a
    /// lit corner.
    fn air(&self, shows_things: bool) -> String {
        let mut sentences = Vec::new();
        for (effect, state) in self.climate().states(self.world()) {
            let is_darkness = state.blinds && effect.id == LIGHT;
            sentences.push(if is_darkness && self.sees(self.room) {
                "You are in the dark, looking out."
            } else if is_darkness && (shows_things || self.people().next().is_some()) {
                "It is dark, and you can see only where there is light."
            } else {
                &state.text
            });
        }
        paragraph(sentences)
    }

    /// Any noise that would garble a table's talk.
    fn hubbub(&self) -> &'static str {
        match self.noise() {
            _ if self.is_deaf() => "",
            81.. => "The noise is such that you would have to shout.",
            61.. => "It is so noisy that words get lost at arm's length.",
            _ => "",
        }
    }

    /// What is found by feeling about, where that is more than is seen.
    pub fn groping(&self) -> String {
        let felt = self.felt();
        if felt.is_empty() {
            return String::new();
        }
        let names = clustered(self.world(), felt, MOST_FELT);
        format!("Within reach you can feel {}.", and_list(&names))
    }

    pub(super) fn hanging_clouds(&self, is_wanted: impl Fn(Id) -> bool) -> String {
        paragraph(
            self.clouds()
                .into_iter()
                .filter(|(detail, _)| is_wanted(*detail))
                .map(|(detail, state)| {
                    let cloud = with_article(state.cloud.as_deref().unwrap_or_default());
                    let prep = if self.world()[detail].kind() == Kind::Middle {
                        "in"
                    } else {
                        "around"
                    };
                    capitalise(&format!("{cloud} hangs {prep} {}.", self.the(detail)))
                }),
        )
    }

    /// From inside an enterable thing, where it is and whatever can be seen of that.
    pub fn outlook(&self) -> String {
        let world = self.world();
        let Some(host) = world.host(self.room) else {
            return String::new();
        };
        if crate::perception::passes(world, host, &Sense::Sight).is_none()
            || !self.sees(world.room(world[host].node()).middle)
        {
            return String::new();
        }
        let outside = self.through(host);
        let place = format!(
            "{} {}",
            world.node_def(outside.room).prep.text(),
            outside.the(outside.room)
        );
        let people: Vec<Id> = outside
            .people()
            .filter(|&id| self.sees(id))
            .take(MOST_OUTSIDE)
            .collect();
        let company = if people.is_empty() {
            String::new()
        } else {
            format!("You can see {} outside.", and_list(&self.names_of(&people)))
        };
        let ways = if world[host].def.extra.vehicle {
            paragraph([outside.surroundings(Horizon::Nearest), outside.ways_on()])
        } else {
            String::new()
        };
        paragraph([
            self.phrase("{it} [be] {place}.", &[("it", host)], &[("place", &place)]),
            company,
            ways,
        ])
    }

    /// The timed events in progress, in one sense or in all, and from one source or from all.
    pub fn ongoing(&self, sense: Option<&Sense>, from: Option<Id>) -> Vec<String> {
        let sources = match (from, sense) {
            (Some(source), _) => vec![source],
            (None, Some(_)) => self.far_ongoing_sources(),
            (None, None) => self.ongoing_sources(),
        };
        self.ongoing_from(&sources, sense, false)
    }

    /// As [`Self::ongoing`], for something that the reader has a hand on.
    pub fn ongoing_in_contact(&self, sense: &Sense, source: Id) -> Vec<String> {
        self.ongoing_from(&[source], Some(sense), true)
    }

    fn ongoing_from(&self, sources: &[Id], sense: Option<&Sense>, in_contact: bool) -> Vec<String> {
        let world = self.world();
        let mut told: Vec<String> = Vec::new();
        for (source, timed) in sources
            .iter()
            .flat_map(|&id| world[id].running().map(move |timed| (id, timed)))
        {
            let occasion = Occasion::new(source, world.starter(source, &timed.id));
            let mut event = authored_event(world, occasion, &timed.during);
            event.touching = in_contact.then_some(self.me);
            if sense.is_some_and(|sense| !event.part.keep_only(sense)) {
                continue;
            }
            told.extend(self.tell_of(&event).filter(|text| !told.contains(text)));
            if told.len() == MOST_ONGOING {
                break;
            }
        }
        told
    }

    /// The authored description, or what has taken its place, with the notes that this reader notices.
    pub(super) fn description(&self, id: Id) -> String {
        let world = self.world();
        let def = &self.world()[id].def;
        let ruined = def
            .extra
            .persistence
            .is_some_and(|limit| world[id].number("damage").unwrap_or(0) > limit);
        let body = match &def.extra.ruined {
            _ if self.is_redescribed(id) => String::new(),
            _ if !ruined
                && let Some((text, _)) = world.players_description_for(self.knower, id) =>
            {
                return lines([quoted_lines(text), paragraph(self.noticed(id))]);
            }
            Some(text) if ruined => text.clone(),
            _ if ruined || def.description.is_empty() => self.generated(id),
            _ => def.description.to_string(),
        };
        paragraph([body].into_iter().chain(self.noticed(id)))
    }

    fn noticed(&self, id: Id) -> impl Iterator<Item = String> {
        let notes = self.world()[id].def.extra.notes.iter();
        let noticed = notes.filter(move |note| self.notices(id, note));
        let recited = noticed.filter_map(move |note| self.note(id, note));
        recited.chain([self.trade_notes(id)])
    }

    fn note(&self, id: Id, note: &Note) -> Option<String> {
        let occasion = Occasion::new(id, Some(self.me));
        let Some(name) = &note.run else {
            return Some(self.recite(&note.text, occasion));
        };
        let scripts = self.cache().scripts()?;
        let (template, cast) = scripts.describe(self.world(), self.cache(), name, id, self.me)?;
        Some(self.recite_with(&template, occasion, &cast))
    }
}
