//! The stored format, which players' files depend on, and the limits too large to write out as scenarios.

mod objects;
mod saves;
mod staff;

use std::ffi::{c_int, c_ulong, c_void};

use studioproc::lang::{AnyWorld, Key, KeyKind, legacy};
use studioproc::stub::{Mud, Options, Room, Sheet, World, on_game_thread};

use crate::command::assert_passes;

const WORLD: &str = "== world\nroom 100 \"A room\"\nmob 100 \"a rat\"\nobj 100 \"a lamp\"\n";

/// The stub's `affected_type`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Affect {
    kind: i16,
    wear_off_message: i8,
    duration: c_int,
    flags: u32,
    modifier: c_int,
    locations: [u8; 2],
    context: *mut c_void,
    level: u16,
    bitvectors: [c_ulong; 5],
}

unsafe extern "C" {
    #[link_name = "_Z19get_spell_from_charP9char_datai"]
    fn get_spell_from_char(ch: *mut c_void, spell: c_int) -> *const Affect;
}

#[test]
fn keys_are_those_of_version_1() {
    assert_eq!(Key::named(b"Charges").bits(), 0x0f88_8478_3be7_8ba8);
    assert_eq!(Key::new(KeyKind::Memory, b"memory").child(KeyKind::Memory, 1).bits(), 0x34c4_1670_8734_a258);
}

#[test]
fn a_players_counter_is_saved_in_version_1() {
    const STORE_NOMSG_PERM: u32 = 262 | 8 | 512;
    let stored = on_game_thread(|| {
        let world = World { rooms: vec![Room::new(100, "A room")], ..World::default() };
        let triggers = b"#100 R\nT CMD pull\nset charges -7 on actor\n~\nS\n#~\n";
        let mut mud = Mud::boot(&[&world], Some(triggers), &Options::default()).unwrap();
        let ann = mud.login(b"Ann", 100, &Sheet::player()).unwrap();
        assert!(mud.type_line(ann, b"pull") && mud.relog(ann));
        // SAFETY: the player is in the game, and the affect is copied at once.
        let affect = *unsafe { get_spell_from_char(mud.character_address(ann), 2198).as_ref() }.unwrap();
        (affect.duration, affect.flags, affect.modifier, affect.bitvectors)
    });
    assert_eq!(stored, (-1, STORE_NOMSG_PERM, -7, [0, 0, 0, 0x1f11_08f0_0000_0000, 0x3be7_8ba8_0000_0000]));
}

#[test]
fn objects_saved_in_version_1_are_read() {
    let triggers = "\
== triggers
#100 O
T CMD rub
echo It has ${counter charges} charges.
~
T CMD push
once
echo It clicks.
~
S
";
    let plays = r#"
== play a counter
player Ann in 100
item 100 carried Ann extra "_sp\tapiiiehidlohilki" "+0000000007"
item 100 carried Ann extra "_sp\tapiiiehidlohilki" "-2147483648"
Ann> rub
expect Ann sees "It has 7 charges."
expect Ann sees "It has -2147483648 charges."
Ann> push
expect Ann sees "It clicks." 2 times

== play a spent once
player Ann in 100
item 100 carried Ann extra "_sp\tbbgfkmnngnlenfkc" "+0000000001"
Ann> push
expect not Ann sees "It clicks."
"#;
    assert_passes(&format!("{WORLD}{triggers}{plays}"));
}

#[test]
fn a_line_that_only_we_accept_ends_a_record_in_the_legacy_order() {
    let order = |lines: &str| {
        let file = format!("#100 M\nT FIGHT\n{lines}\nset late 1\n~\nS\n#101 M\nT FIGHT\nset next 1\n~\nS\n#~\n");
        legacy::counter_order(file.as_bytes(), &AnyWorld).len()
    };
    for lines in ["damage 2d6", "heal full", "attack 2d6 type none save para", &["say Hi."; 23].join("\n")] {
        assert_eq!(order(lines), 2, "{lines}");
    }
    for lines in ["damage level", "attack 2d6 save none", "attack 2d6 mightily", &["say Hi."; 25].join("\n")] {
        assert_eq!(order(lines), 1, "{lines}");
    }
}

/// Rooms from 1000 up, each of which sets twenty counters on the actor when signalled.
fn setters(counters: usize) -> (String, String) {
    let rooms = 0..counters / 20;
    let world = rooms.clone().map(|room| format!("room {} \"A vault\" zone 1\n", 1000 + room)).collect();
    let record = |room: usize| {
        let lines: String = (0..20).map(|n| format!("set c{} 1 on actor\n", room * 20 + n)).collect();
        format!("#{} R\nT SIGNAL fill\n{lines}~\nS\n", 1000 + room)
    };
    (world, rooms.map(record).collect())
}

#[test]
fn fault_7_a_file_may_have_over_4096_counter_names() {
    let (rooms, records) = setters(4200);
    assert_passes(&format!("{WORLD}{rooms}== triggers\n{records}== play names\nexpect log \"4200 counters.\"\n"));
}

#[test]
fn triggers_add_no_affect_to_somebody_who_has_300() {
    let spells: String = (0..320).map(|n| format!("spell {} \"hex{n}\"\n", 350 + n)).collect();
    let lines: Vec<_> = (0..320).map(|n| format!("affect hex{n} 50\n")).collect();
    let triggers: String = lines.chunks(20).map(|lines| format!("T SPEECH hex\n{}~\n", lines.concat())).collect();
    let play = "== play the cap\nplayer Ann in 100\nAnn> say hex\nrelog Ann\nexpect Ann affected 'hex299'\n\
        expect not Ann affected 'hex300'\nexpect log \"one more was refused\"\n";
    assert_passes(&format!("{WORLD}{spells}== triggers\n#100 R\n{triggers}S\n{play}"));
}

#[test]
fn a_player_holds_1000_counters_and_one_at_0_takes_no_space() {
    let (rooms, records) = setters(1000);
    let rest = r#"
#100 R
T CMD pull
signal fill zone
~
T CMD push
add extra 1 on actor
echo Has ${counter c0 on actor} ${counter c999 on actor} ${counter extra on actor}.
~
T CMD rub
set c0 0 on actor
~
S

== play the cap
player Ann in 100
Ann> pull
expect not log "refused"
Ann> push
expect Ann sees "Has 1 1 0."
expect log "one more was refused" 1 times
reboot
Ann> push
expect Ann sees "Has 1 1 0."
Ann> rub
Ann> push
expect Ann sees "Has 0 1 1."
"#;
    assert_passes(&format!("{WORLD}{rooms}== triggers\n{records}{rest}"));
}
