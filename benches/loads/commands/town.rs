//! Every command of a plain player in the shipped town, against the cost of `look`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use earshot::game::Role;
use earshot::world::definition::Definition;

use super::cases::{Case, asks, does};
use super::hall::Hall;
use super::{ensure_all_are_timed, excerpt};
use crate::Options;
use crate::report::Target::AtMost;
use crate::report::{judge, rounded};

/// Each is in a fresh town.
const RUNS: u32 = 10;
/// How often a command that changes nothing is given in each run.
const REPEATS: u32 = 10;

const KISS: &str = "bob: kiss ann";
const DIE: &str = "open dice box; get die";
const MOOR: &str = "out; north; north; north";
const BEACH: &str = "out; north; north; north; travel to landing stage";
const BOAT: &str = "out; north; north; north; travel to landing stage; enter boat";
const CANDLE: &str = "open cabin door; west; get candle";
const LIT_CANDLE: &str = "open cabin door; west; get candle; light candle";
const PAPER: &str = "out; north; east; get paper";
const STALL: &str = "out; south; northwest";
const COCOA: &str = "out; south; northwest; buy cocoa";
const FLOAT: &str = "out; south; northwest; get float; north";
const NO_BAG: &str = "remove bag";

/// Ann gives each, standing with Bob at the taproom's round table unless she is sent elsewhere.
const CASES: &[Case] = &[
    // Looking
    asks("look"),
    asks("look").given(MOOR),
    asks("look bob"),
    asks("look round table"),
    asks("look people"),
    asks("look unicorn"),
    asks("where me"),
    asks("inventory"),
    asks("earshot"),
    asks("time"),
    asks("weather"),
    asks("listen"),
    asks("watch bob"),
    asks("smell"),
    asks("taste dice box"),
    asks("touch dice box"),
    asks("sense"),
    // Moving
    does("go out"),
    does("north").given(MOOR),
    does("enter boat").given(BEACH),
    does("hide under round table"),
    does("exit").given(BOAT),
    does("drive northeast").given(BOAT),
    asks("travel to waterfall").given(MOOR),
    asks("travel to island").given(MOOR),
    asks("map"),
    asks("map").given(MOOR),
    does("stand").given("sit"),
    does("sit on settle"),
    does("kneel"),
    does("lie under round table"),
    does("lean against round table"),
    does("pose reading a letter"),
    does("leave"),
    does("stop").given("pose reading"),
    does("join bob").given("approach hearth"),
    does("follow bob"),
    does("approach bob"),
    // Speaking
    does("say the ferry is late again and the fog is coming in"),
    does("whisper to bob the ferry is late again"),
    does("ask bob about the ferry"),
    does("introduce me to bob"),
    asks("remember bob as the Ferryman"),
    asks("forget bob"),
    asks("acquaintances"),
    does("appearance a tall woman"),
    does("sing the ferry is late again"),
    asks("think the ferry is late again"),
    does("shout the ferry is late again and the fog is coming in"),
    does("scream the ferry is late again"),
    asks("scream the ferry is late again").given(MOOR),
    does("emote taps the table and says, \"The ferry is late.\""),
    does("scene on").then("scene off"),
    asks("scenes"),
    asks("logs"),
    asks("languages"),
    does("learn cant"),
    does("speak cant").given("learn cant"),
    does("say in cant the ferry is late again and the fog is coming in").given("learn cant"),
    does("teach bob cant").given("learn cant"),
    does("nod gravely to bob \"Good evening.\""),
    // Consent
    does("kiss bob"),
    does("accept").given(KISS),
    asks("requests").given(KISS),
    does("deny").given(KISS),
    does("return").given(KISS),
    does("counter").given(KISS),
    does("withdraw").given("kiss bob"),
    asks("consent"),
    does("consent accept bob"),
    does("block bob"),
    does("unblock bob").given("block bob"),
    // Things
    does("get dice box"),
    does("get all"),
    does("drop die").given(DIE),
    does("put die in dice box").given(DIE),
    does("open dice box"),
    does("close dice box").given("open dice box"),
    asks("money"),
    does("pay bob sixpence"),
    asks("list").given(STALL),
    does("buy pasty").given(STALL),
    does("sell float").given(FLOAT),
    asks("value float").given(FLOAT),
    does("eat pasty").given("out; south; northwest; buy pasty"),
    does("drink cocoa").given(COCOA),
    does("sip cocoa").given(COCOA),
    does("fill cup").given("out; south; northwest; buy cocoa; drink; drink; drink"),
    does("rent garret").given("out; south; northwest; west"),
    does("reclaim").given(
        "out; south; northwest; buy pasty; west; rent garret; up; put pasty on bed; rent end now",
    ),
    does("lock cabin door").given("west"),
    does("unlock cabin door").given("west; lock cabin door"),
    does("knock on cabin door"),
    does("search"),
    does("light candle").given(CANDLE),
    does("extinguish candle").given(LIT_CANDLE),
    does("remove bag"),
    does("wear bag").given(NO_BAG),
    does("dress bob in my bag").given("remove bag; bob: remove bag"),
    does("undress bob's bag"),
    does("prefer bag"),
    does("throw die at hearth").given(DIE),
    does("give die to bob").given(DIE),
    does("trade die for bob's dice box").given("open dice box; get die; bob: get dice box"),
    // Writing
    asks("read guide").given(PAPER),
    does("write on paper: The ferry is late.").given(PAPER),
    does("sign paper").given(PAPER),
    does("erase paper").given("out; north; east; get paper; sign paper"),
    does("tear up paper").given(PAPER),
    does("seal paper").given(PAPER),
    does("unseal paper").given("out; north; east; get paper; seal paper"),
    does("show die to bob").given(DIE),
    does("pin paper").given(PAPER),
    does("unpin note 1").given("out; north; east; write on board: Lost, a dog."),
    does("post paper to bob").given(PAPER),
    does("collect").given("out; north; east; get paper; post paper to ann"),
    does("rename paper as crisp sheet of paper").given(PAPER),
    does("redescribe paper as It is crisp.").given(PAPER),
    // Out of character
    does("page bob the ferry is late"),
    does("roll 2d6+1"),
    does("contest bob 2d6"),
    asks("pickpocket bob"),
    asks("sheet"),
    does("reply so it is").given("bob: page ann the ferry is late"),
    asks("home").given(MOOR),
    does("ooc back in a minute"),
    asks("who"),
    asks("finger bob"),
    asks("afk off").given("afk tea"),
    asks("exits"),
    asks("again").given("inventory"),
    asks("score"),
    does("ignore bob"),
    does("back").given("north"),
    asks("recall"),
    does("report the ferry is late"),
    does("mail bob=Ferry/It is late again."),
    asks("mail"),
    asks("boards"),
    asks("events"),
    asks("tickets"),
    asks("channel"),
    does("chat the ferry is late"),
    // Storytelling, which a plain player is refused
    asks("narrate The fire sinks low."),
    asks("cue sound: Something cracks."),
    asks("narrator"),
    asks("as barkeep nod"),
    asks("story back"),
    asks("visit bob"),
    asks("invite bob"),
    // Yourself
    does("describe A tall woman in a wet coat."),
    does("pronouns she"),
    does("set brief on"),
    does("alias hi say hello"),
    does("unalias hi").given("alias hi say hello"),
    does("quit"),
    asks("password"),
    asks("character"),
    asks("chargen"),
    asks("outfit"),
    asks("apply"),
    asks("begin"),
    asks("profile"),
    asks("applications"),
    asks("help"),
    asks("help say"),
    asks("help ferry"),
    asks("xyzzy"),
];

