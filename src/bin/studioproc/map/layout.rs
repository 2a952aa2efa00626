//! Giving each room a cell of a grid, so that as many exits as possible are straight lines.
//!
//! Every room starts as a piece of its own. Exits join the pieces, the most trustworthy first,
//! unless two rooms would then share a cell. An exit that joins nothing is drawn as a label.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use studioproc::area::Room;
use studioproc::lang::{Dir, Named};

/// Columns run east and rows run south.
pub type Cell = (i32, i32);

/// The most cells that one exit is stretched over.
const LONGEST: i32 = 6;
/// Up to this many rooms are drawn beside their stairs, not as a floor of their own.
const LANDING: usize = 3;
/// Straightening one exit looks at a whole piece. This many visits for each room keep the cost linear.
const EFFORT: usize = 200;

pub fn step(dir: Dir) -> Option<Cell> {
    Some(match dir {
        Dir::North => (0, -1),
        Dir::East => (1, 0),
        Dir::South => (0, 1),
        Dir::West => (-1, 0),
        Dir::Northwest => (-1, -1),
        Dir::Southwest => (-1, 1),
        Dir::Northeast => (1, -1),
        Dir::Southeast => (1, 1),
        Dir::Up | Dir::Down => return None,
    })
}

pub fn back(step: Cell) -> Cell {
    (-step.0, -step.1)
}

fn moved(cell: Cell, step: Cell, times: i32) -> Cell {
    (cell.0 + step.0 * times, cell.1 + step.1 * times)
}

/// The cells between two that are in line, if `to` lies that way from `from`.
pub fn between(from: Cell, to: Cell, step: Cell) -> Option<impl Iterator<Item = Cell>> {
    let length = (to.0 - from.0).abs().max((to.1 - from.1).abs());
    (length > 0 && moved(from, step, length) == to).then(|| (1..length).map(move |n| moved(from, step, n)))
}

/// Rooms that are drawn together.
pub struct Panel {
    /// Indices of the rooms, with cells that count from the panel's corner.
    pub rooms: Vec<(usize, Cell)>,
    /// `None` for the panel of rooms that stand alone.
    pub floor: Option<Floor>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Floor {
    /// No exit leads from one part to another. They count from 1, the largest first.
    pub part: usize,
    /// How many stairs below the largest piece of its part.
    pub depth: i32,
}

/// An exit between two of the rooms, which are given by their indices.
#[derive(Clone, Copy)]
struct Link {
    from: usize,
    to: usize,
    step: Cell,
}

impl Link {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, step: back(self.step) }
    }
}

#[derive(Default)]
struct Piece {
    rooms: Vec<usize>,
    /// The exits that must stay straight.
    links: Vec<Link>,
    /// The room in each cell, or `None` where an exit passes over it.
    taken: FxHashMap<Cell, Option<usize>>,
}

struct Grid {
    /// Where each room's exits lead, by direction.
    exits: Vec<[Option<usize>; 10]>,
    cells: Vec<Cell>,
    piece_of: Vec<usize>,
    pieces: Vec<Piece>,
    effort: usize,
}

pub fn arrange(rooms: &[&Room]) -> Vec<Panel> {
    let mut grid = Grid::new(rooms);
    let mut both_ways = grid.links(true);
    both_ways
        .sort_by_cached_key(|&link| (!grid.closes_a_loop(link), rooms[link.from].vnum.abs_diff(rooms[link.to].vnum)));
    for &link in &both_ways {
        if !grid.join(link, 1) && grid.piece_of[link.from] == grid.piece_of[link.to] {
            grid.straighten(link);
        }
    }
    for &link in &both_ways {
        _ = grid.squeeze_in(link) || (2..=LONGEST).any(|length| grid.join(link, length));
    }
    for link in grid.links(false) {
        grid.join(link, 1);
    }
    let floors = grid.floors();
    grid.attach_landings();
    grid.panels(&floors)
}

