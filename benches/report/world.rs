//! A stub world of real size, and its triggers.

use std::fmt::Write;
use std::ops::RangeInclusive;

use studioproc::stub::{CharId, Exit, ItemId, ItemType, Mob, Mud, Object, Options, Place, Room, Sheet, World};

use crate::host::At;

pub const ROOMS_PER_ZONE: i32 = 625;
pub const ROOMS: i32 = 400 * ROOMS_PER_ZONE;
const PROTOTYPES: i32 = 20_000;
const LIVE_MOBS: i32 = 50_000;
const LIVE_OBJECTS: i32 = 30_000;
/// Enough to outlast every blow of a case.
pub const HIT_POINTS: i32 = 2_000_000_000;

/// Mobs and objects with a case of their own come after the ordinary ones.
pub const GUARD: i32 = 20_001;
pub const IDLER: i32 = 20_002;
pub const FUSSPOT: i32 = 20_003;
pub const BOSS: i32 = 20_004;
pub const SLEEPER: i32 = 20_005;
pub const CHATTERER: i32 = 20_006;
pub const LISTENER: i32 = 20_007;
pub const COUNTER_OF_MOBS: i32 = 20_008;
pub const REMOTE: i32 = 20_009;
pub const BURIED: i32 = 20_010;
pub const WAITER: i32 = 20_011;
pub const HERALD: i32 = 20_012;
pub const QUESTGIVER: i32 = 20_013;
pub const DIGGER: i32 = 20_014;
pub const CLOCK: i32 = 20_015;
pub const WATCHER: i32 = 20_016;
pub const PLAIN_MOB: i32 = 20_017;
pub const BRAWLER: i32 = 20_018;
pub const KEEPER: i32 = 20_019;
pub const DRAGON: i32 = 20_020;
pub const ORATOR: i32 = 20_021;
pub const HEALER: i32 = 20_022;
pub const PHOENIX: i32 = 20_023;
pub const ENCHANTER: i32 = 20_024;
pub const GREETER: i32 = 20_025;
pub const DOORMAN: i32 = 20_026;
pub const SETTER: i32 = 20_027;
pub const NEWCOMER: i32 = 20_028;
pub const WATCHMAN: i32 = 20_029;
/// These have no record, and are left to the words and the storms.
pub const SPARE_MOBS: RangeInclusive<i32> = 20_101..=20_200;
pub const SPARE_OBJECTS: RangeInclusive<i32> = 30_101..=30_200;
pub const WEAPON: i32 = *SPARE_OBJECTS.start();
pub const FOOD: i32 = WEAPON + 1;
pub const HIDDEN: i32 = WEAPON + 2;
pub const OTHER_OBJ: i32 = WEAPON + 3;
pub const LAMP: i32 = 30_002;
pub const RELIC: i32 = 30_003;
pub const PLAIN_OBJ: i32 = 30_004;
pub const BLADE: i32 = 30_005;
pub const FLAME_BLADE: i32 = 30_006;
/// In the last zone, which has no ordinary records, and whose rooms also have a way west and a door north.
pub const SHRINE: i32 = ROOMS - 10;
pub const PEN: i32 = ROOMS - 20;

/// How a case's counter is read.
const TELL: &str = "T CMD nod\nsend actor ${counter count}\n~\n";
const ALAS: &str = "T DEATH\nsay Alas.\n~\n";
const STOP: &str = "send actor Something stops you.\nblock\n~\n";

