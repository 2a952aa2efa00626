//! One trigger at a time.

use studioproc::lang::{self, AnyWorld, Event, Hook, Kind, Named, Problem};
use studioproc::stub::CURRENT_SHAPE;

use super::Generator;

/// Few enough that a record can be `LIKE` another and stay within the limit.
pub const TRIGGERS_PER_RECORD: usize = 10;

const PLAIN_HOOKS: u32 = if CURRENT_SHAPE { 0 } else { Hook::Walk.bit() };

impl Generator {
    /// The letter and vnum of a record, and a trigger for it.
    pub(super) fn trigger(&mut self) -> Option<(Kind, String, String)> {
        let header = self.expand("@event");
        let event = Event::from_word(header.split(' ').next()?.as_bytes())?;
        let kinds: Vec<_> = Kind::ALL.iter().filter(|&&kind| event.allowed_on(kind)).collect();
        let kind = *kinds[self.below(kinds.len())];
        self.kin = ["@mob", "@obj", "@room"][kind as usize];
        let vnum = self.expand("@kin");
        let mut lines = vec![format!("T {header}")];
        match event {
            Event::Like => {
                let model = self.expand("@kin");
                return (model < vnum).then(|| (kind, vnum, format!("T LIKE {model}\n~\n")));
            }
            Event::Also => {
                let other = self.expand("@kin");
                return (vnum < other).then(|| (kind, vnum, format!("T ALSO {other}\n~\n")));
            }
            Event::Cmd if kind == Kind::Obj && self.one_in(128) => {
                return Some((kind, vnum, "T CMD use\nitemability 1\n~\n".into()));
            }
            Event::Activity => self.some(&mut lines, "@property", 0, 5),
            _ => {
                if self.one_in(2) {
                    self.some(&mut lines, "@gate", 1, 2);
                }
                if event == Event::Barrier {
                    self.some(&mut lines, "@barrier", 1, 2);
                }
                self.statements(&mut lines, 0);
            }
        }
        // Now and then a mistake stays in, and costs its record.
        let trigger = if self.one_in(256) { joined(&lines) } else { self.mended(kind, lines)? };
        Some((kind, vnum, trigger))
    }

    fn some(&mut self, lines: &mut Vec<String>, template: &str, least: usize, most: usize) {
        for _ in 0..least + self.below(most - least + 1) {
            lines.push(self.expand(template));
        }
    }

    pub fn statements(&mut self, lines: &mut Vec<String>, depth: usize) {
        for _ in 0..1 + self.below(if depth == 0 { 7 } else { 2 }) {
            match self.below(24) {
                21 if depth < 4 => {
                    lines.push(self.expand("when @tests"));
                    self.statements(lines, depth + 1);
                    for arm in ["else when @tests", "else"] {
                        if self.one_in(2) {
                            lines.push(self.expand(arm));
                            self.statements(lines, depth + 1);
                        }
                    }
                    lines.push("end".into());
                }
                22 if depth < 4 => {
                    lines.push("pick".into());
                    for option in ["option", "option @percent"] {
                        lines.push(self.expand(option));
                        self.statements(lines, depth + 1);
                    }
                    lines.push("end".into());
                }
                23 => {
                    lines.push(self.expand("oneof @crowd"));
                    self.some(lines, "@action", 2, 3);
                }
                _ => lines.push(self.expand("@action")),
            }
        }
    }

    /// Without the lines that cannot stand in this event. The parser is the judge, so whatever it
    /// lets through gets played.
    pub fn mended(&self, kind: Kind, mut lines: Vec<String>) -> Option<String> {
        const PLANS: &str = "T ACTIVITY dig\n~\nT ACTIVITY chant\n~\n";
        loop {
            let trigger = joined(&lines);
            let plans = if trigger.starts_with("T ACTIVITY") { "" } else { PLANS };
            let parsed = lang::parse(format!("#1 {}\n{trigger}{plans}S\n#~\n", kind.letter()).as_bytes(), &AnyWorld);
            let Some(error) = parsed.diagnostics.iter().find(|found| found.problem == Problem::Error) else {
                let hooks = parsed.program.records.first()?.triggers[0].hooks(kind);
                return (!self.recipe.plain || hooks & !PLAIN_HOOKS == 0).then_some(trigger);
            };
            let at = (error.line as usize).checked_sub(2).filter(|at| (1..lines.len()).contains(at))?;
            if lines[at].starts_with("when ") && lines[at] != "when light" {
                lines[at] = "when light".into();
            } else {
                lines.remove(at);
            }
        }
    }
}

fn joined(lines: &[String]) -> String {
    lines.join("\n") + "\n~\n"
}
