//! Keeping every save small enough to succeed.
//!
//! Objects reach a player in more ways than any hook sees. So the last word is said where the host saves: what state
//! has made too much is set down on the floor, with its state.

use crate::engine::Cx;
use crate::engine::later::jobs::Job;
use crate::engine::whereabouts::room_of;
use crate::lang::{Dir, Kind};
use crate::world::{Char, Pin, Place, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// The host is about to save a character, or a container by itself. `may_wait` says that it may be walking their
    /// objects, and that the owner stays in the game. True if the save is put off to the next pulse.
    pub fn saving(&mut self, owner: Thing, may_wait: bool) -> bool {
        if !may_wait {
            self.lighten_in_place(owner);
            return false;
        }
        let is_too_large = room_of(self.w, owner).is_some() && !self.w.excess(owner).is_empty();
        let pin = is_too_large.then(|| self.w.pin(owner)).flatten();
        pin.map(|pin| self.schedule(1, Job::Save(pin))).is_some()
    }

    pub fn save_late(&mut self, pin: Pin) {
        if let Some(owner) = self.w.find(&pin) {
            self.lighten_in_place(owner);
            self.w.save(owner);
        }
    }

    /// The host has moved all that was in the room to `keeper`, to save it. The way out is to the north.
    pub fn saving_locker(&mut self, keeper: Char, locker: Room) {
        let outside = self.w.char(keeper).and_then(|_| self.w.exit(locker, Dir::North)?.to);
        if outside.is_some_and(|outside| self.lighten(Thing::Char(keeper), Some(outside))) {
            self.w.echo(locker, b"There is more here than can be saved, so some of it is put outside the door.");
        }
    }

    fn lighten_in_place(&mut self, owner: Thing) {
        let Some(room) = room_of(self.w, owner) else { return };
        // Whoever found a shop's stock on its floor would sell it to the shop again.
        let is_shop = matches!(owner, Thing::Char(ch) if self.w.keeps_shop(ch));
        if !self.lighten(owner, (!is_shop).then_some(room)) || is_shop {
            return;
        }
        match owner {
            Thing::Char(ch) if self.w.is_player(ch) => {
                self.w.send(ch, b"You hold more than can be saved, so some of it falls to the ground.");
            }
            _ => self.w.echo(room, b"More has been gathered than can be saved, so some of it falls to the ground."),
        }
    }

    /// Whether anything had to go. With no `floor` it is thrown away.
    fn lighten(&mut self, owner: Thing, floor: Option<Room>) -> bool {
        /// What an object takes in a save is an estimate, so one round may leave a little too much.
        const ROUNDS: usize = 16;
        let mut count = 0;
        for _ in 0..ROUNDS {
            let excess = self.w.excess(owner);
            if excess.is_empty() {
                break;
            }
            count += excess.len();
            for obj in excess {
                match floor {
                    Some(floor) => self.w.move_obj(obj, Place::Floor(floor)),
                    None => self.dispose(obj, true),
                }
            }
        }
        if count != 0 {
            let name = String::from_utf8_lossy(self.w.name(owner).unwrap_or_default()).into_owned();
            let room = floor.map(|floor| self.w.vnum_of(Kind::Room, floor.index()));
            let fate = room.map_or("thrown away".into(), |room| format!("set down in {room}"));
            self.w.log(&format!("STUDIOPROC: {name} held too much to save; {count} objects were {fate}."));
        }
        count != 0
    }
}
