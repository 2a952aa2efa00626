//! The actions on a character's body: damage, healing, spells and fights.

use crate::engine::Restore;
use crate::engine::run::Run;
use crate::engine::whereabouts::{Crowd, is_alive, is_alive_in};
use crate::lang::*;
use crate::world::{Audience, Char, Thing, World};

/// The level of an object's or room's affects and spells.
const DEFAULT_LEVEL: i32 = 30;
/// Parts of a trigger's key from here up are its steps'.
const FIRST_STEP: u64 = 16;

impl<W: World> Run<'_, '_, W> {
    fn is_here(&self, ch: Char) -> bool {
        self.here().is_some_and(|here| is_alive_in(self.w, ch, here))
    }

    fn my_level(&self) -> i32 {
        self.my_mob().and_then(|mob| self.w.char(mob)).map_or(DEFAULT_LEVEL, |facts| facts.level)
    }

    fn roll_amount(&self, amount: Amount, ch: Char) -> i32 {
        let value = self.value_of(amount, self.w.char(ch).map_or(0, |facts| facts.max_hp).into());
        if let Amount::Percent(_) = amount { value.max(1) } else { value }
    }

    /// The hit points that this firing must leave them with: a fifth of what
    /// they had before its first blow. `None` if it may not hurt them at all.
    fn floor_of(&mut self, ch: Char) -> Option<i32> {
        let facts = self.w.char(ch).filter(|facts| facts.alive && !facts.staff)?;
        if self.scene.facts.waited && !self.is_here(ch) {
            return None;
        }
        let known = &mut self.scene.firing.least_hp;
        if let Some(&(_, floor)) = known.iter().find(|(victim, _)| *victim == ch) {
            return Some(floor);
        }
        let floor = facts.hp - (i64::from(facts.hp.max(0)) * 4 / 5) as i32;
        known.push((ch, floor));
        Some(floor)
    }

    fn margin(&self, ch: Char, floor: i32) -> i32 {
        self.w.char(ch).map_or(0, |facts| facts.hp.saturating_sub(floor))
    }

