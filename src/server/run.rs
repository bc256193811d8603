//! What starts, in what order, and how it stops.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use prometheus_client::registry::Registry;
use tokio::runtime::{Builder, LocalOptions};
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::Notify;
use tokio::task::{JoinSet, coop, spawn_local};
use tokio::time::{sleep, timeout};

use super::clock::GameClock;
use super::reload::Reloader;
use super::saved_world;
use super::world_task::{Controls, WorldTask};
use super::{monitor, operator};
use crate::config::Config;
use crate::game::Game;
use crate::net::{self, Certificate, Metrics, ServerState, Transport, WorldQueue};
use crate::store::{self, Database, Priority, Store, Workers};
use crate::{commands, english, world_files};

/// How long clients have to read that the server is stopping.
const FAREWELL: Duration = Duration::from_millis(500);

/// What the config and the command line have settled between them.
pub struct ServerSettings {
    /// With the flags laid over it.
    pub config: Config,
    /// `None` is the built-in world.
    pub world: Option<PathBuf>,
    /// The data folder.
    pub data: PathBuf,
    /// Whether to reload whenever one of the world's files is saved.
    pub watch: bool,
    /// Whether to go on even if the game was saved under another world.
    pub adopt_world: bool,
    /// The operator did not ask for the browser client, so its port being taken should not stop the rest.
    pub web_is_optional: bool,
}

/// Serves until a signal or an admin says to stop.
pub fn serve(settings: ServerSettings) -> anyhow::Result<()> {
    Builder::new_current_thread()
        .enable_all()
        .build_local(LocalOptions::default())?
        .block_on(run(settings))
}

async fn run(
    ServerSettings {
        config,
        world,
        data,
        watch,
        adopt_world,
        web_is_optional,
    }: ServerSettings,
) -> anyhow::Result<()> {
    // Caught from the start, since a SIGHUP that nobody handles ends the process.
    let hangups = signal(SignalKind::hangup())?;
    // With this caught, a limit on file size is an error to wait out, like a full disk.
    let _oversize = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?;
    let definition = world_files::load(world.as_deref(), config.limits.world_file_bytes);
    let definition = Arc::new(definition.map_err(anyhow::Error::msg)?);
    let certificate = config
        .tls
        .as_ref()
        .map(Certificate::load)
        .transpose()?
        .map(Rc::new);

    let database = Database::open(&data)?;
    let late_check = database.late_check();
    let clock = GameClock::resume(store::clock::load(&database.connection)?);
    let saved = database.saved_game()?;
    if world.is_none() && !adopt_world {
        saved_world::check_built_in(store::world_folder::load(&database.connection)?, &data)?;
    }
    saved_world::check(&definition, &saved, world.as_deref(), &data, adopt_world)?;
    let (timers, limits) = (config.timers, config.limits.of_world());
    let mut game = Game::new(
        definition.clone(),
        timers,
        limits,
        saved,
        clock.now(),
        fastrand::u64(..),
    )
    .map_err(|why| {
        anyhow!(
            "cannot read the saved game in {}, which is left untouched: {why}",
            data.display()
        )
    })?;

    for note in game.start_notes() {
        tracing::warn!("{note}");
    }

    // Otherwise the first player to need them would be charged for the work.
    english::load_numbers();
    commands::load_habits();

    let mut registry = Registry::default();
    let (world_queue, messages) = WorldQueue::new();
    let server = Rc::new(ServerState::new(
        config,
        Store::start(database)?,
        world_queue,
        Metrics::new(&mut registry),
    )?);
    let folder = world.as_deref().map(saved_world::in_full);
    server
        .store
        .write(move |db| store::world_folder::save(db, folder.as_deref()))
        .await?;
    server.title.replace(definition.name.clone());
    server.enforce_bans(server.store.read(store::bans::list).await?);

    let controls = Rc::new(Controls::default());
    let reloader = Reloader::new(
        server.clone(),
        definition,
        world,
        watch.then(|| controls.reload.clone()),
    )?;
    spawn_local(reloader.run(controls.reload.clone()));
    spawn_local(on_hangup(
        hangups,
        controls.reload.clone(),
        certificate.clone(),
    ));
    for kind in [SignalKind::terminate(), SignalKind::interrupt()] {
        let mut signals = signal(kind)?;
        let controls = controls.clone();
        spawn_local(async move {
            signals.recv().await;
            controls.stop.notify_one();
        });
    }
    if let Some(settings) = &server.config.monitor {
        spawn_local(monitor::start(settings.listen, registry, server.clone())?);
    }
    spawn_local(operator::obey_orders(server.clone()));
    spawn_local(operator::forget_old_addresses(server.clone()));
    let listeners = listen(&server, &mut game, certificate, web_is_optional)?;

    let damage = watch_for_damage(late_check, controls.clone())?;

    // One batch writes to any number of sockets, which tokio's budget for a task would cut short.
    let playing = spawn_local(coop::unconstrained(
        WorldTask::new(game, clock, server.clone(), controls).run(messages),
    ));
    let outcome = playing.await.context("the world task failed").flatten();
    drop(listeners);
    server.dismiss_everyone(match outcome {
        Ok(()) => "The server is stopping. Everything has been saved.",
        Err(_) => "The server has had to stop. All that you were shown has been saved.",
    });
    let _ = timeout(FAREWELL, async {
        while server.has_connections() {
            sleep(FAREWELL / 50).await;
        }
    })
    .await;
    tracing::info!("stopped");
    damage.take().map_or(outcome, Err)
}

