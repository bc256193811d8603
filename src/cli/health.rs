//! `earshot health`, for a container that has no other HTTP client.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::options::ConfigFile;
use super::serve;
use crate::config::Config;

const PATIENCE: Duration = Duration::from_secs(5);
const MOST_BYTES: u64 = 4096;

/// The arguments of `earshot health`.
#[derive(clap::Args)]
pub struct HealthArgs {
    /// Where the server's monitor listens [default: the config's monitor.listen]
    #[arg(long, env = "EARSHOT_MONITOR", value_name = "ADDR", value_parser = serve::address)]
    monitor: Option<SocketAddr>,
    #[command(flatten)]
    config: ConfigFile,
}

pub fn run(args: HealthArgs) -> anyhow::Result<ExitCode> {
    let address = match args.monitor {
        Some(address) => address,
        None => {
            Config::load_monitor(args.config.config.as_deref())?
                .context("the config names no monitor, and --monitor was not given")?
                .listen
        }
    };
    let reply = ask(address).with_context(|| format!("no answer from {address}"))?;
    let verdict = reply.lines().last().unwrap_or_default();
    ensure!(reply.starts_with("HTTP/1.1 200 "), "{verdict}");
    println!("{verdict}");
    Ok(ExitCode::SUCCESS)
}

fn ask(address: SocketAddr) -> anyhow::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut reply = String::new();
    let request = format!("GET /healthz HTTP/1.1\r\nHost: {address}\r\n\r\n");
    let asked = stream
        .write_all(request.as_bytes())
        .and_then(|()| stream.take(MOST_BYTES).read_to_string(&mut reply));
    // As a message, so that a broken pipe here is not taken for a closed standard output.
    asked.map_err(|error| anyhow::anyhow!("{error}"))?;
    Ok(reply)
}
