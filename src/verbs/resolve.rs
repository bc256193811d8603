//! From typed words to what they name. Only what a view can name is ever considered, and only by the
//! name that the viewer knows it by.

use rustc_hash::{FxHashMap, FxHashSet};

use super::refusals::excerpt;
use super::{Refusal, Stage};
use crate::english::{Noun, Pronouns, cardinal, or_list, parse_ordinal};
use crate::grammar::{Amount, Direction, Words, is_filler, prepositional_splits};
use crate::perception::View;
use crate::world::definition::Kind;
use crate::world::{Id, World};

const MOST_CHOICES: usize = 10;
const MOST_MENTIONED: usize = 6;

/// Each owner, as in "Ann's bag's clasp", costs a search of the room.
const MOST_OWNERS: usize = 3;

/// Which of several matches a verb would rather have.
pub(super) type Preference<'a> = &'a dyn Fn(&World, Id) -> bool;

pub(super) const ANY: Preference = &|_, _| true;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// A figure, by what it wears.
    Barely,
    Partly,
    Exactly,
}

pub(super) fn noun_fit(noun: &Noun, words: &[&str]) -> Option<Fit> {
    let named = words
        .iter()
        .all(|word| noun.has_word(word) || noun.has_plural_word(word) || *word == "some");
    if !named || words.iter().all(|word| is_filler(word)) {
        return None;
    }
    let exactly = words.len() > noun.adjectives() && Words::new(noun.text()).list() == words;
    Some(if exactly { Fit::Exactly } else { Fit::Partly })
}

