//! Telling a builder what came of their order.

use crate::content::{Diagnostic, Severity};
use crate::editing::{BuildOrder, Built, NotBuilt};
use crate::english::capitalise;
use crate::game::engine::Game;
use crate::game::interface::SessionId;
use crate::text::Style;
use crate::world::Millis;

const MOST_FAULTS_SHOWN: usize = 5;
/// How long `confirm` holds good.
const CONFIRM_MS: Millis = 5 * 60_000;

impl Game {
    /// Ends the wait that [`ServerRequest::Build`](crate::game::ServerRequest) began.
    pub fn answer_builder(
        &mut self,
        session: SessionId,
        mut order: Box<BuildOrder>,
        outcome: Result<Built, NotBuilt>,
    ) {
        self.for_player(session, |context, builder| {
            context.tell(builder.id(), wording(&outcome));
            if let Err(NotBuilt::Costly(costs)) = outcome
                && let Some(playing) = context.sessions.get_mut(builder.id())
            {
                order.accepted = costs;
                playing.building.unconfirmed = Some((order, context.world.now + CONFIRM_MS));
            }
        });
        self.run_held(session);
    }
}

fn wording(outcome: &Result<Built, NotBuilt>) -> String {
    match outcome {
        Ok(Built { reply, warnings }) => {
            let mut text = reply.clone();
            for warning in warnings.iter().take(MOST_FAULTS_SHOWN) {
                text += "\n";
                text += &Style::Aside.paint(&format!("Note: {}", in_words(warning)));
            }
            text
        }
        Err(NotBuilt::Refused(why)) => why.clone(),
        Err(NotBuilt::Faulty(faults)) => {
            let errors = faults
                .iter()
                .filter(|each| each.severity == Severity::Error);
            let mut text =
                "That would leave the world with a fault, so nothing has changed.".to_owned();
            for error in errors.take(MOST_FAULTS_SHOWN) {
                let Diagnostic { file, line, .. } = error;
                text += &format!("\n  {} ({file}, line {line})", capitalise(&in_words(error)));
            }
            text
        }
        Err(NotBuilt::Costly(costs)) => format!(
            "Nothing has changed yet, since players may lose by this.\n  {}\nType {} to go ahead.",
            costs.join("\n  "),
            Style::Command.paint("'confirm'")
        ),
    }
}

fn in_words(Diagnostic { message, help, .. }: &Diagnostic) -> String {
    let stop = if help.ends_with(['.', '?']) { "" } else { "." };
    format!("{message}. {}{stop}", capitalise(help))
}
