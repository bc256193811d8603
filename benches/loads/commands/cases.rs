//! The commands that are timed. Ann gives each, standing with Bob at the oak table among the props of `hall.rs`.

pub struct Case {
    pub line: &'static str,
    /// Commands with `;` between them, which are Ann's unless they begin with `bob: `.
    pub before: &'static str,
    /// `{run}` stands for how many times the line has been given.
    pub after: &'static str,
    /// It must be saved, seen by another or passed to the server, or else a refusal has been timed.
    pub acts: bool,
}

pub const fn asks(line: &'static str) -> Case {
    Case {
        line,
        before: "",
        after: "",
        acts: false,
    }
}

pub const fn does(line: &'static str) -> Case {
    Case {
        acts: true,
        ..asks(line)
    }
}

impl Case {
    pub const fn given(self, before: &'static str) -> Self {
        Self { before, ..self }
    }

    pub const fn then(self, after: &'static str) -> Self {
        Self { after, ..self }
    }
}

const SPOON_BACK: &str = "put spoon on oak table";
const HAT_BACK: &str = "remove hat; put hat on oak table";
const TEAR_UP: &str = "tear up paper";
const KISS: &str = "bob: kiss ann";

pub const CASES: &[Case] = &[
    // Looking
    asks("look"),
    asks("look bob"),
    asks("look oak table"),
    asks("look in box"),
    asks("look people"),
    asks("look crock"),
    asks("look unicorn"),
    asks("where me"),
    asks("where spoon"),
    asks("inventory"),
    asks("earshot"),
    asks("time"),
    asks("weather"),
    asks("listen"),
    asks("listen to bob").then("stop"),
    asks("watch bob").then("stop"),
    asks("smell"),
    asks("smell spoon"),
    asks("taste spoon"),
    asks("touch spoon"),
    asks("sense"),
    // Moving
    does("go east"),
    does("west").given("east"),
    does("enter cart"),
    does("hide in cart").then("exit"),
    does("exit").given("enter cart"),
    does("drive east").given("enter cart").then("drive west"),
    does("travel to cairn").given("north"),
    asks("map"),
    asks("map").given("north"),
    does("stand").given("sit"),
    does("sit on stool"),
    does("kneel"),
    does("lie under oak table"),
    does("lean against oak table"),
    does("pose reading a letter"),
    does("leave"),
    does("stop").given("pose reading"),
    does("join bob").given("approach cart"),
    does("follow bob").then("withdraw"),
    does("approach bob"),
    does("approach cart"),
    // Speaking
    does("say the ferry is late again and the fog is coming in"),
    does("say to bob the ferry is late again and the fog is coming in"),
    does("whisper to bob the ferry is late again"),
    does("ask bob about the ferry"),
    does("introduce me to bob"),
    does("remember figure as the Fox")
        .given("bob: wear mask")
        .then("forget fox; bob: remove mask; bob: put mask on oak table"),
    does("forget fox").given(
        "bob: wear mask; remember figure as the Fox; bob: remove mask; bob: put mask on oak table",
    ),
    asks("acquaintances"),
    does("appearance a tall woman").then("appearance auto"),
    does("sing the ferry is late again"),
    asks("think the ferry is late again"),
    does("shout the ferry is late again and the fog is coming in"),
    does("scream the ferry is late again"),
    does("emote taps the table and says, \"The ferry is late.\""),
    does("scene on").then("scene off"),
    asks("scenes"),
    asks("logs"),
    asks("languages"),
    asks("learn cant"),
    does("fluency ann cant 100").then("fluency ann cant 0"),
    does("speak cant")
        .given("fluency ann cant 100")
        .then("speak english"),
    does("say in cant the ferry is late again").given("fluency ann cant 100"),
    does("teach bob cant")
        .given("fluency ann cant 100")
        .then("withdraw"),
    does("bow"),
    does("nod gravely to bob \"Good evening.\""),
    // Consent
    does("kiss bob").then("withdraw"),
    does("accept").given(KISS),
    asks("requests").given(KISS).then("deny"),
    does("deny").given(KISS),
    does("return").given(KISS),
    does("counter").given(KISS),
    does("withdraw").given("kiss bob"),
    asks("consent"),
    does("consent accept bob").then("consent forget bob"),
    does("block bob").then("unblock bob"),
    does("unblock bob").given("block bob"),
    // Things
    does("get spoon").then(SPOON_BACK),
    does("get all from box")
        .given("get spoon; put spoon in box")
        .then(SPOON_BACK),
    does("drop spoon")
        .given("get spoon")
        .then("get spoon; put spoon on oak table"),
    does("put spoon in box")
        .given("get spoon")
        .then("get spoon; put spoon on oak table"),
    does("open box").given("close box"),
    does("close box").then("open box"),
    asks("money"),
    does("pay bob 3").then("bob: yes"),
    asks("list"),
    does("buy bun").then("eat bun"),
    does("sell bun").given("buy bun"),
    asks("value bun").given("buy bun").then("eat bun"),
    does("eat bun").given("buy bun"),
    does("drink tea").given("buy tea"),
    does("sip tea").given("buy tea").then("drink tea"),
    does("fill tea").given("buy tea; sip tea").then("drink tea"),
    does("rent loft").then("rent end now"),
    does("reclaim")
        .given("buy bun; rent loft; up; put bun in middle; down; rent end now")
        .then("eat bun"),
    does("grant bob 3"),
    asks("tenancies"),
    does("lock box")
        .given("get key")
        .then("open box; put key on oak table"),
    does("unlock box")
        .given("get key; lock box")
        .then("open box; put key on oak table"),
    does("knock on box"),
    does("search"),
    does("light lamp").then("extinguish lamp"),
    does("extinguish lamp").given("light lamp"),
    does("ring bell"),
    does("wear hat").given("get hat").then(HAT_BACK),
    does("wear mask")
        .given("get mask")
        .then("remove mask; put mask on oak table"),
    does("remove hat").given("get hat; wear hat").then(HAT_BACK),
    does("dress bob in hat")
        .given("get hat")
        .then("withdraw; put hat on oak table"),
    does("undress bob's hat")
        .given("bob: get hat; bob: wear hat")
        .then("withdraw; bob: remove hat; bob: put hat on oak table"),
    does("prefer satchel")
        .given("get satchel; wear satchel")
        .then("prefer nothing; remove satchel; put satchel on oak table"),
    does("throw spoon at oak table")
        .given("get spoon")
        .then("put spoon on oak table"),
    does("give spoon to bob")
        .given("get spoon")
        .then("withdraw; put spoon on oak table"),
    does("trade spoon for bob's fork")
        .given("get spoon; bob: get fork")
        .then("withdraw; put spoon on oak table; bob: put fork on oak table"),
    // Out of character
    does("page bob the ferry is late"),
    asks("home").then("stop"),
    does("roll 2d6+1"),
    does("contest bob 2d6").then("bob: accept"),
    asks("pickpocket bob").then("stop"),
    asks("sheet"),
    does("reply so it is").given("bob: page ann the ferry is late"),
    does("ooc back in a minute"),
    asks("who"),
    asks("finger bob"),
    asks("afk tea").then("afk off"),
    asks("exits"),
    asks("again").given("inventory"),
    asks("score"),
    does("ignore bob").then("unblock bob"),
    does("back").given("east"),
    asks("recall"),
    does("report the ferry is late").then("reports close {run}"),
    does("mail bob=Ferry/It is late again."),
    asks("mail").given("bob: mail ann=Ferry/So it is."),
    does("boards post 2/Ferry=It is late again."),
    asks("boards"),
    asks("events")
        .given("event new Crossing=tomorrow noon")
        .then("event cancel {run}"),
    asks("tickets"),
    asks("channel"),
    asks("chat the ferry is late"),
    // Yourself
    does("describe A tall woman in a wet coat.").then("describe nothing"),
    does("pronouns she").then("pronouns they"),
    does("set brief on").then("set brief off"),
    does("alias hi say hello").then("unalias hi"),
    does("unalias hi").given("alias hi say hello"),
    does("quit"),
    asks("password"),
    asks("character"),
    asks("chargen"),
    asks("outfit"),
    asks("apply"),
    asks("begin"),
    asks("profile"),
    asks("applications"),
    asks("help"),
    asks("help say"),
    asks("help ferry"),
    asks("xyzzy"),
    // Writing
    does("read slate")
        .given("write on slate: The ferry is late.")
        .then("erase slate"),
    does("write on slate: The ferry is late.").then("erase slate"),
    does("sign slate").then("erase slate"),
    does("erase slate").given("write on slate: The ferry is late."),
    does("tear up paper").given("get paper"),
    does("seal paper").given("get paper").then(TEAR_UP),
    does("unseal paper")
        .given("get paper; seal paper")
        .then(TEAR_UP),
    does("show paper to bob").given("get paper").then(TEAR_UP),
    does("pin paper")
        .given("get paper; write on paper: Lost.")
        .then("tear up note 1"),
    does("unpin note 1")
        .given("write on board: Lost, a dog.")
        .then("tear up note"),
    does("post paper to ann")
        .given("get paper")
        .then("collect; tear up paper"),
    does("collect"),
    does("rename paper as crisp sheet of paper")
        .given("get paper")
        .then(TEAR_UP),
    does("redescribe paper as It is crisp.")
        .given("get paper")
        .then(TEAR_UP),
    // Storytelling
    does("narrate The fire sinks low, and @bob shivers."),
    does("cue sound loud at oak table: Something cracks."),
    asks("narrator").given("narrate The fire sinks low."),
    does("as messenger say The ferry is late.")
        .given("story extra messenger")
        .then("story clear all"),
    does("story light dim").then("story clear all"),
    does("visit bob").given("east"),
    does("invite bob")
        .given("bob: east")
        .then("bob: story accept"),
    // Building
    asks("tree"),
    asks("inspect spoon"),
    asks("explain").given("say the ferry is late"),
    does("dig up attic"),
    does("build oak stool like stool"),
    does("copy spoon"),
    does("delete spoon"),
    does("edit spoon description It is bent."),
    does("relocate spoon to here"),
    does("keep spoon"),
    does("state spoon bent true"),
    does("trait me add adept"),
    does("area"),
    does("areas"),
    does("area history"),
    does("goto hall").given("east"),
    does("spawn mug").then("destroy mug"),
    does("destroy mug").given("spawn mug"),
    does("reset").given("get spoon; drop spoon"),
    does("reload"),
    // Administration
    does("boot bob"),
    does("ban bob"),
    does("unban bob"),
    does("bans"),
    does("whois bob"),
    does("mute bob").then("unmute bob"),
    does("unmute bob").given("mute bob"),
    does("announce The ferry is late."),
    asks("reports"),
    asks("clear"),
    asks("recover from bob").given("boot bob"),
    does("upgrade"),
    does("shutdown now"),
];
