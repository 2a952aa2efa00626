//! The cases of the procs: each is a call to the engine, and a call to C that does the same job.

use std::ffi::c_char;
use std::hint::black_box;

use studioproc::stub::Place;

use crate::compare::{Bench, Case, Side};
use crate::host::*;
use crate::world::*;

pub const NO_WORDS: *const c_char = c"".as_ptr();

/// A call to a proc, as the host makes it.
#[derive(Clone, Copy)]
struct Call {
    me: At,
    actor: At,
    cmd: i32,
    arg: *const c_char,
}

impl Call {
    /// A tick and a round have no actor.
    fn new(me: At, player: At, cmd: i32) -> Self {
        let actor = if matches!(cmd, TICK | ROUND) { NOBODY } else { player };
        Self { me, actor, cmd, arg: if cmd == SWING { std::ptr::null() } else { NO_WORDS } }
    }

    fn to(self, proc: Proc) -> Side<'static> {
        let proc = black_box(proc);
        Side::new(move || proc(self.me, self.actor, self.cmd, self.arg))
    }
}

/// How a case shows what its calls did.
#[derive(Clone, Copy)]
enum Proof {
    /// They print or answer.
    Plain,
    /// They count. A `nod` prints the engine's counter.
    Counter,
    /// They rightly do nothing, but this other call prints.
    Call(i32),
}

fn compare(bench: &mut Bench, case: Case, call: Call, procs: [Proc; 2], player: At, proof: Proof) {
    let [engine, c] = procs.map(|proc| match proof {
        Proof::Call(cmd) => call.to(proc).shown_by(move || _ = proc(call.me, player, cmd, NO_WORDS)),
        _ => call.to(proc),
    });
    yard_clear_counters();
    if let Proof::Counter = proof {
        let nod = move || _ = procs[0](call.me, player, NOD, NO_WORDS);
        bench.compare(case, engine.shown_by(nod), c.shown_by(move || yard_print_counter(player)));
    } else {
        bench.compare(case, engine, c);
    }
}

/// One call to a mob's proc, with a player beside it.
fn on_mob(bench: &mut Bench, case: Case, vnum: i32, cmd: i32, yardstick: Proc, proof: Proof) {
    let (mob, player) = (bench.stage.mob(vnum, case.room), bench.stage.player(case.room));
    let player = bench.stage.at(player);
    yard_face(mob, if cmd == ROUND { player } else { NOBODY });
    compare(bench, case, Call::new(mob, player, cmd), [yard_proc_of(mob).unwrap(), yardstick], player, proof);
    yard_face(mob, NOBODY);
}

/// A wielded weapon's proc, after it struck a mob.
fn on_weapon(bench: &mut Bench, case: Case, vnum: i32, yardstick: Proc) {
    let (foe, wielder) = (bench.stage.mob(PLAIN_MOB, case.room), bench.stage.player(case.room));
    let (weapon, wielder) = (bench.stage.item(vnum, Place::Worn(wielder)), bench.stage.at(wielder));
    yard_watch(foe);
    let call = Call { arg: foe.0.cast(), ..Call::new(weapon, wielder, BLOW) };
    compare(bench, case, call, [yard_proc_of_obj(weapon).unwrap(), yardstick], wielder, Proof::Plain);
}

