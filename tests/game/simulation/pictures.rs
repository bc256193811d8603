//! What each client shows is what `earshot` would say now, and each of its names means the one that it stands by.

use std::collections::BTreeMap;

use earshot::game::Game;
use earshot::perception::Carry;
use earshot::text::plain;
use serde_json::{Value, json};

use super::facts::Name;
use super::step::{Deed, PLAYERS, Step, Verdict};

/// The latest picture that each connected player was sent, as text and as read.
#[derive(Default)]
pub struct Pictures(BTreeMap<Name, (String, Value)>);

impl Pictures {
    pub fn note(&mut self, reader: &str, sent: &str) {
        let mut lines = sent.lines().rev();
        if let Some(json) = lines.find_map(|line| line.strip_prefix("Earshot.Room ")) {
            let picture = serde_json::from_str(json).unwrap();
            self.0.insert(reader.into(), (json.to_owned(), picture));
        }
    }

    pub fn check(&mut self, game: &Game, step: &Step, is_seated: impl Fn(&str) -> bool) -> Verdict {
        if matches!(step.deed, Deed::Restart(..)) {
            self.0.clear();
        }
        for (reader, sent) in step.read {
            self.note(reader, sent);
        }
        self.0.retain(|reader, _| is_seated(reader));
        for reader in PLAYERS.into_iter().filter(|name| is_seated(name)) {
            let Some((json, picture)) = self.0.get(reader) else {
                return Err(format!("{reader} has been sent no picture"));
            };
            let me = game.world().player(reader).unwrap();
            let view = game.view(me);
            let verb = |carry: Option<Carry>| carry.map(Carry::verb);
            let mut truth = Vec::new();
            for hearer in view.earshot() {
                truth.push(json!([
                    plain(&view.a(hearer.id)),
                    verb(hearer.idly.makes_out),
                    verb(hearer.idly.catches),
                    verb(hearer.closely.makes_out),
                    verb(hearer.closely.catches),
                ]));
            }
            let places = picture["places"].as_array().unwrap();
            let mut shown = Vec::new();
            for place in places {
                if place["kind"] == "person" && place["you"] == false {
                    let fields = ["name", "hears", "catches", "could_hear", "could_catch"];
                    shown.push(Value::from_iter(fields.map(|field| place[field].clone())));
                }
            }
            truth.sort_by_key(Value::to_string);
            shown.sort_by_key(Value::to_string);
            if shown != truth {
                return Err(format!(
                    "{reader}'s picture has {shown:?}, and earshot {truth:?}"
                ));
            } else if *json != game.picture(me) {
                let fresh = game.picture(me);
                return Err(format!(
                    "{reader}'s picture is out of date:\n{json}\nand should be\n{fresh}"
                ));
            }
            check_words(game, reader, places)?;
        }
        Ok(())
    }
}

/// Each entry's words find something of that name in that place, and no two find the same.
fn check_words(game: &Game, reader: &str, places: &[Value]) -> Verdict {
    let world = game.world();
    let me = world.player(reader).unwrap();
    let view = game.view(me);
    let mut found = Vec::new();
    for place in places {
        let Some(words) = place["words"].as_str() else {
            found.push(None);
            continue;
        };
        let Some(id) = game.named_by(me, words) else {
            return Err(format!("\"{words}\" names nothing for {reader}"));
        };
        let name = if world[id].is_alive() {
            plain(&view.a(id))
        } else {
            world[id].def.name.text().to_owned()
        };
        let parent = place["parent"].as_u64().and_then(|at| found[at as usize]);
        if place["name"] != name
            || found.contains(&Some(id))
            || parent.is_some_and(|parent| world[id].parent() != Some(parent))
        {
            return Err(format!(
                "for {reader}, \"{words}\" is {} and not {place}",
                world[id].key
            ));
        }
        found.push(Some(id));
    }
    Ok(())
}
