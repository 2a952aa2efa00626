//! Where a host's headers are, and the flags that they must be read with.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::assumptions;
use crate::makefile::unconditional_flags;
use crate::sources::{Sources, words};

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

pub struct Tree {
    pub is_stub: bool,
    /// Whether an item reaches a player only when the host's ledger has granted it.
    pub has_ledger: bool,
    /// For both the C++ compiler and bindgen.
    pub flags: Vec<String>,
}

impl Tree {
    pub fn stub(current: bool, has_ledger: bool) -> Result<Self, String> {
        let mut flags = ["-Iinclude", "-Ilegacy_stub", "-DSP_STUB_HOST"].map(String::from).to_vec();
        let stub = Sources::list("legacy_stub".as_ref())?;
        flags.extend(smiths(&stub));
        if current {
            flags.extend(["-std=c++20", "-DSTUB_CURRENT"].map(String::from));
            flags.extend(features(&Sources::of_shim()?, &stub, true));
        } else {
            flags.push("-std=c++14".into());
        }
        if has_ledger {
            flags.extend(["-DSTUB_LEDGER", "-DSP_LEDGER"].map(String::from));
        }
        Ok(Self { is_stub: true, has_ledger, flags })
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
        let host = Sources::list(&src).map_err(wrong)?;
        let makefile = src.join("Makefile");
        if let Some(missing) = NEEDED.iter().find(|name| host.named(name).is_none()) {
            return Err(wrong(format!("there is no {missing} in it or in its folders")));
        }
        let cflags = match cflags {
            Some(cflags) => cflags,
            None => {
                println!("cargo::rerun-if-changed={}", makefile.display());
                let text = fs::read(&makefile).map_err(|e| wrong(format!("its Makefile: {e}")))?;
                unconditional_flags(&text)
            }
        };

        // The host's headers are system headers to us: their warnings are not ours.
        let mut flags = vec!["-Iinclude".to_owned()];
        let mut includes = vec![src.clone()];
        let shim = Sources::of_shim()?;
        includes.extend(shim.includes().iter().filter_map(|name| Some(host.named(name)?.parent()?.to_owned())));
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
        let has = |flag: &str| flags.iter().any(|given| given == flag);
        let features = features(&shim, &host, has("-DSTUB_CURRENT"));
        // Some trees declare the ledger's functions, and hand items over at once all the same.
        let has_ledger = host
            .function("handler.c", "obj_to_char")
            .is_some_and(|body| body.iter().any(|word| word == "item_creation_grant_submit_to_player"));
        flags.extend(features);
        flags.extend(has_ledger.then(|| "-DSP_LEDGER".to_owned()));
        flags.extend(smiths(&host));
        flags.extend(assumptions::flags(&host));
        Ok(Self { is_stub: false, has_ledger, flags })
    }
}

/// `-DSP_HAS_<name>` for each such macro that the shim tests, if one of the host's headers has that name.
fn features(shim: &Sources, host: &Sources, stub_current: bool) -> Vec<String> {
    let tested = shim.paths.iter().flat_map(|path| words(path));
    let mut unseen: BTreeSet<_> = tested.filter_map(|word| Some(word.strip_prefix("SP_HAS_")?.to_owned())).collect();
    let mut flags = Vec::new();
    for header in host.headers() {
        let words = words(header);
        // The stub's headers serve both shapes, and show the current one only on request.
        if stub_current || !words.iter().any(|word| word == "STUB_CURRENT") {
            for name in words.iter().filter(|word| unseen.remove(*word)) {
                println!("cargo::rerun-if-changed={}", header.display());
                flags.push(format!("-DSP_HAS_{name}"));
            }
        }
    }
    flags
}

/// The mobs that the host makes smiths. The layout of its table differs between trees, so the shim cannot read it.
fn smiths(host: &Sources) -> Option<String> {
    let vnums = host.first_column("smith_array")?.into_iter().filter(|&vnum| vnum != 0);
    let vnums: Vec<_> = vnums.map(|vnum| vnum.to_string()).collect();
    (!vnums.is_empty()).then(|| format!("-DSP_SMITH_VNUMS={}", vnums.join(",")))
}
