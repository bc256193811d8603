//! What an edit would cost players, in words.

use crate::english::{and_list, capitalise, counted};
use crate::game::engine::Game;
use crate::game::reload::Reload;
use crate::game::reload_summary::some_of;
use crate::world::{AccountId, Hardship};

impl Game {
    /// A sentence for each kind of cost. None says who has what, or is where.
    pub fn costs_of(&self, reload: &Reload, builder: AccountId) -> Vec<String> {
        let forecast = self
            .world()
            .forecast(reload.definition(), reload.changed(), builder);
        let mut sentences = Vec::new();
        for (hardship, mut names) in forecast {
            if hardship != Hardship::Forgotten {
                for name in &mut names {
                    *name = format!("the {name}");
                }
            }
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            sentences.push(sentence(hardship, names.len(), &and_list(&some_of(&names))));
        }
        sentences
    }
}

fn sentence(hardship: Hardship, count: usize, named: &str) -> String {
    let sentence = match hardship {
        Hardship::Evicted => {
            format!("anyone who is in {named}, or logged out there, would be moved.")
        }
        Hardship::Unhoused => format!("{} would lose {named}.", counted(count, "tenant")),
        Hardship::ShutIn => format!("anyone in {named} would have no way out but 'home'."),
        Hardship::Unseated => format!(
            "{} would lose their place at {named}.",
            counted(count, "player")
        ),
        Hardship::Keepsake => {
            format!("whoever has {named} would keep only a likeness that does nothing.")
        }
        Hardship::OutOfPlay => format!(
            "{} that play has moved or made would leave the game: {named}.",
            counted(count, "thing")
        ),
        Hardship::Discontinued => format!(
            "every copy of {named} would leave the game, or do nothing for the player who has it."
        ),
        Hardship::Forgotten => format!("characters would lose {named}."),
    };
    capitalise(&sentence).to_string()
}
