//! The part of a real checkout that a play can reach. A cheat's game is booted, copied and
//! rebooted many times, and nearly all of that time would go on rooms that nobody enters.

use std::collections::HashSet;

use studioproc::scenario::{Play, Step, Triggers};
use studioproc::stub::{Room, World};

use super::script::numbers;

/// The zones that the play or the triggers name a room of, and the rooms just outside them.
pub fn nearby(world: &World, play: &Play, triggers: &Triggers) -> World {
    let texts = play.steps.iter().map(|written| &written.text[..]).chain([triggers.body()]);
    let named: HashSet<_> = texts.flat_map(numbers).collect();
    let reset = play.steps.iter().filter_map(|written| match written.step {
        Step::Reset(zone) => Some(zone),
        _ => None,
    });
    let zones = world.rooms.iter().filter(|room| named.contains(&room.vnum)).map(|room| room.zone);
    let zones: HashSet<_> = zones.chain(reset).collect();

    // The first room is every player's home.
    let inside = world.rooms.iter().filter(|room| zones.contains(&room.zone)).chain(world.rooms.first());
    let with_exits = |room: &Room| room.exits.iter().map(|exit| exit.to).chain([room.vnum]).collect::<Vec<_>>();
    let kept: HashSet<_> = inside.flat_map(with_exits).collect();
    World {
        rooms: world.rooms.iter().filter(|room| kept.contains(&room.vnum)).cloned().collect(),
        loads: world.loads.iter().filter(|load| kept.contains(&load.room)).copied().collect(),
        mobs: world.mobs.clone(),
        objects: world.objects.clone(),
        procs: world.procs.clone(),
        tables: world.tables.clone(),
        spells: world.spells.clone(),
    }
}
