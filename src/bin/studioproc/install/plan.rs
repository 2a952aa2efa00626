//! Deciding every line that the host's sources get, before any is written.

use std::collections::{BTreeMap, BTreeSet};

use super::function::{BODY, Function};
use super::marks::{Added, SOURCE_MARK};
use super::pattern::{self, Names};
use super::place::{Place, Rule};
use super::sites::{self, Need, Site};
use super::staff;
use super::tree::Tree;

#[derive(Default)]
pub struct Plan {
    /// By index in `Tree::sources`.
    pub lines: BTreeMap<usize, Vec<Added>>,
    /// What must be added by hand before an install can go ahead.
    pub missing: Vec<String>,
    pub warnings: Vec<String>,
    /// The hooks that have a place, or an entry in `missing`.
    settled: BTreeSet<&'static str>,
}

/// What the archive defines for hosts to call, besides what the hook macros use.
const EXPORTS: [&str; 9] = ["boot", "speech", "give", "kill", "mob", "obj", "room", "count", "staff"];

impl Plan {
    pub fn new(tree: &Tree, plain: bool) -> Self {
        let is_flat = !tree.calls("studioproc_boot");
        let mut sites: Vec<&Site> = sites::DROP_IN.iter().filter(|site| !tree.calls(site.hook)).collect();
        if is_flat || !plain {
            sites.push(&sites::WALK);
        }
        if !plain {
            sites.extend(sites::HOOKS);
        }

        let mut plan = Self::default();
        for site in &sites {
            for name in site.functions {
                plan.hook(tree, site, name);
            }
        }
        for site in sites {
            if !plan.settled.contains(site.hook) && !plan.keep_anywhere(tree, site.hook) {
                plan.report(tree, site, site.functions[0], Need::Must);
            }
        }
        if !plain && !tree.calls("studioproc_staff") {
            match staff::lines(tree) {
                Some(lines) => lines.into_iter().for_each(|(n, line)| plan.add(n, vec![line])),
                None if plan.keep_anywhere(tree, "studioproc_staff") => {
                    plan.keep_anywhere(tree, "\"triggers\"");
                    plan.keep_anywhere(tree, "MAX_CMD");
                }
                None => plan.missing.push(staff::instructions()),
            }
        }
        plan.add_includes(tree);
        plan.warnings.extend(unknown_symbols(tree));
        plan
    }

    fn add(&mut self, source: usize, added: Vec<Added>) {
        let lines = self.lines.entry(source).or_default();
        for new in added {
            // Two hooks in one loop ask for the same guard; two pairs of braces are not the same pair.
            let is_brace = matches!(new.line.trim_ascii_start(), [b'{' | b'}', b' ', b'/', ..]);
            if is_brace || !lines.iter().any(|old| old.offset == new.offset && old.line == new.line) {
                lines.push(new);
            }
        }
    }

    fn hook(&mut self, tree: &Tree, site: &Site, name: &str) {
        let Some((n, function)) = tree.function(name) else { return };
        let source = function.source;
        if source.has(function.tokens(BODY), &[site.hook]) {
            self.settled.insert(site.hook);
            return;
        }
        let placed = site.rules.iter().find_map(|rule| {
            let names = rule.names(&function)?;
            match rule.at {
                Place::Callers(call) => in_callers(tree, rule, name, call),
                _ => Some(vec![(n, rule.apply(&function, &names)?)]),
            }
        });
        // Where we find no place, a line that somebody put in by hand stays.
        let by_hand = || {
            let body = function.tokens(BODY);
            let span = source.lexed.tokens[body.start].span.start..source.lexed.tokens[body.end - 1].span.end;
            let kept: Vec<_> = source
                .marked
                .iter()
                .filter(|old| span.contains(&old.offset) && holds(old, site.hook))
                .cloned()
                .collect();
            (!kept.is_empty()).then(|| vec![(n, kept)])
        };
        match placed.or_else(by_hand) {
            Some(placed) => {
                self.settled.extend(placed.iter().any(|(_, added)| !added.is_empty()).then_some(site.hook));
                placed.into_iter().for_each(|(n, added)| self.add(n, added));
            }
            // A spell may leave the move to teleport_to.
            None if site.need == Need::Should
                && !source.has(function.tokens(BODY), &["char_from_room"])
                && source.has(function.tokens(BODY), &["teleport_to"]) => {}
            None => self.report(tree, site, name, site.need),
        }
    }

