//! Reading a scenario file, section by section.

use std::collections::HashSet;
use std::path::Path;

use super::file::{Error, Play, Scenario, WorldSection, WrittenStep};
use super::step::Step;
use super::triggers::Triggers;
use super::words::{Parsed, Words, shown};
use super::world;
use crate::lang::{self, Line, limits::LINE_BYTES};
use crate::stub::Kind;

/// Reading stops after this many errors.
const MOST_ERRORS: usize = 50;

impl Scenario {
    pub fn read(path: &Path) -> Result<Self, Vec<Error>> {
        let unreadable = |e| vec![Error { path: path.into(), line: None, message: format!("cannot read it: {e}") }];
        Self::parse(&lang::read_file(path).map_err(unreadable)?, path)
    }

    /// `path` names it in messages, and `file` lines are relative to it.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Vec<Error>> {
        let mut reader = Reader { scenario: Self { path: path.into(), ..Self::default() }, ..Reader::default() };
        let mut errors = Vec::new();
        let error = |line, message| Error { path: path.into(), line: Some(line), message };
        for line in lang::lines(bytes) {
            if let Err(message) = reader.line(line) {
                errors.push(error(line.number, message));
            }
            if errors.len() == MOST_ERRORS {
                return Err(errors);
            }
        }
        reader.close_section();
        let scenario = reader.scenario;
        for written in scenario.plays.iter().flat_map(|play| &play.steps) {
            if let Step::Reboot(Some(set)) | Step::Reload(Some(set)) = &written.step {
                errors.extend(scenario.set(set).err().map(|message| error(written.line, message)));
            }
        }
        errors.truncate(MOST_ERRORS);
        if errors.is_empty() { Ok(scenario) } else { Err(errors) }
    }
}

#[derive(Default)]
enum Section {
    #[default]
    None,
    /// After a header that was not understood, whose lines would only add noise.
    Unknown,
    World(HashSet<(Kind, i32)>),
    Triggers {
        name: Option<String>,
        triggers: Triggers,
        has_records: bool,
    },
    Play,
}

#[derive(Default)]
struct Reader {
    scenario: Scenario,
    section: Section,
}

impl Reader {
    fn line(&mut self, line: Line) -> Parsed<()> {
        if line.text().contains(&b'\r') && matches!(self.section, Section::None) {
            return Err("the lines end in a bare carriage return; save the file with LF or CRLF".into());
        }
        if line.raw.len() > LINE_BYTES {
            return Err(format!("this line is longer than {LINE_BYTES} bytes"));
        }
        if line.raw.contains(&0) && !matches!(self.section, Section::Unknown | Section::Triggers { .. }) {
            self.section = Section::Unknown;
            return Err("this is not plain text; if it is UTF-16, save it as UTF-8".into());
        }
        if let Some(header) = line.text().strip_prefix(b"==") {
            self.close_section();
            return self.open_section(&mut Words::new(header), line.number);
        }
        let scenario = &mut self.scenario;
        match &mut self.section {
            Section::Triggers { triggers, has_records, .. } => {
                trigger_line(line, triggers, has_records, &scenario.path)
            }
            _ if !line.has_content() => Ok(()),
            Section::Unknown => Ok(()),
            Section::None => {
                self.section = Section::Unknown;
                let hint =
                    if line.text().starts_with(b"#") { "; this looks like a trigger file, not a scenario" } else { "" };
                Err(format!("expected `== world`, `== triggers` or `== play <title>`{hint}"))
            }
            Section::World(defined) => {
                let Some(section) = scenario.worlds.last_mut() else { return Ok(()) };
                section.source.extend(line.text().iter().chain(b"\n"));
                match world::parse_line(line.text(), &mut section.world)? {
                    Some((kind, vnum)) if !defined.insert((kind, vnum)) => {
                        Err(format!("{} {vnum} is defined twice", kind.noun()))
                    }
                    _ => Ok(()),
                }
            }
            Section::Play => scenario.plays.last_mut().map_or(Ok(()), |play| play_line(line, play)),
        }
    }

    fn open_section(&mut self, words: &mut Words, line: u32) -> Parsed<()> {
        let scenario = &mut self.scenario;
        self.section = match words.one_of("a section", &["world", "triggers", "play"])? {
            "world" => {
                words.end()?;
                scenario.worlds.push(WorldSection::default());
                Section::World(HashSet::new())
            }
            "triggers" => {
                let name = words.word("a name").ok().map(|name| shown(name).to_lowercase());
                words.end()?;
                if let Some(name) = name.as_ref().filter(|name| scenario.sets.contains_key(*name)) {
                    return Err(format!("there are two sets named `{name}`"));
                }
                Section::Triggers { name, triggers: Triggers::inline(&scenario.path, line), has_records: false }
            }
            _ => {
                let (world, triggers) =
                    (scenario.worlds.len().saturating_sub(1), scenario.triggers.len().checked_sub(1));
                scenario.plays.push(Play { title: shown(words.rest()), line, world, triggers, ..Play::default() });
                Section::Play
            }
        };
        Ok(())
    }

    fn close_section(&mut self) {
        match std::mem::replace(&mut self.section, Section::Unknown) {
            Section::Triggers { name: Some(name), triggers, .. } => {
                drop(self.scenario.sets.insert(name, triggers.into()))
            }
            Section::Triggers { triggers, .. } => self.scenario.triggers.push(triggers.into()),
            _ => {}
        }
    }
}

fn trigger_line(line: Line, triggers: &mut Triggers, has_records: &mut bool, scenario: &Path) -> Parsed<()> {
    let (mut words, has_files) = (Words::new(line.text()), triggers.files().next().is_some());
    if !*has_records && words.eat("file") {
        let name = if words.rest().starts_with(b"\"") { words.text("a path")? } else { words.rest().into() };
        if !has_files {
            // So that a lone file keeps its own line numbers.
            *triggers = Triggers::default();
        }
        return triggers.push_file(&scenario.parent().unwrap_or(Path::new("")).join(shown(&name)));
    }
    if !has_files {
        *has_records |= line.has_content();
        triggers.push_line(line.raw);
    } else if line.has_content() {
        return Err("a triggers section holds either `file` lines or records, not both".into());
    }
    Ok(())
}

fn play_line(line: Line, play: &mut Play) -> Parsed<()> {
    let mut words = Words::new(line.text());
    let is_host = words.eat("host");
    if !is_host && !words.eat("counters") {
        play.steps.push(WrittenStep { line: line.number, text: line.text().into(), step: Step::parse(line.text())? });
        return Ok(());
    }
    if !play.steps.is_empty() {
        return Err("this line belongs before the play's first step".into());
    }
    if !is_host {
        let names = words.rest().split(u8::is_ascii_whitespace).filter(|name| !name.is_empty());
        play.host.counter_order = Some(names.flat_map(|name| name.iter().chain(b"\n")).copied().collect());
        return Ok(());
    }
    loop {
        match words.one_of("a kind of host", &["flat", "current", "ledger", "plain", "full", "mini"])? {
            "ledger" => play.host.ledger = true,
            shape @ ("flat" | "current") => play.host.current = Some(shape == "current"),
            hooks @ ("plain" | "full") => play.host.plain = Some(hooks == "plain"),
            _ => play.host.mini = true,
        }
        if words.is_empty() {
            return Ok(());
        }
    }
}
