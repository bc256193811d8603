//! Plays a scene against a world in virtual time, and writes down what each player reads.
//!
//! | line | meaning |
//! |---|---|
//! | `players Ann/she Bob Root/admin` | these come in, with their pronouns or roles, and without hints |
//! | `Ann> COMMAND` | Ann types it |
//! | `Ann>> COMMAND` | the same, but what comes of it is not written down |
//! | `wait SECONDS` | time passes; `skip SECONDS` does not write down what happens meanwhile |
//! | `clock WHEN` | the world's clock is put forward to "17:30", "night" or "Friday 9:00" |
//! | `connect Ann`, `disconnect Ann` | Ann logs in, or loses her link |
//! | `restart` | the server is killed and started again, and everyone reconnects |
//! | `  Bob: TEXT` | what Bob reads; these lines are the ones that are checked or recorded |
//! | `# ...` | a comment |

mod table;

pub use table::{Table, entrance};

use std::sync::Arc;

use crate::game::Role;
use crate::world::definition::Definition;
use crate::world::{Limits, millis};

/// The longest that one line may wait, in seconds.
const LONGEST_WAIT: f32 = 7.0 * 24.0 * 3600.0;

/// Returns the transcript with what each player reads after each step, in place of whatever it had there.
pub fn play(definition: Arc<Definition>, transcript: &str) -> Result<String, String> {
    play_within(definition, Limits::default(), transcript)
}

/// The same, under an operator's limits.
pub fn play_within(
    definition: Arc<Definition>,
    limits: Limits,
    transcript: &str,
) -> Result<String, String> {
    let mut table = Table::within(definition, limits);
    let mut written = String::new();
    for (number, line) in transcript
        .lines()
        .enumerate()
        .filter(|(_, line)| !is_reading(line))
    {
        let shown = step(&mut table, line.trim())
            .map_err(|fault| format!("line {}: {fault}", number + 1))?;
        written.extend([line.trim_end(), "\n"]);
        let read = table.read();
        if let Some(warning) = table.warnings.pop() {
            return Err(format!("line {}: {warning}", number + 1));
        }
        for (name, text) in read.iter().filter(|_| shown) {
            written.extend(
                text.lines()
                    .map(|text| format!("  {name}: {text}").trim_end().to_owned() + "\n"),
            );
        }
    }
    Ok(written)
}

fn is_reading(line: &str) -> bool {
    line.starts_with([' ', '\t'])
        && line
            .trim_start()
            .split_once(':')
            .is_some_and(|(name, _)| is_name(name))
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

/// Returns whether what comes of the step is written down.
fn step(table: &mut Table, line: &str) -> Result<bool, String> {
    let known = |table: &Table, name: &str| match table.is_seated(name) {
        true => Ok(()),
        false => Err(format!(
            "{name} is not connected. Begin with `players {name}`"
        )),
    };
    if let Some((name, command)) = line.split_once('>').filter(|(name, _)| is_name(name)) {
        known(table, name)?;
        table.type_line(name, command.strip_prefix('>').unwrap_or(command).trim());
        return Ok(!command.starts_with('>'));
    }
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        [] => {}
        [comment, ..] if comment.starts_with('#') => {}
        ["players", ref players @ ..] => {
            for player in players {
                let name = seat(table, player)?;
                table.type_line(name, "set hints off");
            }
            return Ok(false);
        }
        ["connect", player] => _ = seat(table, player)?,
        ["disconnect", name] => known(table, name).map(|()| table.disconnect(name))?,
        ["wait" | "skip", seconds] => {
            let seconds = seconds
                .parse()
                .ok()
                .filter(|seconds| (0.0..=LONGEST_WAIT).contains(seconds));
            table.wait(millis(
                seconds.ok_or("a wait is a number of seconds, up to a week")?,
            ));
            return Ok(words[0] == "wait");
        }
        ["clock", ref when @ ..] => {
            table.put_clock_forward(&when.join(" "))?;
            return Ok(false);
        }
        ["restart"] => {
            table.restart();
            return Ok(false);
        }
        _ => {
            return Err(
                "expected `NAME> COMMAND`, `players`, `wait`, `skip`, `clock`, `connect`, `disconnect` or `restart`".into()
            );
        }
    }
    Ok(true)
}

/// Connects "Ann/she/admin", and returns the name.
fn seat<'a>(table: &mut Table, player: &'a str) -> Result<&'a str, String> {
    let mut parts = player.split('/');
    let name = parts
        .next()
        .filter(|name| is_name(name))
        .ok_or_else(|| format!("`{player}` is not a name"))?;
    let (mut role, mut pronouns) = (Role::Player, Default::default());
    for part in parts {
        match part {
            "storyteller" => role = Role::Storyteller,
            "builder" => role = Role::Builder,
            "admin" => role = Role::Admin,
            _ => {
                pronouns = part
                    .parse()
                    .map_err(|_| format!("`{part}` is not he, she, they, it or a role"))?
            }
        }
    }
    table.connect(name, role, pronouns);
    Ok(name)
}
