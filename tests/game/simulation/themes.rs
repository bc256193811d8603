//! Lines that harp on one subject, in many wordings, so that a short run meets what chance alone would seldom bring.

/// Forms as in `commands.rs`, all equally likely.
pub type Theme = &'static [&'static str];

pub const NONE: Theme = &[];

#[rustfmt::skip]
pub const TOUCHING: Theme = &[
    "daub P", "daub P", "daub P", "enfold P", "enfold P", "kiss P", "approach P", "approach close to P", "sit on P", "lean against P", "join P",
    "give M to P", "offer M to P", "put M on P", "put M in sack", "dress P in M", "trade M for T", "get ball", "get quoit", "get sack", "get scarf",
    "take ball from P", "undress P's cricket", "drop M", "leave", "deny P", "back",
    "consent accept P for daub", "consent accept P for give", "consent accept everyone for enfold", "consent return P for approach",
    "consent accept P", "consent deny P for daub", "consent avoid P", "consent forget P", "consent forget P", "consent forget everyone",
    "wear mask", "remove mask",
];

#[rustfmt::skip]
pub const LISTS: Theme = &[
    "consent accept P", "consent accept P for daub", "consent return P for daub", "consent accept everyone for enfold", "consent deny P for daub",
    "consent counter P", "consent shun P", "consent forget P", "consent forget everyone", "wear mask", "wear mask", "remove mask", "drop all",
    "daub P", "daub P", "daub P", "daub P", "daub P", "enfold P", "enfold P", "back",
];

#[rustfmt::skip]
pub const SEATS: Theme = &[
    "sit on stool", "sit on stool", "sit on stool", "sit on cushion", "sit on cushion", "get stool", "get cushion", "out", "out", "drop all", "drop all",
    "sit down on cushion", "lie on cushion", "stand on tray", "sit in sack", "join P",
    "get stool", "pick up stool", "take cushion", "get tray", "get all", "wear sack", "put stool R T", "put cushion on stool", "put tray on plinth",
    "throw stool at T", "drop all", "drop all", "drop all", "leave", "back",
    "enter hamper", "get hamper", "put hamper near plinth", "enter wardrobe", "close wardrobe", "close door", "out", "exit",
    "consent accept P for move", "consent accept P for hug", "consent forget P",
];

#[rustfmt::skip]
pub const VEHICLES: Theme = &[
    "enter cart", "enter cart", "enter cart", "board cart", "exit", "out", "drive east", "drive east", "steer east", "drive back", "drive D",
    "east", "east", "back", "follow P", "follow P", "stop", "deny P", "close cart", "crank sluice", "quit",
    "consent accept P for drive", "consent accept P for follow", "consent accept everyone for hug", "consent forget P",
];

#[rustfmt::skip]
pub const MASKS: Theme = &[
    "wear mask", "wear mask", "wear wig", "remove mask", "take off wig", "drop all", "down", "down", "back", "stand in alcove", "stand in alcove",
    "get lantern", "light lantern", "douse lantern", "enter wardrobe", "close door", "out",
    "look someone", "look P", "look", "where P", "touch someone", "approach someone", "daub someone", "daub P", "approach close to P", "follow P",
    "consent deny them", "consent deny someone", "consent accept P", "consent avoid them", "consent", "consent forget P", "deny them", "deny someone",
    "block them", "block someone", "block voice", "block", "unblock P", "page them W", "page P W",
    "say W", "ooc W", "emote eyes @P", "whisper to P W", "give M to P", "earshot", "recall",
];

#[rustfmt::skip]
pub const BLOCKS: Theme = &[
    "block P", "unblock P", "unblock P", "say W", "shout W", "whisper to P W", "emote W", "ooc W", "chat W", "page P W", "reply W",
    "describe W", "pose holding K", "set hair K", "set eyes K", "pronouns K/K/K/K/K", "look P", "look P", "look P", "look", "look people",
    "channel join chat", "channel history chat", "recall", "gurn at P", "gurn at P \"W", "daub P", "approach close to P", "give M to P", "follow P",
    "get ball", "get quoit", "throw M at P", "throw M at P", "wear mask", "remove mask", "back",
];

#[rustfmt::skip]
pub const LANGUAGES: Theme = &[
    "learn parlyaree", "speak parlyaree", "speak parlyaree", "speak english", "study primer", "teach P parlyaree", "teach P parlyaree",
    "fluency P parlyaree 0", "fluency P parlyaree 0", "fluency P parlyaree 50", "fluency P parlyaree 100", "fluency P parlyaree 100",
    "say W", "say W", "say in parlyaree W", "say in english W", "shout in parlyaree W", "whisper to P in parlyaree W", "ask P about W", "sing W",
    "gurn at P \"W", "daub P \"W", "daub P in parlyaree \"W", "emote nods. \"[parlyaree] W\"", "emote says to @P in parlyaree, \"W\" and \"W\"",
    "recall", "recall", "report W", "join P", "listen to P", "wear mask", "remove mask", "back",
];

