//! `earshot serve`.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::process::ExitCode;

use super::logging;
use super::options::{ConfigFile, DataFolder};
use crate::config::{Config, MonitorConfig, USUAL_PATH, WebConfig};
use crate::server::{self, Beginning, ServerSettings};

/// The arguments of `earshot serve`.
#[derive(clap::Args)]
pub struct ServeArgs {
    #[command(flatten)]
    config: ConfigFile,
    /// The world's folder [default: world if it is there, else the built-in world]
    #[arg(long, env = "EARSHOT_WORLD", value_name = "DIR")]
    world: Option<PathBuf>,
    #[command(flatten)]
    data: DataFolder,
    /// Where telnet listens [default: 127.0.0.1:4000]
    #[arg(long, env = "EARSHOT_LISTEN", value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Where the browser client listens, in place of the config's web.listen
    #[arg(long, env = "EARSHOT_WEB", value_name = "ADDR", value_parser = address)]
    web: Option<SocketAddr>,
    /// Where /healthz and /metrics listen, in place of the config's monitor.listen
    #[arg(long, env = "EARSHOT_MONITOR", value_name = "ADDR", value_parser = address)]
    monitor: Option<SocketAddr>,
    /// Reload the world whenever one of its files is saved
    #[arg(long, env = "EARSHOT_WATCH", value_parser = clap::builder::BoolishValueParser::new())]
    watch: bool,
    /// Use the data folder even if its game was saved under another world
    #[arg(long, env = "EARSHOT_ADOPT_WORLD", value_parser = clap::builder::BoolishValueParser::new())]
    adopt_world: bool,
    #[command(flatten)]
    logging: logging::LoggingArgs,
    /// Given only by a running server: say whether this binary could take over from it
    #[arg(long = server::CHECK_FLAG, hide = true)]
    only_checks: bool,
    /// Given only by a running server: take over from it
    #[arg(long = server::TAKE_OVER_FLAG, hide = true)]
    takes_over: bool,
}

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text
        .to_socket_addrs()
        .ok()
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("give an address and a port, such as 127.0.0.1:4000")
}

pub fn run(args: ServeArgs) -> anyhow::Result<ExitCode> {
    if args.only_checks {
        server::examine(&settings(args)?)?;
        return Ok(ExitCode::SUCCESS);
    }
    server::hold_signals();
    let log = logging::start(&args.logging)?;
    match Config::file(args.config.config.as_deref()) {
        Some(file) => tracing::info!("using the config {}", file.display()),
        None => tracing::info!("using the built-in config, since there is no {USUAL_PATH}"),
    }
    let beginning = if args.takes_over {
        Beginning::by_taking_over()?
    } else {
        Beginning::Afresh
    };
    server::serve(&settings(args)?, beginning, &|| log.flush())?;
    Ok(ExitCode::SUCCESS)
}

fn settings(args: ServeArgs) -> anyhow::Result<ServerSettings> {
    let mut config = Config::load(args.config.config.as_deref())?;
    config.listen = args.listen.unwrap_or(config.listen);
    config.monitor = args
        .monitor
        .map(|listen| MonitorConfig { listen })
        .or(config.monitor);
    if let Some(listen) = args.web {
        config.web.get_or_insert(WebConfig::at(listen)).listen = listen;
    }
    Ok(ServerSettings {
        config,
        world: crate::world_files::folder(args.world),
        data: args.data.data,
        watch: args.watch,
        adopt_world: args.adopt_world,
        web_is_optional: args.web.is_none() && args.config.config.is_none(),
    })
}
