//! The lines between `T` and `~`: gates, properties and the body.

use super::Context;
use super::arguments::Args;
use super::cursor::{Outcome, integer};
use super::flow::{self, FLOW, Flaw, Item};
use super::rows::Row;
use crate::lang::limits::{ACTIONS, CONDITIONS, HELPERS, PULSES_PER_SECOND, SECONDS, TASKS};
use crate::lang::*;

/// A trigger being read.
pub struct Draft {
    pub trigger: Trigger,
    /// Whether one of its lines had an error, which later checks would only echo.
    pub flawed: bool,
    rare: Rare,
    conditions: Vec<Cond>,
    if_lines: usize,
    /// Those of [`SINGLE`] that it has had.
    singles: Vec<&'static str>,
    body: Vec<(u32, Item)>,
    actions: usize,
}

/// The lines of which a trigger keeps only the last, each with what to write instead of two.
const SINGLE: [(&str, &str); 6] = [
    ("cooldown", "; for a second one, use 'if !cooling <name>' and 'cool'"),
    ("once", ""),
    ("overlap", ""),
    ("verb", ""),
    ("assist", ""),
    ("interrupt", "; list every cause on one line"),
];

type Parser<T = Draft> = fn(&mut Args, &mut T) -> Outcome<()>;

#[rustfmt::skip]
pub const GATES: &[Row<Parser>] = &[
    Row::new("if", "[!]<condition> [or <condition>]...", "The condition holds; with `or`, any of them does.", "if @test|if @test|if @test or @test", |a, draft| {
        draft.if_lines += 1;
        if draft.if_lines > CONDITIONS {
            return Err(a.fault(format!("a trigger has at most {CONDITIONS} 'if' lines")));
        }
        a.conditions(&mut draft.conditions)
    }),
    Row::new("chance", "<1-100>|<n>/<n>", "That often in a hundred, or with `1/30`, once in thirty.", "chance @percent|chance 2/3", |a, draft| {
        if draft.trigger.chance.is_some() {
            return Err(a.fault("a trigger has one 'chance' line"));
        }
        let odds = a.whole_line(|a| a.odds().and_then(|odds| a.end().map(|()| odds)))?;
        draft.trigger.chance = Some(odds).filter(|odds| odds.wins != Value::Fixed(odds.out_of));
        Ok(())
    }),
    Row::new("cooldown", "<secs> [per actor] [<name>]", "After firing, not again for that long: on this instance, or for this actor. Triggers that give the same name share one cooldown.", "cooldown @secs|cooldown @secs per actor|cooldown @time @name|cooldown @secs per actor @name", |a, draft| {
        a.whole_line(cooldown).map(|cooldown| draft.rare.cooldown = Some(cooldown))
    }),
    Row::new("once", "[per actor <name>]", "Once for this instance; or once for each player, ever. That sets their counter of that name, and setting it to 0 allows it again.", "once|once per actor @name", |a, draft| {
        draft.rare.once = Some(if per_actor(a)? { Once::PerActor(a.label(Expected::Counter)?) } else { Once::PerInstance });
        Ok(())
    }),
    Row::new("asleep", "too", "The trigger fires, and its mob can speak, even while the mob is helpless.", "asleep too", |a, draft| {
        a.one_of("word", &["too"]).map(|_| draft.trigger.asleep_too = true)
    }),
    Row::new("silent", "", "The actions print none of their built-in messages.", "silent", |_, draft| { draft.trigger.silent = true; Ok(()) }),
    Row::new("overlap", "<allow|ignore|restart>", "While a run of this trigger waits, a new firing runs beside it; does nothing but `block`; or replaces it. The default is `ignore` for `PULSE` and `FIGHT`, else `allow`.", "overlap ignore|overlap restart|overlap allow", |a, draft| {
        a.named("overlap").map(|overlap| draft.trigger.overlap = overlap)
    }),
];

