//! The browser client's files.

use axum::Router;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;

use super::handshake::socket_route;
use crate::config::{SitePlace, WebConfig};

const PAGE: &str = include_str!("page/index.html");
/// Where in the page its link to the site goes.
const LINK_PLACE: &str = "<!-- site -->";
/// It opens beside the game, since leaving the page would drop the connection.
const LINK: &str = r#"<a id="site" href="home" target="_blank">About this game</a>"#;
const SCRIPTS: [(&str, &str); 4] = [
    ("/client.js", include_str!("page/client.js")),
    ("/telnet.js", include_str!("page/telnet.js")),
    ("/transcript.js", include_str!("page/transcript.js")),
    ("/scene.js", include_str!("page/scene.js")),
];
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

pub(super) fn routes(web: &WebConfig) -> Router {
    let link = if web.site == SitePlace::Off { "" } else { LINK };
    let page = file("text/html; charset=utf-8", PAGE.replace(LINK_PLACE, link));
    let style = file("text/css; charset=utf-8", include_str!("page/style.css"));
    let mut routes = Router::new()
        .route("/play", page.clone())
        .route("/style.css", style)
        .route("/socket", socket_route(web));
    for (path, script) in SCRIPTS {
        routes = routes.route(path, file("text/javascript; charset=utf-8", script));
    }
    if web.site != SitePlace::Front {
        routes = routes.route("/", page);
    }
    routes
}

fn file(content_type: &'static str, body: impl Into<Bytes>) -> MethodRouter {
    let headers = [
        (CONTENT_TYPE, content_type),
        (CONTENT_SECURITY_POLICY, POLICY),
    ];
    get((headers, body.into()))
}
