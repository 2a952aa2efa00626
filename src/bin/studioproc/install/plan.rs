//! Deciding every line that the host's sources get, before any is written.

use std::collections::BTreeMap;

use super::function::{BODY, Function};
use super::marks::{Added, SOURCE_MARK};
use super::pattern::{self, Names};
use super::rule::{Hook, Need, Place, Rule, Site};
use super::tree::Tree;
use super::{place, sites, staff};

/// Lines by index in `Tree::sources`.
type Lines = BTreeMap<usize, Vec<Added>>;

#[derive(Default)]
pub struct Plan {
    /// What the patches add.
    pub added: Lines,
    /// The marked lines that somebody put in the sources by hand, where no rule finds a place.
    pub kept: Lines,
    /// The hooks that are left out, and the side paths that stay open.
    pub warnings: Vec<String>,
}

/// One hook's lines, which go in together or not at all.
#[derive(Default)]
struct Draft {
    /// With the source of each, and the side path that it closes, if any.
    added: Vec<(Option<&'static str>, usize, Vec<Added>)>,
    /// Whether the hook is called somewhere.
    is_placed: bool,
    /// For each place that was not found, what to add there by hand.
    missing: Vec<String>,
    /// The same for each side path that lacks a place. Such a path gets none of its lines.
    open_paths: BTreeMap<&'static str, Vec<String>>,
}

impl Plan {
    /// Fails only if the engine would never be started.
    pub fn new(tree: &Tree, plain: bool) -> Result<Self, String> {
        let mut hooks: Vec<_> = sites::DROP_IN.iter().copied().filter(|hook| !tree.calls(hook.name)).collect();
        let is_flat = !tree.calls(sites::BOOT.name);
        if !plain {
            hooks.extend(sites::HOOKS);
        } else if is_flat {
            hooks.push(&sites::WALK);
        }
        hooks.extend([&sites::SAVE, &sites::FLIGHT]);
        // A host that does not walk mobs out of safe rooms needs no guard against it.
        let walks_mobs_out = tree.function(sites::SAFE_ROOM.sites[0].functions[0]).is_some();
        hooks.extend(walks_mobs_out.then_some(&sites::SAFE_ROOM));
        let has_copyover = tree.function(sites::COPYOVER.sites[0].functions[0]).is_some();
        hooks.extend((has_copyover && !is_flat && !plain).then_some(&sites::COPYOVER));

        let mut plan = Self::default();
        let submitter = sites::ITEM_COMMANDS.into_iter().find(|name| {
            tree.function(name)
                .is_some_and(|(_, function)| function.source.has(function.tokens(BODY), &[sites::SUBMIT]))
        });
        for hook in hooks {
            if let Some(name) = submitter.filter(|_| sites::TOO_LATE.contains(&hook.name)) {
                if !plan.keep_anywhere(tree, hook.name) {
                    let why = format!(
                        "{name}() commits an object's new owner before it moves the object, so a refusal would come too late."
                    );
                    plan.leave_out(hook.name, hook.serves, &why);
                }
                continue;
            }
            let draft = plan.draft(tree, hook);
            if draft.missing.is_empty() {
                draft.added.into_iter().for_each(|(_, n, added)| add(&mut plan.added, n, added));
                for (name, missing) in draft.open_paths {
                    let (what, cost) = (format!("{} in {name}()", hook.name), format!("{} on that path", hook.serves));
                    plan.leave_out(&what, &cost, &not_found(&missing));
                }
            } else if hook.name == sites::BOOT.name {
                let advice = by_hand(&draft.missing);
                return Err(format!("found no place to start the engine, so nothing was changed.\n{advice}"));
            } else {
                plan.leave_out(hook.name, hook.serves, &not_found(&draft.missing));
            }
        }
        if !is_flat && tree.function(sites::CAPTURE).is_none() {
            let why =
                format!("There is no {}(), so only the saves that writeCharacter() makes are guarded.", sites::CAPTURE);
            plan.leave_out("STUDIOPROC_SAVE at checkpoints", sites::SAVE.serves, &why);
        }
        if !plain && !tree.calls("studioproc_staff") {
            plan.add_staff_command(tree);
        }
        plan.add_includes(tree);
        Ok(plan)
    }

