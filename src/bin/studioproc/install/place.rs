//! From a rule to the lines that it adds to a function.

use super::function::{BODY, Function, Kind};
use super::lines::{after, at_start, before, braced};
use super::marks::Added;
use super::pattern::{self, Names};
use super::rule::{Place, Rule};
use super::teleport;

/// Variables in which the host notes that it has already told the player something.
const ANSWERED: [&str; 2] = ["fail", "test"];

/// The names that `when` supplies, if it holds.
pub fn names(rule: &Rule, function: &Function) -> Option<Names> {
    rule.when.iter().try_fold(function.parameters.clone(), |names, pattern| match pattern.strip_prefix('!') {
        Some(absent) => function.find(BODY, absent, &names).next().is_none().then(|| names.clone()),
        None => Some(function.find(BODY, pattern, &names).next()?.names),
    })
}

/// The lines to add, or `None` if the function has no safe place for one of them.
pub fn apply(rule: &Rule, function: &Function, names: &Names) -> Option<Vec<Added>> {
    let source = function.source;
    let body = &function.statements[BODY];
    let fill = |names: &Names, at: usize| pattern::fill(rule.line, &with_exits(function, names, at));
    let first = |pattern| function.find(BODY, pattern, names).next();
    let outermost = |found: pattern::Match| {
        let id = function.around(found.tokens.start).last()?;
        before(function, &[id], found.tokens.start, &fill(&found.names, id)?)
    };
    let added = match rule.at {
        Place::Start => at_start(function, BODY, &fill(names, BODY)?)?,
        Place::AfterGuards => match function.last_guard() {
            Some(guard) => after(function, guard, body.tokens.start, &fill(names, BODY)?)?,
            None => at_start(function, BODY, &fill(names, BODY)?)?,
        },
        Place::End => {
            let (&last, close) = (body.children.last()?, body.tokens.end - 1);
            match source.word(function.tokens(last).start) {
                "return" => before(function, &[last], close, &fill(names, BODY)?)?,
                _ => after(function, last, close, &fill(names, BODY)?)?,
            }
        }
        Place::BeforeOutermost(pattern) => outermost(first(pattern)?)?,
        Place::BeforeEither(one, other) => {
            outermost(first(one).into_iter().chain(first(other)).min_by_key(|found| found.tokens.start)?)?
        }
        Place::Choosing(test, deed) => {
            let mut tests =
                function.find(BODY, test, names).filter_map(|found| function.around(found.tokens.start).next());
            let id = tests.find(|&id| source.has(function.tokens(id), &[deed]))?;
            before(function, &[id], function.tokens(id).start, &fill(names, id)?)?
        }
        Place::After(pattern) => {
            let found = first(pattern)?;
            let id = function.innermost(found.tokens.start);
            braced(function, id, after(function, id, found.tokens.start, &fill(&found.names, id)?)?)?
        }
        Place::Before(pattern) | Place::LeadIn(pattern) => at_match(rule, function, &first(pattern)?)?,
        Place::LeadInBefore(pattern, deed) => {
            let deed = first(deed)?.tokens.start;
            let earlier = function.find(BODY, pattern, names).take_while(|found| found.tokens.start < deed);
            at_match(rule, function, &earlier.last()?)?
        }
        Place::Each(pattern) | Place::EachLeadIn(pattern) | Place::Callers(pattern) => {
            let each: Option<Vec<_>> =
                function.find(BODY, pattern, names).map(|found| at_match(rule, function, &found)).collect();
            each?.concat()
        }
        Place::EachMove => teleport::hooks(function)?,
        Place::Nowhere => return Some(Vec::new()),
    };
    (!added.is_empty()).then_some(added)
}

fn at_match(rule: &Rule, function: &Function, found: &pattern::Match) -> Option<Vec<Added>> {
    let id = function.innermost(found.tokens.start);
    let code = pattern::fill(rule.line, &with_exits(function, &found.names, id))?;
    let run = match rule.at {
        Place::LeadIn(_) | Place::LeadInBefore(..) | Place::EachLeadIn(_) => function.lead_in(id, &code),
        _ => vec![id],
    };
    let mut added = list_guard(function, id, &found.names, &code)?;
    added.extend(braced(function, id, before(function, &run, found.tokens.start, &code)?)?);
    Some(added)
}

