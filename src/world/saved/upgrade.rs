//! Bringing the records of a game whose accounts were its characters up to date.
//!
//! This goes by the JSON of that time, and not by the types of the format, which move on.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::records::Record;
use crate::world::AccountId;

/// The records to write, so that each account, given by its name, has a single character. That character keeps the
/// key that their name gave them.
pub fn upgrade_to_characters(
    records: &[Record],
    accounts: &[(AccountId, String)],
) -> Result<Vec<Record>, String> {
    let mut changes = Vec::new();
    let mut write = |key: String, value: Value| {
        changes.push(Record {
            key: key.into(),
            value: Some(value.to_string().into()),
        });
    };
    let mut owners = BTreeMap::new();
    for (account, name) in accounts {
        owners.insert(key_of(name), *account);
        write(
            format!("/cast{}", key_of(name)),
            json!({ "name": name, "account": account }),
        );
    }
    for Record { key, value } in records {
        let character = key.strip_prefix("/profile").unwrap_or(key);
        let (Some(json), true) = (value, character.starts_with("/player/")) else {
            continue;
        };
        // The error's own text could quote what a player wrote.
        let unreadable = || format!("the saved record {key:?} cannot be read");
        let mut record: Value = serde_json::from_str(json).map_err(|_| unreadable())?;
        if character == &**key {
            *record.pointer_mut("/state/origin").ok_or_else(unreadable)? = json!("Player");
        } else {
            let standing =
                upgrade_profile(&mut record, character, &owners).ok_or_else(unreadable)?;
            if let Some(AccountId(number)) = owners.get(character)
                && standing != json!({})
            {
                write(format!("/cast/account/{number}"), standing);
            }
        }
        write(key.to_string(), record);
    }
    Ok(changes)
}

fn key_of(name: &str) -> String {
    format!("/player/{}", name.to_lowercase())
}

/// Returns what it has taken out of the profile, since it now holds for the account.
fn upgrade_profile(
    profile: &mut Value,
    own_key: &str,
    owners: &BTreeMap<String, AccountId>,
) -> Option<Value> {
    for letter in entries(profile, "letters") {
        letter["from"] = match letter.get("from")?.as_str()? {
            "An admin" => Value::Null,
            name => json!(key_of(name)),
        };
    }
    for rule in entries(profile, "consent") {
        if let Some(listed) = rule.get_mut("to").filter(|to| !to.is_null()) {
            upgrade_listed(listed)?;
        }
    }
    for block in entries(profile, "blocks") {
        upgrade_listed(block)?;
        block["account"] = json!(owners.get(block["who"].as_str()?));
        block["by"] = json!(own_key);
    }
    let mut standing = json!({});
    for field in ["blocks", "muted_until"] {
        if let Some(value) = profile.as_object_mut()?.remove(field) {
            standing[field] = value;
        }
    }
    Some(standing)
}

fn entries<'a>(profile: &'a mut Value, list: &str) -> &'a mut [Value] {
    match profile.get_mut(list) {
        Some(Value::Array(entries)) => entries,
        _ => &mut [],
    }
}

/// The first release did not say how someone on a list was known, but their label shows it.
fn upgrade_listed(listed: &mut Value) -> Option<()> {
    let who = listed.get("who")?.as_str()?;
    let label = listed.get("label")?.as_str()?;
    let known_as = if label == "someone unseen" {
        "Unseen"
    } else if who.starts_with("/player/") && who != key_of(label) {
        "Figure"
    } else {
        "Name"
    };
    if listed["known_as"].is_null() {
        listed["known_as"] = json!(known_as);
    }
    Some(())
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// The records of the first release, brought up to date.
    pub fn house() -> Vec<Record> {
        let mut records = Vec::new();
        for line in include_str!("../../../tests/worlds/house/records-1.tsv").lines() {
            let (key, value) = line.split_once('\t').unwrap();
            records.push(Record {
                key: key.into(),
                value: Some(value.into()),
            });
        }
        let accounts =
            [(1, "Ann"), (2, "Bob"), (3, "Cai")].map(|(id, name)| (AccountId(id), name.to_owned()));
        records.extend(upgrade_to_characters(&records, &accounts).unwrap());
        records
    }

    #[test]
    fn a_block_moves_to_the_account_and_holds_against_the_other() {
        let records: BTreeMap<_, _> = house()
            .into_iter()
            .map(|record| (record.key, record.value.unwrap()))
            .collect();
        let standing: Value = records["/cast/account/1"].parse().unwrap();
        let block = json!({
            "who": "/player/cai", "label": "a figure in a fox mask", "known_as": "Figure", "account": 3, "by": "/player/ann",
        });
        assert_eq!(standing, json!({ "blocks": [block] }));
        assert!(!records["/profile/player/ann"].contains("blocks"));
        assert!(records["/profile/player/bob"].contains(r#""from":"/player/ann""#));
    }
}