    fn leave_out(&mut self, name: &str, serves: &str, why: &str) {
        self.warnings.push(format!("{name} is left out, which costs {serves}.\n{why}"));
    }

    fn draft(&mut self, tree: &Tree, hook: &Hook) -> Draft {
        let mut draft = Draft::default();
        for (site, name) in hook.sites.iter().flat_map(|site| site.functions.iter().map(move |name| (site, *name))) {
            let side_path = (site.need == Need::Should).then_some(name);
            let is_main_path = side_path.is_none() || std::ptr::eq(site, &hook.sites[0]);
            for (n, function) in tree.versions(name) {
                if calls(&function.source.text(function.tokens(BODY)), hook.name) {
                    draft.is_placed |= is_main_path;
                } else if let Some(placed) = find_place(tree, site, name, n, &function) {
                    let mut lines = placed.iter().flat_map(|(_, added)| added);
                    draft.is_placed |= is_main_path && lines.any(|line| holds(line, hook.name));
                    draft.added.extend(placed.into_iter().map(|(n, added)| (side_path, n, added)));
                } else if self.keep_within(n, &function, hook.name) {
                    draft.is_placed |= is_main_path;
                } else if site.need == Need::Must {
                    draft.missing.push(advice(tree, site, name, Some(&function)));
                } else if site.need == Need::Should {
                    draft.open_paths.entry(name).or_default().push(advice(tree, site, name, Some(&function)));
                }
            }
        }
        draft.added.retain(|(side_path, ..)| side_path.is_none_or(|name| !draft.open_paths.contains_key(name)));
        // The host may do the deed in a function that we do not know.
        if !draft.is_placed && draft.missing.is_empty() && !self.keep_anywhere(tree, hook.name) {
            let name = hook.sites[0].functions[0];
            let found = tree.function(name).map(|(_, function)| function);
            draft.missing.push(advice(tree, &hook.sites[0], name, found.as_ref()));
        }
        draft
    }

    /// Keeps the function's marked lines that call the hook. False if there are none.
    fn keep_within(&mut self, n: usize, function: &Function, hook: &str) -> bool {
        let (source, span) = (function.source, function.span());
        let is_wanted = |old: &&Added| span.contains(&old.offset) && calls(&String::from_utf8_lossy(&old.line), hook);
        add_some(&mut self.kept, n, source.marked.iter().filter(is_wanted).cloned().collect())
    }

    /// Keeps the marked lines that hold `word`, wherever they are. False if no line at all holds it.
    fn keep_anywhere(&mut self, tree: &Tree, word: &str) -> bool {
        let mut any = tree.calls(word);
        for (n, source) in tree.sources.iter().enumerate() {
            any |= add_some(&mut self.kept, n, source.marked.iter().filter(|old| holds(old, word)).cloned().collect());
        }
        any
    }

    fn add_staff_command(&mut self, tree: &Tree) {
        if let Some(lines) = staff::lines(tree) {
            lines.into_iter().for_each(|(n, line)| add(&mut self.added, n, vec![line]));
        } else if self.keep_anywhere(tree, "studioproc_staff") {
            self.keep_anywhere(tree, "\"triggers\"");
            self.keep_anywhere(tree, "MAX_CMD");
        } else {
            self.leave_out("the `triggers` command", "reloading and tracing from inside the game", &staff::advice());
        }
    }

