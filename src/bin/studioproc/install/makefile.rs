//! The lines that make the MUD's own `make` build and link the archive.

use std::ops::Range;

use super::marks::{self, Added, MAKE_MARK};

const INCLUDE: &str = "include ../studioproc/include/studioproc.mk";

/// The Makefile with our lines in it, or what to change by hand.
pub fn install(text: &[u8], has_patches: bool) -> Result<Vec<u8>, String> {
    let (plain, old) = marks::strip(text, MAKE_MARK);
    let lines = logical_lines(&plain);
    let marked = |offset: usize, code: String| Added { offset, line: format!("{code} {MAKE_MARK}").into_bytes() };
    let mut added = Vec::new();

    // Rules read their prerequisites at once, so the legacy object goes where it is listed.
    for (span, line) in &lines {
        if let Some((name, value)) = line.split_once('=').filter(|_| !line.starts_with('\t')) {
            let name = name.trim_end_matches(['+', ':', '?']).trim();
            let is_legacy = |word: &&str| matches!(word.rsplit('/').next(), Some("studioproc.o" | "studioproc.c"));
            if let Some(legacy) = value.split_whitespace().find(is_legacy) {
                added.push(marked(span.end, format!("{name} := $(filter-out {legacy},$({name}))")));
            }
        }
    }

    if let Some((object, recipe)) = compile_rule(&lines).filter(|_| has_patches) {
        if !["$(CC)", "${CC}", "$(CXX)", "${CXX}", "$(COMPILE."].iter().any(|compiler| recipe.contains(compiler)) {
            return Err(format!(
                "the rule for {object} in src/Makefile does not run $(CC) or $(CXX), through which the hooks are added. Make it do so."
            ));
        }
        added.extend((object != "%.o").then(|| marked(plain.len(), format!("STUDIOPROC_OBJECT = {object}"))));
    }
    match server(&lines) {
        Some(server) => added.extend(
            [format!("STUDIOPROC_SERVER = {server}"), INCLUDE.to_owned()].map(|code| marked(plain.len(), code)),
        ),
        None if old.iter().any(|old| old.line.starts_with(INCLUDE.as_bytes())) => return Ok(text.to_vec()),
        None => {
            return Err(format!(
                "src/Makefile has no rule that links with $(LIBS). Put $(LIBS) after the objects in the server's link command and, at the end, add:\n    \
                 STUDIOPROC_SERVER = <that rule's target> {MAKE_MARK}\n    {INCLUDE} {MAKE_MARK}"
            ));
        }
    }
    Ok(marks::insert(&plain, &added))
}

/// The pattern of the objects that `%.c` compiles to, and the recipe. Without one, `make` has its own rule.
fn compile_rule(lines: &[(Range<usize>, String)]) -> Option<(&str, String)> {
    lines.iter().enumerate().filter(|(_, (_, line))| !line.starts_with('\t')).find_map(|(n, (_, line))| {
        let mut parts = line.rsplit(':');
        let (sources, object) = (parts.next()?, parts.next()?.trim());
        let object = match sources.split_whitespace().next() {
            None if object == ".c.o" => "%.o",
            Some("%.c") if object == "%.o" || object.ends_with("/%.o") => object,
            _ => return None,
        };
        let recipe = lines[n + 1..].iter().map(|(_, line)| line.as_str());
        Some((object, recipe.take_while(|line| line.starts_with('\t') || line.trim().is_empty()).collect()))
    })
}

/// The target of the rule that links the game: the one named for `dms`, else the first that links.
fn server(lines: &[(Range<usize>, String)]) -> Option<&str> {
    let mut target = None;
    let mut linking = Vec::new();
    for (_, line) in lines {
        if line.starts_with('\t') {
            linking.extend(target.filter(|_| line.contains("$(LIBS)") || line.contains("${LIBS}")));
        } else if let Some((before, after)) = line.split_once(':') {
            target = (!after.starts_with('=') && !before.contains('=')).then_some(before.trim());
        }
    }
    linking.iter().find(|target| target.to_lowercase().contains("dms")).or(linking.first()).copied()
}

/// Lines joined at backslashes and without comments, each with the bytes it came from.
fn logical_lines(text: &[u8]) -> Vec<(Range<usize>, String)> {
    let mut lines = Vec::new();
    let (mut start, mut end, mut joined) = (0, 0, String::new());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        end += line.len();
        let line = String::from_utf8_lossy(line);
        let line = line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        match line.strip_suffix('\\').filter(|_| end < text.len()) {
            Some(part) => joined = joined + part + " ",
            None => {
                joined += line;
                lines.push((start..end, joined.split('#').next().unwrap_or_default().to_owned()));
                (start, joined) = (end, String::new());
            }
        }
    }
    lines
}
