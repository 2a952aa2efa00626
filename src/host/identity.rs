//! Telling whether something kept across pulses is still the same thing.
//!
//! Both trees reuse addresses, so an identity is an address and a serial number that is kept on the thing itself. To
//! check a pin, ask whether anything lives at its address, and only then read the serial.
//!
//! A mob's serial is the host's own `idnum`, and an object's is a field that the shim chooses. A player's is an affect,
//! so that one who leaves and comes back is not taken to have stayed.

use std::cell::Cell;
use std::num::NonZeroUsize;

use super::store::players;
use super::{Duris, GameThread, chars, objects};
use crate::lang::{Key, KeyKind, Kind};
use crate::sys::{self, P_obj};
use crate::world::{Char, Identity, Keep, Obj, Pin, Thing};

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

/// An object gets one now if it has none.
pub fn serial(thing: Thing) -> Option<i32> {
    let identity = match thing {
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        Thing::Obj(obj) => objects::locate(obj).map(|obj| unsafe { give_obj(obj) }),
        _ => of(thing),
    };
    identity.map(|(_, serial)| serial)
}

pub fn pin(host: &mut Duris, thing: Thing) -> Option<Pin> {
    if let Thing::Char(ch) = thing {
        chars::living(ch)?;
        if of_char(ch).is_none() {
            players::set(host, ch, None, SERIAL, Keep::Transient, next_serial()).ok()?;
        }
    }
    Some(Pin { thing, serial: serial(thing)? })
}

/// The pin of a mob or object that may have gone since.
///
/// # Safety
/// One of that kind has had the address.
pub unsafe fn pin_of(kind: Kind, proto: u32, (address, serial): Identity) -> Option<Pin> {
    let address = NonZeroUsize::new(address)?;
    // SAFETY: `find` reads nothing through a pin's handle until it has asked whether anything lives there.
    let thing =
        unsafe { if kind == Kind::Obj { Obj::at(address, proto as i32, 0).into() } else { Char::at(address).into() } };
    Some(Pin { thing, serial })
}

pub fn find(pin: &Pin) -> Option<Thing> {
    super::reading();
    match pin.thing {
        Thing::Char(ch) => is_still(ch, pin.serial).then_some(Thing::Char(ch)),
        Thing::Obj(obj) => find_obj(obj, pin.serial).map(Thing::Obj),
        Thing::Room(_) | Thing::Zone(_) => Some(pin.thing),
    }
}

fn is_still(ch: Char, serial: i32) -> bool {
    chars::living(ch).is_some() && of_char(ch).is_some_and(|(_, now)| now == serial)
}

fn find_obj(obj: Obj, serial: i32) -> Option<Obj> {
    objects::at_address_of(obj).filter(|&found| of(found.into()) == Some((obj.address(), serial)))
}
