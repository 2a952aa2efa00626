//! The staff command.

use crate::engine::Cx;
use crate::engine::records::entry::{Entry, State};
use crate::engine::records::slot::Slot;
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Char, Thing, World};

const USAGE: &str = "\
triggers list <target>       its triggers, and how often each has run
triggers counters <target>   its counters and cooldowns, and those of its items
triggers set <target> <counter> <number>
triggers end <target> <cooldown's number>|all
triggers trace <target>      see why each of its triggers does or does not fire
triggers trace off
triggers off|on <target>     switch a record, or 'area [<zone number>]'
triggers top                 the costliest triggers
triggers reload              read areas/world.trg again, all or nothing
A target is 'room', 'zone', a name, a name and an item of theirs (Ann 2.sword),
or a vnum and letter (5100 M).";

pub(super) type Reply = Result<Vec<String>, String>;

impl<W: World> Cx<'_, W> {
    pub fn staff(&mut self, ch: Char, argument: &[u8]) {
        if self.depth() != 0 || !self.w.char(ch).is_some_and(|facts| facts.alive && facts.staff) {
            return;
        }
        let argument = String::from_utf8_lossy(argument).to_ascii_lowercase();
        let words: Vec<_> = argument.split_ascii_whitespace().collect();
        let reply = match words[..] {
            ["list", ref target @ ..] => self.record_named(ch, target).map(|slot| self.list(slot)),
            ["counters", ref target @ ..] => self.thing_named(ch, target).map(|thing| self.show_values(thing)),
            ["set", ref target @ .., counter, value] if !target.is_empty() => {
                self.thing_named(ch, target).and_then(|thing| self.set_counter(ch, thing, counter, value))
            }
            ["end", ref target @ .., which] if !target.is_empty() => {
                self.thing_named(ch, target).and_then(|thing| self.end_cooldowns(ch, thing, which))
            }
            ["trace", "off"] => {
                self.follow(ch, None);
                Ok(vec!["Tracing is off.".into()])
            }
            ["trace", ref target @ ..] => self.record_named(ch, target).map(|slot| {
                self.follow(ch, Some((slot.kind, slot.vnum)));
                vec![format!("Tracing {}.", slot.title())]
            }),
            [switch @ ("on" | "off"), ref target @ ..] => self.switch(ch, switch, target),
            ["top"] => Ok(self.costliest()),
            ["reload"] => Ok(match self.reload() {
                Ok(summary) => vec![format!("Reloaded: {summary}")],
                Err(problems) => problems.into_iter().take(20).chain(["Nothing changed.".into()]).collect(),
            }),
            _ => Ok(USAGE.lines().map(String::from).collect()),
        };
        reply.unwrap_or_else(|why| vec![why]).iter().for_each(|line| self.send_plain(ch, line));
    }

    pub(super) fn log_staff(&mut self, staff: Char, deed: &str) {
        let who = String::from_utf8_lossy(self.w.name(Thing::Char(staff)).unwrap_or_default()).into_owned();
        self.w.log(&format!("STUDIOPROC: {who} {deed}."));
    }

    fn list(&self, slot: &Slot) -> Vec<String> {
        let own = if slot.binding().own.first.is_some() { ", after a hand-written proc" } else { "" };
        let row = |entry: &Entry| {
            let state = match entry.state() {
                state if state.contains(State::BROKEN) => ", off after a fault",
                state if state.contains(State::OFF) => ", off",
                state if state.contains(State::DISPLACED) => ", off while the MUD needs its own proc here",
                _ => "",
            };
            format!(
                "  {}: {} ({} runs{state})",
                self.place_of(entry.trigger.line),
                self.heading(entry),
                entry.runs.get()
            )
        };
        let mut entries: Vec<_> = slot.entries.iter().collect();
        entries.sort_by_key(|entry| entry.trigger.line);
        [format!("{} has {} triggers{own}:", slot.title(), slot.entries.len())]
            .into_iter()
            .chain(entries.into_iter().map(row))
            .collect()
    }

    fn switch(&mut self, ch: Char, switch: &str, target: &[&str]) -> Reply {
        let slots = match *target {
            ["area" | "zone", ref number @ ..] => {
                let here = room_of(self.w, Thing::Char(ch)).map(|room| self.w.zone_number(self.w.zone_of(room)));
                let number = number.first().map_or(here, |word| word.parse().ok()).ok_or("Give the zone's number.")?;
                let in_zone = |slot: &&Slot| {
                    self.w.zone_of_vnum(slot.vnum).is_some_and(|zone| self.w.zone_number(zone) == number)
                };
                self.e.records().all().filter(in_zone).collect()
            }
            _ => vec![self.record_named(ch, target)?],
        };
        let off = switch == "off";
        for slot in &slots {
            slot.entries.iter().for_each(|entry| entry.set(State::OFF, off));
            let switched_off = &mut self.e.loaded.borrow_mut().switched_off;
            if off {
                switched_off.insert((slot.kind, slot.vnum));
            } else {
                switched_off.remove(&(slot.kind, slot.vnum));
            }
        }
        let what = if let [slot] = &slots[..] { slot.title() } else { format!("{} records", slots.len()) };
        self.log_staff(ch, &format!("switched {what} {switch}"));
        Ok(vec![format!("Switched {what} {switch}.")])
    }

    /// From the runs that were timed, up to their first `wait` and with all that they set off.
    fn costliest(&self) -> Vec<String> {
        let slots = self.e.records();
        let total = |entry: &Entry| f64::from(entry.micros.get());
        let each = |entry: &Entry| total(entry) / entry.runs.get() as f64;
        let mut ran: Vec<_> = slots
            .all()
            .flat_map(|slot| slot.entries.iter().map(move |entry| (slot, entry)))
            .filter(|(_, entry)| entry.runs.get() > 0)
            .collect();
        ran.sort_by(|a, b| total(b.1).total_cmp(&total(a.1)));
        let row = |&(slot, entry): &(&Slot, &Entry)| {
            format!(
                "{:>9.2} {:>9} {:>9.1}  {} {} {}",
                total(entry) / 1e3,
                entry.runs.get(),
                each(entry),
                slot.title(),
                self.place_of(entry.trigger.line),
                entry.trigger.event.word()
            )
        };
        let heading =
            self.e.scheduler.last_overload().into_iter().chain(["   all ms      runs   us each  trigger".into()]);
        heading.chain(ran.iter().take(15).map(row)).collect()
    }
}
