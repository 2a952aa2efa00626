//! Reads an honest play: what was given and for what price, and where a player was stopped.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::ops::Range;

use studioproc::lang::Dir;
use studioproc::scenario::Step;
use studioproc::stub::DIRECTIONS;

use super::goods::{Good, Goods};
use super::replay::{Game, Moment, Player, Ran};
use super::script::{Line, Script};

/// The play is run with this many other seeds to see whether dice decide a reward, and if so
/// with the second number, to see how large the reward can be.
const SEEDS: (u64, u64) = (4, 24);

/// A step that set something off, with the steps that follow it up to its last effect on the account.
#[derive(Clone)]
pub struct Episode {
    pub steps: Range<usize>,
    pub change: Goods,
}

/// A reward, and what was paid for it.
pub struct Deal {
    pub episode: Episode,
    /// The earlier episodes without which there was no reward, each kind once.
    pub payments: Vec<Episode>,
    /// Rewards and prices together, at the best that the dice gave.
    pub terms: Goods,
    pub triggers: Vec<Ran>,
}

/// A step at which a player tried to reach a room and did not.
pub struct Lock {
    pub step: usize,
    pub to: i32,
    /// The direction, if they were walking.
    pub dir: Option<usize>,
    /// Whether it was a door that stopped them, which a trigger later opened.
    pub is_door: bool,
    pub triggers: Vec<Ran>,
}

pub struct Study {
    pub script: Script,
    /// One for each line of the script.
    pub moments: Vec<Moment>,
    pub deals: Vec<Deal>,
    pub locks: Vec<Lock>,
    /// The rooms that are behind a lock, or that a trigger takes players to. Getting there is a reward.
    pub prized_rooms: BTreeSet<i32>,
}

/// A step of the honest play, with the player who took it as they were before and after.
pub struct Deed<'a> {
    pub before: &'a Player,
    pub after: &'a Player,
    /// What they typed; nothing for a login.
    pub typed: Option<Vec<u8>>,
    pub verb: &'a str,
}

impl Deed<'_> {
    pub fn direction(&self) -> Option<usize> {
        let diagonal = Dir::SHORT.iter().find(|(short, _)| *short == self.verb).map(|&(_, dir)| dir as usize);
        diagonal.or_else(|| DIRECTIONS.iter().position(|name| *name == self.verb))
    }
}

impl Study {
    pub fn new(game: &mut Game, script: Script) -> io::Result<Self> {
        let moments = game.survey(&script, None)?.map_err(io::Error::other)?;
        let mut study = Self { script, moments, deals: Vec::new(), locks: Vec::new(), prized_rooms: BTreeSet::new() };
        study.find_locks();
        study.find_deals(game)?;
        Ok(study)
    }

