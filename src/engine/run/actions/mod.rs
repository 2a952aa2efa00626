//! Doing one action.

mod harm;
pub mod hazards;
mod relocate;
mod things;

use std::ffi::CStr;

use crate::engine::Restore;
use crate::engine::hearers::Hearers;
use crate::engine::run::Run;
use crate::engine::scene::{Facts, Scene};
use crate::engine::whereabouts::is_alive_in;
use crate::lang::*;
use crate::world::{Audience, Char, Keep, Obj, Place, Room, Thing, World};

impl<W: World> Run<'_, '_, W> {
    /// `next` is the index of the step after this one.
    pub fn act(&mut self, op: &Op, next: usize) {
        match *op {
            // What the host would print for these cannot be kept from others.
            Op::Do(_) | Op::Cast { .. } | Op::Engage { .. } | Op::Hunt { .. } if self.scene.facts.muted => {}
            Op::Say(ref text) => self.say(text),
            Op::Set(ref counter, value) => self.change_counter(counter, move |_| value),
            Op::Add(ref counter, more) => self.change_counter(counter, move |value| value.saturating_add(more)),
            Op::When(..) | Op::Pick(..) | Op::Jump(_) | Op::Stop | Op::Wait(_) => {}
            Op::Block => self.scene.blocked = true,
            Op::ScalePercent(percent) => self.scale(i64::from(self.scene.facts.amount) * i64::from(percent) / 100),
            Op::ScaleTo(amount) => self.scale(amount.into()),
            Op::At(room, ref op) => {
                self.scene.firing.elsewhere = self.w.room(room);
                self.act(op, next);
                self.scene.firing.elsewhere = None;
            }
            Op::Signal(name, target, None) => self.signal(name, target, self.scene.actor),
            Op::Signal(name, target, Some(ref actors)) => {
                self.each(**actors, |run, actor| run.signal(name, target, Some(actor)))
            }

            Op::Emote(ref text) => self.emote(text),
            Op::Echo(ref text) => self.echo(text),
            Op::ZoneEcho(ref text) => self.zone_echo(text),
            Op::Send(who, ref text) => self.send(who, text),
            Op::Around(who, ref text) => self.around(&[who], text),

            Op::Reckon(ref reckon) => self.reckon(reckon),
            Op::Remember(who) => self.remember(who, true),
            Op::Forget(Some(who)) => self.remember(who, false),
            Op::Forget(None) => {
                let me = self.scene.me;
                self.erase(me, |key, _| key.kind() == KeyKind::Memory);
            }

            Op::LoadMob { vnum, count } => self.load_mobs(vnum, count),
            Op::LoadObj(ref load) => self.load_objs(load),
            Op::Give(vnum, who) => self.each(who, |run, ch| run.give(vnum, ch)),
            Op::Take { vnum, count, from } => self.each(from, |run, ch| run.take(vnum, count, ch)),
            Op::Purge(target) => self.things(target).into_iter().for_each(|thing| self.purge(thing)),
            Op::Timer(pulses, target) => self.set_timers(pulses, target),
            Op::Become(vnum) => self.transform(vnum),
            Op::Move(ref order) => self.things(order.target).into_iter().for_each(|thing| self.relocate(thing, order)),
            Op::Exit(ref exit) => {
                let to = exit.to.map(|to| to.and_then(|rooms| self.one_room(rooms)));
                if let Some(room) = self.w.room(exit.room) {
                    self.w.set_exit(room, exit.dir, to, exit.state);
                }
            }

            Op::Attack(ref attack) => self.attack(attack, next),
            Op::Damage(amount, who) => self.each(who, |run, ch| run.damage(amount, ch)),
            Op::Heal(amount, who) => self.each(who, |run, ch| run.heal(amount, ch)),
            Op::Cast { spell, at, level } => self.cast(spell, at, level),
            Op::Affect(ref affect) => self.each(affect.on, |run, ch| run.affect(affect, ch)),
            Op::Unaffect(spell, who) => self.each(who, |run, ch| run.w.remove_affect(ch, spell)),
            Op::Adjust(ref adjust) => self.each(adjust.on, |run, ch| run.adjust(adjust, ch)),
            Op::Lag(pulses, who) => self.each(who, |run, ch| run.w.lag(ch, pulses)),
            Op::Knockdown(who) => self.each(who, Self::knock_down),
            Op::Engage { whom, by } => self.set_upon(whom, by, |w, ch, victim| {
                if w.char(ch).is_some_and(|facts| is_alive_in(w, victim, facts.room)) {
                    w.engage(ch, victim);
                }
            }),
            Op::Hunt { whom, by } => self.set_upon(whom, by, W::hunt),
            Op::Do(ref command) => self.each(command.who, |run, ch| run.command(command, ch)),
            Op::ItemAbility(id) => self.item_ability(id),

            Op::Begin(name, who) => self.each(who, |run, ch| run.begin_activity(name, ch)),
            Op::Cancel(who) => self.each(who, |run, ch| run.cancel_activity(ch)),
        }
    }

