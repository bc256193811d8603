//! All that the web port serves, put together.

use std::rc::Rc;

use axum::Router;
use axum::http::{Method, StatusCode};
use axum::response::Response;

use super::press::Press;
use super::{client, editor, site_routes};
use crate::config::{SitePlace, WebConfig};
use crate::net::{ServerState, one_line};
use crate::site::Ports;

/// Starts the site's thread, unless the site is off.
pub fn web_routes(
    server: &Rc<ServerState>,
    web: &WebConfig,
    ports: Ports,
) -> std::io::Result<Router> {
    let client = client::routes(web);
    let client = client.merge(editor::routes(server.workshop.door.clone()));
    let routes = if web.site == SitePlace::Off {
        client.fallback(async || one_line(StatusCode::NOT_FOUND, "There is no such page."))
    } else {
        let press = Press::start(server, web, ports)?;
        client.merge(site_routes::routes(press, web.site))
    };
    Ok(routes.method_not_allowed_fallback(other_method))
}

/// Unless it is told otherwise, HAProxy checks a server with `OPTIONS /`.
async fn other_method(method: Method) -> Response {
    if method == Method::OPTIONS {
        one_line(StatusCode::OK, "ok")
    } else {
        one_line(
            StatusCode::METHOD_NOT_ALLOWED,
            "That method is not for this address.",
        )
    }
}
