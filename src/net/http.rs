//! HTTP, for every port that speaks it: one request for each connection.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::bail;
use axum::Router;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, CONNECTION, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, sleep, sleep_until};

use super::ByteStream;

const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_HEADERS: usize = 64;
/// Long enough for the longest log to be downloaded over a poor link.
const ANSWER_PATIENCE: Duration = Duration::from_secs(60);

/// Where a request came from. Every request carries one as an extension.
#[derive(Clone, Copy)]
pub struct Visitor(pub IpAddr);

/// A connection whose request was to speak something else from now on.
pub struct Upgraded<S> {
    /// What it is spoken over.
    pub stream: S,
    /// What has arrived of it already.
    pub unread: Vec<u8>,
}

/// Answers one request, which must have arrived by the deadline, and ends the connection unless it is upgraded.
/// `admit` says whose the request is, or why it is refused.
pub async fn serve_request<S: ByteStream>(
    stream: S,
    routes: Router,
    admit: impl Fn(&mut Request<Incoming>) -> Result<Visitor, String>,
    deadline: Instant,
) -> anyhow::Result<Option<Upgraded<S>>> {
    let routes = TowerToHyperService::new(routes);
    let was_asked = AtomicBool::new(false);
    let is_upgraded = &AtomicBool::new(false);
    let service = service_fn(|mut request: Request<Incoming>| {
        was_asked.store(true, Ordering::Relaxed);
        let answering = admit(&mut request).map(|visitor| {
            request.extensions_mut().insert(visitor);
            routes.call(request)
        });
        Box::pin(async move {
            let Ok(mut response) = match answering {
                Ok(answering) => answering.await,
                Err(why) => Ok(one_line(StatusCode::SERVICE_UNAVAILABLE, &why)),
            };
            if response.status() == StatusCode::SWITCHING_PROTOCOLS {
                is_upgraded.store(true, Ordering::Relaxed);
            } else {
                add_usual_headers(&mut response);
            }
            Ok::<_, Infallible>(response)
        })
    });
    let exchange = pin!(async {
        let connection = http1::Builder::new()
            .max_buf_size(MOST_HEAD_BYTES)
            .max_headers(MOST_HEADERS)
            .half_close(true)
            .title_case_headers(true)
            .serve_connection(TokioIo::new(stream), service);
        let parts = connection.without_shutdown().await?;
        let mut stream = parts.io.into_inner();
        if is_upgraded.load(Ordering::Relaxed) {
            let unread = parts.read_buf.into();
            return Ok(Some(Upgraded { stream, unread }));
        }
        stream.shutdown().await?;
        Ok(None)
    });
    let patience = async {
        sleep_until(deadline).await;
        if was_asked.load(Ordering::Relaxed) {
            sleep(ANSWER_PATIENCE).await;
        }
    };
    tokio::select! {
        outcome = exchange => outcome,
        () = patience => bail!("the client is too slow"),
    }
}

fn add_usual_headers(response: &mut Response) {
    let headers = response.headers_mut();
    headers.insert(CONNECTION, HeaderValue::from_static("close"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers
        .entry(CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-cache"));
}

/// An answer that is one line of plain text.
pub fn one_line(status: StatusCode, line: &str) -> Response {
    (status, format!("{line}\n")).into_response()
}

/// A whole answer for a connection whose request will not be read.
pub fn refusal(why: &str) -> String {
    format!(
        "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n{why}\n",
        why.len() + 1
    )
}

#[cfg(test)]
mod tests {
    use axum::routing::get;
    use tokio::io::duplex;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_client_that_does_not_ask_or_does_not_read_is_let_go() {
        let routes = Router::new().route("/", get(async || "word ".repeat(1000)));
        let asking = Duration::from_secs(10);
        for (sent, held) in [
            ("GET / HTTP/1.1\r\n", asking),
            ("GET / HTTP/1.1\r\n\r\n", asking + ANSWER_PATIENCE),
        ] {
            let (mut client, server) = duplex(100);
            client.write_all(sent.as_bytes()).await.unwrap();
            let start = Instant::now();
            let visitor = Visitor([192, 0, 2, 1].into());
            let served =
                serve_request(server, routes.clone(), |_| Ok(visitor), start + asking).await;
            assert!(served.is_err());
            assert_eq!(start.elapsed(), held);
        }
    }
}
