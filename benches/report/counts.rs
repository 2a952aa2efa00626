//! The guard against a slower engine: instruction counts beside the recorded ones.

use std::fs;

use crate::callgrind::Count;

const FIGURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/report/instructions.txt");
const REWRITE: &str = "cargo bench --bench report -- --record";
/// How far a count may grow, in percent. Another compiler or C library moves it by less.
const ALLOWANCE: f64 = 15.0;

/// Each case's name, and the instructions of the engine and of C.
fn cases(counts: &[Count]) -> impl Iterator<Item = (&str, f64, f64)> {
    counts.chunks(2).map(|sides| (&*sides[0].case, sides[0].instructions, sides[1].instructions))
}

pub fn guard(counts: &[Count]) -> Result<(), String> {
    let figures = fs::read_to_string(FIGURES).map_err(|e| format!("{FIGURES}: {e}"))?;
    let mut problems = Vec::new();
    println!("{:<18}{:>14}{:>12}{:>12}{:>10}", "case", "instructions", "recorded", "C", "engine/C");
    for (name, engine, c) in cases(counts) {
        let recorded = figures.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse::<f64>().ok());
        println!("{name:<18}{engine:>14.0}{:>12.0}{c:>12.0}{:>10.2}", recorded.unwrap_or(0.0), engine / c);
        match recorded.map(|recorded| (engine / recorded - 1.0) * 100.0) {
            Some(growth) if growth > ALLOWANCE => problems.push(format!("{name} takes {growth:.0}% more instructions")),
            Some(_) => {}
            None => problems.push(format!("{name} has no recorded figure")),
        }
    }
    if problems.is_empty() {
        Ok(())
    } else {
        Err(format!("{}\nIf that is meant, run `{REWRITE}`.", problems.join("\n")))
    }
}

pub fn record(counts: &[Count]) -> Result<(), String> {
    let rows: String = cases(counts).map(|(name, engine, _)| format!("{name} {engine:.0}\n")).collect();
    let text = format!("# Instructions a call, written by `{REWRITE}`.\n{rows}");
    fs::write(FIGURES, text).map_err(|e| format!("{FIGURES}: {e}"))?;
    guard(counts)
}