impl Grid {
    fn new(rooms: &[&Room]) -> Self {
        let index: FxHashMap<_, _> = rooms.iter().enumerate().map(|(at, room)| (room.vnum, at)).collect();
        let mut exits = vec![[None; 10]; rooms.len()];
        for (at, room) in rooms.iter().enumerate() {
            for exit in &room.exits {
                exits[at][exit.dir as usize] = index.get(&exit.to).copied().filter(|&to| to != at);
            }
        }
        let alone =
            |room| Piece { rooms: vec![room], links: vec![], taken: [((0, 0), Some(room))].into_iter().collect() };
        let all = 0..rooms.len();
        Self {
            exits,
            cells: vec![(0, 0); rooms.len()],
            piece_of: all.clone().collect(),
            pieces: all.map(alone).collect(),
            effort: EFFORT * rooms.len(),
        }
    }

    /// The level exits that have a way back, each pair once; or else those that have none.
    fn links(&self, both_ways: bool) -> Vec<Link> {
        let link = |from: usize, dir: Dir| {
            let to = self.exits[from][dir as usize]?;
            let returns = self.exits[to][dir.reverse() as usize] == Some(from);
            (returns == both_ways && (from < to || !returns)).then_some(Link { from, to, step: step(dir)? })
        };
        (0..self.exits.len()).flat_map(|from| Dir::ALL.iter().filter_map(move |&dir| link(from, dir))).collect()
    }

    /// Whether it is a side of a square of rooms, which a builder can hardly have made by chance.
    fn closes_a_loop(&self, link: Link) -> bool {
        let Some(&dir) = Dir::ALL.iter().find(|&&dir| step(dir) == Some(link.step)) else { return false };
        let go = |room: usize, dir: Dir| self.exits[room][dir as usize];
        let mut sideways =
            Dir::ALL.iter().filter(|&&side| side != dir && side != dir.reverse() && step(side).is_some());
        sideways.any(|&side| go(link.from, side).and_then(|room| go(go(room, dir)?, side.reverse())) == Some(link.to))
    }

    /// Makes one piece of two, with this exit `length` cells long. The smaller piece moves.
    fn join(&mut self, link: Link, length: i32) -> bool {
        let (kept, lost) = (self.piece_of[link.from], self.piece_of[link.to]);
        if self.pieces[lost].rooms.len() > self.pieces[kept].rooms.len() {
            return self.join(link.reversed(), length);
        }
        let start = self.cells[link.from];
        let shift = moved(moved(start, link.step, length), self.cells[link.to], -1);
        let line = || (1..length).map(|n| moved(start, link.step, n));
        let (ours, theirs) = (&self.pieces[kept].taken, &self.pieces[lost].taken);
        let clashes = |(&cell, room): (&Cell, &Option<usize>)| {
            ours.get(&moved(cell, shift, 1)).is_some_and(|other| other.is_some() || room.is_some())
        };
        let has_room = |cell| {
            matches!(ours.get(&cell), Some(Some(_))) || matches!(theirs.get(&moved(cell, shift, -1)), Some(Some(_)))
        };
        if kept == lost || line().any(has_room) || theirs.iter().any(clashes) {
            return false;
        }
        let (lost, piece) = (std::mem::take(&mut self.pieces[lost]), &mut self.pieces[kept]);
        for &room in &lost.rooms {
            (self.cells[room], self.piece_of[room]) = (moved(self.cells[room], shift, 1), kept);
        }
        piece.taken.extend(lost.taken.into_iter().map(|(cell, room)| (moved(cell, shift, 1), room)));
        piece.taken.extend(line().map(|cell| (cell, None)));
        piece.rooms.extend(lost.rooms);
        piece.links.extend(lost.links.into_iter().chain([link]));
        true
    }

