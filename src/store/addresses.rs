//! Where each account has lately logged in from.

use std::net::IpAddr;

use ipnet::IpNet;
use jiff::Timestamp;
use rusqlite::{Connection, Result, params};

use crate::game::AccountId;

pub const KEPT_DAYS: u32 = 90;
const KEPT_PER_ACCOUNT: u32 = 5;

/// An account's latest login from one household.
pub struct LastLogin {
    /// In full.
    pub address: String,
    /// The addresses that count as one with it.
    pub household: String,
    /// When it logged in.
    pub time: Timestamp,
}

/// The addresses that count as one. Whoever has one IPv6 address can pick any other from its /64.
pub fn household(address: IpAddr) -> IpNet {
    let address = address.to_canonical();
    IpNet::new_assert(address, if address.is_ipv4() { 32 } else { 64 }).trunc()
}

pub fn note_login(connection: &Connection, account: AccountId, address: IpAddr) -> Result<()> {
    let home = household(address).to_string();
    connection
        .prepare_cached("REPLACE INTO addresses (account, household, address) VALUES (?, ?, ?)")?
        .execute(params![account, home, address.to_string()])?;
    connection
        .prepare_cached(
            "DELETE FROM addresses WHERE account = ?1 AND household IN (
                SELECT household FROM addresses WHERE account = ?1 AND household != ?2
                ORDER BY last_login DESC LIMIT -1 OFFSET ?3)",
        )?
        .execute(params![account, home, KEPT_PER_ACCOUNT - 1])?;
    Ok(())
}

pub fn has_logged_in_from(
    connection: &Connection,
    account: AccountId,
    address: IpAddr,
) -> Result<bool> {
    connection
        .prepare_cached("SELECT 1 FROM addresses WHERE account = ? AND household = ?")?
        .exists(params![account, household(address).to_string()])
}

/// Latest first.
pub fn visits(connection: &Connection, account: AccountId) -> Result<Vec<LastLogin>> {
    let mut select =
        connection.prepare("SELECT * FROM addresses WHERE account = ? ORDER BY last_login DESC")?;
    let rows = select.query_map([account], |row| {
        let seconds: f64 = row.get("last_login")?;
        Ok(LastLogin {
            address: row.get("address")?,
            household: row.get("household")?,
            time: Timestamp::from_second(seconds as i64).unwrap_or_default(),
        })
    })?;
    rows.collect()
}

/// The accounts that have logged in from a household, latest first.
pub fn users(connection: &Connection, household: &str) -> Result<Vec<AccountId>> {
    let mut select = connection
        .prepare("SELECT account FROM addresses WHERE household = ? ORDER BY last_login DESC")?;
    select.query_map([household], |row| row.get(0))?.collect()
}

pub fn forget_old(connection: &Connection) -> Result<()> {
    let sql = "DELETE FROM addresses WHERE last_login < unixepoch() - ? * 86400";
    connection.execute(sql, [KEPT_DAYS])?;
    Ok(())
}
