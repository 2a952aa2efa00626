//! Carrying objects' state over the current tree's copyover.
//!
//! The host's image keeps the id of each object that lies about or is held by a mob, but none of its descriptions.
//! So the records go beside it in a file of our own, which only the process that wrote it reads: `exec` keeps the pid.

use std::fs;
use std::io::ErrorKind;

use rustc_hash::FxHashMap;

use super::record::{self, Values};
use super::{descriptions, is_current_tree, saved};
use crate::host::{self, Duris, identity, rooms};
use crate::lang::Kind;
use crate::sys::P_obj;
use crate::world::Output;

const FILE: &str = "studioproc.copyover";

/// An object's serial, which in this tree comes from its id, and its vnum.
type Name = (i32, i32);

fn heading() -> String {
    format!("studioproc copyover {}\n", std::process::id())
}

/// # Safety
/// `obj` is live.
unsafe fn name_of(obj: P_obj) -> Option<Name> {
    // SAFETY: the caller's promise.
    let ((_, serial), index) = unsafe { (identity::of_obj(obj)?, (*obj).R_num) };
    Some((serial, rooms::vnum_of(Kind::Obj, u32::try_from(index).ok()?)))
}

/// Passes over any line that is damaged or cut short.
fn parse(lines: &str) -> FxHashMap<Name, Values> {
    let entry = |line: &str| {
        let mut words = line.strip_suffix('\n')?.split(' ');
        let name = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        Some((name, record::decode(&descriptions::unhex(words.next()?.as_bytes())).collect()))
    };
    lines.split_inclusive('\n').filter_map(entry).collect()
}

impl Duris {
    /// The host is about to `exec`.
    pub fn hand_over_state(&mut self) {
        if !is_current_tree() {
            return;
        }
        let mut text = heading().into_bytes();
        for obj in host::objects::all() {
            // SAFETY: whatever is in the host's list is live, and this only reads it.
            let (name, saved) = unsafe { (name_of(obj), saved::read(obj)) };
            if let (Some((serial, vnum)), Some(_)) = (name, saved.carrier) {
                text.extend(format!("{serial} {vnum} ").bytes());
                text.extend(
                    descriptions::hex(&saved.values).into_iter().map(|byte| if byte == 0 { b'\n' } else { byte }),
                );
            }
        }
        if let Err(error) = fs::write(FILE, text) {
            _ = fs::remove_file(FILE);
            self.log(&format!("cannot write {FILE}, so objects that no player holds lose their state: {error}"));
        }
    }

    /// The host has rebuilt its world, and no pulse has passed.
    pub fn take_back_state(&mut self) {
        let text = match fs::read(FILE) {
            Ok(text) => text,
            Err(error) if error.kind() == ErrorKind::NotFound => return,
            Err(error) => return self.log(&format!("cannot read {FILE}: {error}")),
        };
        _ = fs::remove_file(FILE);
        let mut records = String::from_utf8_lossy(&text).strip_prefix(&heading()).map(parse).unwrap_or_default();
        // SAFETY: whatever is in the host's list is live.
        let known = host::objects::all().filter_map(|obj| Some((obj, records.remove(&unsafe { name_of(obj) }?)?)));
        for (obj, values) in known.collect::<Vec<_>>() {
            // SAFETY: it was in that list, and these change only an object's own descriptions and flags.
            unsafe {
                descriptions::write(self, obj, &values);
                descriptions::set_strung(obj, true);
            }
        }
    }
}
