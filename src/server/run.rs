//! What starts, in what order, and how it stops.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use prometheus_client::registry::Registry;
use tokio::runtime::{Builder, LocalOptions};
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::Notify;
use tokio::task::{coop, spawn_local};
use tokio::time::{sleep, timeout};

use super::ports::{OpenPorts, PortPurpose};
use super::reload::Reloader;
use super::saved_world;
use super::settings::ServerSettings;
use super::signals::{hold_signals, release_signals};
use super::upgrade::{Beginning, Handover, Inheritance, Upgrader};
use super::world_task::{Controls, WorldEnding, WorldTask};
use super::{monitor, operator};
use crate::net::{self, Certificate, Metrics, ServerState, WorldQueue};
use crate::store::{self, Database, Priority, Store, Workers};
use crate::world_files::finish_interrupted_edit;
use crate::{commands, english};

/// How long clients have to read that the server is stopping.
const FAREWELL: Duration = Duration::from_millis(500);
/// The search of a large file for damage waits so long, to leave a core to the start itself.
const CHECK_DELAY: Duration = Duration::from_secs(1);

/// Serves until a signal or an admin says to stop. `flush_log` is called before the process becomes another program.
pub fn serve(
    settings: &ServerSettings,
    mut beginning: Beginning,
    flush_log: &dyn Fn(),
) -> anyhow::Result<()> {
    loop {
        let runtime = Builder::new_current_thread()
            .enable_all()
            .build_local(LocalOptions::default())?;
        match runtime.block_on(run(settings, beginning, flush_log))? {
            Some(again) => beginning = again,
            None => return Ok(()),
        }
    }
}

/// If the game stopped for an upgrade that then failed, returns how to begin again.
async fn run(
    settings: &ServerSettings,
    mut beginning: Beginning,
    flush_log: &dyn Fn(),
) -> anyhow::Result<Option<Beginning>> {
    // Caught from the start, since either would end the process.
    let hangups = signal(SignalKind::hangup())?;
    let upgrades = signal(SignalKind::user_defined2())?;
    // With this caught, a limit on file size is an error to wait out, like a full disk.
    let _oversize = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?;
    if beginning.is_afresh() {
        // Nobody is connected yet, so Ctrl-C may end a slow start at once.
        release_signals();
    }
    let program = beginning.program();
    if let Some(folder) = &settings.world {
        finish_interrupted_edit(folder).context("cannot finish an edit that was cut short")?;
    }
    let loaded = settings.load_world()?;
    // The text of the files goes back to the system now, and not once the world has been built beside it.
    mimalloc::collect(true);
    let certificate = settings.load_certificate()?;
    let lock = beginning.lock(&settings.data)?;
    let database = Database::open(&settings.data, lock.try_clone()?)?;
    let late_check = database.late_check();
    let (mut game, clock) = settings.load_game(&loaded, &database.connection)?;
    for note in game.start_notes() {
        tracing::warn!("{note}");
    }

    // Otherwise the first player to need them would be charged for the work.
    english::load_numbers();
    commands::load_habits();

    // The threads start from here on.
    hold_signals();
    let mut registry = Registry::default();
    let (world_queue, messages) = WorldQueue::new();
    let server = Rc::new(ServerState::new(
        settings.config.clone(),
        Store::start(database)?,
        world_queue,
        Metrics::new(&mut registry),
    )?);
    let folder = settings.world.as_deref().map(saved_world::in_full);
    server
        .store
        .write(move |db| store::world_folder::save(db, folder.as_deref()))
        .await?;
    server.title.replace(loaded.definition().name.clone());
    server.enforce_bans(server.store.read(store::bans::list).await?);

    let controls = Rc::new(Controls::default());
    let reloader = Reloader::new(server.clone(), loaded, settings.watch)?;
    spawn_local(reloader.run(controls.reload.clone()));
    spawn_local(on_hangup(
        hangups,
        controls.reload.clone(),
        certificate.clone(),
    ));
    spawn_local(relay(upgrades, controls.clone(), |all| &all.upgrade));
    for kind in [SignalKind::terminate(), SignalKind::interrupt()] {
        spawn_local(relay(signal(kind)?, controls.clone(), |all| &all.stop));
    }
    let (config, web_is_optional) = (&settings.config, settings.web_is_optional);
    let ports = OpenPorts::open(config, web_is_optional, beginning.take_ports())?;
    if let Some(listener) = ports.listener(PortPurpose::Monitor)? {
        spawn_local(monitor::start(listener, registry, server.clone())?);
    }
    let deletions = Rc::new(Notify::new());
    spawn_local(operator::obey_orders(server.clone(), deletions.clone()));
    spawn_local(operator::forget_old_addresses(server.clone()));
    spawn_local(operator::clear_up_after_deletions(
        server.clone(),
        deletions,
    ));
    let accepting = ports.accept(&server, &mut game, certificate)?;
    beginning.take_up_clients(&server, &mut game);
    let mut handover = Handover::new(program.0.clone(), lock.identity()?, ports.describe()?);
    let upgrader = Upgrader::new(server.clone(), controls.clone(), &handover);
    spawn_local(upgrader.run());
    let damage = watch_for_damage(late_check, controls.clone())?;
    release_signals();

    // One batch writes to any number of sockets, which tokio's budget for a task would cut short.
    let playing = spawn_local(coop::unconstrained(
        WorldTask::new(game, clock, server.clone(), controls).run(messages),
    ));
    let outcome = playing.await.context("the world task failed").flatten();
    drop(accepting);
    if let Ok(WorldEnding::HandOver(game)) = &outcome {
        handover.pages = net::send_the_rest_away(&server).await;
        let clients = net::give_up_clients(&server, game.handed_sessions());
        tracing::info!(connections = clients.len(), "handing over");
        let inheritance = Inheritance::new(handover, lock.into(), ports.into_sockets(), clients);
        flush_log();
        let Err(why) = program.take_over(&inheritance);
        return Ok(Some(Beginning::AfterFailure(inheritance, why)));
    }
    drop(ports);
    part_with_everyone(&server, outcome.is_ok()).await;
    tracing::info!("stopped");
    damage.take().map_or(outcome.map(|_| None), Err)
}

async fn part_with_everyone(server: &ServerState, is_all_saved: bool) {
    server.dismiss_everyone(if is_all_saved {
        "The server is stopping. Everything has been saved."
    } else {
        "The server has had to stop. All that you were shown has been saved."
    });
    let _ = timeout(FAREWELL, async {
        while server.has_connections() {
            sleep(FAREWELL / 50).await;
        }
    })
    .await;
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

/// Works one of the controls at each signal.
async fn relay(mut signals: Signal, controls: Rc<Controls>, control: fn(&Controls) -> &Notify) {
    while signals.recv().await.is_some() {
        control(&controls).notify_one();
    }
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
