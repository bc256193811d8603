//! What is seen of shops, of food and drink, and of rooms to let.

use super::prose::{lines, paragraph};
use crate::english::duration;
use crate::perception::View;
use crate::text::{Style, laid_out, single_spaced};
use crate::world::definition::{Lease, Nourishment};
use crate::world::{Id, World, millis};

/// "Sixpence for seven days".
pub fn terms_of(world: &World, lease: Lease) -> String {
    let price = world.tell_sum(lease.price);
    match lease.term {
        Some(term) => format!("{price} for {}", duration(millis(term))),
        None => format!("{price} outright"),
    }
}

impl View<'_> {
    /// The sentences that trade adds to a description.
    pub(super) fn trade_notes(&self, id: Id) -> String {
        let world = self.world();
        let extra = &world[id].def.extra;
        let shop = match extra.shop {
            Some(_) => "'list' shows what can be bought and sold here.",
            None => "",
        };
        let vacancy = match world.leased_room_beyond(id) {
            Some(room) if world.tenancy(room).is_none() => {
                "The room beyond is to be had: 'rent' gives the terms."
            }
            _ => "",
        };
        paragraph([self.what_is_left(id), shop, vacancy])
    }

    fn what_is_left(&self, id: Id) -> &'static str {
        let world = self.world();
        let (Some(fare), Some(left)) = (&world[id].def.extra.fare, world.sips_left(id)) else {
            return "";
        };
        match (fare.kind, u64::from(left) * 100 / u64::from(fare.sips())) {
            (_, 100..) => "",
            (Nourishment::Food, 65..) => "Some has been eaten.",
            (Nourishment::Drink, 65..) => "A little has been drunk.",
            (_, 36..) => "About half is left.",
            (Nourishment::Food, _) => "There is not much left.",
            (Nourishment::Drink, _) => "There is only a little left in the bottom.",
        }
    }

    /// The tenant's own description. It is signed with no name, which a guest may not know.
    pub(super) fn tenants_words(&self) -> String {
        let world = self.world();
        let Some(tenancy) = world.tenancy(self.room) else {
            return String::new();
        };
        if let (Some(tenant), Some(reader)) = (
            world.cast().get(&tenancy.tenant),
            world.character_of(self.me),
        ) && (world.block_withholds(reader, tenant, tenancy.described_at)
            || world
                .first_block(reader, tenant.account)
                .is_some_and(|since| since <= tenancy.described_at))
        {
            return String::new();
        }
        let mut paragraphs = Vec::new();
        for text in laid_out(single_spaced(&tenancy.description).trim()).lines() {
            if !text.is_empty() {
                paragraphs.push(format!("  (the tenant) {}", Style::Authored.paint(text)));
            }
        }
        lines(paragraphs)
    }

    /// What is in one's own purse, if anything is.
    pub(super) fn own_money(&self) -> String {
        let world = self.world();
        match world.money(self.me) {
            sum if sum.units() == 0 || world.currency().is_none() => String::new(),
            sum => format!("You have {}.", world.tell_sum(sum)),
        }
    }
}
