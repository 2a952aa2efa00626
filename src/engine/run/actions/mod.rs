//! Doing one action.

mod body;
mod counters;
mod harm;
mod lasting;
mod prices;
mod relocate;
mod senses;
mod signals;
mod things;

use std::ffi::CStr;

use crate::engine::Restore;
use crate::engine::budget::work_per_bystander;
use crate::engine::run::Run;
use crate::lang::*;
use crate::world::{Audience, Char, Obj, World};

/// What becomes of the run after an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    GoesOn,
    Ends,
    /// For that many pulses.
    Waits(u32),
}

impl<W: World> Run<'_, '_, W> {
    /// `next` is the index of the step after this one.
    pub fn act(&mut self, op: &Op, next: usize) -> Flow {
        self.firing.looked_afar = false;
        if let Op::At(rooms, _) = *op {
            let Some(room) = self.one_room(rooms) else { return Flow::GoesOn };
            self.firing.elsewhere = Some(room);
        }
        self.firing.work_per_bystander = work_per_bystander(op.action());
        let flow = self.act_here(op.action(), next);
        self.charge_for_bystanders(None);
        self.firing.elsewhere = None;
        flow
    }

    /// Does an action if it is one of those that make up the host's answer.
    pub fn answer_host(&mut self, op: &Op) {
        match *op {
            Op::Block => self.scene.blocked = true,
            Op::ScalePercent(percent) => self.scale(percent, |damage, percent| damage * percent / 100),
            Op::ScaleTo(amount) => self.scale(amount, |_, amount| amount),
            _ => {}
        }
    }

    fn act_here(&mut self, op: &Op, next: usize) -> Flow {
        if self.scene.facts.muted && self.would_be_noticed(op) {
            self.trace(|| "  skipped: it would give away hidden staff".into());
            return Flow::GoesOn;
        }
        match *op {
            // Done before it comes to this.
            Op::When(..) | Op::Pick(..) | Op::Jump(_) | Op::Stop | Op::At(..) => {}
            Op::Wait(time) => return Flow::Waits(self.pulses(time).max(1)),
            Op::Block | Op::ScalePercent(_) | Op::ScaleTo(_) => self.answer_host(op),
            Op::Choose(candidates, ref conditions) => return self.choose(candidates, conditions),
            Op::Signal(name, target, each) => self.signal(name, target, each),

            Op::Say(ref text) => self.say(text),
            Op::Emote(ref text) => self.emote(text),
            Op::Echo(ref text) => self.echo(text),
            Op::ZoneEcho(ref text) => self.zone_echo(text),
            Op::Send(who, ref text) => self.send(who, text),
            Op::Tell(..) if self.is_speechless() => {}
            Op::Tell(who, ref text) => self.send(who, text),
            Op::Show(room, who) => self.show_room(room, who),
            Op::Around(ref who, ref text) => self.around(who, text),

            Op::Set(ref counter, amount) | Op::Add(ref counter, amount) => {
                self.change_counters(counter, amount, matches!(op, Op::Add(..)))
            }
            Op::Cool(cooldown, time) => self.cool(cooldown, time),
            Op::Remember(who) => self.each_even_dying(who, |run, ch| run.set_remembered(ch, true)),
            Op::Forget(Some(who)) => self.each_even_dying(who, |run, ch| run.set_remembered(ch, false)),
            Op::Forget(None) => {
                let me = self.scene.me;
                self.erase(me, |key, _| key.kind() == KeyKind::Memory);
            }

            Op::LoadMob { vnum, count } => self.load_mobs(vnum, count),
            Op::LoadObj(ref load) => self.load_objs(load),
            Op::Give(vnum, who) => self.give(vnum, who),
            Op::Take { vnum, count, from } => return self.take(vnum, count, from),
            Op::Purge { target, spill } => return self.take_each(target, |run, thing| run.purge(thing, spill)),
            Op::Equip(target) => self.each_obj(target, Self::equip),
            Op::Unequip(target) => self.each_obj(target, Self::unequip),
            Op::Flag(flag, on) => self.set_flag(flag, on),
            Op::Alter(property, number, target) => self.alter(property, number, target),
            Op::AlterSector(sector) => self.alter_sector(sector),
            Op::MobFlag(flag, on, who) => self.each(who, |run, ch| run.set_mob_flag(flag, on, ch)),
            Op::Die => self.die(),
            Op::Timer(time, target) => self.each_obj(target, |run, obj| run.set_timer(time, obj)),
            Op::Become(vnum) => self.transform(vnum),

            Op::Move(ref order) => return self.take_each(order.target, |run, thing| run.relocate(thing, order)),
            Op::Walk(room) => self.walk(room),
            Op::Exit(ref exit) => self.change_exit(exit),

            Op::Attack(ref attack) => self.attack(attack, next),
            Op::Damage(amount, who) => self.harm_each(who, |run, ch| run.damage(amount, ch)),
            Op::Swing(blows, who) => self.harm_each(who, |run, ch| run.swing(blows, ch)),
            Op::Heal { amount, on, up_to } => self.each(on, |run, ch| run.heal(amount, up_to, ch)),
            Op::Cast(ref cast) => self.cast(cast),
            Op::Affect(ref affect) => self.each(affect.on, |run, ch| run.affect(affect, ch)),
            Op::Unaffect { spell, from, mine: None } => self.each(from, |run, ch| run.unaffect(spell, ch)),
            Op::Unaffect { spell, from, mine: Some(record) } => {
                self.each(from, |run, ch| run.unaffect_mine(spell, record, ch))
            }
            Op::Adjust(ref adjust) => return self.adjust(adjust),
            Op::AdjustStat(stat, amount, who) => self.each(who, |run, ch| run.adjust_stat(stat, amount, ch)),
            Op::Lag(time, who) => self.hold_up(time, who, W::lag),
            Op::Stun(time, who) => self.hold_up(time, who, W::stun),
            Op::Knockdown(posture, who) => self.harm_each(who, |run, ch| run.knock_down(posture, ch)),
            Op::Frighten(who) => self.harm_each(who, Self::frighten),
            Op::Hide(who) => self.each(who, Self::hide),
            Op::Engage { whom, by } => self.set_upon(whom, by, Self::engage),
            Op::Disengage(who) => self.impose_on_each(who, Self::disengage),
            Op::Charm { pets, ticks, by } => self.impose_on_each(pets, |run, pet| run.charm(pet, ticks, by)),
            Op::Hunt { whom, by } => self.set_upon(whom, by, Self::hunt),
            Op::Do(ref command) => self.each(command.who, |run, ch| run.command(command, ch)),
            Op::ItemAbility(id) => self.item_ability(id),

            Op::Begin(name, who) => self.impose_on_each(who, |run, ch| run.begin_activity(name, ch)),
            Op::Cancel(who) => self.impose_on_each(who, |run, ch| run.cancel_activity(ch)),
        }
        Flow::GoesOn
    }

