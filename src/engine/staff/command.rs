//! The staff command.

use crate::engine::Cx;
use crate::engine::records::slot::{Entry, SAMPLE_EVERY, Slot, State};
use crate::engine::whereabouts::room_of;
use crate::lang::*;
use crate::world::{Char, Place, Room, Thing, World};

const USAGE: &str = "\
triggers list <target>       its triggers, and how often each has run
triggers counters <target>   its counters; also for a player, or 'zone'
triggers trace <target>      see why each of its triggers does or does not fire
triggers trace off
triggers off|on <target>     switch a record, or 'area [<zone number>]'
triggers top                 the costliest triggers
triggers reload              read areas/world.trg again, all or nothing
A target is 'room', a mob or object here by name, or a vnum and letter: 5100 M";

type Reply = Result<Vec<String>, String>;

impl<'a, W: World> Cx<'a, W> {
    pub fn staff(&mut self, ch: Char, argument: &[u8]) {
        if self.depth() != 0 || !self.w.char(ch).is_some_and(|facts| facts.alive && facts.staff) {
            return;
        }
        let argument = String::from_utf8_lossy(argument).to_ascii_lowercase();
        let words: Vec<_> = argument.split_ascii_whitespace().collect();
        let reply = match words[..] {
            ["list", ref target @ ..] => self.record_named(ch, target).map(|slot| self.list(slot)),
            ["counters", ref target @ ..] => self.thing_named(ch, target).map(|thing| self.counters(thing)),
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

    /// `5100 m`, `#5100 m` or `m 5100`.
    fn prototype_named(words: &[&str]) -> Option<(Kind, i32)> {
        let kind = |word: &str| {
            Kind::from_word(word.as_bytes()).or(word
                .bytes()
                .next()
                .filter(|_| word.len() == 1)
                .and_then(Kind::from_letter))
        };
        let pair = |letter, vnum: &str| Some((kind(letter)?, vnum.trim_start_matches('#').parse().ok()?));
        if let [first, second] = *words { pair(second, first).or(pair(first, second)) } else { None }
    }

    fn thing_named(&mut self, ch: Char, words: &[&str]) -> Result<Thing, String> {
        let here = room_of(self.w, Thing::Char(ch)).ok_or("You are nowhere.")?;
        if let Some((kind, vnum)) = Self::prototype_named(words) {
            return self
                .instances(kind, vnum, 1)
                .first()
                .copied()
                .ok_or(format!("There is no live {} {vnum}.", kind.word()));
        }
        match *words {
            [] | ["room" | "here"] => Ok(Thing::Room(here)),
            ["zone"] => Ok(Thing::Zone(self.w.zone_of(here))),
            [name] => self.find_by_name(ch, here, name.as_bytes()).ok_or(format!("You see no '{name}' here.")),
            _ => Err("A target is 'room', one name, or a vnum and letter such as 5100 M.".into()),
        }
    }

    /// Somebody here, something here or in hand, or a player anywhere.
    fn find_by_name(&self, ch: Char, here: Room, name: &[u8]) -> Option<Thing> {
        let answers = |thing: &Thing| {
            self.w.keywords(*thing).split(u8::is_ascii_whitespace).any(|word| word.eq_ignore_ascii_case(name))
        };
        let objs = [Place::Carried(ch), Place::Worn(ch), Place::Floor(here)]
            .into_iter()
            .flat_map(|place| self.w.contents(place))
            .map(Thing::Obj);
        let players = self
            .w
            .all_chars()
            .filter(|&(other, proto)| proto.is_none() && self.w.can_see(ch, other))
            .map(|(other, _)| Thing::Char(other));
        self.w.find_named(ch, name).map(Thing::Char).or_else(|| objs.chain(players).find(answers))
    }

    fn record_named(&mut self, ch: Char, words: &[&str]) -> Result<&'a Slot, String> {
        let slot = match Self::prototype_named(words) {
            Some((kind, vnum)) => self.w.index_of(kind, vnum).and_then(|index| self.e.records().get(kind, index)),
            None => self.thing_named(ch, words).map(|thing| self.slot_of(thing))?,
        };
        slot.ok_or("That has no triggers.".into())
    }

    fn list(&self, slot: &Slot) -> Vec<String> {
        let own = if slot.binding().own.first.is_some() { ", after a hand-written proc" } else { "" };
        let row = |entry: &Entry| {
            let state = match entry.state() {
                state if state.contains(State::BROKEN) => ", off after a fault",
                state if state.contains(State::OFF) => ", off",
                _ => "",
            };
            format!(
                "  line {}: {} ({} runs{state})",
                entry.trigger.line,
                self.quote(entry.trigger.line, entry.trigger.event.word()),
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

    fn counters(&self, thing: Thing) -> Vec<String> {
        let loaded = self.e.loaded.borrow();
        let name = |key: Key| {
            let known = loaded
                .counters
                .get(&key)
                .or_else(|| loaded.counters.iter().find(|(full, _)| full.short() == key).map(|(_, name)| name));
            known.map_or(format!("(no longer in the file: {:x})", key.bits()), |name| {
                String::from_utf8_lossy(name).into()
            })
        };
        let counters = self.values(thing).into_iter().filter(|(key, ..)| key.kind() == KeyKind::Counter);
        let mut rows: Vec<_> = counters.map(|(key, value, _)| format!("  {} = {value}", name(key))).collect();
        rows.sort();
        rows.insert(0, if rows.is_empty() { "No counters are set." } else { "Counters:" }.into());
        rows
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
        let who = String::from_utf8_lossy(self.w.name(Thing::Char(ch)).unwrap_or_default()).into_owned();
        self.w.log(&format!("STUDIOPROC: {who} switched {what} {switch}."));
        Ok(vec![format!("Switched {what} {switch}.")])
    }

    /// From the runs that were timed, up to their first `wait` and with all that they set off.
    fn costliest(&self) -> Vec<String> {
        let slots = self.e.records();
        let each =
            |entry: &Entry| f64::from(entry.sampled_micros.get()) / entry.runs.get().div_ceil(SAMPLE_EVERY) as f64;
        let total = |entry: &Entry| each(entry) * entry.runs.get() as f64;
        let mut ran: Vec<_> = slots
            .all()
            .flat_map(|slot| slot.entries.iter().map(move |entry| (slot, entry)))
            .filter(|(_, entry)| entry.runs.get() > 0)
            .collect();
        ran.sort_by(|a, b| total(b.1).total_cmp(&total(a.1)));
        let row = |&(slot, entry): &(&Slot, &Entry)| {
            format!(
                "{:>9.2} {:>9} {:>9.1}  {} line {} {}",
                total(entry) / 1e3,
                entry.runs.get(),
                each(entry),
                slot.title(),
                entry.trigger.line,
                entry.trigger.event.word()
            )
        };
        ["   all ms      runs   us each  trigger".into()].into_iter().chain(ran.iter().take(15).map(row)).collect()
    }
}
