//! From a piece of penwork to its rule.

use super::allowance::DailyInk;
use super::pages::page_of;
use super::{altering, boards, post, reading, scribing, sealing};
use crate::archive::Unread;
use crate::context::Context;
use crate::resolve::Outcome;
use crate::world::definition::WritingForm;
use crate::world::{Actor, Ink, PenAct, Penwork};

/// Asks the archive for all that the rule will read. Builders' rules come before it, and may say or change things,
/// after which it is too late to wait.
pub fn fetch(context: &Context, actor: Actor, work: &Penwork) -> Result<(), Unread> {
    let world = &context.world;
    let thing = work.thing;
    match &work.act {
        PenAct::Read { .. } if world.writing_form(thing) == Some(WritingForm::Board) => {
            boards::legible_notes(context, actor.id(), thing)?;
        }
        PenAct::Read { page } | PenAct::Show { page, .. } | PenAct::Erase { page } => {
            page_of(context, thing, *page)?;
        }
        PenAct::Write { page, .. } => {
            page_of(
                context,
                thing,
                page.unwrap_or_else(|| scribing::current_page(world, thing)),
            )?;
            DailyInk::of(context, actor)?;
        }
        PenAct::Post { to, .. } => {
            post::pigeonhole(context, to)?;
            DailyInk::of(context, actor)?;
        }
        PenAct::Collect => _ = post::pigeonhole(context, &world[actor.id()].key)?,
        PenAct::Tear { .. }
        | PenAct::Seal { .. }
        | PenAct::Unseal
        | PenAct::Pin { .. }
        | PenAct::Rename(_)
        | PenAct::Redescribe(_) => {}
    }
    Ok(())
}

pub fn carry_out(context: &mut Context, actor: Actor, work: Penwork) -> Outcome {
    let thing = work.thing;
    let is_board = context.world.writing_form(thing) == Some(WritingForm::Board);
    match work.act {
        PenAct::Read { .. } if is_board => boards::read(context, actor, thing),
        PenAct::Write {
            ink: ink @ Ink::Words { .. },
            ..
        } if is_board => boards::write(context, actor, thing, ink),
        PenAct::Write { .. } | PenAct::Erase { .. } | PenAct::Show { .. } if is_board => {
            Err("Say which note, by the number that 'read' gives it: 'note 1'.".into())
        }
        PenAct::Read { page } => reading::read(context, actor, thing, page),
        PenAct::Show { page, to } => reading::show(context, actor, thing, page, to),
        PenAct::Write { page, ink } => scribing::write(context, actor, thing, page, ink),
        PenAct::Erase { page } => scribing::erase(context, actor, thing, page),
        PenAct::Tear { page } => scribing::tear(context, actor, thing, page),
        PenAct::Seal { stamp } => sealing::seal(context, actor, thing, stamp),
        PenAct::Unseal => sealing::unseal(context, actor, thing),
        PenAct::Pin { board } => boards::pin(context, actor, thing, board),
        PenAct::Post { counter, to } => post::post(context, actor, thing, counter, &to),
        PenAct::Collect => post::collect(context, actor, thing),
        PenAct::Rename(name) => altering::rename(context, actor, thing, name),
        PenAct::Redescribe(text) => altering::redescribe(context, actor, thing, text),
    }
}
