//! Counters, cooldowns, signals and activities whose other half is missing.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::report::{Focus, Reporter};
use super::{Areas, Code, Standing};
use crate::lang::{self, *};

/// Who may hold a counter or hear a signal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    One(Kind, i32),
    Some(Kind),
    /// Usually a player.
    Character,
    Zone,
    Anything,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Deed {
    Read,
    Write,
    Send,
    Hear,
    Declare,
    Begin,
    /// `START`, `TURN`, `FINISH`, `CANCEL` or `busy`.
    Await,
}

impl Deed {
    /// What some other line must do with the same name, for this deed to be of use.
    fn partner(self) -> Self {
        match self {
            Self::Read => Self::Write,
            Self::Write => Self::Read,
            Self::Send => Self::Hear,
            Self::Hear => Self::Send,
            Self::Declare => Self::Begin,
            Self::Begin | Self::Await => Self::Declare,
        }
    }

    fn subject(self, key: Key) -> Subject {
        match self {
            Self::Read | Self::Write => Subject::Counter(key),
            Self::Send | Self::Hear => Subject::Signal(key),
            _ => Subject::Activity(key),
        }
    }
}

struct Use<'p> {
    deed: Deed,
    key: Key,
    holder: Holder,
    line: u32,
    /// With `LIKE`, one line is a use in several records.
    record: &'p Record,
}

/// `excused` are the names in records with an error, any of which may be the missing half.
pub fn lint(parsed: &Parsed, excused: &FxHashSet<Subject>, world: Option<&dyn Areas>, out: &mut Reporter) {
    let (program, uses) = (&parsed.program, gather(parsed, world));
    let index = Index::new(&uses);
    let mut lonely = BTreeMap::new();
    for found in uses.iter().filter(|found| !index.has_partner(found)) {
        if !excused.contains(&found.deed.subject(found.key)) {
            lonely.entry((found.line, found.key, found.deed)).or_insert(found);
        }
    }
    if !lonely.is_empty() {
        for found in uses.iter().filter(|found| index.has_partner(found)) {
            lonely.remove(&(found.line, found.key, found.deed));
        }
    }
    for found in lonely.into_values() {
        let elsewhere = index.first.get(&(found.deed.partner(), found.key)).copied();
        let place = elsewhere.map(|line| out.place(line, found.line));
        let (code, message, help) = complaint(found.deed, &name(program, found), place);
        if let Some(finding) = out.warn(code, found.line, Focus::Subject(found.deed.subject(found.key)), message) {
            finding.help = help;
            finding.suggestion = elsewhere.is_none().then(|| slip(program, found, &uses)).flatten();
        }
    }
    shared(program, &uses, world, out);
    never_started(program, excused, out);
}

/// A `cooling` with a slip in its name is never true, so whatever it guards can be had without end.
fn never_started(program: &Program, excused: &FxHashSet<Subject>, out: &mut Reporter) {
    let (mut started, mut read) = (FxHashSet::default(), Vec::new());
    for trigger in program.records.iter().flat_map(|record| &record.triggers) {
        started.extend(trigger.cooldown().and_then(|cooldown| cooldown.name));
        for cond in trigger.tests().flatten() {
            if let Check::Cooling(cooldown) = cond.check {
                read.push((cond.line, cooldown.name));
            }
        }
        for (line, op) in trigger.actions() {
            if let Op::Cool(cooldown, _) = op {
                started.insert(cooldown.name);
            }
            for part in op.parts() {
                if let Part::Cooling(cooldown) = part {
                    read.push((line, cooldown.name));
                }
            }
        }
    }
    for (line, key) in read {
        if !started.contains(&key) && !excused.contains(&Subject::Cooldown(key)) {
            let message =
                format!("nothing starts the cooldown '{}', so it is never running", shown(&program.labels, key));
            out.warn(Code::NeverSet, line, Focus::Subject(Subject::Cooldown(key)), message);
        }
    }
}

fn name(program: &Program, found: &Use) -> String {
    let names = if matches!(found.deed, Deed::Read | Deed::Write) { &program.counters } else { &program.labels };
    shown(names, found.key)
}

fn shown(names: &FxHashMap<Key, Box<[u8]>>, key: Key) -> String {
    String::from_utf8_lossy(names.get(&key).map_or(&[], |name| &name[..name.len().min(40)])).into_owned()
}

/// A name in the records near by of which this one may be a misspelling.
fn slip(program: &Program, found: &Use, uses: &[Use]) -> Option<String> {
    const NEAR: usize = 100;
    if !matches!(found.deed, Deed::Read | Deed::Send | Deed::Await) {
        return None;
    }
    let at = uses.partition_point(|other| other.record.line < found.record.line);
    let near = uses[at.saturating_sub(NEAR)..].iter().take(2 * NEAR).filter(|other| other.deed == found.deed.partner());
    let (word, names): (_, Vec<_>) = (name(program, found), near.map(|other| name(program, other)).collect());
    let close = names.iter().map(String::as_str).filter(|name| strsim::osa_distance(&word, name) * 3 <= word.len());
    nearest(&word, close).map(String::from)
}

