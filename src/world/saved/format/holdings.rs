//! Money, stock and tenancies, within an entity's record or an account's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::lists::SavedListed;
use crate::world::definition::{Key, Money};
use crate::world::{AccountDealings, Holdings, Millis, Tenancy, Turnover};

/// [`Holdings`] as they are written.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedHoldings<'a> {
    #[serde(skip_serializing_if = "is_default")]
    money: Money,
    #[serde(skip_serializing_if = "is_default")]
    cost: Option<Money>,
    #[serde(skip_serializing_if = "is_default")]
    sips_gone: u32,
    #[serde(skip_serializing_if = "is_default")]
    sold: BTreeMap<String, (u32, Millis)>,
    #[serde(skip_serializing_if = "is_default")]
    bought: BTreeMap<String, (u32, Millis)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tenancy: Option<SavedTenancy<'a>>,
}

/// A [`Tenancy`] as it is written.
#[derive(Serialize, Deserialize)]
struct SavedTenancy<'a> {
    tenant: Key,
    ends: Option<Millis>,
    guests: Vec<SavedListed<'a>>,
    barred: Vec<Key>,
    description: String,
    #[serde(default)]
    described_at: Millis,
}

impl<'a> From<&'a Holdings> for SavedHoldings<'a> {
    fn from(live: &'a Holdings) -> Self {
        let written = |turnovers: &BTreeMap<String, Turnover>| {
            let each = turnovers.iter();
            each.map(|(id, turnover)| (id.clone(), (turnover.count, turnover.since)))
                .collect()
        };
        Self {
            money: live.money,
            cost: live.cost,
            sips_gone: live.sips_gone,
            sold: written(&live.sold),
            bought: written(&live.bought),
            tenancy: live.tenancy.as_deref().map(|tenancy| SavedTenancy {
                tenant: tenancy.tenant.clone(),
                ends: tenancy.ends,
                guests: tenancy.guests.iter().map(Into::into).collect(),
                barred: tenancy.barred.clone(),
                description: tenancy.description.clone(),
                described_at: tenancy.described_at,
            }),
        }
    }
}

impl From<SavedHoldings<'_>> for Holdings {
    fn from(saved: SavedHoldings) -> Self {
        let read = |turnovers: BTreeMap<String, (u32, Millis)>| {
            let each = turnovers.into_iter();
            each.map(|(id, (count, since))| (id, Turnover { count, since }))
                .collect()
        };
        Self {
            money: saved.money,
            cost: saved.cost,
            sips_gone: saved.sips_gone,
            sold: read(saved.sold),
            bought: read(saved.bought),
            tenancy: saved.tenancy.map(|saved| {
                Box::new(Tenancy {
                    tenant: saved.tenant,
                    ends: saved.ends,
                    guests: saved.guests.into_iter().map(Into::into).collect(),
                    barred: saved.barred,
                    description: saved.description,
                    described_at: saved.described_at,
                })
            }),
        }
    }
}

/// [`AccountDealings`] as they are written.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedDealings {
    has_had_purse: bool,
    allowance_at: Millis,
    bequest: Money,
    rooms: Vec<(Key, Key)>,
    luggage: Vec<Key>,
}

impl From<&AccountDealings> for SavedDealings {
    fn from(live: &AccountDealings) -> Self {
        Self {
            has_had_purse: live.has_had_purse,
            allowance_at: live.allowance_at,
            bequest: live.bequest,
            rooms: live.rooms.clone(),
            luggage: live.luggage.clone(),
        }
    }
}

impl From<SavedDealings> for AccountDealings {
    fn from(saved: SavedDealings) -> Self {
        Self {
            has_had_purse: saved.has_had_purse,
            allowance_at: saved.allowance_at,
            bequest: saved.bequest,
            rooms: saved.rooms,
            luggage: saved.luggage,
        }
    }
}
