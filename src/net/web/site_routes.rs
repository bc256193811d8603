//! Which page of the site each address leads to.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRequestParts, Path, Query};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use axum::routing::get;
use jiff::Timestamp;

use super::press::Press;
use crate::config::SitePlace;
use crate::net::Visitor;
use crate::site::{self, Desk, Document, ListPlace, LogPlace, NoPage, PageNumber, ZoneChoice};

/// Its address changes whenever it does.
const STYLE_CACHING: &str = "public, max-age=604800";

pub(super) fn routes(press: Press, place: SitePlace) -> Router {
    let style_headers = [
        (CONTENT_TYPE, "text/css; charset=utf-8"),
        (CACHE_CONTROL, STYLE_CACHING),
    ];
    let mut routes = Router::new()
        .route("/site.css", get((style_headers, site::STYLE)))
        .route("/home", get(front))
        .route(
            "/who",
            get(async |request: PageRequest| request.show(site::who).await),
        )
        .route(
            "/help",
            get(async |request: PageRequest| request.show(site::help_index).await),
        )
        .route("/help/{word}", get(help))
        .route("/logs", get(logs))
        .route("/logs/{number}", get(log))
        .route("/characters", get(profiles))
        .route("/characters/{name}", get(profile))
        .route("/events", get(events))
        .route("/download/{file}", get(download))
        .fallback(async |request: PageRequest| request.show(|_| Err(NoPage::Missing)).await);
    if place == SitePlace::Front {
        routes = routes.route("/", get(front));
    }
    routes.with_state(Arc::new(press))
}

/// One request to the site.
struct PageRequest {
    press: Arc<Press>,
    visitor: Visitor,
}

impl PageRequest {
    async fn show(
        self,
        page: impl FnOnce(&Desk) -> Result<Document, NoPage> + Send + 'static,
    ) -> Response {
        self.press.print(self.visitor, page).await
    }
}

impl FromRequestParts<Arc<Press>> for PageRequest {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, press: &Arc<Press>) -> Result<Self, StatusCode> {
        let visitor = parts.extensions.get().copied();
        Ok(Self {
            press: press.clone(),
            visitor: visitor.ok_or(StatusCode::INTERNAL_SERVER_ERROR)?,
        })
    }
}

/// Part of an address. One that cannot be read is answered as any other that leads nowhere.
struct Asked<T>(Result<T, NoPage>);

impl<S: Send + Sync, T: FromRequestParts<S>> FromRequestParts<S> for Asked<T> {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Infallible> {
        let read = T::from_request_parts(parts, state).await;
        Ok(Self(read.map_err(|_| NoPage::Missing)))
    }
}

async fn front(request: PageRequest, headers: HeaderMap) -> Response {
    let reached = headers
        .get(HOST)
        .and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let page = move |desk: &Desk| {
        site::front(
            desk,
            reached.as_ref().map(Authority::host),
            Timestamp::now(),
        )
    };
    request.show(page).await
}

async fn help(request: PageRequest, Asked(word): Asked<Path<String>>) -> Response {
    request.show(|desk| site::help(desk, &word?.0)).await
}

async fn logs(request: PageRequest, Asked(place): Asked<Query<ListPlace>>) -> Response {
    request
        .show(move |desk| site::log_list(desk, place?.0))
        .await
}

async fn log(
    request: PageRequest,
    Asked(number): Asked<Path<u64>>,
    Asked(place): Asked<Query<LogPlace>>,
) -> Response {
    request
        .show(move |desk| site::log(desk, number?.0, place?.0))
        .await
}

async fn profiles(request: PageRequest, Asked(page): Asked<Query<PageNumber>>) -> Response {
    request
        .show(move |desk| site::profile_list(desk, page?.0))
        .await
}

async fn profile(request: PageRequest, Asked(name): Asked<Path<String>>) -> Response {
    request.show(|desk| site::profile(desk, &name?.0)).await
}

async fn events(
    request: PageRequest,
    Asked(zone): Asked<Query<ZoneChoice>>,
    Asked(page): Asked<Query<PageNumber>>,
) -> Response {
    request
        .show(move |desk| site::events(desk, zone?.0, page?.0, Timestamp::now()))
        .await
}

async fn download(request: PageRequest, Asked(file): Asked<Path<String>>) -> Response {
    let page = |desk: &Desk| site::download(desk, &file?.0, Timestamp::now());
    request.show(page).await
}
