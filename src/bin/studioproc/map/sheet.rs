//! The page: where the panels go, with the title above them, and the key and the list of records below.

use rustc_hash::FxHashSet;
use studioproc::area::Room;
use studioproc::lang::Kind;

use super::draw::{Drawing, PITCH, Spot};
use super::layout::Panel;
use super::marks::Marks;
use super::svg::{Layer, Point, escaped, point};
use crate::atlas::Atlas;
use crate::console::count;

const MARGIN: f64 = 16.0;
/// Round a panel's cells, for its caption and for the labels of exits.
const PADDING: Point = point(30.0, 22.0);
const NARROWEST: f64 = 720.0;
/// An average character of the list of records.
const LETTER_WIDTH: f64 = 7.2;

pub fn svg(atlas: &Atlas, title: &str, rooms: &[&Room], panels: &[Panel], marks: &Marks) -> String {
    let mut sheet = Sheet { layer: Layer::default(), width: NARROWEST, bottom: 46.0 };
    sheet.layer.text("title", point(MARGIN, 31.0), title);
    sheet.width = sheet.width.max(title.chars().count() as f64 * 13.0);
    let spots = sheet.panels(rooms, panels);
    let drawing = Drawing::new(atlas, marks, &spots).finish();
    sheet.key(&drawing);
    sheet.records(atlas, marks);
    let (width, height) = ((sheet.width + 2.0 * MARGIN) as i64, (sheet.bottom + MARGIN) as i64);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <title>{}</title>\n{}<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n{}{drawing}</svg>\n",
        escaped(title),
        include_str!("style.svg"),
        sheet.layer.0,
    )
}

struct Sheet {
    layer: Layer,
    /// Of what is on it so far.
    width: f64,
    bottom: f64,
}

fn size(panel: &Panel) -> Point {
    let last = panel.rooms.iter().fold((0, 0), |most, (_, cell)| (most.0.max(cell.0), most.1.max(cell.1)));
    point(f64::from(last.0 + 1) * PITCH.x, f64::from(last.1 + 1) * PITCH.y) + PADDING * 2.0
}

/// Corners for boxes of these sizes: in rows, with short boxes stacked beside a tall one.
fn pack(sizes: &[Point], width: f64) -> Vec<Point> {
    let (mut top, mut bottom, mut right) = (0.0, 0.0, 0.0);
    let mut next = Point::default();
    let mut corners = Vec::new();
    for size in sizes {
        if next.y + size.y > bottom || next.x + size.x > width {
            next = point(right, top);
        }
        if next.x + size.x > width {
            (top, right) = (bottom + MARGIN, 0.0);
            next = point(0.0, top);
        }
        corners.push(next);
        (right, bottom) = (f64::max(right, next.x + size.x + MARGIN), f64::max(bottom, next.y + size.y));
        next.y += size.y + MARGIN;
    }
    corners
}

