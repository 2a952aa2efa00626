//! What an object's state costs to save, its limits, and the samples of each format version.

use std::ffi::{CString, c_char};

use studioproc::stub::{
    CharId, Entry, Exit, ItemType, Mob, Mud, Object, Options, Place, Room, Sheet, World, on_game_thread,
};

pub const LAMP: i32 = 1199;
pub const SACK: i32 = 1200;
/// It has the lamp's descriptions, and no record.
pub const BOOK: i32 = 1201;
pub const MULE: i32 = 100;
pub const GROCER: i32 = 101;
pub const DESCRIPTION: &str = "A lamp that exists only to be saved.\r\n";
pub const IS_FLAT: bool = !cfg!(feature = "current-host");

unsafe extern "C" {
    safe fn stub_saved_size(player: CharId) -> usize;
    safe fn stub_add_saved_item(player: CharId, vnum: i32);
    fn stub_add_saved_extra(player: CharId, keyword: *const c_char, text: *const c_char);
    safe fn stub_add_saved_affect(player: CharId, kind: i16, data: i16);
}

/// Its `REPOP` and its `rub` are those that the samples were made with.
const TRIGGERS: &str = "\
#1199 O
T REPOP
set charges 3
~
T SPEECH rub
once
cooldown 31536000
set big -2147483648
remember actor
echo It glows.
~
T SPEECH spend
add charges -1
~
T SPEECH show
echo [${counter charges} ${counter big} ${counter c0} ${counter c23} ${counter c311} ${counter d4}]
~
T SPEECH know
if remembers
echo It knows you.
~
";

/// Triggers that set that many counters to the widest kind of value.
pub fn filler(count: usize) -> String {
    let lines: Vec<_> = (0..count).map(|n| format!("set c{n} {}\n", 100_000 + n)).collect();
    lines.chunks(24).map(|lines| format!("T SPEECH fill\n{}~\n", lines.concat())).collect()
}

pub struct Game {
    pub mud: Mud,
    pub ann: CharId,
    pub log: String,
}

impl Game {
    pub fn boot(description: &str, more: &str) -> Self {
        let extras =
            vec![(b"lamp".to_vec(), description.into()), (b"wick".to_vec(), b"It is newer than the samples.".to_vec())];
        let sack = Object { item_type: ItemType::Named(b"container".into()), ..Object::new(SACK, "a sack") };
        let book = Object { extras: extras.clone(), ..Object::new(BOOK, "a book") };
        let objects = vec![Object { extras, ..Object::new(LAMP, "a lamp") }, sack, book];
        let mut mobs = vec![Mob::new(MULE, "a mule"), Mob::new(GROCER, "a grocer")];
        mobs[1].sheet.flags |= Sheet::SHOPKEEPER;
        let mut rooms = Vec::from([100, 101, 102].map(|vnum| Room::new(vnum, "A room")));
        rooms[0].exits.push(Exit { to: 101, ..Exit::default() });
        let world = World { rooms, mobs, objects, ..World::default() };
        let triggers = format!("{TRIGGERS}{more}S\n#~\n");
        let mut mud = Mud::boot(&[&world], Some(triggers.as_bytes()), &Options::default()).unwrap();
        let ann = mud.login(b"Ann", 100, &Sheet::player()).unwrap();
        mud.pulse(1);
        Self { mud, ann, log: String::new() }
    }

