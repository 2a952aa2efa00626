//! What can be settled only once every record is read: `LIKE`, `ALSO` and `begin`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Context;
use super::flow::Flaw;
use crate::lang::limits::{SHARED_VNUMS, TRIGGERS};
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
    share(cx);
}

/// Carries out each `ALSO`. What a record gets that way it does not pass on.
fn share(cx: &mut Context) {
    let mut givers = Vec::new();
    for record in &mut cx.program.records {
        let orders: Vec<_> = record.triggers.extract_if(.., |trigger| trigger.event == Event::Also).collect();
        givers.extend(
            orders.into_iter().map(|also| (also, record.kind, record.vnum, record.line, record.triggers.clone())),
        );
    }
    if givers.is_empty() {
        return;
    }
    let mut index: FxHashMap<_, _> =
        cx.program.records.iter().enumerate().map(|(at, record)| ((record.kind, record.vnum), at)).collect();
    let mut covered = 0;
    for (also, kind, giver, header, triggers) in givers {
        (cx.vnum, cx.record) = (giver, header);
        let ranges = also.rare.iter().flat_map(|rare| &rare.shared_with);
        let wanted = ranges.clone().map(|range| range.size_hint().0).sum::<usize>();
        let outcome = if triggers.is_empty() {
            Err("this record has no triggers for ALSO to share".into())
        } else if covered + wanted > SHARED_VNUMS {
            Err(format!("the ALSO lines of a file cover at most {SHARED_VNUMS} vnums"))
        } else {
            covered += wanted;
            let others = ranges.cloned().flatten().filter(|&vnum| vnum != giver && cx.vocabulary.exists(kind, vnum));
            let others: Vec<_> = others.map(|vnum| (kind, vnum)).collect();
            give(&mut cx.program.records, &mut index, &others, &triggers, also.line)
        };
        if let Err(message) = outcome {
            cx.program.records[index[&(kind, giver)]].triggers.clear();
            cx.flag(also.line, Problem::Error, message);
        }
    }
    cx.program.records.retain(|record| !record.triggers.is_empty());
}

/// Adds `triggers` to the records of all `others`, making those that are missing; or to none, if one has no room.
fn give(
    records: &mut Vec<Record>,
    index: &mut FxHashMap<(Kind, i32), usize>,
    others: &[(Kind, i32)],
    triggers: &[Rc<Trigger>],
    line: u32,
) -> Result<(), String> {
    let missing = |record: &Record| -> Vec<_> {
        triggers.iter().filter(|new| !record.triggers.iter().any(|old| Rc::ptr_eq(old, new))).cloned().collect()
    };
    let mut known = others.iter().filter_map(|other| Some(&records[*index.get(other)?]));
    if let Some(full) = known.find(|record| record.triggers.len() + missing(record).len() > TRIGGERS) {
        return Err(format!(
            "with these, #{} {} would have more than {TRIGGERS} triggers",
            full.vnum,
            full.kind.letter()
        ));
    }
    for &(kind, vnum) in others {
        let at = *index.entry((kind, vnum)).or_insert(records.len());
        if at == records.len() {
            records.push(Record { kind, vnum, line, triggers: Vec::new() });
        }
        let new = missing(&records[at]);
        records[at].triggers.extend(new);
    }
    Ok(())
}

/// `visited` holds the vnums whose triggers are already taken, so that none is taken twice.
fn expand(record: &Record, index: &Index, visited: &mut Vec<i32>, triggers: &mut Vec<Rc<Trigger>>) -> Result<(), Flaw> {
    for trigger in &record.triggers {
        let flaw = |message: String| (trigger.line, message);
        if triggers.len() == TRIGGERS || visited.len() > TRIGGERS {
            return Err(flaw(format!("with those of LIKE, this record has more than {TRIGGERS} triggers")));
        }
        let (Event::Like, Filter::Is(vnum)) = (trigger.event, trigger.filter) else {
            // A record that is `LIKE` another does not share itself with those that the other names.
            if trigger.event != Event::Also || record.vnum == visited[0] {
                triggers.push(trigger.clone());
            }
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
