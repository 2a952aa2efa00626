//! A scenario's `== world`, read as if it were a checkout of one area.

use std::path::Path;

use studioproc::area::{Checkout, Exit, Mob, Object, Reset, Room, Zone};
use studioproc::lang::Dir;
use studioproc::scenario::{Error, Scenario, Triggers};
use studioproc::stub;

/// Its first world that has rooms, and its first unnamed triggers.
pub fn read(path: &Path) -> Result<(Checkout, Triggers), String> {
    let scenario = Scenario::read(path).map_err(Error::list)?;
    let world = scenario.worlds.iter().map(|section| &section.world).find(|world| !world.rooms.is_empty());
    let world = world.ok_or_else(|| format!("{} has no rooms of its own; name its area instead", path.display()))?;
    let mob = |mob: &stub::Mob| Mob {
        vnum: mob.vnum,
        keywords: mob.keywords.clone(),
        short: mob.short.clone(),
        level: mob.sheet.level,
        ..Mob::default()
    };
    let object = |object: &stub::Object| Object {
        vnum: object.vnum,
        keywords: object.keywords.clone(),
        short: object.short.clone(),
        ..Object::default()
    };
    let mud = Checkout::of_one_area(
        &path.file_stem().unwrap_or_default().to_string_lossy(),
        world.rooms.iter().map(room).collect(),
        world.mobs.iter().map(mob).collect(),
        world.objects.iter().map(object).collect(),
        Zone { resets: resets(world), ..Zone::default() },
    );
    Ok((mud, scenario.triggers.first().map(|triggers| Triggers::clone(triggers)).unwrap_or_default()))
}

fn room(room: &stub::Room) -> Room {
    let exit = |exit: &stub::Exit| {
        let (dir, door) = (Dir::from_index(exit.dir as i32)?, exit.state & stub::Exit::DOOR != 0);
        Some(Exit { dir, to: exit.to, keywords: Vec::new(), door, pickproof: false, key: exit.key })
    };
    let exits = room.exits.iter().filter_map(exit).collect();
    Room { vnum: room.vnum, name: room.name.clone(), zone: room.zone, exits, ..Room::default() }
}

fn resets(world: &stub::World) -> Vec<Reset> {
    let reset = |command, [first, second, third]: [i32; 3]| Reset {
        command,
        conditional: false,
        args: [first, second, third, 100],
    };
    let mut resets = Vec::new();
    for load in &world.loads {
        resets.push(reset(if load.kind == stub::Kind::Mob { 'M' } else { 'O' }, [load.vnum, 1, load.room]));
    }
    for (room, exit) in world.rooms.iter().flat_map(|room| room.exits.iter().map(move |exit| (room, exit))) {
        let has = |flag| i32::from(exit.state & flag != 0);
        let state = has(stub::Exit::CLOSED) + has(stub::Exit::LOCKED) + 4 * has(stub::Exit::SECRET);
        resets.push(reset('D', [room.vnum, exit.dir as i32, state]));
    }
    resets
}
