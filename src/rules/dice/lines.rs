//! A roll in words, for readers who may know more or less of the stats behind it.

use crate::context::Context;
use crate::perception::Recognition;
use crate::rules::expression::seen_as_a_pose;
use crate::text::{ROLL_MARK, Style};
use crate::world::definition::{Die, SeenBy, Sign};
use crate::world::event::{Event, Genre, When};
use crate::world::{Id, Roll, RollCompany, Thrown, ThrownHandful, World};

/// How much of a roll one reader is shown.
#[derive(Clone, Copy)]
enum Disclosure {
    /// Whether it succeeded, if it could.
    Verdict,
    /// The total as well.
    Total,
    /// Every die as well, from which the stat could be worked out.
    Working,
}

/// A roll that has been made, and has yet to be told.
pub(super) struct MadeRoll<'r> {
    roller: Id,
    roll: &'r Roll,
    thrown: Thrown,
    /// Who may see the most secret stat in it. `None` if it is only dice.
    secrecy: Option<SeenBy>,
}

/// A template for a line that only the game can begin.
pub(super) fn marked(template: &str) -> String {
    Style::Aside.paint(ROLL_MARK) + template
}

/// A player's reason, which comes last and is quoted so that it cannot seem to be more of the result.
pub fn reason_note(reason: &str) -> String {
    if reason.is_empty() {
        return String::new();
    }
    let words = reason.replace(['"', '“', '”'], "'");
    format!("(For \"{}\")", Style::Authored.paint(&words))
}

impl<'r> MadeRoll<'r> {
    pub fn new(world: &mut World, roller: Id, roll: &'r Roll) -> Self {
        let names = roll.notation.stats();
        let stats = names.filter_map(|name| world.library().stat(name));
        let secrecy = stats.map(|stat| stat.seen_by).max();
        if secrecy.is_some() {
            world.end_draft(roller);
        }
        Self {
            roller,
            roll,
            thrown: world.throw_dice(roller, &roll.notation),
            secrecy,
        }
    }

    pub fn total(&self) -> i64 {
        self.thrown.total()
    }

    /// Whether it tells onlookers nothing but that it was made.
    pub fn shows_nothing(&self) -> bool {
        self.secrecy > Some(SeenBy::Everyone) && self.succeeds().is_none()
    }

    fn succeeds(&self) -> Option<bool> {
        let margin = self.thrown.is_margin.then_some(0);
        let least = self.roll.difficulty.or(margin)?;
        Some(self.total() >= least.into())
    }

    /// Tells whoever it is for. `rival` is the other in a contest, who knows of it whatever their senses.
    pub fn tell(&self, context: &mut Context, rival: Option<Id>) {
        let world = &context.world;
        // A sheet goes by name, so its numbers would tell who is behind a mask, or who a stranger is.
        let [to_self, to_those_who_know, to_strangers] = match self.secrecy {
            None => [Disclosure::Working; 3],
            Some(SeenBy::Everyone) if !world.is_player(self.roller) => [Disclosure::Total; 3],
            Some(SeenBy::Everyone) if world.has_strangers() => {
                [Disclosure::Working, Disclosure::Total, Disclosure::Total]
            }
            Some(SeenBy::Everyone) => [Disclosure::Working, Disclosure::Working, Disclosure::Total],
            Some(SeenBy::Owner) => [
                Disclosure::Working,
                Disclosure::Verdict,
                Disclosure::Verdict,
            ],
            Some(SeenBy::Staff) => [Disclosure::Verdict; 3],
        }
        .map(|disclosure| self.template(disclosure));
        let mut event = seen_as_a_pose(world, self.roller, &to_strangers)
            .fill("working", working(&self.thrown))
            .fill("reason", reason_note(&self.roll.reason));
        event.genre = Genre::Roll;
        let RollCompany::Private(chosen) = &self.roll.company else {
            event.knowing.extend(rival);
            event.part = event
                .part
                .but(When::Recognised, &to_those_who_know)
                .but(When::Source, &to_self);
            context.emit(&event);
            return;
        };
        context.confide_for_log(self.roller, &event, &to_self);
        for &reader in chosen {
            self.confide(context, reader, &event, [&to_those_who_know, &to_strangers]);
        }
    }

    fn confide(&self, context: &mut Context, reader: Id, event: &Event, wordings: [&str; 2]) {
        if context.world.blocked(self.roller, reader) {
            return;
        }
        let [to_those_who_know, to_strangers] = wordings;
        let template = match context.view(reader).knows(self.roller) {
            Recognition::Named => to_those_who_know,
            _ => to_strangers,
        };
        context.confide_for_log(reader, event, template);
    }

    fn template(&self, disclosure: Disclosure) -> String {
        let mut line = marked(&format!("{{actor}} [roll] {}", self.roll.notation));
        if let Some(difficulty) = self.roll.difficulty {
            line += &format!(" against {difficulty}");
        }
        if self.roll.company != RollCompany::Room {
            line += " in private";
        }
        let score = score(&self.thrown);
        line += &match disclosure {
            Disclosure::Working if !is_one_die(&self.thrown) => {
                format!(" and [get] {score}: {{working}}.")
            }
            Disclosure::Working | Disclosure::Total => format!(" and [get] {score}."),
            Disclosure::Verdict => ".".to_owned(),
        };
        line += match self.succeeds() {
            Some(true) => " Success.",
            Some(false) => " Failure.",
            None => "",
        };
        line + " {reason}"
    }
}

/// Whether the working would only repeat the total.
fn is_one_die(thrown: &Thrown) -> bool {
    matches!(&thrown.handfuls[..], [only] if only.handful.count == 1 && only.handful.success.is_none())
        && thrown.bonus == 0
}

fn score(thrown: &Thrown) -> String {
    let total = thrown.total();
    let mut handfuls = thrown.handfuls.iter();
    if thrown.is_margin {
        format!("a margin of {total}")
    } else if !handfuls.any(|one| one.handful.success.is_some()) {
        total.to_string()
    } else if total == 1 {
        "1 success".to_owned()
    } else {
        format!("{total} successes")
    }
}

/// "[3, 5] + 1", or for a margin "55 - [43]".
fn working(thrown: &Thrown) -> String {
    let mut parts: Vec<(Sign, String)> = Vec::new();
    for handful in &thrown.handfuls {
        parts.push((handful.sign, faces(handful)));
    }
    let bonus = thrown.bonus;
    if thrown.is_margin || parts.first().is_none_or(|(sign, _)| *sign == Sign::Minus) {
        parts.insert(0, (Sign::Plus, bonus.to_string()));
    } else if bonus > 0 {
        parts.push((Sign::Plus, bonus.to_string()));
    } else if bonus < 0 {
        parts.push((Sign::Minus, bonus.abs().to_string()));
    }
    let mut sum = String::new();
    for (sign, part) in parts {
        sum += match sign {
            _ if sum.is_empty() => "",
            Sign::Plus => " + ",
            Sign::Minus => " - ",
        };
        sum += &part;
    }
    sum
}

fn faces(thrown: &ThrownHandful) -> String {
    let face = |face: &i64| match thrown.handful.die {
        Die::Fate if *face > 0 => "+1".to_owned(),
        _ => face.to_string(),
    };
    let list = |faces: &[i64]| faces.iter().map(face).collect::<Vec<_>>().join(", ");
    if thrown.kept.is_empty() {
        "no dice".to_owned()
    } else if thrown.dropped.is_empty() {
        format!("[{}]", list(&thrown.kept))
    } else {
        format!(
            "[{}; dropping {}]",
            list(&thrown.kept),
            list(&thrown.dropped)
        )
    }
}
