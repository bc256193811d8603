//! `Run`: calls a script, and carries out what it asks for.

use std::collections::BTreeMap;

use super::steps::Remaining;
use super::values;
use crate::context::Context;
use crate::perception::Occasion;
use crate::rules;
use crate::scripting::ScriptOrder;
use crate::sessions::ServerRequest;
use crate::text::Style;
use crate::world::definition::{FunctionName, Instruction, Money};
use crate::world::{Actor, Id, Role};

const FAILED: &str = "Something went wrong with that. The builders have been told.";

/// When an order is carried out, among those of one call.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum OrderTurn {
    /// First, so that nothing which the call sets off can spend the money.
    Payment,
    AsAsked,
    /// After all that might name the thing.
    Destruction,
    /// Nothing more is done for what has been destroyed.
    OwnDestruction,
}

/// What the function asks for. `None` if it failed or was not paid for, which ends the list of actions that it is in.
pub(super) fn call(
    context: &mut Context,
    occasion: Occasion,
    user: Option<Actor>,
    name: &FunctionName,
) -> Option<Vec<ScriptOrder>> {
    // Making up for lost time must leave enough for whoever has just walked in.
    if context.unfinished.is_muffled && context.scripts.is_half_spent() {
        return None;
    }
    let typed = match &context.unfinished.typed {
        Some((owner, typed)) if *owner == occasion.owner => typed.as_slice(),
        _ => &[],
    };
    let scripts = &context.scripts;
    let orders = scripts.orders_of(&context.world, &context.cache, name, occasion, typed);
    if orders.is_none()
        && let Some(user) = user
        && !context.unfinished.is_failure_told
    {
        context.unfinished.is_failure_told = true;
        context.tell(user.id(), FAILED);
    }
    let mut orders = orders?;
    if !can_be_paid_for(context, occasion, &orders) {
        return None;
    }
    orders.sort_by_key(|order| match order.action() {
        Some((_, Instruction::Charge(..))) => OrderTurn::Payment,
        Some((this, Instruction::Destroy)) if this == occasion.owner => OrderTurn::OwnDestruction,
        Some((_, Instruction::Destroy)) => OrderTurn::Destruction,
        _ => OrderTurn::AsAsked,
    });
    Some(orders)
}

/// Whether everyone has all that a call charges them. The first who has not is told.
fn can_be_paid_for(context: &mut Context, occasion: Occasion, orders: &[ScriptOrder]) -> bool {
    let actions = || orders.iter().filter_map(ScriptOrder::action);
    let mut bills: BTreeMap<Id, Money> = BTreeMap::new();
    for (this, action) in actions() {
        if let Instruction::Charge(sum, _) = action {
            let as_payer = Occasion { this, ..occasion };
            let Some(payer) = as_payer.customer(&context.world) else {
                return false;
            };
            let bill = bills.entry(payer).or_insert(Money::NONE);
            let Some(total) = bill.plus(*sum) else {
                return false;
            };
            *bill = total;
        }
    }
    bills.into_iter().all(|(payer, bill)| {
        let goods = actions().map(|(_, action)| action);
        rules::trade::can_be_charged(context, payer, bill, goods)
    })
}

/// Changes state as a script has asked, or returns the action that it has asked for, to be run as an `As` would.
pub(super) fn obey(
    context: &mut Context,
    occasion: Occasion,
    order: ScriptOrder,
) -> Option<Remaining> {
    match order {
        ScriptOrder::Do {
            this,
            instruction,
            cast,
        } => {
            context.unfinished.cast = cast;
            return Some(Remaining::all(Occasion { this, ..occasion }, &instruction));
        }
        ScriptOrder::Keep { this, .. } if !context.world.exists(this) => {}
        ScriptOrder::Keep { this, key, value } => match value {
            Some(value) => values::set(context, Occasion { this, ..occasion }, &key, value),
            None => values::clear(&mut context.world, this, &key),
        },
    }
    None
}

/// Tells builders of the calls that have failed, and of what their own have printed.
pub fn report_on_scripts(context: &mut Context) {
    let news = context.scripts.finish();
    for (builder, line) in news.printed {
        context.tell(builder, Style::Aside.paint(&format!("(print) {line}")));
    }
    for complaint in news.complaints {
        let builders = context.sessions.with_role(Role::Builder);
        context.inform(&builders, &Style::Authored.paint(&complaint));
        context.server_requests.push(ServerRequest::Warn(complaint));
    }
}
