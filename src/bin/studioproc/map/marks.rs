//! What triggers and portals add to a map: barriers, changed exits, and arrows from room to room.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use studioproc::area::Room;
use studioproc::lang::lints::{Effect, typed_direction};
use studioproc::lang::{
    Check, Cond, Dir, Event, Filter, Kind, Named, Op, Record, Rooms, Table, Target, Trigger, Value, Vocabulary,
};

use crate::atlas::{Atlas, Place};

/// A mob that loads all over an area would bury the map in arrows, so only its first rooms get them.
const MOST_ENDS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Signal,
    Move,
    Exit,
    Portal,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrow {
    pub from: i32,
    pub to: i32,
    pub sort: Sort,
    pub label: String,
}

#[derive(Default)]
pub struct Marks<'a> {
    /// At least one end of each is on the map.
    pub arrows: BTreeSet<Arrow>,
    pub barriers: FxHashSet<(i32, Dir)>,
    pub changed: FxHashSet<(i32, Dir)>,
    /// The records of what is on the map, each with its rooms there.
    pub records: BTreeMap<(Kind, i32), (&'a Record, Vec<i32>)>,
}

impl<'a> Marks<'a> {
    /// `area` adds its mobs and objects that no reset loads.
    pub fn new(atlas: &'a Atlas, rooms: &[&Room], area: usize) -> Self {
        let shown: FxHashSet<_> = rooms.iter().map(|room| room.vnum).collect();
        let mut finder = Finder { atlas, marks: Self::default(), hearers: FxHashMap::default() };
        let records: Vec<_> =
            atlas.records.iter().map(|record| (record, atlas.homes(record.kind, record.vnum))).collect();
        for (record, homes) in &records {
            for trigger in record.triggers.iter().filter(|trigger| trigger.event == Event::Signal) {
                if let Filter::Is(name) = trigger.filter {
                    let here = homes.iter().filter(|room| shown.contains(room)).take(MOST_ENDS);
                    finder.hearers.entry(name).or_default().extend(here);
                }
            }
        }
        for (record, homes) in &records {
            let here: Vec<_> = homes.iter().copied().filter(|room| shown.contains(room)).collect();
            for trigger in &record.triggers {
                finder.barriers(trigger, &here);
                finder.actions(trigger, if here.is_empty() { homes } else { &here }, !here.is_empty());
            }
            if !here.is_empty() || homes.is_empty() && atlas.area_of(record.kind, record.vnum) == Some(area) {
                finder.marks.records.insert((record.kind, record.vnum), (record, here));
            }
        }
        rooms.iter().for_each(|room| finder.portals(room.vnum));
        finder.marks.arrows.retain(|arrow| shown.contains(&arrow.from) || shown.contains(&arrow.to));
        finder.marks
    }
}

struct Finder<'a> {
    atlas: &'a Atlas,
    marks: Marks<'a>,
    /// The rooms on the map where each signal is listened for.
    hearers: FxHashMap<u64, BTreeSet<i32>>,
}

