//! Reading a page, and showing it to another.

use super::pages::{as_read, check_has_page, deed, deliver, let_onlookers_read, open, page_of};
use crate::context::Context;
use crate::perception::Legibility;
use crate::resolve::Outcome;
use crate::rules::place::is_in_reach;
use crate::rules::things::check_loose;
use crate::text::Style;
use crate::world::definition::WritingForm;
use crate::world::{Actor, Id, WrittenPage};

pub(super) fn read(context: &mut Context, actor: Actor, thing: Id, number: u16) -> Outcome {
    let me = actor.id();
    let page = page_of(context, thing, number)?;
    check_has_page(context, me, thing, number)?;
    open(context, actor, thing)?;
    context.emit(&deed(me, thing, "{actor} [read] {thing}."));
    present(context, me, thing, number, &page);
    let last = context.world.pages_used(thing);
    if number < last {
        let next = format!(
            "It goes on to page {last}. 'read page {}' turns over.",
            number + 1
        );
        context.tell(me, Style::Aside.paint(&next));
    }
    let_onlookers_read(context, me, None, (thing, Some(number)), &page);
    Ok(())
}

pub(super) fn show(context: &mut Context, actor: Actor, thing: Id, number: u16, to: Id) -> Outcome {
    let me = actor.id();
    let page = page_of(context, thing, number)?;
    check_has_page(context, me, thing, number)?;
    check_loose(context, actor, thing)?;
    if !is_in_reach(&context.world, me, to) {
        let refusal = "{it} [be] too far off to read anything of yours. 'join' {it.them} first.";
        return context.refuse(me, to, refusal);
    }
    open(context, actor, thing)?;
    let mut event = deed(
        me,
        thing,
        "{actor} [hold] {thing} out for {target} to read.",
    )
    .aimed_at(to);
    event.personal = true;
    context.emit(&event);
    if context.world.is_player(to) && !context.world.blocked(me, to) && context.view(to).sees(me) {
        present(context, to, thing, number, &page);
    }
    let_onlookers_read(context, me, Some(to), (thing, Some(number)), &page);
    Ok(())
}

/// Gives one reader the whole of a page.
fn present(context: &mut Context, reader: Id, thing: Id, number: u16, page: &WrittenPage) {
    let world = &context.world;
    let mut lines = as_read(
        world,
        reader,
        (thing, Some(number)),
        page,
        Legibility::WHOLE,
    );
    let is_book = world.writing_form(thing) == Some(WritingForm::Book);
    let heading = match (is_book, lines.is_empty()) {
        _ if page.is_torn => format!("Page {number} has been torn out."),
        (true, true) => format!("Page {number} is blank."),
        (true, false) => format!("Page {number}:"),
        (false, true) => "There is nothing written there.".to_owned(),
        (false, false) => String::new(),
    };
    lines.insert(0, (heading, None));
    deliver(context, reader, lines);
}
