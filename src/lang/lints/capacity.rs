//! Records that want an object to keep more than it can.

use rustc_hash::FxHashSet;

use super::Code;
use super::report::{Focus, Reporter};
use crate::lang::limits::OBJECT_VALUES;
use crate::lang::*;

/// It counts what stays once it is set: counters and `once` marks. Cooldowns and remembered players come and go.
pub fn lint(record: &Record, uses: &Uses, out: &mut Reporter) {
    if record.kind != Kind::Obj {
        return;
    }
    let own_counter = |(_, found)| match found {
        Use::Writes(Counter { key, on: Target::Me }) => Some(key),
        _ => None,
    };
    let counters: FxHashSet<_> =
        record.triggers.iter().flat_map(|trigger| uses.of(trigger)).filter_map(own_counter).collect();
    let values =
        counters.len() + record.triggers.iter().filter(|trigger| trigger.once() == Some(Once::PerInstance)).count();
    if values > OBJECT_VALUES {
        let message =
            format!("this object has {values} counters and 'once' marks, and can keep only {OBJECT_VALUES} at a time");
        let help = "a counter at 0 takes no room; keep the others on its holder, with 'on holder'";
        out.advise(Code::TooMuchState, record.line, Focus::Line, message, help);
    }
}
