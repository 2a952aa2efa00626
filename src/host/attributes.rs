//! What conditions and values ask about characters, objects and rooms, and the actions that change those same things.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::chars::{self, living, present};
use super::objects::{self, locate};
use super::{Duris, effects, rooms};
use crate::lang::*;
use crate::sys;
use crate::world::*;

// The shim takes these words by their place in the language's list, and does not check it. A new word goes into the
// shim's list first, and then into the count here.
const _: () = {
    assert!(DamageType::ALL.len() == 13, "see sp_damage_type");
    assert!(Family::ALL.len() == 12, "see sp_is_of_family");
    assert!(ObjFlag::ALL.len() == 15, "see obj_flags in attributes.cpp");
    assert!(Pool::ALL.len() == 5, "see sp_pool and sp_adjust");
    assert!(Posture::ALL.len() == 3, "see sp_knock_down_to");
    assert!(Property::ALL.len() == 9, "see property in attributes.cpp");
    assert!(Save::ALL.len() == 5, "see sp_saves_with");
    assert!(Side::ALL.len() == 4, "see sp_side");
    assert!(Stat::ALL.len() == 10, "see sp_stat and base_stat");
    assert!(Weather::ALL.len() == 4, "see sp_weather");
};

/// The host's positions of equipment, as an area's `.zon` file numbers them.
fn positions(slot: WearSlot) -> &'static [usize] {
    use WearSlot::*;
    // More than any host has.
    static EVERY_POSITION: LazyLock<[usize; 64]> = LazyLock::new(|| std::array::from_fn(|at| at));
    match slot {
        Light => &[0],
        Finger => &[1, 2],
        Neck => &[3, 4],
        Body => &[5, 35, 42],
        Head => &[6],
        Legs => &[7, 36],
        Feet => &[8, 38],
        Hands => &[9, 32],
        Arms => &[10, 31],
        Shield => &[11],
        About => &[12],
        Waist => &[13],
        Wrist => &[14, 15, 33, 34],
        Primary => &[16],
        Secondary => &[17],
        Wielded => &[16, 17, 25, 26],
        Held => &[18],
        Eyes => &[19],
        Face => &[20],
        Ear => &[21, 22],
        Quiver => &[23],
        Badge => &[24],
        Back => &[27],
        Belt => &[28, 29, 30],
        Tail => &[37],
        Nose => &[39],
        Horns => &[40],
        Ioun => &[41],
        Any => &*EVERY_POSITION,
    }
}

fn is_among(aff: i32, words: [std::ffi::c_ulong; 5]) -> bool {
    words.get(aff as usize / 64).is_some_and(|&word| word >> (aff % 64) & 1 != 0)
}

impl Attributes for Duris {
    fn side(&self, ch: Char) -> Option<Side> {
        Side::ALL.get(usize::try_from(with!(present(ch), sp_side())?).ok()?).copied()
    }

    fn size(&self, ch: Char) -> i32 {
        with!(present(ch), sp_size()).unwrap_or(0)
    }

    fn is_of_family(&self, ch: Char, family: Family) -> bool {
        with!(present(ch), sp_is_of_family(family as i32)) == Some(true)
    }

    fn has_aff(&self, ch: Char, aff: i32) -> bool {
        let Some(ch) = present(ch) else { return false };
        // SAFETY: a present character is readable, and the reference ends with this function.
        let has = unsafe { &(*ch).specials };
        is_among(aff, [has.affected_by, has.affected_by2, has.affected_by3, has.affected_by4, has.affected_by5])
    }

    fn leader(&self, ch: Char) -> Option<Char> {
        // SAFETY: a present character is readable, and the host clears this link when their leader goes.
        chars::handle(unsafe { (*present(ch)?).following })
    }

    fn base_stat(&self, ch: Char, stat: Stat) -> i32 {
        with!(present(ch), sp_base_stat(stat as i32)).unwrap_or(0)
    }

    fn adjust_stat(&mut self, ch: Char, stat: Stat, amount: i32) {
        self.effect(|| with!(living(ch), sp_adjust_stat(stat as i32, amount.clamp(-1000, 1000))));
    }

    fn worsen_saves(&mut self, ch: Char, by: i32) -> Option<OwnSaves> {
        let mut own = [0; sys::SP_SAVES as usize];
        with!(living(ch), sp_worsen_saves(by.clamp(-100, 100), own.as_mut_ptr())).map(|()| OwnSaves(own))
    }

    fn restore_saves(&mut self, ch: Char, own: &OwnSaves) {
        self.effect(|| with!(present(ch), sp_restore_saves(own.0.as_ptr())));
    }

    fn die(&mut self, mob: Char) {
        self.effect(|| chars::proto(mob).and_then(|_| with!(living(mob), sp_die())));
    }

    fn has_mob_flag(&self, ch: Char, flag: MobFlag) -> bool {
        with!(present(ch), sp_has_mob_flag(flag.bit())) == Some(true)
    }

    fn set_mob_flag(&mut self, ch: Char, flag: MobFlag, on: bool) {
        self.effect(|| with!(living(ch), sp_set_mob_flag(flag.bit(), on)));
    }

    fn hide(&mut self, ch: Char) {
        self.effect(|| with!(living(ch), sp_hide()));
    }

