//! A world as `show` and `map` see it: its rooms, what loads where, and the records of each thing.

mod loads;
mod records;
mod scenario;

use std::path::Path;

use studioproc::area::{Checkout, plain};
use studioproc::lang::{Kind, nearest};
use studioproc::scenario::Triggers;

pub use loads::{Load, Loads, Place};
pub use records::Records;

use crate::console::MudFolder;
use crate::paths;

pub struct Atlas {
    pub mud: Checkout,
    pub loads: Loads,
    pub records: Records,
}

impl Atlas {
    /// `word` is what the user asked about. If it names a scenario file, the world is that file's.
    pub fn open(word: &str, folder: &MudFolder) -> Result<Self, String> {
        let (mud, triggers) = if is_scenario(word) {
            scenario::read(Path::new(word))?
        } else {
            let mud = folder.open()?.without_descriptions();
            mud.preload();
            let triggers = Triggers::from_files(&mud.trigger_files())?;
            (mud, triggers)
        };
        let atlas = Self { loads: Loads::new(mud.zones()), records: Records::new(triggers, &mud), mud };
        atlas.mud.unreadable().first().map_or(Ok(atlas), |problem| Err(format!("cannot read {problem}")))
    }

    /// The index of the area with this name. The path of one of its files does as well.
    pub fn area(&self, word: &str) -> Option<usize> {
        let find = |name: &str| self.mud.areas().iter().position(|area| area.name.eq_ignore_ascii_case(name));
        find(word).or_else(|| find(Path::new(word).file_stem()?.to_str()?))
    }

    /// Says that there is no such area, and which may have been meant.
    pub fn no_area(&self, word: &str) -> String {
        let near = nearest(word, self.mud.areas().iter().map(|area| &*area.name));
        let advice = near.map_or("'studioproc show' lists them".into(), |name| format!("did you mean '{name}'?"));
        format!("areas/AREA has no area named '{word}'; {advice}")
    }

    /// As in `kobold: The Kobold Village`.
    pub fn title(&self, area: usize) -> String {
        let name = plain(self.mud.areas()[area].name.as_bytes());
        let zone = self.mud.zones().iter().find(|zone| zone.origin.area == area).map(|zone| plain(&zone.name));
        zone.filter(|zone| !zone.is_empty()).map_or(name.clone(), |zone| format!("{name}: {zone}"))
    }

    pub fn name(&self, kind: Kind, vnum: i32) -> String {
        self.mud.describe(kind, vnum).map_or("(missing)".into(), |(name, _)| plain(name))
    }

    pub fn area_of(&self, kind: Kind, vnum: i32) -> Option<usize> {
        self.mud.describe(kind, vnum).map(|(_, origin)| origin.area)
    }

    /// The rooms where it starts out, each once.
    pub fn homes(&self, kind: Kind, vnum: i32) -> Vec<i32> {
        let mut rooms: Vec<_> = self.loads.of(kind, vnum).filter_map(|load| load.room).collect();
        rooms.extend((kind == Kind::Room).then_some(vnum));
        rooms.sort_unstable();
        rooms.dedup();
        rooms
    }
}

pub fn is_scenario(word: &str) -> bool {
    paths::has_extension(Path::new(word), "scenario")
}
