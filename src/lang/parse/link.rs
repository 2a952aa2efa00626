//! What can be settled only once every record is read: `LIKE`, and `begin`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Context;
use super::flow::Flaw;
use crate::lang::limits::TRIGGERS;
use crate::lang::*;

type Index<'r> = FxHashMap<(Kind, i32), &'r Record>;

pub fn link(cx: &mut Context) {
    let mut records = std::mem::take(&mut cx.program.records);
    let has_like = |record: &Record| record.triggers.iter().any(|trigger| trigger.event == Event::Like);
    let mut expansions = Vec::new();
    if records.iter().any(has_like) {
        let index: Index = records.iter().map(|record| ((record.kind, record.vnum), record)).collect();
        for record in records.iter().rev().filter(|record| has_like(record)) {
            let mut triggers = Vec::new();
            expansions.push(expand(record, &index, &mut vec![record.vnum], &mut triggers).map(|()| triggers));
        }
    }
    records.retain_mut(|record| {
        let expansion = if has_like(record) { expansions.pop() } else { None };
        let outcome = expansion.map_or(Ok(()), |found| found.map(|triggers| record.triggers = triggers));
        let Err((line, message)) = outcome.and_then(|()| check_activities(record)) else { return true };
        (cx.vnum, cx.record) = (record.vnum, record.line);
        cx.flag(line, Problem::Error, message);
        false
    });
    cx.program.records = records;
}

/// `visited` holds the vnums whose triggers are already taken, so that none is taken twice.
fn expand(record: &Record, index: &Index, visited: &mut Vec<i32>, triggers: &mut Vec<Rc<Trigger>>) -> Result<(), Flaw> {
    for trigger in &record.triggers {
        let flaw = |message: String| (trigger.line, message);
        if triggers.len() == TRIGGERS || visited.len() > TRIGGERS {
            return Err(flaw(format!("with those of LIKE, this record has more than {TRIGGERS} triggers")));
        }
        let (Event::Like, Filter::Is(vnum)) = (trigger.event, trigger.filter) else {
            triggers.push(trigger.clone());
            continue;
        };
        let vnum = vnum as i32;
        if visited[0] == vnum {
            return Err(flaw("this LIKE leads back to its own record".into()));
        }
        let model = index.get(&(record.kind, vnum));
        let model =
            model.ok_or_else(|| flaw(format!("LIKE needs a record #{vnum} {} that loads", record.kind.letter())))?;
        if !visited.contains(&vnum) {
            visited.push(vnum);
            expand(model, index, visited, triggers).map_err(|(_, message)| flaw(message))?;
        }
    }
    Ok(())
}

fn check_activities(record: &Record) -> Result<(), Flaw> {
    for step in record.triggers.iter().flat_map(|trigger| &trigger.steps) {
        if let Op::Begin(name, _) = step.op.action()
            && !record.triggers.iter().any(|t| t.event == Event::Activity && t.filter == Filter::Is(name.bits()))
        {
            return Err((step.line, "this record has no T ACTIVITY of that name".into()));
        }
    }
    Ok(())
}
