//! Where the game's web site is, for the links that players are given.

use std::str::FromStr;

use serde::Deserialize;

/// The public address of the site, such as `https://example.org/game`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct SiteUrl(String);

impl SiteUrl {
    /// The page of a shared log.
    pub fn log(&self, id: &str) -> String {
        format!("{}/logs/{id}", self.0)
    }

    /// The browser client.
    pub fn client(&self) -> String {
        format!("{}/play", self.0)
    }

    /// A member's own log, as plain text.
    pub fn text_download(&self, token: &str) -> String {
        format!("{}/download/{token}.txt", self.0)
    }

    /// A member's own log, as a page that needs no other file.
    pub fn html_download(&self, token: &str) -> String {
        format!("{}/download/{token}.html", self.0)
    }

    /// The name or address of the machine, without a port.
    pub fn host(&self) -> &str {
        let (authority, _) = self.authority_and_path();
        match authority.rsplit_once(':') {
            Some((host, port)) if port.parse::<u16>().is_ok() => host,
            _ => authority,
        }
    }

    /// All but the path, as a browser names the pages from there.
    pub fn origin(&self) -> &str {
        &self.0[..self.0.len() - self.path().len()]
    }

    /// What follows the host and the port: nothing, or such as `/game`.
    pub fn path(&self) -> &str {
        self.authority_and_path().1
    }

    fn authority_and_path(&self) -> (&str, &str) {
        let rest = self.0.split_once("://").map_or("", |(_, rest)| rest);
        rest.split_at(rest.find('/').unwrap_or(rest.len()))
    }
}

impl FromStr for SiteUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = Self(text.trim_end_matches('/').to_owned());
        let has_scheme = text.starts_with("http://") || text.starts_with("https://");
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/%[]".contains(c);
        if has_scheme && text.chars().all(is_plain) && !url.host().is_empty() {
            Ok(url)
        } else {
            Err(format!(
                "{text:?} is not an address such as https://example.org or http://example.org:4080"
            ))
        }
    }
}

impl TryFrom<String> for SiteUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_a_scheme_and_a_host() {
        for (text, host) in [
            ("https://example.org/game/", "example.org"),
            ("http://example.org:4080", "example.org"),
            ("http://[::1]:4080", "[::1]"),
            ("http://[::1]", "[::1]"),
        ] {
            assert_eq!(text.parse::<SiteUrl>().unwrap().host(), host);
        }
        for text in ["example.org", "https://", "http://a b", "http://a/?b"] {
            assert!(text.parse::<SiteUrl>().is_err(), "{text}");
        }
        let url: SiteUrl = "https://example.org/game/".parse().unwrap();
        assert_eq!(url.log("x"), "https://example.org/game/logs/x");
    }
}
