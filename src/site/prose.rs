//! The game's styled text, as markup.

use maud::{Markup, html};

use crate::text::{Style, clean, spans};

fn class_of(style: Style) -> Option<&'static str> {
    match style {
        Style::Plain | Style::Authored | Style::Verbatim => None,
        Style::Title => Some("title"),
        Style::Person => Some("person"),
        Style::Exit => Some("exit"),
        Style::Command => Some("command"),
        Style::Alert => Some("alert"),
        Style::Aside => Some("aside"),
        Style::Speech => Some("speech"),
        Style::Lost => Some("lost"),
    }
}

/// Line breaks are kept, but not empty lines, which would part a pose more widely than two events are parted. What a
/// player wrote is isolated, so that its direction of writing cannot reorder the words around it.
pub(super) fn styled(text: &str) -> Markup {
    let text = text.replace("\n\n", "\n");
    html! {
        @for (style, run) in spans(&text) {
            @let run = run.split('\n').map(clean).collect::<Vec<_>>().join("\n");
            @if style.is_from_player() || style == Style::Person {
                bdi class=[class_of(style)] { (run) }
            } @else if let Some(class) = class_of(style) {
                span class=(class) { (run) }
            } @else {
                (run)
            }
        }
    }
}

/// A paragraph for each line that is not empty.
pub(super) fn paragraphs(text: &str) -> Markup {
    html! {
        @for line in text.lines().filter(|line| !line.trim().is_empty()) {
            p { (styled(line)) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn styles_become_classes_and_all_else_stays_text() {
        let name = Style::Person.paint("Ann");
        let speech = Style::Speech.paint("\"<b>&\u{202e}\x1b\nhi\"");
        assert_eq!(
            styled(&format!("{name} says, {speech}")).into_string(),
            "<bdi class=\"person\">Ann</bdi> says, <bdi class=\"speech\">&quot;&lt;b&gt;&amp;\nhi&quot;</bdi>"
        );
    }
}