impl View<'_> {
    /// How well words fit something, whether or not it is seen.
    pub(super) fn fit(&self, id: Id, words: &[&str]) -> Option<Fit> {
        let (world, entity) = (self.world(), &self.world()[id]);
        // One who is only felt is "someone", or whoever they were when they came there.
        if entity.is_alive()
            && id != self.me
            && world.link_between(self.me, id).is_some()
            && !self.sees(id)
        {
            if words == ["someone"] {
                return Some(Fit::Exactly);
            } else if !world.is_unchanged_companion(self.me, id) {
                return None;
            }
        }
        if let Some(look) = self.appearance(id) {
            let is_the_figure = words.iter().any(|word| {
                look.text()
                    .split(' ')
                    .take(look.adjectives() + 1)
                    .any(|own| own == *word)
            });
            return noun_fit(look, words).map(|fit| if is_the_figure { fit } else { Fit::Barely });
        }
        let is_direction = |direction: &str| match words {
            [word] => {
                *word == direction
                    || Direction::parse(word).is_some_and(|known| known.name == direction)
            }
            _ => false,
        };
        match entity.kind() {
            Kind::Player => {
                matches!(words, [word] if word.eq_ignore_ascii_case(world.true_name(id)))
                    .then_some(Fit::Exactly)
            }
            Kind::Middle | Kind::Edge => {
                let (first, rest) = words.split_first()?;
                let of_room = |word: &&str| {
                    matches!(*word, "of" | "room") || world[self.room].def.name.has_word(word)
                };
                (entity.def.name.has_word(first) && rest.iter().all(of_room)).then_some(Fit::Partly)
            }
            _ if entity
                .def
                .exit
                .as_ref()
                .is_some_and(|exit| is_direction(&exit.direction)) =>
            {
                Some(Fit::Exactly)
            }
            _ => noun_fit(&entity.def.name, words),
        }
    }

    /// What someone is called by this viewer, if not by their name.
    pub(super) fn appearance(&self, id: Id) -> Option<&Noun> {
        self.world()[id].person()?.guise()?;
        self.recognises(id).appearance(self.world(), id)
    }

    /// Things with the same one are alike.
    fn full_name(&self, id: Id) -> &str {
        match self.appearance(id) {
            _ if self.world()[id].is_alive() && id != self.me && !self.sees(id) => "someone",
            look => look.map_or(self.world().true_name(id), Noun::text),
        }
    }

    /// All in `pool` that the words name, by the first reading of them that names anything.
    fn named(&self, words: &[&str], pool: &[Id]) -> Vec<(Id, Fit)> {
        let world = self.world();
        let exactly = |id: Option<Id>| {
            id.filter(|id| pool.contains(id))
                .map(|id| (id, Fit::Exactly))
                .into_iter()
                .collect()
        };
        match words {
            [] => return Vec::new(),
            _ if words.iter().filter(|word| word.ends_with("'s")).count() > MOST_OWNERS => {
                return Vec::new();
            }
            ["me" | "myself" | "self"] => return exactly(Some(self.me)),
            [pronoun @ ("it" | "him" | "her" | "them")] => return exactly(self.referent(pronoun)),
            _ => {}
        }
        let fitting = pool
            .iter()
            .filter_map(|&id| Some((id, self.fit(id, words)?)));
        let mut found: Vec<(Id, Fit)> = fitting.filter(|(id, _)| self.can_name(*id)).collect();
        if found.is_empty() {
            let clouds = self
                .clouds()
                .into_iter()
                .filter(|(id, _)| pool.contains(id));
            found.extend(clouds.filter_map(|(id, state)| {
                Some((id, noun_fit(&Noun::new(state.cloud.as_ref()?), words)?))
            }));
        }
        if !found.is_empty() {
            return found;
        }
        if let Some((owner, rest)) = self.owner_in(words) {
            return self.named(
                rest,
                &pool
                    .iter()
                    .copied()
                    .filter(|&id| world.is_under(id, owner))
                    .collect::<Vec<_>>(),
            );
        }
        // "The mug on the bar". The place is a plain name, so that the readings do not multiply.
        let by_place = prepositional_splits(words).next().map(|(thing, _, place)| {
            let places = self
                .everything()
                .into_iter()
                .filter(|&id| self.fit(id, place).is_some() && self.can_name(id));
            let children: FxHashSet<Id> = places
                .flat_map(|id| world[id].children())
                .copied()
                .collect();
            self.named(
                thing,
                &pool
                    .iter()
                    .copied()
                    .filter(|id| children.contains(id))
                    .collect::<Vec<_>>(),
            )
        });
        by_place.unwrap_or_default()
    }

    /// The owner in "my hat", "her hat" or "the tall figure's hat", and the words that are left.
    pub(super) fn owner_in<'a, 'w>(&self, words: &'a [&'w str]) -> Option<(Id, &'a [&'w str])> {
        let owner = match *words.first()? {
            "my" => Some(self.me),
            "his" => self.referent("him"),
            "her" => self.referent("her"),
            "their" => self.referent("them"),
            "its" => self.referent("it"),
            _ => {
                let at = words.iter().position(|word| word.ends_with("'s"))?;
                let mut name = words[..=at].to_vec();
                name[at] = name[at].trim_end_matches("'s");
                let owner = self
                    .one(&name, &self.everything(), &|world, id| world[id].is_alive())
                    .ok()?;
                return Some((owner, &words[at + 1..]));
            }
        };
        Some((owner?, &words[1..]))
    }

    /// The latest mentioned that a pronoun fits. Nobody is followed into a mask or out of one, nor is what they carry.
    fn referent(&self, pronoun: &str) -> Option<Id> {
        let mentioned = self.world().person(self.me).mentioned.iter().rev();
        let unchanged = mentioned.filter(|(id, guise_version)| {
            self.world().exists(*id) && self.world().guise_version(*id) == *guise_version
        });
        unchanged
            .map(|(id, _)| *id)
            .filter(|&id| self.can_name(id))
            .find(|&id| {
                let pronouns = self.party(id).pronouns;
                let is_custom = ![Pronouns::HE, Pronouns::SHE, Pronouns::IT].contains(&pronouns);
                pronouns.them() == pronoun
                    || (pronoun == "them" && is_custom)
                    || (pronoun == "it" && !self.world()[id].is_alive())
            })
    }

    /// The like things that the words name: those that nobody is using first, and then the nearest.
    fn alike(&self, words: &[&str], pool: &[Id], prefer: Preference) -> Result<Vec<Id>, Refusal> {
        let world = self.world();
        let mut found = self.named(words, pool);
        let chosen = &world.person(self.me).chosen;
        // A player called Table does not take the word from the table.
        let is_a_name = found
            .iter()
            .any(|&(id, fit)| fit == Fit::Exactly && world.is_player(id));
        let is_rival = |id: Id| {
            is_a_name && words == [self.appearance(id).unwrap_or(&world[id].def.name).head()]
        };
        let mut narrow = |keep: &dyn Fn(&(Id, Fit)) -> bool| {
            if found.len() > 1 && found.iter().any(keep) {
                found.retain(keep);
            }
        };
        narrow(&|(id, _)| chosen.contains(id));
        narrow(&|(id, _)| prefer(world, *id));
        narrow(&|(_, fit)| *fit > Fit::Barely);
        narrow(&|(id, fit)| *fit == Fit::Exactly || is_rival(*id));
        let mut found: Vec<Id> = found.into_iter().map(|(id, _)| id).collect();
        let Some(first) = found.first().map(|&id| self.full_name(id)) else {
            return Err(self.nothing_called(words));
        };
        let differs = |name: &str| {
            name != first && (is_a_name || Words::new(name).list() != Words::new(first).list())
        };
        if found.iter().any(|&id| differs(self.full_name(id))) {
            return Err(self.which_of(found));
        }
        if found.len() > 1 {
            let mut bands = FxHashMap::default();
            let is_taken = |id: Id| {
                let others_seated = world
                    .sitters(id)
                    .filter(|&sitter| sitter != self.me)
                    .count();
                world.keeper(id).is_some_and(|keeper| keeper != self.me)
                    || world.placement(id).is_some()
                    || others_seated >= world[id].def.seats.max(1).into()
            };
            found.sort_by_cached_key(|&id| match self.rank(id) {
                Some(rank) => (false, rank, Id::default()),
                None if world[id].parent() == Some(self.me) => (is_taken(id), 0, id),
                None => (
                    is_taken(id),
                    1 + *bands
                        .entry(world[id].parent())
                        .or_insert_with(|| self.band(id)) as usize,
                    id,
                ),
            });
        }
        Ok(found)
    }

    fn rank(&self, id: Id) -> Option<usize> {
        self.appearance(id).and_then(|_| {
            self.cache()
                .rank_among_like(self.world(), id, self.recognises(id))
        })
    }

    fn nothing_called(&self, words: &[&str]) -> Refusal {
        let typed = excerpt(&words.join(" "));
        match words {
            [] => "You must say what you mean. 'help' with the verb shows how.".into(),
            ["it" | "him" | "her" | "them"] => {
                format!("It is not clear what you mean by \"{typed}\". Use a name.").into()
            }
            _ if !self.sees(self.room) => "You cannot find that without being able to see.".into(),
            _ => match self
                .people_beyond()
                .into_iter()
                .find(|&id| self.fit(id, words).is_some() && self.sees(id))
            {
                Some(id) => self
                    .phrase(
                        "{it} [be] too far off for that. You could go to {it.them}, or shout.",
                        &[("it", id)],
                        &[],
                    )
                    .into(),
                None => "You see nothing by that name here. 'look' shows what there is.".into(),
            },
        }
    }

    /// Those who might be seen from here: in the next room or cell, in a carriage, or outside one.
    pub(super) fn people_beyond(&self) -> Vec<Id> {
        let mut rooms: Vec<Id> = self
            .world()
            .neighbours(self.room)
            .filter(|&room| room != self.room)
            .collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms
            .into_iter()
            .flat_map(|room| &self.world().room(room).people)
            .copied()
            .collect()
    }

    fn which_of(&self, mut choices: Vec<Id>) -> Refusal {
        // Not by id, which would give away who was made first, and so who is behind a mask.
        let mut kinds = FxHashSet::default();
        choices.retain(|&id| kinds.insert(self.full_name(id)));
        if choices.len() > MOST_CHOICES {
            choices.select_nth_unstable_by_key(MOST_CHOICES, |&id| self.full_name(id));
        }
        let more = choices.split_off(choices.len().min(MOST_CHOICES));
        choices.sort_by_key(|&id| self.full_name(id));
        let mut names: Vec<String> = choices
            .iter()
            .map(|&id| self.the(id).into_owned())
            .collect();
        names.extend((!more.is_empty()).then(|| "another".to_owned()));
        Refusal {
            text: format!("Which do you mean: {}?", or_list(&names)),
            choices,
        }
    }

    pub(super) fn one(
        &self,
        words: &[&str],
        pool: &[Id],
        prefer: Preference,
    ) -> Result<Id, Refusal> {
        let miss = match self.alike(words, pool, prefer) {
            Ok(found) => return Ok(found[0]),
            Err(miss) if !miss.choices.is_empty() => return Err(miss),
            Err(miss) => miss,
        };
        let (rank, name) = match words {
            ["my", first, name @ ..] if parse_ordinal(first).is_some() => {
                (parse_ordinal(first), [&["my"], name].concat())
            }
            [first, name @ ..] if parse_ordinal(first).is_some() => {
                (parse_ordinal(first), name.to_vec())
            }
            ["other", name @ ..] => (Some(2), name.to_vec()),
            [name @ .., last] => (last.parse().ok().filter(|&rank| rank > 0), name.to_vec()),
            [] => (None, Vec::new()),
        };
        let Some(rank) = rank.filter(|_| !name.is_empty()) else {
            return Err(miss);
        };
        let found = self.alike(&name, pool, prefer)?;
        // A figure keeps the number that it is shown with, even when the viewer is one of them.
        let picked = match self.rank(found[0]) {
            Some(_) => found.iter().find(|&&id| self.rank(id) == Some(rank)),
            None => found.get(rank - 1),
        };
        picked.copied().ok_or_else(|| too_few(&found))
    }

    /// As [`Self::one`], but the words may give a count, `all` or a plural. `all` takes only what is preferred.
    pub(super) fn several(
        &self,
        words: &[&str],
        pool: &[Id],
        prefer: Preference,
    ) -> Result<(Vec<Id>, Amount), Refusal> {
        let is_plural = |id: Id| {
            let name = &self.world()[id].def.name;
            !self.world()[id].is_alive()
                && words
                    .iter()
                    .any(|word| name.has_plural_word(word) && !name.has_word(word))
        };
        let (amount, name) = match (self.one(words, pool, prefer), Amount::leading(words)) {
            (Ok(id), _) if is_plural(id) => (Amount::All, words),
            (Err(miss), Some(counted)) if miss.choices.is_empty() => counted,
            (single, _) => return single.map(|id| (vec![id], Amount::Exactly(1))),
        };
        let mut found = match amount {
            Amount::All if name.is_empty() => pool
                .iter()
                .copied()
                .filter(|&id| prefer(self.world(), id) && self.can_name(id))
                .collect(),
            Amount::All => self
                .named(name, pool)
                .into_iter()
                .map(|(id, _)| id)
                .filter(|&id| prefer(self.world(), id))
                .collect(),
            Amount::Exactly(_) => self.alike(name, pool, prefer)?,
        };
        match amount {
            Amount::All if found.is_empty() => {
                return Err("There is nothing here that you can do that with.".into());
            }
            Amount::Exactly(count) if count > found.len() => return Err(too_few(&found)),
            Amount::Exactly(count) => found.truncate(count),
            Amount::All => {}
        }
        Ok((found, amount))
    }

    /// Everything in the room, the room aside.
    pub(super) fn everything(&self) -> Vec<Id> {
        let mut all = self.world().subtree(self.room);
        all.remove(0);
        all
    }

    /// As [`Self::one`], among everything in the room, and last of all the room itself.
    pub(super) fn anything(&self, words: &[&str], prefer: Preference) -> Result<Id, Refusal> {
        self.one(words, &self.everything(), prefer).or_else(|miss| {
            let is_room = matches!(words, ["here" | "room" | "around" | "floor" | "ground"])
                || (self.sees(self.room) && self.fit(self.room, words).is_some());
            if is_room && miss.choices.is_empty() {
                Ok(self.room)
            } else {
                Err(miss)
            }
        })
    }

    pub(super) fn person(&self, words: &[&str]) -> Result<Id, Refusal> {
        self.one(words, &self.world().room(self.room).people, &|_, id| {
            id != self.me
        })
    }
}

