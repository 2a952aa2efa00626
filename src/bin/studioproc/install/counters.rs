//! The record of the order in which the legacy engine numbered counters.

use std::fs;
use std::path::Path;

use studioproc::area::Checkout;
use studioproc::lang::AnyWorld;
use studioproc::lang::legacy::{ORDER_FILE as FILE, counter_order};

use super::changes::{Changes, staged};

const HEADING: &str = "\
* The legacy engine saved an object's counters by number. These are their names, from 0.
* Players' items depend on this order: keep the file, and do not edit it.
";

/// Writes the record unless there is one, even with no names in it: otherwise a later
/// `world.trg` would be taken for the legacy one.
pub fn record(root: &Path, changes: &mut Changes) -> Result<(), String> {
    changes.remove(staged(&root.join(FILE)));
    if root.join(FILE).exists() || !root.join("areas").is_dir() {
        return Ok(());
    }
    let triggers = triggers(root)?;
    let mut text = format!("{HEADING}{}\n", stamp(&triggers)).into_bytes();
    for name in order(root, &triggers) {
        text.extend(name);
        text.push(b'\n');
    }
    changes.write(root.join(FILE), text);
    Ok(())
}

/// The legacy engine stopped reading a record at an unknown vnum or spell, so the order depends on the world.
fn order(root: &Path, triggers: &[u8]) -> Vec<Vec<u8>> {
    let problem = match Checkout::open(root) {
        Ok(checkout) => {
            let names = counter_order(triggers, &checkout);
            let Some(problem) = checkout.unreadable().into_iter().next() else { return names };
            problem
        }
        Err(problem) => problem,
    };
    let names = counter_order(triggers, &AnyWorld);
    if !names.is_empty() {
        eprintln!("warning: {FILE} assumes that every vnum and name in world.trg exists: {problem}");
    }
    names
}

/// Removes the record if installing again would write the same one. Otherwise says why it stays.
pub fn forget(root: &Path, changes: &mut Changes) -> Result<Option<String>, String> {
    changes.remove(staged(&root.join(FILE)));
    let Ok(text) = fs::read(root.join(FILE)) else { return Ok(None) };
    let stamp = stamp(&triggers(root)?);
    if String::from_utf8_lossy(&text).lines().any(|line| line.trim() == stamp) {
        changes.remove(root.join(FILE));
        return Ok(None);
    }
    Ok(Some(format!(
        "{FILE} stays: it was not made from today's world.trg, and is the only record of what the counters on players' items mean"
    )))
}

fn triggers(root: &Path) -> Result<Vec<u8>, String> {
    let path = root.join("areas/world.trg");
    if path.exists() { super::tree::read(&path) } else { Ok(Vec::new()) }
}

/// FNV-1a, which will give the same answer in every later version of this command.
fn stamp(triggers: &[u8]) -> String {
    let hash = triggers
        .iter()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("* Written by studioproc install from world.trg {hash:016x}.")
}
