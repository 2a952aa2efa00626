//! The world of every generated game, and the grammar of its triggers and steps.

use std::sync::LazyLock;

use studioproc::lang::{Role, keywords};

pub const WORLD: &str = r#"== world
room 100 "The Square" east 101 north 102 door down 200 northwest 103
room 101 "The Lane" west 100 north 102 east 101
room 102 "The Vault" dark south 100 door west 101 locked key 153
room 103 "The Shrine" safe southeast 100 up 102 secret
room 200 "The Mine" up 100 west 101
mob 110 "a guard" hits 7 class warrior race human sex m coins 50
mob 111 "a rat" hp 12 hits 1 frail 8
mob 112 "a priest" level 50 hp 900 hits 20 class cleric sex f saves spec_die
mob 113 "a &+Ytrader&n" shopkeeper coins 2000000000
mob 114 "a ghost of $n" hidden hp 2000000000 frail 1000
obj 150 "a sword" weapon
obj 151 "an orb"
obj 152 "a sack" container
obj 153 "a key" key hidden
obj 154 "a loaf" food
obj 155 "a gate" portal 200 fixed
obj 156 "a shell worth 5$" proclib cursed
obj 157 "a wafer" crumbles
obj 158 "a lever" switch fixed
load mob 110 in 100
load mob 111 in 100
load mob 112 in 100
load mob 111 in 101 2
load obj 151 in 100
load obj 152 in 100
load obj 153 in 100
load obj 155 in 100
load obj 157 in 100
load obj 158 in 100
load obj 154 in 200
proc mob 112 on tick prints "The priest hums."
proc mob 112 on death returns 1
proc obj 151 on rub prints "The orb is warm." returns 1
proc room 101 on arrival prints "A dog barks."
proc room 102 on leaving returns veto
"#;

/// Cyd is staff.
pub const OPENING: &str = "\
player Ann in 100 hp 300 hits 9 coins 500
player Bob in 100 hp 40 hits 3 coins 20 frail 8 class cleric sex f
player Cyd in 100 staff level 62
name mob 110 in 100 as guard
name mob 111 in 100 as rat
name mob 112 in 100 as priest
spawn 113 in 101 as trader
spawn 114 in 200 as ghost
item 150 worn Ann
item 151 worn Bob
item 151 carried Ann
item 152 carried Ann
item 154 carried Bob
item 156 carried Bob
item 150 worn guard
";

/// A name, and its alternatives between bars. An alternative that is listed twice is twice as likely.
pub fn rules() -> &'static [(&'static str, &'static str)] {
    static RULES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        let of_words = WORDS.iter().map(|&(name, role, topics)| {
            let rows = keywords().filter(|row| row.role == role && (topics.is_empty() || topics.contains(&row.topic)));
            (name, &*rows.map(|row| row.examples).collect::<Vec<_>>().join("|").leak())
        });
        of_words.chain(TERMS.iter().copied()).collect()
    });
    &RULES
}

/// The rules that are the examples in the language's own rows: those of a role, under these topics or under all.
const WORDS: &[(&str, Role, &[&str])] = &[
    ("event", Role::Event, &[]),
    ("gate", Role::Gate, &[]),
    ("action", Role::Action, &[]),
    ("trait", Role::Condition, &["character"]),
    ("surroundings", Role::Condition, &["room"]),
    ("fact", Role::Condition, &["world", "event"]),
    ("one", Role::Target, &["self", "who"]),
    ("several", Role::Target, &["several"]),
    ("what", Role::Target, &["self", "what"]),
    ("region", Role::Target, &["place"]),
    ("source", Role::Source, &[]),
    ("placeholder", Role::Placeholder, &[]),
    ("barrier", Role::Barrier, &[]),
    ("property", Role::Activity, &[]),
];