    pub fn deed(&self, step: usize) -> Option<Deed<'_>> {
        let (who, typed) = match self.script[step].step().ok()? {
            Step::Type { who, line } => (who, Some(line)),
            Step::Player { name: who, .. } | Step::Relog(who) => (who, None),
            _ => return None,
        };
        let player = |step: usize| self.moments[step].players.get(&who.to_lowercase());
        let after = player(step)?;
        let before = step.checked_sub(1).and_then(player).unwrap_or(after);
        Some(Deed { before, after, typed, verb: self.moments[step].verb.as_deref().unwrap_or_default() })
    }

    fn commands(&self) -> impl Iterator<Item = (usize, Deed<'_>)> {
        (0..self.script.len()).filter_map(|step| Some((step, self.deed(step).filter(|deed| deed.typed.is_some())?)))
    }

    /// The triggers that somebody set off in these steps.
    fn triggers(&self, steps: Range<usize>) -> Vec<Ran> {
        let mut triggers: Vec<_> =
            self.moments[steps].iter().flat_map(|moment| &moment.ran).filter(|ran| !ran.timed).copied().collect();
        triggers.sort_by_key(|ran| (ran.line, ran.mob));
        triggers.dedup_by_key(|ran| (ran.line, ran.mob));
        triggers
    }

    fn find_locks(&mut self) {
        // Where each command that is no direction has been seen to lead from each room.
        let passages: HashMap<_, _> = self
            .commands()
            .filter(|(_, deed)| deed.direction().is_none() && deed.verb != "flee")
            .filter(|(_, deed)| deed.before.room != deed.after.room)
            .map(|(_, deed)| ((deed.before.room, deed.typed), deed.after.room))
            .collect();
        let lock = |(step, deed): (usize, Deed)| {
            let (room, dir) = (deed.before.room, deed.direction());
            let way = deed.before.ways.iter().find(|way| Some(way.dir) == dir);
            let to = way.map(|way| way.to).or_else(|| passages.get(&(room, deed.typed.clone())).copied())?;
            let is_door = way.is_some_and(|way| way.closed);
            let triggers = match dir {
                Some(dir) if is_door => self.door_openers(step, room, dir),
                _ => self.triggers(step..step + 1),
            };
            // "Are you sure?" is no lock, and neither is a ferry that takes a moment to leave.
            let next = (step + 1..self.script.len()).find(|&next| !matches!(self.script[next], Line::Pause(_)));
            let until = next.map_or(self.script.len(), |next| {
                next + usize::from(self.script[next].text() == self.script[step].text())
            });
            let name = deed.before.name.to_lowercase();
            let stayed = |moment: &Moment| moment.players.get(&name).is_some_and(|player| player.room == room);
            (to != room && !triggers.is_empty() && self.moments[step..until].iter().all(stayed)).then_some(Lock {
                step,
                to,
                dir,
                is_door,
                triggers,
            })
        };
        self.locks = self.commands().filter_map(lock).collect();
        self.prized_rooms.extend(self.locks.iter().filter(|lock| !lock.is_door).map(|lock| lock.to));
    }

    /// The triggers that ran just before this door was next seen open, unless a player opened it by hand.
    fn door_openers(&self, from: usize, room: i32, dir: usize) -> Vec<Ran> {
        let mut last_closed = from;
        for (step, moment) in self.moments.iter().enumerate().skip(from) {
            if moment.verb.as_deref() == Some("open") {
                break;
            }
            let ways = moment.players.values().filter(|player| player.room == room).flat_map(|player| &player.ways);
            match ways.into_iter().find(|way| way.dir == dir) {
                Some(way) if way.closed => last_closed = step,
                Some(_) => {
                    let start = (from..=last_closed + 1).rfind(|&start| self.starts_episode(start));
                    return self.triggers(start.unwrap_or(last_closed)..step + 1);
                }
                None => {}
            }
        }
        Vec::new()
    }

    /// A step at which nothing happened, such as a `look` during a wait, belongs to the episode before it.
    fn starts_episode(&self, step: usize) -> bool {
        let moment = &self.moments[step];
        let attacks = matches!(moment.verb.as_deref(), Some("kill" | "hit"));
        let acts = attacks || !moment.change.is_empty() || moment.ran.iter().any(|ran| !ran.timed);
        step == 0 || acts && !matches!(self.script[step], Line::Pause(_))
    }

    /// What changed in those steps of a run of this play.
    fn change(&self, moments: &[Moment], steps: Range<usize>) -> Goods {
        let changes = moments[steps].iter().flat_map(|moment| moment.change.iter());
        changes.filter(|(good, _)| !matches!(good, Good::Entry(room) if !self.prized_rooms.contains(room))).collect()
    }

    fn find_deals(&mut self, game: &mut Game) -> io::Result<()> {
        let starts: Vec<_> = (0..self.script.len()).filter(|&step| self.starts_episode(step)).collect();
        let ends = starts.iter().skip(1).copied().chain([self.script.len()]);
        let spans: Vec<_> = starts.iter().zip(ends).map(|(&start, end)| start..end).collect();
        for span in &spans {
            if self.deed(span.start).is_some_and(|deed| deed.direction().is_none() && deed.verb != "flee") {
                let changes = self.moments[span.clone()].iter().flat_map(|moment| moment.change.iter());
                self.prized_rooms.extend(
                    changes.filter_map(|(good, _)| if let Good::Entry(room) = good { Some(room) } else { None }),
                );
            }
        }

        let (mut rewarded, mut payments) = (Vec::new(), Vec::new());
        for span in spans {
            let change = self.change(&self.moments, span.clone());
            let Some(last) = span.clone().rfind(|&step| !self.change(&self.moments, step..step + 1).is_empty()) else {
                continue;
            };
            let episode = Episode { steps: span.start..last + 1, change: change.clone() };
            if !change.gains().is_empty() {
                let triggers = self.triggers(episode.steps.clone());
                self.deals.push(Deal { episode, payments: Vec::new(), terms: change, triggers });
                rewarded.push(span);
            } else if !change.is_empty() {
                payments.push(episode);
            }
        }
        let Some(last) = rewarded.last() else { return Ok(()) };
        let script = self.script[..last.end].to_vec();

        self.allow_for_dice(game, &script, &rewarded)?;

        // A hundred kills towards one bounty are asked about once.
        let mut answers = HashMap::new();
        for payment in payments.into_iter().filter(|payment| payment.steps.start < last.start) {
            let start = payment.steps.start;
            let next = rewarded.partition_point(|span| span.start < start);
            let (bought, is_new) = match answers.entry((next, script[start].text(), payment.change.clone())) {
                Entry::Occupied(known) => (*known.get(), false),
                Entry::Vacant(unknown) => (*unknown.insert(self.bought_by(game, &script, start, &rewarded)?), true),
            };
            let triggers = self.triggers(payment.steps.clone());
            let Some(deal) = bought.map(|nth| &mut self.deals[nth]) else { continue };
            deal.terms.add_all(&payment.change, 1);
            if is_new {
                deal.triggers.extend(triggers);
                deal.payments.push(payment);
            }
        }
        Ok(())
    }

    /// Raises each deal's terms to the best that other rolls of the dice give.
    fn allow_for_dice(&mut self, game: &mut Game, script: &[Line], rewarded: &[Range<usize>]) -> io::Result<()> {
        let mut dice_matter = false;
        for seed in 1..=SEEDS.1 {
            if seed > SEEDS.0 && !dice_matter {
                break;
            }
            // Not the small seeds that a builder may have chosen.
            let Ok(moments) = game.survey(script, Some(seed << 32))? else { continue };
            for (nth, span) in rewarded.iter().enumerate() {
                let change = self.change(&moments, span.clone());
                let deal = &mut self.deals[nth];
                dice_matter |= change != deal.episode.change;
                if !change.gains().is_empty() {
                    deal.terms = deal.terms.best(&change);
                }
            }
        }
        Ok(())
    }

    /// A loss is the price of the first reward that does not come without the step that led to it.
    fn bought_by(
        &self,
        game: &mut Game,
        script: &[Line],
        step: usize,
        rewarded: &[Range<usize>],
    ) -> io::Result<Option<usize>> {
        let mut unpaid = script.to_vec();
        unpaid[step] = Line::Pause(unpaid[step].pulses());
        let Ok(moments) = game.survey(&unpaid, None)? else { return Ok(None) };
        Ok(rewarded.iter().zip(&self.deals).position(|(span, deal)| {
            // A guard who has been paid lets one by without any trigger running.
            let is_entry = deal.terms.iter().any(|(good, _)| matches!(good, Good::Entry(_)));
            span.start > step
                && (is_entry || !deal.triggers.is_empty())
                && self.change(&moments, span.clone()).gains().is_empty()
        }))
    }
}
