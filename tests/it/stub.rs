//! The stub's driver, its detection of misuse, and the hostile mode.

use std::ffi::{c_char, c_int, c_void};
use std::ptr::null_mut;

use studioproc::stub::{
    CharId, Entry, Exit, Kind, Mob, Mud, Object, Options, Place, Room, Sheet, State, World, on_game_thread,
};

// Host functions by their C++ names, to be misused as a faulty engine would.
unsafe extern "C" {
    #[link_name = "_Z3actPKciP9char_dataP8obj_dataPvi"]
    fn act(text: *const c_char, hide: c_int, ch: *mut c_void, obj: *mut c_void, vict: *mut c_void, to: c_int);
    #[link_name = "_Z5logitPKcS0_z"]
    fn logit(file: *const c_char, format: *const c_char, ...);
    #[link_name = "_Z11extract_objP8obj_datai"]
    fn extract_obj(obj: *mut c_void, gone_for_good: c_int);
    #[link_name = "_Z12extract_charP9char_data"]
    fn extract_char(ch: *mut c_void);
    #[link_name = "_Z14char_from_roomP9char_data"]
    fn char_from_room(ch: *mut c_void);
    #[link_name = "_Z13obj_from_roomP8obj_data"]
    fn obj_from_room(obj: *mut c_void);
    #[link_name = "_Z9do_toggleP9char_dataPci"]
    fn do_toggle(ch: *mut c_void, argument: *const c_char, cmd: c_int);
    #[link_name = "_Z7str_dupPKc"]
    fn str_dup(text: *const c_char) -> *mut c_char;
}

const TO_CHAR: c_int = 3;
const CMD_TOGGLE: c_int = 199;

fn world() -> World {
    let room = |vnum, dir, to| Room { exits: vec![Exit { dir, to, ..Exit::default() }], ..Room::new(vnum, "A room") };
    World {
        rooms: vec![room(100, 1, 101), room(101, 3, 100)],
        mobs: vec![Mob::new(100, "a rat")],
        objects: vec![Object::new(100, "a pebble")],
        ..World::default()
    }
}

fn with_mud<T: Send + 'static>(
    triggers: &'static str,
    options: Options,
    play: impl FnOnce(Mud, CharId) -> T + Send + 'static,
) -> T {
    on_game_thread(move || {
        let mut mud = Mud::boot(&[&world()], Some(triggers.as_bytes()), &options).unwrap();
        let ann = mud.login(b"Ann", 100, &Sheet { coins: 40, ..Sheet::player() }).unwrap();
        play(mud, ann)
    })
}

/// What the check says after `misuse`, which is given a player, a mob and an object.
fn fault_after(misuse: fn(&mut Mud, [*mut c_void; 3])) -> String {
    with_mud("", Options::default(), move |mut mud, ann| {
        let (rat, pebble) = (mud.spawn(100, 100).unwrap(), mud.item(100, Place::Room(100), None).unwrap());
        assert_eq!(mud.check(), Ok(()));
        let addresses = [mud.character_address(ann), mud.character_address(rat), mud.item_address(pebble)];
        misuse(&mut mud, addresses);
        mud.check().and_then(|()| mud.shut_down()).unwrap_err()
    })
}

#[test]
fn misuse_of_the_host_is_a_fault() {
    type Misuse = fn(&mut Mud, [*mut c_void; 3]);
    // SAFETY: the stub checks each of these arguments before it follows them.
    let cases: [(Misuse, &str); 10] = unsafe {
        [
            (|_, [ann, ..]| act(c"costs 5$".as_ptr(), 0, ann, null_mut(), null_mut(), TO_CHAR), "wild code '$'"),
            (|_, [ann, rat, _]| act(c"$T".as_ptr(), 0, ann, null_mut(), rat, TO_CHAR), "wild code '$T'"),
            (|_, [ann, rat, _]| act(c"$P".as_ptr(), 0, ann, null_mut(), rat, TO_CHAR), "wild code '$P'"),
            (|_, _| logit(c"log".as_ptr(), c"100%s".to_owned().as_ptr()), "text as its format"),
            (|_, [.., pebble]| (0..2).for_each(|_| extract_obj(pebble, 0)), "extracted already"),
            (|_, [_, rat, _]| (0..2).for_each(|_| extract_char(rat)), "extracted already"),
            (|_, [ann, ..]| char_from_room(ann), "Ann was left in no room"),
            (|_, _| _ = str_dup(c"lost".as_ptr()), "never freed"),
            (
                |mud, [.., pebble]| {
                    obj_from_room(pebble);
                    mud.pulse(12);
                },
                "a pebble was left nowhere",
            ),
            (
                |_, [ann, rat, _]| {
                    extract_char(rat);
                    act(c"$N".as_ptr(), 0, ann, null_mut(), rat, TO_CHAR);
                },
                "act was given an extracted character",
            ),
        ]
    };
    for (misuse, message) in cases {
        let fault = fault_after(misuse);
        assert!(fault.contains(message), "{message}: {fault}");
    }
}

#[test]
fn an_objects_address_recurs_at_once_and_a_characters_after_ten_seconds() {
    with_mud("", Options::default(), |mut mud, ann| {
        let old = mud.item(100, Place::Room(100), None).unwrap();
        let address = mud.item_address(old);
        mud.decay(old);
        let new = mud.item(100, Place::Room(100), None).unwrap();
        assert_eq!((mud.item_address(new), mud.item_address(old)), (address, null_mut()));

        let rat = mud.spawn(100, 100).unwrap();
        let address = mud.character_address(rat);
        mud.slay(rat, ann);
        let mut reused_after = |pulses| {
            mud.pulse(pulses);
            mud.spawn(100, 100).map(|next| mud.character_address(next)) == Some(address)
        };
        assert_eq!([reused_after(39), reused_after(1)], [false, true]);
    });
}

