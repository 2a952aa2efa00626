//! What the lines of a trigger refer to.

use crate::lang::*;

impl Trigger {
    /// Its lists of conditions: the gates first, then each of the others.
    pub(super) fn tests(&self) -> impl Iterator<Item = &[Cond]> {
        let branches = self.steps.iter().filter_map(|step| match &step.op {
            Op::When(conditions, _) => Some(&**conditions),
            _ => None,
        });
        let activity = self.activity().into_iter().flat_map(|activity| {
            std::iter::once(&*activity.requires).chain(activity.speeds.iter().map(|(_, conditions)| &**conditions))
        });
        std::iter::once(&*self.conditions).chain(branches).chain(activity)
    }

    /// Each step's line and action.
    pub fn actions(&self) -> impl Iterator<Item = (u32, &Op)> {
        self.steps.iter().map(|step| (step.line, step.op.action()))
    }
}

impl Op {
    /// The placeholders in its texts.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> {
        let texts = match self {
            Op::Say(text) | Op::Emote(text) | Op::Echo(text) | Op::ZoneEcho(text) => [Some(text), None, None],
            Op::Send(_, text) | Op::Around(_, text) => [Some(&**text), None, None],
            Op::Do(command) => [Some(&command.argument), None, None],
            Op::Attack(attack) => [attack.hit.as_ref(), attack.miss.as_ref(), attack.room.as_ref()],
            _ => [None; 3],
        };
        texts.into_iter().flatten().flat_map(Text::parts)
    }

    /// The characters that it acts on or through.
    pub(super) fn characters(&self) -> [Option<Who>; 2] {
        let one = match self {
            Op::Engage { whom, by } | Op::Hunt { whom, by } => return [Some(*whom), Some(*by)],
            Op::Adjust(adjust) => return [Some(adjust.on), adjust.from],
            Op::Signal(_, target, actors) => return [target.character(), actors.as_deref().copied()],
            Op::Send(who, _)
            | Op::Around(who, _)
            | Op::Remember(who)
            | Op::Give(_, who)
            | Op::Take { from: who, .. }
            | Op::Damage(_, who)
            | Op::Heal(_, who)
            | Op::Unaffect(_, who)
            | Op::Lag(_, who)
            | Op::Knockdown(who)
            | Op::Begin(_, who)
            | Op::Cancel(who) => Some(*who),
            Op::Forget(who) | Op::Cast { at: who, .. } => *who,
            Op::Affect(affect) => Some(affect.on),
            Op::Attack(attack) => attack.on,
            Op::Do(command) => Some(command.who),
            Op::LoadObj(load) => load.holder,
            Op::Move(order) => order.target.character(),
            Op::Set(counter, _) | Op::Add(counter, _) => counter.on.character(),
            Op::Reckon(reckon) => reckon.counter.on.character(),
            Op::Purge(target) => target.character(),
            _ => None,
        };
        [one, None]
    }
}

impl Target {
    pub(super) fn character(self) -> Option<Who> {
        if let Self::Who(who) = self { Some(who) } else { None }
    }
}

/// What a line does, as far as the warnings and the map care. Numbers are those that are fixed in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Wait,
    /// It takes an object or coins from them.
    Price(Who),
    /// It hands them an object, coins or experience.
    Reward(Who),
    Signal(Key, Target),
    /// It sends somebody or something to one of these rooms.
    Move(Rooms),
    Exit {
        room: i32,
        dir: Dir,
        to: Option<Option<Rooms>>,
        state: Option<DoorState>,
        both: bool,
    },
    /// `aimed` is false if the line names no target (`none` counts as one).
    Cast {
        spell: i32,
        aimed: bool,
    },
    Do {
        who: Who,
        verb: i32,
    },
    Load(Kind, i32),
}

impl Op {
    pub fn effect(&self) -> Option<Effect> {
        Some(match self.action() {
            Op::Wait(_) => Effect::Wait,
            Op::Take { from, .. } => Effect::Price(*from),
            Op::Give(_, who) => Effect::Reward(*who),
            Op::LoadObj(load) => load.holder.map_or(Effect::Load(Kind::Obj, load.vnum), Effect::Reward),
            Op::LoadMob { vnum, .. } => Effect::Load(Kind::Mob, *vnum),
            Op::Adjust(adjust) => match (adjust.pool, adjust.by.negative, adjust.from) {
                (Pool::Coins, true, _) => Effect::Price(adjust.on),
                (Pool::Coins, false, Some(payer)) if adjust.on == Who::Me => Effect::Price(payer),
                (Pool::Coins | Pool::Exp, false, _) => Effect::Reward(adjust.on),
                _ => return None,
            },
            Op::Signal(key, target, _) => Effect::Signal(*key, *target),
            Op::Move(order) => match order.to {
                Destination::Room(rooms) => Effect::Move(rooms),
                _ => return None,
            },
            Op::Exit(e) => Effect::Exit { room: e.room, dir: e.dir, to: e.to, state: e.state, both: false },
            Op::Cast { spell, at, .. } => Effect::Cast { spell: *spell, aimed: at.is_some() },
            Op::Do(command) => Effect::Do { who: command.who, verb: command.verb? },
            _ => return None,
        })
    }

    /// The rooms of its `at`, if it has one.
    pub fn elsewhere(&self) -> Option<Rooms> {
        if let Op::At(room, _) = self { Some(Rooms(*room, *room)) } else { None }
    }
}
