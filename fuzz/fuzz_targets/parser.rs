//! Two players take turns to type anything at the real game, which must never panic or warn.

#![no_main]

use std::path::Path;
use std::sync::{Arc, LazyLock};

use earshot::archive::MemoryArchive;
use earshot::game::{DataWish, Game, Input, Role, ServerRequest, SessionId};
use earshot::text::clean;
use earshot::transcript::entrance;
use earshot::world::definition::Definition;
use earshot::world::{Limits, Timers};

const MS_PER_LINE: u64 = 3000;

static WORLD: LazyLock<Arc<Definition>> = LazyLock::new(|| {
    let folder = Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/server/fixtures/world"
    ));
    Arc::new(earshot::world_files::load(Some(folder), u64::MAX).unwrap())
});

// libFuzzer aborts as a panic begins, so the game cannot catch one and hide it.
libfuzzer_sys::fuzz_target!(|typed: &str| {
    let mut game = Game::new(
        WORLD.clone(),
        Timers::default(),
        Limits::default(),
        Vec::new(),
        0,
        1,
    )
    .unwrap();
    let mut archive = MemoryArchive::default();
    for (session, name, role) in [(0, "Ann", Role::Admin), (1, "Bob", Role::Player)] {
        let entrance = entrance(
            &mut game,
            SessionId(session),
            name,
            role,
            Default::default(),
        );
        game.handle(0, entrance);
        game.serve_from(&mut archive);
    }
    game.handle(
        0,
        Input::WantsData {
            session: SessionId(1),
            wanted: DataWish::Everything,
        },
    );
    for (turn, line) in (0..).zip(typed.lines()) {
        let now = turn * MS_PER_LINE;
        game.handle(now, Input::Tick);
        game.handle(
            now,
            Input::Line {
                session: SessionId(turn % 2),
                line: clean(line).into_owned(),
            },
        );
        game.serve_from(&mut archive);
        let server_requests = game.take_output().server_requests;
        assert!(
            !server_requests
                .iter()
                .any(|server_request| matches!(server_request, ServerRequest::Warn(_))),
            "{server_requests:?}"
        );
    }
});