/// `place` is where the other half is done, though for another holder.
fn complaint(deed: Deed, name: &str, place: Option<String>) -> (Code, String, Option<String>) {
    let whose = "each mob, object, room, zone and player has counters of its own; 'on' says whose";
    let (code, message, help) = match (deed, place) {
        (Deed::Read, None) => (Code::NeverSet, format!("the counter '{name}' is never set, so it is always 0"), None),
        (Deed::Read, Some(place)) => {
            let message = format!("the counter '{name}' is always 0 here: {place} sets somebody else's");
            (Code::NeverSet, message, Some(whose))
        }
        (Deed::Write, None) => (Code::NeverRead, format!("the counter '{name}' is set but never read"), None),
        (Deed::Write, Some(place)) => {
            let message = format!("the counter '{name}' is set here but never read: {place} reads somebody else's");
            (Code::NeverRead, message, Some(whose))
        }
        (Deed::Send, None) => (Code::UnheardSignal, format!("nobody hears the signal '{name}'"), None),
        (Deed::Send, Some(place)) => (
            Code::UnheardSignal,
            format!("nobody hears the signal '{name}': it does not reach the T SIGNAL on {place}"),
            Some("a signal goes to self unless a target follows its name, such as 'room' or 'zone'"),
        ),
        (Deed::Hear, _) => (Code::UnsentSignal, format!("nothing sends the signal '{name}'"), None),
        (Deed::Declare | Deed::Begin, _) => {
            (Code::NoActivity, format!("nothing in this record begins the activity '{name}'"), None)
        }
        (Deed::Await, None) => (Code::NoActivity, format!("there is no T ACTIVITY named '{name}'"), None),
        (Deed::Await, Some(_)) => (
            Code::NoActivity,
            format!("this record has no T ACTIVITY named '{name}'"),
            Some("an activity's events fire only in the record that declares it"),
        ),
    };
    (code, message, help.map(String::from))
}

/// Players carry their counters from area to area, so two areas that set one name undo each other.
fn shared(program: &Program, uses: &[Use], world: Option<&dyn Areas>, out: &mut Reporter) {
    let mut setters: BTreeMap<Key, BTreeMap<(usize, Option<usize>), &Use>> = BTreeMap::new();
    for found in uses.iter().filter(|found| found.deed == Deed::Write && found.holder == Holder::Character) {
        let header = out.header_of(found.line);
        if header == found.record.line {
            let within = world.filter(|_| out.standing(header) == Standing::Combined);
            let area = (out.file_of(header), within.and_then(|w| w.area_of(found.record.kind, found.record.vnum)));
            setters.entry(found.key).or_default().entry(area).or_insert(found);
        }
    }
    for areas in setters.values() {
        for found in areas.values() {
            let Some(other) = areas.values().find(|other| other.line != found.line) else { continue };
            let (name, place) = (name(program, found), out.place(other.line, found.line));
            let message = format!("another area also sets the players' counter '{name}', on {place}");
            let help = "unless that is meant, put the area's name into the counter's";
            out.advise(Code::SharedCounter, found.line, Focus::Subject(Subject::Counter(found.key)), message, help);
        }
    }
}

struct Index {
    /// The header of the one record that does this, or `None` if several do.
    holders: FxHashMap<(Deed, Key, Holder), Option<u32>>,
    /// The same for those on a particular mob, object or room, by its kind alone.
    kinds: FxHashMap<(Deed, Key, Kind), Option<u32>>,
    first: FxHashMap<(Deed, Key), u32>,
}

impl Index {
    fn new(uses: &[Use]) -> Self {
        let mut index = Self { holders: Default::default(), kinds: Default::default(), first: Default::default() };
        for &Use { deed, key, holder, line, record } in uses {
            let note = |only: &mut Option<u32>| *only = only.filter(|&header| header == record.line);
            note(index.holders.entry((deed, key, holder)).or_insert(Some(record.line)));
            if let Holder::One(kind, _) = holder {
                note(index.kinds.entry((deed, key, kind)).or_insert(Some(record.line)));
            }
            index.first.entry((deed, key)).or_insert(line);
        }
        index
    }

