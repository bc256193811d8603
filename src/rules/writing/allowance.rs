//! How much one account may write and post in a day.

use serde::{Deserialize, Serialize};

use crate::archive::Unread;
use crate::context::Context;
use crate::resolve::Outcome;
use crate::world::{Actor, Millis};

const DAY_MS: Millis = 24 * 3600 * 1000;
const MOST_CHARACTERS: usize = 200_000;
const MOST_LETTERS: usize = 30;

/// What an account has used since its day began.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct DailyInk {
    ends: Millis,
    characters: usize,
    letters: usize,
}

fn key(context: &Context, actor: Actor) -> String {
    format!("ink/{}", context.world.character(actor).account.0)
}

impl DailyInk {
    pub fn of(context: &Context, actor: Actor) -> Result<Self, Unread> {
        let now = context.world.now;
        Ok(match context.archive.get::<Self>(&key(context, actor))? {
            Some(used) if used.ends > now => used,
            _ => Self {
                ends: now + DAY_MS,
                ..Self::default()
            },
        })
    }

    pub fn spend_ink(&mut self, characters: usize) -> Outcome {
        self.characters += characters;
        if self.characters > MOST_CHARACTERS {
            return Err(format!(
                "Your hand is too cramped. You can write {MOST_CHARACTERS} characters in a day."
            )
            .into());
        }
        Ok(())
    }

    pub fn spend_letter(&mut self) -> Outcome {
        self.letters += 1;
        if self.letters > MOST_LETTERS {
            return Err(format!("You can post {MOST_LETTERS} letters in a day.").into());
        }
        Ok(())
    }

    pub fn save(&self, context: &mut Context, actor: Actor) {
        context.archive.put(key(context, actor), self);
    }
}