#[test]
fn the_journal_tells_typed_forced_and_swallowed_commands_apart() {
    with_mud("#100 M\nT CMD bow\ndo smile\nblock\n~\nS\n#~\n", Options::default(), |mut mud, ann| {
        let rat = mud.spawn(100, 100).unwrap();
        mud.type_line(ann, b"bow");
        mud.type_line(ann, b"sc");
        let mut commands = mud.take_journal();
        commands.retain(|entry| !matches!(entry, Entry::Output(..) | Entry::Log(_)));
        let wanted = [
            Entry::Forced(rat, "smile".into()),
            Entry::Swallowed(ann, "bow".into()),
            Entry::Typed(ann, "score".into()),
        ];
        assert_eq!(commands, wanted);
    });
}

#[test]
fn the_journal_tells_of_a_command_that_is_only_a_name() {
    with_mud("#100 R\nT CMD dance\nblock\n~\nS\n#~\n", Options::default(), |mut mud, ann| {
        // One that the stub carries out, one that a trigger swallows, and one that the host leaves to procs.
        for line in ["bow", "dance", "buy", "trip"] {
            mud.type_line(ann, line.as_bytes());
        }
        let mut entries = mud.take_journal();
        entries.retain(|entry| matches!(entry, Entry::Pretended(_)));
        assert_eq!(entries, [Entry::Pretended("the command `trip`".into())]);
    });
}

#[test]
fn a_command_that_reads_a_lost_link_is_a_fault() {
    with_mud("", Options::default(), |mut mud, ann| {
        let mut toggle_with = |link_dead| {
            assert_eq!(mud.set_state(ann, &State::LinkDead, link_dead), Ok(true));
            // SAFETY: Ann is in the game, and the argument is a C string that the command only reads.
            unsafe { do_toggle(mud.character_address(ann), c"".as_ptr(), CMD_TOGGLE) };
            mud.check()
        };
        assert!(toggle_with(true).unwrap_err().contains("has lost their link"));
        assert_eq!(toggle_with(false), Ok(()));
    });
}

#[test]
fn totals_follow_coins_into_a_corpse() {
    with_mud("", Options::default(), |mut mud, ann| {
        let rat = mud.spawn(100, 100).unwrap();
        mud.type_line(ann, b"give 15 copper rat");
        mud.slay(rat, ann);
        let totals = mud.totals();
        assert_eq!((totals.characters, totals.hit_points, totals.coins, totals.objects), (1, 100, 40, 2));
    });
}

#[test]
fn a_process_boots_one_world_at_a_time_and_as_many_as_it_likes() {
    for _ in 0..3 {
        with_mud("#100 M\nT REPOP\nadd born 1\n~\nS\n#~\n", Options::default(), |mut mud, _| {
            assert!(Mud::boot(&[&world()], None, &Options::default()).is_err());
            assert_eq!(mud.count(Kind::Mob, 100, None), 0);
            mud.spawn(100, 101).unwrap();
            mud.pulse(8);
            assert_eq!(mud.check().and_then(|()| mud.shut_down()), Ok(()));
        });
    }
}

#[test]
fn the_hostile_mode_does_every_kind_of_mischief_and_repeats_by_seed() {
    let mischief = |seed| {
        let chatter = "#100 R\nT CMD pull\necho One.\necho Two.\necho Three.\n~\nS\n#~\n";
        with_mud(chatter, Options { hostile: Some(seed), ..Options::default() }, |mut mud, ann| {
            for _ in 0..300 {
                mud.relog(ann);
                mud.teleport(ann, 100);
                mud.item(100, Place::Room(100), None);
                mud.type_line(ann, b"pull");
                mud.pulse(1);
                assert_eq!(mud.check(), Ok(()));
            }
            let deeds = mud.take_journal().into_iter().filter_map(|entry| match entry {
                Entry::Mischief(deed) => Some(deed),
                _ => None,
            });
            deeds.collect::<Vec<_>>()
        })
    };
    let deeds = mischief(7);
    for kind in ["kills", "extracts", "moves", "frees", "commands", "throws", "stuns", "knocks out", "morphs", "drops"]
    {
        assert!(deeds.iter().any(|deed| deed.starts_with(kind)), "{kind}: {deeds:?}");
    }
    assert_eq!(deeds, mischief(7));
    assert_ne!(deeds, mischief(8));
}

#[test]
fn a_world_of_real_size_boots_and_only_counts_its_output() {
    on_game_thread(|| {
        let world = World {
            rooms: (1..=250_000).map(|vnum| Room { zone: vnum / 625, ..Room::new(vnum, "A room") }).collect(),
            mobs: (1..=20_000).map(|vnum| Mob::new(vnum, "a rat")).collect(),
            objects: (11..=20_010).map(|vnum| Object::new(vnum, "a pebble")).collect(),
            ..World::default()
        };
        let mut mud = Mud::boot(&[&world], None, &Options { counting: true, ..Options::default() }).unwrap();
        let rats: Vec<_> = (0..50_000).filter_map(|n| mud.spawn(n % 20_000 + 1, n * 5 + 1)).collect();
        mud.take_journal();
        mud.type_line(rats[0], b"say squeak");
        assert_eq!((mud.totals().characters, mud.totals().bytes_sent, mud.take_journal()), (50_000, 6, vec![]));
        assert_eq!(mud.check().and_then(|()| mud.shut_down()), Ok(()));
    });
}
