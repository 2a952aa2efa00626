//! Where the progress of a `resumable` activity is kept. It belongs to one worker at one instance.
//!
//! A room never goes, so progress there is saved with the worker. A mob or object keeps each worker's own. An object
//! saves only that of the last, so that its saved form does not grow with the number of players.

use crate::engine::Cx;
use crate::lang::*;
use crate::world::{Char, Keep, Thing, World};

/// Parts of an activity's key.
const LAST_WORKER: u64 = 1;
const LAST_PROGRESS: u64 = 2;
const BY_WORKER: u64 = 3;

impl<W: World> Cx<'_, W> {
    /// A player's id, or a negative number that is a mob's for as long as it lives.
    fn worker_id(&self, ch: Char) -> i32 {
        self.w.player_id(ch).unwrap_or_else(|| self.w.identity(Thing::Char(ch)).map_or(0, |(_, serial)| !serial))
    }

    pub fn progress(&self, workpiece: Thing, ch: Char, key: Key) -> u32 {
        let (part, id) = (|part| key.child(KeyKind::Mark, part), self.worker_id(ch));
        let saved =
            if self.get(workpiece, part(LAST_WORKER)) == id { self.get(workpiece, part(LAST_PROGRESS)) } else { 0 };
        let kept = self.get(workpiece, part(BY_WORKER).child(KeyKind::Mark, id as u64));
        // Version 1 of the saved state kept all progress on the worker. It goes to the first instance that they work on.
        saved.max(kept).max(self.get(Thing::Char(ch), key)).max(0) as u32
    }

    pub fn set_progress(&mut self, workpiece: Thing, ch: Char, key: Key, done: u32) {
        let (part, id, done) = (|part| key.child(KeyKind::Mark, part), self.worker_id(ch), done as i32);
        let is_room = matches!(workpiece, Thing::Room(_));
        // Where there is no room for it, the work only starts afresh.
        let _ = self.update(Thing::Char(ch), key, Keep::Saved, |_| if is_room { done } else { 0 });
        if !is_room {
            self.mark(workpiece, part(BY_WORKER).child(KeyKind::Mark, id as u64), done);
        }
        if let Thing::Obj(_) = workpiece {
            let _ = self.update(workpiece, part(LAST_WORKER), Keep::Saved, |_| if done == 0 { 0 } else { id.max(0) });
            let _ = self.update(workpiece, part(LAST_PROGRESS), Keep::Saved, |_| if id < 0 { 0 } else { done });
        }
    }
}
