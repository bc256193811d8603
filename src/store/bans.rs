//! Who may not connect.

use std::net::IpAddr;

use ipnet::IpNet;
use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, params};

use super::addresses::household;
use super::audit;
use crate::config::AddressRange;
use crate::english::and_list;
use crate::world::{AccountId, Cast};

/// What a ban is aimed at.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BanTarget {
    Account(AccountId),
    Addresses(IpNet),
}

impl BanTarget {
    /// One address stands for its household, and a character for their account. A guest has none to ban.
    pub fn parse(text: &str, cast: &Cast) -> Option<Self> {
        if let Ok(address) = text.parse() {
            Some(Self::Addresses(household(address)))
        } else if let Ok(AddressRange(range)) = text.parse() {
            Some(Self::Addresses(range))
        } else {
            let account = cast.called(text)?.account;
            (!account.is_a_guests()).then_some(Self::Account(account))
        }
    }

    pub fn matches(self, address: IpAddr, account: Option<AccountId>) -> bool {
        match self {
            Self::Account(banned) => account == Some(banned),
            Self::Addresses(range) => range.contains(&address),
        }
    }

    /// The range, or the name of the account's oldest character with the others after it.
    pub fn describe(self, cast: &Cast) -> String {
        match self {
            Self::Account(account) => match &cast.names_of(account)[..] {
                [] if account.is_a_guests() => "a guest".to_owned(),
                [] => "an account with no character".to_owned(),
                [only] => only.to_string(),
                [oldest, others @ ..] => format!("{oldest} (also {})", and_list(others)),
            },
            Self::Addresses(range) => range.to_string(),
        }
    }

    /// Its two columns, of which one is empty.
    fn columns(self) -> (Option<AccountId>, Option<String>) {
        match self {
            Self::Account(account) => (Some(account), None),
            Self::Addresses(range) => (None, Some(range.to_string())),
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
    let mut select = connection.prepare("SELECT * FROM bans ORDER BY account, addresses")?;
    let rows = select.query_map([], |row| {
        let target = match row.get("account")? {
            Some(account) => BanTarget::Account(account),
            None => {
                let range = row.get_ref("addresses")?.as_str()?.parse();
                BanTarget::Addresses(range.map_err(FromSqlError::other)?)
            }
        };
        Ok(Ban {
            target,
            admin: row.get("admin")?,
            reason: row.get("reason")?,
        })
    })?;
    rows.collect()
}

/// Makes a ban, and audits it under the description of its target.
pub fn add(connection: &Connection, ban: &Ban, described: &str) -> Result<()> {
    let (account, addresses) = ban.target.columns();
    let sql = "REPLACE INTO bans VALUES (?, ?, ?, ?)";
    connection.execute(sql, params![account, addresses, ban.admin, ban.reason])?;
    let action = format!("ban {described} {}", ban.reason);
    audit::record(connection, &ban.admin, action.trim_end())
}

/// Lifts a ban, and audits that. Returns whether there was one.
pub fn remove(
    connection: &Connection,
    admin: &str,
    target: BanTarget,
    described: &str,
) -> Result<bool> {
    if connection.execute(
        "DELETE FROM bans WHERE account = ? OR addresses = ?",
        target.columns(),
    )? == 0
    {
        return Ok(false);
    }
    audit::record(connection, admin, &format!("unban {described}"))?;
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_is_of_an_account_an_address_or_a_range() {
        let address = "192.0.2.1".parse().unwrap();
        let cast = Cast::default();
        let parse = |text| BanTarget::parse(text, &cast).unwrap();
        assert!(BanTarget::Account(AccountId(2)).matches(address, Some(AccountId(2))));
        assert!(parse("192.0.2.77/24").matches(address, None));
        assert!(!parse("192.0.2.77").matches(address, Some(AccountId(2))));
        assert_eq!(parse("2001:db8::5").describe(&cast), "2001:db8::/64");
        assert_eq!(BanTarget::parse("bob", &cast), None);
    }
}
