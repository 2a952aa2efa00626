//! Boot completes whatever `world.trg` is, and the log stays short whatever goes wrong.

use std::fs;
use std::path::Path;
use std::process::Command;

use studioproc::lang::limits::{DIAGNOSTICS, FILE_BYTES, LINE_BYTES};
use studioproc::stub::{Entry, Mob, Mud, Options, Room, Sheet, World, on_game_thread};

use super::exports::studioproc_boot;
use super::generator::{OPENING, Table, WORLD};

pub fn boot(triggers: Option<&[u8]>) -> Mud {
    let world = World {
        rooms: vec![Room::new(100, "A room"), Room::new(101, "A room")],
        mobs: vec![Mob::new(100, "a rat")],
        ..World::default()
    };
    Mud::boot(&[&world], triggers, &Options::default()).unwrap()
}

pub fn take_log(mud: &mut Mud) -> Vec<String> {
    let logged = |entry| if let Entry::Log(line) = entry { Some(String::from_utf8_lossy(&line).into()) } else { None };
    mud.take_journal().into_iter().filter_map(logged).collect()
}

fn seated(triggers: &str) -> Table {
    let mut table = Table::open(&format!("{WORLD}== triggers\n{triggers}"), &Options::default());
    table.take_all(OPENING);
    table
}

fn logged(table: &Table, text: &str) -> usize {
    String::from_utf8_lossy(table.session.log()).matches(text).count()
}

#[test]
fn a_file_that_cannot_be_read_idles_the_engine_and_is_refused_by_reload() {
    type Spoil = fn(&Path);
    let cases: [(Spoil, &str); 5] = [
        (|path| fs::create_dir(path).unwrap(), "not a plain file"),
        (|path| assert!(Command::new("mkfifo").arg(path).status().unwrap().success()), "not a plain file"),
        // No permission keeps root out, but a loop of links does.
        (|path| std::os::unix::fs::symlink(path, path).unwrap(), "cannot read areas/world.trg"),
        (|path| fs::File::create(path).unwrap().set_len(FILE_BYTES + 1).unwrap(), "larger than 64 MiB"),
        (|_| {}, "no areas/world.trg"),
    ];
    on_game_thread(move || {
        for (spoil, reason) in cases {
            let mut mud = boot(Some(b"#100 R\nT CMD nod\necho Noted.\n~\nS\n#~\n"));
            let ann = mud.login(b"Ann", 100, &Sheet::player()).unwrap();
            let answers = |mud: &mut Mud| {
                mud.type_line(ann, b"nod");
                mud.take_journal()
                    .iter()
                    .any(|entry| matches!(entry, Entry::Output(_, text) if text.starts_with(b"Noted")))
            };
            let path = mud.folder().join("areas/world.trg");
            fs::remove_file(&path).unwrap();
            spoil(&path);
            assert!(mud.reload().unwrap_err()[0].contains(reason), "{reason}");
            assert!(answers(&mut mud));
            mud.reboot().unwrap();
            let log = take_log(&mut mud);
            assert!(matches!(&log[..], [line] if line.contains(reason) && line.ends_with("idle.")), "{log:?}");
            assert!(!answers(&mut mud));
            assert_eq!(mud.check().and_then(|()| mud.shut_down()), Ok(()));
        }
    });
}

#[test]
fn a_file_cut_off_at_any_byte_loads_its_whole_records_and_logs_the_rest() {
    const FILE: &[u8] = b"\xEF\xBB\xBF#100 M\r\nT SPEECH \"open up\"\nif counter a < 3 on actor\nwhen ispc\n\
        say ${actor.he} pays 5$$.\nend\n~\nS\n* caf\xC3\xA9\n#100 R\nT ACTIVITY dig\nwork 2 \"rubble\"\n~\nT CMD dig\n\
        begin dig\nattack 2d6+3 hit \"Ow\"\n~\nS\n#101 R\nT LIKE 100\n~\nS\n#~\n";
    on_game_thread(|| {
        for length in 0..=FILE.len() {
            let file = &FILE[..length];
            let count = |opening: &[u8]| file.windows(opening.len()).filter(|bytes| *bytes == opening).count();
            let mut mud = boot(Some(file));
            let log = take_log(&mut mud);
            let (begun, whole) = (count(b"#1"), count(b"\nS"));
            assert!(log.last().unwrap().starts_with(&format!("STUDIOPROC: {whole} records")), "{length}: {log:?}");
            assert!(begun == whole || log[0].ends_with("record skipped"), "{length}: {log:?}");
            assert_eq!(mud.check().and_then(|()| mud.shut_down()), Ok(()));
        }
    });
}

