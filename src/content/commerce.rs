//! Reads and checks the currency, shops, food and drink, and leases.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::Entry;
use super::guards::WrittenGuards;
use super::node::Node;
use super::reader::Reader;
use super::rules::{PROTOTYPE, Rule};
use crate::world::definition::{
    Currency, Def, Extra, Fare, Instruction, Kind, Library, Money, Nourishment, Reaction, Shop,
    Trigger, Ware,
};

const MOST_COINS: usize = 12;
const MOST_WARES: usize = 200;

/// `None` if it cannot be counted in.
pub(super) fn read_currency(reader: &Reader, declared: &[Node]) -> Option<Currency> {
    let faults = &reader.faults;
    let (&node, others) = declared.split_first()?;
    for &other in others {
        faults.error(
            other,
            "another area has a `currency` already",
            "keep one of them",
        );
    }
    let mut currency: Currency = reader.read(node, Rule::Plain)?;
    let list = node.field("coins");
    let mut meanings = BTreeMap::new();
    for (number, (coin, node)) in currency.coins.iter().zip(list.items()).enumerate() {
        let earlier = &currency.coins[..number];
        if earlier.iter().any(|other| other.worth == coin.worth) {
            let help = "make one of them an alias of the other";
            faults.error(node.field("worth"), "two coins are worth the same", help);
        }
        for word in coin.words() {
            if *meanings.entry(word.clone()).or_insert(number) != number {
                let help = "give each a last word, and aliases, of its own";
                faults.error(node, format!("`{word}` could mean two coins"), help);
                break;
            }
        }
    }
    if currency.coins.len() > MOST_COINS {
        let message = format!("a currency cannot have more than {MOST_COINS} coins");
        faults.error(list, message, "keep those that sums are told in");
    }
    currency.coins.sort_by_key(|coin| Reverse(coin.worth));
    if currency.coins.last().map(|coin| coin.worth.units()) != Some(1) {
        let help = "every sum is counted in the smallest coin, so give that `worth: 1`";
        faults.error(list, "no coin is worth 1", help);
        return None;
    }
    Some(currency)
}

/// Reports money in a world that has none.
pub(super) fn need_currency(reader: &Reader, at: Node) {
    if !reader.known.has_currency && !reader.known.has_unread() {
        let help = "declare one in any area: `currency: (coins: [(name: \"crown\", worth: 1)])`";
        reader.faults.error(at, "this world has no currency", help);
    }
}

/// Reads `shop`, `food`, `drink`, `pours` and `lease`.
pub(super) fn read<'a>(
    reader: &Reader,
    entry: &Entry<'a>,
    extra: &mut Extra,
    guards: &mut WrittenGuards<'a>,
) {
    for field in ["shop", "lease"] {
        if let Some(node) = entry.get(field) {
            need_currency(reader, node);
        }
    }
    extra.lease = entry.value(reader, "lease", Rule::Plain);
    extra.shop = entry.value(reader, "shop", Rule::Plain).map(Arc::new);
    if let Some(shop) = &extra.shop {
        let node = entry.at("shop");
        guards
            .conditions
            .push((shop.open.clone(), node.field("open")));
        guards.shop = Some(node);
    }
    extra.pours = entry.value(reader, "pours", PROTOTYPE);
    guards.pours = entry.get("pours");
    for (field, kind) in [("food", Nourishment::Food), ("drink", Nourishment::Drink)] {
        let Some(fare) = entry.value::<Fare>(reader, field, Rule::Plain) else {
            continue;
        };
        if extra.fare.replace(Fare { kind, ..fare }).is_some() {
            let message = "nothing is both food and drink";
            reader
                .faults
                .error(entry.at(field), message, "keep one of them");
        }
        guards.leaves = entry.at(field).get("leaves");
    }
}