pub fn cases() -> String {
    let each = |lines: &[&str], body: &str| lines.iter().map(|line| format!("T {line}\n{body}")).collect::<String>();
    let phases: String = (2..=5).map(|phase| format!("T FIGHT\nif counter phase = {phase}\nsay Burn!\n~\n")).collect();
    let topics = ["dragon treasure", "password wizard", "quest sword", "potion temple", "crown rumour"]
        .map(|words| format!("SPEECH {words}"));
    let tests = "if ispc\nif level >= 5\nif class warrior\nif race PH\nif hp > 10\nif !fighting\nif !carrying 30001\nif counter banned = 0\n";
    let verse = "say Hear me, traveller.\necho The hall falls silent.\nadd count 1\nset mood 3\n";
    let records = [
        (FLAME_BLADE, 'O', "T HIT\nattack 2d6+3 type fire hit \"Flames lick at you!\"\n~\n".into()),
        (DRAGON, 'M', "T CMD pull\nattack 2d6+3 type fire scope room hit \"Flames lick at you!\"\n~\n".into()),
        (ORATOR, 'M', format!("T CMD pull\n{tests}{}~\n{TELL}", verse.repeat(6))),
        (HEALER, 'M', "T CMD pull\ncast 'cure light' actor\n~\n".into()),
        (PHOENIX, 'M', format!("T CMD pull\nmload {PHOENIX}\npurge\n~\n")),
        (ENCHANTER, 'M', "T CMD pull\naffect armor 5\nunaffect armor\n~\nT CMD nod\naffect armor 5\nwhen affect armor\nsend actor Warded.\nend\n~\n".into()),
        (GREETER, 'M', "T CMD pull\necho The lever creaks as $n pulls it, and $m frowns.\n~\n".into()),
        (DOORMAN, 'M', "T CMD east\nif class warrior\nif race PH\nif !affect haste\nif level >= 5\nblock\n~\n".into()),
        (SETTER, 'M', format!("T CMD pull\nrset {NEWCOMER} count 7\n~\n")),
        (NEWCOMER, 'M', TELL.into()),
        (GUARD, 'M', "T CMD east\nif !carrying 30001\nsay You do not pass without the sigil.\nblock\n~\n".into()),
        (IDLER, 'M', ALAS.into()),
        (FUSSPOT, 'M', each(&["CMD pull", "CMD push", "CMD rub"], "say Hands off.\n~\n")),
        (BOSS, 'M', format!("T FIGHT\nadd count 1\n~\n{phases}{}T REPOP\nset phase 1\n~\n{ALAS}{TELL}", each(&["HPBELOW 75", "HPBELOW 50", "HPBELOW 25"], "add phase 1\n~\n"))),
        (SLEEPER, 'M', format!("T PULSE 2000000000\nsay Time passes.\n~\n{ALAS}")),
        (CHATTERER, 'M', "T CMD pull\noneof 3\nsay Move along.\nsay Nothing to see here.\nsay Mind the step.\n~\n".into()),
        (LISTENER, 'M', each(&topics.each_ref().map(String::as_str), "say Ah, that.\n~\n")),
        (COUNTER_OF_MOBS, 'M', format!("T CMD pull\nif mobs {GUARD} zone > 0\nblock\n~\n")),
        (REMOTE, 'M', format!("T CMD pull\nradd {BURIED} count 1\n~\n")),
        (BURIED, 'M', TELL.into()),
        (WAITER, 'M', "T CMD pull\nwait 10\necho The bell falls silent.\n~\n".into()),
        (HERALD, 'M', "T CMD pull\nsignal alarm zone\n~\n".into()),
        (WATCHMAN, 'M', format!("T SIGNAL alarm\nadd count 1\n~\n{TELL}")),
        (QUESTGIVER, 'M', "T CMD pull\nadd count 1 on actor\n~\nT CMD nod\nsend actor ${counter count on actor}\n~\n".into()),
        (DIGGER, 'M', "T ACTIVITY dig\nsilent\nwork 20\n~\nT CMD pull\nsilent\nbegin dig on self\n~\nT FINISH dig\necho The hole is dug.\n~\n".into()),
        (CLOCK, 'M', "T HOUR any\necho A bell tolls.\n~\n".into()),
        (WATCHER, 'M', each(&["BRIBE 1", "DOOR", "CAST", "HURT", "CRIT", "AGGRO", "ACT bows", "VERB xyzzy"], STOP)),
        (BRAWLER, 'M', each(&["FIGHT", "DAMAGED", "ENTER"], "chance 5\nsay Have at you!\n~\n")),
        (KEEPER, 'M', "T CMD push\nsay Hands off.\n~\n".into()),
        (BLADE, 'O', "T HIT\nchance 5\necho The blade flares.\n~\n".into()),
        (LAMP, 'O', format!("T CMD rub\nadd count 1\n~\n{TELL}")),
        (RELIC, 'O', each(&["GET", "DROP", "WEAR", "REMOVE", "CONSUME", "OFFER"], STOP)),
        (SHRINE, 'R', each(&["ADMIT", "ENTER teleport", "LOGIN"], STOP) + "T RESET\necho Something stops you.\n~\n"),
        (PEN, 'R', "T BARRIER east\ndeny pc\nallow warden\n~\n".into()),
    ];
    records.iter().map(|(vnum, letter, body)| format!("#{vnum} {letter}\n{body}S\n")).collect()
}

/// Records of three triggers each, such as builders write, on every other mob, object and room.
pub fn ordinary(records: i32) -> String {
    let mut text = String::new();
    for n in 0..records {
        let (vnum, counter) = (n / 2 + 4, n % 200);
        let _ = match n % 4 {
            0 | 2 => write!(
                text,
                "#{vnum} M\nT CMD east\nif !carrying 30001\nsay You do not pass without sigil {n}.\nblock\n~\n\
                 T SPEECH rumour{n} news\nsay I have heard nothing, $n.\n~\nT FIGHT\nchance 30\nadd rage{counter} 1\nemote snarls.\n~\nS\n"
            ),
            1 => write!(
                text,
                "#{vnum} O\nT CMD rub\nif counter charges{counter} > 0\nadd charges{counter} -1\necho It glows, and dims.\n~\n\
                 T HIT\nchance 5\nattack 2d6+3 type fire hit \"Flames lick at you!\"\n~\nT DECAY\necho It falls to dust.\n~\nS\n"
            ),
            _ => write!(
                text,
                "#{} R\nT ENTER\nif ispc\necho The floor creaks under $n.\n~\nT CMD pull lever\necho Something grinds, far off.\nset pulled 1\n~\n\
                 T LEAVE\nif level < 10\necho A cold wind follows.\n~\nS\n",
                vnum * 12
            ),
        };
    }
    text
}

