//! Buying from a shop. The customer has all that they asked for and pays for it, or nothing changes.

use super::dues::collect_dues;
use super::shops::{check_open, go_up_to, shop_line};
use crate::context::Context;
use crate::english::{and_list, cardinal};
use crate::narration::clustered;
use crate::resolve::{Outcome, Refusal};
use crate::rules::refusals::cannot_bear;
use crate::rules::things::{destroy, make};
use crate::world::definition::{Money, Notice, Ware};
use crate::world::event::{Event, Part, When};
use crate::world::{Actor, Consent, Id, Prox, TradeSide, World};

pub fn buy(context: &mut Context, actor: Actor, shop: Id, prototype: &str, count: u32) -> Outcome {
    let me = actor.id();
    let terms = check_open(context, me, shop)?;
    let ware = terms.sells.iter().find(|ware| ware.thing == prototype);
    let ware = ware.ok_or("That is no longer for sale.")?;
    collect_dues(context, me);
    let world = &context.world;
    match world.left_of(shop, TradeSide::Selling, ware) {
        Some(0) => {
            let usual = "{this} [have] none left just now.";
            return Err(shop_line(context, me, shop, &terms.sold_out, usual).into());
        }
        Some(left) if left < count => {
            let template = format!("{{it}} [have] only {} left.", cardinal(left as usize));
            return context.refuse(me, shop, &template);
        }
        _ => {}
    }
    let empty = if count == 1 {
        empty_for(world, me, ware)
    } else {
        None
    };
    let each = empty.and(ware.refill).unwrap_or(ware.price);
    let total = each
        .times(count.into())
        .ok_or("Nobody could afford so many.")?;
    if world.money(me) < total {
        let remark = shop_line(context, me, shop, &terms.too_poor, "");
        let price = world.tell_sum(total);
        let purse = world.tell_sum(world.money(me));
        let text = format!("That comes to {price}, and you have {purse}. {remark}");
        return Err(text.trim_end().into());
    }
    go_up_to(context, actor, shop)?;
    let mut goods = Vec::new();
    let mut outcome = Ok(());
    while outcome.is_ok() && goods.len() < count as usize {
        outcome = take_one(context, actor, prototype, empty, &mut goods);
    }
    if outcome.is_err() || !context.world.debit(me, total) {
        for thing in goods {
            context.world.destroy(thing);
        }
        return outcome;
    }
    if let Some(empty) = empty {
        destroy(context, empty);
    }
    for &thing in &goods {
        context.world.state_mut(thing).holdings.cost = Some(each);
        context.world.note_turnover(shop, TradeSide::Selling, ware);
        context.world.note_mention(me, thing);
    }
    announce(context, me, shop, &goods, total, empty.is_some());
    context.inform(&[me], &shop_line(context, me, shop, &terms.thanks, ""));
    Ok(())
}

/// What the last of a ware left in someone's hand, if the shop refills those.
fn empty_for(world: &World, me: Id, ware: &Ware) -> Option<Id> {
    ware.refill?;
    let fare = world
        .library()
        .prototypes
        .get(&ware.thing)?
        .extra
        .fare
        .as_ref()?;
    let vessel = fare.leaves.as_ref()?;
    world
        .in_hands(me)
        .find(|&id| world.is_empty_vessel(id, vessel))
}

/// Makes one, and finds it a hand or a pocket. Whatever is made is added to `goods`, even if there is none.
fn take_one(
    context: &mut Context,
    actor: Actor,
    prototype: &str,
    empty: Option<Id>,
    goods: &mut Vec<Id>,
) -> Result<(), Refusal> {
    let me = actor.id();
    let here = Prox::near(context.world.room(context.world[me].node()).middle);
    let thing = make(context, prototype, here, Some(me)).ok_or("Your money is returned.")?;
    let carried = goods.len();
    goods.push(thing);
    let world = &context.world;
    match world.plan_taking(me, thing, empty.as_slice(), Consent::of(actor)) {
        Ok(checked) => {
            context.world.make_move(checked);
            Ok(())
        }
        Err(error) if carried == 0 => Err(cannot_bear(context, me, me, thing, error)),
        Err(_) => Err(format!("You could carry only {} of those.", cardinal(carried)).into()),
    }
}

fn announce(context: &mut Context, me: Id, shop: Id, goods: &[Id], total: Money, is_refill: bool) {
    let deed = if is_refill {
        "{actor} [hand] back an empty, and [buy] {goods} from {shop}"
    } else {
        "{actor} [buy] {goods} from {shop}"
    };
    let part = Part::seen(Notice::Normal, format!("{deed}."))
        .but(When::Source, format!("{deed} for {{sum}}."));
    let event = Event::by(me, part)
        .with("shop", shop)
        .fill("sum", context.world.tell_sum(total));
    let goods = clustered(&context.world, goods.iter().copied(), 1);
    context.emit(&event.fill("goods", and_list(&goods)));
}
