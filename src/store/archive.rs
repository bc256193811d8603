//! The archive: the part of the `records` table that a start does not read.

use std::collections::BTreeSet;

use rusqlite::{Connection, OptionalExtension, Result, Row};

use crate::archive::{ArchiveChange, Archived, Found, Query, Selection, keys_under};

/// Stands before each of the archive's keys in the table.
pub(super) const PREFIX: &str = "/archive/";

const FORWARDS: &str = "SELECT key, value FROM records WHERE key >= ? AND key < ? ORDER BY key";
const BACKWARDS: &str =
    "SELECT key, value FROM records WHERE key >= ? AND key < ? ORDER BY key DESC";

/// What has been committed. Several keys are of one moment only if the connection is in a transaction.
pub fn read(connection: &Connection, query: &Query) -> Result<Found> {
    let (sql, range) = match query.selection() {
        Selection::Forwards(range) => (FORWARDS, range),
        Selection::Backwards(range) => (BACKWARDS, range),
        Selection::Keys(keys) => {
            let mut select =
                connection.prepare_cached("SELECT key, value FROM records WHERE key = ?")?;
            let rows = keys
                .iter()
                .map(|key| select.query_row([stored(key)], archived).optional());
            return query.gather(rows.filter_map(Result::transpose));
        }
    };
    let mut select = connection.prepare_cached(sql)?;
    query.gather(select.query_map([stored(&range.start), stored(&range.end)], archived)?)
}

/// What follows the prefix in every key that begins with it. No value is read.
pub(crate) fn keys_after(connection: &Connection, prefix: &str) -> Result<BTreeSet<String>> {
    let prefix = stored(prefix);
    let keys = keys_under(&prefix);
    let mut select = connection.prepare("SELECT key FROM records WHERE key >= ? AND key < ?")?;
    let rest = |row: &Row| Ok(row.get_ref(0)?.as_str()?[prefix.len()..].to_owned());
    select.query_map([keys.start, keys.end], rest)?.collect()
}

pub fn save(connection: &Connection, changes: &[ArchiveChange]) -> Result<()> {
    for change in changes {
        match change {
            ArchiveChange::Put(Archived { key, json }) => connection
                .prepare_cached(
                    "INSERT INTO records VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value",
                )?
                .execute((stored(key), json))?,
            ArchiveChange::Remove(key) => connection
                .prepare_cached("DELETE FROM records WHERE key = ?")?
                .execute([stored(key)])?,
            ArchiveChange::RemoveAll(prefix) => {
                let keys = keys_under(&stored(prefix));
                connection
                    .prepare_cached("DELETE FROM records WHERE key >= ? AND key < ?")?
                    .execute([keys.start, keys.end])?
            }
        };
    }
    Ok(())
}

fn stored(key: &str) -> String {
    format!("{PREFIX}{key}")
}

fn archived(row: &Row) -> Result<Archived> {
    Ok(Archived {
        key: row.get_ref(0)?.as_str()?[PREFIX.len()..].into(),
        json: row.get(1)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::{Archive, MemoryArchive, Unread};
    use crate::game::Record;
    use crate::store::{records, schema};

    fn database() -> Connection {
        let mut connection = Connection::open_in_memory().unwrap();
        schema::update(&mut connection).unwrap();
        connection
    }

    fn put(key: &str, json: &str) -> ArchiveChange {
        ArchiveChange::Put(Archived {
            key: key.into(),
            json: json.into(),
        })
    }

    #[test]
    fn a_query_has_a_start_a_direction_and_limits_and_a_start_reads_none_of_it() {
        let db = database();
        let live = ["/archive", "/archive0", "inn/hall"].map(|key| Record {
            key: key.into(),
            value: Some("{}".into()),
        });
        records::save(&db, &live).unwrap();
        let keys = ["a", "a/1", "a/2", "a/é", "a0"];
        save(&db, &keys.map(|key| put(key, "1234"))).unwrap();
        let found = |query: Query| {
            let found = read(&db, &query).unwrap();
            let keys: Vec<_> = found.records.iter().map(|record| &*record.key).collect();
            (keys.join(" "), found.has_more)
        };
        assert_eq!(found(Query::first("a/", 3)), ("a/1 a/2 a/é".into(), false));
        assert_eq!(found(Query::last("a/", 2)), ("a/é a/2".into(), true));
        assert_eq!(found(Query::first("a/", 9).past("a/1")).0, "a/2 a/é");
        assert_eq!(found(Query::last("a/", 9).past("a/2")).0, "a/1");
        assert_eq!(found(Query::first("", 9).within(5)), ("a a/1".into(), true));
        assert_eq!(found(Query::keys(["a0", "b", "a"])).0, "a a0");
        assert_eq!(records::load(&db).unwrap(), live);
        save(&db, &[ArchiveChange::RemoveAll("a/".into())]).unwrap();
        assert_eq!(found(Query::first("", 9)).0, "a a0");
        save(&db, &[ArchiveChange::RemoveAll("".into())]).unwrap();
        assert_eq!(records::load(&db).unwrap(), live);
    }

    fn any_key(dice: &mut fastrand::Rng) -> String {
        format!("{}/{}", dice.u8(..3), dice.u8(..8))
    }

    fn any_changes(dice: &mut fastrand::Rng, count: usize) -> Vec<ArchiveChange> {
        let change = |_| match dice.u8(..30) {
            0 => ArchiveChange::RemoveAll(format!("{}/", dice.u8(..3)).into()),
            1..12 => ArchiveChange::Remove(any_key(dice).into()),
            _ => put(&any_key(dice), &dice.u16(..).to_string()),
        };
        (0..count).map(change).collect()
    }

    #[test]
    fn a_late_answer_is_what_the_archive_holds_when_the_line_runs_again() {
        let db = database();
        let mut truth = MemoryArchive::default();
        let dice = &mut fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let prefix = ["", "1/"][dice.usize(..2)];
            let query = match dice.u8(..5) {
                0 => Query::keys([any_key(dice), any_key(dice)]),
                1 => Query::first(prefix, dice.usize(2..6)),
                2 => Query::last(prefix, dice.usize(2..6)).within(dice.usize(6..20)),
                3 => Query::first(prefix, 3).past(&any_key(dice)),
                _ => Query::last(prefix, 3).past(&any_key(dice)),
            };
            assert_eq!(read(&db, &query).unwrap(), truth.read(&query));
            let own = any_changes(dice, 2);
            let mut answers = Vec::new();
            let mut archive = Archive::default();
            let found = loop {
                archive.begin(answers);
                for change in &own {
                    archive.write(change.clone());
                }
                let found = archive.read(&query);
                if found != Err(Unread::NotYet) {
                    break found.unwrap();
                }
                assert_eq!(archive.take_changes(), []);
                answers = archive.end().unwrap();
                let others = any_changes(dice, 8);
                let (before, after) = others.split_at(dice.usize(..=8));
                save(&db, before).unwrap();
                let awaited = answers.last_mut().unwrap();
                awaited.receive(Ok(read(&db, awaited.query()).unwrap()));
                save(&db, after).unwrap();
                truth.save(&others);
                for answer in &mut answers {
                    others.iter().for_each(|change| answer.note(change));
                }
            };
            save(&db, &archive.take_changes()).unwrap();
            truth.save(&own);
            let expected = truth.read(&query);
            assert_eq!(found.records, expected.records, "{query:?}");
            assert!(found.has_more || !expected.has_more);
        }
    }
}