    fn add_includes(&mut self, tree: &Tree) {
        for (n, source) in tree.code() {
            let planned: Vec<_> =
                [&self.added, &self.kept].iter().filter_map(|lines| lines.get(&n)).flatten().collect();
            let uses = |word: &str| planned.iter().any(|added| holds(added, word));
            let mut includes = Vec::new();
            if sites::DROP_IN.iter().any(|hook| uses(hook.name)) && !source.mentions("studioproc.h\"") {
                includes.push(source.include("studioproc.h"));
            }
            // An unmarked hook is the host's own, but needs the header all the same.
            let has_own = source.mentions("STUDIOPROC_")
                && sites::HOOKS.iter().any(|hook| calls(&source.text(source.all()), hook.name));
            if (uses("STUDIOPROC_") || uses("studioproc_staff") || has_own) && !source.mentions("studioproc_hooks.h\"")
            {
                includes.push(source.include("studioproc_hooks.h"));
            }
            // They go first among the lines that want the same place.
            if !includes.is_empty() {
                self.added.entry(n).or_default().splice(..0, includes);
            }
        }
    }
}

fn not_found(missing: &[String]) -> String {
    format!("Not all of its places were found. {}", by_hand(missing))
}

fn by_hand(missing: &[String]) -> String {
    format!("To have it, do this by hand and install again:\n- {}", missing.join("\n- "))
}

fn add(lines: &mut Lines, source: usize, added: Vec<Added>) {
    for new in added {
        let lines = lines.entry(source).or_default();
        // Two hooks in one loop ask for the same guard; two pairs of braces are not the same pair.
        let is_brace = matches!(new.line.trim_ascii_start(), [b'{' | b'}', b' ', b'/', ..]);
        if is_brace || !lines.iter().any(|old| old.offset == new.offset && old.line == new.line) {
            lines.push(new);
        }
    }
}

fn add_some(lines: &mut Lines, source: usize, added: Vec<Added>) -> bool {
    let any = !added.is_empty();
    add(lines, source, added);
    any
}

fn holds(added: &Added, word: &str) -> bool {
    memchr::memmem::find(&added.line, word.as_bytes()).is_some()
}

/// Whether the code calls the hook, in either of its forms.
fn calls(code: &str, hook: &str) -> bool {
    let side_path = match hook.trim_start_matches("STUDIOPROC_") {
        "CAST" => "STUDIOPROC_REFUSES_SPELL(".to_owned(),
        word => format!("STUDIOPROC_REFUSES({word},"),
    };
    let code = code.replace(' ', "");
    code.contains(&format!("{hook}(")) || code.contains(&side_path)
}

/// The lines that the first fitting rule gives, by source.
fn find_place(tree: &Tree, site: &Site, name: &str, n: usize, function: &Function) -> Option<Vec<(usize, Vec<Added>)>> {
    site.rules.iter().find_map(|rule| {
        let names = place::names(rule, function)?;
        match rule.at {
            Place::Callers(call) => in_callers(tree, rule, name, call),
            _ => Some(vec![(n, place::apply(rule, function, &names)?)]),
        }
    })
}

/// The rule applied to every function that calls `name`.
fn in_callers(tree: &Tree, rule: &Rule, name: &str, call: &str) -> Option<Vec<(usize, Vec<Added>)>> {
    let mut placed = Vec::new();
    for (n, source) in tree.code() {
        for definition in &source.functions {
            if definition.class.is_none()
                && source.word(definition.name) != name
                && pattern::find(source, definition.body.clone(), call, &Names::new()).next().is_some()
            {
                let function = Function::parse(source, definition);
                placed.push((n, place::apply(rule, &function, &function.parameters)?));
            }
        }
    }
    (!placed.is_empty()).then_some(placed)
}

/// Which line to add where.
fn advice(tree: &Tree, site: &Site, name: &str, found: Option<&Function>) -> String {
    let fitting = found.and_then(|function| {
        let mut rules = site.rules.iter().filter(|rule| !matches!(rule.at, Place::Nowhere));
        rules.find_map(|rule| Some((rule, place::names(rule, function)?)))
    });
    let parameters = found.map(|function| function.parameters.clone()).unwrap_or_default();
    let (rule, names) = fitting.unwrap_or((&site.rules[0], parameters));
    let home = match found {
        Some(function) => format!("{}, in {name}()", tree.show(&function.source.path)),
        None => format!("in whatever does the work of {name}(), which is not in src"),
    };
    let lines: String =
        pattern::sketch(rule.line, &names).lines().map(|line| format!("\n    {line} {SOURCE_MARK}")).collect();
    format!("{home}, {}, add:{lines}", place::describe(rule, &names))
}
