//! Conditions that cannot hold, alone or together.

use std::ops::RangeInclusive;

use super::Code;
use super::report::{Focus, Reporter};
use crate::lang::*;

/// A condition, as a comparison of some quantity with a number.
#[derive(Clone)]
struct Claim {
    line: u32,
    /// The condition with its number struck out.
    quantity: Check,
    cmp: Cmp,
    number: i32,
    range: RangeInclusive<i32>,
}

const ZERO: Value = Value::Fixed(0);
const STRUCK: Cmp = Cmp::equal(ZERO);
const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;
const COUNT: RangeInclusive<i32> = 0..=i32::MAX;

/// `None` for a roll, for a value that is worked out, and for a condition about several characters, each of whom may
/// satisfy another line.
fn claim(line: u32, check: &Check, negated: bool) -> Option<Claim> {
    use std::mem::replace;
    let mut quantity = check.clone();
    let equal = |number: i32| Cmp::equal(Value::Fixed(number));
    let (mut cmp, range) = match &mut quantity {
        Check::Chance(_) | Check::Value(..) | Check::Character(_, Trait::Saves(..)) => return None,
        Check::Character(who, _) if who.is_plural() => return None,
        Check::Counter(counter, _) if counter.on.is_plural() => return None,
        Check::Counter(_, cmp)
        | Check::Character(_, Trait::Measure(Measure::Pool(Pool::Align) | Measure::Hp | Measure::Hits, cmp)) => {
            (replace(cmp, STRUCK), ANY)
        }
        Check::Hour(cmp) => (replace(cmp, STRUCK), 0..=23),
        Check::Character(_, Trait::Worn(list, cmp)) if !list.is_empty() => {
            (replace(cmp, STRUCK), 0..=list.len() as i32)
        }
        Check::Pcs(_, cmp)
        | Check::Mobs(_, _, cmp)
        | Check::Objs(_, cmp)
        | Check::Amount(cmp)
        | Check::Character(_, Trait::Measure(_, cmp) | Trait::Has(_, Some(cmp)) | Trait::Worn(_, cmp)) => {
            (replace(cmp, STRUCK), COUNT)
        }
        Check::Place(Surroundings::Room(vnum) | Surroundings::Zone(vnum)) | Check::Character(_, Trait::Vnum(vnum)) => {
            (Cmp::equal(replace(vnum, ZERO)), ANY)
        }
        Check::Objects(Target::Item, sorts) => match &mut **sorts {
            [Sort::Vnum(vnum)] => (Cmp::equal(replace(vnum, ZERO)), ANY),
            [Sort::Type(n)] => (equal(replace(n, 0)), ANY),
            _ => (equal(1), 0..=1),
        },
        Check::Character(_, Trait::Race(n)) => (equal(replace(n, 0)), ANY),
        Check::Character(_, Trait::Sex(sex)) => (equal(replace(sex, Sex::Male) as i32), ANY),
        Check::Character(_, Trait::Side(side)) => (equal(replace(side, Side::Good) as i32), ANY),
        Check::Place(Surroundings::Sector(sector)) => (equal(replace(sector, Sector::City) as i32), ANY),
        Check::Where(place) => (equal(replace(place, Location::Worn) as i32), ANY),
        Check::Type(sort) => (equal(replace(sort, DamageType::Fire) as i32), ANY),
        Check::Dir(dir) => (equal(replace(dir, Dir::North) as i32), ANY),
        Check::Via(via) => (equal(replace(via, Via::Walk) as i32), ANY),
        _ => (equal(1), 0..=1),
    };
    let number = cmp.with.fixed().filter(|_| cmp.worked.is_none())?;
    cmp.accepts = cmp.accepts.map(|accepted| accepted != negated);
    Some(Claim { line, quantity, cmp, number, range })
}

/// What the `T` line itself settles.
fn given(trigger: &Trigger) -> Option<Claim> {
    let check = match (trigger.event, trigger.filter) {
        (Event::Hour, Filter::Is(hour)) => Check::Hour(Cmp::equal(Value::Fixed(hour as i32))),
        (Event::Give | Event::Offer, Filter::Is(vnum)) => {
            Check::Objects(Target::Item, [Sort::Vnum(Value::Fixed(vnum as i32))].into())
        }
        (Event::Barrier, Filter::Is(dir)) => Check::Dir(Dir::from_index(dir as i32)?),
        (Event::Bribe, Filter::AtLeast(least)) => Check::Amount(Cmp::new(">=", Value::Fixed(least as i32))),
        _ => return None,
    };
    claim(trigger.line, &check, false)
}

