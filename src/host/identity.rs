//! Telling whether something kept across pulses is still the same thing.
//!
//! The flat tree has no ids, and both trees reuse addresses. So a pinned thing
//! gets a serial number in its own store, which dies with it. To check a pin,
//! make sure that its address can be read, and only then read the serial.

use std::cell::Cell;

use super::{Duris, GameThread, census, chars, objects, store};
use crate::lang::{Key, KeyKind};
use crate::world::{Char, Keep, Obj, Pin, Room, Thing};

pub const SERIAL: Key = Key::new(KeyKind::Mark, b"serial");

static LAST_SERIAL: GameThread<Cell<i32>> = GameThread(Cell::new(0));

pub fn pin(host: &mut Duris, thing: Thing) -> Option<Pin> {
    let (thing, room) = match thing {
        Thing::Room(_) | Thing::Zone(_) => return Some(Pin { thing, serial: 0, room: None, seen: 0 }),
        Thing::Char(ch) => (thing, Some(living_in(ch)?)),
        Thing::Obj(obj) => {
            let obj = objects::facts(obj)?.obj;
            (Thing::Obj(obj), objects::last_holder(obj).and_then(living_in))
        }
    };
    let mut serial = store::get(thing, SERIAL);
    if serial == 0 {
        serial = LAST_SERIAL.get() % i32::MAX + 1;
        LAST_SERIAL.set(serial);
        store::update(host, thing, SERIAL, Keep::Transient, |_| serial).ok()?;
    }
    Some(Pin { thing, serial, room, seen: census::now() })
}

fn living_in(ch: Char) -> Option<Room> {
    chars::facts(ch).filter(|facts| facts.alive).map(|facts| facts.room)
}

pub fn find(pin: &mut Pin) -> Option<Thing> {
    match pin.thing {
        Thing::Char(ch) => {
            let room = is_readable(ch, pin).then(|| living_in(ch))??;
            (store::get(Thing::Char(ch), SERIAL) == pin.serial)
                .then(|| (pin.room, pin.seen) = (Some(room), census::now()))?;
        }
        Thing::Obj(_) => find_obj(pin)?,
        Thing::Room(_) | Thing::Zone(_) => {}
    }
    Some(pin.thing)
}

/// Whether a character who was there when the pin was last found can be read now. It may be another by now.
fn is_readable(ch: Char, pin: &Pin) -> bool {
    census::is_recent(pin.seen) || is_listed(ch, pin.room)
}

fn is_listed(ch: Char, last_room: Option<Room>) -> bool {
    last_room.is_some_and(|room| chars::people(room).any(|other| other == ch)) || census::has_char(ch)
}

fn find_obj(pin: &mut Pin) -> Option<()> {
    let Thing::Obj(obj) = pin.thing else { return None };
    let holder = objects::last_holder(obj).filter(|&holder| is_readable(holder, pin));
    let found = objects::nearby(obj, holder).or_else(|| census::find_obj(obj.address(), pin.seen))?;
    // SAFETY: found in one of the host's lists.
    let found: Obj = unsafe { objects::handle(found) }.filter(|&found| found == obj)?;
    (store::get(Thing::Obj(found), SERIAL) == pin.serial).then(|| {
        let room = objects::last_holder(found).and_then(living_in);
        *pin = Pin { thing: Thing::Obj(found), room, seen: census::now(), ..*pin };
    })
}
