//! The values within entries that have fields or arguments of their own.

use super::forms::ValueForm::{self, *};
use super::forms::{FormatField, IdTarget, members};
use crate::grammar::Prep;
use crate::world::Role;
use crate::world::definition as types;

pub(super) const fn field(
    name: &'static str,
    form: ValueForm,
    default: &'static str,
    help: &'static str,
) -> FormatField {
    FormatField {
        name,
        form,
        default,
        help,
    }
}

pub(super) const PREP: ValueForm = Choice(members::<Prep>);
pub(super) const LID: ValueForm = Choice(members::<types::Lid>);
pub(super) const BAND: ValueForm = Choice(members::<types::Band>);
pub(super) const NOTICE: ValueForm = Choice(members::<types::Notice>);
pub(super) const STANCE: ValueForm = Choice(members::<types::Stance>);
pub(super) const PROTOTYPE: ValueForm = Id(IdTarget::Prototype);
pub(super) const SENSE: ValueForm = Id(IdTarget::Sense);
pub(super) const EFFECT: ValueForm = Id(IdTarget::Effect);
pub(super) const LANGUAGE: ValueForm = Id(IdTarget::Language);
pub(super) const STAT: ValueForm = Id(IdTarget::Stat);
pub(super) const BY_SENSE: ValueForm = Map(&SENSE, &Number);
pub(super) const LABELS: ValueForm = List(&Label);
const ENTITY: ValueForm = Id(IdTarget::Entity);
const MARK: ValueForm = Id(IdTarget::Mark);
const TIMED: ValueForm = Id(IdTarget::TimedEvent);
const PAIR: ValueForm = Tuple(&[Number, Number]);
const POSITIONS: ValueForm = List(&Choice(members::<types::Position>));
const WAS: FormatField = field("was", Label, "", "The id that it had before.");
const ID: FormatField = field("id", Label, "", "The word by which the files name it.");

#[rustfmt::skip]
static CONDITION: ValueForm = Call(members::<types::Condition>, &[
    ("Is", &[Label, Datum]), ("AtLeast", &[Label, Number]), ("Role", &[Choice(members::<Role>)]), ("Running", &[TIMED]),
    ("Has", &[Label]), ("Trait", &[Label]), ("Marked", &[MARK]), ("Knows", &[LANGUAGE, Number]), ("Stance", &[STANCE]),
    ("Context", &[EFFECT, Label]), ("Chance", &[Number]), ("Stat", &[STAT, Number]), ("Roll", &[Label, Number]),
    ("Id", &[Id(IdTarget::Model)]), ("Within", &[ENTITY]), ("Hours", &[Label, Label]), ("During", &[Label]),
    ("Date", &[Number]), ("Typed", &[Label]), ("Run", &[Label]), ("Affords", &[Number]),
    ("Not", &[Again(&CONDITION)]), ("Of", &[ENTITY, Again(&CONDITION)]),
]);
pub(super) const CONDITIONS: ValueForm = List(&CONDITION);

#[rustfmt::skip]
static ACTION: ValueForm = Call(members::<types::Instruction>, &[
    ("Show", &[Record(&EVENT)]), ("Tell", &[Template]), ("Refuse", &[Template]), ("Send", &[Record(SENDING)]),
    ("Say", &[Template]), ("Shout", &[Template]), ("SayIn", &[LANGUAGE, Template]), ("Set", &[Label, Datum]),
    ("Add", &[Label, Number]), ("Start", &[TIMED]), ("Stop", &[TIMED]), ("Signal", &[Label]), ("After", &[Number, Label]),
    ("Move", &[PREP, ENTITY]), ("Go", &[Label]), ("Make", &[PROTOTYPE, PREP, ENTITY]), ("Offer", &[PROTOTYPE]),
    ("Consume", &[Label]), ("Effect", &[Record(EFFECT_CHANGE)]), ("Mark", &[MARK]), ("Unmark", &[MARK]), ("Grant", &[Label]),
    ("Revoke", &[Label]), ("Adjust", &[STAT, Number]), ("Teach", &[LANGUAGE, Number, Number]), ("Forget", &[LANGUAGE]),
    ("Perception", &[SENSE, Number, Number]), ("Stance", &[STANCE]), ("Pose", &[Prose]), ("Charge", &[Number, List(&ACTION)]),
    ("Reward", &[Number]), ("As", &[ENTITY, List(&ACTION)]), ("OneOf", &[List(&ACTION)]), ("Run", &[Label]),
    ("Each", &[Call(members::<types::Extent>, &[("Context", &[EFFECT])]), List(&ACTION)]),
]);

