//! Drawing rooms that have their places, with their exits and arrows.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use studioproc::area::{Exit, Room, plain};
use studioproc::lang::{Dir, Kind, Named};

use super::layout::{Cell, back, between, step};
use super::marks::{Arrow, Marks, Sort};
use super::svg::{Layer, Point, escaped, point};
use crate::atlas::Atlas;

/// From one cell to the next.
pub const PITCH: Point = point(190.0, 116.0);
/// From a room's centre to its corner.
const HALF: Point = point(60.0, 32.0);
const NAME_LETTERS: usize = 19;
/// A portal to a room that is more cells away is a note, not an arrow.
const NEAR: i32 = 3;
/// Notes that fit under one room.
const MOST_NOTES: usize = 3;

pub struct Spot<'a> {
    pub room: &'a Room,
    pub panel: usize,
    pub cell: Cell,
    pub centre: Point,
}

impl Spot<'_> {
    fn is_within(&self, cells: i32, other: &Spot) -> bool {
        self.panel == other.panel && (self.cell.0 - other.cell.0).abs().max((self.cell.1 - other.cell.1).abs()) <= cells
    }

    /// Where a line from its centre towards `target` leaves the room.
    fn edge_towards(&self, target: Point) -> Point {
        let way = target - self.centre;
        self.centre + way * (1.0 / f64::max(way.x.abs() / HALF.x, way.y.abs() / HALF.y))
    }

    /// Where a level exit leaves the room, and which way it heads.
    fn port(&self, (east, south): Cell) -> (Point, Point) {
        let (east, south) = (f64::from(east), f64::from(south));
        let heading = point(east * (PITCH.x - 2.0 * HALF.x), south * (PITCH.y - 2.0 * HALF.y)).unit();
        (self.centre + point(east * HALF.x, south * HALF.y), heading)
    }
}

pub struct Drawing<'a> {
    atlas: &'a Atlas,
    marks: &'a Marks<'a>,
    spots: &'a [Spot<'a>],
    by_vnum: FxHashMap<i32, &'a Spot<'a>>,
    taken: FxHashSet<(usize, Cell)>,
    /// Of the rooms, by [`square`].
    centres: FxHashMap<Cell, Point>,
    /// How many notes each room has so far.
    notes: FxHashMap<i32, usize>,
    lines: Layer,
    rooms: Layer,
    arrows: Layer,
    labels: Layer,
}

impl<'a> Drawing<'a> {
    pub fn new(atlas: &'a Atlas, marks: &'a Marks<'a>, spots: &'a [Spot<'a>]) -> Self {
        let by_vnum = spots.iter().map(|spot| (spot.room.vnum, spot)).collect();
        let taken = spots.iter().map(|spot| (spot.panel, spot.cell)).collect();
        let centres = spots.iter().map(|spot| (square(spot.centre), spot.centre)).collect();
        let [lines, rooms, arrows, labels] = Default::default();
        Self { atlas, marks, spots, by_vnum, taken, centres, notes: FxHashMap::default(), lines, rooms, arrows, labels }
    }

    pub fn finish(mut self) -> String {
        for spot in self.spots {
            self.room(spot);
            for exit in &spot.room.exits {
                match step(exit.dir) {
                    Some(step) => self.level_exit(spot, exit, step),
                    None => self.stairs(spot, exit),
                }
            }
        }
        let arrows: Vec<_> = self.marks.arrows.iter().collect();
        for alike in arrows.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
            let sorts = alike.chunk_by(|a, b| a.sort == b.sort);
            sorts.zip(0..).for_each(|(arrows, nth)| self.arrow(arrows, nth));
        }
        [self.lines.0, self.rooms.0, self.arrows.0, self.labels.0].concat()
    }

