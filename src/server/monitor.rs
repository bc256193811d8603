//! `/healthz` and `/metrics`. They have a thread of their own, so that they answer when the game does not.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::{Instant, timeout, timeout_at};

use crate::net::{self, Metrics, ServerState, Visitor, one_line};

/// A world that takes longer than this to answer counts as stuck.
const WORLD_PATIENCE: Duration = Duration::from_secs(3);
const CLIENT_PATIENCE: Duration = Duration::from_secs(5);
const MOST_CLIENTS: usize = 16;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// What the monitor's thread answers from.
struct Monitor {
    registry: Registry,
    metrics: Metrics,
    probes: mpsc::Sender<oneshot::Sender<()>>,
}

/// Returns the part that must run on the game's thread, where it answers probes.
pub fn start(
    listener: std::net::TcpListener,
    registry: Registry,
    server: Rc<ServerState>,
) -> anyhow::Result<impl Future<Output = ()>> {
    tracing::info!("monitoring on http://{}", listener.local_addr()?);
    let (probes, mut asked) = mpsc::channel(MOST_CLIENTS);
    let monitor = Arc::new(Monitor {
        registry,
        metrics: server.metrics.clone(),
        probes,
    });
    std::thread::Builder::new()
        .name("monitor".into())
        .spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build();
            if let Err(error) =
                runtime.and_then(|runtime| runtime.block_on(monitor.listen(listener)))
            {
                tracing::error!("the monitor has stopped: {error}");
            }
        })?;
    Ok(async move {
        while let Some(probe) = asked.recv().await {
            server.world_queue.wait_for_output().await;
            let _ = probe.send(());
        }
    })
}

impl Monitor {
    async fn listen(self: Arc<Self>, listener: std::net::TcpListener) -> std::io::Result<()> {
        let listener = TcpListener::from_std(listener)?;
        let places = Arc::new(Semaphore::new(MOST_CLIENTS));
        let health = async |State(monitor): State<Arc<Self>>| monitor.health().await;
        let missing = async || {
            one_line(
                StatusCode::NOT_FOUND,
                "There are only /healthz and /metrics.",
            )
        };
        let routes = Router::new()
            // Unless it is told otherwise, HAProxy checks a server with `OPTIONS /`.
            .route("/", get(missing).options(health))
            .route("/healthz", get(health).options(health))
            .route(
                "/metrics",
                get(async |State(monitor): State<Arc<Self>>| monitor.figures()),
            )
            .fallback(missing)
            .with_state(self.clone());
        while let Ok(place) = places.clone().acquire_owned().await {
            let (stream, peer) = tokio::select! {
                client = net::next_client(&listener) => client,
                // After an upgrade that failed, another monitor has the port.
                () = self.probes.closed() => break,
            };
            let deadline = Instant::now() + CLIENT_PATIENCE;
            let serving =
                net::serve_request(stream, routes.clone(), move |_| Ok(Visitor(peer)), deadline);
            tokio::spawn(async move {
                let _ = timeout_at(deadline, serving).await;
                drop(place);
            });
        }
        Ok(())
    }

    fn figures(&self) -> Response {
        let mut body = String::new();
        match prometheus_client::encoding::text::encode(&mut body, &self.registry) {
            Ok(()) => ([(CONTENT_TYPE, OPEN_METRICS)], body).into_response(),
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    }

    async fn health(&self) -> Response {
        if self.metrics.saving_fails.get() != 0 {
            return one_line(StatusCode::SERVICE_UNAVAILABLE, "the game cannot be saved");
        }
        let (probe, answer) = oneshot::channel();
        let _ = self.probes.try_send(probe);
        match timeout(WORLD_PATIENCE, answer).await {
            Ok(Ok(())) => one_line(StatusCode::OK, "ok"),
            _ => one_line(
                StatusCode::SERVICE_UNAVAILABLE,
                "the world is not answering",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn health_fails_when_the_world_does_not_answer() {
        let mut registry = Registry::default();
        let (probes, mut asked) = mpsc::channel::<oneshot::Sender<()>>(1);
        let monitor = Monitor {
            metrics: Metrics::new(&mut registry),
            registry,
            probes,
        };
        let (health, _) = tokio::join!(monitor.health(), async {
            asked.recv().await.unwrap().send(())
        });
        assert_eq!(health.status(), 200);
        assert_eq!(monitor.health().await.status(), 503);
    }
}
