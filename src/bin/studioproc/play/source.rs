//! The files that a game is made from: reading them, noticing that they were saved, and
//! writing a scenario that replays the game.

use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use studioproc::area::Checkout;
use studioproc::scenario::{Error, Play, RealWorld, Scenario, Triggers};

use super::Args;

const BUILT_IN: &[u8] = include_bytes!("../../../../examples/barrow.scenario");

pub struct Source {
    pub scenario: Scenario,
    pub play: Play,
    pub real: Option<RealWorld>,
    pub triggers: Option<Arc<Triggers>>,
    /// The scenario's file, if it has one.
    path: Option<PathBuf>,
    title: Option<String>,
    /// Trigger files that stand in for the scenario's and the checkout's.
    files: Vec<PathBuf>,
    stamps: Vec<Option<(SystemTime, u64)>>,
}

impl Source {
    pub fn open(args: &Args) -> Result<Self, String> {
        let mud = args.mud.clone().or_else(|| match &args.scenario {
            Some(file) => RealWorld::around(file),
            None => {
                let holder = args.triggers.first().and_then(|file| Checkout::root_of(file));
                args.room.and_then(|_| Checkout::root_of(Path::new("."))).or(holder)
            }
        });
        let real = mud.as_deref().map(RealWorld::read).transpose()?;
        let scenario = match (&args.scenario, &real) {
            (None, None) => Scenario::parse(BUILT_IN, Path::new("barrow.scenario")).map_err(Error::list)?,
            _ => Scenario::default(),
        };
        let mut source = Self {
            scenario,
            play: Play::default(),
            real,
            triggers: None,
            path: args.scenario.clone(),
            title: args.from.clone(),
            files: args.triggers.clone(),
            stamps: Vec::new(),
        };
        source.read().map(|()| source)
    }

    /// The scenario's first room, or the checkout's first that has a way out.
    pub fn first_room(&self) -> i32 {
        let own = self.scenario.worlds.get(self.play.world).and_then(|section| section.world.rooms.first());
        let real = self.real.iter().flat_map(|real| &real.world.rooms).find(|room| !room.exits.is_empty());
        own.or(real).map_or(0, |room| room.vnum)
    }

    /// Reads the files again. After an error, the triggers are as they were.
    pub fn read(&mut self) -> Result<(), String> {
        self.stamps = self.stamps_now();
        if let Some(path) = &self.path {
            self.scenario = Scenario::read(path).map_err(Error::list)?;
        }
        let Scenario { plays, triggers, .. } = &self.scenario;
        self.play =
            match (plays.iter().find(|play| play.title.contains(self.title.as_deref().unwrap_or(""))), &self.title) {
                (Some(play), _) => play.clone(),
                (None, Some(title)) => return Err(format!("no play has `{title}` in its title")),
                (None, None) => Play { triggers: triggers.len().checked_sub(1), ..Play::default() },
            };
        let before = self.watched().count();
        self.triggers = match self.play.triggers.take() {
            _ if !self.files.is_empty() => Some(Arc::new(Triggers::from_files(&self.files)?)),
            Some(index) => Some(triggers[index].clone()),
            None => self.real.as_ref().map_or(Ok(None), RealWorld::triggers)?,
        };
        if self.watched().count() != before {
            self.stamps = self.stamps_now();
        }
        Ok(())
    }

    fn watched(&self) -> impl Iterator<Item = &Path> {
        self.path.as_deref().into_iter().chain(self.triggers.iter().flat_map(|triggers| triggers.files()))
    }

    fn stamps_now(&self) -> Vec<Option<(SystemTime, u64)>> {
        let stamp = |path: &Path| path.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok();
        // The folder changes when an area gets its first trigger file.
        let folder =
            self.real.as_ref().map(|real| stamp(&real.root.join("areas/trg")).or(Some((SystemTime::UNIX_EPOCH, 0))));
        self.watched().map(stamp).chain(folder).collect()
    }

    /// A file that is missing is taken to be in the middle of being saved.
    pub fn was_saved(&self) -> bool {
        let now = self.stamps_now();
        now != self.stamps && now.iter().all(Option::is_some)
    }

    pub fn world_text(&self) -> &[u8] {
        self.scenario.worlds.get(self.play.world).map_or(&[], |section| &section.source)
    }

    /// A scenario with this world and these triggers, whose one play is `lines`, to be saved at `path`.
    pub fn as_scenario(&self, path: &Path, lines: &[Vec<u8>]) -> Vec<u8> {
        let mut text = Vec::new();
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or(path.into());
        let path = absolute(path);
        if let Some(real) = self.real.as_ref().filter(|real| !path.starts_with(&real.root)) {
            let _ = writeln!(text, "* Run it with --mud {}", real.root.display());
        }
        if !self.world_text().is_empty() {
            text.extend([b"== world\n", self.world_text(), b"\n"].concat());
        }
        let mut sets: Vec<_> =
            self.scenario.sets.iter().map(|(name, triggers)| (format!(" {name}"), triggers)).collect();
        sets.sort_by(|a, b| a.0.cmp(&b.0));
        for (name, triggers) in sets.into_iter().chain(self.triggers.iter().map(|triggers| (String::new(), triggers))) {
            let _ = writeln!(text, "== triggers{name}");
            for file in triggers.files() {
                let _ = writeln!(text, "file {}", relative(&absolute(file), &path).display());
            }
            if triggers.files().next().is_none() {
                text.extend(triggers.body().trim_ascii_end().iter().chain(b"\n"));
            }
            text.push(b'\n');
        }
        let _ = writeln!(text, "== play {}", path.file_stem().unwrap_or_default().display());
        text.extend(lines.iter().flat_map(|line| line.iter().chain(b"\n")));
        text
    }
}

/// The way to `file` from the folder of `from`. Both are absolute.
fn relative(file: &Path, from: &Path) -> PathBuf {
    let mut ways = from.ancestors().skip(1).enumerate();
    let way = ways.find_map(|(up, shared)| Some(Path::new(&"../".repeat(up)).join(file.strip_prefix(shared).ok()?)));
    way.unwrap_or(file.into())
}