#[rustfmt::skip]
const TRIGGER: ValueForm = Call(members::<types::Trigger>, &[
    ("Verb", &[Label]), ("Before", &[Label]), ("After", &[Label]), ("At", &[Label]), ("Every", &[Number]), ("Signal", &[Label]),
    ("Heard", &[Label]), ("Told", &[Label]), ("Given", &[Label]), ("Command", &[Record(COMMAND)]), ("Paid", &[Number]),
]);

#[rustfmt::skip]
pub(super) const REACTION: &[FormatField] = &[
    field("on", TRIGGER, "", "The occasion that sets it off."),
    field("was", Label, "", "The name that its signal had before."),
    field("when", CONDITIONS, "", "Conditions, all of which must hold."),
    field("then", List(&ACTION), "", "What it does, in order."),
    field("otherwise", Template, "", "What the actor is told if no reaction to the verb was run."),
    field("help", Paragraphs, "", "What 'help' says of its verb."),
    field("usage", Prose, "", "How its verb is typed. With one, the verb takes any words."),
];

#[rustfmt::skip]
const COMMAND: &[FormatField] = &[
    field("usage", Prose, "", "What is typed, with its arguments: bet <stake:number>."),
    field("help", Prose, "", "What 'help' says of the command."),
];

#[rustfmt::skip]
const SENDING: &[FormatField] = &[
    field("to", ENTITY, "", "The room that the actor is sent to, or something in it."),
    field("leaves", Prose, "", "What they are seen to do as they go: [fall] in."),
    field("arrives", Prose, "", "What they are seen to do as they come: [land]."),
];

#[rustfmt::skip]
const EFFECT_CHANGE: &[FormatField] = &[
    field("effect", EFFECT, "", "The effect that changes."),
    field("state", Label, "", "The state that it is put in."),
    field("volume", Number, "the whole room", "Cubic metres. Less than the room makes a cloud."),
    field("seconds", Number, "until changed", "How long it lasts."),
];

#[rustfmt::skip]
static EVENT: [FormatField; 10] = [
    field("text", Template, "", "What is read by whoever perceives it."),
    field("sense", SENSE, "sight, or sound if it has sons", "The sense that it reaches."),
    field("sons", Number, "4", "The loudness of a sound."),
    field("notice", NOTICE, "Normal", "How far off it is noticed, in any sense but sound."),
    field("strength", Number, "", "Decibels at the source, in place of sons or notice."),
    field("timbre", Label, "", "The kind of sound that it is."),
    field("glows", Flag, "false", "It is seen in the dark."),
    field("variants", List(&Record(VARIANT)), "", "Other wordings. The first that fits an observer is used."),
    field("parts", List(&Record(&EVENT)), "", "Events that make it up."),
    field("scope", Choice(members::<types::Scope>), "Here", "Where it happens all at once."),
];
const MOMENT: ValueForm = Either(&Template, &Record(&EVENT));

#[rustfmt::skip]
const VARIANT: &[FormatField] = &[
    field("text", Template, "", "The wording."),
    field("within", BAND, "", "It is for those no farther off than this."),
    field("beyond", BAND, "", "It is for those at least this far off."),
    field("faint", Flag, "false", "It is for those who barely perceive the event."),
    field("unseen", Flag, "false", "It is for those who cannot see its source."),
    field("needs", Label, "", "It is for those with this trait."),
];

#[rustfmt::skip]
pub(super) const TIMED_EVENT: &[FormatField] = &[
    ID,
    WAS,
    field("during", Record(&EVENT), "", "What those who look, listen or walk in perceive meanwhile."),
    field("begins", MOMENT, "", "What is shown as it starts."),
    field("ends", MOMENT, "", "What is shown as it stops."),
    field("seconds", Number, "until it is stopped", "How long it lasts."),
    field("running", Flag, "false", "It is in progress from the start."),
    field("ambient", Number, "0", "Sons that it adds to the noise meanwhile."),
    field("parted", MOMENT, "", "It ends with this once whoever started it is no longer nearby."),
];

