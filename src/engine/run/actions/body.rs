//! The actions on a character's body that take no hit points: healing, spells, affects and fights.

use super::harm::Aimed;
use crate::engine::run::Run;
use crate::engine::run::complaints::Complaint;
use crate::engine::whereabouts::{Crowd, is_alive, is_alive_in, room_of};
use crate::lang::limits::ROOM_CROWD;
use crate::lang::*;
use crate::world::{Audience, Char, Keep, Thing, World, undoing};

/// The level of an object's or room's affects and spells.
const DEFAULT_LEVEL: i32 = 30;

/// On a character: which record gave them an affect of that spell.
fn giver_key(spell: i32) -> Key {
    const GIVER: Key = Key::new(KeyKind::Mark, b"affect");
    GIVER.child(KeyKind::Mark, spell as u64)
}

impl<W: World> Run<'_, '_, W> {
    fn my_level(&self) -> i32 {
        self.my_mob().and_then(|mob| self.w.char(mob)).map_or(DEFAULT_LEVEL, |facts| facts.level)
    }

    pub fn heal(&mut self, amount: Value, up_to: Value, ch: Char) {
        let Some(facts) = self.w.char(ch).filter(|_| self.can_reach(ch)) else { return };
        // Somebody who is dying has fewer than no hit points, and `full` still means full.
        let gain = if self.share_of(amount) == Some(100) { i32::MAX } else { self.hit_points(amount, ch) };
        let most = i64::from(facts.max_hp) * i64::from(self.value(up_to).unwrap_or(0)) / 100;
        self.w.set_hp(ch, facts.hp.saturating_add(gain).min(most.try_into().unwrap_or(i32::MAX)).max(facts.hp));
        if let Some(slot) = self.slot_of(Thing::Char(ch)) {
            self.rearm(slot, ch);
        }
        if self.counts_as_player(ch) {
            self.announce(c"You glow briefly with renewed vigor.", ch, None, Audience::Subject);
        }
        self.announce(c"$n glows briefly with renewed vigor.", ch, None, Audience::Onlookers);
    }

    pub fn cast(&mut self, cast: &Cast) {
        let level = cast.level.map(|level| self.value(level).unwrap_or(0).max(1));
        if cast.at == Aim::Nowhere {
            return self.cast_at_nobody(cast, level);
        }
        let targets = self.spell_targets(cast);
        self.each_of(&targets, |run, target| run.cast_at(target, cast, level));
    }

    fn cast_at(&mut self, target: Char, cast: &Cast, level: Option<i32>) {
        let may_cast = self.spend(16) && self.still_here() && self.is_here(target);
        if !may_cast || cast.hostile && !self.may_harm(target, Aimed::ByName) {
            return;
        }
        if self.w.sends_away(cast.spell) && !self.may_impose_on(target) {
            return;
        }
        // The host has no spell without a caster: failing a mob or holder, the target stands in.
        let caster = self.my_char().filter(|&caster| self.is_here(caster));
        let as_mob = level.is_none() && caster.is_some() && caster == self.my_mob();
        let level = (!as_mob).then(|| level.unwrap_or(self.my_level()));
        let caster = caster.unwrap_or(target);
        self.with_penalty(cast.penalty, target, |run| {
            run.sparing_friends(caster, cast, |w| w.cast(caster, target, cast.spell, level))
        });
    }

    /// An area spell chooses its own victims, and by the host's rule an ungrouped pet or mount is one.
    fn sparing_friends(&mut self, caster: Char, cast: &Cast, effect: impl FnOnce(&mut W)) {
        let is_area = self.w.harms_area(cast.spell, cast.at != Aim::Nowhere);
        if is_area && !self.can_afford_area_spell(caster) {
            return;
        }
        let Some(friends) = is_area.then(|| self.friends_of(caster)).flatten() else { return effect(self.w) };
        if self.is_at_peace(caster) {
            self.trace(|| "  the room is safe".into());
        } else if self.spend(16 * friends.len()) && !self.w.sparing(caster, cast.spell, &friends, effect) {
            self.trace(|| "  skipped: this spell would not spare a pet, a mount or a groupmate".into());
        }
    }

