//! Throwing dice, with the world's own luck.

use super::rolls::{Thrown, ThrownHandful};
use crate::world::definition::{
    Die, Handful, Keep, MOST_DICE, Notation, Sign, StatDice, Success, Term,
};
use crate::world::{Id, World};

/// How often one exploding die may be thrown again.
const MOST_EXPLOSIONS: usize = 10;

impl Thrown {
    pub fn total(&self) -> i64 {
        let scores = self.handfuls.iter().map(|one| one.sign.of(one.score()));
        self.bonus + scores.sum::<i64>()
    }
}

impl ThrownHandful {
    fn score(&self) -> i64 {
        let faces = self.kept.iter();
        match self.handful.success {
            None => faces.sum(),
            Some(Success::AtLeast(least)) => faces.filter(|&&face| face >= least).count() as i64,
            Some(Success::AtMost(most)) => faces.filter(|&&face| face <= most).count() as i64,
        }
    }
}

impl World {
    /// Rolls for someone. A stat that they lack, as a thing lacks all, is zero.
    pub(crate) fn throw_dice(&self, roller: Id, notation: &Notation) -> Thrown {
        let mut thrown = Thrown {
            handfuls: Vec::new(),
            bonus: 0,
            is_margin: false,
        };
        self.add_terms(roller, notation, Sign::Plus, &mut thrown);
        let leading = notation.leading_stat();
        let stat = leading.and_then(|name| self.library().stat(name));
        match stat.map(|stat| &stat.dice) {
            None | Some(StatDice::Never) => {}
            Some(StatDice::Plus(dice)) => self.add_terms(roller, dice, Sign::Plus, &mut thrown),
            Some(StatDice::Under(dice)) => {
                thrown.is_margin = true;
                self.add_terms(roller, dice, Sign::Minus, &mut thrown);
            }
            Some(StatDice::Pool(die)) => {
                let count = std::mem::take(&mut thrown.bonus).clamp(0, MOST_DICE.into()) as u32;
                for handful in die.handfuls() {
                    let pool = self.throw_handful(Handful { count, ..handful }, Sign::Plus);
                    thrown.handfuls.push(pool);
                }
            }
        }
        thrown
    }

    fn add_terms(&self, roller: Id, notation: &Notation, outer: Sign, thrown: &mut Thrown) {
        for (inner, term) in notation.terms() {
            let sign = if *inner == outer {
                Sign::Plus
            } else {
                Sign::Minus
            };
            match term {
                Term::Dice(handful) => thrown.handfuls.push(self.throw_handful(*handful, sign)),
                Term::Number(number) => thrown.bonus += sign.of((*number).into()),
                Term::Stat(name) => {
                    thrown.bonus += sign.of(self.stat_named(roller, name).unwrap_or(0).into());
                }
            }
        }
    }

    fn throw_handful(&self, handful: Handful, sign: Sign) -> ThrownHandful {
        let mut kept: Vec<i64> = (0..handful.count).map(|_| self.face(handful)).collect();
        let keeping = match handful.keep {
            Keep::All => handful.count,
            Keep::Highest(count) => {
                kept.sort_unstable_by(|a, b| b.cmp(a));
                count
            }
            Keep::Lowest(count) => {
                kept.sort_unstable();
                count
            }
        };
        let dropped = kept.split_off(keeping.min(handful.count) as usize);
        ThrownHandful {
            handful,
            sign,
            kept,
            dropped,
        }
    }

    fn face(&self, handful: Handful) -> i64 {
        let mut luck = self.dice.borrow_mut();
        let Die::Sides(sides) = handful.die else {
            return luck.i64(-1..=1);
        };
        let mut sum = 0;
        for _ in 0..=MOST_EXPLOSIONS {
            let face = luck.u32(1..=sides);
            sum += i64::from(face);
            if !handful.explodes || face < sides {
                break;
            }
        }
        sum
    }
}
