//! Boot and reload: reading the file, and binding its records to the host.

use std::hash::BuildHasher;
use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::slots::{Entry, Slot, Slots, Tenancy};
use super::{Cx, Engine};
use crate::lang::*;
use crate::world::{Room, Thing, World};

pub const TRIGGER_FILE: &str = "areas/world.trg";

/// What is known of the loaded file and of the host, apart from the records themselves.
pub struct Loaded {
    pub vocabulary: Rc<dyn Vocabulary>,
    pub hooks: u32,
    pub counters: FxHashMap<Key, Box<[u8]>>,
    /// The hash of the file, to tell whether it can still be quoted.
    pub fingerprint: u64,
    pub sends_objects_home: bool,
    pub ticks_pass_index: bool,
    /// Records that staff switched off. It outlasts a reload.
    pub switched_off: FxHashSet<(Kind, i32)>,
    /// By legacy slot; read when first needed.
    legacy_keys: Option<Vec<Key>>,
    /// Whether the first pulse has yet to start the rooms.
    booting: bool,
    /// Whether that pulse must also look for instances that were there before us.
    late: bool,
}

impl Default for Loaded {
    fn default() -> Self {
        Self {
            vocabulary: Rc::new(AnyWorld),
            hooks: 0,
            counters: FxHashMap::default(),
            fingerprint: 0,
            sends_objects_home: false,
            ticks_pass_index: false,
            switched_off: FxHashSet::default(),
            legacy_keys: None,
            booting: false,
            late: false,
        }
    }
}

pub fn fingerprint(bytes: &[u8]) -> u64 {
    FxBuildHasher.hash_one(bytes)
}

/// The log's lines: one for each record that is skipped, and each warning in the others.
fn complaints(parsed: &Parsed, bytes: &[u8]) -> Vec<String> {
    let mut lines = lines(bytes).peekable();
    let skipped: FxHashSet<_> =
        parsed.diagnostics.iter().filter(|found| found.problem != Problem::Warning).map(|found| found.record).collect();
    let mut told = FxHashSet::default();
    let mut log = Vec::new();
    for found in &parsed.diagnostics {
        while lines.next_if(|line| line.number < found.line).is_some() {}
        let text = lines.peek().map_or(&b""[..], Line::text);
        let text = String::from_utf8_lossy(&text[..text.len().min(200)]);
        let hint = found.suggestion.as_ref().map_or(String::new(), |word| format!("; did you mean '{word}'?"));
        let what = format!(
            "zone {} vnum {} line {}: {}{hint} [{text}]",
            found.vnum / 100,
            found.vnum,
            found.line,
            found.message
        );
        match found.problem {
            Problem::Warning if !skipped.contains(&found.record) => log.push(format!("STUDIOPROC: warning {what}")),
            Problem::Error | Problem::MissingHook(_) if told.insert(found.record) => {
                log.push(format!("STUDIOPROC: parse error {what} -- record skipped"))
            }
            _ => {}
        }
    }
    if parsed.omitted > 0 {
        log.push(format!(
            "STUDIOPROC: {} more problems are not listed; 'studioproc check' shows them area by area.",
            parsed.omitted
        ));
    }
    log
}

/// The hooks that a trigger needs, and those that make it more exact.
fn useful_hooks(trigger: &Trigger, kind: Kind) -> u32 {
    let moves = Hook::Walk.bit() | Hook::Teleport.bit();
    trigger.hooks(kind)
        | Hook::Extract.bit()
        | match trigger.event {
            Event::Leave | Event::Enter | Event::Moved => moves | Hook::Arrived.bit(),
            Event::Aggro | Event::Peace => Hook::Fight.bit(),
            Event::Activity => Hook::Hurt.bit(),
            Event::Hurt => Hook::Cast.bit(),
            _ => 0,
        }
}

impl Engine {
    /// Whether the host still has our procs where we put them, as it does not after loading its world anew.
    pub fn is_bound<W: World>(&self, w: &W) -> bool {
        self.slots.borrow().all().any(|slot| w.is_bound(slot.kind, slot.index))
    }
}

