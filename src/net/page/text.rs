//! Styled text as a page gets it: whole lines of runs, for it to wrap and to colour.

use std::borrow::Cow;

use bytes::BytesMut;
use serde::Serialize;

use super::calls::TEXT;
use crate::game::Display;
use crate::net::telnet::gmcp;
use crate::text::{Style, clean, spans};

/// The body of `Earshot.Page.Text`.
#[derive(Serialize)]
struct NumberedLines<'t> {
    number: Option<i64>,
    /// Each run is the name of a style and some text.
    lines: Vec<Vec<(&'static str, Cow<'t, str>)>>,
}

/// Text that has no number is not sent again after a lost link.
pub fn encode(styled: &str, number: Option<i64>, chosen: Display, out: &mut BytesMut) {
    let has_screen_reader = chosen.screen_reader == Some(true);
    let has_colour = chosen.colour != Some(false);
    let mut lines = Vec::new();
    let mut line = Vec::new();
    for (style, mut run) in spans(styled) {
        if has_screen_reader && style == Style::Lost {
            run = "(unclear)";
        }
        for (index, piece) in run.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            if !piece.is_empty() {
                line.push((name_of(style, has_colour), clean(piece)));
            }
        }
    }
    lines.push(line);
    let body = serde_json::to_string(&NumberedLines { number, lines });
    gmcp::encode(TEXT, &body.expect("it has only string keys"), out);
}

fn name_of(style: Style, has_colour: bool) -> &'static str {
    match style {
        Style::Verbatim => "verbatim",
        _ if !has_colour => "",
        Style::Plain | Style::Authored => "",
        Style::Title => "title",
        Style::Person => "person",
        Style::Exit => "exit",
        Style::Command => "command",
        Style::Alert => "alert",
        Style::Aside => "aside",
        Style::Speech => "speech",
        Style::Lost => "lost",
    }
}
