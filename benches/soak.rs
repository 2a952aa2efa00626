//! Ten million events of generated play in one boot of the stub, with flat memory and no leak.
//!
//! `cargo bench --bench soak [-- <events>]`. An event is a command, a deed of the host, or a pulse.

#[allow(dead_code, unused_imports)]
#[path = "../tests/generator/mod.rs"]
mod generator;

use std::time::Instant;

use generator::{Generator, OPENING, Recipe, WORLD};
use studioproc::control;
use studioproc::scenario::{Scenario, Session, Settings, Step, Stop};
use studioproc::stub::{Kind, Options};

/// The programs take turns, each swapped in by a reload.
const PROGRAMS: u64 = 10;
const ROUNDS: u64 = 10;
const STEPS_BETWEEN_SWEEPS: usize = 300;
/// The session's copy of the log grows with each reload, and a table may have doubled.
const SLACK_BYTES: usize = 1 << 20;

/// The staff leave the triggers alone, and a reboot would hide a leak.
const RECIPE: Recipe = Recipe {
    plain: false,
    without: &["reboot", "reload", "LIKE", "ALSO"],
    rules: &[("forbidden", "look|say hello"), ("record", "room")],
};

/// Bytes in use, by the engine and the host together.
fn heap() -> usize {
    // SAFETY: it takes no arguments, and only reads the allocator's books.
    let books = unsafe { libc::mallinfo2() };
    books.uordblks + books.hblkhd
}

struct Soak {
    session: Session,
    steps: u64,
}

impl Soak {
    fn take(&mut self, line: &str) {
        let step = Step::parse(line.as_bytes()).unwrap();
        match self.session.apply(&step) {
            Err(Stop::Fault(fault)) => panic!("after {} steps, at `{line}`: {fault}", self.steps),
            taken => self.steps += u64::from(taken.is_ok() && !matches!(step, Step::Wait { .. })),
        }
        assert!(!self.session.new_log_lines().any(|line| line.windows(14).any(|text| text == b"internal fault")));
    }

    fn take_all(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.take(line));
    }

    fn events(&self) -> u64 {
        self.steps + self.session.mud().totals().pulses as u64
    }

    /// Clears away what play has piled up, so that the world itself does not grow.
    fn sweep(&mut self) {
        self.take_all(
            "relog Ann\nrelog Bob\nrelog Cyd\nrelog Zed\nteleport Ann 100\nteleport Bob 100\nhp Ann 300\nhp Bob 40",
        );
        for (room, vnum) in [0, 100, 101, 102, 103, 200].into_iter().flat_map(|room| (110..115).map(move |v| (room, v)))
        {
            for _ in 0..self.session.mud().count(Kind::Mob, vnum, Some(room)) {
                self.take_all(&format!("name mob {vnum} in {room} as rat\nhp rat 0"));
            }
        }
        for vnum in (150..159).chain([2, 3]) {
            (0..self.session.mud().count(Kind::Object, vnum, None))
                .for_each(|_| self.take_all(&format!("decay {vnum}")));
        }
        self.take_all("reset 1");
        self.take_all(OPENING);
    }

    /// False if the file has a mistake.
    fn load(&mut self, scenario: &Scenario, set: u64) -> bool {
        self.session.write_triggers(scenario.set(&set.to_string()).unwrap().clone()).unwrap();
        let _visit = self.session.mud().enter_folder().unwrap();
        control::reload().is_ok()
    }
}

fn main() {
    let goal: u64 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(10_000_000);
    let set = |seed| format!("== triggers {seed}\n{}", Generator::seeded(seed, RECIPE).game().program.text());
    let text = format!("{WORLD}== triggers\n{}== play\n", (0..PROGRAMS * 4).map(set).collect::<String>());
    let scenario = Scenario::parse(text.as_bytes(), "soak".as_ref()).unwrap();
    let settings = Settings { options: Options { counting: true, ..Options::default() }, ..Settings::default() };
    let mut soak = Soak { session: Session::boot(&scenario, &scenario.plays[0], &settings).unwrap(), steps: 0 };
    let sound: Vec<_> = (0..PROGRAMS * 4).filter(|&set| soak.load(&scenario, set)).take(PROGRAMS as usize).collect();
    assert_eq!(sound.len() as u64, PROGRAMS);
    soak.take_all(OPENING);

    let (start, mut firings, mut seed, mut heaps) = (Instant::now(), 0, 1000, Vec::new());
    for round in 0..ROUNDS {
        for (turn, &set) in (1..).zip(&sound) {
            assert!(soak.load(&scenario, set));
            while soak.events() < goal * (round * PROGRAMS + turn) / (ROUNDS * PROGRAMS) {
                seed += 1;
                let mut dice = Generator::seeded(seed, RECIPE);
                for _ in 0..STEPS_BETWEEN_SWEEPS {
                    soak.take_all(&dice.step());
                    if soak.session.mud().totals().characters > 60 {
                        break;
                    }
                }
                soak.sweep();
            }
            firings += control::coverage().iter().map(|trigger| trigger.runs).sum::<u64>();
        }
        heaps.push(heap());
        let (events, seconds) = (soak.events(), start.elapsed().as_secs());
        println!("{events:>9} events {firings:>9} firings {seconds:>4} s   heap {:>6} KiB", heap() >> 10);
    }
    assert!(firings > goal / 100, "only {firings} triggers ran, which shows nothing");
    let (_, ended) = soak.session.finish();
    assert_eq!(ended, Ok(()), "the host's memory leaked");
    let (settled, last) = (heaps[heaps.len() / 2 - 1], heaps[heaps.len() - 1]);
    assert!(last < settled + SLACK_BYTES, "the heap grew by {} KiB in the second half", (last - settled) >> 10);
    println!("the heap is flat, and every block taken from the host was given back");
}
