//! Getting an order carried out: by the server if one is running, else here.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Error, bail, ensure};
use rusqlite::Connection;

use crate::store::orders::{self, OrderResult, OrderedTask};
use crate::store::{self, FolderLock, in_transaction, records, remains};
use crate::world::{AccountChange, Character, absentees_deleted, record_changes};

const PATIENCE: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Commits what `prepare` writes together with the order that it returns, and waits until that
/// is carried out. Returns how many connections it touched.
pub fn give_order(
    folder: &Path,
    prepare: impl FnOnce(&Connection) -> anyhow::Result<OrderedTask>,
) -> anyhow::Result<usize> {
    let mut db = store::open_updated(folder)?;
    let id = in_transaction(&mut db, |db| anyhow::Ok(orders::give(db, &prepare(db)?)?))?;
    let started = Instant::now();
    let mut result = None;
    loop {
        if let Some(_lock) = FolderLock::try_take(folder)? {
            while in_transaction(&mut db, carry_out_next)? {}
            in_transaction(&mut db, remains::clear)?;
        }
        if result.is_none() {
            result = orders::take_result(&db, id)?;
        }
        match result {
            Some(OrderResult::Done(connections)) if !remains::are_left_by(&db, id)? => {
                return Ok(connections);
            }
            Some(OrderResult::Refused(why)) => bail!(why),
            _ => std::thread::sleep(POLL_INTERVAL),
        }
        let is_in_time = started.elapsed() < PATIENCE;
        ensure!(
            is_in_time || result.is_none(),
            "they are deleted, but the server is still removing their messages and logs; nobody can read those meanwhile"
        );
        ensure!(
            is_in_time,
            "the server has not answered; the order is saved, and it will be carried out as soon as it can"
        );
    }
}

/// With no server, nobody is connected and only the saved game needs changing. Returns whether there was an order.
fn carry_out_next(db: &Connection) -> anyhow::Result<bool> {
    let Some(order) = orders::next(db)? else {
        return Ok(false);
    };
    let mut result = OrderResult::Done(0);
    if let OrderedTask::ChangeAccount { name, change, .. } = &order.task
        && change.rewrites_records()
    {
        match record_changes(&records::load(db)?, name, change) {
            Ok(changes) => {
                records::save(db, &changes)?;
                store::archive::save(db, &absentees_deleted(&changes))?;
                store::logs::forget_deleted(db, &changes)?;
            }
            Err(why) => result = OrderResult::Refused(why),
        }
    }
    orders::finish(db, &order, &result)?;
    Ok(true)
}

/// The character that the operator has named in full, in any letter case and with or without accents.
pub fn character_named(db: &Connection, name: &str) -> anyhow::Result<Character> {
    let cast = records::load_cast(db)?;
    Ok(Character::clone(cast.ordered(name).map_err(Error::msg)?))
}

/// `at_once` is the part of the change that need not wait for the game. Returns how many connections it touched.
pub fn change_account(
    folder: &Path,
    named: &Character,
    change: AccountChange,
    at_once: impl FnOnce(&Connection) -> rusqlite::Result<()>,
) -> anyhow::Result<usize> {
    give_order(folder, |db| {
        at_once(db)?;
        Ok(OrderedTask::ChangeAccount {
            account: named.account,
            name: named.name.text().to_owned(),
            change,
        })
    })
}
