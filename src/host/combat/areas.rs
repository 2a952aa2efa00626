//! Keeping the host's area spells, which choose their own victims, off a player's friends.

use crate::host::chars::{self, living, present};
use crate::host::{Duris, bytes};
use crate::sys;
use crate::world::{Char, undoing};

/// These strike at once, and only those whom `should_area_hit` allows. Any other goes on after the call that cast it,
/// or has a rule of its own, so no shelter holds against it.
const SHELTERED_FROM: &[&str] = &[
    "chain lightning",
    "cloak of fear",
    "color spray",
    "confuse",
    "cosmic rift",
    "death field",
    "earthen rain",
    "earthquake",
    "firestorm",
    "greater earthen grasp",
    "greater pythonsting",
    "holy word",
    "hurricane",
    "ice storm",
    "incendiary cloud",
    "lightning ring",
    "meteorswarm",
    "obtenebration",
    "polar vortex",
    "prismatic spray",
    "psionic cloud",
    "scathing wind",
    "squall",
    "supernova",
    "turn undead",
    "unholy word",
    "voice of creation",
    "vortex of fear",
];

/// These strike even the caster's group.
const BLIND_TO_GROUPS: [&str; 2] = ["banish", "entropy storm"];

/// These bring to their knees whomever they spare, if standing.
const QUAKES: [&str; 2] = ["earthen rain", "earthquake"];

fn is_among(spell: i32, names: &[&str]) -> bool {
    // SAFETY: the spell can be cast, so it is in the table, and names are static strings.
    let name = unsafe { bytes(sys::sp_name(sys::SP_SPELLS as i32, spell)) };
    name.is_some_and(|name| names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name)))
}

pub fn sparing(host: &mut Duris, caster: Char, spell: i32, friends: &[Char], cast: impl FnOnce(&mut Duris)) -> bool {
    let group_of = |ch| chars::facts(ch).and_then(|facts| facts.group);
    let group = group_of(caster).filter(|_| !is_among(spell, &BLIND_TO_GROUPS));
    let exposed: Vec<Char> = friends.iter().copied().filter(|&ch| group.is_none() || group_of(ch) != group).collect();
    if !exposed.is_empty() && !is_among(spell, SHELTERED_FROM) {
        return false;
    }
    for &ch in &exposed {
        host.effect(|| with!(living(ch), sp_shelter()));
    }
    let braces = |&ch: &Char| with!(living(ch), sp_brace(true)) == Some(true);
    let braced: Vec<Char> =
        if is_among(spell, &QUAKES) { friends.iter().copied().filter(braces).collect() } else { Vec::new() };
    undoing(host, cast, |host| {
        for ch in braced {
            with!(living(ch), sp_brace(false));
        }
        for ch in exposed {
            host.effect(|| with!(present(ch), sp_unshelter()));
        }
    });
    true
}
