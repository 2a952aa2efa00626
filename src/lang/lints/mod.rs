//! Everything that `check` and the language server report: the parser's
//! problems, and warnings about lines that load but cannot do what they say.

mod areas;
mod capacity;
mod code;
mod contradictions;
pub mod framing;
mod names;
mod payment;
mod report;
mod spelling;
mod useless;
mod uses;
mod world;

use rustc_hash::FxHashSet;

pub use areas::Areas;
pub use code::Code;
pub use report::{Finding, Report};
pub use spelling::typed_direction;
pub use uses::Effect;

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
pub fn check(files: &[File], world: Option<&dyn Areas>) -> Report {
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
    let records = || program.records.iter().chain(&parsed.skipped);
    for record in records() {
        capacity::lint(record, &parsed.uses, &mut out);
        world.inspect(|&areas| areas::lint_shared(record, areas, &mut out));
        for trigger in &record.triggers {
            // A trigger that `LIKE` lends is judged where it is written.
            if out.is_reported(trigger.line) && out.header_of(trigger.line) == record.line {
                useless::lint(record.kind, trigger, &parsed.uses, &vocabulary, &mut out);
                contradictions::lint(trigger, &mut out);
                payment::lint(record.kind, trigger, &mut out);
                spelling::lint(trigger, &mut out);
                world.inspect(|&areas| areas::lint(record.kind, trigger, areas, &mut out));
            }
            world.inspect(|&areas| areas::lint_use(record, trigger, areas, &mut out));
        }
    }
    let loaded: FxHashSet<u32> = program.records.iter().map(|record| record.line).collect();
    let unjudged = mentions.iter().filter(|mention| !loaded.contains(&out.header_of(mention.line)));
    names::lint(&parsed, &unjudged.map(|mention| mention.subject).collect(), world, &mut out);
    if let Some(world) = world {
        let faulty = parsed.diagnostics.iter().filter(|diagnostic| diagnostic.problem == Problem::Error);
        let faulty: FxHashSet<u32> = faulty.map(|diagnostic| diagnostic.line).collect();
        // Past the cap, it is not known which lines have an error already.
        let sound = |line| !faulty.contains(&line) && (parsed.omitted == 0 || loaded.contains(&out.header_of(line)));
        let sound: Vec<_> = mentions.iter().filter(|mention| sound(mention.line)).collect();
        world::lint(&records().collect::<Vec<_>>(), &sound, world, &mut out);
    }
    let hooked = |record: &Record| record.triggers.iter().all(|t| world::missing_hook(record.kind, t, world).is_none());
    let loading = program.records.iter().filter(|record| out.is_reported(record.line) && hooked(record));
    let (records, triggers) = loading.fold((0, 0), |(count, sum), record| (count + 1, sum + record.triggers.len()));
    Report { records, triggers, ..out.finish() }
}
