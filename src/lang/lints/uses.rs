//! What the lines of a trigger refer to.

use crate::lang::*;

impl Trigger {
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
            Op::Send(_, text) | Op::Tell(_, text) | Op::Around(_, text) => [Some(text), None, None],
            Op::Do(command) => [Some(&command.argument), None, None],
            Op::Attack(attack) => [attack.hit.as_ref(), attack.miss.as_ref(), attack.room.as_ref()],
            _ => [None; 3],
        };
        texts.into_iter().flatten().flat_map(Text::parts)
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
        use Op::*;
        Some(match self.action() {
            Wait(_) => Effect::Wait,
            Take { from, .. } => Effect::Price(*from),
            Give(_, who) => Effect::Reward(*who),
            LoadObj(load) => match load.holder {
                Some(who) => Effect::Reward(who),
                None => Effect::Load(Kind::Obj, load.vnum.fixed()?),
            },
            LoadMob { vnum, .. } => Effect::Load(Kind::Mob, vnum.fixed()?),
            Adjust(adjust) => match (adjust.pool, adjust.takes, adjust.from) {
                (Pool::Coins, true, _) => Effect::Price(adjust.on),
                (Pool::Coins, false, Some(payer)) if adjust.on == Who::Me => Effect::Price(payer),
                (Pool::Coins | Pool::Exp, false, _) => Effect::Reward(adjust.on),
                _ => return None,
            },
            AdjustStat(_, by, who) if by.fixed().is_none_or(|by| by > 0) => Effect::Reward(*who),
            Signal(key, target, _) => Effect::Signal(*key, *target),
            Move(order) => match order.to {
                Destination::Room(rooms) => Effect::Move(rooms.fixed()?),
                Destination::Character(who) if order.target.character().is_none() => Effect::Reward(who),
                _ => return None,
            },
            Walk(room) => Effect::Move(RoomChoice::One(*room).fixed()?),
            Exit(exit) => {
                let to = match exit.to {
                    Some(Some(rooms)) => Some(Some(rooms.fixed()?)),
                    to => to.map(|_| None),
                };
                Effect::Exit { room: exit.room.fixed()?, dir: exit.dir, to, state: exit.state, both: exit.both }
            }
            Cast(cast) => Effect::Cast { spell: cast.spell, aimed: cast.at != Aim::Default },
            Do(command) => Effect::Do { who: command.who, verb: command.verb? },
            _ => return None,
        })
    }

    /// The rooms of its `at`, if it has one and they are fixed.
    pub fn elsewhere(&self) -> Option<Rooms> {
        if let Op::At(rooms, _) = self { rooms.fixed() } else { None }
    }
}
