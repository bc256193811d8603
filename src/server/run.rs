//! What starts, in what order, and how it stops.

use std::cell::Cell;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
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
use crate::site::Ports;
use crate::store::{self, Database, Priority, Store, Workers};
use crate::world_files::{LoadedWorld, finish_interrupted_edit};
use crate::{commands, english};

/// How long clients have to read that the server is stopping.
const FAREWELL: Duration = Duration::from_millis(500);
/// The search of a large file for damage waits so long, to leave a core to the start itself.
const CHECK_DELAY: Duration = Duration::from_secs(1);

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
    if let Some(folder) = &world {
        finish_interrupted_edit(folder).context("cannot finish an edit that was cut short")?;
    }
    let loaded = LoadedWorld::load(
        world.as_deref(),
        config.limits.world_file_bytes,
        config.limits.of_world(),
    );
    let loaded = loaded.map_err(anyhow::Error::msg)?;
    let definition = loaded.definition().clone();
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
    // Or the first world would stay in memory after every reload.
    drop(definition);
    server.enforce_bans(server.store.read(store::bans::list).await?);

    let controls = Rc::new(Controls::default());
    let reloader = Reloader::new(server.clone(), loaded, watch)?;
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
    let deletions = Rc::new(Notify::new());
    spawn_local(operator::obey_orders(server.clone(), deletions.clone()));
    spawn_local(operator::forget_old_addresses(server.clone()));
    spawn_local(operator::clear_up_after_deletions(
        server.clone(),
        deletions,
    ));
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
            sleep(CHECK_DELAY).await;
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
    let mut web_listener = None;
    if let Some(web) = &config.web {
        ensure!(
            !web.tls || certificate.is_some(),
            "web.tls needs a tls section in the config"
        );
        match open_port(if web.tls { "https" } else { "http" }, web.listen) {
            Ok(listener) => web_listener = Some((web, listener)),
            Err(error) if web_is_optional => tracing::warn!("no browser client: {error:#}"),
            Err(error) => return Err(error),
        }
    }
    let mut listeners = JoinSet::new();
    let mut accept_on = |listener: TcpListener, certificate, web| {
        let port = listener.local_addr().map(|address| address.port());
        let transport = Transport { certificate, web };
        listeners.spawn_local(net::accept(listener, transport, server.clone()));
        port
    };
    let mut tls = None;
    if let Some(address) = config.tls.as_ref().and_then(|tls| tls.listen) {
        tls = Some(accept_on(
            open_port("telnets", address)?,
            certificate.clone(),
            None,
        )?);
    }
    // Last, so that whoever finds telnet open finds all the rest open too.
    let telnet = accept_on(open_port("telnet", config.listen)?, None, None)?;

    if let Some((web, listener)) = web_listener {
        if let Some(url) = web.site_url(listener.local_addr()?) {
            if web.url.is_none() && web.listen.ip().is_unspecified() {
                tracing::warn!(
                    "links to the site will work only on this machine until web.url is set"
                );
            }
            game.set_site(url);
        }
        let routes = net::web_routes(server, web, Ports { telnet, tls })?;
        let certificate = if web.tls { certificate } else { None };
        accept_on(listener, certificate, Some(routes))?;
    }
    Ok(listeners)
}

fn open_port(scheme: &str, address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = net::bind(address)?;
    tracing::info!("listening on {scheme}://{}", listener.local_addr()?);
    Ok(listener)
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