pub fn plain_commands(options: &Options) -> anyhow::Result<()> {
    ensure_all_are_timed(CASES, Role::Player, "town.rs")?;
    let town = earshot::world_files::load(None, u64::MAX).map_err(anyhow::Error::msg)?;
    let town = Arc::new(town);
    // The first use of each name works out its forms.
    mean_cost(&town, &CASES[0])?;
    let (look, _) = mean_cost(&town, &CASES[0])?;
    let mut rows = Vec::new();
    for case in CASES {
        if case.line.starts_with(&options.command) {
            rows.push((mean_cost(&town, case)?, case.line));
        }
    }
    rows.sort_by(|a, b| b.cmp(a));
    println!("  {:<36}{:>9}{:>9}   answer", "", "CPU µs", "looks");
    for ((cost, answer), line) in &rows {
        let micros = rounded(cost.as_secs_f64() * 1e6);
        let looks = rounded(cost.div_duration_f64(look));
        println!("  {line:<36.36}{micros:>9}{looks:>9}   {}", excerpt(answer));
    }
    if let Some(((dearest, _), _)) = rows.first() {
        let looks = dearest.div_duration_f64(look);
        judge("looks for the dearest command", looks, AtMost(20.0));
    }
    Ok(())
}

/// With the command's first answer.
fn mean_cost(town: &Arc<Definition>, case: &Case) -> anyhow::Result<(Duration, String)> {
    let repeats = if case.acts { 1 } else { REPEATS };
    let mut total = Duration::ZERO;
    let mut first_answer = None;
    for _ in 0..RUNS {
        let mut taproom = Hall::in_town(town.clone(), case.before)?;
        for _ in 0..repeats {
            let trial = taproom.time_alone(case);
            let line = case.line;
            ensure!(trial.worked, "'{line}' did not work: {}", trial.answer);
            total += trial.cpu;
            first_answer.get_or_insert(trial.answer);
        }
    }
    Ok((total / (RUNS * repeats), first_answer.unwrap_or_default()))
}
