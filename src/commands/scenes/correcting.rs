//! Correcting and withdrawing one's last pose. Neither touches what `recall` and reports have of it.

use super::checks::{own_scene, reader};
use super::reading::WITHDRAWN;
use crate::commands::speaking::{EMOTES, SPEECH, draft_emote, in_lines};
use crate::commands::verb::{Command, Handler};
use crate::context::{Context, Correction};
use crate::grammar::first_word;
use crate::logs;
use crate::resolve::{Outcome, Refusal};
use crate::rules;
use crate::sessions::PoseForm;
use crate::text::{Style, plain};
use crate::world::definition::Manner;
use crate::world::{Action, Id, Millis, Speech};

/// How long a pose can be changed for, and how often.
const CHANGEABLE_MS: Millis = 30 * 60_000;
const MOST_CORRECTIONS: usize = 5;
/// The most scenes in one room whose logs are put right. The author's own is the first.
const MOST_LOGS_AMENDED: usize = 8;
/// How many characters of a pose are shown, to say which is withdrawn.
const OPENING_LENGTH: usize = 60;

/// The typist's last pose, with what the logs have for it.
fn last_pose(context: &Context, me: Id) -> Result<Correction, Refusal> {
    let (scene, _) = own_scene(context, me)?;
    let pose = context
        .sessions
        .get(me)
        .and_then(|session| session.scene.last_pose.clone());
    let mut pose = pose
        .filter(|pose| pose.scene == scene.number() && context.world.now < pose.at + CHANGEABLE_MS)
        .ok_or("You have no pose to change. It must be your last in this scene, and under half an hour old.")?;
    pose.entries.sort_by_key(|&(log, _)| log != scene.number());
    let mut entries = Vec::new();
    for &(log, number) in pose.entries.iter().take(MOST_LOGS_AMENDED) {
        if context.world.scenes.get(log).is_some()
            && let Some(entry) = logs::entry(&reader(context), log, number)?
        {
            entries.push((log, number, entry));
        }
    }
    Ok(Correction { pose, entries })
}

fn opening_of(text: &str) -> String {
    let text = plain(text).replace('\n', " ");
    match text.char_indices().nth(OPENING_LENGTH) {
        // Dots alone would read as words that were not heard.
        Some((end, _)) => {
            let whole_words = text[..end]
                .rsplit_once(' ')
                .map_or(&text[..end], |(words, _)| words);
            format!("{whole_words} [and the rest]")
        }
        None => text,
    }
}

pub(super) fn withdraw(context: &mut Context, me: Id) -> Outcome {
    let Correction { pose, entries } = last_pose(context, me)?;
    for (log, number, mut entry) in entries {
        for version in &mut entry.versions {
            version.is_withdrawn = true;
        }
        context
            .archive
            .write(logs::put_entry(log, number, &entry).0);
    }
    // Each is shown their own wording of it, which tells them nothing new of who it was.
    for one in &pose.readers {
        if let Some(id) = context.world.find(&one.character)
            && !context.world.blocked(me, id)
        {
            let opening = Style::Authored.paint(&opening_of(&one.text));
            context.inform(
                &[id],
                &format!("{} {opening}", Style::Aside.paint(WITHDRAWN)),
            );
        }
    }
    if let Some(session) = context.sessions.get_mut(me) {
        session.scene.last_pose = None;
    }
    Ok(())
}

/// The words of a correction, which may be typed as the whole command again. One that would be a different command is
/// refused, or "whisper bob" and the secret after it would be said aloud.
fn new_wording(
    context: &Context,
    command: &Command,
    form: Option<&PoseForm>,
    typed: &str,
) -> Result<String, Refusal> {
    const ONLY_WORDS: &str = "A correction changes only the words, and not how or to whom they were said. 'scene undo' withdraws the pose.";
    let (word, rest) = first_word(typed);
    let is_emote = EMOTES.iter().any(|verb| verb.names.contains(&word));
    let speaking = SPEECH.iter().find(|verb| verb.names.contains(&word));
    match (form, speaking.map(|verb| &verb.handler)) {
        (Some(PoseForm::Emote(_)), None) if is_emote => Ok(in_lines(rest)?.to_string()),
        (Some(PoseForm::Emote(_)), Some(_)) => Err(ONLY_WORDS.into()),
        (Some(PoseForm::Spoken(old)), Some(Handler::Read(read))) => {
            let again = Command {
                verb: word,
                rest,
                ..*command
            };
            match read(context, &again)? {
                Action::Say(new)
                    if new.voice == old.voice
                        && new.listener.is_none_or(|id| Some(id) == old.listener) =>
                {
                    Ok(new.words)
                }
                _ => Err(ONLY_WORDS.into()),
            }
        }
        _ => Ok(in_lines(typed.trim_start_matches([':', ';']).trim_start())?.to_string()),
    }
}

pub(super) fn correct(context: &mut Context, command: &Command, typed: &str) -> Outcome {
    let me = command.me();
    let correction = last_pose(context, me)?;
    let pose = &correction.pose;
    if context.world.still(pose.author).is_none() {
        return Err(
            "You have changed your looks since that pose, and a correction would give you away."
                .into(),
        );
    } else if pose.corrections >= MOST_CORRECTIONS {
        return Err(format!(
            "A pose can be corrected {MOST_CORRECTIONS} times. 'scene undo' withdraws it."
        )
        .into());
    }
    let text = new_wording(context, command, pose.form.as_ref(), typed)?;
    if text.trim_matches(['"', ' ']).is_empty() {
        return Err("Give the whole of it as it should be, as in 'scene redo shakes the rain from her hat.'".into());
    }
    let action = match &pose.form {
        Some(PoseForm::Emote(manner)) => {
            let adverb = match manner {
                Manner::Plain => None,
                Manner::Subtler => Some("quietly"),
                Manner::Bolder => Some("loudly"),
            };
            Action::Emote(draft_emote(&context.view(me), &text, adverb)?)
        }
        Some(PoseForm::Spoken(speech)) => {
            let listener = speech.listener;
            if listener.is_some_and(|id| {
                !context.world.exists(id) || context.world[id].node() != context.world[me].node()
            }) {
                return Err("Whoever that was said to has gone. 'scene undo' withdraws it.".into());
            }
            Action::Say(Speech {
                words: text.trim_matches(['"', '“', '”']).to_owned(),
                ..speech.clone()
            })
        }
        None => {
            return Err(
                "Only your own speech or emote can be corrected. 'scene undo' withdraws this."
                    .into(),
            );
        }
    };
    context.unfinished.correction = Some(correction);
    let outcome = rules::perform(context, command.actor, action);
    context.unfinished.correction = None;
    outcome
}
