//! Lines that cannot run, or can do nothing, in the trigger that holds them.

use super::Code;
use super::report::{Focus, Reporter};
use crate::lang::Event::*;
use crate::lang::*;

const MOVES: &[Event] = &[Barrier, Admit, Leave, Enter, Moved];
const DIRECTED: &[Event] = &[Cmd, Door, Barrier, Admit, Leave, Enter, Moved];
const BLOWS: &[Event] = &[Damaged, Hurt];
const AMOUNTS: &[Event] = &[Bribe, Damaged, Hurt];
const WORDS: &[Event] = &[Cmd, Verb, Speech, Act];
const WORK: &[Event] = &[Start, Turn, Finish, Cancel];

pub fn lint(kind: Kind, trigger: &Trigger, vocabulary: &dyn Vocabulary, out: &mut Reporter) {
    let mut judge = Judge { kind, trigger, out };
    judge.unreachable();
    if matches!(trigger.once(), Some(Once::PerActor(_))) && judge.lacks_actor() {
        judge.no_actor(trigger.line, Focus::Line, "'once per actor' never lets it fire");
    }
    trigger.tests().flatten().for_each(|cond| judge.condition(cond));
    for (line, op) in trigger.actions() {
        judge.action(line, op, vocabulary);
        op.parts().for_each(|part| judge.placeholder(line, part));
    }
    if trigger.barrier().is_some_and(|barrier| barrier.deny.is_empty()) {
        let message = "this barrier has no 'deny' line, so it stops nobody".into();
        judge.out.advise(
            Code::NoEffect,
            trigger.line,
            Focus::Text("BARRIER"),
            message,
            "add a line such as 'deny all'",
        );
    }
}

struct Judge<'j, 'a> {
    kind: Kind,
    trigger: &'j Trigger,
    out: &'j mut Reporter<'a>,
}

impl Judge<'_, '_> {
    fn unreachable(&mut self) {
        let steps = &self.trigger.steps;
        if !steps.iter().any(|step| step.op == Op::Stop) {
            return;
        }
        let mut reached = vec![false; steps.len() + 1];
        reached[0] = true;
        // One warning serves a whole stretch.
        let mut warned = false;
        for (at, step) in steps.iter().enumerate() {
            if reached[at] {
                step.op.successors(at).for_each(|next| reached[next] = true);
                warned = false;
            } else if !warned && !matches!(step.op, Op::Jump(_)) {
                let message = "this line never runs, because a 'stop' always comes before it".into();
                self.out.warn(Code::Unreachable, step.line, Focus::Line, message);
                warned = true;
            }
        }
    }

    /// On an object its holder stands in, but one that decays lies on the floor.
    fn lacks_actor(&self) -> bool {
        !self.trigger.event.has_actor() && (self.kind != Kind::Obj || self.trigger.event == Decay)
    }

    fn no_actor(&mut self, line: u32, focus: Focus, consequence: &str) {
        let message = format!("{} has no actor, so {consequence}", self.trigger.event.word());
        self.out.advise(Code::NoActor, line, focus, message, "name somebody else, such as 'random' or 'players'");
    }

    fn character(&mut self, line: u32, who: Who, consequence: &str) {
        match who {
            Who::Actor if self.lacks_actor() => self.no_actor(line, Focus::Line, consequence),
            Who::ActorOrMe if self.lacks_actor() && self.kind != Kind::Mob => {
                self.no_actor(line, Focus::Line, consequence);
            }
            Who::Group if self.lacks_actor() => self.no_actor(line, Focus::Text("group"), consequence),
            Who::Me if self.kind == Kind::Room => {
                let message = format!("self is a room, not a character, so {consequence}");
                self.out.advise(Code::NoEffect, line, Focus::Line, message, "name a character, such as 'actor'");
            }
            Who::Named => self.needs(line, "named", "typed argument", WORDS),
            _ => {}
        }
    }

    /// `word` reads a `thing` that only these events have.
    fn needs(&mut self, line: u32, word: &'static str, thing: &str, events: &[Event]) {
        if !events.contains(&self.trigger.event) {
            let names: Vec<_> = events.iter().map(|event| event.word()).collect();
            let message = format!("{} has no {thing}", self.trigger.event.word());
            let help = format!("'{word}' works in {}", names.join(", "));
            self.out.advise(Code::NotInEvent, line, Focus::Text(word), message, &help);
        }
    }

