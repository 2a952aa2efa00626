//! From an event to its runs: who hears it, which triggers match, and their gates.

use std::rc::Rc;

use smallvec::SmallVec;

use super::run::Run;
use super::scene::{Scene, room_of};
use super::slots::{Entry, Slot};
use super::{Cx, Frame};
use crate::lang::limits::DEPTH;
use crate::lang::*;
use crate::world::{Char, Keep, Place, Room, Thing, World};

pub type Hearers = SmallVec<[Thing; 4]>;

/// Parts of a trigger's key.
const ONCE: u64 = 1;
const COOLDOWN: u64 = 2;

impl<W: World> Cx<'_, W> {
    /// Runs every trigger of `slot` that matches, in file order.
    #[inline]
    pub(super) fn fire(&mut self, slot: &Rc<Slot>, event: Event, scene: &mut Scene) {
        if slot.has(event) {
            self.fire_each(slot, event, scene);
        }
    }

    fn fire_each(&mut self, slot: &Rc<Slot>, event: Event, scene: &mut Scene) {
        for entry in slot.of(event) {
            if matches(entry, scene) {
                self.attempt(slot, entry, scene);
            }
        }
    }

    /// Fires an event on one thing, whatever its record.
    pub(super) fn fire_on(&mut self, thing: Thing, event: Event, scene: &mut Scene) {
        if let Some(slot) = self.slot_of(thing) {
            (scene.me, scene.ended) = (thing, false);
            self.fire(&slot, event, scene);
        }
    }

    /// Fires an event on each hearer that is still in `room`, while `go_on` holds.
    pub(super) fn broadcast(
        &mut self,
        hearers: &[Thing],
        room: Room,
        event: Event,
        scene: &mut Scene,
        go_on: impl Fn(&W, &Scene) -> bool,
    ) {
        for &hearer in hearers {
            if !go_on(self.w, scene) {
                break;
            }
            if room_of(self.w, hearer) == Some(room) {
                self.fire_on(hearer, event, scene);
            }
        }
    }

    /// Appends those of `things`, all of one kind, whose record has the event.
    #[inline]
    pub(super) fn gather(
        &self,
        hearers: &mut Hearers,
        kind: Kind,
        event: Event,
        things: impl IntoIterator<Item = Thing>,
    ) {
        let slots = self.e.slots.borrow();
        if slots.any(kind, event) {
            let listens = |&thing: &Thing| slots.of(self.w, thing).is_some_and(|slot| slot.has(event));
            things.into_iter().filter(listens).for_each(|thing| hearers.push(thing));
        }
    }

    #[inline]
    pub(super) fn gather_in(&self, hearers: &mut Hearers, event: Event, place: Place) {
        if self.e.slots.borrow().any(Kind::Obj, event) {
            self.gather(hearers, Kind::Obj, event, self.w.contents(place).map(Thing::Obj));
        }
    }

    /// The room, its mobs other than `except`, and what lies on its floor.
    pub(super) fn hearers(&self, room: Room, event: Event, except: Option<Char>) -> Hearers {
        let mut hearers = Hearers::new();
        self.gather(&mut hearers, Kind::Room, event, [Thing::Room(room)]);
        self.gather(
            &mut hearers,
            Kind::Mob,
            event,
            self.w.people(room).filter(|&ch| Some(ch) != except).map(Thing::Char),
        );
        self.gather_in(&mut hearers, event, Place::Floor(room));
        hearers
    }

    /// Runs one trigger if its gates let it, and says whether they did.
    #[inline]
    pub(super) fn attempt(&mut self, slot: &Rc<Slot>, entry: &Entry, scene: &mut Scene) -> bool {
        self.settle(scene.me);
        if entry.state.get() != 0 || self.depth() >= DEPTH {
            self.trace_held(slot, entry);
            return false;
        }
        self.guarded(slot, entry, scene, |run| run.pass_gates() && run.begin()).unwrap_or(false)
    }

    /// Runs `body` one level deeper, with the trigger latched. `None` if self is
    /// gone, or the body panicked or the host threw.
    #[inline(always)]
    pub(super) fn guarded<R>(
        &mut self,
        slot: &Rc<Slot>,
        entry: &Entry,
        scene: &mut Scene,
        body: impl FnOnce(&mut Run<W>) -> R,
    ) -> Option<R> {
        let (engine, outer, state) = (self.e, self.e.frame.get(), entry.state.get());
        engine.frame.set(Frame { depth: outer.depth + 1, ..outer });
        entry.state.set(state | Entry::RUNNING);
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let mut run = Run::new(self.reborrow(), slot, entry, scene);
            run.still_here().then(|| body(&mut run))
        }));
        entry.state.set(entry.state.get() & !Entry::RUNNING | state & Entry::RUNNING);
        engine.frame.set(outer);
        scene.ended |= std::mem::take(&mut scene.replaced);
        result.unwrap_or_else(|payload| {
            self.report_broken(slot, entry, payload);
            None
        })
    }
}

