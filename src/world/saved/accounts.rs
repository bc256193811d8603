//! An account's share of the saved records: renaming a character, deleting some and copying them out.
//!
//! This works on the records' JSON, so it needs no world files, and it reaches what is not in the world at present.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::format::{SavedAbsentee, SavedCharacter};
use super::keys::{
    CAST_PREFIX, PLAYER_PREFIX, PROFILE_PREFIX, RECALL_KEY, REMINDER_PREFIX, absentee_key,
    cast_key, leaf_key, shares_key, standing_key,
};
use super::records::Record;
use crate::archive::{ArchiveChange, Archived};
use crate::grammar::Prep;
use crate::world::people::Leaf;
use crate::world::{AccountChange, AccountId, Cast, Character, CharacterName, PublicProfile};

/// No character can have this name.
const NOBODY: &str = "(someone)";

/// Every record's value, by its key.
type ParsedRecords = BTreeMap<String, Value>;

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
    key.starts_with(PLAYER_PREFIX)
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

/// What a change to an account does to the saved records. It needs no running game. `name` is the character by which
/// the operator named the account.
pub fn record_changes(
    records: &[Record],
    name: &str,
    change: &AccountChange,
) -> Result<Vec<Record>, String> {
    let cast = Cast::from_records(records)?;
    let character = cast.ordered(name)?;
    let before = parse(records)?;
    let mut after = before.clone();
    match change {
        AccountChange::Renamed(new) => {
            let renamed = character.renamed(CharacterName::new(new), None);
            cast.check_free(&renamed.name, Some(&character.key), None)?;
            after.insert(
                cast_key(&character.key).to_string(),
                json!(SavedCharacter::from(&renamed)),
            );
        }
        AccountChange::CharacterDeleted if cast.of_account(character.account).len() == 1 => {
            return Err(format!("{name} is the only character of that account"));
        }
        AccountChange::CharacterDeleted => delete_character(&mut after, character),
        AccountChange::Deleted => {
            for fellow in cast.of_account(character.account) {
                delete_character(&mut after, fellow);
            }
            after.remove(&*standing_key(character.account));
        }
        AccountChange::Role(_) | AccountChange::PasswordReset | AccountChange::Kicked(_) => {}
    }
    Ok(changes(&before, &after))
}

/// What must be written to the archive together with the changes that [`record_changes`] gave.
pub fn absentees_deleted(changes: &[Record]) -> Vec<ArchiveChange> {
    let mut removals = Vec::new();
    for character in characters_deleted(changes) {
        removals.push(ArchiveChange::Remove(absentee_key(character)));
        removals.extend(PublicProfile::removals(character));
    }
    removals
}

/// The keys of those whom some changes take out of the cast.
pub fn characters_deleted(changes: &[Record]) -> impl Iterator<Item = &str> {
    let removed = changes.iter().filter(|record| record.value.is_none());
    removed
        .filter_map(|record| record.key.strip_prefix(CAST_PREFIX))
        .filter(|character| is_player_key(character))
}

/// What they carried loses its record, which ends a made thing and sends an authored one home. Their key may stay on
/// others' lists for a while, but nobody will have it again.
fn delete_character(records: &mut ParsedRecords, deleted: &Character) {
    let key = &*deleted.key;
    let vacated = match records.get(key) {
        Some(body) => json!([Prep::Near, body["place"][1]]),
        None => Value::Null,
    };
    let mut gone = belongings(records, key);
    gone.extend([
        key.to_owned(),
        format!("{PROFILE_PREFIX}{key}"),
        cast_key(key).to_string(),
        shares_key(key).to_string(),
        // Their words may be in anyone's.
        RECALL_KEY.to_owned(),
    ]);
    gone.extend(Leaf::all().map(|leaf| leaf_key(key, leaf)));
    for key in &gone {
        records.remove(key);
    }
    records.retain(|_, record| record["away"]["with"] != key);
    records.retain(|other, record| !other.starts_with(REMINDER_PREFIX) || record["host"] != key);
    for record in records.values_mut() {
        if gone.iter().any(|key| record["place"][1][0] == *key) {
            record["place"] = vacated.clone();
        }
        if record["state"]["holdings"]["tenancy"]["tenant"] == key {
            record["state"]["holdings"]["tenancy"] = Value::Null;
        }
        if let Some(Value::Array(letters)) = record.get_mut("letters") {
            letters.retain(|letter| letter["from"] != key);
        }
    }
}

