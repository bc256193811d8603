//! Finding a shop, and going up to it.

use std::sync::Arc;

use crate::context::Context;
use crate::perception::{Occasion, View};
use crate::resolve::Refusal;
use crate::rules::place::{check_hands_on, reach};
use crate::world::definition::Shop;
use crate::world::{Actor, Consent, Id};

/// The shops that someone can find where they are, in a fixed order.
pub fn shops_here(view: &View) -> Vec<Id> {
    let world = view.world();
    let room = world.room(view.room);
    let mut shops: Vec<Id> = room.notable.to_vec();
    shops.retain(|&id| world[id].def.extra.shop.is_some() && view.can_name(id));
    shops.sort_by_key(|&id| &world[id].key);
    shops
}

/// A builder's line for a customer, or else the usual one.
pub fn shop_line(context: &Context, me: Id, shop: Id, own: &Option<String>, usual: &str) -> String {
    let cast = [("this", shop), ("actor", me)];
    let template = own.as_deref().unwrap_or(usual);
    context.view(me).phrase(template, &cast, &[])
}

/// A shop's terms, if it will trade with someone just now.
pub fn check_open(context: &Context, me: Id, shop: Id) -> Result<Arc<Shop>, Refusal> {
    let world = &context.world;
    let Some(terms) = world[shop].def.extra.shop.clone() else {
        return context.refuse(me, shop, "{it} [have] nothing to buy or sell.");
    };
    if !Occasion::new(shop, Some(me)).all_hold(world, &context.cache, &terms.open) {
        let usual = "{this} [be] not open for business just now.";
        return Err(shop_line(context, me, shop, &terms.closed, usual).into());
    }
    Ok(terms)
}

/// Takes a customer to the stall, or to the counter that its keeper is behind.
pub(super) fn go_up_to(context: &mut Context, actor: Actor, shop: Id) -> Result<(), Refusal> {
    let world = &context.world;
    let place = if world[shop].is_alive() {
        world.footing(shop).1.parent
    } else {
        check_hands_on(context, actor.id(), Consent::of(actor), shop)?;
        shop
    };
    reach(context, actor, place);
    Ok(())
}
