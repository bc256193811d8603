use std::collections::BTreeSet;

use earshot::archive::Unread;
use earshot::messages::remains_of_deleted;
use serde_json::Value;

use super::*;

/// `#` is a small number, and `@` a name.
const FORMS: &str = "mail @ @=s/t; mail #; mail reply #=t; mail replyall #=t; mail forward #=@; mail delete #; mail undelete; \
    mail purge; mail keep #; mail delete sent #; mail report #=t; boards post #/s=t; boards reply #/#=t; boards next; \
    boards remove #/#; boards remove #/#.#; boards edit #/#=t; boards pin #/#; event new s=in # minutes; event join #; event #; \
    event time #=in # hours; event reply #=t; event remove #.#; event cancel #; ticket s=t; ticket #; ticket add #=t; \
    ticket close #=t; ticket reopen #; reports close from @; channel create c#; channel invite c# @; channel join c#; \
    channel leave c#; channel kick c# @; channel members c#; channel c# t; channel history c#; block @; unblock @";
const NAMES: [&str; 5] = ["Ann", "Bob", "Cai", "Sam", "Rita"];

/// The ids of the missives that are stored, and of those that folders point to.
fn stored_and_listed(table: &Table) -> (BTreeSet<u64>, BTreeSet<u64>) {
    let mut stored = BTreeSet::new();
    let mut listed = BTreeSet::new();
    for record in table.archive.records() {
        if record.key.starts_with("messages/text/") {
            stored.insert(record.number().unwrap());
        } else if record.key.starts_with("messages/") {
            let mut parts: Vec<Value> = vec![record.value().unwrap()];
            while let Some(part) = parts.pop() {
                match part {
                    Value::Object(_) if part["id"].is_u64() && part["readership"] != "Nobody" => {
                        listed.extend(part["id"].as_u64())
                    }
                    Value::Object(fields) => parts.extend(fields.into_values()),
                    Value::Array(items) => parts.extend(items),
                    _ => {}
                }
            }
        }
    }
    (stored, listed)
}

#[test]
fn commands_that_overlap_lose_no_missive_and_leave_none_astray() {
    let forms: Vec<&str> = FORMS.split("; ").collect();
    for seed in 0..4 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut table = game();
        table.answers_late = true;
        for _ in 0..600 {
            let mut line = String::new();
            for c in dice.choice(&forms).unwrap().chars() {
                match c {
                    '#' => line += &dice.u8(1..=4).to_string(),
                    '@' => line += dice.choice(NAMES).unwrap(),
                    _ => line.push(c),
                }
            }
            table.type_line(dice.choice(NAMES).unwrap(), &line);
            for _ in 0..dice.u8(..4) {
                table.answer_reads();
            }
            table.wait(1000);
        }
        while table.answer_reads() {}
        assert_eq!(table.warnings, [""; 0]);
        assert!(
            table
                .read()
                .iter()
                .all(|(_, text)| !text.contains("so nothing was done"))
        );
        let (stored, listed) = stored_and_listed(&table);
        assert!(stored.len() > 30);
        assert_eq!(stored, listed);
    }
}

#[test]
fn a_character_deleted_in_play_is_gone_from_all_but_reports() {
    let mut table = game();
    let written = [
        "mail ann=a/quince",
        "boards post 2/a=quince",
        "ticket a=quince",
        "character play bob",
    ];
    does(
        &mut table,
        "Bob",
        &["character new Dot", "character play dot", "say plums"],
    );
    does(&mut table, "Ann", &["report Rude"]);
    does(&mut table, "Bob", &written);
    table.wait(DAY);
    does(
        &mut table,
        "Bob",
        &["character delete Dot", "character delete Dot"],
    );
    told(&mut table, "Ann", "mail", "no mail");
    told(&mut table, "Ann", "boards 2", "Nothing has been posted");
    told(&mut table, "Rita", "reports 1", "[Dot (deleted; also Bob)]");
    let read = |query: &_| Ok::<_, Unread>(table.archive.read(query));
    let removals = remains_of_deleted(&read, table.game.world().cast()).unwrap();
    table.archive.save(&removals);
    assert_eq!(copies(&table, "quince"), 0);
}

#[test]
fn no_message_is_among_the_records_that_a_start_reads() {
    let mut table = game();
    does(&mut table, "Sam", &["chat hello"]);
    let before = table.game.world().records().len();
    for _ in 0..20 {
        does(
            &mut table,
            "Sam",
            &[
                "mail ann bob=a/quince",
                "boards post 2/a=quince",
                "ticket a=quince",
                "report quince",
                "chat quince",
            ],
        );
    }
    let records = table.game.world().records();
    assert_eq!(records.len(), before);
    assert!(!format!("{records:?}").contains("quince"));
}