    /// The host tells everybody in the room of each whom the spell hits, in one call that cannot be split.
    fn can_afford_area_spell(&mut self, caster: Char) -> bool {
        const LINES_PER_WORK: usize = 8;
        let crowd = room_of(self.w, caster.into()).map_or(0, |room| self.w.people(room).count());
        if crowd > ROOM_CROWD {
            self.complain(Complaint::Crowded, || format!("no area spell is cast among more than {ROOM_CROWD}"));
            self.spend(crowd);
            return false;
        }
        self.spend(crowd * crowd / LINES_PER_WORK)
    }

    /// Their own saving throws come back even if the host throws.
    fn with_penalty(&mut self, penalty: Option<Value>, ch: Char, spell: impl FnOnce(&mut Self)) {
        let Some(penalty) = penalty else { return spell(self) };
        let Some(own) = self.value(penalty).and_then(|penalty| self.w.worsen_saves(ch, penalty)) else { return };
        undoing(self, spell, |run| run.w.restore_saves(ch, &own));
    }

    fn spell_targets(&mut self, cast: &Cast) -> Crowd {
        let wanted = match cast.at {
            Aim::At(who) => who,
            // Whoever sets an object off is most often its own holder.
            _ if cast.hostile && self.my_obj().is_some() => {
                if matches!(self.trigger().event, Event::Hit | Event::Crit) { Who::Victim } else { Who::Opponent }
            }
            Aim::Default | Aim::Nowhere => Who::Actor,
        };
        let mut targets = self.all(wanted);
        targets.retain(|&mut ch| self.is_here(ch));
        // With nobody to aim at, a hostile spell goes to the opponent, and self takes a friendly one.
        let by_default = cast.at == Aim::Default;
        let stands_in = by_default || matches!(wanted, Who::Actor | Who::Ally) && !self.scene.facts.waited;
        if targets.is_empty() && cast.hostile && by_default {
            targets.extend(self.one(Who::Opponent));
        } else if targets.is_empty() && !cast.hostile && stands_in {
            targets.extend(self.my_char());
        }
        targets
    }

    /// The spell itself chooses whom it hits, by the host's rules for its caster.
    fn cast_at_nobody(&mut self, cast: &Cast, level: Option<i32>) {
        let Some(caster) = self.my_char().filter(|&caster| self.is_here(caster)) else {
            return self.trace(|| "  without a target, a spell needs a mob or a holder here to cast it".into());
        };
        if cast.hostile && self.here().is_some_and(|here| self.w.is_peaceful(here)) {
            return self.trace(|| "  the room is safe".into());
        }
        if self.spend(64) {
            let level = level.unwrap_or(self.my_level());
            self.sparing_friends(caster, cast, |w| w.cast_without_target(caster, cast.spell, level));
        }
    }

    pub fn affect(&mut self, line: &AddAffect, ch: Char) {
        let allowed = if line.hostile { self.may_harm(ch, Aimed::ByName) } else { self.can_reach(ch) };
        if !allowed || line.save.is_some_and(|save| self.w.saves_with(ch, save, 0)) || self.w.affected(ch, line.spell) {
            return;
        }
        if !self.has_room_for_affect(ch) {
            return;
        }
        let Some(length) = self.value(line.duration).map(|length| length.max(1)) else { return };
        let duration = if line.in_pulses { Duration::Pulses(length as u32) } else { Duration::Ticks(length) };
        let applies = line.applies.iter().map(|&(apply, by)| (apply, self.value(by).unwrap_or(0))).collect();
        let (affect, level) = (Affect { spell: line.spell, duration, applies, bits: line.bits }, self.my_level());
        if !line.hostile && self.w.has_drawback(&affect) && !self.may_impose_on(ch) {
            return;
        }
        self.w.add_affect(ch, &affect, level);
        if line.claimed.get() {
            self.w.mark_affects(ch, line.spell);
            self.store(Thing::Char(ch), giver_key(line.spell), Keep::Saved, |_| line.giver);
        }
    }