/// Stops the server if the check fails, and then holds the reason.
fn watch_for_damage(
    check: Option<impl FnOnce() -> anyhow::Result<()> + Send + 'static>,
    controls: Rc<Controls>,
) -> anyhow::Result<Rc<Cell<Option<anyhow::Error>>>> {
    let damage = Rc::new(Cell::new(None));
    if let Some(check) = check {
        let checker = Workers::start("check", Priority::Background, [()])?;
        let damage = damage.clone();
        spawn_local(async move {
            if let Err(why) = checker.run(|()| check()).await.flatten() {
                damage.set(Some(why));
                controls.stop.notify_one();
            }
        });
    }
    Ok(damage)
}

fn listen(
    server: &Rc<ServerState>,
    game: &mut Game,
    certificate: Option<Rc<Certificate>>,
    web_is_optional: bool,
) -> anyhow::Result<JoinSet<()>> {
    let config = &server.config;
    let mut transports = Vec::new();
    if let Some(web) = &config.web {
        let certificate = web.tls.then(|| {
            certificate
                .clone()
                .context("web.tls needs a tls section in the config")
        });
        let transport = Transport {
            certificate: certificate.transpose()?,
            is_web: true,
        };
        transports.push((
            if web.tls { "https" } else { "http" },
            web.listen,
            transport,
        ));
    }
    if let Some(address) = config.tls.as_ref().and_then(|tls| tls.listen) {
        transports.push((
            "telnets",
            address,
            Transport {
                certificate,
                is_web: false,
            },
        ));
    }
    // Last, so that whoever finds telnet open finds all the rest open too.
    transports.push(("telnet", config.listen, Transport::default()));

    let mut listeners = JoinSet::new();
    for (scheme, address, transport) in transports {
        match net::bind(address) {
            Ok(listener) => {
                let bound = listener.local_addr()?;
                tracing::info!("listening on {scheme}://{bound}");
                if transport.is_web
                    && let Some(url) = config.web.as_ref().and_then(|web| web.site_url(bound))
                {
                    game.set_site(url);
                }
                listeners.spawn_local(net::accept(listener, transport, server.clone()));
            }
            Err(error) if transport.is_web && web_is_optional => {
                tracing::warn!("no browser client: {error:#}")
            }
            Err(error) => return Err(error),
        }
    }
    Ok(listeners)
}

async fn on_hangup(mut hangups: Signal, reload: Arc<Notify>, certificate: Option<Rc<Certificate>>) {
    while hangups.recv().await.is_some() {
        reload.notify_one();
        match certificate.as_ref().map(|certificate| certificate.reload()) {
            Some(Ok(())) => tracing::info!("the certificate is reloaded"),
            Some(Err(error)) => tracing::error!("the old certificate stays in use: {error:#}"),
            None => {}
        }
    }
}