    pub fn give_lamps(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.mud.item(LAMP, Place::Carried(self.ann), None).unwrap());
        // So many take the engine several pulses to greet.
        self.mud.pulse(8);
    }

    /// Logs Ann in with the one item of a sample.
    fn restore(&mut self, sample: &[u8]) {
        let mut rest = sample;
        let mut take = |count| rest.split_off(..count).unwrap();
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
        let (_version, count, flags, vnum, _wear) = (take(1), number(take(4)), take(1)[0], number(take(4)), take(4));
        assert_eq!((count, vnum), (1, LAMP as usize));
        self.type_line("quit");
        stub_add_saved_item(self.ann, LAMP);
        for _ in 0..if flags & 32 != 0 { take(1)[0] } else { 0 } {
            let (_time, kind, data, _flags) = (take(4), number(take(2)), number(take(2)), take(4));
            stub_add_saved_affect(self.ann, kind as i16, data as i16);
        }
        for _ in 0..if number(take(4)) & 1 << 22 != 0 { number(take(2)) } else { 0 } {
            let [keyword, text] = [(); 2].map(|()| {
                let length = number(take(2));
                CString::new(take(length)).unwrap()
            });
            // SAFETY: the stub copies both strings.
            unsafe { stub_add_saved_extra(self.ann, keyword.as_ptr(), text.as_ptr()) };
        }
        self.relog();
    }

    /// What Ann then sees.
    pub fn type_line(&mut self, line: &str) -> String {
        assert!(self.mud.type_line(self.ann, line.as_bytes()));
        self.mud.pulse(1);
        let mut seen = String::new();
        for entry in self.mud.take_journal() {
            match entry {
                Entry::Output(_, text) => seen += &String::from_utf8_lossy(&text),
                Entry::Log(line) => self.log += &String::from_utf8_lossy(&line),
                _ => {}
            }
        }
        seen
    }

    #[track_caller]
    pub fn expect(&mut self, line: &str, text: &str, times: usize) {
        let seen = self.type_line(line);
        assert_eq!(seen.matches(text).count(), times, "'{text}' after '{line}' in: {seen}");
    }

    /// Gives the size of what was saved. Whatever would have failed in the real MUD fails here.
    #[track_caller]
    pub fn relog(&mut self) -> usize {
        assert!(self.mud.relog(self.ann));
        self.mud.pulse(1);
        self.mud.check().unwrap();
        self.saved_size()
    }

    pub fn saved_size(&self) -> usize {
        stub_saved_size(self.ann)
    }
}

#[test]
fn one_counter_costs_at_most_100_bytes_whatever_the_prototype_holds() {
    on_game_thread(|| {
        let mut game = Game::boot(&"x".repeat(2600), "");
        game.give_lamps(750);
        let each = game.relog() / 750;
        assert!(each <= if IS_FLAT { 100 } else { 4 }, "{each}");
        game.type_line("say spend");
        game.relog();
        game.expect("say show", "[2 0 0 0 0 0]", 750);
    });
}

#[test]
fn an_object_gains_24_values_and_about_a_kilobyte() {
    on_game_thread(|| {
        let mut game = Game::boot(DESCRIPTION, &filler(312));
        game.give_lamps(1);
        game.type_line("say fill");
        assert!(game.log.contains("one more was refused"), "{}", game.log);
        let size = game.relog();
        assert!(size <= if IS_FLAT { 1338 } else { 4 }, "{size}");
        game.expect("say show", "[3 0 100000 0 0 0]", 1);
        game.type_line("say spend");
        game.expect("say show", "[2 0 100000 0 0 0]", 1);
    });
}

#[test]
fn many_full_objects_never_make_a_save_fail_and_lose_nothing() {
    on_game_thread(|| {
        let mut game = Game::boot(DESCRIPTION, &filler(23));
        game.give_lamps(400);
        (0..3).for_each(|_| _ = game.type_line("say fill"));
        assert_eq!(game.log.contains("one more was refused"), IS_FLAT);
        let filled = game.type_line("say show").matches("[3 0 100000").count();
        assert!(filled >= 50, "{filled}");
        game.relog();
        game.expect("say show", "[3 0 100000", filled);
        game.expect("say show", "[3 0 ", 400);
    });
}

#[test]
fn full_objects_cannot_be_gathered_until_a_save_would_fail() {
    const REFUSAL: &str = "no room for so many";
    on_game_thread(|| {
        let mut game = Game::boot(DESCRIPTION, &filler(23));
        let hoard = if IS_FLAT { 60 } else { 1200 };
        let fill_a_sack = |game: &mut Game| {
            game.mud.item(SACK, Place::Carried(game.ann), None).unwrap();
            for _ in 0..hoard / 60 {
                game.give_lamps(60);
                game.type_line("say fill");
                game.type_line("put all.lamp sack");
            }
        };
        let bob = game.mud.login(b"Bob", 100, &Sheet::player()).unwrap();
        fill_a_sack(&mut game);
        game.expect("give sack Bob", REFUSAL, 0);
        fill_a_sack(&mut game);
        game.expect("give sack Bob", REFUSAL, 1);
        assert!(game.mud.type_line(bob, b"drop sack"));
        game.mud.pulse(1);
        for line in ["get sack", "drop sack", "put sack 2.sack"] {
            game.expect(line, REFUSAL, 1);
        }
        game.expect("get lamp sack", REFUSAL, 0);
        assert_eq!([game.ann, bob].map(|who| game.mud.count_held(who, SACK)), [1, 0]);
    });
}

#[test]
fn thousands_of_objects_with_one_counter_never_make_a_save_fail() {
    on_game_thread(|| {
        let mut game = Game::boot(DESCRIPTION, "");
        (0..5).for_each(|_| game.give_lamps(400));
        game.relog();
        game.type_line("look");
        assert!(game.log.contains("one more was refused"), "{}", game.log);
    });
}

