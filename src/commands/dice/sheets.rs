//! Reading a sheet, and setting its stats.

use crate::commands::community::{character_named, player_named};
use crate::commands::verb::{Command, Handler, Verb};
use crate::context::Context;
use crate::english::{and_list, capitalise, counted, duration, possessive};
use crate::grammar::{Words, first_word};
use crate::narration::{lines, paragraph};
use crate::resolve::{self, Outcome, Refusal, excerpt};
use crate::text::{Style, plain};
use crate::world::definition::{Library, SeenBy, SetBy, StatDef, StatDice};
use crate::world::{ChoiceError, Id, Role, World, millis};

pub(in crate::commands) const SHEETS: &[Verb] = &[Verb {
    names: &["sheet", "stats"],
    usage: "sheet [NAME|STAT]\nsheet set STAT NUMBER\nsheet set NAME STAT NUMBER",
    help: "Shows your stats, those of another player's that are open to all, or what one stat is for. 'sheet set' changes one \
           that is yours to set. When you first fill in your sheet that counts at once, for a quarter of an hour or until you \
           roll a stat. After that, and while a request is waiting, a rise takes time to count. Only staff can set another's.",
    handler: Handler::Run(sheet),
}];

const SET_USAGE: &str = "Try 'sheet set STAT NUMBER'.";

/// Someone whose sheet is asked for.
struct SheetOwner {
    id: Id,
    /// What the asker called them.
    name: String,
}

/// A stat that is no more secret than `access`. Any other is as if it did not exist.
pub(super) fn stat_named<'l>(
    library: &'l Library,
    name: &str,
    access: SeenBy,
) -> Result<&'l StatDef, Refusal> {
    match library.stat(&name.to_lowercase()) {
        Some(stat) if stat.seen_by <= access => Ok(stat),
        _ => Err(format!(
            "There is no stat called \"{}\". 'sheet' lists yours, and 'help roll' explains dice.",
            excerpt(name)
        )
        .into()),
    }
}

fn is_staff(command: &Command) -> bool {
    command.vocabulary.role > Role::Player
}

/// The most secret stats of someone's that the typist may see.
fn access(command: &Command, owner: Id) -> SeenBy {
    if is_staff(command) {
        SeenBy::Staff
    } else if owner == command.me() {
        SeenBy::Owner
    } else {
        SeenBy::Everyone
    }
}

/// A player's sheet goes by their name and never by their face, or it would tie the one to the other. Staff can
/// also name a creature that is here.
fn owner_named(
    context: &mut Context,
    command: &Command,
    name: &str,
) -> Result<SheetOwner, Refusal> {
    let player = if name.is_empty() || name.eq_ignore_ascii_case("me") {
        Ok(command.actor.into())
    } else {
        player_named(context, name)
    };
    let world = &context.world;
    let miss = match player {
        Ok(player) => {
            return Ok(SheetOwner {
                id: player.id(),
                name: world.name_of(player).to_owned(),
            });
        }
        Err(miss) if character_named(world, name).is_ok() => return Err(miss),
        Err(miss) => miss,
    };
    let view = context.view(command.me());
    match resolve::person(&view, &Words::new(name).list()) {
        Ok(id) if is_staff(command) && !world.is_player(id) => Ok(SheetOwner {
            id,
            name: plain(&view.the(id)),
        }),
        Ok(_) => Err("A sheet goes by a player's own name. 'who' lists those who are on.".into()),
        Err(question) if question.is_question() => Err(question),
        Err(_) => Err(miss),
    }
}

fn sheet(context: &mut Context, command: &Command) -> Outcome {
    let me = command.me();
    let library = context.world.library();
    let own_access = access(command, me);
    if library.stats.iter().all(|stat| stat.seen_by > own_access) {
        return Err("Nobody has a sheet here. You can still 'roll 2d6'.".into());
    }
    let (first, rest) = first_word(command.rest);
    if first.eq_ignore_ascii_case("set") {
        return set(context, command, rest);
    }
    let text = match stat_named(library, command.rest, own_access) {
        Ok(stat) => explain(library, stat),
        Err(_) => {
            let owner = owner_named(context, command, command.rest)?;
            show(&context.world, &owner, access(command, owner.id))
        }
    };
    context.tell(me, text);
    Ok(())
}

fn show(world: &World, owner: &SheetOwner, access: SeenBy) -> String {
    let mut shown: Vec<&StatDef> = world.library().stats.iter().collect();
    shown.retain(|stat| stat.seen_by <= access);
    let heading = format!("{} sheet", capitalise(&possessive(&owner.name, false)));
    if shown.is_empty() {
        return format!("{heading} is private.");
    }
    let mut rows = vec![Style::Title.paint(&heading)];
    for stat in &shown {
        let value = world.stat(owner.id, stat);
        let mut row = format!("  {}: {value} of {}", capitalise(&stat.id), stat.range.1);
        if access > SeenBy::Everyone
            && let Some((value, wait)) = world.rise_of(owner.id, stat)
        {
            row += &format!(", rising to {value} in {}", duration(wait));
        }
        row += match stat.seen_by {
            SeenBy::Everyone => "",
            SeenBy::Owner => " (secret)",
            SeenBy::Staff => " (staff only)",
        };
        rows.push(row);
    }
    if access > SeenBy::Everyone && world.is_player(owner.id) {
        rows.push(footnote(world, owner.id, &shown));
    }
    lines(rows)
}

