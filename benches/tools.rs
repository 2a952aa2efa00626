//! What the command's tools take, through the real binary, as a checkout grows.
//!
//!     cargo bench --bench tools
//!     cargo bench --bench tools -- --mud ~/duris

#[allow(dead_code)]
#[path = "../tests/it/hamlet.rs"]
mod hamlet;
#[allow(dead_code)]
#[path = "report/host.rs"]
mod host;
#[allow(dead_code)]
#[path = "report/world.rs"]
mod world;

use std::fmt::Write;
use std::fs;
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use studioproc::area::{Checkout, Room};

use hamlet::Hamlet;

const PROGRAM: &str = env!("CARGO_BIN_EXE_studioproc");
/// The first is one small file.
const SIZES: [usize; 3] = [20, 2000, 20_000];
const RECORDS_PER_AREA: usize = 50;
const ONE_AREA: &str = "areas/trg/area0.trg";
const ALL_AREAS: &str = "areas/world.trg";
const RUNS: usize = 5;

/// The hamlet's sources, with areas that hold the report's records: for every two, a mob, an object and 12 rooms.
fn checkout(records: usize) -> Hamlet {
    let more_verbs = |text| String::from_utf8(text).unwrap().replace(r#""use", "#, r#""use", "east", "rub", "#).into();
    let hamlet = Hamlet::saved_as(&more_verbs);
    fs::remove_dir_all(hamlet.root().join("areas/trg")).unwrap();
    fs::create_dir(hamlet.root().join("areas/trg")).unwrap();
    let object =
        |vnum| format!("#{vnum}\nthing~\na thing~\nA thing.~\n~\n1 0 0 0 0 0 0 1 0 0 0\n0 0 0 0 0 0 0 0\n1 5 100\n");
    let (mut list, mut scenario) = (String::new(), String::from("== world\nobj 30001 \"a sigil\"\n"));
    let text = world::ordinary(records as i32);
    let records: Vec<_> = text.split_inclusive("\nS\n").collect();
    for (n, area) in records.chunks(RECORDS_PER_AREA).enumerate() {
        let vnums = n * RECORDS_PER_AREA / 2 + 4..(n * RECORDS_PER_AREA + area.len()) / 2 + 4;
        let [mut mobs, mut objects, mut rooms, mut resets] = [const { String::new() }; 4];
        for vnum in vnums.clone() {
            let sheet = "2 0 0 0 S\nPH 0 1 -1\n8 0 0 2d5+20 1d4+0\n0.0.0.0 10\n8 8 1";
            writeln!(mobs, "#{vnum}\nmob~\na mob~\nA mob.\n~\nNothing unusual.\n~\n{sheet}").unwrap();
            objects += &object(vnum);
            writeln!(resets, "M 0 {vnum} 1 {} 100 0 0 0", vnum * 12).unwrap();
            writeln!(scenario, "mob {vnum} \"a mob\"\nobj {vnum} \"a thing\"").unwrap();
        }
        for vnum in vnums.start * 12..vnums.end * 12 {
            let east = if vnum + 1 < vnums.end * 12 { vnum + 1 } else { vnums.start * 12 };
            writeln!(rooms, "#{vnum}\nA Room~\nIt is bare.\n~\n0 0 3\nD1\n~\n~\n0 0 {east}\nS").unwrap();
            writeln!(scenario, "room {vnum} \"A Room\" east {east}").unwrap();
        }
        if n == 0 {
            objects += &object(30_001);
        }
        let zone = format!("#{}\nAn Area~\n{} 2 0 15 25 1\n{resets}S\n", n + 1, vnums.end * 12 - 1);
        for (kind, text) in [("mob", mobs), ("obj", objects), ("wld", rooms), ("zon", zone), ("trg", area.concat())] {
            hamlet.write(&format!("areas/{kind}/area{n}.{kind}"), text);
        }
        writeln!(list, "area{n} *{}", n + 1).unwrap();
    }
    scenario += "== triggers\nfile areas/world.trg\n== play the guard\nplayer Ann in 48\nspawn 4 in 48\nAnn> east\nexpect Ann in 48\n";
    hamlet.write("areas/AREA", list).write("all.scenario", scenario);
    hamlet
}

/// The hamlet, whose mine is a square of rooms. Every fifth passage east slips a row, so that few loops close.
fn maze(rooms: usize) -> Hamlet {
    let side = rooms.isqrt();
    let east = |room: usize| (room + 1 + if room % side % 5 == 4 { side } else { 0 }) % rooms;
    let mut exits = vec![String::new(); rooms];
    for room in 0..rooms {
        for (dir, back, to) in [(1, 3, east(room)), (2, 0, (room + side) % rooms)] {
            writeln!(exits[room], "D{dir}\n~\n~\n0 0 {}", 200 + to).unwrap();
            writeln!(exits[to], "D{back}\n~\n~\n0 0 {}", 200 + room).unwrap();
        }
    }
    let text = exits.iter().zip(200..).map(|(exits, vnum)| format!("#{vnum}\nA Maze~\n~\n0 0 3\n{exits}S\n"));
    let hamlet = Hamlet::new();
    hamlet.write("areas/wld/mine.wld", text.collect::<String>());
    hamlet
}

fn fastest(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..RUNS).map(time).min().unwrap()
}

fn command(hamlet: &Hamlet, line: &str) -> Duration {
    command_in(&hamlet.root(), line)
}

