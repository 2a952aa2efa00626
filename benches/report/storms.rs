//! Trigger files within the limits that ask for more than a pulse can hold.

use std::ops::Range;
use std::time::Duration;

use studioproc::control;
use studioproc::stub::{Entry, Place};

use crate::Arguments;
use crate::compare::firings;
use crate::host::*;
use crate::measure::thread_time;
use crate::world::*;

/// Two minutes of play.
const PULSES: usize = 480;
/// An engine with no bound would take hours over some of these.
const PATIENCE: Duration = Duration::from_secs(10);
const FIRST: i32 = *SPARE_MOBS.start();
const SENTRY: i32 = *SPARE_MOBS.end();

struct Storm {
    name: &'static str,
    /// Each has these triggers, in which `@` is its own vnum.
    vnums: Range<i32>,
    letter: char,
    triggers: &'static str,
    /// Of each vnum.
    instances: i32,
    /// How many share a room.
    crowd: i32,
    /// How often the record's last trigger must have run on each instance by the end, however late.
    due: Option<u64>,
}

const fn mobs(name: &'static str, vnums: Range<i32>, instances: i32, crowd: i32, triggers: &'static str) -> Storm {
    Storm { name, vnums: FIRST + vnums.start..FIRST + vnums.end, letter: 'M', triggers, instances, crowd, due: None }
}

const STORMS: [Storm; 9] = [
    mobs("signals", 0..1, 500, 500, "T PULSE\nsignal ping room\n~\nT SIGNAL ping\nadd heard 1\nsignal ping room\n~\n"),
    mobs(
        "late-signals",
        1..2,
        500,
        50,
        "T PULSE\nsignal ping zone\n~\nT SIGNAL ping\nwait 0.25\nsignal ping zone\n~\n",
    ),
    mobs(
        "chatter",
        2..3,
        500,
        500,
        "T PULSE\nsay Hello.\nemote bows.\necho Here is $m.\n~\nT ACT bows\nsay Well met, $n.\n~\n",
    ),
    Storm { due: Some(1), ..mobs("hour-20000", 10..50, 500, 1, "T HOUR any\nadd hours 1\necho A bell tolls.\n~\n") },
    Storm {
        due: Some(1),
        ..mobs(
            "waking-10000",
            50..70,
            500,
            1,
            "T CMD pull\nwait 10\nsignal woke\n~\nT SIGNAL woke\necho It wakes.\n~\n",
        )
    },
    mobs("mob-spawners", 70..90, 5, 1, "T REPOP\nmload @ 500\n~\nT PULSE\nmload @ 500\npurge mob @\n~\n"),
    mobs("long-lines", 3..4, 500, 500, "T PULSE\ndo everyone emote bows.\n~\n"),
    mobs("arrivals", 4..5, 500, 250, "T PULSE\nmove self 10003-10004\n~\nT ENTER any\nsay Welcome, $n.\n~\n"),
    Storm {
        vnums: *SPARE_OBJECTS.start() + 10..*SPARE_OBJECTS.start() + 20,
        letter: 'O',
        ..mobs("object-spawners", 0..0, 5, 1, "T PULSE\noload @ 20\nmove self 100000-100299\n~\n")
    },
];

pub fn play(arguments: &Arguments, stage: &mut Stage) {
    // What the host does with a storm's output is part of the pulse.
    yard_only_count_output(false);
    println!("{:<18}{:>10}{:>12}{:>12}{:>12}", "case", "pulses", "firings", "mean ms", "worst ms");
    let alone = STORMS.iter().map(|storm| (storm.name, std::slice::from_ref(storm)));
    for (name, storms) in [("calm", &[][..])].into_iter().chain(alone).chain([("all-at-once", &STORMS[..])]) {
        if arguments.wants(name) {
            play_together(stage, name, storms);
        }
    }
}

fn play_together(stage: &mut Stage, name: &str, storms: &[Storm]) {
    let record = |storm: &Storm, vnum: i32| {
        format!("#{vnum} {}\n{}S\n", storm.letter, storm.triggers.replace('@', &vnum.to_string()))
    };
    let records: String =
        storms.iter().flat_map(|storm| storm.vnums.clone().map(move |vnum| record(storm, vnum))).collect();
    stage.load(&format!("{records}#{SENTRY} M\nT CMD east\nblock\n~\nS\n")).unwrap();
    let gate = stage.room();
    let player = stage.player(gate);
    stage.mob(SENTRY, gate);
    let mut spawned = Vec::new();
    for storm in storms {
        let first_room = storm.vnums.start % 100 * 2500 + 3;
        for (nth, vnum) in (0..).zip(storm.vnums.clone().flat_map(|vnum| (0..storm.instances).map(move |_| vnum))) {
            let room = first_room + nth / storm.crowd;
            match storm.letter {
                'M' => spawned.extend(stage.mud.spawn(vnum, room)),
                _ => _ = stage.mud.item(vnum, Place::Room(room), None),
            }
        }
    }
    let ann = stage.at(player);
    for mob in spawned.into_iter().map(|mob| stage.at(mob)) {
        yard_proc_of(mob).unwrap()(mob, mob, PULL, crate::cases::NO_WORDS);
    }

    let (mut times, room) = (Vec::new(), yard_room_of(ann));
    while times.len() < PULSES && times.iter().sum::<Duration>() < PATIENCE {
        // The hour strikes as the runs wake.
        if times.len() == 39 {
            yard_next_hour();
        }
        let start = thread_time();
        stage.mud.pulse(1);
        times.push(thread_time() - start);
        stage.mud.type_line(player, b"east");
        assert_eq!(yard_room_of(ann), room, "{name}: a veto was put off");
    }
    let millis = |time: Duration| time.as_secs_f64() * 1e3;
    let (mean, worst) = (millis(times.iter().sum()) / times.len() as f64, millis(*times.iter().max().unwrap()));
    println!("{name:<18}{:>10}{:>12}{mean:>12.2}{worst:>12.2}", times.len(), firings() - times.len() as u64);

    // What was put off must still come, while the storm goes on.
    let is_behind = || {
        let coverage = control::coverage();
        storms.iter().find(|storm| {
            storm.vnums.clone().any(|vnum| {
                let runs = coverage.iter().rfind(|trigger| trigger.vnum == vnum).unwrap().runs;
                storm.due.map_or(runs == 0, |due| runs != due * storm.instances as u64)
            })
        })
    };
    for _ in (0..PULSES).take_while(|_| is_behind().is_some()) {
        stage.mud.pulse(4);
    }
    assert_eq!(is_behind().map(|storm| storm.name), None, "{name}: a trigger did not run as often as it should");
    let is_fault = |entry: &Entry| matches!(entry, Entry::Log(line) if String::from_utf8_lossy(line).contains("fault"));
    assert_eq!(stage.mud.take_journal().into_iter().find(is_fault), None);
    stage.load("").unwrap();
    yard_remove_all(FIRST, SENTRY);
    yard_remove_all(*SPARE_OBJECTS.start(), *SPARE_OBJECTS.end());
    stage.mud.pulse(50);
}