#[test]
fn a_second_boot_binds_nothing_twice() {
    on_game_thread(|| {
        let mut table = seated(
            "#151 O\nT CMD nod\nif where floor\nadd nods 1\necho <${counter nods}>\nwait 2\necho <later>\n~\nS\n\
             #112 M\nT PULSE\necho <tick>\n~\nS\n#101 R\nT ENTER\necho <entered>\n~\nS\n",
        );
        table.take("Ann> nod");
        let visit = table.session.mud().enter_folder().unwrap();
        studioproc_boot();
        drop(visit);
        for (step, text, times) in [
            ("tick 2", "<later>", 1),
            ("Ann> nod", "<2>", 1),
            ("tick 4", "<tick>", 4),
            ("tick 4", "The priest hums", 4),
            ("Ann> east", "<entered>", 1),
            ("Ann> east", "A dog barks", 1),
        ] {
            table.take(step);
            assert_eq!(table.seen_by("Ann").matches(text).count(), times, "{text}");
        }
        assert_eq!(logged(&table, "3 records"), 2);
        table.close();
    });
}

#[test]
fn a_trigger_that_panics_is_switched_off_and_logged_once() {
    on_game_thread(|| {
        let mut table = seated("#100 R\nT CMD nod\necho <one>\necho <two>\n~\nT CMD nod\necho <other>\n~\nS\n");
        let nod = |table: &mut Table| {
            table.take("Ann> nod");
            ["<one>", "<two>", "<other>"].map(|text| table.seen_by("Ann").contains(text))
        };
        table.take("panic 1000000");
        studioproc::control::inject_panic(1);
        assert_eq!(nod(&mut table), [true, false, true]);
        assert_eq!([nod(&mut table), nod(&mut table)], [[false, false, true]; 2]);
        assert_eq!((logged(&table, "internal fault"), logged(&table, "switched off")), (1, 1));
        table.take("reload");
        assert_eq!(nod(&mut table), [true; 3]);
        table.close();
    });
}

#[test]
fn no_log_line_repeats_without_bound() {
    on_game_thread(|| {
        // These are cheap enough to meet the limit of actions before the pulse's budget puts any off.
        let fan = |next: &str| format!("signal {next}\n").repeat(24);
        let mut table = seated(&format!(
            "#100 R\nT CMD nod\nmload 113 500\noload 154 500\ndo actor shutdown\nwait 1000\necho Late.\n~\n\
             T CMD bow\n{}~\nT SIGNAL a\n{}~\nT SIGNAL b\n{}~\nS\n",
            fan("a"),
            fan("b"),
            fan("c")
        ));
        let round = |table: &mut Table| {
            table.take_all(&"Ann> nod\n".repeat(70));
            table.take_all("Ann> bow\npanic 1000000");
            // The staff command's output is a host call outside any trigger.
            for _ in 0..25 {
                studioproc::control::inject_panic(0);
                table.take("Cyd> triggers");
            }
            table.session.log().len()
        };
        let length = round(&mut table);
        for complaint in ["500", "already wait", "limit of 10000", "outside any trigger", "privileged"] {
            assert!(logged(&table, complaint) > 0, "{complaint}");
        }
        assert_eq!(round(&mut table), length, "{}", String::from_utf8_lossy(table.session.log()));
        table.close();
    });
}

#[test]
fn boot_takes_a_line_of_8190_bytes_and_skips_only_the_record_of_a_longer_one() {
    on_game_thread(|| {
        let record = |vnum, length: usize| format!("#{vnum} R\nT CMD nod\necho {}\r\n~\nS\n", "$".repeat(length - 5));
        let mut mud = boot(Some((record(101, LINE_BYTES + 1) + &record(100, LINE_BYTES)).as_bytes()));
        let log = take_log(&mut mud);
        assert!(log[0].contains("vnum 101 line 3") && log[0].contains("8190") && log[0].len() < 400, "{log:?}");
        assert!(log[1].starts_with("STUDIOPROC: 1 records"), "{log:?}");
        let ann = mud.login(b"Ann", 100, &Sheet::player()).unwrap();
        mud.type_line(ann, b"nod");
        assert_eq!(mud.check(), Ok(()));
    });
}

#[test]
fn boot_logs_at_most_a_thousand_problems_and_counts_the_rest() {
    on_game_thread(|| {
        let log = take_log(&mut boot(Some("#7 R\nS\n".repeat(3 * DIAGNOSTICS).as_bytes())));
        assert_eq!(log.len(), DIAGNOSTICS + 2);
        assert!(log[DIAGNOSTICS].contains("more problems are not listed"), "{}", log[DIAGNOSTICS]);
    });
}
