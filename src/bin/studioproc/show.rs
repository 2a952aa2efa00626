//! `studioproc show`: what an area holds, one thing in full, or a search by name.

use std::process::ExitCode;

use studioproc::area::{Exit, Room, plain};
use studioproc::lang::{Kind, Named, Table, Vocabulary};

use crate::atlas::{Atlas, Load, Place, is_scenario};
use crate::console::{self, MudFolder, count};

/// List an area's rooms, mobs and objects, show one of them, or search by name
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 0, or 1 if nothing was found, or 2 if the command could not run.

Examples:
  studioproc show                     the areas of the checkout that you are in
  studioproc show kobold              that area: exits, doors, loads, procs and records
  studioproc show 1413 M              one mob, with its record and the lines that name it
  studioproc show rusty key           everything with both words in its name or keywords
  studioproc show --search kobold     search, though an area has that name
  studioproc show gate.scenario       a scenario's own world")]
pub struct Args {
    /// An area, a vnum with M, O or R, words to search for, or a scenario file
    #[arg(value_name = "WHAT")]
    words: Vec<String>,
    /// Search for the words, even if they name an area or a vnum
    #[arg(long, requires = "words")]
    search: bool,
    #[command(flatten)]
    mud: MudFolder,
}

const ORDER: [Kind; 3] = [Kind::Room, Kind::Mob, Kind::Obj];
/// Where the details under a heading begin.
const MARGIN: &str = "          ";
const WIDTH: usize = 100;

pub fn run(args: Args) -> ExitCode {
    console::finish(show(&args))
}

fn show(args: &Args) -> Result<bool, String> {
    let words: Vec<_> = args.words.iter().flat_map(|word| word.split_whitespace()).collect();
    let first = args.words.first().map_or("", String::as_str);
    let atlas = Atlas::open(first, &args.mud)?;
    let mut page = Page { atlas: &atlas, text: String::new() };
    let vnum = |word: &str| word.strip_prefix('#').unwrap_or(word).parse::<i32>().ok();
    let kind = |word: &str| ORDER.into_iter().find(|kind| is_name_of(*kind, word));
    match words[..] {
        _ if is_scenario(first) && args.words.len() > 1 => {
            return Err("a scenario is shown whole; name it alone".into());
        }
        _ if is_scenario(first) => page.area(0),
        [] => page.areas(),
        _ if args.search => page.search(&words),
        [word] => match (atlas.area(word), vnum(word)) {
            (Some(area), _) => page.area(area),
            (None, Some(vnum)) => ORDER.into_iter().for_each(|kind| page.in_full(kind, vnum)),
            (None, None) => page.search(&words),
        },
        [number, letter] => match vnum(number).zip(kind(letter)) {
            Some((vnum, kind)) => page.in_full(kind, vnum),
            None => page.search(&words),
        },
        _ => page.search(&words),
    }
    let text = page.text;
    if text.is_empty() {
        eprintln!("No area, room, mob or object matches '{}'.", console::printable(words.join(" ").as_bytes()));
    }
    // Freeing a whole world takes longer than the answer, and the process is about to end.
    std::mem::forget(atlas);
    console::print(&text).map(|()| !text.is_empty())
}

fn is_name_of(kind: Kind, word: &str) -> bool {
    word.eq_ignore_ascii_case(kind.word()) || word.eq_ignore_ascii_case(&kind.letter().to_string())
}

struct Page<'a> {
    atlas: &'a Atlas,
    text: String,
}