    /// Keeps the marked lines that hold `word`, wherever they are. False if there are none.
    fn keep_anywhere(&mut self, tree: &Tree, word: &str) -> bool {
        let mut any = tree.calls(word);
        for (n, source) in tree.sources.iter().enumerate() {
            let kept: Vec<_> = source.marked.iter().filter(|old| holds(old, word)).cloned().collect();
            if !kept.is_empty() {
                any = true;
                self.add(n, kept);
            }
        }
        any
    }

    fn report(&mut self, tree: &Tree, site: &Site, name: &str, need: Need) {
        let found = tree.function(name).map(|(_, function)| function);
        let fitting =
            found.as_ref().and_then(|function| site.rules.iter().find_map(|rule| Some((rule, rule.names(function)?))));
        let parameters = found.as_ref().map(|function| function.parameters.clone()).unwrap_or_default();
        let (rule, names) = fitting.unwrap_or((&site.rules[0], parameters));
        let home = match &found {
            Some(function) => format!("{}, in {name}()", tree.show(&function.source.path)),
            None => format!("in whatever does the work of {name}(), which is not in src"),
        };
        let lines: String =
            pattern::sketch(rule.line, &names).lines().map(|line| format!("\n    {line} {SOURCE_MARK}")).collect();
        let advice = format!("{home}, {}, add:{lines}", rule.describe(&names));
        match need {
            Need::Must => {
                self.settled.insert(site.hook);
                self.missing.push(advice);
            }
            Need::Should => {
                self.warnings.push(format!("{name}() is left without its hook. To close that path: {advice}"))
            }
            Need::May => {}
        }
    }

    fn add_includes(&mut self, tree: &Tree) {
        for (n, source) in tree.code() {
            let planned = self.lines.get(&n).map_or(&[][..], Vec::as_slice);
            let uses = |word: &str| planned.iter().any(|added| holds(added, word));
            let mut includes = Vec::new();
            if sites::DROP_IN.iter().any(|site| uses(site.hook)) && !source.mentions("studioproc.h\"") {
                includes.push(source.include("studioproc.h"));
            }
            // An unmarked hook is the host's own, but needs the header all the same.
            let has_own = source.mentions("STUDIOPROC_")
                && sites::HOOKS.iter().any(|site| source.has(source.all(), &[site.hook]));
            if (uses("STUDIOPROC_") || uses("studioproc_staff") || has_own) && !source.mentions("studioproc_hooks.h\"")
            {
                includes.push(source.include("studioproc_hooks.h"));
            }
            if !includes.is_empty() {
                self.add(n, includes);
            }
        }
    }
}

fn holds(added: &Added, word: &str) -> bool {
    memchr::memmem::find(&added.line, word.as_bytes()).is_some()
}

/// The rule applied to every function that calls `name`.
fn in_callers(tree: &Tree, rule: &Rule, name: &str, call: &str) -> Option<Vec<(usize, Vec<Added>)>> {
    let mut placed = Vec::new();
    for (n, source) in tree.code() {
        for definition in &source.functions {
            if source.word(definition.name) != name
                && pattern::find(source, definition.body.clone(), call, &Names::new()).next().is_some()
            {
                let function = Function::parse(source, definition);
                placed.push((n, rule.apply(&function, &function.parameters)?));
            }
        }
    }
    (!placed.is_empty()).then_some(placed)
}

/// A warning for each `studioproc_` function that the host calls and nothing defines.
fn unknown_symbols(tree: &Tree) -> Vec<String> {
    let mut wanted = BTreeMap::new();
    for (_, source) in tree.code().filter(|(_, source)| source.mentions("studioproc_")) {
        for token in source.functions.iter().flat_map(|definition| definition.body.clone()) {
            let name = source.word(token);
            if name.strip_prefix("studioproc_").is_some_and(|rest| !EXPORTS.contains(&rest))
                && source.word(token + 1) == "("
            {
                wanted.entry(name).or_insert(&source.path);
            }
        }
    }
    let lacking = wanted.into_iter().filter(|(name, _)| tree.function(name).is_none());
    lacking
        .map(|(name, path)| {
            format!(
                "{} calls {name}(), which this engine does not have; the MUD will not link until something defines it",
                tree.show(path)
            )
        })
        .collect()
}