fn footnote(world: &World, owner: Id, shown: &[&StatDef]) -> String {
    let set_by = |setter: SetBy| -> Vec<&str> {
        let stats = shown.iter().filter(|stat| stat.set_by == setter);
        stats.map(|stat| stat.id.as_str()).collect()
    };
    let mut sentences = Vec::new();
    let bought = set_by(SetBy::Points);
    if !bought.is_empty() {
        let left = points(world.points_left(owner));
        sentences.push(format!(
            "{} left for {}.",
            capitalise(&left),
            and_list(&bought)
        ));
    }
    if bought.is_empty() && set_by(SetBy::Owner).is_empty() {
        sentences.push("'sheet STAT' explains one.".to_owned());
    } else {
        sentences
            .push("'sheet STAT' explains one, and 'sheet set STAT NUMBER' changes it.".to_owned());
    }
    paragraph(sentences)
}

fn points(count: i32) -> String {
    if count > 0 {
        counted(count as usize, "point")
    } else {
        "no points".to_owned()
    }
}

fn explain(library: &Library, stat: &StatDef) -> String {
    let (least, most) = stat.range;
    let range = format!(
        "It runs from {least} to {most}, and starts at {}.",
        stat.starting_value()
    );
    let dice = match &stat.dice {
        StatDice::Plus(dice) => format!("A roll adds it to {dice}."),
        StatDice::Pool(die) => format!("A roll throws one {die} for each point in it."),
        StatDice::Under(dice) => format!("A roll succeeds if {dice} comes to no more than it."),
        StatDice::Never => "It is not rolled.".to_owned(),
    };
    let seen = match stat.seen_by {
        SeenBy::Everyone => "Anyone can see it.",
        SeenBy::Owner => "Only you and staff can see yours.",
        SeenBy::Staff => "Only staff can see it.",
    };
    let settling = duration(millis(library.sheet.settles));
    let set = match stat.set_by {
        SetBy::Owner => format!("You set it as you like, and a rise takes {settling}."),
        SetBy::Points => format!("You set it from your points, and a rise takes {settling}."),
        SetBy::Staff => "It is not yours to set.".to_owned(),
    };
    let heading = Style::Title.paint(&format!("{}:", capitalise(&stat.id)));
    paragraph([&heading, &stat.help, &range, &dice, seen, &set])
}

fn set(context: &mut Context, command: &Command, text: &str) -> Outcome {
    let mut words: Vec<&str> = text.split([' ', '=', '/']).collect();
    words.retain(|word| !matches!(*word, "" | "to"));
    let [name @ .., stat, number] = &words[..] else {
        return Err(SET_USAGE.into());
    };
    if !name.is_empty() && !is_staff(command) {
        return Err(format!("You can set only your own stats. {SET_USAGE}").into());
    }
    let library = context.world.definition.library.clone();
    let stat = stat_named(&library, stat, access(command, command.me()))?;
    let value = match number.parse() {
        Ok(value) if stat.nearest(value) == value => value,
        _ => {
            let (least, most) = stat.range;
            return Err(format!("{} runs from {least} to {most}.", capitalise(&stat.id)).into());
        }
    };
    if name.is_empty() {
        return choose(context, command, stat, value);
    }
    let owner = owner_named(context, command, &name.join(" "))?;
    grant(context, command, &owner, stat, value);
    Ok(())
}

fn choose(context: &mut Context, command: &Command, stat: &StatDef, value: i32) -> Outcome {
    let me = command.me();
    let id = &stat.id;
    let chosen = context.world.choose_stat(command.actor, stat, value);
    chosen.map_err(|error| match error {
        ChoiceError::NotTheirs => format!("You cannot set your own {id}."),
        ChoiceError::Beyond(least, most) => {
            format!("After all that has befallen you, you can set your {id} only from {least} to {most}.")
        }
        ChoiceError::Lacks(count) => {
            format!("You are {} short. Lowering another stat frees some.", points(count))
        }
    })?;
    let world = &context.world;
    let mut text = match world.rise_of(me, stat) {
        Some((_, wait)) => format!("Your {id} will rise to {value} in {}.", duration(wait)),
        None => format!("You now have {value} in {id}."),
    };
    if stat.set_by == SetBy::Points {
        text += &format!(" That leaves you {}.", points(world.points_left(me)));
    }
    context.tell(me, text);
    Ok(())
}

fn grant(context: &mut Context, command: &Command, owner: &SheetOwner, stat: &StatDef, value: i32) {
    let id = &stat.id;
    let was = context.world.stat(owner.id, stat);
    context.world.grant_stat(owner.id, stat, value);
    let name = &owner.name;
    context.audit(
        command.actor,
        format!("sheet set {name} {id} {value} (was {was})"),
    );
    let whose = possessive(name, false);
    context.tell(
        command.me(),
        format!("You change {whose} {id} from {was} to {value}."),
    );
    if stat.seen_by < SeenBy::Staff && owner.id != command.me() {
        let notice = format!("Staff have changed your {id} from {was} to {value}.");
        context.inform(&[owner.id], &Style::Aside.paint(&notice));
    }
}
