//! What the tools and tests ask of a running engine. Like the exports, these
//! do nothing before boot or on another thread.

pub use crate::engine::{Coverage, TRIGGER_FILE};

use crate::engine::Cx;
use crate::ffi::with_game;
use crate::host::Duris;
use crate::lang::{Hazards, Key};
use crate::world::{Census, Tables, Thing};

/// Starts or stops keeping a trace of every record.
pub fn set_trace(on: bool) {
    with_game(|engine, _| {
        engine.trace_everything(on);
        Some(())
    });
}

/// The trace since it was last taken.
pub fn take_trace() -> Vec<String> {
    with_game(|engine, _| Some(engine.take_trace())).unwrap_or_default()
}

/// As the staff command does it: the summary, or why nothing changed.
pub fn reload() -> Result<String, Vec<String>> {
    let outcome = with_game(|engine, duris| engine.enter(duris, Hazards::ALL, |cx| cx.reload()));
    outcome.unwrap_or_else(|| Err(vec!["the engine is not running".into()]))
}

pub fn coverage() -> Vec<Coverage> {
    with_game(|engine, _| Some(engine.coverage())).unwrap_or_default()
}

/// Between entry points: no depth, no latch held, no waiting run that nothing will resume, and a true census.
pub fn audit() -> Result<(), String> {
    with_game(|engine, duris| Some(engine.audit().and_then(|()| duris.audit()))).unwrap_or(Ok(()))
}

/// Gives the engine a pulse's budget afresh, for a benchmark that makes more calls than a pulse ever holds.
pub fn renew_budget() {
    with_game(|engine, duris| {
        engine.renew_budget(duris);
        Some(())
    });
}

/// How many steps the engine has taken in the host's lists of all things, in the contents of places, and in its census.
pub fn list_steps() -> u32 {
    with_game(|_, duris| Some(duris.list_steps())).unwrap_or(0)
}

/// Makes the engine panic instead of making a host call, after that many more. `u32::MAX` is never.
#[cfg(stub_host)]
pub fn inject_panic(after_host_calls: u32) {
    inject(false, after_host_calls);
}

/// The same, instead of reading something of the host's. It works in a debug build only.
#[cfg(stub_host)]
pub fn inject_panic_in_read(after_reads: u32) {
    inject(true, after_reads);
}

#[cfg(stub_host)]
fn inject(in_read: bool, after: u32) {
    with_game(|_, duris| {
        duris.inject_panic(in_read, after);
        Some(())
    });
}

/// Whose counter is meant. A room or zone is given by its number.
#[derive(Clone, Copy)]
pub enum Owner {
    Character(*mut std::ffi::c_void),
    Object(*mut std::ffi::c_void),
    Room(i32),
    Zone(i32),
}

/// What `if counter <name>` would read.
///
/// # Safety
/// An address in `owner` is that of a live thing of its kind.
pub unsafe fn counter(owner: Owner, name: &[u8]) -> i32 {
    let read = |cx: &mut Cx<Duris>| {
        let owner = match owner {
            // SAFETY: the caller promises the address of a live thing of this kind.
            Owner::Character(ch) => Thing::Char(unsafe { cx.w.char_at(ch.cast()) }?),
            // SAFETY: the caller promises the address of a live thing of this kind.
            Owner::Object(obj) => Thing::Obj(unsafe { cx.w.obj_at(obj.cast()) }?),
            Owner::Room(vnum) => Thing::Room(cx.w.room(vnum)?),
            Owner::Zone(number) => Thing::Zone(
                (0..).map_while(|index| cx.w.zone_at(index)).find(|&zone| cx.w.zone_number(zone) == number)?,
            ),
        };
        Some(cx.get(owner, Key::named(name)))
    };
    with_game(|engine, duris| engine.enter(duris, Hazards::ALL, read)?).unwrap_or(0)
}
