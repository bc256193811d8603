//! Help that belongs to no one verb.

/// Each topic, with its text.
pub(super) const TOPICS: [(&str, &str); 10] = [
    (
        "start",
        "You have a place in the room, and so has everyone else. Only those around you hear all that you say.\n\
         'look' shows who is where, and 'look table' shows one thing.\n\
         'sit at table' takes a seat, and 'join ann' takes you to someone.\n\
         'say hello' speaks, 'whisper to ann hello' is private, and 'earshot' tells you who would hear.\n\
         'smile', 'bow stiffly to ann' and ':shakes off the rain' show what you do.\n\
         'describe' and 'pronouns' say who you are.\n\
         Nobody can touch you unless you agree. 'help proximity' explains it all in one screen.",
    ),
    (
        "proximity",
        "Everyone is at something: on a stool, which is at a table, which is near the corner. 'where' shows your chain.\n\
         There are five distances. Someone is adjacent if you are near or close to each other, nearby if you share a table, \
         in the vicinity if you share a corner, in the chamber if you share only the room, and bordering if they are next door.\n\
         In a quiet room a whisper is clear to someone adjacent, and half caught nearby. Speech is clear in the vicinity, \
         a shout across the room, and a scream next door. Noise, a crowd or a curtain shortens all of these. Speaking to someone, \
         or listening to them, brings you one distance closer. Ordinary actions are seen only nearby.\n\
         Going to a thing is immediate. Going to a person takes up to three steps, each an 'approach': to where they are, then near \
         them, which takes a few seconds and fails if they move away, and then close, which they must accept. 'leave' takes you away again.\n\
         See also 'help consent', 'help earshot' and 'help prepositions'.",
    ),
    (
        "prepositions",
        "Near: near, by, beside, next to, behind, in front of, before, over, above, beyond, outside and at. Anyone may take these, and all but the last two suit a person too.\n\
         Intimate: close to, against, under, beneath, below, on, upon, across and around. To a person, these need their consent.\n\
         Containing: in, inside and attached to. What is placed so goes along when the container moves.\n\
         Others: 'with' and 'among' put you wherever the other is. There are also 'in the middle of' and 'at the edge of'.",
    ),
    (
        "writing",
        "Letters, books and notices are things. To read one takes light and its language, and anyone at your shoulder may catch it too.\n\
         'write on paper: TEXT' adds to it. You can then 'sign', 'seal' or 'show' it, or 'tear up' the thing.\n\
         'read board' lists the notices, and 'write on board: TEXT' or 'pin' puts one up.\n\
         At a post office, 'post letter to ann' leaves it for her to 'collect'.\n\
         At a tailor's, 'rename' and 'redescribe' make clothes your own. Out of character, use 'mail' and 'boards'.",
    ),
    (
        "names",
        "Any words of a name will do, in any letter case: 'spoon', 'silver', 'the silver spoon'. If they fit several things, you are \
         asked which, and can answer with a word, but 'table' is the one that you are at. Accents do not matter. \
         Among like things, use 'second mug', '2.mug' or 'mug on bar'. You can also say 'my hat', \
         'ann's hat', 'it', 'him', 'her' and 'them', and to get, drop and put, 'three coins', 'mug and spoon' and 'all'. \
         Where the name of one player runs into another's, put the whole of it in double quotes: 'whisper \"mary ann\" hello'.",
    ),
    (
        "guests",
        "In a game that allows it, 'connect guest' at the first prompt lets you look around without a password. A guest has \
         no profile and no other characters, and is gone once they leave. What they picked up stays where they stood. \
         To stay, 'quit', connect again and make a character.",
    ),
    (
        "strangers",
        "In a world of strangers you know people only by their appearance, until you make out an introduction. 'appearance' sets yours.\n\
         Name a stranger by any words of theirs: 'nod to tall woman', 'join second stranger', or '@tall-woman' in an emote.\n\
         'introduce me' gives your name to all who hear it and see you, and 'introduce me to woman as Jack in a whisper' gives a false one to her alone. \
         You keep the first name that someone gives, unless they give you another to your face.\n\
         'remember woman as the Captain' is your own label, 'forget' drops a name, and 'acquaintances' lists them. These work on a masked figure in any world.\n\
         'who', pages and channels use true names, and do not say whose face is whose.",
    ),
    (
        "clothes",
        "'wear' and 'remove' put garments on and take them off. They go on in layers, and others see only what shows.\n\
         On your first day, 'outfit' changes the clothes that you came in. At a tailor's, 'rename' and 'redescribe' make them \
         your own. Anything that hides your face makes you unknown: see 'help masks'.",
    ),
    (
        "masks",
        "While your face is hidden, others know you only as a figure, and cannot use your name in commands. A disguise fools some \
         and not others, and watching someone helps to see through it. 'who', pages and channels always use true names, and tell nobody \
         where you are. Blocks and consent lists hold whatever anyone wears, and can be set on a figure.",
    ),
    (
        "storytelling",
        "A line that begins with <Story> was written by a storyteller, and not by the game or by anyone whom it names. \
         'narrator' tells you who that is, and 'block' and 'report' work on them as on anyone. A storyteller cannot move or \
         touch you: a creature that they play must ask as anyone does, and you can 'story deny' an invitation, or \
         'story accept' it and later go 'story back'.\n\
         A storyteller can 'narrate', 'cue' a sound or a smell, speak 'as' a creature, set the scene with 'story', 'visit' a \
         player and 'invite' one. Each has its own help, and each use is recorded.",
    ),
];