/// Checks what needs the prototypes to be known.
pub(super) fn check(reader: &Reader, library: &Library, extra: &Extra, written: &WrittenGuards) {
    let faults = &reader.faults;
    if let Some((shop, node)) = extra.shop.as_deref().zip(written.shop) {
        check_shop(reader, library, shop, node);
    }
    let leaves = extra.fare.as_ref().and_then(|fare| fare.leaves.as_ref());
    if let Some((id, node)) = leaves.zip(written.leaves) {
        check_portable(reader, library, id, node);
    }
    if let Some((id, node)) = extra.pours.as_ref().zip(written.pours)
        && let Some(def) = library.prototypes.get(id)
        && def.extra.fare.as_ref().map(|fare| fare.kind) != Some(Nourishment::Drink)
    {
        let help = "give the prototype `drink: (leaves: \"mug\")`";
        faults.error(node, format!("`{id}` is not a drink"), help);
    }
}

fn check_portable(reader: &Reader, library: &Library, id: &str, at: Node) {
    let is_unwieldy = |def: &Def| def.kind != Kind::Thing || def.fixed;
    if library
        .prototypes
        .get(id)
        .is_some_and(|def| is_unwieldy(def))
    {
        let message = format!("nobody could carry `{id}` away");
        reader
            .faults
            .error(at, message, "name a thing that can be taken");
    }
}

fn check_shop(reader: &Reader, library: &Library, shop: &Shop, node: Node) {
    let faults = &reader.faults;
    if shop.sells.is_empty() && shop.buys.is_empty() {
        faults.error(node, "this shop has no trade", "give it `sells`, or `buys`");
    }
    for (wares, list) in [(&shop.sells, "sells"), (&shop.buys, "buys")] {
        if wares.len() > MOST_WARES {
            let message = format!("a shop cannot list more than {MOST_WARES} things");
            faults.error(node.field(list), message, "share them among several");
            return;
        }
        for (number, (ware, node)) in wares.iter().zip(node.field(list).items()).enumerate() {
            check_portable(reader, library, &ware.thing, node.field("thing"));
            if wares[..number]
                .iter()
                .any(|other| other.thing == ware.thing)
            {
                reader.duplicate(node.field("thing"), "ware", &ware.thing);
            }
        }
    }
    for (ware, node) in shop.sells.iter().zip(node.field("sells").items()) {
        let def = library.prototypes.get(&ware.thing);
        let fare = def.and_then(|def| def.extra.fare.as_ref());
        if ware.refill.is_some() && fare.is_none_or(|fare| fare.leaves.is_none()) {
            let help = "give the prototype a `food` or a `drink` that `leaves` something";
            faults.error(node.field("refill"), "this leaves nothing to refill", help);
        }
    }
    for (ware, node) in shop.buys.iter().zip(node.field("buys").items()) {
        let is_cheaper = |sold: &Ware| sold.thing == ware.thing && sold.price < ware.price;
        if shop.sells.iter().any(is_cheaper) {
            let help = "nobody is paid more than a thing cost them, so lower this price";
            faults.warn(
                node.field("price"),
                "this shop buys dearer than it sells",
                help,
            );
        }
        if ware.refill.is_some() {
            let message = "only what is sold is refilled";
            faults.error(node.field("refill"), message, "take `refill` out");
        }
    }
}

/// Warns of a reaction that a player can set off again and again, and be the richer each time.
pub(super) fn check_rewards(reader: &Reader, reaction: &Reaction, node: Node) {
    let is_at_will = !matches!(reaction.on, Trigger::Every(_) | Trigger::Signal(_));
    if is_at_will && reaction.when.is_empty() && likely_gain(&reaction.then) > 0 {
        let help = "give it a `when` that it makes false, or that takes time to come true again";
        let message = "anyone can do this over and over, for money without end";
        reader.faults.warn(node.field("then"), message, help);
    }
}

/// What some actions leave a player better off by, on average. They nest no deeper than a file's brackets.
fn likely_gain(actions: &[Instruction]) -> i128 {
    let units = |sum: &Money| i128::from(sum.units());
    let mut gain = 0;
    for action in actions {
        gain += match action {
            Instruction::Reward(sum) => units(sum),
            Instruction::Charge(sum, inner) => likely_gain(inner) - units(sum),
            Instruction::As(_, inner) | Instruction::Each(_, inner) => likely_gain(inner),
            Instruction::OneOf(inner) => likely_gain(inner) / inner.len().max(1) as i128,
            _ => 0,
        };
    }
    gain
}
