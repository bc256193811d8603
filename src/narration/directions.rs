//! Which way something lies, and how far.

use std::borrow::Cow;

use crate::english::cardinal;
use crate::grammar::{Direction, heading};
use crate::perception::{Bearing, Whence};
use crate::text::Style;
use crate::world::World;
use crate::world::definition::{CELL_METRES, Cell};

/// The kinds of word that a builder may give an exit as its direction.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ExitWord {
    /// The outside of an enterable thing has none.
    Missing,
    Compass,
    Up,
    Down,
    In,
    Out,
    /// One of the builder's own.
    Invented,
}

impl ExitWord {
    pub(super) fn of(direction: &str) -> Self {
        match direction {
            "" => Self::Missing,
            "up" => Self::Up,
            "down" => Self::Down,
            "in" => Self::In,
            "out" => Self::Out,
            _ if Direction::parse(direction).is_some() => Self::Compass,
            _ => Self::Invented,
        }
    }

    /// Whether a window could be said to look that way.
    pub(super) fn is_bearing(self) -> bool {
        matches!(self, Self::Compass | Self::Up | Self::Down)
    }
}

/// A direction as it follows "leads". A builder's own word is given as something to type.
pub(super) fn way_word(direction: &str) -> String {
    let way = Style::Exit.paint(direction);
    match ExitWord::of(direction) {
        ExitWord::Missing | ExitWord::Invented => format!("on ('{way}')"),
        _ => way,
    }
}

/// "to the north", "up above", "outside".
pub fn direction_words(world: &World, bearing: Bearing) -> Cow<'static, str> {
    whence_words(bearing.whence(world))
}

pub(super) fn whence_words(whence: Whence) -> Cow<'static, str> {
    let def = match whence {
        Whence::Here => return "".into(),
        Whence::Untraced => return "somewhere out of sight".into(),
        Whence::Away(way) => return distance_words(way).into(),
        Whence::Beyond(def) => def,
    };
    let direction = def.exit.as_ref().map_or("", |exit| exit.direction.as_str());
    match ExitWord::of(direction) {
        ExitWord::Missing => format!("inside {}", def.name.definite()).into(),
        ExitWord::Up => "up above".into(),
        ExitWord::Down => "down below".into(),
        ExitWord::In => "inside".into(),
        ExitWord::Out => "outside".into(),
        ExitWord::Compass => format!("to the {direction}").into(),
        ExitWord::Invented => format!("beyond {}", def.name.definite()).into(),
    }
}

/// In cells.
pub(super) fn length(way: Cell) -> f32 {
    way.iter()
        .map(|&part| (part as f32).powi(2))
        .sum::<f32>()
        .sqrt()
}

/// "a little way to the north", "some two kilometres to the east".
pub(super) fn distance_words(way: Cell) -> String {
    let direction = heading(way);
    if !direction.is_level() {
        return if way[2] > 0 { "up above" } else { "down below" }.to_owned();
    }
    let metres = (length(way) * CELL_METRES) as usize;
    let far = match metres {
        0..60 => "a little way".to_owned(),
        60..150 => "a stone's throw".to_owned(),
        150..750 => format!("some {} hundred metres", cardinal((metres + 50) / 100)),
        750..1500 => "about a kilometre".to_owned(),
        _ => format!("some {} kilometres", cardinal((metres + 500) / 1000)),
    };
    format!("{far} to the {}", direction.name)
}
