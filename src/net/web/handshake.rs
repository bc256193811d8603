//! Who may open the WebSocket.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{
    CONNECTION, HOST, ORIGIN, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION,
    UPGRADE,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

use crate::config::WebConfig;
use crate::net::one_line;
use crate::net::proxy::{FORWARDED_FOR, HadProxyHeader};
use crate::net::seldom::Seldom;

const VERSION: &str = "13";
/// The most of a stranger's header that goes into the log.
const LONGEST_LOGGED: usize = 100;
/// A page cannot add a header to a WebSocket's request, so each of these shows that a proxy has passed it on.
const PROXIES_HEADERS: [&str; 4] = [FORWARDED_FOR, "x-forwarded-proto", "x-real-ip", "forwarded"];

static FOREIGN_ORIGIN: Seldom = Seldom::new();
static FOREIGN_HOST: Seldom = Seldom::new();

/// The pages and the names that the operator has given.
struct KnownPages {
    origins: Vec<String>,
    /// Only this machine can reach the port, and no certificate vouches for the name that it is reached by.
    is_private: bool,
}

pub(super) fn socket_route(web: &WebConfig) -> MethodRouter {
    let listed = web
        .origins
        .iter()
        .map(|origin| origin.trim_end_matches('/'));
    let public = web.url.iter().map(|url| url.origin());
    let known = KnownPages {
        origins: listed.chain(public).map(str::to_owned).collect(),
        is_private: web.listen.ip().is_loopback() && !web.tls,
    };
    get(open_socket).with_state(Arc::new(known))
}

async fn open_socket(State(known): State<Arc<KnownPages>>, request: Request) -> Response {
    let headers = request.headers();
    let is_an_upgrade = request.method() == Method::GET
        && has_token(headers, UPGRADE, "websocket")
        && has_token(headers, CONNECTION, "upgrade");
    let (true, Some(key)) = (is_an_upgrade, headers.get(SEC_WEBSOCKET_KEY)) else {
        return one_line(
            StatusCode::BAD_REQUEST,
            "This address is for a WebSocket. A proxy must pass on the Upgrade and Connection headers.",
        );
    };
    if !has_token(headers, SEC_WEBSOCKET_VERSION, VERSION) {
        let refusal = one_line(
            StatusCode::BAD_REQUEST,
            "That version of WebSocket is not spoken here.",
        );
        return ([(SEC_WEBSOCKET_VERSION, VERSION)], refusal).into_response();
    }
    if let Err(why) = known.check(&request) {
        return one_line(StatusCode::FORBIDDEN, why);
    }
    let headers = [
        (UPGRADE, "websocket".to_owned()),
        (CONNECTION, "Upgrade".to_owned()),
        (SEC_WEBSOCKET_ACCEPT, derive_accept_key(key.as_bytes())),
    ];
    (StatusCode::SWITCHING_PROTOCOLS, headers).into_response()
}

impl KnownPages {
    fn check(&self, request: &Request) -> Result<(), &'static str> {
        let headers = request.headers();
        let host = text_of(headers, HOST).unwrap_or_default();
        let origin = text_of(headers, ORIGIN);
        if let Some(origin) = &origin {
            if self
                .origins
                .iter()
                .any(|known| known.eq_ignore_ascii_case(origin))
            {
                return Ok(());
            }
            let authority = origin.split_once("://").map(|(_, authority)| authority);
            if !authority.is_some_and(|authority| authority.eq_ignore_ascii_case(&host)) {
                if FOREIGN_ORIGIN.is_due() {
                    tracing::warn!(
                        origin = cut_short(origin),
                        host = cut_short(&host),
                        "refused a socket to a page that is not in web.url or web.origins"
                    );
                }
                return Err(
                    "That page may not connect here. The operator can add it to web.origins.",
                );
            }
        }
        // Any site can point its own name at 127.0.0.1, and its pages then match the host that they ask for.
        if self.is_private && !is_proxied(request) && !self.knows_host(&host) {
            if FOREIGN_HOST.is_due() {
                tracing::warn!(
                    host = cut_short(&host),
                    "refused a socket under a name that is not in web.url or web.origins"
                );
            }
            return Err(
                "The game is not served under that name. The operator can give it as web.url.",
            );
        }
        Ok(())
    }

    fn knows_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else {
            return false;
        };
        let name = authority.host().to_ascii_lowercase();
        let is_its_host = |origin: &String| {
            let uri = origin.parse::<Uri>();
            uri.is_ok_and(|uri| {
                uri.host()
                    .is_some_and(|host| host.eq_ignore_ascii_case(&name))
            })
        };
        name == "localhost"
            || name.ends_with(".localhost")
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.origins.iter().any(is_its_host)
    }
}

fn is_proxied(request: &Request) -> bool {
    let headers = request.headers();
    request.extensions().get::<HadProxyHeader>().is_some()
        || PROXIES_HEADERS
            .iter()
            .any(|&name| headers.contains_key(name))
}

/// Whether a header's list has a word. Firefox sends `Connection: keep-alive, Upgrade`.
fn has_token(headers: &HeaderMap, name: HeaderName, token: &str) -> bool {
    let values = headers.get_all(name).into_iter();
    values
        .flat_map(|value| value.as_bytes().split(|&byte| byte == b','))
        .any(|word| word.trim_ascii().eq_ignore_ascii_case(token.as_bytes()))
}

fn text_of(headers: &HeaderMap, name: HeaderName) -> Option<String> {
    Some(String::from_utf8_lossy(headers.get(name)?.as_bytes()).into_owned())
}

fn cut_short(header: &str) -> &str {
    &header[..header.floor_char_boundary(LONGEST_LOGGED)]
}
