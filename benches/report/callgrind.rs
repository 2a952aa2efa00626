//! Counting instructions: this program runs itself under callgrind, and reads the profiles.

use std::collections::HashMap;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::Arguments;

/// Callgrind counts only inside this function.
#[unsafe(no_mangle)]
#[inline(never)]
pub fn counted_calls(calls: u32, call: &mut dyn FnMut() -> i32) {
    crate::measure::repeat(calls, call);
}

/// Callgrind writes a profile as this returns, and starts again from nothing.
#[unsafe(no_mangle)]
#[inline(never)]
pub fn end_of_count(case: &str, variant: &str, calls: u32, pulses: u32) {
    println!("{case}\t{variant}\t{calls}\t{pulses}");
}

/// The figures are for one call.
pub struct Count {
    pub case: String,
    pub variant: String,
    pub pulses: f64,
    pub instructions: f64,
    /// Those of the engine and the shim, and of the libraries that they called, but not of the stub.
    pub own: f64,
}

pub fn run(arguments: &Arguments) -> Vec<Count> {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("profile");
    let run = Command::new("valgrind")
        .args(["-q", "--tool=callgrind", "--instr-atstart=no", "--collect-atstart=no", "--compress-strings=no"])
        .args(["--toggle-collect=counted_calls", "--dump-after=end_of_count"])
        .arg(format!("--callgrind-out-file={}", out.display()))
        .arg(env::current_exe().unwrap())
        .args(env::args_os().skip(1))
        .arg("--under-callgrind")
        .stderr(Stdio::inherit())
        .output()
        .expect("valgrind is installed");
    assert!(run.status.success(), "a case failed");
    let count = |(nth, line): (u32, &str)| {
        let [case, variant, calls, pulses] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let profile = fs::read_to_string(out.with_extension(nth.to_string())).unwrap();
        if let Some(kept) = &arguments.profiles {
            let name = format!("{case}.{variant}").replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
            fs::create_dir_all(kept).and_then(|()| fs::write(kept.join(name), &profile)).unwrap();
        }
        let each = |figure: &str| figure.trim().parse::<f64>().unwrap() / calls.parse::<f64>().unwrap();
        let instructions = each(profile.lines().find_map(|line| line.strip_prefix("totals:")).unwrap());
        assert!(instructions > 0.0, "nothing was counted: install valgrind's headers, and run `cargo clean`");
        let own = own_instructions(&profile) / calls.parse::<f64>().unwrap();
        Count { case: case.into(), variant: variant.into(), pulses: each(pulses), instructions, own }
    };
    let counts: Vec<_> = (1..).zip(String::from_utf8_lossy(&run.stdout).lines()).map(count).collect();
    assert!(!counts.is_empty(), "no case has that name");
    counts
}

#[derive(Clone, Copy, PartialEq)]
enum Code {
    Stub,
    Library,
    /// The engine, the shim, or this benchmark's own Rust.
    Ours,
}

/// What the stub's calls to the engine took, less what the engine's calls to the stub took.
fn own_instructions(profile: &str) -> f64 {
    let program = env::current_exe().unwrap();
    let (mut object, mut file, mut caller, mut callee) = ("", "", "", "");
    let (mut functions, mut calls) = (HashMap::new(), Vec::new());
    let mut lines = profile.lines();
    while let Some(line) = lines.next() {
        match line.split_once('=') {
            Some(("ob", name)) => object = name,
            Some(("fl", name)) => file = name,
            Some(("fn", name)) => {
                caller = name;
                // Only the stub uses C++'s templates.
                let in_stub = ["legacy_stub/", "/include/c++/", "yardsticks.c"].iter().any(|part| file.contains(part));
                let in_program = if in_stub { Code::Stub } else { Code::Ours };
                functions.insert(name, if program.as_os_str() == object { in_program } else { Code::Library });
            }
            Some(("cfn", name)) => callee = name,
            Some(("calls", _)) => {
                let cost = lines.next().and_then(|cost| cost.split(' ').nth(1)?.parse::<f64>().ok());
                calls.push((caller, callee, cost.unwrap_or(0.0)));
            }
            _ => {}
        }
    }
    let is_driven = |name: &str| name.starts_with("stub_") || name.starts_with("yard_");
    let share = |(caller, callee, cost): (&str, &str, f64)| match (functions.get(caller), functions.get(callee)) {
        (Some(Code::Stub), Some(Code::Ours)) => cost,
        (Some(Code::Ours), Some(Code::Stub)) if !is_driven(callee) => -cost,
        _ => 0.0,
    };
    calls.into_iter().map(share).sum()
}