fn too_few(found: &[Id]) -> Refusal {
    format!("You can find only {} of those.", cardinal(found.len())).into()
}

impl Stage {
    /// Finds something in the room, which "it", "him", "her" or "them" then means.
    pub(super) fn find(
        &mut self,
        me: Id,
        words: &[&str],
        prefer: Preference,
    ) -> Result<Id, Refusal> {
        let id = self.view(me).anything(words, prefer)?;
        self.mention(me, id);
        Ok(id)
    }

    pub(super) fn find_person(&mut self, me: Id, words: &[&str]) -> Result<Id, Refusal> {
        let view = self.view(me);
        let id = view
            .person(words)
            .or_else(|miss| match view.anything(words, ANY) {
                Ok(thing) if miss.choices.is_empty() => {
                    self.refuse(me, thing, "That needs a person, and {it} [be] not one.")
                }
                _ => Err(miss),
            })?;
        self.mention(me, id);
        if id == me {
            Err("That needs someone other than yourself.".into())
        } else {
            Ok(id)
        }
    }

    pub(super) fn find_several(
        &mut self,
        me: Id,
        words: &[&str],
        prefer: Preference,
    ) -> Result<(Vec<Id>, Amount), Refusal> {
        let view = self.view(me);
        let (found, amount) = view.several(words, &view.everything(), prefer)?;
        self.mention(me, found[0]);
        Ok((found, amount))
    }

    pub(super) fn mention(&mut self, me: Id, id: Id) {
        if id != me {
            let guise_version = self.world.guise_version(id);
            let mentioned = &mut self.world.person_mut(me).mentioned;
            mentioned.retain(|(earlier, _)| *earlier != id);
            mentioned.drain(..(mentioned.len() + 1).saturating_sub(MOST_MENTIONED));
            mentioned.push((id, guise_version));
        }
    }
}