impl Finder<'_> {
    /// A `CMD` or a `LEAVE` that blocks a direction is a barrier too.
    fn barriers(&mut self, trigger: &Trigger, homes: &[i32]) {
        let blocks = || trigger.actions().any(|(_, op)| matches!(op, Op::Block));
        let named = || -> Vec<_> {
            let heading = self.atlas.records.heading(trigger).replace(", ", ",");
            heading.split_whitespace().nth(1).unwrap_or_default().split(',').filter_map(typed_direction).collect()
        };
        let tested =
            |cond: &Cond| if let (Check::Dir(dir), false) = (&cond.check, cond.negated) { Some(*dir) } else { None };
        let dirs = match trigger.event {
            Event::Barrier if trigger.filter == Filter::Any => Dir::ALL.to_vec(),
            Event::Barrier => named(),
            Event::Cmd if blocks() => named(),
            Event::Leave if blocks() => trigger.conditions.iter().filter_map(tested).collect(),
            _ => return,
        };
        self.marks.barriers.extend(homes.iter().flat_map(|&room| dirs.iter().map(move |&dir| (room, dir))));
    }

    fn actions(&mut self, trigger: &Trigger, homes: &[i32], is_shown: bool) {
        let homes = &homes[..homes.len().min(MOST_ENDS)];
        for step in &trigger.steps {
            match step.op.effect() {
                Some(Effect::Move(rooms)) => {
                    let cause = self.atlas.records.heading(trigger);
                    self.arrows(Sort::Move, homes, &[rooms.0], &with_range(&cause, rooms));
                }
                Some(Effect::Exit { room, dir, to, state, both }) => {
                    self.marks.changed.insert((room, dir));
                    let far = self.atlas.mud.exit(room, dir).filter(|_| both);
                    self.marks.changed.extend(far.map(|exit| (exit.to, dir.reverse())));
                    let others: Vec<_> = homes.iter().copied().filter(|&home| home != room).collect();
                    let change = state.map_or(if to == Some(None) { "removed" } else { "changed" }, Named::word);
                    self.arrows(Sort::Exit, &others, &[room], &format!("{} {change}", dir.word()));
                    if let Some(Some(rooms)) = to {
                        self.arrows(
                            Sort::Exit,
                            &[room],
                            &[rooms.0],
                            &with_range(&format!("new {}", dir.word()), rooms),
                        );
                    }
                }
                Some(Effect::Signal(name, target)) => {
                    let text = self.atlas.records.text(step.line);
                    let mut words = text.split_whitespace().skip_while(|word| !word.eq_ignore_ascii_case("signal"));
                    let label = format!("signal {}", words.nth(1).unwrap_or_default());
                    let hearers = self.hearers.get(&name.bits()).into_iter().flatten().copied();
                    let ends: Vec<_> = match (target, step.op.elsewhere()) {
                        (Target::Every(kind, Value::Fixed(vnum)), _) => {
                            self.atlas.homes(kind, vnum).into_iter().take(MOST_ENDS).collect()
                        }
                        (Target::Zone, _) if is_shown => hearers.take(4 * MOST_ENDS).collect(),
                        (Target::Me | Target::Zone, _) => continue,
                        (_, Some(rooms)) => vec![rooms.0],
                        (_, None) => {
                            homes.iter().for_each(|&home| self.arrows(Sort::Signal, &[home], &[home], &label));
                            continue;
                        }
                    };
                    self.arrows(Sort::Signal, homes, &ends, &label);
                }
                _ => {}
            }
        }
    }

    /// Objects of the type `teleport`, whose first value is a room and whose second is a command.
    fn portals(&mut self, room: i32) {
        let mud = &self.atlas.mud;
        let teleport = mud.names(Table::ItemTypes).and_then(|types| types.exact(b"teleport"));
        let lying = self.atlas.loads.in_room(room).filter(|load| load.kind == Kind::Obj && load.place == Place::Room);
        for portal in lying.filter_map(|load| mud.object(load.vnum)).filter(|o| Some(o.item_type) == teleport) {
            let verb = mud.names(Table::Verbs).and_then(|verbs| verbs.name(portal.values[1]));
            if portal.values[0] > 0 {
                self.arrows(
                    Sort::Portal,
                    &[room],
                    &[portal.values[0]],
                    &verb.map_or("portal".into(), |verb| format!("portal ({verb})")),
                );
            }
        }
    }

    fn arrows(&mut self, sort: Sort, starts: &[i32], ends: &[i32], label: &str) {
        for &from in starts {
            self.marks.arrows.extend(ends.iter().map(|&to| Arrow { from, to, sort, label: label.into() }));
        }
    }
}

/// The arrow for a range of rooms points at the first.
fn with_range(label: &str, Rooms(first, last): Rooms) -> String {
    if first == last { label.into() } else { format!("{label} ({first}-{last})") }
}