fn per_actor(a: &mut Args) -> Outcome<bool> {
    Ok(a.cursor.option(&["per"])?.is_some() && a.one_of("word", &["actor"]).map(|_| true)?)
}

fn cooldown(a: &mut Args) -> Outcome<Cooldown> {
    let pulses = a.time()?;
    if a.is_at(&["seconds", "secs"]) {
        a.ignore_word();
    }
    a.refuse_unit()?;
    // A slip for `per actor` must not become the name.
    let name = |a: &mut Args| {
        let is_name = !(a.done() || a.resembles(a.peek(), &["per", "actor"]));
        is_name.then(|| a.cooldown_name()).transpose()
    };
    let first = name(a)?;
    let per_actor = per_actor(a)?;
    let name = if first.is_some() { first } else { name(a)? };
    a.cursor.end().map(|()| Cooldown { pulses, per_actor, name })
}

#[rustfmt::skip]
pub const BARRIER: &[Row<Parser<Barrier>>] = &[
    Row::new("deny", "<alias,...>", "Stops movers with one of these aliases: a keyword, pc, npc, a class, a race code, a vnum or all.", "deny all|deny pc|deny npc,@class|deny @race,@mob", |a, barrier| aliases(a, &mut barrier.deny)),
    Row::new("allow", "<alias,...>", "Lets movers with one of these aliases through all the same.", "allow guard|allow ann,@class", |a, barrier| aliases(a, &mut barrier.allow)),
];

fn aliases(a: &mut Args, list: &mut Vec<Alias>) -> Outcome<()> {
    const MOST: usize = 256;
    for span in a.list("alias")? {
        let word = a.slice(span);
        let known = |table| a.cx.vocabulary.names(table)?.exact(word);
        // A race's name is often a mob's keyword too, and has always meant that here.
        let races = a.cx.vocabulary.names(Table::Races);
        let is_code = |&race: &i32| {
            races.and_then(|races| races.name(race)).is_some_and(|code| code.as_bytes().eq_ignore_ascii_case(word))
        };
        let vnum = integer(word).and_then(|vnum| vnum.try_into().ok());
        if list.len() == MOST {
            return Err(a.fault(format!("a list holds at most {MOST} aliases")));
        }
        list.push(Alias {
            word: word.to_ascii_lowercase().into(),
            class: known(Table::Classes),
            race: known(Table::Races).filter(is_code),
            vnum,
        });
    }
    Ok(())
}

#[rustfmt::skip]
pub const ACTIVITY: &[Row<Parser<Activity>>] = &[
    Row::new("verb", "<word>", "What the built-in lines call it, as in `You start digging.`", "verb digging", |a, activity| {
        activity.verb = a.rest().into();
        if activity.verb.is_empty() { Err(a.wanted("a word such as 'digging'")) } else { a.fits_command() }
    }),
    Row::new("work", "<secs> [\"task\"]", "One task of the queue. With none, the activity goes on until cancelled.", "work 1|work 2 \"@task\"|work 0.25", work),
    Row::new("require", "<condition>", "Needed to begin, and on every turn.", "require @test", |a, activity| {
        room_for(a, activity.requires.iter().filter(|cond| !cond.or_next).count(), CONDITIONS)?;
        a.conditions(&mut activity.requires)
    }),
    Row::new("speed", "<percent> [if <condition>]", "Multiplies the pace while the condition holds. A [value](#values) is worked out on every turn: `speed 50 + skill mine of actor`.", "speed 50 if @test|speed @value|speed 10000|speed 0", |a, activity| {
        room_for(a, activity.speeds.len(), CONDITIONS)?;
        activity.speeds.push(a.whole_line(|a| {
            let percent = a.value_in("a percentage", 0..=10_000)?;
            let conditions = if a.option(&["if"])?.is_some() { a.joined_conditions()? } else { Vec::new() };
            Ok((percent, conditions.into()))
        })?);
        Ok(())
    }),
    Row::new("assist", "<most> <percent>", "Each other member of the group here, up to that many, adds that much pace.", "assist 2 50|assist 2 @value", |a, activity| {
        let most = a.number("the number of helpers", 1, HELPERS)?;
        activity.assist = Some((most, a.whole_line(|a| a.value_in("a percentage", 1..=10_000).and_then(|percent| a.end().map(|()| percent)))?));
        Ok(())
    }),
    Row::new("interrupt", "<move|hurt|fight|command ...|none>", "What cancels it; by default `move hurt fight`.", "interrupt none|interrupt move|interrupt command hurt", |a, activity| {
        activity.interrupts = if a.eat("none") { 0 } else { a.bits::<Interrupt>("cause")? as u8 };
        Ok(())
    }),
    Row::new("resumable", "", "Progress is kept for each character, and `begin` goes on from it.", "resumable", |_, activity| { activity.resumable = true; Ok(()) }),
    Row::new("repeat", "", "Starts again after each finish, while `require` holds.", "repeat", |_, activity| { activity.repeats = true; Ok(()) }),
];

