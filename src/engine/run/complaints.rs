//! What a trigger did wrong, for the log.

use std::any::Any;

use crate::engine::records::entry::{Entry, State};
use crate::engine::records::slot::Slot;
use crate::engine::run::Run;
use crate::engine::{Cx, describe_fault};
use crate::lang::*;
use crate::world::{HostThrew, Thing, World};

/// Each is logged once for each trigger.
#[derive(Clone, Copy)]
pub enum Complaint {
    Runaway,
    TooManyRuns,
    Full,
    Crowded,
    Scenery,
    Storm,
    HostThrew,
    Panicked,
}

impl<W: World> Run<'_, '_, W> {
    /// A panic is our fault and would recur; an exception is the host's affair.
    pub fn report_fault(&mut self, payload: Box<dyn Any + Send>) {
        let fault = describe_fault(&*payload);
        if payload.is::<HostThrew>() {
            self.complain(Complaint::HostThrew, || format!("{fault}; that firing ended"));
        } else {
            self.entry.set(State::BROKEN, true);
            self.complain(Complaint::Panicked, || {
                format!("{fault}; this trigger is switched off until the next reload")
            });
        }
    }

    pub fn complain(&mut self, complaint: Complaint, what: impl FnOnce() -> String) {
        let (slot, entry, me) = (self.slot, self.entry, self.scene.me);
        self.log_once(slot, entry, me, complaint, what);
    }
}

impl<W: World> Cx<'_, W> {
    pub fn log_once(
        &mut self,
        slot: &Slot,
        entry: &Entry,
        me: Thing,
        complaint: Complaint,
        what: impl FnOnce() -> String,
    ) {
        let bit = 1 << complaint as u8;
        let is_new = entry.logged.replace(entry.logged.get() | bit) & bit == 0;
        if is_new || self.e.is_tracing() {
            let what = what();
            if is_new {
                self.w.log(&format!(
                    "STUDIOPROC: zone {} vnum {} line {} ({} {}): {what}.",
                    slot.vnum / 100,
                    slot.vnum,
                    entry.trigger.line,
                    slot.title(),
                    entry.trigger.event.word()
                ));
            }
            self.trace_entry(slot, entry, Some(me), || what);
        }
    }
}
