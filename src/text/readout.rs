//! The slots of a builder's template that read state or the clock.
//!
//! | written | reads |
//! |---|---|
//! | `{this:coins}` | three |
//! | `{this:coins|figures}`, `{this:coins|ordinal}` | 3, third |
//! | `{this:coins#penny|pence}` | one penny, three pence |
//! | `{this:wound?ticking|silent}` | the first unless the value is false, 0 or "" |

/// One such slot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Readout<'t> {
    /// The id of whatever has the value.
    pub owner: &'t str,
    /// The name of the value.
    pub key: &'t str,
    /// How it is put.
    pub form: ReadoutForm<'t>,
}

/// How a value is put into words.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ReadoutForm<'t> {
    Words,
    Figures,
    Ordinal,
    Count { one: &'t str, many: &'t str },
    Choice { yes: &'t str, no: &'t str },
}

impl<'t> Readout<'t> {
    /// Reads what is between a pair of braces.
    pub fn parse(inner: &'t str) -> Option<Self> {
        let (owner, rest) = inner.split_once(':')?;
        let (key, tail) = rest.split_at(rest.find(['|', '#', '?']).unwrap_or(rest.len()));
        let form = if let Some(choices) = tail.strip_prefix('?') {
            let (yes, no) = choices.split_once('|').unwrap_or((choices, ""));
            ReadoutForm::Choice { yes, no }
        } else if let Some(nouns) = tail.strip_prefix('#') {
            let (one, many) = nouns.split_once('|')?;
            ReadoutForm::Count { one, many }
        } else {
            match tail {
                "" => ReadoutForm::Words,
                "|figures" => ReadoutForm::Figures,
                "|ordinal" => ReadoutForm::Ordinal,
                _ => return None,
            }
        };
        let is_name = |name: &str| !name.is_empty() && name.trim() == name;
        (is_name(owner) && is_name(key) && !inner.contains('{')).then_some(Self {
            owner,
            key,
            form,
        })
    }
}

/// Fills the readouts in text that is otherwise no template. One that `read` has nothing for stays as it is written.
pub fn fill_readouts<'t>(
    text: &'t str,
    mut read: impl FnMut(Readout<'t>) -> Option<String>,
) -> String {
    let mut filled = String::new();
    for stretch in text.split_inclusive('}') {
        let slot = stretch
            .strip_suffix('}')
            .and_then(|open| open.rsplit_once('{'));
        match slot.and_then(|(before, inner)| Some((before, read(Readout::parse(inner)?)?))) {
            Some((before, value)) => filled.extend([before, &value]),
            None => filled.push_str(stretch),
        }
    }
    filled
}
