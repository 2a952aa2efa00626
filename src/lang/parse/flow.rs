//! Turns a trigger's blocks into forward jumps, and checks what may follow what.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::arguments::Args;
use super::cursor::Outcome;
use super::rows::Row;
use crate::lang::limits::BLOCK_DEPTH;
use crate::lang::*;

/// One line of a trigger's body.
pub enum Item {
    Action(Op, Hazards),
    When(Box<[Cond]>),
    /// With no conditions, the last arm.
    Else(Box<[Cond]>),
    Pick,
    Option(u16),
    End,
    OneOf(i32),
}

impl Item {
    pub fn counts_as_action(&self) -> bool {
        !matches!(self, Self::Else(_) | Self::End | Self::Option(_))
    }
}

type Parser = fn(&mut Args) -> Outcome<Item>;

#[rustfmt::skip]
pub const FLOW: &[Row<Parser>] = &[
    Row::new("when", "<condition> [and|or <condition>]...", "Runs the lines up to `else` or `end` if it holds. Join conditions with `and` or with `or`, not both.", "when @tests", |a| Ok(Item::When(test(a)?))),
    Row::new("else", "[when <condition>]", "Runs if no earlier arm did.", "else|else when @tests", |a| {
        Ok(Item::Else(if a.cursor.option(&["when"])?.is_some() { test(a)? } else { Box::default() }))
    }),
    Row::new("pick", "", "Runs one of its options, at random.", "pick", |_| Ok(Item::Pick)),
    Row::new("option", "[<weight>]", "Starts an option of a `pick`. The default weight is 1.", "option|option @percent", |a| Ok(Item::Option(if a.done() { 1 } else { a.number("a weight", 1, 10_000)? as u16 }))),
    Row::new("end", "", "Closes a `when` or `pick`.", "end", |_| Ok(Item::End)),
    Row::new("oneof", "<n>", "Runs one of the next n actions, at random.", "oneof @crowd", |a| Ok(Item::OneOf(a.number("the number of actions", 2, i32::MAX)?))),
];

fn test(a: &mut Args) -> Outcome<Box<[Cond]>> {
    let mut conditions = Vec::new();
    a.conditions(&mut conditions)?;
    Ok(conditions.into())
}

/// A line number and what is wrong there.
pub type Flaw = (u32, String);

pub fn lower(items: Vec<(u32, Item)>) -> Result<Box<[Step]>, Flaw> {
    let mut lowering = Lowering { steps: Vec::with_capacity(items.len()), items: items.into_iter().peekable() };
    lowering.sequence(0)?;
    if let Some((line, item)) = lowering.items.next() {
        let message = match item {
            Item::Else(_) => "this 'else' has no 'when'",
            Item::Option(_) => "this 'option' has no 'pick'",
            _ => "this 'end' has no 'when' or 'pick'",
        };
        return Err((line, message.into()));
    }
    check_after_waits(&lowering.steps)?;
    link(&mut lowering.steps);
    Ok(lowering.steps.into())
}

struct Lowering {
    items: Peekable<IntoIter<(u32, Item)>>,
    steps: Vec<Step>,
}

impl Lowering {
    fn push(&mut self, line: u32, op: Op) -> usize {
        self.steps.push(Step { line, next: 0, hazards: Hazards::NONE, op });
        self.steps.len() - 1
    }

    fn here(&self) -> u16 {
        self.steps.len() as u16
    }

