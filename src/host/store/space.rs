//! How much more may be stored before a save would fail.
//!
//! What is saved together shares one allowance: a player with their pets, a mob, or all that lies in a room, which
//! covers a corpse and a locker. The flat tree counts bytes, up to 240,000. The current tree counts rows, up to 8,192.
//! State may take less than half of that, and nothing is added to a save that is nearly full for any reason.

mod excess;

use std::cell::{Cell, RefCell};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::saved::{self, Carrier};
use super::{descriptions, is_current_tree, obj_affects, players, record};
use crate::host::{Duris, GameThread, bytes, chars, linked, objects};
use crate::lang::KeyKind;
use crate::lang::limits::OBJECT_VALUES;
use crate::sys::{self, P_obj};
use crate::world::{Char, Full, Obj, Place, Saves, Thing};

/// In that tree's unit.
#[derive(Clone, Copy, Default)]
struct Use {
    /// The objects' records, at the most that they can grow to without gaining a value.
    records: usize,
    all: usize,
}

/// `all` leaves room for a player's status and skills, and for what the estimates below miss.
const FLAT_LIMIT: Use = Use { records: 100_000, all: 200_000 };
const CURRENT_LIMIT: Use = Use { records: 2_000, all: 6_000 };

/// What the flat tree writes for an object that differs from its prototype in its timers, as ours do.
const OBJECT_BYTES: usize = 30;
const CHAR_AFFECT_BYTES: usize = 64;

/// By the address of the character or room. Each is measured at most once in a pulse, and kept up to date by `claim`.
static MEASURED: GameThread<RefCell<FxHashMap<usize, Use>>> =
    GameThread(RefCell::new(FxHashMap::with_hasher(FxBuildHasher)));

static HAS_FILLED: GameThread<Cell<bool>> = GameThread(Cell::new(false));

pub fn forget_measures() {
    MEASURED.borrow_mut().clear();
}

pub fn forget_filling() {
    HAS_FILLED.set(false);
}

pub fn of_record(carrier: Carrier, values: usize) -> usize {
    match carrier {
        _ if is_current_tree() => 1,
        Carrier::Affects => OBJECT_BYTES + obj_affects::needed(record::longest(values)) * obj_affects::SAVED_BYTES,
        Carrier::Description => OBJECT_BYTES + descriptions::saved_bytes(record::longest(values)),
    }
}

/// In bytes.
///
/// # Safety
/// `obj` is live.
pub unsafe fn of_descriptions(obj: P_obj) -> usize {
    // SAFETY: the descriptions of a live object are live.
    unsafe {
        descriptions::all(obj).map(|one| 4 + descriptions::keyword(one).len() + descriptions::text(one).len()).sum()
    }
}

/// For more in an object's record.
///
/// # Safety
/// `obj` is live.
pub unsafe fn claim_on_obj(obj: P_obj, more: usize) -> Result<(), Full> {
    if more == 0 {
        return Ok(());
    }
    // SAFETY: the caller passes only live objects, whose containers and contents are live too.
    claim(unsafe { outermost(obj) }, Use { records: more, all: more })
}

/// For objects that are about to come from elsewhere. Those without state are the host's own business.
///
/// # Safety
/// They are live.
pub unsafe fn claim_for_move(mut objs: Vec<P_obj>, to: Place) -> Result<(), Full> {
    let mut more = Use::default();
    // SAFETY: the caller passes only live objects, whose containers and contents are live too.
    unsafe {
        objs.retain(|&obj| address(saved_as(outermost(obj))) != address(saved_as(to)));
        add_objects(&mut more, objs);
    }
    if more.records == 0 { Ok(()) } else { claim(to, more) }
}

/// A trigger notes that it has given a reward only after giving it, so that is stored even where there is no room.
/// From then on the engine asks before it starts a trigger. A `once` is marked first, and can be refused.
pub fn or_overdraw(claim: Result<(), Full>, kind: KeyKind) -> Result<(), Full> {
    HAS_FILLED.set(HAS_FILLED.get() || claim.is_err());
    if kind == KeyKind::Mark { claim } else { Ok(()) }
}

/// For one more saved affect.
pub fn claim_on_player(player: Char) -> Result<(), Full> {
    claim(Place::Carried(player), Use { records: 0, all: char_affect_size() })
}

/// Whether there is too little room for them to gain as many values as an object may.
pub fn is_player_full(player: Char) -> bool {
    !fits(Place::Carried(player), Use { records: 0, all: OBJECT_VALUES * char_affect_size() })
}

/// Whether there is too little room for it to gain all the values that an object may.
///
/// # Safety
/// `obj` is live.
pub unsafe fn is_holder_full(obj: P_obj) -> bool {
    let most = of_record(Carrier::Affects, OBJECT_VALUES);
    // SAFETY: the caller passes only live objects, whose containers and contents are live too.
    !fits(unsafe { outermost(obj) }, Use { records: most, all: most })
}

fn char_affect_size() -> usize {
    if is_current_tree() { 1 } else { CHAR_AFFECT_BYTES }
}

fn fits(place: Place, more: Use) -> bool {
    let place = saved_as(place);
    let Some(address) = address(place) else { return true };
    let limit = if is_current_tree() { CURRENT_LIMIT } else { FLAT_LIMIT };
    let used = *MEASURED.borrow_mut().entry(address).or_insert_with(|| measure(place));
    (more.records == 0 || used.records + more.records <= limit.records) && used.all + more.all <= limit.all
}

fn claim(place: Place, more: Use) -> Result<(), Full> {
    if !fits(place, more) {
        return Err(Full);
    }
    let measured = &mut *MEASURED.borrow_mut();
    if let Some(used) = address(saved_as(place)).and_then(|address| measured.get_mut(&address)) {
        *used = Use { records: used.records + more.records, all: used.all + more.all };
    }
    Ok(())
}

