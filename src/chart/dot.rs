//! Graphviz's HTML-like labels. Builders' text reaches a picture only through [`text`].

pub const FONT: &str = "Helvetica,Arial,sans-serif";
pub const INK: &str = "#2b2b2b";
pub const FAINT: &str = "#707070";
pub const INDOORS: &str = "#fbf1dc";

const LINE_WIDTH: usize = 22;

/// Backslashes are doubled because Graphviz reads `\N` and the like even here.
pub fn text(raw: &str) -> String {
    let escaped = raw
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('\\', "\\\\");
    // XML has no way to write these, and Graphviz refuses a font that holds nothing.
    let escaped = escaped.replace(
        |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
        "\u{FFFD}",
    );
    if escaped.is_empty() {
        " ".to_owned()
    } else {
        escaped
    }
}

/// As [`text`], on several lines if it is long.
pub fn wrapped(raw: &str) -> String {
    textwrap::wrap(raw, LINE_WIDTH)
        .iter()
        .map(|line| text(line))
        .collect::<Vec<_>>()
        .join("<br/>")
}

pub fn small(label: &str) -> String {
    format!("<font point-size=\"9\" color=\"{FAINT}\">{label}</font>")
}

/// The start of a graph, with what every picture has in common.
pub fn opening(settings: &str) -> String {
    format!(
        "graph {{\n  graph [fontname=\"{FONT}\", fontcolor=\"{INK}\", pad=0.3, {settings}]\n  \
         node [fontname=\"{FONT}\", fontsize=12, fontcolor=\"{INK}\", color=\"{FAINT}\", shape=box]\n  \
         edge [fontname=\"{FONT}\", fontsize=9, fontcolor=\"{INK}\", color=\"{FAINT}\"]\n"
    )
}
