//! Money that comes from nowhere, or goes nowhere: first purses, allowances, and builders' charges and rewards.

use crate::context::Context;
use crate::world::definition::{Instruction, Money};
use crate::world::{Id, millis};

/// Gives a player whatever their account is due.
pub fn collect_dues(context: &mut Context, me: Id) {
    let world = &mut context.world;
    let Some(currency) = world.currency() else {
        return;
    };
    let (purse, allowance) = (currency.purse, currency.allowance);
    if !world.may_earn(me) {
        return;
    }
    let mut dealings = world.standing(me).dealings.clone();
    let mut news = Vec::new();
    if !dealings.has_had_purse && world.credit(me, purse) {
        dealings.has_had_purse = true;
        dealings.allowance_at = world.now;
    }
    if dealings.bequest > Money::NONE && world.credit(me, dealings.bequest) {
        let sum = world.tell_sum(std::mem::take(&mut dealings.bequest));
        news.push(format!(
            "You come into {sum}, left by a character of yours."
        ));
    }
    if let Some(allowance) = allowance
        && world.now >= dealings.allowance_at + millis(allowance.every)
    {
        let room = allowance
            .up_to
            .unwrap_or(Money::MOST)
            .minus(world.money(me));
        let sum = allowance.sum.min(room.unwrap_or_default());
        if sum > Money::NONE && world.credit(me, sum) {
            dealings.allowance_at = world.now;
            news.push(format!("Your allowance has come: {}.", world.tell_sum(sum)));
        }
    }
    if dealings != world.standing(me).dealings {
        world.change_own_standing(me, |standing| standing.dealings = dealings);
    }
    context.tell(me, news.join(" "));
}

/// Leaves the purse of a character who is being deleted to the next of that account to play.
pub fn bequeath(context: &mut Context, id: Id) {
    let world = &mut context.world;
    let sum = world.money(id);
    if sum > Money::NONE && world.may_earn(id) && world.debit(id, sum) {
        world.change_own_standing(id, |standing| {
            let bequest = &mut standing.dealings.bequest;
            *bequest = bequest.plus(sum).unwrap_or(Money::MOST);
        });
    }
}

/// Whether someone can pay a builder's price and have what it buys. If not, they are told why.
pub fn can_be_charged<'g>(
    context: &mut Context,
    payer: Id,
    sum: Money,
    goods: impl IntoIterator<Item = &'g Instruction>,
) -> bool {
    let is_made =
        |action: &Instruction| matches!(action, Instruction::Make(..) | Instruction::Offer(_));
    let world = &context.world;
    let is_at_limit = || world.has_used_share(payer) || !world.has_room_to_make();
    let refusal = if goods.into_iter().any(is_made) && is_at_limit() {
        "Nothing more can be made for you just now, so you keep your money.".to_owned()
    } else if world.money(payer) < sum {
        let sum = world.tell_sum(sum);
        format!("That costs {sum}, which is more than you have.")
    } else {
        return true;
    };
    context.inform(&[payer], &refusal);
    false
}

/// Takes a builder's price, and tells the payer. Returns whether it was paid.
pub fn charge(context: &mut Context, payer: Id, sum: Money, goods: &[Instruction]) -> bool {
    let is_paid = can_be_charged(context, payer, sum, goods) && context.world.debit(payer, sum);
    if is_paid {
        context.unfinished.payers.push(payer);
        let text = format!("You pay {}.", context.world.tell_sum(sum));
        context.inform(&[payer], &text);
    }
    is_paid
}

pub fn reward(context: &mut Context, earner: Id, sum: Money) {
    let world = &mut context.world;
    if world.may_earn(earner) && world.credit(earner, sum) {
        let text = format!("You receive {}.", world.tell_sum(sum));
        context.inform(&[earner], &text);
    }
}