/// # Safety
/// `obj` is live.
pub unsafe fn outermost(obj: P_obj) -> Place {
    // SAFETY: the caller's promise.
    unsafe { objects::outermost(obj) }.1
}

fn saved_as(place: Place) -> Place {
    let Some(holder) = place.holder() else { return place };
    // SAFETY: the character is present, and the shim only reads.
    let owner = chars::present(holder).and_then(|holder| chars::handle(unsafe { sys::sp_saved_with(holder) }));
    Place::Carried(owner.unwrap_or(holder))
}

fn address(place: Place) -> Option<usize> {
    match place {
        Place::Carried(ch) | Place::Worn(ch) => Some(Thing::Char(ch).address()),
        Place::Floor(room) => Some(Thing::Room(room).address()),
        Place::Inside(_) | Place::Nowhere => None,
    }
}

/// The lists of objects that are saved with a place.
fn saved_lists(place: Place) -> Vec<Place> {
    let mut lists = vec![place];
    if let Some(holder) = place.holder() {
        lists.push(Place::Worn(holder));
        let is_saved_along = |&pet: &Char| address(saved_as(Place::Carried(pet))) == address(place);
        // SAFETY: a present character's followers are in the game.
        let followers = chars::present(holder).into_iter().flat_map(|holder| unsafe {
            linked((*holder).followers, |node| (*node).next).filter_map(|node| chars::handle((*node).follower))
        });
        lists.extend(followers.filter(is_saved_along).flat_map(|pet| [Place::Carried(pet), Place::Worn(pet)]));
    }
    lists
}

fn measure(place: Place) -> Use {
    let mut used = Use { records: 0, all: place.holder().map_or(0, players::saved_affects) * char_affect_size() };
    // SAFETY: the objects in the host's lists are live.
    unsafe { add_objects(&mut used, saved_lists(place).into_iter().flat_map(objects::contents).collect()) };
    used
}

/// With their contents.
unsafe fn add_objects(used: &mut Use, mut pending: Vec<P_obj>) {
    while let Some(obj) = pending.pop() {
        // SAFETY: the object is live, and so are its contents, its strings, its descriptions and its affects.
        unsafe {
            pending.extend(linked((*obj).contains, |inner| (*inner).next_content));
            let state = saved::read(obj);
            let record = state.carrier.map_or(0, |carrier| of_record(carrier, state.values.len()));
            used.records += record;
            used.all += if is_current_tree() { rows(obj, true) } else { record.max(OBJECT_BYTES) + own_strings(obj) };
        }
    }
}

/// What the current tree saves or loads for this object, whichever is more. Only a player's loader counts its applies.
/// That tree also stops at 4 MiB, which is 512 bytes for each of its rows, so long texts count as further rows.
unsafe fn rows(obj: P_obj, is_players: bool) -> usize {
    const ROW_BYTES: usize = 512;
    const OBJECT_ROW_BYTES: usize = 416;
    const DESCRIPTION_ROW_BYTES: usize = 96;
    // SAFETY: the object is live, and so are its strings, its descriptions and its affects.
    unsafe {
        // A trap is saved as a description.
        let described = descriptions::all(obj).count() + usize::from((*obj).trap_charge != 0 || (*obj).trap_eff != 0);
        let applies = (*obj).affected.iter().filter(|apply| is_players && (apply.location != 0 || apply.modifier != 0));
        let bytes = OBJECT_ROW_BYTES + described * DESCRIPTION_ROW_BYTES + own_names(obj) + of_descriptions(obj);
        (1 + described + obj_affects::all(obj).count().max(applies.count())).max(bytes.div_ceil(ROW_BYTES))
    }
}

/// The bytes of the texts that the flat tree saves with this object. It may count a few too many.
unsafe fn own_strings(obj: P_obj) -> usize {
    // SAFETY: the object is live, and so are its strings and its descriptions.
    unsafe { own_names(obj) + if descriptions::is_strung(obj) { of_descriptions(obj) } else { 0 } }
}

unsafe fn own_names(obj: P_obj) -> usize {
    // SAFETY: the object is live, and each of its strings is null or a C string.
    unsafe {
        let strings = [(*obj).name, (*obj).description, (*obj).short_description, (*obj).action_description];
        let is_renamed = (*obj).str_mask as u64 & !(sys::SP_STRUNG_EDESC as u64) != 0;
        strings.iter().filter(|_| is_renamed).map(|&text| 2 + bytes(text).map_or(0, <[u8]>::len)).sum()
    }
}

impl Saves for Duris {
    fn has_a_save_filled(&self) -> bool {
        HAS_FILLED.get()
    }

    fn excess(&mut self, owner: Thing) -> Vec<Obj> {
        excess::of(self, owner)
    }

    fn save(&mut self, owner: Thing) {
        let (present, locate) = (chars::present, objects::locate);
        match owner {
            Thing::Char(ch) => _ = self.effect(|| with!(present(ch), sp_save_char())),
            Thing::Obj(obj) => _ = self.effect(|| with!(locate(obj), sp_save_obj())),
            Thing::Room(_) | Thing::Zone(_) => {}
        }
    }

    fn keeps_shop(&self, ch: Char) -> bool {
        let present = chars::present;
        with!(present(ch), sp_keeps_shop()) == Some(true)
    }

    fn recall_soulbound(&mut self, obj: Obj) -> bool {
        // SAFETY: `locate` gives only a live object, and no effect has run since.
        objects::locate(obj).is_some_and(|obj| unsafe { super::objects::recall_soulbound(self, obj) })
    }
}
