//! Whatever the `ron` crate reads is read alike here.

use std::collections::BTreeMap;

use earshot::content::read_ron;
use earshot::world::definition::Value;
use fastrand::Rng;
use serde::Deserialize;

use crate::{def, inn, sound};

#[derive(Debug, PartialEq, Deserialize)]
enum Form {
    Plain,
    Sized(u8),
    Pair(i64, String),
    Named { wide: bool },
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sample {
    small: u8,
    signed: i32,
    seed: u64,
    share: f32,
    letter: Option<char>,
    forms: Vec<Form>,
    state: BTreeMap<String, Value>,
}

/// Writes values in every way that RON has, and some that it has not.
struct Scribe(Rng);

impl Scribe {
    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.usize(..choices.len())]
    }

    fn name(&mut self, name: &str) -> String {
        let raw = self.one_of(&["", "", "r#"]);
        let gap = self.one_of(&["", "", " ", "\n", "/* \" , /* ) */ */", " // ' ]\n"]);
        format!("{raw}{name}{gap}")
    }

    fn whole(&mut self, number: i128, suffix: &'static str) -> String {
        let sign = if number < 0 {
            "-"
        } else {
            self.one_of(&["", "+"])
        };
        let size = number.abs();
        let digits = match self.0.u8(..6) {
            0 => format!("{size:#x}"),
            1 => format!("{size:#o}"),
            2 => format!("{size:#b}"),
            3 => format!("0_{size}"),
            _ => size.to_string(),
        };
        format!("{sign}{digits}{}", self.one_of(&["", suffix]))
    }

    fn text(&mut self) -> &'static str {
        self.one_of(&[
            r#""a, b)""#,
            r#""\"\\""#,
            r#""\u{e9}\x41""#,
            r#"r"\""#,
            r##"r#"a"b"#"##,
            r#""// no""#,
        ])
    }

    fn form(&mut self) -> String {
        let number = self.0.i64(..).into();
        match self.0.u8(..4) {
            0 => self.name("Plain"),
            1 => format!("{}({})", self.name("Sized"), self.whole(number & 255, "u8")),
            2 => format!(
                "{}({}, {},)",
                self.name("Pair"),
                self.whole(number, "i64"),
                self.text()
            ),
            _ => format!("{}({}: true)", self.name("Named"), self.name("wide")),
        }
    }

    fn sample(&mut self) -> String {
        let seed = self.0.u64(..).into();
        let small = self.whole(seed & 255, "u8");
        let signed = self.whole((seed & 0xFFFF) - 0x8000, "i32");
        let shares = [
            "1", "1.", ".5", "2.5e3", "1E-2", "0.1f32", "1_0.2_5", "+3f32",
        ];
        let letters = [
            "None",
            "Some('a')",
            r"Some('\'')",
            "Some('\"')",
            "Some(')')",
        ];
        let values = [
            (
                "state",
                format!("{{{}: {small}, \"b\": {signed}}}", self.text()),
            ),
            ("small", if seed % 9 == 0 { "b'a'".into() } else { small }),
            ("signed", signed),
            ("seed", self.whole(seed, "u64")),
            ("share", self.one_of(&shares).into()),
            ("letter", self.one_of(&letters).into()),
            ("forms", format!("[{}, {}]", self.form(), self.form())),
        ];
        let mut fields = values.map(|(name, value)| format!("{}: {value}", self.name(name)));
        self.0.shuffle(&mut fields);
        let head = self.one_of(&["", "Sample", "r#Sample ", "#![enable(implicit_some)]\n"]);
        format!("{head}({})", fields.join(", "))
    }
}

#[test]
fn generated_files_are_read_as_ron_reads_them() {
    let mut scribe = Scribe(Rng::with_seed(1));
    let mut compared = 0;
    for _ in 0..5000 {
        let text = scribe.sample();
        let ours = read_ron::<Sample>("sample.ron", text.as_bytes());
        if let Ok(theirs) = ron::from_str::<Sample>(&text) {
            assert_eq!(ours, Ok(theirs), "{text}");
            compared += 1;
        }
    }
    assert!(compared > 2500, "{compared}");
}

#[test]
fn a_world_may_use_raw_names_and_any_form_of_number() {
    let things = r#"r#things: [r#Thing(r#id: "pew", name: "pew", seats: 5u8, bulk: 0x10, mass: 2f32,
        place: r#Near("edge"), state: {"damage": 0b11})]"#;
    let world = sound(&inn(things, ""));
    let pew = def(&world, "inn/hall/pew");
    assert_eq!((pew.seats, pew.bulk, pew.mass), (5, 16.0, 2.0));
    assert_eq!(pew.extra.state["damage"], Value::Number(3));
}
