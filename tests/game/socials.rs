//! Every social, for actor, target and onlooker, under each pronoun set.

use std::collections::BTreeSet;
use std::path::Path;

use earshot::game::Role;
use earshot::world::definition::Reach;

use crate::{HOUSE, scenes, seated};

const PRONOUNS: [&str; 5] = ["she", "he", "they", "it", "ze/zir/zir/zirs/zirself"];

#[test]
fn there_are_enough_and_no_command_hides_one() {
    let library = &HOUSE.library;
    assert!(library.socials.len() >= 300 && library.adverbs.len() >= 500);
    let names = earshot::game::verb_names(Role::Admin).into_iter().flatten();
    let hidden: Vec<_> = names
        .filter(|name| {
            library.socials.contains_key(**name)
                && !["touch", "read", "ignore", "sing"].contains(*name)
        })
        .collect();
    assert_eq!(hidden, [&""; 0]);
}

/// The file has each distinct line once, so a line appears again under other pronouns only where they change it.
#[test]
fn each_reads_as_recorded() {
    let mut table = seated(&HOUSE, &["Ann", "Bob", "Cai"]);
    for (name, command) in [
        ("Ann", "get spoon"),
        ("Bob", "sit at table"),
        ("Cai", "sit at table"),
        ("Ann", "approach near bob"),
    ] {
        table.type_line(name, command);
    }
    table.wait(8000);
    table.type_line("Cai", "watch ann");
    let mut record = String::new();
    for (verb, social) in &HOUSE.library.socials {
        // Without a place, this is `look`.
        if verb == "read" {
            continue;
        }
        let mut seen = BTreeSet::new();
        record.push_str(&format!("{verb}\n"));
        for pronouns in PRONOUNS {
            ["Ann", "Bob"]
                .into_iter()
                .for_each(|name| table.type_line(name, &format!("pronouns {pronouns}")));
            let answers: &[&str] = if social.reach == Reach::Intimate {
                &["accept", "return", "counter"]
            } else {
                &[""]
            };
            // Without an adverb, to ignore someone is to block them.
            let manner = if verb == "ignore" { " slowly" } else { "" };
            let mut plays: Vec<(String, &str)> = answers
                .iter()
                .map(|answer| (format!("{verb} bob{manner}"), *answer))
                .collect();
            plays.extend(
                (!social.needs_target && verb != "touch").then(|| (format!("{verb} slowly"), "")),
            );
            plays.extend(
                social
                    .with
                    .as_ref()
                    .map(|_| (format!("{verb} slowly bob with spoon"), answers[0])),
            );
            for (command, answer) in plays {
                table.wait(31_000);
                table.read();
                table.type_line("Ann", &command);
                table.type_line("Bob", answer);
                let read = table.read();
                assert_eq!(read.len(), 3, "{command}: {read:?}");
                let lines = read
                    .iter()
                    .flat_map(|(_, text)| text.lines())
                    .filter(|line| !line.starts_with("D)eny") && !line.ends_with("an answer."));
                for line in lines {
                    assert!(
                        line.starts_with(char::is_uppercase)
                            && line.ends_with('.')
                            && !line.contains("  ")
                            && !line.contains(['{', '[']),
                        "{line}"
                    );
                    record.extend(seen.insert(line.to_owned()).then(|| format!("  {line}\n")));
                }
            }
        }
    }
    assert_eq!(
        scenes::check(Path::new("tests/scenes/socials.txt"), |_| record),
        None
    );
}
