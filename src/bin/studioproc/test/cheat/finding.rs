//! Writes a cheat out as a short scenario that repeats it.

use std::collections::{BTreeSet, HashSet};
use std::path::{self, Path};

use serde::{Deserialize, Serialize};
use studioproc::lang;
use studioproc::scenario::{self, Outcome, Play, Scenario, Settings, Triggers};

use super::goods::{Good, Goods};
use super::props::Props;
use super::replay::Ending;
use super::script::{Line, numbers};
use super::study::Study;
use super::trick::{Trick, Variation};
use super::{Aim, Proof};
use crate::test::tidy;

#[derive(Serialize, Deserialize)]
pub struct Finding {
    /// The same for one hole, whichever play it was found from.
    pub identity: String,
    /// A whole scenario, whose opening comments say what is wrong.
    pub scenario: Vec<u8>,
}

pub(super) struct Writer<'a> {
    pub scenario: &'a Scenario,
    pub play: &'a Play,
    pub triggers: &'a Triggers,
    pub study: &'a Study,
    pub props: &'a Props<'a>,
}

/// A record of a triggers section.
struct Record<'a> {
    vnum: Option<i32>,
    lines: Vec<lang::Line<'a>>,
}

impl Writer<'_> {
    pub fn hole(&self, aim: Aim, proof: &Proof, tricks: &[Trick], settings: &Settings) -> Finding {
        let trick = proof.variation.trick;
        let (mut comments, expectations) = match aim {
            Aim::Reward(deal) => {
                let rewards = self.study.deals.iter().flat_map(|deal| deal.terms.iter());
                let judged: HashSet<_> = rewards.map(|(good, _)| good).collect();
                let account = proof.cheated.account.only(|good, _| judged.contains(&good));
                let comments = vec![
                    format!("By {}, players get {}.", trick.deed(), self.bargain(&account)),
                    format!("Honest players get at most {}.", self.bargain(&deal.terms)),
                ];
                let goods: BTreeSet<_> = account.iter().chain(deal.terms.iter()).map(|(good, _)| good).collect();
                (comments, goods.into_iter().flat_map(|good| expectations(good, &proof.cheated)).collect())
            }
            Aim::Passage(lock) => {
                let comment = format!("By {}, a player who was stopped gets into room {}.", trick.deed(), lock.to);
                let mut expected = expectations(Good::Entry(lock.to), &proof.cheated);
                expected.retain(|line| !expectations(Good::Entry(lock.to), &proof.honest).contains(line));
                (vec![comment], expected)
            }
        };
        let names: Vec<_> = tricks.iter().map(|trick| trick.name()).collect();
        let others: Vec<_> = tricks.iter().filter(|&&other| other != trick).map(|other| other.deed()).collect();
        if !others.is_empty() {
            comments.push(format!("So they do by {}.", others.join("; by ")));
        }
        comments.extend(self.places(aim).into_iter().map(|place| format!("See {place}")));
        comments.push(format!("If that is meant, write `* cheat: allow {}` above the trigger.", names.join(", ")));

        let write = |ending| self.text(&comments, &proof.variation, &expectations, ending);
        let short = write(Some(&proof.cheated));
        let repeats_it = Scenario::parse(&short, Path::new("")).is_ok_and(|short| {
            short.plays.iter().all(|play| scenario::run(&short, play, settings, &|_| ()).outcome == Outcome::Passed)
        });
        let kind = if let Aim::Reward(_) = aim { "reward" } else { "lock" };
        Finding {
            identity: format!("{kind} {:?} {names:?}", self.places(aim)),
            scenario: if repeats_it { short } else { write(None) },
        }
    }

    pub fn fault(&self, aim: Aim, variation: &Variation, fault: &str) -> Finding {
        let mut comments = vec![format!("By {}, a player would have harmed the MUD:", variation.trick.deed())];
        comments.extend(fault.lines().map(String::from));
        let identity = format!("fault {:?} {fault}", self.places(aim));
        Finding { identity, scenario: self.text(&comments, variation, &[], None) }
    }

    /// Each trigger's file, line and `T` line.
    fn places(&self, aim: Aim) -> Vec<String> {
        let wanted: HashSet<_> = aim.triggers().iter().map(|ran| ran.line).collect();
        let place = |line: lang::Line| {
            let (path, number) = self.triggers.origin(line.number)?;
            Some(format!("{}:{number}: {}", tidy(path), String::from_utf8_lossy(line.text())))
        };
        lang::lines(self.triggers.body()).filter(|line| wanted.contains(&line.number)).filter_map(place).collect()
    }

    /// As in "2 x a blade (#7001) for a nugget (#7000)".
    fn bargain(&self, goods: &Goods) -> String {
        let list = |goods: Goods| {
            let each = |(good, amount): (Good, i64)| {
                let count = if amount.abs() == 1 { String::new() } else { format!("{} x ", amount.abs()) };
                match good {
                    Good::Item(vnum) => count + &self.props.object_name(vnum),
                    Good::Coins => format!("{} copper", amount.abs()),
                    Good::Exp => format!("{} experience", amount.abs()),
                    Good::Stats => format!("{} in statistics", amount.abs()),
                    Good::Mob(vnum) => format!("killing {count}{}", self.props.mob_name(vnum)),
                    Good::Entry(room) => format!("entry to room {room}"),
                }
            };
            let names: Vec<_> = goods.iter().map(each).collect();
            if names.is_empty() { "nothing".into() } else { names.join(" and ") }
        };
        format!("{} for {}", list(goods.gains()), list(goods.prices()))
    }

    /// With an ending, only the part of the zone that the play touched is written.
    fn text(
        &self,
        comments: &[String],
        variation: &Variation,
        expected: &[String],
        ending: Option<&Ending>,
    ) -> Vec<u8> {
        let steps: Vec<_> = variation.script.iter().map(Line::text).collect();
        let source = self.scenario.worlds.get(self.play.world).map_or(&[][..], |section| &section.source);
        let mut world: Vec<_> = lang::lines(source).map(|line| line.text().to_vec()).collect();
        let mut records = if self.triggers.files().next().is_none() { records(self.triggers) } else { Vec::new() };
        if let Some(ending) = ending {
            trim(&mut world, &mut records, &steps, ending);
        }
        let uses =
            |step: &str| steps.iter().any(|text| text.starts_with(format!("{step} {} ", self.props.vnum).as_bytes()));
        let props = self.props.world_lines().into_iter().zip([uses("item"), uses("spawn")]);
        world.extend(props.filter(|(_, used)| *used).map(|(line, _)| line.into()));

        let mut lines: Vec<Vec<u8>> = comments.iter().map(|comment| format!("* {comment}").into()).collect();
        if !world.is_empty() {
            lines.push("== world".into());
            lines.extend(world);
        }
        if self.play.triggers.is_some() {
            lines.push("== triggers".into());
            let whole = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or(path.into());
            lines.extend(self.triggers.files().map(|path| format!("file {}", whole(path).display()).into()));
            lines.extend(records.iter().flat_map(|record| &record.lines).map(|line| line.raw.to_vec()));
        }
        lines.push(format!("== play cheat: {}", variation.trick.deed()).into());
        lines.extend(self.play.host.lines());
        lines.extend(steps);
        lines.extend(expected.iter().map(|line| line.clone().into()));
        lines.into_iter().flat_map(|line| line.into_iter().chain([b'\n'])).collect()
    }
}

