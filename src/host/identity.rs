//! Telling whether something kept across pulses is still the same thing.
//!
//! Both trees reuse addresses, so an identity is an address and a serial number that is kept on the thing itself. To
//! check a pin, make sure that its address can be read, and only then read the serial.
//!
//! A mob's serial is the host's own `idnum`, and an object's is a field that the shim chooses. A player's is an affect,
//! so that one who leaves and comes back is not taken to have stayed.

use std::cell::Cell;

use super::store::players;
use super::{Duris, GameThread, census, chars, objects};
use crate::lang::{Key, KeyKind};
use crate::sys::{self, P_obj};
use crate::world::{Char, Identity, Keep, Obj, Pin, Room, Thing};

pub const SERIAL: Key = Key::new(KeyKind::Mark, b"serial");

static LAST_SERIAL: GameThread<Cell<i32>> = GameThread(Cell::new(0));

/// Never 0.
fn next_serial() -> i32 {
    LAST_SERIAL.set(LAST_SERIAL.get() % i32::MAX + 1);
    LAST_SERIAL.get()
}

/// `None` if it has gone, or has not been given one yet.
pub fn of(thing: Thing) -> Option<Identity> {
    match thing {
        Thing::Char(ch) => of_char(ch),
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        Thing::Obj(obj) => unsafe { of_obj(objects::locate(obj)?) },
        Thing::Room(_) | Thing::Zone(_) => Some((thing.address(), 0)),
    }
}

pub fn of_char(ch: Char) -> Option<Identity> {
    let serial = if players::is_player(ch) {
        // Negative, so that it is never that of a mob who had this address.
        -players::find(ch, SERIAL)?.value
    } else {
        // SAFETY: a whole mob's `only.npc` is live.
        unsafe { (*(*chars::whole(ch)?).only.npc).idnum }
    };
    Some((Thing::Char(ch).address(), serial))
}

/// # Safety
/// `obj` is live.
pub unsafe fn of_obj(obj: P_obj) -> Option<Identity> {
    // SAFETY: the caller's promise. The shim only reads a field.
    let serial = unsafe { sys::sp_obj_serial(obj) };
    (serial != 0).then_some((obj.addr(), serial))
}

/// Its identity, which it gets now if it has none.
///
/// # Safety
/// `obj` is live.
pub unsafe fn give_obj(obj: P_obj) -> Identity {
    // SAFETY: the caller's promise. The shim only writes a field.
    unsafe {
        of_obj(obj).unwrap_or_else(|| {
            let serial = next_serial();
            sys::sp_set_obj_serial(obj, serial);
            (obj.addr(), serial)
        })
    }
}

pub fn pin(host: &mut Duris, thing: Thing) -> Option<Pin> {
    let (thing, (_, serial), room) = match thing {
        Thing::Room(_) | Thing::Zone(_) => return Some(Pin { thing, serial: 0, room: None, seen: 0 }),
        Thing::Char(ch) => {
            let room = living_in(ch)?;
            let identity = of_char(ch).or_else(|| {
                players::set(host, ch, None, SERIAL, Keep::Transient, next_serial()).ok()?;
                of_char(ch)
            });
            (thing, identity?, Some(room))
        }
        Thing::Obj(obj) => {
            let obj = objects::facts(obj)?.obj;
            // SAFETY: `locate` gives only a live object, and no effect has run since.
            let identity = unsafe { give_obj(objects::locate(obj)?) };
            objects::note_present(identity);
            (Thing::Obj(obj), identity, objects::last_holder(obj).and_then(living_in))
        }
    };
    Some(Pin { thing, serial, room, seen: census::now() })
}

fn living_in(ch: Char) -> Option<Room> {
    chars::facts(ch).filter(|facts| facts.alive).map(|facts| facts.room)
}

pub fn find(pin: &mut Pin) -> Option<Thing> {
    match pin.thing {
        Thing::Char(ch) => {
            let room = is_readable(ch, pin).then(|| living_in(ch))??;
            (of_char(ch) == Some(pin.identity())).then(|| (pin.room, pin.seen) = (Some(room), census::now()))?;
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
    let anywhere = || (!objects::was_extracted(pin.identity())).then(|| census::find_obj(obj.address(), pin.seen))?;
    let found = objects::nearby(obj, holder).or_else(anywhere)?;
    // SAFETY: it was found in one of the host's lists, which hold only live objects.
    let found: Obj = unsafe { objects::handle(found) }.filter(|&found| found == obj)?;
    (of(Thing::Obj(found)) == Some(pin.identity())).then(|| {
        let room = objects::last_holder(found).and_then(living_in);
        *pin = Pin { thing: Thing::Obj(found), room, seen: census::now(), ..*pin };
    })
}