    fn has_partner(&self, found: &Use) -> bool {
        let (deed, key) = (found.deed.partner(), found.key);
        // Where a signal is sent but misses its listener, the sending line gets the warning and the listener none.
        if found.deed == Deed::Hear || found.holder == Holder::Anything {
            return self.first.contains_key(&(deed, key));
        }
        let on = |holder| self.holders.get(&(deed, key, holder));
        let on_one = |kind| self.kinds.get(&(deed, key, kind));
        // A counter `on actor` may be this mob's, but only if another record names it so.
        let elsewhere = |only: Option<&Option<u32>>| only.is_some_and(|&only| only != Some(found.record.line));
        on(found.holder).is_some()
            || on(Holder::Anything).is_some()
            || match found.holder {
                Holder::One(kind, _) => {
                    on(Holder::Some(kind)).is_some() || kind == Kind::Mob && elsewhere(on(Holder::Character))
                }
                Holder::Some(kind) => on_one(kind).is_some() || kind == Kind::Mob && on(Holder::Character).is_some(),
                Holder::Character => on(Holder::Some(Kind::Mob)).is_some() || elsewhere(on_one(Kind::Mob)),
                Holder::Zone | Holder::Anything => false,
            }
    }
}

/// In the order of the records.
fn gather<'p>(parsed: &'p Parsed, world: Option<&dyn Areas>) -> Vec<Use<'p>> {
    let program = &parsed.program;
    // After `become` a counter has a holder of another vnum, so for these only the kind is compared.
    let mut changelings = FxHashSet::default();
    for record in &program.records {
        for (_, op) in record.triggers.iter().flat_map(|trigger| trigger.actions()) {
            if let Op::Become(Value::Fixed(vnum)) = op {
                changelings.extend([(record.kind, record.vnum), (record.kind, *vnum)]);
            }
        }
    }
    let one =
        |kind, vnum| if changelings.contains(&(kind, vnum)) { Holder::Some(kind) } else { Holder::One(kind, vnum) };
    let mut uses = Vec::new();
    for record in &program.records {
        let holder = |target| match target {
            Target::Me | Target::Who(Who::Me) => one(record.kind, record.vnum),
            Target::Who(Who::Mob(Value::Fixed(vnum))) => one(Kind::Mob, vnum),
            Target::Who(Who::Ally | Who::Summons | Who::Mob(_) | Who::Pets | Who::Mount | Who::NewMob) => {
                Holder::Some(Kind::Mob)
            }
            Target::Who(_) => Holder::Character,
            Target::Obj(Value::Fixed(vnum)) => one(Kind::Obj, vnum),
            Target::Item | Target::Floor(_) | Target::Obj(_) | Target::Slot(..) => Holder::Some(Kind::Obj),
            Target::Inventory(..) | Target::Contents { .. } | Target::NewObj | Target::ChosenObj => {
                Holder::Some(Kind::Obj)
            }
            Target::Room => Holder::Some(Kind::Room),
            Target::Zone => Holder::Zone,
            // Only the world knows whether the vnum of an `rset` is a mob's.
            Target::Newest(vnum) => world.zip(vnum.fixed()).map_or(Holder::Anything, |(world, vnum)| {
                one(if world.exists(Kind::Mob, vnum) { Kind::Mob } else { Kind::Obj }, vnum)
            }),
            Target::Every(kind, vnum) => vnum.fixed().map_or(Holder::Some(kind), |vnum| one(kind, vnum)),
        };
        let here = Holder::One(record.kind, record.vnum);
        let mut add = |deed, key, holder, line| uses.push(Use { deed, key, holder, line, record });
        for trigger in &record.triggers {
            if let Filter::Is(bits) = trigger.filter {
                let (key, line) = (Key::from_bits(bits), trigger.line);
                match trigger.event {
                    Event::Signal => add(Deed::Hear, key, holder(Target::Me), line),
                    Event::Activity => add(Deed::Declare, key, here, line),
                    Event::Start | Event::Turn | Event::Finish | Event::Cancel => add(Deed::Await, key, here, line),
                    _ => {}
                }
            }
            if let Some(Once::PerActor(key)) = trigger.once() {
                add(Deed::Read, key, Holder::Character, trigger.line);
                add(Deed::Write, key, Holder::Character, trigger.line);
            }
            let conditions = || trigger.tests().flatten();
            for (line, found) in parsed.uses.of(trigger) {
                match found {
                    lang::Use::Reads(counter) => add(Deed::Read, counter.key, holder(counter.on), line),
                    lang::Use::Writes(counter) => add(Deed::Write, counter.key, holder(counter.on), line),
                    lang::Use::Character(..) | lang::Use::Lacks { .. } => {}
                }
            }
            for cond in conditions() {
                if let Check::Character(_, Trait::Busy(Some(key))) = cond.check {
                    add(Deed::Await, key, Holder::Anything, cond.line);
                }
            }
            for (line, op) in trigger.actions() {
                match *op {
                    Op::Signal(key, target, _) => {
                        let wide =
                            matches!(holder(target), Holder::Character | Holder::Zone | Holder::Some(Kind::Room));
                        add(Deed::Send, key, if wide { Holder::Anything } else { holder(target) }, line);
                    }
                    Op::Begin(key, _) => add(Deed::Begin, key, here, line),
                    _ => {}
                }
            }
        }
    }
    uses
}