impl<W: World> Cx<'_, W> {
    #[inline]
    pub(super) fn has_hook(&self, hook: Hook) -> bool {
        self.e.loaded.borrow().hooks & hook.bit() != 0
    }

    pub(super) fn is_switched_off(&self, kind: Kind, vnum: i32) -> bool {
        let off = &self.e.loaded.borrow().switched_off;
        !off.is_empty() && off.contains(&(kind, vnum))
    }

    /// `nth` counts this process's boots from 1.
    pub fn boot(&mut self, hooks: u32, nth: u32) {
        self.e.scheduler.boot(self.w, nth);
        let vocabulary: Rc<dyn Vocabulary> = self.w.vocabulary(hooks).into();
        {
            let mut loaded = self.e.loaded.borrow_mut();
            (loaded.vocabulary, loaded.hooks, loaded.booting, loaded.late) = (vocabulary.clone(), hooks, true, nth > 1);
        }
        if let Some(complaint) = self.w.reload_abilities() {
            self.w.log(&format!("STUDIO ABILITIES: {complaint}"));
        }
        let read = if self.w.is_mini() { Err("minimal world mode".into()) } else { read_triggers() };
        let summary = match read {
            Ok(bytes) => {
                let parsed = parse(&bytes, &*vocabulary);
                complaints(&parsed, &bytes).iter().for_each(|line| self.w.log(line));
                self.install(parsed.program, &bytes)
            }
            Err(why) => {
                self.install(Program::default(), b"");
                format!("{why}, proc engine idle.")
            }
        };
        self.w.log(&format!("STUDIOPROC: {summary}"));
        // The host tells each bound room but its last when its events start. Somebody must hear that.
        let last = self.w.count(Kind::Room).saturating_sub(1);
        let rooms: Vec<_> =
            self.e.slots.borrow().all().filter(|slot| slot.kind == Kind::Room).map(|slot| slot.index).take(2).collect();
        if rooms == [last] {
            self.borrow_room(Room(0));
        }
    }

    /// All or nothing: the summary, or what is wrong with the file.
    pub fn reload(&mut self) -> Result<String, Vec<String>> {
        let outcome = self.try_reload();
        match &outcome {
            Ok(summary) => self.w.log(&format!("STUDIOPROC: reloaded: {summary}")),
            Err(problems) => {
                problems.iter().for_each(|line| self.w.log(line));
                self.w.log("STUDIOPROC: reload refused; nothing changed.");
            }
        }
        outcome
    }

    fn try_reload(&mut self) -> Result<String, Vec<String>> {
        let refuse = |why: &str| vec![format!("STUDIOPROC: {why}.")];
        if self.depth() != 0 || self.w.is_mini() {
            return Err(refuse("triggers cannot be reloaded from inside a trigger or in minimal world mode"));
        }
        let bytes = read_triggers().map_err(|why| refuse(&why))?;
        let vocabulary = self.e.loaded.borrow().vocabulary.clone();
        let parsed = parse(&bytes, &*vocabulary);
        let mut complaints = complaints(&parsed, &bytes);
        if parsed.errors > 0 {
            complaints.iter_mut().for_each(|line| line.truncate(line.trim_end_matches(" -- record skipped").len()));
            return Err(complaints);
        }
        complaints.iter().for_each(|line| self.w.log(line));
        self.keep_beating();
        self.finish_boot();
        let (summary, had_record) = {
            let had: FxHashSet<_> = self
                .e
                .slots
                .borrow()
                .all()
                .filter(|slot| !slot.entries.is_empty())
                .map(|slot| (slot.kind, slot.index))
                .collect();
            (self.install(parsed.program, &bytes), had)
        };
        self.start_rooms(|slot| !had_record.contains(&(slot.kind, slot.index)));
        self.adopt_the_living();
        Ok(summary)
    }

    /// Swaps the program in, and gives its summary.
    fn install(&mut self, program: Program, bytes: &[u8]) -> String {
        let old = self.e.slots.take();
        let (vocabulary, hooks) = {
            let loaded = self.e.loaded.borrow();
            (loaded.vocabulary.clone(), loaded.hooks)
        };
        let mut slots = Slots::default();
        if !program.records.is_empty() {
            self.e.verbs.learn(&*vocabulary);
        }
        let synonyms = self.e.verbs.synonyms();
        let (records, mut triggers, mut listening, mut sends_home) = (program.records.len(), [0; 3], 0, false);
        for Record { kind, vnum, triggers: own, .. } in program.records {
            let Some(index) = self.w.index_of(kind, vnum) else { continue };
            triggers[kind as usize] += own.len();
            for trigger in &own {
                listening |= useful_hooks(trigger, kind);
                let goes_home = |op: &Op| matches!(op, Op::Move(order) if order.to == Destination::Home && !matches!(order.target, Target::Who(_)));
                sends_home |= trigger.steps.iter().any(|step| goes_home(step.op.action()));
            }
            let slot = Slot::new(kind, vnum, index, own, &synonyms);
            let kept = old.get(kind, index).map(|old| old.tenancy()).unwrap_or_default();
            slot.set_tenancy(self.w.bind(kind, index).map_or(kept, |own| Tenancy {
                own,
                own_ticks: own.first.is_some(),
                ..kept
            }));
            if stands_in_for_hooks(&slot, hooks) {
                slot.see_every_verb();
                slot.stands_in.set(true);
            }
            if self.is_switched_off(kind, vnum) {
                slot.entries.iter().for_each(|entry| entry.set(Entry::OFF, true));
            }
            slots.insert(Rc::new(slot));
        }
        let mut bare = FxHashSet::default();
        for dropped in old.all().filter(|old| slots.get(old.kind, old.index).is_none()).cloned().collect::<Vec<_>>() {
            let tenancy = dropped.tenancy();
            if tenancy.ticks_for_us {
                slots.insert(passing_on(dropped.kind, dropped.vnum, dropped.index, tenancy));
            } else {
                self.w.unbind(dropped.kind, dropped.index, tenancy.own);
                bare.extend((dropped.kind == Kind::Mob && tenancy.own.first.is_none()).then_some(dropped.index));
            }
        }
        if !bare.is_empty() {
            let mobs: Vec<_> =
                self.w.all_chars().filter(|(_, proto)| proto.is_some_and(|proto| bare.contains(&proto))).collect();
            mobs.into_iter().for_each(|(mob, _)| self.w.set_has_proc(mob, false));
        }
        self.e.replace_slots(slots);
        let ([mob, obj, room], counters) = (triggers, program.counters.len());
        self.w.publish(listening & hooks, mob + obj + room);
        let mut loaded = self.e.loaded.borrow_mut();
        (loaded.counters, loaded.fingerprint, loaded.sends_objects_home) =
            (program.counters, fingerprint(bytes), sends_home);
        self.e.tracer.forget_source();
        format!(
            "{records} records, {} triggers, {records} bound ({mob} mob, {obj} obj, {room} room), {counters} counters.",
            mob + obj + room
        )
    }

    /// The host's events are starting, and it has told this room.
    pub(super) fn room_started(&mut self, room: Room) {
        if let Some(slot) = self.slot(Kind::Room, room.0) {
            self.note_birth(&slot, Thing::Room(room));
        }
        self.release_room(room);
    }

    /// On the first pulse, starts the rooms that the host did not.
    pub(super) fn finish_boot(&mut self) {
        let (booting, late) = {
            let mut loaded = self.e.loaded.borrow_mut();
            (std::mem::take(&mut loaded.booting), std::mem::take(&mut loaded.late))
        };
        if booting {
            let last = self.w.count(Kind::Room).saturating_sub(1);
            self.start_rooms(|slot| slot.index == last);
        }
        if late {
            self.adopt_the_living();
        }
    }

    /// Gives `REPOP` to the rooms that are `new`, and ticks to those that need them and have none.
    fn start_rooms(&mut self, new: impl Fn(&Slot) -> bool) {
        let (repop, pulse) = {
            let slots = self.e.slots.borrow();
            (slots.rooms_with(Event::Repop), slots.rooms_with(Event::Pulse))
        };
        repop.iter().filter(|slot| new(slot)).for_each(|slot| self.note_birth(slot, Thing::Room(Room(slot.index))));
        let last = self.w.count(Kind::Room).saturating_sub(1);
        for slot in pulse.iter().filter(|slot| !slot.tenancy().ticks_for_us) {
            let (room, mut tenancy) = (Room(slot.index), slot.tenancy());
            // The host asked the room's own proc at boot, if it was not the last room.
            tenancy.own_ticks = slot.index != last
                && tenancy
                    .own
                    .first
                    .is_some_and(|proc| if new(slot) { self.w.wants_ticks(proc, room) } else { tenancy.own_ticks });
            tenancy.ticks_for_us = !tenancy.own_ticks;
            slot.set_tenancy(tenancy);
            if tenancy.ticks_for_us {
                self.w.start_ticks(Thing::Room(room));
            }
        }
    }

    /// Gives live instances what they would have got had they been born bound.
    fn adopt_the_living(&mut self) {
        let bound = |thing: &Thing| self.slot_of(*thing).is_some_and(|slot| !slot.entries.is_empty());
        let things = self.w.all_objs().map(Thing::Obj).chain(self.w.all_chars().map(|(ch, _)| Thing::Char(ch)));
        for thing in things.filter(bound).collect::<Vec<_>>() {
            let Some(slot) = self.slot_of(thing) else { continue };
            self.adopt(&slot, thing);
            match thing {
                Thing::Char(mob) => self.w.set_has_proc(mob, true),
                Thing::Obj(obj) => {
                    self.migrate(obj);
                    self.watch_floor(&slot, obj);
                }
                _ => {}
            }
            if slot.has(Event::Pulse) && self.w.start_ticks(thing) {
                slot.set_tenancy(Tenancy { own_ticks: false, ticks_for_us: true, ..slot.tenancy() });
            }
        }
    }

    /// Binds a room that has no record, so that the host reports to us there.
    pub(super) fn borrow_room(&mut self, room: Room) {
        if self.slot(Kind::Room, room.0).is_none()
            && let Some(own) = self.w.bind(Kind::Room, room.0)
        {
            let tenancy = Tenancy { own, own_ticks: own.first.is_some(), ticks_for_us: false };
            self.e.slots.borrow_mut().insert(passing_on(
                Kind::Room,
                self.w.vnum_of(Kind::Room, room.0),
                room.0,
                tenancy,
            ));
        }
    }

    pub(super) fn release_room(&mut self, room: Room) {
        if let Some(slot) =
            self.slot(Kind::Room, room.0).filter(|slot| slot.entries.is_empty() && !slot.tenancy().ticks_for_us)
        {
            self.w.unbind(Kind::Room, room.0, slot.tenancy().own);
            self.e.slots.borrow_mut().remove_room(room.0);
        }
    }

    /// The key of the counter that the legacy engine kept in this slot. One that no name is known for is still kept.
    pub(super) fn legacy_key(&self, slot: usize) -> Key {
        let mut loaded = self.e.loaded.borrow_mut();
        let vocabulary = loaded.vocabulary.clone();
        let keys = loaded.legacy_keys.get_or_insert_with(|| {
            let recorded = read_file(Path::new(legacy::ORDER_FILE)).map(|bytes| legacy::read_order(&bytes));
            let names =
                recorded.unwrap_or_else(|_| legacy::counter_order(&read_triggers().unwrap_or_default(), &*vocabulary));
            names.iter().map(|name| Key::named(name)).collect()
        });
        keys.get(slot).copied().unwrap_or_else(|| Key::named(format!("_sp_c{slot}").as_bytes()))
    }
}

pub fn read_triggers() -> Result<Vec<u8>, String> {
    read_file(Path::new(TRIGGER_FILE)).map_err(|e| match e.kind() {
        ErrorKind::NotFound => format!("no {TRIGGER_FILE}"),
        _ => format!("cannot read {TRIGGER_FILE} ({e})"),
    })
}

/// A slot with no triggers, which only calls the hand-written proc.
fn passing_on(kind: Kind, vnum: i32, index: u32, tenancy: Tenancy) -> Rc<Slot> {
    let slot = Slot::new(kind, vnum, index, Vec::new(), &[]);
    slot.set_tenancy(tenancy);
    Rc::new(slot)
}

/// Whether the record must see every command, to make up for a hook that the host lacks.
fn stands_in_for_hooks(slot: &Slot, hooks: u32) -> bool {
    let (hook, events) = match slot.kind {
        Kind::Mob => (Hook::Fight, Event::Aggro.bit() | Event::Peace.bit()),
        Kind::Obj => (Hook::Arrived, Event::Enter.bit()),
        Kind::Room => (Hook::Walk, Event::Leave.bit()),
    };
    hooks & hook.bit() == 0 && slot.has_any(events)
}