/// Where the line belongs, in words.
pub fn describe(rule: &Rule, names: &Names) -> String {
    let show = |pattern| {
        let spaced = pattern::sketch(pattern, names).replace("<_>", "...");
        [
            (" (", "("),
            ("( ", "("),
            (" )", ")"),
            (" ,", ","),
            (" ;", ";"),
            (" -> ", "->"),
            (" . ", "."),
            (" [ ", "["),
            (" ]", "]"),
        ]
        .iter()
        .fold(spaced, |text, (from, to)| text.replace(from, to))
    };
    match rule.at {
        Place::Start => "as its first statement".to_owned(),
        Place::AfterGuards => "after its opening checks".to_owned(),
        Place::End => "as its last statement".to_owned(),
        Place::Before(pattern) | Place::BeforeOutermost(pattern) | Place::BeforeEither(pattern, _) => {
            format!("before `{}`", show(pattern))
        }
        Place::Choosing(test, deed) => format!("before the test of `{test}` that leads to `{deed}`"),
        Place::After(pattern) => format!("after `{}`", show(pattern)),
        Place::LeadIn(pattern) | Place::EachLeadIn(pattern) => {
            format!("after its checks and before `{}`", show(pattern))
        }
        Place::Each(pattern) | Place::Callers(pattern) => format!("before each `{}`", show(pattern)),
        Place::LeadInBefore(pattern, deed) => format!("before the `{}` that leads to `{}`", show(pattern), show(deed)),
        Place::Nowhere => "nowhere".to_owned(),
        Place::EachMove => "after its checks and before each `char_from_room`".to_owned(),
    }
}

/// Adds `@skip` and `@stop` for the statement `id`. Neither goes on with a character who has died.
fn with_exits(function: &Function, names: &Names, id: usize) -> Names {
    let mut names = names.clone();
    let leave = if function.is_void { "return;" } else { "return FALSE;" };
    let who = names.get("@who").or(names.get("$1")).cloned();
    let noted = ANSWERED.iter().filter(|flag| function.find(BODY, &format!("{flag} = TRUE"), &names).next().is_some());
    let noted: String = noted.map(|flag| format!("{flag} = TRUE; ")).collect();
    for (name, jump) in [("@skip", "continue"), ("@stop", "break")] {
        let exit = match (&who, function.enclosing_loop(id)) {
            (Some(who), Some(_)) => format!("{{ {noted}if (IS_ALIVE({who})) {jump}; else {leave} }}"),
            _ => leave.to_owned(),
        };
        names.insert(name.to_owned(), exit);
    }
    names
}

/// A loop over objects has saved its next one before the hook runs, and a trigger may take
/// that one away. This line ends the loop rather than let it follow the object elsewhere.
fn list_guard(function: &Function, id: usize, names: &Names, code: &str) -> Option<Vec<Added>> {
    let hook = ["GET", "DROP"].into_iter().find(|hook| code.contains(&format!("STUDIOPROC_{hook}(")));
    let (Some(hook), Some(the_loop)) = (hook, function.enclosing_loop(id)) else { return Some(Vec::new()) };
    let body = *function.statements[the_loop].children.first()?;
    let head = function.tokens(the_loop).start..function.tokens(body).start;
    let Some(found) = pattern::find(function.source, head, "@obj = @list", names).next() else {
        return Some(Vec::new());
    };
    let (obj, list, who) = (names.get("@obj")?, &found.names["@list"], names.get("@who").or(names.get("$1"))?);
    let in_reach = if let Some(bag) = list.strip_suffix("->contains") {
        format!(
            "OBJ_INSIDE({obj}) && {obj}->loc.inside == {bag} && (!OBJ_ROOM({bag}) || {bag}->loc.room == {who}->in_room)"
        )
    } else if list.ends_with("contents") {
        format!("OBJ_ROOM({obj}) && {obj}->loc.room == {who}->in_room")
    } else if list.ends_with("carrying") {
        format!("OBJ_CARRIED_BY({obj}, {who})")
    } else {
        return Some(Vec::new());
    };
    (function.kind(body) == Kind::Block).then_some(())?;
    at_start(function, body, &format!("if (STUDIOPROC_ON({hook}) && !({in_reach})) break;"))
}
