//! What calls for more than routine, in one byte, so that a common call tests it all at once.

use std::cell::Cell;

#[derive(Clone, Copy)]
pub enum Alert {
    /// No heartbeat is on the host's event queue.
    Stopped = 1,
    Tracing = 2,
    /// Some instance may still be waiting for its `REPOP`.
    Births = 4,
}

pub struct Alerts(Cell<u8>);

impl Default for Alerts {
    fn default() -> Self {
        Self(Cell::new(Alert::Stopped as u8))
    }
}

impl Alerts {
    #[inline(always)]
    pub fn are_clear(&self) -> bool {
        self.0.get() == 0
    }

    #[inline(always)]
    pub fn has(&self, alert: Alert) -> bool {
        self.0.get() & alert as u8 != 0
    }

    pub fn set(&self, alert: Alert, on: bool) {
        self.0.update(|bits| if on { bits | alert as u8 } else { bits & !(alert as u8) });
    }
}
