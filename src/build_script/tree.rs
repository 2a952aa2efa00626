//! Where a host's headers are, and the flags that they must be read with.

use std::fs;
use std::path::{Path, PathBuf};

/// Headers that `c_shim/shim.h` includes by name.
const NEEDED: [&str; 10] = [
    "structs.h",
    "prototypes.h",
    "comm.h",
    "damage.h",
    "db.h",
    "events.h",
    "interp.h",
    "spells.h",
    "utility.h",
    "utils.h",
];

/// Functions and enums that only some hosts have, each with the headers that may declare it.
/// The shim sees `SP_HAS_<function>`.
const OPTIONAL: [(&str, &[&str]); 7] = [
    ("begin_studio_ability", &["studio_abilities.h"]),
    ("escape_act_dollars", &["comm.h", "prototypes.h"]),
    ("mark_player_dirty_components", &["persistence_checkpoint.h"]),
    ("read_object_for_creation", &["prototypes.h", "db.h"]),
    ("regen_resource", &["prototypes.h", "events.h"]),
    ("schedule_mob_hunt", &["prototypes.h"]),
    ("world_activity_room_exits_changed", &["world_activity.h"]),
];

pub struct Tree {
    pub is_stub: bool,
    /// For both the C++ compiler and bindgen.
    pub flags: Vec<String>,
}

impl Tree {
    pub fn stub(current: bool) -> Self {
        let mut flags = ["-Iinclude", "-Ilegacy_stub", "-DSP_STUB_HOST"].map(String::from).to_vec();
        if current {
            flags.extend(["-std=c++20", "-DSTUB_CURRENT"].map(String::from));
            flags.extend(features(&["legacy_stub".into()], true));
        } else {
            flags.push("-std=c++14".into());
        }
        Self { is_stub: true, flags }
    }

    /// `cflags` are the MUD's own compiler flags; without them its Makefile is read.
    pub fn real(src: &Path, cflags: Option<String>) -> Result<Self, String> {
        let wrong = |problem: String| {
            format!(
                "DURIS_SRC={}: {problem}.\nSet DURIS_SRC to the MUD's src folder, the one that holds its Makefile, as an absolute path.",
                src.display()
            )
        };
        let src = src.canonicalize().map_err(|e| wrong(e.to_string()))?;
        let entries = fs::read_dir(&src).map_err(|e| wrong(e.to_string()))?;
        let mut folders: Vec<_> = entries.flatten().map(|e| e.path()).filter(|p| p.is_dir()).collect();
        folders.sort();
        folders.insert(0, src.clone());
        let makefile = src.join("Makefile");
        if let Some(missing) = NEEDED.iter().find(|name| find(&folders, name).is_none()) {
            return Err(wrong(format!("there is no {missing} in it or in its folders")));
        }
        let cflags = match cflags {
            Some(cflags) => cflags,
            None => {
                println!("cargo::rerun-if-changed={}", makefile.display());
                let text = fs::read(&makefile).map_err(|e| wrong(format!("its Makefile: {e}")))?;
                unconditional_flags(&String::from_utf8_lossy(&text))
            }
        };

        // The host's headers are system headers to us: their warnings are not ours.
        let mut flags = vec!["-Iinclude".to_owned()];
        let mut includes = vec![src.clone()];
        let wanted = NEEDED.iter().chain(&["weather.h"]).chain(OPTIONAL.iter().flat_map(|(_, headers)| *headers));
        includes.extend(wanted.filter_map(|name| Some(find(&folders, name)?.parent()?.to_owned())));
        for word in cflags.split_whitespace().filter(|word| !word.contains('$')) {
            if let Some(folder) = word.strip_prefix("-I") {
                includes.push(src.join(folder));
            } else if ["-D", "-U", "-std="].iter().any(|kind| word.starts_with(kind))
                && !word.contains("_FORTIFY_SOURCE")
            {
                flags.push(word.to_owned());
            }
        }
        for folder in includes {
            let flag = format!("-isystem{}", folder.display());
            if !flags.contains(&flag) {
                flags.push(flag);
            }
        }
        flags.extend(features(&folders, flags.iter().any(|flag| flag == "-DSTUB_CURRENT")));
        Ok(Self { is_stub: false, flags })
    }
}

fn find(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file())
}

fn features(folders: &[PathBuf], stub_current: bool) -> Vec<String> {
    let declares = |header: &str, function: &str| {
        let Some(path) = find(folders, header) else { return false };
        println!("cargo::rerun-if-changed={}", path.display());
        let text = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
        // The stub's headers serve both shapes, and show the current one only on request.
        [format!("{function}("), format!("enum class {function}")].iter().any(|declaration| text.contains(declaration))
            && (stub_current || !text.contains("STUB_CURRENT"))
    };
    OPTIONAL
        .iter()
        .filter(|(function, headers)| headers.iter().any(|header| declares(header, function)))
        .map(|(function, _)| format!("-DSP_HAS_{function}"))
        .collect()
}

/// The values that a Makefile gives to its flag variables outside any conditional.
fn unconditional_flags(makefile: &str) -> String {
    let mut depth = 0u32;
    let mut flags = String::new();
    for line in makefile.replace("\\\r\n", " ").replace("\\\n", " ").lines() {
        let line = line.split('#').next().unwrap_or_default().trim();
        match line.split_whitespace().next().unwrap_or_default() {
            "ifdef" | "ifndef" | "ifeq" | "ifneq" => depth += 1,
            "endif" => depth = depth.saturating_sub(1),
            _ => {}
        }
        let Some((name, value)) = line.split_once('=') else { continue };
        let name = name.trim_end_matches(['+', ':', '?']).trim().trim_start_matches("override ");
        if depth == 0 && ["CFLAGS", "CXXFLAGS", "CPPFLAGS", "INCLUDES"].contains(&name) {
            flags = flags + " " + value;
        }
    }
    flags
}
