//! Who may not connect.

use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;
use rusqlite::{Connection, Result};

use super::addresses::household;
use super::{accounts, audit};
use crate::config::AddressRange;

/// What a ban is aimed at.
#[derive(Debug, Clone, PartialEq)]
pub enum BanTarget {
    Account(String),
    Addresses(IpNet),
}

impl BanTarget {
    /// One address stands for its household.
    pub fn parse(text: &str) -> Self {
        if let Ok(address) = text.parse() {
            Self::Addresses(household(address))
        } else if let Ok(AddressRange(range)) = text.parse() {
            Self::Addresses(range)
        } else {
            Self::Account(text.to_owned())
        }
    }

    pub fn matches(&self, address: IpAddr, account: Option<&str>) -> bool {
        match self {
            Self::Account(name) => {
                account.is_some_and(|account| account.eq_ignore_ascii_case(name))
            }
            Self::Addresses(range) => range.contains(&address),
        }
    }
}

impl fmt::Display for BanTarget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Account(name) => name.fmt(f),
            Self::Addresses(range) => range.to_string().fmt(f),
        }
    }
}

/// One ban.
#[derive(Debug, Clone)]
pub struct Ban {
    /// Whom it keeps out.
    pub target: BanTarget,
    /// Who made it.
    pub admin: String,
    /// Shown to whoever it keeps out. It may be empty.
    pub reason: String,
}

pub fn list(connection: &Connection) -> Result<Vec<Ban>> {
    let mut select = connection.prepare("SELECT * FROM bans ORDER BY target")?;
    let rows = select.query_map([], |row| {
        Ok(Ban {
            target: BanTarget::parse(row.get_ref("target")?.as_str()?),
            admin: row.get("admin")?,
            reason: row.get("reason")?,
        })
    })?;
    rows.collect()
}

/// Makes and audits a ban. Returns its target as it is stored, or `None` if there is no such account.
pub fn add(connection: &Connection, ban: &Ban) -> Result<Option<String>> {
    let target = match &ban.target {
        BanTarget::Addresses(range) => range.to_string(),
        BanTarget::Account(name) => match accounts::find(connection, name)? {
            Some(account) => account.name,
            None => return Ok(None),
        },
    };
    let sql = "REPLACE INTO bans VALUES (?, ?, ?)";
    connection.execute(sql, [&target, &ban.admin, &ban.reason])?;
    let action = format!("ban {target} {}", ban.reason);
    audit::record(connection, &ban.admin, action.trim_end())?;
    Ok(Some(target))
}

/// Lifts a ban, and audits that. Returns whether there was one.
pub fn remove(connection: &Connection, admin: &str, target: &BanTarget) -> Result<bool> {
    if connection.execute("DELETE FROM bans WHERE target = ?", [target.to_string()])? == 0 {
        return Ok(false);
    }
    audit::record(connection, admin, &format!("unban {target}"))?;
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_is_of_a_name_an_address_or_a_range() {
        let address = "192.0.2.1".parse().unwrap();
        assert!(BanTarget::parse("bob").matches(address, Some("Bob")));
        assert!(BanTarget::parse("192.0.2.77/24").matches(address, None));
        assert!(!BanTarget::parse("192.0.2.77").matches(address, Some("Bob")));
        assert_eq!(BanTarget::parse("2001:db8::5").to_string(), "2001:db8::/64");
    }
}