fn room_for(a: &Args, used: usize, most: usize) -> Outcome<()> {
    if used < most { Ok(()) } else { Err(a.fault(format!("an activity has at most {most} such lines"))) }
}

fn work(a: &mut Args, activity: &mut Activity) -> Outcome<()> {
    // Progress is stored in hundredths of a second.
    const MOST: u32 = SECONDS / 2;
    room_for(a, activity.tasks.len(), TASKS)?;
    let pulses = a.seconds()?.max(1);
    if activity.tasks.iter().map(|task| task.pulses).sum::<u32>() + pulses > MOST * PULSES_PER_SECOND {
        return Err(a.fault(format!("an activity takes at most {MOST} seconds in all")));
    }
    let name = if a.done() { &[] } else { a.value() };
    activity.tasks.push(Task { pulses, name: name.into() });
    a.fits_command()
}

impl Draft {
    /// For the context's event.
    pub fn new(a: &Args, key: Key, filter: Filter, rare: Rare) -> Self {
        let event = a.cx.event;
        let activity = || Activity {
            verb: b"working"[..].into(),
            tasks: Vec::new(),
            requires: Vec::new(),
            speeds: Vec::new(),
            assist: None,
            interrupts: [Interrupt::Move, Interrupt::Hurt, Interrupt::Fight]
                .iter()
                .map(|&cause| 1 << cause as u8)
                .sum(),
            resumable: false,
            repeats: false,
        };
        let trigger = Trigger {
            event,
            line: a.cx.line,
            key,
            filter,
            chance: None,
            conditions: Box::default(),
            silent: false,
            asleep_too: false,
            overlap: if matches!(event, Event::Pulse | Event::Fight) { Overlap::Ignore } else { Overlap::Allow },
            steps: Box::default(),
            formulas: Box::default(),
            rare: None,
        };
        let rare = Rare {
            barrier: (event == Event::Barrier).then(Box::default),
            activity: (event == Event::Activity).then(|| Box::new(activity())),
            ..rare
        };
        Self {
            trigger,
            rare,
            flawed: false,
            conditions: Vec::new(),
            if_lines: 0,
            singles: Vec::new(),
            body: Vec::new(),
            actions: 0,
        }
    }