#[rustfmt::skip]
pub(super) const NOTE: &[FormatField] = &[
    field("text", Template, "", "A sentence that is added to the description."),
    field("run", Label, "", "A script's function that gives the sentence instead."),
    field("when", CONDITIONS, "", "It shows only while these conditions hold."),
    field("needs", Label, "", "Only those with this trait read it."),
    field("announce", Template, "", "What is shown when it comes to hold."),
];

#[rustfmt::skip]
pub(super) const CONTAINER: &[FormatField] = &[
    field("mouth", Number, "30", "The longest thing that goes in, in centimetres."),
    field("capacity", Number, "10", "The kilograms that it holds."),
    field("lid", LID, "no lid", "How its lid starts."),
];

#[rustfmt::skip]
pub(super) const HIDING: &[FormatField] = &[
    field("by", Choice(members::<types::Finding>), "Search", "How it is found."),
    field("when", CONDITIONS, "", "Conditions for a search to find it."),
    field("for_all", Flag, "false", "Once one has found it, everyone has."),
    field("seconds", Number, "for good", "How long it stays found."),
    field("found", Template, "", "What the searcher is told."),
];

#[rustfmt::skip]
pub(super) const WAY_OF_WEARING: &[FormatField] = &[
    field("on", POSITIONS, "", "The positions that it takes."),
    field("layer", Choice(members::<types::Layer>), "Clothing", "Its layer, from the inside out."),
    field("rank", Number, "0", "Its order within the layer. The higher is outside."),
    field("hides", POSITIONS, "", "Further positions that it hides."),
    field("sheer", Flag, "false", "It hides nothing."),
];

#[rustfmt::skip]
pub(super) const DISGUISE: &[FormatField] = &[
    field("appearance", Label, "", "What those who are fooled see, without an article."),
    field("quality", Number, "0", "Decibels added to the wearer's skill."),
];

pub(super) const WRITING_FORM: ValueForm = Choice(members::<types::WritingForm>);

#[rustfmt::skip]
pub(super) const WRITING: &[FormatField] = &[
    field("form", WRITING_FORM, "Sheet", "What sort of thing to write on it is."),
    field("text", Either(&Paragraphs, &List(&Paragraphs)), "", "What is already written: one text, or one for each page."),
    field("language", LANGUAGE, "", "The language of that text."),
    field("read_only", Flag, "false", "Players cannot add to it."),
    field("needs_pen", Flag, "false", "Players need a pen to add to it."),
    field("erasable", Flag, "false", "Anyone can wipe a page of it."),
    field("sealed", Flag, "false", "It starts sealed."),
    field("pages", Number, "50", "How many pages a book has."),
    field("notes", Number, "20", "How many notes a board takes."),
    field("reserved", Number, "1209600", "For how many seconds a note on a board is its pinner's alone."),
    field("paper", PROTOTYPE, "note", "What writing on a board makes."),
];

#[rustfmt::skip]
pub(super) const SHOP: &[FormatField] = &[
    field("sells", List(&Record(WARE)), "", "What it sells."),
    field("buys", List(&Record(WARE)), "", "What it buys, with whatever is like that."),
    field("open", CONDITIONS, "always", "Conditions for it to serve a customer."),
    field("closed", Template, "", "What a customer reads when it is not open."),
    field("greeting", Template, "", "What a customer reads above the list."),
    field("thanks", Template, "", "What a customer reads after a deal."),
    field("too_poor", Template, "", "What a customer reads who cannot pay."),
    field("sold_out", Template, "", "What a customer reads when a limit is reached."),
    field("no_interest", Template, "", "What a customer reads who offers what it does not buy."),
];

#[rustfmt::skip]
const WARE: &[FormatField] = &[
    field("thing", PROTOTYPE, "", "What changes hands."),
    field("price", Number, "", "In the smallest coin."),
    field("limit", PAIR, "", "No more than so many in so many seconds."),
    field("refill", Number, "", "The price to someone who holds what the last one left."),
];

#[rustfmt::skip]
pub(super) const FARE: &[FormatField] = &[
    field("servings", Number, "1", "How many times it can be eaten or drunk from."),
    field("leaves", PROTOTYPE, "", "What takes its place when it is finished."),
];

#[rustfmt::skip]
pub(super) const LEASE: &[FormatField] = &[
    field("price", Number, "", "For one term, in the smallest coin."),
    field("term", Number, "sold outright", "The seconds that one payment buys."),
];

