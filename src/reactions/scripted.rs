//! `Run`: calls a script, and carries out what it asks for.

use super::steps::Remaining;
use super::values;
use crate::context::Context;
use crate::perception::Occasion;
use crate::scripting::ScriptOrder;
use crate::sessions::ServerRequest;
use crate::text::Style;
use crate::world::definition::FunctionName;
use crate::world::{Actor, Role};

const FAILED: &str =
    "Something went wrong with that, so nothing came of it. The builders have been told.";

/// What the function asks for. `None` if it failed, which ends the list of actions that it is in.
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
    orders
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
