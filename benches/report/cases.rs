//! The cases: each is a call to the engine, and a call to C that does the same job.

use std::hint::black_box;

use studioproc::lang::{Hook, Named};
use studioproc::stub::Place;

use crate::Report;
use crate::host::*;
use crate::world::*;

const NO_WORDS: *const std::ffi::c_char = c"".as_ptr();

/// One call to a mob's proc, with a player beside it.
fn mob_case(report: &mut Report, stage: &mut Stage, name: &str, vnum: i32, cmd: i32, yardstick: Proc) {
    let room = stage.room();
    let (mob, player) = (stage.mob(vnum, room), stage.player(room));
    let player = stage.at(player);
    let actor = if matches!(cmd, TICK | ROUND) { NOBODY } else { player };
    yard_face(mob, if cmd == ROUND { player } else { NOBODY });
    compare_procs(report, name, [yard_proc_of(mob).unwrap(), yardstick], mob, actor, cmd);
    yard_face(mob, NOBODY);
}

fn compare_procs(report: &mut Report, name: &str, procs: [Proc; 2], me: At, actor: At, cmd: i32) {
    let [engine, c] = black_box(procs);
    let arg = match cmd {
        BLOW => actor.0.cast(),
        SWING => std::ptr::null(),
        _ => NO_WORDS,
    };
    assert_eq!(engine(me, actor, cmd, arg), c(me, actor, cmd, arg), "{name} does not do its job");
    report.compare(name, 1000, move || _ = engine(me, actor, cmd, arg), move || _ = c(me, actor, cmd, arg));
}

pub fn drop_in(report: &mut Report, stage: &mut Stage) {
    mob_case(report, stage, "idle", IDLER, LOOK, yard_idle);
    mob_case(report, stage, "other-verb", FUSSPOT, LOOK, yard_other_verb);
    mob_case(report, stage, "guard", GUARD, EAST, yard_guard);
    mob_case(report, stage, "boss", BOSS, ROUND, yard_boss);
    mob_case(report, stage, "pulse", SLEEPER, TICK, yard_pulse);
    mob_case(report, stage, "oneof", CHATTERER, PULL, yard_oneof);

    let room = stage.room();
    let player = stage.player(room);
    let (lamp, player) = (stage.item(LAMP, Place::Carried(player)), stage.at(player));
    compare_procs(report, "counter", [yard_proc_of_obj(lamp).unwrap(), yard_counter], lamp, player, RUB);

    let words = c"Hello there, which way is it to the market?".as_ptr();
    stage.mob(PLAIN_MOB, room);
    report.compare("speech-none", 1000, move || studioproc_speech(player, words), move || yard_speech(player, words));
    (0..10).for_each(|_| _ = stage.mob(LISTENER, room));
    report.compare("speech", 1000, move || studioproc_speech(player, words), move || yard_speech(player, words));

    mob_case(report, stage, "mobs-zone", COUNTER_OF_MOBS, PULL, yard_zone);
    let remote = stage.mob(REMOTE, room);
    let engine = yard_proc_of(remote).unwrap();
    report.compare("radd", 20, || _ = engine(remote, player, PULL, NO_WORDS), || _ = yard_remote(BURIED));
}

/// The host's other frequent calls. Where a trigger listens, it has a chance of one in twenty.
pub fn procs(report: &mut Report, stage: &mut Stage) {
    mob_case(report, stage, "swing-idle", IDLER, SWING, yard_idle);
    mob_case(report, stage, "swing-chance", BRAWLER, SWING, yard_chance);
    mob_case(report, stage, "round-chance", BRAWLER, ROUND, yard_chance);
    mob_case(report, stage, "entrant-idle", IDLER, ENTRANT, yard_idle);
    mob_case(report, stage, "entrant-chance", BRAWLER, ENTRANT, yard_chance);
    mob_case(report, stage, "shopkeeper", KEEPER, LOOK, yard_keeper);

    let room = stage.room();
    let player = stage.player(room);
    let (blade, player) = (stage.item(BLADE, Place::Worn(player)), stage.at(player));
    compare_procs(report, "blow-chance", [yard_proc_of_obj(blade).unwrap(), yard_blade], blade, player, BLOW);
}

pub fn language(report: &mut Report, stage: &mut Stage) {
    mob_case(report, stage, "player-counter", QUESTGIVER, PULL, yard_player_counter);
    mob_case(report, stage, "signal-zone", HERALD, PUSH, yard_zone);

    // A call in each of 250 rooms, and then a pulse: after ten seconds 10,000 runs wait, and as many end as begin.
    let waiters: Vec<_> = (0..250).map(|n| stage.mob(WAITER, n * 5 + 3)).collect();
    let engine = yard_proc_of(waiters[0]).unwrap();
    let costs = [engine, yard_wait].map(|proc| {
        let mut turn = 0;
        let cost = report.cost(20_000, || {
            proc(waiters[turn], waiters[turn], PULL, NO_WORDS);
            turn = (turn + 1) % waiters.len();
            stage.mud.pulse(u32::from(turn == 0));
        });
        stage.mud.pulse(41);
        cost
    });
    report.row("wait-10000", costs);

    // A second of 1,000 activities.
    let diggers: Vec<_> = (0..1000).map(|n| stage.mob(DIGGER, n * 5 + 4)).collect();
    let order = |cmd| diggers.iter().for_each(|&mob| _ = engine(mob, mob, cmd, NO_WORDS));
    order(PULL);
    let digging = report.cost(10, || stage.mud.pulse(4));
    order(PUSH);
    stage.mud.pulse(1);
    diggers.iter().for_each(|&mob| yard_dig(mob));
    let by_hand = report.cost(10, || stage.mud.pulse(4));
    yard_dig(NOBODY);
    stage.mud.pulse(4);
    report.row("activities-1000", [digging, by_hand]);

    (0..20).for_each(|n| _ = stage.mob(CLOCK, n * 5000 + 3));
    let mut hour = 0;
    let strike = || {
        hour = (hour + 1) % 24;
        stage.mud.set_hour(hour);
        stage.mud.pulse(1);
    };
    report.compare("hour", 2, strike, || yard_hour(CLOCK, CLOCK));
}

