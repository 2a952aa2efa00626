//! Where an object came from, for `move ... home`.

use crate::engine::Cx;
use crate::lang::*;
use crate::world::{Keep, Obj, Room, Thing, World};

/// One more than the vnum of the room where an object was first placed.
pub const HOME: Key = Key::new(KeyKind::Mark, b"home");

/// Which objects some trigger may send home, so that their homes must be noted.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Homes {
    #[default]
    None,
    WithRecords,
    Any,
}

impl Homes {
    pub fn needed_by(op: &Op) -> Self {
        match op {
            Op::Move(order) if order.to == Destination::Home => match order.target {
                Target::Who(_) => Self::None,
                Target::Me => Self::WithRecords,
                _ => Self::Any,
            },
            _ => Self::None,
        }
    }
}

impl<W: World> Cx<'_, W> {
    /// Unless it has one. An object without a record gets its home when it is first picked up.
    pub fn note_home(&mut self, obj: Obj, room: Room, keep: Keep) {
        let home = self.w.vnum_of(Kind::Room, room.index()).wrapping_add(1);
        let _ = self.update(Thing::Obj(obj), HOME, keep, |known| if known == 0 { home } else { known });
    }
}