    /// The host scales damage after we hand it over, so any excess is given back. An unresisted
    /// share of somebody's hit points is `exact`, so a shortfall is made up too.
    fn wound(&mut self, attacker: Char, ch: Char, amount: i32, kind: DamageType, floor: i32, exact: bool) {
        let before = self.margin(ch, floor);
        let amount = amount.min(before);
        if amount < 1 {
            return;
        }
        let outcome = {
            let _harming = Restore::set(&self.e.harming, Some(ch));
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.w.damage(attacker, ch, amount, kind)))
        };
        let after = self.margin(ch, floor);
        let due = if exact && after < before { before - amount } else { after.max(0) };
        if due != after {
            self.w.set_hp(ch, floor + due);
        }
        outcome.unwrap_or_else(|payload| std::panic::resume_unwind(payload));
    }

    pub fn damage(&mut self, amount: Amount, ch: Char) {
        let Some(floor) = self.floor_of(ch) else { return };
        let (exact, amount) = (matches!(amount, Amount::Percent(_)), self.roll_amount(amount, ch));
        if amount.min(self.margin(ch, floor)) > 0 {
            self.announce(c"&+rYou are wracked by unseen forces!&n", ch, None, Audience::Subject);
            self.wound(ch, ch, amount, DamageType::Physical, floor, exact);
        }
    }

    pub fn attack(&mut self, attack: &Attack, step: usize) {
        if attack.cooldown != 0 {
            let key = self.trigger().key.child(KeyKind::Timer, FIRST_STEP + step as u64);
            if self.time_left(self.scene.me, key, attack.cooldown).is_some()
                || !self.start_timer(key, attack.cooldown, false)
            {
                return self.trace(|| "  skipped: its cd has not passed".into());
            }
        }
        let (me, mob) = (self.my_char(), self.my_mob());
        let tank = self.one(Who::Opponent);
        let aimed: Crowd = match attack.on {
            Some(who) => self.all(who),
            None => self.one(Who::Actor).or(tank).into_iter().collect(),
        };
        let in_aimed_group = |ch: Char, group| {
            aimed.iter().any(|&target| {
                target == ch || self.w.char(target).is_some_and(|facts| facts.group.is_some() && facts.group == group)
            })
        };
        let victims = match attack.spread {
            Spread::One => aimed.clone(),
            spread => self.crowd(|ch, facts| {
                let spared = Some(ch) == me || mob.is_some() && !facts.is_player();
                !spared
                    && (spread != Spread::NotTank || Some(ch) != tank)
                    && (spread != Spread::Group || in_aimed_group(ch, facts.group))
            }),
        };
        for ch in victims {
            if Some(ch) != mob && self.still_here() && self.spend(4) {
                self.strike(attack, ch);
            }
        }
    }

    fn strike(&mut self, attack: &Attack, ch: Char) {
        let Some(floor) = self.floor_of(ch) else { return };
        let mut amount = self.roll_amount(attack.amount, ch);
        if attack.save.is_some_and(|save| self.w.saves(ch, save)) {
            if !attack.half {
                return self.show_blow(attack.miss.as_ref(), ch, Audience::Subject);
            }
            amount /= 2;
        }
        if amount.min(self.margin(ch, floor)) < 1 {
            return;
        }
        if attack.hit.is_none() && self.is_loud() {
            self.strike_plainly(ch);
        }
        self.show_blow(attack.hit.as_ref(), ch, Audience::Subject);
        self.show_blow(attack.room.as_ref(), ch, Audience::Onlookers);
        // The host makes a victim fight back, so only a mob that is there to be fought is the attacker.
        let attacker =
            self.my_mob().filter(|&mob| self.w.char(ch).is_some_and(|facts| is_alive_in(self.w, mob, facts.room)));
        let exact = matches!(attack.amount, Amount::Percent(_)) && attack.damage_type == DamageType::Physical;
        self.wound(attacker.unwrap_or(ch), ch, amount, attack.damage_type, floor, exact);
    }

    pub fn heal(&mut self, amount: Amount, ch: Char) {
        let Some(facts) = self.w.char(ch) else { return };
        // Somebody who is dying has fewer than no hit points, and `full` still means full.
        let gain = if amount == Amount::Percent(100) { i32::MAX } else { self.roll_amount(amount, ch).max(0) };
        self.w.set_hp(ch, facts.hp.saturating_add(gain).min(facts.max_hp).max(facts.hp));
        if let Some(slot) = self.slot_of(Thing::Char(ch)) {
            self.rearm(slot, ch);
        }
        if facts.is_player() {
            self.announce(c"You glow briefly with renewed vigor.", ch, None, Audience::Subject);
        }
        self.announce(c"$n glows briefly with renewed vigor.", ch, None, Audience::Onlookers);
    }

    pub fn cast(&mut self, spell: i32, at: Option<Who>, level: Option<u8>) {
        let mut targets = self.all(at.unwrap_or(Who::Actor));
        targets.retain(|&mut ch| self.is_here(ch));
        // With nobody to aim at, a mob keeps a hostile spell, and takes a friendly one itself.
        let may_fall_back = at.is_none_or(|who| matches!(who, Who::Actor | Who::Ally) && !self.scene.facts.waited);
        if targets.is_empty() && may_fall_back && !self.e.loaded.borrow().vocabulary.spell(spell).hostile {
            targets.extend(self.my_char());
        } else if targets.is_empty() && at.is_none() {
            targets.extend(self.one(Who::Opponent).filter(|&ch| self.is_here(ch)));
        }
        for target in targets {
            if !self.spend(16) || !self.still_here() || !self.is_here(target) {
                continue;
            }
            // The host has no spell without a caster: failing a mob or holder, the target stands in.
            let caster = self.my_char().filter(|&caster| self.is_here(caster));
            let as_mob = level.is_none() && caster.is_some() && caster == self.my_mob();
            let level = (!as_mob).then(|| level.map_or(self.my_level(), i32::from));
            self.w.cast(caster.unwrap_or(target), target, spell, level);
        }
    }

    pub fn affect(&mut self, affect: &Affect, ch: Char) {
        if !affect.save.is_some_and(|save| self.w.saves(ch, save)) && !self.w.affected(ch, affect.spell) {
            let level = self.my_level();
            self.w.add_affect(ch, affect, level);
        }
    }

    pub fn adjust(&mut self, adjust: &Adjust, ch: Char) {
        // The host counts a purse in an int.
        const RICHEST: i64 = 2_000_000_000;
        let purse = |w: &W, ch| w.holding(ch, Pool::Coins).clamp(0, RICHEST);
        let Some(payers) = adjust.from else {
            let amount = i64::from(self.signed_value_of(adjust.by, self.w.holding(ch, adjust.pool)));
            let (least, most) = if adjust.pool == Pool::Coins {
                (-purse(self.w, ch), RICHEST - purse(self.w, ch))
            } else {
                (amount, amount)
            };
            return self.w.adjust(ch, adjust.pool, amount.clamp(least, most) as i32);
        };
        self.each(payers, |run, payer| {
            let before = purse(run.w, payer);
            let asked =
                i64::from(run.value_of(adjust.by.amount, before)).clamp(0, before.min(RICHEST - purse(run.w, ch)));
            if payer != ch && is_alive(run.w, ch) {
                run.w.adjust(payer, Pool::Coins, -asked as i32);
                // Only what was really paid arrives.
                let paid = (before - purse(run.w, payer)).clamp(0, asked);
                run.w.adjust(ch, Pool::Coins, paid as i32);
            }
        });
    }

    pub fn knock_down(&mut self, ch: Char) {
        if !self.w.in_position(ch, Position::Prone) {
            self.w.knock_down(ch);
            self.announce(c"You are knocked to the ground!", ch, None, Audience::Subject);
            self.announce(c"$n is knocked to the ground!", ch, None, Audience::Onlookers);
        }
    }

    /// Sets each of `by` upon one of `whom`, taking those in turn.
    pub fn set_upon(&mut self, whom: Who, by: Who, deed: impl Fn(&mut W, Char, Char)) {
        let mut victims = self.all(whom);
        victims.retain(|&mut ch| is_alive(self.w, ch));
        let mut victims = victims.iter().cycle();
        self.each(by, |run, ch| {
            if let Some(&victim) = victims.next().filter(|&&victim| victim != ch) {
                deed(run.w, ch, victim);
            }
        });
    }
}