impl Page<'_> {
    fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    /// Lines are broken only between items.
    fn detail(&mut self, label: &str, items: impl IntoIterator<Item = String>) {
        let mut line = String::new();
        for item in items {
            if line.is_empty() {
                line = format!("{MARGIN}{label:<9}{item}");
            } else if line.len() + item.len() + 2 > WIDTH {
                self.line(&(line + ";"));
                line = format!("{MARGIN}{:9}{item}", "");
            } else {
                line += &format!("; {item}");
            }
        }
        if !line.is_empty() {
            self.line(&line);
        }
    }

    /// The vnums of each area, in the order of [`ORDER`].
    fn contents(&self) -> Vec<[Vec<i32>; 3]> {
        let mut areas = vec![[const { Vec::new() }; 3]; self.atlas.mud.areas().len()];
        for (at, kind) in ORDER.into_iter().enumerate() {
            for (vnum, origin) in self.atlas.mud.origins(kind) {
                areas[origin.area][at].push(vnum);
            }
        }
        areas
    }

    fn totals(&self, vnums: &[Vec<i32>; 3]) -> String {
        let with_record = |(kind, vnums): (Kind, &Vec<i32>)| {
            vnums.iter().filter(|&&vnum| self.atlas.records.of(kind, vnum).is_some()).count()
        };
        let records = ORDER.into_iter().zip(vnums).map(with_record).sum();
        let [rooms, mobs, objects] = vnums.each_ref().map(Vec::len);
        [count(rooms, "room"), count(mobs, "mob"), count(objects, "object"), count(records, "record")].join(", ")
    }

    fn areas(&mut self) {
        for (area, vnums) in self.contents().iter().enumerate() {
            let ends = vnums[0].iter().min().zip(vnums[0].iter().max());
            let range = ends.map(|(first, last)| format!("{first}-{last}")).unwrap_or_default();
            self.line(&format!("{range:<14}{} ({})", self.atlas.title(area), self.totals(vnums)));
        }
    }

    fn area(&mut self, area: usize) {
        let vnums = self.contents().swap_remove(area);
        self.line(&format!("{} ({})", self.atlas.title(area), self.totals(&vnums)));
        for ((kind, title), vnums) in ORDER.into_iter().zip(["Rooms", "Mobs", "Objects"]).zip(vnums) {
            if !vnums.is_empty() {
                self.line(&format!("\n{title}"));
            }
            for vnum in vnums {
                self.entry(kind, vnum);
            }
        }
    }

    fn heading(&self, kind: Kind, vnum: i32) -> String {
        let mud = &self.atlas.mud;
        let note = match kind {
            Kind::Room => None,
            Kind::Mob => mud.mob(vnum).map(|mob| format!("level {}", mob.level)),
            Kind::Obj => mud.object(vnum).and_then(|o| Some(mud.names(Table::ItemTypes)?.name(o.item_type)?.into())),
        };
        let note = note.map(|note| format!(" ({note})")).unwrap_or_default();
        format!("{vnum:>6} {}  {}{note}", kind.letter(), self.atlas.name(kind, vnum))
    }

    fn entry(&mut self, kind: Kind, vnum: i32) {
        let Atlas { mud, loads, records } = self.atlas;
        self.line(&self.heading(kind, vnum));
        if let Some(room) = mud.room(vnum).filter(|_| kind == Kind::Room) {
            self.detail("exits", room.exits.iter().map(|exit| self.exit(room, exit)).collect::<Vec<_>>());
            let here = loads.in_room(vnum).filter(|load| load.place == Place::Room);
            let name =
                |load: Load| format!("{} {} {}", load.vnum, load.kind.letter(), self.atlas.name(load.kind, load.vnum));
            self.detail("holds", tally(here, name));
        } else {
            self.detail("loads", tally(loads.of(kind, vnum), whereabouts));
        }
        self.detail("proc", mud.hand_written_proc(kind, vnum).map(String::from));
        let record = records.of(kind, vnum);
        self.detail(
            "record",
            record.map(|record| format!("{}  {}", records.place(record.line), records.summary(record))),
        );
    }

    fn exit(&self, room: &Room, exit: &Exit) -> String {
        let mut notes = Vec::new();
        if let Some(door) = self.atlas.loads.door(room.vnum, exit) {
            let keywords = plain(&exit.keywords);
            notes.push(if keywords.is_empty() { door.words() } else { format!("{} '{keywords}'", door.words()) });
            notes.extend((exit.key > 0).then(|| format!("key {}", exit.key)));
            notes.extend(exit.pickproof.then(|| "pickproof".into()));
        }
        let area = self.atlas.area_of(Kind::Room, exit.to).filter(|&area| area != room.origin.area);
        notes.extend(area.map(|area| format!("in {}", self.area_name(area))));
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        format!("{} {}{notes}", exit.dir.word(), exit.to)
    }

    fn area_name(&self, area: usize) -> String {
        plain(self.atlas.mud.areas()[area].name.as_bytes())
    }

    fn keywords(&self, kind: Kind, vnum: i32) -> Option<String> {
        match kind {
            Kind::Room => None,
            Kind::Mob => self.atlas.mud.mob(vnum).map(|mob| plain(&mob.keywords)),
            Kind::Obj => self.atlas.mud.object(vnum).map(|object| plain(&object.keywords)),
        }
    }

    fn in_full(&mut self, kind: Kind, vnum: i32) {
        let Atlas { mud, records, .. } = self.atlas;
        let Some((_, origin)) = mud.describe(kind, vnum) else { return };
        if !self.text.is_empty() {
            self.line("");
        }
        self.entry(kind, vnum);
        self.detail("keywords", self.keywords(kind, vnum));
        match kind {
            Kind::Room => {
                let exits = mud.rooms().iter().flat_map(|room| room.exits.iter().map(move |exit| (room.vnum, exit)));
                let entrances = exits.filter(|(_, exit)| exit.to == vnum);
                self.detail("ways in", entrances.map(|(from, exit)| format!("{} from {from}", exit.dir.word())));
            }
            Kind::Mob => self.detail("race", mud.mob(vnum).map(|mob| plain(mob.race.as_bytes()))),
            Kind::Obj => self.detail("values", mud.object(vnum).map(|o| o.values.map(|n| n.to_string()).join(" "))),
        }
        let file = mud.file(kind, origin).map(|file| file.strip_prefix(mud.root()).unwrap_or(file));
        self.detail("file", file.map(|file| format!("{}:{}", plain(file.as_os_str().as_encoded_bytes()), origin.line)));
        for (at, line) in records.mentions(kind, vnum).into_iter().enumerate() {
            let label = if at == 0 { "named at" } else { "" };
            self.detail(label, [format!("{}  {}", records.place(line), records.text(line))]);
        }
        if let Some(record) = records.of(kind, vnum) {
            self.line(&format!("\n{}", records.listing(record).join("\n")));
        }
    }

    fn search(&mut self, words: &[&str]) {
        let words: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
        for kind in [Kind::Mob, Kind::Obj, Kind::Room] {
            for (vnum, origin) in self.atlas.mud.origins(kind) {
                let names = self.atlas.name(kind, vnum) + " " + &self.keywords(kind, vnum).unwrap_or_default();
                let names = names.to_lowercase();
                if words.iter().all(|word| names.contains(word)) {
                    self.line(&format!("{}  [{}]", self.heading(kind, vnum), self.area_name(origin.area)));
                }
            }
        }
    }
}

/// Describes each load once, with how often it is made.
fn tally(loads: impl Iterator<Item = Load>, describe: impl Fn(Load) -> String) -> Vec<String> {
    let mut loads: Vec<_> = loads.collect();
    loads.sort_unstable();
    let times = |count| if count == 1 { String::new() } else { format!(" x{count}") };
    loads.chunk_by(|a, b| a == b).map(|alike| describe(alike[0]) + &times(alike.len())).collect()
}

fn whereabouts(load: Load) -> String {
    let holder = match load.place {
        Place::Room => None,
        Place::CarriedBy(mob) => Some(format!("carried by {mob} M")),
        Place::WornBy(mob) => Some(format!("worn by {mob} M")),
        Place::Inside(container) => Some(format!("inside {container} O")),
    };
    holder.into_iter().chain(load.room.map(|room| format!("in {room}"))).collect::<Vec<_>>().join(" ")
}
