//! `studioproc map`: draws an area as an SVG picture.

mod draw;
mod layout;
mod marks;
mod sheet;
mod svg;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use rustc_hash::FxHashSet;
use studioproc::area::Room;

use crate::atlas::{Atlas, is_scenario};
use crate::console::{self, MudFolder};
use crate::paths;

/// A browser is slow to draw more, and a person cannot take them in.
const MOST_ROOMS: usize = 5000;

/// Draw an area's rooms, doors and triggers as an SVG picture
#[derive(clap::Args)]
#[command(after_help = "\
Open the picture in a web browser. Pointing at a room lists what loads there, and a click
on the number at the end of an exit goes to that room.

Examples:
  studioproc map kobold -o kobold.svg
  studioproc map kobold --around 1450 --steps 4 -o gate.svg    a part of it
  studioproc map gate.scenario -o gate.svg                     a scenario's own world")]
pub struct Args {
    /// An area of areas/AREA, or a scenario file
    area: String,
    /// Where to write the picture [default: standard output]
    #[arg(short, long, value_name = "FILE.svg", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Draw only the area's rooms near this one
    #[arg(long, value_name = "VNUM")]
    around: Option<i32>,
    /// How many exits away counts as near
    #[arg(long, value_name = "N", default_value_t = 8, requires = "around")]
    steps: u32,
    #[command(flatten)]
    mud: MudFolder,
}

pub fn run(args: Args) -> ExitCode {
    console::finish(map(&args).map(|()| true))
}

fn map(args: &Args) -> Result<(), String> {
    match &args.output {
        None if io::stdout().is_terminal() => return Err("say where the picture goes, as in -o map.svg".into()),
        // A slip of the hand must not put a picture over an area's file.
        Some(path) if !paths::has_extension(path, "svg") => {
            return Err(format!("the picture is SVG, so its name must end in .svg, unlike {}", path.display()));
        }
        _ => {}
    }
    let atlas = Atlas::open(&args.area, &args.mud)?;
    let area =
        if is_scenario(&args.area) { 0 } else { atlas.area(&args.area).ok_or_else(|| atlas.no_area(&args.area))? };
    let mut title = atlas.title(area);
    let mut rooms: Vec<_> = atlas.mud.rooms().iter().filter(|room| room.origin.area == area).collect();
    rooms.sort_by_key(|room| room.vnum);
    rooms.dedup_by_key(|room| room.vnum);
    if let Some(centre) = args.around {
        rooms = around(&rooms, centre, args.steps).ok_or_else(|| format!("{} has no room {centre}", args.area))?;
        title += &format!(", around {centre}");
    }
    if rooms.is_empty() {
        return Err(format!("{} has no rooms", args.area));
    } else if rooms.len() > MOST_ROOMS {
        let advice = "draw a part, with --around <vnum> and --steps <n>";
        return Err(format!("that is {} rooms, and a map holds at most {MOST_ROOMS}; {advice}", rooms.len()));
    }
    let picture =
        sheet::svg(&atlas, &title, &rooms, &layout::arrange(&rooms), &marks::Marks::new(&atlas, &rooms, area));
    // Freeing a whole world takes longer than drawing an area, and the process is about to end.
    std::mem::forget(atlas);
    match &args.output {
        Some(path) => {
            std::fs::write(path, picture).map_err(|error| format!("cannot write {}: {error}", path.display()))
        }
        None => console::print(picture),
    }
}

/// Those of `rooms`, which are sorted, that can be reached from `centre` in so many steps.
fn around<'a>(rooms: &[&'a Room], centre: i32, steps: u32) -> Option<Vec<&'a Room>> {
    let find = |vnum| rooms.binary_search_by_key(&vnum, |room| room.vnum).ok().map(|at| rooms[at]);
    let (mut reached, mut edge) = (FxHashSet::from_iter([centre]), vec![find(centre)?]);
    for _ in 0..(steps as usize).min(rooms.len()) {
        let exits = edge.iter().flat_map(|room| &room.exits);
        edge = exits.filter(|exit| reached.insert(exit.to)).filter_map(|exit| find(exit.to)).collect();
    }
    Some(rooms.iter().copied().filter(|room| reached.contains(&room.vnum)).collect())
}
