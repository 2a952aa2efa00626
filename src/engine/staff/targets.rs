//! What staff mean by the target of a `triggers` command.

use crate::engine::Cx;
use crate::engine::records::slot::Slot;
use crate::engine::whereabouts::{each_within, instances, room_of};
use crate::lang::*;
use crate::world::{Char, Place, Room, Thing, World};

/// `5100 m`, `#5100 m` or `m 5100`.
fn prototype_named(words: &[&str]) -> Option<(Kind, i32)> {
    let kind = |word: &str| match *word.as_bytes() {
        [letter] => Kind::from_letter(letter),
        ref word => Kind::from_word(word),
    };
    let pair = |letter, vnum: &str| Some((kind(letter)?, vnum.trim_start_matches('#').parse().ok()?));
    if let [first, second] = *words { pair(second, first).or(pair(first, second)) } else { None }
}

impl<'a, W: World> Cx<'a, W> {
    pub(super) fn thing_named(&mut self, ch: Char, words: &[&str]) -> Result<Thing, String> {
        let here = room_of(self.w, Thing::Char(ch)).ok_or("You are nowhere.")?;
        if let Some((kind, vnum)) = prototype_named(words) {
            let first = instances(self.w, kind, vnum).next();
            return first.ok_or(format!("There is no live {} {vnum}.", kind.word()));
        }
        match *words {
            [] | ["room" | "here"] => Ok(Thing::Room(here)),
            ["zone"] => Ok(Thing::Zone(self.w.zone_of(here))),
            [name] => self.find_by_name(ch, here, name).ok_or(format!("You see no '{name}' here.")),
            [owner, item] => match self.thing_named(ch, &[owner])? {
                Thing::Char(owner) => self
                    .nth_named(self.belongings(owner), item)
                    .ok_or(format!("{} has no '{item}'.", self.describe(Thing::Char(owner)))),
                _ => Err(format!("'{owner}' is not a player or a mob.")),
            },
            _ => Err("A target is 'room', a name, a name and one of their items, or a vnum and letter: 5100 M.".into()),
        }
    }

    pub(super) fn record_named(&mut self, ch: Char, words: &[&str]) -> Result<&'a Slot, String> {
        let slot = match prototype_named(words) {
            Some((kind, vnum)) => self.w.index_of(kind, vnum).and_then(|index| self.e.records().get(kind, index)),
            None => self.thing_named(ch, words).map(|thing| self.slot_of(thing))?,
        };
        slot.ok_or("That has no triggers.".into())
    }

    /// All that they wear and carry, in containers too. A player in another shape leaves theirs on their own body.
    pub(super) fn belongings(&self, ch: Char) -> Vec<Thing> {
        let mut found = Vec::new();
        for holder in [ch].into_iter().chain(self.w.player_behind(ch).filter(|&player| player != ch)) {
            for place in [Place::Worn(holder), Place::Carried(holder)] {
                each_within(self.w, place, &mut |obj| found.push(Thing::Obj(obj)));
            }
        }
        found
    }

    /// Somebody here, something here or in hand, or a player anywhere.
    fn find_by_name(&self, ch: Char, here: Room, name: &str) -> Option<Thing> {
        let places = [Place::Carried(ch), Place::Worn(ch), Place::Floor(here)];
        let objs = places.into_iter().flat_map(|place| self.w.contents(place)).map(Thing::Obj);
        let players = self.w.players().filter(|&other| self.w.can_see(ch, other));
        let others = objs.chain(players.map(Thing::Char));
        self.w.find_named(ch, name.as_bytes()).map(Thing::Char).or_else(|| self.nth_named(others, name))
    }

    /// `sword` or `2.sword`.
    fn nth_named(&self, things: impl IntoIterator<Item = Thing>, name: &str) -> Option<Thing> {
        let numbered = name.split_once('.').and_then(|(nth, name)| Some((nth.parse::<usize>().ok()?, name)));
        let (nth, name) = numbered.unwrap_or((1, name));
        let answers = |thing: &Thing| {
            self.w
                .keywords(*thing)
                .split(u8::is_ascii_whitespace)
                .any(|word| word.eq_ignore_ascii_case(name.as_bytes()))
        };
        things.into_iter().filter(answers).nth(nth.checked_sub(1)?)
    }

    /// Its name, and enough to tell it from the others of its vnum.
    pub(super) fn describe(&self, thing: Thing) -> String {
        let name_of = |thing| {
            String::from_utf8_lossy(&colour::without_codes(self.w.name(thing).unwrap_or_default()).collect::<Vec<_>>())
                .into_owned()
        };
        let name = name_of(thing);
        let number = self.w.serial(thing).map_or(String::new(), |serial| format!(" (no. {serial})"));
        let room = room_of(self.w, thing).map(|room| self.w.vnum_of(Kind::Room, room.index()));
        let room = room.map_or(String::new(), |vnum| format!(" in room {vnum}"));
        match thing {
            Thing::Char(ch) if self.w.is_player(ch) => name,
            Thing::Char(_) => format!("{name}{number}{room}"),
            Thing::Obj(obj) => match self.w.outermost(obj).and_then(Place::holder) {
                Some(holder) => format!("{name}{number} on {}{room}", name_of(Thing::Char(holder))),
                None => format!("{name}{number}{room}"),
            },
            Thing::Room(room) => format!("{name}, room {}", self.w.vnum_of(Kind::Room, room.index())),
            Thing::Zone(zone) => format!("zone {}", self.w.zone_number(zone)),
        }
    }
}