pub fn triggers(records: i32) -> String {
    let cases = cases();
    let own = cases.lines().filter(|line| line.starts_with('#')).count() as i32;
    cases + &ordinary(records - own)
}

fn object(vnum: i32) -> Object {
    let typed = |short, name: &str| Object { item_type: ItemType::Named(name.into()), ..Object::new(vnum, short) };
    match vnum {
        WEAPON => typed("a relic", "weapon"),
        FOOD => typed("a relic", "food"),
        HIDDEN => Object { flags: Object::HIDDEN, ..Object::new(vnum, "a relic") },
        OTHER_OBJ => Object::new(vnum, "a token"),
        _ => Object::new(vnum, "a thing"),
    }
}

pub struct Stage {
    pub mud: Mud,
    /// Ordinary mobs that have a record, in no order.
    pub extras: Vec<At>,
    /// The only mob of its vnum, halfway down the host's list.
    pub buried: At,
    players: u32,
    next_room: i32,
}

impl Stage {
    pub fn new(records: i32) -> Self {
        let exits = |vnum| {
            let east = Exit { dir: 1, to: vnum % ROOMS + 1, ..Exit::default() };
            let (west, door) = (Exit { dir: 3, to: vnum - 1, ..east }, Exit { dir: 0, state: Exit::DOOR, ..east });
            if vnum > ROOMS - ROOMS_PER_ZONE { vec![east, west, door] } else { vec![east] }
        };
        let mob = |vnum| {
            let mut mob = Mob::new(vnum, "a mob");
            mob.sheet.hit_points = HIT_POINTS;
            mob.sheet.flags |= if vnum == KEEPER { Sheet::SHOPKEEPER } else { 0 };
            mob
        };
        let world = World {
            rooms: (1..=ROOMS)
                .map(|vnum| Room { zone: (vnum - 1) / ROOMS_PER_ZONE, exits: exits(vnum), ..Room::new(vnum, "A Room") })
                .collect(),
            mobs: (1..=*SPARE_MOBS.end()).map(mob).collect(),
            objects: (4..=PROTOTYPES).chain(30_001..=*SPARE_OBJECTS.end()).map(object).collect(),
            ..World::default()
        };
        let text = triggers(records);
        let mut mud =
            Mud::boot(&[&world], Some(text.as_bytes()), &Options { counting: true, ..Options::default() }).unwrap();
        let scatter = |n: i32, over: i32| (i64::from(n) * 7919 % i64::from(over)) as i32;
        let mut extras = Vec::new();
        for n in 0..LIVE_MOBS {
            let vnum = if n == LIVE_MOBS / 2 { BURIED } else { scatter(n, PROTOTYPES) + 1 };
            // Every fifth room has one, and the rooms that the cases use have none.
            let mob = mud.spawn(vnum, scatter(n, LIVE_MOBS) * 5 + 1).unwrap();
            extras.push(At(mud.character_address(mob)));
        }
        for n in 0..LIVE_OBJECTS {
            mud.item(scatter(n, PROTOTYPES - 4) + 4, Place::Room(scatter(n, LIVE_MOBS) * 5 + 2), None).unwrap();
        }
        let buried = extras.remove(LIVE_MOBS as usize / 2);
        // Some vnums have a hand-written proc of the stub's instead.
        let proc_of = |mob| crate::host::yard_proc_of(mob).map(|proc| proc as usize);
        extras.retain(|&mob| proc_of(mob) == proc_of(buried));
        mud.pulse(2);
        Self { mud, extras, buried, players: 0, next_room: 380 * ROOMS_PER_ZONE + 3 }
    }

    /// Swaps the trigger file, if the new one has no mistake.
    pub fn load(&mut self, triggers: &str) -> Result<(), Vec<String>> {
        self.mud.write_triggers(format!("{triggers}#~\n").as_bytes()).unwrap();
        self.mud.reload().map(drop)
    }

    /// An empty room with no record, in a zone as full as any other.
    pub fn room(&mut self) -> i32 {
        self.next_room += 5;
        self.next_room
    }

    pub fn at(&self, who: CharId) -> At {
        At(self.mud.character_address(who))
    }

    pub fn mob(&mut self, vnum: i32, room: i32) -> At {
        let mob = self.mud.spawn(vnum, room).unwrap();
        self.mud.pulse(1);
        self.at(mob)
    }

    pub fn item(&mut self, vnum: i32, place: Place) -> At {
        let item: ItemId = self.mud.item(vnum, place, None).unwrap();
        self.mud.pulse(1);
        At(self.mud.item_address(item))
    }

    /// With three things in hand and two worn.
    pub fn player(&mut self, room: i32) -> CharId {
        self.players += 1;
        let letters = self.players.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>();
        let name = format!("Player{letters}");
        let player = self
            .mud
            .login(name.as_bytes(), room, &Sheet { hit_points: HIT_POINTS, hits: 1, coins: 1000, ..Sheet::player() })
            .unwrap();
        for place in [Place::Carried, Place::Carried, Place::Carried, Place::Worn, Place::Worn] {
            self.item(PLAIN_OBJ, place(player));
        }
        player
    }
}