    /// Points these jumps at the next step.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here();
        for at in jumps {
            if let Op::Jump(to) | Op::When(_, to) = &mut self.steps[at].op {
                *to = here;
            }
        }
    }

    fn next_statement(&mut self) -> Option<(u32, Item)> {
        self.items.next_if(|(_, item)| item.counts_as_action())
    }

    fn sequence(&mut self, depth: usize) -> Result<(), Flaw> {
        while let Some((line, item)) = self.next_statement() {
            self.statement(line, item, depth)?;
        }
        Ok(())
    }

    fn statement(&mut self, line: u32, item: Item, depth: usize) -> Result<(), Flaw> {
        match item {
            Item::When(_) | Item::Pick if depth == BLOCK_DEPTH => {
                Err((line, format!("blocks nest at most {BLOCK_DEPTH} deep")))
            }
            Item::When(conditions) => self.branch(line, conditions, depth + 1),
            Item::Pick => {
                self.choose(line, |this| {
                    let Some((_, Item::Option(weight))) =
                        this.items.next_if(|(_, item)| matches!(item, Item::Option(_)))
                    else {
                        return Ok(None);
                    };
                    this.sequence(depth + 1).map(|()| Some(weight))
                })?;
                self.close(line, "pick")
            }
            Item::OneOf(mut left) => self.choose(line, |this| {
                left -= 1;
                match if left < 0 { None } else { this.next_statement() } {
                    None => Ok(None),
                    // A pool inside a pool is an option that does nothing.
                    Some((_, Item::OneOf(_))) => Ok(Some(1)),
                    Some((line, item)) => this.statement(line, item, depth).map(|()| Some(1)),
                }
            }),
            Item::Action(op, hazards) => {
                let ends_self = matches!(op.action(), Op::Purge { target: Target::Me, .. });
                self.steps.push(Step { line, next: 0, hazards, op });
                match self.items.peek() {
                    Some((_, Item::Action(Op::Stop, _))) => Ok(()),
                    Some((next, item)) if ends_self && item.counts_as_action() => {
                        Err((*next, "purging self must be the last action".into()))
                    }
                    _ => Ok(()),
                }
            }
            Item::Else(_) | Item::Option(_) | Item::End => Ok(()),
        }
    }

    fn branch(&mut self, line: u32, conditions: Box<[Cond]>, depth: usize) -> Result<(), Flaw> {
        let mut test = Some(self.push(line, Op::When(conditions, 0)));
        let mut exits = Vec::new();
        self.sequence(depth)?;
        while let Some((line, Item::Else(conditions))) = self.items.next_if(|(_, item)| matches!(item, Item::Else(_))) {
            if test.is_none() {
                return Err((line, "nothing can follow the plain 'else' but 'end'".into()));
            }
            exits.push(self.push(line, Op::Jump(0)));
            self.land(test.take());
            test = (!conditions.is_empty()).then(|| self.push(line, Op::When(conditions, 0)));
            self.sequence(depth)?;
        }
        self.land(exits.into_iter().chain(test));
        self.close(line, "when")
    }

    /// `option` lowers the next option and gives its weight, or `None` after the last.
    fn choose(
        &mut self,
        line: u32,
        mut option: impl FnMut(&mut Self) -> Result<Option<u16>, Flaw>,
    ) -> Result<(), Flaw> {
        let pick = self.push(line, Op::Stop);
        let (mut choices, mut exits, mut total) = (Vec::new(), Vec::new(), 0);
        loop {
            let at = self.here();
            let Some(weight) = option(self)? else { break };
            total += u32::from(weight);
            choices.push(Choice { up_to: total, at });
            exits.push(self.push(line, Op::Jump(0)));
        }
        self.land(exits);
        self.steps[pick].op = if choices.is_empty() { Op::Jump(self.here()) } else { Op::Pick(choices.into(), total) };
        Ok(())
    }

    fn close(&mut self, line: u32, opener: &str) -> Result<(), Flaw> {
        match self.items.next() {
            Some((_, Item::End)) => Ok(()),
            Some((line, item)) if item.counts_as_action() => {
                Err((line, "a 'pick' starts with an 'option' line".into()))
            }
            _ => Err((line, format!("this '{opener}' has no 'end'"))),
        }
    }
}

/// Sets each step's `next`.
fn link(steps: &mut [Step]) {
    for at in (0..steps.len()).rev() {
        let following = steps[at].op.successors(at).next().unwrap_or(steps.len());
        steps[at].next = match steps.get(following) {
            Some(&Step { next, op: Op::Jump(_) | Op::Stop, .. }) => next,
            _ => following as u16,
        };
    }
}

/// The host has its answer by the time a `wait` ends.
fn check_after_waits(steps: &[Step]) -> Result<(), Flaw> {
    if !steps.iter().any(|step| matches!(step.op, Op::Wait(_))) {
        return Ok(());
    }
    let mut late = vec![false; steps.len() + 1];
    for (at, step) in steps.iter().enumerate() {
        if !late[at] && !matches!(step.op, Op::Wait(_)) {
            continue;
        }
        match step.op.action() {
            Op::Block => return Err((step.line, "'block' cannot follow a 'wait': by then the deed is done".into())),
            Op::ScalePercent(_) | Op::ScaleTo(_) => {
                return Err((step.line, "'scale' cannot follow a 'wait': by then the damage is done".into()));
            }
            op => op.successors(at).for_each(|next| late[next] = true),
        }
    }
    Ok(())
}

impl Op {
    /// The steps that may come after this one, which is at index `at`.
    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        let (next, jump, choices): (_, _, &[Choice]) = match self {
            Op::When(_, to) => (true, Some(*to), &[]),
            Op::Jump(to) => (false, Some(*to), &[]),
            Op::Pick(choices, _) => (false, None, choices),
            Op::Stop => (false, None, &[]),
            _ => (true, None, &[]),
        };
        next.then_some(at + 1)
            .into_iter()
            .chain(jump.into_iter().chain(choices.iter().map(|choice| choice.at)).map(usize::from))
    }
}