#[test]
fn a_full_save_is_no_way_to_take_a_reward_again_or_to_pass_a_block() {
    const QUEST: &str = "S\n#100 R\nT CMD pray\nif counter paid = 0 on actor\necho A reward!\nset paid 1 on actor\n~\n\
        T CMD bow\nadd tries 1 on actor\nblock\n~\n";
    on_game_thread(|| {
        let mut game = Game::boot(DESCRIPTION, QUEST);
        (0..7000).for_each(|_| _ = game.mud.item(SACK, Place::Carried(game.ann), None).unwrap());
        // The first trigger since boot to find a save full has begun, so its note is stored. Later ones do not begin.
        let rewards = |game: &mut Game| (0..3).filter(|_| game.type_line("pray").contains("A reward!")).count();
        let first = rewards(&mut game);
        game.expect("bow", "You bow", 0);
        assert!(game.log.contains("one more was refused"), "{}", game.log);
        game.type_line("drop all");
        assert_eq!(first + rewards(&mut game), 1);
    });
}

#[test]
fn a_version_1_sample_opens_whole_and_sheds_its_prototypes_descriptions() {
    on_game_thread(|| {
        let mut game = Game::boot(DESCRIPTION, "");
        game.restore(include_bytes!("../../samples/version1-used.items"));
        for _ in 0..3 {
            game.expect("say show", "[3 -2147483648 0 0 0 0]", 1);
            game.expect("say rub", "It glows", 0);
            game.relog();
            game.expect("look wick", "newer than the samples", 1);
        }
    });
}

#[test]
fn a_version_1_sample_with_320_descriptions_opens_whole() {
    on_game_thread(|| {
        let sample = include_bytes!("../../samples/version1-full.items");
        let sum: String = (0..312).map(|n| format!("+${{counter c{n}}}")).collect();
        let mut game = Game::boot(DESCRIPTION, &format!("T SPEECH all\necho {sum}+\n~\n"));
        game.restore(sample);
        let expected: String = (1..=312).map(|value| format!("+{value}")).collect();
        for charges in [3, 2, 1] {
            game.expect("say all", &format!("{expected}+"), 1);
            game.expect("say show", &format!("[{charges} 0 1 24 312 "), 1);
            game.type_line("say spend");
            let size = game.relog();
            assert!(size <= if IS_FLAT { sample.len() * 2 / 5 } else { 5 }, "{size}");
        }
    });
}

#[test]
fn a_version_2_sample_opens_whole() {
    on_game_thread(|| {
        let mut game = Game::boot(DESCRIPTION, "");
        game.restore(include_bytes!("../../samples/version2-used.items"));
        for _ in 0..2 {
            game.expect("say show", "[3 -2147483648 0 0 0 0]", 1);
            game.expect("say rub", "It glows", 0);
            game.relog();
        }
    });
}

#[test]
fn an_older_object_keeps_a_description_that_its_prototype_lacks() {
    on_game_thread(|| {
        let mut game = Game::boot("Staff have written another text on the sample.", "");
        game.restore(include_bytes!("../../samples/version1-used.items"));
        game.relog();
        game.expect("look lamp", DESCRIPTION.trim_end(), 1);
        game.expect("say show", "[3 -2147483648 0 0 0 0]", 1);
    });
}

#[test]
fn an_object_does_not_grow_with_the_players_whom_it_remembers() {
    on_game_thread(|| {
        let more = "T SPEECH meet\nremember actor\n~\nT SPEECH wipe\nforget all\n~\n";
        let mut game = Game::boot(DESCRIPTION, more);
        game.mud.item(LAMP, Place::Room(100), None).unwrap();
        let owner = game.ann;
        let names = (0..60).map(|n| [b'P', b'a' + n / 26, b'a' + n % 26]);
        let players: Vec<_> = names.map(|name| game.mud.login(&name, 100, &Sheet::player()).unwrap()).collect();
        for &player in &players[1..] {
            game.ann = player;
            game.type_line("say meet");
        }
        game.ann = owner;
        game.type_line("get lamp");
        let size = game.relog();
        assert!(size <= if IS_FLAT { 260 } else { 4 }, "{size}");
        game.type_line("drop lamp");
        let known = |game: &mut Game| {
            let knows = |&&player: &&CharId| {
                game.ann = player;
                game.relog();
                game.type_line("say know").contains("It knows you")
            };
            players.iter().filter(knows).count()
        };
        assert_eq!(known(&mut game), 59);
        game.type_line("say wipe");
        assert_eq!(known(&mut game), 0);
    });
}
