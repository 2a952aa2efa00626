//! Hand-written procs that the host looks for by their address, whose owners can therefore have no record.

const ROWS: &str = include_str!("../../c_shim/recognised.def");

/// Why something with the proc of that name can have no record. `None` if it can.
pub fn reason(proc: &str) -> Option<String> {
    ROWS.lines().find_map(|row| {
        let loss = row.split_once('(')?.1.strip_prefix(proc)?.strip_prefix(", \"")?.strip_suffix("\")")?;
        Some(format!("this has the hand-written proc {proc}, and with a record the MUD would no longer {loss}"))
    })
}
