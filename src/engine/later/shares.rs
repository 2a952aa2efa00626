//! Whose turn it is, when several have more to do than a pulse allows: whoever has had the least work done.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Shares<P> {
    /// Those who want a turn, by the work that they had had when they asked, and then in the order of asking.
    waiting: BTreeMap<(u64, u64), P>,
    asked: u64,
    /// It is kept while anybody waits, so one who has had a long turn gains nothing by asking anew.
    had: FxHashMap<P, u64>,
    /// The last to be given a turn, and the work that they had had. A newcomer starts from that.
    latest: Option<(P, u64)>,
}

impl<P> Default for Shares<P> {
    fn default() -> Self {
        Self { waiting: BTreeMap::new(), asked: 0, had: FxHashMap::default(), latest: None }
    }
}

impl<P: Copy + Eq + Hash> Shares<P> {
    pub fn waiting(&self) -> impl Iterator<Item = &P> {
        self.waiting.values()
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    fn had_by(&self, party: P) -> u64 {
        self.had.get(&party).copied().unwrap_or(0)
    }

    pub fn ask(&mut self, party: P) {
        self.asked += 1;
        self.waiting.insert((self.had_by(party).max(self.latest.map_or(0, |(_, had)| had)), self.asked), party);
    }

    pub fn next(&mut self) -> Option<P> {
        while let Some(((had, _), party)) = self.waiting.pop_first() {
            if had >= self.had_by(party) {
                self.latest = Some((party, had));
                return Some(party);
            }
            // They asked before their last turn was counted.
            self.ask(party);
        }
        None
    }

    /// The latest turn took that much work. With nobody left waiting, all start level again.
    pub fn count(&mut self, work: u32) {
        match self.latest {
            Some((party, had)) if !self.is_empty() => _ = self.had.insert(party, had + u64::from(work)),
            Some(_) => *self = Self::default(),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_whose_turns_are_long_gets_as_much_work_as_one_whose_turns_are_short() {
        let (mut shares, mut done) = (Shares::default(), [0, 0]);
        (0..2).for_each(|party| shares.ask(party));
        for _ in 0..2002 {
            let party: usize = shares.next().unwrap();
            let work = [1000, 1][party];
            shares.ask(party);
            shares.count(work);
            done[party] += work;
        }
        assert_eq!(done, [2000, 2000]);
    }
}
