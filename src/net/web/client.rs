//! The browser client's files, and the opening of its socket.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::{
    CONNECTION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, SEC_WEBSOCKET_ACCEPT,
    SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE,
};
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

use crate::config::{SitePlace, WebConfig};
use crate::net::one_line;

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
    let origins: Arc<[String]> = web.origins.as_slice().into();
    let mut routes = Router::new()
        .route("/play", page.clone())
        .route("/style.css", style)
        .route("/socket", get(open_socket).with_state(origins));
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

async fn open_socket(
    State(origins): State<Arc<[String]>>,
    method: Method,
    headers: HeaderMap,
) -> Response {
    let is_version_known = headers
        .get(SEC_WEBSOCKET_VERSION)
        .is_some_and(|version| version == "13");
    match headers.get(SEC_WEBSOCKET_KEY) {
        Some(_) if !is_from_a_known_page(&headers, &origins) => one_line(
            StatusCode::FORBIDDEN,
            "That page may not connect here. The operator can add it to web.origins.",
        ),
        Some(key) if method == Method::GET && is_version_known => {
            let headers = [
                (UPGRADE, "websocket".to_owned()),
                (CONNECTION, "Upgrade".to_owned()),
                (SEC_WEBSOCKET_ACCEPT, derive_accept_key(key.as_bytes())),
            ];
            (StatusCode::SWITCHING_PROTOCOLS, headers).into_response()
        }
        _ => one_line(StatusCode::BAD_REQUEST, "This address is for a WebSocket."),
    }
}

/// A browser always names the page. A program that names none has no visitor's address to borrow.
fn is_from_a_known_page(headers: &HeaderMap, allowed: &[String]) -> bool {
    let Some(origin) = headers.get(ORIGIN) else {
        return true;
    };
    let origin = String::from_utf8_lossy(origin.as_bytes());
    let is_ours = match (origin.split_once("://"), headers.get(HOST)) {
        (Some((_, authority)), Some(host)) => {
            authority.as_bytes().eq_ignore_ascii_case(host.as_bytes())
        }
        _ => false,
    };
    let is_listed = |known: &String| known.trim_end_matches('/').eq_ignore_ascii_case(&origin);
    is_ours || allowed.iter().any(is_listed)
}
