//! Turns a request for a page into an answer: within the limits, and on the site's own thread.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use axum::http::StatusCode;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY,
    RETRY_AFTER,
};
use axum::response::{Html, IntoResponse, Response};
use bytes::Bytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::page_limits::{Overuse, PageLimits};
use super::snapshots::Snapshots;
use crate::config::WebConfig;
use crate::logs::LogOutlines;
use crate::net::{ServerState, Visitor, one_line};
use crate::site::{self, Desk, Document, DocumentKind, NoPage, Ports, SiteSettings};
use crate::store::{Priority, Workers};

/// The most requests that wait for the thread at once.
const MOST_WAITING: usize = 64;
/// The most that is held in memory for visitors who have yet to read it.
const MOST_UNSENT_KIB: usize = 64 << 10;
const POLICY: &str = "default-src 'none'; style-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// What every route of the site shares.
pub(super) struct Press {
    limits: Mutex<PageLimits>,
    waiting: Semaphore,
    unsent: Arc<Semaphore>,
    snapshots: Snapshots,
    thread: Workers<(SiteSettings, LogOutlines)>,
}

/// A body, which counts against the memory for them until it has been sent.
struct UnsentBody {
    text: String,
    _room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for UnsentBody {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}

impl Press {
    pub(super) fn start(
        server: &Rc<ServerState>,
        web: &WebConfig,
        ports: Ports,
    ) -> std::io::Result<Self> {
        let config = &server.config;
        let settings = SiteSettings::new(web, &config.listing, ports, server.store.reader());
        Ok(Self {
            limits: PageLimits::new(&config.limits, Instant::now()).into(),
            waiting: Semaphore::new(MOST_WAITING),
            unsent: Semaphore::new(MOST_UNSENT_KIB).into(),
            snapshots: Snapshots::start(server.clone()),
            thread: Workers::start(
                "site",
                Priority::Background,
                [(settings, LogOutlines::default())],
            )?,
        })
    }

    /// Nothing may keep a copy, since any page can be taken down.
    pub(super) async fn print(
        &self,
        visitor: Visitor,
        page: impl FnOnce(&Desk) -> Result<Document, NoPage> + Send + 'static,
    ) -> Response {
        let response = match self.admit(visitor) {
            Ok(()) => self.write(page).await.unwrap_or_else(busy),
            Err(Overuse::ByEveryone) => busy(),
            Err(Overuse::ByAddress(wait)) => {
                let why = "Too many pages have been asked for from your address. Wait a moment, and try again.";
                let again = [(RETRY_AFTER, wait.as_secs() + 1)];
                (again, one_line(StatusCode::TOO_MANY_REQUESTS, why)).into_response()
            }
        };
        let headers = [
            (CONTENT_SECURITY_POLICY, POLICY),
            (CACHE_CONTROL, "no-store"),
            (REFERRER_POLICY, "no-referrer"),
        ];
        (headers, response).into_response()
    }

    fn admit(&self, Visitor(address): Visitor) -> Result<(), Overuse> {
        let mut limits = self.limits.lock().unwrap_or_else(PoisonError::into_inner);
        limits.admit(address, Instant::now())
    }

    /// `None` if it cannot be done just now.
    async fn write(
        &self,
        page: impl FnOnce(&Desk) -> Result<Document, NoPage> + Send + 'static,
    ) -> Option<Response> {
        let _place = self.waiting.try_acquire().ok()?;
        let snapshot = self.snapshots.get().await?;
        let writing = self.thread.run(move |(settings, outlines)| {
            let desk = Desk::new(settings, &snapshot, outlines);
            match page(&desk) {
                Ok(document) => Some((StatusCode::OK, document)),
                Err(NoPage::Missing) => Some((StatusCode::NOT_FOUND, site::missing(&desk))),
                Err(NoPage::Unreadable) => None,
            }
        });
        let (status, Document { kind, text }) = writing.await.ok()??;
        let kib = u32::try_from(text.len().div_ceil(1024)).ok()?;
        let _room = self.unsent.clone().try_acquire_many_owned(kib).ok()?;
        let body = Bytes::from_owner(UnsentBody { text, _room });
        Some(match kind {
            DocumentKind::Page => (status, Html(body)).into_response(),
            DocumentKind::File { name, content_type } => {
                let headers = [
                    (CONTENT_TYPE, content_type.to_owned()),
                    (
                        CONTENT_DISPOSITION,
                        format!("attachment; filename=\"{name}\""),
                    ),
                ];
                (headers, [("x-robots-tag", "noindex")], body).into_response()
            }
        })
    }
}

fn busy() -> Response {
    let why = "The site cannot show that just now. Wait a moment, and try again.";
    let again = [(RETRY_AFTER, 5)];
    (again, one_line(StatusCode::SERVICE_UNAVAILABLE, why)).into_response()
}