    /// Ending a hostile spell is a cure, which anybody may be given.
    pub fn unaffect(&mut self, spell: i32, ch: Char) {
        if self.w.is_hostile(spell) || self.may_impose_on(ch) {
            self.w.remove_affect(ch, spell);
        }
    }

    pub fn hunt(&mut self, mob: Char, victim: Char) {
        if !self.counts_as_player(mob) && self.rules_allow_harm(victim, Aimed::ByName) {
            self.w.hunt(mob, victim);
        }
    }

    /// The mark on the affect says that a trigger gave it, and ends with it. The stored giver says which record.
    pub fn unaffect_mine(&mut self, spell: i32, record: i32, ch: Char) {
        let giver = self.get(Thing::Char(ch), giver_key(spell));
        let mut lines = self.slot.entries.iter().flat_map(|entry| &entry.trigger.steps);
        if giver == record || lines.any(|step| matches!(step.op.action(), Op::Affect(line) if line.giver == giver)) {
            self.w.remove_marked_affects(ch, spell);
            self.mark(Thing::Char(ch), giver_key(spell), 0);
        }
    }

    pub fn knock_down(&mut self, posture: Posture, ch: Char) {
        let (felt, seen) = match posture {
            Posture::Prone => (c"You are knocked to the ground!", c"$n is knocked to the ground!"),
            Posture::Kneeling => (c"You are knocked to your knees!", c"$n is knocked to $s knees!"),
            Posture::Sitting => (c"You are knocked off your feet!", c"$n is knocked off $s feet!"),
        };
        if self.w.knock_down_to(ch, posture) {
            self.announce(felt, ch, None, Audience::Subject);
            self.announce(seen, ch, None, Audience::Onlookers);
        }
    }

    /// `lag` and `stun`.
    pub fn hold_up(&mut self, time: Value, who: Who, effect: impl Fn(&mut W, Char, u32)) {
        self.harm_each(who, |run, ch| match run.pulses(time) {
            0 => {}
            pulses => effect(run.w, ch, pulses),
        });
    }

    pub fn disengage(&mut self, ch: Char) {
        if self.can_reach(ch) && self.spend(16) {
            self.w.disengage(ch);
        }
    }

    pub fn charm(&mut self, pet: Char, ticks: Value, by: Who) {
        let (Some(master), Some(ticks @ 1..)) = (self.one(by), self.value(ticks)) else { return };
        let is_free =
            self.w.char(pet).is_some_and(|facts| facts.opponent.is_none() && is_alive_in(self.w, master, facts.room))
                && !self.counts_as_player(pet)
                && self.w.leader(pet).is_none();
        if is_free && pet != master && self.w.followers(master) < limits::FOLLOWERS && self.spend(64) {
            self.w.charm(pet, master, ticks);
        }
    }

    pub fn engage(&mut self, ch: Char, victim: Char) {
        let together = self.w.char(ch).is_some_and(|facts| is_alive_in(self.w, victim, facts.room));
        // After a `wait` the two may have met somewhere else, which is all that a fight needs.
        if together && self.rules_allow_harm(victim, Aimed::ByName) {
            self.w.engage(ch, victim);
        }
    }

    /// Sets each of `by` upon one of `whom`, taking those in turn.
    pub fn set_upon(&mut self, whom: Who, by: Who, deed: impl Fn(&mut Self, Char, Char)) {
        let mut victims = self.all(whom);
        victims.retain(|&mut ch| is_alive(self.w, ch));
        let mut victims = victims.iter().cycle();
        self.each(by, |run, ch| {
            if let Some(&victim) = victims.next().filter(|&&victim| victim != ch && run.may_make_fight(ch)) {
                deed(run, ch, victim);
            }
        });
    }
}
