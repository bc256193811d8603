//! What the server looks for at intervals: the operator's orders, and what has been kept long enough.

use std::rc::Rc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use crate::game::AccountChange;
use crate::net::ServerState;
use crate::store::orders::{self, Order, OrderResult, OrderedTask};
use crate::store::{Priority, Workers, addresses, archive, bans, logs, remains, tickets};

/// An order takes effect well within a second, and an idle server stays idle.
const POLL_INTERVAL: Duration = Duration::from_millis(400);
const PRUNE_INTERVAL: Duration = Duration::from_secs(3600);
const REMAINS_INTERVAL: Duration = Duration::from_secs(600);
/// So few that a commit which waits behind them is not noticeably late.
const REMOVALS_AT_ONCE: usize = 50;

/// `deletions` is told of each that is carried out.
pub async fn obey_orders(server: Rc<ServerState>, deletions: Rc<Notify>) {
    let mut is_failing = false;
    loop {
        if server.store.has_disk_fault() {
            // This has the world task find the fault and pause, although nobody is playing.
            server.world_queue.wait_for_output().await;
        }
        let outcome = carry_out_all(&server, &deletions).await;
        if let Err(error) = &outcome
            && !is_failing
        {
            tracing::error!("cannot carry out the operator's orders: {error:#}");
        }
        is_failing = outcome.is_err();
        sleep(POLL_INTERVAL).await;
    }
}

async fn carry_out_all(server: &ServerState, deletions: &Notify) -> anyhow::Result<()> {
    let mut last_id = None;
    while let Some(order) = server.store.read(orders::next).await? {
        // One comes back only when the world task has stopped, and then it waits for the next start.
        if last_id.replace(order.id) == Some(order.id) {
            break;
        }
        let id = order.id;
        carry_out(server, order).await?;
        let has_deleted = server.store.read(move |db| remains::are_left_by(db, id));
        if has_deleted.await? {
            deletions.notify_one();
        }
    }
    Ok(())
}

async fn carry_out(server: &ServerState, order: Order) -> anyhow::Result<()> {
    let _logins_wait = server.accounts_lock.write().await;
    let OrderedTask::ChangeAccount {
        account, change, ..
    } = &order.task
    else {
        tracing::info!("the operator has changed the bans");
        let closed = server.enforce_bans(server.store.read(bans::list).await?);
        return finish(server, order, OrderResult::Done(closed)).await;
    };
    let connections = server.connections_of(*account);
    if let AccountChange::Role(role) = change {
        for connection in &connections {
            connection.role.set(*role);
        }
    }
    if matches!(change, AccountChange::PasswordReset) {
        server.forgive_wrong_passwords(*account);
    }
    let may_change_bans = change.rewrites_records();
    let touched = connections.len();
    drop(connections);
    server.world_queue.carry_out(order, touched).await;
    if may_change_bans {
        server.enforce_bans(server.store.read(bans::list).await?);
    }
    Ok(())
}

pub(super) fn log_change(name: &str, change: &AccountChange) {
    let done = match change {
        AccountChange::Role(_) => "changed the role of",
        AccountChange::PasswordReset => "reset the password of",
        AccountChange::Kicked(_) => "kicked",
        AccountChange::Renamed(_) => "renamed",
        AccountChange::Deleted | AccountChange::CharacterDeleted => "deleted",
    };
    tracing::info!("the operator has {done} {name}");
}

async fn finish(server: &ServerState, order: Order, result: OrderResult) -> anyhow::Result<()> {
    let finish = move |db: &_| orders::finish(db, &order, &result);
    server.store.write(finish).await
}

pub async fn forget_old_addresses(server: Rc<ServerState>) {
    loop {
        if let Err(error) = server.store.write(addresses::forget_old).await {
            tracing::warn!("cannot forget old addresses: {error:#}");
        }
        if let Err(error) = server.store.write(tickets::forget_expired).await {
            tracing::warn!("cannot forget browsers' expired logins: {error:#}");
        }
        sleep(PRUNE_INTERVAL).await;
    }
}

/// At intervals, and whenever `deletions` is told of one.
pub async fn clear_up_after_deletions(server: Rc<ServerState>, deletions: Rc<Notify>) {
    loop {
        if let Err(error) = remove_remains(&server).await {
            tracing::warn!("cannot remove deleted characters' messages and logs: {error:#}");
        }
        let _ = timeout(REMAINS_INTERVAL, deletions.notified()).await;
    }
}

/// Play is saved between one step and the next.
async fn remove_remains(server: &ServerState) -> anyhow::Result<()> {
    let store = &server.store;
    let mut removals = Vec::new();
    if store.read(remains::have_messages).await? {
        let finder = Workers::start("remains", Priority::Background, [store.reader()])?;
        removals = finder
            .run(|reader| remains::find(&reader.open()?))
            .await??;
    }
    while store.read(logs::has_any_to_purge).await? {
        store.write(logs::purge_some).await?;
    }
    for some in removals.chunks(REMOVALS_AT_ONCE) {
        let some = some.to_vec();
        store.write(move |db| archive::save(db, &some)).await?;
    }
    Ok(())
}