impl Sheet {
    fn panels<'a>(&mut self, rooms: &[&'a Room], panels: &[Panel]) -> Vec<Spot<'a>> {
        let sizes: Vec<_> = panels.iter().map(size).collect();
        let area: f64 = sizes.iter().map(|size| size.x * size.y).sum();
        let widest = sizes.iter().fold(self.width, |most, size| most.max(size.x));
        // Of a few widths, the one that lets the map be largest on a screen.
        let reach = |corners: &Vec<Point>| {
            let ends = corners.iter().zip(&sizes).map(|(&corner, &size)| corner + size);
            ends.fold(0.0, |most, end| end.x.max(end.y * 1.4).max(most)) as i64
        };
        let packings = (8..24).map(|tenths| pack(&sizes, widest.max(area.sqrt() * f64::from(tenths) / 10.0)));
        let corners = packings.min_by_key(reach).unwrap_or_default();
        let floors = || panels.iter().filter_map(|panel| panel.floor);
        let has_parts = floors().any(|floor| floor.part > 1);
        let storeyed: FxHashSet<_> = floors().filter(|floor| floor.depth != 0).map(|floor| floor.part).collect();
        let (origin, mut spots) = (point(MARGIN, self.bottom), Vec::new());
        for (number, ((panel, size), corner)) in panels.iter().zip(sizes).zip(corners).enumerate() {
            let corner = origin + corner;
            self.layer.rectangle("panel", corner, size);
            let part = panel.floor.filter(|_| has_parts).map(|floor| format!("Part {}", floor.part));
            let floor = panel.floor.filter(|floor| storeyed.contains(&floor.part)).map(|floor| match floor.depth {
                0 => "Main floor".into(),
                depth @ 1.. => format!("{depth} down"),
                depth => format!("{} up", -depth),
            });
            let others = (panel.floor.is_none() && number > 0).then(|| "Not placed".into());
            let caption = [part, floor, others, Some(count(panel.rooms.len(), "room"))];
            let caption = caption.into_iter().flatten().collect::<Vec<_>>().join(" \u{b7} ");
            self.layer.text("caption", corner + point(10.0, 18.0), &caption);
            spots.extend(panel.rooms.iter().map(|&(room, cell)| {
                let within = point((f64::from(cell.0) + 0.5) * PITCH.x, (f64::from(cell.1) + 0.5) * PITCH.y);
                Spot { room: rooms[room], panel: number, cell, centre: corner + PADDING + within }
            }));
            self.width = self.width.max(corner.x + size.x - MARGIN);
            self.bottom = self.bottom.max(corner.y + size.y);
        }
        spots
    }

    /// Explains the symbols and lines that the drawing uses.
    fn key(&mut self, drawing: &str) {
        const KEY: [(&str, &str); 17] = [
            ("room triggers", "has triggers"),
            ("#mob", "mob with triggers"),
            ("#obj", "object with triggers"),
            ("#proc", "hand-written proc"),
            ("#open", "open door"),
            ("#closed", "closed door"),
            ("#locked", "locked door"),
            ("#secret", "secret"),
            ("#blocked", "blocked"),
            ("barrier", "barrier"),
            ("#changed", "a trigger changes this exit"),
            ("oneway", "exit; a number is its room"),
            ("stairs", "up and down"),
            ("signal", "signal"),
            ("move", "move"),
            ("exit", "change of an exit"),
            ("portal", "portal"),
        ];
        let mut at = point(MARGIN, self.bottom + 22.0);
        for (name, meaning) in KEY.into_iter().filter(|(name, _)| drawing.contains(&format!("\"{name}\""))) {
            let width = 48.0 + meaning.len() as f64 * 6.5;
            if at.x + width > self.width + MARGIN {
                at = point(MARGIN, at.y + 26.0);
            }
            match name.strip_prefix('#') {
                Some(symbol) => self.layer.symbol(symbol, at + point(14.0, 0.0)),
                None if name.starts_with("room") => self.layer.rectangle(name, at - point(0.0, 8.0), point(24.0, 16.0)),
                None => self.layer.path(name, &[at, at + point(24.0, 0.0)]),
            }
            self.layer.text("list", at + point(30.0, 4.0), meaning);
            at.x += width;
        }
        self.bottom = at.y + 12.0;
    }

    fn records(&mut self, atlas: &Atlas, marks: &Marks) {
        const MOST_ROOMS: usize = 6;
        let letters = (self.width.min(1400.0) / LETTER_WIDTH) as usize;
        self.bottom += 6.0;
        for (&(kind, vnum), (record, homes)) in &marks.records {
            let mut rooms: Vec<_> = homes.iter().take(MOST_ROOMS).map(i32::to_string).collect();
            rooms.extend((homes.len() > MOST_ROOMS).then(|| "...".into()));
            let is_placed = !rooms.is_empty() && kind != Kind::Room;
            let rooms = if is_placed { format!(", in {}", rooms.join(" ")) } else { String::new() };
            let (name, summary) = (atlas.name(kind, vnum), atlas.records.summary(record));
            let entry = format!("{vnum} {}  {name}{rooms}: {summary}", kind.letter());
            for (at, line) in textwrap::wrap(&entry, letters).iter().enumerate() {
                self.bottom += 17.0;
                self.layer.text("list", point(MARGIN + if at == 0 { 0.0 } else { 30.0 }, self.bottom), line);
            }
        }
    }
}