/// A case in a room of its own.
fn case(bench: &mut Bench, name: &'static str, firings: f64) -> Case<'static> {
    Case::new(name, bench.stage.room(), firings)
}

pub fn with_targets(bench: &mut Bench) {
    let aimed = |bench: &mut Bench, name, firings, target| Case { target: Some(target), ..case(bench, name, firings) };

    let hit = aimed(bench, "hit-attack", 1.0, 1.5);
    on_weapon(bench, hit, FLAME_BLADE, yard_hit_attack);

    let area = aimed(bench, "area-attack", 1.0, 1.3);
    (0..7).for_each(|_| _ = bench.stage.player(area.room));
    on_mob(bench, area, DRAGON, PULL, yard_area_attack, Proof::Plain);

    let long = aimed(bench, "long", 1.0, 1.8);
    on_mob(bench, long, ORATOR, PULL, yard_long, Proof::Counter);

    let cast = aimed(bench, "cast", 1.0, 1.15);
    on_mob(bench, cast, HEALER, PULL, yard_cast, Proof::Plain);

    let replaced = aimed(bench, "mload-purge", 1.0, 1.2);
    mload_purge(bench, replaced);

    // `unaffect` leaves nothing to see, so the proof has only the first half.
    let affect = aimed(bench, "affect", 1.0, 1.4);
    on_mob(bench, affect, ENCHANTER, PULL, yard_affect, Proof::Call(NOD));

    let echo = aimed(bench, "echo", 1.0, 2.0);
    bench.stage.player(echo.room);
    on_mob(bench, echo, GREETER, PULL, yard_echo, Proof::Plain);

    let gates = aimed(bench, "gates", 1.0, 3.0);
    on_mob(bench, gates, DOORMAN, EAST, yard_gates, Proof::Plain);

    let rset = aimed(bench, "rset", 1.0, 4.0);
    let far = bench.stage.room();
    let newcomer = bench.stage.mob(NEWCOMER, far);
    remote(bench, rset, SETTER, newcomer, yard_rset);

    let all = aimed(bench, "mixed", 0.0, 5.0);
    mixed(bench, all);

    let guard = aimed(bench, "guard", 1.0, 2.5);
    on_mob(bench, guard, GUARD, EAST, yard_guard, Proof::Plain);

    let boss = aimed(bench, "boss", 1.0, 11.0);
    on_mob(bench, boss, BOSS, ROUND, yard_boss, Proof::Counter);

    let pulse = aimed(bench, "pulse", 0.0, 6.0);
    on_mob(bench, pulse, SLEEPER, TICK, yard_pulse, Proof::Call(DEATH));

    let idle = aimed(bench, "idle", 0.0, 4.0);
    on_mob(bench, idle, IDLER, LOOK, yard_idle, Proof::Call(DEATH));
}

/// The host frees the dead only as pulses pass.
fn mload_purge(bench: &mut Bench, case: Case) {
    let player = bench.stage.player(case.room);
    let (player, first) = (bench.stage.at(player), bench.stage.mob(PHOENIX, case.room));
    let [engine, c] = [yard_proc_of(first).unwrap(), yard_mload_purge].map(|proc| {
        let index = yard_room_of(player);
        Side::new(with_pulses(100, move || proc(yard_first_mob(index), player, PULL, NO_WORDS)))
    });
    bench.compare(case, engine, c);
}

/// Lets a pulse pass after that many calls.
pub fn with_pulses(every: u32, mut call: impl FnMut() -> i32) -> impl FnMut() -> i32 {
    let mut calls = 0;
    move || {
        let answer = call();
        calls += 1;
        if calls == every {
            calls = 0;
            stub_pulse();
        }
        answer
    }
}

/// A mob changes a counter of `target`, who is elsewhere.
fn remote(bench: &mut Bench, case: Case, vnum: i32, target: At, yardstick: Proc) {
    let (mob, player) = (bench.stage.mob(vnum, case.room), bench.stage.player(case.room));
    let (player, engine) = (bench.stage.at(player), yard_proc_of(mob).unwrap());
    let call = Call::new(mob, player, PULL);
    yard_clear_counters();
    let ours = call.to(engine).shown_by(|| _ = engine(target, player, NOD, NO_WORDS));
    bench.compare(case, ours, call.to(yardstick).shown_by(|| yard_print_counter(player)));
}

/// Commands, rounds and ticks over every bound mob of the world in turn, so that little is in the cache.
fn mixed(bench: &mut Bench, case: Case) {
    let player = bench.stage.player(case.room);
    let (player, mobs) = (bench.stage.at(player), &bench.stage.extras.clone());
    let engine = yard_proc_of(mobs[0]).unwrap();
    yard_write_sentries_lines();
    let [engine, c] = [engine, yard_sentry].map(|proc| {
        let (proc, mut turn) = (black_box(proc), 0);
        let call = move || {
            turn += 1;
            let (kind, mob) = (turn % 7 % 4, mobs[turn * 7919 % mobs.len()]);
            let (actor, cmd) = [(player, LOOK), (player, EAST), (NOBODY, ROUND), (NOBODY, TICK)][kind];
            proc(mob, actor, cmd, NO_WORDS)
        };
        // One of them is watched for long enough to say and do all that it can.
        Side::new(call).shown_by(move || {
            yard_watch(mobs[0]);
            proc(mobs[0], player, EAST, NO_WORDS);
            (0..100).for_each(|_| _ = proc(mobs[0], NOBODY, ROUND, NO_WORDS));
        })
    });
    // Of seven calls, two are blocked and two are rounds with a chance of 30.
    let case = Case { batch: mobs.len() as u32 * 7, firings: 2.6 / 7.0, is_random: true, ..case };
    bench.compare(case, engine, c);
}

pub fn drop_in(bench: &mut Bench) {
    let other = case(bench, "other-verb", 0.0);
    on_mob(bench, other, FUSSPOT, LOOK, yard_other_verb, Proof::Call(PUSH));

    let oneof = Case { is_random: true, ..case(bench, "oneof", 1.0) };
    on_mob(bench, oneof, CHATTERER, PULL, yard_oneof, Proof::Plain);

    let counter = case(bench, "counter", 1.0);
    let player = bench.stage.player(counter.room);
    let (lamp, player) = (bench.stage.item(LAMP, Place::Carried(player)), bench.stage.at(player));
    let procs = [yard_proc_of_obj(lamp).unwrap(), yard_counter];
    compare(bench, counter, Call::new(lamp, player, RUB), procs, player, Proof::Counter);

    for (name, listeners) in [("speech-none", 0), ("speech", 10)] {
        let speech = case(bench, name, 0.0);
        let [speaker, other] = [speech.room, bench.stage.room()].map(|room| {
            let player = bench.stage.player(room);
            bench.stage.mob(PLAIN_MOB, room);
            (0..if room == speech.room { listeners } else { 1 }).for_each(|_| _ = bench.stage.mob(LISTENER, room));
            bench.stage.at(player)
        });
        let [engine, c] = [studioproc_speech as extern "C" fn(_, _), yard_speech].map(|hear| {
            let call = move || {
                hear(speaker, c"Hello there, which way is it to the market?".as_ptr());
                0
            };
            Side::new(call).shown_by(move || hear(other, c"Where is the Temple?".as_ptr()))
        });
        bench.compare(speech, engine, c);
    }

    let zone = case(bench, "mobs-zone", 1.0);
    bench.stage.mob(GUARD, zone.room);
    on_mob(bench, zone, COUNTER_OF_MOBS, PULL, yard_count_guards, Proof::Plain);

    let radd = Case { batch: 20, ..case(bench, "radd", 1.0) };
    let buried = bench.stage.buried;
    remote(bench, radd, REMOTE, buried, yard_radd);
}

/// The host's other frequent calls. Where a trigger listens, it has a chance of one in twenty.
pub fn procs(bench: &mut Bench) {
    for (name, cmd) in [("swing-idle", SWING), ("entrant-idle", ENTRANT)] {
        let idle = case(bench, name, 0.0);
        on_mob(bench, idle, IDLER, cmd, yard_idle, Proof::Call(DEATH));
    }
    let chancy = |bench: &mut Bench, name| Case { is_random: true, ..case(bench, name, 0.05) };
    for (name, cmd) in [("swing-chance", SWING), ("round-chance", ROUND), ("entrant-chance", ENTRANT)] {
        let chance = chancy(bench, name);
        on_mob(bench, chance, BRAWLER, cmd, yard_chance, Proof::Plain);
    }
    let blow = chancy(bench, "blow-chance");
    on_weapon(bench, blow, BLADE, yard_blade);

    let keeper = case(bench, "shopkeeper", 0.0);
    on_mob(bench, keeper, KEEPER, LOOK, yard_keeper, Proof::Call(PUSH));
}

pub fn language(bench: &mut Bench) {
    let counter = case(bench, "player-counter", 1.0);
    on_mob(bench, counter, QUESTGIVER, PULL, yard_player_counter, Proof::Counter);

    let signal = Case { batch: 20, ..case(bench, "signal-zone", 2.0) };
    let far = bench.stage.room();
    let watchman = bench.stage.mob(WATCHMAN, far);
    remote(bench, signal, HERALD, watchman, yard_signal_zone);

    if bench.wants("wait-10000") {
        waiting(bench);
    }
    if bench.wants("activities-1000") {
        activities(bench);
    }

    let hour = Case { batch: 2, ..case(bench, "hour", 20.0) };
    bench.stage.player(hour.room);
    bench.stage.mob(CLOCK, hour.room);
    (1..20).for_each(|n| _ = bench.stage.mob(CLOCK, n * 5000 + 3));
    let engine = Side::new(|| {
        yard_next_hour();
        stub_pulse();
        0
    });
    bench.compare(hour, engine, Side::new(|| yard_hour(CLOCK)));
}

/// A call in each of 250 rooms, and then a pulse. After ten seconds 10,000 runs wait, and as many end as begin.
fn waiting(bench: &mut Bench) {
    const WAITERS: u32 = 250;
    let room = |n| n as i32 * 5 + 3;
    let waiters = &(0..WAITERS).map(|n| bench.stage.mob(WAITER, room(n))).collect::<Vec<_>>();
    let player = bench.stage.player(room(0));
    let player = bench.stage.at(player);
    let [engine, c] = [yard_proc_of(waiters[0]).unwrap(), yard_wait].map(|proc| {
        let mut waiters = waiters.iter().cycle();
        let mut pull = with_pulses(WAITERS, move || proc(*waiters.next().unwrap(), player, PULL, NO_WORDS));
        // A call is a whole stretch of play, which leaves no run for the other side to pay for.
        Side::new(move || {
            let answers = (0..WAITERS * 160).map(|_| pull()).sum();
            (0..41).for_each(|_| stub_pulse());
            answers
        })
    });
    let runs = WAITERS * 160;
    bench.compare(Case { batch: 1, jobs: runs, ..Case::new("wait-10000", room(0), runs.into()) }, engine, c);
}

/// 1,000 mobs each begin to dig, and finish after 20 seconds. The command, the plan and the finish each count as a run.
fn activities(bench: &mut Bench) {
    const SECONDS: u32 = 20;
    let room = |n| n * 5 + 4;
    let diggers = &(0..1000).map(|n| bench.stage.mob(DIGGER, room(n))).collect::<Vec<_>>();
    bench.stage.player(room(0));
    let [engine, c] = [yard_proc_of(diggers[0]).unwrap(), yard_dig].map(|proc| {
        Side::new(move || {
            let answers = diggers.iter().map(|&mob| proc(mob, mob, PULL, NO_WORDS)).sum();
            (0..SECONDS * 4 + 4).for_each(|_| stub_pulse());
            answers
        })
    });
    bench.compare(Case { batch: 1, jobs: SECONDS, ..Case::new("activities-1000", room(0), 3000.0) }, engine, c);
}
