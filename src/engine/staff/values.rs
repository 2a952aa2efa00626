//! `triggers counters`, `triggers set` and `triggers end`: reading and mending what is stored.

use rustc_hash::FxHashMap;

use super::command::Reply;
use crate::engine::Cx;
use crate::engine::run::cooldowns::cooldown_key;
use crate::lang::limits::PULSES_PER_SECOND;
use crate::lang::*;
use crate::world::{Char, Full, Keep, Thing, World, pulses_until};

/// The host's output buffer is not endless, and a player may carry thousands of things.
const MOST_ITEMS: usize = 60;

/// By short key, because that is all that an object keeps.
type Names = FxHashMap<Key, String>;

impl<W: World> Cx<'_, W> {
    pub(super) fn show_values(&mut self, thing: Thing) -> Vec<String> {
        let items = if let Thing::Char(ch) = thing { self.belongings(ch) } else { Vec::new() };
        let names = self.key_names();
        let own = self.rows(thing, &names);
        let mut lines = vec![format!("{}:", self.describe(thing))];
        lines.extend(if own.is_empty() { vec!["  No counters are set.".into()] } else { own });
        let mut keywords = FxHashMap::<Vec<u8>, usize>::default();
        let mut with_values = 0;
        for item in items {
            // The name by which `set` and `end` reach it.
            let words = self.w.keywords(item).to_ascii_lowercase();
            let mut words: Vec<_> = words.split(u8::is_ascii_whitespace).collect();
            let longest = words.iter().copied().rev().max_by_key(|word| word.len()).unwrap_or_default();
            words.sort_unstable();
            words.dedup();
            words.iter().for_each(|word| *keywords.entry(word.to_vec()).or_default() += 1);
            let rows = self.rows(item, &names);
            with_values += usize::from(!rows.is_empty());
            if !rows.is_empty() && with_values <= MOST_ITEMS {
                let name: Vec<_> = colour::without_codes(self.w.name(item).unwrap_or_default()).collect();
                lines.push(format!(
                    "{}.{}, {}:",
                    keywords[longest],
                    longest.escape_ascii(),
                    String::from_utf8_lossy(&name)
                ));
                lines.extend(rows);
            }
        }
        lines.extend((with_values > MOST_ITEMS).then(|| format!("... and {} more things", with_values - MOST_ITEMS)));
        lines
    }

    fn key_names(&self) -> Names {
        let loaded = self.e.loaded.borrow();
        loaded.counters.iter().map(|(key, name)| (key.short(), String::from_utf8_lossy(name).into_owned())).collect()
    }

    /// An object's values, once those of the legacy engine are among them.
    fn current_values(&mut self, thing: Thing) -> Vec<(Key, i32, Keep)> {
        if let Thing::Obj(obj) = thing
            && self.w.has_saved_state(obj)
        {
            self.migrate(obj);
        }
        self.values(thing)
    }

    fn rows(&mut self, thing: Thing, names: &Names) -> Vec<String> {
        let counters = self.current_values(thing).into_iter().filter(|(key, ..)| key.kind() == KeyKind::Counter);
        let row = |(key, value, _): (Key, i32, Keep)| match names.get(&key.short()) {
            Some(name) => format!("  {name} = {value}"),
            None => format!("  (no longer in the file: {:x}) = {value}", key.short_bits()),
        };
        let mut rows: Vec<_> = counters.map(row).collect();
        rows.sort();
        let cooldowns = self.cooldowns(thing).into_iter().zip(1..);
        rows.extend(
            cooldowns.map(|((key, left), number)| format!("  cooldown {number}: {}", self.cooldown_text(key, left))),
        );
        rows
    }

    /// Those that have not ended, with the pulses left, in an order that stays the same.
    fn cooldowns(&self, thing: Thing) -> Vec<(Key, u32)> {
        let timers = self.values(thing).into_iter().filter(|(key, ..)| key.kind() == KeyKind::Timer);
        let mut running: Vec<_> =
            timers.filter_map(|(key, end, _)| Some((key, pulses_until(end, self.e.scheduler.clock())?))).collect();
        running.sort_unstable();
        running
    }

    fn cooldown_text(&self, key: Key, left: u32) -> String {
        let seconds = left.div_ceil(PULSES_PER_SECOND);
        let is_its = |slot, trigger: &Trigger| {
            let own = trigger.cooldown().map(|cooldown| cooldown_key(slot, trigger, cooldown, cooldown.per_actor));
            own.is_some_and(|own| own.short() == key.short())
        };
        let mut entries = self.e.records().all().flat_map(|slot| slot.entries.iter().map(move |entry| (slot, entry)));
        match entries.find(|(slot, entry)| is_its(slot, &entry.trigger)) {
            Some((slot, entry)) => format!("{seconds} seconds left, of {}", self.cite(slot, entry)),
            None => format!("{seconds} seconds left"),
        }
    }

    pub(super) fn set_counter(&mut self, staff: Char, thing: Thing, name: &str, value: &str) -> Reply {
        let value: i32 =
            value.parse().map_err(|_| format!("'{value}' is not a whole number from {} to {}.", i32::MIN, i32::MAX))?;
        let (key, names) = (Key::named(name.as_bytes()), self.key_names());
        let is_held = self.current_values(thing).iter().any(|(held, ..)| held.short() == key.short());
        if !is_held && !names.contains_key(&key.short()) {
            let hint = nearest(name, names.values().map(String::as_str));
            let hint = hint.map_or(".".into(), |near| format!("; did you mean '{near}'?"));
            return Err(format!("No trigger uses a counter '{name}'{hint}"));
        }
        let owner = self.describe(thing);
        let old = self.update(thing, key, Keep::Saved, |_| value);
        let old = old.map_err(|Full| format!("{owner} has no room for another counter."))?;
        self.log_staff(staff, &format!("set {name} from {old} to {value} on {owner}"));
        Ok(vec![format!("Set {name} from {old} to {value} on {owner}.")])
    }

    /// `which` is a number that `counters` showed, or `all`.
    pub(super) fn end_cooldowns(&mut self, staff: Char, thing: Thing, which: &str) -> Reply {
        let (running, owner) = (self.cooldowns(thing), self.describe(thing));
        let chosen = match which.parse::<usize>() {
            _ if running.is_empty() => return Err(format!("No cooldown is running on {owner}.")),
            Ok(number) if (1..=running.len()).contains(&number) => &running[number - 1..number],
            _ if which == "all" => &running[..],
            _ => return Err(format!("End with 'all', or the cooldown's number, from 1 to {}.", running.len())),
        };
        let mut lines = Vec::new();
        for &(key, left) in chosen {
            let what = format!("a cooldown on {owner}: {}", self.cooldown_text(key, left));
            self.mark(thing, key, 0);
            self.log_staff(staff, &format!("ended {what}"));
            lines.push(format!("Ended {what}."));
        }
        Ok(lines)
    }
}