    /// Whether built-in messages are printed for others to see.
    pub fn is_loud(&self) -> bool {
        !self.trigger().silent && !self.scene.facts.muted
    }

    /// One of the built-in messages.
    pub fn announce(&mut self, template: &'static CStr, ch: Char, obj: Option<Obj>, audience: Audience) {
        if self.is_loud() || !self.trigger().silent && audience == Audience::Subject && Some(ch) == self.scene.actor {
            self.w.announce(template, ch, obj, audience);
        }
    }

    /// `whole` is what a percentage is a share of.
    fn value_of(&self, amount: Amount, whole: i64) -> i32 {
        match amount {
            Amount::Dice { count: 0, bonus, .. } => bonus,
            Amount::Dice { count, sides, bonus } => self.w.dice(count.into(), sides.into()).saturating_add(bonus),
            Amount::Percent(share) => (whole * i64::from(share) / 100).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            Amount::OfEvent => self.scene.facts.amount,
            Amount::Counter(key) => self.get(self.scene.me, key),
        }
    }

    fn signed_value_of(&self, signed: Signed, whole: i64) -> i32 {
        let value = self.value_of(signed.amount, whole);
        if signed.negative { value.saturating_neg() } else { value }
    }

    fn reckon(&mut self, reckon: &Reckon) {
        let key = reckon.counter.key;
        for owner in self.owners(reckon.counter.on) {
            let value = self.signed_value_of(reckon.by, self.get(owner, key).into());
            self.store(owner, key, Keep::Saved, |old| if reckon.adds { old.saturating_add(value) } else { value });
        }
    }

    fn scale(&mut self, amount: i64) {
        if self.entry.trigger.event == Event::Hurt {
            self.scene.facts.amount = amount.min(i16::MAX.into()) as i32;
        }
    }

    fn remember(&mut self, who: Who, remembered: bool) {
        for ch in self.all(who) {
            self.set_remembered(ch, remembered);
        }
    }

    fn signal(&mut self, name: Key, target: Target, actor: Option<Char>) {
        let mut hearers = Hearers::new();
        match (target, self.here()) {
            (Target::Room, Some(here)) => self.gather_rooms(&mut hearers, [here].into_iter()),
            (Target::Zone, Some(here)) => self.gather_rooms(&mut hearers, self.w.rooms_of(self.w.zone_of(here))),
            _ => hearers = self.things(target),
        }
        let (me, mine) = (self.scene.me, self.scene.facts);
        for &hearer in &hearers {
            let facts = Facts { muted: mine.muted, dying: mine.dying && hearer == me, ..Facts::default() };
            let mut scene = Scene { subject: name.bits(), facts, ..Scene::new(hearer, actor) };
            if !self.spend(4) {
                break;
            }
            self.fire_on(hearer, Event::Signal, &mut scene);
            self.scene.ended |= (scene.ended || scene.replaced) && hearer == me;
        }
    }

    /// The rooms first, then their mobs, then their objects, held ones too.
    fn gather_rooms(&self, hearers: &mut Hearers, rooms: impl Iterator<Item = Room> + Clone) {
        self.spend(rooms.size_hint().0);
        self.seek(Event::Signal, rooms.clone(), hearers);
        for room in rooms.clone().filter(|&room| self.w.people(room).next().is_some()) {
            self.seek(Event::Signal, self.w.people(room), hearers);
        }
        for room in rooms.take_while(|_| self.e.any(Kind::Obj, Event::Signal)) {
            self.seek_in(Event::Signal, Place::Floor(room), hearers);
            for ch in self.w.people(room) {
                self.seek_in(Event::Signal, Place::Carried(ch), hearers);
                self.seek_in(Event::Signal, Place::Worn(ch), hearers);
            }
        }
    }

    fn command(&mut self, command: &Command, ch: Char) {
        let Some(verb) = command.verb else { return };
        let _typed = Restore::set(&self.e.in_progress.typed, Some((ch, verb)));
        match (self.scene.firing.elsewhere, self.my_mob()) {
            (Some(there), Some(me)) if me == ch => {
                self.visiting(me, there, |run| run.order(me, verb, &command.argument))
            }
            _ => self.order(ch, verb, &command.argument),
        }
    }

    fn item_ability(&mut self, id: u32) {
        let Thing::Obj(me) = self.scene.me else { return };
        let hit = self.entry.trigger.event == Event::Hit;
        let (user, struck) = if hit { (self.my_char(), self.scene.victim) } else { (self.scene.actor, None) };
        let arguments = self.scene.text();
        self.scene.blocked |= self.w.item_ability(id, me, user, struck, arguments) && !hit;
    }
}