/// If any number satisfies them all, one at or beside a bound does.
fn can_hold(claims: &[&Claim], range: &RangeInclusive<i32>) -> bool {
    let near = claims.iter().flat_map(|claim| [-1, 0, 1].map(|step| claim.number.saturating_add(step)));
    near.chain([*range.start(), *range.end()])
        .any(|value| range.contains(&value) && claims.iter().all(|claim| claim.cmp.holds(value, claim.number)))
}

impl Claim {
    /// Whether what a gate found is still so after this action. When in doubt, it is not.
    fn outlasts(&self, op: &Op) -> bool {
        use Check::*;
        match (&self.quantity, op.action()) {
            // The event settles these, or nothing in a trigger changes them.
            (Amount(_), op) => !matches!(op, Op::ScalePercent(_) | Op::ScaleTo(_)),
            (Type(_) | Dir(_) | Via(_) | Argument(_), _) => true,
            (Character(Who::Actor, Trait::IsPc | Trait::Class(_) | Trait::Sex(_)), _) => true,
            (Counter(counter, _), Op::Set(set, _) | Op::Add(set, _)) => counter.key != set.key,
            (_, Op::Set(..) | Op::Add(..) | Op::When(..) | Op::Pick(..) | Op::Jump(_) | Op::Stop | Op::Block) => true,
            (_, Op::Say(_) | Op::Emote(_) | Op::Echo(_) | Op::ZoneEcho(_)) => true,
            (_, Op::Send(..) | Op::Tell(..) | Op::Around(..)) => true,
            _ => false,
        }
    }

    /// The gates themselves start cooldowns, and set the counter of a `once per actor`.
    fn outlasts_gates(&self, trigger: &Trigger) -> bool {
        match self.quantity {
            Check::Cooling(_) => false,
            Check::Counter(counter, _) => trigger.once() != Some(Once::PerActor(counter.key)),
            _ => true,
        }
    }
}

pub fn lint(trigger: &Trigger, out: &mut Reporter) {
    let mut known = judge(&trigger.conditions, given(trigger).into_iter().collect(), out);
    known.retain(|claim| claim.outlasts_gates(trigger));
    let mut branches = 0;
    for step in &trigger.steps {
        if let Op::When(conditions, _) = &step.op {
            judge(conditions, known.clone(), out);
            branches += 1;
        }
        known.retain(|claim| claim.outlasts(&step.op));
    }
    // What is left are the conditions of a `choose` or an activity.
    trigger.tests().skip(1 + branches).for_each(|conditions| drop(judge(conditions, Vec::new(), out)));
}

/// Warns of each condition that cannot hold beside `claims`, and adds the others to them.
fn judge(conditions: &[Cond], mut claims: Vec<Claim>, out: &mut Reporter) -> Vec<Claim> {
    for alternatives in conditions.split_inclusive(|cond| !cond.or_next) {
        let [cond] = alternatives else { continue };
        let Some(new) = claim(cond.line, &cond.check, cond.negated) else { continue };
        let mut alike: Vec<_> = claims.iter().filter(|old| old.quantity == new.quantity).collect();
        alike.push(&new);
        if can_hold(&alike, &new.range) {
            claims.push(new);
            continue;
        }
        let rival = alike.iter().find(|old| !can_hold(&[old, &new], &new.range)).unwrap_or(&alike[0]);
        let is_impossible = !can_hold(&[&new], &new.range);
        let message = match (new.range.start(), new.range.end()) {
            (&i32::MIN, _) if is_impossible => "this condition never holds".into(),
            (least, &i32::MAX) if is_impossible => {
                format!("this condition never holds: the value is never below {least}")
            }
            (least, most) if is_impossible => {
                format!("this condition never holds: the value goes from {least} to {most}")
            }
            _ if rival.line == new.line => "these conditions contradict each other, so they never hold together".into(),
            _ => format!("this condition contradicts {}, so they never hold together", out.place(rival.line, new.line)),
        };
        if let Some(finding) = out.warn(Code::Contradiction, new.line, Focus::Line, message)
            && is_impossible
            && matches!(new.quantity, Check::Character(_, Trait::Worn(..)))
        {
            finding.help = Some("each entry of the list counts once; list a vnum twice to count a pair".into());
        }
    }
    claims
}
