//! A character's share of the saved records: renaming it, deleting it and copying it out.
//!
//! This works on the records' JSON, so it needs no world files, and it reaches what is not in the
//! world at present. A character's key is found in whichever field it stands.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::keys::{CHANNEL_PREFIX, PROFILE_PREFIX, REPORT_PREFIX, player_key};
use super::records::Record;
use crate::grammar::Prep;
use crate::world::AccountChange;

/// The fields that hold a character's name, where others hold the key.
const NAME_FIELDS: [&str; 4] = ["Player", "from", "by", "closed_by"];
/// The lists of a profile whose entries are each about one person.
const PERSONAL_LISTS: [&str; 3] = ["blocks", "consent", "letters"];
/// No account can have this name.
const NOBODY: &str = "(someone)";

/// Every record's value, by its key.
type ParsedRecords = BTreeMap<String, Value>;

/// The two ways in which records refer to a character.
struct CharacterName {
    name: String,
    key: String,
}

impl CharacterName {
    fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            key: player_key(name).to_string(),
        }
    }

    fn profile_key(&self) -> String {
        format!("{PROFILE_PREFIX}{}", self.key)
    }

    fn is_in(&self, value: &Value) -> bool {
        let mut changed = value.clone();
        self.replace_in(&mut changed, &Self::new(NOBODY));
        changed != *value
    }

    fn replace_in(&self, value: &mut Value, new: &Self) {
        let rename = |field: Option<&mut Value>| {
            if let Some(Value::String(name)) = field
                && *name == self.name
            {
                name.clone_from(&new.name);
            }
        };
        for_each_part(value, |part| match part {
            Value::String(key) if *key == self.key => key.clone_from(&new.key),
            Value::Object(fields) => {
                if let Some(entry) = fields.remove(&self.key) {
                    fields.insert(new.key.clone(), entry);
                }
                for field in NAME_FIELDS {
                    rename(fields.get_mut(field));
                }
                // An entry that was made under an appearance keeps that label.
                if fields.get("who").is_some_and(|who| *who == self.key) {
                    rename(fields.get_mut("label"));
                }
                if let Some(Value::Array(lines)) = fields.get_mut("evidence") {
                    for line in lines {
                        rename(line.get_mut(1));
                    }
                }
            }
            _ => {}
        });
    }
}

/// Visits a value before those inside it.
fn for_each_part(value: &mut Value, mut visit: impl FnMut(&mut Value)) {
    let mut waiting = vec![value];
    while let Some(part) = waiting.pop() {
        visit(part);
        match part {
            Value::Array(items) => waiting.extend(items),
            Value::Object(fields) => waiting.extend(fields.values_mut()),
            _ => {}
        }
    }
}

fn parse(records: &[Record]) -> Result<ParsedRecords, String> {
    let mut parsed = ParsedRecords::new();
    for Record { key, value } in records {
        let Some(json) = value else { continue };
        // The error's own text could quote what a player wrote.
        let value = serde_json::from_str(json)
            .map_err(|_| format!("the saved record {key:?} cannot be read"))?;
        parsed.insert(key.to_string(), value);
    }
    Ok(parsed)
}

fn changes(before: &ParsedRecords, after: &ParsedRecords) -> Vec<Record> {
    let keys: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    let mut changes = Vec::new();
    for key in keys {
        if before.get(key) != after.get(key) {
            changes.push(Record {
                key: key.as_str().into(),
                value: after.get(key).map(|value| value.to_string().into()),
            });
        }
    }
    changes
}

fn is_player_key(key: &str) -> bool {
    key.starts_with(&*player_key(""))
}

/// The keys of all that a character holds or wears, and of whatever is in or on that.
fn belongings(records: &ParsedRecords, owner: &str) -> Vec<String> {
    let mut children: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (key, record) in records {
        let Some(parent) = record["place"][1][0].as_str() else {
            continue;
        };
        let prep = serde_json::from_value(record["place"][0].clone());
        if prep.is_ok_and(Prep::is_intimate) && !is_player_key(key) {
            children.entry(parent).or_default().push(key);
        }
    }
    let mut found = Vec::new();
    let mut waiting = vec![owner];
    while let Some(parent) = waiting.pop() {
        for child in children.remove(parent).unwrap_or_default() {
            found.push(child.to_owned());
            waiting.push(child);
        }
    }
    found
}

/// What a change to an account does to the saved records. It needs no running game.
pub fn record_changes(
    records: &[Record],
    name: &str,
    change: &AccountChange,
) -> Result<Vec<Record>, String> {
    match change {
        AccountChange::Renamed(new) => rename_character(records, name, new),
        AccountChange::Deleted => delete_character(records, name),
        AccountChange::Role(_) | AccountChange::PasswordReset | AccountChange::Kicked(_) => {
            Ok(Vec::new())
        }
    }
}

/// The changes that give a character another name, and keep all else. Names are as accounts spell them.
fn rename_character(records: &[Record], old: &str, new: &str) -> Result<Vec<Record>, String> {
    let old = CharacterName::new(old);
    let new = CharacterName::new(new);
    let before = parse(records)?;
    let mut after = before.clone();
    for (from, to) in [
        (old.key.clone(), new.key.clone()),
        (old.profile_key(), new.profile_key()),
    ] {
        if let Some(record) = after.remove(&from) {
            after.insert(to, record);
        }
    }
    for record in after.values_mut() {
        old.replace_in(record, &new);
    }
    Ok(changes(&before, &after))
}