fn command_in(folder: &Path, line: &str) -> Duration {
    fastest(|| {
        let output = Command::new(PROGRAM).args(line.split(' ')).current_dir(folder).output().unwrap();
        let said = [output.stderr, output.stdout].concat();
        assert!(output.status.success(), "{line}: {:.2000}", String::from_utf8_lossy(&said));
    })
}

/// An editor with one file open, whose third line is being typed at.
struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    version: i64,
}

impl Editor {
    fn open(hamlet: &Hamlet, name: &str) -> Self {
        let mut server = Command::new(PROGRAM).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, path) = (BufReader::new(server.stdout.take().unwrap()), hamlet.root().join(name));
        let uri = format!("file://{}", path.display()).replace(' ', "%20");
        let mut editor = Self { server, output, uri, version: 0 };
        editor.request("initialize", json!({ "capabilities": {} }));
        editor.notify("initialized", json!({}));
        let text = format!("#5 R\nT ENTER\ne\n~\nS\n{}", fs::read_to_string(path).unwrap());
        editor.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": editor.uri, "languageId": "studioproc", "version": 0, "text": text } }),
        );
        editor.await_diagnostics();
        editor
    }

    fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                assert!(response.error.is_none(), "{response:?}");
                return response.result.unwrap_or_default();
            }
        }
    }

    fn keystroke(&mut self) {
        self.version += 1;
        let range = json!({ "start": { "line": 2, "character": 0 }, "end": { "line": 2, "character": 1 } });
        let change = json!({ "range": range, "text": if self.version % 2 == 0 { "e" } else { "s" } });
        let document = json!({ "uri": self.uri, "version": self.version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    fn await_completions(&mut self) {
        let params = json!({ "textDocument": { "uri": self.uri }, "position": { "line": 2, "character": 1 } });
        assert!(self.request("textDocument/completion", params)["items"][0].is_object());
    }

    fn await_diagnostics(&mut self) {
        loop {
            if let Message::Notification(note) = Message::read(&mut self.output).unwrap().unwrap()
                && note.params["version"] == self.version
            {
                return assert!(note.params["diagnostics"][0].is_object());
            }
        }
    }
}

fn keystroke(hamlet: &Hamlet, name: &str, answer: fn(&mut Editor)) -> Duration {
    let mut editor = Editor::open(hamlet, name);
    let time = fastest(|| {
        editor.keystroke();
        answer(&mut editor);
    });
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    io::copy(&mut editor.output, &mut io::sink()).unwrap();
    editor.server.wait().unwrap();
    time
}

fn print_row(name: &str, times: [Duration; 3]) {
    let [small, middling, large] = times.map(|time| time.as_secs_f64() * 1000.0);
    println!("{name:<32}{small:>15.1}{middling:>15.1}{large:>15.1}{:>8.1}x", large / middling);
}

/// The commands that only read: on the first area of over 100 rooms, and on the largest that can be drawn.
fn time_a_real_checkout(root: &Path) {
    let mud = Checkout::open(root).unwrap();
    let areas = mud.rooms().chunk_by(|a, b| a.origin.area == b.origin.area).filter(|rooms| rooms.len() <= 5000);
    let name = |rooms: Option<&[Room]>| &mud.areas()[rooms.unwrap()[0].origin.area].name;
    let (small, large) =
        (name(areas.clone().find(|rooms| rooms.len() > 100)), name(areas.max_by_key(|rooms| rooms.len())));
    println!("{} areas, {} rooms (ms)", mud.areas().len(), mud.rooms().len());
    let mob = mud.mobs()[0].vnum;
    let lines = format!("show;show {small};show {large};show {mob} M;show key;map {small};map {large};names spells");
    for line in lines.split(';') {
        println!("{line:<32}{:>15.1}", command_in(root, line).as_secs_f64() * 1000.0);
    }
}

fn main() {
    if let Some(root) = std::env::args().skip_while(|argument| argument != "--mud").nth(1) {
        return time_a_real_checkout(Path::new(&root));
    }
    let checkouts = SIZES.map(checkout);
    let heads = SIZES.map(|records| format!("{:>15}", format!("{records} records")));
    println!("{:<32}{}{:>9}", "case (ms)", heads.concat(), "growth");
    let row = |name: &str, time: &dyn Fn(&Hamlet) -> Duration| print_row(name, checkouts.each_ref().map(time));
    // `build` writes the file that holds every area, which later cases read.
    for (name, line) in [
        ("build", "build"),
        ("check", "check --no-mud areas/trg"),
        ("check --mud", "check --mud ."),
        ("check --mud, one area", &format!("check --mud . {ONE_AREA}")),
        ("show, one area", "show area0"),
        ("show, one mob", "show 4 M"),
        ("show, a search", "show thing"),
        ("show, all areas", "show"),
        ("map, one area", "map area0 -o map.svg"),
        ("names spells", "names spells"),
        ("fmt --check", "fmt --check"),
        ("test", "test all.scenario"),
        ("play --mud, start-up", "play --mud . --room 48"),
    ] {
        row(name, &|hamlet| command(hamlet, line));
    }
    let mazes = SIZES.map(|records| maze(records / 4));
    print_row("map, a maze of 1/4 as many rooms", mazes.each_ref().map(|maze| command(maze, "map mine -o map.svg")));
    for (which, file) in [("one area", ONE_AREA), ("world.trg", ALL_AREAS)] {
        row(&format!("lsp completions, {which}"), &|hamlet| keystroke(hamlet, file, Editor::await_completions));
        row(&format!("lsp diagnostics, {which}"), &|hamlet| keystroke(hamlet, file, Editor::await_diagnostics));
    }
}