#[rustfmt::skip]
pub const FORBIDDEN_THINGS: Theme = &[
    "get idol", "take idol", "pick up idol", "pick idol up", "get idol from plinth", "get all from plinth", "get all", "put idol in sack",
    "put idol R T", "throw idol at T", "give idol to P", "wave idol", "get relic", "wear relic", "put relic on tray", "dress P in relic",
    "wear collar", "remove collar", "take off collar", "take collar off", "remove all", "wear scarf", "drop collar", "put collar in sack",
    "give collar to P", "undress P's collar", "get collar from P", "trade M for collar", "dress P in scarf", "get scarf",
    "get crown", "wear crown", "don crown", "put on crown", "put crown on", "wear all", "dress P in crown",
    "sit on throne", "sit down on throne", "sit in throne", "sit throne", "stand on throne", "stand on throne", "sit", "sit down", "lounge",
    "join P", "sit with P", "sit beside P", "open coffer", "put M in coffer", "look in coffer", "light taper", "drop all", "drop all", "back",
];

#[rustfmt::skip]
pub const FORBIDDEN_WAYS: Theme = &[
    "north", "n", "go north", "enter turnstile", "go turnstile", "south", "open grating", "enter grating", "enter cart", "drive north",
    "drive south", "drive southeast", "drive back", "exit", "southeast", "back", "back", "go back", "enter causeway", "enter hut", "leave", "leave",
    "leave", "crank sluice", "follow P", "northwest", "northwest", "say W", "'W", "quietly say W", "nod \"W", "emote nods, \"W\"",
    "get stole", "pick up stole", "wear stole", "get all", "put stole R T", "sit on pew", "sit down", "sit with P", "sit beside P", "lounge",
];

#[rustfmt::skip]
pub const INTRODUCTIONS: Theme = &[
    "introduce me", "introduce me to P", "introduce me to P in a whisper", "introduce me loudly", "introduce me as John", "introduce me to P as Jane",
    "introduce P", "introduce P to P", "remember P as the Lanky One", "remember P as John", "forget P", "forget P", "forget P", "forget john", "acquaintances",
    "appearance a tall youth", "appearance a stout woman", "appearance auto",
    "wear mask", "remove mask", "wear wig", "take off wig", "watch P", "drop all", "down", "back", "back", "stand in alcove", "enter cart", "out", "out", "leave",
    "look", "look P", "where P", "earshot", "recall", "join P", "daub P", "give M to P", "emote eyes @P", "ooc W", "consent accept P", "consent",
];

#[rustfmt::skip]
pub const LOCKS: Theme = &[
    "get iron key", "get iron key", "get toy key", "drop all", "give M to P", "wear sack", "put key in sack", "follow P", "follow P",
    "north", "north", "enter gate", "open gate", "lock gate", "lock gate", "unlock gate", "unlock gate with key", "unlock gate with M",
    "east", "east", "lock wicket", "bolt door", "lock", "unlock wicket", "open wicket", "knock on T", "listen at gate", "listen at wicket", "say W",
    "open coffer", "lock coffer", "enter cart", "lock cart", "exit", "exit", "drive north", "drive west", "drive back",
    "west", "enter arch", "down", "up", "in", "enter chute", "out", "south", "exits", "back", "back", "back", "leave", "leave", "home", "search",
];

#[rustfmt::skip]
pub const SCENES: Theme = &[
    "scene on", "scene on", "scene on", "scene join", "scene start W", "scene start private", "scene off", "scene stop", "scene", "scenes",
    "scene invite P", "scene remove P", "scene owner P", "scene summary W", "scene order", "scene recap", "scene log", "logs",
    "scene redo nods. \"W\"", "scene redo eyes @P", "scene undo", "say W", "say W", "whisper to P W", "emote eyes @P and whispers, \"W\"", "emote eyes @P",
    "narrate W", "roll 2d6", "gurn at P", "give M to P", "join P", "block P", "unblock P", "unblock P", "introduce me",
    "wear mask", "wear wig", "remove mask", "take off wig", "stand in alcove", "down", "back", "back", "enter cart", "out", "quit",
];

#[rustfmt::skip]
pub const TRADE: Theme = &[
    "pay P 2", "pay P a shilling", "pay 3s to P", "give 5 pence to P", "consent accept P for pay", "money", "grant P 2s", "feed slot",
    "buy loaf", "buy two loaves", "buy beer", "buy gem", "sell M", "sell M", "sell all", "get shell", "wear satchel", "drop all", "give M to P",
    "eat", "drink", "sip", "fill pot", "wear mask", "remove mask", "north", "up", "down", "back", "back", "back",
    "rent attic", "rent vault", "rent renew", "rent invite P", "rent eject P", "rent end now", "reclaim", "quit",
];
