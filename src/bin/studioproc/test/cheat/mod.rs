//! `studioproc test --cheat`: replays an honest play with a cheating player's variations.
//!
//! It never looks at what a trigger says, only at what comes of it. `study` learns from the honest
//! play what each reward costs and where players are stopped, `vary` writes the variations, and this
//! file keeps those that end better than the honest terms allow.

mod accounts;
mod allow;
mod finding;
mod goods;
mod nearby;
mod props;
mod replay;
mod script;
mod study;
mod trick;
mod vary;

use std::collections::HashSet;
use std::io;

use allow::Allowances;
pub use finding::Finding;
use finding::Writer;
use goods::{Good, Terms};
use props::Props;
use replay::{Ending, Game, Outcome, Ran};
use script::{Line, Script};
use serde::{Deserialize, Serialize};
use studioproc::scenario::{self, Play, Scenario, Session, Settings};
use studioproc::stub::Child;
use study::{Deal, Lock, Study};
use trick::{Trick, Variation};
use vary::Cheater;

/// A cheat is run with this many other seeds, and must do better than honesty with the second
/// number of them. Otherwise it was luck.
const LUCK: (u64, i32) = (12, 5);

/// What came of cheating at one play.
#[derive(Default, Serialize, Deserialize)]
pub struct Search {
    pub rewards: usize,
    pub locks: usize,
    pub variations: usize,
    pub findings: Vec<Finding>,
}

/// What a cheater is after.
#[derive(Clone, Copy)]
enum Aim<'a> {
    Reward(&'a Deal),
    Passage(&'a Lock),
}

impl<'a> Aim<'a> {
    fn step(self) -> usize {
        match self {
            Self::Reward(deal) => deal.episode.steps.start,
            Self::Passage(lock) => lock.step,
        }
    }

    fn triggers(self) -> &'a [Ran] {
        match self {
            Self::Reward(deal) => &deal.triggers,
            Self::Passage(lock) => &lock.triggers,
        }
    }
}

/// A cheat that worked, with what came of it and of the same play without the cheating.
struct Proof {
    variation: Variation,
    cheated: Ending,
    honest: Ending,
}

/// Runs on the game thread, after the play has passed.
pub fn search(scenario: &Scenario, play: &Play, settings: &Settings, timeout: u32) -> io::Result<Search> {
    let Some(triggers) = play.triggers.and_then(|index| scenario.triggers.get(index)).or(settings.triggers.as_ref())
    else {
        return Ok(Search::default());
    };
    let allowances = Allowances::read(triggers).map_err(io::Error::other)?;
    let own_world = scenario.worlds.get(play.world).map(|section| &section.world);
    let props = Props::new(own_world.into_iter().chain(settings.world).collect(), play);
    let (staged, staged_play) = props.added_to(scenario, play).map_err(io::Error::other)?;
    let nearby = settings.world.map(|world| nearby::nearby(world, play, triggers));
    let smaller = Settings { world: nearby.as_ref(), ..settings.clone() };
    // A play that goes further afield, as through a portal, gets the whole world.
    let fits = || scenario::run(scenario, play, &smaller, &|_| ()).outcome == scenario::Outcome::Passed;
    let session = Session::boot(&staged, &staged_play, if nearby.is_some() && fits() { &smaller } else { settings })
        .map_err(|stop| io::Error::other(stop.into_text()))?;
    let mut game = Game { session, accomplice: props.accomplice.clone(), beast: props.beast.clone(), timeout };
    Child::prepare_for_many();
    let study = Study::new(&mut game, script::honest(play))?;
    let cheater = Cheater { study: &study, props: &props };
    let writer = Writer { scenario, play, triggers, study: &study, props: &props };
    let mut judge = Judge { game, study: &study, allowances };

    // Getting into a room for nothing is no reward, and a reward that no trigger gave is the MUD's own affair.
    let is_worth_trying =
        |deal: &&Deal| !deal.triggers.is_empty() && deal.terms.iter().any(|(good, _)| !matches!(good, Good::Entry(_)));
    let aims = study.deals.iter().filter(is_worth_trying).map(Aim::Reward).chain(study.locks.iter().map(Aim::Passage));
    let (mut search, mut tried, mut proofs) = (Search::default(), HashSet::new(), Vec::new());
    for aim in aims {
        let lines: Vec<_> = aim.triggers().iter().map(|ran| ran.line).collect();
        let terms: Option<Vec<_>> = match aim {
            Aim::Reward(deal) => Some(deal.terms.iter().map(|(good, amount)| (good, amount > 0)).collect()),
            Aim::Passage(_) => None,
        };
        // A player may have come to hold other things since they were last stopped here.
        let holds = study.deed(aim.step()).filter(|_| terms.is_none()).map(|deed| deed.before.carried.is_empty());
        if !tried.insert((study.script[aim.step()].text(), lines, terms, holds)) {
            continue;
        }
        let (count, mut variations) = match aim {
            Aim::Reward(deal) => (&mut search.rewards, cheater.on_deal(deal)),
            Aim::Passage(lock) => (&mut search.locks, cheater.on_lock(lock)),
        };
        *count += 1;
        variations.sort_by_key(|variation| variation.trick as u8);
        let (mut first, mut tricks) = (None, Vec::new());
        for variation in variations {
            let is_settled = |trick| tricks.contains(&trick) || judge.allowances.cover(aim.triggers(), trick);
            if variation.tricks().any(is_settled) {
                continue;
            }
            search.variations += 1;
            match judge.game.outcome(&variation.script, None)? {
                Outcome::Impossible => {}
                Outcome::Fault(fault) => {
                    search.findings.push(writer.fault(aim, &variation, &fault));
                    tricks.push(variation.trick);
                }
                Outcome::Ended(cheated) => {
                    if let Some(proof) = judge.proof(aim, variation, cheated)?
                        && !judge.is_luck(aim, &proof.variation)?
                    {
                        tricks.push(proof.variation.trick);
                        first.get_or_insert(proof);
                    }
                }
            }
        }
        if let Some(proof) = first {
            proofs.push((aim, judge.shorten(aim, proof)?, tricks));
        }
    }
    // A process has one game at a time, and each finding is run as it will be printed.
    drop(judge);
    search.findings.extend(proofs.iter().map(|(aim, proof, tricks)| writer.hole(*aim, proof, tricks, settings)));
    Ok(search)
}