/// Lines that say how things ended, as to one good.
fn expectations(good: Good, ending: &Ending) -> Vec<String> {
    let players = ending.players.values();
    match good {
        Good::Item(vnum) => {
            let held = players.filter_map(|player| {
                let count = player.carried.iter().chain(&player.worn).filter(|&&other| other == vnum).count();
                (count > 0).then(|| format!("expect {} has {vnum} {count} times", player.name))
            });
            held.chain([format!("expect world items {vnum} = {}", ending.stock.get(good))]).collect()
        }
        Good::Coins => players.map(|player| format!("expect {} coins = {}", player.name, player.coins)).collect(),
        Good::Exp => players.map(|player| format!("expect {} exp = {}", player.name, player.exp)).collect(),
        Good::Stats => players.map(|player| format!("expect {} stats = {}", player.name, player.stats)).collect(),
        Good::Entry(room) => players
            .filter(|player| player.room == room)
            .map(|player| format!("expect {} in {room}", player.name))
            .collect(),
        Good::Mob(_) => Vec::new(),
    }
}

fn records(triggers: &Triggers) -> Vec<Record<'_>> {
    let mut records = Vec::<Record>::new();
    for line in lang::lines(triggers.body()).filter(lang::Line::has_content) {
        match records.last_mut() {
            Some(record) if !line.text().starts_with(b"#") => record.lines.push(line),
            _ => records.push(Record { vnum: numbers(line.text()).next(), lines: vec![line] }),
        }
    }
    records
}

/// Keeps the rooms that the play went through, the records that ran, and whatever those name.
fn trim(world: &mut Vec<Vec<u8>>, records: &mut Vec<Record>, steps: &[Vec<u8>], ending: &Ending) {
    let is = |line: &[u8], word: &str| {
        line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    let is_loaded_here = |line: &[u8]| numbers(line).nth(1).is_some_and(|room| ending.rooms.contains(&room));
    let mut named: HashSet<_> =
        steps.iter().flat_map(|step| numbers(step)).chain(ending.rooms.iter().copied()).collect();
    named.extend(
        ending.account.iter().filter_map(|(good, _)| if let Good::Item(vnum) = good { Some(vnum) } else { None }),
    );
    named.extend(world.iter().filter(|line| is(line, "load") && is_loaded_here(line)).flat_map(|line| numbers(line)));

    let mut kept = vec![false; records.len()];
    loop {
        let is_wanted = |record: &Record| {
            record.vnum.is_some_and(|vnum| named.contains(&vnum))
                || record.lines.iter().any(|line| ending.triggers.contains(&line.number))
        };
        let fresh: Vec<_> = (0..records.len()).filter(|&nth| !kept[nth] && is_wanted(&records[nth])).collect();
        if fresh.is_empty() {
            break;
        }
        for nth in fresh {
            kept[nth] = true;
            named.extend(records[nth].lines.iter().flat_map(|line| numbers(line.text())));
        }
    }
    let mut kept = kept.into_iter();
    records.retain(|_| kept.next().unwrap_or_default());
    world.retain(|line| match numbers(line).next() {
        Some(_) if is(line, "load") => is_loaded_here(line),
        Some(vnum) if !is(line, "spell") => named.contains(&vnum),
        _ => true,
    });
}
