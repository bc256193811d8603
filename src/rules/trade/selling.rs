//! Selling to a shop. Nobody is paid more for a thing than it cost, and what cost nothing is bought only within a
//! limit, so no round of selling makes money without end.

use super::shops::{check_open, go_up_to, shop_line};
use crate::context::Context;
use crate::resolve::{Outcome, Refusal};
use crate::rules::things::{check_loose, destroy, with_things};
use crate::world::definition::{Money, Notice, Shop, Ware};
use crate::world::event::{Event, Part, When};
use crate::world::{Actor, Id, Origin, TradeSide};

/// What a shop would give for a thing, and under which line of its trade.
pub fn offer_for<'s>(
    context: &Context,
    me: Id,
    shop: Id,
    terms: &'s Shop,
    thing: Id,
) -> Result<(&'s Ware, Money), Refusal> {
    let world = &context.world;
    let state = world[thing].state();
    let declined = || {
        let usual = "{this} [have] no use for that.";
        Refusal::from(shop_line(context, me, shop, &terms.no_interest, usual))
    };
    let mut wanted = terms.buys.iter();
    let ware = wanted.find(|ware| world.is_like(thing, &ware.thing));
    let ware = ware.ok_or_else(declined)?;
    let price = match state.holdings.cost {
        Some(cost) => cost.min(ware.price),
        None if ware.limit.is_some() => ware.price,
        None => return Err(declined()),
    };
    // The world would be without it for good.
    let is_the_only_one =
        state.origin == Origin::Authored && world[thing].def.extra.restocks.is_none();
    if price == Money::NONE || is_the_only_one || !world.can_destroy(thing) {
        Err(declined())
    } else if state.holdings.sips_gone > 0 {
        context.refuse(
            me,
            thing,
            "Nobody would buy {it} now that {it.they} [have] been started.",
        )
    } else if world.load(thing).len() > 1 {
        context.refuse(me, thing, "You would have to empty {it} first.")
    } else if world.left_of(shop, TradeSide::Buying, ware) == Some(0) {
        context.refuse(me, shop, "{it} [have] enough of those for now.")
    } else if !world.may_earn(me) {
        Err("A guest cannot sell things.".into())
    } else {
        Ok((ware, price))
    }
}

/// Each thing is sold whole. The refusal is that of the last, if none was sold.
pub fn sell(context: &mut Context, actor: Actor, shop: Id, things: &[Id]) -> Outcome {
    let me = actor.id();
    let terms = check_open(context, me, shop)?;
    let mut sold = Vec::new();
    let mut total = Money::NONE;
    let mut refusal = None;
    for &thing in things {
        let offer = check_loose(context, actor, thing)
            .and_then(|()| offer_for(context, me, shop, &terms, thing));
        let (ware, price) = match offer {
            Ok(offer) => offer,
            Err(why) => {
                refusal = Some(why);
                continue;
            }
        };
        go_up_to(context, actor, shop)?;
        if !context.world.credit(me, price) {
            refusal = Some("Your purse will hold no more.".into());
            break;
        }
        context.world.note_turnover(shop, TradeSide::Buying, ware);
        total = total.plus(price).unwrap_or(Money::MOST);
        sold.push(thing);
    }
    if sold.is_empty() {
        return refusal.map_or(Ok(()), Err);
    }
    let part = Part::seen(Notice::Normal, "{actor} [sell] {a thing} to {shop}.")
        .but(When::Source, "You sell {a thing} to {shop} for {sum}.");
    let event = Event::by(me, part)
        .with("shop", shop)
        .fill("sum", context.world.tell_sum(total));
    context.emit(&with_things(event, &context.world, &sold));
    for thing in sold {
        destroy(context, thing);
    }
    if refusal.is_some() {
        context.tell(me, "You keep the rest.");
    }
    Ok(())
}
