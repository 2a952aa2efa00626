//! Everything that `check` and the language server report: the parser's
//! problems, and warnings about lines that load but cannot do what they say.

mod code;
mod contradictions;
mod names;
mod report;
mod useless;
mod uses;
mod world;

use rustc_hash::FxHashSet;

pub use code::Code;
pub use report::{Finding, Report};
pub use world::World;

use super::*;
use report::Reporter;

/// A trigger file, and how the MUD comes to read it.
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    pub source: Source<'a>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// One area's file, which `build` joins with the others.
    Area,
    /// It lies among those, but the area list does not name it.
    Unlisted,
    /// A `world.trg`.
    Combined,
    Loose,
}

/// Checks files as boot would see them joined in this order. Without a world, any vnum or name passes.
pub fn check(files: &[File], world: Option<&dyn World>) -> Report {
    let sources: Vec<_> = files.iter().map(|file| file.source).collect();
    let mut mentions = Vec::new();
    let vocabulary = world::EveryHook(world.map_or(&AnyWorld, |world| world as &dyn Vocabulary));
    let parsed = parse_files(&sources, &vocabulary, &mut |mention| {
        if !matches!(mention.subject, Subject::Keyword(..)) {
            mentions.push(mention);
        }
    });
    let mut out = Reporter::new(files, &parsed, &mentions);
    let program = &parsed.program;
    for record in &program.records {
        // A trigger that `LIKE` lends is judged where it is written.
        for trigger in
            record.triggers.iter().filter(|trigger| out.header_of(trigger.line) == record.line).collect::<Vec<_>>()
        {
            if out.is_reported(trigger.line) {
                useless::lint(record.kind, trigger, &vocabulary, &mut out);
                contradictions::lint(trigger, &mut out);
            }
        }
    }
    let loaded: FxHashSet<u32> = program.records.iter().map(|record| record.line).collect();
    let (sound, skipped): (Vec<_>, Vec<_>) = mentions.iter().partition(|m| loaded.contains(&out.header_of(m.line)));
    names::lint(program, &skipped, world, &mut out);
    if let Some(world) = world {
        world::lint(program, &sound, world, &mut out);
    }
    out.finish()
}