    /// Closes a loop whose sides differ in length, by stretching the shorter ones.
    fn straighten(&mut self, link: Link) {
        let at = self.piece_of[link.from];
        let gap = moved(self.cells[link.to], self.cells[link.from], -1);
        if gap == link.step {
            return self.pieces[at].links.push(link);
        }
        // Where `to` must come to lie: in line, and at least one cell ahead.
        let along = |gap: i32, step: i32| if gap * step > 0 { gap.abs() } else { 1 };
        let length = along(gap.0, link.step.0).max(along(gap.1, link.step.1));
        let error = moved(moved((0, 0), link.step, length), gap, -1);
        let pushes = error.0.abs() + error.1.abs();
        let across = std::iter::repeat_n((error.0.signum(), 0), error.0.unsigned_abs() as usize);
        let mut ways = across.chain(std::iter::repeat_n((0, error.1.signum()), error.1.unsigned_abs() as usize));
        if pushes <= LONGEST {
            self.attempt(at, pushes as usize, |grid| {
                let pushed =
                    ways.all(|way| grid.push(link.to, way, link.from) || grid.push(link.from, back(way), link.to));
                grid.pieces[at].links.push(link);
                pushed && grid.survey(at)
            });
        }
    }

    /// Joins a small piece whose first cell is taken, by pushing the room that is there out of the way.
    fn squeeze_in(&mut self, link: Link) -> bool {
        let size = |room: usize| self.pieces[self.piece_of[room]].rooms.len();
        let link = if size(link.to) > size(link.from) { link.reversed() } else { link };
        let at = self.piece_of[link.from];
        let wanted = moved(self.cells[link.from], link.step, 1);
        let Some(&Some(rival)) = self.pieces[at].taken.get(&wanted).filter(|_| at != self.piece_of[link.to]) else {
            return false;
        };
        let mut ways = [link.step, (0, -1), (1, 0), (0, 1), (-1, 0)].into_iter();
        ways.any(|way| {
            self.attempt(at, 1, |grid| grid.push(rival, way, link.from) && grid.survey(at) && grid.join(link, 1))
        })
    }

    /// Lets `change` push the rooms of a piece about so many times, and puts them back if it fails.
    fn attempt(&mut self, at: usize, pushes: usize, change: impl FnOnce(&mut Self) -> bool) -> bool {
        let piece = &self.pieces[at];
        let Some(effort) = self.effort.checked_sub(piece.rooms.len() * (pushes + 1)) else { return false };
        let cells: Vec<_> = piece.rooms.iter().map(|&room| (room, self.cells[room])).collect();
        let (links, taken) = (piece.links.len(), piece.taken.clone());
        self.effort = effort;
        let worked = change(self);
        if !worked {
            cells.into_iter().for_each(|(room, cell)| self.cells[room] = cell);
            self.pieces[at].links.truncate(links);
            self.pieces[at].taken = taken;
        }
        worked
    }

    /// Moves a room one cell, with all that must go with it, unless that includes `anchor`.
    fn push(&mut self, room: usize, way: Cell, anchor: usize) -> bool {
        let piece = &self.pieces[self.piece_of[room]];
        let room_at: FxHashMap<_, _> = piece.rooms.iter().map(|&room| (self.cells[room], room)).collect();
        let mut tied = FxHashMap::<_, Vec<_>>::default();
        for link in piece.links.iter().filter(|link| link.step != way && link.step != back(way)) {
            tied.entry(link.from).or_default().push(link.to);
            tied.entry(link.to).or_default().push(link.from);
        }
        let (mut moving, mut waiting) = (FxHashSet::default(), vec![room]);
        while let Some(room) = waiting.pop() {
            if room == anchor {
                return false;
            }
            if moving.insert(room) {
                waiting.extend(tied.get(&room).into_iter().flatten().chain(room_at.get(&moved(
                    self.cells[room],
                    way,
                    1,
                ))));
            }
        }
        moving.into_iter().for_each(|room| self.cells[room] = moved(self.cells[room], way, 1));
        true
    }

    /// Notes anew what a piece takes up. It fails if one of its exits is bent or passes over a room.
    fn survey(&mut self, at: usize) -> bool {
        let Piece { rooms, links, taken } = &mut self.pieces[at];
        *taken = rooms.iter().map(|&room| (self.cells[room], Some(room))).collect();
        links.iter().all(|link| {
            let cells = between(self.cells[link.from], self.cells[link.to], link.step);
            cells.is_some_and(|mut cells| cells.all(|cell| taken.entry(cell).or_default().is_none()))
        })
    }

