//! What players gain and pay, and whether a gain was paid for.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

/// The search for a fair account gives up, in the players' favour, after this many tries.
const MOST_TRIES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Good {
    Item(i32),
    Coins,
    Exp,
    /// Points of any base statistic.
    Stats,
    /// A mob that the zone loaded. Killing it is a price, as for its loot.
    Mob(i32),
    /// A player's first arrival in that room.
    Entry(i32),
}

/// An amount of each good: above zero a gain, below it a price.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<(Good, i64)>", into = "Vec<(Good, i64)>")]
pub struct Goods(BTreeMap<Good, i64>);

impl Goods {
    pub fn get(&self, good: Good) -> i64 {
        self.0.get(&good).copied().unwrap_or(0)
    }

    pub fn add(&mut self, good: Good, amount: i64) {
        match self.get(good).saturating_add(amount) {
            0 => self.0.remove(&good),
            sum => self.0.insert(good, sum),
        };
    }

    pub fn add_all(&mut self, other: &Self, times: i64) {
        other.iter().for_each(|(good, amount)| self.add(good, amount.saturating_mul(times)));
    }

    pub fn minus(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.add_all(other, -1);
        rest
    }

    pub fn iter(&self) -> impl Iterator<Item = (Good, i64)> {
        self.0.iter().map(|(&good, &amount)| (good, amount))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn only(&self, keep: impl Fn(Good, i64) -> bool) -> Self {
        self.iter().filter(|&(good, amount)| keep(good, amount)).collect()
    }

    pub fn gains(&self) -> Self {
        self.only(|_, amount| amount > 0)
    }

    pub fn prices(&self) -> Self {
        self.only(|_, amount| amount < 0)
    }

    /// The better of the two for a player, good by good.
    pub fn best(&self, other: &Self) -> Self {
        let mut best = self.clone();
        best.add_all(&other.minus(self).gains(), 1);
        best
    }

    /// The same rate of exchange in the smallest whole numbers, so that half the price may buy half the reward.
    pub fn smallest(&self) -> Self {
        fn gcd(a: i64, b: i64) -> i64 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        let divisor = self.iter().fold(0, |divisor, (_, amount)| gcd(divisor, amount.abs()));
        self.iter().map(|(good, amount)| (good, amount / divisor)).collect()
    }
}

impl FromIterator<(Good, i64)> for Goods {
    fn from_iter<I: IntoIterator<Item = (Good, i64)>>(amounts: I) -> Self {
        let mut goods = Self::default();
        amounts.into_iter().for_each(|(good, amount)| goods.add(good, amount));
        goods
    }
}

impl From<Vec<(Good, i64)>> for Goods {
    fn from(amounts: Vec<(Good, i64)>) -> Self {
        amounts.into_iter().collect()
    }
}

impl From<Goods> for Vec<(Good, i64)> {
    fn from(goods: Goods) -> Self {
        goods.0.into_iter().collect()
    }
}

/// What the honest play shows that a player may have.
#[derive(Default)]
pub struct Terms {
    /// What was given for nothing.
    pub free: Goods,
    /// Exchanges that may be made any number of times.
    pub trades: Vec<Goods>,
    /// The goods that were a reward or a price. Nothing is known about the others.
    pub judged: HashSet<Good>,
}

impl Terms {
    /// Whether some number of each trade, with the free gifts, would leave a player at least this well off.
    pub fn allow(&self, outcome: &Goods) -> bool {
        let owed = outcome.only(|good, _| self.judged.contains(&good)).minus(&self.free);
        let (mut open, mut seen) = (vec![owed], HashSet::new());
        while let Some(owed) = open.pop() {
            let givers = |good| self.trades.iter().filter(move |trade| trade.get(good) > 0);
            // The good with the fewest sources first: one with none ends this line of search at once.
            let unexplained = owed.iter().filter(|&(_, amount)| amount > 0);
            let Some((good, amount)) = unexplained.min_by_key(|&(good, _)| givers(good).count()) else { return true };
            if seen.len() > MOST_TRIES {
                return true;
            }
            let is_only_source = givers(good).count() == 1;
            for trade in givers(good) {
                let mut rest = owed.clone();
                rest.add_all(trade, if is_only_source { -((amount - 1) / trade.get(good) + 1) } else { -1 });
                if seen.insert(rest.clone()) {
                    open.push(rest);
                }
            }
        }
        false
    }
}
