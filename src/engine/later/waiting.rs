//! Runs that go on later.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::engine::Cx;
use crate::engine::budget::WORK_PER_WAIT;
use crate::engine::records::entry::State;
use crate::engine::records::slot::Slot;
use crate::engine::run::complaints::Complaint;
use crate::engine::run::{LeastHp, Run};
use crate::engine::scene::{Facts, KnownTo, Name, Past, Scene};
use crate::engine::whereabouts::{in_world, room_of};
use crate::lang::limits::{RUNS_PER_INSTANCE, WAITING};
use crate::lang::*;
use crate::world::{Char, Identity, Obj, Pin, Room, Thing, World};

pub struct Waiting {
    slot: Rc<Slot>,
    entry: usize,
    at: usize,
    depth: u8,
    /// Its place in the register. Most runs that were only put off to the next pulse have none.
    ticket: Option<(Identity, u64)>,
    me: Pin,
    /// For an object that its own deed may use up: the room that the run then goes on as, and its name.
    heir: Option<Box<(Room, Option<Name>)>>,
    actor: Option<Pin>,
    victim: Option<Pin>,
    killer: Option<Pin>,
    item: Option<Pin>,
    random: Option<Option<Pin>>,
    facts: Facts,
    past: Past,
    text: Box<[u8]>,
    label: Box<[u8]>,
    chosen: Box<[Pin]>,
    /// A `wait` forgets these.
    unfinished: Option<Box<Unfinished>>,
}

/// What a run that was only put off to the next pulse keeps of its firing.
struct Unfinished {
    /// Its characters are only compared.
    least_hp: LeastHp,
    rest: Vec<Pin>,
    new_mob: Option<Pin>,
    new_obj: Option<Pin>,
    is_queued: bool,
}

impl Waiting {
    pub fn ticket(&self) -> Option<(Identity, u64)> {
        self.ticket
    }

    pub fn slot(&self) -> &Slot {
        &self.slot
    }
}

/// The runs that wait on each instance, each with its trigger's key.
#[derive(Default)]
pub struct WaitingRuns {
    runs: FxHashMap<Identity, SmallVec<[(Key, u64); 1]>>,
    last_number: u64,
}

impl WaitingRuns {
    fn admit(&mut self, owner: Identity, trigger: Key) -> Option<u64> {
        let runs = self.runs.entry(owner).or_default();
        self.last_number += 1;
        (runs.len() < RUNS_PER_INSTANCE).then(|| runs.push((trigger, self.last_number))).map(|()| self.last_number)
    }

    fn has(&self, owner: Identity, key: Key) -> bool {
        self.runs.get(&owner).is_some_and(|runs| runs.iter().any(|&(trigger, _)| trigger == key))
    }

    /// Whether any run was withdrawn.
    fn withdraw(&mut self, owner: Identity, which: impl Fn(Key, u64) -> bool) -> bool {
        let Some(runs) = self.runs.get_mut(&owner) else { return false };
        let before = runs.len();
        runs.retain(|&mut (key, number)| !which(key, number));
        let after = runs.len();
        if after == 0 {
            self.runs.remove(&owner);
        }
        after < before
    }

    /// Each registered run must be one that the scheduler will come back to.
    pub fn audit(&self, scheduled: rustc_hash::FxHashSet<(Identity, u64)>) -> Result<(), String> {
        let mut registered =
            self.runs.iter().flat_map(|(&owner, runs)| runs.iter().map(move |&(_, number)| (owner, number)));
        registered
            .find(|ticket| !scheduled.contains(ticket))
            .map_or(Ok(()), |_| Err("a run is registered as waiting, but nothing will resume it".into()))
    }
}

impl<W: World> Run<'_, '_, W> {
    /// Applies `overlap`. True if this firing must give way.
    pub fn yields_to_waiting_run(&mut self) -> bool {
        let Some(owner) = self.w.identity(self.scene.me) else { return false };
        let (key, mut register) = (self.trigger().key, self.e.waiting.borrow_mut());
        if self.trigger().overlap == Overlap::Restart {
            register.withdraw(owner, |trigger, _| trigger == key);
            return false;
        }
        register.has(owner, key)
    }

