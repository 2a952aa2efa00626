//! The C exports, called directly: with a panic inside, from other threads, and with bad arguments.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::ptr::{null, null_mut, without_provenance_mut};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;

use studioproc::control;
use studioproc::lang::{Event, Hook, Kind, Named};
use studioproc::stub::{Entry, Mud, Options, on_game_thread};

use super::generator::{Generator, OPENING, Recipe, Table, WORLD};

type Pointer = *mut c_void;

unsafe extern "C" {
    pub safe fn studioproc_boot();
    fn studioproc_speech(ch: Pointer, text: *const c_char);
    fn studioproc_give(vict: Pointer, obj: Pointer, giver: Pointer);
    fn studioproc_kill(killer: Pointer, victim: Pointer);
    fn studioproc_mob(mob: Pointer, actor: Pointer, cmd: c_int, arg: *const c_char) -> c_int;
    fn studioproc_obj(obj: Pointer, actor: Pointer, cmd: c_int, arg: *const c_char) -> c_int;
    fn studioproc_room(room: c_int, actor: Pointer, cmd: c_int, arg: *const c_char) -> c_int;
    fn studioproc_walk(ch: Pointer, dir: c_int, to_room: c_int, flags: c_uint) -> c_int;
    fn studioproc_teleport(ch: Pointer, to_room: c_int) -> c_int;
    fn studioproc_arrived(ch: Pointer, dir: c_int);
    fn studioproc_handle(hook: c_int, ch: Pointer, obj: Pointer, vict: Pointer) -> c_int;
    fn studioproc_refuses(hook: c_int, ch: Pointer, obj: Pointer, vict: Pointer) -> c_int;
    fn studioproc_refuses_spell(ch: Pointer, spell: c_int, vict: Pointer, obj: Pointer) -> c_int;
    fn studioproc_bribe(ch: Pointer, vict: Pointer, copper: c_int);
    fn studioproc_door(ch: Pointer, dir: c_int, deed: c_int) -> c_int;
    fn studioproc_cast(ch: Pointer, spell: c_int, vict: Pointer, obj: Pointer) -> c_int;
    fn studioproc_hurt(ch: Pointer, vict: Pointer, dam: *mut f64, r#type: c_int, messages: Pointer) -> c_int;
    fn studioproc_crit(ch: Pointer, vict: Pointer, weapon: Pointer);
    fn studioproc_fight(ch: Pointer, vict: Pointer);
    fn studioproc_act(text: *const c_char, ch: Pointer, obj: Pointer, vict: Pointer, r#type: c_int);
    fn studioproc_command(ch: Pointer, cmd: c_int, line: *const c_char) -> c_int;
    fn studioproc_reset(zone: c_int);
    fn studioproc_login(ch: Pointer);
    fn studioproc_extract(obj: Pointer, gone_for_good: c_int) -> c_int;
    fn studioproc_save(ch: Pointer, may_wait: c_int) -> c_int;
    fn studioproc_save_obj(obj: Pointer, may_wait: c_int) -> c_int;
    fn studioproc_save_locker(keeper: Pointer, room: c_int);
    fn studioproc_copyover(arriving: c_int);
    fn studioproc_staff(ch: Pointer, arg: *const c_char, cmd: c_int);
}

/// What each export picks its arguments from.
#[derive(Clone, Copy)]
struct Arguments {
    ch: Pointer,
    other: Pointer,
    obj: Pointer,
    text: *const c_char,
    damage: *mut f64,
    numbers: [c_int; 2],
}

const SAY: c_int = 17;
/// Indices: Limbo is room 0 and zone 0.
const SQUARE: c_int = 1;
const LANE: c_int = 2;

/// A name, the numbers of an ordinary call, and the call.
type Export = (&'static str, [c_int; 2], unsafe fn(Arguments) -> c_int);

/// Only a typed command's argument is text.
fn text_for(a: Arguments, cmd: c_int) -> *const c_char {
    if (1..1000).contains(&cmd) { a.text } else { null() }
}

#[rustfmt::skip]
// SAFETY: left to the callers of these functions.
const EXPORTS: [Export; 29] = unsafe { [
    ("boot", [0, 0], |_| { studioproc_boot(); 0 }),
    ("speech", [0, 0], |a| { studioproc_speech(a.ch, a.text); 0 }),
    ("give", [0, 0], |a| { studioproc_give(a.other, a.obj, a.ch); 0 }),
    ("kill", [0, 0], |a| { studioproc_kill(a.ch, a.other); 0 }),
    ("mob", [SAY, 0], |a| studioproc_mob(a.other, a.ch, a.numbers[0], text_for(a, a.numbers[0]))),
    ("obj", [SAY, 0], |a| studioproc_obj(a.obj, a.ch, a.numbers[0], text_for(a, a.numbers[0]))),
    ("room", [SAY, SQUARE], |a| studioproc_room(a.numbers[1], a.ch, a.numbers[0], text_for(a, a.numbers[0]))),
    ("walk", [1, LANE], |a| studioproc_walk(a.ch, a.numbers[0], a.numbers[1], a.numbers[0].wrapping_sub(1) as c_uint)),
    ("teleport", [LANE, 0], |a| studioproc_teleport(a.ch, a.numbers[0])),
    ("arrived", [1, 0], |a| { studioproc_arrived(a.ch, a.numbers[0]); 0 }),
    ("handle", [Hook::Drop as c_int, 0], |a| studioproc_handle(a.numbers[0], a.ch, a.obj, a.other)),
    ("refuses", [Hook::Drop as c_int, 0], |a| studioproc_refuses(a.numbers[0], a.ch, a.obj, a.other)),
    ("refuses_spell", [1, 0], |a| studioproc_refuses_spell(a.ch, a.numbers[0], a.other, a.obj)),
    ("bribe", [5, 0], |a| { studioproc_bribe(a.ch, a.other, a.numbers[0]); 0 }),
    ("door", [0, 0], |a| studioproc_door(a.ch, a.numbers[0], a.numbers[1])),
    ("cast", [1, 0], |a| studioproc_cast(a.ch, a.numbers[0], a.other, a.obj)),
    ("hurt", [2, 0], |a| studioproc_hurt(a.ch, a.other, a.damage, a.numbers[0], null_mut())),
    ("crit", [0, 0], |a| { studioproc_crit(a.other, a.ch, a.obj); 0 }),
    ("fight", [0, 0], |a| { studioproc_fight(a.ch, a.other); 0 }),
    ("act", [0, 0], |a| { studioproc_act(a.text, a.ch, a.obj, a.other, a.numbers[0]); 0 }),
    ("command", [-1, 0], |a| studioproc_command(a.ch, a.numbers[0], a.text)),
    ("reset", [1, 0], |a| { studioproc_reset(a.numbers[0]); 0 }),
    ("login", [0, 0], |a| { studioproc_login(a.ch); 0 }),
    ("extract", [0, 0], |a| studioproc_extract(a.obj, a.numbers[0])),
    ("save", [1, 0], |a| studioproc_save(a.ch, a.numbers[0])),
    ("save_obj", [1, 0], |a| studioproc_save_obj(a.obj, a.numbers[0])),
    ("save_locker", [SQUARE, 0], |a| { studioproc_save_locker(a.ch, a.numbers[0]); 0 }),
    ("copyover", [1, 0], |a| { studioproc_copyover(a.numbers[0]); 0 }),
    ("staff", [0, 0], |a| { studioproc_staff(a.ch, a.text, a.numbers[0]); 0 }),
] };

/// A mob, an object and a room with a trigger for every event that they can have.
fn listeners() -> String {
    const BODY: &str = "echo <${arg} ${verb} ${dir} ${spell} ${type} ${attack} ${amount} ${actor}>\nadd heard 1\n";
    let record = |(kind, vnum): (Kind, i32)| {
        let wanted = |event: &&Event| event.allowed_on(kind) && !event.info().arguments.contains("activity");
        let triggers = Event::ALL.iter().filter(wanted).filter_map(|event| {
            let argument = match event {
                Event::Like | Event::Also | Event::Activity | Event::Signal | Event::Hour | Event::Barrier => {
                    return None;
                }
                Event::Cmd | Event::Give => "any",
                Event::Speech | Event::Ask | Event::Act => "*",
                Event::Verb => "xyzzy",
                Event::Bribe | Event::HpBelow => "1",
                _ => "",
            };
            Some(format!("T {} {argument}\n{BODY}~\n", event.word()))
        });
        format!("#{vnum} {}\n{}S\n", kind.letter(), triggers.collect::<String>())
    };
    [(Kind::Mob, 110), (Kind::Obj, 151), (Kind::Room, 100)].map(record).concat()
}

/// The staff member, the guard and an orb, in the square.
fn stage() -> (Table, Arguments) {
    let mut table = Table::open(&format!("{WORLD}== triggers\n{}", listeners()), &Options::default());
    table.take_all(OPENING);
    assert!(!String::from_utf8_lossy(table.session.log()).contains("skipped"));
    let mud = table.session.mud();
    let arguments = Arguments {
        ch: mud.character_address(table.id("Cyd")),
        other: mud.character_address(table.id("guard")),
        obj: mud.item_address(mud.find_item(Some(151), Some(100), 0).unwrap()),
        text: c"xyzzy".as_ptr(),
        damage: null_mut(),
        numbers: [0; 2],
    };
    (table, arguments)
}

#[test]
fn these_tests_know_every_export() {
    let declared = include_str!("../../../include/libstudioproc.h").lines().filter_map(|line| {
        let name = line.strip_prefix("void studioproc_").or(line.strip_prefix("int studioproc_"))?;
        name.split('(').next()
    });
    let (mut declared, mut known) = (declared.collect::<Vec<_>>(), EXPORTS.map(|(name, ..)| name));
    declared.sort_unstable();
    known.sort_unstable();
    assert_eq!(declared, known);
}

#[test]
fn a_panic_in_any_export_is_caught_and_logged() {
    on_game_thread(|| {
        // A copyover makes none of the calls in which a panic can be injected.
        for &(name, numbers, call) in EXPORTS[1..].iter().filter(|(name, ..)| *name != "copyover") {
            // A save that fits is only read, so the panic must come in a read.
            let only_reads = name.starts_with("save");
            for host_calls in 0..if only_reads { 1 } else { 3 } {
                let (mut table, arguments) = stage();
                table.take("panic 1000000");
                let visit = table.session.mud().enter_folder().unwrap();
                if only_reads {
                    control::inject_panic_in_read(0)
                } else {
                    control::inject_panic(host_calls)
                }
                // SAFETY: every pointer is live.
                unsafe { call(Arguments { numbers, damage: &mut 10.0, ..arguments }) };
                drop(visit);
                assert_eq!(control::audit(), Ok(()), "{name}");
                // These only schedule their work, so the panic comes in the pulse. So may a later one.
                if host_calls == 0 && !["act", "arrived", "fight", "extract"].contains(&name) {
                    control::inject_panic(1_000_000);
                }
                table.take_all("wait 1\nAnn> say hello\nwait 8\nAnn> score");
                let log = String::from_utf8_lossy(table.session.log()).into_owned();
                assert_eq!(log.matches("internal fault (injected fault)").count(), 1, "{name}: {log}");
                assert!(table.seen_by("Ann").contains("Ann"), "{name}: play goes on");
                table.close();
            }
        }
    });
}

#[test]
fn a_panic_in_boot_is_caught_and_logged() {
    on_game_thread(|| {
        // One for each record that is bound.
        for host_calls in 0..3 {
            let mut table = Table::open(&format!("{WORLD}== triggers\n{}", listeners()), &Options::default());
            table.take("panic 1000000");
            control::inject_panic(host_calls);
            table.take("reboot");
            let log = String::from_utf8_lossy(table.session.log()).into_owned();
            assert!(log.contains("(injected fault) outside any trigger") && !log.contains("3 records"), "{log}");
            table.take_all(OPENING);
            table.take_all("tick\nreload\nAnn> say hello");
            assert!(table.seen_by("Ann").contains("<hello"), "a reload repairs it");
            table.close();
        }
    });
}

/// Unlike the tests above, this one reaches every host call of the hooks, the procs and the pulse in play.
#[test]
fn a_panic_at_any_host_call_leaves_the_world_sound() {
    let panics = super::in_every_host(24, |seed, options| {
        let recipe = Recipe { plain: options.plain, without: &["reboot"], ..Recipe::default() };
        let (game, mut dice) = (Generator::seeded(seed, recipe).game(), Generator::seeded(!seed, recipe));
        let mut table = Table::open(&game.setting(), options);
        for step in game.play().take(150) {
            if dice.one_in(6) {
                table.take(&format!("panic {}", dice.below(12)));
            }
            let _ = table.is_crowded() || table.take(step);
        }
        table.take("wait 5");
        let panics = String::from_utf8_lossy(table.session.log()).matches("injected fault").count();
        table.close();
        panics
    });
    assert!(panics.iter().sum::<usize>() > panics.len() * 3, "{panics:?}");
}

#[test]
fn null_and_out_of_range_arguments_are_harmless() {
    const NUMBERS: [c_int; 22] = [
        c_int::MIN + 1,
        -202,
        -201,
        -102,
        -101,
        -100,
        -75,
        -50,
        -41,
        -40,
        -2,
        -1,
        0,
        1,
        6,
        10,
        17,
        100,
        999,
        1000,
        1001,
        c_int::MAX,
    ];
    on_game_thread(|| {
        for (name, usual, call) in &EXPORTS[1..] {
            let (mut table, live) = stage();
            let numbers = NUMBERS.into_iter().flat_map(|n| [[n, usual[1]], [usual[0], n], [n, n]]);
            for (turn, numbers) in numbers.enumerate() {
                // The host lets go of an object that the engine has taken.
                for nulls in (0..32).filter(|nulls| *name != "extract" || nulls & 4 != 0) {
                    let unless = |bit: u8, pointer: Pointer| if nulls & bit == 0 { pointer } else { null_mut() };
                    let mut damage = [10.0, f64::NAN, f64::INFINITY, -1e300][turn % 4];
                    let arguments = Arguments {
                        ch: unless(1, live.ch),
                        other: unless(2, if turn % 5 == 4 { live.ch } else { live.other }),
                        obj: unless(4, live.obj),
                        text: unless(8, [live.text, c"".as_ptr()][turn % 2].cast_mut().cast()).cast(),
                        damage: unless(16, (&raw mut damage).cast()).cast(),
                        numbers,
                    };
                    // SAFETY: every pointer is null or live, and nothing here extracts.
                    unsafe { call(arguments) };
                }
            }
            table.take("wait 1");
            table.close();
        }
    });
}

fn transcript(mud: &mut Mud, work: impl Fn()) -> Vec<Entry> {
    let ann = mud.login(b"Ann", 100, &studioproc::stub::Sheet::player()).unwrap();
    for line in ["say hello", "get orb", "east", "west", "drop orb", "xyzzy"].iter().cycle().take(60) {
        mud.type_line(ann, line.as_bytes());
        mud.pulse(3);
        work();
    }
    assert_eq!(mud.check(), Ok(()));
    mud.take_journal()
}

#[test]
fn other_threads_touch_nothing_while_the_game_thread_works() {
    on_game_thread(|| {
        let scenario = studioproc::scenario::Scenario::parse(WORLD.as_bytes(), "world".as_ref()).unwrap();
        let boot =
            || Mud::boot(&[&scenario.worlds[0].world], Some(listeners().as_bytes()), &Options::default()).unwrap();
        let alone = transcript(&mut boot(), || {});
        let (mut mud, done, rounds) = (boot(), AtomicBool::new(false), AtomicU32::new(0));
        let intrude = || {
            // Following any of these pointers would crash.
            let wild: Pointer = without_provenance_mut(8);
            let wild =
                Arguments { ch: wild, other: wild, obj: wild, text: wild.cast(), damage: wild.cast(), numbers: [0; 2] };
            let mut answers = 0;
            while !done.load(Relaxed) {
                for (_, numbers, call) in EXPORTS {
                    // SAFETY: off the game thread an export reads none of its arguments.
                    answers |= unsafe { call(Arguments { numbers, ..wild }) };
                }
                answers |= c_int::from(control::reload().is_ok());
                rounds.fetch_add(1, Relaxed);
                thread::yield_now();
            }
            answers
        };
        let (disturbed, answers) = thread::scope(|scope| {
            let intruders = [scope.spawn(intrude), scope.spawn(intrude)];
            let let_them_run = || {
                let before = rounds.load(Relaxed);
                while rounds.load(Relaxed) == before && !intruders[0].is_finished() {
                    thread::yield_now();
                }
            };
            let disturbed =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| transcript(&mut mud, let_them_run)));
            done.store(true, Relaxed);
            (disturbed.unwrap(), intruders.map(|intruder| intruder.join().unwrap()))
        });
        let text = |entries: Vec<Entry>| -> Vec<_> {
            let text = |entry| if let Entry::Output(_, text) | Entry::Log(text) = entry { Some(text) } else { None };
            entries.into_iter().filter_map(text).collect()
        };
        assert!(alone.len() > 100);
        assert_eq!((answers, text(disturbed)), ([0, 0], text(alone)));
    });
}