/// Each hook twice: where nothing listens, though something does elsewhere, and where a trigger answers.
pub fn hooks(report: &mut Report, stage: &mut Stage) {
    let quiet = stage.room();
    for (state, room, mob, obj) in [("idle", quiet, PLAIN_MOB, PLAIN_OBJ), ("firing", SHRINE, WATCHER, RELIC)] {
        let (player, neighbour) = (stage.player(room), stage.player(room - 1));
        let (obj, mob) = (stage.item(obj, Place::Carried(player)), stage.mob(mob, room));
        let (ch, neighbour) = (stage.at(player), stage.at(neighbour));
        let (here, zone) = (yard_room_of(ch), yard_zone_of(ch));
        for &hook in Hook::ALL {
            let engine: Box<dyn Fn()> = match hook {
                Hook::Walk => Box::new(|| _ = studioproc_walk(neighbour, 1, here, 0)),
                Hook::Teleport => Box::new(|| _ = studioproc_teleport(neighbour, here)),
                Hook::Arrived => Box::new(|| studioproc_arrived(ch, -1)),
                Hook::Get | Hook::Drop | Hook::Wear | Hook::Remove | Hook::Consume => {
                    Box::new(|| _ = studioproc_handle(hook as i32, ch, obj, NOBODY))
                }
                Hook::Offer => Box::new(|| _ = studioproc_handle(hook as i32, ch, obj, mob)),
                Hook::Bribe => Box::new(|| studioproc_bribe(ch, mob, 10)),
                Hook::Door => Box::new(|| _ = studioproc_door(ch, 1, 0)),
                Hook::Cast => Box::new(|| _ = studioproc_cast(ch, 1, mob, NOBODY)),
                Hook::Hurt => Box::new(|| _ = studioproc_hurt(ch, mob, &mut 10.0, 0, NOBODY)),
                Hook::Crit => Box::new(|| studioproc_crit(mob, ch, NOBODY)),
                Hook::Fight => Box::new(|| studioproc_fight(ch, mob)),
                Hook::Act => Box::new(|| studioproc_act(c"$n bows.".as_ptr(), ch, NOBODY, NOBODY, 0)),
                Hook::Command => Box::new(|| _ = studioproc_command(ch, -1, c"xyzzy".as_ptr())),
                Hook::Reset => Box::new(|| studioproc_reset(zone)),
                Hook::Login => Box::new(|| studioproc_login(ch)),
                // It does its work only inside a trigger, as part of that trigger's cost.
                Hook::Extract if state == "firing" => continue,
                Hook::Extract => Box::new(|| _ = studioproc_extract(obj, 0)),
            };
            let c: Box<dyn Fn()> = match hook {
                Hook::Walk | Hook::Teleport | Hook::Arrived | Hook::Door | Hook::Act | Hook::Command | Hook::Login => {
                    Box::new(|| _ = yard_room(ch, here))
                }
                Hook::Bribe | Hook::Cast | Hook::Hurt | Hook::Crit | Hook::Fight => {
                    Box::new(|| _ = yard_parties(ch, NOBODY, mob))
                }
                Hook::Reset => Box::new(|| _ = yard_reset(zone)),
                _ => Box::new(|| _ = yard_parties(ch, obj, NOBODY)),
            };
            // These leave their work to the next pulse, so pulses are part of the cost.
            let defers = matches!(hook, Hook::Arrived | Hook::Act);
            let costs = [engine, c].map(|call| {
                let mut calls = 0u32;
                report.cost(1000, || {
                    call();
                    calls += 1;
                    if defers && calls.is_multiple_of(100) {
                        stage.mud.pulse(1);
                    }
                })
            });
            report.row(&format!("{}-{state}", hook.word().to_lowercase()), costs);
        }
    }
    let penned = stage.player(PEN);
    let (ch, to) = (stage.at(penned), yard_room_of(stage.at(penned)) + 1);
    report.compare("barrier", 1000, || assert_eq!(studioproc_walk(ch, 1, to, 0), 1), || _ = yard_barrier(ch));
}

/// Commands, rounds and ticks over every bound mob of the world in turn, so that little is in the cache.
pub fn mixed(report: &mut Report, stage: &mut Stage) {
    let room = stage.room();
    let player = stage.player(room);
    let (player, mobs) = (stage.at(player), &stage.extras);
    let engine = yard_proc_of(mobs[0]).unwrap();
    let load = |procs: [Proc; 4]| {
        let mut turn = 0;
        move || {
            turn += 1;
            let (kind, mob) = (turn % 7 % 4, mobs[turn * 7919 % mobs.len()]);
            let (actor, cmd) = [(player, LOOK), (player, EAST), (NOBODY, ROUND), (NOBODY, TICK)][kind];
            procs[kind](mob, actor, cmd, NO_WORDS);
        }
    };
    let batch = mobs.len() as u32 * 4;
    report.compare("mixed", batch, load([engine; 4]), load([yard_guard, yard_guard, yard_boss, yard_pulse]));
}