    /// Whether a run of this trigger on self was put off, and may not yet have noted that it fired.
    pub fn has_unfinished_run(&self) -> bool {
        self.w.identity(self.scene.me).is_some_and(|owner| self.e.waiting.borrow().has(owner, self.unfinished_key()))
    }

    pub fn queue_behind_unfinished_run(&mut self) {
        self.trace(|| "goes on when an earlier run of it has finished".into());
        self.firing.is_queued = true;
        self.suspend(0, None);
    }

    /// Begins a run that was queued, if the counters that the earlier one has changed still let it.
    fn leave_queue(&mut self) {
        if self.has_unfinished_run() {
            return self.queue_behind_unfinished_run();
        }
        let trigger = self.trigger();
        let lines = trigger.conditions.split_inclusive(|cond| !cond.or_next);
        if lines.filter(|line| line.iter().any(|cond| trigger.changes_counter_of(cond))).all(|line| self.all_hold(line))
        {
            self.execute(0);
        }
    }

    fn unfinished_key(&self) -> Key {
        /// Part of a trigger's key.
        const UNFINISHED: u64 = 4;
        self.trigger().key.child(KeyKind::Mark, UNFINISHED)
    }

    /// Goes on from step `at` after a `wait`, or without one at the next pulse.
    pub fn suspend(&mut self, at: usize, wait: Option<u32>) {
        if !self.e.scheduler.has_room_for(self.slot) {
            return self.complain(Complaint::TooManyRuns, || {
                format!("{WAITING} runs already wait in the world; a new one ends at its wait")
            });
        }
        self.charge_the_pulse(WORK_PER_WAIT);
        let mut past = self.scene.past.cloned().unwrap_or_default();
        if let Some(actor) = self.scene.actor {
            past.actor_name = self
                .lasting_name(Thing::Char(actor))
                .or(past.actor_name)
                .or(Some(Name { text: SmallVec::new(), known_to: KnownTo::Nobody }));
        }
        let (mut me, mut facts) = (self.scene.me, self.scene.facts);
        if std::mem::take(&mut facts.dying) {
            (past.my_name, past.my_identity) = (self.lasting_name(me), self.w.identity(me));
            past.my_master = self.my_mob().and_then(|pet| self.player_behind(pet)).and_then(|ch| self.w.pin(ch.into()));
            let Some(room) = self.here() else { return };
            me = Thing::Room(room);
        }
        let Scene { actor, victim, killer, item, .. } = *self.scene;
        let random = self.firing.random;
        let mut pin = |ch: Option<Char>| self.w.pin(Thing::Char(ch?));
        let (actor, victim, killer, random) = (pin(actor), pin(victim), pin(killer), random.map(pin));
        let item = item.and_then(|item| self.w.pin(Thing::Obj(item)));
        let may_be_used_up = matches!(me, Thing::Obj(_))
            && (self.trigger().event == Event::Consume || wait.is_none() && self.e.frame.in_deed.get());
        let heir = may_be_used_up.then(|| Some(Box::new((room_of(self.w, me)?, self.lasting_name(me))))).flatten();
        let Some(me) = self.w.pin(me) else { return };

        let mut ticket = None;
        if wait.is_some() {
            let number = self.e.waiting.borrow_mut().admit(me.identity(), self.trigger().key);
            let Some(number) = number else {
                return self.complain(Complaint::TooManyRuns, || {
                    format!("{RUNS_PER_INSTANCE} runs already wait on one instance; a new one ends at its wait")
                });
            };
            ticket = Some((me.identity(), number));
        } else if self.entry.changes_its_own_test && !self.firing.is_queued {
            let number = self.e.waiting.borrow_mut().admit(me.identity(), self.unfinished_key());
            ticket = number.map(|number| (me.identity(), number));
        }
        let waiting = Waiting {
            slot: self.slot.share(),
            entry: self.slot.entries.iter().take_while(|&entry| !std::ptr::eq(entry, self.entry)).count(),
            at,
            depth: self.depth(),
            ticket,
            me,
            heir,
            actor,
            victim,
            killer,
            item,
            random,
            facts: Facts { waited: facts.waited || wait.is_some(), ..facts },
            past,
            text: self.scene.text().into(),
            label: self.scene.label.into(),
            chosen: self.pin_chosen(),
            unfinished: wait.is_none().then(|| Box::new(self.unfinished())),
        };
        self.schedule(wait.unwrap_or(1), waiting.into());
    }

