//! The game's own help, as a player would be shown it.

use maud::{Markup, html};

use super::desk::{Desk, Document, NoPage};
use super::frame::{SiteSection, framed};
use crate::commands::{HelpHeading, players_help, players_help_index, social_groups};
use crate::english::capitalise;
use crate::text::{Style, plain, spans};

pub fn help_index(desk: &Desk) -> Result<Document, NoPage> {
    let mut headings = players_help_index();
    // A newcomer needs the topics before the commands.
    headings.rotate_right(1);
    let main = html! {
        h1 { "Help" }
        p.lede {
            "All that " code { "help" } " will tell you in the game. If you are new, begin with "
            a href=(desk.link("/help/start")) { "start" } "."
        }
        (word_lists(desk, &headings))
    };
    Ok(framed(desk, SiteSection::Help, "Help", "", main))
}

pub fn help(desk: &Desk, word: &str) -> Result<Document, NoPage> {
    let word = word.to_lowercase();
    let library = &desk.game.library;
    let text = players_help(library, &word).ok_or(NoPage::Missing)?;
    let is_form = |line: &&str| spans(line).all(|(style, _)| style == Style::Command);
    let (forms, prose): (Vec<&str>, Vec<&str>) = text.lines().partition(is_form);
    let main = html! {
        p.dateline { a href=(desk.link("/help")) { "Help" } }
        h1 { (capitalise(&word)) }
        @if !forms.is_empty() {
            ul.forms { @for form in forms { li { code { (plain(form)) } } } }
        }
        @for line in prose { p { (with_examples(desk, &plain(line))) } }
        @if word == "socials" { (word_lists(desk, &social_groups(library))) }
    };
    Ok(framed(
        desk,
        SiteSection::Help,
        &format!("Help: {word}"),
        "",
        main,
    ))
}

fn word_lists(desk: &Desk, headings: &[HelpHeading]) -> Markup {
    html! {
        @for heading in headings {
            h2 { (capitalise(heading.title)) }
            ul.words {
                @for word in &heading.words {
                    li { a href=(desk.link_under("/help/", word)) { (word) } }
                }
            }
        }
    }
}

/// Sets each quoted example as something to type, and makes a link of one that asks for other help.
fn with_examples(desk: &Desk, line: &str) -> Markup {
    let mut pieces = Vec::new();
    let mut rest = line;
    while let Some((before, example, after)) = first_quotation(rest) {
        let topic = example
            .strip_prefix("help ")
            .filter(|word| players_help(&desk.game.library, word).is_some());
        pieces.push((before, example, topic));
        rest = after;
    }
    html! {
        @for (before, example, topic) in pieces {
            (before)
            @if let Some(word) = topic {
                a href=(desk.link_under("/help/", word)) { code { (example) } }
            } @else {
                code { (example) }
            }
        }
        (rest)
    }
}

/// What comes before, within and after the first single quotation marks. An apostrophe is not one.
fn first_quotation(text: &str) -> Option<(&str, &str, &str)> {
    let marks = || text.match_indices('\'').map(|(at, _)| at);
    let opens = marks().find(|&at| at == 0 || text[..at].ends_with([' ', '(']))?;
    let closes =
        marks().find(|&at| at > opens + 1 && !text[at + 1..].starts_with(char::is_alphanumeric))?;
    Some((
        &text[..opens],
        &text[opens + 1..closes],
        &text[closes + 1..],
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_apostrophe_neither_opens_nor_closes_an_example() {
        assert_eq!(
            first_quotation("Ann's way is 'touch bob's hat', or 'nod'."),
            Some(("Ann's way is ", "touch bob's hat", ", or 'nod'."))
        );
        assert_eq!(first_quotation("The players' own."), None);
    }
}
