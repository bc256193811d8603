//! Where builders' commands and their editors' requests come in.

use tokio::task::spawn_local;

use super::orders::{OrderExtent, carry_out};
use super::pane;
use crate::editing::NotBuilt;
use crate::game::Game;
use crate::net::{WorkshopJob, WorkshopRequest};
use crate::server::running_world::RunningWorld;

const NO_BUILDER: &str = "Only a builder who is in the game can do that.";

pub(in crate::server) async fn work_on(world: &mut RunningWorld, job: WorkshopJob) {
    let WorkshopJob { session, request } = job;
    let server = world.server.clone();
    let errand = server.pause.errand();
    // Asked afresh each time, since a role or a file can be taken away.
    let builder = server.world_queue.run(move |game| game.commission(session));
    match (request, builder.await.ok().flatten()) {
        (WorkshopRequest::Command(order), builder) => {
            let outcome = match builder {
                Some(builder) => carry_out(world, builder, &order, OrderExtent::Whole).await,
                None => Err(NotBuilt::Refused(NO_BUILDER.to_owned())),
            };
            let answer = move |game: &mut _| Game::answer_builder(game, session, order, outcome);
            let _ = server.world_queue.run(answer).await;
        }
        (WorkshopRequest::Editor(request, answer), Some(builder)) => {
            let reply = pane::answer(world, builder, request).await;
            // Nothing is told before it is saved, and the next job need not wait for that.
            spawn_local(async move {
                server.world_queue.wait_for_output().await;
                let _ = answer.send(reply);
                drop(errand);
            });
        }
        (WorkshopRequest::Editor(..), None) => {}
    }
}
