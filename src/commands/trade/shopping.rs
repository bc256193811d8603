//! Looking over a shop's wares, buying and selling.

use super::money::currency;
use crate::commands::verb::{Command, Handler, Reading, Verb};
use crate::context::Context;
use crate::english::{and_list, capitalise, cardinal, or_list};
use crate::grammar::{Amount, split_at_word};
use crate::narration::{lines, paragraph};
use crate::perception::View;
use crate::resolve::{self, ANY, Outcome, Refusal, excerpt, noun_fit};
use crate::rules::things::is_loose_on;
use crate::rules::trade::{check_open, offer_for, shop_line, shops_here};
use crate::world::definition::{Def, Instruction, Trigger, Ware};
use crate::world::{Action, Deal, Id, TradeSide, World};

pub(in crate::commands) const SHOPPING: &[Verb] = &[
    Verb {
        names: &["list", "wares"],
        usage: "list [SHOPKEEPER]\nlist THING",
        help: "Shows what is for sale here, at what price, and what is wanted. 'list THING' or 'look THING' describes one of the wares.",
        handler: Handler::Run(list),
    },
    Verb {
        names: &["buy"],
        usage: "buy [NUMBER] THING [from SHOPKEEPER]",
        help: "Buys something, or up to twenty at once. You pay only if you can carry them all. Where there are refills, \
               have the empty in your hand.",
        handler: Handler::Read(buy),
    },
    Verb {
        names: &["sell"],
        usage: "sell THINGS [to SHOPKEEPER]",
        help: "Sells to a shop that wants it, though never for more than it cost. To sell to a player, 'give' it and have them 'pay'.",
        handler: Handler::Read(sell),
    },
    Verb {
        names: &["value"],
        usage: "value THING",
        help: "Tells what a shop here would give you for something.",
        handler: Handler::Run(value),
    },
];

const MOST_AT_ONCE: usize = 20;

/// One ware of one shop.
#[derive(Clone, Copy)]
struct WareLine<'w> {
    shop: Id,
    ware: &'w Ware,
    def: &'w Def,
}

fn shops(view: &View) -> Result<Vec<Id>, Refusal> {
    currency(view.world())?;
    match shops_here(view) {
        shops if shops.is_empty() => Err(no_shop(view).into()),
        shops => Ok(shops),
    }
}

/// Where a creature serves whoever asks, the way to be served.
fn no_shop(view: &View) -> String {
    let world = view.world();
    let serves = |id: Id| {
        world[id].def.extra.reactions.iter().any(|reaction| {
            let mut actions = reaction.then.iter();
            matches!(reaction.on, Trigger::Heard(_) | Trigger::Told(_))
                && actions.any(|action| matches!(action, Instruction::Offer(_)))
        })
    };
    let mut people = world.room(view.room).people.iter().copied();
    match people.find(|&id| serves(id) && view.can_name(id)) {
        Some(server) => view.about(
            server,
            "There is no shop here, but you could 'join' {it} and 'say' what you would like.",
        ),
        None => "Nobody here has anything to buy or sell.".to_owned(),
    }
}

/// The words without any "from the baker" at their end, and the shops that are then meant.
fn at_which<'a, 'w>(
    view: &View,
    words: &'a [&'w str],
    link: &str,
) -> Result<(&'a [&'w str], Vec<Id>), Refusal> {
    let shops = shops(view)?;
    if let Some((thing, name)) = split_at_word(words, &[link])
        && let Ok(id) = resolve::anything(view, name, &|_, id| shops.contains(&id))
    {
        return Ok((thing, vec![id]));
    }
    Ok((words, shops))
}

fn listings(world: &World, shop: Id, side: TradeSide) -> Vec<WareLine<'_>> {
    let wares = match (&world[shop].def.extra.shop, side) {
        (Some(terms), TradeSide::Selling) => &terms.sells[..],
        (Some(terms), TradeSide::Buying) => &terms.buys[..],
        (None, _) => &[],
    };
    let mut listings = Vec::new();
    for ware in wares {
        if let Some(def) = world.library().prototypes.get(&ware.thing) {
            listings.push(WareLine { shop, ware, def });
        }
    }
    listings
}

/// Of like wares in several shops, the cheapest.
fn ware_named<'w>(world: &'w World, shops: &[Id], name: &[&str]) -> Result<WareLine<'w>, Refusal> {
    let mut found = Vec::new();
    for &shop in shops {
        found.extend(listings(world, shop, TradeSide::Selling));
    }
    let fit = |listing: &WareLine| noun_fit(&listing.def.name, name);
    let Some(best) = found.iter().filter_map(fit).max() else {
        let name = excerpt(&name.join(" "));
        return Err(
            format!("Nothing like \"{name}\" is for sale here. 'list' shows what is.").into(),
        );
    };
    found.retain(|listing| fit(listing) == Some(best));
    found.sort_by_key(|listing| (&listing.ware.thing, listing.ware.price));
    found.dedup_by_key(|listing| listing.ware.thing.clone());
    if let [only] = found[..] {
        return Ok(only);
    }
    let names: Vec<&str> = found.iter().map(|one| one.def.name.indefinite()).collect();
    Err(format!("That could be {}. Say which.", or_list(&names)).into())
}

