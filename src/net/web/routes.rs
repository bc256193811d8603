//! All that the web port serves, put together.

use std::rc::Rc;

use axum::Router;
use axum::http::StatusCode;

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
    if web.site == SitePlace::Off {
        return Ok(
            client.fallback(async || one_line(StatusCode::NOT_FOUND, "There is no such page."))
        );
    }
    let press = Press::start(server, web, ports)?;
    Ok(client.merge(site_routes::routes(press, web.site)))
}