    /// For each room, the size of its piece and its floor.
    fn floors(&self) -> Vec<(usize, Option<Floor>)> {
        let mut beside = vec![Vec::new(); self.pieces.len()];
        for (from, exits) in self.exits.iter().enumerate() {
            for (to, &dir) in exits.iter().zip(Dir::ALL).filter_map(|(to, dir)| Some(((*to)?, dir))) {
                let rise = i32::from(dir == Dir::Up) - i32::from(dir == Dir::Down);
                beside[self.piece_of[from]].push((self.piece_of[to], rise));
                beside[self.piece_of[to]].push((self.piece_of[from], -rise));
            }
        }
        let mut by_size = self.piece_of.clone();
        by_size.sort_by_key(|&at| Reverse(self.pieces[at].rooms.len()));
        let (mut floors, mut part) = (vec![None; self.pieces.len()], 0);
        for largest in by_size {
            part += usize::from(floors[largest].is_none());
            let mut queue = VecDeque::from([(largest, 0)]);
            while let Some((piece, depth)) = queue.pop_front() {
                if floors[piece].is_none() {
                    floors[piece] = Some(Floor { part, depth });
                    queue.extend(beside[piece].iter().map(|&(other, rise)| (other, depth - rise)));
                }
            }
        }
        self.piece_of.iter().map(|&piece| (self.pieces[piece].rooms.len(), floors[piece])).collect()
    }

    /// Puts cellars, lofts and the steps of a shaft aslant of the room that they are reached from.
    fn attach_landings(&mut self) {
        const UPWARDS: [Cell; 6] = [(1, -1), (-1, -1), (0, -1), (1, 0), (-1, 0), (1, 1)];
        let mut is_floor: Vec<_> = self.pieces.iter().map(|piece| piece.rooms.len() > LANDING).collect();
        for room in 0..self.exits.len() {
            let up = self.exits[room][Dir::Up as usize].map(|above| (room, above));
            let down = self.exits[room][Dir::Down as usize].map(|below| (below, room));
            for (from, to) in up.into_iter().chain(down) {
                let floors = [from, to].map(|room| is_floor[self.piece_of[room]]);
                // A shaft runs straight up, and a landing stands aside from a floor's own exits.
                let shaft = (floors == [false; 2]).then_some((0, -1));
                let mut ways = shaft.into_iter().chain(UPWARDS);
                if floors != [true; 2] && ways.any(|step| self.join(Link { from, to, step }, 1)) {
                    is_floor[self.piece_of[from]] = floors.contains(&true);
                }
            }
        }
    }

    /// Each part's highest floor comes first. Rooms that stand alone share the last panel.
    fn panels(self, floors: &[(usize, Option<Floor>)]) -> Vec<Panel> {
        let (mut panels, mut alone) = (Vec::new(), Vec::new());
        for Piece { mut rooms, .. } in self.pieces {
            rooms.sort_unstable();
            if rooms.len() < 2 {
                alone.extend(rooms);
                continue;
            }
            let corner = rooms
                .iter()
                .map(|&room| self.cells[room])
                .fold((i32::MAX, i32::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
            let floor = rooms.iter().map(|&room| floors[room]).max().and_then(|(_, floor)| floor);
            let rooms = rooms.into_iter().map(|room| (room, moved(self.cells[room], corner, -1))).collect();
            panels.push(Panel { rooms, floor });
        }
        panels.sort_by_key(|panel| (panel.floor, panel.rooms[0].0));
        let columns = (alone.len() * 2).isqrt().max(1) as i32;
        let rooms: Vec<_> = alone.into_iter().zip(0..).map(|(room, n)| (room, (n % columns, n / columns))).collect();
        panels.extend((!rooms.is_empty()).then_some(Panel { rooms, floor: None }));
        panels
    }
}
