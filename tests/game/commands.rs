//! Random commands, made of the words that a player in that place might use.

use earshot::grammar::Prep;
use earshot::world::definition::Trigger;
use earshot::world::{Id, World};
use enumset::EnumSet;
use fastrand::Rng;

/// Each form with how often it is drawn. `T` is anything in the room, `M` something of one's own, `P` a person,
/// `R` a preposition, `D` a direction, `S` a social, `V` a builder's verb, `K` a signature and `W` some words with one.
#[rustfmt::skip]
const FORMS: &[(u32, &str)] = &[
    (3, "look"), (3, "look T"), (1, "look in T"), (1, "look P"), (1, "look people"), (1, "where T"), (1, "inventory"), (1, "time"), (1, "weather"), (1, "earshot"),
    (1, "listen"), (1, "listen to P"), (1, "watch T"), (1, "smell"), (1, "taste T"), (1, "touch T"), (1, "sense"), (1, "stop"),
    (5, "D"), (1, "go D"), (1, "enter T"), (1, "exit"), (1, "drive D"), (1, "travel to cairn"), (1, "map"), (3, "leave"), (1, "leave T"),
    (2, "stand R T"), (3, "sit R T"), (1, "kneel R T"), (1, "lie R T"), (2, "lean R P"), (2, "sit R P"), (1, "stand"), (1, "sit"), (1, "pose W"),
    (1, "home"), (1, "hide R T"), (2, "follow P"), (3, "join P"), (6, "approach P"), (6, "approach close to P"), (2, "approach R P"), (2, "approach R T"), (1, "approach"),
    (2, "say W"), (1, "whisper to P W"), (1, "loudly shout W"), (1, "scream W"), (1, "say to tapster ale"), (1, "emote eyes @P and @T \"W\""),
    (1, "ask P about W"), (1, "sing W"), (1, "think W"), (1, "whisper P W"), (1, "quietly emote nods.%r@ whispers, \"W\""),
    (1, "languages"), (1, "speak cant"), (1, "learn cant"), (1, "teach P cant"), (1, "say in cant W"), (1, "fluency P cant 50"),
    (1, "introduce me"), (1, "introduce P to P"), (1, "remember P as the Lanky One"), (1, "forget P"), (1, "acquaintances"), (1, "appearance a tall youth"),
    (2, "S P"), (1, "S T"), (1, "S gently to P \"W"), (1, "S P's hand"), (1, "S P with M"), (2, "hug P"), (1, "kiss P"),
    (10, "accept"), (2, "deny"), (1, "deny P"), (2, "return"), (1, "return with slap"), (1, "counter"), (1, "withdraw"), (1, "requests"), (1, "yes 1"), (1, "S R T"), (1, "hide M R T"), (1, "sit idly R T"), (1, "accept P"),
    (1, "consent accept P"), (1, "consent avoid P"), (1, "consent shun P"), (1, "consent deny P for hug"), (1, "consent return everyone for kiss"),
    (3, "consent forget P"), (1, "consent forget figure"), (1, "consent forget everyone"), (1, "consent"), (1, "block P"), (3, "unblock P"), (1, "unblock figure"),
    (10, "get T"), (1, "get all"), (1, "get two coins"), (1, "get all from T"), (4, "drop M"), (1, "drop all"), (6, "put M R T"), (2, "put M R P"),
    (1, "throw M at T"), (1, "throw M D"), (2, "put M in M"), (1, "put T R T"), (1, "put all in T"), (3, "open T"), (2, "close T"), (1, "light T"), (1, "extinguish T"),
    (6, "wear M"), (2, "wear T"), (1, "wear all"), (1, "wear M inside"), (1, "wear M on right hand"), (3, "remove M"), (1, "remove all"),
    (1, "dress P in M"), (1, "undress T"), (1, "prefer M"), (3, "give M to P"), (2, "trade M for T"), (3, "V T"), (1, "V"),
    (1, "page P W"), (1, "reply W"), (1, "ooc W"), (1, "who"), (1, "recall"), (1, "report W"), (1, "channel"), (1, "chat W"),
    (1, "mail"), (1, "boards"), (1, "events"), (1, "tickets"),
    (1, "describe W"), (1, "pronouns she"), (1, "set brief"), (1, "alias x look"), (1, "unalias x"), (1, "password"), (1, "character"), (1, "chargen"), (1, "outfit"), (1, "apply"), (1, "begin"), (1, "profile"), (1, "applications"), (1, "help S"), (1, "quit"),
    (1, "exits"), (1, "back"), (1, "again"), (1, "afk"), (1, "afk W"), (1, "finger P"), (1, "ignore P"), (1, "talk to P"), (1, "get T and T"), (1, "look places"),
    (1, "roll 2d6+1 for W"), (1, "roll wits against 8"), (1, "roll nerve to P for W"), (1, "contest P wits against nerve for W"), (2, "pickpocket P"), (1, "sheet"), (1, "sheet P"), (1, "sheet set wits 2"),
    (1, "narrate W"), (1, "narrate at T: @P hears \"W\""), (1, "narrate to P: W"), (1, "cue sound loud at T: W"), (1, "narrator"), (1, "as P say W"), (1, "as P S P"),
    (1, "story describe for 1m: W"), (1, "story light dark for 20s"), (1, "story extra page for 1m"), (1, "story clear all"), (1, "story back"), (1, "visit P"), (1, "invite P"),
    (1, "scene"), (1, "scene on"), (1, "scene off"), (1, "scene start W"), (1, "scene redo W"), (1, "scene undo"), (1, "scene recap"), (1, "scene order"), (1, "scenes"), (1, "logs"),
    (1, "lock T"), (1, "unlock T"), (1, "unlock T with M"), (1, "knock on T"), (1, "listen at T"), (1, "search"), (1, "search T"),
    (2, "write on T: W"), (2, "read T"), (1, "read note 1"), (1, "sign T as K"), (1, "erase T"), (1, "tear up M"), (1, "seal M"), (1, "unseal T"), (1, "show M to P"),
    (1, "pin M"), (1, "unpin note 1"), (1, "post M to P"), (1, "collect"), (1, "rename M as nothing"), (1, "redescribe M as W"),
    (1, "money"), (1, "pay P 2"), (1, "list"), (1, "buy loaf"), (1, "sell M"), (1, "value M"), (1, "eat M"), (1, "drink T"), (1, "sip"), (1, "fill M"), (1, "rent"), (1, "reclaim"), (1, "grant P 3"),
    (1, "tree"), (1, "inspect T"), (1, "explain"), (1, "goto hall"), (1, "spawn ale"), (1, "destroy T"), (1, "reset"), (1, "reload"),
    (1, "area"), (1, "areas"), (1, "area history"), (1, "undo"), (1, "confirm"),
    (1, "dig D shed"), (1, "build stool"), (1, "copy T"), (1, "delete T"), (1, "edit T"), (1, "relocate T R T"), (1, "keep T"), (1, "state T"), (1, "trait P"),
];

