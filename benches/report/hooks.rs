//! Each hook twice: where nothing listens, though something does elsewhere, and where a trigger answers.

use studioproc::lang::{Hook, Named};
use studioproc::stub::Place;

use crate::cases::with_pulses;
use crate::compare::{Bench, Case, Side};
use crate::host::*;
use crate::world::*;

/// Those whom a hook is told about. The neighbour is in the room to the west.
#[derive(Clone, Copy)]
struct Parties {
    vnum: i32,
    ch: At,
    neighbour: At,
    obj: At,
    mob: At,
}

impl Parties {
    fn new(stage: &mut Stage, room: i32, mob: i32, obj: i32) -> Self {
        let (player, neighbour) = (stage.player(room), stage.player(room - 1));
        let (obj, mob) = (stage.item(obj, Place::Carried(player)), stage.mob(mob, room));
        Self { vnum: room, ch: stage.at(player), neighbour: stage.at(neighbour), obj, mob }
    }
}

type Call = Box<dyn FnMut() -> i32>;

/// A hook that has no answer.
fn notice(call: impl Fn() + 'static) -> Call {
    Box::new(move || {
        call();
        0
    })
}

/// The engine's call and C's.
fn calls(hook: Hook, parties: Parties) -> [Call; 2] {
    let Parties { ch, neighbour, obj, mob, .. } = parties;
    let (here, zone) = (yard_room_of(ch), yard_zone_of(ch));
    let room_vetoes = |ch| -> Call { Box::new(move || yard_room(ch, here)) };
    let room_notices = || notice(move || _ = yard_room(ch, here));
    let mob_vetoes = || -> Call { Box::new(move || yard_parties(ch, NOBODY, mob)) };
    let mob_notices = || notice(move || _ = yard_parties(ch, NOBODY, mob));
    let item = |taker| -> [Call; 2] {
        [
            Box::new(move || studioproc_handle(hook as i32, ch, obj, taker)),
            Box::new(move || yard_parties(ch, obj, NOBODY)),
        ]
    };
    // These leave their work to the next pulse, so pulses are part of the cost.
    let deferred = |calls: [Call; 2]| calls.map(|call| -> Call { Box::new(with_pulses(1, call)) });
    match hook {
        Hook::Walk => [Box::new(move || studioproc_walk(neighbour, 1, here, 0)), room_vetoes(neighbour)],
        Hook::Teleport => [Box::new(move || studioproc_teleport(neighbour, here)), room_vetoes(neighbour)],
        Hook::Arrived => deferred([notice(move || studioproc_arrived(ch, -1)), room_notices()]),
        Hook::Get | Hook::Drop | Hook::Wear | Hook::Remove | Hook::Consume => item(NOBODY),
        Hook::Offer => item(mob),
        Hook::Bribe => [notice(move || studioproc_bribe(ch, mob, 10)), mob_notices()],
        Hook::Door => [Box::new(move || studioproc_door(ch, 1, 0)), room_vetoes(ch)],
        Hook::Cast => [Box::new(move || studioproc_cast(ch, 1, mob, NOBODY)), mob_vetoes()],
        Hook::Hurt => [Box::new(move || studioproc_hurt(ch, mob, &mut 10.0, 0, NOBODY)), mob_vetoes()],
        Hook::Crit => [notice(move || studioproc_crit(mob, ch, NOBODY)), mob_notices()],
        // A fight must end before the next can begin.
        Hook::Fight => [notice(move || studioproc_fight(mob, ch)), mob_notices()].map(|mut call| -> Call {
            Box::new(move || {
                yard_face(mob, ch);
                let answer = call();
                stub_pulse();
                yard_face(mob, NOBODY);
                stub_pulse();
                answer
            })
        }),
        Hook::Act => {
            deferred([notice(move || studioproc_act(c"$n bows.".as_ptr(), ch, NOBODY, NOBODY, 0)), room_notices()])
        }
        Hook::Command => [Box::new(move || studioproc_command(ch, -1, c"xyzzy".as_ptr())), room_vetoes(ch)],
        // Resets that come faster than this would use up a pulse's budget.
        Hook::Reset => [notice(move || studioproc_reset(zone)), notice(move || yard_reset(zone))]
            .map(|call| -> Call { Box::new(with_pulses(10, call)) }),
        Hook::Login => [notice(move || studioproc_login(ch)), room_notices()],
        Hook::Extract => unreachable!("it has no case"),
    }
}

pub fn all(bench: &mut Bench) {
    // With the ordinary records a pulse would cost more than the hook that it follows, and hide it.
    bench.stage.load(&cases()).unwrap();
    let quiet = bench.stage.room();
    let quiet = Parties::new(bench.stage, quiet, PLAIN_MOB, PLAIN_OBJ);
    let heard = Parties::new(bench.stage, SHRINE, WATCHER, RELIC);
    // `EXTRACT` does its work only inside a trigger, as part of that trigger's cost.
    for &hook in Hook::ALL.iter().filter(|&&hook| hook != Hook::Extract) {
        for (state, parties, firings) in [("idle", quiet, 0.0), ("firing", heard, 1.0)] {
            let mut proofs = calls(hook, heard).into_iter();
            let [engine, c] = calls(hook, parties).map(|call| {
                let mut proof = proofs.next().unwrap();
                Side::boxed(call).shown_by(move || _ = proof())
            });
            let name = format!("{}-{state}", hook.word().to_lowercase());
            let batch = if hook == Hook::Reset { 100 } else { 1000 };
            bench.compare(Case { batch, ..Case::new(&name, parties.vnum, firings) }, engine, c);
        }
    }
    let penned = bench.stage.player(PEN);
    let ch = bench.stage.at(penned);
    let to = yard_room_of(ch) + 1;
    bench.compare(
        Case::new("barrier", PEN, 1.0),
        Side::new(|| studioproc_walk(ch, 1, to, 0)),
        Side::new(|| yard_barrier(ch)),
    );
}
