//! Warnings that take a MUD to find.

use rustc_hash::FxHashSet;

use super::report::{Focus, Reporter};
use super::{Areas, Code, Effect};
use crate::lang::*;

/// Keeps a record that lacks only a hook in the program, so that the other warnings see it.
pub struct EveryHook<'v>(pub &'v dyn Vocabulary);

#[deny(clippy::missing_trait_methods)]
impl Vocabulary for EveryHook<'_> {
    fn has_hook(&self, _: Hook) -> bool {
        true
    }

    fn own_proc(&self, kind: Kind, vnum: i32) -> Option<String> {
        self.0.own_proc(kind, vnum)
    }

    fn zone_vnums(&self, vnum: i32) -> std::ops::RangeInclusive<i32> {
        self.0.zone_vnums(vnum)
    }

    fn exists(&self, kind: Kind, vnum: i32) -> bool {
        self.0.exists(kind, vnum)
    }

    fn names(&self, table: Table) -> Option<&NameTable> {
        self.0.names(table)
    }

    fn privileged(&self, verb: i32) -> bool {
        self.0.privileged(verb)
    }

    fn spell(&self, spell: i32) -> SpellTraits {
        self.0.spell(spell)
    }

    fn item_ability(&self, vnum: i32, hit: bool, argument: &[u8]) -> Result<u32, String> {
        self.0.item_ability(vnum, hit, argument)
    }
}

/// `mentions` are those in lines that have no error.
pub fn lint(records: &[&Record], mentions: &[&Mention], world: &dyn Areas, out: &mut Reporter) {
    for mention in mentions {
        if let Subject::Vnum(kind, vnum) = mention.subject
            && !world.exists(kind, vnum)
        {
            let message = format!("there is no {} with vnum {vnum}", kind.word());
            out.warn(Code::UnknownVnum, mention.line, Focus::Subject(mention.subject), message);
        }
    }
    let actions = records.iter().flat_map(|record| &record.triggers).flat_map(|trigger| trigger.actions());
    let mut made = FxHashSet::default();
    for (_, op) in actions {
        if let Op::Exit(change) = op
            && let Some(to) = change.to.flatten()
        {
            made.extend(change.room.fixed().map(|room| (room, change.dir)));
            made.extend(to.fixed().filter(|_| change.both).map(|Rooms(far, _)| (far, change.dir.reverse())));
        }
    }
    let exit = |out: &mut Reporter, line, room, dir: Dir| {
        if world.exists(Kind::Room, room) && !world.has_exit(room, dir) && !made.contains(&(room, dir)) {
            let message = format!("room {room} has no exit {}, and no trigger makes one", dir.word());
            out.warn(Code::NoExit, line, Focus::Text(dir.word()), message);
        }
    };
    for record in records {
        if !out.is_reported(record.line) {
            continue;
        }
        if let Some(proc) = world.proc_of(record.kind, record.vnum).filter(|proc| recognised::reason(proc).is_none()) {
            let message = format!("this {} has the hand-written proc {proc}, which runs first", record.kind.word());
            let focus = Focus::Subject(Subject::Vnum(record.kind, record.vnum));
            out.advise(
                Code::HandWrittenProc,
                record.line,
                focus,
                message,
                "where it handles an event, no trigger fires",
            );
        }
        for trigger in &record.triggers {
            hooks(record.kind, trigger, world, out);
            if let (Kind::Room, Event::Barrier, Filter::Is(dir)) = (record.kind, trigger.event, trigger.filter)
                && out.header_of(trigger.line) == record.line
                && let Some(dir) = Dir::from_index(dir as i32)
            {
                exit(out, trigger.line, record.vnum, dir);
            }
            for cond in trigger.tests().flatten() {
                match cond.check {
                    Check::Door(Value::Fixed(room), dir, _) => exit(out, cond.line, room, dir),
                    Check::Place(Surroundings::Zone(Value::Fixed(number)))
                    | Check::Character(_, Trait::In(Surroundings::Zone(Value::Fixed(number))))
                        if !world.has_zone(number) =>
                    {
                        out.warn(Code::UnknownVnum, cond.line, Focus::Line, format!("there is no zone {number}"));
                    }
                    _ => {}
                }
            }
            for (line, op) in trigger.actions() {
                if let Some(Effect::Exit { room, dir, .. }) = op.effect() {
                    exit(out, line, room, dir);
                }
            }
        }
    }
}

pub fn missing_hook(kind: Kind, trigger: &Trigger, world: Option<&dyn Areas>) -> Option<Hook> {
    let (needed, world) = (trigger.hooks(kind), world?);
    Hook::ALL.iter().copied().find(|&hook| needed & hook.bit() != 0 && !world.has_hook(hook))
}

fn hooks(kind: Kind, trigger: &Trigger, world: &dyn Areas, out: &mut Reporter) {
    if let Some(hook) = missing_hook(kind, trigger, Some(world)) {
        let (event, hook) = (trigger.event.word(), hook.word());
        let message = format!("this {event} needs the hook STUDIOPROC_{hook}, which this MUD lacks");
        let help = "boot skips the whole record until 'studioproc install' has added the hook";
        out.advise(Code::MissingHook, trigger.line, Focus::Text(event), message, help);
    }
}
