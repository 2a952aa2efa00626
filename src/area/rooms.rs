//! `.wld` files.

use super::Origin;
use super::scan::{Scanner, leading_number, numbers_in};
use crate::lang::Dir;

/// Texts are the file's bytes, with `\n` for each line break.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Room {
    pub vnum: i32,
    pub name: Vec<u8>,
    pub description: Vec<u8>,
    /// The zone's number.
    pub zone: i32,
    /// `ROOM_` bits.
    pub flags: u64,
    pub sector: i32,
    pub exits: Vec<Exit>,
    pub origin: Origin,
}

/// A door starts open; a zone's `D` reset closes, locks or hides it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    pub dir: Dir,
    pub to: i32,
    /// The door's.
    pub keywords: Vec<u8>,
    pub door: bool,
    pub pickproof: bool,
    /// An object's vnum; 0 or less for none.
    pub key: i32,
}

pub fn read_rooms(bytes: &[u8]) -> Vec<Room> {
    read(bytes, true)
}

/// Descriptions are most of a world's bytes.
pub(super) fn read_bare_rooms(bytes: &[u8]) -> Vec<Room> {
    read(bytes, false)
}

fn read(bytes: &[u8], described: bool) -> Vec<Room> {
    let mut scanner = Scanner::new(bytes);
    let mut rooms = Vec::new();
    while let Some((vnum, origin)) = scanner.record() {
        let name = scanner.string();
        let description = if described { scanner.string() } else { scanner.raw_string()[..0].to_vec() };
        let [zone, flags, sector] = numbers_in(scanner.field().unwrap_or_default());
        let (zone, flags, sector) = (zone as i32, u64::from(flags as u32), sector as i32);
        rooms.push(Room { vnum, name, description, zone, flags, sector, exits: exits(&mut scanner), origin });
    }
    rooms
}

/// Reads the rest of a room, up to its `S`.
fn exits(scanner: &mut Scanner) -> Vec<Exit> {
    let mut exits: Vec<Exit> = Vec::new();
    while let Some([letter, rest @ ..]) = scanner.field() {
        match letter.to_ascii_uppercase() {
            b'S' => break,
            b'E' => _ = (scanner.raw_string(), scanner.raw_string()),
            b'D' => {
                let (_, keywords) = (scanner.raw_string(), scanner.string());
                let [state, key, to] = scanner.numbers();
                let dir = leading_number(rest.trim_ascii()).and_then(|dir| Dir::from_index(dir.try_into().ok()?));
                let (Some(dir), Ok(to @ 0..)) = (dir, i32::try_from(to)) else { continue };
                exits.retain(|exit| exit.dir != dir);
                exits.push(Exit {
                    dir,
                    to,
                    keywords,
                    door: state & 3 != 0,
                    pickproof: state & 3 == 3,
                    key: key as i32,
                });
            }
            _ => {}
        }
    }
    exits
}
