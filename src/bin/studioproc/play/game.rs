//! What a typed line means, and what the player is shown.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use studioproc::control;
use studioproc::lang::{self, limits::LINE_BYTES, limits::PULSES_PER_SECOND};
use studioproc::scenario::{Session, Settings, Step, Stop};
use studioproc::stub::{Entry, Options};

use super::Args;
use super::console::{Console, Input};
use super::source::Source;

const HELP: &str = "\
Type a command of the game, such as: look, north, say hello, get all, wear ring, kill rat, inventory, score.
<name>> <command>   someone else types it
as <name>           become another player, or a named mob
trace on|off        show why each trigger did or did not fire
save <file>         write all that was typed as a scenario, for `studioproc test`
quit                leave
Any step or expectation of a scenario works too, such as:
  wait 5    round    tick    hour 22    hp <who> 10    slay <who> by <who>    teleport <who> <room>
  player Bob in <room>    spawn <vnum> in <room> as <name>    item <vnum> carried <who>
  set <who> invisible    unset <who> asleep    morph <who> <vnum>
  relog <who>    reboot    reload    expect <who> sees \"<text>\"";

/// The player that is made when the scenario has none.
const NEWCOMER: &str = "Builder";

const OWN: char = 'L';
const TRACE: char = 'c';
const TROUBLE: char = 'R';

pub struct Game {
    source: Source,
    console: Console,
    session: Session,
    /// Whose commands a bare line is, and whose output is shown.
    me: String,
    /// The lines of a play that would repeat this game.
    lines: Vec<Vec<u8>>,
    /// Pulses that passed by themselves since the last of those.
    idle: u32,
    /// The checkout's zones that have been stocked since boot.
    stocked: HashSet<i32>,
    saved: HashSet<PathBuf>,
    tracing: bool,
    status: u8,
}

impl Game {
    pub fn start(source: Source, console: Console, args: &Args) -> Result<Self, String> {
        let settings = Settings {
            world: source.real.as_ref().map(|real| &real.world),
            triggers: source.triggers.clone(),
            options: Options { plain: args.plain, ..Options::default() },
        };
        let session = Session::boot(&source.scenario, &source.play, &settings).map_err(Stop::into_text)?;
        let mut lines: Vec<Vec<u8>> = source.play.host.lines();
        if args.plain && source.play.host.plain.is_none() {
            lines.push(b"host plain".into());
        }
        let (me, stocked, saved) = Default::default();
        let mut game =
            Self { source, console, session, me, lines, idle: 0, stocked, saved, tracing: args.trace, status: 0 };
        game.report();
        game.set_up(args.room).map(|()| game)
    }

    /// Takes the steps that open the play, makes a player if need be, and looks around.
    fn set_up(&mut self, room: Option<i32>) -> Result<(), String> {
        let opening = self.source.play.steps.iter().filter(|written| !matches!(written.step, Step::Expect(_)));
        let mut opening: Vec<_> =
            opening.take_while(|written| written.step.is_setup()).map(|w| w.text.clone()).collect();
        let has_player = |line: &Vec<u8>| matches!(Step::parse(line), Ok(Step::Player { .. }));
        if room.is_some() || !opening.iter().any(has_player) {
            let room = room.unwrap_or_else(|| self.source.first_room());
            opening.insert(0, format!("player {NEWCOMER} in {room}").into());
        }
        for line in opening {
            let step = Step::parse(&line)?;
            self.session.apply(&step).map_err(Stop::into_text)?;
            self.lines.push(line);
            if let (Step::Player { name, .. }, true) = (step, self.me.is_empty()) {
                self.me = name;
            }
        }
        self.console.note(OWN, &format!("You are {}. Type `help` for what you can do.", self.me));
        if !self.stock_zone() {
            self.type_as_me(b"look");
        }
        Ok(())
    }

    pub fn status(&self) -> u8 {
        self.status
    }

    pub fn next_input(&mut self) -> Input {
        self.console.read(&format!("{}> ", self.me))
    }

