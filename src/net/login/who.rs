//! `who`, for someone who has not logged in.

use super::attempt::LoginAttempt;
use crate::commands::PublicWho;
use crate::english::{and_list, cardinal};
use crate::luau::thread_time;
use crate::site::head_count;

impl LoginAttempt<'_> {
    /// No more than the site tells anyone.
    pub(super) async fn who(&self) -> Result<String, String> {
        let asked = self.ask(|game| {
            let started = thread_time();
            (sentence(&game.snapshot().who), thread_time() - started)
        });
        let (sentence, work) = asked.await?;
        self.server.add_work(self.connection.session, work);
        Ok(sentence)
    }
}

fn sentence(who: &PublicWho) -> String {
    let mut names: Vec<String> = who.listed.iter().map(|one| one.name.clone()).collect();
    if who.count > names.len() {
        names.push(format!("{} more", cardinal(who.count - names.len())));
    }
    if names.is_empty() {
        format!("{}.", head_count(who.count))
    } else {
        format!("{}: {}.", head_count(who.count), and_list(&names))
    }
}