    pub fn line(&mut self, a: &mut Args) -> Outcome<()> {
        if let event @ (Event::Like | Event::Also) = self.trigger.event {
            a.word();
            return Err(a.fault(format!(
                "{} has no lines of its own; end it with ~",
                if event == Event::Like { "a LIKE" } else { "an ALSO" }
            )));
        }
        self.warn_of_second(a);
        if let Some(activity) = &mut self.rare.activity {
            if a.eat("silent") {
                self.trigger.silent = true;
            } else {
                let parse = a.keyword(Role::Activity, ACTIVITY);
                parse.ok_or_else(|| a.unknown("activity property", Expected::Keywords(&[Role::Activity])))?(
                    a, activity,
                )?;
            }
            return a.end();
        }
        let start = a.cursor.clone();
        if let Some(op) = a.action() {
            return self.push(a, op.map(|(op, hazards)| Item::Action(op, hazards)));
        }
        a.cursor = start.clone();
        if let Some(parse) = a.keyword(Role::Gate, GATES) {
            if !self.body.is_empty() {
                return Err(a.fault(format!("{} belongs before the first action; to branch, use 'when'", a.quoted())));
            }
            return parse(a, self).and_then(|()| a.end());
        }
        a.cursor = start.clone();
        if let Some(parse) = a.keyword(Role::Flow, FLOW) {
            let item = parse(a).and_then(|item| a.end().map(|()| item));
            return self.push(a, item);
        }
        a.cursor = start;
        match (a.keyword(Role::Barrier, BARRIER), &mut self.rare.barrier) {
            (Some(parse), Some(barrier)) => parse(a, barrier),
            (Some(_), None) => Err(a.fault(format!("{} belongs in a BARRIER", a.quoted()))),
            (None, Some(_)) => {
                Err(a.unknown("action", Expected::Keywords(&[Role::Barrier, Role::Action, Role::Gate, Role::Flow])))
            }
            (None, None) => Err(a.unknown("action", Expected::Keywords(&[Role::Action, Role::Gate, Role::Flow]))),
        }
    }

    fn warn_of_second(&mut self, a: &mut Args) {
        let mut ahead = a.cursor.clone();
        let Some((word, advice)) = SINGLE.into_iter().find(|(word, _)| ahead.eat(word)) else { return };
        if self.singles.contains(&word) {
            a.warn(*ahead.fault(format!("a trigger has one '{word}' line, so the one before this is ignored{advice}")));
        } else {
            self.singles.push(word);
        }
    }

    fn push(&mut self, a: &mut Args, item: Outcome<Item>) -> Outcome<()> {
        // `else`, `end` and `option` are free, but not without end.
        const LINES: usize = ACTIONS * 8;
        let item = item?;
        self.actions += usize::from(item.counts_as_action());
        if self.actions <= ACTIONS && self.body.len() < LINES {
            self.body.push((a.cx.line, item));
        } else if !self.flawed {
            a.last = 0..a.cx.line_length;
            return Err(a.fault(format!("a trigger has at most {ACTIONS} actions, and {LINES} lines in all")));
        }
        Ok(())
    }

    pub fn finish(mut self, cx: &mut Context) -> Result<Trigger, Flaw> {
        self.rare.names_summons = cx.names_summons;
        let trigger = &mut self.trigger;
        if self.body.is_empty()
            && !matches!(trigger.event, Event::Like | Event::Also | Event::Barrier | Event::Activity)
        {
            return Err((trigger.line, "this trigger has no actions".into()));
        }
        if let Some((line, _)) = self.body.iter().find(|(_, item)| matches!(item, Item::Action(Op::ItemAbility(_), _)))
        {
            let gated = !self.conditions.is_empty()
                || trigger.chance.is_some()
                || self.rare.once.is_some()
                || self.rare.cooldown.is_some();
            if gated || self.body.len() > 1 {
                return Err((*line, "itemability must be the only line of its trigger".into()));
            }
        }
        if !matches!(&self.rare, Rare { keywords, names_summons: false, cooldown: None, once: None, barrier: None, activity: None, shared_with, listed } if listed.is_empty() && keywords.is_empty() && shared_with.is_empty())
        {
            trigger.rare = Some(Box::new(self.rare));
        }
        trigger.conditions = self.conditions.into();
        trigger.formulas = cx.formulas.drain(..).collect();
        trigger.steps = flow::lower(self.body)?;
        Ok(self.trigger)
    }
}
