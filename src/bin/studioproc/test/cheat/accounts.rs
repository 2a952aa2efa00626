//! Keeps the players' joint account through a play.
//!
//! Players share: what one of them or a pet holds counts for all, and so does what lies about,
//! since it can be picked up again. What the scenario's own steps hand out is left off the account.

use std::collections::{HashMap, HashSet};

use studioproc::scenario::{Step, Whereabouts};
use studioproc::stub::{Census, CharId};

use super::goods::{Good, Goods};

struct Mob {
    vnum: i32,
    /// What it was loaded with. Looting that is the game's own reward, not a trigger's.
    own: Goods,
    holds: Goods,
    from_zone: bool,
}

#[derive(Default)]
pub struct Accounts {
    /// What each player and pet holds. One who has quit keeps it.
    party: HashMap<CharId, Goods>,
    mobs: HashMap<CharId, Mob>,
    lying: Goods,
    visited: HashSet<(CharId, i32)>,
    has_quit: HashSet<CharId>,
}

impl Accounts {
    pub fn open(census: &Census) -> Self {
        let mut accounts = Self::default();
        accounts.update(&Step::Reboot(None), census, None);
        accounts
    }

    pub fn note_quit(&mut self, who: CharId) {
        self.has_quit.insert(who);
    }

    /// What a mob has been given, and still holds.
    pub fn takings(&self, mob: CharId) -> Goods {
        self.mobs.get(&mob).map(|mob| mob.holds.minus(&mob.own).gains()).unwrap_or_default()
    }

    /// What the players gained and paid in the step that has just been taken. The arrivals of
    /// `accomplice` are not counted: a door that was paid for opens to everybody.
    pub fn update(&mut self, step: &Step, census: &Census, accomplice: Option<CharId>) -> Goods {
        let restocks = matches!(step, Step::Reboot(_) | Step::Reset(_) | Step::Spawn { .. });
        let (mut holdings, lying) = holdings(census);
        let mut change = if restocks { Goods::default() } else { lying.minus(&self.lying) };
        self.lying = lying;
        let mut handed_out = match step {
            Step::Player { sheet, .. } => Some((Good::Coins, i64::from(sheet.coins))),
            Step::Item { vnum, .. } => Some((Good::Item(*vnum), 1)),
            _ => None,
        };

        let mut here = HashSet::new();
        for resident in &census.residents {
            let id = resident.id();
            let mut holds = holdings.remove(&id).unwrap_or_default();
            here.insert(id);
            if id.is_player() {
                holds.add(Good::Exp, resident.exp.into());
                holds.add(Good::Stats, resident.stats.into());
                self.has_quit.remove(&id);
                let is_known = self.party.contains_key(&id);
                if self.visited.insert((id, resident.room)) && is_known && Some(id) != accomplice {
                    change.add(Good::Entry(resident.room), 1);
                }
                change.add_all(&holds.minus(self.party.entry(id).or_default()), 1);
                self.party.insert(id, holds);
            } else if resident.master().is_some_and(CharId::is_player) || self.party.contains_key(&id) {
                self.mobs.remove(&id);
                if let Some(before) = self.party.insert(id, holds.clone()) {
                    change.add_all(&holds.minus(&before), 1);
                }
            } else {
                let first_sight =
                    || Mob { vnum: resident.vnum, own: holds.clone(), holds: holds.clone(), from_zone: restocks };
                let mob = self.mobs.entry(id).or_insert_with(first_sight);
                if let (Step::Item { place, .. }, Some((good, _))) = (step, handed_out)
                    && !matches!(place, Whereabouts::Room(_))
                    && holds.get(good) > mob.holds.get(good)
                {
                    mob.own.add(good, 1);
                    handed_out = None;
                }
                mob.holds = holds;
            }
        }
        if let Step::Player { .. } | Step::Stat { .. } = step {
            change = change.only(|good, _| good != Good::Stats);
        }
        if let Some((good, amount)) = handed_out {
            change.add(good, -amount.min(change.get(good)).max(0));
        }

        for (_, holds) in self.party.iter_mut().filter(|(id, _)| !here.contains(id) && !self.has_quit.contains(id)) {
            let lost = holds.only(|good, _| !matches!(good, Good::Exp | Good::Stats));
            change.add_all(&lost, if restocks { 0 } else { -1 });
            holds.add_all(&lost, -1);
        }
        for (_, mob) in self.mobs.extract_if(|id, _| !here.contains(id)).filter(|_| !restocks) {
            for (good, amount) in mob.own.iter() {
                change.add(good, -amount.min(mob.holds.get(good)).min(change.get(good)).max(0));
            }
            change.add(Good::Mob(mob.vnum), -i64::from(mob.from_zone));
        }
        change
    }
}

/// What each character holds, and what lies about.
fn holdings(census: &Census) -> (HashMap<CharId, Goods>, Goods) {
    let purses = census.residents.iter().map(|ch| (ch.id(), Goods::from_iter([(Good::Coins, ch.coins.into())])));
    let (mut held, mut lying): (HashMap<_, _>, _) = (purses.collect(), Goods::default());
    for object in census.belongings.iter().filter(|object| object.portable) {
        let goods = object.holder().map_or(&mut lying, |holder| held.entry(holder).or_default());
        match object.coins {
            0 => goods.add(Good::Item(object.vnum), 1),
            coins => goods.add(Good::Coins, coins.into()),
        }
    }
    (held, lying)
}