struct Judge<'a> {
    game: Game,
    study: &'a Study,
    allowances: Allowances,
}

impl Judge<'_> {
    /// What the honest play allows a player who has got as far as this deal.
    fn terms(&self, reached: &Deal, trick: Trick) -> Terms {
        let players = if matches!(trick, Trick::Give | Trick::Group | Trick::Second) { 2 } else { 1 };
        let mut terms = Terms::default();
        for deal in &self.study.deals {
            terms.judged.extend(deal.terms.iter().map(|(good, _)| good));
            if [trick, Trick::Repeat].iter().any(|&trick| self.allowances.cover(&deal.triggers, trick)) {
                terms.trades.extend(deal.terms.gains().iter().map(|gain| [gain].into_iter().collect()));
            } else if deal.terms.prices().is_empty() {
                let is_reached = deal.episode.steps.start <= reached.episode.steps.start;
                terms.free.add_all(&deal.terms.only(|good, _| is_reached || matches!(good, Good::Entry(_))), players);
            } else {
                terms.trades.push(deal.terms.smallest());
                // Everybody who was there shares in a kill.
                if players > 1 && deal.terms.prices().iter().all(|(good, _)| matches!(good, Good::Mob(_))) {
                    let mut shared = deal.terms.clone();
                    shared.add_all(&deal.terms.gains(), players - 1);
                    terms.trades.push(shared);
                }
            }
        }
        terms.trades.sort();
        terms.trades.dedup();
        terms
    }

    /// Whether somebody has what the cheater is after.
    fn is_won(&self, aim: Aim, trick: Trick, ending: &Ending) -> bool {
        match aim {
            Aim::Reward(deal) => !self.terms(deal, trick).allow(&ending.account),
            Aim::Passage(lock) => {
                let name = self.trespasser(lock, trick);
                ending.players.get(&name).is_some_and(|player| player.room == lock.to)
            }
        }
    }

    fn trespasser(&self, lock: &Lock, trick: Trick) -> String {
        let own = self.study.deed(lock.step).filter(|_| trick != Trick::Second);
        own.map_or(&self.game.accomplice, |deed| &deed.before.name).to_lowercase()
    }

    /// The cheat counts only if the same play, taking as long, does not end so without it.
    fn proof(&mut self, aim: Aim, variation: Variation, cheated: Ending) -> io::Result<Option<Proof>> {
        if !self.is_won(aim, variation.trick, &cheated) {
            return Ok(None);
        }
        let Outcome::Ended(honest) = self.game.outcome(&script::without_cheating(&variation.script), None)? else {
            return Ok(None);
        };
        // One who paid their way, or left behind what they were stopped for, has not cheated.
        let has_paid = matches!(aim, Aim::Passage(lock) if {
            let name = self.trespasser(lock, variation.trick);
            let objects = |ending: &Ending| {
                ending.players.get(&name).map(|player| player.carried.len() + player.worn.len() + player.packed.len())
            };
            !cheated.account.minus(&honest.account).prices().is_empty() || objects(&cheated) < objects(&honest)
        });
        Ok((!has_paid && !self.is_won(aim, variation.trick, &honest)).then_some(Proof { variation, cheated, honest }))
    }

    fn is_luck(&mut self, aim: Aim, variation: &Variation) -> io::Result<bool> {
        let honest = script::without_cheating(&variation.script);
        let mut lead = 0;
        for seed in 1..=LUCK.0 {
            for (script, sign) in [(&variation.script, 1), (&honest, -1)] {
                if let Outcome::Ended(ending) = self.game.outcome(script, Some(seed << 40))? {
                    lead += sign * i32::from(self.is_won(aim, variation.trick, &ending));
                }
            }
            // A lead in every run so far is enough.
            if lead == LUCK.1 && seed == LUCK.1 as u64 {
                break;
            }
        }
        Ok(lead < LUCK.1)
    }

    /// Takes out the honest steps that the cheat does not need, in ever smaller runs.
    fn shorten(&mut self, aim: Aim, mut proof: Proof) -> io::Result<Proof> {
        let mut run = proof.variation.script.len().next_power_of_two();
        while run > 0 {
            let mut end = proof.variation.script.len();
            while end > 0 {
                let (script, start) = (&proof.variation.script, end.saturating_sub(run));
                // Pauses after the cheat stay, or a price that is only late would seem unpaid.
                let is_needed = |(step, line): &(usize, &Line)| match line {
                    Line::Honest(_) => !(start..end).contains(step),
                    Line::Pause(_) => !(start..end).contains(step) || script[..*step].iter().any(Line::is_key),
                    _ => true,
                };
                let shorter: Script =
                    script.iter().enumerate().filter(is_needed).map(|(_, line)| line.clone()).collect();
                if shorter.len() < script.len()
                    && let Outcome::Ended(cheated) = self.game.outcome(&shorter, None)?
                    && let Some(better) =
                        self.proof(aim, Variation { script: shorter, ..proof.variation.clone() }, cheated)?
                {
                    proof = better;
                }
                end = start;
            }
            run /= 2;
        }
        proof.variation.script = script::joined(proof.variation.script);
        Ok(proof)
    }
}
