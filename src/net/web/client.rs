//! The browser client's files.

use std::ffi::OsStr;

use axum::Router;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;
use include_dir::{Dir, include_dir};

use super::handshake::socket_route;
use crate::config::{SitePlace, WebConfig};

const PAGE: &str = include_str!("page/index.html");
/// Where in the page its link to the site goes.
const LINK_PLACE: &str = "<!-- site -->";
/// It opens beside the game, so that play goes on.
const LINK: &str = r#"<a id="site" href="home" target="_blank">About this game</a>"#;
/// Where in the page its scripts are listed, so that a slow link fetches them all at once.
const SCRIPTS_PLACE: &str = "<!-- scripts -->";
/// Every script and style sheet in it is served, under its own name.
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/net/web/page");
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

pub(super) fn routes(web: &WebConfig) -> Router {
    let link = if web.site == SitePlace::Off { "" } else { LINK };
    let mut routes = Router::new().route("/socket", socket_route(web));
    let mut scripts = String::new();
    for part in FILES.files() {
        let name = part.path().display();
        let content_type = match part.path().extension().and_then(OsStr::to_str) {
            Some("js") => {
                scripts += &format!(r#"<link rel="modulepreload" href="{name}" />"#);
                "text/javascript; charset=utf-8"
            }
            Some("css") => "text/css; charset=utf-8",
            _ => continue,
        };
        routes = routes.route(&format!("/{name}"), file(content_type, part.contents()));
    }
    let page = PAGE
        .replace(LINK_PLACE, link)
        .replace(SCRIPTS_PLACE, &scripts);
    let page = file("text/html; charset=utf-8", page);
    routes = routes.route("/play", page.clone());
    if web.site != SitePlace::Front {
        routes = routes.route("/", page);
    }
    routes
}

/// Whether a path is that of one of the page's scripts or style sheets.
pub fn is_part_of_the_page(path: &str) -> bool {
    let name = path.strip_prefix('/').unwrap_or(path);
    FILES.get_file(name).is_some()
}

fn file(content_type: &'static str, body: impl Into<Bytes>) -> MethodRouter {
    let headers = [
        (CONTENT_TYPE, content_type),
        (CONTENT_SECURITY_POLICY, POLICY),
    ];
    get((headers, body.into()))
}
