//! Prices and rewards in an order that lets one be had without the other.

use super::report::{Focus, Reporter};
use super::{Code, Effect};
use crate::lang::*;

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Wait,
    Price,
    Reward,
    /// An object is put on the floor, which is a reward that no logout loses.
    Drop,
    Exit,
}

/// What may have happened on some way to a step. The numbers are lines.
#[derive(Clone, Copy, Default)]
struct Past {
    has_waited: bool,
    /// On some way here, nothing has been paid.
    is_unpaid: bool,
    /// A reward before which nothing was paid.
    free_reward: Option<u32>,
    reward: Option<u32>,
    /// A price that no reward has answered yet, and the same once a `wait` has followed it.
    owed: Option<u32>,
    overdue: Option<u32>,
}

impl Past {
    fn or(self, other: Self) -> Self {
        Self {
            has_waited: self.has_waited || other.has_waited,
            is_unpaid: self.is_unpaid || other.is_unpaid,
            free_reward: self.free_reward.or(other.free_reward),
            reward: self.reward.or(other.reward),
            owed: self.owed.or(other.owed),
            overdue: self.overdue.or(other.overdue),
        }
    }

    fn after(self, deed: Option<Deed>, line: u32) -> Self {
        match deed {
            Some(Deed::Wait) => Self { has_waited: true, overdue: self.owed, ..self },
            Some(Deed::Price) => Self { is_unpaid: false, owed: Some(line), overdue: None, ..self },
            Some(Deed::Reward | Deed::Drop) => {
                let free_reward = self.free_reward.or(self.is_unpaid.then_some(line));
                Self { free_reward, reward: Some(line), owed: None, overdue: None, ..self }
            }
            Some(Deed::Exit) | None => self,
        }
    }
}

fn deed(kind: Kind, op: &Op) -> Option<Deed> {
    let may_be_player =
        |who| !matches!(who, Who::Mob(_) | Who::Summons | Who::Ally) && (who, kind) != (Who::Me, Kind::Mob);
    match op.effect()? {
        Effect::Wait => Some(Deed::Wait),
        Effect::Price(who) if may_be_player(who) => Some(Deed::Price),
        Effect::Reward(who) if may_be_player(who) => Some(Deed::Reward),
        Effect::Load(Kind::Obj, _) => Some(Deed::Drop),
        Effect::Exit { .. } => Some(Deed::Exit),
        _ => None,
    }
}

pub fn lint(kind: Kind, trigger: &Trigger, out: &mut Reporter) {
    let steps = &trigger.steps;
    if !steps.iter().any(|step| step.op.effect() == Some(Effect::Wait)) {
        return;
    }
    let deeds: Vec<_> = steps.iter().map(|step| deed(kind, &step.op)).collect();
    // The line of some step after this one that does one of these deeds.
    let later = |at: usize, wanted: &[Deed]| {
        let mut reached = vec![false; steps.len() + 1];
        reached[at] = true;
        (at..steps.len()).find_map(|next| {
            reached[next].then(|| steps[next].op.successors(next).for_each(|to| reached[to] = true))?;
            deeds[next].filter(|deed| next > at && wanted.contains(deed)).map(|_| steps[next].line)
        })
    };
    // In these events the player has paid before the trigger starts.
    let owed = matches!(trigger.event, Event::Give | Event::Bribe).then_some(trigger.line);
    let mut pasts = vec![None; steps.len() + 1];
    pasts[0] = Some(Past { is_unpaid: owed.is_none(), owed, ..Past::default() });
    for (at, step) in steps.iter().enumerate() {
        let Some(past) = pasts[at] else { continue };
        match (deeds[at], past.overdue) {
            (Some(Deed::Reward), Some(price)) => lost_reward(step.line, price, trigger, out),
            (Some(Deed::Price), _) if past.has_waited => {
                // With a reward still to come, an earlier one that was paid for belongs to another bargain.
                let is_last = later(at, &[Deed::Reward, Deed::Drop]).is_none();
                let early = past.free_reward.or(past.reward.filter(|_| is_last));
                let object = out.object_in(step.line);
                // What is taken back was lent.
                if let Some(reward) = early.filter(|&reward| object.is_none() || out.object_in(reward) != object) {
                    early_reward(reward, step.line, out);
                } else if let Some(skipped) = later(at, &[Deed::Price, Deed::Exit]).filter(|_| is_last)
                    && object.is_some()
                    && !trigger.tests().flatten().any(|cond| out.object_in(cond.line) == object)
                {
                    skipped_clean_up(step.line, skipped, out);
                }
            }
            _ => {}
        }
        let next = past.after(deeds[at], step.line);
        step.op.successors(at).for_each(|to| pasts[to] = Some(pasts[to].map_or(next, |other: Past| other.or(next))));
    }
}

fn early_reward(reward: u32, price: u32, out: &mut Reporter) {
    let message = format!(
        "this reward comes before its price on {}, so a player can get rid of the price during the wait and keep both",
        out.place(price, reward)
    );
    let help = "put the price first: after a 'wait', a price that cannot be met ends the run";
    out.advise(Code::RewardBeforePrice, reward, Focus::Line, message, help);
}

fn lost_reward(reward: u32, price: u32, trigger: &Trigger, out: &mut Reporter) {
    let place = out.place(price, reward);
    let message =
        format!("this reward waits after its price was taken on {place}, so a player who logs out loses both");
    let help =
        if price == trigger.line { "give the reward before the 'wait'" } else { "move the price after the 'wait'" };
    out.advise(Code::LostReward, reward, Focus::Line, message, help);
}

fn skipped_clean_up(price: u32, skipped: u32, out: &mut Reporter) {
    let place = out.place(skipped, price);
    let message = format!("after a 'wait', a 'take' that finds nothing ends the run, and then {place} does not run");
    let help = "if it only tidies up, put it inside 'when has ...'; if it is a price, test for it with 'if has ...'";
    out.advise(Code::ChangedDefault, price, Focus::Line, message, help);
}