    fn unfinished(&mut self) -> Unfinished {
        Unfinished {
            least_hp: self.firing.least_hp.clone(),
            rest: std::mem::take(&mut self.firing.rest),
            new_mob: self.firing.new_mob.and_then(|mob| self.w.pin(mob.into())),
            new_obj: self.firing.new_obj.and_then(|obj| self.w.pin(obj.into())),
            is_queued: self.firing.is_queued,
        }
    }
}

impl<W: World> Cx<'_, W> {
    pub fn find_char(&self, pin: Option<Pin>) -> Option<Char> {
        if let Thing::Char(ch) = self.w.find(&pin?)? { Some(ch) } else { None }
    }

    pub fn find_obj(&self, pin: Option<Pin>) -> Option<Obj> {
        if let Thing::Obj(obj) = self.w.find(&pin?)? { Some(obj) } else { None }
    }

    /// False, and out of the register, if it was replaced or its self has gone.
    pub fn may_go_on(&self, waiting: &Waiting) -> bool {
        let Some((owner, mine)) = waiting.ticket else { return true };
        let mut register = self.e.waiting.borrow_mut();
        if waiting.heir.is_none() && self.w.find(&waiting.me).is_none() {
            register.withdraw(owner, |_, number| number == mine);
        }
        register.runs.get(&owner).is_some_and(|runs| runs.iter().any(|&(_, number)| number == mine))
    }

    pub fn resume(&mut self, waiting: &mut Waiting) {
        let (slot, at) = (&*waiting.slot, waiting.at);
        let entry = &slot.entries[waiting.entry];
        let withdrawn = waiting
            .ticket
            .is_some_and(|(owner, mine)| !self.e.waiting.borrow_mut().withdraw(owner, |_, number| number == mine));
        if withdrawn || entry.state().contains(State::BROKEN) || self.is_switched_off(slot.kind, slot.vnum) {
            return;
        }
        let me = self.w.find(&waiting.me).filter(|&me| waiting.heir.is_none() || in_world(self.w, me).is_some());
        let Some(me) = me.or_else(|| {
            let room;
            (room, waiting.past.my_name) = *waiting.heir.take()?;
            Some(Thing::Room(room))
        }) else {
            return self.trace_entry(slot, entry, None, || "ends, because self went while it waited".into());
        };
        let heard = Heard::new(&waiting.text);
        let mut scene = Scene {
            victim: self.find_char(waiting.victim),
            killer: self.find_char(waiting.killer),
            item: self.find_obj(waiting.item),
            heard: Some(&heard),
            label: &waiting.label,
            past: Some(&waiting.past),
            facts: waiting.facts,
            ..Scene::new(me, self.find_char(waiting.actor))
        };
        let go_on = |run: &mut Run<W>| {
            run.firing.random = waiting.random.map(|pin| run.find_char(pin));
            run.find_chosen(&waiting.chosen);
            if let Some(kept) = waiting.unfinished.take() {
                run.firing.new_mob = run.find_char(kept.new_mob);
                run.firing.new_obj = run.find_obj(kept.new_obj);
                (run.firing.least_hp, run.firing.rest) = (kept.least_hp, kept.rest);
                if kept.is_queued {
                    return run.leave_queue();
                }
            }
            run.execute(at);
        };
        self.at_depth(waiting.depth, |cx| cx.guarded(slot, entry, &mut scene, go_on));
    }
}
