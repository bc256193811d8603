//! What builders say of things that can be written on, and of those who alter things to order.

use serde::Deserialize;

/// The most pages in a book.
pub const MOST_PAGES: u16 = 200;

/// The most notes on a board.
pub const MOST_NOTES: u16 = 50;

/// How a thing holds writing.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum WritingForm {
    /// It has one face: a letter, a slate or a wall.
    Sheet,
    Book,
    /// Sheets are pinned to it.
    Board,
}

/// A thing that can be read, and perhaps written on.
#[derive(Debug, Clone, PartialEq)]
pub struct Writable {
    /// How it holds writing.
    pub form: WritingForm,
    /// How many pages it has, or for a board how many notes it takes.
    pub room: u16,
    /// What its builder wrote on it, a page at a time.
    pub text: Vec<String>,
    /// The id of the language of that text. `None` is read by everyone.
    pub language: Option<String>,
    /// Players cannot add to it.
    pub read_only: bool,
    /// It takes a pen to write on it.
    pub needs_pen: bool,
    /// Anyone can wipe it clean. On any other thing a writer can only cross out their own words.
    pub erasable: bool,
    /// It starts under a seal.
    pub sealed: bool,
    /// The prototype of the notes that are made by writing on a board.
    pub paper: String,
    /// The seconds for which only whoever pinned a note to a board may take it down.
    pub reserved: f32,
}

impl Writable {
    /// Every field at its default for that form.
    pub fn new(form: WritingForm) -> Self {
        Self {
            form,
            room: match form {
                WritingForm::Sheet => 1,
                WritingForm::Book => 50,
                WritingForm::Board => 20,
            },
            text: Vec::new(),
            language: None,
            read_only: false,
            needs_pen: false,
            erasable: false,
            sealed: false,
            paper: "note".to_owned(),
            reserved: 14.0 * 24.0 * 3600.0,
        }
    }
}

/// What players may name and describe at a tailor's, or some such place.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub enum Alterable {
    Garments,
    /// What is made from these prototypes, or is written as being like one.
    #[serde(skip)]
    Like(Vec<String>),
}