#[rustfmt::skip]
pub(super) const TERRAIN: &[FormatField] = &[
    ID,
    WAS,
    field("name", Label, "", "What a cell of it is called."),
    field("description", Paragraphs, "", "What 'look' shows there."),
    field("variations", List(&Prose), "", "Sentences of which each cell shows one."),
    field("prep", PREP, "On", "The word for being there."),
    field("ambient", Number, "1", "Its noise, in sons."),
    field("symbol", Letter, "", "Its letter on maps."),
    field("impassable", Prose, "", "The refusal, if nobody can walk into it."),
    field("water", Flag, "false", "Only a vehicle that floats goes on it."),
];

#[rustfmt::skip]
pub(super) const REGION: &[FormatField] = &[
    field("shape", Call(members::<types::Shape>, &[("Box", &[PAIR, PAIR]), ("Circle", &[PAIR, Number]), ("Map", &[PAIR, LABELS])]), "", "The cells that it covers."),
    field("terrain", Id(IdTarget::Terrain), "", "What lies there."),
    field("height", Number, "", "The level of the ground, in cells."),
    field("depth", Number, "0", "How many cells one can go down."),
];

#[rustfmt::skip]
pub(super) const SENSE_DECLARED: &[FormatField] = &[
    ID,
    WAS,
    field("falloff", Number, "20", "Decibels lost with each band."),
    field("needs", Label, "", "Only those with this trait have it."),
    field("contact", Flag, "false", "It reaches only those who are adjacent, as touch does."),
    field("through_open", Number, "0", "The share that passes an open exit."),
    field("through_closed", Number, "0", "The share that passes a closed one."),
];

#[rustfmt::skip]
pub(super) const EFFECT_DECLARED: &[FormatField] = &[
    ID,
    WAS,
    field("indoors", Flag, "false", "A state that is set on an area or the world reaches its indoor rooms too."),
    field("states", List(&Record(EFFECT_STATE)), "", "Its states, of which the first is the default."),
];

#[rustfmt::skip]
const EFFECT_STATE: &[FormatField] = &[
    ID,
    WAS,
    field("from", Number, "", "The amount to the cubic metre from which it holds."),
    field("text", Prose, "", "A sentence for 'look'."),
    field("begins", Prose, "", "What people are told when it sets in."),
    field("ends", Prose, "", "What they are told when it lifts."),
    field("cloud", Label, "", "The name of a patch of it."),
    field("senses", BY_SENSE, "", "Decibels added to each sense."),
    field("sight", BAND, "", "The farthest band at which anything is seen."),
    field("blinds", Flag, "false", "Nothing is seen at all."),
    field("prevents", Map(&Label, &Prose), "", "Verbs that cannot be used in it, each with the refusal."),
];

#[rustfmt::skip]
pub(super) const MATERIAL: &[FormatField] = &[
    ID,
    WAS,
    field("density", Number, "0", "Kilograms to the litre."),
    field("colour", Label, "", "Its colour, for generated descriptions."),
    field("texture", Label, "", "Its texture, for generated descriptions."),
    field("damaged", Label, "", "What it is like when damaged."),
    field("shines", Flag, "false", "It gleams from afar."),
    field("passes", BY_SENSE, "", "The share of each sense that passes a closed door or lid of it."),
];

#[rustfmt::skip]
pub(super) const MARK_DECLARED: &[FormatField] = &[
    ID,
    WAS,
    field("text", Template, "", "A sentence of its bearer's description."),
    field("on", POSITIONS, "always", "It shows while one of these positions is bare."),
    field("blocks", Flag, "false", "Nothing can be put on there."),
    field("heals", Number, "never", "Seconds until it goes."),
    field("healed", Template, "", "What its bearer is told then."),
    field("scar", MARK, "", "The mark that it may leave."),
    field("scar_chance", Number, "1", "The chance of that."),
    field("hair", Label, "", "The colour that it dyes the hair."),
    field("disguise", Record(DISGUISE), "", "What it makes its bearer seem."),
    field("perception", BY_SENSE, "", "Decibels added to its bearer's senses."),
];