#[inline]
pub fn matches(entry: &Entry, scene: &Scene) -> bool {
    entry.trigger.filter.passes(scene.subject) && scene.heard.is_none_or(|heard| entry.trigger.keywords.matches(heard))
}

impl<W: World> Run<'_, '_, W> {
    #[inline]
    fn pass_gates(&mut self) -> bool {
        let trigger = self.trigger;
        if trigger.rare.is_some() && !self.may_repeat() {
            return false;
        }
        if trigger.chance < 100 {
            let roll = self.w.roll(1, 100);
            if roll > trigger.chance.into() {
                self.trace(|| format!("stopped by chance {}: rolled {roll}", trigger.chance));
                return false;
            }
        }
        self.all_hold(&trigger.conditions)
    }

    /// Where the trigger's `once` is marked.
    fn once_mark(&mut self, once: Once) -> Option<(Thing, Key)> {
        match once {
            Once::PerInstance => Some((self.scene.me, self.trigger.key.child(KeyKind::Mark, ONCE))),
            Once::PerActor(key) => Some((Thing::Char(self.one(Who::Actor)?), key)),
        }
    }

    fn cooldown_key(&mut self, cooldown: Cooldown) -> Key {
        let key = self.trigger.key.child(KeyKind::Timer, COOLDOWN);
        let actor = if cooldown.per_actor { self.one(Who::Actor) } else { None };
        let id = actor.and_then(|actor| match self.w.player_id(actor) {
            Some(id) => Some((id as u64) << 1),
            None => Some((self.w.pin(Thing::Char(actor))?.identity().1 as u64) << 1 | 1),
        });
        id.map_or(key, |id| key.child(KeyKind::Timer, id))
    }

    #[inline(never)]
    fn may_repeat(&mut self) -> bool {
        if let Some(once) = self.trigger.once()
            && self.once_mark(once).is_none_or(|(owner, key)| self.get(owner, key) != 0)
        {
            self.trace(|| "stopped by once: it has fired before".into());
            return false;
        }
        if let Some(cooldown) = self.trigger.cooldown() {
            let key = self.cooldown_key(cooldown);
            if let Some(left) = self.time_left(self.scene.me, key, cooldown.pulses) {
                self.trace(|| format!("stopped by cooldown: {} seconds left", f64::from(left) / 4.0));
                return false;
            }
        }
        true
    }

    /// A `once` that cannot be marked must not fire, or it would fire every time.
    #[inline(never)]
    fn mark_firing(&mut self) -> bool {
        if let Some(cooldown) = self.trigger.cooldown() {
            let key = self.cooldown_key(cooldown);
            if !self.start_timer(key, cooldown.pulses, cooldown.per_actor) {
                return false;
            }
        }
        let mark = self.trigger.once().and_then(|once| self.once_mark(once));
        mark.is_none_or(|(owner, key)| self.store(owner, key, Keep::Saved, |_| 1))
    }

    #[inline]
    fn begin(&mut self) -> bool {
        if self.entry.waits && self.trigger.overlap != Overlap::Allow && self.yields_to_waiting_run() {
            self.trace(|| "does nothing but block, because an earlier run still waits".into());
            self.look_ahead(0);
        } else if self.trigger.rare.is_none() || self.mark_firing() {
            self.trace(|| "fires".into());
            self.count_and_execute();
        } else {
            return false;
        }
        self.scene.fired = true;
        true
    }
}