/// All that is saved of an account and its characters, fit to be handed to their player: it unmasks nobody.
/// `archived` are its characters' public profiles, and the records of those who are away.
pub fn export_account(
    records: &[Record],
    archived: &[Archived],
    account: AccountId,
) -> Result<Value, String> {
    let cast = Cast::from_records(records)?;
    let mut records = parse(records)?;
    let own = cast.of_account(account);
    for character in own {
        let key = absentee_key(&character.key);
        if let Some(absentee) = archived.iter().find(|record| record.key == key) {
            unpack(absentee, &character.key, &mut records)?;
        }
        let keys = PublicProfile::keys(&character.key);
        if let Some(profile) = archived.iter().find(|record| keys.contains(&record.key)) {
            records.insert(
                keys[0].to_string(),
                profile.value().map_err(|_| "a profile cannot be read")?,
            );
        }
    }
    let characters: Vec<Value> = own
        .iter()
        .map(|character| export_character(&records, character))
        .collect();
    let mut export =
        json!({ "characters": characters, "standing": records.get(&*standing_key(account)) });
    for_each_part(&mut export, |part| match part {
        Value::String(key)
            if is_player_key(key) && own.iter().all(|character| *character.key != **key) =>
        {
            NOBODY.clone_into(key);
        }
        // Two blocks with one account would show that they are on one player.
        Value::Object(block) if block.contains_key("who") => _ = block.remove("account"),
        _ => {}
    });
    Ok(export)
}

/// Adds the records that a character would have if they were in the world.
fn unpack(absentee: &Archived, character: &str, records: &mut ParsedRecords) -> Result<(), String> {
    let unreadable = |_| format!("the archived record {:?} cannot be read", absentee.key);
    let saved: SavedAbsentee = absentee.value().map_err(unreadable)?;
    records.insert(character.to_owned(), json!(saved.character));
    records.insert(format!("{PROFILE_PREFIX}{character}"), json!(saved.profile));
    for (key, thing) in saved.things {
        records.insert(key.to_string(), json!(thing));
    }
    Ok(())
}

/// With the acquaintances that have records of their own while a character is in the world.
fn whole_profile(records: &ParsedRecords, character: &str) -> Value {
    let saved = records.get(&format!("{PROFILE_PREFIX}{character}"));
    let mut profile = saved.cloned().unwrap_or_default();
    let mut known = Vec::new();
    for leaf in Leaf::all() {
        if let Some(record) = records.get(&leaf_key(character, leaf))
            && let Some(entries) = record["acquaintances"].as_array()
        {
            known.extend_from_slice(entries);
        }
    }
    if !known.is_empty() {
        profile["acquaintances"] = known.into();
    }
    profile
}

fn export_character(records: &ParsedRecords, character: &Character) -> Value {
    let own_key = &*character.key;
    let mut things = ParsedRecords::new();
    for key in belongings(records, own_key) {
        things.insert(key.clone(), records[&key].clone());
    }
    json!({
        "name": character.name.text(),
        "character": records.get(own_key),
        "profile": whole_profile(records, own_key),
        "public_profile": records.get(&*PublicProfile::keys(own_key)[0]),
        "things": things,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::saved::upgrade::tests::house;

    fn house_after(name: &str, change: AccountChange) -> ParsedRecords {
        let mut records = parse(&house()).unwrap();
        for Record { key, value } in record_changes(&house(), name, &change).unwrap() {
            match value {
                Some(json) => records.insert(key.to_string(), json.parse().unwrap()),
                None => records.remove(&*key),
            };
        }
        records
    }

    #[test]
    fn a_rename_changes_the_cast_and_nothing_else() {
        let change = AccountChange::Renamed("Kai".into());
        let changed = record_changes(&house(), "Cai", &change).unwrap();
        let keys: Vec<&str> = changed.iter().map(|record| &*record.key).collect();
        assert_eq!(keys, ["/cast/player/cai"]);
        let records = house_after("Cai", change);
        assert_eq!(records["/cast/player/cai"]["name"], "Kai");
        assert!(record_changes(&house(), "Cai", &AccountChange::Renamed("Änn".into())).is_err());
    }

    #[test]
    fn a_deletion_takes_what_was_carried_and_leaves_the_name_nothing() {
        let records = house_after("Ann", AccountChange::Deleted);
        for gone in [
            "/cast/player/ann",
            "/cast/account/1",
            "/made/1",
            "house/closet/pack",
        ] {
            assert!(!records.contains_key(gone), "{gone}");
        }
        assert!(records.contains_key("house/closet/mask1"));
        assert_eq!(records["/profile/player/bob"]["letters"], json!([]));
    }

    #[test]
    fn an_export_does_not_say_who_was_behind_a_mask() {
        let export = export_account(&house(), &[], AccountId(1))
            .unwrap()
            .to_string();
        for own in ["Ink on zir cuffs.", "mug of ale", "a figure in a fox mask"] {
            assert!(export.contains(own), "{own}");
        }
        assert!(
            !export.to_lowercase().contains("cai") && !export.contains("account"),
            "{export}"
        );
    }
}
