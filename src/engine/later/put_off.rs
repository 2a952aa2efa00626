//! Events that can wait when a pulse has no work to spare: ticks and signals.

use std::rc::Rc;

use crate::engine::Cx;
use crate::engine::records::entry::Entry;
use crate::engine::records::slot::Slot;
use crate::engine::run::complaints::Complaint;
use crate::engine::run::dispatch::matches;
use crate::engine::scene::{Facts, Name, Past, Scene};
use crate::lang::limits::{DEPTH, WAITING};
use crate::lang::*;
use crate::world::{Pin, Thing, World};

/// A storm of signals could otherwise fill the queue that everybody's `wait` needs.
const SIGNALS_PER_RECORD: usize = 10_000;
/// Part of a trigger's key: its tick is in the queue.
const QUEUED: u64 = 3;

pub struct PutOff {
    pub slot: Rc<Slot>,
    event: Event,
    /// For a tick, the one trigger that is due.
    only: Option<Key>,
    me: Pin,
    actor: Option<Pin>,
    actor_name: Option<Name>,
    item: Option<Pin>,
    subject: u64,
    facts: Facts,
    depth: u8,
}

impl<W: World> Cx<'_, W> {
    /// A trigger's tick waits in the queue only once, however many more come meanwhile.
    pub fn tick_when_able(&mut self, slot: &Slot, entry: &Entry, scene: &mut Scene) {
        if !self.is_pulse_spent() {
            self.attempt(slot, entry, scene);
            return;
        }
        let queued = entry.trigger.key.child(KeyKind::Mark, QUEUED);
        if self.get(scene.me, queued) == 0 && self.put_off(slot, Event::Pulse, Some(entry.trigger.key), scene) {
            self.mark(scene.me, queued, 1);
        }
    }

    pub fn signal_when_able(&mut self, scene: &mut Scene) {
        let Some(slot) = self.slot_of(scene.me) else { return };
        // One who is dying will not be there later.
        if !self.must_signal_wait() || scene.facts.dying {
            return self.fire(slot, Event::Signal, scene);
        }
        let Some(entry) = slot.of(Event::Signal).find(|entry| matches(entry, scene) && !entry.is_running()) else {
            return;
        };
        let has_room = {
            let jobs = self.e.scheduler.jobs.borrow();
            jobs.behind_of(slot) < SIGNALS_PER_RECORD && jobs.len() < WAITING / 2
        };
        if self.depth() < DEPTH && !(has_room && self.put_off(slot, Event::Signal, None, scene)) {
            self.log_once(slot, entry, scene.me, Complaint::Storm, || {
                "too many signals already wait for a later pulse; more are dropped".into()
            });
        }
    }

    /// False if there is no room for it, or self has gone.
    fn put_off(&mut self, slot: &Slot, event: Event, only: Option<Key>, scene: &Scene) -> bool {
        let Some(me) = self.e.scheduler.has_room_for(slot).then(|| self.w.pin(scene.me)).flatten() else {
            return false;
        };
        let actor = scene.actor.map(Thing::Char);
        let event = PutOff {
            slot: slot.share(),
            event,
            only,
            me,
            actor: actor.and_then(|actor| self.w.pin(actor)),
            actor_name: actor.and_then(|actor| self.lasting_name(actor)),
            item: scene.item.and_then(|item| self.w.pin(item.into())),
            subject: scene.subject,
            facts: scene.facts,
            depth: self.depth(),
        };
        self.e.scheduler.jobs.borrow_mut().add_behind(event.into());
        self.keep_beating();
        true
    }

    /// It goes to the record that self has now, which after a reload is the new one.
    pub fn catch_up(&mut self, late: &mut PutOff) {
        let Some(me) = self.w.find(&late.me) else { return };
        if let Some(key) = late.only {
            self.mark(me, key.child(KeyKind::Mark, QUEUED), 0);
        }
        let Some(slot) = self.slot_of(me) else { return };
        let past = Past { actor_name: late.actor_name.take(), ..Past::default() };
        let mut scene =
            Scene { subject: late.subject, past: Some(&past), ..Scene::new(me, self.find_char(late.actor)) };
        (scene.facts, scene.item) = (late.facts, self.find_obj(late.item));
        self.at_depth(late.depth, |cx| {
            for entry in slot.of(late.event).filter(|entry| late.only.is_none_or(|key| entry.trigger.key == key)) {
                if matches(entry, &scene) {
                    cx.attempt(slot, entry, &mut scene);
                }
            }
        });
    }
}