    fn no_effect(&mut self, line: u32, word: &'static str, message: String) {
        self.out.warn(Code::NoEffect, line, Focus::Text(word), message);
    }

    fn condition(&mut self, cond: &Cond) {
        let line = cond.line;
        match cond.check {
            Check::Character(who, _) | Check::Counter(Counter { on: Target::Who(who), .. }, _) => {
                self.character(line, who, "this condition is about nobody");
            }
            Check::Amount(_) => self.needs(line, "amount", "amount", AMOUNTS),
            Check::Type(_) => self.needs(line, "type", "type of damage", BLOWS),
            Check::Dir(_) => self.needs(line, "dir", "direction", DIRECTED),
            Check::Via(_) => self.needs(line, "via", "kind of move", MOVES),
            Check::Where(_) if self.kind != Kind::Obj => {
                self.no_effect(
                    line,
                    "where",
                    format!("'where' is about an object, and self is a {}", self.kind.word()),
                );
            }
            _ => {}
        }
    }

    fn action(&mut self, line: u32, op: &Op, vocabulary: &dyn Vocabulary) {
        let event = self.trigger.event;
        for who in op.characters().into_iter().flatten() {
            self.character(line, who, "this line does nothing");
        }
        match op {
            Op::Block if !event.can_block() => {
                self.no_effect(line, "block", format!("{} cannot be blocked, so this line does nothing", event.word()));
            }
            Op::Block => {
                if let (Cmd, Filter::Is(verb)) = (event, self.trigger.filter)
                    && vocabulary.privileged(verb as i32)
                {
                    self.no_effect(line, "block", "a privileged command cannot be blocked".into());
                }
            }
            Op::ScalePercent(_) | Op::ScaleTo(_) if event != Hurt => {
                self.no_effect(line, "scale", format!("'scale' works only in HURT, not in {}", event.word()));
            }
            Op::Timer(_, Target::Me) if self.kind != Kind::Obj => {
                self.no_effect(line, "timer", format!("only objects decay, and self is a {}", self.kind.word()));
            }
            Op::Exit(exit) if exit.to.is_none() && exit.state.is_none() => {
                self.no_effect(line, "exit", "this 'exit' has neither 'to' nor 'state', so it changes nothing".into());
            }
            Op::Attack(attack) if attack.half && attack.save.is_none() => {
                self.no_effect(line, "half", "'half' does nothing without a 'save'".into());
            }
            Op::Attack(attack) if attack.on.is_none() && attack.spread == Spread::One => {
                self.character(line, Who::ActorOrMe, "this line does nothing");
            }
            Op::Cast { at: None, .. } => self.character(line, Who::ActorOrMe, "this line does nothing"),
            _ => {}
        }
    }

    fn placeholder(&mut self, line: u32, part: &Part) {
        match *part {
            Part::Character(Who::Actor, _) if self.lacks_actor() => {
                let message = format!("{} has no actor for this text to name", self.trigger.event.word());
                self.out.advise(Code::NoActor, line, Focus::Line, message, "self is $m or ${self}");
            }
            Part::Counter(Counter { on: Target::Who(who), .. }) => {
                self.character(line, who, "this counter is nobody's")
            }
            Part::Character(Who::Named, _) => self.needs(line, "named", "typed argument", WORDS),
            Part::Dir => self.needs(line, "${dir}", "direction", DIRECTED),
            Part::Arg => self.needs(line, "${arg}", "typed argument", WORDS),
            Part::Verb => {
                self.needs(line, "${verb}", "verb", &[Cmd, Verb, Door, Get, Drop, Wear, Remove, Consume, Offer])
            }
            Part::Amount => self.needs(line, "${amount}", "amount", AMOUNTS),
            Part::Spell => self.needs(line, "${spell}", "spell", &[Cast, Damaged, Hurt]),
            Part::Type => self.needs(line, "${type}", "type of damage", BLOWS),
            Part::Attack => self.needs(line, "${attack}", "blow", BLOWS),
            Part::Mode => self.needs(line, "${mode}", "blow", BLOWS),
            Part::Progress => self.needs(line, "${progress}", "activity", WORK),
            Part::Task => self.needs(line, "${task}", "activity", WORK),
            _ => {}
        }
    }
}