    fn room(&mut self, spot: &Spot) {
        let (Atlas { mud, loads, records }, vnum) = (self.atlas, spot.room.vnum);
        let name = plain(&spot.room.name);
        let things: BTreeSet<_> = loads.in_room(vnum).map(|load| (load.kind, load.vnum)).collect();
        let (mut tip, mut badges) = (Vec::new(), BTreeSet::new());
        for (kind, vnum) in [(Kind::Room, vnum)].into_iter().chain(things) {
            let (record, proc) = (records.of(kind, vnum), mud.hand_written_proc(kind, vnum));
            tip.push(format!("{vnum} {} {}", kind.letter(), self.atlas.name(kind, vnum)));
            tip.extend(proc.map(|proc| format!("    proc {proc}")));
            tip.extend(record.map(|record| format!("    {}", records.summary(record))));
            badges.extend(record.filter(|_| kind != Kind::Room).map(|_| kind.word()));
            badges.extend(proc.map(|_| "proc"));
        }
        for exit in &spot.room.exits {
            let key = if exit.key > 0 { format!(", key {}", exit.key) } else { String::new() };
            tip.extend(loads.door(vnum, exit).map(|door| format!("{}: {}{key}", exit.dir.word(), door.words())));
        }
        let layer = &mut self.rooms;
        layer.markup(format_args!(r#"<g id="r{vnum}"><title>{}</title>"#, escaped(&tip.join("\n"))));
        let class = if records.of(Kind::Room, vnum).is_some() { "room triggers" } else { "room" };
        layer.rectangle(class, spot.centre - HALF, HALF * 2.0);
        layer.text("vnum", spot.centre - HALF + point(5.0, 13.0), &vnum.to_string());
        let lines = textwrap::wrap(&name, NAME_LETTERS);
        for (at, line) in lines.iter().enumerate().take(2) {
            let line = if at == 1 && lines.len() > 2 { format!("{line}\u{2026}") } else { line.to_string() };
            let baseline = if lines.len() == 1 { 4.0 } else { 12.0 * at as f64 - 2.0 };
            layer.text("middle", spot.centre + point(0.0, baseline), &line);
        }
        for (badge, at) in badges.into_iter().zip(0..) {
            layer.symbol(badge, spot.centre + point(10.0 - HALF.x + 15.0 * f64::from(at), HALF.y - 10.0));
        }
        layer.markup(format_args!("</g>"));
    }

    /// The room at the far end, if it is on the map, and whether its opposite exit leads back.
    fn far_end(&self, spot: &Spot, exit: &Exit) -> (Option<&'a Spot<'a>>, bool) {
        let opposite = self.atlas.mud.exit(exit.to, exit.dir.reverse());
        let far = self.by_vnum.get(&exit.to).copied().filter(|_| exit.to != spot.room.vnum);
        (far, opposite.is_some_and(|opposite| opposite.to == spot.room.vnum))
    }

    fn level_exit(&mut self, spot: &Spot, exit: &Exit, step: Cell) {
        let (far, returns) = self.far_end(spot, exit);
        let (port, heading) = spot.port(step);
        let is_clear = |far: &&Spot| {
            let cells = between(spot.cell, far.cell, step).filter(|_| far.panel == spot.panel);
            cells.is_some_and(|mut cells| !cells.any(|cell| self.taken.contains(&(spot.panel, cell))))
        };
        // A curve to any other room would pass behind a third, and seem to lead there.
        let is_aslant = |far: &&Spot| {
            spot.is_within(1, far) && (far.cell.0 - spot.cell.0) * step.0 + (far.cell.1 - spot.cell.1) * step.1 > 0
        };
        // An exit that is drawn by itself keeps to the left, so that the opposite one has room.
        let lane =
            heading.left() * [26.0, 12.0, 0.0][step.0.unsigned_abs() as usize * (1 + step.1.unsigned_abs() as usize)];
        let start = match (far.filter(is_clear), far.filter(is_aslant).filter(|_| returns)) {
            (Some(far), _) if !returns => {
                self.lines.path("oneway", &[port + lane, far.port(back(step)).0 + lane]);
                port + lane
            }
            (straight @ Some(far), _) | (straight @ None, Some(far)) => {
                let end = far.port(back(step)).0;
                match straight {
                    _ if exit.to < spot.room.vnum => {}
                    Some(_) => self.lines.path("way", &[port, end]),
                    None => self.lines.path("way", &[port, port + heading * 40.0, end - heading * 40.0, end]),
                }
                port
            }
            (None, None) => {
                self.label(spot, exit, step, port + lane, heading);
                port + lane
            }
        };
        self.door(spot, exit, start + heading * 12.0);
        if self.marks.barriers.contains(&(spot.room.vnum, exit.dir)) {
            self.labels.path("barrier", &[start + heading.left() * 12.0, start - heading.left() * 12.0]);
        }
    }

    /// A short arrow that ends in the vnum of the room that it leads to.
    fn label(&mut self, spot: &Spot, exit: &Exit, step: Cell, start: Point, heading: Point) {
        let has_door = self.atlas.loads.door(spot.room.vnum, exit).is_some();
        let end = start + heading * if has_door { 27.0 } else { 14.0 };
        self.lines.path("oneway", &[start, end]);
        let anchor = ["label end", "label middle", "label"][(step.0 + 1) as usize];
        // Four diagonal labels can meet between four rooms, so each has a line of its own.
        let baseline = match step {
            (_, 0) => 3.0,
            (0, south) => 3.0 + 6.0 * f64::from(south),
            (east, south) => f64::from(3 + 6 * east + 3 * south),
        };
        let at = end + point(2.0 * f64::from(step.0), baseline);
        if exit.to == spot.room.vnum {
            return self.labels.text(anchor, at, "itself");
        }
        self.link(anchor, at, "", exit.to);
        if let Some(area) = self.atlas.area_of(Kind::Room, exit.to).filter(|&area| area != spot.room.origin.area) {
            let name = plain(self.atlas.mud.areas()[area].name.as_bytes());
            self.labels.text(
                &format!("{anchor} abroad"),
                at + point(0.0, if step.1 < 0 { -10.0 } else { 10.0 }),
                &name,
            );
        }
    }

    /// A room's vnum. In a browser, a click on it goes to that room.
    fn link(&mut self, class: &str, at: Point, before: &str, room: i32) {
        if self.by_vnum.contains_key(&room) {
            self.labels.markup(format_args!(r##"<a href="#r{room}">"##));
            self.labels.text(class, at, &format!("{before}{room}"));
            self.labels.markup(format_args!("</a>"));
        } else {
            self.labels.text(&format!("{class} abroad"), at, &format!("{before}{room}"));
        }
    }

    /// Up is written in the room's top corner, and down in its bottom one.
    fn stairs(&mut self, spot: &Spot, exit: &Exit) {
        let (sign, south) = if exit.dir == Dir::Up { ("\u{25b2}", -1.0) } else { ("\u{25bc}", 1.0) };
        let corner = spot.centre + point(HALF.x - 4.0, south * (HALF.y - 10.0));
        self.link("floor end", corner + point(0.0, 3.0), sign, exit.to);
        let width = 6.0 * exit.to.to_string().len() as f64 + 8.0;
        self.door(spot, exit, corner - point(width + 8.0, 0.0));
        if self.marks.barriers.contains(&(spot.room.vnum, exit.dir)) {
            let edge = corner + point(0.0, south * 10.0);
            self.labels.path("barrier", &[edge, edge - point(width, 0.0)]);
        }
        if let (Some(far), returns) = self.far_end(spot, exit)
            && spot.is_within(1, far)
            && (exit.dir == Dir::Up || !returns)
        {
            // Beside the middle, where a level exit may be.
            let aside = point(if spot.cell.0 == far.cell.0 { 40.0 } else { 0.0 }, 22.0);
            self.lines.path("stairs", &[spot.centre + aside, far.centre + aside]);
        }
    }

    fn door(&mut self, spot: &Spot, exit: &Exit, at: Point) {
        if self.marks.changed.contains(&(spot.room.vnum, exit.dir)) {
            self.labels.symbol("changed", at);
        }
        if let Some(door) = self.atlas.loads.door(spot.room.vnum, exit) {
            let symbols = [door.blocked.then_some("blocked"), door.secret.then_some("secret"), Some(door.state.word())];
            symbols.into_iter().flatten().for_each(|symbol| self.labels.symbol(symbol, at));
        }
    }

    /// One curve for arrows that differ only in their labels. Each `nth` between two rooms bends further.
    fn arrow(&mut self, alike: &[&Arrow], nth: i32) {
        let &Arrow { from, to, sort, .. } = alike[0];
        let class = ["signal", "move", "exit", "portal"][sort as usize];
        let mut label: Vec<_> = alike.iter().take(2).map(|arrow| &*arrow.label).collect();
        label.extend((alike.len() > 2).then_some("\u{2026}"));
        let label = label.join(", ");
        match (self.by_vnum.get(&from).copied(), self.by_vnum.get(&to).copied()) {
            (Some(start), _) if from == to => self.note(start, class, &format!("{label} (here)"), None),
            // Some areas have hundreds of portals.
            (Some(start), Some(end)) if sort != Sort::Portal || start.is_within(NEAR, end) => {
                let way = end.centre - start.centre;
                let bend = way.unit().left() * (70.0 + (way.length() / 8.0).min(60.0) + 30.0 * f64::from(nth));
                let curves = [1.0, 1.6, -1.3, -1.9].map(|factor| {
                    let control = start.centre + way * 0.5 + bend * factor;
                    [start.edge_towards(control), control, end.edge_towards(control)]
                });
                let crossings = |curve: &[Point; 3]| along(*curve).filter(|&at| self.is_on_room(at, 0.0)).count();
                let curve = curves.into_iter().min_by_key(crossings).unwrap_or_default();
                self.arrows.path(class, &curve);
                let reach = 2.7 * label.chars().count() as f64;
                let at = along(curve).min_by_key(|&at| (self.is_on_room(at, reach), self.is_on_room(at, 0.0)));
                self.labels.text(&format!("label middle {class}"), at.unwrap_or_default() + point(0.0, 3.0), &label);
            }
            (Some(start), _) => self.note(start, class, &format!("{label} \u{2192} "), Some(to)),
            (None, Some(end)) => self.note(end, class, &format!("{label} \u{2190} "), Some(from)),
            (None, None) => {}
        }
    }

    /// Whether a room is there, or within `reach` to either side.
    fn is_on_room(&self, at: Point, reach: f64) -> bool {
        let (column, row) = square(at);
        let squares = (-1..=1).flat_map(|east| (-1..=1).map(move |south| (column + east, row + south)));
        let mut centres = squares.filter_map(|square| self.centres.get(&square));
        centres.any(|centre| (centre.x - at.x).abs() < HALF.x + reach && (centre.y - at.y).abs() < HALF.y + 6.0)
    }

    /// Words under a room, in place of an arrow. `room` is the other end.
    fn note(&mut self, spot: &Spot, class: &str, text: &str, room: Option<i32>) {
        let notes = self.notes.entry(spot.room.vnum).or_default();
        *notes += 1;
        let at = spot.centre + point(-6.0, HALF.y + 1.0 + 10.0 * *notes as f64);
        let class = format!("label end {class}");
        match (room, *notes) {
            (Some(room), ..=MOST_NOTES) => self.link(&class, at, text, room),
            (None, ..=MOST_NOTES) => self.labels.text(&class, at, text),
            (_, notes) if notes == MOST_NOTES + 1 => self.labels.text(&class, at, "and more"),
            _ => {}
        }
    }
}

/// The page is divided into squares, none of which has two rooms' centres.
fn square(at: Point) -> Cell {
    ((at.x / PITCH.x) as i32, (at.y / PITCH.y) as i32)
}

/// Points of a curve, from its middle outwards.
fn along([first, control, last]: [Point; 3]) -> impl Iterator<Item = Point> {
    let shares = (0..12).flat_map(|n| [-1.0, 1.0].map(|side| 0.5 + side * f64::from(n) / 28.0));
    shares.map(move |t| first * ((1.0 - t) * (1.0 - t)) + control * (2.0 * t * (1.0 - t)) + last * (t * t))
}
