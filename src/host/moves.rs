//! The host passes a typed move to each proc twice, the second time without an argument. A move that nobody typed,
//! such as a follower's, is passed only that second way.

use std::cell::RefCell;

use super::GameThread;
use crate::lang::Dir;
use crate::world::{Char, Thing};

/// The things that have seen a typed move in this pulse, by address, and will be passed it again.
static FIRST_PASSES: GameThread<RefCell<Vec<(usize, Char, Dir)>>> = GameThread(RefCell::new(Vec::new()));

pub fn note_first_pass(me: Thing, actor: Char, dir: Dir) {
    let mut passes = FIRST_PASSES.borrow_mut();
    passes.retain(|&(seen_by, ..)| seen_by != me.address());
    passes.push((me.address(), actor, dir));
}

/// Whether there was one.
pub fn take_first_pass(me: Thing, actor: Char, dir: Dir) -> bool {
    let mut passes = FIRST_PASSES.borrow_mut();
    passes.iter().position(|&pass| pass == (me.address(), actor, dir)).map(|at| passes.swap_remove(at)).is_some()
}

pub fn forget_passes() {
    FIRST_PASSES.borrow_mut().clear();
}