/// The terms that the examples use, and the steps of play.
#[rustfmt::skip]
const TERMS: &[(&str, &str)] = &[
    ("room", "100|100|100|101|102|103|200"),
    ("mob", "110|110|111|111|112|112|113|114"),
    ("obj", "150|150|151|151|151|152|153|154|155|156|157|158"),
    ("dir", "east|west|north|south|up|down|nw|southeast"),
    ("spell", "armor|curse|'stone skin'|poison|invisibility|blindness|haste|berserk"),
    ("castable", "heal|fireball|'magic missile'|teleport|summon|'word of recall'|'dispel magic'|armor|curse|neurotoxin"),
    ("verb", "pull|any|say|look|east|north|nw|get|drop|kill|bow|wear|enter|quit|goto|purge|give|flee"),
    ("class", "warrior|cleric"),
    ("race", "PH|PD"),
    ("itemtype", "key|light"),
    ("skill", "kick"),
    ("apply", "str|dex|13|1"),
    ("aff", "blind|invis"),
    ("name", "a|b|c|Quest_1"),
    ("signal", "ping|pong"),
    ("activity", "dig|dig|dig|chant"),
    ("word", "hello|*|\"open sesame\"|o|bows|hello lever"),
    ("op", "=|==|!=|<>|<|<=|>|>=|>=|!="),
    ("n", "1|0|1|2|3|5|-1|10|50|-40|100|@extreme"),
    ("extreme", "1000|2147483647|-2147483648|-2147483647|32768|1073741824"),
    ("secs", "1|0.25|0.25|0.5|1|2|3|8|0|11|@ages"),
    ("ages", "30|300|31536000"),
    ("count", "||||| 2| 3| @crowd"),
    ("crowd", "2|3|4|4|5|5|6|6|9|40"),
    ("percent", "50|90|100|75|10|99"),
    ("amount", "5|1d6|2d6+3|1d6-9|10%|50%|100%|60|100d1000|2147483647|100d1000+2147483647|@value|@value|10%@steps"),
    ("sum", "@n|@n|@amount|-@amount"),
    ("value", "@n|@operand|@operand@steps|@operand@steps"),
    ("formula", "@source|@source@steps"),
    ("operand", "2|@n|1d6|@source|@source|@source"),
    ("steps", " @operator @operand| @operator @operand @operator @operand"),
    ("operator", "+|-|*|/|mod|atmost|atleast"),
    ("time", "@secs|@secs|1d3|@operand atmost 9"),
    ("roomvalue", "@room|@room|@room|@room|99 + 1d5|vnum of room|@formula"),
    ("mobvalue", "@mob|@mob|@mob|@mob|109 + 1d6|@formula"),
    ("objvalue", "@obj|@obj|@obj|@obj|149 + 1d10|@formula"),
    ("slot", "primary|any|wielded|held|head|finger|body"),
    ("family", "humanoid|undead|animal"),
    ("type", "fire|physical|cold|lightning|gas|acid|negative|holy|psi|spirit|sound|earth|generic"),
    ("save", "spell|para|rod|fear|breath"),
    ("via", "walk|flee|follow|ride|teleport|home|enter|leave"),
    ("vias", "|| @via| walk teleport| any"),
    ("state", "open|closed|locked|secret|blocked|unblocked"),
    ("mode", "| melee| spell| any"),

    ("who", "actor|self|@one|@one|@one|@several"),
    ("target", "@who|@what"),
    ("on", "| on @who"),
    ("of", "| of @who"),
    ("whose", "| of actor| of self| of opponent| of victim| of holder| of random"),
    ("keeper", "@who|@what|@region"),
    ("holder", "| on @keeper"),

    ("text", "Hello.|@piece|@piece @piece|@piece, &+r@piece&n @piece|@piece@piece"),
    ("piece", "hello|$n|$m|$$|$|$T $p $N $F|%s%n|&|$e $s|\u{e9}\u{2603}|open sesame|${@one}|${@what}|${@what.bare}|${@one.he}|${@one.him}|\
        ${@one.his}|@placeholder|@placeholder|@placeholder|@placeholder|@placeholder|@placeholder|@placeholder|\
        @placeholder|@placeholder|@placeholder|@placeholder|@placeholder"),

    ("test", "@condition|!@condition"),
    ("tests", "@test|@test and @test|@test or @test"),
    ("condition", "light|@trait@on|@trait@on|@trait@on|@trait@on|@trait@on|@trait@on|@surroundings@on|@fact|@fact|@fact|\
        @fact|@fact|@fact|@value @op @value"),
    ("hearer", "| room| zone| @target| @mob M| @obj O| @room R"),
    ("blow", "| on @who| type @type| type @type| scope room| scope group| scope nottank| save @save| save @save half|\
        \x20cd @secs| hit \"@text\"| miss \"@text\"| room \"@text\""),
    ("effect", "| on @who| save @save| apply @apply @n| aff @aff"),
    ("pool", "coins|align|exp|mana|moves"),
    ("place", "| carried @who| worn @who| inside 152| carried @who inside 152"),
    ("where", "@room|@room|home|outside @obj|here|back|100-200"),
    ("how", "| via @via| quiet"),
    ("change", "state @state|to @room|to 101-103|to none|to @room state @state"),
    ("task", "clearing rubble|5$ %s"),

    ("player", "Ann|Bob|Ann|Bob|Cyd"),
    ("npc", "guard|rat|priest|trader|ghost"),
    ("anyone", "@player|@npc"),
    ("typist", "Ann|Ann|Ann|Bob|Bob|Bob|Cyd|@npc"),
    ("thing", "orb|sword|sack|loaf|shell|wafer|key|all|all|2.orb|all.orb|corpse"),
    ("said", "hello|open sesame|hello $n $T $|&+rhello %s ${actor}|@anyone|@long@long@long@long@long@long"),
    ("long", "hello $$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$$"),
    ("command", "look|pull lever|pull @anyone|say @said|say @said|ask @npc @said|whisper guard hello|emote @said|bow|xyzzy @anyone|east|west|north|south|\
        up|down|nw|se|enter gate|flee|follow @anyone|group @anyone|mount @npc|dismount|stand|stand|sit|wake|open @dir|\
        close @dir|lock @dir|unlock @dir|pick @dir|search|get @thing|get @thing|get all sack|get all corpse|drop @thing|\
        drop 3 copper|put @thing sack|give @thing @anyone|give @thing @npc|give 5 copper @npc|wear @thing|wield sword|\
        remove @thing|eat loaf|steal @thing @anyone|kill @npc|kill @anyone|kick @anyone|bash @anyone|\
        cast 'fireball' @anyone|cast 'heal'|cast 'teleport'|cast 'summon' @anyone|cast 'word of recall'|\
        cast 'dispel magic' @thing|rub orb|use orb|list|@rarely"),
    ("rarely", "score|quit|sleep|rest|look _sp|inventory"),
    ("forbidden", "goto @room|purge|purge @npc|load mob @mob|load obj @obj|shutdown|triggers reload|\
        triggers list @record|triggers counters @record|triggers counters Ann|triggers counters zone|triggers top|\
        triggers trace @record|triggers trace off|triggers off @record|triggers on @record|triggers on area"),
    ("record", "room|@npc|orb|@mob M|@obj O|@room R"),
    ("step", "wait 1|wait 3|round|round|tick|wait 11|hour 3|hour 4|weather rain 40|reset 1|reset 2|hp @anyone 5|hp @anyone 100|\
        slay @npc by @anyone|slay @player by guard|slay Ann by Bob|decay @obj|teleport @anyone @room|teleport @player 100|teleport @player 100|\
        wander @npc @dir|crit @anyone|relog @player|relog @player|relog @player|spawn 110 in @room as guard|\
        spawn 111 in @room as rat|spawn 112 in @room as priest|spawn 111 in 100 as rat pet @player|\
        spawn @mob in @room as ghost|name mob @mob in @room as @npc|item @obj in @room|item @obj carried @anyone|\
        item @obj worn @anyone|item @obj carried @player extra \"_sp_c0\" \"7\"|Cyd> @forbidden|Cyd> @forbidden|\
        Ann> @forbidden|reload @set|reboot @set|@errand|@errand|@errand|@errand|@errand|@errand|@errand|@errand|@errand|@errand"),
    ("errand", "relog Ann\nteleport Ann 100\nAnn> stand\n@deed"),
    ("deed", "Ann> close north\nAnn> open north|item 154 carried Ann\nAnn> eat loaf|\
        item 151 carried Ann\nAnn> give orb @npc|item 150 worn Ann\ncrit Ann\ncrit guard\nAnn> kill guard\nround|\
        item 151 carried Ann\nAnn> wear orb\nAnn> remove orb\nAnn> drop orb\nAnn> get orb|\
        item 153 in 100\nAnn> search|Bob> follow Ann\nAnn> group Bob\nAnn> @dir|\
        Ann> mount guard\nAnn> @dir|\
        Ann> give 5 copper guard\nAnn> give 5 copper rat\nAnn> give 5 copper priest|Ann> ask @npc hello lever open sesame bows|Ann> pull lever\nwait 1\nAnn> down|reset 1"),
    ("set", "first|other"),
];
