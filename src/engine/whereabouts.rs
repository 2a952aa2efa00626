//! Where things are, and who is alive there.

use smallvec::SmallVec;

use crate::lang::*;
use crate::world::{Char, CharFacts, Obj, Place, Room, Thing, World};

/// Whoever has an object, in a bag or not.
pub fn holder_of<W: World>(w: &W, thing: Thing) -> Option<Char> {
    let Thing::Obj(obj) = thing else { return None };
    w.outermost(obj)?.holder()
}

/// The room that a thing is in, however deep in bags and hands.
#[inline]
pub fn room_of<W: World>(w: &W, thing: Thing) -> Option<Room> {
    match thing {
        Thing::Char(ch) => Some(w.char(ch)?.room),
        Thing::Room(room) => Some(room),
        Thing::Obj(obj) => room_of_obj(w, obj),
        Thing::Zone(_) => None,
    }
}

#[inline(never)]
fn room_of_obj<W: World>(w: &W, obj: Obj) -> Option<Room> {
    match w.outermost(obj)? {
        Place::Floor(room) => Some(room),
        place => Some(w.char(place.holder()?)?.room),
    }
}

pub fn is_alive<W: World>(w: &W, ch: Char) -> bool {
    w.char(ch).is_some_and(|facts| facts.alive)
}

pub fn is_alive_in<W: World>(w: &W, ch: Char, room: Room) -> bool {
    w.char(ch).is_some_and(|facts| facts.alive && facts.room == room)
}

/// The living in a room.
pub fn living_in<W: World>(w: &W, room: Room) -> impl Iterator<Item = (Char, CharFacts)> {
    w.people(room).filter_map(|ch| Some((ch, w.char(ch).filter(|facts| facts.alive)?)))
}

/// The living mobs of a prototype, or else the living players and their shapes.
pub fn living_anywhere<W: World>(w: &W, proto: Option<u32>) -> impl Iterator<Item = (Char, CharFacts)> {
    let mobs = proto.into_iter().flat_map(|proto| w.instances(Kind::Mob, proto));
    let mobs = mobs.filter_map(|thing| if let Thing::Char(mob) = thing { Some(mob) } else { None });
    let players = proto.is_none().then(|| w.players()).into_iter().flatten();
    let bodies = players.flat_map(|player| w.shape_of(player).into_iter().chain([player]));
    mobs.chain(bodies).filter_map(|ch| Some((ch, w.char(ch).filter(|facts| facts.alive)?)))
}

pub fn is_mob_of<W: World>(w: &W, facts: &CharFacts, vnum: i32) -> bool {
    facts.proto.is_some_and(|proto| w.vnum_of(Kind::Mob, proto) == vnum)
}

pub fn is_obj_of<W: World>(w: &W, obj: Obj, vnum: i32) -> bool {
    w.vnum_of(Kind::Obj, obj.proto as u32) == vnum
}

/// What a line means, which is nearly always one thing.
pub type Things = SmallVec<[Thing; 3]>;
pub type Crowd = SmallVec<[Char; 14]>;

pub fn crowd_of(one: Option<Char>) -> Crowd {
    let mut crowd = Crowd::new();
    one.into_iter().for_each(|ch| crowd.push(ch));
    crowd
}

/// Whether it is alive and in some place. Its handle is brought up to date.
pub fn is_in_world<W: World>(w: &W, thing: &mut Thing) -> bool {
    match thing {
        Thing::Char(ch) => is_alive(w, *ch),
        // What is in a bag that has been purged has gone with it.
        Thing::Obj(obj) => w.renew(obj) && w.outermost(*obj) != Some(Place::Nowhere),
        Thing::Room(_) | Thing::Zone(_) => true,
    }
}

pub fn in_world<W: World>(w: &W, mut thing: Thing) -> Option<Thing> {
    is_in_world(w, &mut thing).then_some(thing)
}

/// Those of a vnum that are in the world, newest first.
pub fn instances<W: World>(w: &W, kind: Kind, vnum: i32) -> impl Iterator<Item = Thing> {
    let all = w.index_of(kind, vnum).into_iter().flat_map(move |index| w.instances(kind, index));
    all.filter_map(|thing| in_world(w, thing))
}

/// The newest mob of a vnum that is in the world; or the newest object, if the vnum is no mob's.
pub fn newest<W: World>(w: &W, vnum: i32) -> Option<Thing> {
    let (kind, index) = [Kind::Mob, Kind::Obj].into_iter().find_map(|kind| Some((kind, w.index_of(kind, vnum)?)))?;
    let is_no_player = |thing: &Thing| !matches!(*thing, Thing::Char(ch) if w.is_morph(ch));
    let last = w.last_made(kind, index).and_then(|thing| in_world(w, thing));
    last.filter(is_no_player).or_else(|| instances(w, kind, vnum).find(is_no_player))
}

/// Visits what is in a place, and what is in those, at any depth.
pub fn each_within<W: World>(w: &W, place: Place, visit: &mut impl FnMut(Obj)) {
    let mut containers = Vec::new();
    let mut next = Some(place);
    while let Some(place) = next {
        for obj in w.contents(place) {
            visit(obj);
            containers.extend(w.obj(obj).filter(|facts| facts.container).map(|_| obj));
        }
        next = containers.pop().map(Place::Inside);
    }
}