/// The changes that remove a character, so that whoever next takes the name inherits nothing.
///
/// What they carried loses its record, which ends a made thing and sends an authored one home.
fn delete_character(records: &[Record], name: &str) -> Result<Vec<Record>, String> {
    let deleted = CharacterName::new(name);
    let before = parse(records)?;
    let mut after = before.clone();
    let mut gone = belongings(&before, &deleted.key);
    gone.extend([deleted.key.clone(), deleted.profile_key()]);
    for key in &gone {
        after.remove(key);
    }
    after.retain(|key, record| !key.starts_with(CHANNEL_PREFIX) || record["by"] != deleted.key);

    let vacated = match before.get(&deleted.key) {
        Some(character) => json!([Prep::Near, character["place"][1]]),
        None => Value::Null,
    };
    let remembered_as = CharacterName::new(&format!("{name} (deleted)"));
    for record in after.values_mut() {
        if gone.iter().any(|key| record["place"][1][0] == *key) {
            record["place"] = vacated.clone();
        }
        for list in PERSONAL_LISTS {
            if let Some(Value::Array(entries)) = record.get_mut(list) {
                entries.retain(|entry| !deleted.is_in(entry));
            }
        }
        deleted.replace_in(record, &remembered_as);
    }
    Ok(changes(&before, &after))
}

/// All that is saved of a character, fit to be handed to their player: it unmasks nobody.
pub fn export_character(records: &[Record], name: &str) -> Result<Value, String> {
    let owner = CharacterName::new(name);
    let records = parse(records)?;
    let mut things = ParsedRecords::new();
    for key in belongings(&records, &owner.key) {
        things.insert(key.clone(), records[&key].clone());
    }
    let mut channel_lines = Vec::new();
    let mut reports = Vec::new();
    for (key, record) in &records {
        if key.starts_with(CHANNEL_PREFIX) && record["by"] == owner.key {
            let line = crate::text::plain(record["line"].as_str().unwrap_or_default());
            channel_lines.push(json!({ "at": record["at"], "line": line }));
        } else if key.starts_with(REPORT_PREFIX) && record["by"] == owner.name {
            // The evidence has the true name of everyone in it.
            reports.push(json!({ "at": record["at"], "complaint": record["complaint"] }));
        }
    }
    let mut export = json!({
        "character": records.get(&owner.key),
        "profile": records.get(&owner.profile_key()),
        "things": things,
        "channel_lines": channel_lines,
        "reports": reports,
    });
    for_each_part(&mut export, |part| {
        if let Value::String(key) = part
            && is_player_key(key)
            && *key != owner.key
        {
            NOBODY.clone_into(key);
        }
    });
    Ok(export)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn house() -> Vec<Record> {
        let mut records = Vec::new();
        for line in include_str!("../../../tests/worlds/house/records-1.tsv").lines() {
            let (key, value) = line.split_once('\t').unwrap();
            records.push(Record {
                key: key.into(),
                value: Some(value.into()),
            });
        }
        records
    }

    fn house_after(changes: Result<Vec<Record>, String>) -> ParsedRecords {
        let mut records = parse(&house()).unwrap();
        for Record { key, value } in changes.unwrap() {
            match value {
                Some(json) => records.insert(key.to_string(), json.parse().unwrap()),
                None => records.remove(&*key),
            };
        }
        records
    }

    #[test]
    fn a_rename_reaches_every_mention_and_leaves_a_mask_its_label() {
        let records = house_after(rename_character(&house(), "Ann", "Anna"));
        assert!(!json!(records).to_string().contains("/player/ann\""));
        assert_eq!(records["/player/anna"]["state"]["origin"]["Player"], "Anna");
        assert_eq!(records["/profile/player/bob"]["letters"][0]["from"], "Anna");
        assert_eq!(records["/report/1"]["by"], "Anna");

        let records = house_after(rename_character(&house(), "Cai", "Kai"));
        assert_eq!(
            records["/profile/player/ann"]["blocks"],
            json!([{ "who": "/player/kai", "label": "a figure in a fox mask" }])
        );
        assert_eq!(records["/report/1"]["evidence"][1][1], "Kai");
    }

    #[test]
    fn a_deletion_takes_what_was_carried_and_leaves_the_name_nothing() {
        let records = house_after(delete_character(&house(), "Ann"));
        assert!(!json!(records).to_string().contains("/player/ann\""));
        for gone in ["/made/1", "house/closet/pack", "/channel/public/1"] {
            assert!(!records.contains_key(gone), "{gone}");
        }
        assert!(records.contains_key("house/closet/mask1"));
        assert_eq!(records["/profile/player/bob"]["letters"], json!([]));
        assert_eq!(records["/report/1"]["by"], "Ann (deleted)");

        let records = house_after(delete_character(&house(), "Bob"));
        assert_eq!(records["/profile/player/ann"]["consent"], json!([]));
    }

    #[test]
    fn an_export_does_not_say_who_was_behind_a_mask() {
        let export = export_character(&house(), "Ann").unwrap().to_string();
        for own in ["Ink on zir cuffs.", "mug of ale", "Hello.", "fox mask"] {
            assert!(export.contains(own), "{own}");
        }
        assert!(!export.to_lowercase().contains("cai"), "{export}");
    }
}