fn priced(world: &World, WareLine { shop, ware, .. }: WareLine) -> String {
    let mut text = world.tell_sum(ware.price);
    if let Some(refill) = ware.refill {
        text = format!("{text}, or {} for a refill", world.tell_sum(refill));
    }
    match world.left_of(shop, TradeSide::Selling, ware) {
        Some(0) => format!("{text} (sold out)"),
        Some(left) => format!("{text} ({} left)", cardinal(left as usize)),
        None => text,
    }
}

fn described(world: &World, listing: WareLine) -> String {
    let name = capitalise(listing.def.name.indefinite());
    let price = format!("{name}: {}.", priced(world, listing));
    lines([&*listing.def.description, &price])
}

/// What `look` shows of something that is for sale here.
pub(in crate::commands) fn describe_ware(view: &View, name: &[&str]) -> Option<String> {
    let world = view.world();
    let listing = ware_named(world, &shops(view).ok()?, name).ok()?;
    Some(described(world, listing))
}

fn list(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let view = context.view(me);
    let mut shops = shops(&view)?;
    let words = command.words();
    let words = words.list();
    if !words.is_empty() {
        let Ok(shop) = resolve::one(&view, &words, &shops, ANY) else {
            let text = described(&context.world, ware_named(&context.world, &shops, &words)?);
            context.tell(me, text);
            return Ok(());
        };
        shops = vec![shop];
    }
    for shop in shops {
        let text = price_list(context, me, shop).unwrap_or_else(|closed| closed.text);
        context.tell(me, text);
    }
    Ok(())
}

fn price_list(context: &Context, me: Id, shop: Id) -> Result<String, Refusal> {
    let world = &context.world;
    let view = context.view(me);
    let terms = check_open(context, me, shop)?;
    let mut text = vec![shop_line(context, me, shop, &terms.greeting, "")];
    if !terms.sells.is_empty() {
        text.push(view.about(shop, "{it} [have] for sale:"));
    }
    for listing in listings(world, shop, TradeSide::Selling) {
        let name = listing.def.name.indefinite();
        text.push(format!("  {name}: {}", priced(world, listing)));
    }
    let wanted = listings(world, shop, TradeSide::Buying);
    if !wanted.is_empty() {
        let names: Vec<&str> = wanted.iter().map(|one| one.def.name.many()).collect();
        let names = and_list(&names);
        let fills = [("wanted", names.as_str())];
        text.push(paragraph([
            view.phrase("{it} [buy] {wanted}.", &[("it", shop)], &fills)
                .as_str(),
            "'value THING' gets you an offer.",
        ]));
    }
    Ok(lines(text))
}

fn buy(context: &Context, command: &Command) -> Reading {
    let words = command.words();
    let words = words.list();
    let (words, shops) = at_which(&context.view(command.me()), &words, "from")?;
    let (count, name) = match Amount::leading(words) {
        Some((Amount::Exactly(count @ ..=MOST_AT_ONCE), name)) => (count, name),
        Some(_) => {
            return Err(format!("Say how many, up to {}.", cardinal(MOST_AT_ONCE)).into());
        }
        None => (1, words.strip_prefix(&["another"]).unwrap_or(words)),
    };
    if name.is_empty() {
        return Err("Buy what? 'list' shows what is for sale.".into());
    }
    let WareLine { shop, ware, .. } = ware_named(&context.world, &shops, name)?;
    Ok(Action::Deal(Deal::Buy {
        shop,
        prototype: ware.thing.clone(),
        count: count as u32,
    }))
}

/// Some of one's own things, and the shop here that would give most for any of them.
fn goods_and_buyer(context: &Context, command: &Command) -> Result<(Vec<Id>, Id), Refusal> {
    let me = command.me();
    let view = context.view(me);
    let words = command.words();
    let words = words.list_with_commas();
    let (name, shops) = at_which(&view, &words, "to")?;
    if name.is_empty() {
        return Err(format!(
            "{} what? 'list' shows what is wanted.",
            capitalise(command.verb)
        )
        .into());
    }
    let carried = context.world.load(me);
    let is_loose = |world: &World, id: Id| is_loose_on(world, me, id);
    let named = resolve::several(&view, name, &carried[1..], &is_loose);
    let (things, _) = named.map_err(|miss| match miss.unfound {
        Some(_) => "You have nothing like that about you.".into(),
        None => miss,
    })?;
    let best_offer = |&shop: &Id| {
        let terms = check_open(context, me, shop).ok()?;
        let offer = |&thing: &Id| Some(offer_for(context, me, shop, &terms, thing).ok()?.1);
        things.iter().filter_map(offer).max()
    };
    let buyer = shops.iter().rev().copied().max_by_key(best_offer);
    Ok((things, buyer.unwrap_or(shops[0])))
}

fn sell(context: &Context, command: &Command) -> Reading {
    let (things, shop) = goods_and_buyer(context, command)?;
    Ok(Action::Deal(Deal::Sell { shop, things }))
}

fn value(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let (things, shop) = goods_and_buyer(context, command)?;
    let terms = check_open(context, me, shop)?;
    let mut offers = Vec::new();
    for &thing in things.iter().take(MOST_AT_ONCE) {
        let offer = match offer_for(context, me, shop, &terms, thing) {
            Ok((_, price)) => context.view(me).phrase(
                "{shop} would give you {sum} for {it}.",
                &[("shop", shop), ("it", thing)],
                &[("sum", &context.world.tell_sum(price))],
            ),
            Err(refusal) => refusal.text,
        };
        if !offers.contains(&offer) {
            offers.push(offer);
        }
    }
    context.tell(me, lines(offers));
    Ok(())
}