    /// False when the game is over.
    pub fn obey(&mut self, line: &[u8]) -> bool {
        let Some(line) = lang::lines(line).next().filter(lang::Line::has_content) else { return true };
        if line.raw.len() > LINE_BYTES {
            self.complain(Stop::Invalid(format!("a line is longer than {LINE_BYTES} bytes")));
            return self.console.is_terminal();
        }
        let line = line.text();
        let is_step = Step::opens(line);
        if !self.console.is_terminal() {
            let prompt = if is_step { String::new() } else { format!("{}> ", self.me) };
            self.console.write(&[b"\n", prompt.as_bytes(), line, b"\n"].concat());
        }
        let text = String::from_utf8_lossy(line);
        let (word, rest) = text.split_once([' ', '\t']).unwrap_or((&text, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("quit", "") => return false,
            ("help" | "?", _) => self.console.note('w', HELP),
            ("trace", switch) => self.trace(switch),
            ("save", file) => self.save(file),
            ("as", name) => self.switch_to(name),
            _ if is_step => self.take(line),
            _ => self.type_as_me(line),
        }
        self.look_after_me();
        true
    }

    pub fn idle(&mut self) {
        self.idle += 1;
        self.apply(&Step::Wait { pulses: 0 });
        self.look_after_me();
    }

    fn type_as_me(&mut self, command: &[u8]) {
        self.take(&[self.me.as_bytes(), b"> ", command].concat());
    }

    /// Takes a step, and keeps it for the saved scenario if it went through.
    fn take(&mut self, line: &[u8]) {
        let step = match Step::parse(line) {
            Ok(step) => step,
            Err(problem) => return self.complain(Stop::Invalid(problem)),
        };
        let expects = matches!(step, Step::Expect(_));
        if !expects {
            self.note_idle_time();
        }
        if matches!(step, Step::Reboot(_)) {
            self.stocked.clear();
        }
        if self.apply(&step) {
            self.lines.push(line.into());
            match step {
                Step::Expect(_) => self.console.note('G', "ok"),
                Step::Reload(_) if self.session.refusals().is_empty() => {
                    self.console.note(OWN, "The triggers are reloaded.")
                }
                _ => {}
            }
        }
    }

    /// A `wait` step lasts a pulse longer than it says.
    fn note_idle_time(&mut self) {
        if let Some(pulses) = std::mem::take(&mut self.idle).checked_sub(1) {
            self.lines.push(format!("wait {}", f64::from(pulses) / f64::from(PULSES_PER_SECOND)).into());
        }
    }

    fn apply(&mut self, step: &Step) -> bool {
        control::set_trace(self.tracing);
        let result = self.session.apply(step);
        if !matches!(step, Step::Expect(_)) {
            self.report();
        }
        result.map_err(|stop| self.complain(stop)).is_ok()
    }

    /// Shows what the last step brought.
    fn report(&mut self) {
        let me = self.session.character(&self.me).ok();
        for entry in self.session.journal() {
            match entry {
                Entry::Output(who, text) if Some(*who) == me => self.console.show(text),
                Entry::Log(line) => {
                    let origin = self.session.origin_of(line).map(|origin| format!(" ({origin})"));
                    let colour = if origin.is_some() { TROUBLE } else { OWN };
                    self.console
                        .note(colour, &format!("log: {}{}", String::from_utf8_lossy(line), origin.unwrap_or_default()));
                }
                Entry::Pretended(what) => {
                    self.console.note(OWN, &format!("The real MUD would carry out {what}; here it does nothing."));
                }
                _ => {}
            }
        }
        for line in self.session.take_trace() {
            self.console.note(TRACE, &format!("trace: {line}"));
        }
        if !self.session.refusals().is_empty() {
            self.console.note(TROUBLE, "The reload was refused, so the old triggers stay.");
        }
    }

    fn complain(&mut self, stop: Stop) {
        let (status, preface) = match stop {
            Stop::Invalid(_) => (2, "error"),
            Stop::Unmet(_) => (1, "no"),
            Stop::Fault(_) => (1, "this would have harmed the MUD"),
        };
        self.status = self.status.max(status);
        self.console.note(TROUBLE, &format!("{preface}: {}", stop.into_text()));
    }

    /// Brings a dead player back, and stocks a zone that they have walked into.
    fn look_after_me(&mut self) {
        let Ok(me) = self.session.character(&self.me) else { return };
        if me.is_player() && self.session.mud().character(me).is_none() {
            self.take(format!("relog {}", self.me).as_bytes());
        }
        self.stock_zone();
    }

    /// A checkout's zone gets its mobs and objects when it is first entered.
    fn stock_zone(&mut self) -> bool {
        let me = self.session.character(&self.me).ok().and_then(|me| self.session.mud().character(me));
        let Some(zone) = me.map(|me| me.zone).filter(|&zone| self.source.real.is_some() && self.stocked.insert(zone))
        else {
            return false;
        };
        self.console.note(OWN, &format!("Zone {zone} is reset."));
        self.take(format!("reset {zone}").as_bytes());
        self.type_as_me(b"look");
        true
    }

    pub fn reload_if_saved(&mut self) {
        if !self.source.was_saved() {
            return;
        }
        let (world, triggers) = (self.source.world_text().to_vec(), self.source.triggers.clone());
        if let Err(problem) = self.source.read() {
            return self.complain(Stop::Invalid(problem));
        }
        if self.source.world_text() != world {
            self.console.note(OWN, "The world has changed. Start again to see that.");
        }
        self.session.replace_sets(&self.source.scenario);
        let fresh = self.source.triggers.clone().unwrap_or_default();
        if fresh.body() != triggers.unwrap_or_default().body() {
            match self.session.write_triggers(fresh) {
                Ok(()) => self.take(b"reload"),
                Err(stop) => self.complain(stop),
            }
        }
    }

    fn trace(&mut self, switch: &str) {
        match switch.to_ascii_lowercase().as_str() {
            "on" => self.tracing = true,
            "off" => self.tracing = false,
            _ => return self.complain(Stop::Invalid("say `trace on` or `trace off`".into())),
        }
        self.console.note(OWN, if self.tracing { "The trace is on." } else { "The trace is off." });
    }

    fn switch_to(&mut self, name: &str) {
        match self.session.character(name) {
            Ok(id) => self.me = self.session.name_of(id).into(),
            Err(stop) => self.complain(stop),
        }
    }

    /// Replaces only a file that this game wrote.
    fn save(&mut self, file: &str) {
        if file.is_empty() {
            return self.complain(Stop::Invalid("say `save <file>`".into()));
        }
        let mut path = PathBuf::from(file);
        if path.extension().is_none() {
            path.set_extension("scenario");
        }
        let text = self.source.as_scenario(&path, &self.lines);
        let opened = if self.saved.contains(&path) { File::create(&path) } else { File::create_new(&path) };
        match opened.and_then(|mut out| out.write_all(&text)) {
            Ok(()) => {
                self.console.note(OWN, &format!("Saved as {}.", path.display()));
                self.saved.insert(path);
            }
            Err(problem) => self.complain(Stop::Invalid(format!("cannot write {}: {problem}", path.display()))),
        }
    }
}