#[rustfmt::skip]
pub(super) const STAT_DECLARED: &[FormatField] = &[
    ID,
    WAS,
    field("range", PAIR, "", "The least and the most."),
    field("start", Number, "the least", "What everyone begins with."),
    field("seen_by", Choice(members::<types::SeenBy>), "Owner", "Who can see it."),
    field("set_by", Choice(members::<types::SetBy>), "Staff", "Who can set it."),
    field("dice", Call(members::<types::StatDice>, &[("Plus", &[Label]), ("Pool", &[Label]), ("Under", &[Label])]), "Plus(\"2d6\")", "How it is rolled."),
    field("help", Prose, "", "What 'sheet' says of it."),
];

#[rustfmt::skip]
pub(super) const SHEET: &[FormatField] = &[
    field("points", Number, "0", "How far in all a player may raise stats above their start."),
    field("settles", Number, "3600", "Seconds until a stat that its owner has raised counts."),
    field("pickpocket", Tuple(&[Label, Label]), "2d6 each", "What a thief rolls, and what the pocket's owner rolls."),
];

#[rustfmt::skip]
pub(super) const CALENDAR: &[FormatField] = &[
    field("pace", Number, "1", "How many of its seconds pass in a real one."),
    field("starts", Record(FIRST_MOMENT), "", "What the clock is set to when a game first has this calendar."),
    field("year", Number, "1", "The number of the year that it starts in."),
    field("hours", Number, "24", "Hours in a day."),
    field("days", LABELS, "Monday to Sunday", "The days of the week."),
    field("months", List(&Record(MONTH)), "", "The months, in order."),
    field("parts", List(&Record(DAY_PART)), "morning, afternoon, evening and night", "The parts of the day, from the earliest."),
    field("date", Template, "", "The sentence in which 'time' gives the date."),
];

#[rustfmt::skip]
const FIRST_MOMENT: &[FormatField] = &[
    field("time", Label, "", "The time of day: 9:00."),
    field("day", Number, "1", "The day of the month."),
    field("month", Label, "the first", "The name of the month."),
];

#[rustfmt::skip]
const MONTH: &[FormatField] = &[
    field("name", Label, "", "What the month is called."),
    field("days", Number, "", "How many days it has."),
    field("season", Label, "", "The season that it falls in."),
];

#[rustfmt::skip]
const DAY_PART: &[FormatField] = &[
    field("name", Label, "", "As it reads after \"it is\"."),
    field("from", Label, "", "The time when it begins: 6:00."),
    field("light", Label, "", "The state of the light out of doors."),
    field("begins", Prose, "", "What is shown out of doors when it begins."),
    field("sky", Prose, "", "A sentence for those who can see the sky."),
];

#[rustfmt::skip]
pub(super) const LANGUAGE_DECLARED: &[FormatField] = &[
    ID,
    WAS,
    field("name", Label, "", "As it follows \"says in\"."),
    field("description", Prose, "", "What 'languages' says of it."),
    field("common", Flag, "false", "It is spoken unless another is chosen."),
    field("skill", Number, "100 if it is common, or else 0", "What everyone starts with."),
    field("choose", Number, "0", "The skill that a player gets by choosing it."),
    field("lesson", Number, "5", "What a lesson from another player adds."),
    field("obscure", Flag, "false", "Those who know none of it cannot name it."),
    field("sounds", Record(SYLLABLES), "", "What its words are made of, to those who do not know them."),
];

#[rustfmt::skip]
const SYLLABLES: &[FormatField] = &[
    field("starts", LABELS, "", "How a syllable can begin."),
    field("vowels", LABELS, "", "What can be in its middle."),
    field("ends", LABELS, "", "How it can end."),
];

#[rustfmt::skip]
pub(super) const SOCIAL: &[FormatField] = &[
    field("verb", Label, "", "The word that is typed."),
    field("group", Label, "", "Its heading in 'help'."),
    field("preps", LABELS, "", "The words that may come before a target, the usual one first."),
    field("needs_target", Flag, "false", "It cannot be done alone."),
    field("reach", Choice(members::<types::Reach>), "Far", "How close one must be. Intimate asks for consent."),
    field("notice", NOTICE, "Normal", "How far off it is noticed."),
    field("alone", Template, "", "Its wording without a target."),
    field("toward", Template, "", "Its wording with one."),
    field("with", Template, "", "Its wording with something carried."),
    field("sound", Tuple(&[Number, Label]), "", "Sons, and what it is to those who only hear it."),
    field("asks", Template, "", "What is asked, after \"Ann moves to\"."),
    field("returned", Template, "", "The act and its return."),
    field("countered", Template, "", "What the target does instead, after \"but\"."),
    field("stays_close", Flag, "false", "It leaves the two close."),
    field("pose", Prose, "", "What one is then seen to be doing."),
    field("puts", Flag, "false", "With a thing and a place, it does what 'put' does."),
    field("aims", Flag, "false", "A place says where it is aimed, and nobody goes there."),
    field("stance", STANCE, "", "The stance that it leaves one in."),
    field("face", Label, "", "The look that it leaves for a while."),
];

