//! A stub world of real size, and its triggers.

use std::fmt::Write;

use studioproc::stub::{CharId, Exit, ItemId, Mob, Mud, Object, Options, Place, Room, Sheet, World};

use crate::host::At;

pub const ROOMS_PER_ZONE: i32 = 625;
const ROOMS: i32 = 400 * ROOMS_PER_ZONE;
const PROTOTYPES: i32 = 20_000;
const LIVE_MOBS: i32 = 50_000;
const LIVE_OBJECTS: i32 = 30_000;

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
pub const LAMP: i32 = 30_002;
pub const RELIC: i32 = 30_003;
pub const PLAIN_OBJ: i32 = 30_004;
pub const BLADE: i32 = 30_005;
/// In the last zone, which has no ordinary records.
pub const SHRINE: i32 = ROOMS - 10;
pub const PEN: i32 = ROOMS - 20;

const STOP: &str = "send actor Something stops you.\nblock\n~\n";

fn cases() -> String {
    let each = |lines: &[&str], body: &str| lines.iter().map(|line| format!("T {line}\n{body}")).collect::<String>();
    let phases: String = (2..=5).map(|phase| format!("T FIGHT\nif counter phase = {phase}\nsay Burn!\n~\n")).collect();
    let topics = ["dragon treasure", "password wizard", "quest sword", "potion temple", "crown rumour"]
        .map(|words| format!("SPEECH {words}"));
    let records = [
        (GUARD, 'M', "T CMD east\nif !carrying 30001\nsay You do not pass without the sigil.\nblock\n~\nT SIGNAL alarm\nadd alarms 1\n~\n".into()),
        (IDLER, 'M', "T DEATH\nsay Alas.\n~\n".into()),
        (FUSSPOT, 'M', each(&["CMD pull", "CMD push", "CMD rub"], "say Hands off.\n~\n")),
        (BOSS, 'M', format!("T FIGHT\nadd rounds 1\n~\n{phases}{}T REPOP\nset phase 1\n~\nT DEATH\nsay No!\n~\n", each(&["HPBELOW 75", "HPBELOW 50", "HPBELOW 25"], "add phase 1\n~\n"))),
        (SLEEPER, 'M', "T PULSE 2000000000\nsay Time passes.\n~\n".into()),
        (CHATTERER, 'M', "T CMD pull\noneof 3\nsay Move along.\nsay Nothing to see here.\nsay Mind the step.\n~\n".into()),
        (LISTENER, 'M', each(&topics.each_ref().map(String::as_str), "say Ah, that.\n~\n")),
        (COUNTER_OF_MOBS, 'M', format!("T CMD pull\nif mobs {GUARD} zone > 50\nsay Too many.\n~\n")),
        (REMOTE, 'M', format!("T CMD pull\nradd {BURIED} pulls 1\n~\n")),
        (WAITER, 'M', "T CMD pull\nwait 10\necho The bell falls silent.\n~\n".into()),
        (HERALD, 'M', "T CMD push\nsignal alarm zone\n~\n".into()),
        (QUESTGIVER, 'M', "T CMD pull\nadd favours 1 on actor\n~\n".into()),
        (DIGGER, 'M', "T ACTIVITY dig\nverb digging\n~\nT CMD pull\nbegin dig on self\n~\nT CMD push\ncancel on self\n~\n".into()),
        (CLOCK, 'M', "T HOUR any\necho A bell tolls.\n~\n".into()),
        (WATCHER, 'M', each(&["BRIBE 1", "DOOR", "CAST", "HURT", "CRIT", "AGGRO", "ACT bows", "VERB xyzzy"], STOP)),
        (BRAWLER, 'M', each(&["FIGHT", "DAMAGED", "ENTER"], "chance 5\nsay Have at you!\n~\n")),
        (KEEPER, 'M', "T DEATH\nsay Alas.\n~\n".into()),
        (BLADE, 'O', "T HIT\nchance 5\necho The blade flares.\n~\n".into()),
        (LAMP, 'O', "T CMD rub\nadd rubs 1\n~\n".into()),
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

pub struct Stage {
    pub mud: Mud,
    /// Ordinary mobs that have a record, in no order.
    pub extras: Vec<At>,
    next_room: i32,
}

impl Stage {
    pub fn new(records: i32) -> Self {
        let east = |vnum| vec![Exit { dir: 1, to: vnum % ROOMS + 1, ..Exit::default() }];
        let mob = |vnum| {
            let mut mob = Mob::new(vnum, "a mob");
            mob.sheet.flags |= if vnum == KEEPER { Sheet::SHOPKEEPER } else { 0 };
            mob
        };
        let world = World {
            rooms: (1..=ROOMS)
                .map(|vnum| Room { zone: (vnum - 1) / ROOMS_PER_ZONE, exits: east(vnum), ..Room::new(vnum, "A Room") })
                .collect(),
            mobs: (1..=PROTOTYPES + 20).map(mob).collect(),
            objects: (4..=PROTOTYPES).chain(30_001..30_010).map(|vnum| Object::new(vnum, "a thing")).collect(),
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
        extras.retain(|&mob| crate::host::yard_proc_of(mob).is_some());
        mud.pulse(2);
        Self { mud, extras, next_room: 380 * ROOMS_PER_ZONE + 3 }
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
        let name = format!("Player{}", self.mud.totals().characters).replace(|digit: char| digit.is_ascii_digit(), "a");
        let player = self.mud.login(name.as_bytes(), room, &Sheet::player()).unwrap();
        for place in [Place::Carried, Place::Carried, Place::Carried, Place::Worn, Place::Worn] {
            self.item(PLAIN_OBJ, place(player));
        }
        player
    }
}