    /// Whether a mortal could notice it, although its texts and built-in messages are kept from them.
    fn would_be_noticed(&mut self, op: &Op) -> bool {
        use Op::*;
        let only_on = match *op {
            // What the host prints for these may be heard in other rooms.
            Do(_)
            | Cast(_)
            | Swing(..)
            | Stun(..)
            | Walk(_)
            | Engage { .. }
            | Disengage(_)
            | Hunt { .. }
            | Die
            | Frighten(_) => {
                return true;
            }
            When(..) | Pick(..) | Jump(_) | Stop | Wait(_) | Block | ScalePercent(_) | ScaleTo(_) | At(..) => {
                return false;
            }
            Say(_) | Emote(_) | Echo(_) | ZoneEcho(_) | Send(..) | Tell(..) | Around(..) | Signal(..) => return false,
            Set(..) | Add(..) | Cool(..) | Remember(_) | Forget(_) | Choose(..) => {
                return false;
            }
            Give(_, who) | Damage(_, who) | Heal { on: who, .. } | Lag(_, who) | Knockdown(_, who) => Some(who),
            AdjustStat(.., who) | Show(_, who) | Hide(who) | Begin(_, who) | Cancel(who) => Some(who),
            Take { from, .. } | Unaffect { from, .. } => Some(from),
            Affect(ref affect) => Some(affect.on),
            Adjust(ref adjust) => adjust.from.is_none().then_some(adjust.on),
            LoadObj(ref load) => load.holder,
            Move(ref order) => order.target.character(),
            // Anything else counts as seen.
            _ => None,
        };
        let is_staffs_own = only_on.is_some_and(|who| self.all(who).into_iter().all(|ch| self.w.is_hidden(ch)));
        !is_staffs_own && !self.all(Who::Players).is_empty()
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

    /// `rewrite` is given the damage and the line's value.
    fn scale(&mut self, by: Value, rewrite: impl FnOnce(i64, i64) -> i64) {
        if let Some(by) = self.value(by).filter(|_| self.trigger().event == Event::Hurt) {
            self.scene.facts.amount = rewrite(self.scene.facts.amount.into(), by.into()).min(i16::MAX.into()) as i32;
        }
    }

    fn command(&mut self, command: &Command, ch: Char) {
        let Some(verb) = command.verb.filter(|_| Some(ch) == self.my_mob() || self.may_impose_on(ch)) else { return };
        let _typed = Restore::set(&self.e.in_progress.typed, Some((ch, verb)));
        match (self.firing.elsewhere, self.my_mob()) {
            (Some(there), Some(me)) if me == ch => {
                self.visiting(me, there, |run| run.order(me, verb, &command.argument))
            }
            _ => self.order(ch, verb, &command.argument),
        }
    }

    fn item_ability(&mut self, id: u32) {
        let Some(me) = self.my_obj() else { return };
        let hit = self.entry.trigger.event == Event::Hit;
        let (user, struck) = if hit { (self.my_char(), self.scene.victim) } else { (self.scene.actor, None) };
        let arguments = self.scene.text();
        self.scene.blocked |= self.w.item_ability(id, me, user, struck, arguments) && !hit;
    }
}
