//! Making the link by which a member downloads their log.

use std::time::SystemTime;

use anyhow::Context as _;

use crate::english::duration;
use crate::logs::{LINK_MS, LinkGrant};
use crate::net::ServerState;
use crate::store;
use crate::world::definition::Key;

/// Returns what the member is to be told.
pub(super) async fn link_to_log(
    server: &ServerState,
    character: Key,
    log: u64,
) -> anyhow::Result<String> {
    let site = server.world_queue.run(|game| game.site().cloned()).await?;
    let site = site.context("there is no site")?;
    let mut secret = [0; 16];
    getrandom::fill(&mut secret)?;
    let token = format!("{:032x}", u128::from_le_bytes(secret));
    let text = format!(
        "Your own log of scene {log}, whispers and all. Anyone who has these links can read it, for {} or until you ask \
         for others.\nAs text: {}\nAs a page: {}",
        duration(LINK_MS),
        site.text_download(&token),
        site.html_download(&token)
    );
    let grant = LinkGrant {
        log,
        character,
        expires: SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64 + LINK_MS,
    };
    let issue = move |db: &_| store::logs::issue_link(db, &token, &grant);
    server.store.write(issue).await?;
    Ok(text)
}
