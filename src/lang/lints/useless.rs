//! Lines that cannot run, or can do nothing, in the trigger that holds them.

use super::Code;
use super::report::{Focus, Reporter};
use crate::lang::Event::*;
use crate::lang::*;

pub fn lint(kind: Kind, trigger: &Trigger, uses: &Uses, vocabulary: &dyn Vocabulary, out: &mut Reporter) {
    let mut judge = Judge { kind, trigger, out };
    judge.unreachable();
    if matches!(trigger.once(), Some(Once::PerActor(_))) && judge.lacks_actor() {
        judge.no_actor(trigger.line, Focus::Line, "'once per actor' never lets it fire");
    }
    uses.of(trigger).for_each(|(line, found)| judge.usage(line, found));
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
        // Of several unreachable lines in a row, only the first gets a warning.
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

    /// On an object its holder stands in.
    fn lacks_actor(&self) -> bool {
        !self.trigger.event.has_actor() && self.kind != Kind::Obj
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
            Who::Master | Who::Pets | Who::Mount if self.lacks_actor() => self.no_actor(line, Focus::Line, consequence),
            Who::Me if self.kind == Kind::Room => {
                let message = format!("self is a room, not a character, so {consequence}");
                self.out.advise(Code::NoEffect, line, Focus::Line, message, "name a character, such as 'actor'");
            }
            _ => {}
        }
    }

    fn usage(&mut self, line: u32, found: Use) {
        match found {
            Use::Character(Role::Condition, who) => self.character(line, who, "this condition is about nobody"),
            Use::Character(Role::Placeholder, who) => self.character(line, who, "this number is nobody's"),
            Use::Character(_, who) => self.character(line, who, "this line does nothing"),
            Use::Lacks { role, word, need, span: (start, end) } => {
                let events = Event::ALL.iter().filter(|&&event| need.is_met_in(event));
                let names: Vec<_> = events.map(|event| event.word()).collect();
                let word = if role == Role::Placeholder { format!("${{{word}}}") } else { word.into() };
                let message = format!("{} has no {}", self.trigger.event.word(), need.noun());
                let help = format!("'{word}' works in {}", names.join(", "));
                self.out.advise(Code::NotInEvent, line, Focus::Span(start, end), message, &help);
            }
            Use::Reads(_) | Use::Writes(_) => {}
        }
    }

    fn no_effect(&mut self, line: u32, word: &'static str, message: String) {
        self.out.warn(Code::NoEffect, line, Focus::Text(word), message);
    }

    fn condition(&mut self, cond: &Cond) {
        if matches!(cond.check, Check::Where(_) | Check::WornAt(_)) && self.kind != Kind::Obj {
            let message = format!("'where' is about an object, and self is a {}", self.kind.word());
            self.no_effect(cond.line, "where", message);
        }
    }

    fn action(&mut self, line: u32, op: &Op, vocabulary: &dyn Vocabulary) {
        let event = self.trigger.event;
        match op {
            Op::Block if !event.can_block() => {
                self.no_effect(line, "block", format!("{} cannot be blocked, so this line does nothing", event.word()));
            }
            Op::Block => {
                let only = if let Filter::Is(verb) = self.trigger.filter { Some(verb) } else { None };
                if event == Cmd
                    && only.iter().chain(self.trigger.listed()).any(|&verb| vocabulary.privileged(verb as i32))
                {
                    self.no_effect(
                        line,
                        "block",
                        "this command is privileged: the MUD gives it a level, so it cannot be blocked".into(),
                    );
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
            Op::Cast(cast) if cast.at == Aim::Nowhere && self.kind == Kind::Room => {
                self.no_effect(line, "none", "a spell without a target needs a mob or a holder to cast it".into());
            }
            _ => {}
        }
    }

    fn placeholder(&mut self, line: u32, part: &Part) {
        if matches!(part, Part::Character(Who::Actor, _)) && self.lacks_actor() {
            let message = format!("{} has no actor for this text to name", self.trigger.event.word());
            self.out.advise(Code::NoActor, line, Focus::Line, message, "self is $m or ${self}");
        }
    }
}
