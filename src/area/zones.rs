//! `.zon` files.

use super::Origin;
use super::scan::{Scanner, leading_number, numbers_in};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Zone {
    pub number: i32,
    pub name: Vec<u8>,
    /// The highest room vnum that it reaches.
    pub top: i32,
    pub resets: Vec<Reset>,
    pub origin: Origin,
}

/// One command of a zone's reset.
///
/// | `command` | `args` | Meaning |
/// |---|---|---|
/// | `M`, `F`, `R` | mob, limit, room, chance | loads a mob; `F` follows the last one, which rides `R` |
/// | `O` | object, limit, room, chance | onto the floor |
/// | `G` | object, limit, -, chance | to the last mob |
/// | `E` | object, limit, slot, chance | worn by the last mob |
/// | `P` | object, limit, container, chance | into an object |
/// | `D` | room, direction, state | the low two bits are 0 open, 1 closed, else locked; 4 is secret, 8 blocked |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reset {
    pub command: char,
    /// It runs only if the one before did.
    pub conditional: bool,
    pub args: [i32; 4],
}

pub fn read_zones(bytes: &[u8]) -> Vec<Zone> {
    let mut scanner = Scanner::new(bytes);
    let mut zones = Vec::new();
    while let Some((number, origin)) = scanner.record() {
        let name = scanner.string();
        // A combined file has the area's name here.
        let header = std::iter::from_fn(|| scanner.field()).find(|line| !line.ends_with(b"~"));
        let top = header.and_then(leading_number).unwrap_or(0) as i32;
        let mut resets = Vec::new();
        while let Some([letter, rest @ ..]) = scanner.field() {
            match letter.to_ascii_uppercase() {
                b'S' => break,
                letter if b"MFROGEPD".contains(&letter) => {
                    let [conditional, args @ ..] = numbers_in::<5>(rest);
                    let args = args.map(|arg| arg as i32);
                    resets.push(Reset { command: letter.into(), conditional: conditional != 0, args });
                }
                _ => {}
            }
        }
        zones.push(Zone { number, name, top, resets, origin });
    }
    zones
}
