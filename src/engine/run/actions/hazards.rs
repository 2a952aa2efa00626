//! What each action may do to the host.

use crate::engine::run::Run;
use crate::lang::*;
use crate::world::World;

impl<W: World> Run<'_, '_, W> {
    pub fn hazards(&self, op: &Op) -> Hazards {
        match op.action() {
            Op::Say(_) | Op::Emote(_) | Op::Echo(_) | Op::ZoneEcho(_) | Op::Send(..) | Op::Around(..) => Hazards::NONE,
            Op::Set(..) | Op::Add(..) | Op::Reckon(_) | Op::Remember(_) | Op::Forget(_) | Op::Exit(_) => Hazards::NONE,
            Op::Block | Op::Wait(_) | Op::ScalePercent(_) | Op::ScaleTo(_) => Hazards::NONE,
            // What these set off is held to the same limits.
            Op::Signal(..) | Op::Begin(..) | Op::Cancel(_) => Hazards::NONE,
            Op::Do(_) => Hazards::DISTURBS | Hazards::COMMANDS | Hazards::MOVES,
            Op::Move(_) => Hazards::DISTURBS | Hazards::MOVES,
            Op::LoadObj(load) if load.worn => Hazards::DISTURBS | Hazards::MOVES,
            Op::Cast { .. } => Hazards::DISTURBS | Hazards::BURNS,
            Op::Attack(attack) if attack.damage_type != DamageType::Physical => Hazards::DISTURBS | Hazards::BURNS,
            Op::Become(_) if self.slot.kind == Kind::Mob => Hazards::DISTURBS | Hazards::EXTRACTS,
            _ => Hazards::DISTURBS,
        }
    }
}

/// False for an action that may do its work within the engine.
pub fn always_calls_the_host(op: &Op) -> bool {
    use Op::*;
    let of_state =
        matches!(op.action(), Set(..) | Add(..) | Reckon(_) | Remember(_) | Forget(_) | Begin(..) | Cancel(_));
    !of_state && !matches!(op.action(), Block | ScalePercent(_) | ScaleTo(_) | Signal(..) | Purge(_))
}
