//! The steps of a play as text, so that what is run is what is printed.

use studioproc::lang::limits::PULSES_PER_SECOND;
use studioproc::scenario::{Play, Step};

/// How long after its last step a play's triggers are watched for a late reward or price.
const AFTERMATH: u32 = 60 * PULSES_PER_SECOND;
/// The most that one `wait` step may ask for.
const LONGEST_PAUSE: u32 = 1_000_000 * PULSES_PER_SECOND;

#[derive(Clone, Debug)]
pub enum Line {
    /// That many pulses pass.
    Pause(u32),
    /// A step of the honest play.
    Honest(Vec<u8>),
    /// An honest step that the finding is about, which shortening must keep.
    Key(Vec<u8>),
    /// A step of the cheat.
    Added(Vec<u8>),
    /// A step of the cheat that stands in for an honest one.
    Instead { cheat: Vec<u8>, honest: Vec<u8> },
}

pub type Script = Vec<Line>;

impl Line {
    pub fn text(&self) -> Vec<u8> {
        match self {
            // Every step ends with a pulse of its own.
            Self::Pause(pulses) => format!("wait {}", f64::from(pulses - 1) / f64::from(PULSES_PER_SECOND)).into(),
            Self::Honest(text) | Self::Key(text) | Self::Added(text) | Self::Instead { cheat: text, .. } => {
                text.clone()
            }
        }
    }

    pub fn step(&self) -> Result<Step, String> {
        Step::parse(&self.text())
    }

    pub fn is_key(&self) -> bool {
        matches!(self, Self::Key(_) | Self::Instead { .. })
    }

    pub fn pulses(&self) -> u32 {
        if let Self::Pause(pulses) = self { *pulses } else { 1 }
    }
}

pub fn duration(lines: &[Line]) -> u32 {
    lines.iter().fold(0, |sum, line| sum.saturating_add(line.pulses()))
}

/// A play without its expectations, up to any change of triggers. Its waits are cut into
/// pieces that grow, which shows when in a long wait a reward came.
pub fn honest(play: &Play) -> Script {
    let mut script = Script::new();
    let pause = |script: &mut Script, pulses: u32| {
        let mut passed = 0;
        while passed < pulses {
            let piece = (passed / 4).max(PULSES_PER_SECOND).min(pulses - passed);
            script.push(Line::Pause(piece));
            passed += piece;
        }
    };
    for written in &play.steps {
        match written.step {
            Step::Expect(_) => {}
            Step::Reboot(Some(_)) | Step::Reload(Some(_)) | Step::Panic(_) => break,
            Step::Wait { pulses } => pause(&mut script, pulses + 1),
            _ => script.push(Line::Honest(written.text.clone())),
        }
    }
    pause(&mut script, AFTERMATH);
    script
}

/// The same play, taking the same time, with nobody cheating.
pub fn without_cheating(script: &[Line]) -> Script {
    let plain = |line: &Line| match line {
        Line::Added(_) => Line::Pause(1),
        Line::Instead { honest, .. } => Line::Key(honest.clone()),
        other => other.clone(),
    };
    joined(script.iter().map(plain))
}

/// With each run of pauses as one.
pub fn joined(lines: impl IntoIterator<Item = Line>) -> Script {
    let mut script = Script::new();
    for line in lines {
        match (script.last_mut(), line) {
            (_, Line::Pause(0)) => {}
            (Some(Line::Pause(pulses)), Line::Pause(more)) if pulses.saturating_add(more) <= LONGEST_PAUSE => {
                *pulses += more
            }
            (_, line) => script.push(line),
        }
    }
    script
}

/// Each run of digits, any of which may be a vnum.
pub fn numbers(text: &[u8]) -> impl Iterator<Item = i32> {
    text.split(|byte| !byte.is_ascii_digit()).filter_map(|digits| str::from_utf8(digits).ok()?.parse().ok())
}