#[rustfmt::skip]
pub(super) const ADVERBS: &[FormatField] = &[
    field("subtler", LABELS, "", "Those that make an act noticed less far off."),
    field("plain", LABELS, "", "Those that make no difference to that."),
    field("bolder", LABELS, "", "Those that make it noticed farther off."),
];

#[rustfmt::skip]
pub(super) const OUTFIT: &[FormatField] = &[
    ID,
    field("garments", List(&PROTOTYPE), "", "What it is made of, from the skin outwards."),
];

#[rustfmt::skip]
pub(super) const PROHIBITION: &[FormatField] = &[
    field("when", CONDITIONS, "", "The conditions under which it holds of someone."),
    field("refusal", Prose, "", "What they are told."),
];

#[rustfmt::skip]
pub(super) const CURRENCY: &[FormatField] = &[
    field("coins", List(&Record(COIN)), "", "Its coins, of which one is worth 1."),
    field("sayings", List(&Tuple(&[Number, Label])), "", "Sums that have a name of their own."),
    field("purse", Number, "0", "What each account is given once."),
    field("allowance", Record(ALLOWANCE), "", "What each account is given from time to time."),
];

#[rustfmt::skip]
const COIN: &[FormatField] = &[
    field("name", Label, "", "What the coin is called."),
    field("plural", Label, "", "Its plural, where the usual rules get it wrong."),
    field("worth", Number, "", "In the smallest coin."),
    field("aliases", LABELS, "", "Other words or signs that players may type for it."),
];

#[rustfmt::skip]
const ALLOWANCE: &[FormatField] = &[
    field("sum", Number, "", "How much is given."),
    field("every", Number, "", "The least seconds between one and the next."),
    field("up_to", Number, "", "It fills no purse past this."),
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_record_has_the_fields_of_the_type_that_it_is_read_into() {
        macro_rules! check {
            ($($record:expr => $type:ident),*) => {$(
                let listed: BTreeSet<&str> = $record.iter().map(|field| field.name).collect();
                assert_eq!(listed, members::<types::$type>().iter().copied().collect());
            )*};
        }
        check!(
            REACTION => Reaction, COMMAND => CommandDef, SENDING => Sending, EFFECT_CHANGE => EffectChange,
            EVENT => EventDef, VARIANT => Variant, TIMED_EVENT => TimedDef, NOTE => Note, CONTAINER => Container,
            HIDING => Hiding, WAY_OF_WEARING => Placement, DISGUISE => Disguise, SHOP => Shop, WARE => Ware, FARE => Fare,
            LEASE => Lease, TERRAIN => Terrain, REGION => Region, SENSE_DECLARED => SenseDef, EFFECT_DECLARED => EffectDef,
            EFFECT_STATE => EffectState, MATERIAL => Material, MARK_DECLARED => MarkDef, STAT_DECLARED => StatDef,
            SHEET => SheetRules, CALENDAR => Almanac, FIRST_MOMENT => FirstMoment, MONTH => Month, DAY_PART => DayPart,
            LANGUAGE_DECLARED => LanguageDef, SYLLABLES => Syllables, SOCIAL => Social, PROHIBITION => Prohibition,
            CURRENCY => Currency, COIN => Coin, ALLOWANCE => Stipend
        );
    }

    /// Serde refuses a bare word for a variant that takes arguments.
    #[test]
    fn each_word_that_takes_arguments_has_them_listed() {
        fn check<T: for<'a> serde::Deserialize<'a>>(form: ValueForm) {
            let Call(words, arguments) = form else {
                panic!("this is no call")
            };
            for word in words() {
                let is_listed = arguments.iter().any(|(listed, _)| listed == word);
                assert_eq!(is_listed, ron::from_str::<T>(word).is_err(), "{word}");
            }
        }
        check::<types::Condition>(CONDITION);
        check::<types::Instruction>(ACTION);
        check::<types::Trigger>(TRIGGER);
    }
}