    fn frighten(&mut self, ch: Char) {
        const ANY_WAY: u32 = u32::MAX;
        if !effects::may_lead_into_trap(ch, ANY_WAY) {
            self.effect(|| with!(living(ch), sp_frighten()));
        }
    }

    fn show_room(&mut self, ch: Char, room: Room) {
        self.effect(|| with!(living(ch), sp_show_room(room.index() as i32)));
    }

    fn has_place_for(&self, ch: Char, obj: Obj) -> bool {
        living(ch).and_then(|ch| with!(locate(obj), sp_free_slot(ch))).is_some_and(|slot| slot >= 0)
    }

    fn is_hunting(&self, ch: Char) -> bool {
        with!(present(ch), sp_is_hunting()) == Some(true)
    }

    fn worn_in(&self, ch: Char, slot: WearSlot) -> impl Iterator<Item = Obj> {
        // SAFETY: a `Char` is readable, its equipment is live or null, and no effect runs while `self` is borrowed.
        let worn = move |&at: &usize| unsafe { objects::handle(*(*chars::pointer(ch)).equipment.get(at)?) };
        positions(slot).iter().filter_map(worn)
    }

    fn obj_value(&self, obj: Obj, nth: u8) -> Option<i32> {
        // SAFETY: `locate` gives only an object that the host has not freed, and no effect runs before the read.
        unsafe { (*locate(obj)?).value }.get(usize::from(nth)).map(|&value| value as i32)
    }

    fn cost(&self, obj: Obj) -> Option<i32> {
        // SAFETY: `locate` gives only an object that the host has not freed, and no effect runs before the read.
        Some(unsafe { (*locate(obj)?).cost } as i32)
    }

    fn find_named_obj(&self, ch: Char, name: &[u8]) -> Option<Obj> {
        // The host copies the word into buffers of its own, and may change its case in ours.
        let mut word = ArrayVec::<u8, 64>::try_from(name).ok()?;
        word.try_push(0).ok()?;
        let found = with!(living(ch), sp_find_named_obj(word.as_mut_ptr().cast()))?;
        // SAFETY: the host has just taken it from one of its lists, or it is null.
        unsafe { objects::handle(found) }
    }

    fn has_obj_flag(&self, obj: Obj, flag: ObjFlag) -> bool {
        with!(locate(obj), sp_has_obj_flag(flag as i32)) == Some(true)
    }

    fn set_obj_flag(&mut self, obj: Obj, flag: ObjFlag, on: bool) {
        self.effect(|| with!(locate(obj), sp_set_obj_flag(flag as i32, on)));
    }

    fn grants(&self, obj: Obj, aff: i32) -> bool {
        // SAFETY: `locate` gives only an object that the host has not freed, and the reference ends with this function.
        let Some(has) = locate(obj).map(|obj| unsafe { &*obj }) else { return false };
        is_among(aff, [has.bitvector, has.bitvector2, has.bitvector3, has.bitvector4, has.bitvector5])
    }

    fn alter(&mut self, thing: Thing, property: Property, number: i32) -> bool {
        let altered = self.effect(|| match thing {
            Thing::Obj(obj) => with!(locate(obj), sp_alter_obj(property as i32, number)),
            Thing::Char(mob) => with!(living(mob), sp_alter_mob(property as i32, number)),
            Thing::Room(_) | Thing::Zone(_) => None,
        });
        altered == Some(true)
    }

    fn weather(&self, room: Room, measure: Weather) -> i32 {
        // SAFETY: a `Room` is in range, so the host has a region for it, and the shim has a number for each `Weather`.
        unsafe { sys::sp_weather(room.index() as i32, measure as i32) }
    }

    fn has_room_flag(&self, room: Room, flag: RoomFlag) -> bool {
        // SAFETY: a `Room` is an index into the host's table, which never shrinks.
        (unsafe { (*rooms::room(room)).room_flags }) as u64 >> flag as u32 & 1 != 0
    }

    fn is_sector(&self, room: Room, sector: Sector) -> bool {
        // SAFETY: a `Room` is an index into the host's table, which never shrinks.
        (unsafe { (*rooms::room(room)).sector_type }) as i32 == sector as i32
    }

    fn set_sector(&mut self, room: Room, sector: Sector) {
        // SAFETY: a `Room` is in range, and the host has each `Sector`.
        self.effect(|| unsafe { sys::sp_set_sector(room.index() as i32, sector as i32) });
    }

    fn set_room_flag(&mut self, room: Room, flag: RoomFlag, on: bool) {
        // SAFETY: a `Room` is in range, and the flags have a bit for each `RoomFlag`.
        self.effect(|| unsafe { sys::sp_set_room_flag(room.index() as i32, flag as i32, on) });
    }

    fn first_step(&self, ch: Char, to: Room) -> Option<PathStep> {
        let mut length = 0;
        let dir = Dir::from_index(with!(living(ch), sp_first_step(to.index() as i32, &mut length))?)?;
        // SAFETY: a `Dir` is one of the host's directions.
        let go = unsafe { sys::sp_verb_of_dir(dir as i32) };
        Some(PathStep { dir, open: sys::SP_CMD_OPEN, go, length: length.max(0) as usize })
    }
}