/// The verbs that the forms begin with.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    FORMS.iter().flat_map(|(_, form)| form.split(' ').take(2))
}

pub fn forms() -> impl Iterator<Item = &'static str> {
    FORMS.iter().map(|(_, form)| *form)
}

pub fn random(world: &World, me: Id, rng: &mut Rng) -> String {
    let mut draw = rng.u32(..FORMS.iter().map(|(weight, _)| weight).sum::<u32>());
    let drawn = FORMS
        .iter()
        .find(|(weight, _)| draw.checked_sub(*weight).map(|rest| draw = rest).is_none());
    fill(drawn.unwrap().1, world, me, rng)
}

/// How many letters a signature has.
pub const SIGNATURE_LENGTH: usize = 8;

/// How all of a player's signatures begin.
pub fn signature_stem(name: &str) -> String {
    format!("zz{}", name[..1].to_lowercase())
}

/// A word that is never typed twice, and tells who typed it wherever it turns up.
fn signature(name: &str, rng: &mut Rng) -> String {
    let mut word = signature_stem(name);
    while word.len() < SIGNATURE_LENGTH {
        word.push(rng.char('a'..='y'));
    }
    word
}

pub fn fill(form: &str, world: &World, me: Id, rng: &mut Rng) -> String {
    let room = world[me].node();
    let name = |ids: &[Id], rng: &mut Rng| {
        let Some(&id) = rng.choice(ids) else {
            return "nothing".to_owned();
        };
        let guise = world[id].person().and_then(|person| person.guise());
        let look = guise.and_then(|guise| {
            guise
                .figure
                .as_ref()
                .or(guise.disguise.as_ref().map(|(look, _)| look))
        });
        match look.filter(|_| rng.u8(..5) > 0) {
            Some(look) => look.head().to_owned(),
            None if world.is_player(id) && world.has_strangers() && rng.bool() => {
                world.appearance(id).head().to_owned()
            }
            None if world.is_player(id) => world.true_name(id).to_lowercase(),
            None => world[id].def.name.head().to_owned(),
        }
    };
    let mut slot = |letter: char| match letter {
        'T' => name(&world.subtree(room), rng),
        'M' => name(&world.load(me)[1..], rng),
        'P' => name(&world.room(room).people, rng),
        'R' => rng
            .choice(EnumSet::<Prep>::all())
            .unwrap()
            .text()
            .to_owned(),
        'S' => rng.choice(world.library().socials.keys()).unwrap().clone(),
        'K' => signature(world.true_name(me), rng),
        'W' => format!("one two three {}", signature(world.true_name(me), rng)),
        'D' => {
            let exits = world
                .room(room)
                .exits
                .iter()
                .filter_map(|&id| Some(world[id].def.exit.as_ref()?.direction.as_str()));
            let all: Vec<&str> = exits.chain(["south", "west", "northeast"]).collect();
            rng.choice(all).unwrap().to_owned()
        }
        'V' => {
            let triggers = world
                .room(room)
                .notable
                .iter()
                .flat_map(|&id| &world[id].def.extra.reactions)
                .map(|reaction| &reaction.on);
            let verbs: Vec<&String> = triggers
                .filter_map(|on| {
                    if let Trigger::Verb(verb) = on {
                        Some(verb)
                    } else {
                        None
                    }
                })
                .collect();
            rng.choice(verbs).map_or("nod".to_owned(), String::clone)
        }
        other => other.to_string(),
    };
    form.chars()
        .map(|letter| {
            if letter.is_ascii_uppercase() {
                slot(letter)
            } else {
                letter.to_string()
            }
        })
        .collect()
}
